import pytest

from bot.errors import Objection
from tests.rulesets.raiders3d6.duel import HIT, MISS, Duel, hp, text


def test_first_strike_is_3d6_plus_height_and_ties_roll_until_settled():
    duel = Duel()
    duel.add("Rat", "height=2", faces=(2, 3, 3))
    duel.add("Bat", initiative=10, faces=(1, 1, 1, 1, 1, 2, 1, 1, 1, 6, 6, 6))
    assert duel.order[:2] == ["Bat", "Rat"]
    assert [duel.encounter.named(name).initiative for name in ("Bat", "Rat")] == [10, 10]


def test_a_tie_that_never_breaks_goes_to_whoever_joined_first():
    duel = Duel()
    duel.add("Rat", initiative=10)
    duel.add("Bat", initiative=10, faces=[3] * 60)
    assert duel.order[:2] == ["Rat", "Bat"]


@pytest.mark.parametrize(("cost", "attacks"), [("heavy", 2), ("mediocre", 3), ("fast", 6), ("free", 7)])
def test_a_turn_is_six_points_and_a_free_action(cost, attacks):
    duel = Duel(f"{cost} PA vs PD", begun=True)
    for _ in range(attacks - 1):
        duel.strike(*MISS)
        duel.fake()
    duel.do(f"{cost} action", duel.ayla)
    with pytest.raises(Objection, match="0 action points left"):
        duel.strike()
    duel.strike(*MISS, override=True)
    assert duel.points(duel.ayla) == "0 of 6"
    duel.next_round()
    assert duel.points(duel.ayla) == "6 of 6"


@pytest.mark.parametrize(
    ("conditions", "points"),
    [
        ("dizzy", 3),
        ("paralyzed", 4),
        ("afraid", 5),
        ("dizzy paralyzed afraid", 0),
        ("haste haste", 9),
        ("rapid", 8),
        ("speedy dizzy", 4),
        ("stunned haste", 0),
        ("asleep haste", 0),
        ("dominated haste", 3),
    ],
)
def test_conditions_change_the_points(conditions, points):
    duel = Duel(begun=True)
    for name in conditions.split():
        duel.afflict(duel.ayla, name)
    assert duel.points(duel.ayla) == f"{points} of {points}"


def test_the_stunned_keep_a_free_action_and_the_sleeping_do_not():
    duel = Duel(begun=True)
    duel.afflict(duel.ayla, "stunned")
    assert text(duel.do("free action", duel.ayla)) == "Ayla takes a free action"
    duel.afflict(duel.orc, "asleep")
    duel.next()
    with pytest.raises(Objection, match="asleep"):
        duel.do("free action", duel.orc)


def test_nothing_is_spent_before_round_one():
    duel = Duel()
    duel.afflict(duel.ayla, "stunned")
    for _ in range(3):
        duel.strike(*HIT)
    assert (hp(duel.orc), duel.ayla.budget.spent, duel.points(duel.ayla)) == (61, {}, "")


def test_acting_out_of_turn_or_defeated_is_objected_to():
    duel = Duel(begun=True)
    with pytest.raises(Objection, match="not Orc's turn"):
        duel.do("attack", duel.orc, duel.ayla)
    duel.damage(duel.ayla, 40)
    with pytest.raises(Objection, match="defeated"):
        duel.strike()
    assert duel.odds().hit > 0


@pytest.mark.parametrize(("load", "left"), [("heavy", 0), ("mediocre", 1), ("fast", 2)])
def test_a_magazine_runs_dry_and_the_load_is_paid_for(load, left):
    duel = Duel(f"fast PA vs PD, magazine 3, load {load}", begun=True)
    with pytest.raises(Objection, match="already"):
        duel.do("reload", duel.ayla)
    for _ in range(3):
        duel.strike(*MISS)
    with pytest.raises(Objection, match="not loaded"):
        duel.strike()
    duel.do("reload", duel.ayla)
    assert (duel.points(duel.ayla), duel.ayla.arsenal[0].used) == (f"{left} of 6", 0)


def test_a_free_load_costs_nothing():
    duel = Duel("load free", begun=True)
    duel.strike(*MISS)
    duel.do("reload", duel.ayla)
    duel.strike(*MISS)
    assert duel.ayla.budget.spent == {"points": 6}


def test_confusion_rerolls_fives_and_sixes_and_a_one_wastes_the_turn():
    duel = Duel(begun=True, effect_length="encounter")
    duel.afflict(duel.orc, "confused")
    assert "[5] [6] [1]: Orc does nothing" in text(duel.next(5, 6, 1))
    with pytest.raises(Objection, match="confused"):
        duel.do("move", duel.orc)
    duel.next()
    assert "attacks an ally" in text(duel.next(2))
    assert duel.points(duel.orc) == "6 of 6"
