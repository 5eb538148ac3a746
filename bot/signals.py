"""Running until the operator says stop."""

import asyncio
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any


def run_until_stopped(
    work: Coroutine[Any, Any, None], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None
) -> None:
    """Run the work, cancelling it on Ctrl-C or SIGTERM so that it can tidy up. A second signal cuts that short."""

    async def main() -> None:
        task = asyncio.create_task(work)
        # Windows has no such handlers, and there the runner itself cancels this task on Ctrl-C.
        with suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        await task

    with suppress(asyncio.CancelledError, KeyboardInterrupt), asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(main())
