"""The arithmetic that every game's odds share."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

from bot.dice import Formula
from bot.game.modifiers import Modifier

Spread: TypeAlias = Mapping[int, Fraction]
"""The chance of each total."""

NOTHING: Spread = {0: Fraction(1)}


def spread_of(amount: Formula | None, values: Mapping[str, int]) -> Spread:
    """What an amount may come to. One that was left out comes to 0."""
    return NOTHING if amount is None else amount.distribution(values)


def mean_damage(rolled: Spread, added: int = 0) -> Fraction:
    """The mean of a damage roll and a flat addition, which together never deal less than 0."""
    return sum((max(0, amount + added) * chance for amount, chance in rolled.items()), Fraction())


def with_bonus(dice: str, bonus: Formula | None) -> tuple[str, list[Modifier]]:
    """How odds show a `bonus`: among the dice if it must be rolled, and as a modifier if it is a plain number."""
    if bonus is None:
        return dice, []
    return (f"{dice} + ({bonus})", []) if bonus.constant is None else (dice, [Modifier("bonus", bonus.constant)])
