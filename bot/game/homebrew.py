"""A campaign's own conditions and rules, and a game with them laid over it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from bot.errors import UserError
from bot.game.book import ConditionRule, Entry, Record, spellings
from bot.game.clauses import MAX_ROUNDS
from bot.game.influence import read_influence
from bot.game.names import fold, new_name, tidy
from bot.game.rulebook import Overlay
from bot.game.ruleset import Ruleset
from bot.game.sheet import MAX_LINE, Expiry

MAX_HOMEBREW = 200
MAX_TEXT = 1500
CONDITION, RULE, SECRET_RULE = KINDS = "homebrew condition", "homebrew rule", "secret homebrew rule"
"""The kinds of entry under which `/rules` files them."""

_DESCRIBES = re.compile(r"^\S+$|^(on|in|at|off|out|under|very|too)\b|(ed|ing|en|ous|ful|less|ble)\b")
"""A name that reads well after "Orc is", as "on fire" does and "grave chill" does not."""


class Brew(Record):
    """A condition, which may have an `effect` and last some `rounds`, or a rule, which may be `gm_only`."""

    kind: Literal["condition", "rule"]
    name: str
    text: str = ""
    effect: str = ""
    rounds: int | None = None
    gm_only: bool = False

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def description(self) -> str:
        """Its text, then what the bot does about it."""
        length = f"Lasts {self.rounds} round{'s' * (self.rounds != 1)}." if self.rounds else ""
        told = " ".join(filter(None, (self.text, self.effect and f"Effect: {self.effect}.", length)))
        return told or "A plain label, with no effect."

    def checked(self) -> "Brew":
        """The same, properly spelled and within every limit."""
        name, text = new_name(self.name, f"{self.kind}'s name"), tidy(self.text)
        if len(text) > MAX_TEXT:
            raise UserError(f"That text has {len(text):,} characters. Keep it to {MAX_TEXT:,}.")
        if self.kind == "rule":
            if not text:
                raise UserError("A rule needs its text. Say what it is in the text option.")
            return Brew(kind="rule", name=name, text=text, gm_only=self.gm_only)
        if len(self.effect) > MAX_LINE:
            raise UserError(f"That effect is too long. Keep it to {MAX_LINE:,} characters.")
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise UserError(f"rounds goes from 1 to {MAX_ROUNDS:,}. Leave it out to have it last until removed.")
        effect = ", ".join(read_influence(self.effect).items)
        return Brew(kind="condition", name=new_name(name.lower()), text=text, effect=effect, rounds=self.rounds)


@lru_cache(maxsize=256)
def brewed(game: Ruleset, homebrew: tuple[Brew, ...], *, secrets: bool = False) -> Ruleset:
    """A game with this homebrew. Only with `secrets` does it hold the rules that are for GMs."""
    own = set(map(fold, spellings(game.conditions.values())))
    conditions = (_condition(game, one) for one in homebrew if one.kind == "condition" and one.key not in own)
    rules = (one for one in homebrew if one.kind == "rule" and (secrets or not one.gm_only))
    return game.extended(Overlay(conditions=tuple(conditions), topics=tuple(map(_rule, rules))))


def require_own_name(game: Ruleset, brew: Brew) -> None:
    taken: Iterable[str] = spellings(one for one in game.conditions.values() if one.kind != CONDITION)
    if brew.kind == "condition" and brew.key in map(fold, taken):
        raise UserError(f"{game.book.title} already has a condition called {brew.name}. Give yours another name.")


def _condition(game: Ruleset, brew: Brew) -> ConditionRule:
    at: Literal["round-end", "turn-end"] = "round-end" if game.clock.counts_rounds else "turn-end"
    return ConditionRule(
        name=brew.name,
        kind=CONDITION,
        phrase="" if _DESCRIBES.search(brew.name) else f"affected by {brew.name}",
        text=brew.description,
        effect=brew.effect,
        applied="automatic" if brew.effect else "gm",
        expiry=Expiry(at=at, left=brew.rounds) if brew.rounds else None,
    )


def _rule(brew: Brew) -> Entry:
    return Entry(name=brew.name, kind=SECRET_RULE if brew.gm_only else RULE, text=brew.text, applied="gm")
