"""Pricing a property line."""

from collections.abc import Iterator, Sequence

from bot.game.facts import Appraisal
from bot.rulesets.raiders3d6.criticals import critical_chance
from bot.rulesets.raiders3d6.language import Item, contradictions, read_line
from bot.rulesets.raiders3d6.vocabulary import CONDITIONS
from bot.rulesets.raiders3d6.weapons import Profile, implied, profile

_NEED_DAMAGE = ("backstab", "oppose", "raid", "damage type")


def appraise(properties: str) -> Appraisal:
    """Price every line, the defaults included. Contradictions are listed, not refused."""
    items, arms = read_line(properties, "weapon"), profile(properties)
    defaults = implied(items)
    return Appraisal(
        properties=", ".join(map(str, items or defaults)),
        items=tuple((str(item), item.price) for item in items),
        implied=tuple((str(item), item.price) for item in defaults),
        total=sum(item.price for item in (*items, *defaults)),
        contradictions=(*contradictions(items), *_wasted(items, arms)),
        critical=critical_chance(arms.critical),
    )


def _wasted(items: Sequence[Item], arms: Profile) -> Iterator[str]:
    """Lines that are playable, but that the rest of the weapon keeps from ever working."""
    for place, item in enumerate(items):
        rule = item.rule
        if rule.fires == "critical" and not arms.critical.counted:
            yield f"{item.text} needs a critical, which a no-critical weapon never scores"
        if rule.name in _NEED_DAMAGE and not arms.damage:
            yield f"0 damage cancels {item.text}"
        if rule.category == "magazine" and "consumable" in arms:
            yield f"a consumable is gone before {item.text} matters"
        elif rule.category == "magazine" and arms.load == "free":
            yield f"{item.text} saves nothing when the load is free"
        for later in items[place + 1 :] if rule.grants else ():
            if later.rule.grants in CONDITIONS[rule.grants].counters:
                yield f"{item.text} and {later.text} cancel each other"
