"""A campaign's rows, turned into the document that `CampaignFile` describes."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, TypeAlias

from pydantic_core import from_json
from sqlalchemy import Row, Table, func, select

from bot.game.changes import Document
from bot.store import schema
from bot.store.campaign_file import FORMAT, KIND
from bot.store.campaigns import Campaign
from bot.store.database import Tx

Rows: TypeAlias = Mapping[str, Sequence[Row[Any]]]

PACKED = (
    schema.characters,
    schema.creatures,
    schema.roll_tables,
    schema.macros,
    schema.encounters,
    schema.journal,
    schema.ledger,
    schema.balances,
    schema.sessions,
    schema.notes,
)
_BATCH = 1000


async def snapshot(tx: Tx, campaign: Campaign) -> Rows:
    """The rows of each table as they stood at one moment, without holding up writers. `tx` must be fresh."""
    sqlite = tx.dialect.name == "sqlite"
    await tx.exec_driver_sql("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    return {table.name: await _rows(tx, campaign, table) for table in PACKED}


async def census(tx: Tx, campaign: Campaign) -> dict[str, int]:
    """How many rows the campaign has in each table."""
    return {
        table.name: await tx.scalar(select(func.count()).where(table.c.campaign_id == campaign.id)) or 0
        for table in PACKED
    }


def pack(campaign: Campaign, rows: Rows, *, history: bool = True) -> Document:
    """The document. Without `history` it lacks finished encounters, and the journal entries that no recap tells."""
    statuses = ("draft", "running", "ended") if history else ("draft", "running")
    encounters = [row for row in rows["encounters"] if row.status in statuses]
    people, fights = _numbers(rows["characters"]), _numbers(encounters)
    holders = {0: 0} | people
    balances = sorted(rows["balances"], key=lambda row: (row.holder, row.asset, row.key))
    return {
        "kind": KIND,
        "format": FORMAT,
        "name": campaign.name,
        "game": campaign.game,
        "open_numbers": campaign.open_numbers,
        "gm_users": list(map(_snowflake, campaign.gm_users)),
        "gm_roles": list(map(_snowflake, campaign.gm_roles)),
        "house_rules": campaign.house_rules,
        "characters": [{"id": people[row.id], **character_record(row)} for row in rows["characters"]],
        "bestiary": [{"game": row.game, "sheet": from_json(row.sheet)} for row in rows["creatures"]],
        "tables": [from_json(row.document) for row in rows["roll_tables"]],
        "macros": [_macro(row) for row in rows["macros"]],
        "encounters": [_encounter(row, fights[row.id], people) for row in encounters],
        "journal": [_entry(row, fights) for row in rows["journal"] if history or row.notable],
        "ledger": [_line(row, holders) for row in rows["ledger"]],
        "balances": [_balance(row, holders) for row in balances],
        "sessions": [_session(row) for row in rows["sessions"]],
        "notes": [note_record(row) for row in rows["notes"]],
    }


def character_record(row: Row[Any]) -> Document:
    sheet = from_json(row.sheet) | {"name": row.name}
    return {
        "game": row.game,
        "player": _snowflake(row.player_id),
        "activated_at": _time(row.activated_at),
        "sheet": sheet,
    }


def note_record(row: Row[Any]) -> Document:
    return {"at": _time(row.at), "author": _snowflake(row.user_id), "gm_only": row.gm_only, "text": row.text}


async def _rows(tx: Tx, campaign: Campaign, table: Table) -> list[Row[Any]]:
    # In batches, so that other commands get their turn during a long read.
    result = await tx.stream(select(table).where(table.c.campaign_id == campaign.id).order_by(table.c.id))
    return [row async for batch in result.partitions(_BATCH) for row in batch]


def _numbers(rows: Sequence[Row[Any]]) -> dict[int, int]:
    return {row.id: number for number, row in enumerate(rows, 1)}


def _snowflake(discord_id: int | None) -> str | None:
    """As text, because many JSON tools round a number this long."""
    return None if discord_id is None else str(discord_id)


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def _macro(row: Row[Any]) -> Document:
    return {"name": row.name, "expression": row.expression, "author": _snowflake(row.user_id)}


def _encounter(row: Row[Any], number: int, people: Mapping[int, int]) -> Document:
    document = from_json(row.document)
    for combatant in document["combatants"].values():
        combatant["character"] = people.get(combatant["character"])
        combatant |= {role: _snowflake(combatant[role]) for role in ("player", "controller")}
    return {
        "id": number,
        "runner": _snowflake(row.runner_id),
        "created_at": _time(row.created_at),
        "document": document,
    }


def _entry(row: Row[Any], fights: Mapping[int, int]) -> Document:
    detail = from_json(row.detail)
    return {
        "at": _time(row.at),
        "user": _snowflake(row.user_id),
        "encounter": fights.get(row.encounter_id),
        "kind": row.kind,
        "undone": row.undone,
        "summary": row.summary,
        "public_summary": row.public_summary,
        "game": detail["game"],
        "dice": detail["dice"],
        "highlights": detail["highlights"],
    }


def _line(row: Row[Any], holders: Mapping[int, int]) -> Document:
    return {
        "number": row.number,
        "at": _time(row.at),
        "user": _snowflake(row.user_id),
        "summary": row.summary,
        "moves": [move | {"holder": holders.get(move["holder"])} for move in from_json(row.moves)],
        "reverses": row.reverses,
        "is_reversal": row.is_reversal,
        "is_reversed": row.is_reversed,
    }


def _balance(row: Row[Any], holders: Mapping[int, int]) -> Document:
    holder = holders[row.holder]
    return {"holder": holder, "asset": row.asset, "item": row.name, "amount": row.amount, "value": row.value}


def _session(row: Row[Any]) -> Document:
    times = {"started_at": _time(row.started_at), "ended_at": _time(row.ended_at)}
    return {"number": row.number, "title": row.title, **times}
