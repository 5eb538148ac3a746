"""Getting a reply to Discord: as the interaction's response, or where that would not do, as an ordinary message.

Three habits of Discord shape it. A public message that follows a private one is shown as a reply to a deleted message.
A mention that is edited into a message notifies nobody. And a menu keeps its choice, and will not send the same one
again, until its message is edited.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import Interaction

from bot.embeds.text import MAX_CONTENT, clip, mention
from bot.errors import UserError
from bot.service.reply import Message, Reply
from bot.transport.access import may_post
from bot.transport.components import Controls, is_choice, modal_of, rows_of, same_controls
from bot.transport.internals import respond

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a request to Discord can fail."""

NEUTRAL = "The answer follows."
_ALREADY_ACKNOWLEDGED = 40060
_INVALID_BODY = 50035
_TOO_LARGE = 40005
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_NO_PINGS: dict[str, list[str]] = {"parse": [], "users": []}
_UPDATES = (discord.InteractionResponseType.message_update, discord.InteractionResponseType.deferred_message_update)
_CAUSES = {
    _ALREADY_ACKNOWLEDGED: "Something else answered first: stop any other copy of the bot that has this token.",
    10062: "It was over three seconds old or already answered: check the network, the load, and for a second copy.",
}
_TOO_SLOW_FOR_A_FORM = Message(text="That took too long to open. Try once more.")


class _Part(NamedTuple):
    """A message of a reply. One that is `in_place` is meant to replace the message whose control was used."""

    message: Message
    private: bool
    in_place: bool = False


