"""The ledger of XP and loot, and the balances that it adds up to. A holder is a character's id, or 0 for the party."""

from typing import Annotated

from pydantic import Field
from pydantic_core import from_json

from bot.archive.section import (
    Number,
    Reading,
    Section,
    Snowflake,
    Time,
    Words,
    Writing,
    require,
    require_name,
    snowflake,
    time,
)
from bot.game.changes import Document
from bot.game.names import fold
from bot.game.stored import Stored
from bot.game.treasure import MAX_HELD, MAX_HOLDINGS, Asset, Move, Worth
from bot.workers.parcels import Columns, Json, Ref


class LedgerRecord(Stored):
    number: Number
    at: Time
    user: Snowflake | None
    summary: Words
    moves: list[Move] = Field(fail_fast=True)
    reverses: Number | None
    is_reversal: bool
    is_reversed: bool


class BalanceRecord(Stored):
    holder: int
    asset: Asset
    item: str
    amount: Annotated[int, Field(gt=0, le=MAX_HELD)]
    value: Worth


def _write_line(row: Columns, writing: Writing) -> Document:
    return {
        "number": row["number"],
        "at": time(row["at"]),
        "user": snowflake(row["user_id"]),
        "summary": row["summary"],
        "moves": [move | {"holder": _number(move["holder"], writing)} for move in from_json(row["moves"])],
        **{key: row[key] for key in ("reverses", "is_reversal", "is_reversed")},
    }


def _read_line(line: LedgerRecord, reading: Reading) -> Columns:
    due = reading.place[1] + 1
    require(line.number == due, f"Its number must be {due}: a line is missing or out of order.")
    require((line.reverses or 0) < line.number, "It can reverse only an earlier line.")
    moves = [move.model_dump(exclude_defaults=True) | {"holder": _holder(move, reading)} for move in line.moves]
    return line.model_dump(exclude={"user", "moves"}) | {"user_id": line.user, "moves": Json(moves)}


def _write_balance(row: Columns, writing: Writing) -> Document:
    held = {"asset": row["asset"], "item": row["name"], "amount": row["amount"], "value": row["value"]}
    return {"holder": _number(row["holder"], writing), **held}


def _read_balance(balance: BalanceRecord, reading: Reading) -> Columns:
    holder, key = _holder(balance, reading), fold(balance.item)
    reading.distinct("holder and item", (balance.holder, balance.asset, key))
    held = balance.model_dump(include={"asset", "amount", "value"})
    return held | {"holder": holder, "character_id": holder or None, "name": balance.item, "key": key}


def _number(holder: int | None, writing: Writing) -> int | None:
    return holder and writing.number("characters", holder)


def _holder(goods: Move | BalanceRecord, reading: Reading) -> Ref | int | None:
    """Who holds the goods, once they are seen to be in order."""
    if goods.asset == "item":
        require_name(goods.item)
    require(goods.asset == "item" or not goods.item, "Only an item has a name.")
    return goods.holder and reading.ref("characters", goods.holder)


LEDGER = Section(
    "ledger", "ledger", LedgerRecord, _write_line, _read_line, 500_000, "ledger line", since=1, values=100_000
)
BALANCES = Section(
    "balances",
    "balances",
    BalanceRecord,
    _write_balance,
    _read_balance,
    MAX_HOLDINGS,
    since=1,
    order=lambda one: (one["holder"], one["asset"], fold(one["item"])),
)
