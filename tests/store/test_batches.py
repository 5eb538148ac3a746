"""Long reads and writes."""

from contextlib import aclosing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, select

from bot.store import batches, campaigns, people, schema
from bot.store.campaigns import Campaign
from bot.store.database import Database
from bot.workers.parcels import Json, Ref, parcelled, rows_in

GUILD, ANN, COUNT = 1, 77, 1_100
NOW = datetime.now(UTC)
HERO = {"name": "A", "game": "g", "player_id": ANN, "activated_at": NOW, "version": 1, "sheet": "{}"}


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await database.open()
    yield database
    await database.close()


def tables():
    note = {"user_id": None, "at": NOW, "gm_only": False, "folded": ""}
    return {
        "characters": parcelled(HERO | {"id": COUNT - n, "key": str(COUNT - n)} for n in range(COUNT)),
        "notes": parcelled([note | {"text": Json([Ref("characters", 5), "and", Ref("characters", 900)])}]),
    }


async def visible(database):
    async with database.read() as tx:
        shown = await campaigns.of_server(tx, GUILD)
    found, _ = await people.rows_of(database, ANN, 10**6)
    return [one.name for one in shown], len(list(rows_in(found["characters"])))


async def stored(database):
    async with database.read() as tx:
        return [await tx.scalar(select(func.count(one.c.id))) for one in (schema.campaigns, schema.characters)]


async def test_a_long_write_shows_all_at_once_and_so_does_its_deletion(database):
    async with batches.staging(database, GUILD) as stage:
        await batches.fill(database, stage, tables())
        assert await visible(database) == ([], 0)
        async with database.write(None) as tx:
            await batches.reveal(tx, campaign := Campaign(stage.id, GUILD, "Salt Road", "g"))
    assert await visible(database) == (["Salt Road"], COUNT)

    heroes = schema.characters
    async with batches.snapshot(database) as tx:
        ids = {row["key"]: row["id"] for row in rows_in(await batches.gather(tx, campaign, "characters", 10**6))}
        assert await tx.scalar(select(schema.notes.c.text)) == f'[{ids["5"]},"and",{ids["900"]}]'
        with pytest.raises(batches.Overweight):
            await batches.gather(tx, campaign, "characters", 100)
    async with aclosing(batches.scan(database, select(heroes.c.id), heroes)) as steps:
        assert sorted([row.id async for rows in steps for row in rows]) == sorted(ids.values())

    async with database.write(None) as tx:
        await batches.hide(tx, campaign)
    assert await visible(database) == ([], 0)
    await batches.clear_abandoned(database, NOW - timedelta(hours=1))
    assert await stored(database) == [0, 0]


async def test_a_long_write_that_fails_leaves_nothing_and_one_under_way_is_not_swept(database):
    async def fail():
        async with batches.staging(database, GUILD) as stage:
            await batches.fill(database, stage, tables())
            await batches.clear_abandoned(database, NOW - timedelta(hours=1))
            assert await stored(database) == [1, COUNT]
            raise KeyError

    with pytest.raises(KeyError):
        await fail()
    assert await stored(database) == [0, 0]


def test_an_index_serves_every_search_for_a_person_or_a_campaign():
    for column in (*people.PERSON_COLUMNS, *(table.c.campaign_id for table in batches.owned_tables())):
        ordered = [*column.table.indexes, *(one for one in column.table.constraints if "uq_" in str(one.name))]
        assert any(one.columns[0] is column for one in ordered), column


async def test_a_read_that_is_given_up_does_not_leave_its_connection_in_the_past(database):
    async with batches.staging(database, GUILD) as stage:
        await batches.fill(database, stage, tables())
        # The error is kept, and with it whatever the read left open, which the collector might otherwise close.
        with pytest.raises(batches.Overweight) as kept:
            async with batches.snapshot(database) as tx:
                await batches.gather(tx, stage, "characters", 100)
    assert await stored(database) == [0, 0], kept
