"""Marking the reply of an action that has been undone. The bot reads no messages, so it remembers its replies' ids."""

import asyncio
from contextlib import suppress

import discord
from discord import Interaction

from bot.recent import Recent
from bot.service.reply import UNDONE, Retraction
from bot.store import replies
from bot.store.database import Database
from bot.store.outages import Outage
from bot.store.replies import Posted
from bot.transport.allowance import Allowance
from bot.transport.components import control_id, control_ids
from bot.transport.delivery import UNDELIVERED

# Under load a commit for each id would double what an action costs, so ids then wait for one another, at most this
# many seconds. A crash loses only their marks.
SAVE_AFTER = 60.0
_SAVES_AT_ONCE, _SAVES_PER_SECOND = 30, 1


class Marks:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, Posted] = {}
        self._found: Recent[int, Posted | None] = Recent(5000, 600)
        self._timer: asyncio.TimerHandle | None = None
        self._saves = Allowance(_SAVES_AT_ONCE, _SAVES_PER_SECOND)
        self._turn = asyncio.Lock()
        self._late: asyncio.Task[None] | None = None

    def remember(self, interaction: Interaction, message: int) -> None:
        """Note the reply to an action. `save_soon` stores it."""
        if interaction.guild_id and interaction.channel_id:
            self._unsaved[interaction.id] = Posted(interaction.guild_id, interaction.channel_id, message)

    async def keep(self, key: int, posted: Posted) -> None:
        """Note and store where a card is."""
        if self._found.get(key) != posted:
            self._unsaved[key] = posted
            self._found.put(key, posted)
            await self.save_soon()

    async def save_soon(self) -> None:
        if not self._unsaved:
            return
        if self._saves.take():
            await self.save()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(SAVE_AFTER, self._save_late)

    async def find(self, guild: int, key: int) -> Posted | None:
        """Where a card is."""
        if (known := self._found.get(key, False)) is not False:
            return known
        with suppress(Outage):
            async with self._database.read() as tx:
                stored = self._unsaved.get(key) or await replies.get(tx, guild, key)
            if self._found.get(key, False) is False:
                self._found.put(key, stored)
        return self._found.get(key)

    def forget(self, key: int) -> None:
        self._found.put(key, None)

    def _save_late(self) -> None:
        self._late = asyncio.create_task(self.save())

    async def save(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        async with self._turn:
            if batch := dict(self._unsaved):
                with suppress(Outage):
                    async with self._database.write(None) as tx:
                        await replies.put(tx, batch)
                for key, posted in batch.items():
                    if self._unsaved[key] is posted:
                        del self._unsaved[key]

    async def mark(self, interaction: Interaction, retraction: Retraction) -> None:
        """Whatever else the reply said above its embeds, such as whose turn it is, gives way to the mark."""
        with suppress(Outage, *UNDELIVERED):
            if reply := await self._reply(interaction, retraction.stamp):
                content = UNDONE if retraction.undone else None
                await reply.edit(content=content, allowed_mentions=discord.AllowedMentions.none())

    async def _reply(self, interaction: Interaction, stamp: int) -> discord.PartialMessage | None:
        if interaction.client.get_guild(interaction.guild_id or 0) is None:
            return None
        pressed = interaction.message
        if pressed and not pressed.flags.ephemeral and control_id("undo", (stamp,)) in control_ids(pressed):
            self._unsaved.setdefault(stamp, Posted(interaction.guild_id or 0, pressed.channel.id, pressed.id))
        if (posted := self._unsaved.get(stamp)) is None:
            async with self._database.read() as tx:
                posted = await replies.get(tx, interaction.guild_id or 0, stamp)
        if posted is None:
            return None
        return interaction.client.get_partial_messageable(posted.channel).get_partial_message(posted.message)
