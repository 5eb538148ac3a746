import pytest

from bot.errors import Objection, UserError
from bot.game.facts import Attack
from bot.rulesets.raiders3d6 import RULESET
from tests.rulesets.raiders3d6.duel import HIT, MISS, Duel, hp, text


@pytest.mark.parametrize(
    ("way", "squares", "left"),
    [
        ("dash", 7, 3),
        ("crash", 7, 3),
        ("sneaky", 1, 5),
        ("dance", 3, 4),
        ("run", 14, 4),
        ("kick", 7, 4),
        ("withdraw", 7, 4),
        ("climb", 7, 4),
        ("swim", 7, 4),
        ("burrow", 3, 4),
        ("fly", 3, 4),
        ("wings", 7, 4),
    ],
)
def test_each_way_of_moving_has_its_distance_and_cost(way, squares, left):
    duel = Duel(f"{way}, walker 1", begun=True)
    with pytest.raises(Objection, match=f"needs the {way} property"):
        duel.do(way, duel.orc)
    with pytest.raises(Objection, match="that far"):
        duel.do(way, duel.ayla, amount=squares + 1)
    assert f"up to {squares} square" in text(duel.do(way, duel.ayla))
    assert duel.points(duel.ayla) == f"{left} of 6"


@pytest.mark.parametrize(
    ("line", "squares", "slowed"),
    [("walker 2", 8, 4), ("walker 1, walker 3", 9, 4), ("burden 1 x2, burden 2", 2, 1), ("burden 3, walker 2", 5, 2)],
)
def test_speed(line, squares, slowed):
    duel = Duel(line)
    assert f"up to {squares} square" in text(duel.do("move", duel.ayla))
    duel.afflict(duel.ayla, "slowed")
    assert f"up to {slowed} square" in text(duel.do("move", duel.ayla))


def test_a_move_counts_for_raid_in_that_turn_only():
    duel = Duel("raid", begun=True)
    duel.do("move", duel.ayla)
    assert duel.strike(*HIT).damage == 19
    duel.next_round()
    assert duel.strike(*HIT).damage == 13


def test_a_dash_ends_in_a_melee_attack():
    duel = Duel("dash, raid", begun=True)
    duel.do("dash", duel.ayla, duel.orc, faces=HIT)
    assert (hp(duel.orc), duel.points(duel.ayla)) == (81, "3 of 6")
    RULESET.arm(duel.ayla, "Bow", "range 5/10")
    with pytest.raises(Objection, match="melee"):
        duel.do("dash", duel.ayla, duel.orc, weapon="Bow")


def test_a_dash_that_names_no_weapon_passes_over_the_bow_that_was_used_last():
    duel = Duel("dash", begun=True)
    melee = duel.ayla.arsenal[0].name
    RULESET.arm(duel.ayla, "Bow", "range 5/10")
    duel.ayla.last_weapon = "bow"
    (attack,) = (fact for fact in duel.do("dash", duel.ayla, duel.orc, faces=HIT) if isinstance(fact, Attack))
    assert attack.weapon == melee


def test_crash_and_kick_go_by_size():
    duel = Duel("crash, kick", orc="small")
    rat, man, ogre = (duel.add(size, "hp=50", size) for size in ("tiny", "medium", "large"))
    duel.do("crash", duel.ayla, duel.orc, rat, faces=HIT)
    duel.do("kick", duel.ayla, rat, man)
    assert (hp(duel.orc), hp(rat), rat.has("down"), man.has("down")) == (87, 37, True, True)
    for way, target in (("crash", man), ("kick", ogre)):
        with pytest.raises(Objection):
            duel.do(way, duel.ayla, target)


def test_a_grab_holds_until_the_grabbers_pd_is_beaten():
    duel = Duel("grab", begun=True)
    duel.strike(*HIT)
    assert "places Orc" in text(duel.do("drag", duel.ayla, duel.orc))
    duel.next()
    with pytest.raises(Objection, match="grabbed"):
        duel.do("move", duel.orc)
    duel.do("escape", duel.orc, faces=(4, 4, 3))
    assert duel.orc.has("grabbed")
    duel.do("escape", duel.orc, faces=(4, 4, 4))
    assert (duel.orc.conditions, duel.points(duel.orc)) == ({}, "2 of 6")


