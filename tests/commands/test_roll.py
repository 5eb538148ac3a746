import asyncio
from contextlib import asynccontextmanager, contextmanager
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.dice import roll
from bot.embeds.dice import roll_card
from bot.errors import UserError
from bot.service import secrets
from bot.service.caller import Caller, Press
from bot.service.rolling import rolls
from bot.service.rules_service import RulesService
from bot.settings import DEFAULT_GAME
from bot.store.database import Database
from bot.transport.components import Controls
from tests.limits import check_message
from tests.table import Answer, Faces, controls_of

LONG_LABEL = "for the glory of the seven lost kingdoms beyond the western sea, and also for lunch"


def description(answer):
    return answer.messages[0].embeds[0].description


@contextmanager
def outage(table):
    @asynccontextmanager
    async def refuse(*_claim, **_options):
        raise UserError("The database is not answering.")
        yield

    table.rules.scenes.forget()
    with patch.multiple(table.rules.database, read=refuse, write=refuse):
        yield


async def test_every_die_is_shown_and_marked(table):
    kept = await table.ann("roll", dice="4d6k3+2", faces=[6, 2, 4, 3])
    assert description(kept) == "4d6k3 **[6]** ~~(2)~~ [4] [3] + 2 = **15**"
    assert 'Read "k3" as: keep the highest 3.' in kept.public
    chained = await table.ann("roll", dice="2d6ro2!", faces=[2, 1, 6, 3])
    assert description(chained) == "2d6ro2! ~~(2r)~~ **[6!]** [3] **[1]** = **10**"
    passed = await table.ann("roll", dice="1d20+5>=15", faces=[10])
    failed = await table.ann("roll", dice="1d20+5>=15", faces=[9])
    assert "success by 0" in passed.public
    assert "failure by 1" in failed.public
    assert passed.messages[0].embeds[0].colour != failed.messages[0].embeds[0].colour


async def test_labels_are_shown_as_typed_and_mistakes_are_private(table):
    for label in ("@everyone", "**x", "2*3*4", "<@1> [a](b) `c`"):
        answer = await table.ann("roll", dice=f"1d20 # {label}", label=label, faces=[7])
        assert answer.public.count(label) == 2
    for dice in ("1d1e1", "9999999d9999999", "(" * 900, "9" * 400, "1d0", "1/0", "fireball", "1d6+@pa"):
        assert (await table.ann("roll", dice=dice, faces=[])).refused


async def test_a_huge_roll_keeps_every_total(table):
    answer = await table.ann("roll", dice="20 500d100", faces=[face for face in range(1, 21) for _ in range(500)])
    assert len(answer.messages) == 1
    assert [line.rpartition(" = ")[2] for line in description(answer).split("\n")] == [
        f"**{500 * face}**" for face in range(1, 21)
    ]


async def test_the_channels_game_remarks_on_plain_dice(table):
    assert "Critical for" in await table.ann("roll", dice="3d6+4", faces=[6, 6, 2])
    assert "Critical for" not in await table.ann("roll", dice="3d6mi2", faces=[6, 6, 2])
    second = await table.ann("roll", dice="1d4; 3d6; 1d4", faces=[2, 6, 6, 2, 2])
    assert "Critical for" in description(second).split("\n")[2]
    await table.gm("encounter start", game="freeform")
    assert "Critical for" not in await table.ann("roll", dice="3d6", faces=[6, 6, 2])


async def test_without_the_database_public_rolls_go_on_and_secrets_stay_secret(table):
    with outage(table):
        assert "= 14" in (await table.ann("roll", dice="3d6", faces=[6, 6, 2])).public
        unkept = await table.ann("roll", dice="1d20", label=LONG_LABEL, faces=[17])
        assert "= 17" in unkept.public
        assert "Roll again" not in unkept
        for visibility in ("private", "gm", "blind"):
            lost = await table.ann("roll", dice="1d20", visibility=visibility, faces=[17])
            assert lost.refused
            assert "17" not in lost


