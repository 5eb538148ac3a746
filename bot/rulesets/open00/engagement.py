"""Who is in melee with whom. Each side bears `engaged`, with its opponents as the sources."""

from bot.game.conditions import lift
from bot.game.context import Context
from bot.game.encounter import Combatant
from bot.game.facts import Line, say
from bot.game.sheet import Condition
from bot.rulesets.open00.conditions import is_helpless


def are_engaged(one: Combatant, other: Combatant) -> bool:
    return one.has("engaged") and other.id in one.conditions["engaged"].sources


def engage(one: Combatant, other: Combatant) -> list[Line]:
    """Lock two combatants in melee, unless one of them has fallen."""
    if one is other or is_helpless(one) or is_helpless(other):
        return []
    joining = [(side, opponent) for side, opponent in ((one, other), (other, one)) if not are_engaged(side, opponent)]
    for side, opponent in joining:
        side.conditions.setdefault("engaged", Condition(name="engaged")).sources.append(opponent.id)
    return [say(one, " is engaged with ", other)] if joining else []


def part(ctx: Context, one: Combatant, other: Combatant) -> list[Line]:
    """End one engagement, on both sides."""
    return _let_go(ctx, one, other) + _let_go(ctx, other, one)


def release(ctx: Context, leaver: Combatant) -> list[Line]:
    """End all of a combatant's engagements, on both sides."""
    lines = lift(ctx, leaver, "engaged")
    return lines + [line for opponent in ctx.encounter.roster for line in _let_go(ctx, opponent, leaver)]


def _let_go(ctx: Context, side: Combatant, opponent: Combatant) -> list[Line]:
    if not are_engaged(side, opponent):
        return []
    opponents = side.conditions["engaged"].sources
    opponents.remove(opponent.id)
    return [] if opponents else lift(ctx, side, "engaged")
