"""Named bonuses and penalties, and the rolls they are added to."""

from collections.abc import Iterable
from operator import attrgetter

from bot.values import value

_AMOUNT = attrgetter("amount")


@value
class Modifier:
    """A bonus or penalty. `kind` matters to games that stack by type.

    A `secret` one comes from a defender's own sheet, and is left out for those who may not read that sheet.
    """

    source: str
    amount: int
    kind: str = ""
    secret: bool = False


@value
class Stack:
    """The modifiers that count, and those that did not stack."""

    applied: tuple[Modifier, ...] = ()
    suppressed: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        return sum(map(_AMOUNT, self.applied))


def add_up(modifiers: Iterable[Modifier]) -> Stack:
    """The policy of games in which everything stacks. Zeroes are not worth showing."""
    return Stack(tuple(modifier for modifier in modifiers if modifier.amount))


@value
class Roll:
    """Dice as they fell, such as `3d6 [6] [6] [2]`, what they came to, and what is added to them."""

    dice: str
    natural: int
    stack: Stack = Stack()

    @classmethod
    def of(cls, sides: int, faces: tuple[int, ...], stack: Stack) -> "Roll":
        """A roll of plain dice that are summed."""
        return cls(f"{len(faces)}d{sides} " + " ".join(map("[{}]".format, faces)), sum(faces), stack)

    @property
    def total(self) -> int:
        return self.natural + self.stack.total


@value
class Defence:
    """What an attack is compared with: the value on the sheet, and what the moment adds to it."""

    name: str
    base: int
    stack: Stack = Stack()

    @property
    def total(self) -> int:
        return self.base + self.stack.total
