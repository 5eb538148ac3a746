import pytest

from bot.errors import UserError
from bot.game.facts import Secret
from tests.rulesets.open00.conftest import text


@pytest.mark.parametrize(
    ("total", "verdict", "success"),
    [
        (4, "critical failure", False),
        (5, "failure", False),
        (74, "failure", False),
        (75, "partial success", None),
        (99, "partial success", None),
        (100, "success", True),
        (174, "success", True),
        (175, "outstanding success", True),
    ],
)
def test_the_total_grades_a_check(duel, total, verdict, success):
    [check] = duel.do("check", duel.edda, subject="climb", bonus=str(total - 50), faces=[50])
    assert (check.verdict, check.success) == (verdict, success)


def test_a_check_adds_its_skill_and_takes_off_wounds_and_difficulty(duel):
    pell = duel.add("Pell", "hp=4/10", "Pick Locks: +30")
    [check] = duel.do("check", pell, subject="pick", difficulty=-15, faces=[96, 4])
    assert (check.subject, check.roll.total) == ("pick locks check", 95)


@pytest.mark.parametrize(("face", "remark"), [(79, "Edda falls short of 80"), (80, "Edda reaches 80")])
def test_a_difficulty_to_reach_leaves_the_total_and_its_grade_alone(duel, face, remark):
    check, line = duel.do("check", duel.edda, subject="climb", difficulty=80, faces=[face])
    assert (check.roll.total, check.verdict, text([line])) == (face, "partial success", remark)


def test_an_opponent_s_bonus_stays_its_secret(duel):
    [check] = duel.do("check", duel.edda, duel.troll, subject="cmb", faces=[50, 50])
    theirs = check.against.parts[-1]
    assert theirs == Secret(duel.troll, theirs.shown, "91")


def test_a_skill_written_among_the_stats_is_sent_to_the_traits(duel):
    with pytest.raises(UserError, match="traits option"):
        duel.add("Pell", "hp=10 perception=30")


@pytest.mark.parametrize(("face", "success"), [(30, False), (31, None), (32, True)])
def test_the_higher_total_wins_an_opposed_check(duel, face, success):
    assert duel.do("check", duel.edda, duel.troll, subject="CMB", faces=[face, 50])[0].success is success


@pytest.mark.parametrize(("difficulty", "success"), [(79, True), (80, False), (None, None)])
def test_a_save_must_exceed_its_difficulty_and_ignores_wounds(duel, difficulty, success):
    pell = duel.add("Pell", "hp=4/10 willpower=30")
    assert duel.do("save", pell, subject="will", difficulty=difficulty, faces=[50])[0].success is success


@pytest.mark.parametrize("typed", ["Willpower Save", "WSR", "will"])
def test_a_save_answers_to_its_usual_names(duel, typed):
    assert duel.do("save", duel.edda, subject=typed, faces=[50])[0].subject == "willpower save"


def test_an_unknown_save_is_refused(duel):
    with pytest.raises(UserError, match="toughness"):
        duel.do("save", duel.edda, subject="reflex")


@pytest.mark.parametrize("traits", ["flying", "lore 1, lore 2", "30"])
def test_a_trait_is_one_skill_with_one_bonus(duel, traits):
    with pytest.raises(UserError):
        duel.ruleset.read_traits(traits)
