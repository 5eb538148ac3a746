"""What a rule returns: an account of what happened, in plain text and numbers.

A fact mentions a combatant by holding the combatant itself, never its name, so that each audience can be shown
only what it may know.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import TypeAlias

from bot.game.encounter import Combatant
from bot.game.modifiers import Defence, Roll, Stack
from bot.values import value


@value
class Secret:
    """Part of a line that only those who may read `owner`'s numbers are shown. Others get `otherwise`."""

    owner: Combatant
    shown: str | Roll | tuple[str | Stack, ...]
    otherwise: str = ""


Part: TypeAlias = str | Combatant | Secret | Roll | Stack


@value
class Line:
    """One statement, under a short `label` such as Damage. Whoever cannot see someone in it gets none of it."""

    parts: tuple[Part, ...]
    label: str = ""


def say(*parts: Part, label: str = "") -> Line:
    """A line whose parts are joined as they are: `say(orc, " is knocked down")`."""
    return Line(parts, label)


def each(combatants: Sequence[Combatant]) -> list[Part]:
    """`Orc`, `Orc and Wolf` or `Orc and 7 more`, as parts of a line. It is withheld if any of them is hidden."""
    if len(combatants) == 2:
        return [combatants[0], " and ", combatants[1]]
    first = next((combatant for combatant in combatants if combatant.hidden), combatants[0])
    return [first, f" and {len(combatants) - 1} more"] if combatants[1:] else [first]


def aimed_at(targets: Sequence[Combatant]) -> list[Part]:
    """` on Orc, Wolf` as parts of a line, or nothing if there are no targets."""
    return [part for place, target in enumerate(targets) for part in (", " if place else " on ", target)]


def damage_of(total: int, *working: Part) -> tuple[int, Line]:
    """The damage that a total deals, which is never below 0, and the line that shows how it was reached."""
    return max(total, 0), say(*working, f" = {total}" if total >= 0 else ", at least 0 = 0", label="Damage")


class Verdict(StrEnum):
    CRITICAL = "critical hit"
    HIT = "hit"
    MISS = "miss"
    FUMBLE = "fumble"
    SAVED = "saved"
    CAUGHT = "failed save"


@value
class Outcome:
    """What an attack did to one target.

    `working` (labelled Critical, Damage, Save...) gives away the attacker's numbers, so it is withheld when the
    attacker is hidden. `effects` say what became of the target. `damage` is what it took, if any was dealt.
    """

    target: Combatant
    verdict: Verdict
    roll: Roll | None = None
    defence: Defence | None = None
    working: tuple[Line, ...] = ()
    damage: int | None = None
    effects: tuple[Line, ...] = ()
    band: str = ""

    @property
    def result(self) -> str:
        """The game's own name for how it went, or else the verdict."""
        return self.band or self.verdict


@value
class Attack:
    """One attack or spell. Rolls and working that all its outcomes share are shown once.

    One that covers an `area` of the map is told the same whether it caught nobody or only the hidden.
    """

    attacker: Combatant
    weapon: str
    outcomes: tuple[Outcome, ...]
    area: bool = False


@value
class Check:
    """A check or save. `subject` reads like "see check"; `against` like "20", or a defence or an opposing roll."""

    who: Combatant
    subject: str
    roll: Roll | None
    against: Line | None = None
    verdict: str = ""
    success: bool | None = None

    @classmethod
    def judged(cls, who: Combatant, subject: str, roll: Roll, against: Line, *, passed: bool) -> "Check":
        """A check that plainly succeeds or fails."""
        return cls(who, subject, roll, against, "success" if passed else "failure", passed)


@value
class Chances:
    """The exact odds of an attack that was not rolled. `damage` is the mean per attack, misses included."""

    attacker: Combatant
    weapon: str
    target: Combatant
    dice: str
    stack: Stack
    defence: Defence | None
    hit: Fraction
    critical: Fraction | None
    damage: Fraction | None
    notes: tuple[str, ...] = ()


Fact: TypeAlias = Line | Attack | Check | Chances


def mentioned(facts: Iterable[Fact]) -> Iterator[Combatant]:
    """Everyone whom the facts tell of."""
    for fact in facts:
        if isinstance(fact, Line):
            yield from (part for part in fact.parts if isinstance(part, Combatant))
        elif isinstance(fact, Check):
            yield from (fact.who, *mentioned([fact.against] if fact.against else []))
        elif isinstance(fact, Attack):
            yield fact.attacker
            for outcome in fact.outcomes:
                yield from (outcome.target, *mentioned(outcome.effects))
        else:
            yield from (fact.attacker, fact.target)


@value
class Health:
    """How a creature is doing. Anyone may know `word`; `numbers` and `share` (0 to 1) are secrets of its sheet.

    Where `word` is not the rules' own name for the state, `term` is, and goes into exports.
    """

    word: str
    numbers: str
    share: float | None
    defeated: bool
    term: str = ""


@value
class Appraisal:
    """A property line priced item by item. `implied` items were left out and take their default."""

    properties: str
    items: tuple[tuple[str, int], ...]
    implied: tuple[tuple[str, int], ...]
    total: int
    contradictions: tuple[str, ...]
    critical: Fraction
