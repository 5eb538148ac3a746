"""Changes to what a campaign keeps outside its fights, which share the channel's undo order with them.

To make something undoable, subclass `Record`, and pass one to `remember` in the transaction that makes the change.
A command that also changes a scene returns its records from `Report.also` instead, and one undo takes back both.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from bot.errors import UserError
from bot.game.stored import Stored
from bot.service.caller import Caller
from bot.service.reply import Button
from bot.store import campaigns, journal
from bot.store.campaigns import Campaign
from bot.store.database import Tx
from bot.store.encounters import Saved
from bot.store.journal import Detail, Entry, Kept

LONGEST_SUMMARY = 200
_KINDS: dict[str, type["Record"]] = {}


@dataclass(frozen=True)
class Undoing:
    """An undo or a redo under way. `campaign` is as stored, and locked.

    `later` are the records of the channel's later actions. `notes` are plain sentences for the reply.
    """

    tx: Tx
    campaign: Campaign
    user: int
    later: Sequence["Record"] = ()
    notes: list[str] = field(default_factory=list)


class Record(Stored):
    """One change that was made. A subclass's `kind` is stored in journals, so it must never be renamed.

    A field that holds a person's id must be called `player`, which is where `/privacy delete` looks.
    """

    kind: ClassVar[str]

    @classmethod
    def __pydantic_init_subclass__(cls, **options: object) -> None:
        if _KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"Two kinds of record are called {cls.kind}.")

    @property
    def returning(self) -> int | None:
        """The id of a deleted character that taking this back stores again."""
        return None

    async def take_back(self, undoing: Undoing) -> "Record | None":
        """Unmake the change, and return the record of doing so, which a redo takes back in its turn.

        Return None if nothing was left to unmake. Raise `UserError` if something since stands in the way.
        """
        raise NotImplementedError


def packed(records: Sequence[Record]) -> list[Kept]:
    return [Kept(kind=record.kind, fields=record.model_dump(mode="json")) for record in records]


def records_of(entry: Entry) -> list[Record]:
    return [_KINDS[kept.kind].model_validate(kept.fields) for kept in entry.detail.records]


def returning(entry: Entry | None) -> set[int]:
    """The characters that taking an entry back stores again."""
    return {which for record in (records_of(entry) if entry else ()) if (which := record.returning)}


async def remember(
    tx: Tx, caller: Caller, campaign: Campaign, summary: str, *records: Record, secret: bool = False
) -> None:
    """Make these changes the channel's latest action. Players are never told the summary of a `secret` one."""
    summary, detail = summary[:LONGEST_SUMMARY], Detail(game=campaign.game, records=packed(records))
    await append(
        tx,
        campaign,
        caller.channel,
        Entry(caller.stamp, caller.user, "action", summary, None if secret else summary, detail),
    )


async def append(tx: Tx, campaign: Campaign, channel: int, entry: Entry) -> None:
    """Journal an entry that belongs to no scene."""
    await journal.append(tx, Saved(0, campaign.guild, campaign.id, channel, None, {}), channel, entry)


async def take_back(
    tx: Tx, caller: Caller, entry: Entry, later: Sequence[Entry] = ()
) -> tuple[list[Record], list[str]]:
    """Take back an entry's records, last first. Returns the records of doing so, and notes for the reply."""
    if not entry.detail.records:
        return [], []
    await campaigns.lock(tx, caller.guild)
    since = [record for one in later if one.campaign == entry.campaign for record in records_of(one)]
    made, notes = [], list[str]()
    for record in reversed(records_of(entry)):
        campaign = await campaign_of(tx, caller, entry)
        try:
            opposite = await record.take_back(Undoing(tx, campaign, caller.user, since, notes))
        except UserError as error:
            if entry.kind != "action" or type(error) is not UserError:
                raise
            raise UserError(f"{error} Undo what came after it first, or choose another with /undo action.") from None
        made += [opposite] if opposite else []
    return made, notes


async def campaign_of(tx: Tx, caller: Caller, entry: Entry) -> Campaign:
    """An entry's campaign, as it is stored now."""
    for campaign in await campaigns.of_server(tx, caller.guild):
        if campaign.id == entry.campaign:
            return campaign
    raise UserError("That campaign has been deleted, so nothing in it can be undone.")


def undo_button(caller: Caller) -> Button:
    return Button("Undo", "undo", (caller.stamp,))
