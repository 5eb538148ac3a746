"""Roll tables from sheets, and back."""

import re
from itertools import pairwise
from typing import NamedTuple

from bot.errors import UserError
from bot.files.bands import Span, is_band, read_span, turned_into_date
from bot.files.delimited import write_csv
from bot.files.grid import Grid, Row, read_grid
from bot.files.header import NoHeader, key_of
from bot.files.numbers import without_exponent
from bot.files.text import plain
from bot.game.tables import D66, Band, RollTable, dice_for

_DICE = re.compile(
    r"(?<![^\W_])(?P<count>[1-9][0-9]?)? ?[dw](?P<sides>%|00|[1-9][0-9]{0,5})(?P<rule>oe|!|k[hl][1-9])?"
    r"(?P<bonus> ?[+-] ?[0-9]{1,6})?(?![^\W_])"
)
_ROLL_TITLE = re.compile(r"(?:(?:dice|die|attack|total|modified)_)?rolls?(?:_(?:range|result|total)|_?\(.*\))?")
_BESIDE_DICE = re.compile(r"(?:rolls?|dice|die|result|range|[_():0-9])*(?:\+\w*)?")
_PAIRS = (("from", "to"), ("min", "max"), ("low", "high"), ("roll_from", "roll_to"), ("min_roll", "max_roll"))
_OTHER_TITLES = ("dice", "die", "range", "band", "%")
# These as often title what was rolled up, so they count only as the first column.
_FIRST_COLUMN_TITLES = ("result", "total", "score", "number", "#")

_NUMBER = re.compile(r"\+?(-?[0-9]+)(?:[.,]00?)?")
# Spreadsheets count days from 1900, so a date shown as a number lies about here.
_DAY_NUMBERS = range(10_000, 60_000)


class _Entry(NamedTuple):
    row: Row
    band: Band


def read_table(name: str, filename: str, data: bytes) -> tuple[RollTable, tuple[str, ...]]:
    """A table from a sheet with a column of bands, and the columns left out for being empty or untitled.

    The rows may come in any order. Of several worksheets, the one called `name` is taken.
    """
    if not name.strip():
        raise UserError("The table needs a name.")
    try:
        grid = read_grid(filename, data, headers=_is_roll_title, values=is_band, worksheet=name)
    except NoHeader as error:
        raise _no_roll_column(filename) from error
    roll_keys = _roll_keys(filename, grid)
    rows = _without_footnotes(grid.rows, roll_keys[0])
    keys = [key for key in grid.keys if key not in roll_keys and any(row.cells[key] for row in rows)]
    if not keys:
        raise UserError(f"{filename} has rolls but no results. Add a column beside them, with a title such as Result.")

    entries = [_entry(row, roll_keys, keys, last=row is rows[-1]) for row in rows]
    bands = _in_order(_with_zero_as_hundred(entries), roll_keys[0])
    titles = dict(zip(grid.keys, grid.titles, strict=True))
    columns = tuple(titles[key] for key in keys)
    table = RollTable(name=name, columns=columns, bands=bands, dice=_dice(titles[roll_keys[0]], bands))
    return table, grid.ignored(lambda key: key in keys or key in roll_keys)


def write_table(table: RollTable) -> bytes:
    """CSV that `read_table` reads back. Its bands say `1 to 3`, because a spreadsheet takes `1-3` for a date."""
    title = f"Roll ({'d66' if table.dice == D66 else table.dice})"
    if table.dice == dice_for(table.bands) and "roll" not in map(key_of, table.columns):
        title = "Roll"
    rows = [(re.sub(r"(?<=[0-9])-", " to ", band.label), *band.cells) for band in table.bands]
    return write_csv([(title, *table.columns), *rows])


def _names_the_roll(key: str) -> bool:
    rest, dice = _DICE.subn("", key)
    return bool(_ROLL_TITLE.fullmatch(key) or (dice and _BESIDE_DICE.fullmatch(rest)))


def _is_roll_title(key: str) -> bool:
    return _names_the_roll(key) or key in _OTHER_TITLES + _FIRST_COLUMN_TITLES or any(key in pair for pair in _PAIRS)


def _no_roll_column(filename: str) -> UserError:
    return UserError(
        f"{filename} has no Roll column. Above the bands (1-3, 4, 5-6) put the title Roll, "
        "or the dice to roll, such as d20."
    )


def _roll_keys(filename: str, grid: Grid) -> tuple[str, ...]:
    """The column of bands, or the two columns of their ends."""
    choices: list[tuple[str, ...]] = [(key,) for key in grid.keys if _names_the_roll(key)]
    choices += [pair for pair in _PAIRS if set(pair) <= set(grid.keys)]
    choices += [(key,) for key in grid.keys if key in _OTHER_TITLES]
    choices += [(key,) for key in grid.keys[:1] if key in _FIRST_COLUMN_TITLES]
    if not choices:
        raise _no_roll_column(filename)
    return next((keys for keys in choices if any(_holds_band(grid.rows[0], key) for key in keys)), choices[0])


