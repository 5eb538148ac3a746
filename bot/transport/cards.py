"""Keeping each turn's card to one message: finding it, writing into it, and posting it again where that fails."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import discord
from discord import Interaction

from bot.errors import UserError
from bot.recent import Recent
from bot.service.cards import dealing
from bot.service.reply import Card, Message, Reply, Tracked
from bot.service.rules_service import RulesService
from bot.store.replies import Posted, card_key
from bot.transport.access import may_post
from bot.transport.allowance import Allowance
from bot.transport.components import control_id, control_ids
from bot.transport.delivery import UNDELIVERED, edits, post
from bot.transport.marks import Marks

log = logging.getLogger(__name__)

# A card that only follows a typed command is no hurry. When many do, they wait, and each is then drawn once.
_AT_ONCE, _PER_SECOND, CATCH_UP_AFTER = 30, 3, 20.0


class Cards:
    def __init__(self, rules: RulesService, marks: Marks) -> None:
        self._rules, self._marks = rules, marks
        self._redraws = Allowance(_AT_ONCE, _PER_SECOND)
        # By a card's key: the version of the encounter that it shows, and a digest of how it reads.
        self._shown: Recent[int, tuple[int, int]] = Recent(5000, 3600)
        self._behind: dict[Tracked, set[int]] = {}
        self._busy: set[Tracked] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._late: asyncio.Task[None] | None = None

    def close(self) -> None:
        for waiting in (self._timer, self._late):
            if waiting:
                waiting.cancel()

    async def placed(self, interaction: Interaction, reply: Reply) -> Reply:
        """The reply with its cards put where they belong: in the message that was pressed, in their own, or posted."""
        for card in reply.cards:
            if (message := card.message) is None:
                continue
            if card.place != "new" and _is_card(interaction.message, card):
                reply = _moved(replace(reply, update=message), card, "update")
            elif card.place == "new" or (card.place == "kept" and not await self._rewrite(interaction, card)):
                reply = _moved(replace(reply, public=message), card, "public")
            elif card.place == "last":
                reply = replace(reply, public=message)
        return reply

    async def answered(self, interaction: Interaction, reply: Reply, posted: int | None) -> None:
        """Note where the reply's cards went, and bring up to date those that it did not carry."""
        guild, channel = interaction.guild_id or 0, interaction.channel_id or 0
        for card in reply.cards:
            key = card_key(card.encounter, card.serial)
            source = interaction.message and interaction.message.id
            if message := {"update": source, "public": posted, "last": posted}.get(card.place):
                old = await self._marks.find(guild, key) if card.place == "last" else None
                self._note(card)
                await self._marks.keep(key, Posted(guild, channel, message))
                if old and may_post(interaction, Message()):
                    with suppress(*UNDELIVERED):
                        await _partial(interaction.client, old).delete()
            elif card.place == "spare":
                await self._rewrite(interaction, card)
        if not may_post(interaction, Message()):
            return
        stale = [card.serial for card in reply.cards if card.place == "spare" and not card.message]
        for tracked in reply.trackers:
            if not tracked.orphan:
                self._behind.setdefault(tracked, set()).update(stale)
                await self._follow(interaction.client, tracked)

    async def post_again(self, client: discord.Client, tracked: Tracked) -> None:
        """Post the current turn's card as a new message."""
        turn = await dealing.current_turn(self._rules, tracked)
        for card in await dealing.redrawn(self._rules, tracked, turn[:1]) if turn and turn[0] else ():
            if card.message:
                await self._post(client, tracked, card, card.message)

    async def publish(self, client: discord.Client, tracked: Tracked, cards: Sequence[Card]) -> None:
        """Place cards that answer no interaction."""
        for card in cards:
            key = card_key(card.encounter, card.serial)
            old = None if card.place == "new" else await self._marks.find(tracked.guild, key)
            if old and card.place != "last" and await self._edit(client, card, old):
                continue
            if card.message and card.place != "spare":
                await self._post(client, tracked, card, card.message)
            if old and card.place == "last":
                with suppress(*UNDELIVERED):
                    await _partial(client, old).delete()

    async def _post(self, client: discord.Client, tracked: Tracked, card: Card, message: Message) -> None:
        sent = await post(client, tracked.channel, message)
        self._note(card)
        await self._marks.keep(card_key(card.encounter, card.serial), Posted(tracked.guild, tracked.channel, sent.id))

    async def _follow(self, client: discord.Client, tracked: Tracked, *, patient: bool = False) -> None:
        """Redraw an encounter's current card if it is behind, and any others that are known to be."""
        if tracked in self._busy:
            return None
        self._busy.add(tracked)
        try:
            while (serials := self._behind.pop(tracked, None)) is not None:
                if not (known := await self._outdated(tracked, serials)):
                    continue
                if patient:
                    await asyncio.sleep(self._redraws.book())
                elif not self._redraws.take():
                    self._behind.setdefault(tracked, set()).update(serials)
                    return self._put_off(client)
                for card in await dealing.redrawn(self._rules, tracked, list(known)):
                    await self._edit(client, card, known[card.serial])
        except UserError as error:
            log.warning("The card of encounter %s was not updated: %s", tracked.encounter, error)
        finally:
            self._busy.discard(tracked)

    async def _outdated(self, tracked: Tracked, serials: set[int]) -> dict[int, Posted]:
        if (turn := await dealing.current_turn(self._rules, tracked)) and turn[0]:
            shown = self._shown.get(card_key(tracked.encounter, turn[0]))
            serials = serials if shown and shown[0] == turn[1] else {*serials, turn[0]}
        found = {one: await self._marks.find(tracked.guild, card_key(tracked.encounter, one)) for one in serials}
        return {serial: posted for serial, posted in found.items() if posted}

    def _put_off(self, client: discord.Client) -> None:
        async def catch_up() -> None:
            for tracked in list(self._behind):
                await self._follow(client, tracked, patient=True)
            self._timer = None
            if self._behind:
                self._put_off(client)

        def start() -> None:
            self._late = asyncio.create_task(catch_up())

        self._timer = self._timer or asyncio.get_running_loop().call_later(CATCH_UP_AFTER, start)

    async def _rewrite(self, interaction: Interaction, card: Card) -> bool:
        if not (card.message and may_post(interaction, card.message)):
            return False
        posted = await self._marks.find(interaction.guild_id or 0, card_key(card.encounter, card.serial))
        return posted is not None and await self._edit(interaction.client, card, posted)

    async def _edit(self, client: discord.Client, card: Card, posted: Posted) -> bool:
        """A card that would read the same is left alone, since an edit would show that something secret happened."""
        key = card_key(card.encounter, card.serial)
        shown = self._shown.get(key)
        if card.message and not (shown and shown[1] == _digest(card.message)):
            try:
                await _partial(client, posted).edit(**edits(card.message))
            except UNDELIVERED as error:
                # Discord bans those who keep making forbidden calls. A press on the card makes it known again.
                if isinstance(error, discord.Forbidden | discord.NotFound):
                    self._marks.forget(key)
                return False
        self._note(card)
        return True

    def _note(self, card: Card) -> None:
        self._shown.put(card_key(card.encounter, card.serial), (card.version, _digest(card.message or Message())))


def _moved(reply: Reply, card: Card, place: Literal["public", "update"]) -> Reply:
    return replace(reply, cards=tuple(replace(one, place=place) if one is card else one for one in reply.cards))


def _is_card(message: discord.Message | None, card: Card) -> bool:
    if message is None or message.flags.ephemeral:
        return False
    turn = (card.encounter, card.serial)
    marks = (control_id("next", (*turn, "card")), *(f"{control_id(one, turn)}:" for one in ("unplay", "replay")))
    return any(one.startswith(marks) for one in control_ids(message))


def _partial(client: discord.Client, posted: Posted) -> discord.PartialMessage:
    return client.get_partial_messageable(posted.channel).get_partial_message(posted.message)


def _digest(message: Message) -> int:
    return hash((message.text, repr([embed.to_dict() for embed in message.embeds]), *message.controls, *message.files))
