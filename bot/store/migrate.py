"""Bringing a database up to this release's tables."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, NullPool
from sqlalchemy.ext.asyncio import create_async_engine

from bot.errors import StartupError


async def migrate(url: str) -> None:
    """Apply the migrations in one transaction.

    It has a connection of its own, where SQLite's foreign keys are off: with them on, rebuilding a parent table
    would empty the tables that cascade from it.
    """
    engine = create_async_engine(url, poolclass=NullPool)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)
    finally:
        await engine.dispose()


def _upgrade(connection: Connection) -> None:
    sqlite = connection.dialect.name == "sqlite"
    if sqlite:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    command.upgrade(config, "head")
    if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StartupError("The database has rows that point at nothing, so it was left as it was: restore a backup.")
