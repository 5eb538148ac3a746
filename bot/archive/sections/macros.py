"""The macros that a campaign shares."""

from bot.archive.section import Reading, Section, Snowflake, require, snowflake
from bot.dice import parse
from bot.dice.macros import is_name
from bot.game.changes import Document
from bot.game.names import quoted
from bot.game.stored import Stored
from bot.limits import MAX_MACROS
from bot.workers.parcels import Columns


class MacroRecord(Stored):
    name: str
    expression: str
    author: Snowflake | None


def _write(row: Columns, _writing: object) -> Document:
    return {"name": row["name"], "expression": row["expression"], "author": snowflake(row["user_id"])}


def _read(macro: MacroRecord, reading: Reading) -> Columns:
    require(is_name(macro.name), f"{quoted(macro.name)} cannot name a macro.")
    return reading.named(macro.name) | {"expression": parse(macro.expression).text, "user_id": macro.author}


MACROS = Section("macros", "macros", MacroRecord, _write, _read, MAX_MACROS, "shared macro", since=1)
