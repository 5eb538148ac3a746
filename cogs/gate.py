"""Which interactions get any further."""

from cachetools import LRUCache
from discord import Interaction


class Gate:
    def __init__(self) -> None:
        self._seen: LRUCache[int, bool] = LRUCache(maxsize=5000)

    async def admits(self, interaction: Interaction) -> bool:
        """Drop an interaction that is delivered again. After a restart, the database's claims catch it instead."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = True
        return True
