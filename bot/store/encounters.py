"""Encounters: one versioned JSON document each, saved by compare-and-swap."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, bindparam, select, update

from bot.game.changes import Document
from bot.store.campaigns import Campaign
from bot.store.database import Conflict, Tx
from bot.store.schema import encounters

_SWAP = update(encounters).where(encounters.c.id == bindparam("target"), encounters.c.version == bindparam("expected"))


@dataclass(frozen=True)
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

    @property
    def running(self) -> bool:
        return bool(self.document["status"] == "running")


async def running_in(tx: Tx, guild: int, channel: int) -> Saved | None:
    return next(iter(await _where(tx, guild, encounters.c.live_channel == channel)), None)


async def by_id(tx: Tx, guild: int, encounter: int) -> Saved | None:
    return next(iter(await _where(tx, guild, encounters.c.id == encounter)), None)


async def with_status(tx: Tx, campaign: Campaign, status: str) -> list[Saved]:
    return await _where(tx, campaign.guild, encounters.c.campaign_id == campaign.id, encounters.c.status == status)


async def save(tx: Tx, old: Saved, document: Document) -> Saved:
    """Store the next version, or raise `Conflict` if `old` is no longer the latest."""
    new = replace(old, document=document, version=old.version + 1)
    columns: dict[str, Any] = {
        "status": document["status"],
        "live_channel": new.channel if new.running else None,
        "version": new.version,
        "document": to_json(document).decode(),
    }
    if old.id:
        result = await tx.execute(_SWAP, columns | {"target": old.id, "expected": old.version})
        if result.rowcount != 1:
            raise Conflict
        return new
    columns |= {"guild_id": new.guild, "campaign_id": new.campaign, "channel_id": new.channel}
    columns |= {"runner_id": new.runner, "created_at": datetime.now(UTC)}
    return replace(new, id=(await tx.execute(encounters.insert().returning(encounters.c.id), columns)).scalar_one())


async def set_tracker(tx: Tx, encounter: int, message: int | None) -> None:
    await tx.execute(update(encounters).where(encounters.c.id == encounter).values(tracker_id=message))


async def _where(tx: Tx, guild: int, *conditions: ColumnElement[bool]) -> list[Saved]:
    query = select(encounters).where(encounters.c.guild_id == guild, *conditions).order_by(encounters.c.id)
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
        )
        for row in await tx.execute(query)
    ]
