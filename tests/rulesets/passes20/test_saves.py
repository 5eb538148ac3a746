import pytest

from bot.errors import UserError


@pytest.mark.parametrize(
    ("traits", "kind", "bonus", "chance"),
    [
        (None, "magic", "0", 26),
        ("fae general", "magic", "0", 32),
        ("fae magic", "spell", "0", 38),
        ("fae general, fae magic", "magic", "0", 38),
        ("fae general, fae magic", "Breath Weapon", "0", 22),
        ("fae magic", "death magic", "0", 6),
        (None, "para", "10", 21),
    ],
)
def test_save_succeeds_at_or_under_its_chance(fight, traits, kind, bonus, chance):
    fae = fight.add("Fae", "level=3 magic=20 breath=10 poison=0 paralyzation=5", traits)
    saves = [fight.do("save", fae, subject=kind, bonus=bonus, faces=(face,))[0] for face in (chance, chance + 1)]
    assert [save.success for save in saves] == [True, False]


def test_base_score_must_be_on_the_sheet(fight, ash):
    with pytest.raises(UserError, match="poison=20"):
        fight.do("save", ash, subject="poison")


def test_unknown_save_is_refused(fight, ash):
    with pytest.raises(UserError, match="no save called"):
        fight.do("save", ash, subject="reflex")
