import pytest

from bot.errors import Objection, UserError

HIT = (10, 5)
"""A total of 15, for 7 damage."""


@pytest.mark.parametrize(("face", "hp"), [(14, 30), (13, 23)])
def test_dodge_must_equal_the_attack_and_costs_a_pass_either_way(fight, ash, bram, face, hp):
    fight.next()
    fight.do("attack", ash, bram, faces=HIT)
    assert "dodge" in bram.offers
    fight.do("dodge", bram, faces=(face,))
    fight.next()
    assert (bram.current("hp"), fight.up, fight.encounter.step, bram.conditions) == (hp, ["Ash"], 2, {})


def test_before_round_1_each_hit_can_be_dodged_once_for_nothing(fight, ash, bram):
    bram.stats["dodge_skill"] = 3
    for _ in range(2):
        fight.do("attack", ash, bram, faces=HIT)
        fight.do("dodge", bram, faces=(11,))
    with pytest.raises(UserError, match="no hit"):
        fight.do("dodge", bram)
    assert (bram.current("hp"), bram.conditions) == (30, {})


def test_dodge_is_once_a_round_and_for_the_latest_hit(fight, ash, bram):
    fight.next()
    fight.do("attack", ash, bram, faces=HIT)
    fight.do("attack", ash, bram, faces=(10, 1), override=True)
    fight.do("dodge", bram, faces=(20,))
    assert bram.current("hp") == 23
    fight.do("attack", ash, bram, faces=HIT, override=True)
    assert not bram.offers
    with pytest.raises(Objection, match="already"):
        fight.do("dodge", bram)


def test_dodge_closes_with_the_first_pass(fight, ash, bram):
    fight.next()
    fight.do("attack", ash, bram, faces=HIT)
    fight.next()
    fight.next()
    assert not bram.offers
    with pytest.raises(Objection, match="first pass"):
        fight.do("dodge", bram)
    fight.next(1, 1)
    with pytest.raises(UserError, match="no hit"):
        fight.do("dodge", bram)


def test_attacking_closes_the_dodge_for_that_round_only(fight, ash, bram):
    fight.next()
    fight.do("attack", ash, bram, faces=(1,))
    fight.next()
    fight.do("attack", bram, ash, faces=(15, 3))
    with pytest.raises(Objection, match="has attacked"):
        fight.do("dodge", ash)
    fight.next()
    fight.do("attack", ash, bram, faces=(1,))
    fight.next(1, 9)
    fight.do("attack", bram, ash, faces=(15, 3))
    fight.do("dodge", ash, faces=(20,))
    assert ash.current("hp") == 27


def test_dodging_while_up_spends_that_pass(fight, ash, bram):
    fight.next()
    fight.do("attack", ash, bram, faces=HIT)
    fight.next()
    fight.do("dodge", bram, faces=(1,))
    with pytest.raises(Objection, match="on a dodge"):
        fight.do("attack", bram, ash)
    assert not bram.conditions


def test_dodger_with_no_pass_left_loses_next_rounds_first(fight, bram):
    cat = fight.add("Cat", "level=5", weapon="damage 1d8", initiative=2)
    fight.next()
    fight.next()
    fight.do("attack", cat, bram, faces=HIT)
    fight.do("dodge", bram, faces=(1,))
    fight.next(9, 1)
    assert (fight.order, fight.up, bram.conditions) == (["Bram", "Cat"], ["Cat"], {})


def test_only_the_felling_hit_can_be_dodged_by_the_defeated(fight, ash, bram):
    fight.damage(bram, 29)
    fight.do("attack", ash, bram, faces=HIT)
    fight.do("dodge", bram, faces=(20,))
    assert bram.current("hp") == 1
    fight.damage(bram, 1)
    fight.do("attack", ash, bram, faces=HIT)
    with pytest.raises(Objection, match="defeated"):
        fight.do("dodge", bram)
