"""Keeping the geometry of a very large fight off the event loop."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from bot.game.encounter import Encounter
from bot.game.maps.stored import SquareMap
from bot.service.shares import in_thread

P = ParamSpec("P")
T = TypeVar("T")

_VAST = 20_000


async def reckoned(encounter: Encounter, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """The work's result: at once, or from a thread if sight and paths on this map could take long."""
    stored = encounter.map
    if isinstance(stored, SquareMap):
        weight = stored.width * stored.height * len(encounter.combatants) + 10 * len(stored.layout)
        if weight > _VAST:
            return await in_thread(work, *args, **kwargs)
    return work(*args, **kwargs)
