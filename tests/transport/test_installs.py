"""Servers and threads that the bot's user is not in."""

from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.service.records import housekeeping
from bot.transport import access
from tests.nights import everything
from tests.table import is_tracker, text_of

SERVER, USER = "0", "1"


@pytest.fixture
def owners(table, monkeypatch):
    """Who installed the app, which simcord leaves out. Fill it, and the bot's user is in no server either."""
    installed, emit, get_guild = {}, table.env.backend.emit, table.env.bot.get_guild

    def with_owners(event, payload, *rest, **named):
        extra = {"authorizing_integration_owners": installed} if event == "INTERACTION_CREATE" else {}
        return emit(event, payload | extra, *rest, **named)

    monkeypatch.setattr(table.env.backend, "emit", with_owners)
    monkeypatch.setattr(table.env.bot, "get_guild", lambda guild: None if installed else get_guild(guild))
    return installed


async def kept_after(table, *days):
    for day in days:
        now = datetime.now(UTC) + timedelta(days=day)
        await housekeeping.sweep(table.rules, now, serves=lambda guild: True, present=lambda guild: False)
    return bool((await everything(table))["campaigns"])


async def test_a_server_with_only_the_commands_plays_and_is_kept_until_a_year_unused(table, owners):
    owners[SERVER] = str(table.guild.id)
    table.env.inject_error("POST", "/channels/*", status=403, code=50001, times=None)
    assert "oauth2/authorize" in (await table.gm("encounter start")).private
    assert "Orc joins" in (await table.gm("init add", name="Orc", stats="hp=9")).public
    assert await kept_after(table, 0, 31, 200, 364)
    assert not (await everything(table))["departures"]
    assert not await kept_after(table, 366, 397)
    assert not (await everything(table))["visits"]


async def test_someone_else_s_press_on_a_user_installed_button_makes_no_server(table, owners):
    owners[USER] = str(table.ann.member.id)
    rolled = await table.ann("roll", dice="1d6+10")
    assert (await table.bob.press(rolled, "Roll again")).public
    assert "only in a server that has added the bot" in await table.bob("loot list")
    rows = await everything(table)
    assert not rows["campaigns"]
    assert not rows["visits"]


async def test_a_private_thread_gets_the_right_advice_and_then_its_tracker(table):
    await table.env.bot.get_channel(table.channel.id).create_thread(name="t", type=discord.ChannelType.private_thread)
    await table.env.settle()
    (thread,) = table.channel.threads
    await table.env.bot.get_channel(thread.id).add_user(discord.Object(table.gm.member.id))
    table.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50001)
    started = await table.gm.at(thread)("encounter start", name="Whispers")
    assert "Mention @" in started.private
    assert "Send Messages" not in started
    table.env.bot.dispatch("thread_join", table.env.bot.get_channel(thread.id))
    await table.env.settle()
    assert "Whispers" in text_of(filter(is_tracker, thread.history()))


async def test_a_campaign_can_be_bound_to_any_kind_of_channel_that_is_played_in(table):
    use = table.env.bot.tree.get_command("campaign").get_command("use")
    assert {kind.value for kind in use.get_parameter("channel").channel_types} == {0, 2, 5, 13, 15, 16}


async def test_help_checks_the_channel_and_says_what_to_change(table, owners):
    everyone, allowed = table.guild.default_role, discord.PermissionOverwrite(pin_messages=True)
    open_room = table.guild.create_text_channel("open", overwrites={everyone: allowed})
    assert "Everything works here" in (await table.ann.at(open_room)("help", topic="check")).private
    denied = discord.PermissionOverwrite(pin_messages=True, embed_links=False, send_messages_in_threads=False)
    checked = await table.ann.at(table.guild.create_text_channel("x", overwrites={everyone: denied}))(
        "help", topic="check"
    )
    assert (checked.text.count("I lack"), "I lack Embed Links" in checked) == (1, True)
    owners[USER] = str(table.ann.member.id)
    assert "on your account, not in this server" in await table.ann("help", topic="check")
    owners[SERVER] = str(table.guild.id)
    assert "not my bot user" in await table.ann("help", topic="check")


def test_each_permission_that_is_missing_is_found_whatever_else_is_granted():
    assert access.lacking(access.PERMISSIONS) == access.lacking(discord.Permissions(administrator=True)) == []
    for name in access.USES:
        for others in (access.PERMISSIONS.value, access.PERMISSIONS.value | discord.Permissions(speak=True).value):
            assert access.lacking(discord.Permissions(others, **{name: False})) == [name]
