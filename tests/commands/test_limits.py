"""The work of one command is bounded."""

import asyncio

from bot.game.encounter import MAX_COMBATANTS
from bot.game.facts import say
from bot.service.caller import Caller
from bot.service.scene import Report
from bot.service.shares import SEATS


async def test_a_party_too_large_for_one_command_stays_usable_by_name(table):
    gm, rows = table.gm, "".join(f"Hero {number},9\n" for number in range(MAX_COMBATANTS))
    await gm("character import", file=("party.csv", f"name,hp\n{rows}".encode()))
    assert not (await gm("damage", target="party", amount="1")).refused
    await gm("character create", name="Late", stats="hp=9")
    assert "at most 200 characters" in await gm("damage", target="party", amount="1")
    assert "7/9" in await gm("damage", target="Hero 7", amount="1")


async def test_a_crowded_fight_moves_on_and_back_and_its_odds_are_bounded(table):
    gm = table.gm
    await gm("encounter start")
    await gm("init add", name="Orc", count=60, stats="hp=9", weapon="Axe: 5 weapon", group="Horde")
    before = await gm.fight()
    await gm("init next")
    assert (await gm.fight())["round"] == 1
    await gm("undo")
    assert await gm.fight() == before
    assert "Orc 60" in await gm("heal", target="Orc 60, " * 700, amount="1")
    for count, refused in ((25, False), (26, True)):
        ranges = ", ".join(f"Orc {first}-60" for first in range(1, count + 1))
        assert (await gm("damage", target=ranges, amount="0")).refused == refused
    assert "until is too long" in await gm("condition add", target="Orc 1", condition="slowed", until="\ufdfa" * 6000)
    asked = {"who": "Orc 11", "target": "Orc 1-10", "odds": True}
    assert "too many for odds" in await gm("attack", bonus="1d2001", **asked)
    assert "Orc 10" in await gm("attack", bonus="1d4", **asked)


async def test_a_burst_on_a_large_fight_loads_two_copies_at_a_time_and_all_are_answered(table):
    await table.gm("encounter start")
    await table.gm("init add", name="Orc", count=100, stats="hp=500")
    rules, loaded, most = table.rules, set(), []

    async def command(stamp):
        async def hurt(scene):
            scene.encounter.named("Orc 1").lose("hp", 1)
            return Report(say("A blow"), [])

        caller = Caller(table.gm.member.id, "gm", table.guild.id, table.channel.id, stamp)
        if stamp % 2:
            await rules.scenes.glance(caller)
        await (rules.scenes.change(caller, hurt) if stamp % 3 else rules.scenes.look(caller))
        loaded.add(stamp)
        await asyncio.sleep(0.005)
        most.append(len(loaded))
        loaded.remove(stamp)

    rules.scenes.forget()
    await asyncio.gather(*(rules.shares.run(table.guild.id, command(stamp), patience=20) for stamp in range(12)))
    assert max(most) <= SEATS
    assert await table.gm.stat("Orc 1") == 492
