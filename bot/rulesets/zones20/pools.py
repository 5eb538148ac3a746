"""Hit points and Resilience."""

from bot.game.conditions import expire
from bot.game.context import Context, Request
from bot.game.encounter import Combatant
from bot.game.facts import Health, Line, say
from bot.game.names import fold
from bot.game.ruleset import pool_health
from bot.game.sheet import Sheet


def health(sheet: Sheet) -> Health:
    """The worse of the two pools gives the word, and either at 0 defeats."""
    body, mind = pool_health(sheet, "hp"), pool_health(sheet, "resilience", "Resilience")
    if mind.share is None and not sheet.taken("resilience"):
        return body
    worse = min(body, mind, key=lambda pool: (not pool.defeated, pool.word == "unhurt", pool.share or 1))
    return Health(worse.word, f"{body.numbers}, {mind.numbers}", worse.share, worse.defeated)


def means_resilience(kind: str | None) -> bool:
    """Whether a type of damage or healing belongs to Resilience. Any other belongs to hit points."""
    return fold(kind or "") in ("resilience", "res", "will")


def wound(target: Combatant, pool: str, amount: int) -> list[Line]:
    """Take damage off a pool, with a remark if that is a Resilience which the sheet does not give."""
    target.lose(pool, amount)
    if pool == "resilience" and pool not in target.stats:
        return [say(target, " has no Resilience set, so the damage is counted up")]
    return []


def rest(ctx: Context, request: Request) -> list[Line]:
    actor = request.actor
    for pool in ("hp", "resilience"):
        actor.regain(pool, actor.taken(pool))
    return [say(actor, " takes a long rest, and recovers all hit points and Resilience"), *expire(ctx, "rest", actor)]
