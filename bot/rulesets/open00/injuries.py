"""Finding, in the text of a critical, the effects that can be applied without a GM's judgement."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.game.names import fold
from bot.game.sheet import MAX_STAT, Condition, Expiry

_NUMBER = r"\+? ?([0-9]{1,4})"
_ROUNDS = rf"(?: (?:for |in )?{_NUMBER}(?: rounds?)?)?"
_DAMAGE = re.compile(rf"{_NUMBER} (?:extra )?(?:damage|dmg|hits?|hps?)")
_BLEEDING = re.compile(rf"bleed(?:s|ing)? {_NUMBER}(?: hps?)?(?:(?: per | a |/)round)?|{_NUMBER} bleed(?:ing)?")
_CONDITIONS = {
    "stunned": re.compile(rf"stun(?:ned)?{_ROUNDS}"),
    "prone": re.compile(r"prone|knocked (?:down|prone)"),
    "incapacitated": re.compile(rf"(?:incapacitated|knocked out|unconscious){_ROUNDS}"),
    "dying": re.compile(rf"dying{_ROUNDS}|(?:dies|dead) in {_NUMBER} rounds?"),
    "dead": re.compile(r"dead|dies|killed"),
}
_PROVISO = re.compile(r"\b(?:if|unless|with|without|otherwise|else|or|when|save|saves|fails?)\b|[:?]")


@dataclass
class Injury:
    """What a critical plainly does."""

    damage: int = 0
    conditions: list[Condition] = field(default_factory=list)


def read_injury(text: str) -> Injury:
    """Gather the clauses that are exactly an effect, such as `+5 damage`, `bleeding 2` or `stunned 2 rounds`."""
    injury = Injury()
    for clause in _plain_clauses(text):
        if match := _DAMAGE.fullmatch(clause):
            injury.damage = min(injury.damage + _number(match), MAX_STAT)
        elif (match := _BLEEDING.fullmatch(clause)) and _number(match):
            injury.conditions.append(Condition(name="bleeding", value=_number(match)))
        for name, pattern in _CONDITIONS.items():
            if match := pattern.fullmatch(clause):
                expiry = Expiry(at="round-end", left=_number(match)) if _number(match) else None
                injury.conditions.append(Condition(name=name, expiry=expiry))
    return injury


def _plain_clauses(text: str) -> Iterator[str]:
    """The clauses of every sentence that has no proviso, such as "if no helmet"."""
    for sentence in re.split(r"[.!]", fold(text)):
        if not _PROVISO.search(sentence):
            yield from (clause.strip() for clause in re.split(r"[,;]|\band\b", sentence))


def _number(match: re.Match[str]) -> int:
    return int(next(filter(None, match.groups()), 0))
