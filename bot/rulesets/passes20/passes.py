"""The round: initiative rolled anew, then one trip through the order for each pass that anyone has."""

from collections.abc import Sequence

from bot.game.applying import apply
from bot.game.conditions import amend, lift
from bot.game.context import Context
from bot.game.effects import Advance, Refresh, Set, Struck
from bot.game.encounter import Combatant, Encounter
from bot.game.facts import Line, say
from bot.game.initiative import Initiative, Seat, seated
from bot.game.modifiers import Modifier, Roll, add_up
from bot.game.reactions import withdraw
from bot.game.stored import Stored

POINTS_PER_PASS = 10
MOST_PASSES = 10
MOST_OWED = 5
"""Whatever number is typed on `lost pass`, so that the clock soon finds someone who can act."""


class Pace(Stored):
    """A delay changes an initiative but not the passes that it `earned`, which are kept here for the round."""

    earned: int | None = None


def passes_of(combatant: Combatant) -> int:
    """One for an initiative of up to 10, two for up to 20, and so on."""
    if combatant.slot and (earned := combatant.state(Pace).earned):
        return earned
    by_score = ((combatant.initiative or 0) - 1) // POINTS_PER_PASS + 1
    return max(1, min(by_score, MOST_PASSES))


def has_used_pass(combatant: Combatant) -> bool:
    return bool(combatant.budget.used("attack") or combatant.budget.used("dodge"))


class Passes(Initiative):
    """`encounter.step` is the number of the pass, from 1."""

    counts_rounds = True
    waiting_to = "act in this pass"

    def roll(self, ctx: Context, combatant: Combatant) -> Roll:
        bonuses = [Modifier("Dex", combatant.stat("dex")), Modifier("initiative", combatant.stat("initiative"))]
        return Roll.of(10, ctx.dice.faces(1, 10), add_up(bonuses))

    def seats(self, encounter: Encounter) -> list[Seat]:
        """Ties go to the higher Dex, then to whoever joined first. Only a delay sets `tiebreak`."""
        return sorted(
            seated(encounter.roster),
            key=lambda seat: (-(seat[0].initiative or 0), -seat[0].tiebreak, -seat[0].stat("dex")),
        )

    def reorder(self, ctx: Context, moved: Sequence[Combatant]) -> list[Line]:
        for combatant in moved:
            apply(ctx, Set(combatant.id, "tiebreak", 0), Set(combatant.id, "slot", None))
        return []

    def stage(self, encounter: Encounter) -> str:
        return f"Pass {encounter.step}" if encounter.round else ""

    def actions_left(self, ctx: Context, combatant: Combatant) -> str:
        if not ctx.timed or combatant.id not in ctx.encounter.turn:
            return ""
        later = max(0, passes_of(combatant) - ctx.encounter.step - _owed(combatant))
        attack = "no attack left" if has_used_pass(combatant) else "1 attack left"
        return f"{attack} in this pass" + (f", and {later} more pass{'es' if later > 1 else ''}" if later else "")

    def advance(self, ctx: Context) -> list[Line]:
        debts = [(combatant, _owed(combatant)) for combatant in ctx.encounter.roster]
        lines = super().advance(ctx)
        return lines + [say(who, " gives up a pass for the dodge") for who, owed in debts if _owed(who) < owed]

    def takes_turn(self, ctx: Context, combatant: Combatant) -> bool:
        """A pass that is owed for a dodge is given up here."""
        if passes_of(combatant) < ctx.encounter.step:
            return False
        owed = _owed(combatant)
        if owed > 1:
            amend(ctx, combatant, "lost pass", value=owed - 1)
        elif owed:
            lift(ctx, combatant, "lost pass")
        return not owed

    def next_lap(self, ctx: Context) -> list[Line]:
        encounter = ctx.encounter
        for combatant in (combatant for combatant in encounter.roster if "dodge" in combatant.offers):
            withdraw(ctx, combatant, "dodge")
        if ctx.timed and any(_has_pass(ctx, combatant, encounter.step + 1) for combatant in encounter.roster):
            apply(ctx, Advance(step=encounter.step + 1))
            return []
        return self.next_round(ctx)

    def round_started(self, ctx: Context) -> list[Line]:
        """Round 1 keeps the initiatives that were rolled or given on joining. The defeated do not roll."""
        encounter = ctx.encounter
        apply(ctx, Advance(step=1))
        for combatant in encounter.roster:
            apply(ctx, Refresh(combatant.id), Struck(combatant.id, None))
        rolling = [
            seat
            for seat in seated(encounter.roster)
            if (encounter.round > 1 or seat[0].initiative is None) and not all(map(ctx.defeated, seat))
        ]
        return [self.roll_for(ctx, seat) for seat in rolling] + self.reorder(ctx, encounter.roster)

    def is_waiting(self, ctx: Context, combatant: Combatant) -> bool:
        return combatant.lap < ctx.encounter.lap and _has_pass(ctx, combatant, ctx.encounter.step)

    def step_back(self, ctx: Context, actor: Combatant, after: Combatant) -> list[Line]:
        """A delay neither gains nor loses passes."""
        apply(ctx, *(Set(one.id, "slot", Pace(earned=passes_of(one)).model_dump()) for one in ctx.encounter.up))
        return super().step_back(ctx, actor, after)


def _has_pass(ctx: Context, combatant: Combatant, number: int) -> bool:
    return passes_of(combatant) >= number and not combatant.away and not ctx.defeated(combatant)


def _owed(combatant: Combatant) -> int:
    debt = combatant.conditions.get("lost pass")
    return max(1, min(debt.value or 1, MOST_OWED)) if debt else 0
