"""Phases, actions, parrying and movement."""

import pytest

from bot.errors import Objection, UserError
from bot.game.sheet import Expiry
from tests.rulesets.open00.conftest import text


def test_a_round_has_nine_phases_and_nobody_is_up(duel):
    seen = []
    for _ in range(10):
        duel.next()
        seen.append((duel.encounter.round, duel.ruleset.clock.stage(duel.encounter).removesuffix(" Phase")))
        assert not duel.up
    assert seen[:3] == [(1, "Assessment"), (1, "Declaration"), (1, "Move")]
    assert seen[-2:] == [(1, "Other Actions"), (2, "Assessment")]


@pytest.mark.parametrize(
    ("taken", "refused", "left"),
    [
        (["full"], "full", "a Half Action left, at -20"),
        (["half", "half"], "full", "no actions left"),
        (["half", "half"], "half", "no actions left"),
        (["full", "half"], "half", "no actions left"),
    ],
)
def test_a_rounds_actions(duel, taken, refused, left):
    duel.next()
    for size in taken:
        duel.do(f"{size} action", duel.edda)
    assert duel.run(lambda ctx: [duel.ruleset.clock.actions_left(ctx, duel.edda)]) == [left]
    with pytest.raises(Objection, match="left this round"):
        duel.do(f"{refused} action", duel.edda)
    duel.next_round()
    assert duel.result() == 75


def test_a_full_and_a_half_action_cost_twenty(duel):
    duel.next()
    duel.do("move", duel.edda)
    assert duel.do("check", duel.edda, subject="lore", faces=[50])[0].roll.total == 50
    assert duel.result() == 55
    assert duel.do("check", duel.edda, subject="lore", faces=[50])[0].roll.total == 30


def test_the_weary_take_one_action_and_move_half_as_far(duel):
    duel.next()
    duel.afflict(duel.edda, "weary")
    assert "up to 7.5" in text(duel.do("move", duel.edda))
    with pytest.raises(Objection, match="weary"):
        duel.do("half action", duel.edda)


@pytest.mark.parametrize(
    ("condition", "expiry", "started", "last_round"),
    [
        ("stunned", None, False, 1),
        ("stunned", None, True, 2),
        ("surprised", None, False, 1),
        ("surprised", None, True, 1),
        ("held", Expiry(at="round-end", left=2), True, 3),
        ("held", Expiry(at="turn-end", left=1), True, 2),
    ],
)
def test_conditions_end_with_a_round(duel, condition, expiry, started, last_round):
    if started:
        duel.next()
    duel.afflict(duel.troll, condition, expiry=expiry)
    while (duel.encounter.round, duel.encounter.step) != (last_round, 8):
        duel.next()
    assert duel.troll.has(condition)
    duel.next()
    assert not duel.troll.has(condition)


@pytest.mark.parametrize(
    ("options", "result"),
    [({}, 55), ({"weapon": "Bow"}, 75), ({"situation": "shield side"}, 90), ({"situation": "rear"}, 120)],
)
def test_a_parry_guards_against_melee_from_the_front(duel, options, result):
    duel.do("parry", duel.troll, amount=20)
    assert duel.result(**options) == result


def test_a_parry_comes_out_of_the_attack_until_the_round_ends(duel):
    duel.next()
    duel.do("parry", duel.edda, amount=40)
    duel.do("parry", duel.edda, amount=25)
    assert duel.result() == 50
    duel.next_round()
    assert duel.result() == 75


@pytest.mark.parametrize(
    ("condition", "most"),
    [("weary", 41), ("stunned", 20), ("held", 11), ("prone", 21), ("surprised", 0), ("incapacitated", 0)],
)
def test_the_limit_of_a_parry(duel, condition, most):
    duel.afflict(duel.troll, condition)
    with pytest.raises(Objection):
        duel.do("parry", duel.troll, amount=most + 1)
    duel.do("parry", duel.troll, amount=most)
    assert duel.troll.has("parrying") == bool(most)


@pytest.mark.parametrize(("condition", "result"), [("stunned", 75), ("surprised", 110)])
def test_a_later_condition_cuts_a_parry(duel, condition, result):
    duel.do("parry", duel.troll, amount=40)
    duel.afflict(duel.troll, condition)
    assert duel.result() == result


@pytest.mark.parametrize("amount", [None, -1])
def test_a_parry_needs_an_amount(duel, amount):
    with pytest.raises(UserError, match="amount:20"):
        duel.do("parry", duel.troll, amount=amount)


def test_only_melee_engages_and_the_engaged_cannot_move(duel):
    duel.result(weapon="Bow")
    duel.do("move", duel.troll)
    duel.result()
    for side in (duel.edda, duel.troll):
        with pytest.raises(Objection, match="engaged"):
            duel.do("move", side)


@pytest.mark.parametrize(
    "leave",
    [
        lambda duel: duel.do("disengage", duel.edda),
        lambda duel: duel.do("disengage", duel.troll, duel.edda),
        lambda duel: duel.do("run away", duel.edda),
        lambda duel: duel.damage(duel.edda, 80),
        lambda duel: duel.cure(duel.edda, "engaged"),
    ],
)
def test_leaving_a_melee_ends_only_that_engagement(duel, leave):
    wolf = duel.add("Wolf")
    duel.afflict(wolf, "engaged", sources=[duel.troll.id])
    duel.result()
    leave(duel)
    assert not duel.edda.has("engaged")
    assert duel.troll.conditions["engaged"].sources == [wolf.id]


@pytest.mark.parametrize("act", ["move", "disengage", "run away", "stand", "crawl"])
def test_the_held_go_nowhere(duel, act):
    duel.afflict(duel.edda, "held")
    duel.afflict(duel.edda, "engaged" if act == "disengage" else "prone")
    with pytest.raises(Objection, match="held"):
        duel.do(act, duel.edda)


@pytest.mark.parametrize("act", ["disengage", "stand", "crawl"])
def test_an_act_that_has_no_occasion_is_a_mistake(duel, act):
    with pytest.raises(UserError, match="Only someone"):
        duel.do(act, duel.edda)


@pytest.mark.parametrize("seized", [False, True])
def test_standing_up_takes_the_round(duel, seized):
    duel.next()
    duel.afflict(duel.edda, "prone")
    duel.do("stand", duel.edda)
    duel.do("parry", duel.edda, amount=10)
    assert duel.edda.has("prone")
    if seized:
        duel.afflict(duel.edda, "held")
    duel.next_round()
    assert duel.edda.has("prone") == seized


def test_crawling_covers_a_tenth_of_the_move_rate(duel):
    duel.afflict(duel.edda, "prone")
    assert text(duel.do("crawl", duel.edda)) == "Edda crawls up to 3"


def test_the_distance_decides_what_a_move_costs(duel):
    assert "Half Action" in text(duel.do("move", duel.edda, amount=15))
    assert "Full Action" in text(duel.do("move", duel.edda, amount=16))
    with pytest.raises(Objection, match="that far"):
        duel.do("move", duel.edda, amount=31)
