"""Where this game differs from the defaults of a ruleset."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from types import MappingProxyType

from bot.game.book import ActRule, ConditionRule, Entry, HouseRule
from bot.game.context import Context
from bot.game.encounter import Combatant
from bot.game.facts import Appraisal, Health, Line
from bot.game.names import fold
from bot.game.plans import Purpose, Request, Wants
from bot.game.ruleset import Ruleset
from bot.game.sheet import Condition, Expiry, Held, Sheet, Weapon
from bot.rulesets.raiders3d6 import afflictions, criticals, forge, language, wounds
from bot.rulesets.raiders3d6.bonuses import base_defence, stack
from bot.rulesets.raiders3d6.creatures import Summoned, nature, speed
from bot.rulesets.raiders3d6.damage import suffer
from bot.rulesets.raiders3d6.footwork import RaidersFootwork
from bot.rulesets.raiders3d6.menu import usable_acts
from bot.rulesets.raiders3d6.summons import troopers_for
from bot.rulesets.raiders3d6.vocabulary import PROPERTIES, On, When
from bot.rulesets.raiders3d6.weapons import is_spent, profile, wielded

GOLD_PER_HEIGHT = 100


@cache
def _bare_hands(properties: str) -> Weapon:
    return Weapon(name="Unarmed", properties=properties)


class Raiders(Ruleset):
    combatant_slot = Summoned
    steady = True
    footwork = RaidersFootwork()
    rolls = MappingProxyType({"attack": "attack", "counterattack": "attack"})
    modifier_targets, circumstances = On, When

    def catalogue(self) -> Iterable[Entry]:
        return PROPERTIES.values()

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """A condition or act that is named after a property shows that property's modifier, as it is found first."""
        return tuple(
            entry.model_copy(update={"modifier": PROPERTIES[entry.name].modifier})
            if isinstance(entry, ConditionRule | ActRule) and entry.name in PROPERTIES
            else entry
            for entry in super().entries
        )

    def read_house_rule(self, rule: HouseRule, typed: str) -> str:
        if rule.name == "wound-thresholds":
            return " ".join(map(str, wounds.read_thresholds(fold(typed))))
        return super().read_house_rule(rule, typed)

    def read_weapon(self, properties: str) -> str:
        return ", ".join(language.checked(properties, "weapon")) or forge.appraise("").properties

    def read_traits(self, line: str | None) -> list[str]:
        return language.checked(line or "", "trait")

    def keywords(self, *, traits: bool) -> Iterable[str]:
        return language.keywords("trait" if traits else "weapon")

    def unarmed(self, sheet: Sheet) -> Weapon:
        own = nature(sheet)
        line = self.book.unarmed.replace("weapon", "negative") if "phantom" in own else self.book.unarmed
        return _bare_hands(f"{line}, reach {own.size.amount}")

    def plain_use(self, sheet: Sheet, weapon: Weapon) -> Weapon:
        """Drinking a potion is a mediocre action."""
        hands = self.unarmed(sheet)
        return _bare_hands(hands.properties.replace("heavy", "mediocre")) if isinstance(weapon, Held) else hands

    def suits(self, sheet: Sheet, weapon: Weapon, action: str) -> bool:
        return action not in ("dash", "crash") or wielded(sheet, weapon).reach is not None

    def derived(self, sheet: Sheet) -> Mapping[str, int | str]:
        standing = stack(nature(sheet).modifiers(On.DEFENCE)).total
        values = {
            "Physical defence": base_defence(sheet, "pd") + standing,
            "Mental defence": base_defence(sheet, "md") + standing,
        }
        now = speed(self, sheet)
        return values if now == sheet.stat("speed") else values | {"Speed now": now}

    def is_area(self, weapon: Weapon) -> bool:
        return profile(weapon.line).area > 0

    def purpose_of(self, weapon: Weapon) -> Purpose:
        arms = profile(weapon.line)
        return "heal" if "heal other" in arms.names or "repair other" in arms.names else super().purpose_of(weapon)

    def appraise(self, properties: str) -> Appraisal:
        return forge.appraise(properties)

    def health(self, sheet: Sheet) -> Health:
        return wounds.health(sheet, self.chosen)

    def defeated(self, sheet: Sheet) -> bool:
        most = sheet.stats.get("hp")
        return most is not None and most <= sheet.lost.get("hp", 0)

    def share(self, sheet: Sheet) -> float:
        most = sheet.stats.get("hp")
        return 1.0 if most is None else max(most - sheet.lost.get("hp", 0), 0) / (most or 1)

    def needs_loading(self, weapon: Weapon) -> bool:
        return is_spent(weapon)

    def damage(self, ctx: Context, target: Combatant, amount: int, kind: str | None) -> list[Line]:
        return suffer(ctx, target, amount, kind)

    def toll(self, combatant: Combatant, rule: str) -> int:
        return wounds.toll(combatant, self.chosen, rule)

    def settle(self, ctx: Context, combatant: Combatant) -> list[Line]:
        return wounds.come_round(ctx, combatant) if combatant.conditions else []

    def afflict(self, ctx: Context, target: Combatant, condition: Condition) -> list[Line]:
        return afflictions.afflict(ctx, target, condition)

    def cure(self, ctx: Context, target: Combatant, name: str) -> list[Line]:
        return afflictions.cure(ctx, target, name)

    def length_of(self, ctx: Context, rule: ConditionRule) -> Expiry | None:
        if "effect-length" in rule.house_rules and ctx.house("effect-length") == "encounter":
            return Expiry(at="encounter-end")
        return super().length_of(ctx, rule)

    def acts_for(self, ctx: Context, actor: Combatant) -> Sequence[ActRule]:
        return [self.acts[name] for name in usable_acts(ctx, actor)]

    def wants(self, action: str, request: Request) -> Wants:
        return troopers_for(wielded(request.actor, request.weapon).items)

    def remark_on_roll(self, sides: int, faces: Sequence[int]) -> str | None:
        return criticals.remark(tuple(faces)) if sides == 6 and len(faces) == 3 else None

    def remark_on_wealth(self, sheet: Sheet, gold: int) -> str | None:
        expected = GOLD_PER_HEIGHT * sheet.stat("height")
        gap = f"{abs(gold - expected):,} gp {'above' if gold > expected else 'below'}" if gold != expected else "just"
        return f"{gap} the {expected:,} gp expected at height {sheet.stat('height')}"
