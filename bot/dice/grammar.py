"""The grammar of a whole expression.

expression = clause {";" clause}
clause     = [repeat] sum [comparison sum] [label]
sum        = product {("+" | "-") product}
product    = operand {("*" | "x" | "/") operand}
operand    = {"+" | "-"} (term | number | "@" name | "(" sum ")") {"[" tag "]" | "adv" | "dis"}
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.dice import limits
from bot.dice.labels import read_label
from bot.dice.scanner import Scanner, token, whole_number
from bot.dice.syntax import (
    Brackets,
    Chain,
    Clause,
    Comparison,
    Edge,
    Negation,
    Node,
    Number,
    Stat,
    Tagged,
    Term,
    calculate,
)
from bot.dice.terms import DICE, SIGN, SIGN_SPELLINGS, WORD_END, read_term
from bot.errors import UserError

_OPERAND = rf"[-+\s]*+(?:[0-9(@]|{DICE})"
_REPEAT = token(
    rf"([0-9]++)(?:\s*#(?={_OPERAND})|x\s+(?=[-(\s]*+(?:{DICE}|@))|\s+(?=[0-9]|\({_OPERAND})(?={DICE}|\()"
    rf"|x\s+(?=[^;#]*d[0-9%])|(\s*x\s*)(?={DICE}))"
)
_ADD = token(r"([-+])")
_MULTIPLY = token(rf"(\*(?!\*\s*[^\s0-9])|/|x(?={_OPERAND}))")
_NUMBER = token(r"([0-9]+)")
_STAT = token(r"@([^\W\d]\w*)")
_OPEN = token(r"\(")
_CLOSE = token(r"\)")
_TAG = token(r"\[([^\[\]]*)(\]?)")
_EDGE = token(rf"(adv|dis)(antage|advantage)?{WORD_END}")
_COMPARISON = token(rf"(?!>>|<<|<[@#:a-z]\S*>)({SIGN})")
_SEPARATOR = re.compile(r"[\s;]*")
_SIGNS = {"+": "+", "-": "-", "*": "×", "x": "×", "/": "÷"}
_STRICT = {">": "more", "<": "less"}


def read_clauses(scanner: Scanner) -> tuple[Clause, ...]:
    """Read the whole text. Raises Misspelling for bad syntax, and UserError for a roll that cannot be made."""
    clauses = [_ClauseReader(scanner).read()]
    while scanner.take(_SEPARATOR) and scanner.place < len(scanner.text):
        clauses.append(_ClauseReader(scanner).read())
    return tuple(clauses)


class Outline(NamedTuple):
    """An expression's text, cut into the parts of its first roll and the `others` that follow."""

    repeat: str
    amount: str
    test: str
    label: str
    others: str


def read_outline(scanner: Scanner) -> Outline:
    """Read the first roll, to learn where its parts lie. Raises as `read_clauses` does."""
    return _ClauseReader(scanner).outline()


