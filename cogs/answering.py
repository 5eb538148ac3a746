"""The one place that sends a reply, and the one path that every error takes."""

import asyncio
import logging
from collections.abc import Awaitable
from io import BytesIO
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.embeds.text import complaint
from bot.errors import UserError
from bot.service.reply import Message, Reply
from cogs.components import Controls, modal_of

log = logging.getLogger(__name__)

# Discord waits three seconds for a first response.
DEFER_AFTER = 1.5


async def answer(interaction: Interaction, work: Awaitable[Reply], *, public: bool = False) -> None:
    """Send what the work returns, or why it failed: at once, or after deferring if it runs long.

    A deferral's placeholder shows the command's options, so it is private unless the command says that it is
    `public`: that its options can hold no secret and its reply is meant for the channel.
    """
    deferrals: list[asyncio.Task[object]] = []

    def defer() -> None:
        deferrals.append(asyncio.create_task(interaction.response.defer(ephemeral=not public, thinking=True)))

    timer = asyncio.get_running_loop().call_later(DEFER_AFTER, defer)
    try:
        reply = await work
    except Exception as error:
        reply = _failure(interaction, error)
    finally:
        timer.cancel()
    try:
        await asyncio.gather(*deferrals)
        await _send(interaction, reply, placeholder_is_private=not public if deferrals else None)
    except discord.HTTPException as error:
        log.log(
            logging.ERROR if error.code == 50035 else logging.WARNING,
            "Interaction %s could not be answered: %s",
            interaction.id,
            error,
        )
    if reply.trackers or reply.retraction:
        interaction.client.dispatch("answered", interaction, reply)


async def report(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer for a command that failed before it could answer for itself."""

    async def fail() -> Reply:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise UserError("That command has changed. Reload Discord and try it again.")
        if isinstance(error, app_commands.TransformerError):
            raise UserError("One of the options could not be read. Choose it again from Discord's list.")
        raise getattr(error, "original", error)

    await answer(interaction, fail())


def contents(message: Message) -> dict[str, Any]:
    """A message as the arguments that sending and editing share."""
    users = [discord.Object(user) for user in message.ping]
    return {
        "content": message.text,
        "embeds": message.embeds,
        "view": Controls(message.controls),
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False),
    }


def _failure(interaction: Interaction, error: Exception) -> Reply:
    if isinstance(error, UserError):
        return Reply(private=Message(text=complaint(str(error))))
    log.error("Interaction %s failed", interaction.id, exc_info=error)
    text = f"Something broke on our side. `/status` shows whether it counted. Reference: {interaction.id}"
    return Reply(private=Message(text=text))


async def _send(interaction: Interaction, reply: Reply, *, placeholder_is_private: bool | None) -> None:
    if reply.form and placeholder_is_private is None:
        await interaction.response.send_modal(modal_of(reply.form))
        return
    parts = [(message, private) for message, private in ((reply.private, True), (reply.public, False)) if message]
    first, private = parts[0] if parts else (Message(text="That took too long to open. Try once more."), True)
    rest, discard = parts[1:], False
    if placeholder_is_private is None and reply.replace and interaction.message and interaction.message.flags.ephemeral:
        await interaction.response.edit_message(**contents(first), attachments=_files(first))
    elif placeholder_is_private is None:
        await interaction.response.send_message(**contents(first), files=_files(first), ephemeral=private)
    elif placeholder_is_private == private:
        await interaction.edit_original_response(**contents(first), attachments=_files(first))
    else:
        # The first follow-up would take the placeholder's place, and with it the wrong privacy.
        await interaction.edit_original_response(content="Done.")
        rest, discard = [(first, private), *rest], True
    for message, private in rest:
        await interaction.followup.send(**contents(message), files=_files(message), ephemeral=private)
    if discard:
        await interaction.delete_original_response()


def _files(message: Message) -> list[discord.File]:
    return [discord.File(BytesIO(file.data), file.name) for file in message.files]
