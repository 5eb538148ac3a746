import pytest

from bot.errors import UserError


@pytest.mark.parametrize(
    ("faces", "difficulty", "verdict", "success"),
    [
        ((2, 2), 10, "success, mox 0", True),
        ((2, 2), 11, "failure, mox -1", False),
        ((1, 1), 3, "automatic failure, mox -1", False),
        ((6, 6), 30, "automatic success, mox 1", True),
        ((6, 6), 10, "automatic success, mox 8", True),
        ((6, 6), None, "automatic success", True),
        ((3, 4), None, "", None),
    ],
)
def test_check_against_a_challenge_level(fight, kara, faces, difficulty, verdict, success):
    (check,) = fight.do("check", kara, subject="Brawn", difficulty=difficulty, faces=faces)
    assert (check.verdict, check.success) == (verdict, success)


def test_opponent_sets_their_trait_plus_7(fight, kara, bandit):
    (check,) = fight.do("check", kara, bandit, subject="athletics", faces=(4, 4))
    assert check.verdict == "success, mox 0"


def test_opponent_may_use_another_skill_with_its_bonus(fight, bandit):
    thief = fight.add("Thief", "sleight of hand=4")
    fight.do("watch", bandit)
    (check,) = fight.do("check", thief, bandit, subject="Sleight of Hand vs perception", faces=(4, 4))
    assert check.verdict == "failure, mox -1"


def test_trivial_check_rolls_nothing(fight, kara):
    (check,) = fight.do("check", kara, subject="warrior", situation="trivial")
    assert (check.roll, check.verdict) == (None, "trivial success, mox 7")


def test_untrained_skill_counts_as_0_and_says_so(fight, kara):
    check, remark = fight.do("check", kara, subject="juggling", faces=(3, 4))
    assert check.roll.total == 7
    assert "no skill called Juggling" in remark.parts[1]


@pytest.mark.parametrize("skill", ["int", "fortune", "wounds", " "])
def test_what_is_not_one_skill_is_refused(fight, kara, skill):
    with pytest.raises(UserError):
        fight.do("check", kara, subject=skill)


def test_difficulty_and_opponent_exclude_each_other(fight, kara, bandit):
    with pytest.raises(UserError, match="only one"):
        fight.do("check", kara, bandit, subject="brawn", difficulty=9)
