"""The journal: who did what, with which dice, and what it changed. Nothing is ever taken out of it by an undo."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import Field
from sqlalchemy import ColumnElement, select, update

from bot.game.changes import Change
from bot.game.effects import Effect
from bot.game.stored import Stored
from bot.store.database import Tx
from bot.store.encounters import Saved
from bot.store.schema import journal
from bot.store.sharing import Row, Step, execute_all
from bot.values import value

_SLOW_TO_PARSE = 200_000
_APPEND = journal.insert()

Kind = Literal["action", "roll", "undo", "redo"]
"""An `action` can be undone. A `roll` changed nothing."""


HighlightKind = Literal["fight", "critical", "fell", "spared", "renamed"]


class Highlight(Stored):
    """A moment worth a place in a recap. `public` is how players may read it, if they may.

    Someone `spared` did not fall after all. Someone `renamed` had the name `was` until then.
    """

    kind: HighlightKind
    text: str
    public: str | None
    was: str | None = None


class Kept(Stored):
    """A change to what the campaign keeps outside its fights. The service knows each `kind`, and how to undo it."""

    kind: str
    fields: dict[str, Any]


class Telling(Stored):
    """An action as the channel was told it, in markdown."""

    title: str | None
    text: str | None
    colour: int


class Leaf(Stored):
    """An entry's share of a turn's card. `serial` is the turn in which it was made, and an undo is `about` another's.

    One that moved the turn on says which it `opens`, under what `heading`. One made `on_card` had no reply of its own.
    A turn that the bot played has its place in a `chain`, the ids of those `played`, and `steps` for its own card.
    """

    serial: int
    about: int | None = None
    on_card: bool = False
    opens: int | None = None
    heading: str | None = None
    told: Telling | None = None
    chain: int | None = None
    played: list[str] = Field(default_factory=list)
    steps: list[Telling] = Field(default_factory=list)


class Detail(Stored):
    """`involved` are combatant ids (between fights, character ids). `reverses` is the id of the entry taken back.

    `effects` are what an undo replays, and `changes` what it rewinds by. The first release kept no effects.
    """

    game: str
    dice: list[tuple[int, int]] = Field(default_factory=list)
    changes: list[Change] = Field(default_factory=list)
    effects: list[Effect] | None = None
    involved: list[str] = Field(default_factory=list)
    highlights: list[Highlight] = Field(default_factory=list)
    reverses: int | None = None
    leaf: Leaf | None = None
    records: list[Kept] = Field(default_factory=list)


@value
class Entry:
    """`stamp` is the id of the interaction. `public_summary` is None for what players may not know of."""

    stamp: int | None
    user: int | None
    kind: Kind
    summary: str
    public_summary: str | None
    detail: Detail
    id: int = 0
    campaign: int = 0
    channel: int = 0
    encounter: int | None = None
    undone: bool = False
    at: datetime | None = None


async def append(tx: Tx, scene: Saved, channel: int, entry: Entry) -> None:
    await appending(scene, channel, entry).take(tx)


def appending(scene: Saved, channel: int, entry: Entry) -> Step:
    columns = {
        "guild_id": scene.guild,
        "campaign_id": scene.campaign,
        "channel_id": channel,
        "encounter_id": scene.id or None,
        "stamp": entry.stamp,
        "user_id": entry.user,
        "at": datetime.now(UTC),
        "kind": entry.kind,
        "undone": False,
        "notable": bool(entry.detail.highlights),
        "summary": entry.summary,
        "public_summary": entry.public_summary,
        "detail": entry.detail.model_dump_json(),
    }
    return Step(_append, columns)


async def mark(tx: Tx, entry: int, *, undone: bool) -> None:
    await tx.execute(update(journal).where(journal.c.id == entry).values(undone=undone))


async def latest(tx: Tx, guild: int, channel: int, kind: Kind, most: int, *, undone: bool = False) -> list[Entry]:
    """A channel's entries of one kind, newest first."""
    here = (journal.c.channel_id == channel, journal.c.kind == kind, journal.c.undone == undone)
    return await _where(tx, guild, *here, most=most)


async def since(tx: Tx, first: Entry, guild: int, most: int) -> list[Entry]:
    """An entry and those after it in the same encounter, or between the same campaign's fights. Oldest first."""
    scene = (journal.c.encounter_id == first.encounter, journal.c.campaign_id == first.campaign)
    return await _where(tx, guild, *scene, journal.c.id >= first.id, most=most, newest_first=False)


async def by_stamp(tx: Tx, guild: int, stamp: int) -> Entry | None:
    return next(iter(await _where(tx, guild, journal.c.stamp == stamp)), None)


async def by_id(tx: Tx, guild: int, entry: int) -> Entry | None:
    return next(iter(await _where(tx, guild, journal.c.id == entry)), None)


async def _append(tx: Tx, rows: Sequence[Row]) -> None:
    await execute_all(tx, _APPEND, rows)


async def _where(
    tx: Tx, guild: int, *conditions: ColumnElement[bool], most: int = 1, newest_first: bool = True
) -> list[Entry]:
    order = journal.c.id.desc() if newest_first else journal.c.id.asc()
    query = select(journal).where(journal.c.guild_id == guild, *conditions).order_by(order).limit(most)
    rows = (await tx.execute(query)).all()
    if sum(len(row.detail) for row in rows) > _SLOW_TO_PARSE:
        return await asyncio.to_thread(_entries, rows)
    return _entries(rows)


def _entries(rows: Sequence[Any]) -> list[Entry]:
    return [
        Entry(
            row.stamp,
            row.user_id,
            row.kind,
            row.summary,
            row.public_summary,
            Detail.model_validate_json(row.detail),
            row.id,
            row.campaign_id,
            row.channel_id,
            row.encounter_id,
            row.undone,
            row.at,
        )
        for row in rows
    ]
