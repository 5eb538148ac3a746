import io

import pytest
from PIL import Image

from bot.game.maps.stored import SquareMap
from tests.maps.samples import export, picture
from tests.table import text_of


async def places(person):
    return {name: one["at"] for name, one in (await person.fight())["combatants"].items()}


def pictures(answer, *, public):
    return [file for message in answer.messages if message.ephemeral != public for file in message.attachments]


async def begin(table, **options):
    gm = table.gm
    await gm("encounter start")
    await gm("init add", name="Ayla", side="party", stats="hp=40", initiative=18, controller=table.ann)
    await gm("init add", name="Orc", stats="hp=100", initiative=9)
    await gm("map create", **options)


async def test_a_turn_on_a_map_by_buttons_and_undone(table):
    gm, ann = table.gm, table.ann
    await begin(table, size="12x10")
    await gm("map place", who="Ayla", at="b2")
    await gm("map place", who="Orc", at="H2")
    assert "Only the GM" in await ann("map place", who="Ayla", at="C3")
    assert "A1 to L10" in await gm("map place", who="Ayla", at="Z9")
    assert "Orc is at H2" in await gm("map terrain", kind="wall", area="H1-H3")
    assert await ann.complete("move", "to", "next") == ["G2"]

    card = await gm("init next")
    moved = await ann.choose(await ann.press(card, "Move"), "Next to Orc")
    assert "Ayla moves to G2" in moved.public
    assert "Ayla at G2 (party, to act). Orc at H2" in pictures(moved, public=True)[0].description
    assert table.tracker.attachments

    forest = await gm("map terrain", kind="forest", area="A5-B6")
    await gm("map terrain", kind="wall", area="B2")
    await gm.press(forest, "Undo")
    assert "Ayla no longer fits there, and shifts to B1" in await gm("undo", action="Ayla moves")
    assert (await places(gm))["Ayla"] == "B1"
    saved = await table.rules.scenes.running(table.guild.id, table.channel.id)
    assert list(SquareMap(**saved.document["map"]).grid.terrain) == ["wall"]

    form = await ann.choose(await ann.press(card, "Move"), "A square")
    await ann.submit(form, to="C4")
    await gm("map remove")
    assert await places(gm) == {"Ayla": None, "Orc": None}
    await gm("undo")
    assert await places(gm) == {"Ayla": "C4", "Orc": "H2"}


async def test_fog_keeps_a_foe_secret_until_a_door_opens(table):
    gm, ann = table.gm, table.ann
    await begin(
        table, file=("crypt.dd2vtt", export([[(4, 0), (4, 2)], [(4, 3), (4, 6)]], [[(4, 2), (4, 3)]])), fog=True
    )
    await gm("map place", who="Ayla", at="B3")
    assert not (await gm("map place", who="Orc", at="G3")).public
    await table.restart()
    assert await places(ann) == {"Ayla": "B3"}
    [before] = pictures(await ann("map show"), public=False)
    assert not (await gm("move", who="Orc", to="H3")).public
    [after] = pictures(await ann("map show"), public=False)
    assert await before.read() == await after.read()
    assert "Orc at H3" in pictures(await gm("map show"), public=False)[0].description

    assert "not beside" in await ann("map door", at="D3")
    await ann("move", to="D3")
    assert "Orc comes into sight at H3" in (await ann("map door", at="D3")).public
    await ann("undo")
    assert await places(ann) == {"Ayla": "D3"}


async def test_a_splash_reads_the_same_whether_or_not_it_catches_the_hidden(table):
    gm, ann, told = table.gm, table.ann, []
    await begin(table, size="12x10")
    await gm("weapon add", who="Ayla", name="Bomb", properties="5 weapon, range 5/10, splash 3x3")
    await gm("init edit", name="Orc", hidden=True)
    await gm("map place", who="Ayla", at="B2")
    for lair, hit_points in (("E5", 90), ("K9", 100)):
        await gm("map place", who="Orc", at=lair)
        thrown = await ann("attack", target="E4", faces=[5, 5, 4, 4][: 4 if lair == "E5" else 3])
        assert await gm.stat("Orc") == hit_points
        told.append((thrown.text, (await thrown.file())[1], (await ann("undo")).text))
    assert told[0] == told[1]


