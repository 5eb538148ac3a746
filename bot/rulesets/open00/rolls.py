"""The open-ended d100: rolling it, and the chance of each total."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

from bot.dice import Dice
from bot.game.modifiers import Roll, Stack

NOTATION = "1d100oe"

_HIGH, _LOW = 96, 5
_DEPTH = 12
"""How many further dice the odds follow. They are exact for any attack that needs a roll within 1,000 of zero."""
_REACH = 100 * (_DEPTH + 1)

OUTCOMES: int = 100 ** (_DEPTH + 1)
"""The number of equally likely outcomes that `ways_to_reach` counts among."""


@dataclass(frozen=True, slots=True)
class OpenRoll:
    """The faces of one open-ended roll."""

    faces: tuple[int, ...]
    fumbled: bool = False

    def plus(self, stack: Stack) -> Roll:
        first, *further = self.faces
        sign, mark = (-1, "-") if first <= _LOW else (1, "+")
        shown = f" {mark} ".join(f"[{face}]" for face in self.faces)
        return Roll(f"{NOTATION} {shown}", first + sign * sum(further), stack)


def roll_open(dice: Dice, clumsy: int = 0) -> OpenRoll:
    """96 or more adds a roll and 5 or less takes one off; either goes on at 96 or more. A fumble ends it at once."""
    faces = [dice.roll(100)]
    if faces[0] <= clumsy:
        return OpenRoll(tuple(faces), fumbled=True)
    if faces[0] <= _LOW:
        faces.append(dice.roll(100))
    while faces[-1] >= _HIGH:
        faces.append(dice.roll(100))
    return OpenRoll(tuple(faces))


def ways_to_reach(total: int, clumsy: int) -> int:
    """In how many of the `OUTCOMES` the roll comes to `total` or more without a fumble."""
    return 0 if total > _REACH else _ways_from_the_top(clumsy)[_REACH - max(total, -_REACH)]


@lru_cache(maxsize=16)
def _ways_from_the_top(clumsy: int) -> tuple[int, ...]:
    ways: Counter[int] = Counter()
    for first in range(clumsy + 1, 101):
        if _LOW < first < _HIGH:
            ways[first] += OUTCOMES // 100
            continue
        for further, count in _further(_DEPTH).items():
            ways[first - further if first <= _LOW else first + further] += count
    return tuple(accumulate(ways[total] for total in range(_REACH, -_REACH - 1, -1)))


@cache
def _further(depth: int) -> Counter[int]:
    """The ways, out of 100 ** depth, that the dice after the first come to each sum."""
    if depth == 0:
        return Counter({0: 1})
    ways = Counter(dict.fromkeys(range(1, _HIGH), 100 ** (depth - 1)))
    for face in range(_HIGH, 101):
        for rest, count in _further(depth - 1).items():
            ways[face + rest] += count
    return ways
