"""A creature's sheet: what it is, what it carries and what ails it, in any game."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, Literal

from pydantic import Field

from bot.errors import UserError
from bot.game.clauses import Clauses, Period, clauses
from bot.game.names import MAX_NAME, fold, pick
from bot.game.stored import State

MAX_STAT = 1_000_000
MAX_LOST = 1_000_000_000
MAX_STATS = 100
MAX_TRAITS = 100
MAX_WEAPONS = 25
MAX_CONDITIONS = 40
MAX_COUNTERS = 25
MAX_LINE = 1000

_BY_POSITION = attrgetter("position", "name")


class Counter(State):
    """Something that is counted down from `max`, and is full again at each `reset`."""

    name: str = Field(min_length=1, max_length=2 * MAX_NAME)
    max: int = Field(ge=1, le=MAX_STAT)
    reset: Period | Literal["recharge"] = "never"

    @property
    def key(self) -> str:
        return fold(self.name)


class Counted(State):
    """A creature's counters or a table's, and how much of each is `spent`. Both are by folded name."""

    counters: dict[str, Counter] = Field(default_factory=dict)
    spent: dict[str, Annotated[int, Field(ge=0, le=MAX_STAT)]] = Field(default_factory=dict)

    def left(self, counter: Counter) -> int:
        return max(counter.max - self.spent.get(counter.key, 0), 0)

    def keep(self, counter: Counter) -> None:
        """Gain a counter, or rewrite the one of that name. What was spent stays spent."""
        if counter.key not in self.counters and len(self.counters) >= MAX_COUNTERS:
            raise UserError(f"{MAX_COUNTERS} counters are the most in one place. Drop one with /counter remove.")
        self.counters[counter.key] = counter
        self.expend(counter.key, 0, counter.max)

    def drop(self, key: str) -> None:
        self.counters.pop(key, None)
        self.spent.pop(key, None)

    def expend(self, key: str, amount: int, most: int) -> None:
        self._set_spent(key, min(self.spent.get(key, 0) + amount, most))

    def replenish(self, key: str, amount: int | None = None) -> None:
        self._set_spent(key, 0 if amount is None else self.spent.get(key, 0) - amount)

    def _set_spent(self, key: str, amount: int) -> None:
        if amount > 0:
            self.spent[key] = amount
        else:
            self.spent.pop(key, None)


class Weapon(State):
    """A weapon, item or spell. Its ruleset reads its `line`; `used` counts attacks since it was last loaded."""

    name: str
    properties: str
    position: int = 0
    used: int = 0

    @property
    def clauses(self) -> Clauses:
        return clauses(self.properties)

    @property
    def line(self) -> str:
        """The properties without the clauses that every game shares. It may be empty."""
        return clauses(self.properties).own

    @property
    def counter(self) -> Counter | None:
        """The counter of its own that `uses` or `recharge` gives it."""
        found = clauses(self.properties)
        if found.recharge:
            return Counter(name=self.name, max=1, reset="recharge")
        return found.uses and Counter(name=self.name, max=found.uses.most, reset=found.uses.period)


def in_order(weapons: Mapping[str, Weapon]) -> list[Weapon]:
    return sorted(weapons.values(), key=_BY_POSITION)


class Held(Weapon):
    """A ledger's `item` as a weapon, of which its bearer has `count`. It is never saved with the sheet."""

    item: str
    count: int


class Expiry(State):
    """When a condition ends.

    `left` counts the turns (of `of`, or of the bearer) or rounds still to begin. So `turn-end` with 0 left ends
    with the current turn, with 1 left at the end of the next one, and `turn-start` with 1 left as the next begins.
    """

    at: Literal["turn-start", "turn-end", "round-end", "encounter-end", "rest"]
    left: int = 0
    of: str | None = None


class Condition(State):
    """One condition on its bearer. `sources` are combatant ids; `note` is shown beside the name to everyone."""

    name: str
    value: int | None = None
    sources: list[str] = Field(default_factory=list)
    expiry: Expiry | None = None
    note: str = ""

    @property
    def label(self) -> str:
        return self.name if self.value is None else f"{self.name} {self.value}"


class Sheet(Counted):
    """A character, or a template for one.

    A pool such as `hp` keeps its maximum in `stats` and what it has lost in `lost`. A tally such as `wounds`,
    and the damage of a creature that was given no maximum, are in `lost` alone. `temp_hp` are lost before any others.
    """

    name: str
    stats: dict[str, Annotated[int, Field(ge=-MAX_STAT, le=MAX_STAT)]] = Field(default_factory=dict)
    lost: dict[str, Annotated[int, Field(ge=0, le=MAX_LOST)]] = Field(default_factory=dict)
    traits: list[str] = Field(default_factory=list)
    weapons: dict[str, Weapon] = Field(default_factory=dict)
    conditions: dict[str, Condition] = Field(default_factory=dict)
    portrait: str | None = None
    notes: str | None = None
    temp_hp: int = Field(default=0, ge=0, le=MAX_STAT)

    def stat(self, name: str) -> int:
        """A score, or a pool's maximum; 0 when left out."""
        return self.stats.get(name, 0)

    def taken(self, pool: str) -> int:
        """How much of a pool is gone, or how high a tally stands."""
        return self.lost.get(pool, 0)

    def current(self, pool: str) -> int:
        """What is left of a pool. It may be negative."""
        return self.stats.get(pool, 0) - self.lost.get(pool, 0)

    def lose(self, pool: str, amount: int) -> None:
        """Take from a pool, or add to a tally."""
        self._set_lost(pool, self.lost.get(pool, 0) + amount)

    def regain(self, pool: str, amount: int) -> int:
        """Refill a pool, never past its maximum, and return how much came back."""
        regained = min(amount, self.taken(pool))
        self._set_lost(pool, self.taken(pool) - regained)
        return regained

    def _set_lost(self, pool: str, amount: int) -> None:
        if amount > 0:
            self.lost[pool] = min(amount, MAX_LOST)
        else:
            self.lost.pop(pool, None)

    def has(self, condition: str) -> bool:
        return condition in self.conditions

    @property
    def arsenal(self) -> list[Weapon]:
        """The weapons, in the order they were gained."""
        return in_order(self.weapons)

    @property
    def every_counter(self) -> dict[str, Counter]:
        """Its counters, then those of its weapons, by folded name."""
        own = (weapon.counter for weapon in self.arsenal)
        return self.counters | {one.key: one for one in own if one and one.key not in self.counters}

    def weapon(self, typed: str, extras: Mapping[str, Weapon] | None = None) -> Weapon:
        """The weapon that `typed` means, among those carried and any `extras`."""
        carried = {weapon.name: weapon for weapon in self.arsenal}
        others = {name: weapon for name, weapon in (extras or {}).items() if fold(name) not in self.weapons}
        return pick(typed, carried | others, "weapon")

    def arm(self, name: str, properties: str) -> Weapon:
        """Gain a weapon, or rewrite the one with that name in its place."""
        old = self.weapons.get(fold(name))
        if old is None and len(self.weapons) >= MAX_WEAPONS:
            raise UserError(f"{self.name} already carries {MAX_WEAPONS} weapons. Drop one with /weapon remove.")
        position = old.position if old else max((w.position + 1 for w in self.weapons.values()), default=0)
        weapon = self.weapons[fold(name)] = Weapon(name=name, properties=properties, position=position)
        return weapon

    def disarm(self, weapon: Weapon) -> None:
        self.weapons.pop(fold(weapon.name), None)
