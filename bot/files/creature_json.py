"""Sheets as versioned JSON. A file may have been edited, so all of it goes through its game's rules again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import ValidationError

from bot.errors import UserError
from bot.files.limits import MAX_CELL_LENGTH, MAX_ROWS
from bot.files.shape import check_shape
from bot.game import profile
from bot.game.book import spellings
from bot.game.counter_lines import new_counter
from bot.game.names import fold, new_name, quoted, tidy, unknown
from bot.game.ruleset import Ruleset
from bot.game.sheet import MAX_CONDITIONS, MAX_STAT, MAX_STATS, MAX_TRAITS, Condition, Sheet
from bot.game.stored import UNKNOWN_KEY
from bot.rulesets import Shelf

FORMAT = 1
# The fullest sheet has under 1,000 values, and in a fight 200 sources for each of its conditions.
SHEET_VALUES = 12_000
_LONGEST_NOTE = 200
_MOST_SPENT = 2000


def dump_sheets(sheets: Sequence[tuple[str, Sheet]]) -> dict[str, object]:
    entries = [{"game": game, **sheet.model_dump(mode="json", exclude_defaults=True)} for game, sheet in sheets]
    return {"format": FORMAT, "sheets": entries}


def load_sheets(
    filename: str, document: object, game: Ruleset, shelf: Shelf, faults: list[str], *, per_game: bool
) -> list[tuple[str, Sheet]]:
    """The sound sheets. Each of the others adds to `faults`."""
    sheets, seen = [], dict[tuple[str, str], int]()
    for number, entry in enumerate(_entries(filename, document), 1):
        try:
            key, sheet = _load(entry, game, shelf)
            if (first := seen.setdefault((key if per_game else "", fold(sheet.name)), number)) != number:
                raise UserError(f"sheet {first} has the same name. Rename or delete one of them.")
            sheets.append((key, sheet))
        except UserError as error:
            name = entry.get("name") if isinstance(entry, dict) else None
            faults.append(f"Sheet {number}{f' ({quoted(name[:200])})' if isinstance(name, str) else ''}: {error}")
    return sheets


def checked_sheet(game: Ruleset, given: Sheet) -> Sheet:
    """The same sheet, made again by the game's rules and within every limit, or a UserError that names the part."""
    with _blame("name"):
        sheet = game.new_sheet(given.name)
    with _blame("stats"):
        _copy_stats(game, given, sheet)
    with _blame("lost"):
        _copy_losses(game, given, sheet)
    with _blame("traits"):
        sheet.traits = game.read_traits(_short(", ".join(given.traits))) if given.traits else []
        if len(sheet.traits) > MAX_TRAITS:
            raise UserError(f"A sheet holds at most {MAX_TRAITS} traits. Leave some out.")
    for weapon in sorted(given.weapons.values(), key=lambda weapon: weapon.position):
        with _blame(f"weapon {quoted(weapon.name)}"):
            if fold(weapon.name) in sheet.weapons:
                raise UserError("Another weapon has the same name. Rename one of them.")
            made = sheet.arm(new_name(weapon.name, "weapon name"), game.read_line(_short(weapon.properties)))
            made.position, made.used = _within(weapon.position, "position"), _within(weapon.used, "used")
    with _blame("counters"):
        _copy_counters(given, sheet)
    with _blame("portrait or notes"):
        profile.write(sheet, portrait=given.portrait, notes=given.notes)
    with _blame("conditions"):
        if len(given.conditions) > MAX_CONDITIONS:
            raise UserError(f"A creature bears at most {MAX_CONDITIONS} conditions. Leave some out.")
        conditions = [_condition(game, condition) for condition in given.conditions.values()]
    sheet.conditions = {condition.name: condition for condition in conditions}
    return sheet


