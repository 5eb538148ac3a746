"""A fight from its start to its summary, through the commands."""

from tests.table import text_of


async def test_a_whole_fight_survives_a_restart(duel):
    gm, ann = duel.gm, duel.ann
    card = await gm("init next")
    assert "Round 1: Tam" in card.public

    hit = await ann("attack", target="ghoul", faces=[3, 3, 3, 2])
    assert "Tam attacks Ghoul with Flail: HIT" in hit.public
    assert "3d6 [3] [3] [3] = 9 +2 height +2 proficiency +2 PA = 15 vs PD" in hit.public
    assert "3 of 6 action points left" in hit.public
    await duel.restart()

    critical = await ann("attack", target="Ghoul", faces=[6, 6, 1, 6])
    assert "CRITICAL HIT" in critical.public
    assert await gm.stat("Ghoul") == 80 - 11 - 30
    assert await gm.conditions("Ghoul") == ["down", "stunned"]

    await ann.press(critical, "End turn")
    await gm("init next")
    assert await gm.conditions("Ghoul") == ["down"]
    assert (await gm.fight())["round"] == 2

    await gm("damage", target="Ghoul", amount="39")
    ending = await gm("encounter end")
    assert "Defeated Ghoul" in ending.public
    assert (await gm("attack", who="Tam", target="Ghoul")).refused


async def test_one_short_of_the_defence_misses(duel):
    assert "MISS" in await duel.ann("attack", target="Ghoul", faces=[3, 3, 2])
    assert await duel.gm.stat("Ghoul") == 80


async def test_the_tracker_is_pinned_and_follows_the_fight(duel):
    await duel.gm("init next")
    await duel.gm("damage", target="Tam, Ghoul", amount="20")
    shown = text_of([duel.tracker])
    assert "The crypt: round 1" in shown
    assert "▶ Tam ▰▰▱▱▱▱ 10/30" in shown
    assert "Ghoul · harmed" in shown
    assert [message.id for message in duel.channel.pinned_messages()] == [duel.tracker.id]
    await duel.gm("encounter end")
    assert not duel.channel.pinned_messages()
