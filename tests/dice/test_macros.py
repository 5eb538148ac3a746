import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice import parse
from bot.dice.macros import Saved, expand, is_name, may_name_macro
from bot.errors import UserError

MACROS = {
    "fireball": "8d6 fire",
    "sword": "1d20+5 to hit; 1d8+3 damage",
    "bless": "1d4",
    "sneak": "1d20+7>=15",
    "sneak attack": "3d6+1",
    "dagger": "1d4!",
    "torch": "1d4[fire]burns",
    "broken": "1d6+",
    "scores": "6#4d6kh3",
    "long": "+".join(["1d6"] * 150),
}
MANUAL = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
DOCUMENTED = re.findall(r"^\| `(.+?)` \| `(.+?)` \|", MANUAL.partition("## Macros")[2].partition("\n## ")[0], re.M)


def written_out(text):
    if not may_name_macro(text):
        return text
    return expand(text, lambda name: Saved(name, MACROS[name]) if name in MACROS else None)


def test_the_manuals_examples_hold():
    assert len(DOCUMENTED) == 6
    assert [(typed, written_out(typed)) for typed, _ in DOCUMENTED] == DOCUMENTED


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("bless", "1d4 # bless"),
        ("scores", "6#4d6kh3 # scores"),
        ("fireball at the door", "8d6 at the door"),
        ("torch+2", "1d4[fire]+2 burns"),
        ("fireball/2", "8d6/2 fire"),
        ("sneak + bless", "1d20+7 + 1d4[bless]>=15 # sneak"),
        ("sneak >= 20", "1d20+7 >= 20 # sneak"),
        ("sneak attack * 2", "(3d6+1) * 2 # sneak attack"),
        ("10 - sneak attack", "10 - (3d6+1)[sneak attack]"),
        ("dagger >= 3", "(1d4!) >= 3 # dagger"),
        ("sneak + 1d6!", "(1d20+7 + 1d6!)>=15 # sneak"),
        ("2 fireball", "2#8d6 fire"),
        ("2x fireball", "2#8d6 fire"),
        ("1d20 to hit; fireball", "1d20 to hit; 8d6 fire"),
        ("1d20 to hit; 2#fireball", "1d20 to hit; 2#8d6 fire"),
        ("1d20 # bless + fireball; or not", "1d20 # bless + fireball; or not"),
        ("2 goblins", "2 goblins"),
    ],
)
def test_macros_are_written_out(typed, expected):
    assert written_out(typed) == expected
    assert parse(expected).clauses


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("1 + sword", "cannot be part of a sum"),
        ("1 + sneak", "cannot be part of a sum"),
        ("2#scores", "cannot be repeated"),
        ("long + long", "1,000 characters"),
        ("long; long", "1,000 characters"),
        ("1d6bless", "not dice notation"),
        ("broken", "should come here"),
        ("blessed", "should come here"),
        ("bless +", "should come here"),
    ],
)
def test_what_has_no_one_meaning_is_refused(typed, complaint):
    with pytest.raises(UserError, match=complaint):
        parse(written_out(typed))


def test_names_cannot_be_mistaken_for_notation():
    assert all(map(is_name, ["dagger", "D’Arcy's bow", "fire-bolt", "smite 2", "Épée", "x" * 40]))
    assert not any(map(is_name, ["", "d20", "D 6", "dF", "3d6", "2 swords", "a+b", "hit-2", "@pa", "a;b", "x" * 41]))


def test_plain_rolls_need_no_lookup():
    assert not any(map(may_name_macro, ["3d6+5", "1d20 to hit; 1d8", "6 4d6kh3", "1d0", "1d6+@pa", "2 d 6"]))


@given(st.lists(st.sampled_from([*MACROS, *" +-*();#!2[", "1d6", ">=", " adv", "x"]), max_size=8).map("".join))
def test_any_text_is_refused_or_left_with_no_macro_to_write_out(typed):
    try:
        text = parse(written_out(typed)).text
    except UserError:
        return
    assert written_out(text) == text
