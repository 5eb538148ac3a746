"""The messages that follow a reply: the pinned tracker, the turn's card, and the mark on an undone action.

The fight goes on whatever happens to them, and ends only with its channel.
"""

import asyncio
import logging
from contextlib import suppress

import discord
from cachetools import TTLCache
from discord import Interaction
from discord.ext import commands

from bot.errors import UserError
from bot.service.fight import autoplay, encounters
from bot.service.reply import Message, Reply, Tracked
from bot.service.rules_service import RulesService
from bot.store.encounters import Saved
from bot.store.outages import Outage
from bot.transport import access
from bot.transport.alarms import Alarms
from bot.transport.allowance import Allowance
from bot.transport.cards import Cards
from bot.transport.chains import Chains
from bot.transport.delivery import UNDELIVERED, contents, edits, files_of, post, without_pictures
from bot.transport.marks import Marks

log = logging.getLogger(__name__)

REPEAT_AFTER = 2.0
# Replies aside, Discord allows a bot 50 requests a second. Trackers take half, and leave the rest for pins and posts.
EDITS_PER_SECOND = 25
# The message is gone, too old to edit again, or in a thread that only a new message will wake.
_POST_AGAIN = frozenset({10008, 30046, 50083})
_GOES_ON = "The fight goes on, and `/encounter show` has the order."
_CANNOT_POST = (
    "I cannot keep a tracker here: that needs View Channel, Send Messages (in Threads) and Embed Links, and a thread "
    "that is not locked. `/help topic:check` says what to change."
)
_CANNOT_PIN = (
    "I could not pin the tracker, because that needs the Pin Messages permission. It is kept up to date anyway."
)
_BLOCKED = "This server's AutoMod blocked the tracker, probably for a name in it."
_CHANNEL_GONE, _NO_ACCESS, _LOCKED, _AUTOMOD = 10003, 50001, 160005, 200000