class Delivery:
    """The way back for one interaction. Its placeholder, if it comes to need one, is private unless `public`.

    `posted` is the id of the reply's public message, once there is one, if its command was saved.
    """

    def __init__(self, interaction: Interaction, *, public: bool) -> None:
        self._interaction, self._public = interaction, public
        self._deferral: asyncio.Task[object] | None = None
        self._unsent: list[_Part] = []
        self._begun = False
        # Whether everyone can see the message that a follow-up would be shown as replying to.
        self._in_sight = False
        self.posted: int | None = None

    def defer(self) -> asyncio.Task[object]:
        self._deferral = asyncio.create_task(
            self._interaction.response.defer(ephemeral=not self._public, thinking=True)
        )
        return self._deferral

    async def send(self, reply: Reply, *, saved: bool) -> None:
        """Send the reply. If Discord will not take it though the command was `saved`, say so by another way.

        A reply that Discord finds malformed or too large raises. Another may then be sent in its place.
        """
        self._unsent = _parts(reply, self._interaction.message)
        try:
            if self._begun:
                await self._follow_up()
            elif not self._unsent:
                await self._acknowledge(saved=saved)
            elif self._deferral:
                await self._fill(self._deferral)
            elif reply.form:
                await self._open(modal_of(reply.form), saved=saved)
            else:
                await self._respond(saved=saved)
            if reply.cards and reply.replace and not reply.private:
                await self._close_menu()
        except UNDELIVERED as error:
            code = error.code if isinstance(error, discord.HTTPException) else None
            if code == _INVALID_BODY:
                raise
            if code == _TOO_LARGE:
                most = self._interaction.filesize_limit // 2**20
                raise UserError(f"Discord takes files of up to {most} MB here, and that one is larger.") from error
            log.warning("Interaction %s could not be answered: %s", self._interaction.id, _described(error))
            if saved and self._unsent:
                await self._make_known(next((part.message for part in self._unsent[::-1] if not part.private), None))

    async def catch_up(self, reply: Reply) -> None:
        """Edit the message whose control was used until it reads as the reply's `latest` says."""
        shown = reply.update
        with suppress(UserError):
            while reply.latest and (fresh := await reply.latest()) != shown and await self._update(fresh):
                shown = fresh

    async def _acknowledge(self, *, saved: bool) -> None:
        """Answer with no message, since a card has told all."""
        with _PerhapsRetried(saved=saved):
            await (self._deferral or self._interaction.response.defer())
        if self._deferral:
            await self._interaction.delete_original_response()

    async def _close_menu(self) -> None:
        """Take away the private message whose control was used, unless the response was a message of its own."""
        source, kind = self._interaction.message, self._interaction.response.type
        if source and source.flags.ephemeral and kind in _UPDATES:
            await self._interaction.delete_original_response()

    async def _open(self, modal: discord.ui.Modal, *, saved: bool) -> None:
        with _PerhapsRetried(saved=saved):
            await self._interaction.response.send_modal(modal)
        if self._interaction.message and is_choice(self._interaction):
            with suppress(*UNDELIVERED):
                await self._interaction.edit_original_response(view=same_controls(self._interaction.message))

    async def _respond(self, *, saved: bool) -> None:
        interaction, source = self._interaction, self._interaction.message
        message, private, in_place = self._unsent[0]
        self._in_sight = source is not None and not source.flags.ephemeral
        if in_place:
            await self._replace(message, saved=saved)
        elif source and is_choice(interaction):
            with _PerhapsRetried(saved=saved):
                await interaction.response.edit_message(view=same_controls(source))
        elif source and not (private or self._in_sight) and may_post(interaction, message):
            with _PerhapsRetried(saved=saved):
                await interaction.response.defer()
        elif message.files:
            # An upload can outlast the three seconds that a response is given.
            self._public = not (private or message.ping)
            return await self._fill(self.defer(), saved=saved)
        else:
            with _PerhapsRetried(saved=saved):
                self.posted = await respond(interaction, _payload(message, private), learn_id=saved and not private)
            self._in_sight = not private
            del self._unsent[0]
        return await self._follow_up()

    async def _replace(self, message: Message, *, saved: bool) -> None:
        response = self._interaction.response
        with _PerhapsRetried(saved=saved):
            await (response.defer() if message.files else response.edit_message(**edits(message)))
        if message.files:
            self._begun = True
            await self._interaction.edit_original_response(**edits(message))
        del self._unsent[0]

    async def _fill(self, deferral: asyncio.Task[object], *, saved: bool = True) -> None:
        """Put the reply in the placeholder's place, or else beside it and take the placeholder away."""
        interaction = self._interaction
        with _PerhapsRetried(saved=saved):
            await deferral
        if self._unsent[0].in_place and not self._unsent[0].private and await self._update(self._unsent[0].message):
            del self._unsent[0]
        if self._unsent and self._unsent[0].private != self._public and not self._unsent[0].message.ping:
            filled = await interaction.edit_original_response(**edits(self._unsent[0].message))
            self.posted, self._in_sight = filled.id if self._public else None, self._public
            del self._unsent[0]
            return await self._follow_up()
        self._in_sight = False
        # The first follow-up would take the placeholder's place, and with it the wrong privacy.
        await interaction.edit_original_response(content=NEUTRAL)
        await self._follow_up()
        return await interaction.delete_original_response()

    async def _update(self, message: Message) -> bool:
        """Edit the public message whose control was used, which behind a placeholder the interaction cannot do."""
        if self._interaction.message and may_post(self._interaction, message):
            with suppress(*UNDELIVERED):
                await self._interaction.message.edit(**edits(message))
                return True
        return False

    async def _follow_up(self) -> None:
        self._begun = True
        while self._unsent:
            message, private, _ = self._unsent[0]
            if private or self._in_sight or not await self._announce(message):
                followup = self._interaction.followup
                sent = await followup.send(**contents(message), files=files_of(message), ephemeral=private, wait=True)
                self.posted = self.posted if private else sent.id
            del self._unsent[0]

    async def _announce(self, message: Message) -> bool:
        if may_post(self._interaction, message):
            with suppress(*UNDELIVERED):
                self.posted = (await self._channel.send(**contents(message), files=files_of(message))).id
                return True
        return False

    @property
    def _channel(self) -> discord.PartialMessageable:
        return self._interaction.client.get_partial_messageable(self._interaction.channel_id or 0)

    async def _make_known(self, public: Message | None) -> None:
        """Post the public part in the channel. Failing that, tell the user alone, and only that it counted."""
        user = self._interaction.user
        if public:
            text = f"{mention(user.id)}, that counted, though Discord did not take my reply.\n{public.text or ''}"
            late = replace(public, text=clip(text.strip(), MAX_CONTENT), ping=tuple({user.id, *public.ping}))
            if posted := await self._post(self._channel, late):
                self.posted = posted.id
                return
        where = f"<#{self._channel.id}>"
        text = f"Your last command in {where} counted, though Discord did not take my reply. Do not repeat it."
        await self._post(user, Message(text=text))

    async def _post(self, to: discord.abc.Messageable, message: Message) -> discord.Message | None:
        try:
            return await to.send(**contents(message), files=files_of(message))
        except UNDELIVERED as error:
            log.warning("Interaction %s counted, but saying so failed: %s", self._interaction.id, _described(error))
            return None


