"""Characters and creatures in and out, in whichever format the file has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.errors import UserError
from bot.files.creature_json import dump_sheets, load_sheets
from bot.files.creature_rows import read_rows, write_rows
from bot.files.documents import file_name, read_json, write_json
from bot.files.limits import MAX_FILE_BYTES, MEGABYTE
from bot.files.text import decode
from bot.game.ruleset import Ruleset
from bot.game.sheet import Sheet

Format = Literal["json", "csv"]

_SNIFFED_BYTES = 256


@dataclass(frozen=True)
class Creatures:
    """Checked sheets, each with the key of its game, and the titles of the columns that were left out."""

    sheets: Sequence[tuple[str, Sheet]]
    ignored: Sequence[str] = ()


def read_creatures(filename: str, data: bytes, game: Ruleset, *, per_game: bool = False) -> Creatures:
    """Read JSON, CSV, TSV or XLSX. `game` is for sheets that name none.

    A name may be used once in the file, or with `per_game` once in each game.
    """
    if _is_json(filename, data):
        return Creatures(load_sheets(filename, read_json(filename, data), game, per_game=per_game))
    return Creatures(*read_rows(filename, data, game, per_game=per_game))


def write_creatures(stem: str, sheets: Sequence[tuple[str, Sheet]], kind: Format) -> tuple[str, bytes]:
    """A file name and bytes that `read_creatures` reads back. Only JSON holds conditions."""
    if kind == "json":
        return write_json(stem, dump_sheets(sheets))
    if len(data := write_rows(sheets)) > MAX_FILE_BYTES:
        raise UserError(f"As CSV this is over {MAX_FILE_BYTES // MEGABYTE} MB, too large to import again. Use JSON.")
    return file_name(stem, "csv"), data


def _is_json(filename: str, data: bytes) -> bool:
    if filename.lower().endswith((".json", ".json.gz")) or data.startswith(b"\x1f\x8b"):
        return True
    try:
        return decode(filename, data[:_SNIFFED_BYTES]).lstrip().startswith("{")
    except UserError:
        return False
