"""As much homebrew and as many counters as a campaign holds, all borne by a crowd at once."""

from benchmarks.limits.bench import Bench
from bot.game.homebrew import MAX_HOMEBREW, MAX_TEXT
from bot.game.influence import MAX_AMOUNT, MAX_DICE
from bot.game.sheet import MAX_CONDITIONS, MAX_COUNTERS

_DICE = f"{MAX_DICE}d{MAX_AMOUNT}"
_HEAVY = f"attack +{_DICE}, damage +{_DICE}, defence +1, heals {_DICE} at turn start, ends on save see 999"
_CROWD = 200


async def run(bench: Bench) -> None:
    gm = bench.gm()
    for number in range(MAX_CONDITIONS):
        await bench.prepare(gm, "homebrew condition", name=f"hex {number}", effect=_HEAVY)
    await bench.sql(
        MAX_HOMEBREW - MAX_CONDITIONS - 1,
        "INSERT INTO homebrew (guild_id, campaign_id, name, key, kind, text, effect, gm_only) "
        "SELECT guild_id, campaign_id, 'Rule ' || i, 'rule ' || i, 'rule', :text, '', false "
        "FROM n, homebrew WHERE id = (SELECT max(id) FROM homebrew)",
        text=" ".join(f"w{number:04}" for number in range(MAX_TEXT // 6)),
    )
    await bench.within("the last piece of homebrew", gm, "homebrew rule", name="Last", text="x" * MAX_TEXT)
    await bench.past("one more", gm, "homebrew rule", name="Extra", text="x")
    await bench.within(f"/rules among {MAX_HOMEBREW} pieces", gm, "rules", query="w0007 w0100")
    await bench.within("/homebrew list of them", gm, "homebrew list")

    await bench.prepare(gm, "encounter start")
    await bench.prepare(gm, "init add", name="Ogre", stats="hp=1000000", initiative=1)
    await bench.prepare(gm, "init add", name="Imp", stats="hp=9", count=_CROWD - 1, group="Imps", initiative=9)
    for number in range(MAX_COUNTERS):
        await bench.prepare(gm, "counter add", name=f"Mana {number}", max=9, who="Imps", reset="turn")
    await bench.past("one more counter", gm, "counter add", name="Extra", max=9, who="Imps")
    await bench.within(f"/counter list of {_CROWD} combatants", gm, "counter list")
    await bench.within("a turn that refills them all", gm, "init next")
    for number in range(MAX_CONDITIONS):
        await bench.prepare(gm, "condition add", target="Imps", condition=f"hex {number}")
    await bench.either(f"an attack under {MAX_CONDITIONS} conditions", gm, "attack", who="Imp 1", target="Ogre")
    await bench.either("its odds", gm, "attack", who="Imp 1", target="Ogre", odds=True)
    await bench.either("the whole crowd's attack", gm, "attack", who="Imps", target="Ogre", override=True)
    await bench.either("the crowd's saves", gm, "init next")
    await bench.either("the crowd's ticks", gm, "init next")
