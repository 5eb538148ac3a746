"""A bot on the loopback fake of Discord, a server that only rolls dice, and the judging of a case."""

import asyncio
import gc
import os
import re
import signal
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import NullPool, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from benchmarks.limits.watched import CAP, MARK
from benchmarks.postgres import private_server
from bot.store.batches import owned_tables
from bot.store.urls import driver_url
from tests.fake_discord import BotProcess, Exchange, FakeDiscord, Member

MOST_WAIT = 0.25
MOST_GROWTH = 250
REFUSED_WITHIN = 1.0
CHANNELS = 20
HEADING = f"{'took s':>8}{'wait ms':>9}{'loop ms':>9}{'grew MB':>9}"

_PATIENCE = 240
_STUCK_AFTER = 15
_ROLL_EVERY = 0.02


@dataclass
class Result:
    """`wait` is the other server's longest, `stretch` the event loop's, and `growth` the bot's since it started."""

    label: str
    seconds: float = 0
    wait: float = 0
    stretch: float = 0
    growth: float = 0
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        figures = f"{self.seconds:8.2f}{self.wait * 1000:9.0f}{self.stretch * 1000:9.0f}{self.growth:9.0f}"
        return f"  {self.label[:50]:<50}{figures}" + "".join(f"\n    FAILED: {fault}" for fault in self.faults)


class Bench:
    """`within`, `past` and `either` are cases. Anything else that an area does is preparation, and is not judged."""

    def __init__(
        self, discord: FakeDiscord, bot: BotProcess, bystander: Member, database: AsyncEngine, *, busy: bool
    ) -> None:
        self.discord, self.results = discord, list[Result]()
        self._bot, self._bystander, self._database, self._busy = bot, bystander, database, busy
        self._at_rest = _megabytes(bot.pid, "VmRSS")

    def gm(self) -> Member:
        """The GM of a new server. `gm.channel.member("ann")` is a player there."""
        return self.discord.channel().member("gm", manages_server=True)

    def gm_in_many_channels(self) -> list[Member]:
        """The GM of a new server, in each of `CHANNELS` channels there."""
        gm = self.gm()
        return [gm.at(self.discord.channel(guild=gm.channel.guild)) for _ in range(CHANNELS)]

    async def prepare(self, member: Member, command: str, /, **options: Any) -> Exchange:
        """Give a command that must work."""
        if is_refusal(exchange := await answered(member.send(command, **options))):
            raise SystemExit(f"/{command} was refused, so the cases after it would mean nothing: {exchange.text}")
        return exchange

    async def within(self, label: str, member: Member, command: str, /, **options: Any) -> Exchange:
        """A command within the limits: it must be carried out."""
        return await self.carried_out(label, lambda: member.send(command, **options))

    async def carried_out(self, label: str, send: Callable[[], Awaitable[Exchange]]) -> Exchange:
        """As `within`, for any interaction, such as `lambda: gm.press(asked.answer, "Delete")`."""
        async with self.case(label) as result:
            if is_refusal(exchange := await answered(send())):
                result.faults.append(f"it was refused: {exchange.text[:200]}")
        return exchange

    async def past(self, label: str, member: Member, command: str, /, **options: Any) -> None:
        """A command past a limit: it must be refused quickly, and change nothing."""
        before = await self._contents(member)
        async with self.case(label) as result:
            if not is_refusal(exchange := await answered(member.send(command, **options))):
                result.faults.append(f"it was not refused: {exchange.text[:200]}")
            if exchange.seconds > REFUSED_WITHIN and not self._busy:
                result.faults.append(f"the answer took over {REFUSED_WITHIN:g} s")
            if await self._contents(member) != before:
                result.faults.append("something was changed")

    async def either(self, label: str, member: Member, command: str, /, **options: Any) -> None:
        """A command that the rules may carry out or refuse."""
        async with self.case(label):
            await answered(member.send(command, **options))

    @asynccontextmanager
    async def case(self, label: str) -> AsyncIterator[Result]:
        """Whatever the block does, the other server must not wait, the bot must not swell, and nothing may break."""
        result, logged, over = Result(label), len(self._bot.log), asyncio.Event()
        _reset_peak(self._bot.pid)
        # A collection in this process can take 0.2 s, and would be counted as the other server's wait.
        gc.disable()
        rolling, began = asyncio.create_task(self._keep_rolling(over)), time.perf_counter()
        try:
            yield result
            result.seconds = time.perf_counter() - began
        finally:
            over.set()
            result.wait, together = await rolling
            gc.enable()
        log = self._bot.log[logged:]
        result.stretch = max(map(float, re.findall(rf"{MARK}([\d.]+)", log)), default=0)
        result.growth = _megabytes(self._bot.pid, "VmHWM") - self._at_rest
        faults = {
            f"the other server waited over {MOST_WAIT} s": (result.stretch if self._busy else result.wait) > MOST_WAIT,
            f"the bot grew by over {MOST_GROWTH} MB": result.growth > MOST_GROWTH,
            f"the bot and its workers took {together:.0f} MB": together > CAP / 1e6,
            f"something broke:\n{log[-1500:]}": "Traceback" in log,
        }
        result.faults += [fault for fault, found in faults.items() if found]
        self.results.append(result)
        print(result, flush=True)

    async def sql(self, count: int, statement: str, **parameters: object) -> None:
        """Stand in for years of play, behind the bot's back. The table `n` has the numbers `i` from 1 to `count`."""
        counted = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count}) "
        async with self._database.connect() as database:
            await database.execute(text(counted + statement), parameters)
            is_file = database.dialect.name == "sqlite"
            await database.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)" if is_file else "ANALYZE")

    async def _keep_rolling(self, over: asyncio.Event) -> tuple[float, float]:
        """The longest wait for a roll, and the most memory that the bot and its workers had between them."""
        longest = memory = 0.0
        while True:
            last = over.is_set()
            exchange = await self._roll()
            assert exchange.public, exchange
            longest = max(longest, exchange.seconds)
            memory = max(memory, sum(_megabytes(pid, "VmRSS") for pid in _family(self._bot.pid)))
            if last:
                return longest, memory
            with suppress(TimeoutError):
                await asyncio.wait_for(over.wait(), _ROLL_EVERY)

    async def _roll(self) -> Exchange:
        try:
            return await (await self._bystander.send("roll", dice="3d6")).wait(_STUCK_AFTER)
        except TimeoutError:
            logged = len(self._bot.log)
            os.kill(self._bot.pid, signal.SIGUSR1)
            await asyncio.sleep(1)
            print(f"The bot stopped answering, here:\n{self._bot.log[logged:][:3000]}", flush=True)
            await self._bot.kill()
            raise

    async def _contents(self, member: Member) -> list[object]:
        """Enough about the rows of the member's campaigns to tell that any was added, deleted or rewritten."""
        theirs = f"campaign_id IN (SELECT id FROM campaigns WHERE guild_id = {member.channel.guild})"
        summed = {table.name: "version" if "version" in table.c else 0 for table in owned_tables()}
        queries = [f"SELECT count(*), max(id), sum({one}) FROM {name} WHERE {theirs}" for name, one in summed.items()]
        async with self._database.connect() as database:
            return [(await database.exec_driver_sql(query)).one() for query in queries]


@asynccontextmanager
async def running_bench(*, busy: bool, postgres: Path | None) -> AsyncIterator[Bench]:
    """It runs on SQLite, unless it is given the folder of PostgreSQL's programs."""
    with (
        tempfile.TemporaryDirectory() as folder,
        private_server(postgres) if postgres else nullcontext(f"sqlite:///{folder}/limits.db") as url,
    ):
        database = create_async_engine(driver_url(url), poolclass=NullPool, isolation_level="AUTOCOMMIT")
        async with FakeDiscord() as discord:
            # A GM, because they are never asked to slow down.
            bystander = discord.channel().member("bystander", manages_server=True)
            async with BotProcess(discord, folder, ("-m", "benchmarks.limits.watched"), DATABASE_URL=url) as bot:
                await bystander("roll", dice="3d6")
                yield Bench(discord, bot, bystander, database, busy=busy)


async def answered(sending: Awaitable[Exchange]) -> Exchange:
    return await (await sending).wait(_PATIENCE)


def is_refusal(exchange: Exchange) -> bool:
    """A mistake is answered in private with plain text, and a result with an embed."""
    return bool(exchange.answer.private and not exchange.answer.body.get("embeds"))


def _reset_peak(pid: int) -> None:
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def _family(pid: int) -> list[int]:
    family = [pid]
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            family += map(int, children.read_text().split())
    return family


def _megabytes(pid: int, measure: str) -> float:
    with suppress(OSError):
        if found := re.search(rf"{measure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024 / 1e6
    return 0
