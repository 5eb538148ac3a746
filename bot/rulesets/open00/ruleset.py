"""Where Open00 differs from a game of plain hit points."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.errors import UserError
from bot.game.book import ActRule
from bot.game.conditions import bestow, lift
from bot.game.context import Context
from bot.game.encounter import Combatant
from bot.game.facts import Health, Line, say
from bot.game.plans import NOTHING_WANTED, Request, Wants
from bot.game.ruleset import Ruleset
from bot.game.sheet import Condition, Expiry, Sheet
from bot.rulesets.open00 import engagement, injuring, movement, parry, wounds
from bot.rulesets.open00.checks import chance_to_save, kind_of_save, read_skills
from bot.rulesets.open00.conditions import CONDITIONS, Ability, On, When, require
from bot.rulesets.open00.footwork import Open00Footwork
from bot.rulesets.open00.tables import ARMOR_COLUMNS
from bot.rulesets.open00.weapons import attack_table_name, critical_table_names, read_profile

_TABLE_ACTIONS = ("attack", "result", "critical", "choose critical")
_ACTS_OF_A_CONDITION = {"stand": "prone", "crawl": "prone", "disengage": "engaged"}
_ARMOR_OF_COLUMN = {column: armor for armor, column in ARMOR_COLUMNS.items()}
_ARMOR_AS_COLUMN = re.compile(r"(armou?r ?[:=]? ?)([NLMH]A)\b", re.IGNORECASE | re.ASCII)


class Open00(Ruleset):
    """The d100 game."""

    modifier_targets, circumstances = On, When
    footwork = Open00Footwork()

    def read_weapon(self, properties: str) -> str:
        return read_profile(properties).line

    def read_traits(self, line: str | None) -> list[str]:
        return read_skills(line)

    def edit_sheet(self, sheet: Sheet, stats: str | None, traits: str | None, *, new: bool = False) -> None:
        """Armor may also be written as its column, as in `armor=LA`."""
        spelled = stats and _ARMOR_AS_COLUMN.sub(lambda match: match[1] + _ARMOR_OF_COLUMN[match[2].upper()], stats)
        super().edit_sheet(sheet, spelled, traits, new=new)

    def derived(self, sheet: Sheet) -> Mapping[str, int | str]:
        shown: dict[str, int | str] = {}
        if sheet.stat("shield"):
            shown["DEF with shield"] = sheet.stat("def") + sheet.stat("shield")
        if movement.move_rate(self, sheet) != sheet.stat("move"):
            shown["Move while weary" if sheet.has("weary") else "Move now"] = f"{movement.move_rate(self, sheet):g}"
        return shown

    def health(self, sheet: Sheet) -> Health:
        return wounds.health(sheet)

    def read_save(self, kind: str) -> str:
        return kind_of_save(self, kind)

    def save_chance(self, ctx: Context, request: Request) -> Fraction:
        return chance_to_save(ctx, request)

    def require_healable(self, ctx: Context, target: Combatant) -> None:
        require(ctx, target, Ability.HEAL)

    def heal(self, ctx: Context, target: Combatant, amount: int, kind: str | None) -> list[Line]:
        if target.has("dead"):
            return [say(target, " is dead, and beyond healing")]
        self.require_healable(ctx, target)
        return super().heal(ctx, target, amount, kind)

    def settle(self, ctx: Context, combatant: Combatant) -> list[Line]:
        return wounds.settle(ctx, combatant)

    def afflict(self, ctx: Context, target: Combatant, condition: Condition) -> list[Line]:
        opponents = [source for source in ctx.encounter.among(condition.sources) if source is not target]
        lines = bestow(ctx, target, _completed(condition, target))
        if condition.name == "engaged":
            lines += [line for opponent in opponents for line in engagement.engage(ctx, opponent, target)]
        if condition.name == "dead":
            lift(ctx, target, "dying")
        return lines + _consequences(ctx, target, condition.name)

    def cure(self, ctx: Context, target: Combatant, name: str) -> list[Line]:
        if name in ("bleeding", "injured") and target.has(name):
            require(ctx, target, Ability.HEAL)
        return _end(ctx, target, name) + wounds.recover(ctx, target)

    def outlast(self, ctx: Context, bearer: Combatant, name: str) -> list[Line]:
        if name == "dying" and bearer.has(name):
            return self.afflict(ctx, bearer, Condition(name="dead"))
        lines = _end(ctx, bearer, name)
        return lines + (wounds.settle(ctx, bearer) if name == "incapacitated" else wounds.recover(ctx, bearer))

    def acts_for(self, ctx: Context, actor: Combatant) -> Sequence[ActRule]:
        idle = {act for act, condition in _ACTS_OF_A_CONDITION.items() if not actor.has(condition)}
        idle |= set() if injuring.open_questions(actor) else injuring.ANSWERS.keys()
        return [act for name, act in self.acts.items() if name not in idle]

    def wants(self, action: str, request: Request) -> Wants:
        if action not in _TABLE_ACTIONS:
            return NOTHING_WANTED
        return Wants(tables=(attack_table_name(request.weapon), *critical_table_names(request.weapon)))


def _completed(condition: Condition, bearer: Combatant) -> Condition:
    """The condition with what was left unsaid filled in, and its length in rounds, since nobody has turns."""
    name, value, expiry, note = condition.name, condition.value, condition.expiry, condition.note
    if name in CONDITIONS and CONDITIONS[name].valued and value is not None and value < 1:
        raise UserError(f"The number after {name} must be 1 or more, like {name} 3.")
    if expiry and expiry.at in ("turn-start", "turn-end"):
        expiry = Expiry(at="round-end", left=expiry.left if expiry.at == "turn-end" else max(0, expiry.left - 1))
    if name == "dying":
        expiry = expiry or (Expiry(at="round-end", left=value) if value else None)
        value, note = None, wounds.cause_of_dying(bearer)
    elif name in ("bleeding", "parrying"):
        value = value or 1
    elif name == "injured":
        value = value or 10
    return condition.model_copy(update={"value": value, "expiry": expiry, "note": note})


def _consequences(ctx: Context, bearer: Combatant, name: str) -> list[Line]:
    """What a new condition interrupts."""
    if (rule := CONDITIONS.get(name)) is None:
        return []
    if Ability.STAND in rule.forbids:
        movement.keep_down(ctx, bearer)
    lines = parry.weaken(ctx, bearer) if {Ability.PARRY, Ability.FULL_PARRY} & set(rule.forbids) else []
    return lines + (engagement.release(ctx, bearer) if rule.helpless else [])


def _end(ctx: Context, bearer: Combatant, name: str) -> list[Line]:
    return engagement.release(ctx, bearer) if name == "engaged" else lift(ctx, bearer, name)
