"""A campaign with years of play behind it: moving it, searching it for a person, and deleting it."""

import asyncio

from benchmarks.limits.bench import Bench, answered
from benchmarks.limits.samples import file_of, json_file
from tests.fake_discord import Member

COLUMNS = "guild_id, campaign_id, channel_id, encounter_id, user_id, at, kind, undone, notable, public_summary, detail"


async def played(bench: Bench, lines: int) -> Member:
    """The GM of a campaign whose last attack is in the journal that many times more."""
    gm = bench.gm()
    await bench.prepare(gm, "encounter start")
    await bench.prepare(gm, "init add", name="Orc", count=2, stats="hp=9999", weapon="Axe: 5 weapon")
    await bench.prepare(gm, "damage", target="Orc 2", amount="3d6")
    await bench.sql(
        lines,
        f"INSERT INTO journal ({COLUMNS}, summary) SELECT {COLUMNS}, summary || i FROM n, "
        "(SELECT * FROM journal WHERE guild_id = :guild ORDER BY id DESC LIMIT 1) AS latest",
        guild=gm.channel.guild,
    )
    return gm


async def run(bench: Bench) -> None:
    gm, small = await played(bench, 200_000), await played(bench, 1)
    export = await bench.within("/campaign export, 200,000 lines", gm, "campaign export")
    await bench.within("and back", bench.gm(), "campaign import", file=file_of(export))
    await bench.within("/privacy export of their author", gm, "privacy export")

    document = (await bench.prepare(small, "campaign export")).document
    for label, parts in {
        "a journal of 5 million entries": {"journal": [0] * 5_000_000},
        "50,000 characters": {"characters": [{}] * 50_000},
        "a million wrong dice in one line": {"journal": [document["journal"][0] | {"dice": ["x"] * 1_000_000}]},
        "a table of wrong cells": {"tables": [{"name": "T", "columns": ["a"], "bands": [{"cells": [1] * 99}] * 5000}]},
    }.items():
        await bench.past(label, small, "campaign import", file=json_file(document | parts))

    gm = await played(bench, 1_000_000)
    for command in ("campaign export", "session recap", "undo"):
        await bench.either(f"/{command}, a million lines", gm, command)
    async with bench.case("/privacy export by eight people at once"):
        await asyncio.gather(*(answered(bench.gm().send("privacy export")) for _ in range(8)))
    asked = await bench.within("/privacy delete", small, "privacy delete")
    await bench.carried_out("confirmed", lambda: small.press(asked.answer, "Delete my data"))
    asked = await bench.within("/campaign delete, a million lines", gm, "campaign delete")
    await bench.carried_out("confirmed", lambda: gm.press(asked.answer, "Delete campaign"))
