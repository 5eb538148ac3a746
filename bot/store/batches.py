"""Long reads and writes, cut up so that no other command waits for them.

A long write stays all or nothing by filling a hidden campaign, which one short transaction then reveals or empties
into another. A campaign is deleted the other way round: hidden at once, and then cleared.
"""

import asyncio
import math
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from time import perf_counter
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, LargeBinary, Row, Select, Table, Text, delete, func, select, true, update
from sqlalchemy.ext.asyncio import AsyncResult

from bot.store import campaigns, schema
from bot.store.campaigns import Campaign
from bot.store.database import Database, Tx
from bot.store.outages import DOWN, Outage, Unavailable, Unsure
from bot.workers.parcels import Ids, Parcel, resolved, unwrap, wrap

Among: TypeAlias = dict[str, Collection[object]]
"""Columns, and the values that a row must have in each."""

_ROWS = 500
_BYTES = 1024 * 1024
# Seconds that one step of a scan or a deletion should take.
_STEP = 0.03
_LONG_AGO = datetime.fromtimestamp(0, UTC)


class Overweight(Exception):
    """What was asked for is more than may be held in memory."""


class Pace:
    """How many rows to take in the next step. Rows differ a millionfold in size, so it goes by the clock."""

    def __init__(self, most: int) -> None:
        self.rows, self._most, self._began, self._overhead = 8, most, 0.0, math.inf

    def __enter__(self) -> int:
        self._began = perf_counter()
        return self.rows

    def __exit__(self, *_: object) -> None:
        # However few its rows, a step costs a flush of the disk or some round trips.
        self._overhead = min(self._overhead, seconds := perf_counter() - self._began)
        quick = seconds - self._overhead < _STEP
        self.rows = min(self.rows * 2, self._most) if quick else max(self.rows * 3 // 4, 8)


def owned_tables() -> list[Table]:
    """Every table whose rows belong to a campaign, each after those that it refers to."""
    return [table for table in schema.metadata.sorted_tables if "campaign_id" in table.c]


@asynccontextmanager
async def snapshot(database: Database) -> AsyncIterator[Tx]:
    """A read that sees the database as it stood at one moment, without holding up writers."""
    async with database.read() as tx:
        sqlite = tx.dialect.name == "sqlite"
        await tx.exec_driver_sql("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield tx


async def count(tx: Tx, campaign: Campaign, table: str, **among: Collection[object]) -> int:
    """How many rows the campaign has in a table. Each keyword names a column and the values that count."""
    return await tx.scalar(select(func.count()).where(*_owned(campaign, table, among))) or 0


async def gather(tx: Tx, campaign: Campaign, table: str, room: int, /, **among: Collection[object]) -> list[Parcel]:
    """The campaign's rows of a table, as `count` chooses them. Raises `Overweight` past `room` bytes."""
    return await gather_where(tx, schema.metadata.tables[table], room, *_owned(campaign, table, among))


async def gather_where(
    tx: Tx, table: Table, room: int, *conditions: ColumnElement[bool], without: Collection[str] = ()
) -> list[Parcel]:
    """Rows in the order of their keys. Their lengths are read first, so that a parcel is small whatever its rows."""
    (key,) = table.primary_key
    columns = [column for column in table.c if column.name not in without]
    lengths = (func.coalesce(func.length(one), 0) for one in columns if isinstance(one.type, Text | LargeBinary))
    parcels = []
    sizes = await tx.stream(select(key, sum(lengths, key * 0)).where(*conditions).order_by(key))
    try:
        async for keys in _runs(sizes):
            rows = (await tx.execute(select(*columns).where(key.in_(keys)).order_by(key))).mappings()
            parcels.append(await asyncio.to_thread(wrap, [dict(row) for row in rows]))
            if (room := room - len(parcels[-1])) < 0:
                raise Overweight
    finally:
        # After an error SQLAlchemy leaves it open, and SQLite would show that connection's next user the past.
        await sizes.close()
    return parcels


async def scan(database: Database, query: Select[Any], table: Table) -> AsyncIterator[Sequence[Row[Any]]]:
    """The rows of a query that no index serves, found in one short read after another."""
    (key,) = table.primary_key
    pace = Pace(20_000)
    after: ColumnElement[bool] = true()
    while True:
        with pace as rows:
            async with database.read() as tx:
                window = select(key).where(after).order_by(key).limit(rows).subquery()
                if (last := await tx.scalar(select(func.max(window.c[key.name])))) is None:
                    return
                found = (await tx.execute(query.where(after, key <= last))).all()
        after = key > last
        if found:
            yield found


@asynccontextmanager
async def staging(database: Database, guild: int) -> AsyncIterator[Campaign]:
    """A hidden campaign to `fill`. Unless the block has revealed it, it is cleared away afterwards."""
    stage = Campaign(0, guild, secrets.token_hex(16), "")
    async with database.write(None) as tx:
        stage = replace(stage, id=await campaigns.create(tx, stage, hidden_at=datetime.now(UTC)))
    try:
        yield stage
    finally:
        await clear(database, stage.id)


async def fill(database: Database, stage: Campaign, tables: Mapping[str, Sequence[Parcel]], **shared: object) -> Ids:
    """Store rows, a parcel to a transaction, with the `shared` columns. A row's `id` is its number, for `Ref`s."""
    ids: dict[str, dict[int, int]] = defaultdict(dict)
    for name, parcels in tables.items():
        table = schema.metadata.tables[name]
        for parcel in parcels:
            rows = await asyncio.to_thread(unwrap, parcel)
            numbers = [row.pop("id") for row in rows if "id" in row]
            rows = [{key: resolved(value, ids) for key, value in row.items()} | stage.owns | shared for row in rows]
            async with _unclaimed(database) as tx:
                if numbers:
                    given = await tx.scalars(table.insert().returning(table.c.id), rows)
                    ids[name].update(zip(numbers, sorted(given), strict=True))
                else:
                    await tx.execute(table.insert(), rows)
    return ids


async def reveal(tx: Tx, campaign: Campaign) -> None:
    """Give a hidden campaign its settings, and show it."""
    await campaigns.save(tx, campaign)
    await tx.execute(update(schema.campaigns).where(schema.campaigns.c.id == campaign.id).values(hidden_at=None))


async def move(tx: Tx, table: str, stage: Campaign, campaign: Campaign) -> None:
    """Hand a hidden campaign's rows of one table to another campaign of the server."""
    rows = schema.metadata.tables[table]
    await tx.execute(update(rows).where(rows.c.campaign_id == stage.id).values(campaign_id=campaign.id))


async def hide(tx: Tx, campaign: Campaign) -> None:
    """Delete a campaign as far as any reader can tell. `clear` does the rest."""
    hidden = {"hidden_at": _LONG_AGO, "key": secrets.token_hex(16), "is_default": False}
    await tx.execute(update(schema.campaigns).where(schema.campaigns.c.id == campaign.id).values(hidden))
    await tx.execute(delete(schema.bindings).where(schema.bindings.c.campaign_id == campaign.id))
    running = (schema.encounters.c.campaign_id == campaign.id, schema.encounters.c.status == "running")
    ended = {"live_channel": None, "version": schema.encounters.c.version + 1}
    await tx.execute(update(schema.encounters).where(*running).values(ended))


async def clear(database: Database, campaign: int) -> None:
    """Delete a campaign, provided that it is hidden. What an outage leaves of it, `clear_abandoned` finds."""
    hidden = (schema.campaigns.c.id == campaign, schema.campaigns.c.hidden_at.is_not(None))
    with suppress(Outage):
        async with database.read() as tx:
            if not await tx.scalar(select(1).where(*hidden)):
                return
            filled = [one for one in owned_tables() if await tx.scalar(_some(one, campaign, 1)) is not None]
        for table in reversed(filled):
            await _empty(database, table, campaign)
        async with database.write(None) as tx:
            await tx.execute(delete(schema.campaigns).where(*hidden))


async def clear_abandoned(database: Database, before: datetime) -> None:
    """Finish deletions that were cut short, and drop imports that began before that time and never ended."""
    async with database.read() as tx:
        left = list(await tx.scalars(select(schema.campaigns.c.id).where(schema.campaigns.c.hidden_at < before)))
    for campaign in left:
        await clear(database, campaign)


@asynccontextmanager
async def _unclaimed(database: Database) -> AsyncIterator[Tx]:
    """A write to a hidden campaign. If its commit gets no answer, it is still certain that nothing visible changed."""
    try:
        async with database.write(None) as tx:
            yield tx
    except Unsure:
        raise Unavailable(DOWN) from None


def _owned(campaign: Campaign, name: str, among: Among) -> list[ColumnElement[bool]]:
    table = schema.metadata.tables[name]
    return [table.c.campaign_id == campaign.id, *(table.c[column].in_(values) for column, values in among.items())]


async def _runs(sizes: AsyncResult[int, int]) -> AsyncIterator[list[int]]:
    """The keys of rows of keys and sizes, in runs that are small enough for a parcel."""
    keys: list[int] = []
    total = 0
    async for batch in sizes.partitions(_ROWS):
        for key, size in batch:
            keys.append(key)
            if (total := total + size) >= _BYTES or len(keys) >= _ROWS:
                yield keys
                keys, total = [], 0
    if keys:
        yield keys


def _some(table: Table, campaign: int, rows: int) -> Select[Any]:
    return select(table.c.id).where(table.c.campaign_id == campaign).limit(rows)


async def _empty(database: Database, table: Table, campaign: int) -> None:
    pace, gone = Pace(2_000), 1
    while gone:
        with pace as rows:
            async with database.write(None) as tx:
                gone = (await tx.execute(delete(table).where(table.c.id.in_(_some(table, campaign, rows))))).rowcount
