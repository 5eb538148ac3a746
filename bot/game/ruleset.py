"""A whole game: its records, its sheets, its clock and its actions."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction

from bot.errors import UserError
from bot.game import narration
from bot.game.applying import apply
from bot.game.book import ActRule, ConditionRule, records
from bot.game.clock import Clock
from bot.game.conditions import bestow, lift
from bot.game.context import Context, FightRules, Planner
from bot.game.effects import Lose, Regain
from bot.game.encounter import Combatant
from bot.game.facts import Line
from bot.game.influence import Rolled
from bot.game.initiative import Initiative
from bot.game.plans import NOTHING_WANTED, Damage, Request, Wants
from bot.game.positions.footwork import Footwork
from bot.game.positions.purposes import plan_approach
from bot.game.positions.walking import plan_door, plan_walk
from bot.game.rulebook import COMMON, Contents
from bot.game.sheet import Condition, Expiry, Sheet, Weapon
from bot.game.stored import Stored

VERBS = ("attack", "check", "save", "cast", "rest")
"""The actions that have a command of their own. Any other is an `/act`, or one of the `MAP_VERBS`."""
MAP_VERBS = ("walk", "door", "approach")
"""What every game can do on a map: `/move`, `/map door`, and Move and attack."""
ROLLS: Mapping[str, Rolled] = {"attack": "attack", "cast": "attack", "check": "check", "save": "save"}


class Ruleset(FightRules):
    """One game. `actions` has a planner for each of the `VERBS` that it knows, and for each of its acts.

    The defaults here suit a game with plain hit points; a game overrides what it does differently. Its conditions
    may modify only its `modifier_targets`, and only in its `circumstances`.
    """

    clock: Clock
    rolls: Mapping[str, Rolled] = ROLLS
    harmed_pools: Sequence[str] = ("hp",)
    footwork: Footwork = Footwork()
    combatant_slot: type[Stored] = Stored
    encounter_slot: type[Stored] = Stored
    modifier_targets: Iterable[StrEnum] = ()
    circumstances: Iterable[StrEnum] = ()

    def __init__(self, contents: Contents, *, clock: Clock, actions: Mapping[str, Planner]) -> None:
        super().__init__(contents)
        self.clock = clock
        self.actions = {**actions, "walk": plan_walk, "door": plan_door, "approach": plan_approach}
        if isinstance(clock, Initiative):
            self.acts |= records(ActRule, COMMON["acts"])
            self.actions = {**self.actions, "delay": clock.delay}
        if faults := list(self._dangling()):
            raise ValueError(f"{self.book.key} has dangling references: {faults}")

    def _dangling(self) -> Iterable[str]:
        names, targets = {entry.name for entry in self.entries}, set[str](self.modifier_targets)
        for entry in self.entries:
            yield from (name for name in entry.related if name not in names)
            yield from (name for name in entry.house_rules if name not in self.house_rules)
            for modifier in getattr(entry, "modifiers", ()):
                yield from (set(modifier.on) - targets) | (set(modifier.when) - set(self.circumstances))
        for rule in self.conditions.values():
            yield from (name for name in rule.counters if name not in self.conditions)
        yield from (self.actions.keys() - {*VERBS, *MAP_VERBS}) ^ self.acts.keys()

    def spells(self, sheet: Sheet) -> Sequence[Weapon]:
        return sheet.arsenal if "cast" in self.actions else []

    def damage(self, ctx: Context, target: Combatant, amount: int, kind: str | None) -> list[Line]:
        return [narration.hurt(target, amount, kind), *apply(ctx, Lose(target.id, "hp", amount))]

    def heal(self, ctx: Context, target: Combatant, amount: int, kind: str | None) -> list[Line]:
        return [narration.healed(target, amount), *apply(ctx, Regain(target.id, "hp", amount))]

    def require_healable(self, ctx: Context, target: Combatant) -> None:
        return

    def save_chance(self, ctx: Context, request: Request) -> Fraction:
        raise UserError(f"{self.book.title} has no odds for a save.")

    def weapon_damage(self, ctx: Context, request: Request) -> Damage | None:
        return None

    def toll(self, combatant: Combatant, rule: str) -> int:
        """Unless a game says otherwise, it is the value of the condition of that name."""
        return (combatant.conditions[rule].value or 0) if combatant.has(rule) else 0

    def settle(self, ctx: Context, combatant: Combatant) -> list[Line]:
        return []

    def afflict(self, ctx: Context, target: Combatant, condition: Condition) -> list[Line]:
        return bestow(ctx, target, condition)

    def cure(self, ctx: Context, target: Combatant, name: str) -> list[Line]:
        return lift(ctx, target, name)

    def outlast(self, ctx: Context, bearer: Combatant, name: str) -> list[Line]:
        return self.cure(ctx, bearer, name)

    def length_of(self, ctx: Context, rule: ConditionRule) -> Expiry | None:
        return rule.expiry and rule.expiry.model_copy()

    def acts_for(self, ctx: Context, actor: Combatant) -> Sequence[ActRule]:
        return list(self.acts.values())

    def wants(self, action: str, request: Request) -> Wants:
        return NOTHING_WANTED
