"""Fitting the interpreter and the allocator to a process that serves many small commands for months."""

import ctypes
import gc
import sys
from contextlib import suppress

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call this before any thread starts.

    glibc gives each thread a heap that keeps what the thread has freed, so after a few large maps the bot would hold
    100 MB that nothing uses. Other C libraries have no such setting.
    """
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def calm_the_collector() -> None:
    """Under load, Python's defaults spend a quarter of the time, in long pauses, on looking for cycles in vain.

    What start-up made lasts for ever, and nearly all that a command makes is freed as it ends.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 2, 5)


def favour_the_database() -> None:
    """SQLite's thread needs the interpreter for every statement, and by default waits 5 ms each time it is busy."""
    sys.setswitchinterval(0.001)
