import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.rulesets import games, ruleset

RAIDERS = ruleset("raiders3d6")


@pytest.mark.parametrize(
    "line",
    [
        "height=2 hp=40 pa=3",
        "Height 2, HP: 40, PA +3",
        "height = 2; hp 40.0; pa:+3",
        "HEIGHT2 hp40 pa+3",
        "height=2,hp=40,pa=3,",
        "height=2\nmax_hp=40\npa= + 3",
    ],
)
def test_stats_read_as_people_write_them(line):
    assert RAIDERS.new_sheet("Tam", line).stats == {"height": 2, "hp": 40, "pa": 3, "speed": 6}


def test_a_maximum_keeps_the_damage_and_a_pair_sets_both():
    sheet = RAIDERS.new_sheet("Tam", "hp=25/40")
    RAIDERS.edit_sheet(sheet, "hp=50", None)
    assert (sheet.current("hp"), sheet.stat("hp")) == (35, 50)
    RAIDERS.edit_sheet(sheet, "hp=50/50 pd=−2", None)
    assert (sheet.lost, sheet.stat("pd")) == ({}, -2)


def test_a_stat_goes_up_to_a_million():
    assert RAIDERS.new_sheet("Tam", "hp=1,000,000").stat("hp") == 1_000_000


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hp=1000001", "too large"),
        ("hp=" + "9" * 400, "too large"),
        ("hp=41/40", "above its maximum"),
        ("hp=4.5", "whole number"),
        ("hp=-1", "at least"),
        ("pa=1/2", "one number"),
        ("hp=4 hp=5", "twice"),
        ("heigth=2", "Did you mean height"),
        ("hp=lots", "cannot read"),
    ],
)
def test_a_bad_stat_names_its_cause(line, cause):
    with pytest.raises(UserError, match=cause):
        RAIDERS.new_sheet("Tam", line)


def test_a_worded_stat_is_read_and_shown_as_its_word():
    game = ruleset("open00")
    sheet = game.new_sheet("Edda", "armor Heavy, hp 9")
    assert game.stats.readout(sheet)["armor"] == "heavy"
    assert game.new_sheet("Edda", game.stats.line(sheet)) == sheet


def test_a_pool_without_a_maximum_counts_its_damage_up():
    game = ruleset("zones20")
    sheet = game.new_sheet("Wren")
    sheet.lose("hp", 4)
    sheet.lose("resilience", 3)
    readout = game.stats.readout(sheet)
    assert (readout["damage"], readout["resilience_damage"]) == (4, 3)
    assert not readout.keys() & {"hp", "resilience"}


@given(st.sampled_from(sorted(games())), st.text(alphabet="hpamor=:/+- ,.019é²", max_size=20))
def test_any_line_gives_a_sheet_that_writes_itself_back_or_a_user_error(key, line):
    game, sheet = ruleset(key), None
    with contextlib.suppress(UserError):
        sheet = game.new_sheet("Tam", line)
    assert sheet is None or game.new_sheet("Tam", game.stats.line(sheet)) == sheet
