"""The private parts of discord.py that `bot/transport/internals.py` relies on."""

import json
from types import SimpleNamespace

import discord
import pytest

from bot.service.reply import Button, Message, Reply
from bot.transport.delivery import Delivery, contents
from bot.transport.internals import quicken_json, role_ids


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


@pytest.mark.parametrize("text", ["plain", 'Zoë "🎲"\n', "half an emoji \ud83c"])
def test_the_quicker_json_is_where_discord_py_looks_and_reads_and_writes_the_same(monkeypatch, text):
    for hook in ("_to_json", "_from_json"):
        monkeypatch.setattr(discord.utils, hook, None)
    quicken_json()
    payload = {"content": text, "id": 2**63 - 1, "flags": [None, True, 0.5]}
    assert json.loads(discord.utils._to_json(payload).encode()) == payload
    assert discord.utils._from_json(json.dumps(payload)) == payload
    with pytest.raises(json.JSONDecodeError):
        discord.utils._from_json("<html>")