async def test_roll_again_outlives_a_restart_and_rolls_for_whoever_presses(table):
    short = await table.ann("roll", dice="d% # 5%3A: odd", faces=[50])
    long = await table.ann("roll", dice="1d20+1", label=LONG_LABEL, faces=[5])
    await table.restart()
    assert (await table.bob.press(short, "Roll again", faces=[61])).public.startswith("bob\n5%3A: odd: 1d% [61] = 61")
    again = await table.bob.press(long, "Roll again", faces=[8])
    assert f"bob\n{LONG_LABEL}\n1d20 [8] + 1 = 9" in again.public
    assert "= 3" in (await table.ann.press(again, "Roll again", faces=[2])).public


async def test_a_private_roll_is_the_rollers_to_reveal_once(table):
    rolled = await table.ann("roll", dice="1d20", label="lying", visibility="private", faces=[17])
    assert rolled.public == "ann rolled in private."
    assert "= 17" in rolled.private
    again = await table.ann.press(rolled, "Roll again", faces=[13])
    assert again.public == "ann rolled in private."
    stamp = controls_of(rolled.messages[0])[0]["custom_id"].rpartition(":")[2]
    gm = Caller(table.gm.member.id, "gm", table.guild.id, table.channel.id, 1, manages_server=True)
    with pytest.raises(UserError, match="not for you"):
        await secrets.read(table.rules, gm, Press((stamp,)))
    await table.restart()
    assert "lying\n1d20 [17] = 17" in (await table.ann.press(rolled, "Reveal")).public
    assert (await table.ann.press(rolled, "Reveal")).refused


async def test_the_gm_reads_secret_rolls_with_a_button(table):
    shared = await table.ann("roll", dice="1d20", visibility="gm", faces=[17])
    blind = await table.ann("roll", dice="20 500d100", label=LONG_LABEL, visibility="blind", faces=[3] * 10_000)
    assert "17" in shared.private
    assert "17" not in shared.public
    assert "1500" not in blind
    await table.restart()
    assert (await table.bob.press(shared, "Read (GM)")).refused
    assert "= 17" in (await table.gm.press(shared, "Read (GM)")).private
    assert (await table.ann.press(blind, "Read (GM)")).refused
    again = await table.ann.press(blind, "Roll again", faces=[5] * 10_000)
    assert "2500" not in again
    read = await table.gm.press(again, "Read (GM)")
    assert not read.public
    revealed = await table.gm.press(read, "Reveal")
    assert "ann, revealed by gm" in revealed.public
    assert revealed.public.count("= 2500") == 20


async def test_rolling_in_a_dm(table):
    user = table.env.create_user("cat")
    table.faces.script = [17, 13, 11]
    public = Answer(await user.slash("roll", dice="1d20", label=LONG_LABEL))
    assert "= 13" in Answer(await user.click(public.messages[0], label="Roll again")).public
    assert Answer(await user.slash("roll", dice="1d20", visibility="blind")).refused
    assert Answer(await user.slash("roll", dice="1d20+@pa")).refused
    private = Answer(await user.slash("roll", dice="1d20", visibility="private"))
    assert "11" not in private.public
    assert "= 11" in Answer(await user.click(private.messages[0], label="Reveal")).public
    for name in ("roll", "odds", "macro"):
        sent = table.env.bot.tree.get_command(name).to_dict(table.env.bot.tree)
        assert (sent["contexts"], sent["integration_types"]) == ([0, 1, 2], [0, 1])


