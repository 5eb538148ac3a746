"""Gaining, losing and outlasting conditions, and the modifiers they bring."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Literal

from bot.errors import UserError
from bot.game.book import ConditionRule
from bot.game.context import Context
from bot.game.encounter import Combatant
from bot.game.facts import Line, say
from bot.game.modifiers import Modifier
from bot.game.sheet import MAX_CONDITIONS, MAX_STAT, Condition, Expiry, Sheet

_UNCOUNTED = ("encounter-end", "rest")


def modifiers_from(
    rules: Mapping[str, ConditionRule], bearer: Sheet, on: str, circumstances: Collection[str] = ()
) -> Iterator[Modifier]:
    """The modifiers that a creature's conditions give to the roll or defence called `on`."""
    for name in sorted(bearer.conditions.keys() & rules.keys()):
        for rule in rules[name].modifiers:
            if on in rule.on and all(circumstance in circumstances for circumstance in rule.when):
                yield Modifier(name, rule.amount + rule.per_value * (bearer.conditions[name].value or 0), rule.kind)


def bestow(ctx: Context, bearer: Combatant, condition: Condition) -> list[Line]:
    """Give a condition, with no regard for a game's immunities: rules call `Ruleset.afflict`, which ends here.

    It takes the game's own length unless it has one. A repeat renews it and adds its sources, but the game's own
    length never cuts a longer one short. If it counters one that is there, neither remains.
    """
    rule = ctx.ruleset.condition(condition.name)
    if countered := [name for name in rule.counters if bearer.has(name)]:
        for name in countered:
            del bearer.conditions[name]
        return [say(bearer, f": {condition.name} and {', '.join(countered)} cancel out")]
    gained = condition.model_copy(deep=True)
    gained.expiry = gained.expiry or ctx.ruleset.length_of(ctx, rule)
    if old := bearer.conditions.get(gained.name):
        gained.sources = list(dict.fromkeys(old.sources + gained.sources))
        if condition.expiry is None and _outlasts(old.expiry, gained.expiry):
            gained.expiry = old.expiry
        if rule.adds_up:
            gained.value = min((old.value or 0) + (gained.value or 0), MAX_STAT)
    elif len(bearer.conditions) >= MAX_CONDITIONS:
        raise UserError(f"A creature bears at most {MAX_CONDITIONS} conditions. Clear one with /condition remove.")
    bearer.conditions[gained.name] = gained
    phrase = rule.phrase or gained.name
    value = "" if gained.value is None else f" ({gained.value})"
    return [say(bearer, f" is {phrase}{value}", *_length(ctx, bearer, gained.expiry))]


def lift(ctx: Context, bearer: Combatant, name: str) -> list[Line]:
    """End a condition, if it is there."""
    if bearer.conditions.pop(name, None) is None:
        return []
    return [say(bearer, f" is no longer {ctx.ruleset.condition(name).phrase or name}")]


def count_down(ctx: Context, unit: Literal["turn", "round"], whose: Combatant | None = None) -> list[Line]:
    """A turn of `whose`, or a round, begins: count it, and end what lasted only until now."""
    for _, expiry in _timed(ctx, whose):
        if expiry.at.startswith(unit):
            expiry.left = max(0, expiry.left - 1)
    return expire(ctx, "turn-start", whose) if unit == "turn" else []


def expire(ctx: Context, moment: str, whose: Combatant | None = None) -> list[Line]:
    """End the conditions that have run out at this moment: of `whose` turn or rest, or of anyone's."""
    ended = [held for held, expiry in _timed(ctx, whose) if expiry.at == moment and expiry.left == 0]
    return [line for bearer, name in ended for line in ctx.ruleset.outlast(ctx, bearer, name)]


def forget(ctx: Context, gone: Combatant) -> list[Line]:
    """Someone leaves: what was timed by their turns is timed by its bearer's, and what was bound to them ends."""
    lines = []
    for bearer in ctx.encounter.roster:
        for condition in list(bearer.conditions.values()):
            if condition.expiry and condition.expiry.of == gone.id:
                condition.expiry.of = None
            if gone.id in condition.sources:
                condition.sources.remove(gone.id)
                if not condition.sources and ctx.ruleset.condition(condition.name).bound:
                    lines += lift(ctx, bearer, condition.name)
    return lines


def lasting(bearer: Sheet, rule_of: Callable[[str], ConditionRule]) -> dict[str, Condition]:
    """The conditions that a character takes away from a fight."""
    return {
        name: condition.model_copy(update={"sources": []})
        for name, condition in bearer.conditions.items()
        if rule_of(name).lasting and (condition.expiry is None or condition.expiry.at == "rest")
    }


def _outlasts(one: Expiry | None, other: Expiry | None) -> bool:
    """Whether one expiry is sure to come after another."""
    if other is None or one is None:
        return one is None
    if other.at in _UNCOUNTED:
        return False
    return one.at in _UNCOUNTED or one.left > other.left


def _timed(ctx: Context, whose: Combatant | None) -> list[tuple[tuple[Combatant, str], Expiry]]:
    """The conditions that `whose` turns time, or all that have an end, by bearer and name."""
    wanted = whose and whose.id
    timed = [
        ((bearer, name), expiry)
        for key, bearer in ctx.encounter.combatants.items()
        for name, condition in bearer.conditions.items()
        if (expiry := condition.expiry) and (wanted is None or (expiry.of or key) == wanted)
    ]
    return sorted(timed, key=lambda held: (held[0][0].number, held[0][1]))


def _length(ctx: Context, bearer: Combatant, expiry: Expiry | None) -> list[str | Combatant]:
    if expiry is None:
        return []
    other = ctx.encounter.combatants.get(expiry.of or bearer.id, bearer)
    if other is not bearer and other.hidden:
        return [" for a time"]
    whose: list[str | Combatant] = ["its"] if other is bearer else [other, "'s"]
    match expiry.at, expiry.left:
        case "turn-start", _:
            return [" until ", *whose, " next turn starts"]
        case "turn-end", 0:
            return [" until ", *whose, " turn ends"]
        case "turn-end", left:
            return [" through ", *whose, " next turn" if left == 1 else f" next {left} turns"]
        case "round-end", 0:
            return [" until the round ends"]
        case "round-end", left:
            return [" through the next round" if left == 1 else f" through the next {left} rounds"]
        case _:
            return [" until a rest" if expiry.at == "rest" else " until the encounter ends"]
