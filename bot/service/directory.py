"""Which campaign a channel plays, and who its GMs are."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

from bot.errors import UserError
from bot.recent import Recent
from bot.service.caller import Caller
from bot.service.packs import Packs
from bot.store import campaigns
from bot.store.campaigns import Campaign
from bot.store.database import Conflict, Database, Tx
from bot.store.encounters import Saved
from bot.store.outages import OutageLock

DEFAULT_NAME = "Default"
# A server is served by one process, so memory is nearly always right. This bounds how long it can be wrong.
FRESH_SECONDS = 10
PACKS_SECONDS = 60


@dataclass(frozen=True)
class Server:
    """A server's campaigns by id, and the campaign id of each bound channel."""

    campaigns: dict[int, Campaign]
    bindings: dict[int, int]

    def campaign_of(self, caller: Caller) -> Campaign:
        """The channel's campaign, else its parent's, else the default."""
        bound = self.bindings.get(caller.channel) or self.bindings.get(caller.parent or 0)
        return self.campaigns.get(bound or 0) or next(one for one in self.campaigns.values() if one.is_default)


class Directory:
    def __init__(
        self, database: Database, default_game: str, running: Callable[[int, int], Awaitable[Saved | None]]
    ) -> None:
        """`running` finds the fight in a server's channel."""
        self._database, self._running = database, running
        self.default_game = default_game
        self._servers: Recent[int, Server] = Recent(2000, FRESH_SECONDS)
        self._loading: WeakValueDictionary[int, OutageLock] = WeakValueDictionary()
        self._changes = 0
        self.packs = Packs(database, PACKS_SECONDS)

    async def server(self, guild: int) -> Server:
        """A server's campaigns. The default one is made on first use."""
        if (server := self._servers.get(guild)) is not None:
            return server
        # When a busy server's entry runs out, one command reads it again for all the others.
        async with self._loading.setdefault(guild, OutageLock()):
            return self._servers.get(guild) or await self._load(guild)

    async def campaign(self, caller: Caller) -> Campaign:
        """The campaign played in a channel. A running fight keeps it to its own, however it has been bound since."""
        server = await self.server(caller.guild)
        fight = await self._running(caller.guild, caller.channel) if len(server.campaigns) > 1 else None
        return server.campaigns.get(fight.campaign if fight else 0) or server.campaign_of(caller)

    async def campaign_run_by(self, caller: Caller, doing: str) -> Campaign:
        """The channel's campaign, if the caller is a GM of it."""
        campaign = await self.campaign(caller)
        require_gm(campaign, caller, doing)
        return campaign

    @asynccontextmanager
    async def change(self, guild: int, claim: str | None) -> AsyncIterator[Tx]:
        """A transaction that changes a server's campaigns, bindings, ledgers or items."""
        try:
            async with self._database.write(claim) as tx:
                yield tx
        finally:
            self.forget(guild)
            self.packs.forget(guild)

    def forget(self, guild: int) -> None:
        """Read a server's campaigns again, after they were written to by another way than `change`."""
        self._changes += 1
        self._servers.pop(guild)

    async def _load(self, guild: int) -> Server:
        changes = self._changes
        server = await self._read(guild)
        if not any(campaign.is_default for campaign in server.campaigns.values()):
            with suppress(Conflict):
                async with self.change(guild, None) as tx:
                    if not any(campaign.is_default for campaign in await campaigns.of_server(tx, guild)):
                        await campaigns.create(tx, Campaign(0, guild, DEFAULT_NAME, self.default_game, is_default=True))
            return await self._read(guild)
        if changes == self._changes:
            self._servers.put(guild, server)
        return server

    async def _read(self, guild: int) -> Server:
        async with self._database.read(admitted=True) as tx:
            found = await campaigns.of_server(tx, guild)
            return Server({campaign.id: campaign for campaign in found}, await campaigns.bound_channels(tx, guild))


def is_gm(campaign: Campaign, caller: Caller) -> bool:
    """Whoever the campaign names; until it names anyone, whoever has Manage Server."""
    if campaign.gm_users or campaign.gm_roles:
        return caller.user in campaign.gm_users or not caller.roles.isdisjoint(campaign.gm_roles)
    return caller.manages_server


def require_gm(campaign: Campaign, caller: Caller, doing: str) -> None:
    """Refuse anyone else. `doing` completes "Only a GM can ..."."""
    if not is_gm(campaign, caller):
        raise UserError(f"Only a GM of this campaign can {doing}. /campaign show says who they are.")
