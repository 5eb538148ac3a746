import pytest

from tests.rulesets.fight import Fight


@pytest.fixture
def fight():
    return Fight("ruins2d6")


@pytest.fixture
def kara(fight):
    """Attacks at +7, for mox + 7 before Protection."""
    return fight.add("Kara", "warrior=7 archer=4 brawn=6 athlete=2 fortune=8", weapon="melee, power 1", initiative=12)


@pytest.fixture
def bandit(fight):
    """Dodge 10, Parry 9, Defiance 9, Protection 5."""
    return fight.add("Bandit", "athlete=3 warrior=2 intuition=2 fortitude=2 armor=3 fortune=4", initiative=6)
