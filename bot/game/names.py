"""Finding the thing that somebody meant by what they typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import count
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.errors import UserError

T = TypeVar("T")

MAX_NAME = 60
_LISTED = 8
_SPELLINGS = str.maketrans(dict.fromkeys("'’‘`´ʼ") | dict.fromkeys("−–—‑", "-") | {"_": " ", "ø": "o", "ł": "l"})


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, apostrophes or spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_SPELLINGS))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


_PLURALS = (
    (re.compile(r"(?i)(l|thie|dwar)f$"), r"\1ves"),
    (re.compile(r"(?i)((?<!ar)ch|sh|x)$"), r"\1es"),
    (re.compile(r"(?i)([b-df-hj-np-tv-z])y$"), r"\1ies"),
)


def searchable(text: str) -> str:
    """Text folded as names are, except that an underscore stays one."""
    return "_".join(map(fold, text.split("_")))


def tidy(text: str) -> str:
    """One line of printable text, with single spaces."""
    if not text.isprintable():
        text = "".join(c for c in text if c.isprintable() or c.isspace() or c == "\u200d")
    return " ".join(text.split())


def new_title(text: str, what: str = "name") -> str:
    """A name fit to keep."""
    name = tidy(text)
    if not fold(name):
        raise UserError(f"The {what} is empty. Give it at least one letter.")
    if len(name) > MAX_NAME:
        raise UserError(f"That {what} has {len(name)} characters. Shorten it to {MAX_NAME} or fewer.")
    return name


def new_name(text: str, what: str = "name") -> str:
    """A name fit to keep, and to type again in a comma-separated list."""
    name = new_title(text, what)
    if "," in name or ";" in name:
        raise UserError(f"A {what} cannot hold a comma or a semicolon, because those separate names in a list.")
    return name


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it is taken."""
    keys = set(map(fold, taken))
    spellings = (name if number == 1 else f"{name[: MAX_NAME - 6].rstrip()} {number}" for number in count(1))
    return next(spelling for spelling in spellings if fold(spelling) not in keys)


def split_list(text: str | None) -> list[str]:
    """The non-empty items of a comma-separated list."""
    return [item for part in re.split(r"[,;\n]", text or "") if (item := tidy(part))]


def quoted(text: str) -> str:
    """What somebody typed, short enough to repeat in a message."""
    text = tidy(text)
    return f"“{text if len(text) <= MAX_NAME else text[: MAX_NAME - 1] + '…'}”"


def listed(names: Iterable[str], most: int = _LISTED, *, between: str = ", ") -> str:
    """The first few names, and how many more there are."""
    every = list(names)
    return between.join(every[:most]) + (f" and {len(every) - most} more" if len(every) > most else "")


def spanned(names: Iterable[str]) -> list[str]:
    """The names, with each unbroken run of numbered ones written as a range: `Goblin 1-3`.

    Those that differ only in their number come together and in order, however initiative has shuffled them.
    """
    if len(names := list(names)) == 1:
        return names
    parts, runs = list(map(numbering, names)), list[tuple[str, list[int]]]()
    places = {stem: place for place, stem in enumerate(dict.fromkeys(stem for stem, _ in parts))}
    for stem, number in sorted(parts, key=lambda part: (places[part[0]], part[1] or 0)):
        if number is not None and runs and runs[-1][0] == stem and runs[-1][1][-1:] == [number - 1]:
            runs[-1][1].append(number)
        else:
            runs.append((stem, [] if number is None else [number]))
    return [f"{stem} {'-'.join(map(str, run[:1] + run[1:][-1:]))}".strip() for stem, run in runs]


def numbering(name: str) -> tuple[str, int | None]:
    """`Goblin 3` as its stem and number."""
    match = re.fullmatch(r"(.+) ([1-9][0-9]*)", name)
    return (match[1], int(match[2])) if match else (name, None)


def plural_name(name: str) -> str:
    for ending, plural in _PLURALS:
        if ending.search(name):
            return ending.sub(plural, name)
    return name if name.endswith("s") else f"{name}s"


def group_key(name: str) -> str:
    """A group's name, folded so that `Wolfs` and `Wolves` are one."""
    return plural_name(folded[:-1]) if (folded := fold(name)).endswith("s") and not folded.endswith("ss") else folded


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is most likely a misspelling of."""
    found = process.extractOne(typed[: 2 * MAX_NAME], list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=60)
    return found[0] if found else None


def candidates(typed: str, options: Mapping[str, T]) -> dict[str, T]:
    """The option with exactly that name, or else every distinct one whose name starts so."""
    wanted = fold(typed)
    starting: dict[int, tuple[str, T]] = {}
    for name, option in options.items():
        folded = fold(name)
        if folded == wanted:
            return {name: option}
        if wanted and folded.startswith(wanted):
            starting.setdefault(id(option), (name, option))
    return dict(starting.values())


def pick(typed: str, options: Mapping[str, T], what: str) -> T:
    """The one option meant. An ambiguity lists its candidates, and a typo is refused with the nearest spelling.

    Anything else is refused with a list of the options, in which one that has several names appears once.
    """
    found = candidates(typed, options)
    if len(found) == 1:
        return next(iter(found.values()))
    if found:
        raise UserError(f"{quoted(typed)} could be {listed(found)}. Type more of the name.")
    first_names: dict[int, str] = {}
    for name, option in options.items():
        first_names.setdefault(id(option), name)
    raise unknown(typed, options if nearest(typed, options) else first_names.values(), what)


def pick_whole(typed: str, options: Mapping[str, T], what: str) -> T:
    """As `pick`, for deleting what cannot be brought back: the start of a name is not enough."""
    found = candidates(typed, options)
    if found and fold(typed) not in map(fold, found):
        raise UserError(f"That cannot be undone, so it takes the {what}'s whole name: {listed(found)}.")
    return pick(typed, options, what)


def pick_thing(typed: str, options: Mapping[str, T], what: str) -> T:
    """As `pick`, for things that people call by a later word of their name: `potion` finds Healing potion."""
    wanted = f" {fold(typed)} "
    holding = [name for name in options if wanted in f" {fold(name).replace('(', '').replace(')', '')} "]
    if not holding or candidates(typed, options):
        return pick(typed, options, what)
    if holding[1:]:
        raise UserError(f"{quoted(typed)} could be {listed(holding)}. Type more of the name.")
    return options[holding[0]]


def pick_if_known(typed: str, options: Mapping[str, T], what: str) -> T | None:
    """As `pick`, for a list that is open: a name that matches nothing gives None, and is no mistake."""
    return pick(typed, options, what) if candidates(typed, options) else None


def unknown(typed: str, names: Iterable[str], what: str) -> UserError:
    """The refusal of a name that matches nothing."""
    known = list(dict.fromkeys(names))
    if guess := nearest(typed, known):
        advice = f"Did you mean {guess}?"
    else:
        advice = f"Choose from: {listed(known, 16)}." if known else "There are none yet."
    return UserError(f"There is no {what} called {quoted(typed)}. {advice}")


def suggest(typed: str, names: Iterable[str], most: int = 25) -> list[str]:
    """Names for an autocomplete: those that start so, then those that contain it, else the nearest spelling."""
    wanted, every = fold(typed), list(dict.fromkeys(names))
    found = sorted((name for name in every if wanted in fold(name)), key=lambda name: not fold(name).startswith(wanted))
    if not found and (guess := nearest(typed, every)):
        return [guess]
    return found[:most]
