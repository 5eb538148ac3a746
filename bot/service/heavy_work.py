"""Sharing the worker processes fairly: everybody has one job running at most, and they take turns."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.errors import UserError
from bot.service.caller import Caller, Upload
from bot.service.shares import in_thread, leave_seat, wait_no_more
from bot.workers.pool import POOL

P = ParamSpec("P")
T = TypeVar("T")

WORKERS = 3
SECONDS = 30.0
BULKY_SECONDS = 90.0
MOST_PENDING = 60
MOST_PENDING_EACH = 5
FILES_A_MINUTE = 60
# A file is in the bot's own memory from its download until what it holds is stored. This also keeps a worker, and
# two of the database's readers, free for quick work.
BULKY_AT_ONCE = 2
ROOM = 32 * 1024 * 1024
"""The bytes of compressed rows that one export may hold."""


async def beside_the_loop(heavy: bool, work: Callable[[], T]) -> T:
    """For work on a scene's own objects, which no worker can do. In a thread it takes turns with other commands."""
    return await in_thread(work) if heavy else work()


class HeavyWork:
    """A job is what `bot.workers` describes. It may fail with a `UserError`: its own, or one for a limit."""

    def __init__(self) -> None:
        self._workers = asyncio.Semaphore(WORKERS)
        self._room = asyncio.Semaphore(BULKY_AT_ONCE)
        self._pending: Counter[int] = Counter()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._holders: set[asyncio.Task[object] | None] = set()
        self._files: TTLCache[int, list[int]] = TTLCache(maxsize=10_000, ttl=60)

    async def run(self, caller: Caller, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The result of `job(*args, **kwargs)`. Long work goes in slices of a second or so, one call for each."""
        seconds = BULKY_SECONDS if asyncio.current_task() in self._holders else SECONDS
        async with self._turn(caller), self._workers:
            return await asyncio.to_thread(POOL.run, partial(job, *args, **kwargs), seconds)

    async def read(
        self,
        caller: Caller,
        upload: Upload,
        reader: Callable[Concatenate[str, bytes, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Download a file when its turn comes, and return `reader(filename, data, *args, **kwargs)`."""
        # The count is changed in place, so that its minute runs from the first file.
        count = self._files.setdefault(caller.user, [0])
        if count[0] >= FILES_A_MINUTE:
            raise UserError(f"You can import {FILES_A_MINUTE} files a minute. Wait a moment, and attach it again.")
        count[0] += 1
        async with self.bulky(caller):
            return await self.run(caller, reader, upload.filename, await upload.read(), *args, **kwargs)

    @asynccontextmanager
    async def bulky(self, caller: Caller) -> AsyncIterator[None]:
        """Wait for room to hold megabytes in the bot's own memory, as an export does. Jobs may be run inside."""
        if asyncio.current_task() in self._holders:
            yield
            return
        async with self._turn(caller), self._room:
            yield

    @asynccontextmanager
    async def _turn(self, caller: Caller) -> AsyncIterator[None]:
        """Wait behind the caller's own earlier work, so that each person has one place in the common queue."""
        task, user = asyncio.current_task(), caller.user
        if task in self._holders:
            yield
            return
        if self._pending[user] >= MOST_PENDING_EACH:
            raise UserError(f"{MOST_PENDING_EACH} of your commands are still being worked on. Let them finish first.")
        if self._pending.total() >= MOST_PENDING:
            raise UserError("Too much is being worked out just now. Try again in a few seconds.")
        self._pending += Counter([user])
        # From here these limits keep the work in bounds, and it may be long.
        leave_seat()
        wait_no_more()
        try:
            async with self._turns.setdefault(user, asyncio.Lock()):
                self._holders.add(task)
                yield
        finally:
            self._holders.discard(task)
            self._pending -= Counter([user])
