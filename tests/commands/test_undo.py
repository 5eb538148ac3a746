from bot.store import journal
from bot.transport.marks import UNDONE

HIT = [3, 3, 3, 2]


async def test_undo_and_redo_restore_exactly_and_roll_nothing(duel):
    gm = duel.gm
    await gm("init next")
    before = await gm.fight()
    await duel.ann("attack", target="Ghoul", faces=HIT)
    after = await gm.fight()
    await duel.restart()
    assert "Undone Tam attacks Ghoul" in (await gm("undo", faces=[])).public
    assert await gm.fight() == before
    assert "Redone Tam attacks Ghoul" in (await gm("redo", faces=[])).public
    assert await gm.fight() == after
    assert (await gm("redo")).refused


async def test_an_undo_leaves_the_dice_in_the_journal(duel):
    await duel.ann("attack", target="Ghoul", faces=HIT)
    await duel.ann("undo")
    async with duel.rules.database.read() as tx:
        (attack,) = await journal.latest(tx, duel.guild.id, duel.channel.id, "action", 5, undone=True)
        (undo,) = await journal.latest(tx, duel.guild.id, duel.channel.id, "undo", 5)
    assert attack.detail.dice == [(6, face) for face in HIT]
    assert (undo.user, undo.detail.reverses) == (duel.ann.member.id, attack.id)


async def test_undos_stack_and_a_new_action_ends_redo(duel):
    gm = duel.gm
    for amount in ("1", "2", "4"):
        await gm("damage", target="Ghoul", amount=amount)
    await gm("undo")
    await gm("undo")
    await gm("redo")
    assert await gm.stat("Ghoul") == 77
    await gm("heal", target="Ghoul", amount="1")
    assert (await gm("redo")).refused
    assert await gm.stat("Ghoul") == 78


async def test_next_undo_next_ticks_once(duel):
    gm = duel.gm
    await gm("condition add", target="Tam", condition="bleeding")
    for command in ("init next", "undo", "init next"):
        await gm(command)
    assert await gm.stat("Tam") == 29


async def test_a_player_undoes_only_their_own_latest_action(duel):
    hit = await duel.ann("attack", target="Ghoul", faces=HIT)
    assert (await duel.bob.press(hit, "Undo")).refused
    await duel.gm("damage", target="Tam", amount="1")
    assert (await duel.ann("undo")).refused
    assert (await duel.ann.press(hit, "Undo")).refused
    await duel.gm("undo")
    await duel.ann.press(hit, "Undo")
    assert await duel.gm.stat("Ghoul") == 80
    assert "already been undone" in await duel.ann.press(hit, "Undo")
    assert (await duel.bob("redo")).refused


async def test_an_earlier_action_is_undone_alone(duel):
    gm = duel.gm
    await gm("init next")
    await duel.ann("attack", target="Ghoul", faces=HIT)
    await gm("damage", target="Ghoul", amount="5")
    await gm("condition add", target="Ghoul", condition="slowed")
    await gm("init add", name="Bat", stats="hp=30", initiative=1)
    await gm("damage", target="Bat", amount="3")
    (attack,) = await gm.complete("undo", "action", "attacks")
    undone = await gm("undo", action=attack, faces=[])
    assert "May be affected" in undone.public
    assert "5 damage to Ghoul; slowed on Ghoul" in undone.public
    assert "3 damage" not in undone.public
    assert (await gm.stat("Ghoul"), await gm.conditions("Ghoul"), await gm.stat("Bat")) == (75, ["slowed"], 27)
    assert "6 of 6 action points" in await gm("status")
    await gm("redo")
    assert (await gm.stat("Ghoul"), await gm.conditions("Ghoul")) == (64, ["down", "slowed"])


async def test_a_cost_is_not_refunded_to_a_later_turn(duel):
    gm = duel.gm
    await gm("init next")
    first = await duel.ann("attack", target="Ghoul", faces=[1, 1, 1])
    await gm("init round")
    await duel.ann("attack", target="Ghoul", faces=[1, 1, 1])
    await gm.press(first, "Undo")
    assert "3 of 6 action points" in await gm("status")


async def test_an_earlier_shot_gives_back_only_its_own_ammunition(duel):
    await duel.ann("weapon add", name="Repeater", properties="1 weapon, magazine 5, load fast")
    shot = {"target": "Ghoul", "weapon": "Repeater", "faces": [1, 1, 1]}
    first = await duel.ann("attack", **shot)
    await duel.ann("attack", **shot)
    await duel.gm.press(first, "Undo")
    assert "3 of 5 attacks left" in await duel.ann("attack", **shot)


async def test_a_turn_that_has_been_built_on_is_not_undone_alone(duel):
    await duel.gm("init next")
    await duel.ann("attack", target="Ghoul", faces=HIT)
    assert "Undo the later actions first" in await duel.gm("undo", action="Round 1 begins")


async def test_undoing_the_arrival_of_whoever_is_up_passes_the_turn(duel):
    gm = duel.gm
    added = await gm("init add", name="Bat", stats="hp=3", initiative=30)
    await gm("init next")
    await gm.press(added, "Undo")
    fight = await gm.fight()
    assert (list(fight["combatants"]), fight["turn"]) == (["Tam", "Ghoul"], "Tam")


