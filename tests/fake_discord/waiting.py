"""Waiting for another process. The limit only ends a test that has hung, so it is generous."""

import asyncio

PATIENCE = 60


async def until(condition):
    """The first true value that `condition` returns."""
    for _ in range(PATIENCE * 100):
        if found := condition():
            return found
        await asyncio.sleep(0.01)
    raise TimeoutError(f"{condition} never came true")
