"""Reading a campaign's file, and refusing one that the bot could not have written."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager

from pydantic import ValidationError

from bot.dice import parse
from bot.dice.macros import is_name
from bot.embeds.tracker import tracker
from bot.errors import UserError
from bot.files import read_json
from bot.files.creature_json import checked_sheet
from bot.game.encounter import MAX_COMBATANTS, Encounter
from bot.game.names import fold, new_name, quoted, unknown
from bot.game.ruleset import Ruleset
from bot.game.sheet import Sheet
from bot.game.treasure import Asset
from bot.game.view import Audience, View
from bot.rulesets import games
from bot.service.campaign.campaigns import MAX_GMS
from bot.service.campaign.characters import MAX_CHARACTERS
from bot.service.campaign.tables import MAX_TABLES
from bot.service.rolling.macros import MAX_MACROS
from bot.store.campaign_file import FORMAT, KIND, CampaignFile


def read_campaign(filename: str, data: bytes) -> CampaignFile:
    """The campaign in a file, or a `UserError` that says where its first fault is. It may take seconds."""
    document = read_json(filename, data)
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise UserError(f"{filename} is not a campaign's file. Attach one that /campaign export made.")
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise UserError(
            f"{filename} is in format {version}, from a newer version of the bot, and this one reads format {FORMAT}. "
            "Ask whoever runs the bot to upgrade it."
        )
    try:
        with _at(""):
            file = CampaignFile.model_validate(document)
        for check in (_check_settings, _check_sheets, _check_shelves, _check_encounters, _check_books, _check_history):
            check(file)
    except UserError as fault:
        raise UserError(f"Nothing was imported from {filename}. {fault} Mend the file, or export it again.") from None
    return file


@contextmanager
def _at(*path: str | int) -> Iterator[None]:
    """Name the place of any fault that is found inside. Entries of a list are counted from 1."""
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        cause = {"missing": "This is missing", "extra_forbidden": "This does not belong there"}.get(first["type"])
        raise UserError(f"At {_place(*path, *first['loc'])}: {cause or first['msg']}.") from None
    except UserError as error:
        raise UserError(f"At {_place(*path)}: {error}") from None


def _place(*path: str | int) -> str:
    return " › ".join(f"entry {step + 1}" if isinstance(step, int) else step[:40] for step in path if step != "")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise UserError(otherwise)


def _require_within(things: Sized, most: int, what: str) -> None:
    _require(len(things) <= most, f"There are {len(things):,} {what}, and the limit is {most:,}.")


def _require_distinct(section: str, keys: Iterable[Hashable], what: str) -> None:
    seen: dict[Hashable, int] = {}
    for place, key in enumerate(keys):
        if seen.setdefault(key, place) != place:
            raise UserError(f"At {_place(section, place)}: It has the same {what} as entry {seen[key] + 1}.")


def _require_name(name: str) -> None:
    _require(new_name(name) == name, f"The name {quoted(name)} has stray spaces or invisible characters.")


def _game(key: str) -> Ruleset:
    if key not in games():
        raise unknown(key, games(), "game")
    return games()[key]


def _check_settings(file: CampaignFile) -> None:
    with _at("name"):
        file.name = new_name(file.name)
    with _at("game"):
        _game(file.game)
    _require_within(file.gm_users + file.gm_roles, MAX_GMS, "GMs")
    for key, chosen in file.house_rules.items():
        with _at("house_rules", key):
            game = _game(key)
            for name, value in chosen.items():
                if name not in game.house_rules:
                    raise unknown(name, game.house_rules, "house rule")
                chosen[name] = game.read_house_rule(game.house_rules[name], value)


def _check_sheets(file: CampaignFile) -> None:
    _require_within(file.characters, MAX_CHARACTERS, "characters")
    for section, records in (("characters", file.characters), ("bestiary", file.bestiary)):
        for place, record in enumerate(records):
            with _at(section, place):
                _check_sheet(_game(record.game), record.sheet)
    _require_distinct("characters", (one.id for one in file.characters), "id")
    _require_distinct("characters", (fold(one.sheet.name) for one in file.characters), "name")
    _require_distinct("bestiary", ((one.game, fold(one.sheet.name)) for one in file.bestiary), "name")


def _check_sheet(game: Ruleset, sheet: Sheet) -> None:
    """Respell a sheet as its game does. Its conditions stay as they are, because in a fight they name combatants."""
    checked = checked_sheet(game, sheet)
    sheet.name, sheet.stats, sheet.lost = checked.name, checked.stats, checked.lost
    sheet.traits, sheet.weapons = checked.traits, checked.weapons
    for key, condition in sheet.conditions.items():
        filed = key == condition.name and fold(key) in map(fold, checked.conditions)
        _require(filed, f"The condition {quoted(condition.name)} must be filed under its own name, spelled in full.")


def _check_shelves(file: CampaignFile) -> None:
    _require_within(file.tables, MAX_TABLES, "tables")
    for place, table in enumerate(file.tables):
        with _at("tables", place):
            _require_name(table.name)
            parse(table.dice)
    _require_distinct("tables", (fold(table.name) for table in file.tables), "name")
    _require_within(file.macros, MAX_MACROS, "macros")
    for place, macro in enumerate(file.macros):
        with _at("macros", place):
            _require(is_name(macro.name), f"{quoted(macro.name)} cannot name a macro.")
            macro.expression = parse(macro.expression).text
    _require_distinct("macros", (fold(macro.name) for macro in file.macros), "name")


def _check_encounters(file: CampaignFile) -> None:
    games_of = {one.id: one.game for one in file.characters}
    for place, record in enumerate(file.encounters):
        with _at("encounters", place):
            _check_encounter(record.document, games_of, file.house_rules.get(record.document.game, {}))
    _require_distinct("encounters", (one.id for one in file.encounters), "id")
    names = (fold(one.document.name) if one.document.status == "draft" else one.id for one in file.encounters)
    _require_distinct("encounters", names, "name")


def _check_encounter(encounter: Encounter, games_of: Mapping[int, str], house_rules: Mapping[str, str]) -> None:
    game, combatants = _game(encounter.game), encounter.combatants
    _require(encounter.status in ("draft", "running", "ended"), "Its status must be draft, running or ended.")
    if encounter.name or encounter.status == "draft":
        encounter.name = new_name(encounter.name)
    _require_within(combatants, MAX_COMBATANTS, "combatants")
    _require(min(encounter.round, encounter.step, encounter.lap, encounter.serial) >= 0, "Its clock is below zero.")
    _require(set(encounter.turn) <= combatants.keys(), "It is the turn of a combatant that it does not have.")
    game.encounter_slot.model_validate(encounter.slot or {})
    for key, combatant in combatants.items():
        numbered = key == combatant.id and key.isascii() and key.isdigit() and len(key) < 10
        _require(numbered and int(key) <= encounter.joined, f"The combatant {quoted(key)} has the wrong id.")
        linked = combatant.character is None or games_of.get(combatant.character) == encounter.game
        _require(linked, f"{quoted(combatant.name)} stands for a character that the file does not have in that game.")
        _check_sheet(game, combatant)
        game.combatant_slot.model_validate(combatant.slot or {})
    linked_ids = [one.character for one in combatants.values() if one.character]
    _require(len(set(linked_ids)) == len(linked_ids), "One character is in it twice.")
    try:
        tracker(View(encounter.model_copy(deep=True), game, house_rules, Audience(gm=True)))
    except (LookupError, ValueError, ArithmeticError):
        raise UserError(f"It is in a state that {game.book.title} cannot be in.") from None


def _check_books(file: CampaignFile) -> None:
    holders = {0, *(one.id for one in file.characters)}

    def check(holder: int, asset: Asset, item: str) -> None:
        _require(holder in holders, f"The file has no character with the id {holder}.")
        if asset == "item":
            _require_name(item)
        _require(asset == "item" or not item, "Only an item has a name.")

    for place, line in enumerate(file.ledger):
        with _at("ledger", place):
            _require(line.number == place + 1, f"Its number must be {place + 1}: a line is missing or out of order.")
            _require((line.reverses or 0) < line.number, "It can reverse only an earlier line.")
            for move in line.moves:
                check(move.holder or 0, move.asset, move.item)
    for place, balance in enumerate(file.balances):
        with _at("balances", place):
            check(balance.holder, balance.asset, balance.item)
    _require_distinct("balances", ((one.holder, one.asset, fold(one.item)) for one in file.balances), "holder and item")


def _check_history(file: CampaignFile) -> None:
    fights = {None, *(one.id for one in file.encounters)}
    for place, entry in enumerate(file.journal):
        if entry.encounter not in fights:
            raise UserError(f"At {_place('journal', place)}: The file has no encounter with the id {entry.encounter}.")
    _require_distinct("sessions", (one.number for one in file.sessions), "number")
    last = max((one.number for one in file.sessions), default=0)
    for place, session in enumerate(file.sessions):
        with _at("sessions", place):
            _require(session.ended_at or session.number == last, "Only the last session can still be going.")
            _require((session.ended_at or session.started_at) >= session.started_at, "It ends before it starts.")
