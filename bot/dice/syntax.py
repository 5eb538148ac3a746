"""What an expression says, once read. Everything here is immutable, so parses can be shared."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum

from bot.dice.limits import MAX_NUMBER, division_by_zero, number_too_large
from bot.errors import UserError

Values = Mapping[str, int]
"""What each `@stat` is worth, by lower-case name."""

OPEN_HIGH = range(96, 101)
OPEN_LOW = range(1, 6)


@dataclass(frozen=True, slots=True)
class Select:
    """Keep, or else drop, the `count` highest or lowest dice."""

    keep: bool
    highest: bool
    count: int

    def survivors(self, dice: int) -> range:
        """The places that stay, among that many dice sorted from low to high."""
        count = min(self.count, dice)
        if self.keep:
            return range(dice - count, dice) if self.highest else range(count)
        return range(dice - count) if self.highest else range(count, dice)


@dataclass(frozen=True, slots=True)
class Explode:
    """A die showing one of `on` brings another, which is worth its face less `penalty`."""

    on: range
    penalty: int = 0


@dataclass(frozen=True, slots=True)
class Compound:
    """A die showing one of `on` is rolled again and added to itself."""

    on: range


@dataclass(frozen=True, slots=True)
class OpenEnded:
    """A d100 in OPEN_HIGH gains a roll and one in OPEN_LOW loses one; both go on in OPEN_HIGH."""


@dataclass(frozen=True, slots=True)
class Reroll:
    on: range
    once: bool


@dataclass(frozen=True, slots=True)
class Clamp:
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER

    def apply(self, value: int) -> int:
        return max(self.low, min(self.high, value))


Modifier = Select | Explode | Compound | OpenEnded | Reroll | Clamp


@dataclass(frozen=True, slots=True)
class Tally:
    """Count the dice that are left, instead of adding them up."""

    successes: range
    failures: range

    def score(self, value: int) -> int:
        return (value in self.successes) - (value in self.failures)


class Edge(Enum):
    ADVANTAGE = "adv"
    DISADVANTAGE = "dis"


@dataclass(frozen=True, slots=True)
class Term:
    """Like dice and what is done to them. `faces` is 1 to the sides, or -1 to 1 for Fate dice."""

    text: str
    count: int
    faces: range
    modifiers: tuple[Modifier, ...] = ()
    tally: Tally | None = None
    edge: Edge | None = None

    @property
    def sides(self) -> int:
        return len(self.faces)

    @property
    def least_dice(self) -> int:
        """How many dice it draws before any reroll or explosion."""
        return self.count * (2 if self.edge else 1)


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Stat:
    name: str


@dataclass(frozen=True, slots=True)
class Negation:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Brackets:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Tagged:
    inner: "Node"
    tag: str


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of equal precedence, from left to right. It is flat so that a long sum needs no deep recursion."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node = Term | Number | Stat | Negation | Brackets | Tagged | Chain
_WRAPPERS = (Negation, Brackets, Tagged)

OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}
COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def calculate(left: int, sign: str, right: int) -> int:
    """One step of arithmetic. Raises UserError for a zero divisor or an outsize answer."""
    if right == 0 and sign == "÷":
        raise division_by_zero()
    answer = OPERATIONS[sign](left, right)
    if abs(answer) > MAX_NUMBER:
        raise number_too_large()
    return answer


def faces_in(on: range, faces: range) -> int:
    """How many of the faces are in the range."""
    return max(0, min(on.stop, faces.stop) - max(on.start, faces.start))


def walk(node: Node) -> list[Node]:
    """The node and all beneath it, in the order written."""
    nodes = [node]
    if isinstance(node, Chain):
        nodes += walk(node.first)
        for _, operand in node.rest:
            nodes += walk(operand)
    elif isinstance(node, _WRAPPERS):
        nodes += walk(node.inner)
    return nodes


@dataclass(frozen=True, slots=True)
class Comparison:
    sign: str
    target: Node


@dataclass(frozen=True, slots=True)
class Clause:
    """One of the rolls that semicolons separate."""

    body: Node
    test: Comparison | None = None
    repeats: int = 1
    label: str = ""

    def nodes(self) -> list[Node]:
        return walk(self.body) + walk(self.test.target) if self.test else walk(self.body)

    def terms(self) -> list[Term]:
        return [node for node in self.nodes() if isinstance(node, Term)]


@dataclass(frozen=True, slots=True)
class Expression:
    """A valid expression. `stats` are the `@names` it needs; `notes` say how disputed spellings were read."""

    text: str
    clauses: tuple[Clause, ...]
    stats: frozenset[str]
    notes: tuple[str, ...]

    def check(self, values: Values | None) -> None:
        """Raise UserError unless `values` holds every stat that is needed."""
        missing = self.stats.difference(values or ())
        if not missing:
            return
        problem = f"There is no value for {_listed(missing)}."
        if not values:
            raise UserError(f"{problem} Stats come from the active character's sheet: choose one, or type the number.")
        raise UserError(f"{problem} The sheet has {_listed(frozenset(values))}.")


def _listed(stats: frozenset[str]) -> str:
    return ", ".join(f"@{name}" for name in sorted(stats))
