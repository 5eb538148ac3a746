"""The real process, against the loopback fake of Discord."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from bot import cli
from tests.fake_discord.process import BotProcess
from tests.fake_discord.server import TOKEN, FakeDiscord
from tests.fake_discord.waiting import until

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal a process gently")
# What the event loop does on Windows.
WITHOUT_HANDLERS = """
import asyncio, sys
from bot.cli import main
sys.modules["uvloop"] = None
asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
raise SystemExit(main(["run"]))
"""


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake


@unix_only
@pytest.mark.parametrize(
    ("program", "stop"),
    [(("-m", "bot", "run"), signal.SIGTERM), (("-c", WITHOUT_HANDLERS), signal.SIGINT)],
    ids=["unix", "windows"],
)
async def test_a_command_in_flight_is_finished_before_stopping(discord, tmp_path, program, stop):
    channel = discord.channel()
    gm = channel.member("gm", manages_server=True)
    async with BotProcess(discord, tmp_path, program, LOG_LEVEL="DEBUG") as bot:
        await gm("encounter start")
        await until(lambda: channel.messages and channel.messages[0].pinned)
        with closing(sqlite3.connect(tmp_path / "firststrike.db")) as holder:
            holder.execute("BEGIN IMMEDIATE")
            adding = await gm.send("init add", name="Latecomer")
            await until(lambda: adding.deferred)
            os.kill(bot.pid, stop)
            await until(lambda: "Stopping" in bot.log)
        assert await bot.exit_code() == 0
    assert "Latecomer joins" in adding.text
    assert "Latecomer" in channel.messages[0].text
    assert "scope=bot+applications.commands&permissions=2252074691709952" in bot.log
    assert discord.rest.calls["sync"] == discord.rest.calls["gateway"] == 1
    assert not any(word in bot.log for word in (TOKEN, "Latecomer", "Traceback", "ERROR"))


async def test_a_failed_sync_is_logged_and_the_bot_goes_on(discord, tmp_path):
    discord.rest.fail("sync", 400, code=30034)
    gm = discord.channel().member("gm")
    async with BotProcess(discord, tmp_path) as bot:
        assert (await gm("encounter start")).public
    assert "The commands were not synced" in bot.log


async def test_only_the_process_with_shard_zero_syncs(tmp_path):
    async with FakeDiscord(shards=2) as discord, BotProcess(discord, tmp_path, SHARD_COUNT="2", SHARD_IDS="1"):
        assert set(discord.gateway.sessions) == {1}
        assert discord.rest.calls["sync"] == 0


@pytest.fixture
def refusal(discord, firststrike, monkeypatch):
    """Why `firststrike run` stops against the fake."""
    # The fake needs this thread's loop, and only the main thread may handle signals.
    monkeypatch.setattr(cli, "run_until_stopped", lambda work, new_loop: asyncio.run(work))

    async def run(**settings):
        status, _, errors = await asyncio.to_thread(firststrike, "run", **discord.settings | settings)
        assert status == 1
        (sentence,) = errors.splitlines()
        return sentence

    return run


async def test_a_rejected_token(discord, refusal):
    discord.rest.fail("me", 401)
    assert (await refusal()).startswith("Discord rejected the token")


async def test_a_gateway_that_is_not_there(refusal, closed_port):
    assert "and DISCORD_GATEWAY_URL" in await refusal(DISCORD_GATEWAY_URL=f"ws://127.0.0.1:{closed_port}")


async def test_a_shard_that_discord_refuses(refusal):
    assert (await refusal(SHARD_COUNT="3", SHARD_IDS="1")).startswith("Discord refused the shard")
