"""What a condition does when it is written as clauses, such as `attack -2, skips turn`. It holds in every game.

`playing.plan` adds an actor's conditions to its request's bonuses. A game asks here only for the rest: `flat` for a
defence, `paced` for a speed, and `bonus_for` for a roll that somebody else makes.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol, TypeAlias

from bot.dice import Formula, formula
from bot.errors import UserError
from bot.game.bonus import summed
from bot.game.clauses import Save, read_save
from bot.game.modifiers import Modifier
from bot.game.names import fold, nearest, new_name, quoted, split_list
from bot.game.sheet import Sheet

Rolled: TypeAlias = Literal["attack", "damage", "check", "save"]

SURPRISED, LOSES_A_TURN = "surprised", "cannot act"
"""A condition, and the note by which it takes one turn away in a game that has no rule for it."""

MAX_CLAUSES = 10
MAX_AMOUNT = 1000
MAX_DICE = 20
EXAMPLES = (
    "attack -2",
    "attack +1d4",
    "damage +2",
    "defence -1",
    "check -2",
    "save +1",
    "speed -2",
    "skips turn",
    "1d6 fire damage at turn start",
    "heals 2 at turn end",
    "ends when damaged",
    "ends on save con 12",
)

_TARGETS = "(attack|damage|defen[cs]e|check|save|speed)s?"
_AMOUNT = r"(?:[0-9]{0,4}d)?[0-9]{1,7}(?: ?[+-] ?(?:[0-9]{0,4}d)?[0-9]{1,7}){0,3}"
_WHEN = r"at (?:turn (start|end)|(?:the )?(start|end) of (?:its |their |each )?turn)"
_MODIFIER = re.compile(rf"{_TARGETS}:? ?([+-]?) ?({_AMOUNT})")
_BACKWARDS = re.compile(rf"([+-] ?{_AMOUNT}) (?:to )?{_TARGETS}")
_HARM = re.compile(rf"({_AMOUNT}) (?:([^\W\d][\w -]*?) )?damage {_WHEN}")
_HEALING = re.compile(rf"heals ({_AMOUNT})(?: hp)? {_WHEN}")


class Tick(NamedTuple):
    """Damage of some `kind`, or healing, as each of the bearer's turns starts or ends."""

    amount: Formula
    at: str
    heals: bool = False
    kind: str | None = None

    def __str__(self) -> str:
        what = f"heals {self.amount}" if self.heals else f"{self.amount} {self.kind + ' ' if self.kind else ''}damage"
        return f"{what} at turn {self.at}"


@dataclass
class Influence:
    """An effect line, read. `items` are its clauses properly spelled. A `fragile` condition ends on any damage."""

    items: list[str] = field(default_factory=list)
    amounts: dict[str, Formula] = field(default_factory=dict)
    ticks: list[Tick] = field(default_factory=list)
    skips: bool = False
    fragile: bool = False
    save: Save | None = None


class Influenced(Protocol):
    """A game, as far as this module needs one."""

    @property
    def influences(self) -> Mapping[str, Influence]: ...


@lru_cache(maxsize=1024)
def read_influence(line: str) -> Influence:
    """Read clauses with commas. The result is shared, so it must not be changed."""
    items, read = split_list(line), Influence()
    if len(items) > MAX_CLAUSES:
        raise UserError(f"An effect has at most {MAX_CLAUSES} clauses. Leave some out, or make two conditions.")
    read.items = [_read_clause(read, fold(item)) for item in items]
    return read


def borne(game: Influenced, bearer: Sheet) -> list[tuple[str, Influence]]:
    """Those of a creature's conditions that have an effect line, by name."""
    if not (bearer.conditions and (known := game.influences)):
        return []
    return [(name, known[name]) for name in sorted(bearer.conditions) if name in known]


