"""The fight goes on whatever happens to its tracker."""

import discord
import pytest

from tests.limits import check_message
from tests.table import text_of


async def test_a_deleted_tracker_is_posted_again(duel):
    old = duel.tracker
    duel.env.backend.delete_message(duel.channel.id, old.id)
    await duel.gm("damage", target="Tam", amount="4")
    assert duel.tracker.id != old.id
    assert "26/30" in text_of(duel.channel.pinned_messages())


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_tracker_that_cannot_be_edited_is_replaced(duel, code):
    duel.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=code)
    await duel.gm("damage", target="Tam", amount="4")
    (pinned,) = duel.channel.pinned_messages()
    assert "26/30" in text_of([pinned])


async def test_full_pins_leave_it_unpinned(table):
    table.env.inject_error("PUT", "/channels/*", status=400, code=30003)
    await table.gm("encounter start")
    await table.gm("init add", name="Rat")
    assert "Rat" in text_of([table.tracker])
    assert not table.channel.pinned_messages()


async def test_without_permission_the_gm_is_told_once_and_the_call_is_not_repeated(table):
    mute = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    gm = table.gm.at(channel := table.guild.create_text_channel("mute", overwrites=mute))
    table.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013, times=None)
    assert "Send Messages" in (await gm("encounter start")).private
    assert "Send Messages" not in await gm("init add", name="Rat", stats="hp=5")
    assert await gm.stat("Rat") == 5
    assert sum(request.path == f"/channels/{channel.id}/messages" for request in table.env.http_requests) == 1


@pytest.mark.parametrize("name", ["Goblin", "*_" * 28])
async def test_it_fits_200_combatants(table, name):
    gm = table.gm
    await gm("encounter start", game="freeform")
    await gm("init add", name=name, stats="hp=1000000", count=200, side="party")
    await gm("condition add", target="party", condition="cursed by the moon", rounds=10)
    await gm("init next")
    tracker, fight = table.tracker, await gm.fight()
    check_message(tracker.content, tracker.embeds, [row.to_dict() for row in tracker.components])
    assert "▶" in text_of([tracker])
    if name == "Goblin":
        assert all(one in text_of([tracker]) for one in fight["combatants"])
    page = await gm("encounter show")
    assert "Page 1 of 10" in page
    await gm.press(page, "Next")
    assert "Page 2 of 10" in text_of(page.messages)


async def test_it_shows_the_time_that_conditions_have_left(duel):
    await duel.gm("condition add", target="Ghoul", condition="slowed", rounds=2)
    assert "slowed (2 turns)" in text_of([duel.tracker])


async def test_one_long_row_does_not_push_out_the_rest(table):
    await table.gm("encounter start", game="freeform")
    await table.gm("init add", name="Rat")
    for number in range(36):
        await table.gm("condition add", target="Rat", condition=f"{'*' * 56}{number}x")
    assert table.tracker.embeds[0].description.count("Rat") == 1


async def test_a_forbidden_pin_names_the_permission(table):
    table.env.inject_error("PUT", "/channels/*", status=403, code=50013)
    assert "Pin Messages" in (await table.gm("encounter start")).private
    assert "Pin Messages" not in await table.gm("init add", name="Rat")


@pytest.mark.parametrize(("code", "why"), [(200000, "AutoMod"), (160005, "not locked")])
async def test_a_blocked_tracker_is_explained_once(duel, code, why):
    duel.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=code, times=None)
    assert why in (await duel.gm("damage", target="Tam", amount="4")).private
    assert why not in await duel.gm("damage", target="Tam", amount="4")


@pytest.mark.parametrize("how", ["channel deleted", "thread deleted", "event missed"])
async def test_a_fight_ends_with_its_channel(table, how):
    cellar = table.guild.create_text_channel("cellar")
    if how == "thread deleted":
        await table.env.bot.get_channel(cellar.id).create_thread(name="crypt", type=discord.ChannelType.public_thread)
        await table.env.settle()
        (cellar,) = cellar.threads
    await table.ann("character create", name="Tam", stats="hp=30")
    await table.gm.at(cellar)("encounter start")
    await table.ann.at(cellar)("init join")
    if how == "event missed":
        table.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10003)
        await table.ann("damage", target="Tam", amount="1")
    else:
        table.env.backend.delete_channel(cellar.id)
        await table.env.settle()
    assert "None." in await table.gm("encounter list")
    await table.gm("encounter start")
    assert "Tam joins" in (await table.ann("init join")).public
