"""Guesses at what a misspelt expression was meant to be."""

import re
from collections.abc import Iterator

from bot.dice.terms import KEYWORD

# Slips and foreign habits that are plain wherever they stand.
_REWRITES = tuple(
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^\s*[/!.]?r(?:oll)?\s+", ""),
        (r"\[\[(.*)\]\]", r"\1"),
        (r"=([<>])", r"\1="),
        (r"(?<![0-9])([0-9]+)\.5\b", lambda match: f"{int(match[1]) * 2 + 1}/2"),
        (r"(?<=[0-9]),(?=[0-9]{3}\b)", ""),
        (r"(?<=[0-9]),\s*(?=[0-9]*d[0-9])", "; "),
        (r"(?<![a-z0-9])([0-9]+)(?:dd|[wsfec])(?=[0-9])", r"\1d"),
        (r"(?<![a-z])dd(?=[0-9])", "d"),
        (r"(?<=[0-9])o(?![a-z])", "0"),
        (r"(?<![a-z0-9])[li](?=d[0-9])", "1"),
        (r"(?<![a-z0-9])([0-9]*d)(?![a-z0-9%(])", r"\g<1>6"),
        (r"\*\*", "*"),
        (r"^\s*(adv|dis)\s+(.*)", r"\2 \1"),
    )
)
_MEANT = {
    **dict.fromkeys(("keep", "h", "hk", "b"), "kh"),
    **dict.fromkeys(("l", "lk", "w"), "kl"),
    **dict.fromkeys(("drop", "ld", "p", "lp"), "dl"),
    **dict.fromkeys(("x", "ie", "ex", "exp", "explode"), "!"),
    **dict.fromkeys(("reroll", "re", "ir"), "rr"),
    **dict.fromkeys(("hd", "hp"), "dh"),
    **dict.fromkeys(("ad", "av", "avd", "a"), "adv"),
    "min": "mi",
    "max": "ma",
    "or": "ro",
    "eo": "oe",
    "sc": "cs",
    "cf": "f",
}
_WORD = re.compile(r"[a-z]+", re.IGNORECASE)
_MODIFIER = re.compile(rf"(?:(?:{KEYWORD}|[!<>=]+p?)[0-9]*)+", re.IGNORECASE)
_DICE = re.compile(r"d(?:[0-9]+|%|f\b)", re.IGNORECASE)


def repairs(text: str, place: int) -> Iterator[str]:
    """Small changes to a text that went wrong at `place`, likeliest first. They may not be valid themselves."""
    rewritten = text
    for pattern, replacement in _REWRITES:
        rewritten = pattern.sub(replacement, rewritten)
    if rewritten != text:
        yield rewritten
    before, after = text[:place], text[place:]
    yield from _moved_modifier(before, after)
    yield from _respelt_word(before, after)
    if unclosed := text.count("(") - text.count(")"):
        yield before.rstrip() + ")" * unclosed + after if unclosed > 0 else before + after[1:]
    if before.count("[") > before.count("]"):
        yield f"{before}]{after}"
    yield from _joined(before.rstrip(), after, spaced=before[-1:].isspace())


def _moved_modifier(before: str, after: str) -> Iterator[str]:
    modifier, dice = _MODIFIER.match(after), list(_DICE.finditer(before))
    if modifier and dice and not after[modifier.end() :][:1].isalpha():
        end = dice[-1].end()
        yield before[:end] + modifier[0] + before[end:].rstrip() + after[modifier.end() :]


def _respelt_word(before: str, after: str) -> Iterator[str]:
    match = _WORD.match(after)
    if not match:
        return
    word, rest = match[0].lower(), after[match.end() :]
    if before.rstrip().endswith(("+", "-", "*", "/", "(", "=", "<", ">")):
        yield f"{before}@{after}"
    if word in _MEANT:
        yield before + _MEANT[word] + rest
    if len(word) <= 3:
        keywords = KEYWORD.split("|")
        alike = [key for key in keywords if word.startswith(key) and len(key) == 2]
        alike += [key for key in keywords if key[0] == word[0]]
        yield from (before + key + rest for key in alike[:1])


def _joined(before: str, after: str, *, spaced: bool) -> Iterator[str]:
    """Supply what is missing between two halves, or take away what is left over."""
    if not before:
        return
    trimmed = before.rstrip("+-*/<>=( ")
    if not after:
        yield trimmed if trimmed != before and not trimmed[-1:].isalpha() else f"{before}1"
    elif after[0] == "(" and not spaced:
        yield f"{before}*{after}"
    elif after[0].isdigit() or after[0] in "(@":
        yield f"{before}+{after}"
    elif after[0].isalpha():
        yield f"{before} {after}"
        yield f"{trimmed} # {after}"
    if after:
        yield before + after[1:]
