"""Claims, shared commits, and what each failure of the database is taken to mean."""

import asyncio
import itertools
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

import pytest
from sqlalchemy import event, exc, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.sheet import Sheet
from bot.store import campaigns, characters, encounters, journal, retention, schema, sharing, stash
from bot.store import database as database_module
from bot.store.campaigns import Campaign
from bot.store.database import Conflict, Database, Repeated
from bot.store.dumps import Dump
from bot.store.encounters import Saved
from bot.store.journal import Detail, Entry
from bot.store.outages import BUSY, DOWN, FULL, Unavailable, Unsure, lost_race, trouble_of
from bot.store.receipts import Receipt
from bot.store.sharing import Step
from bot.store.urls import file_of

GUILD = 1


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def fights(database):
    """Eight stored encounters, each in its first version."""
    async with database.write(None) as tx:
        campaign = await campaigns.create(tx, Campaign(0, GUILD, "Default", "game", is_default=True))
        blanks = [Saved(0, GUILD, campaign, channel, None, {}) for channel in range(8)]
        return [await encounters.save(tx, blank, {"status": "running"}) for blank in blanks]


@pytest.fixture
def commits(database, fights):
    made = []
    event.listen(database._writers.sync_engine, "commit", made.append)
    return made


def steps(fight, padding=""):
    document = {"status": "running", "padding": padding}
    new, swap = encounters.revision(fight, Dump(document, json.dumps(document), {}))
    entry = Entry(None, None, "action", "A hit", None, Detail(game="game"))
    return [swap, journal.appending(new, fight.channel, entry)]


async def save_together(database, saves):
    """What each save raised, if anything, by its kind."""
    outcomes = await asyncio.gather(*(database.write_shared(*save) for save in saves), return_exceptions=True)
    return [outcome and type(outcome) for outcome in outcomes]


async def changes(database):
    """How often each encounter has changed, which its version and its journal must agree on."""
    entries = select(func.count()).where(schema.journal.c.encounter_id == schema.encounters.c.id).scalar_subquery()
    async with database.read() as tx:
        rows = (await tx.execute(select(schema.encounters.c.version, entries).order_by(schema.encounters.c.id))).all()
    assert all(version - 1 == count for version, count in rows)
    return [count for _, count in rows]


