"""Replies take the ways that look right on Discord, which simcord alone would not tell apart."""

import asyncio

import discord
import pytest

from bot.service.reply import Button, File, Menu, Message, Option, Reply
from bot.transport import answering, marks
from bot.transport.answering import answer
from tests.table import text_of

OPEN, SECRET = Message(text="For everyone"), Message(text="For your eyes")
CONTROLS = [Button("Go", "probe"), Menu("Pick", "probe", ("menu",), [Option("One", "1")])]
RESPONSE, DEFERRAL, SILENT_DEFERRAL, EDIT = 4, 5, 6, 7


def picture(name):
    return Message(text=name, controls=CONTROLS, files=[File(f"{name}.png", b"png", f"A map of {name}")])


@pytest.fixture
async def probe(table):
    """`await probe(reply)` has a command return the reply, or with `on` a control. It also gives the requests made."""
    queued = []

    async def work(*arguments):
        await asyncio.sleep(0.001)
        return queued.pop()

    @table.env.bot.tree.command(name="probe")
    async def command(interaction, public: bool):
        await answer(interaction, work(), public=public)

    await table.env.bot.tree.sync()
    table.env.bot.get_cog("Router")._handlers["probe"] = work

    async def give(reply, *, by=table.ann, on=None, choose=False, public=False):
        queued.append(reply)
        start = len(table.env.http_requests)
        got = await (by("probe", public=public) if not on else by.choose(on, "One") if choose else by.press(on, "Go"))
        return got, [way(request) for request in list(table.env.http_requests)[start:]]

    return give


def way(request):
    if request.path.endswith("/callback"):
        return request.json["type"]
    return f"{request.method} {'original' if request.path.endswith('@original') else request.path.split('/')[1]}"


async def test_what_follows_a_private_message_is_posted_unless_the_bot_may_not(table, probe):
    both, ways = await probe(Reply(OPEN, SECRET))
    assert (both.public, both.private, ways) == (OPEN.text, SECRET.text, [RESPONSE, "POST channels"])

    menu, _ = await probe(Reply(private=Message(text="Menu", controls=CONTROLS)))
    pressed, ways = await probe(Reply(OPEN), on=menu)
    assert (pressed.text, ways) == (OPEN.text, [SILENT_DEFERRAL, "POST channels"])

    mute = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    muted, ways = await probe(
        Reply(OPEN, SECRET), by=table.ann.at(table.guild.create_text_channel("x", overwrites=mute))
    )
    assert (muted.public, ways) == (OPEN.text, [RESPONSE, "POST webhooks"])

    table.env.inject_error("POST", "/channels/*", status=403, code=50001)
    refused, ways = await probe(Reply(OPEN, SECRET))
    assert (refused.public, ways) == (OPEN.text, [RESPONSE, "POST channels", "POST webhooks"])


async def test_files_wait_for_a_deferral_and_pings_are_never_edited_in(table, probe, monkeypatch):
    for reply in (Reply(picture("cave")), Reply(private=picture("cave"))):
        shown, ways = await probe(reply)
        assert ways == [DEFERRAL, "PATCH original"]
        assert shown.result.ephemeral == bool(reply.private)
        assert [file.description for file in shown.messages[0].attachments] == ["A map of cave"]

    call = Message(text=f"{table.bob.member.mention}, your turn.", ping=(table.bob.member.id,))
    posted = [DEFERRAL, "PATCH original", "POST channels", "DELETE original"]
    assert (await probe(Reply(call)))[1] == [RESPONSE]
    assert (await probe(Reply(Message(text=call.text, ping=call.ping, files=picture("cave").files))))[1] == posted
    monkeypatch.setattr(answering, "DEFER_AFTER", 0)
    slow, ways = await probe(Reply(call), public=True)
    assert (slow.text.count("your turn"), ways) == (1, posted)
    assert list(table.env.http_requests)[-2].json["allowed_mentions"]["users"] == [table.bob.member.id]


async def test_a_public_message_is_updated_in_place_with_its_picture(table, probe, monkeypatch):
    def shown():
        history = table.channel.history(viewer=table.bob.member)
        return [(message.content, [file.filename for file in message.attachments]) for message in history]

    card, _ = await probe(Reply(update=picture("cave")))
    moved, ways = await probe(Reply(update=picture("hall"), private=SECRET), on=card)
    assert (moved.private, ways) == (SECRET.text, [SILENT_DEFERRAL, "PATCH original", "POST webhooks"])
    assert shown() == [("hall", ["hall.png"])]
    assert (await probe(Reply(update=Message(text="dark", controls=CONTROLS)), on=card))[1] == [EDIT]
    assert shown() == [("dark", [])]
    monkeypatch.setattr(answering, "DEFER_AFTER", 0)
    await probe(Reply(update=picture("pit")), on=card)
    assert shown() == [("pit", ["pit.png"])]


async def test_a_menu_is_edited_after_every_choice_so_that_it_can_be_chosen_again(table, probe):
    menu, _ = await probe(Reply(private=Message(text="Menu", controls=CONTROLS)))
    before = text_of(menu.messages)
    for _ in range(2):
        chosen, ways = await probe(Reply(private=SECRET), on=menu, choose=True)
        assert (chosen.text, ways) == (SECRET.text, [EDIT, "POST webhooks"])
    assert text_of(menu.messages) == before
    assert (await probe(Reply(private=SECRET, replace=True), on=menu, choose=True))[1] == [EDIT]


async def test_an_undo_marks_its_reply_by_a_remembered_id_and_reads_nothing(table, monkeypatch):
    monkeypatch.setattr(marks, "_SAVES_AT_ONCE", 0)
    await table.restart()
    await table.gm("encounter start")
    await table.gm("init add", name="Orc", stats="hp=30")
    old, new = [(await table.gm("damage", target="Orc", amount=amount)).messages[-1] for amount in "12"]
    await table.gm("undo")
    assert (old.content, "Undone" in new.content) == ("", True)
    await table.env.advance_time(marks.SAVE_AFTER + 1)
    await table.restart()
    await table.gm("undo")
    assert "Undone" in old.content
    await table.gm("redo")
    assert not old.content
    assert not [one for one in table.env.http_requests if one.method == "GET" and "/messages" in one.path]


async def test_mentions_in_embeds_are_written_as_names(table):
    await table.gm("character create", name="Tam", player=table.person("under_score"))
    await table.gm("note add", text=f"Ask {table.bob.member.mention} or <@123456789012345678>")
    await table.restart()
    assert r"@under\_score" in (await table.ann("character list")).messages[0].embeds[0].description
    assert "Ask @bob or <@123456789012345678>" in await table.ann("note search")


async def test_an_answer_that_something_else_gave_first_is_logged_unless_the_command_was_saved(table, caplog):
    await table.gm("encounter start")
    await table.gm("init add", name="Orc", stats="hp=30")
    table.env.inject_error("POST", "/interactions/*", status=400, code=40060)
    await table.gm.member.slash(table.channel, "damage", target="Orc", amount="1")
    assert "answered first" not in caplog.text
    table.env.inject_error("POST", "/interactions/*", status=400, code=40060)
    await table.gm.member.slash(table.channel, "roll", dice="1d6")
    assert "answered first" in caplog.text
