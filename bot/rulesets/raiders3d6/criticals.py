"""Which rolls of 3d6 are critical."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from bot.rulesets.raiders3d6.vocabulary import PROPERTIES, Property

THREE_SIXES = (6, 6, 6)
ALL_ROLLS = tuple(product(range(1, 7), repeat=3))
KINDS = tuple(rule for rule in PROPERTIES.values() if rule.category == "critical")


def is_critical(kind: Property, faces: Sequence[int]) -> bool:
    first, second, third = faces
    counted = kind.counted
    return (first in counted) + (second in counted) + (third in counted) >= kind.amount


def critical_chance(kind: Property) -> Fraction:
    return Fraction(sum(is_critical(kind, faces) for faces in ALL_ROLLS), len(ALL_ROLLS))


def cause(kind: Property, faces: Sequence[int]) -> str:
    """The dice that made a critical, in words."""
    sixes = faces.count(6)
    if sixes < kind.amount:
        return "two dice showing 1 or 6"
    return ("one six", "two sixes", "three sixes")[sixes - 1]


@cache
def remark(faces: tuple[int, ...]) -> str | None:
    """The kinds of weapon for which a plain 3d6 would be critical."""
    kinds = [kind.name for kind in KINDS if is_critical(kind, faces)]
    if not kinds:
        return None
    named = f"{', '.join(kinds[:-1])} or {kinds[-1]}" if kinds[1:] else kinds[0]
    kill = ". Three sixes also set off instant kill" if faces == THREE_SIXES else ""
    return f"Critical for a weapon that is {named}{kill}"
