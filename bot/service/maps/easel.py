"""Drawing maps off the event loop."""

import asyncio

from cachetools import LRUCache

from bot.embeds.maps.picture import draw_map
from bot.embeds.maps.sketch import Sketch
from bot.game.maps.stored import SquareMap
from bot.service.reply import File
from bot.service.shares import in_thread
from bot.store import backgrounds
from bot.store.database import Database

_AT_ONCE = 2
_CACHED_BYTES = 8 * 1024 * 1024


class Easel:
    """A move's picture is its tracker's too, so recent ones are kept."""

    def __init__(self, database: Database) -> None:
        self._database, self._hands = database, asyncio.Semaphore(_AT_ONCE)
        self._backgrounds: LRUCache[tuple[int, str], bytes] = LRUCache(_CACHED_BYTES, len)
        self._pictures: LRUCache[tuple[int, Sketch], bytes] = LRUCache(_CACHED_BYTES, len)

    async def draw(self, campaign: int, sketch: Sketch) -> File:
        if (png := self._pictures.get((campaign, sketch))) is None:
            key = sketch.map.image if isinstance(sketch.map, SquareMap) else None
            background = await self._background(campaign, key) if key else None
            async with self._hands:
                png = await in_thread(draw_map, sketch, background)
            if len(png) <= _CACHED_BYTES // 4:
                self._pictures[campaign, sketch] = png
        return File("map.png", png, sketch.alt_text)

    async def _background(self, campaign: int, key: str) -> bytes | None:
        """None for a map whose picture was left out of a campaign's file."""
        if (image := self._backgrounds.get((campaign, key))) is None:
            async with self._database.read() as tx:
                image = await backgrounds.get(tx, campaign, key)
            if image:
                self._backgrounds[campaign, key] = image
        return image
