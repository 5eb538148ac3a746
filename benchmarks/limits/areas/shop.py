"""A full shop, full pockets, and a recap of as much as one tells."""

from benchmarks.limits.bench import Bench
from bot.game.treasure import MAX_AMOUNT, MAX_HOLDINGS
from bot.limits import MAX_ITEMS, MAX_NOTE_LENGTH
from bot.service.records.recaps import MOST_NOTES


async def run(bench: Bench) -> None:
    gm = bench.gm()
    await bench.prepare(gm, "character create", name="Ayla", stats="hp=40")
    await bench.prepare(gm, "loot add", gold=MAX_AMOUNT, who="Ayla")
    newest = "FROM n, characters c WHERE c.id = (SELECT max(id) FROM characters)"
    await bench.sql(
        MAX_ITEMS,
        "INSERT INTO items (guild_id, campaign_id, name, key, properties, price) "
        f"SELECT guild_id, campaign_id, 'Ware ' || i, 'ware ' || i, 'heavy PA vs PD, 5 weapon', 5 {newest}",
    )
    await bench.sql(
        MAX_HOLDINGS - 1,
        "INSERT INTO balances "
        "(guild_id, campaign_id, character_id, holder, asset, name, key, amount, value) "
        f"SELECT guild_id, campaign_id, c.id, c.id, 'item', 'Ware ' || i, 'ware ' || i, 1, 5 {newest}",
    )
    await bench.within(f"/shop list of {MAX_ITEMS:,} wares", gm, "shop list")
    await bench.within("/shop buy among them", gm, "shop buy", item="Ware 77", quantity=1_000_000)
    await bench.within("/shop sell among them", gm, "shop sell", item="Ware 77")
    await bench.within("/loot list of all that can be held", gm, "loot list")
    await bench.within("/character export with it all", gm, "character export")
    await bench.prepare(gm, "encounter start")
    await bench.prepare(gm, "init join")
    await bench.prepare(gm, "init add", name="Orc", stats="hp=900")
    await bench.within("/item use with full hands", gm, "item use", item="Ware 7", who="Ayla", target="Orc")
    await bench.past("one more ware", gm, "shop stock", item="Extra", price=1)
    await bench.past("ten times the thresholds", gm, "campaign settings", xp_thresholds=" ".join(map(str, range(600))))

    await bench.prepare(gm, "session start")
    await bench.prepare(gm, "note add", text="word " * (MAX_NOTE_LENGTH // 5))
    await bench.sql(
        MOST_NOTES,
        "INSERT INTO notes (guild_id, campaign_id, at, gm_only, text, folded) "
        "SELECT guild_id, campaign_id, at, gm_only, text, folded FROM n, notes WHERE id = (SELECT max(id) FROM notes)",
    )
    await bench.within(f"a recap of {MOST_NOTES:,} long notes", gm, "session recap")
