"""What a rule is given, and what the engine may ask of a game in return."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol, TypeAlias, TypeVar

from bot.dice import Dice, Formula
from bot.errors import Objection
from bot.game.bonus import parts_of
from bot.game.book import ActRule, ConditionRule
from bot.game.effects import Effect
from bot.game.encounter import Combatant, Encounter
from bot.game.facts import Line, say
from bot.game.influence import Rolled
from bot.game.modifiers import Modifier
from bot.game.plans import Damage, Plan, Reason, Request, Wants
from bot.game.positions.physique import Physique
from bot.game.sheet import Condition, Counted, Expiry, Sheet
from bot.game.sheet_rules import SheetRules
from bot.game.tables import RollTable

T = TypeVar("T")


class RuleObjection(Objection):
    """An objection as the caller reads it, and as `parts` that can be told to any audience."""

    def __init__(self, words: str, parts: Reason) -> None:
        super().__init__(words)
        self.parts = parts

    def __reduce__(self) -> tuple[type["RuleObjection"], tuple[str, Reason]]:
        return type(self), (str(self), self.parts)


def _sees_everyone(_: Combatant) -> bool:
    return True


@dataclass
class Context:
    """A fight, its game and its dice. Whatever raises leaves nothing saved.

    `tables` and `creatures` hold what the game's `wants` asked for, by folded name. `sees` tells whether the caller
    may know of a combatant, and `stamp` identifies the action being taken. `effects` are those applied so far.
    `commons` are the table's shared counters. They are the campaign's, so no effect records a change to them.
    Unless it is `telling`, nobody will read the facts or undo the effects, so a rule may leave out its wording, and
    effects that would change nothing. Then only effects change the fight, so the map's `board` is kept until one does,
    and rules may keep in the `memo` what they work out from sheets.
    """

    ruleset: "FightRules"
    encounter: Encounter
    dice: Dice
    override: bool = False
    stamp: int = 0
    sees: Callable[[Combatant], bool] = _sees_everyone
    tables: dict[str, RollTable] = field(default_factory=dict)
    creatures: dict[str, Sheet] = field(default_factory=dict)
    overruled: list[Line] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    telling: bool = True
    board: Any = None
    memo: dict[Hashable, Any] = field(default_factory=dict)
    applying: bool = False
    touched: set[str | None] = field(default_factory=set)
    """The ids of all whom an effect, or what follows from one, may have changed. Nobody else is saved again.
    It is kept only while `telling`."""
    gathered: list[Reason] | None = None
    commons: Counted = field(default_factory=Counted)
    shared: dict[Hashable, Any] | None = None
    confided: list[Combatant] = field(default_factory=list)
    """Those of whom the facts hold a secret that the GM needs in order to go on."""

    @property
    def timed(self) -> bool:
        """Whether turns and actions count. Before round 1 nothing is refused for timing, and nothing is spent."""
        return self.encounter.round > 0

    def house(self, rule: str) -> str:
        """The value of a house rule in force."""
        return self.ruleset.house(rule)

    def objection(self, *parts: str | Combatant) -> None:
        """Object by the rules, in words that go to players too, and so must not quote a target's numbers.

        While a plan is drawn up, objections are gathered into it. Elsewhere one refuses, unless the table overrules.
        """
        if self.gathered is not None:
            self.gathered.append(parts)
        elif self.override:
            self.overruled.append(say(*parts, label="Overruled"))
        else:
            words = "".join(p if isinstance(p, str) else p.name if self.sees(p) else "something" for p in parts)
            raise RuleObjection(words, parts)

    def require_turn(self, actor: Combatant) -> None:
        """Object to acting out of turn."""
        if self.timed and actor.id not in self.encounter.turn:
            self.objection("It is not ", actor, "'s turn.")

    def require_ready(self, actor: Combatant) -> None:
        """Object to acting when defeated, or out of turn."""
        if self.defeated(actor):
            self.objection(actor, " is defeated, and cannot act.")
        self.require_turn(actor)

    def defeated(self, combatant: Combatant) -> bool:
        return self.ruleset.defeated(combatant)

    def once(self, key: Hashable, roll: Callable[[], T]) -> T:
        """A roll that a whole order shares, as when a party sneaks past one guard."""
        if self.shared is None:
            return roll()
        if key not in self.shared:
            self.shared[key] = roll()
        found: T = self.shared[key]
        return found

    def values_for(self, sheet: Sheet, *formulas: Formula | None) -> dict[str, int]:
        """A sheet's stats, with 0 for any that the formulas name and the sheet leaves out."""
        return {name: 0 for each in formulas if each for name in each.stats} | self.ruleset.stats.values(sheet)

    def roll_bonus(self, bonus: Formula | None, actor: Combatant, source: str = "bonus") -> list[Modifier]:
        """A request's bonus as named modifiers that show their dice, or nothing."""
        if bonus is None:
            return []
        values, modifiers = self.ruleset.stats.values(actor), []
        for name, amount in parts_of(bonus, source):
            rolled = amount.roll(self.dice, values)
            modifiers.append(Modifier(name if amount.constant is not None else f"{name} ({rolled.text})", rolled.total))
        return modifiers