async def test_the_undone_reply_is_marked_even_after_a_restart(duel):
    hit = await duel.ann("attack", target="Ghoul", faces=HIT)
    await duel.restart()
    await duel.gm("undo")
    assert hit.result.response.content == UNDONE.strip()
    await duel.gm("redo")
    assert not hit.result.response.content


async def test_an_ended_encounter_reopens_unless_another_runs(duel):
    gm = duel.gm
    hit = await duel.ann("attack", target="Ghoul", faces=HIT)
    before = await gm.fight()
    summary = await gm("encounter end")
    assert "Reopen it first" in await gm.press(hit, "Undo")
    assert (await duel.ann.press(summary, "Reopen")).refused
    await gm("encounter start")
    assert "already running" in await gm.press(summary, "Reopen")
    await gm("undo")
    await gm.press(summary, "Reopen")
    assert await gm.fight() == before
    assert len(duel.channel.pinned_messages()) == 1


async def test_there_is_nothing_to_undo_in_a_quiet_channel(table):
    assert "nothing to undo" in await table.gm("undo")
    assert "nothing to redo" in await table.gm("redo")


async def test_an_undo_meant_for_a_deed_that_changed_nothing_leaves_the_one_before(duel):
    gm, ann = duel.gm, duel.ann
    await ann("attack", target="Ghoul", faces=HIT)
    await ann("heal", target="Tam", amount="5")
    await ann("attack", who="Tam", target="Tam", faces=[1, 1, 1])
    await ann("check", skill="see")
    assert "Tam attacks Tam" in await ann("undo")
    assert "5 healing to Tam" in await ann("undo")
    assert await gm.stat("Ghoul") == 69


async def test_a_needless_heal_between_fights_is_undone_and_redone(table):
    await table.ann("character create", name="Tam", stats="hp=30")
    await table.ann("heal", target="Tam", amount="5")
    assert "Undone 5 healing" in await table.ann("undo")
    assert "Redone 5 healing" in await table.ann("redo")


async def test_a_suggestion_is_understood_by_its_label(duel):
    for amount in ("1", "2"):
        await duel.gm("damage", target="Ghoul", amount=amount)
    await duel.gm("undo", action="2 back: 1 damage to Ghoul")
    assert await duel.gm.stat("Ghoul") == 78


async def test_whoever_comes_back_to_a_taken_name_is_numbered(duel):
    gm = duel.gm
    removed = await gm("init remove", name="Ghoul")
    await gm("init add", name="Ghoul", stats="hp=5", initiative=3)
    await gm.press(removed, "Undo", faces=[])
    assert (await gm.stat("Ghoul"), await gm.stat("Ghoul 2")) == (5, 80)


async def test_an_undo_neither_doubles_a_character_nor_overfills_the_fight(table):
    gm, ann = table.gm, table.ann
    await ann("character create", name="Tam", stats="hp=30")
    await gm("encounter start", game="raiders3d6")
    await ann("init join")
    removed = await gm("init remove", name="Tam")
    await ann("init join")
    assert "has joined again" in await gm.press(removed, "Undo")
    await ann("undo")
    await gm("init add", name="Rat", count=200, group="yes")
    assert "at most 200" in await gm.press(removed, "Undo")


async def test_whoever_comes_back_waits_for_their_place(duel):
    gm = duel.gm
    await gm("init add", name="Bat", initiative=30)
    await gm("init add", name="Rat", count=2, group="yes", initiative=12)
    removed = await gm("init remove", name="Bat, Rat 1")
    await gm("init next")
    await gm("init next")
    await gm.press(removed, "Undo")
    assert "Round 1: Ghoul" in await gm("init next")
    assert "Round 2: Bat" in await gm("init next")


async def test_a_later_action_never_falls_on_the_heir_of_an_id(duel):
    gm = duel.gm
    added = await gm("init add", name="Bat", stats="hp=9", initiative=1)
    await gm("damage", target="Bat", amount="3")
    healed = await gm("heal", target="Bat", amount="3")
    await gm.press(added, "Undo")
    await gm("init add", name="Rat", stats="hp=9", initiative=1)
    assert "have left the fight since" in await gm.press(healed, "Undo")
    assert await gm.stat("Rat") == 9


async def test_what_a_reaction_gave_back_is_not_given_back_twice(table):
    gm = table.gm
    await gm("encounter start", game="ruins2d6")
    await gm("init add", name="Kara", stats="warrior=7", weapon="melee, power 1")
    await gm("init add", name="Bandit", stats="wounds=3 fortune=4")
    hit = await gm("attack", who="Kara", target="Bandit", faces=[2, 3])
    for _ in range(2):
        await gm("act", who="Bandit", action="absorb", amount=2)
    assert await gm.stat("Bandit", "wounds") == 3 + 6 - 4
    await gm.press(hit, "Undo")
    assert (await gm.stat("Bandit", "wounds"), await gm.stat("Bandit", "fortune")) == (3, 0)


async def test_what_follows_from_a_wound_tier_is_worked_out_again(duel):
    gm = duel.gm
    await gm("weapon add", who="Tam", name="Scythe", properties="0 damage, instant kill, bleeding")
    hurt = await gm("damage", target="Ghoul", amount="25")
    await gm("attack", who="Tam", weapon="Scythe", target="Ghoul", faces=[5, 5, 5])
    await gm("init next")
    await gm("init next")
    assert await gm.stat("Ghoul") == 40 - 3
    await gm.press(hurt, "Undo")
    assert await gm.stat("Ghoul") == 60 - 2
