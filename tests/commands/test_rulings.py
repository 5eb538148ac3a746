import pytest

from bot.service.fight.actions import Command
from bot.service.fight.overruling import Overrulable
from bot.service.fight.rulings import COMMANDS
from tests.table import controls_of, text_of

HIT = [5, 5, 3, 4]


@pytest.fixture
async def strict(duel):
    """It is the Ghoul's turn, and Ann must ask."""
    await duel.gm("campaign settings", overrides="ask")
    await duel.gm("init next")
    await duel.gm("init next")
    return duel


def card_of(table, asked):
    return next(one for one in table.channel.history() if one.id == asked.messages[-1].id)


def test_every_command_that_can_be_overruled_can_be_allowed():
    assert {kind for kind, _ in COMMANDS.values()} == set(Overrulable.__subclasses__())


async def test_a_request_waits_for_a_gm_and_gets_one_answer(strict):
    gm, ann = strict.gm, strict.ann
    asked = await ann.press(await ann("attack", target="Ghoul"), "Do it anyway", faces=[])
    assert f"<@{gm.member.id}>" in asked.public
    assert "/attack target:Ghoul" in asked.public
    assert "It is not Tam's turn" in asked.public
    for label in ("Allow", "Deny"):
        assert (await ann.press(asked, label, faces=[])).refused
    await strict.restart()
    allowed = await gm.press(asked, "Allow", faces=HIT)
    assert "Allowed by gm" in allowed.public
    assert not controls_of(card_of(strict, asked))
    assert await gm.stat("Ghoul") == 67
    await ann("undo")

    typed = await ann("attack", target="Ghoul", override=True, faces=[])
    assert "Denied by gm" in (await gm.press(typed, "Deny", faces=[])).public
    assert await gm.stat("Ghoul") == 80
    assert "Overruled" in await gm("attack", who="Tam", target="Ghoul", override=True, faces=HIT)
    await gm("init next")
    assert "Allow" not in await ann("attack", target="Ghoul", override=True, faces=HIT)


async def test_a_request_goes_stale_with_its_turn_or_its_target(strict):
    gm, ann = strict.gm, strict.ann
    await gm("init add", name="Rat", initiative=1)
    late, pointless = [await ann("attack", target=name, override=True) for name in ("Ghoul", "Rat")]
    for asked, cause in ((pointless, gm("init remove", name="Rat")), (late, gm("init next"))):
        await cause
        assert "gone stale" in (await gm.press(asked, "Allow", faces=[])).private
        assert "gone stale" in text_of([card_of(strict, asked)])
        assert not controls_of(card_of(strict, asked))


async def test_counters_ask_too(strict):
    gm, ann = strict.gm, strict.ann
    await gm("counter add", name="Ki", max=1, who="Tam")
    await gm("counter add", name="Luck", max=1, shared=True)
    for name in ("Ki", "Luck"):
        asked = await ann.press(await ann("counter spend", name=name, amount="3"), "Do it anyway")
        assert f"/counter spend name:{name} amount:3" in asked.public
        assert "Overruled" in (await gm.press(asked, "Allow")).public


async def test_a_request_from_hiding_names_nobody(strict):
    gm, bob = strict.gm, strict.bob
    await gm("init add", name="Spy", weapon="Dirk: 3 weapon", hidden=True, controller=bob, initiative=1)
    asked = await bob("attack", target="Tam", who="Spy", override=True, faces=[])
    assert asked.result.ephemeral
    assert (await strict.ann.press(asked, "Read (GM)")).refused
    assert "who:Spy" in (await gm.press(asked, "Read (GM)")).private
    allowed = await gm.press(asked, "Allow")
    assert "Spy" not in asked.public + allowed.public
    assert (await strict.ann.press(allowed, "My result")).refused
    assert "Spy" in (await bob.press(allowed, "My result")).private


async def test_healing_asks_too_and_the_fights_runner_may_answer(table):
    await table.gm("campaign settings", overrides="ask")
    await table.bob("encounter start", game="fifth")
    await table.bob("init add", name="Orc", stats="hp=5")
    await table.bob("condition add", target="Orc", condition="dead")
    asked = await table.ann.press(await table.ann("heal", target="Orc", amount="3"), "Do it anyway")
    assert f"<@{table.bob.member.id}>" in asked.public
    assert "Overruled" in (await table.bob.press(asked, "Allow")).public


async def test_what_was_tried_on_the_card_is_told_there_once_allowed(strict):
    gm, ann = strict.gm, strict.ann
    card = await gm("init next")
    menu = await ann.press(card, "Attack")
    await gm("condition add", target="Tam", condition="stunned")
    objection = await (ann.submit(menu) if menu.result.modal else ann.choose(menu, ""))
    allowed = await gm.press(await ann.press(objection, "Do it anyway"), "Allow")
    assert "Allowed by gm" in allowed
    assert "Tam attacks Ghoul" in text_of([strict.card])


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        (Command(verb="attack", item=True, weapon="Potion", target="Tam"), "/item use item:Potion target:Tam"),
        (Command(verb="attack", weapon="Flail", target="Ghoul"), "/attack target:Ghoul weapon:Flail"),
        (Command(verb="walk", to="C3"), "/move to:C3"),
    ],
)
def test_a_request_quotes_the_command_by_its_real_name(command, typed):
    assert command.typed_as == typed
