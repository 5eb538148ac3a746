"""In a fight the bot does what was meant, or says what it understood."""

from bot.service.caller import Caller, Typing
from bot.service.fight import history

HIT = [3, 3, 3, 2]


async def test_attacks_go_where_they_were_meant(duel):
    gm, ann = duel.gm, duel.ann
    await ann("weapon add", name="Balm", properties="0 damage, heal other")
    await ann("attack", target="Tam", weapon="Balm", faces=[6, 6, 5])
    assert "with Flail" in await ann("attack", target="Ghoul", faces=HIT)
    assert "Replaced Tam's Balm" in await ann("weapon add", name="balm", properties="0 damage, heal other x2")

    await gm("init next")
    assert "cannot rest while enemies stand" in await ann("rest", kind="long")
    await gm("init next")
    refusal = await gm("attack", target="Ghoul")
    assert "both attacker and target" in refusal
    assert refusal.refused
    await gm("damage", target="Tam", amount="30")
    assert "Tam was already defeated" in await gm("attack", target="Tam", faces=[1, 1, 2])


async def test_a_crowd_acts_as_far_as_it_can(duel):
    gm = duel.gm
    await gm("init add", name="Imp", count=3, group="yes", stats="hp=5", initiative=3)
    await gm("weapon add", who="Imp 1-2", name="Fork", properties="2 weapon")
    answer = await gm("attack", who="Imps", target="Tam", weapon="Fork", faces=[1, 1, 2] * 2)
    assert "0 of 2 hit" in answer
    assert "Imp 3 has no such weapon" in answer
    # Three checks, and one roll for the opponent.
    await gm("check", who="Imps", skill="mislead vs see", against="Tam", faces=[3] * 12)
    assert "Imp 4 joins" in await gm("init add", name="Imp", stats="hp=5", initiative=2)

    await gm("init add", name="Lurker", count=2, group="yes", hidden=True, stats="hp=9", initiative=30)
    await gm("init add", name="Rat", count=2, group="Lurkers", stats="hp=3")
    card = (await gm("init next")).public
    assert "Rats" in card
    assert "Lurker" not in card
    assert (await duel.ann.fight())["combatants"]["Rat 1"]["group"] == "Rats"
    assert (await gm.fight())["combatants"]["Rat 1"]["group"] == "Lurkers"


async def test_a_name_alone_brings_what_it_names(table):
    gm = table.gm
    await table.ann("character create", name="Bram", stats="hp=31")
    await gm("encounter start")
    await gm("init add", name="Troll", stats="hp=70", save=True, initiative=1)
    await gm("init add", name="bram", initiative=3)
    assert await table.ann.stat("Bram") == 31
    answer = await gm("init add", name="Trol", initiative=2)
    assert "Trol is a blank sheet" in answer
    assert "Did you mean Troll?" in answer
    assert "For the ready-made one" in await gm("init add", name="Goblin", initiative=5)
    assert "not the character Bram" in await gm("init add", name="Bram", stats="hp=2", initiative=4)


async def test_an_edit_adds_when_asked_and_shows_what_it_did(duel):
    gm = duel.gm
    await gm("damage", target="Tam", amount="15")
    for signed in ("hp=+10", "hp+10"):
        assert "hp+=10 to add 10, or hp=10 to set it" in (await gm("init edit", name="Tam", stats=signed)).private
    assert "hp-=4" in (await gm("init edit", name="Tam", stats="hp -4")).private
    first = await gm("init edit", name="Tam", stats="height+=1, hp += 10 pa-=2 MD +3")
    assert "height 2 → 3" in first
    assert "hp 15/30 → 25/40; pa 2 → 0; md none → 3" in first
    await gm("init edit", name="Tam", stats="hp+=5")
    await gm.press(first, "Undo")
    assert (await gm.stat("Tam"), await gm.stat("Tam", "max_hp")) == (20, 35)
    lowered = await gm("init edit", name="Tam", stats="hp=12")
    assert "had lost 15 hp" in lowered
    assert "hp=12/12" in lowered


async def test_hit_points_can_stop_at_zero_and_a_save_is_remembered(duel):
    gm = duel.gm
    assert "scratched (29/30)" in await gm("damage", target="Tam", amount="1")
    await gm("damage", target="Ghoul", amount="100")
    assert await gm.stat("Ghoul") == -20
    await gm("campaign houserule", rule="hp-floor", value="on")
    await gm("heal", target="Ghoul", amount="5")
    assert await gm.stat("Ghoul") == 5
    await gm("damage", target="Ghoul", amount="9")
    assert await gm.stat("Ghoul") == 0

    await gm("init next")
    assert "save ends" in await gm("condition add", target="Tam", condition="slowed", until="save ends")
    for _ in range(2):
        assert "Tam may save against slowed" in await gm("init next")
    assert "slowed (save ends)" in await gm("status", who="Tam")


