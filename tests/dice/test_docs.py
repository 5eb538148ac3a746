"""The reference's examples are true."""

import doctest
import re
from pathlib import Path

import pytest

from bot.dice import roll, roll_lines
from tests.scripted import ScriptedDice

PAGE = Path(__file__).parents[2] / "docs" / "dice.md"
TEXT = PAGE.read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| `(.+?)` \| ([0-9 ]+) \| `(.+?)` \|(.*)\|$", TEXT, re.MULTILINE)


def rolled(expression, faces):
    dice = ScriptedDice(*map(int, faces.split()))
    result = roll(expression, dice, values={"pa": 3})
    assert not dice.remaining
    return result


def test_no_example_is_overlooked():
    tables = re.findall(r"^\| Type \| Faces .*\n.*\n((?:\|.*\n)+)", TEXT, re.MULTILINE)
    assert len(EXAMPLES) == "".join(tables).count("\n") > 0


@pytest.mark.parametrize(("expression", "faces", "shown", "meaning"), EXAMPLES)
def test_example(expression, faces, shown, meaning):
    result = rolled(expression, faces)
    assert roll_lines(result.rolls) == shown.split("`<br>`")
    assert bool(result.notes) == meaning.startswith(" †")


def test_python_examples():
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed
