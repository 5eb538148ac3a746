"""Simulated fights, and foes that play themselves."""

import asyncio

from benchmarks.limits.bench import CHANNELS, Bench, answered
from bot.game.encounter import MAX_COMBATANTS
from bot.game.rehearsal.runs import MOST_RUNS
from bot.service.rehearsal.simulating import SECONDS
from tests.fake_discord import Exchange, Member

HALF = MAX_COMBATANTS // 2


async def run(bench: Bench) -> None:
    gm = await _fight(bench, 1, "hp=20")
    await bench.past("a million runs", gm, "encounter simulate", runs=1_000_000)
    async with bench.case("20,000 duels"):
        await _finished(await gm.send("encounter simulate", runs=MOST_RUNS))
    # These must outlast the first report of progress, which brings the Stop button.
    gm = await _fight(bench, 1, "hp=300")
    async with bench.case("longer ones, stopped") as result:
        begun = await answered(gm.send("encounter simulate", runs=MOST_RUNS))
        await answered(gm.press(begun.answer, "Stop"))
        if "You stopped it" not in (await _finished(begun)).text:
            result.faults.append("it did not stop")
    gm = await _fight(bench, HALF, "hp=100000")
    await bench.either("100 against 100 who never fall", gm, "encounter simulate", runs=1)
    await _onto_a_map(bench, gm)
    await bench.either("the same on a map", gm, "encounter simulate", runs=1)
    await bench.prepare(gm, "init edit", name="Orcs, Elfs", auto=True)
    async with bench.case("both hundreds play themselves on it"):
        await answered(gm.send("init next"))
        await _paused(gm)
    await _in_many_channels(bench)
    gms = [await _fight(bench, 4, "hp=20") for _ in range(4)]
    async with bench.case("four servers simulate at once") as result:
        flood = [await one.send("encounter simulate", runs=500) for one in gms]
        if not (await answered(bench.gm().send("odds", dice="3d6"))).public:
            result.faults.append("somebody else's odds were refused")
        await asyncio.gather(*(_finished(one) for one in flood))


async def _in_many_channels(bench: Bench) -> None:
    """No command is in flight while these turns are played, and their trackers and cards drawn."""
    gms = bench.gm_in_many_channels()
    for gm in gms:
        await _fight(bench, HALF, "hp=100000", gm)
        await _onto_a_map(bench, gm)
        await bench.prepare(gm, "init edit", name="Orcs, Elfs", auto=True)
    async with bench.case(f"they play themselves in {CHANNELS} channels at once"):
        await asyncio.gather(*(answered(gm.send("init next")) for gm in gms))
        for gm in gms:
            await _paused(gm)


async def _onto_a_map(bench: Bench, gm: Member) -> None:
    await bench.prepare(gm, "map create", size="60x60")
    await bench.prepare(gm, "map place", who="Orcs", at="E5")
    await bench.prepare(gm, "map place", who="Elfs", at="Z40")


async def _finished(exchange: Exchange) -> Exchange:
    """Wait until the answer has taken the place of the progress."""
    await exchange.wait(SECONDS)
    while exchange.text.startswith("Playing"):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    return exchange


async def _paused(gm: Member) -> None:
    """Wait until a chain of automatic turns has run its length, which two hundreds do in a round."""
    async with asyncio.timeout(SECONDS):
        while (await answered(gm.send("encounter export"))).document["round"] < 2:  # noqa: ASYNC110
            await asyncio.sleep(3)


async def _fight(bench: Bench, count: int, stats: str, gm: Member | None = None) -> Member:
    gm = gm or bench.gm()
    await bench.prepare(gm, "encounter start")
    for name, side in (("Orc", "enemy"), ("Elf", "party")):
        armed = {"stats": stats, "weapon": "Axe: 4 weapon", "count": count, "group": "yes"}
        await bench.prepare(gm, "init add", name=name, side=side, **armed)
    return gm
