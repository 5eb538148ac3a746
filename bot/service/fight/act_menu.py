"""The Act menu: what else a combatant can do now. An act asks for no more than one further step."""

from dataclasses import replace

from bot.errors import UserError
from bot.game.book import ActRule
from bot.game.choices import choices
from bot.game.encounter import Combatant
from bot.game.names import pick
from bot.game.plans import Plan
from bot.game.terms import read_number
from bot.service.caller import Caller, Press
from bot.service.fight import items
from bot.service.fight import picks as menu
from bot.service.fight.actions import Command
from bot.service.fight.picks import NONE, Picks
from bot.service.reply import MAX_OPTIONS, Button, Field, Form, Menu, Option, Reply, tell
from bot.service.rules_service import RulesService
from bot.service.scene import Scene
from bot.service.shares import in_thread


async def open_menu(rules: RulesService, caller: Caller, press: Press) -> Reply:
    picks = Picks.begun(caller, press)
    return await in_thread(_menu, await menu.scene_of(rules, caller, picks), picks)


async def choose(rules: RulesService, caller: Caller, press: Press) -> Reply:
    """A choice in the menu. It asks for whatever else the act needs, then takes it."""
    step, picks = menu.picked(press)
    scene = await menu.scene_of(rules, caller, picks)
    if not picks.act:
        return replace(await in_thread(_menu, scene, picks), replace=True)
    if step in ("target", "nobody"):
        picks = replace(picks, extra=press.values[0] if step == "target" else NONE)
    act = pick(picks.act, scene.ruleset.acts, "action")
    if step == "amount":
        picks = replace(picks, extra=press.fields.get("target") or picks.extra)
        picks = replace(picks, weapon=press.fields.get("weapon") or picks.weapon)
    else:
        picks, asking = await in_thread(_ask, scene, act, picks)
        if asking:
            return asking
    typed = press.fields.get("amount", "").strip()
    target = menu.names_of(scene, [picks.extra]) if picks.extra not in ("", NONE) else None
    command = Command(verb="act", act=act.name, target=target, amount=read_number(typed, "Amount") if typed else None)
    return await menu.carry_out(rules, scene, picks, command)


def _menu(scene: Scene, picks: Picks) -> Reply:
    if asking := menu.ask_who(scene, picks, "choose"):
        return asking
    actor, options = menu.actors_of(scene, picks)[0], list[Option]()
    targets = _targets(scene, actor)
    for act in scene.ruleset.acts_for(scene.ctx, actor):
        if way := next(choices(scene.ctx, actor, (act.name,), targets), None):
            cost = way.cost.words if way.cost.words and "amount" not in act.needs else act.cost
            options.append(Option(f"{act.name} ({cost})" if cost else act.name, act.name, act.text))
    acts = [Menu("Choose an action", "choose", picks.args("act"), options[:MAX_OPTIONS])] if options else []
    if not (controls := [*acts, *items.menu(scene, actor)]):
        raise UserError(f"By the rules, {actor.name} has no other action now. /act can overrule that.")
    return tell(scene.actions_left(actor) or f"What does {actor.name} do?", *controls)


def _targets(scene: Scene, actor: Combatant) -> list[Combatant]:
    return menu.likely_targets(scene, actor)[: 2 * MAX_OPTIONS]


def _ask(scene: Scene, act: ActRule, picks: Picks) -> tuple[Picks, Reply | None]:
    """The picks, with whatever has only one answer filled in, and the question about the rest."""
    actor, options = menu.actors_of(scene, picks)[0], act.needs + act.takes
    ways = list(choices(scene.ctx, actor, (act.name,), _targets(scene, actor)))
    aimed = {way.request.targets[0].id: way for way in reversed(ways) if way.request.targets}
    marks = [] if picks.extra else _marks(scene, list(aimed.values())[::-1][:MAX_OPTIONS])
    arms = {menu.key_of(actor, way.request.weapon): way.request.weapon for way in ways if way.request.weapon_named}
    if len(arms) == 1:
        picks = replace(picks, weapon=picks.weapon or next(iter(arms)))
    fields = []
    if len(arms) > 1 and not picks.weapon:
        weapons = [Option(weapon.name, key, weapon.properties) for key, weapon in arms.items()][:MAX_OPTIONS]
        fields.append(Field("weapon", "With", default=weapons[0].value, options=weapons))
    if "amount" in options:
        fields.append(Field("amount", "Amount", "A whole number", required="amount" in act.needs))
    needed = "target" in act.needs or all(way.request.targets for way in ways)
    if fields:
        whom = Field("target", "On", default=marks[0].value * needed, required=needed, options=marks) if marks else None
        form = Form(act.name.capitalize(), "choose", picks.args("amount"), [*([whom] if whom else []), *fields])
        return picks, Reply(form=form)
    if not marks:
        return picks, None
    skip = [] if needed else [Button("No target", "choose", picks.args("nobody"))]
    whom_menu = Menu("Target", "choose", picks.args("target"), marks)
    return picks, tell(f"{actor.name}: {act.name} on whom?", whom_menu, *skip, replace=True)


def _marks(scene: Scene, ways: list[Plan]) -> list[Option]:
    options = []
    for way, odds in zip(ways, menu.odds_of(scene, ways), strict=True):
        target = way.request.targets[0]
        options.append(Option(target.name, target.id, " · ".join(filter(None, (odds, menu.state_of(scene, target))))))
    return options
