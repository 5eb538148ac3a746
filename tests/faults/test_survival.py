"""The real process against a failing SQLite file, and against being stopped."""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing, contextmanager
from copy import deepcopy

import pytest
from sqlalchemy import select

from bot.store.schema import campaigns, journal
from tests.fake_discord import Attachment, until
from tests.fake_discord.waiting import PATIENCE
from tests.faults.fight import Fight, changed_nothing, ids

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.long]
SHOWN = campaigns.c.hidden_at.is_(None)


@contextmanager
def locked(database_file):
    with closing(sqlite3.connect(database_file, timeout=30)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


async def test_everyone_waiting_on_a_locked_database_is_told_that_nothing_changed(new_fight, database_file):
    one, other = await asyncio.gather(new_fight(), new_fight())
    with locked(database_file):
        # Were each to wait out the lock in its turn, the last of either kind would outlast the test's patience.
        creations = [await other.gm.send("character create", name=f"Squire {number}") for number in range(50)]
        hits, more = await asyncio.gather(one.land(50), other.land(5))
        assert all(map(changed_nothing, [*hits, *more, *await asyncio.gather(*creations)]))
        assert "busy" in hits[0].text
        assert (await one.player("roll", dice="3d6")).public
        assert "100000" in (await one.player("status")).text
    afterwards = await one.land()
    assert await one.counted() == ids(afterwards)
    assert await other.counted() == set()


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to limit the files of a running process")
async def test_a_database_that_cannot_grow_refuses_truthfully_and_recovers(bot, fight, database_file):
    before = await fight.land(3)
    resource = pytest.importorskip("resource")
    limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        assert all(map(changed_nothing, await fight.land(10)))
        assert changed_nothing(await fight.gm("character create", name="Squire"))
        assert "99997" in (await fight.player("status")).text
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)
    afterwards = await fight.land(3)
    assert await fight.counted() == ids([*before, *afterwards])


async def test_sigkill_in_mid_traffic_loses_nothing_answered_and_halves_nothing(bot, new_fight):
    fights = await asyncio.gather(*(new_fight() for _ in range(5)))
    sent = {fight.channel: [] for fight in fights}

    async def keep_hitting(fight):
        for _ in range(1000):
            sent[fight.channel].append(hit := fight.hit(by=fight.gm))
            await fight.send(hit)
            await hit

    for enough in (10, 30, 50):
        traffic = [asyncio.create_task(keep_hitting(fight)) for fight in fights * 3]
        await until(lambda enough=enough: all(len(hits) >= enough for hits in sent.values()))
        await bot.kill()
        for task in traffic:
            task.cancel()
        await bot.start()
        for fight in fights:
            hits = sent[fight.channel]
            assert ids(hit for hit in hits if hit.public) <= await fight.counted() <= ids(hits)

    # Discord may deliver any of them again, and the new process has seen none.
    for fight in fights:
        again = sent[fight.channel][-20:]
        counted, answered = await fight.counted(), ids(hit for hit in again if hit.acknowledged)
        await fight.send(*again)
        for hit in again:
            if hit.id in answered:
                await until(lambda hit=hit: hit.refusals)
            else:
                assert ("already been done" in (await hit).text) == (hit.id in counted)
        await fight.land(by=fight.gm)
        assert len(await fight.counted()) == len(counted | ids(again)) + 1
        assert not any("that counted" in message.text for message in fight.channel.messages)


async def test_sigkill_halves_neither_a_cards_action_nor_an_import(discord, bot, new_fight, shared_url):
    fights = await asyncio.gather(*(new_fight() for _ in range(3)))
    cards = await asyncio.gather(*(fight.open_turn() for fight in fights))
    shown, importer = deepcopy(cards), discord.channel().member("gm", manages_server=True)
    document = (await fights[0].gm("campaign export")).document
    document["journal"] *= 300
    file = Attachment("long.json", json.dumps(document).encode())

    imported = Fight(importer.channel, importer, importer, shared_url)

    async def stored(*conditions):
        return len(await imported.read(select(journal.c.id).join(campaigns).where(*conditions), journal))

    await importer.send("campaign import", file=file)
    async with asyncio.timeout(PATIENCE):
        while not await stored():
            assert bot.running
    taps = [await fight.player.press(card, "Attack Ogre") for fight, card in zip(fights, shown, strict=True)]
    await until(lambda: any(tap.acknowledged for tap in taps))
    await bot.kill()
    assert await stored(SHOWN) in (0, len(document["journal"]))
    await bot.start()

    for fight, card, tap in zip(fights, shown, taps, strict=True):
        assert (tap.answer is not None) <= await fight.mana_spent() <= 1
        await (await fight.player.press(card, "Attack Ogre")).acknowledgement()
        assert await fight.mana_spent() == 1
    if not await stored(SHOWN):
        assert "Imported" in (await importer("campaign import", file=file)).text
    assert await stored(SHOWN) == len(document["journal"])


async def test_sigterm_finishes_and_answers_the_commands_in_flight(bot, fight, database_file):
    hits = [fight.hit() for _ in range(5)]
    with locked(database_file):
        await fight.send(*hits)
        # The gateway keeps order, so this answer shows that the hits have arrived.
        await fight.player("roll", dice="d6")
        bot.terminate()
        await until(lambda: "Stopping" in bot.log)
    assert await bot.exit_code() == 0
    assert all(hit.public or changed_nothing(hit) for hit in hits)
    assert await fight.counted() == ids(hit for hit in hits if hit.public)
