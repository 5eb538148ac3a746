"""The private parts of discord.py that the bot uses. `tests/transport/test_internals.py` fails if they change."""

from collections.abc import Iterable
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_MESSAGE = discord.InteractionResponseType.channel_message.value


def role_ids(member: discord.Member) -> Iterable[int]:
    """`Member.roles` holds only roles in the cache, and a server that has only the commands has none there."""
    return member._roles


async def respond(interaction: discord.Interaction, message: dict[str, Any], *, learn_id: bool) -> int | None:
    """Answer with a message that is in Discord's own form already, and with `learn_id` return its id.

    It goes through the same adapter as `send_message`, with its retries and errors. That method would also build a
    view, then have the message sent back and parse it, which makes a `/roll` a sixth dearer.
    """
    path = f"{_CALLBACK}?with_response=1" if learn_id else _CALLBACK
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    answer = await async_context.get().request(route, interaction._session, payload={"type": _MESSAGE, "data": message})
    sent = learn_id and answer["interaction"].get("response_message_id")
    return int(sent) if sent else None
