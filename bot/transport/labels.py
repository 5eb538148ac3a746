"""Reading a suggestion's label as its value.

Discord's client sends the label in place of the value once the person has edited another option, changed channel or
pasted the command. So every option with suggestions is put right before its command sees it.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from cachetools import LRUCache
from discord import Interaction, InteractionType, app_commands
from discord.ext import commands

from bot.recent import Recent
from bot.service.caller import Typing

Choices: TypeAlias = Sequence[app_commands.Choice[str]]
Completer: TypeAlias = Callable[[Interaction, Typing], Awaitable[Choices]]

COMPLETERS: dict[object, Mapping[str, Completer]] = {}
"""For each command's function, what completes each of its parameters."""

_DECORATION = re.compile(r" [✓✗·(—–]|: ")
# This comes out of the three seconds, before the command has begun.
_PATIENCE = 0.5


class Labels(commands.Cog):
    def __init__(self) -> None:
        # By person and channel, then by command and option, then by label.
        self._offered: Recent[object, LRUCache[object, LRUCache[str, str]]] = Recent(1000, 900)

    def remember(self, interaction: Interaction, choices: Choices) -> None:
        """Note the suggestions that were made for the option being typed."""
        option = next((one["name"] for one in _options(interaction.data) if one.get("focused")), "")
        offered = self._offered.get(_typist(interaction)) or LRUCache(maxsize=8)
        values = offered.get((interaction.command, option)) or LRUCache(maxsize=75)
        for choice in reversed(choices):
            if choice.name == choice.value:
                values.pop(choice.name, None)
            else:
                values[choice.name.strip()] = choice.value
        if values:
            offered[interaction.command, option] = values
            self._offered.put(_typist(interaction), offered)

    async def restore(self, interaction: Interaction) -> None:
        """Put the value back in the interaction's data, wherever an option holds a label."""
        offered = self._offered.get(_typist(interaction))
        for option in _options(interaction.data):
            if isinstance(text := option.get("value"), str):
                if offered and (value := offered.get((interaction.command, option["name"]), _NONE).get(text.strip())):
                    option["value"] = value
                elif interaction.type is InteractionType.application_command and _DECORATION.search(text):
                    option["value"] = await _offered_again(interaction, option["name"], text.strip()) or text


_NONE: Mapping[str, str] = {}


async def _offered_again(interaction: Interaction, option: str, label: str) -> str | None:
    """For a label from before a restart, or someone else's: the value, if typing its start would be offered it."""
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return None
    name = next((one.name for one in command.parameters if one.display_name == option), option)
    if complete := COMPLETERS.get(command.callback, {}).get(name):
        filled = {one["name"]: one.get("value") for one in _options(interaction.data)}
        marks = [mark.start() for mark in _DECORATION.finditer(label)]
        verdicts = [place for place in marks if label[place + 1] in "✓✗"]
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                for end in (verdicts or marks)[:2] if len(label) <= 100 else ():
                    for choice in await complete(interaction, Typing(label[:end], filled)):
                        if choice.name.strip() == label:
                            return choice.value
    return None


def _typist(interaction: Interaction) -> tuple[int, int | None]:
    return interaction.user.id, interaction.channel_id


def _options(data: Any) -> Sequence[dict[str, Any]]:
    """Those of the command, or of its subcommand."""
    options: Sequence[dict[str, Any]] = data.get("options", ())
    return _options(options[0]) if options and "value" not in options[0] else options