Planner: TypeAlias = Callable[[Context, Request], Plan]
"""One action of a game. It draws no die and changes nothing: it objects, raises `UserError`, or returns the plan."""


class Timekeeper(Protocol):
    """What rules need of a game's `Clock`."""

    counts_rounds: bool

    def advance(self, ctx: Context) -> list[Line]: ...
    def due(self, ctx: Context) -> list[Combatant]: ...
    def enter(self, ctx: Context, newcomers: Sequence[Combatant]) -> list[Line]: ...
    def leave(self, ctx: Context, leavers: Sequence[Combatant]) -> list[Line]: ...
    def reorder(self, ctx: Context, moved: Sequence[Combatant]) -> list[Line]: ...
    def slot_in(self, ctx: Context, arrivals: Sequence[Combatant]) -> None: ...


class FightRules(SheetRules):
    """The rules of a fight. `bot.game.ruleset.Ruleset` gives each its default.

    `settle` and `outlast` run again whenever effects are replayed, so they draw no die and raise no objection.
    """

    actions: Mapping[str, Planner]
    clock: Timekeeper
    steady: bool = False
    """Whether a plan depends only on sheets, conditions, places, who stands and its actor's budget: not on wounds, the
    round or, off a map, any third party. A simulation may then use one plan many times."""
    rolls: Mapping[str, Rolled]
    """The kind of roll that each action makes, which decides what conditions add to its bonus."""
    harmed_pools: Sequence[str]
    """The pools or tallies that damage comes off. Temporary hit points shield the first."""
    footwork: Physique

    @abstractmethod
    def damage(self, ctx: Context, target: Combatant, amount: int, kind: str | None) -> list[Line]:
        """Damage from outside an attack. `kind` is one of the book's damage types, or any word if it lists none."""

    @abstractmethod
    def heal(self, ctx: Context, target: Combatant, amount: int, kind: str | None) -> list[Line]:
        """Healing from outside an attack."""

    @abstractmethod
    def require_healable(self, ctx: Context, target: Combatant) -> None:
        """Raise whatever objection `heal` would."""

    @abstractmethod
    def save_chance(self, ctx: Context, request: Request) -> Fraction:
        """The chance that the `save` action succeeds with this request. A game with `read_save` must give it."""

    @abstractmethod
    def weapon_damage(self, ctx: Context, request: Request) -> Damage | None:
        """What the request's weapon deals, before any bonus, when a save takes the place of the attack roll."""

    @abstractmethod
    def toll(self, combatant: Combatant, rule: str) -> int:
        """What the rule that a `Lose` or `Regain` names comes to, as the combatant now is."""

    @abstractmethod
    def settle(self, ctx: Context, combatant: Combatant) -> list[Line]:
        """Bring the conditions that follow from health up to date. `apply` calls it whenever a pool changes."""

    @abstractmethod
    def afflict(self, ctx: Context, target: Combatant, condition: Condition) -> list[Line]:
        """Give a condition, by a rule or by `/condition add`."""

    @abstractmethod
    def cure(self, ctx: Context, target: Combatant, name: str) -> list[Line]:
        """`/condition remove`."""

    @abstractmethod
    def outlast(self, ctx: Context, bearer: Combatant, name: str) -> list[Line]:
        """A condition's time has run out."""

    @abstractmethod
    def length_of(self, ctx: Context, rule: ConditionRule) -> Expiry | None:
        """How long a condition lasts when nobody says."""

    @abstractmethod
    def acts_for(self, ctx: Context, actor: Combatant) -> Sequence[ActRule]:
        """The acts worth trying for this combatant's `choices`, most useful first."""

    @abstractmethod
    def wants(self, action: str, request: Request) -> Wants:
        """What to fetch from the campaign before an action is planned."""
