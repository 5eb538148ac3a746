"""`apply`, through which rules change a fight, and what each effect does."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from bot.game import afflicting
from bot.game.context import Context
from bot.game.effects import (
    Advance,
    Afflict,
    Amend,
    Bolster,
    Disarm,
    Edit,
    Effect,
    Elapse,
    Expend,
    Join,
    Leave,
    Lift,
    Lose,
    Propose,
    Raise,
    Refresh,
    Refund,
    Regain,
    Reload,
    Replenish,
    Set,
    Shift,
    Shoot,
    Spend,
    Struck,
)
from bot.game.encounter import Combatant
from bot.game.facts import Line, Secret, say
from bot.game.influence import borne
from bot.game.names import fold
from bot.game.positions import changes
from bot.game.sheet import MAX_STAT


def apply(ctx: Context, *effects: Effect) -> list[Line]:
    """Carry effects out and keep them for the journal. It returns the lines that tell of conditions gained and lost.

    What follows from state, such as dying at 0 hit points or a condition running out, is worked out as part of the
    effect that brought it on and is not kept: a replay works it out again.
    """
    lines: list[Line] = []
    follows, ctx.applying = ctx.applying, True
    try:
        for effect in effects:
            if ctx.telling:
                ctx.touched.add(effect.who)
            lines += _APPLIERS[effect.kind](ctx, effect)
            if not follows:
                ctx.effects.append(effect)
    finally:
        ctx.applying = follows
    return lines


def settle(ctx: Context, combatant: Combatant) -> list[Line]:
    """Work out what follows from a combatant's state, after a change that was not made by an effect."""
    outer, ctx.applying = ctx.applying, True
    try:
        return ctx.ruleset.settle(ctx, combatant)
    finally:
        ctx.applying = outer


def can_apply(ctx: Context, effect: Effect) -> bool:
    """Whether an effect's subject is where the effect needs it. In a replay it may not be."""
    return effect.who is None or (effect.who in ctx.encounter.combatants) != isinstance(effect, Join)


def _lose(ctx: Context, effect: Lose) -> list[Line]:
    subject, amount = ctx.encounter.combatants[effect.who], effect.amount
    if effect.cause and not subject.has(effect.cause):
        return []
    meant = amount = ctx.ruleset.toll(subject, effect.toll) if effect.toll else amount
    shielded = _shielded(ctx, subject, effect.pool, amount)
    if shielded:
        subject.temp_hp, amount = subject.temp_hp - shielded, amount - shielded
    if (effect.floor or ctx.ruleset.stops_at_zero(effect.pool)) and effect.pool in subject.stats:
        amount = min(amount, max(subject.current(effect.pool), 0))
    subject.lose(effect.pool, amount)
    lines = [say(Secret(subject, f"{subject.name}'s temporary hit points take {shielded}"))] if shielded else []
    if subject.conditions and meant > 0 and effect.pool in ctx.ruleset.harmed_pools:
        for name in (name for name, influence in borne(ctx.ruleset, subject) if influence.fragile):
            lines += afflicting.end(ctx, subject, name)
    return lines + ctx.ruleset.settle(ctx, subject)


def _shielded(ctx: Context, subject: Combatant, pool: str, amount: int) -> int:
    """How much of a loss temporary hit points bear."""
    return max(0, min(amount, subject.temp_hp)) if subject.temp_hp and pool == ctx.ruleset.harmed_pools[0] else 0


def _bolster(ctx: Context, effect: Bolster) -> list[Line]:
    subject = ctx.encounter.combatants[effect.who]
    subject.temp_hp = max(subject.temp_hp, effect.amount)
    return []


def _expend(ctx: Context, effect: Expend) -> list[Line]:
    ctx.encounter.combatants[effect.who].expend(effect.counter, effect.amount, effect.most)
    return []


def _replenish(ctx: Context, effect: Replenish) -> list[Line]:
    ctx.encounter.combatants[effect.who].replenish(effect.counter, effect.amount)
    return []


def _regain(ctx: Context, effect: Regain) -> list[Line]:
    subject = ctx.encounter.combatants[effect.who]
    if effect.cause and not subject.has(effect.cause):
        return []
    if effect.pool in subject.stats and ctx.ruleset.stops_at_zero(effect.pool):
        subject.regain(effect.pool, max(0, -subject.current(effect.pool)))
    amount = ctx.ruleset.toll(subject, effect.toll) if effect.toll else effect.amount
    subject.regain(effect.pool, subject.taken(effect.pool) if amount is None else amount)
    return ctx.ruleset.settle(ctx, subject)


def _shift(ctx: Context, effect: Shift) -> list[Line]:
    subject = ctx.encounter.combatants[effect.who]
    subject.lose(effect.pool, effect.by)
    return ctx.ruleset.settle(ctx, subject)


def _raise(ctx: Context, effect: Raise) -> list[Line]:
    subject = ctx.encounter.combatants[effect.who]
    subject.stats[effect.stat] = max(-MAX_STAT, min(subject.stat(effect.stat) + effect.by, MAX_STAT))
    return ctx.ruleset.settle(ctx, subject)


def _struck(ctx: Context, effect: Struck) -> list[Line]:
    subject, hit, pool = ctx.encounter.combatants[effect.who], effect.hit, ctx.ruleset.harmed_pools[0]
    if hit and pool in hit.lost:
        shielded, lost = _shielded(ctx, subject, pool, hit.lost[pool]), hit.lost[pool]
        if pool in subject.stats and ctx.ruleset.stops_at_zero(pool):
            lost = min(lost, shielded + max(subject.current(pool), 0))
        if shielded or lost != hit.lost[pool]:
            hit = hit.model_copy(update={"shielded": shielded, "lost": hit.lost | {pool: lost}})
    subject.last_hit = hit
    return []


