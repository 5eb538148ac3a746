"""The private parts of discord.py that `bot/transport/internals.py` relies on."""

from types import SimpleNamespace

import discord
import pytest

from bot.service.reply import Button, Message, Reply
from bot.transport.delivery import Delivery, contents
from bot.transport.internals import role_ids


def test_a_member_s_roles_are_known_with_nothing_in_the_cache():
    state = SimpleNamespace(store_user=lambda data: SimpleNamespace(id=1))
    member = discord.Member(data={"user": {}, "roles": ["7", "5"], "flags": 0}, guild=None, state=state)
    assert set(role_ids(member)) == {5, 7}


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(
    "message",
    [
        Message(text="@everyone"),
        Message([discord.Embed(title="Hit")], [Button("Undo", "undo", (1,))], text="Up", ping=(5,), ping_roles=(6,)),
    ],
)
async def test_a_plain_reply_is_the_request_that_send_message_would_make(table, message, private):
    ids = []

    @table.env.bot.tree.command(name="probe")
    async def command(interaction, ours: bool):
        if ours:
            delivery = Delivery(interaction, public=False)
            await delivery.send(Reply(private=message) if private else Reply(message), saved=True)
            ids.append(delivery.posted)
        else:
            await interaction.response.send_message(**contents(message), ephemeral=private)

    await table.env.bot.tree.sync()
    answers = [await table.ann("probe", ours=ours) for ours in (True, False)]
    ours, theirs = (one.json for one in table.env.http_requests if one.path.endswith("/callback"))
    assert ours == theirs | {"data": {key: value for key, value in theirs["data"].items() if value}}
    assert ids == [None if private else answers[0].messages[0].id]
