"""Characters, and the bestiary."""

from pydantic_core import from_json

from bot.archive.section import Number, Reading, Section, Snowflake, Time, require, snowflake, time
from bot.files.creature_json import checked_sheet
from bot.game.changes import Document
from bot.game.names import fold, quoted
from bot.game.ruleset import Ruleset
from bot.game.sheet import Sheet
from bot.game.stored import Stored
from bot.limits import MAX_CHARACTERS, MAX_CREATURES
from bot.workers.parcels import Columns


class CreatureRecord(Stored):
    game: str
    sheet: Sheet


class CharacterRecord(CreatureRecord):
    """Of one player's characters, the one with the latest `activated_at` is active."""

    id: Number
    player: Snowflake | None
    activated_at: Time
    npc: bool = False


def respell(game: Ruleset, sheet: Sheet) -> None:
    """Check a sheet and spell it as its game does. Its conditions stay as they are: in a fight they name combatants."""
    checked = checked_sheet(game, sheet)
    sheet.name, sheet.stats, sheet.lost = checked.name, checked.stats, checked.lost
    sheet.traits, sheet.weapons = checked.traits, checked.weapons
    sheet.portrait, sheet.notes = checked.portrait, checked.notes
    sheet.counters, sheet.spent = checked.counters, checked.spent
    for key, condition in sheet.conditions.items():
        filed = key == condition.name and fold(key) in map(fold, checked.conditions)
        require(filed, f"The condition {quoted(condition.name)} must be filed under its own name, spelled in full.")


def write_character(row: Columns, _writing: object = None) -> Document:
    held = {"player": snowflake(row["player_id"]), "activated_at": time(row["activated_at"]), "npc": row["npc"]}
    return {"game": row["game"], **held, "sheet": from_json(row["sheet"]) | {"name": row["name"]}}


def _read_character(record: CharacterRecord, reading: Reading) -> Columns:
    reading.character_games[record.id] = record.game
    held = {"player_id": record.player, "activated_at": record.activated_at, "npc": record.npc, "version": 1}
    return _sheet(record, reading) | reading.named(record.sheet.name) | held


def _write_creature(row: Columns, _writing: object) -> Document:
    return {"game": row["game"], "sheet": from_json(row["sheet"])}


def _read_creature(record: CreatureRecord, reading: Reading) -> Columns:
    return _sheet(record, reading) | reading.named(record.sheet.name, record.game)


def _sheet(record: CreatureRecord, reading: Reading) -> Columns:
    respell(reading.game(record.game), record.sheet)
    return {"game": record.game, "sheet": record.sheet.model_dump_json()}


CHARACTERS = Section(
    "characters", "characters", CharacterRecord, write_character, _read_character, MAX_CHARACTERS, "character", since=1
)
BESTIARY = Section(
    "bestiary", "creatures", CreatureRecord, _write_creature, _read_creature, MAX_CREATURES, "creature", since=1
)
