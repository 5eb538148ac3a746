"""Playing one fight many times over, with the same rules as the table's and no store, prose or event loop."""

import random
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Literal, TypeAlias

from bot.dice import Dice
from bot.errors import UserError
from bot.game.context import Context
from bot.game.effects import Disarm, Lose, Propose
from bot.game.encounter import Combatant, Encounter, Side
from bot.game.facts import Fact
from bot.game.holding import lasts, take_one
from bot.game.maps.stored import SquareMap
from bot.game.plans import Plan
from bot.game.playing import carry_out
from bot.game.ruleset import Ruleset
from bot.game.sheet import Counted, Held, Sheet
from bot.game.tables import RollTable
from bot.game.tactics.checkpoint import Checkpoint
from bot.game.tactics.policy import Tactician

_BOTH_SIDES = {Side.PARTY, Side.ENEMY}
MOST_ROUNDS = 50
"""A fight that has gone on for so many more rounds is a draw."""

MOST_IDLE_ROUNDS = 10
"""So is one in which nobody has been hurt, and nobody has moved, for so many."""

Result: TypeAlias = Literal["win", "loss", "draw"]
Policy: TypeAlias = Callable[[Context, Combatant], Iterator[Plan]]
Watcher: TypeAlias = Callable[[Context, Sequence[Fact]], None]
"""Told the facts of each action and change of turn, while the fight still stands as they left it."""


@dataclass(frozen=True)
class Setup:
    """A fight to play, with what its rules will want. It can be sent to a worker process.

    Whoever has no initiative rolls it anew in each playing. Nobody is hidden in them, and there is no fog.
    By its `token` a worker knows it again.
    """

    game: Ruleset
    encounter: Encounter
    tables: dict[str, RollTable] = field(default_factory=dict)
    creatures: dict[str, Sheet] = field(default_factory=dict)
    commons: Counted = field(default_factory=Counted)
    open_numbers: bool = False
    token: int = field(default_factory=lambda: secrets.randbits(63), init=False, compare=False)


@dataclass
class Tally:
    """What came of some playings. `lengths` counts them by rounds; `falls` and `damage` are totals by name."""

    results: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    falls: Counter[str] = field(default_factory=Counter)
    damage: Counter[str] = field(default_factory=Counter)

    @property
    def runs(self) -> int:
        return self.results.total()

    @property
    def margin(self) -> float:
        """Half the width of the 95% Wilson interval of the party's chance to win."""
        runs, z = max(self.runs, 1), 1.96
        share = self.results["win"] / runs
        return z * sqrt(share * (1 - share) / runs + z * z / (4 * runs * runs)) / (1 + z * z / runs)

    def add(self, other: "Tally") -> None:
        for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True):
            mine.update(theirs)


