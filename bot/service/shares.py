"""Each server's share of the event loop. One that keeps giving costly commands waits between them.

Only a long stretch is charged, so ordinary commands never wait, however many there are.
"""

import asyncio
import types
from collections.abc import Awaitable, Generator
from contextvars import ContextVar
from time import perf_counter
from typing import Any, TypeVar

from bot.recent import Recent

T = TypeVar("T")

LONG = 0.03
"""Seconds without a pause, from which a stretch is charged."""
SHARE = 1 / 3
BURST = 3.0
"""The charged seconds that a server may use at once, before it is held to its share."""
GAP = 0.02
"""Seconds left to others after each charged stretch, so that a burst is not one long stretch."""

_payer: ContextVar[int] = ContextVar("payer", default=0)


@types.coroutine
def give_way() -> Generator[None, None, None]:
    """Between the stages of a command, let the others that are ready go on.

    Under load they then take each stage together, while its code is in the processor's caches.
    """
    yield


class _Account:
    def __init__(self) -> None:
        self.paid_at = self.charged_at = 0.0
        self.queue = asyncio.Lock()

    @property
    def overdrawn(self) -> float:
        """The seconds until the server may go on."""
        return max(self.paid_at - BURST / SHARE, self.charged_at + GAP) - perf_counter()


class Shares:
    """A `payer` is a server's id, or outside any server a user's."""

    def __init__(self) -> None:
        self._accounts: Recent[int, _Account] = Recent(10_000, 600)

    async def run(self, payer: int, work: Awaitable[T]) -> T:
        """Do a command's work when its turn comes, and charge for it."""
        outer = _payer.set(payer)
        try:
            await self.turn()
            return await self._metered(payer, work)
        finally:
            _payer.reset(outer)

    async def turn(self) -> None:
        """Inside `run`, wait until the payer is within its share. Ask again after a pause, but never in a transaction.

        Commands that were sent together all begin before any is charged, so asking only at their start is not enough.
        """
        if account := self._accounts.get(_payer.get()):
            async with account.queue:
                if account.overdrawn > 0:
                    await asyncio.sleep(account.overdrawn)

    def _charge(self, payer: int, seconds: float) -> None:
        account = self._accounts.put(payer, self._accounts.get(payer) or _Account())
        account.charged_at = perf_counter()
        account.paid_at = max(account.paid_at, account.charged_at - seconds) + seconds / SHARE

    @types.coroutine
    def _metered(self, payer: int, work: Awaitable[T]) -> Generator[Any, Any, T]:
        """Await the work a step at a time, so that what other commands do in its pauses is not counted."""
        steps, thrown = work.__await__(), None
        while True:
            began = perf_counter()
            try:
                pause = steps.throw(thrown) if thrown else steps.send(None)
            except StopIteration as done:
                result: T = done.value
                return result
            finally:
                thrown = None
                if (seconds := perf_counter() - began) >= LONG:
                    self._charge(payer, seconds)
            try:
                yield pause
            except BaseException as error:
                thrown = error
