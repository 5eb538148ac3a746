"""First strike, and what happens as a turn starts or ends."""

from collections.abc import Sequence
from functools import lru_cache

from bot.game import narration
from bot.game.applying import apply
from bot.game.conditions import bestow
from bot.game.context import Context
from bot.game.effects import Lose, Regain, Spend
from bot.game.encounter import Combatant, Encounter
from bot.game.facts import Line, Part, Secret, say
from bot.game.initiative import Initiative, Seat, rank
from bot.game.modifiers import Modifier, Roll
from bot.game.reactions import withdraw
from bot.game.sheet import Condition
from bot.rulesets.raiders3d6 import budget, wounds
from bot.rulesets.raiders3d6.bodies import on_squares
from bot.rulesets.raiders3d6.bonuses import stack
from bot.rulesets.raiders3d6.creatures import borne, master_of, nature

_MOST_REROLLS = 10
"""Fair dice settle a tie long before this. Past it, the order of joining does."""

_OWN_TURN_ONLY = ("push", "dash")
_CONFUSION = {1: "does nothing", 2: "attacks an ally", 3: "attacks someone neutral", 4: "attacks an enemy"}


class FirstStrike(Initiative):
    """3d6 + height, highest first. A summoned creature follows its master and rolls nothing."""

    def roll(self, ctx: Context, combatant: Combatant) -> Roll:
        return _first_strike(ctx.dice.faces(3, 6), combatant.stat("height"))

    def enter(self, ctx: Context, newcomers: Sequence[Combatant]) -> list[Line]:
        lines = super().enter(ctx, newcomers)
        for newcomer in newcomers:
            for trait in nature(newcomer).traits:
                if trait.rule.innate == "at first":
                    lines += bestow(ctx, newcomer, Condition(name=trait.rule.grants))
        return lines

    def reorder(self, ctx: Context, moved: Sequence[Combatant]) -> list[Line]:
        encounter = ctx.encounter
        for follower in (combatant for combatant in moved if _follows(encounter, combatant)):
            tied = [seat for seat in self.seats(encounter) if seat[0].initiative == follower.initiative]
            _rank_with_followers(ctx, tied)
        return super().reorder(ctx, [combatant for combatant in moved if not _follows(encounter, combatant)])

    def break_tie(self, ctx: Context, tied: list[Seat]) -> list[Line]:
        followers = [seat for seat in tied if _follows(ctx.encounter, seat[0])]
        order, lines = self._roll_off(ctx, [seat for seat in tied if not _follows(ctx.encounter, seat[0])])
        _rank_with_followers(ctx, order + followers)
        return lines

    def _roll_off(self, ctx: Context, tied: list[Seat], rerolls: int = _MOST_REROLLS) -> tuple[list[Seat], list[Line]]:
        """Seats in their settled order. Those who tie again roll again, among themselves."""
        if len(tied) < 2 or not rerolls:
            return tied, []
        by_total: dict[int, list[Seat]] = {}
        parts: list[Part] = []
        for seat in tied:
            roll = self.roll(ctx, seat[0])
            by_total.setdefault(roll.total, []).append(seat)
            parts += ["; ", seat[0], ": ", Secret(seat[0], roll, str(roll.total))]
        order, lines = [], [say(*parts[1:], label="Tie")]
        for total in sorted(by_total, reverse=True):
            settled, more = self._roll_off(ctx, by_total[total], rerolls - 1)
            order += settled
            lines += more
        return order, lines

    def takes_turn(self, ctx: Context, combatant: Combatant) -> bool:
        return not combatant.slot or budget.payer(ctx, combatant) is combatant

    def turn_started(self, ctx: Context, combatant: Combatant) -> list[Line]:
        if not borne(combatant):
            return []
        lines = _tick(ctx, combatant)
        if ctx.defeated(combatant):
            return lines
        if combatant.has("confused"):
            lines.append(_roll_confusion(ctx, combatant))
        return lines + [
            say(combatant, f" is {rule.phrase or rule.name}: {rule.reminder}", label="Reminder")
            for rule in borne(combatant)
            if rule.reminder and not (rule.applied == "map" and on_squares(ctx, combatant))
        ]

    def turn_ended(self, ctx: Context, combatant: Combatant) -> list[Line]:
        for act in filter(combatant.offers.__contains__, _OWN_TURN_ONLY):
            withdraw(ctx, combatant, act)
        return []

    def actions_left(self, ctx: Context, combatant: Combatant) -> str:
        actor = budget.payer(ctx, combatant)
        if not ctx.timed or actor.id not in ctx.encounter.turn:
            return ""
        return f"{budget.points_left(actor)} of {budget.allowance(actor)} action points left"


@lru_cache(maxsize=1024)
def _first_strike(faces: tuple[int, ...], height: int) -> Roll:
    return Roll.of(6, faces, stack([Modifier("height", height)]))


def _follows(encounter: Encounter, combatant: Combatant) -> bool:
    master = master_of(encounter, combatant) if combatant.slot else None
    return master is not None and combatant.group is None and master.initiative == combatant.initiative


def _rank_with_followers(ctx: Context, seats: list[Seat]) -> None:
    """Keep this order, but with each summoned creature behind its master."""
    encounter = ctx.encounter
    order = [seat for seat in seats if not _follows(encounter, seat[0])]
    followers = [seat for seat in seats if _follows(encounter, seat[0])]
    places = {member.id: (place, 0) for place, seat in enumerate(order) for member in seat}
    for (follower,) in sorted(followers, key=lambda seat: seat[0].number):
        master = master_of(encounter, follower) or follower
        places[follower.id] = (places.get(master.id, (len(order), 0))[0], follower.number)
    rank(ctx, sorted(seats, key=lambda seat: places[seat[0].id]))


def _tick(ctx: Context, creature: Combatant) -> list[Line]:
    """Bleeding and regeneration, which cancel out when a trait keeps both going."""
    way = sum(rule.tick for rule in borne(creature))
    if not (way and (amount := ctx.ruleset.toll(creature, wounds.TICK))):
        return []
    name = "bleeding" if way < 0 else "regeneration"
    told = say(creature, f" loses {amount} hp (bleeding)") if way < 0 else narration.healed(creature, amount, name)
    cause = name if creature.has(name) else ""
    return [told, *apply(ctx, (Lose if way < 0 else Regain)(creature.id, "hp", amount, cause=cause, toll=wounds.TICK))]


def _roll_confusion(ctx: Context, creature: Combatant) -> Line:
    faces = [ctx.dice.roll(6)]
    while faces[-1] not in _CONFUSION:
        faces.append(ctx.dice.roll(6))
    apply(ctx, Spend(creature.id, "confusion", faces[-1]))
    rolled = " ".join(f"[{face}]" for face in faces)
    return say(f"d6 {rolled}: ", creature, f" {_CONFUSION[faces[-1]]} this turn", label="Confusion")
