"""An action hands its copy of the fight on to the next command. Nothing but what was saved may travel with it."""

import asyncio

from bot.game.facts import say
from bot.service.caller import Caller
from bot.service.fight import actions
from bot.service.scene import Report

HIT = [3, 3, 3, 2]


def caller(table, stamp):
    return Caller(table.gm.member.id, "gm", table.guild.id, table.channel.id, stamp, manages_server=True)


async def test_the_next_action_gets_the_copy_but_not_after_an_edit(duel):
    copies = []

    async def noted(scene):
        copies.append(scene.encounter)
        return Report(say("Nothing"), [], by_rules=len(copies) != 2)

    for stamp in range(3):
        duel.rules.scenes.hand_back(await duel.rules.scenes.change(caller(duel, stamp), noted))
    assert copies[0] is copies[1] is not copies[2]


async def test_what_a_command_did_before_it_failed_is_gone(duel):
    async def broken(scene):
        scene.encounter.named("Ghoul").lose("hp", 50)
        raise ZeroDivisionError

    await duel.ann("attack", target="Ghoul", faces=HIT)
    (error,) = await asyncio.gather(duel.rules.scenes.change(caller(duel, 1), broken), return_exceptions=True)
    assert isinstance(error, ZeroDivisionError)
    await duel.ann("attack", target="Ghoul", faces=HIT)
    assert await duel.gm.stat("Ghoul") == 80 - 2 * 11


async def test_a_copy_that_is_handed_back_late_is_not_used(duel):
    async def idle(scene):
        return Report(say("Nothing"), [], by_rules=True)

    slow = await duel.rules.scenes.change(caller(duel, 1), idle)
    await duel.gm("damage", target="Ghoul", amount="30")
    duel.rules.scenes.hand_back(slow)
    await duel.ann("attack", target="Ghoul", faces=HIT)
    assert await duel.gm.stat("Ghoul") == 80 - 30 - 11


async def test_attacks_made_together_each_tell_their_own_result(duel):
    command = actions.Command(verb="attack", who="Tam", target="Ghoul")
    await duel.gm("campaign settings", open_numbers=True)
    duel.faces.script = HIT * 3
    replies = await asyncio.gather(*(actions.take(duel.rules, caller(duel, stamp), command) for stamp in range(3)))
    for reply, left in zip(replies, (69, 58, 47), strict=True):
        assert f"({left}/80)" in reply.public.embeds[0].description


async def test_an_item_that_has_been_given_away_is_no_longer_in_hand(table):
    gm = table.gm
    await table.ann("character create", name="Ayla", stats="hp=30")
    await gm("loot add", item="Torch", properties="2 fire", who="Ayla")
    await gm("encounter start")
    await table.ann("init join")
    await gm("init add", name="Rat", stats="hp=500")
    assert "with Torch" in await table.ann("attack", target="Rat", weapon="Torch")
    await table.ann("loot give", item="Torch", to="party")
    assert (await table.ann("attack", target="Rat", weapon="Torch")).refused
