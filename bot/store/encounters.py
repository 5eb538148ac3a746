"""Encounters: one versioned JSON document each, saved by compare-and-swap."""

from collections.abc import Sequence
from dataclasses import field, replace
from datetime import UTC, datetime
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Result, bindparam, or_, select, update

from bot.game.changes import Document
from bot.store.campaigns import Campaign
from bot.store.database import Conflict, Tx
from bot.store.dumps import Dump, Parts
from bot.store.schema import characters, encounters
from bot.store.sharing import Row, Step, execute_all
from bot.values import value

_SWAP = update(encounters).where(encounters.c.id == bindparam("target"), encounters.c.version == bindparam("expected"))
_VERSIONS = (
    select(encounters.c.id, encounters.c.version)
    .where(encounters.c.id.in_(bindparam("targets", expanding=True)))
    .order_by(encounters.c.id)
    .with_for_update(key_share=True)
)
_RUNNING = select(encounters).where(
    encounters.c.guild_id == bindparam("guild"), encounters.c.live_channel == bindparam("channel")
)


@value
class Saved:
    """An encounter as stored. One that is not stored yet has id 0. `runner` is whoever started it."""

    id: int
    guild: int
    campaign: int
    channel: int
    runner: int | None
    document: Document
    version: int = 0
    tracker: int | None = None
    parts: Parts = field(default_factory=dict, compare=False, repr=False)
    size: int = field(default=0, compare=False)
    """The length of its JSON."""

    @property
    def running(self) -> bool:
        return bool(self.document["status"] == "running")


async def running_in(tx: Tx, guild: int, channel: int) -> Saved | None:
    return next(iter(_saved(await tx.execute(_RUNNING, {"guild": guild, "channel": channel}))), None)


async def by_id(tx: Tx, guild: int, encounter: int) -> Saved | None:
    return next(iter(await _where(tx, guild, encounters.c.id == encounter)), None)


async def flagged(tx: Tx, flag: str) -> list[tuple[int, int, int]]:
    """The server, channel and id of each running fight in which some combatant has that flag set."""
    chosen = (encounters.c.live_channel.is_not(None), encounters.c.document.contains(f'"{flag}":true'))
    rows = await tx.execute(select(*encounters.c["guild_id", "live_channel", "id"]).where(*chosen))
    return [(row.guild_id, row.live_channel, row.id) for row in rows]


async def with_status(tx: Tx, campaign: Campaign, status: str) -> list[Saved]:
    """Outlines, whose combatants are left empty, since all together could fill the memory. `by_id` gives one whole."""
    chosen = (encounters.c.campaign_id == campaign.id, encounters.c.status == status)
    outlines = []
    for key in (await tx.scalars(select(encounters.c.id).where(*chosen).order_by(encounters.c.id))).all():
        for saved in await _where(tx, campaign.guild, encounters.c.id == key, *chosen):
            emptied: Document = {one: {} for one in saved.document["combatants"]}
            outlines.append(replace(saved, document=saved.document | {"combatants": emptied}))
    return outlines


async def running_with(tx: Tx, guild: int, user: int, run: Sequence[int], most: int) -> list[tuple[int, int]]:
    """The channel and id of running fights that may concern a person, who is GM of the campaigns `run`."""
    columns = encounters.c
    theirs = or_(columns.campaign_id.in_(run), columns.runner_id == user, columns.document.contains(str(user)))
    query = select(columns.channel_id, columns.id).where(columns.guild_id == guild, columns.live_channel.is_not(None))
    return [(row[0], row[1]) for row in await tx.execute(query.where(theirs).order_by(columns.id.desc()).limit(most))]


async def save(tx: Tx, old: Saved, document: Document) -> Saved:
    """Store the next version, or raise `Conflict` if `old` is no longer the latest."""
    text = to_json(document).decode()
    if old.id:
        new, step = revision(old, Dump(document, text, {}))
        await step.take(tx)
        return new
    new = replace(old, document=document, version=old.version + 1, size=len(text))
    columns = {"guild_id": new.guild, "campaign_id": new.campaign, "channel_id": new.channel, "runner_id": new.runner}
    row = {**columns, **_changing(new, text), "created_at": datetime.now(UTC)}
    return replace(new, id=(await tx.execute(encounters.insert().returning(encounters.c.id), row)).scalar_one())


def revision(old: Saved, dump: Dump) -> tuple[Saved, Step]:
    """The next version of a stored encounter, and the step that saves it or raises `Conflict`."""
    where = old.id, old.guild, old.campaign, old.channel
    new = Saved(*where, old.runner, dump.document, old.version + 1, old.tracker, dump.parts, len(dump.text))
    return new, Step(_swap, {**_changing(new, dump.text), "target": old.id, "expected": old.version})


async def resume(tx: Tx, encounter: int, channel: int, fighting: Sequence[int]) -> None:
    """Let an imported fight run in a channel, with those characters in it."""
    await tx.execute(update(encounters).where(encounters.c.id == encounter).values(live_channel=channel))
    await tx.execute(update(characters).where(characters.c.id.in_(fighting)).values(encounter_id=encounter))


async def set_tracker(tx: Tx, encounter: int, message: int | None) -> None:
    await tx.execute(update(encounters).where(encounters.c.id == encounter).values(tracker_id=message))


def _changing(saved: Saved, text: str) -> Row:
    return {
        "status": saved.document["status"],
        "live_channel": saved.channel if saved.running else None,
        "version": saved.version,
        "document": text,
    }


async def _swap(tx: Tx, rows: Sequence[Row]) -> None:
    if len(rows) == 1 or tx.dialect.supports_sane_multi_rowcount:
        if await execute_all(tx, _SWAP, rows) != len(rows):
            raise Conflict
        return
    # asyncpg cannot say how many rows a batch changed, so they are locked and looked at first.
    found = await tx.execute(_VERSIONS, {"targets": [row["target"] for row in rows]})
    if list(map(tuple, found)) != sorted((row["target"], row["expected"]) for row in rows):
        raise Conflict
    await tx.execute(_SWAP, rows)


async def _where(tx: Tx, guild: int, *conditions: ColumnElement[bool]) -> list[Saved]:
    query = select(encounters).where(encounters.c.guild_id == guild, *conditions).order_by(encounters.c.id)
    return _saved(await tx.execute(query))


def _saved(rows: Result[*tuple[Any, ...]]) -> list[Saved]:
    return [
        Saved(
            row.id,
            row.guild_id,
            row.campaign_id,
            row.channel_id,
            row.runner_id,
            from_json(row.document),
            row.version,
            row.tracker_id,
            size=len(row.document),
        )
        for row in rows
    ]
