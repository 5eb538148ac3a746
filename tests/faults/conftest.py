"""A process takes seconds to start, so the tests of a module share one, each in a server of its own."""

import pytest
import pytest_asyncio

from tests.fake_discord import BotProcess, FakeDiscord
from tests.faults.fight import Fight


@pytest.fixture(scope="module")
def database_file(tmp_path_factory):
    return tmp_path_factory.mktemp("faults") / "bot.db"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord():
    async with FakeDiscord() as discord:
        yield discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(discord, database_file):
    # It waits for a lock long enough to defer, and no longer.
    url = f"sqlite:///{database_file}?timeout=2"
    async with BotProcess(discord, database_file.parent, DATABASE_URL=url) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def new_fight(discord, bot, database_file):
    """Starts fights. The test fails if the bot logs an error."""
    if not bot.running:
        await bot.start()
    logged = len(bot.log)
    yield lambda: Fight.start(discord.channel(), f"sqlite:///{database_file}")
    assert " ERROR " not in bot.log[logged:], bot.log[logged:]


@pytest_asyncio.fixture(loop_scope="module")
async def fight(new_fight):
    return await new_fight()
