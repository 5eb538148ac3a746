from bot.store import bestiary

FOES = ("foes.tsv", b"Monster\tHP\tPD\tWeapon\nWight\t31\t2\tClaw: 3 weapon\nRat\t2\t\t\n")


async def test_a_creature_is_saved_changed_fought_and_deleted(table):
    gm = table.gm
    assert not (await gm("bestiary add", name="Wight", stats="hp=30", weapon="Claw: 3 weapon")).public
    changed = await gm("bestiary add", name="wight", stats="pd=2", weapon="Claw: 4 weapon")
    assert all(words in changed for words in ("Changed", "HP 30/30", "PD 2", "4 weapon"))
    assert "Axe" in await gm("bestiary add", name="Chief", ready_made="orc")
    assert await gm.complete("bestiary add", "name", "Wi") == ["Wi", "Wight"]
    assert "Wight" not in await gm("bestiary list", game="freeform")

    await gm("encounter start")
    await gm("init add", name="Wight")
    asked = await gm("bestiary delete", name="wig")
    assert "Claw" in await gm("bestiary show", name="Wight")
    await gm.press(asked, "Delete")
    assert await gm.complete("bestiary show", "name") == ["Chief"]
    assert await gm.stat("Wight") == 30


async def test_players_reach_none_of_it_even_when_they_run_a_fight(table):
    gm, ann = table.gm, table.ann
    await gm("bestiary import", file=FOES)
    await ann("encounter start")
    for verb in ("add", "show", "delete", "export"):
        assert "Only a GM" in await ann(f"bestiary {verb}", name="Wight")
        assert not await ann.complete(f"bestiary {verb}", "name")
    assert "Only a GM" in await ann("bestiary list")
    assert "Only a GM" in await ann("bestiary import", file=FOES)

    asked = await gm("bestiary delete", name="Rat")
    await gm("campaign gm", user=ann)
    assert "Only a GM" in await gm.press(asked, "Delete")


async def test_several_games_go_to_another_server_in_either_format(table):
    gm = table.gm
    await gm("bestiary add", name="Wight", stats="hp=1")
    assert "Added Rat\nReplaced Wight" in (await gm("bestiary import", file=FOES)).private
    await gm("bestiary add", name="Wight", stats="hp=9 dread=3", game="freeform")
    whole = await (await gm("bestiary export")).file()

    other = await table.other_server()
    assert "Added" in await other.gm("bestiary import", file=await (await gm("bestiary export", format="csv")).file())
    assert await (await other.gm("bestiary export")).file() == whole
    assert "Replaced Wight, Rat, Wight" in await other.gm("bestiary import", file=whole)


async def test_the_limit_holds_for_every_way_in_and_lists_page(table, monkeypatch):
    gm = table.gm
    monkeypatch.setattr(bestiary, "MAX_CREATURES", 22)
    await gm("bestiary import", file=("rats.csv", ("name\n" + "\n".join(f"Rat {n:02}" for n in range(21))).encode()))
    assert "at most 22" in await gm("bestiary import", file=FOES)
    assert not (await gm("bestiary add", name="Toad")).refused
    await gm("encounter start")
    assert "at most 22" in await gm("init add", name="Newt", save=True)
    last = await gm.press(await gm("bestiary list"), "Next")
    assert [name for name in ("Rat 19", "Rat 20", "Toad", "Wight", "Newt") if name in last] == ["Rat 20", "Toad"]
