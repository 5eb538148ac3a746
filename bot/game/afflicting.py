"""The part of `apply` that gives conditions, ends them, and lets them run out. Rules use `bot.game.conditions`."""

from operator import attrgetter

from bot.errors import UserError
from bot.game import narration
from bot.game.context import Context
from bot.game.effects import Moment
from bot.game.encounter import Combatant
from bot.game.facts import Line
from bot.game.sheet import MAX_CONDITIONS, MAX_STAT, Condition, Expiry

_CONDITIONS = attrgetter("conditions")
_UNCOUNTED = ("encounter-end", "rest")
_COUNTED_AT = {"turn-start": "turn", "round-start": "round"}


def gain(ctx: Context, bearer: Combatant, condition: Condition) -> list[Line]:
    """A condition takes the game's own length unless it has one.

    A repeat renews it and adds its sources, but the game's own length never cuts a longer one short. If it counters
    one that is there, neither remains.
    """
    rule, ctx.board = ctx.ruleset.condition(condition.name), None
    if countered := [name for name in rule.counters if bearer.has(name)]:
        for name in countered:
            del bearer.conditions[name]
        return [narration.cancelled(bearer, condition.name, countered)]
    expiry = condition.expiry.model_copy() if condition.expiry else ctx.ruleset.length_of(ctx, rule)
    gained = condition.model_copy(update={"expiry": expiry, "sources": list(condition.sources)})
    if old := bearer.conditions.get(gained.name):
        gained.sources = list(dict.fromkeys(old.sources + gained.sources))
        if condition.expiry is None and _outlasts(old.expiry, gained.expiry):
            gained.expiry = old.expiry
        if rule.adds_up:
            gained.value = min((old.value or 0) + (gained.value or 0), MAX_STAT)
    elif len(bearer.conditions) >= MAX_CONDITIONS:
        raise UserError(f"A creature bears at most {MAX_CONDITIONS} conditions. Clear one with /condition remove.")
    bearer.conditions[gained.name] = gained
    return [narration.gained(ctx.encounter, bearer, rule, gained)]


def end(ctx: Context, bearer: Combatant, name: str, source: str | None = None) -> list[Line]:
    if (held := bearer.conditions.get(name)) is None:
        return []
    if source is not None:
        if source not in held.sources:
            return []
        held.sources.remove(source)
        if held.sources:
            return []
    del bearer.conditions[name]
    ctx.board = None
    return [narration.ended(bearer, ctx.ruleset.condition(name))]


def elapse(ctx: Context, moment: Moment, whose: str | None) -> list[Line]:
    """A turn or round that begins is counted. Then whatever lasted only until this moment ends."""
    counted, ended = _COUNTED_AT.get(moment), []
    for bearer in filter(_CONDITIONS, ctx.encounter.combatants.values()):
        for name, condition in bearer.conditions.items():
            if (expiry := condition.expiry) and (whose is None or (expiry.of or bearer.id) == whose):
                if counted and expiry.left and expiry.at.startswith(counted):
                    expiry.left -= 1
                    ctx.touched.add(bearer.id)
                if expiry.at == moment and expiry.left == 0:
                    ended.append((bearer, name))
    if not ended:
        return []
    ended.sort(key=lambda held: (held[0].number, held[1]))
    return [line for bearer, name in ended for line in ctx.ruleset.outlast(ctx, bearer, name)]


def forget(ctx: Context, gone: Combatant) -> list[Line]:
    """Someone leaves: what was timed by their turns is timed by its bearer's, and what was bound to them ends."""
    lines, ctx.board = [], None
    for bearer in ctx.encounter.roster:
        for condition in list(bearer.conditions.values()):
            ctx.touched.add(bearer.id)
            if condition.expiry and condition.expiry.of == gone.id:
                condition.expiry.of = None
            if gone.id in condition.sources:
                condition.sources.remove(gone.id)
                if not condition.sources and ctx.ruleset.condition(condition.name).bound:
                    lines += end(ctx, bearer, condition.name)
    return lines


def _outlasts(one: Expiry | None, other: Expiry | None) -> bool:
    """Whether one expiry is sure to come after another."""
    if other is None or one is None:
        return one is None
    if other.at in _UNCOUNTED:
        return False
    return one.at in _UNCOUNTED or one.left > other.left
