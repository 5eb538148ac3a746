"""A cache for what every command looks up."""

from collections import OrderedDict
from time import monotonic
from typing import Generic, Literal, TypeVar, overload

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Values that last for some `seconds` after they are put, and whose weights come to at `most` so much.

    cachetools' `TTLCache` does the same in seven calls to a lookup, and an attack makes a dozen lookups.
    """

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds, self._weight = most, seconds, 0
        self._entries: OrderedDict[K, tuple[V, float, int]] = OrderedDict()

    @overload
    def get(self, key: K) -> V | None: ...
    @overload
    def get(self, key: K, default: Literal[False]) -> V | Literal[False]: ...
    def get(self, key: K, default: object = None) -> object:
        """With a `default` of False, a None that was put can be told from nothing."""
        entry = self._entries.get(key)
        return entry[0] if entry and entry[1] > monotonic() else default

    def put(self, key: K, value: V, weight: int = 1) -> V:
        """Keep the value in place of any other, drop the oldest that are stale or do not fit, and return it."""
        self.pop(key)
        entries, now = self._entries, monotonic()
        if weight <= self._most:
            entries[key] = value, now + self._seconds, weight
            self._weight += weight
        while entries and (self._weight > self._most or next(iter(entries.values()))[1] <= now):
            self._weight -= entries.popitem(last=False)[1][2]
        return value

    def pop(self, key: K) -> V | None:
        if (entry := self._entries.pop(key, None)) is None:
            return None
        self._weight -= entry[2]
        return entry[0] if entry[1] > monotonic() else None

    def clear(self) -> None:
        self._entries.clear()
        self._weight = 0
