"""A campaign's own conditions and rules, and its shared counters."""

from bot.archive.section import Reading, Section, at
from bot.game.changes import Document
from bot.game.counter_lines import new_counter
from bot.game.homebrew import MAX_HOMEBREW, Brew, brewed
from bot.game.sheet import MAX_COUNTERS
from bot.game.stored import Stored
from bot.workers.parcels import Columns


class CounterRecord(Stored):
    name: str
    value: int
    max: int
    reset: str = "never"


def _write_brew(row: Columns, _writing: object) -> Document:
    return {name: row[name] for name in Brew.model_fields}


def _lay_over_games(homebrew: list[Brew], reading: Reading) -> None:
    """The sheets that follow may name these conditions."""
    for place, brew in enumerate(homebrew):
        with at("homebrew", place):
            homebrew[place] = brew.checked()
    reading.games = {key: brewed(game, tuple(homebrew)) for key, game in reading.games.items()}


def _read_brew(brew: Brew, reading: Reading) -> Columns:
    return brew.model_dump() | reading.named(brew.name)


def _write_counter(row: Columns, _writing: object) -> Document:
    return {"name": row["name"], "value": row["most"] - row["spent"], "max": row["most"], "reset": row["reset"]}


def _read_counter(record: CounterRecord, reading: Reading) -> Columns:
    counter = new_counter(record.name, record.max, record.reset, record.value)
    return reading.named(counter.name) | {
        "most": record.max,
        "reset": counter.reset,
        "spent": record.max - record.value,
    }


HOMEBREW = Section("homebrew", "homebrew", Brew, _write_brew, _read_brew, MAX_HOMEBREW, settle=_lay_over_games)
COUNTERS = Section(
    "counters", "shared_counters", CounterRecord, _write_counter, _read_counter, MAX_COUNTERS, "shared counter"
)
