"""What the cogs have in common."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, TypeAlias, TypeVar

import aiohttp
import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.embeds.text import clip
from bot.errors import UserError
from bot.files import MAX_FILE_BYTES, check_size
from bot.game.encounter import MAX_INITIATIVE
from bot.game.rehearsal.runs import MOST_SEED
from bot.game.sheet import MAX_STAT
from bot.service.caller import Caller, Typing, Upload
from bot.service.reply import LONGEST_CHOICE, MAX_OPTIONS, Message, Option
from bot.service.rules_service import Handler, RulesService
from bot.transport.access import server_of
from bot.transport.delivery import UNDELIVERED, edits
from bot.transport.internals import role_ids
from bot.transport.labels import COMPLETERS, Choices, Completer, Labels

log = logging.getLogger(__name__)

# Suggestions cannot be deferred, so those that have waited this many seconds for their turn are left empty.
_SUGGESTIONS_WAIT = 2.0

T = TypeVar("T")
C = TypeVar("C", bound=commands.Cog)
Suggester: TypeAlias = Callable[[RulesService, Caller, Typing], Awaitable[Sequence[Option]]]

Number: TypeAlias = app_commands.Range[int, -MAX_STAT, MAX_STAT]
Amount: TypeAlias = app_commands.Range[int, 0, MAX_STAT]
Initiative: TypeAlias = app_commands.Range[int, -MAX_INITIATIVE, MAX_INITIATIVE]
Seed: TypeAlias = app_commands.Range[int, 0, MOST_SEED]


class Place(app_commands.Transformer):
    """A channel that can be played in, or whose threads can, taken from the interaction and not from the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.stage_voice, kinds.forum, kinds.media]

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


ChannelId: TypeAlias = app_commands.Transform[int, Place]


class Area(commands.Cog):
    """The commands of one area. `controls` maps the action of each of its buttons, menus and forms to its handler.

    Those names are in messages already sent, so they and the order of their arguments never change.
    """

    controls: ClassVar[Mapping[str, Handler]] = {}

    def __init__(self, rules: RulesService) -> None:
        self.rules = rules


def caller_of(interaction: Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    server = server_of(interaction)
    roles = frozenset((*role_ids(user), server or 0)) if isinstance(user, discord.Member) else frozenset()
    permissions = interaction.permissions
    return Caller(
        user=user.id,
        name=user.display_name,
        server=server,
        channel=interaction.channel_id or 0,
        stamp=interaction.id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        roles=roles,
        manages_server=permissions.manage_guild or permissions.administrator,
        meanwhile=partial(_show_meanwhile, interaction),
    )


def payer_of(interaction: Interaction) -> int:
    """Whose share of the process an interaction takes."""
    return interaction.guild_id or interaction.user.id


async def _show_meanwhile(interaction: Interaction, message: Message) -> None:
    """Write into the placeholder of a deferred answer, once there is one."""
    if interaction.response.is_done():
        with suppress(*UNDELIVERED):
            await interaction.edit_original_response(**edits(message))


def cog_of(interaction: Interaction, kind: type[C]) -> C:
    """The bot's one cog of a kind."""
    assert isinstance(interaction.client, commands.bot.BotBase)
    cog = interaction.client.get_cog(kind.__name__)
    assert isinstance(cog, kind)
    return cog


def rules_of(interaction: Interaction) -> RulesService:
    rules: RulesService = vars(interaction.client)["rules"]
    return rules


async def unless_bot(user: discord.User | None, work: Coroutine[Any, Any, T]) -> T:
    """The work of a command that has `user` play or run a game, which a bot cannot."""
    if user and user.bot:
        work.close()
        raise UserError(f"{user.display_name} is a bot, and cannot play. Choose a person.")
    return await work


def upload_of(attachment: discord.Attachment, most: int = MAX_FILE_BYTES) -> Upload:
    name = attachment.filename

    async def read() -> bytes:
        check_size(name, attachment.size, most)
        try:
            return await attachment.read()
        except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
            raise UserError(f"Discord did not hand over {name}, so nothing was changed. Attach it again.") from error

    return Upload(name, attachment.size, read)


def completing(**suggesters: Suggester) -> Callable[[T], T]:
    """Give a command's options their autocomplete, each from a function of the service.

    A label may say more than its value. If Discord sends it back in the value's place, the command gets the value.
    """
    completers = {name: _completer(suggester) for name, suggester in suggesters.items()}

    def decorate(function: T) -> T:
        COMPLETERS[function] = {**COMPLETERS.get(function, {}), **completers}
        return app_commands.autocomplete(**{name: _callback(one) for name, one in completers.items()})(function)

    return decorate


def _callback(completer: Completer) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Any]]]:
    async def complete(interaction: Interaction, current: str) -> list[Any]:
        choices = await completer(interaction, Typing(current, dict(iter(interaction.namespace))))
        cog_of(interaction, Labels).remember(interaction, choices)
        return list(choices)

    return complete


def _completer(suggester: Suggester) -> Completer:
    async def complete(interaction: Interaction, typing: Typing) -> Choices:
        command = interaction.command
        assert isinstance(command, app_commands.Command)
        assert isinstance(command.binding, Area)
        rules = command.binding.rules
        try:
            work = suggester(rules, caller_of(interaction), typing)
            options = await rules.shares.run(payer_of(interaction), work, _SUGGESTIONS_WAIT)
        except UserError:
            return []
        except Exception:
            log.exception("Autocomplete %s failed", interaction.id)
            return []
        fitting = [option for option in options if 0 < len(option.value) <= LONGEST_CHOICE][:MAX_OPTIONS]
        return [app_commands.Choice(name=clip(option.label, LONGEST_CHOICE), value=option.value) for option in fitting]

    return complete
