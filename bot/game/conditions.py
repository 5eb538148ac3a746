"""Conditions as rules use them: giving and ending them, and the modifiers that they bring."""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum

from bot.game.applying import apply
from bot.game.book import ConditionRule
from bot.game.context import Context
from bot.game.effects import Afflict, Amend, Elapse, Lift
from bot.game.encounter import Combatant
from bot.game.facts import Line, say
from bot.game.modifiers import Modifier
from bot.game.sheet import Condition, Sheet

SAVE_ENDS = "save ends"
"""The note on a condition that lasts until its bearer saves."""


def modifiers_from(
    rules: Mapping[str, ConditionRule], bearer: Sheet, on: StrEnum, circumstances: Collection[str] = ()
) -> list[Modifier]:
    """The modifiers that a creature's conditions give to `on`, which is one of its game's `modifier_targets`."""
    if not (held := bearer.conditions):
        return []
    return [
        Modifier(name, rule.amount + rule.per_value * (held[name].value or 0), rule.kind)
        for name in sorted(held.keys() & rules.keys())
        for rule in rules[name].modifiers
        if on in rule.on and all(circumstance in circumstances for circumstance in rule.when)
    ]


def bestow(ctx: Context, bearer: Combatant, condition: Condition) -> list[Line]:
    """Give a condition, with no regard for a game's immunities: rules call `Ruleset.afflict`, which ends here."""
    return apply(ctx, Afflict(bearer.id, condition))


def amend(ctx: Context, bearer: Combatant, name: str, **changed: object) -> None:
    """Change some fields of a condition that is there."""
    apply(ctx, Amend(bearer.id, Condition.model_validate(bearer.conditions[name].model_dump() | changed)))


def lift(ctx: Context, bearer: Combatant, name: str, source: Combatant | None = None) -> list[Line]:
    """End a condition, or one source's part in it. Call it even if it is not there: after an undo it may be."""
    if not (ctx.telling or name in bearer.conditions):
        return []
    return apply(ctx, Lift(bearer.id, name, source.id if source else None))


def rested(ctx: Context, bearer: Combatant) -> list[Line]:
    """End what lasts until a rest."""
    return apply(ctx, Elapse(bearer.id, "rest"))


def due_saves(bearer: Combatant) -> list[Line]:
    """Reminders, as a turn ends, of the conditions that a save would end."""
    return [
        say(bearer, f" may save against {name}. If that succeeds, use /condition remove", label="Save ends")
        for name, condition in bearer.conditions.items()
        if condition.note == SAVE_ENDS
    ]


def lasting(bearer: Sheet, rule_of: Callable[[str], ConditionRule]) -> dict[str, Condition]:
    """The conditions that a character takes away from a fight."""
    return {
        name: condition.model_copy(update={"sources": []})
        for name, condition in bearer.conditions.items()
        if rule_of(name).lasting and (condition.expiry is None or condition.expiry.at == "rest")
    }
