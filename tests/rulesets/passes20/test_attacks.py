from fractions import Fraction

import pytest

from bot.errors import Objection, UserError


@pytest.mark.parametrize(
    ("faces", "bonus", "hp"), [((10, 5), "0", 23), ((9,), "0", 30), ((20,), "-11", 30), ((1, 5), "9", 23)]
)
def test_only_the_total_decides(fight, ash, bram, faces, bonus, hp):
    fight.do("attack", ash, bram, faces=faces, bonus=bonus)
    assert bram.current("hp") == hp


def test_every_term_of_attack_and_defense_counts(fight):
    stats = "level=1 dex=2 size=4 attack_skill=8 armor=16 shield=32 defense_skill=64"
    giant = fight.add("Giant", stats, weapon="1d4, to hit +16")
    (attack,) = fight.do("attack", giant, giant, faces=(1,))
    assert (attack.outcomes[0].roll.total, attack.outcomes[0].defence.total) == (32, 128)


def test_several_targets_share_one_roll_and_one_damage(fight, ash, bram):
    wall, rat = fight.add("Wall", "hp=30 armor=20"), fight.add("Rat")
    (attack,) = fight.do("attack", ash, wall, bram, rat, faces=(8, 2, 5, 3), bonus="1d4", damage_bonus="1d6")
    assert [outcome.damage for outcome in attack.outcomes] == [None, 10, 10]


def test_damage_is_never_negative(fight, ash, bram):
    fight.damage(bram, 4)
    fight.do("attack", ash, bram, faces=(15, 1), damage_bonus="-9")
    assert bram.current("hp") == 26


def test_one_attack_a_pass(fight, ash, bram):
    fight.next()
    with pytest.raises(Objection, match="turn"):
        fight.do("attack", bram, ash)
    fight.do("attack", ash, bram, faces=(1,))
    with pytest.raises(Objection, match="already attacked"):
        fight.do("attack", ash, bram)
    fight.next()
    fight.next()
    fight.do("attack", ash, bram, faces=(10, 1))
    assert bram.current("hp") == 27


@pytest.mark.parametrize(("bonus", "hit"), [("0", Fraction(11, 20)), ("1d4", Fraction(27, 40)), ("-11", 0), ("9", 1)])
def test_odds(fight, ash, bram, bonus, hit):
    (chances,) = fight.do("odds", ash, bram, bonus=bonus, damage_bonus="-5")
    assert (chances.hit, chances.damage) == (hit, hit * Fraction(1 + 2 + 3 + 4 + 5, 8))


@pytest.mark.parametrize("line", ["attack +1", "damage", "damage fire", "damage 1d6, atack 1"])
def test_unsound_property_lines_are_refused(fight, line):
    with pytest.raises(UserError):
        fight.ruleset.read_weapon(line)


def test_unknown_stat_in_damage_is_refused_before_the_roll(fight, ash, bram):
    fight.ruleset.arm(ash, "Weapon", "damage 1d6+@might")
    with pytest.raises(UserError, match="might"):
        fight.do("attack", ash, bram)
