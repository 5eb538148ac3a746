"""Connections and transactions."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeAlias

from sqlalchemy import bindparam, event, make_url, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import UserError
from bot.store import sqlite
from bot.store.migrate import migrate
from bot.store.outages import BROKEN_CONSTRAINT, OutageLock, Unavailable, Unsure, driver_error, lost_race, trouble_of
from bot.store.receipts import sign_receipt
from bot.store.schema import claims
from bot.store.sharing import Meanwhile, SharedCommits, Step, execute_all

log = logging.getLogger(__name__)

Tx: TypeAlias = AsyncConnection

# Seconds to wait before each attempt to learn what became of a commit that got no answer.
INQUIRIES: Sequence[float] = (0, 0.5, 1, 2)
# Left to itself, asyncpg waits for ever for a lock or a silent server. SQLite gives up on a lock after five seconds.
_POSTGRES: dict[str, Any] = {"pool_pre_ping": True, "connect_args": {"timeout": 5, "command_timeout": 15}}
_CLAIM = claims.insert()
_CLAIMED = select(claims.c.key).where(claims.c.key == bindparam("claim"))


class Conflict(UserError):
    """Someone else changed the same thing first. Nothing was written, so loading again and retrying is safe."""

    def __init__(self) -> None:
        super().__init__("Someone changed that at the same moment, so nothing was changed. Try again.")


class Repeated(UserError):
    """The interaction or menu has had its effect already."""

    def __init__(self) -> None:
        super().__init__("That has already been done, so it was not done again.")


class Database:
    """Any use of it may raise an `Outage`, whose message says truly whether anything was written."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._sqlite = make_url(url).get_backend_name() == "sqlite"
        # Writers have connections of their own, so that a crowd of readers never holds up a commit.
        self._readers = _new_engine(url, 4, cache_kb=750)
        self._writers = _new_engine(url, 1 if self._sqlite else 6, cache_kb=2000)
        # SQLite has one writer at a time, and waiting here is far quicker than its own busy loop.
        self._turn: AbstractAsyncContextManager[None] = OutageLock() if self._sqlite else nullcontext()
        self._shared = SharedCommits(self._transaction)
        self.admit: Callable[[], Awaitable[None]] | None = None

    async def open(self) -> None:
        """Bring the tables up to date."""
        await migrate(self._url)
        if self._sqlite:
            # The first connection to a new or restored file turns its log on. If two try at once, SQLite refuses one.
            with suppress(Unavailable):
                async with _connected(self._writers):
                    pass

    async def close(self) -> None:
        await self._shared.finish()
        await self._writers.dispose()
        await self._readers.dispose()

    @asynccontextmanager
    async def read(self, *, admitted: bool = False) -> AsyncIterator[Tx]:
        """It waits for `admit` first. A read that others are waiting on, behind a lock, must say it is `admitted`."""
        if self.admit and not admitted:
            await self.admit()
        async with _connected(self._readers) as tx:
            yield tx

    @asynccontextmanager
    async def write(self, claim: str | None) -> AsyncIterator[Tx]:
        """One transaction, durable once the block ends. Never await Discord or open another inside it.

        A `claim` can be made once, ever: a second transaction with the same one raises `Repeated`.
        """
        async with self._transaction([] if claim is None else [claim]) as tx:
            yield tx
        if claim is not None:
            sign_receipt()

    async def write_shared(self, claim: str, steps: Sequence[Step], meanwhile: Meanwhile = None) -> None:
        """As `write` with each step taken in it, but in one commit with whatever else is waiting."""
        await self._shared.commit(claim, steps, meanwhile)
        sign_receipt()

    async def claimed(self, claim: str) -> bool:
        async with self.read(admitted=True) as tx:
            return await tx.scalar(_CLAIMED, {"claim": claim}) is not None

    @asynccontextmanager
    async def _transaction(self, keys: Sequence[str]) -> AsyncIterator[Tx]:
        async with self._turn:
            committing = False
            try:
                async with _connected(self._writers) as tx:
                    # A claim is a write, and so begins the transaction itself, before anything is read.
                    if self._sqlite and not keys:
                        await tx.exec_driver_sql("BEGIN IMMEDIATE")
                    await _claim(tx, keys)
                    yield tx
                    committing = True
                    await _commit(tx)
            except Unavailable:
                if not (committing and await self._was_committed(keys)):
                    raise
            except Exception as error:
                if lost_race(error):
                    raise Conflict from error
                raise

    async def _was_committed(self, keys: Sequence[str]) -> bool:
        """What became of a commit that failed to answer, going by its claim. Raises `Unsure` if there is no telling."""
        for pause in INQUIRIES if keys else ():
            await asyncio.sleep(pause)
            with suppress(Unavailable):
                return await (self.claimed(keys[0]) if self._sqlite else self._claimed_in_the_end(keys[0]))
        raise Unsure

    async def _claimed_in_the_end(self, key: str) -> bool:
        """A server may still be at work on the commit. Trying the claim waits for that, where reading it would not."""
        try:
            async with _connected(self._writers) as tx:
                await _claim(tx, [key])
        except Repeated:
            return True
        return False


def _new_engine(url: str, connections: int, *, cache_kb: int) -> AsyncEngine:
    """`cache_kb` is for SQLite. A writer's should hold all the pages of a shared commit."""
    # A connection past the pool's size would be opened for one use, which costs far more than waiting for another.
    options = {"pool_size": connections, "max_overflow": 0, "pool_use_lifo": True, "hide_parameters": True}
    if make_url(url).get_backend_name() != "sqlite":
        return create_async_engine(url, **options, **_POSTGRES)
    # Closing a connection already rolls back what it left open, so the pool need not do so again.
    engine = create_async_engine(url, **options, pool_reset_on_return=None)
    event.listen(engine.sync_engine, "connect", partial(sqlite.prepare, cache_kb))
    return engine


@asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[Tx]:
    connection = engine.connect()
    try:
        yield await connection.start()
    except Exception as error:
        if not (trouble := trouble_of(error)):
            raise
        log.warning("%s: %r", trouble, driver_error(error))
        raise Unavailable(trouble) from error
    finally:
        # Whatever was read or committed stands, even if the connection dies on its way back to the pool.
        with suppress(Exception):
            await asyncio.shield(connection.close())


async def _claim(tx: Tx, keys: Sequence[str]) -> None:
    now = datetime.now(UTC)
    try:
        if keys:
            await execute_all(tx, _CLAIM, [{"key": key, "at": now} for key in keys])
    except BROKEN_CONSTRAINT:
        raise Repeated from None


async def _commit(tx: Tx) -> None:
    try:
        await tx.commit()
    except Exception:
        # The transaction may still be open, and must not go back to the pool so.
        await tx.invalidate()
        raise
