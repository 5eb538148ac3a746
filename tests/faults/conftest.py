"""A process takes seconds to start, so the tests of a module share one, each in a server of its own."""

import pytest
import pytest_asyncio

from bot.store.urls import driver_url, file_of
from tests import postgres
from tests.fake_discord import BotProcess, FakeDiscord
from tests.faults.fight import Fight


@pytest.fixture(scope="module", params=postgres.KINDS)
def shared_url(request, tmp_path_factory):
    if request.param == "postgres":
        with postgres.empty_database() as url:
            yield url
    else:
        # It waits for a lock long enough to defer, and no longer.
        yield f"sqlite:///{tmp_path_factory.mktemp('faults')}/bot.db?timeout=2"


@pytest.fixture
def database_file(shared_url):
    return file_of(driver_url(shared_url)) or pytest.skip("needs a SQLite file")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord():
    async with FakeDiscord() as discord:
        yield discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(discord, shared_url, tmp_path_factory):
    async with BotProcess(discord, tmp_path_factory.mktemp("bot"), DATABASE_URL=shared_url) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def new_fight(discord, bot, shared_url):
    """Starts fights. The test fails if the bot logs an error."""
    if not bot.running:
        await bot.start()
    logged = len(bot.log)
    yield lambda: Fight.start(discord.channel(), shared_url)
    assert " ERROR " not in bot.log[logged:], bot.log[logged:]


@pytest_asyncio.fixture(loop_scope="module")
async def fight(new_fight):
    return await new_fight()
