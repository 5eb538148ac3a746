"""A fight to put faults in the way of, and its audit."""

import asyncio
import json
from dataclasses import dataclass

from sqlalchemy import select

from bot.store.database import Database
from bot.store.schema import characters, encounters, journal
from bot.store.urls import driver_url
from tests.fake_discord import Channel, Member, until


@dataclass
class Fight:
    """Tam is the player's character, so each hit on Tam changes the document, the journal and a sheet."""

    channel: Channel
    gm: Member
    player: Member
    database_url: str

    @classmethod
    async def start(cls, channel, database_url):
        gm, player = channel.member("gm", manages_server=True), channel.member("ann")
        await gm("encounter start")
        await player("character create", name="Tam", stats="hp=100000")
        assert (await player("init join")).public
        await until(lambda: any(message.pinned for message in channel.messages))
        return cls(channel, gm, player, database_url)

    def hit(self, by=None):
        """One point of damage to Tam, not yet sent."""
        return (by or self.player).write("damage", target="Tam", amount="1")

    async def send(self, *exchanges):
        for exchange in exchanges:
            await self.channel.discord.deliver(exchange)

    async def land(self, count=1, by=None):
        """Send hits all at once, and wait for their answers."""
        hits = [self.hit(by) for _ in range(count)]
        await self.send(*hits)
        return await asyncio.gather(*hits)

    async def counted(self):
        """The ids of the hits in the database, having checked that document, journal and sheet agree on them."""
        database, guild = Database(driver_url(self.database_url)), self.channel.guild
        try:
            async with database.read() as tx:
                document = await tx.scalar(select(encounters.c.document).where(encounters.c.guild_id == guild))
                sheet = await tx.scalar(select(characters.c.sheet).where(characters.c.guild_id == guild))
                hits = (journal.c.guild_id == guild, journal.c.summary == "1 damage to Tam")
                stamps = (await tx.scalars(select(journal.c.stamp).where(*hits))).all()
        finally:
            await database.close()
        tam = json.loads(document)["combatants"]["1"]
        assert tam["lost"].get("hp", 0) == json.loads(sheet)["lost"].get("hp", 0) == len(stamps) == len(set(stamps))
        return set(stamps)


def ids(exchanges):
    return {exchange.id for exchange in exchanges}


def changed_nothing(exchange):
    """Whether the user was told, privately, that it did not count."""
    return not exchange.public and "nothing was changed" in exchange.text
