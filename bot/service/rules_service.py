"""What every area of the service works with."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.dice import Die
from bot.game.ruleset import Ruleset
from bot.rulesets import SHIPPED, Shelf
from bot.service.caller import Caller, Press
from bot.service.directory import Directory
from bot.service.games import with_homebrew
from bot.service.heavy_work import HeavyWork
from bot.service.maps.easel import Easel
from bot.service.rehearsal.underway import Underway
from bot.service.reply import Reply
from bot.service.scene_keeper import SceneKeeper
from bot.service.shares import Shares, take_seat
from bot.store.database import Database
from bot.store.encounters import Saved


class RulesService:
    def __init__(self, database: Database, die: Die, default_game: str) -> None:
        self.database = database
        database.admit = take_seat
        self.die = die
        self.shares = Shares()
        self.workers = HeavyWork()
        self.simulations = Underway()
        self.easel = Easel(database)
        self.directory = Directory(database, default_game, self._running)
        self.scenes = SceneKeeper(database, self.directory, die)

    async def _running(self, guild: int, channel: int) -> Saved | None:
        return await self.scenes.running(guild, channel)

    async def shelf(self, caller: Caller) -> Shelf:
        """The games that can be played where the caller is."""
        return SHIPPED if caller.server is None else (await self.directory.campaign(caller)).games

    async def game(self, caller: Caller, named: str | None = None) -> Ruleset:
        """The game `named`, else the running encounter's, else the campaign's. Outside a server, the default."""
        if caller.server is None:
            return SHIPPED.find(named) if named else SHIPPED[self.directory.default_game]
        campaign = await self.directory.campaign(caller)
        if named:
            return with_homebrew(campaign, campaign.games.find(named))
        running = await self.scenes.running(caller.server, caller.channel)
        return with_homebrew(campaign, campaign.games[running.document["game"] if running else campaign.game])


Handler: TypeAlias = Callable[[RulesService, Caller, Press], Awaitable[Reply]]
"""What answers a button, a menu or a form."""