def test_a_grab_by_nobody_needs_no_roll():
    duel = Duel()
    duel.afflict(duel.orc, "grabbed")
    duel.do("escape", duel.orc)
    assert not duel.orc.conditions


@pytest.mark.parametrize(("act", "condition", "left"), [("stand", "down", 4), ("revert", "stoneflesh", 3)])
def test_an_act_ends_its_own_condition(act, condition, left):
    duel = Duel(begun=True)
    with pytest.raises(UserError):
        duel.do(act, duel.ayla)
    duel.afflict(duel.ayla, condition)
    duel.do(act, duel.ayla)
    assert (duel.ayla.conditions, duel.points(duel.ayla)) == ({}, f"{left} of 6")


def test_waking_an_ally_is_a_heavy_action():
    duel = Duel(begun=True)
    duel.afflict(duel.orc, "asleep")
    duel.do("wake", duel.ayla, duel.orc)
    assert (list(duel.orc.conditions), duel.points(duel.ayla)) == (["down"], "3 of 6")


def test_parrying_is_chosen_as_each_turn_starts():
    duel = Duel("parry", begun=True)
    duel.do("parry", duel.ayla)
    assert duel.strike(5, 5, 4, 4).damage == 8
    duel.next()
    assert duel.do("odds", duel.orc, duel.ayla)[0].defence.total == 19
    duel.next()
    duel.strike(*HIT)
    with pytest.raises(Objection, match="as a turn starts"):
        duel.do("parry", duel.ayla)


def test_a_feint_wins_advantage_over_that_target_only():
    duel = Duel("feint, +4 mislead", begun=True)
    duel.do("feint", duel.ayla, duel.orc, faces=(1, 2, 2))
    assert duel.odds().stack.total == 7
    duel.do("feint", duel.ayla, duel.orc, faces=(2, 2, 2))
    assert [odds.stack.total for odds in duel.do("odds", duel.ayla, duel.orc, duel.add("Rat"))] == [9, 7]
    assert duel.points(duel.ayla) == "4 of 6"


@pytest.mark.parametrize("act", ["feint", "demoralize"])
def test_immunity_to_an_act_protects_its_target_only(act):
    duel = Duel(act, traits=f"immune {act}", orc=f"immune {act}")
    assert f"immune to {act}" in text(duel.do(act, duel.ayla, duel.orc, faces=(6, 6, 6)))
    rat = duel.add("Rat")
    duel.do(act, duel.ayla, rat, faces=(6, 6, 6))
    assert (duel.orc.conditions, len(duel.ayla.conditions | rat.conditions)) == ({}, 1)


def test_demoralize_stuns():
    duel = Duel("demoralize, +4 terrorize", begun=True)
    duel.do("demoralize", duel.ayla, duel.orc, faces=(1, 2, 2))
    assert not duel.orc.conditions
    duel.do("demoralize", duel.ayla, duel.orc, faces=(2, 2, 2))
    assert (duel.orc.has("stunned"), duel.points(duel.ayla)) == (True, "2 of 6")


@pytest.mark.parametrize(
    ("left", "faces", "stops"), [(26, (2, 2, 2), False), (25, (2, 2, 1), False), (25, (2, 2, 2), True)]
)
def test_pacify_stops_only_the_severely_wounded(left, faces, stops):
    duel = Duel("pacify, +4 dialogue", begun=True)
    duel.damage(duel.orc, 100 - left)
    duel.do("pacify", duel.ayla, duel.orc, faces=faces)
    assert (duel.orc.has("pacified"), duel.points(duel.ayla)) == (stops, "3 of 6")


def test_hiding_fools_only_those_it_beats():
    duel = Duel("hide, cover")
    hawk = duel.add("Hawk", traits="+4 see")
    duel.do("hide", duel.ayla, duel.orc, hawk, faces=(2, 2, 2, 2, 3, 3, 1, 2, 2))
    assert [duel.do("odds", foe, duel.ayla)[0].defence.total for foe in (duel.orc, hawk)] == [20, 15]
    duel.afflict(duel.ayla, "invisible")
    assert duel.do("odds", hawk, duel.ayla)[0].defence.total == 20


