"""Moving everything from one database to another."""

from sqlalchemy import Table, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import StartupError
from bot.store.migrate import migrate, own_connection
from bot.store.schema import metadata
from bot.store.urls import file_of, name_of

_BATCH = 500


async def copy_to_postgres(source_url: str, target_url: str) -> int:
    """Copy a SQLite database as of one moment into an empty PostgreSQL one, all or nothing, and count the rows."""
    path = file_of(source_url)
    if path is None:
        raise StartupError("DATABASE_URL is PostgreSQL already: move it with pg_dump.")
    if not path.is_file():
        raise StartupError(f"There is no database at {name_of(source_url)}: check DATABASE_URL and the working folder.")
    if file_of(target_url):
        raise StartupError("The copy must go to a postgresql:// URL: for a SQLite copy, use `firststrike backup`.")
    await migrate(target_url)
    await migrate(source_url)
    async with own_connection(source_url) as source, own_connection(target_url) as target:
        await source.exec_driver_sql("BEGIN")
        for table in metadata.sorted_tables:
            if await target.scalar(select(1).select_from(table).limit(1)):
                raise StartupError(f"The database {name_of(target_url)} is not empty: copy into a new one.")
        rows = sum([await _copy_table(table, source, target) for table in metadata.sorted_tables])
        await target.commit()
    return rows


async def _copy_table(table: Table, source: AsyncConnection, target: AsyncConnection) -> int:
    rows = 0
    async with source.stream(select(table).order_by(*table.primary_key)) as result:
        async for batch in result.mappings().partitions(_BATCH):
            await target.execute(table.insert(), [dict(row) for row in batch])
            rows += len(batch)
    serial = table.autoincrement_column
    if serial is not None:
        # Old buttons carry the ids of deleted rows, so numbering goes on from the last id given, not the last kept.
        given = await source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
        if last := max(given or 0, await source.scalar(select(func.max(serial))) or 0):
            await target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, serial.name), last)))
    return rows