async def test_undo_names_its_choices_and_always_has_a_way_on(table):
    gm, ann = table.gm, table.ann
    await ann("character create", name="Tam", stats="hp=30")
    await gm("encounter start")
    await ann("init join", initiative=9)
    await gm("init add", name="Rat", stats="hp=50", initiative=1)
    await gm("damage", target="Tam", amount="20")
    await ann("attack", target="Rat", faces=[6, 5, 4, 1])
    await ann("attack", target="Rat", faces=[1, 1, 2])
    caller = Caller(gm.member.id, "gm", table.guild.id, table.channel.id, 1, manages_server=True)
    labels = [option.label for option in await history.suggest(table.rules, caller, Typing(""))]
    assert labels[:2] == ["1 back: Tam attacks Rat: miss (just now)", "2 back: Tam attacks Rat: 6 damage (just now)"]
    assert "6 damage" in await gm("undo", action="2")

    summary = await gm("encounter end")
    await gm.press(summary, "Long rest")
    await gm.press(summary, "Reopen")
    assert await gm.stat("Tam") == 30
    assert "Undone Tam rests" in await gm("undo")
    assert await gm.stat("Tam") == 10
    await gm("redo")
    assert await gm.stat("Tam") == 30
    assert "in a fight again" in (await gm.press(summary, "Short rest")).private


async def test_an_edit_from_another_channel_is_undone_there(table):
    gm, ann, inn = table.gm, table.ann, table.guild.create_text_channel("inn")
    await ann("character create", name="Tam", stats="hp=30")
    await gm("encounter start")
    await ann("init join", initiative=9)
    await gm("damage", target="Tam", amount="7")
    await ann.at(inn)("character edit", stats="pa=4")
    assert "7 damage to Tam" in await gm("undo")
    assert (await gm.stat("Tam"), await gm.stat("Tam", "pa")) == (30, 4)
    await ann.at(inn)("undo")
    assert await gm.stat("Tam", "pa") == 0


async def test_undoing_an_old_hit_replays_what_came_after(duel):
    gm = duel.gm
    first = await duel.ann("attack", target="Ghoul", faces=HIT)
    await gm("heal", target="Ghoul", amount="5")
    await duel.ann("attack", target="Ghoul", faces=[3, 3, 3, 1])
    await gm.press(first, "Undo")
    ghoul = (await gm.fight())["combatants"]["Ghoul"]
    assert ghoul["stats"]["hp"] == 70
    assert [condition["name"] for condition in ghoul["conditions"]] == ["down"]


async def test_wolves_answer_to_wolfs(table):
    gm = table.gm
    await gm("encounter start")
    await gm("init add", name="Wolf", stats="hp=9", count=2, group="yes", initiative=3)
    await gm("init add", name="Cub", stats="hp=9", group="Wolfs")
    await gm("damage", target="Wolfs", amount="1")
    await gm("damage", target="wolves", amount="1")
    assert (await gm.stat("Wolf 2"), await gm.stat("Cub")) == (7, 7)


async def test_a_speed_that_looks_like_feet_is_kept_and_questioned(table):
    gm, advice = table.gm, "For 30 feet, write speed=6"
    await gm("encounter start", game="fifth")
    assert advice in await table.ann("character create", name="Tam", stats="hp=9 speed=30")
    added = await gm("init add", name="Wolf", stats="hp=9 speed=30")
    assert (advice in added.private, "feet" in added.public) == (True, False)
    for speed, doubted in ((15, False), (20, True), (21, False)):
        edited = await gm("init edit", name="Wolf", stats=f"speed={speed}")
        assert ("feet" in edited.private, "feet" in edited.public) == (doubted, False)


async def test_a_homebrew_condition_is_worded_to_suit_its_name(duel):
    for name, said in {"grave chill": "affected by grave chill", "on fire": "on fire", "dazzled": "dazzled"}.items():
        await duel.gm("homebrew condition", name=name, effect="attack -1")
        assert f"Tam is {said}" in await duel.gm("condition add", target="Tam", condition=name)
        assert f"Tam is no longer {said}" in await duel.gm("condition remove", target="Tam", condition=name)