def flat(game: Influenced, bearer: Sheet, on: Literal["defence", "speed"]) -> list[Modifier]:
    """What conditions add to each of a creature's defences, or to its speed. A plus helps the bearer."""
    if not bearer.conditions:
        return []
    return [Modifier(name, one.amounts[on].constant or 0) for name, one in borne(game, bearer) if on in one.amounts]


def paced(game: Influenced, mover: Sheet, speed: int) -> int:
    """A speed with what conditions add to it. It is never below 0, and no condition moves what has no speed."""
    return max(speed + sum(one.amount for one in flat(game, mover, "speed")), 0) if speed > 0 else 0


def bonus_for(game: Influenced, roller: Sheet, on: Rolled, typed: Formula | None = None) -> Formula | None:
    """A typed bonus with what conditions add to this kind of roll, to be rolled by `Context.roll_bonus`."""
    parts = [(name, one.amounts[on]) for name, one in borne(game, roller) if on in one.amounts]
    return summed((*parts, *([("", typed)] if typed else []))) if parts else typed


def skipper(game: Influenced, bearer: Sheet) -> str | None:
    """The condition that takes a creature's turns away."""
    lasting = (name for name, one in borne(game, bearer) if one.skips)
    return next(lasting, SURPRISED if loses_a_turn(bearer) else None)


def loses_a_turn(bearer: Sheet) -> bool:
    """Whether a creature is surprised until its next turn, or this one, is over."""
    held = bearer.conditions.get(SURPRISED)
    expiry = held.expiry if held and held.note == LOSES_A_TURN else None
    return expiry is not None and expiry.at == "turn-end" and expiry.left in (0, 1) and expiry.of is None


def _read_clause(read: Influence, item: str) -> str:
    if backwards := _BACKWARDS.fullmatch(item):
        item = f"{backwards[2]} {backwards[1]}"
    if match := _MODIFIER.fullmatch(item):
        return _add_modifier(read, match[1].replace("defense", "defence"), match[2] or "+", match[3])
    if match := _HARM.fullmatch(item):
        kind = match[2] and new_name(match[2], "damage type")
        read.ticks.append(Tick(_amount(match[1]), match[3] or match[4], kind=kind))
        return str(read.ticks[-1])
    if match := _HEALING.fullmatch(item):
        read.ticks.append(Tick(_amount(match[1]), match[2] or match[3], heals=True))
        return str(read.ticks[-1])
    if re.fullmatch("skips? (?:its |their )?turns?", item):
        read.skips = True
        return "skips turn"
    if item in ("ends when damaged", "ends on damage"):
        read.fragile = True
        return "ends when damaged"
    if item.startswith("ends on save ") and (save := read_save(item.removeprefix("ends on save "))) and not save.half:
        if read.save:
            raise UserError("An effect ends on one save only. Keep one.")
        read.save = save
        return f"ends on {save}"
    guess = nearest(item, EXAMPLES)
    advice = f"Write it like {guess}." if guess else f"An effect is made of clauses like: {', '.join(EXAMPLES)}."
    raise UserError(f"I cannot read {quoted(item)}. {advice} Anything else belongs in the text.")


def _add_modifier(read: Influence, on: str, sign: str, typed: str) -> str:
    amount = _amount(typed if sign == "+" else f"-{typed}")
    if on in read.amounts:
        raise UserError(f"{quoted(on)} is given twice. Keep one, as in {on} +2.")
    if on in ("defence", "speed") and amount.constant is None:
        raise UserError(f"Nobody rolls their {on}, so it takes a plain number, like {on} -1.")
    read.amounts[on] = amount
    return f"{on} {sign}{typed.replace(' ', '')}"


def _amount(typed: str) -> Formula:
    counts = [int(count or 1) for count in re.findall("([0-9]*)d", typed)]
    if sum(counts) > MAX_DICE or max(map(int, re.findall("[0-9]+", typed))) > MAX_AMOUNT:
        raise UserError(f"An amount in an effect has at most {MAX_DICE} dice, and no number over {MAX_AMOUNT:,}.")
    return formula(typed)
