import pytest

from bot.errors import UserError
from bot.game.encounter import Side
from bot.game.facts import Secret, say
from bot.game.view import Audience, View
from tests.rulesets.fight import Fight


@pytest.fixture
def fight():
    fight = Fight("freeform")
    fight.add("Pike", "hp=9", side=Side.PARTY)
    fight.add("Quill", "hp=9", side=Side.PARTY)
    for number in range(1, 12):
        fight.add(f"Goblin {number}", "hp=7", group="Raiders" if number < 3 else None)
    fight.encounter.named("Goblin 4").hidden = True
    return fight


def view_of(fight, **audience):
    return View(fight.encounter, fight.ruleset, Audience(**audience))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("party", "Pike, Quill"),
        ("p", "Pike"),
        ("goblin 1", "Goblin 1"),
        ("Goblin 2-5", "Goblin 2, Goblin 3, Goblin 5"),
        ("gob 11 – 10", "Goblin 10, Goblin 11"),
        ("raiders, Quill, goblin 1,", "Goblin 1, Goblin 2, Quill"),
    ],
)
def test_names_ranges_and_crowds(fight, typed, found):
    assert ", ".join(one.name for one in view_of(fight).find(typed)) == found


def test_the_bare_name_of_a_numbered_crowd_says_how_to_name_them_all(fight):
    with pytest.raises(UserError, match="Add the number, or write Goblin 1-11 for all"):
        view_of(fight, gm=True).find("goblin")
    with pytest.raises(UserError, match="could be Goblin 1, Goblin 2, Goblin 3, Goblin 5"):
        view_of(fight).find("goblin")


@pytest.mark.parametrize("typed", ["Goblin 4", "Goblin 4-4", "Goblin 20-30", "Troll 1-2", " , "])
def test_whoever_is_absent_or_hidden_is_not_found(fight, typed):
    with pytest.raises(UserError):
        view_of(fight).find(typed)


def test_a_line_about_the_hidden_is_withheld_whole(fight):
    line = say(fight.encounter.named("Pike"), " is grabbed by ", fight.encounter.named("Goblin 4"))
    assert view_of(fight).words(line) is None
    assert view_of(fight, gm=True).words(line) == "Pike is grabbed by Goblin 4"


def test_numbers_are_for_the_gm_the_controller_or_an_open_table(fight):
    goblin = fight.encounter.named("Goblin 1")
    goblin.controller = 7
    line = say(Secret(goblin, "13", "?"))
    audiences = ({}, {"user": 8}, {"user": 7}, {"gm": True}, {"open_numbers": True})
    assert [view_of(fight, **audience).words(line) for audience in audiences] == ["?", "?", "13", "13", "13"]
    assert not view_of(fight, open_numbers=True).reads(fight.encounter.named("Goblin 4"))
