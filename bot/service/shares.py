"""Each server's share of the process. One that keeps giving costly commands waits between them.

Only a long stretch of work is charged, so ordinary commands never wait, however many there are.
"""

import asyncio
import types
from collections.abc import Awaitable, Callable, Generator
from contextvars import ContextVar
from time import perf_counter, thread_time
from typing import Any, ParamSpec, TypeVar

from bot.errors import UserError
from bot.recent import Recent
from bot.store.outages import Unavailable

P = ParamSpec("P")
T = TypeVar("T")

LONG = 0.002
"""Seconds without a pause, from which a stretch is charged."""
SHARE = 1 / 3
BURST = 3.0
"""The charged seconds that a server may use at once, before it is held to its share."""
GAP = 0.02
"""The most seconds that are left to others after a charged stretch, so that a burst is not one long stretch."""
SEATS = 2
"""How many of a server's commands may be reading the database, or at work on a large fight, at once."""
PATIENCE = 120.0
"""The seconds that a command waits for a seat."""


class _Account:
    def __init__(self) -> None:
        self.paid_at = self.rested_at = 0.0
        self.queue, self.seats = asyncio.Lock(), asyncio.Semaphore(SEATS)
        self.outage: Unavailable | None = None

    @property
    def overdrawn(self) -> float:
        """The seconds until the server may go on."""
        return max(self.paid_at - BURST / SHARE, self.rested_at) - perf_counter()

    async def rest(self) -> None:
        async with self.queue:
            if self.overdrawn > 0:
                await asyncio.sleep(self.overdrawn)

    def charge(self, seconds: float) -> None:
        now = perf_counter()
        self.rested_at = max(self.rested_at, now + min(seconds, GAP))
        self.paid_at = max(self.paid_at, now - seconds) + seconds / SHARE


class _Work:
    """One command. Its server has an account only from when it needs one."""

    def __init__(self, accounts: Recent[int, _Account], payer: int, patience: float) -> None:
        self.accounts, self.payer, self.patience = accounts, payer, patience
        self.seat: asyncio.Semaphore | None = None
        self.waits = True

    def account(self) -> _Account:
        return self.accounts.put(self.payer, self.accounts.get(self.payer) or _Account())


_work: ContextVar[_Work | None] = ContextVar("work", default=None)


class Shares:
    """A `payer` is a server's id, or outside any server a user's. This module's functions do nothing outside `run`."""

    def __init__(self) -> None:
        self._accounts: Recent[int, _Account] = Recent(500, 600)

    async def run(self, payer: int, work: Awaitable[T], patience: float = PATIENCE) -> T:
        """Do a command's work when its turn comes, and charge for it."""
        outer = _work.set(command := _Work(self._accounts, payer, patience))
        try:
            await turn()
            return await _metered(command, work)
        except Unavailable as outage:
            command.account().outage = Unavailable(outage.trouble)
            raise
        finally:
            leave_seat()
            _work.reset(outer)


async def turn() -> None:
    """Wait until the payer is within its share. Ask again after a pause, but never in a transaction.

    Commands that were sent together all begin before any is charged, so asking only at their start is not enough.
    """
    if account := _in_debt():
        await account.rest()


def _in_debt() -> _Account | None:
    """The payer's account, if its commands must wait."""
    account = (work := _work.get()) and work.accounts.get(work.payer)
    return account if account and account.paid_at and (account.overdrawn > 0 or account.queue.locked()) else None


async def take_seat() -> None:
    """Wait to be one of the few who load what may be large. The seat is kept until it is left, or the command ends.

    If the database fails another command meanwhile, this one gives up too, so that their timeouts do not add up.
    """
    if (work := _work.get()) and work.seat is None and work.waits:
        account = work.account()
        seats, outage = account.seats, account.outage
        try:
            async with asyncio.timeout(work.patience):
                await seats.acquire()
        except TimeoutError:
            raise UserError("This server is asking too much at once, so nothing was done. Try again shortly.") from None
        work.seat = seats
        if account.outage and account.outage is not outage:
            raise Unavailable(account.outage.trouble)


def wait_no_more() -> None:
    """Call this before taking a lock. Those in the seats may want it too, so from here the command asks for none."""
    if work := _work.get():
        work.waits = False


def leave_seat() -> None:
    if (work := _work.get()) and work.seat:
        work.seat.release()
        work.seat = None


async def in_thread(job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """A thread takes turns at the interpreter with the event loop, so its time is charged too."""
    spent = 0.0

    def timed() -> T:
        nonlocal spent
        began = thread_time()
        try:
            return job(*args, **kwargs)
        finally:
            spent = thread_time() - began

    try:
        return await asyncio.to_thread(timed)
    finally:
        if spent >= LONG and (work := _work.get()):
            work.account().charge(spent)


@types.coroutine
def give_way() -> Generator[Any, Any, None]:
    """Between the stages of a command, let the others that are ready go on, and then wait for the `turn`.

    Under load they then take each stage together, while its code is in the processor's caches.
    """
    yield
    if account := _in_debt():
        yield from account.rest().__await__()


@types.coroutine
def _metered(command: _Work, work: Awaitable[T]) -> Generator[Any, Any, T]:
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
                command.account().charge(seconds)
        try:
            yield pause
        except BaseException as error:
            thrown = error
