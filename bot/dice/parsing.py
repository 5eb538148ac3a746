"""From typed text to a checked expression, or to an error that helps."""

from functools import lru_cache

from bot.dice import limits
from bot.dice.grammar import read_clauses
from bot.dice.repairs import repairs
from bot.dice.scanner import Misspelling, Scanner
from bot.dice.syntax import Clause, Expression
from bot.errors import UserError

_CONTEXT = 20
_LONGEST_SUGGESTION = 120


@lru_cache(maxsize=512)
def parse(expression: str) -> Expression:
    """Read an expression without drawing a die. Raises UserError for bad syntax or a limit that it is sure to pass."""
    if len(expression) > limits.MAX_LENGTH:
        raise UserError(f"That roll is too long. Keep it to {limits.MAX_LENGTH:,} characters.")
    text = expression.strip()
    if not text:
        raise UserError("There is nothing to roll. Try 1d20+5 or 3d6.")
    scanner = Scanner(text)
    try:
        clauses = read_clauses(scanner)
    except Misspelling as mistake:
        raise UserError(f"{mistake.problem}, {_pointer(text, mistake.place)}. {_advice(text, mistake.place)}") from None
    _check_size(clauses)
    return Expression(text, clauses, frozenset(scanner.stats), tuple(scanner.notes))


def _check_size(clauses: tuple[Clause, ...]) -> None:
    rolls = dice = modifier_work = 0
    for clause in clauses:
        rolls += clause.repeats
        for term in clause.terms():
            drawn = clause.repeats * term.least_dice
            dice += drawn
            modifier_work += drawn * len(term.modifiers)
    if rolls > limits.MAX_ROLLS:
        raise UserError(f"One command makes at most {limits.MAX_ROLLS} rolls, counting repeats. Split them up.")
    if dice > limits.MAX_DICE:
        raise limits.too_many_dice()
    if modifier_work > limits.MAX_MODIFIER_WORK:
        raise UserError("That is too many modifiers for so many dice. Use fewer of either.")


def _pointer(text: str, place: int) -> str:
    start, end = max(0, place - _CONTEXT), place + _CONTEXT
    excerpt = f"{'…' if start else ''}{text[start:place]}▸{text[place:end]}{'…' if end < len(text) else ''}"
    where = "the end" if place == len(text) else f"character {place + 1}"
    return f'at {where}: "{excerpt}"'


def _advice(text: str, place: int) -> str:
    if len(text) <= _LONGEST_SUGGESTION:
        for repair in repairs(text, place):
            try:
                read_clauses(Scanner(repair))
            except (Misspelling, UserError):
                continue
            return f'Did you mean "{repair}"?'
    return "Rolls look like 1d20+5 or 4d6kh3, and a label may follow a #."
