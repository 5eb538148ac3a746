import pytest


@pytest.fixture
async def duel(table):
    """Ann's Tam attacks at +6 for 1d6 + 9. The Ghoul's PD is 15, and it attacks at +3 for 1d6 + 4."""
    gm = table.gm
    await gm("encounter start", name="The crypt")
    await gm("init add", name="Tam", stats="height=2 hp=30 pa=2", initiative=17, side="party", controller=table.ann)
    await gm("init add", name="Ghoul", stats="hp=80 pd=4", weapon="Claws: 3 weapon", initiative=8)
    await gm("weapon add", who="Tam", name="Flail", properties="5 weapon, 2-critical, stun, knock")
    return table
