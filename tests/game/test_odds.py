from fractions import Fraction

import pytest

from bot.dice import formula
from bot.game.modifiers import Modifier
from bot.game.odds import mean_damage, spread_of, with_bonus


@pytest.mark.parametrize(
    ("amount", "added", "mean"),
    [(None, 3, 3), ("1d4+@str", 0, Fraction(9, 2)), ("1d4", -2, Fraction(3, 4)), ("1d4", -9, 0)],
)
def test_mean_damage_counts_nothing_below_zero(amount, added, mean):
    assert mean_damage(spread_of(amount and formula(amount), {"str": 2}), added) == mean


def test_a_bonus_is_shown_as_a_modifier_unless_it_is_rolled():
    assert with_bonus("2d6", None) == ("2d6", [])
    assert with_bonus("2d6", formula("-2")) == ("2d6", [Modifier("bonus", -2)])
    assert with_bonus("2d6", formula("1d4")) == ("2d6 + (1d4)", [])