async def test_sqlite_commits_are_durable(sqlite_url):
    database = Database(sqlite_url)
    async with database.write(None) as tx:
        pragmas = [await tx.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous", "foreign_keys")]
    await database.close()
    assert pragmas == ["wal", 2, 1]


async def test_a_new_file_has_its_log_on_before_any_two_commands_can_race_to_turn_it_on(sqlite_url):
    database = Database(sqlite_url)
    await database.open()
    with closing(sqlite3.connect(file_of(sqlite_url))) as file:
        (mode,) = file.execute("PRAGMA journal_mode").fetchone()
    await database.close()
    assert mode == "wal"


async def test_a_claim_is_made_once_and_only_by_a_commit(database, fights):
    async def write(error=None):
        async with database.write("tap") as tx:
            for step in steps(fights[0]):
                await step.take(tx)
            if error:
                raise error

    with Receipt() as receipt:
        with pytest.raises(ZeroDivisionError):
            await write(ZeroDivisionError())
        assert not receipt.saved
        assert not await database.claimed("tap")
        await write()
        assert receipt.saved
    with pytest.raises(Repeated):
        await write()
    assert (await changes(database))[0] == 1


async def test_waiting_saves_share_one_commit(database, fights, commits):
    assert await save_together(database, [(str(fight.id), steps(fight)) for fight in fights]) == [None] * 8
    assert len(commits) == 1
    assert await changes(database) == [1] * 8


async def test_a_stale_a_repeated_and_a_broken_save_each_fail_alone(database, fights):
    async def broken(tx, rows):
        raise ZeroDivisionError

    await database.write_shared("used", steps(fights[1]))
    saves = [(str(fight.id), steps(fight)) for fight in fights]
    saves[4] = ("used", steps(fights[4]))
    saves[6][1].append(Step(broken, {}))
    expected = [None, Conflict, None, None, Repeated, None, ZeroDivisionError, None]
    assert await save_together(database, saves) == expected
    assert await changes(database) == [1, 1, 1, 1, 0, 1, 0, 1]
    assert not await database.claimed(str(fights[1].id))


async def test_of_two_saves_of_one_version_or_one_claim_the_first_wins(database, fights):
    saves = [("a", steps(fights[0])), ("b", steps(fights[0])), ("c", steps(fights[1])), ("c", steps(fights[2]))]
    assert await save_together(database, saves) == [None, Conflict, None, Repeated]
    assert (await changes(database))[:3] == [1, 1, 0]


async def test_a_character_that_changed_since_it_was_read_is_not_overwritten(database, fights):
    async with database.write(None) as tx:
        (campaign,) = await campaigns.of_server(tx, GUILD)
        await characters.create(tx, campaign, "game", Sheet(name="Ayla"), None)
        (read,) = await characters.listing(tx, campaign)
        await characters.swap(tx, read, encounter_id=fights[0].id)
        with pytest.raises(Conflict):
            await characters.swap(tx, read, encounter_id=fights[1].id)


async def test_a_buttons_id_finds_nothing_from_another_server(database, fights):
    fight, stamp = fights[0], 77
    async with database.write(None) as tx:
        await journal.append(tx, fight, fight.channel, Entry(stamp, None, "action", "A hit", None, Detail(game="game")))
        await stash.put(tx, stamp, GUILD, 5, "a roll")
        for find, key in ((encounters.by_id, fight.id), (journal.by_stamp, stamp)):
            assert await find(tx, GUILD, key)
            assert await find(tx, GUILD + 1, key) is None
        assert [await stash.get(tx, stamp, guild) for guild in (GUILD, GUILD + 1, None)] == [(5, "a roll"), None, None]


async def test_a_purge_takes_only_the_server_whose_time_is_up(database, fights):
    left, servers = datetime.now(UTC), {GUILD, GUILD + 1}
    async with database.write(None) as tx:
        for guild in servers:
            await stash.put(tx, guild, guild, 5, "a roll")
        await retention.depart(tx, GUILD, left)
        await retention.purge(tx, GUILD, left - timedelta(seconds=1))
        assert await retention.known_servers(tx) == servers
        await retention.purge(tx, GUILD, left)
        assert await retention.known_servers(tx) == {GUILD + 1}


async def test_a_cancelled_save_holds_up_no_other(database, fights):
    impatient, patient = (asyncio.create_task(database.write_shared(str(one.id), steps(one))) for one in fights[:2])
    await asyncio.sleep(0)
    impatient.cancel()
    await patient
    assert (await changes(database))[1] == 1


async def test_a_full_database_says_so_and_keeps_nothing(database, fights):
    def limit(connection, *_):
        connection.cursor().execute(f"PRAGMA max_page_count = {pages}")

    async def refuse(tx, rows):
        await tx.execute(text("DO $$ BEGIN RAISE disk_full; END $$"))

    full, pages = steps(fights[0], padding="x" * 100_000), 1
    if database._writers.dialect.name == "sqlite":
        event.listen(database._writers.sync_engine, "checkout", limit)
    else:
        full.append(Step(refuse, {}))
    with pytest.raises(Unavailable, match="no room left, so nothing was changed"):
        await database.write_shared("large", full)
    pages = 1_000_000
    await database.write_shared("large", steps(fights[0], padding="x" * 100_000))
    assert (await changes(database))[0] == 1


def cut_off(monkeypatch, *, after_committing):
    """Lose the connection during the next commit."""
    commit = AsyncConnection.commit

    async def failing(connection):
        monkeypatch.setattr(AsyncConnection, "commit", commit)
        if after_committing:
            await commit(connection)
        raise ConnectionResetError

    monkeypatch.setattr(AsyncConnection, "commit", failing)


@pytest.mark.parametrize(("committed", "outcome"), [(True, None), (False, Unavailable)])
async def test_the_claim_tells_what_became_of_an_unanswered_commit(database, fights, monkeypatch, committed, outcome):
    cut_off(monkeypatch, after_committing=committed)
    assert await save_together(database, [(str(one.id), steps(one)) for one in fights]) == [outcome] * 8
    assert await changes(database) == [int(committed)] * 8
    assert await database.claimed(str(fights[0].id)) is committed


async def test_an_unanswered_commit_that_cannot_be_looked_into_is_called_unknown(database, fights, monkeypatch):
    async def refuse(connection):
        raise ConnectionRefusedError

    async def lose_the_server(tx, rows):
        latecomers.append(asyncio.create_task(database.write_shared("late", steps(fights[1]))))
        await asyncio.sleep(0)
        monkeypatch.setattr(AsyncConnection, "start", refuse)

    latecomers = []
    monkeypatch.setattr(database_module, "INQUIRIES", (0, 0))
    cut_off(monkeypatch, after_committing=True)
    with pytest.raises(Unsure, match="may or may not have counted"):
        await database.write_shared("first", [*steps(fights[0]), Step(lose_the_server, {})])
    with pytest.raises(Unavailable, match="nothing was changed"):
        await latecomers[0]


async def test_an_unanswered_commit_with_no_claim_is_called_unknown(database, monkeypatch):
    cut_off(monkeypatch, after_committing=True)
    with pytest.raises(Unsure):
        async with database.write(None):
            pass


async def test_a_mistake_in_sql_is_a_bug_and_no_outage(database):
    with pytest.raises(exc.DBAPIError):
        async with database.read() as tx:
            await tx.execute(text("SELECT nothing FROM nowhere"))


def wrapped(cause, **attributes):
    vars(cause).update(attributes)
    return exc.DBAPIError("SELECT 1", None, cause)


@pytest.mark.parametrize(
    ("error", "trouble"),
    [
        (ConnectionRefusedError(), DOWN),
        (TimeoutError(), DOWN),
        (exc.TimeoutError(), BUSY),
        (exc.DBAPIError(None, None, Exception(), connection_invalidated=True), DOWN),
        (wrapped(sqlite3.OperationalError(), sqlite_errorcode=sqlite3.SQLITE_BUSY_SNAPSHOT), BUSY),
        (wrapped(sqlite3.OperationalError(), sqlite_errorcode=sqlite3.SQLITE_IOERR_FSYNC), DOWN),
        (wrapped(sqlite3.DatabaseError(), sqlite_errorcode=sqlite3.SQLITE_CORRUPT), DOWN),
        (wrapped(Exception(), sqlstate="53100"), FULL),
        (wrapped(Exception(), sqlstate="53300"), BUSY),
        (wrapped(Exception(), sqlstate="57P01"), DOWN),
        (wrapped(Exception(), sqlstate="57P03").orig, DOWN),
        (wrapped(Exception(), sqlstate="42703"), None),
        (KeyError(), None),
    ],
)
def test_each_failure_is_known_for_what_it_is(error, trouble):
    assert trouble_of(error) == trouble


def test_a_deadlock_is_a_conflict_to_retry():
    assert lost_race(wrapped(Exception(), sqlstate="40P01"))
    assert not lost_race(wrapped(Exception(), sqlstate="42703"))


async def test_a_shared_commit_stores_a_time_as_any_other_write_does(database, fights):
    moment, (_, (writer, row)) = datetime(2026, 3, 1, 12, tzinfo=timezone(timedelta(hours=2))), steps(fights[0])
    await database.write_shared("shared", [Step(writer, row | {"at": moment})])
    async with database.write(None) as tx:
        await tx.execute(schema.journal.insert(), row | {"at": moment})
        first, second = await tx.execute(text("SELECT at, undone, notable, summary FROM journal"))
    assert first == second


@pytest.mark.parametrize(("lap", "expected"), [(0.004, 1), (0.03, 2), (0, 2)], ids=["busy", "too busy", "idle"])
async def test_a_commit_waits_a_little_for_others_only_while_the_loop_is_busy(
    database, fights, commits, monkeypatch, lap, expected
):
    clock = itertools.count(0, lap)
    monkeypatch.setattr(sharing, "perf_counter", lambda: next(clock))
    first = asyncio.create_task(database.write_shared("first", steps(fights[0])))
    for _ in range(6):
        await asyncio.sleep(0)
    await asyncio.gather(first, database.write_shared("second", steps(fights[1])))
    assert len(commits) == expected
