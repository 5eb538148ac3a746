"""Bringing phantoms and idols into a fight."""

from collections.abc import Iterable

from bot.game.applying import apply
from bot.game.context import Context
from bot.game.effects import Join
from bot.game.encounter import Combatant
from bot.game.facts import Line, say
from bot.game.names import fold
from bot.game.plans import NOTHING_WANTED, Wants
from bot.game.positions.shoves import put_near
from bot.game.sheet import Sheet
from bot.rulesets.raiders3d6.budget import payer
from bot.rulesets.raiders3d6.creatures import Summoned, nature
from bot.rulesets.raiders3d6.language import Item
from bot.rulesets.raiders3d6.weapons import profile

_SCORE = 2
_HP_PER_HEIGHT = 10
_TOUCH = "heavy PA vs PD, 4 negative"


def count_summons(items: Iterable[Item]) -> int:
    return sum(item.rule.effect.startswith("summon") for item in items)


def troopers_for(items: Iterable[Item]) -> Wants:
    """The bestiary creatures that these lines' phantoms would be modelled on."""
    if not (phantoms := [item for item in items if item.rule.effect == "summon_phantom"]):
        return NOTHING_WANTED
    return Wants(creatures=tuple(dict.fromkeys(name for item in phantoms for name in _troopers(item))))


def _troopers(item: Item) -> tuple[str, ...]:
    return f"Trooper {item.amount}", "Trooper"


def summon_phantom(ctx: Context, master: Combatant, item: Item) -> list[Line]:
    stats = dict.fromkeys(("pa", "pd", "ma", "md"), _SCORE)
    if trooper := next((ctx.creatures[fold(name)] for name in _troopers(item) if fold(name) in ctx.creatures), None):
        stats = trooper.stats
    phantom = ctx.ruleset.new_sheet("Phantom", traits="phantom, medium", weapons={"Touch": _TOUCH})
    phantom.stats |= {"hp": _HP_PER_HEIGHT * item.amount, **stats, "height": item.amount}
    return _bring(ctx, master, phantom, idol=False)


def summon_idol(ctx: Context, master: Combatant, item: Item) -> list[Line]:
    traits = [str(trait) for trait in nature(master).traits if trait.text != "idol"]
    idol = Sheet(name="Idol", stats=master.stats | {"hp": 1}, traits=[*traits, "idol"])
    for weapon in master.arsenal:
        if "consumable" not in profile(weapon.line):
            idol.arm(weapon.name, weapon.properties)
    if not item.rule.pace:
        idol.stats["speed"] = 0
    return _bring(ctx, master, idol, idol=True)


def _bring(ctx: Context, summoner: Combatant, sheet: Sheet, *, idol: bool) -> list[Line]:
    master = payer(ctx, summoner)
    summoned = ctx.encounter.recruit(sheet, side=master.side)
    summoned.slot = Summoned(master=master.id, idol=idol).model_dump()
    summoned.hidden, summoned.controller = master.hidden, master.player or master.controller
    summoned.initiative = master.initiative or 0
    apply(ctx, Join(summoned.id, summoned.model_dump(mode="json")))
    summoned = ctx.encounter.combatants[summoned.id]
    place = put_near(ctx, summoned, summoner, reach=0 if idol else 1)
    return [
        say(summoner, " summons ", summoned, f" at {place}" if place else ""),
        *ctx.ruleset.clock.enter(ctx, [summoned]),
    ]
