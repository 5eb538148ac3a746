"""The command reference, written from the command tree. `python -m bot.reference` prints it."""

import asyncio
import sys
from collections.abc import Iterator
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.client import FirstStrike, create_bot

Command = app_commands.Command[Any, ..., Any]

_INTRODUCTION = """\
# Commands

`make docs` writes this page from the bot's own command tree, so edit the commands and not the page.

A **bold** option is required. An option marked ✎ suggests values as you type. Commands work in a server that has
added the bot; those marked *anywhere* also work in a DM, and wherever you take the bot as an app on your own account.
"""
_TAKES = {
    AppCommandOptionType.string: "text",
    AppCommandOptionType.integer: "whole number",
    AppCommandOptionType.boolean: "true or false",
    AppCommandOptionType.user: "member",
    AppCommandOptionType.mentionable: "member or role",
    AppCommandOptionType.attachment: "file",
}


async def unconnected_bot() -> FirstStrike:
    """The bot with all its commands, having touched neither Discord nor a database."""
    bot = create_bot(database_url="sqlite:///never-opened.db")
    await bot.add_areas()
    return bot


def commands_of(bot: FirstStrike) -> dict[str, Command]:
    """Every command that can be given, by full name. Subcommands keep the order in which Discord is told of them."""
    found = [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    return {command.qualified_name: command for command in sorted(found, key=_family)}


def reference(bot: FirstStrike) -> str:
    commands = commands_of(bot).values()
    families = sorted(set(map(_family, commands)))
    lines = [_INTRODUCTION, " · ".join(f"[/{name}](#{name})" for name in families)]
    for name in families:
        lines += ["", f"## /{name}"]
        for command in commands:
            lines += _section(command) if _family(command) == name else ()
    return "\n".join(lines) + "\n"


def _family(command: Command) -> str:
    return (command.root_parent or command).name


def _section(command: Command) -> Iterator[str]:
    contexts = (command.root_parent or command).allowed_contexts
    if command.parent:
        yield from ("", f"### /{command.qualified_name}")
    yield from ("", _plain(command.description) + (" *Anywhere.*" if contexts and contexts.dm_channel else ""))
    if command.parameters:
        yield from ("", "| Option | Takes | Meaning |", "|---|---|---|", *map(_row, command.parameters))


def _row(option: app_commands.Parameter) -> str:
    name = f"**{option.display_name}**" if option.required else option.display_name
    takes = ", ".join(f"`{choice.name}`" for choice in option.choices) or _TAKES.get(option.type, option.type.name)
    return f"| {name} | {takes}{' ✎' if option.autocomplete else ''} | {_plain(option.description)} |"


def _plain(text: str) -> str:
    return "".join(f"\\{letter}" if letter in "|*<" else letter for letter in text)


if __name__ == "__main__":
    sys.stdout.buffer.write(reference(asyncio.run(unconnected_bot())).encode())
