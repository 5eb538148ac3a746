"""Comma-separated lines of a game's words: weapons, traits and situations."""

import re
from collections.abc import Iterable
from dataclasses import field

from bot.errors import UserError
from bot.game.book import Term, spellings
from bot.game.names import fold, quoted, split_list, unknown
from bot.game.sheet import MAX_STAT
from bot.values import value


@value
class Terms:
    """The words that a line held, by their proper names, each with what followed it."""

    found: dict[str, str] = field(default_factory=dict)

    def __contains__(self, name: str) -> bool:
        return name in self.found

    def number(self, name: str, default: int = 0) -> int:
        return int(self.found[name]) if name in self.found else default

    def text(self, name: str, default: str = "") -> str:
        return self.found.get(name, default)

    @property
    def items(self) -> list[str]:
        """The line's items, properly spelled."""
        return [f"{name} {value}".strip() for name, value in self.found.items()]


def read_number(text: str, what: str) -> int:
    """A whole number as people type one: `3`, `+3`, `−3`, `3.0`."""
    match = re.fullmatch(r"([+-]?) ?([0-9]+)(?:\.0+)?", fold(text))
    if not match:
        raise UserError(f"{what} needs a whole number" + (f", not {quoted(text)}." if text.strip() else " after it."))
    if len(match[2]) > 20 or int(match[2]) > MAX_STAT:
        raise UserError(f"{what} is too large. Numbers go up to {MAX_STAT:,}.")
    return int(match[1] + match[2])


def read_terms(line: str | None, vocabulary: Iterable[Term], what: str) -> Terms:
    """Read a line such as `melee, power 6`. An unknown word is refused with the nearest known one."""
    if not line:
        return Terms({})
    known = spellings(vocabulary)
    found: dict[str, str] = {}
    for item in items_of(line):
        term, value = _read_item(item, known, what)
        if found.setdefault(term.name, value) != value:
            raise UserError(f"{quoted(term.name)} is given twice, with different values. Keep one.")
    return Terms(found)


def items_of(line: str | None) -> list[str]:
    """The items of a line. A comma inside brackets, as in `damage max(1d8,1d6)`, does not end one."""
    items: list[str] = []
    depth = 0
    for part in split_list(line):
        items.append(f"{items.pop()},{part}" if depth > 0 else part)
        depth += sum(map(part.count, "({")) - sum(map(part.count, ")}"))
    return items if depth == 0 else split_list(line)


def _read_item(item: str, known: dict[str, Term], what: str) -> tuple[Term, str]:
    for spelling in sorted(known, key=len, reverse=True):
        term = known[spelling]
        words = "[ _-]?".join(map(re.escape, re.split("[ -]", spelling)))
        match = re.fullmatch(rf"{words}(?![^\W\d_])\.?\s*[:=]?\s*(.*)", item, re.IGNORECASE)
        if match is None or (term.takes == "nothing" and match[1]):
            continue
        if term.takes == "number":
            return term, str(read_number(match[1], quoted(term.name)))
        if term.takes == "text" and not match[1]:
            raise UserError(f"{quoted(term.name)} needs something after it, like {term.example}.")
        return term, match[1]
    raise unknown(item, (term.example or term.name for term in known.values()), what)
