"""Characters in from a file, and out to one."""

import asyncio
from collections.abc import Sequence

from bot.embeds.imports import sheets_card
from bot.embeds.text import plural
from bot.errors import UserError
from bot.files import read_creatures, write_creatures
from bot.files.creatures import Format
from bot.game.names import fold, pick
from bot.game.sheet import Sheet
from bot.service.caller import Caller, Typing, Upload
from bot.service.campaign.characters import find_own, may_change, player_for, require_room
from bot.service.reply import File, Option, Reply, tell
from bot.service.rules_service import RulesService
from bot.service.suggestions import one_of
from bot.store import characters

_FORMATS: dict[str, Format] = {"json": "json", "csv": "csv"}


async def load(rules: RulesService, caller: Caller, upload: Upload, player: int | None, game: str | None) -> Reply:
    """Add every character in the file, or none of them."""
    campaign, ruleset = await rules.directory.campaign(caller), await rules.game(caller, game)
    player = player_for(campaign, caller, player)
    found = await asyncio.to_thread(read_creatures, upload.filename, await upload.read(), ruleset)
    names = [sheet.name for _, sheet in found.sheets]
    async with rules.database.write(caller.claim) as tx:
        await require_room(tx, campaign, names)
        await characters.create_all(tx, campaign, found.sheets, player)
    hint = f"{names[-1]} is now {'your' if player == caller.user else 'their'} active character."
    hint += " /character edit hands one to another player." if names[1:] else ""
    return tell(sheets_card("character", names, (), found.ignored, hint))


async def export(rules: RulesService, caller: Caller, name: str | None, kind: str | None) -> Reply:
    """One character, or with no name all that the caller may change: a player's own, and for a GM everyone's."""
    campaign = await rules.directory.campaign(caller)
    chosen = [(await find_own(rules, caller, name))[1]] if name else []
    async with rules.database.read() as tx:
        chosen = chosen or [one for one in await characters.listing(tx, campaign) if may_change(campaign, caller, one)]
        found = await characters.with_sheets(tx, campaign, [one.id for one in chosen])
    if not found:
        raise UserError("You have no character in this campaign. Make one with /character create.")
    sheets = [(one.game, sheet) for one, sheet in sorted(found, key=lambda pair: fold(pair[0].name))]
    return await attach(f"{campaign.name} characters", sheets, kind, "character", "/character import")


async def attach(stem: str, sheets: Sequence[tuple[str, Sheet]], kind: str | None, noun: str, command: str) -> Reply:
    """A private reply with sheets as a file, which is called `stem` unless it holds only one."""
    chosen = pick(kind or "json", _FORMATS, "format")
    what, stem = (plural(len(sheets), noun), stem) if sheets[1:] else (sheets[0][1].name,) * 2
    file = File(*await asyncio.to_thread(write_creatures, stem, sheets, chosen))
    caveat = " CSV leaves conditions out; JSON keeps everything." if chosen == "csv" else ""
    return tell(f"Exported {what}. {command} reads the file back, here or in another server.{caveat}", files=[file])


async def suggest_formats(rules: RulesService, caller: Caller, typing: Typing) -> list[Option]:
    return one_of(typing, _FORMATS)