async def post(client: discord.Client, channel: int, message: Message) -> discord.Message:
    """Send a message that answers no interaction: without its pictures, if the channel will not take them."""
    to = client.get_partial_messageable(channel)
    try:
        return await to.send(**contents(message), files=files_of(message))
    except discord.Forbidden:
        if not message.files:
            raise
    return await to.send(**contents(without_pictures(message)))


def without_pictures(message: Message) -> Message:
    return replace(message, files=(), embeds=[embed.copy().set_image(url=None) for embed in message.embeds])


def contents(message: Message) -> dict[str, Any]:
    """A message as the arguments that sending and editing share."""
    shared = {"content": message.text, "embeds": message.embeds, "view": Controls(message.controls)}
    return shared | {"allowed_mentions": _pings(message)}


def _payload(message: Message, private: bool) -> dict[str, Any]:
    """What discord.py would make of `contents`."""
    payload: dict[str, Any] = {"allowed_mentions": _NO_PINGS}
    if message.ping or message.ping_roles:
        payload["allowed_mentions"] = _pings(message).to_dict()
    if message.text is not None:
        payload["content"] = message.text
    if message.embeds:
        payload["embeds"] = [embed.to_dict() for embed in message.embeds]
    if message.controls:
        payload["components"] = rows_of(message.controls)
    if private:
        payload["flags"] = _EPHEMERAL
    return payload


def _pings(message: Message) -> discord.AllowedMentions:
    users = [discord.Object(user) for user in message.ping]
    roles = [discord.Object(role) for role in message.ping_roles]
    return discord.AllowedMentions(everyone=False, roles=roles or False, users=users, replied_user=False)


def edits(message: Message) -> dict[str, Any]:
    """The arguments that turn another message into this one. Its files go with it."""
    return contents(message) | {"attachments": files_of(message)}


def files_of(message: Message) -> list[discord.File]:
    return [
        discord.File(BytesIO(file.data), file.name, description=file.description and clip(file.description, 1024))
        for file in message.files
    ]


def _parts(reply: Reply, source: discord.Message | None) -> list[_Part]:
    """In the order of sending. Only the first can replace the `source`, the message whose control was used."""
    hidden = source is not None and source.flags.ephemeral
    parts = [_Part(reply.private, True, reply.replace and hidden)] if reply.private else []
    if reply.update and source and not hidden:
        parts.insert(0, _Part(reply.update, False, in_place=True))
    elif reply.update:
        parts.append(_Part(reply.update, False))
    parts += [_Part(reply.public, False)] if reply.public else []
    return parts if parts or reply.cards else [_Part(_TOO_SLOW_FOR_A_FORM, True)]


@dataclass(kw_only=True, slots=True)
class _PerhapsRetried:
    """Take "already acknowledged" for success, where it cannot mean that the interaction was answered before.

    discord.py repeats a response that met a 5xx, and the first may have got through.
    """

    saved: bool

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        return self.saved and isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED


def _described(error: Exception) -> str:
    """aiohttp's errors can quote the address, which holds the interaction's token."""
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    return f"{error}. {_CAUSES[error.code]}" if error.code in _CAUSES else str(error)
