"""One commit for all the saves that are waiting.

A durable commit costs a disk flush and a few round trips, however many rows it holds. A save that finds the bot idle
goes at once. Otherwise those that arrive meanwhile go with it in one transaction, one statement to a table.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import UpdateBase
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import sqlite
from bot.store.outages import DOWN, Outage, Unavailable

Row: TypeAlias = Mapping[str, Any]
Writer: TypeAlias = Callable[[AsyncConnection, Sequence[Row]], Awaitable[None]]
Begin: TypeAlias = Callable[[Sequence[str]], AbstractAsyncContextManager[AsyncConnection]]
Meanwhile: TypeAlias = Callable[[], None] | None
"""Work for the time in which the disk is flushed. The commit may still fail, so it must change nothing."""

# In seconds. A lap of the event loop that is quicker than `_IDLE_LAP` had next to nothing to do.
_LONGEST_LULL_WAIT, _IDLE_LAP = 0.04, 0.0003


class Step(NamedTuple):
    """A row to write, and the function that writes any number of its kind. It cannot rely on another step's result."""

    writer: Writer
    row: Row

    async def take(self, tx: AsyncConnection) -> None:
        await self.writer(tx, [self.row])


async def execute_all(tx: AsyncConnection, statement: UpdateBase, rows: Sequence[Row]) -> int:
    """For a `Writer`: run its statement on all the rows. It returns how many changed, where the driver can tell."""
    if tx.dialect.name == "sqlite":
        return await sqlite.execute_all(tx, statement, rows)
    return (await tx.execute(statement, rows)).rowcount


class _Save(NamedTuple):
    claim: str
    steps: Sequence[Step]
    meanwhile: Meanwhile
    outcome: asyncio.Future[None]


class SharedCommits:
    """`begin` opens a transaction that makes the given claims."""

    def __init__(self, begin: Begin) -> None:
        self._begin = begin
        self._waiting: list[_Save] = []
        self._committer: asyncio.Task[None] | None = None

    async def commit(self, claim: str, steps: Sequence[Step], meanwhile: Meanwhile) -> None:
        save = _Save(claim, steps, meanwhile, asyncio.get_running_loop().create_future())
        self._waiting.append(save)
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        await save.outcome

    async def finish(self) -> None:
        """Wait until every save has its outcome."""
        if self._committer and not self._committer.done():
            await asyncio.wait([self._committer])

    async def _commit_waiting(self) -> None:
        while self._waiting:
            await _lull()
            saves, self._waiting = self._waiting, []
            try:
                await self._commit_together(saves)
            except Outage as outage:
                # The rest would only wait as long again for the same answer.
                untried, self._waiting = [*saves, *self._waiting], []
                _settle(untried, Unavailable(outage.trouble if isinstance(outage, Unavailable) else DOWN))

    async def _commit_together(self, saves: Sequence[_Save]) -> None:
        """Commit them all. If one of them is at fault, halve them until it fails alone."""
        rows: dict[Writer, list[Row]] = defaultdict(list)
        for save in saves:
            for writer, row in save.steps:
                rows[writer].append(row)
        try:
            async with self._begin([save.claim for save in saves]) as tx:
                for writer, alike in rows.items():
                    await writer(tx, alike)
                # No sooner, because a statement needs the interpreter for each row, and the commit does not.
                for meanwhile in filter(None, (save.meanwhile for save in saves)):
                    asyncio.get_running_loop().call_soon(meanwhile)
        except Outage as outage:
            _settle(saves, outage)
            raise
        except Exception as error:
            if half := len(saves) // 2:
                await self._commit_together(saves[:half])
                await self._commit_together(saves[half:])
            else:
                _settle(saves, error)
        else:
            _settle(saves, None)


async def _lull() -> None:
    """Wait briefly for the event loop to run out of work. Until then SQLite's thread would hardly get to run."""
    began = now = perf_counter()
    while now - began < _LONGEST_LULL_WAIT:
        await asyncio.sleep(0)
        before, now = now, perf_counter()
        if now - before < _IDLE_LAP:
            return


def _settle(saves: Sequence[_Save], error: Exception | None) -> None:
    """Give an outcome to those of the saves that have none yet."""
    for outcome in (save.outcome for save in saves if not save.outcome.done()):
        if error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)
