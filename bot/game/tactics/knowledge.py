"""What a side may know of a fight, and what it makes of its attacks."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from bot.errors import UserError
from bot.game.context import Context
from bot.game.effects import Spend
from bot.game.encounter import Budget, Combatant, Side
from bot.game.maps.stored import SquareMap
from bot.game.plans import Plan, Request
from bot.game.playing import plan
from bot.game.positions.board import Board
from bot.game.sheet import Weapon

_OPPOSITE = {Side.PARTY: Side.ENEMY, Side.ENEMY: Side.PARTY}
_QUARTERS = 4
_WORTH_OF_A_BARE_HIT = 0.1
"""What a hit is worth when no damage can be forecast for it, as with a table that is not loaded."""


class Knowledge:
    """The party's numbers are open to all. A foe's are known to its own side, and to others only with `open_numbers`.

    Forecasts are dear, so each is remembered. One of these serves any number of playings of the same fight.
    """

    def __init__(self, *, open_numbers: bool = False) -> None:
        self._open_numbers = open_numbers
        self._worth: dict[tuple[object, ...], float] = {}

    def reads(self, actor: Combatant, other: Combatant) -> bool:
        return other.side is Side.PARTY or other.side is actor.side or self._open_numbers

    def foes(self, ctx: Context, actor: Combatant) -> list[Combatant]:
        """The standing enemies that an actor's side can see. In fog, one of that side needs a clear line to them."""
        if (wanted := _OPPOSITE.get(actor.side)) is None:
            return []
        everyone, defeated = ctx.encounter.combatants.values(), ctx.ruleset.defeated
        found = [one for one in everyone if one.side is wanted and not (one.hidden or one.away or defeated(one))]
        if actor.at and isinstance(stored := ctx.encounter.map, SquareMap) and stored.fog:
            board = Board.on(ctx, stored)
            eyes = [board.body(one) for one in board.placed if one.side is actor.side and not defeated(one)]
            bodies = board.bodies
            return [
                one
                for one in found
                if one.id not in bodies or any(board.grid.in_line(eye, bodies[one.id]) for eye in eyes)
            ]
        return found

    def vigours(self, ctx: Context, actor: Combatant, foes: Sequence[Combatant]) -> list[float]:
        """The share of health that each of one side has left: only to the quarter, as words tell, if it is closed."""
        shares = map(ctx.ruleset.share, foes)
        return list(shares) if self.reads(actor, foes[0]) else [ceil(share * _QUARTERS) for share in shares]

    def staying_powers(self, ctx: Context, actor: Combatant, foes: Sequence[Combatant]) -> Sequence[float]:
        """The hit points that each of one side has left. Where there are none to read, their vigours."""
        pool = next(iter(ctx.ruleset.harmed_pools), "")
        if self.reads(actor, foes[0]) and all(pool in foe.stats for foe in foes):
            return [foe.current(pool) for foe in foes]
        return self.vigours(ctx, actor, foes)

    def worth(self, ctx: Context, actor: Combatant, weapon: Weapon, target: Combatant) -> float:
        """The mean damage of an attack for each unit of action that it takes, wherever the two stand.

        A target whose numbers are closed is taken to be as tough as the attacker.
        """
        key = (actor.name, weapon.properties, target.name, plight_of(actor), plight_of(target))
        if (known := self._worth.get(key)) is None:
            known = self._worth[key] = self._appraise(ctx, actor, weapon, target)
        return known

    def _appraise(self, ctx: Context, actor: Combatant, weapon: Weapon, target: Combatant) -> float:
        """It is of two who are unhurt and fresh, so that it is the same whenever it is first asked for."""
        actor, target = (one.model_copy(update={"lost": {}, "budget": Budget()}) for one in (actor, target))
        if not self.reads(actor, target):
            guess = {"stats": actor.stats, "traits": [], "weapons": {}, "counters": {}, "temp_hp": 0}
            target = target.model_copy(update=guess)
        try:
            drawn = plan(off_the_map(ctx, target, actor), "attack", Request(actor, weapon, True, (target,)))
            chances = drawn.forecast() if drawn.forecast else ()
        except UserError:
            return _WORTH_OF_A_BARE_HIT
        mean = sum(float(one.damage or 0) + float(one.hit) * _WORTH_OF_A_BARE_HIT for one in chances)
        return mean / max(_effort(drawn), 1)


def plight_of(bearer: Combatant) -> tuple[object, ...]:
    """A creature's conditions, as part of a key."""
    held = bearer.conditions
    return tuple([(name, one.value, one.note, *one.sources) for name, one in held.items()]) if held else ()


def off_the_map(ctx: Context, *stand_ins: Combatant) -> Context:
    """The fight as it would be with no map, and with stand-ins for some of its combatants. It is only for planning."""
    combatants = ctx.encounter.combatants | {one.id: one for one in stand_ins}
    return replace(ctx, encounter=ctx.encounter.model_copy(update={"combatants": combatants, "map": None}), memo={})


def _effort(drawn: Plan) -> int:
    """How much of a turn a plan takes, in its game's own units."""
    return sum(effect.amount for effect in drawn.cost.effects if isinstance(effect, Spend))
