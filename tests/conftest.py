import asyncio
import gc
import logging
import shutil

import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot.client import create_bot
from bot.store.migrate import migrate
from bot.store.urls import file_of, file_url
from tests import postgres
from tests.effort import FULL
from tests.quick_sql import quicken
from tests.shortcuts import check_shortcuts
from tests.table import Faces, Table

settings.register_profile("quick", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("quick")

ON_BOTH_DATABASES = ("commands", "release", "service", "store")


def pytest_configure():
    gc.set_threshold(50_000, 5, 10)


def pytest_generate_tests(metafunc):
    wanted = metafunc.definition.path.parent.name in ON_BOTH_DATABASES and "database_url" in metafunc.fixturenames
    if postgres.SERVER and wanted:
        metafunc.parametrize("database_url", postgres.KINDS, indirect=True)


def pytest_itemcollected(item):
    if "postgres_url" in item.fixturenames:
        item.add_marker(pytest.mark.postgres)


def pytest_collection_modifyitems(config, items):
    if not FULL:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_collection_finish():
    """What has been imported lasts to the end, so the garbage collector need not go through it again and again."""
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    if not FULL:
        terminalreporter.line("TEST_FULL is not set, so random runs were short and cases marked `long` were left out.")
    if not postgres.SERVER:
        folders = ", ".join(f"tests/{folder}" for folder in ON_BOTH_DATABASES)
        terminalreporter.line(f"TEST_POSTGRES_URL is not set, so the PostgreSQL pass of {folders} was skipped.")


@pytest.fixture(scope="session", autouse=True)
def checked_shortcuts():
    with pytest.MonkeyPatch.context() as monkeypatch:
        check_shortcuts(monkeypatch)
        yield


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path}/test.db"


@pytest.fixture
def postgres_url():
    """An empty PostgreSQL database. Without a server, the test is skipped."""
    if not postgres.SERVER:
        pytest.skip("needs PostgreSQL, and TEST_POSTGRES_URL is not set")
    with postgres.empty_database() as url:
        yield url


@pytest.fixture
def database_url(request):
    """An empty database: SQLite, and for the folders in `ON_BOTH_DATABASES` PostgreSQL in its turn."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "migrated.db"
    # Unlike `asyncio.run`, this leaves the thread's current loop, which is pytest's, alone.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate(file_url(path)))
    return path


@pytest.fixture
def prepared_database(database_url, migrated_file, monkeypatch):
    """What `table` starts the bot on. Copying a SQLite file is far quicker than making its tables again."""
    if path := file_of(database_url):
        shutil.copyfile(migrated_file, path)
    quicken(monkeypatch)


@pytest.fixture
async def table(database_url, prepared_database, caplog):
    """A running bot and its server. A logged error fails the test, unless the test clears `caplog`."""
    faces, bots = Faces(), []

    def new_bot():
        bots.append(create_bot(database_url=database_url, die=faces))
        return bots[-1]

    # simcord must be left by the task that entered it, and a fixture's two halves run in different ones.
    async def host():
        async with simcord.run(new_bot(), settle_timeout=20) as env:
            table = Table(env, new_bot, faces)
            await env.settle()
            ready.set_result(table)
            await finished.wait()

    ready, finished = asyncio.Future(), asyncio.Event()
    hosting = asyncio.create_task(host())
    await asyncio.wait([ready, hosting], return_when=asyncio.FIRST_COMPLETED)
    try:
        yield ready.result() if ready.done() else hosting.result()
        finished.set()
        await hosting
    finally:
        for bot in bots:
            await bot.rules.database.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, logging.Formatter().format(errors[0])
