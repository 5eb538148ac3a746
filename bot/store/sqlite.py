"""Setting up a SQLite connection to be durable, and the quick way to write many rows through it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias, cast

import aiosqlite
from sqlalchemy import ClauseElement
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.compiler import SQLCompiler

from bot.store.schema import Moment

_Conversion: TypeAlias = tuple[str, Callable[[Any], Any]]

_DIALECT = sqlite.dialect(paramstyle="named")
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "wal_autocheckpoint=4000")


def prepare(cache_kb: int, connection: Any, _record: object) -> None:
    """For an engine's `connect` event. The first write begins a transaction, which takes the write lock at once."""
    connection.isolation_level = "IMMEDIATE"
    cursor = connection.cursor()
    for pragma in (*_PRAGMAS, f"cache_size=-{cache_kb}"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


async def execute_all(tx: AsyncConnection, statement: ClauseElement, rows: Sequence[Mapping[str, Any]]) -> int:
    """Run a statement on rows that have the same keys, and return how many it changed. It raises the driver's errors.

    SQLAlchemy would make three trips to the connection's thread, and take longer over each row than SQLite does.
    """
    text, constants, conversions = _compiled(statement, tuple(rows[0]))
    if constants or conversions:
        rows = [{**constants, **row, **{key: convert(row[key]) for key, convert in conversions}} for row in rows]
    if not tx.in_transaction():
        await tx.begin()
    assert tx.sync_connection
    driver = cast(aiosqlite.Connection, tx.sync_connection.connection.driver_connection)
    return (await driver.executemany(text, rows)).rowcount


@cache
def _compiled(statement: ClauseElement, keys: tuple[str, ...]) -> tuple[str, dict[str, Any], list[_Conversion]]:
    """Its text, the values that it holds itself, and what turns each time into SQLite's form."""
    compiled = cast(SQLCompiler, statement.compile(dialect=_DIALECT, column_keys=keys))
    binds = {name: bind for bind, name in compiled.bind_names.items()}
    constants = {name: bind.value for name, bind in binds.items() if name not in keys}
    conversions: list[_Conversion] = [
        (name, convert)
        for name, bind in binds.items()
        if isinstance(bind.type, Moment) and (convert := bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT))
    ]
    return str(compiled), constants, conversions
