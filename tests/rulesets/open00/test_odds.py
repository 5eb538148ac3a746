from fractions import Fraction

import pytest

from bot.rulesets.open00.rolls import OUTCOMES, ways_to_reach


def chances(duel, **options):
    return duel.do("odds", duel.edda, duel.troll, **options)[0]


def further_dice_reach(total):
    """The chance that a d100 which goes on at 96 or more comes to at least `total`."""
    if total <= 1:
        return Fraction(1)
    return (
        sum(further_dice_reach(total - face) if face >= 96 else Fraction(face >= total) for face in range(1, 101)) / 100
    )


def roll_reaches(total, clumsy=0):
    def given(first):
        if first <= 5:
            return 1 - further_dice_reach(first - total + 1)
        return further_dice_reach(total - first) if first >= 96 else Fraction(first >= total)

    return sum(map(given, range(clumsy + 1, 101))) / 100


@pytest.mark.parametrize("clumsy", [0, 3, 97])
@pytest.mark.parametrize("total", [-200, -95, 0, 5, 6, 96, 97, 98, 193, 300])
def test_the_chance_of_a_total_is_exact(total, clumsy):
    assert Fraction(ways_to_reach(total, clumsy), OUTCOMES) == roll_reaches(total, clumsy)


def test_the_odds_read_the_table(duel):
    odds = chances(duel, weapon="Knife")
    assert (odds.hit, odds.critical) == (roll_reaches(-14, clumsy=4), 0)
    assert odds.damage == 11 * odds.hit + sum(roll_reaches(result - 25, clumsy=4) for result in range(12, 121))
    assert not duel.troll.conditions


def test_dice_bonuses_count(duel):
    duel.armor("heavy")
    odds = chances(duel, bonus="1d2-60", damage_bonus="1d4")
    assert odds.hit == odds.critical == (roll_reaches(44) + roll_reaches(45)) / 2
    assert odds.damage == odds.hit * Fraction(29, 2)


def test_without_a_table_only_the_hit_is_known(duel):
    duel.tables.clear()
    odds = chances(duel, situation="rear")
    assert (odds.hit, odds.critical, odds.damage) == (roll_reaches(-59), None, None)


def test_the_helpless_are_certain_to_take_the_maximum(duel):
    duel.afflict(duel.troll, "incapacitated")
    odds = chances(duel, weapon="Knife")
    assert (odds.hit, odds.damage) == (1, 120)


@pytest.mark.parametrize(("bonus", "hit"), [("1000000", 1), ("-1000000", 0)])
def test_huge_bonuses(duel, bonus, hit):
    assert chances(duel, bonus=bonus).hit == hit