@contextmanager
def _blame(place: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{place}: {error}") from error


def _entries(filename: str, document: object) -> list[object]:
    entries = document.get("sheets") if isinstance(document, dict) else None
    if not isinstance(document, dict) or not isinstance(entries, list):
        raise UserError(
            f"{filename} did not come from /character export or /bestiary export, "
            "and is no list of monsters from 5e-database, Open5e or Improved Initiative. "
            "A whole campaign goes in with /campaign import."
        )
    if document.get("format") not in (FORMAT, str(FORMAT)):
        raise UserError(f"{filename} is not in format {FORMAT}, the one that this bot reads. Export it again.")
    if not 0 < len(entries) <= MAX_ROWS:
        raise UserError(f"{filename} has {len(entries):,} sheets. A file needs from 1 to {MAX_ROWS:,}.")
    return entries


def _load(entry: object, default: Ruleset, shelf: Shelf) -> tuple[str, Sheet]:
    if not isinstance(entry, dict):
        raise UserError("it must be an object with a name, stats and so on. Compare it with an export.")
    check_shape(entry, values=SHEET_VALUES, longest=MAX_CELL_LENGTH)
    fields = {key: value for key, value in entry.items() if value is not None}
    game = shelf.find(str(fields.pop("game"))) if "game" in fields else default
    try:
        given = Sheet.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = "A sheet has no such part" if fault["type"] in UNKNOWN_KEY else fault["msg"]
        raise UserError(f"{quoted('.'.join(map(str, fault['loc'])))}: {cause}. Compare it with an export.") from error
    return game.book.key, checked_sheet(game, given)


def _copy_stats(game: Ruleset, given: Sheet, sheet: Sheet) -> None:
    if len(given.stats) > MAX_STATS:
        raise UserError(f"A sheet holds at most {MAX_STATS} stats. Leave some out.")
    items = []
    for name, value in given.stats.items():
        words = stat.words if (stat := game.stats.find(name)) else ()
        if words and value not in range(len(words)):
            raise UserError(f"{name} goes from 0 ({words[0]}) to {len(words) - 1} ({words[-1]}).")
        items.append(f"{name[:100]}={words[value] if words else value}")
    game.stats.write(sheet, ", ".join(items))


def _copy_losses(game: Ruleset, given: Sheet, sheet: Sheet) -> None:
    losable = {name: stat for name, stat in game.stats.declared.items() if stat.kind != "score"}
    for name, amount in given.lost.items():
        if (stat := game.stats.find(name)) is None or stat.name not in losable:
            raise unknown(name, losable, "pool or tally")
        sheet.lose(stat.name, amount)


def _copy_counters(given: Sheet, sheet: Sheet) -> None:
    """What is spent may belong to a weapon or an item, so it is kept whether or not a counter has its name."""
    if len(given.spent) > _MOST_SPENT:
        raise UserError(f"A sheet notes what is spent of at most {_MOST_SPENT} counters. Leave some out.")
    sheet.spent, sheet.temp_hp = {fold(key): amount for key, amount in given.spent.items() if amount}, given.temp_hp
    for counter in given.counters.values():
        sheet.keep(new_counter(counter.name, counter.max, counter.reset))


def _condition(game: Ruleset, given: Condition) -> Condition:
    """Sources and timers that name a combatant mean nothing outside their fight, so they are dropped."""
    name, known = new_name(given.name, "condition name").lower(), spellings(game.conditions.values())
    name = known[name].name if name in known else name
    if len(note := tidy(given.note)) > _LONGEST_NOTE:
        raise UserError(f"The note of {name} is too long. Keep it to {_LONGEST_NOTE} characters.")
    value = given.value and _within(given.value, f"The value of {name}", -MAX_STAT)
    expiry = given.expiry and given.expiry.model_copy(update={"of": None, "left": _within(given.expiry.left, "left")})
    return Condition(name=name, value=value, expiry=expiry, note=note)


def _short(line: str) -> str:
    """A stored line is properly spelled, which can make it longer than anyone may type."""
    if len(line) > MAX_CELL_LENGTH:
        raise UserError(f"That line is too long. Keep it to {MAX_CELL_LENGTH:,} characters.")
    return line


def _within(number: int, what: str, least: int = 0) -> int:
    if not least <= number <= MAX_STAT:
        raise UserError(f"{what} must be from {least:,} to {MAX_STAT:,}.")
    return number
