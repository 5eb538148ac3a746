"""Commands in a campaign with 50,000 journal and ledger lines, beside the same commands in one with 50.

Each campaign has a database of its own, the two take turns, and the service is called directly:

    python -m benchmarks.history
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import Table, select

from bot.dice import system_die
from bot.game.book import READY_MADE
from bot.service.caller import Caller, Upload
from bot.service.fight import actions, encounters, history, joining, roster
from bot.service.fight.roster import Particulars, Recruits
from bot.service.records import archive, ledger, loot, notes, sessions, xp
from bot.service.records.loot import Lot
from bot.service.reply import Reply
from bot.service.rules_service import RulesService
from bot.settings import DEFAULT_GAME
from bot.store import schema
from bot.store.database import Database

SHORT, LONG = 50, 50_000
LINES_A_NIGHT = 50
ROUNDS = 41
GUILD, CHANNEL, GM = 10**17, 10**17 + 1, 10**17 + 2
STRIKE = actions.Command(verb="attack", target="Dummy", override=True)

Command = Callable[[RulesService, Caller], Awaitable[Reply]]
# Those that only read come first, so that both campaigns still have the same latest night to recap.
COMMANDS: list[dict[str, Command]] = [
    {"recap": partial(sessions.recap, which=None, private=False)},
    {"loot list": partial(loot.listing, who=None), "loot ledger": ledger.listing},
    {"note search": partial(notes.search, query="ferryman")},
    {"attack": partial(actions.take, command=STRIKE), "undo": partial(history.undo, action=None)},
    {"xp award": partial(xp.award, amount=10, who=None, reason=None)},
]
stamps = itertools.count(10**18)


def gm(guild: int = GUILD, channel: int = CHANNEL) -> Caller:
    return Caller(GM, "gm", guild, channel, next(stamps), manages_server=True)


async def campaign(path: Path, lines: int) -> RulesService:
    """A running fight, with a night of play today and one on each earlier day until there are enough lines."""
    rules = RulesService(Database(f"sqlite+aiosqlite:///{path}"), system_die, DEFAULT_GAME)
    await rules.database.open()
    await encounters.start(rules, gm(), None, None, None)
    await joining.join(rules, gm(), next(iter((await rules.game(gm())).characters)) + READY_MADE, 10)
    await roster.add(rules, gm(), Recruits("Dummy", Particulars("hp=1000000", initiative=1)), None)
    await actions.take(rules, gm(), STRIKE)
    await loot.add(rules, gm(), Lot(100, "Ruby", 2, 50), None, None)
    await xp.award(rules, gm(), 100, None, None)
    for number in range(20):
        await notes.add(rules, gm(), f"We owe the ferryman {number} gp", gm_only=False)
    for table in (schema.journal, schema.ledger):
        await repeat(rules, table, lines)
    return rules


async def repeat(rules: RulesService, table: Table, lines: int) -> None:
    """Copy a table's rows, in turn, into the past."""
    now = datetime.now(UTC)
    async with rules.database.write(None) as tx:
        rows = [row._asdict() for row in await tx.execute(select(*(one for one in table.c if one.name != "id")))]
        copies = []
        for place, row in zip(range(len(rows), lines), itertools.cycle(rows)):
            own = {"number": place + 1} if table is schema.ledger else {"stamp": next(stamps)}
            copies.append(row | own | {"at": now - timedelta(days=place // LINES_A_NIGHT, seconds=place % 50)})
        await tx.execute(table.insert(), copies)


async def compare(short: RulesService, long: RulesService) -> None:
    print(f"{'ms, median':<14}{SHORT:>8,}{LONG:>8,}{'ratio':>8}")
    for group in COMMANDS:
        timings: dict[tuple[str, RulesService], list[float]] = {}
        for _, rules, (name, command) in itertools.product(range(ROUNDS), (short, long), group.items()):
            began = time.perf_counter()
            await command(rules, gm())
            timings.setdefault((name, rules), []).append(1000 * (time.perf_counter() - began))
        for name in group:
            few, many = (statistics.median(timings[name, rules]) for rules in (short, long))
            print(f"{name:<14}{few:>8.2f}{many:>8.2f}{many / few:>8.2f}")


async def move(rules: RulesService) -> None:
    """Export the campaign, and import it into another server."""
    began = time.perf_counter()
    reply = await archive.export_campaign(rules, gm())
    assert reply.private
    file, exported = reply.private.files[0], time.perf_counter()
    upload = Upload(file.name, len(file.data), lambda: asyncio.sleep(0, file.data))
    await archive.import_campaign(rules, gm(GUILD + 10, CHANNEL + 10), upload, None)
    print(f"\n{file.name}, {len(file.data) / 2**20:.1f} MB")
    print(f"export {exported - began:.1f} s, import {time.perf_counter() - exported:.1f} s")


async def main(folder: Path) -> None:
    short, long = await campaign(folder / "short.db", SHORT), await campaign(folder / "long.db", LONG)
    try:
        await compare(short, long)
        await move(long)
    finally:
        await asyncio.gather(short.database.close(), long.database.close())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
