"""One member who sends the same costly thing many times at once."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from itertools import cycle

from benchmarks.limits.areas.fights import HALF, STATS, WEAPONS, place_two_hosts
from benchmarks.limits.areas.files import heroes
from benchmarks.limits.areas.maps import cavern
from benchmarks.limits.bench import CHANNELS, Bench, answered
from bot.limits import MAX_CHARACTERS
from tests.fake_discord import Exchange

AT_ONCE = 100


async def run(bench: Bench) -> None:
    await _on_the_largest_map(bench)
    await _in_many_channels(bench)
    await _in_a_full_campaign(bench)


async def _bursts(bench: Bench, sends: Mapping[str, Callable[[], Awaitable[Exchange]]], count: int = AT_ONCE) -> None:
    for label, send in sends.items():
        async with bench.case(f"{label}, {count} at once"):
            await asyncio.gather(*(answered(send()) for _ in range(count)))


async def _in_many_channels(bench: Bench) -> None:
    gms = bench.gm_in_many_channels()
    for gm in gms:
        await bench.prepare(gm, "encounter start")
        await bench.prepare(gm, "init add", name="Orc", count=2 * HALF, group="Horde", stats=STATS, weapon=WEAPONS)
    turns = cycle(gms)
    sends = {
        "/init next in full fights": lambda: next(turns).send("init next"),
        "200 attack one": lambda: next(turns).send("attack", who="Horde", target="Orc 1", override=True),
        "damage to 200": lambda: next(turns).send("damage", target="Horde", amount="1"),
        "/undo": lambda: next(turns).send("undo"),
    }
    await _bursts(bench, sends, CHANNELS)


async def _in_a_full_campaign(bench: Bench) -> None:
    gm = bench.gm()
    await bench.prepare(gm, "character import", file=heroes(MAX_CHARACTERS))
    sends = {f"/{command}": partial(gm.send, command) for command in ("character list", "xp show", "loot list")}
    sends["suggestions of a character"] = partial(gm.type, "damage", "target", "Hro")
    sends["suggestions of a rule"] = partial(gm.type, "rules", "query", "knok down")
    sends["1,000 dice"] = partial(gm.send, "roll", dice="1000d6kh500")
    await _bursts(bench, sends)


async def _on_the_largest_map(bench: Bench) -> None:
    gm = bench.gm()
    await bench.prepare(gm, "encounter start")
    await bench.prepare(gm, "map create", file=cavern(750))
    await place_two_hosts(bench, gm)
    await bench.prepare(gm, "init next")
    card = (await bench.prepare(gm, "encounter show")).answer
    sends = {
        "suggestions of a target": partial(gm.type, "attack", "target", "El"),
        "the Act button": partial(gm.press, card, "Act"),
        "the Move button": partial(gm.press, card, "Move"),
        "/status": partial(gm.send, "status", who="Orc 1"),
        "/map show": partial(gm.send, "map show"),
        "/encounter export": partial(gm.send, "encounter export"),
        "/attack odds:true": partial(gm.send, "attack", who="Orc 1", target="Elf 1", odds=True),
        "/attack": partial(gm.send, "attack", who="Orc 1", target="Elf 1", override=True),
    }
    await _bursts(bench, sends)
