"""A single amount for a rule to roll: weapon damage, a bonus, healing."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from bot.dice.chances import distribution
from bot.dice.grammar import constant_value
from bot.dice.parsing import parse
from bot.dice.rendering import working
from bot.dice.results import Pool
from bot.dice.rolling import Roller
from bot.dice.source import Die
from bot.dice.syntax import Clamp, Expression, Select, Term, Values
from bot.errors import UserError

_LONGEST_WORKING = 200
_EXAMPLE = "Give one number or roll, like 3 or 1d8+2."


@dataclass(frozen=True)
class Rolled:
    """A formula's total, its plain-text working without that total, and the kept natural faces of its first dice."""

    total: int
    text: str
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Formula:
    """One number or roll, made by `formula`. `constant` is its value when it has neither dice nor stats."""

    text: str
    stats: frozenset[str]
    constant: int | None
    _expression: Expression = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def check(self, values: Values | None) -> None:
        """Raise UserError unless `values` holds every stat that is needed."""
        self._expression.check(values)

    def roll(self, dice: Die, values: Values | None = None) -> Rolled:
        self.check(values)
        rolled = Roller(dice, values).roll(self._expression.clauses[0])
        for most_dice in (40, 12, 4, 0):
            text = working(rolled.pieces, most_dice=most_dice)
            if len(text) <= _LONGEST_WORKING:
                break
        else:
            text = f"{text[: _LONGEST_WORKING - 1]}…"
        pools = rolled.pools
        return Rolled(rolled.total, text, pools[0].faces if pools else ())

    def maximum(self, values: Values | None = None) -> int:
        """The total with every die on its top face, and none exploding or rerolled."""
        self.check(values)
        return _TopFaces(lambda sides: sides, values).roll(self._expression.clauses[0]).total

    def distribution(self, values: Values | None = None) -> dict[int, Fraction]:
        """The exact chance of each total. Raises UserError when that is too much work."""
        return distribution(self.text, values=values)


class _TopFaces(Roller):
    def throw(self, term: Term) -> Pool:
        settled = tuple(modifier for modifier in term.modifiers if isinstance(modifier, Select | Clamp))
        return super().throw(replace(term, modifiers=settled))


def formula(text: str) -> Formula:
    """Read exactly one number or roll. Raises UserError for anything else, a label, repeat or test included."""
    expression = parse(text)
    clause = expression.clauses[0]
    if len(expression.clauses) > 1 or clause.repeats > 1:
        raise UserError(f"Several rolls, or a repeated one, cannot be used here. {_EXAMPLE}")
    if clause.test:
        raise UserError(f"A test with {clause.test.sign} cannot be used here. {_EXAMPLE}")
    if clause.label:
        raise UserError(f'A label such as "{clause.label[:40]}" cannot be used here. {_EXAMPLE}')
    return Formula(expression.text, expression.stats, constant_value(clause.body), expression)
