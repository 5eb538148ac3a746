"""Setting up a SQLite connection: durable, and sparing of trips to its thread."""

from typing import Any

import aiosqlite

_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "cache_size=-1000")


class _Cursor(aiosqlite.Cursor):
    """A cursor that is made and closed on the spot, since neither can block.

    aiosqlite would send both to the connection's thread, and a busy event loop makes every such trip wait its turn.
    """

    async def close(self) -> None:
        self._cursor.close()


def prepare(connection: Any, _record: object) -> None:
    """For an engine's `connect` event. The first write begins a transaction, which takes the write lock at once."""
    connection.isolation_level = "IMMEDIATE"
    driver = connection.driver_connection
    driver.cursor = lambda: _Cursor(driver, driver._conn.cursor())
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
