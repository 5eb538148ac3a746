"""The largest fights, and commands that reach everybody in them."""

from functools import partial

from benchmarks.limits.areas.files import heroes
from benchmarks.limits.bench import Bench, answered
from bot.game.encounter import MAX_COMBATANTS
from bot.game.sheet import MAX_CONDITIONS, MAX_WEAPONS
from bot.limits import MAX_CHARACTERS
from bot.rulesets import games
from tests.fake_discord import Member

HALF = MAX_COMBATANTS // 2
STATS = "height=2 hp=100000"
WEAPONS = "; ".join(f"Axe {n}: {n} weapon, range 5/10" for n in range(1, MAX_WEAPONS + 1))


async def run(bench: Bench) -> None:
    await _horde(bench)
    await _cards(bench)
    await _party(bench)
    for game in games().values():
        gm, foe = bench.gm(), next(iter(game.foes))
        await bench.prepare(gm, "encounter start", game=game.book.key)
        await bench.prepare(gm, "init add", name=foe, count=MAX_COMBATANTS, group="Horde")
        await bench.prepare(gm, "init next")
        orders = {"who": "Horde", "override": True}
        await bench.either(f"{game.book.key}: 200 attack one", gm, "attack", target=f"{foe} 1", **orders)
        await bench.either("200 attack 200", gm, "attack", target="Horde", **orders)
        await bench.either("the odds of that", gm, "attack", target="Horde", odds=True, **orders)
        ten = {"who": f"{foe} 11", "target": f"{foe} 1-10", "override": True}
        await bench.past("the odds of 1d20000 on ten", gm, "attack", odds=True, bonus="1d20000", **ten)
        await bench.within("the next round", gm, "init next")


async def _horde(bench: Bench) -> None:
    gm = bench.gm()
    weapons = "; ".join(["Flail: 1 weapon, whirl 7x7", *(f"Axe {n}: 5 weapon, knock" for n in range(1, MAX_WEAPONS))])
    await bench.prepare(gm, "encounter start")
    await bench.past("ten times the combatants", gm, "init add", name="Orc", count=10 * MAX_COMBATANTS)
    for name in ("Orc", "Elf"):
        armed = {"count": HALF, "group": f"{name} host", "stats": STATS, "weapon": weapons}
        await bench.within("100 with 25 weapons each", gm, "init add", name=name, **armed)
    await bench.prepare(gm, "init next")
    everyone = "Orc host, Elf host"
    await bench.within("one whirls at 100", gm, "attack", who="Orc 1", target="Elf host", override=True)
    await bench.either("100 whirl at 100", gm, "attack", who="Orc host", target="Elf host", override=True)
    await bench.within("damage to 200", gm, "damage", target=everyone, amount="10d6")
    await bench.either("1,000 dice at each of 200", gm, "heal", target=everyone, amount="1000d6")
    for condition in list(games()["raiders3d6"].conditions)[:MAX_CONDITIONS]:
        await answered(gm.send("condition add", target=everyone, condition=condition, duration="1 round"))
    for command in ("encounter show", "init next", "init next", "init next", "undo", "encounter export"):
        await bench.within(f"/{command}, every condition on all", gm, command)
    await bench.within("/encounter end", gm, "encounter end")


async def place_two_hosts(bench: Bench, gm: Member) -> None:
    """Fill a fight that has a map. The Orcs go first."""
    for name, side, initiative, at in (("Orc", "enemy", 20, "F6"), ("Elf", "party", 1, "Z30")):
        host = {"count": HALF, "group": f"{name} host", "stats": STATS, "weapon": WEAPONS}
        await bench.prepare(gm, "init add", name=name, side=side, initiative=initiative, **host)
        await bench.prepare(gm, "map place", who=f"{name} host", at=at)


async def _cards(bench: Bench) -> None:
    gm = bench.gm()
    await bench.prepare(gm, "encounter start")
    await bench.prepare(gm, "map create", size="40x40")
    await place_two_hosts(bench, gm)
    await bench.within("the card of 100 on a map", gm, "init next")
    card = (await bench.prepare(gm, "encounter show")).answer
    labels = [control["label"] for row in card.body["components"] for control in row["components"]]
    tap = next(label for label in labels if label.startswith(("Attack ", "Close in")))
    for label in ("Act", tap):
        await bench.carried_out(f"its {label} button", partial(gm.press, card, label))


async def _party(bench: Bench) -> None:
    gm = bench.gm()
    await bench.prepare(gm, "character import", file=heroes(MAX_COMBATANTS))
    await bench.within("a party of 200 rests", gm, "rest", kind="long", who="party")
    gm = bench.gm()
    await bench.prepare(gm, "character import", file=heroes(MAX_CHARACTERS))
    await bench.past("a party of 5,000 rests", gm, "rest", kind="long", who="party")
    await bench.past("is hurt", gm, "damage", target="party", amount="1")
    await bench.within("one of them is hurt", gm, "damage", target="Hero 77", amount="1")
    await bench.either("they are given XP", gm, "xp award", amount=50_000)
    await bench.either("/xp show", gm, "xp show")
    await bench.prepare(gm, "loot add", gold=50_000)
    await bench.either("/loot split", gm, "loot split")
    await bench.either("/loot list", gm, "loot list")
    await bench.either("/undo", gm, "undo")
