"""What a weapon's properties do after its damage: the named functions behind each record's `effect`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.game.applying import apply
from bot.game.context import Context
from bot.game.effects import Disarm, Lose
from bot.game.encounter import Combatant
from bot.game.facts import Line, Verdict, say
from bot.game.sheet import Condition, Weapon
from bot.rulesets.raiders3d6 import drops, summons, wounds
from bot.rulesets.raiders3d6.afflictions import afflict, cure, inflict
from bot.rulesets.raiders3d6.bodies import on_squares
from bot.rulesets.raiders3d6.creatures import immunities, nature, reminders
from bot.rulesets.raiders3d6.language import Item
from bot.rulesets.raiders3d6.vocabulary import PROPERTIES, Moment

_MOMENTS: Mapping[Verdict, tuple[Moment, ...]] = {
    Verdict.MISS: ("use",),
    Verdict.HIT: ("use", "hit"),
    Verdict.CRITICAL: ("use", "hit", "critical"),
}
_UNLIVING = frozenset({"construct", "phantom", "object"})


@dataclass(slots=True)
class Use:
    """One use of a weapon, with the lines that it may set off."""

    ctx: Context
    user: Combatant
    weapon: Weapon
    items: Sequence[Item]
    targets: Sequence[Combatant] = ()
    light: bool = False
    three_sixes: bool = False
    fake: bool = False

    def fired(self, verdict: Verdict) -> list[Item]:
        moments = _MOMENTS[verdict]
        return [item for item in self.items if item.rule.fires in moments]


def affect_target(use: Use, target: Combatant, verdict: Verdict) -> list[Line]:
    """Everything but damage that an attack does to one target. Instant kill comes first, then the lines as written."""
    ctx, fired = use.ctx, use.fired(verdict)
    lines = cure(ctx, target, "asleep") if ctx.telling or target.conditions else []
    if use.three_sixes:
        lines += wounds.drop_a_tier(ctx, target, "instant kill")
    for item in sorted(fired, key=lambda item: item.rule.name != "instant kill") if fired[1:] else fired:
        if item.rule.inflicts:
            lines += inflict(ctx, use.user, target, item.rule.inflicts)
        elif item.rule.effect in _ON_TARGET and not (use.three_sixes and item.rule.name == "instant kill"):
            lines += _apply(use, target, item)
    if verdict is Verdict.MISS:
        return lines
    if ctx.encounter.map and on_squares(ctx, use.user, target):
        lines += _move_things(use, target)
    if "idol" in target.traits:
        apply(ctx, Lose(target.id, "hp", target.stat("hp"), floor=True))
        lines.append(say(target, " is destroyed"))
    return lines


def _move_things(use: Use, target: Combatant) -> list[Line]:
    """Drop and then fetch, which off the map are only reminders."""
    ctx, names = use.ctx, {item.rule.name for item in use.items}
    immune = immunities(ctx.encounter, target)
    lines = [say(target, f" is immune to {name}") for name in ("drop", "fetch") if name in names & immune]
    lines += drops.let_fall(ctx, target) if "drop" in names - immune else []
    return lines + (drops.fetch(ctx, use.user, target) if "fetch" in names - immune else [])


def _apply(use: Use, target: Combatant, item: Item) -> list[Line]:
    if item.rule.name in immunities(use.ctx.encounter, target):
        return [say(target, f" is immune to {item.text}")]
    return _ON_TARGET[item.rule.effect](use, target, item)


def affect_user(use: Use, verdict: Verdict) -> list[Line]:
    """What a use does for its user, once however many it struck, and what is left for the table to see to."""
    lines = []
    for item in use.fired(verdict):
        if use.fake and needs_real_target(use.ctx, item):
            lines.append(say(use.user, f" gets nothing from {item.text}: by house rule it needs a real target"))
        elif item.rule.grants:
            lines += afflict(use.ctx, use.user, Condition(name=item.rule.grants, value=_glow(use, item)))
        elif item.rule.effect in _ON_USER:
            lines += _ON_USER[item.rule.effect](use, item)
        elif item.rule.inflicts == "cursed":
            lines += _end_older_curses(use)
    if not use.ctx.telling:
        return lines
    heeded = [item for item in use.items if item.rule.remind and not _all_immune(use, item)]
    mapped = bool(heeded) and on_squares(use.ctx, use.user, *use.targets)
    return lines + reminders(use.user, heeded, *_MOMENTS[verdict], mapped=mapped)


def _glow(use: Use, item: Item) -> int | None:
    """On a map, light and darkness keep their range as the condition's value, since their source may be used up."""
    return item.amount if item.rule.far and use.ctx.encounter.map else None


