"""Connections and transactions."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from datetime import UTC, datetime
from typing import Any, TypeAlias

from sqlalchemy import event, select
from sqlalchemy.exc import IntegrityError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.errors import UserError
from bot.store.migrate import migrate
from bot.store.schema import claims

log = logging.getLogger(__name__)

Tx: TypeAlias = AsyncConnection


class Conflict(UserError):
    """Someone else changed the same thing first. Nothing was written, so loading again and retrying is safe."""

    def __init__(self) -> None:
        super().__init__("Someone changed that at the same moment, so nothing was changed. Try again.")


class Repeated(UserError):
    """The interaction or menu has had its effect already."""

    def __init__(self) -> None:
        super().__init__("That has already been done, so it was not done again.")


class Database:
    def __init__(self, url: str) -> None:
        self._url = url
        self._engine = create_async_engine(url)
        self._sqlite = self._engine.dialect.name == "sqlite"
        # SQLite has one writer at a time, and waiting here is far quicker than its own busy loop.
        self._writer: AbstractAsyncContextManager[None] = asyncio.Lock() if self._sqlite else nullcontext()
        if self._sqlite:
            event.listen(self._engine.sync_engine, "connect", _prepare_sqlite)

    async def open(self) -> None:
        """Bring the tables up to date."""
        await migrate(self._url)

    async def close(self) -> None:
        await self._engine.dispose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Tx]:
        try:
            async with self._engine.connect() as connection:
                yield connection
        except OperationalError as error:
            log.warning("The database failed: %s", error.orig)
            raise UserError("The database is not answering, so nothing was changed. Try again shortly.") from error

    @asynccontextmanager
    async def write(self, claim: str | None) -> AsyncIterator[Tx]:
        """One transaction, durable once the block ends. Never await Discord or open another inside it.

        A `claim` can be made once, ever: a second transaction with the same one raises `Repeated`.
        """
        async with self._writer, self.read() as tx:
            if self._sqlite:
                await tx.exec_driver_sql("BEGIN IMMEDIATE")
            if claim is not None:
                try:
                    await tx.execute(claims.insert(), {"key": claim, "at": datetime.now(UTC)})
                except IntegrityError:
                    raise Repeated from None
            try:
                yield tx
            except IntegrityError as error:
                raise Conflict from error
            await tx.commit()

    async def claimed(self, claim: str) -> bool:
        async with self.read() as tx:
            return await tx.scalar(select(claims.c.key).where(claims.c.key == claim)) is not None


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
