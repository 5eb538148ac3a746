"""Whole numbers as people and spreadsheets write them."""

import re
from decimal import Decimal

from bot.errors import UserError
from bot.files.text import excerpt, plain

# A spreadsheet keeps no more digits than this.
MAX_DIGITS = 15

_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[,. '’])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?P<fraction>(?!(?P=mark))[.,][0-9]+)?"
)
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,14})?[eE]\+0[0-9]")
_DECIMAL = re.compile(r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,3})?")


def without_exponent(text: str) -> str:
    """`1.2E+02`, as a spreadsheet's Scientific format shows 120, in digits. Any other text is left alone."""
    if not _SCIENTIFIC.fullmatch(text):
        return text
    return f"{Decimal(text.replace(',', '.')).normalize():f}"


def whole_number(text: str, *, decimal_comma: bool = False) -> int:
    """Read `3`, `+3`, `−3`, `3.0`, `3,0`, `1 000`, `1,000` or `1e3`; refuse fractions and what has two readings.

    `1.000` always has two. So has `1,000` under `decimal_comma`, for a file whose commas may be decimal marks.
    """
    shown = f'"{excerpt(text)}"'
    written = plain(text)
    digits = written[1:].lstrip() if written.startswith(("+", "-")) else written
    if grouped := _GROUPED.fullmatch(digits):
        mark, fraction = grouped["mark"], grouped["fraction"] or ""
        may_be_decimal = mark == "." or (mark == "," and decimal_comma)
        if may_be_decimal and not fraction and digits.count(mark) == 1:
            raise UserError(f"{shown} could be thousands or a decimal. Write a whole number, with digits only.")
        digits = grouped["whole"].replace(mark, "") + fraction
    if not _DECIMAL.fullmatch(digits):
        raise UserError(f"{shown} is not a number. Write a whole number, such as 3 or -1.")
    value = Decimal(digits.replace(",", "."))
    if value >= 10**MAX_DIGITS:
        raise UserError(f"{shown} is too large. Write a smaller number.")
    if value != int(value):
        raise UserError(f"{shown} is not a whole number. Round it up or down.")
    return -int(value) if written.startswith("-") else int(value)