async def test_a_map_travels_in_a_draft_and_a_campaign_file(table, monkeypatch):
    gm = table.gm
    monkeypatch.setattr("bot.store.backgrounds.MAX_BACKGROUNDS", 1)
    await gm("encounter prepare", name="Ford")
    await gm("init add", name="Rat", count=3, prepared="Ford")
    assert "damaged" in await gm("map create", size="6x5", file=("a.png", picture()[:70]), prepared="Ford")
    assert "size" in await gm("map create", file=("a.png", picture()), prepared="Ford")
    await gm("map create", size="6x5", file=("a.png", picture()), prepared="Ford")
    assert not (await gm("map place", who="Rat 1-3", at="A1", prepared="Ford")).public

    other = (await table.other_server()).gm
    await other("campaign import", file=await (await gm("campaign export")).file())
    await other("encounter start", prepared="Ford")
    assert sorted((await places(other)).values()) == ["A1", "A2", "B1"]
    image = Image.open(io.BytesIO((await (await other("map show")).file())[1]))
    red, green, blue = image.getpixel((image.width // 2 + 30, 220))
    assert (abs(red - 128) < 8, abs(green - 128) < 8, blue < 8) == (True, True, True)
    await gm("encounter start")
    assert "keeps 1 map pictures" in await gm("map create", size="5x5", file=("b.png", picture()))
    await gm("map remove", prepared="Ford")
    assert "5 by 5" in await gm("map create", size="5x5", file=("b.png", picture()))


async def test_a_crowd_gathers_round_a_square_and_an_undo_tells_of_a_shared_one(table):
    gm = table.gm
    await begin(table, size="12x10")
    await gm("map place", who="Ayla, Orc", at="A1")
    moved = await gm("move", who="Ayla, Orc", to="f1")
    assert await places(gm) == {"Ayla": "F1", "Orc": "E1"}
    await gm("init add", name="Rat", initiative=1)
    await gm("map place", who="Rat", at="A1")
    assert "Ayla and Rat now share a square" in await gm.press(moved, "Undo")


async def test_a_tokens_label_typed_as_a_target_gives_the_name_but_not_of_the_hidden(table):
    gm, ann = table.gm, table.ann
    await begin(table, size="12x10")
    for name, at, hidden in (("Goblin 1", "C2", False), ("Wolf 1", "C3", False), ("Eel 1", "C4", True)):
        await gm("init add", name=name, stats="hp=9", hidden=hidden)
        await gm("map place", who=name, at=at)
    assert "For the token G1, type its name: Goblin 1." in (await ann("attack", target="g1")).private
    assert "For the token W1, type its name: Wolf 1." in (await ann("attack", target="W1")).private
    assert "nobody in sight at E1" in (await ann("attack", target="E1")).private
    assert "Eel 1" in (await gm("attack", who="Ayla", target="E1")).private


@pytest.mark.parametrize("label", ["Push", "Dash attack"])
async def test_a_follow_up_of_ones_own_turn_is_not_offered_in_the_next(table, label):
    gm, ann = table.gm, table.ann
    await begin(table, size="12x10")
    await gm("init edit", name="Ayla", traits="dash")
    await gm("weapon add", who="Ayla", name="Maul", properties="5 weapon, pushing")
    await gm("map place", who="Ayla", at="G2" if label == "Push" else "B2")
    await gm("map place", who="Orc", at="H2")
    await gm("init next")
    done = ann("attack", target="Orc", faces=[5, 5, 4, 2]) if label == "Push" else ann("move", to="Orc", mode="dash")
    assert label in await done
    assert label not in await ann("init next")
    await gm("undo")
    assert label in text_of([table.card])
