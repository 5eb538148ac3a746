import pytest

from tests.rulesets.fight import Fight


@pytest.fixture
def fight():
    return Fight("passes20")


@pytest.fixture
def ash(fight):
    """Attacks at +5, with two passes in round 1."""
    return fight.add("Ash", "hp=30 level=3 dex=2", weapon="damage 1d8+2", initiative=14)


@pytest.fixture
def bram(fight):
    """Defense 15, dodging at +1, with one pass in round 1."""
    return fight.add("Bram", "hp=30 level=1 dex=1 armor=3 shield=1", initiative=8)
