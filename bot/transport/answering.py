"""The one way to answer an interaction, and the one path that every error takes."""

import asyncio
import logging
from collections.abc import Awaitable

from discord import Interaction, app_commands

from bot.embeds.text import complaint
from bot.errors import UserError
from bot.service.reply import Message, Reply
from bot.service.shares import give_way
from bot.store.outages import Outage
from bot.store.receipts import Receipt
from bot.transport.area import cog_of, payer_of, rules_of
from bot.transport.delivery import Delivery
from bot.transport.names import Names
from bot.transport.trackers import Trackers

log = logging.getLogger(__name__)

# Discord waits three seconds for a first response.
DEFER_AFTER = 1.5

_SAVED = "That was saved, so do not repeat it: /status shows where things stand."


async def answer(interaction: Interaction, work: Awaitable[Reply], *, public: bool = False) -> None:
    """Send what the work returns, or why it failed: at once, or after deferring if it runs long.

    A deferral's placeholder shows the command's options, so it is private unless the command says that it is
    `public`: that its options can hold no secret and its reply is meant for the channel.
    """
    delivery = Delivery(interaction, public=public)
    timer = asyncio.get_running_loop().call_later(DEFER_AFTER, delivery.defer)
    with Receipt() as receipt:
        try:
            reply = await rules_of(interaction).shares.run(payer_of(interaction), work)
            if reply.cards:
                reply = await cog_of(interaction, Trackers).cards.placed(interaction, reply)
            reply = await cog_of(interaction, Names).written_into(reply, interaction)
        except Exception as error:
            reply = _failure(interaction, error, saved=receipt.saved)
        finally:
            timer.cancel()
    await give_way()
    try:
        await delivery.send(reply, saved=receipt.saved)
    except Exception as error:
        await delivery.send(_failure(interaction, error, saved=receipt.saved), saved=receipt.saved)
    posted = delivery.posted if receipt.saved else None
    try:
        if reply.latest:
            await delivery.catch_up(reply)
        if reply.trackers or reply.retraction or posted:
            await cog_of(interaction, Trackers).follow_up(interaction, reply, posted)
    except Exception:
        log.exception("Interaction %s was answered, but what follows from it failed", interaction.id)


async def report(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer for a command that failed before it could answer for itself."""

    async def fail() -> Reply:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise UserError("That command has changed. Reload Discord and try it again.")
        if isinstance(error, app_commands.TransformerError):
            raise UserError("One of the options could not be read. Choose it again from Discord's list.")
        raise getattr(error, "original", error)

    await answer(interaction, fail())


def _failure(interaction: Interaction, error: Exception, *, saved: bool) -> Reply:
    """What went wrong, and whether the command counted. A bug is logged."""
    if not isinstance(error, UserError):
        log.error("Interaction %s failed", interaction.id, exc_info=error)
        text = f"Something broke on our side. {_SAVED if saved else 'Nothing was changed.'} Reference: {interaction.id}"
    elif not saved:
        text = str(error)
    elif isinstance(error, Outage):
        text = f"The database failed before the reply was ready. {_SAVED}"
    else:
        text = f"The first part of that was saved, but not the rest. {error}"
    return Reply(private=Message(text=complaint(text)))
