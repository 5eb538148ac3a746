"""Which acts are worth offering to a combatant."""

from bot.game.context import Context
from bot.game.encounter import Combatant
from bot.rulesets.raiders3d6.budget import forbidder
from bot.rulesets.raiders3d6.creatures import applies, nature
from bot.rulesets.raiders3d6.drops import things_in_reach
from bot.rulesets.raiders3d6.movement import MOVES
from bot.rulesets.raiders3d6.pushes import was_just_hit
from bot.rulesets.raiders3d6.weapons import wielded

_ABILITIES = ("parry", "feint", "demoralize", "pacify", "hide")
_ALWAYS = ("delay", "heavy action", "mediocre action", "fast action", "free action", "fall")


def usable_acts(ctx: Context, actor: Combatant) -> list[str]:
    """First what its plight calls for, then movement and its abilities, then what anyone can do."""
    if forbidder(actor, "actions"):
        return ["revert", "fall"] if actor.has("stoneflesh") else ["fall"]
    own = nature(actor)
    others = [other for other in ctx.encounter.combatants.values() if other is not actor and ctx.sees(other)]
    afflicted = [other for other in others if other.conditions]
    able, mobile = not forbidder(actor, "abilities"), not forbidder(actor, "movement")
    armed = not forbidder(actor, "attacks")
    items = [*own.traits, *(item for weapon in actor.arsenal for item in wielded(actor, weapon).items)]
    usable = {
        "counterattack": armed and any(applies(other, "counterattack", actor) for other in afflicted),
        "push": "push" in actor.offers and any(was_just_hit(ctx, actor, other) for other in others),
        "pick up": bool(things_in_reach(ctx, actor)),
        "escape": actor.has("grabbed"),
        "stand": actor.has("down"),
        "reload": any(weapon.used for weapon in actor.arsenal),
        **{way: mobile and (way == "move" or (able and way in own)) for way in MOVES},
        **{ability: able and ability in own for ability in _ABILITIES},
        "fake attack": armed
        and any(item.rule.grants or item.rule.effect or item.rule.remind == "hit" for item in items),
        "wake": any(other.has("asleep") for other in afflicted),
        "drag": any(applies(other, "grabbed", actor) for other in afflicted),
        "share immunities": bool(own.immunities) and not actor.has("immunities lent"),
    }
    return [*(name for name, offered in usable.items() if offered), *_ALWAYS]