def needs_real_target(ctx: Context, item: Item) -> bool:
    return "healing-needs-target" in item.rule.house_rules and ctx.house("healing-needs-target") == "on"


def _all_immune(use: Use, item: Item) -> bool:
    power = item.rule.inflicts or item.rule.name
    return bool(use.targets) and all(power in immunities(use.ctx.encounter, target) for target in use.targets)


def _end_older_curses(use: Use) -> list[Line]:
    cursed = [
        other
        for other in use.ctx.encounter.roster
        if (curse := other.conditions.get("cursed")) and use.user.id in curse.sources
    ]
    struck = {target.id for target in use.targets}
    if not any(other.id in struck for other in cursed):
        return []
    return [line for other in cursed if other.id not in struck for line in cure(use.ctx, other, "cursed")]


def _mend(use: Use, patient: Combatant, item: Item, *, works: bool) -> list[Line]:
    if not works:
        return [say(patient, f" gains nothing from {item.text}")]
    return wounds.restore(use.ctx, patient, (item.amount + patient.stat("height")) * item.count, str(item))


def _sap(use: Use, target: Combatant, item: Item) -> list[Line]:
    amount = use.user.stat("height") * item.count
    apply(use.ctx, Lose(target.id, "hp", amount, floor=use.light))
    return [say(target, f" loses {amount} hp ({item})")]


def _heal(use: Use, item: Item) -> list[Line]:
    return _mend(use, use.user, item, works=not _UNLIVING & nature(use.user).names)


def _repair(use: Use, item: Item) -> list[Line]:
    return _mend(use, use.user, item, works="construct" in nature(use.user))


def _feed(use: Use, item: Item) -> list[Line]:
    return _mend(use, use.user, item, works=True) if "phantom" in nature(use.user) else []


def _sacrifice(use: Use, item: Item) -> list[Line]:
    return wounds.drop_a_tier(use.ctx, use.user, item.text)


def _consume(use: Use, _: Item) -> list[Line]:
    apply(use.ctx, Disarm(use.user.id, use.weapon.name))
    return [say(use.user, f"'s {use.weapon.name} is used up")]


def _heal_other(use: Use, target: Combatant, item: Item) -> list[Line]:
    if "phantom" in nature(target):
        return _sap(use, target, item)
    return _mend(use, target, item, works=not _UNLIVING & nature(target).names)


def _repair_other(use: Use, target: Combatant, item: Item) -> list[Line]:
    return _mend(use, target, item, works="construct" in nature(target) or "object" in nature(target))


def _drain(use: Use, target: Combatant, item: Item) -> list[Line]:
    return [] if "phantom" in nature(use.user) else _sap(use, target, item)


def _pacifism_tokens(use: Use, target: Combatant, _: Item) -> list[Line]:
    return inflict(use.ctx, use.user, target, "pacifism") + inflict(use.ctx, target, use.user, "pacifism")


_ON_USER: Mapping[str, Callable[[Use, Item], list[Line]]] = {
    "heal": _heal,
    "repair": _repair,
    "drain": _feed,
    "sacrifice": _sacrifice,
    "consume": _consume,
    "summon_phantom": lambda use, item: summons.summon_phantom(use.ctx, use.user, item),
    "summon_idol": lambda use, item: summons.summon_idol(use.ctx, use.user, item),
}
_ON_TARGET: Mapping[str, Callable[[Use, Combatant, Item], list[Line]]] = {
    "heal_other": _heal_other,
    "repair_other": _repair_other,
    "drain": _drain,
    "instant_kill": lambda use, target, item: wounds.drop_a_tier(use.ctx, target, item.text),
    "counterattack_token": lambda use, target, _: inflict(use.ctx, use.user, target, "counterattack"),
    "pacifism_tokens": _pacifism_tokens,
}

if _unmatched := {rule.effect for rule in PROPERTIES.values() if rule.effect} ^ {*_ON_USER, *_ON_TARGET}:
    raise ValueError(f"These effects lack either a record or a function: {sorted(_unmatched)}")