def _holds_band(row: Row, key: str) -> bool:
    cell = row.cells[key]
    return not isinstance(cell, str) or is_band(cell)


def _without_footnotes(rows: tuple[Row, ...], roll_key: str) -> list[Row]:
    """Words alone under the last band, such as where the table comes from, are no part of it."""
    kept = list(rows)
    while len(kept) > 1 and _is_footnote(kept[-1], roll_key):
        kept.pop()
    return kept


def _is_footnote(row: Row, roll_key: str) -> bool:
    if _holds_band(row, roll_key) or sum(map(bool, row.cells.values())) > 1:
        return False
    return bool(re.match(r"[^0-9]{8}", row.text(roll_key)))


def _entry(row: Row, roll_keys: tuple[str, ...], keys: list[str], *, last: bool) -> _Entry:
    low, high = _span(row, *roll_keys) if len(roll_keys) == 1 else _span_of_pair(row, *roll_keys, last=last)
    return _Entry(row, Band(low=low, high=high, cells=tuple(_cell(row.text(key)) for key in keys)))


def _span(row: Row, key: str) -> Span:
    text = row.text(key)
    with row.blame(key):
        return read_span(text)


def _span_of_pair(row: Row, low_key: str, high_key: str, *, last: bool) -> Span:
    """A row with no start is open downwards. One with no end is a single roll, but open upwards if it is the last."""
    given = [key for key in (low_key, high_key) if plain(row.text(key)) not in ("", "-", "+")]
    if len(given) < 2:
        key = given[0] if given else low_key
        low, high = _span(row, key)
        if low != high:
            return low, high
        return (None, high) if key == high_key else (low, None if last else high)
    (low, _), (_, high) = _span(row, low_key), _span(row, high_key)
    if (low is None) != (high is None):
        return low, high
    with row.blame(high_key):
        return read_span(f"{row.text(low_key)} to {row.text(high_key)}")


def _cell(text: str) -> str:
    """The cell as typed, except that a bare number or dash has one spelling."""
    written = plain(text)
    if number := _NUMBER.fullmatch(without_exponent(written)):
        return number[1]
    return "-" if set(written) == {"-"} else text


def _with_zero_as_hundred(entries: list[_Entry]) -> list[_Entry]:
    """A lone 00 is 100 where it stands next to 99, at the top end of a percentile table."""
    bands = [entry.band for entry in entries]
    if any(band.covers(100) for band in bands):
        return entries
    for index, band in enumerate(bands):
        if (band.low, band.high) != (0, 0):
            continue
        after_99 = index > 0 and bands[index - 1].high == 99
        before_99 = index == 0 and len(bands) > 1 and bands[1].high == 99 and (bands[1].low or 0) > 1
        if after_99 or before_99:
            bands[index] = Band(low=100, high=100, cells=band.cells)
    return [_Entry(entry.row, band) for entry, band in zip(entries, bands, strict=True)]


def _in_order(entries: list[_Entry], key: str) -> tuple[Band, ...]:
    entries = sorted(entries, key=lambda entry: (entry.band.low is not None, entry.band.low or 0))
    for lower, higher in pairwise(entries):
        if not lower.band.precedes(higher.band):
            first, second = sorted((lower, higher), key=lambda entry: entry.row.number)
            raise second.row.error(
                key,
                f"{second.band.label} overlaps {first.band.label} in row {first.row.number}. "
                "Change one of them, so that each roll has one row.",
            )
        if _is_day_number(higher.band, lower.band):
            raise higher.row.error(key, str(turned_into_date(higher.band.label)))
    return tuple(entry.band for entry in entries)


def _is_day_number(band: Band, below: Band) -> bool:
    return band.low == band.high and (band.low or 0) in _DAY_NUMBERS and (below.high or 0) < _DAY_NUMBERS.start // 2


def _dice(title: str, bands: tuple[Band, ...]) -> str:
    named = _DICE.search(plain(title))
    if not named:
        return dice_for(bands)
    count, sides = int(named["count"] or 1), 100 if named["sides"] in ("%", "00") else int(named["sides"])
    dice = f"{count}d{sides}{named['rule'] or ''}{(named['bonus'] or '').replace(' ', '')}"
    if dice == "1d66" and bands[0].low == 11:
        return D66
    # Tables from 00 to 99 read the die's highest face as zero.
    if dice == f"1d{sides}" and (bands[0].low, bands[-1].high) == (0, sides - 1):
        return f"{dice}-1"
    return dice
