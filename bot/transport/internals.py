"""The private parts of discord.py that the bot uses. `tests/transport/test_internals.py` fails if they change."""

import json
from collections.abc import Iterable
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context
from pydantic_core import from_json, to_json

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_MESSAGE = discord.InteractionResponseType.channel_message.value


def quicken_json() -> None:
    """Have discord.py read and write JSON with pydantic, in the two places where it would use orjson if it had that."""
    discord.utils._to_json, discord.utils._from_json = _written, _read


def _written(obj: Any) -> str:
    """Pydantic refuses half of a surrogate pair, which is what is left of an emoji that was cut in two."""
    try:
        return to_json(obj).decode()
    except ValueError:
        return json.dumps(obj)


def _read(text: str | bytes) -> Any:
    try:
        return from_json(text, cache_strings="keys")
    except (TypeError, ValueError):
        return json.loads(text)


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