def test_shared_immunities_cure_for_good_and_return_next_turn():
    duel = Duel(traits="immune petrify", begun=True)
    duel.afflict(duel.orc, "petrified")
    duel.do("share immunities", duel.ayla, duel.orc)
    duel.next()
    for creature in (duel.ayla, duel.orc):
        duel.afflict(creature, "petrified")
    assert (duel.ayla.has("petrified"), duel.orc.has("petrified")) == (True, False)
    duel.next()
    assert (list(duel.ayla.conditions), duel.orc.conditions) == (["petrified"], {})
    with pytest.raises(Objection, match="no immunities"):
        duel.do("share immunities", duel.orc, duel.ayla)


@pytest.mark.parametrize(("feet", "kind", "damage"), [(19, "force", 0), (20, "force", 8), (40, "weapon", 15)])
def test_falling(feet, kind, damage):
    duel = Duel(orc="weak 5 force", begun=True, fall_damage=kind)
    duel.do("fall", duel.orc, amount=feet)
    assert hp(duel.orc) == 100 - damage


def test_rests():
    duel = Duel()
    duel.damage(duel.ayla, 35)
    duel.do("rest", duel.ayla, subject="short")
    assert hp(duel.ayla) == 15
    duel.next()
    with pytest.raises(Objection, match="while enemies stand"):
        duel.do("rest", duel.ayla, subject="long")
    duel.do("rest", duel.ayla, subject="long", override=True)
    assert hp(duel.ayla) == 40


@pytest.mark.parametrize("absence", ["hidden", "away"])
def test_a_rest_says_nothing_of_enemies_that_are_not_in_view(absence):
    duel = Duel(begun=True)
    setattr(duel.orc, absence, True)
    assert "enemies" not in text(duel.do("rest", duel.ayla, subject="short"))


def test_a_dash_at_nobody_says_how_to_get_its_attack():
    duel = Duel("dash", begun=True)
    assert "only if given a target" in text(duel.do("dash", duel.ayla))
    assert duel.points(duel.ayla) == "3 of 6"


@pytest.mark.parametrize(
    ("subject", "options", "faces", "success"),
    [
        ("See", {}, (3, 3, 3), None),
        ("see", {"difficulty": 11}, (3, 3, 3), True),
        ("see", {"difficulty": 12}, (3, 3, 3), False),
        ("diplomacy", {"difficulty": 12, "bonus": "1d4"}, (3, 3, 3, 1), True),
        ("pa", {"difficulty": 14}, (3, 3, 3), True),
    ],
)
def test_a_check_succeeds_on_a_tie(subject, options, faces, success):
    duel = Duel()
    assert duel.do("check", duel.ayla, subject=subject, faces=faces, **options)[0].success is success


@pytest.mark.parametrize(
    ("subject", "faces", "success"),
    [
        ("ki", (3, 3, 3, 3, 3, 4), True),
        ("ki", (3, 3, 3, 3, 4, 4), False),
        ("mislead vs see", (3, 3, 3, 3, 2, 2), False),
        ("terrorize vs MD", (3, 3, 4), True),
        ("terrorize vs MD", (3, 3, 3), False),
    ],
)
def test_an_opposed_check(subject, faces, success):
    duel = Duel(orc="+4 see")
    assert duel.do("check", duel.ayla, duel.orc, subject=subject, faces=faces)[0].success is success


@pytest.mark.parametrize(("condition", "trick"), [("blinded", "see"), ("deafened", "hear")])
def test_a_lost_sense_fails_without_a_roll(condition, trick):
    duel = Duel()
    duel.afflict(duel.orc, condition)
    (check,) = duel.do("check", duel.orc, subject=trick, difficulty=1)
    assert (check.verdict, check.against) == (f"failure ({condition})", None)
    assert duel.do("check", duel.ayla, duel.orc, subject=trick, faces=(1, 1, 1))[0].success


def test_the_menu_offers_only_what_can_be_used():
    duel = Duel("feint, run, healing, load fast")

    def menu(actor):
        names = [act.name for act in duel.run(lambda ctx: RULESET.acts_for(ctx, actor))]
        return names[: names.index("delay")] if "delay" in names else names

    assert (menu(duel.orc), menu(duel.ayla)) == (["move"], ["move", "run", "feint", "fake attack"])
    duel.strike(*MISS)
    duel.afflict(duel.ayla, "grabbed")
    assert menu(duel.ayla) == ["escape", "reload", "feint", "fake attack"]
    duel.afflict(duel.ayla, "stoneflesh")
    assert menu(duel.ayla) == ["revert", "fall"]