async def test_stats_are_the_rollers_own_and_closed_ones_stay_closed(table):
    await table.ann("character create", name="Ayla", stats="height=2 pa=3 hp=40")
    first = await table.ann("roll", dice="1d6+@height+@PA", faces=[4])
    assert "= 9\nStats are Ayla's." in first.public
    assert "@pa" in (await table.ann("roll", dice="1d6+@luck", faces=[])).private
    await table.gm("encounter start")
    await table.gm("init add", name="Orc", stats="height=1 pa=7 hp=30", initiative=9)
    await table.gm("init add", name="Wolf", stats="height=1 pa=1 hp=9", side="party", controller=table.bob)
    await table.gm("init edit", name="Orc", initiative=99)
    await table.gm("init next")
    assert "= 9" in (await table.ann.press(first, "Roll again", faces=[4])).public
    assert "= 6\nStats are Wolf's." in (await table.bob.press(first, "Roll again", faces=[4])).public
    assert (await table.person("cat").press(first, "Roll again", faces=[])).refused
    assert "visibility:private" in (await table.gm("roll", dice="1d6+@pa", faces=[])).private
    secret = await table.gm("roll", dice="1d6+@pa", visibility="private", faces=[4])
    assert "= 11" in secret.private
    assert secret.public == "gm rolled in private."
    assert not (await table.gm("odds", dice="1d6+@pa")).public


async def test_suggestions_judge_the_text_and_never_change_it(table):
    async def offered(text):
        return await table.ann.member.autocomplete(table.channel, "roll", "dice", text)

    assert await offered("3D6 + 2 ") == [{"name": "3D6 + 2  ✓ valid", "value": "3D6 + 2 "}]
    for text in ("3d6+", "1d6+@pa", "1+" * 50):
        (choice,) = await offered(text)
        assert choice["value"] == text
        assert "✗" in choice["name"]
    assert await offered("1+" * 50 + "1") == []
    assert "1d20" in await table.ann.complete("roll", "dice")


words = st.text(st.sampled_from("a *_`\\:%😀\n<@#"), max_size=300)
terms = st.builds(
    "{}d{}{}".format,
    st.sampled_from([1, 3, 40]),
    st.sampled_from([2, 6, 1_000_000]),
    st.sampled_from(["", "k2", "!", "!!", "r1", "t2f1", "*99999999999", "[**]"]),
)
clauses = st.builds(
    "{}{}{} # {}".format,
    st.sampled_from(["", "5#", "33#"]),
    st.lists(terms, min_size=1, max_size=3).map("-".join),
    st.sampled_from(["", "+0>3d6"]),
    words,
)


@settings(max_examples=60)
@given(st.lists(clauses, min_size=1, max_size=3).map(";".join), words)
@example("100#-999999999999999999", "*" * 300)
@example("10#3d6 # " + "*" * 990, "*" * 300)
@example("+".join(f"1d6k{count}" for count in range(130)), "")
def test_every_roll_fits_a_message(expression, label):
    try:
        result = roll(expression, Faces())
    except UserError:
        return
    remarks = dict.fromkeys(range(min(10, len(result.rolls))), "x" * 100)
    card = roll_card("n" * 32, result, label[: rolls.MAX_LABEL], remarks, result.notes)
    check_message(None, [card], [])
    assert all(f"**{total}**" in card.description for total in result.totals)


def test_every_roll_again_button_fits_its_id(database_url):
    rules = RulesService(Database(database_url), Faces(), DEFAULT_GAME)
    stamps = iter(range(2**62, 2**63))

    @settings(max_examples=60)
    @given(st.text(st.sampled_from("a:%😀"), max_size=90), st.sampled_from(["public", "private"]))
    @example("a" * 76, "private")
    @example("a" * 77, "private")
    def check(label, visibility):
        reply = runner.run(rolls.roll(rules, Caller(1, "ann", None, 1, next(stamps)), "1d20", label, visibility))
        runner.run(fits(reply.private or reply.public))

    async def fits(message):
        assert message.controls[-1].label == "Roll again"
        check_message(message.text, message.embeds, Controls(message.controls).to_components())

    with asyncio.Runner() as runner:
        runner.run(rules.database.open())
        try:
            check()
        finally:
            runner.run(rules.database.close())