def _refund(ctx: Context, effect: Refund) -> list[Line]:
    subject = ctx.encounter.combatants[effect.who]
    if (hit := subject.last_hit) is None or not hit.is_same(effect.hit):
        return []
    taken = hit.lost.get(effect.pool, 0)
    # What was lost last comes back first.
    shielded = hit.shielded if effect.pool == ctx.ruleset.harmed_pools[0] else 0
    real = min(effect.amount, taken - shielded)
    temporary = min(effect.amount - real, shielded)
    subject.temp_hp = min(subject.temp_hp + temporary, MAX_STAT)
    left = taken - subject.regain(effect.pool, real) - temporary
    subject.last_hit = hit.model_copy(
        update={"lost": hit.lost | {effect.pool: left}, "shielded": hit.shielded - temporary}
    )
    return ctx.ruleset.settle(ctx, subject)


def _afflict(ctx: Context, effect: Afflict) -> list[Line]:
    return afflicting.gain(ctx, ctx.encounter.combatants[effect.who], effect.condition)


def _amend(ctx: Context, effect: Amend) -> list[Line]:
    if effect.condition.name in (held := ctx.encounter.combatants[effect.who].conditions):
        held[effect.condition.name] = effect.condition.model_copy(deep=True)
    return []


def _lift(ctx: Context, effect: Lift) -> list[Line]:
    return afflicting.end(ctx, ctx.encounter.combatants[effect.who], effect.name, effect.source)


def _spend(ctx: Context, effect: Spend) -> list[Line]:
    ctx.encounter.combatants[effect.who].budget.spend(effect.unit, effect.amount)
    return []


def _refresh(ctx: Context, effect: Refresh) -> list[Line]:
    budget = ctx.encounter.combatants[effect.who].budget
    budget.opened, budget.spent = ctx.encounter.serial, {}
    return []


def _load(ctx: Context, effect: Shoot | Reload) -> list[Line]:
    bearer, key = ctx.encounter.combatants[effect.who], fold(effect.weapon)
    if weapon := bearer.weapons.get(key):
        weapon.used = weapon.used + 1 if isinstance(effect, Shoot) else 0
        return []
    if isinstance(effect, Shoot):
        bearer.fired[key] = bearer.fired.get(key, 0) + 1
    else:
        bearer.fired.pop(key, None)
    if item := bearer.held.get(key):
        item.used = bearer.fired.get(key, 0)
    return []


def _disarm(ctx: Context, effect: Disarm) -> list[Line]:
    ctx.encounter.combatants[effect.who].weapons.pop(fold(effect.weapon), None)
    ctx.board = None
    return []


def _propose(ctx: Context, effect: Propose) -> list[Line]:
    offers = ctx.encounter.combatants[effect.who].offers
    if effect.offer is None:
        offers.pop(effect.act, None)
    else:
        offers[effect.act] = effect.offer
    return []


def _set(ctx: Context, effect: Set) -> list[Line]:
    setattr(ctx.encounter.combatants[effect.who], effect.field, effect.value)
    return []


def _edit(ctx: Context, effect: Edit) -> list[Line]:
    subject = ctx.encounter if effect.who is None else ctx.encounter.combatants[effect.who]
    field, value = effect.path[0], deepcopy(effect.value)
    if inner := effect.path[1:]:
        holder = whole = subject.model_dump(mode="json", include={field})[field]
        for key in inner[:-1]:
            holder = holder and holder.get(key)
        if holder is None:
            return []
        if value is None:
            holder.pop(inner[-1], None)
        else:
            holder[inner[-1]] = value
        value = whole
    elif value is None:
        value = type(subject).model_fields[field].get_default(call_default_factory=True)
    subject.__pydantic_validator__.validate_assignment(subject, field, value)
    ctx.board = None
    return ctx.ruleset.settle(ctx, subject) if isinstance(subject, Combatant) and field == "stats" else []


def _join(ctx: Context, effect: Join) -> list[Line]:
    newcomer = ctx.encounter.combatants[effect.who] = Combatant.model_validate(effect.document)
    ctx.board = None
    ctx.encounter.joined = max(ctx.encounter.joined, newcomer.number)
    return []


def _leave(ctx: Context, effect: Leave) -> list[Line]:
    return afflicting.forget(ctx, ctx.encounter.combatants.pop(effect.who))


def _advance(ctx: Context, effect: Advance) -> list[Line]:
    encounter = ctx.encounter
    if effect.round is not None:
        encounter.round = effect.round
    if effect.step is not None:
        encounter.step = effect.step
    if effect.lap is not None:
        encounter.lap = effect.lap
    if effect.serial is not None:
        encounter.serial = effect.serial
    if effect.turn is not None:
        encounter.turn = list(effect.turn)
    return []


def _elapse(ctx: Context, effect: Elapse) -> list[Line]:
    return afflicting.elapse(ctx, effect.moment, effect.who)


_APPLIERS: Mapping[str, Callable[[Context, Any], list[Line]]] = {
    "lose": _lose,
    "regain": _regain,
    "shift": _shift,
    "bolster": _bolster,
    "expend": _expend,
    "replenish": _replenish,
    "raise": _raise,
    "struck": _struck,
    "refund": _refund,
    "afflict": _afflict,
    "amend": _amend,
    "lift": _lift,
    "spend": _spend,
    "refresh": _refresh,
    "shoot": _load,
    "reload": _load,
    "disarm": _disarm,
    "propose": _propose,
    "set": _set,
    "edit": _edit,
    "join": _join,
    "leave": _leave,
    "advance": _advance,
    "elapse": _elapse,
    "move": changes.move,
    "mark": changes.mark,
    "paint": changes.paint,
    "swing": changes.swing,
}
