import re

import pytest

from bot.dice import Style, roll, roll_lines
from tests.scripted import ScriptedDice


class Marked(Style):
    def text(self, text):
        return text.replace("*", r"\*")

    def total(self, total):
        return f"**{total}**"

    def die(self, pool, throw):
        return "^" * pool.is_highest(throw) + "_" * pool.is_lowest(throw) + super().die(pool, throw)


def test_a_style_is_given_every_die_every_total_and_all_typed_text():
    result = roll("3d6[*]+1 # 2*3", ScriptedDice(6, 1, 3))
    assert roll_lines(result.rolls, Marked()) == [r"2\*3: 3d6 ^[6] _[1] [3] [\*] + 1 = **11**"]


def test_extremes_are_natural_faces():
    result = roll("2d6mi6+dF+d1", ScriptedDice(1, 3, 1, 1))
    assert roll_lines(result.rolls, Marked()) == ["2d6mi6 _[1→6] [3→6] + 1dF _[-1] + 1d1 [1] = **12**"]


def test_a_rolled_target_shows_its_working():
    assert str(roll("1d20>=1d6+10", ScriptedDice(12, 4))) == "1d20 [12] = 12 vs >= 1d6 [4] + 10 = 14: failure by 2"


def test_a_line_is_shortened_only_when_it_must_be():
    rolls = roll("30d6", lambda sides: 4).rolls
    (whole,) = roll_lines(rolls)
    assert roll_lines(rolls, limit=len(whole)) == [whole]
    (short,) = roll_lines(rolls, limit=len(whole) - 1)
    assert short == f"30d6{' [4]' * 21} [… 9 more, 120 in all] = 120"


@pytest.mark.parametrize("limit", [2500, 4096])
@pytest.mark.parametrize(
    "expression",
    [
        "20 500d100",
        "100#100d1000000kh50",
        "10000d6",
        pytest.param("100#" + "d6+" * 99 + "d6>=350", id="many terms"),
        pytest.param("100#1d6 # " + "*" * 900, id="long label"),
        "100#-999999999999999990-1d6>=3 label",
    ],
)
def test_shortening_keeps_every_total(expression, limit):
    result = roll(expression)
    text = "\n".join(roll_lines(result.rolls, Marked(), limit))
    assert len(text) <= limit
    assert tuple(map(int, re.findall(r"\*\*(-?\d+)\*\*", text))) == result.totals
