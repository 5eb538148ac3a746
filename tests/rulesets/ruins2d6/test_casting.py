from fractions import Fraction

import pytest

from bot.errors import Objection, UserError


@pytest.fixture
def mage(fight):
    """Power level 12, casting at +4."""
    return fight.add("Mage", "intellect=4 presence=6 willpower=2 fortune=9", "mage", initiative=20)


@pytest.mark.parametrize(
    ("words", "extra"),
    [
        ("intensity 4", 4),
        ("range 10", 0),
        ("range 11", 3),
        ("range 20", 3),
        ("range 21", 6),
        ("area 1", 0),
        ("area 2", 3),
        ("area 4", 6),
        ("duration 5", 9),
        ("fortune 2", -2),
        ("wounds 3", -3),
        ("rounds 2", -12),
        ("extra rounds 2", -24),
    ],
)
def test_energy_must_be_met_exactly(fight, mage, words, extra):
    with pytest.raises(Objection, match="1 short"):
        fight.do("cast", mage, subject="Light", situation=f"energy {13 - extra}, {words}")
    assert fight.do("cast", mage, subject="Light", situation=f"energy {12 - extra}, {words}")


@pytest.mark.parametrize(("defence", "lost"), [("dodge", {"wounds": 3}), ("defiance", {"shocks": 9})])
def test_defence_decides_wounds_or_shocks(fight, mage, bandit, defence, lost):
    fight.do("cast", mage, bandit, subject="Bolt", situation=f"energy 2, vs {defence}, intensity 6", faces=(4, 4))
    assert bandit.lost == lost


@pytest.mark.parametrize(("traits", "words", "skill"), [("sorcerer", "", 6), ("mage, sorcerer", "mage", 4)])
def test_gift_chooses_the_trait(fight, mage, bandit, traits, words, skill):
    fight.ruleset.edit_sheet(mage, None, traits)
    attack, *_ = fight.do("cast", mage, bandit, subject="Bolt, energy 1, vs dodge", situation=words, faces=(1, 1))
    assert attack.outcomes[0].roll.stack.total == skill


@pytest.mark.parametrize(
    "subject",
    [
        "Energy Bolt, energy 2, vs dodge, intensity 6",
        "Energy Bolt: Base Energy 2 against Dodge damage 6",
        "Energy Bolt (vs. dodge, cost=2, intensity +6)",
    ],
)
def test_words_may_follow_the_name(fight, mage, bandit, subject):
    attack, *_ = fight.do("cast", mage, bandit, subject=subject, faces=(4, 4))
    assert (attack.weapon, attack.outcomes[0].damage) == ("Energy Bolt", 3)


def test_spell_on_the_sheet_serves_cast_attack_and_odds(fight, mage, bandit):
    fight.ruleset.arm(mage, "Firebolt", "energy 2, vs dodge, intensity 6")
    assert fight.do("odds", mage, bandit)[0].hit == Fraction(26, 36)
    fight.do("attack", mage, bandit, faces=(4, 4))
    fight.do("cast", mage, bandit, subject="fire", situation="vs defiance, intensity 1", faces=(4, 4))
    assert bandit.lost == {"wounds": 3, "shocks": 4}


@pytest.mark.parametrize(
    ("words", "message"),
    [("", "base energy and its defence"), ("energy 1", "needs its defence"), ("energy -1, vs dodge", "negative")],
)
def test_refusal_says_what_is_wrong(fight, mage, bandit, words, message):
    with pytest.raises(UserError, match=message):
        fight.do("cast", mage, bandit, subject="Bolt", situation=words)


def test_only_the_gifted_cast(fight, kara):
    with pytest.raises(Objection, match="mage or sorcerer"):
        fight.do("cast", kara, subject="Light, energy 1")


def test_distance_buys_range_unless_one_is_stated(fight, mage, bandit):
    with pytest.raises(Objection, match="1 short"):
        fight.do("cast", mage, bandit, subject="Ward, energy 10, unopposed", distance=11)
    with pytest.raises(Objection, match="reaches 20"):
        fight.do("cast", mage, bandit, subject="Ward, energy 1, unopposed, range 20", distance=21)


def test_fortune_fills_the_energy_before_it_helps_the_roll(fight, mage, bandit):
    attack, *_ = fight.do("cast", mage, bandit, subject="Bolt, energy 19, vs dodge, fortune 8, wounds 1", faces=(1, 1))
    assert attack.outcomes[0].roll.stack.total == 4 + 2
    assert mage.lost == {"fortune": 8, "wounds": 1}


def test_spell_takes_both_actions(fight, mage, bandit):
    fight.next()
    fight.do("cast", mage, subject="Light, energy 1")
    with pytest.raises(Objection, match="no actions"):
        fight.do("aim", mage)


def test_long_spell_goes_off_in_its_last_round(fight, mage, bandit):
    spell = "Doom, energy 30, vs defiance, intensity 7, rounds 3, fortune 1"
    for _ in range(2):
        fight.next_round()
        fight.do("cast", mage, bandit, subject=spell)
    assert (mage.conditions["channelling"].value, mage.lost) == (2, {})
    fight.next_round()
    fight.do("cast", mage, bandit, subject=spell, faces=(4, 4))
    assert (bandit.taken("shocks"), mage.lost, mage.conditions) == (10, {"fortune": 1}, {})


@pytest.mark.parametrize("interruption", [lambda fight, mage: fight.do("aim", mage), lambda fight, _: fight.next()])
def test_channelled_energy_is_lost_by_doing_anything_else(fight, mage, bandit, interruption):
    fight.next()
    fight.do("cast", mage, subject="Gate, energy 20, rounds 2")
    fight.next_round()
    assert mage.has("channelling")
    interruption(fight, mage)
    assert not mage.has("channelling")
