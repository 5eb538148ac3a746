from bot.store import journal
from cogs.trackers import UNDONE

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
    assert "5 damage to Ghoul, slowed on Ghoul" in undone.public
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


async def test_a_turn_that_has_been_built_on_is_not_undone_alone(duel):
    card = await duel.gm("init next")
    await duel.ann("attack", target="Ghoul", faces=HIT)
    assert "Undo the later actions first" in await duel.gm.press(card, "Undo")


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