class Trackers(commands.Cog):
    def __init__(self, rules: RulesService, client: discord.Client) -> None:
        self._rules = rules
        self._dirty: dict[Tracked, bool] = {}
        self._edits = Allowance(EDITS_PER_SECOND, EDITS_PER_SECOND)
        # Discord bans those who keep making forbidden calls, so a refusal is remembered until permissions change.
        self._refused: TTLCache[Tracked, int | None] = TTLCache(maxsize=2000, ttl=600)
        self._awaiting_entry: TTLCache[int, tuple[Interaction, Tracked]] = TTLCache(maxsize=200, ttl=600)
        self._marks = Marks(rules.database)
        self.cards = Cards(rules, self._marks)
        self._alarms = Alarms(rules, client, self.publish)
        self._client, self._chains = client, Chains(rules, client, self.cards)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._alarms.set_all()
        with suppress(Outage):
            for tracked in await autoplay.automatic_fights(self._rules):
                if self._client.get_guild(tracked.guild) and await self._play_on(tracked):
                    await self.publish(self._client, tracked, Reply(trackers=(tracked,)))

    async def cog_unload(self) -> None:
        await self._alarms.close()
        self.cards.close()
        await self._marks.save()

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Once someone has added the bot to a private thread, the tracker that was refused there is posted."""
        if waiting := self._awaiting_entry.pop(thread.id, None):
            self._refused.pop(waiting[1], None)
            await self._refresh(*waiting)

    async def follow_up(self, interaction: Interaction, reply: Reply, posted: int | None) -> None:
        """Do what is left once a reply has gone. `posted` is its public message."""
        for tracked in reply.trackers:
            await self._alarms.follow(tracked)
        if reply.retraction:
            await self._marks.mark(interaction, reply.retraction)
        if reply.elsewhere:
            channel, message = reply.elsewhere
            with suppress(*UNDELIVERED):
                await interaction.client.get_partial_messageable(channel).send(
                    **contents(message), files=files_of(message)
                )
        automatic = [tracked for tracked in reply.trackers if await autoplay.may_be_due(self._rules, tracked)]
        due = [one for one in reply.trackers if one not in automatic and not self._joins_repeat(one)]
        noting = self._note(interaction, reply, posted)
        await (asyncio.gather(noting, *(self._refresh(interaction, one) for one in due)) if due else noting)
        for tracked in automatic:
            await self._play_on(tracked, None if access.may_post(interaction, Message()) else interaction.followup)
            await self._refresh(interaction, tracked)

    async def _note(self, interaction: Interaction, reply: Reply, posted: int | None) -> None:
        if posted:
            self._marks.remember(interaction, posted)
        await self.cards.answered(interaction, reply, posted)
        if posted:
            await self._marks.save_soon()

    async def _play_on(self, tracked: Tracked, followup: discord.Webhook | None = None) -> bool:
        if played := await self._chains.play_on(tracked, followup):
            await self._alarms.follow(tracked, attended=False)
        return played

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._abandon(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._abandon(event.guild_id, event.thread_id)

    async def publish(self, client: discord.Client, tracked: Tracked, reply: Reply) -> None:
        """Deliver a reply that answers no interaction. A tracker that is gone waits for the next command."""
        try:
            if reply.public:
                await post(client, tracked.channel, reply.public)
            await self.cards.publish(client, tracked, reply.cards)
            if reply.cards:
                await self._play_on(tracked)
            current = await encounters.tracker_of(self._rules, tracked) if reply.trackers else None
            if current and (tracker := current[0].tracker):
                await _edit(client.get_partial_messageable(tracked.channel).get_partial_message(tracker), current[1])
        except (*UNDELIVERED, UserError) as error:
            log.warning("A change to encounter %s was not announced: %s", tracked.encounter, error)
            if isinstance(error, discord.HTTPException) and error.code == _CHANNEL_GONE:
                await self._abandon(tracked.guild, tracked.channel)

    async def _abandon(self, guild: int, channel: int) -> None:
        try:
            await encounters.abandon(self._rules, guild, channel)
        except UserError as error:
            log.warning("The fight in the deleted channel %s was not ended: %s", channel, error)

    async def _refresh(self, interaction: Interaction, tracked: Tracked) -> None:
        """Edit at once. Changes during an edit are gathered into one repeat, and only that waits."""
        if self._joins_repeat(tracked):
            return
        try:
            while True:
                self._dirty[tracked] = True
                if wait := self._edits.book():
                    await asyncio.sleep(wait)
                self._dirty[tracked] = False
                await self._try(interaction, tracked)
                if not self._dirty[tracked]:
                    return
                await asyncio.sleep(REPEAT_AFTER)
        finally:
            del self._dirty[tracked]

    def _joins_repeat(self, tracked: Tracked) -> bool:
        """Leave a change to the refresh that is under way, if there is one."""
        if under_way := tracked in self._dirty:
            self._dirty[tracked] = True
        return under_way

    async def _try(self, interaction: Interaction, tracked: Tracked) -> None:
        permissions = interaction.app_permissions.value
        asked_for = interaction.command is not None and interaction.command.name == "show"
        if self._refused.get(tracked) == permissions and not asked_for:
            return
        try:
            if tracked.orphan:
                await _retire(
                    interaction.client.get_partial_messageable(tracked.channel).get_partial_message(tracked.orphan)
                )
            elif current := await encounters.tracker_of(self._rules, tracked):
                await self._show(interaction, *current)
            self._refused.pop(tracked, None)
        except (*UNDELIVERED, UserError) as error:
            await self._cope(interaction, tracked, error)

    async def _cope(self, interaction: Interaction, tracked: Tracked, error: Exception) -> None:
        code = error.code if isinstance(error, discord.HTTPException) else None
        if code == _CHANNEL_GONE:
            await self._abandon(tracked.guild, tracked.channel)
        elif code in (_LOCKED, _AUTOMOD) or isinstance(error, discord.Forbidden):
            if tracked not in self._refused:
                await _whisper(interaction, f"{_advice(interaction, code)} {_GOES_ON}")
            if access.in_private_thread(interaction):
                self._awaiting_entry[tracked.channel] = interaction, tracked
            # What AutoMod objects to may be gone with the next change, whatever the permissions.
            self._refused[tracked] = None if code == _AUTOMOD else interaction.app_permissions.value
        else:
            log.warning("The tracker of encounter %s was not updated: %s", tracked.encounter, error)

    async def _show(self, interaction: Interaction, saved: Saved, message: Message) -> None:
        if message.files and not interaction.app_permissions.attach_files:
            message = without_pictures(message)
        channel = interaction.client.get_partial_messageable(saved.channel)
        old = channel.get_partial_message(saved.tracker) if saved.tracker else None
        edited = old is not None and await _edit(old, message)
        if edited and saved.running:
            return
        new = await channel.send(**contents(message), files=files_of(message)) if saved.running else None
        await self._rules.scenes.set_tracker(saved, new.id if new else None)
        # Pins may be full or forbidden, and the old message gone. An unpinned tracker is still a tracker.
        if old:
            with suppress(discord.HTTPException):
                await (old.delete() if new else old.unpin())
        if new:
            await _pin(interaction, new)


def _advice(interaction: Interaction, code: int | None) -> str:
    if code == _AUTOMOD:
        return _BLOCKED
    if not access.is_member(interaction):
        return access.no_member_advice(interaction)
    if code == _NO_ACCESS and access.in_private_thread(interaction):
        return f"{access.private_thread_advice(interaction)} Until then I cannot keep a tracker."
    return _CANNOT_POST


async def _whisper(interaction: Interaction, text: str) -> None:
    with suppress(*UNDELIVERED):
        await interaction.followup.send(text, ephemeral=True)


async def _retire(tracker: discord.PartialMessage) -> None:
    with suppress(discord.HTTPException):
        await _edit(tracker, Message(text="This fight was deleted with its campaign."))
    with suppress(discord.HTTPException):
        await tracker.unpin()


async def _pin(interaction: Interaction, tracker: discord.Message) -> None:
    try:
        await tracker.pin()
    except discord.HTTPException as error:
        if isinstance(error, discord.Forbidden):
            await _whisper(interaction, _CANNOT_PIN)


async def _edit(old: discord.PartialMessage, message: Message) -> bool:
    try:
        await old.edit(**edits(message))
    except discord.HTTPException as error:
        if error.code not in _POST_AGAIN:
            raise
        return False
    return True