class Simulation:
    """Playing number `run` of a seed always comes out the same, so playings can be split among calls or processes."""

    def __init__(self, setup: Setup, seed: int, policies: dict[Side, Policy] | None = None) -> None:
        self._setup, self._seed, self._chance = setup, seed, random.Random()
        draw, encounter = self._chance.random, _in_plain_sight(setup.encounter)
        dice, commons = Dice(lambda sides: int(draw() * sides) + 1), setup.commons.model_copy(deep=True)
        self._ctx = Context(
            setup.game, encounter, dice, tables=setup.tables, creatures=setup.creatures, commons=commons
        )
        self._start = Checkpoint(encounter, commons)
        self.tactician = Tactician(open_numbers=setup.open_numbers, replayed=self._ctx)
        self._policies = dict.fromkeys(Side, self.tactician.turn) | (policies or {})

    def play(self, run: int, tally: Tally, watcher: Watcher | None = None, most_rounds: int = MOST_ROUNDS) -> Result:
        """Play the fight to its end, and count it."""
        ctx, clock, encounter = self._ctx, self._setup.game.clock, self._ctx.encounter
        self._start.restore()
        ctx.effects.clear()
        self._chance.seed(self._seed * 1_000_003 + run)
        ctx.telling, ctx.board, tell = watcher is not None, None, watcher or _ignore
        first, lively, fallen = max(encounter.round, 1), encounter.round, set[str]()
        dealt: dict[str, int] = defaultdict(int)
        tell(ctx, clock.enter(ctx, [one for one in encounter.roster if one.initiative is None]))
        result = _result(ctx)
        while result is None:
            if encounter.round >= first + most_rounds or encounter.round > lively + MOST_IDLE_ROUNDS:
                result = "draw"
            elif self._play_turn(dealt, fallen, tell):
                lively = encounter.round
            if (result := result or _result(ctx)) is None:
                ctx.dice.drawn.clear()
                tell(ctx, clock.advance(ctx))
                # Only what a condition does as time passes can have felled anybody.
                result = _result(ctx) if Lose in map(type, ctx.effects) else None
            ctx.effects.clear()
        tally.results[result] += 1
        tally.damage.update(dealt)
        tally.lengths[max(encounter.round, first) - first + 1] += 1
        for name in fallen.union([one.name for one in filter(ctx.ruleset.defeated, encounter.combatants.values())]):
            tally.falls[name] += 1
        return result

    def _play_turn(self, dealt: dict[str, int], fallen: set[str], tell: Watcher) -> bool:
        """Let those who are due act, with the reactions that they provoke. It says whether anyone was hurt or moved."""
        ctx, lively = self._ctx, False
        due = self._setup.game.clock.due(ctx)
        if not ctx.encounter.turn:
            self._chance.shuffle(due)
        for actor in due:
            for drawn in self._policies[actor.side](ctx, actor):
                ctx.stamp += 1
                hurt, offered = _carry_out(ctx, drawn, dealt, tell)
                for holder in offered:
                    if reaction := self.tactician.reaction(ctx, holder):
                        hurt += _carry_out(ctx, reaction, dealt, tell)[0]
                for one in filter(ctx.ruleset.defeated, hurt):
                    fallen.add(one.name)
                lively = lively or bool(hurt) or drawn.purpose == "move"
        return lively


def _carry_out(
    ctx: Context, drawn: Plan, dealt: dict[str, int], tell: Watcher
) -> tuple[list[Combatant], list[Combatant]]:
    """Those whom it hurt, and those to whom it offered a reaction. A plan that meets a limit does what it could."""
    actor, everyone, hurt, offered = drawn.request.actor, ctx.encounter.combatants, [], []
    try:
        tell(ctx, carry_out(ctx, drawn))
    except UserError:
        ctx.effects.clear()
    for effect in ctx.effects:
        if type(effect) is Lose and effect.who != actor.id and effect.amount:
            dealt[actor.name] += effect.amount
            hurt.append(everyone[effect.who])
        elif type(effect) is Propose and effect.offer:
            offered.append(everyone[effect.who])
    if actor.held and isinstance(item := drawn.request.weapon, Held) and drawn.action in ("attack", "approach"):
        consumed = any(type(effect) is Disarm for effect in ctx.effects)
        if (consumed or (item.clauses.heals and not lasts(item))) and item.count:
            take_one(actor, item)
    ctx.effects.clear()
    return hurt, offered


def _result(ctx: Context) -> Result | None:
    standing: set[Side] = set()
    for one in ctx.encounter.combatants.values():
        if (side := one.side) not in standing and not (one.away or ctx.ruleset.defeated(one)):
            standing.add(side)
            if standing >= _BOTH_SIDES:
                return None
    return "win" if Side.PARTY in standing else "loss" if Side.ENEMY in standing else "draw"


def _in_plain_sight(encounter: Encounter) -> Encounter:
    """A copy to play with."""
    stored = encounter.map
    encounter = encounter.model_copy(update={"map": None, "status": "running"}).model_copy(deep=True)
    encounter.map = stored.model_copy(update={"fog": False}) if isinstance(stored, SquareMap) else stored
    for combatant in encounter.combatants.values():
        combatant.hidden = combatant.fogged = False
    return encounter


def _ignore(ctx: Context, facts: Sequence[Fact]) -> None:
    pass
