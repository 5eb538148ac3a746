"""Slow work and bugs, through simcord."""

import asyncio

import pytest
from discord import AppCommandOptionType, InteractionResponseType, app_commands

from bot.errors import UserError
from bot.service.fight import vitals
from bot.service.reply import Message, Reply
from bot.store.outages import Unavailable
from bot.transport import answering
from bot.transport.answering import answer
from bot.transport.delivery import NEUTRAL, Delivery
from bot.transport.trackers import Trackers
from tests.table import text_of

OPEN, SECRET = Message(text="For everyone"), Message(text="For your eyes")
# Whatever is typed into these is for the channel anyway.
MAY_DEFER_IN_PUBLIC = {
    *("campaign create", "campaign houserule", "campaign use", "character create", "encounter end", "odds", "redo"),
    *("init join", "init next", "init round", "session end", "session start", "xp award"),
    *("loot add", "loot give", "loot reverse", "loot spend", "loot split"),
    *("shop buy", "shop remove", "shop sell", "shop stock"),
}


@pytest.mark.parametrize("public", [True, False], ids=["public placeholder", "private placeholder"])
async def test_a_deferred_answer_keeps_each_part_to_its_audience(table, monkeypatch, public):
    outcomes = {"error": UserError("For your eyes"), "public": Reply(OPEN), "both": Reply(OPEN, SECRET)}

    async def work(outcome):
        await asyncio.sleep(0.02)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    @table.env.bot.tree.command()
    async def slow(interaction, kind: str):
        await answer(interaction, work(outcomes[kind]), public=public)
        assert interaction.response.type is InteractionResponseType.deferred_channel_message

    await table.env.bot.tree.sync()
    monkeypatch.setattr(answering, "DEFER_AFTER", 0)
    for kind in outcomes:
        known = {message.id for message in table.channel.history(viewer=table.gm.member)}
        await table.gm("slow", kind=kind)
        to_caller, to_others = (
            text_of(message for message in table.channel.history(viewer=person.member) if message.id not in known)
            for person in (table.gm, table.ann)
        )
        assert to_others == ("" if kind == "error" else OPEN.text)
        assert (SECRET.text in to_caller) == (kind != "public")
        assert NEUTRAL not in to_caller


async def test_no_option_that_can_hold_a_secret_is_shown_on_a_public_placeholder(table, monkeypatch):
    """Every command is given with every text filled in, every switch on, and the last of every choice."""
    in_public = set()

    class Watched(Delivery):
        def __init__(self, interaction, *, public):
            super().__init__(interaction, public=public)
            if public:
                in_public.add(interaction.command.qualified_name)

    monkeypatch.setattr(answering, "Delivery", Watched)
    fillings = {
        AppCommandOptionType.string: "Zzyzx",
        AppCommandOptionType.boolean: True,
        AppCommandOptionType.integer: 1,
    }
    for command in table.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command) and all(
            p.type in fillings for p in command.parameters if p.required
        ):
            options = {
                option.display_name: option.choices[-1].value if option.choices else fillings[option.type]
                for option in command.parameters
                if option.type in fillings
            }
            await table.gm.member.slash(table.channel, command.qualified_name, **options)
    assert "init next" in in_public
    assert in_public <= MAY_DEFER_IN_PUBLIC


@pytest.mark.parametrize(
    ("broken", "error", "told", "hp"),
    [
        ("_change_health", KeyError(), "Nothing was changed", 30),
        ("present", KeyError(), "That was saved", 23),
        ("present", Unavailable(), "That was saved", 23),
    ],
    ids=["a bug before the commit", "a bug after it", "an outage after it"],
)
async def test_a_failure_says_whether_the_command_was_saved(table, monkeypatch, caplog, broken, error, told, hp):
    def fail(*arguments):
        raise error

    await table.gm("encounter start")
    await table.gm("init add", name="Orc", stats="hp=30")
    monkeypatch.setattr(vitals, broken, fail)
    failed = await table.gm("damage", target="Orc", amount="7")
    assert told in failed.private
    assert ("nothing was changed" in failed.text.lower()) == (hp == 30)
    assert ("Reference" in failed) == ("KeyError" in caplog.text) == isinstance(error, KeyError)
    assert await table.gm.stat("Orc") == hp
    caplog.clear()


@pytest.mark.parametrize("first", [None, SECRET], ids=["the response", "a follow-up"])
async def test_a_reply_that_discord_finds_malformed_gives_way_to_the_truth(table, monkeypatch, caplog, first):
    await table.gm("encounter start")
    await table.gm("init add", name="Orc", stats="hp=30")
    monkeypatch.setattr(vitals, "present", lambda done: Reply(Message(text="x" * 2001), first))
    failed = await table.gm("damage", target="Orc", amount="7")
    assert "That was saved" in failed.private
    assert "50035" in caplog.text
    caplog.clear()


async def test_a_file_that_discord_finds_too_large_is_explained(table):
    await table.gm("encounter start")
    table.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    assert "that one is larger" in (await table.gm("encounter export")).private


async def test_a_bug_in_what_follows_a_reply_is_logged_and_brings_no_second_answer(table, monkeypatch, caplog):
    await table.gm("encounter start")
    await table.gm("init add", name="Orc", stats="hp=30")
    monkeypatch.setattr(Trackers, "follow_up", None)
    hurt = await table.gm("damage", target="Orc", amount="7")
    assert (len(hurt.messages), hurt.private) == (1, "")
    assert "what follows from it failed" in caplog.text
    caplog.clear()