class _ClauseReader:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.depth = 0
        self.edge: Edge | None = None

    def read(self) -> Clause:
        repeats = self._repeats()
        body = self._sum()
        test = self._test()
        clause = Clause(body, test, repeats, read_label(self.scanner))
        return _with_edge(clause, self.edge) if self.edge else clause

    def outline(self) -> Outline:
        parts = []
        for read_part in (self._repeats, self._sum, self._test, lambda: read_label(self.scanner)):
            start = self.scanner.place
            read_part()
            parts.append(self.scanner.typed[start : self.scanner.place])
        repeat, amount, test, label = parts
        return Outline(repeat, amount, test, f" {label.strip()}".rstrip(), self.scanner.typed[self.scanner.place :])

    def _repeats(self) -> int:
        match = self.scanner.take(_REPEAT)
        if not match:
            return 1
        repeats = whole_number(match[1])
        if not 1 <= repeats <= limits.MAX_ROLLS:
            raise UserError(f"A roll cannot be made {repeats:,} times. Repeat it from 1 to {limits.MAX_ROLLS} times.")
        if match[2]:
            self.scanner.note(f'Read "{repeats}x" as: repeat the roll. To multiply, write {repeats}* instead.')
        return repeats

    def _test(self) -> Comparison | None:
        match = self.scanner.take(_COMPARISON)
        if not match:
            return None
        sign = SIGN_SPELLINGS.get(match[1], match[1])
        if sign in _STRICT:
            self.scanner.note(
                f'Read "{sign}" as: the total must be strictly {_STRICT[sign]} than the target. '
                f"To count dice instead, write cs{sign}."
            )
        return Comparison(sign, self._sum())

    def _sum(self) -> Node:
        return self._chain(_ADD, self._product)

    def _product(self) -> Node:
        return self._chain(_MULTIPLY, self._operand)

    def _chain(self, signs: re.Pattern[str], read_operand: Callable[[], Node]) -> Node:
        first = read_operand()
        rest = []
        while match := self.scanner.take(signs):
            sign, operand = _SIGNS[match[1]], read_operand()
            if sign == "÷" and constant_value(operand) == 0:
                raise limits.division_by_zero()
            rest.append((sign, operand))
        return Chain(first, tuple(rest)) if rest else first

    def _operand(self) -> Node:
        negative = False
        while match := self.scanner.take(_ADD):
            negative ^= match[1] == "-"
        node = self._atom()
        tags = []
        while True:
            if match := self.scanner.take(_TAG):
                if not match[2]:
                    raise self.scanner.error("A tag needs its closing ]")
                tags.append(self.scanner.typed[match.start(1) : match.end(1)].strip())
            elif not self._edge():
                break
        if any(tags):
            node = Tagged(node, ", ".join(filter(None, tags)))
        return Negation(node) if negative else node

    def _edge(self) -> bool:
        match = self.scanner.take(_EDGE)
        if not match:
            return False
        if self.edge:
            raise UserError("A roll takes adv or dis only once. If they cancel out, leave both off.")
        self.edge = Edge(match[1])
        if match[2]:
            self.scanner.note(f'Read "{match[0].strip()}" as: {match[1]}, which rolls the first dice twice.')
        return True

    def _atom(self) -> Node:
        if term := read_term(self.scanner):
            return term
        if match := self.scanner.take(_NUMBER):
            return Number(whole_number(match[1]))
        if match := self.scanner.take(_STAT):
            self.scanner.stats.add(name := match[1].lower())
            return Stat(name)
        if not self.scanner.take(_OPEN):
            raise self.scanner.error("Dice or a number should come here")
        self.depth += 1
        if self.depth > limits.MAX_BRACKETS:
            raise UserError(f"Brackets go at most {limits.MAX_BRACKETS} levels deep. Take some out.")
        inner = self._sum()
        if not self.scanner.take(_CLOSE):
            raise self.scanner.error("A closing ) should come here")
        self.depth -= 1
        return Brackets(inner)


def constant_value(node: Node) -> int | None:
    """The value of arithmetic that has neither dice nor stats."""
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Term | Stat):
        return None
    if not isinstance(node, Chain):
        value = constant_value(node.inner)
        return -value if value and isinstance(node, Negation) else value
    total = constant_value(node.first)
    for sign, operand in node.rest:
        if total is None or (value := constant_value(operand)) is None:
            return None
        total = calculate(total, sign, value)
    return total


def _with_edge(clause: Clause, edge: Edge) -> Clause:
    """Give the clause's first dice term the advantage or disadvantage."""
    terms = clause.terms()
    if not terms:
        raise UserError(f"{edge.value} needs dice to roll twice, as in 1d20+5 {edge.value}.")

    def rebuilt(node: Node) -> Node:
        if node is terms[0]:
            return replace(terms[0], text=f"{terms[0].text} {edge.value}", edge=edge)
        if isinstance(node, Chain):
            return Chain(rebuilt(node.first), tuple((sign, rebuilt(operand)) for sign, operand in node.rest))
        if isinstance(node, Negation | Brackets | Tagged):
            return replace(node, inner=rebuilt(node.inner))
        return node

    test = clause.test and replace(clause.test, target=rebuilt(clause.test.target))
    return replace(clause, body=rebuilt(clause.body), test=test)
