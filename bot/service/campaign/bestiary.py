"""A campaign's templates for foes. Only its GMs reach them, and every reply is private."""

import asyncio
from collections import defaultdict
from dataclasses import replace

from bot.embeds.characters import bestiary_card, creature_card
from bot.embeds.imports import sheets_card
from bot.errors import UserError
from bot.files import read_creatures
from bot.game.names import fold, pick
from bot.game.ruleset import Ruleset
from bot.game.sheet import Sheet
from bot.rulesets import find_game, ruleset
from bot.service.caller import Caller, Press, Typing, Upload
from bot.service.campaign.character_files import attach
from bot.service.campaign.characters import Design
from bot.service.reply import KEEP, Button, Option, Page, Reply, tell
from bot.service.rules_service import RulesService
from bot.service.suggestions import one_of
from bot.store import bestiary
from bot.store.campaigns import Campaign

_A_PAGE = 20
_GONE = "That creature has been replaced or deleted. /bestiary list shows the ones there are."


async def add(rules: RulesService, caller: Caller, design: Design) -> Reply:
    """Save a creature. One that exists is changed only in what is given, unless a ready-made one takes its place."""
    campaign, game = await _campaign(rules, caller), await rules.game(caller, design.game)
    sheet = design.sheet(game, game.foes | game.characters)
    async with rules.database.write(caller.claim) as tx:
        old = (await bestiary.named(tx, campaign, game.book.key, [sheet.name])).get(fold(sheet.name))
        if old and not design.preset:
            sheet = design.written_over(game, old)
        await bestiary.save(tx, campaign, game.book.key, [sheet])
    return tell(creature_card(game, sheet, "Changed in the bestiary" if old else "Added to the bestiary"))


async def show(rules: RulesService, caller: Caller, name: str, game: str | None) -> Reply:
    _, played, sheet = await _find(rules, caller, name, game)
    return tell(creature_card(played, sheet))


async def listing(rules: RulesService, caller: Caller, game: str | None, number: int = 0) -> Reply:
    campaign, played = await _campaign(rules, caller), await rules.game(caller, game)
    async with rules.database.read() as tx:
        page = Page.of(await bestiary.names(tx, campaign, played.book.key), number, _A_PAGE)
        sheets = await bestiary.named(tx, campaign, played.book.key, page.items)
    shown = [sheets[key] for key in map(fold, page.items) if key in sheets]
    return tell(bestiary_card(played, shown, page.footer), *page.buttons("bestiary", played.book.key))


async def turn_page(rules: RulesService, caller: Caller, press: Press) -> Reply:
    return replace(await listing(rules, caller, press.args[0], press.number(1)), replace=True)


async def ask_delete(rules: RulesService, caller: Caller, name: str, game: str | None) -> Reply:
    campaign, played, sheet = await _find(rules, caller, name, game)
    async with rules.database.read() as tx:
        if (which := await bestiary.id_of(tx, campaign, played.book.key, sheet.name)) is None:
            raise UserError(_GONE)
    button = Button("Delete", "creature-delete", (which,), "danger")
    question = f"Delete {sheet.name} from the bestiary? This cannot be undone. Those in a fight stay there."
    return tell(question, button, KEEP)


async def delete(rules: RulesService, caller: Caller, press: Press) -> Reply:
    campaign = await _campaign(rules, caller)
    async with rules.database.write(caller.claim) as tx:
        if (name := await bestiary.discard(tx, campaign, press.number(0))) is None:
            raise UserError(_GONE)
    return tell(f"{name} is deleted from the bestiary.", replace=True)


async def load(rules: RulesService, caller: Caller, upload: Upload, game: str | None) -> Reply:
    """Save every creature in the file, in the place of any of the same name, or none of them."""
    campaign, played = await _campaign(rules, caller), await rules.game(caller, game)
    found = await asyncio.to_thread(read_creatures, upload.filename, await upload.read(), played, per_game=True)
    by_game: dict[str, list[Sheet]] = defaultdict(list)
    for key, sheet in found.sheets:
        by_game[key].append(sheet)
    async with rules.database.write(caller.claim) as tx:
        known = await bestiary.catalogue(tx, campaign)
        for key, sheets in by_game.items():
            await bestiary.save(tx, campaign, key, sheets)
    added = [sheet.name for key, sheet in found.sheets if (key, fold(sheet.name)) not in known]
    replaced = [sheet.name for key, sheet in found.sheets if (key, fold(sheet.name)) in known]
    hint = f"/init add suggests them in {' and '.join(ruleset(key).book.title for key in by_game)}."
    return tell(sheets_card("creature", added, replaced, found.ignored, hint))


async def export(rules: RulesService, caller: Caller, name: str | None, kind: str | None, game: str | None) -> Reply:
    """One creature, or one game's, or with neither named the whole bestiary."""
    campaign = await _campaign(rules, caller)
    if name:
        _, played, sheet = await _find(rules, caller, name, game)
        sheets = [(played.book.key, sheet)]
    else:
        sheets = await _everything(rules, campaign, find_game(game).book.key if game else None)
    if not sheets:
        raise UserError("There is nothing in the bestiary to export. Fill it with /bestiary add.")
    return await attach(f"{campaign.name} bestiary", sheets, kind, "creature", "/bestiary import")


async def suggest(rules: RulesService, caller: Caller, typing: Typing) -> list[Option]:
    campaign, game = await _campaign(rules, caller), await rules.game(caller, typing.option("game"))
    async with rules.database.read() as tx:
        return one_of(typing, await bestiary.names(tx, campaign, game.book.key))


async def suggest_own_or_new(rules: RulesService, caller: Caller, typing: Typing) -> list[Option]:
    """What is typed stays first, so that a new name is not taken for an old one that starts the same."""
    known, text = await suggest(rules, caller, typing), typing.text.strip()
    return [Option(text, text), *(one for one in known if one.value != text)]


async def suggest_ready_made(rules: RulesService, caller: Caller, typing: Typing) -> list[Option]:
    return one_of(typing, (await rules.game(caller, typing.option("game"))).foes)


async def _campaign(rules: RulesService, caller: Caller) -> Campaign:
    return await rules.directory.campaign_run_by(caller, "use its bestiary")


async def _find(rules: RulesService, caller: Caller, name: str, game: str | None) -> tuple[Campaign, Ruleset, Sheet]:
    campaign, played = await _campaign(rules, caller), await rules.game(caller, game)
    async with rules.database.read() as tx:
        known = {one: one for one in await bestiary.names(tx, campaign, played.book.key)}
        name = pick(name, known, f"creature for {played.book.title}")
        found = await bestiary.named(tx, campaign, played.book.key, [name])
    if not found:
        raise UserError(_GONE)
    return campaign, played, found[fold(name)]


async def _everything(rules: RulesService, campaign: Campaign, only: str | None) -> list[tuple[str, Sheet]]:
    sheets = []
    async with rules.database.read() as tx:
        known = await bestiary.catalogue(tx, campaign)
        for game in [only] if only else sorted({game for game, _ in known}):
            found = await bestiary.named(tx, campaign, game, [key for its, key in known if its == game])
            sheets += [(game, found[key]) for key in sorted(found)]
    return sheets
