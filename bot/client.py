"""The bot, wired together."""

import logging
import pkgutil
from importlib import import_module

import discord
from discord import Interaction, app_commands
from discord.ext import commands

import cogs
from bot.dice import Die, system_die
from bot.service.rules_service import RulesService
from bot.settings import DEFAULT_GAME
from bot.store.database import Database
from cogs.answering import report
from cogs.area import Area
from cogs.gate import Gate
from cogs.router import Router
from cogs.trackers import Trackers

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["FirstStrike"]):
    async def interaction_check(self, interaction: Interaction["FirstStrike"], /) -> bool:
        return await self.client.gate.admits(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(interaction, error)


class FirstStrike(commands.AutoShardedBot):
    def __init__(self, rules: RulesService) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=1,
        )
        self.rules = rules
        self.gate = Gate()

    async def add_areas(self) -> None:
        """Load every `Area` in the `cogs` package."""
        for module in pkgutil.iter_modules(cogs.__path__):
            import_module(f"cogs.{module.name}")
        areas = [area(self.rules) for area in Area.__subclasses__()]
        for cog in (*areas, Router(self.rules, self.gate, areas), Trackers(self.rules)):
            await self.add_cog(cog)

    async def setup_hook(self) -> None:
        await self.rules.database.open()
        await self.add_areas()
        await self.tree.sync()

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            await self.rules.database.close()


def create_bot(*, database_url: str, die: Die | None = None) -> FirstStrike:
    """The bot, not yet connected. Every die of every command comes from `die`."""
    return FirstStrike(RulesService(Database(database_url), die or system_die, DEFAULT_GAME))
