"""The Attack menu: every attack that can be made now in one list, and a form for whatever is not in it."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.errors import UserError
from bot.game.choices import choices, weapons_of
from bot.game.encounter import Combatant
from bot.game.facts import Chances
from bot.game.openings import foes_of
from bot.game.plans import Plan, Request
from bot.game.playing import plan
from bot.game.terms import read_number, read_terms
from bot.service.caller import Caller, Press
from bot.service.cards.pressing import charge
from bot.service.fight import picks as menu
from bot.service.fight.actions import Command
from bot.service.fight.picks import Picks
from bot.service.reply import MAX_OPTIONS, Button, Control, Field, Form, Menu, Option, Reply, closing, tell
from bot.service.rules_service import RulesService
from bot.service.scene import Scene
from bot.service.shares import in_thread

_TARGETS, _WEAPONS = 12, 6
_NEAREST, _SHARED = "nearest", "shared"


async def open_menu(rules: RulesService, caller: Caller, press: Press) -> Reply:
    picks = Picks.begun(caller, press)
    return await in_thread(_menu, await menu.scene_of(rules, caller, picks), picks)


async def aim(rules: RulesService, caller: Caller, press: Press) -> Reply:
    """A choice in the menu, which makes the attack; or its form. The first release's menus come here too."""
    step, picks = menu.picked(press)
    scene = await menu.scene_of(rules, caller, picks)
    if step == "more":
        return Reply(form=await in_thread(_form, scene, picks))
    if step == "form":
        return await _from_form(rules, scene, picks, press)
    if step == "situation":
        picks = replace(picks, extra=str(sum(1 << int(value) for value in press.values)))
    if step not in ("pick", "target"):
        return replace(await in_thread(_menu, scene, picks), replace=True)
    verb, targets = "attack", list(press.values)
    if step == "pick":
        verb, weapon, *targets = press.values[0].split(":")
        picks = replace(picks, weapon=weapon)
    if verb == _NEAREST:
        return closing(await charge(rules, menu.once(scene, picks), scene, "up", ""))
    if verb == _SHARED:
        targets = [foe.id for foe in foes_of(scene.ctx, menu.actors_of(scene, picks)[0]) if not foe.hidden]
    chosen = [name for bit, name in enumerate(_situations(scene)) if int(picks.extra or 0) >> bit & 1]
    command = Command(
        verb="approach" if verb == "approach" else "attack",
        target=menu.names_of(scene, targets),
        situation=", ".join(chosen),
    )
    return await menu.carry_out(rules, scene, picks, command)


def _menu(scene: Scene, picks: Picks) -> Reply:
    if asking := menu.ask_who(scene, picks, "aim"):
        return asking
    actor, *others = menu.actors_of(scene, picks)
    plans = list(islice(_attacks(scene, actor, alone=not others), MAX_OPTIONS - 1))
    options = [_option(scene, *pair) for pair in zip(plans, menu.odds_of(scene, plans), strict=True)]
    if others and scene.encounter.map is not None:
        options.insert(0, Option("Each attacks its nearest foe", f"{_NEAREST}:", "Those too far off move first"))
    elif others and len(foes_of(scene.ctx, actor)) > 1:
        options.insert(0, Option("Share out the targets", f"{_SHARED}:", "The first attacks the first, and so on"))
    controls: list[Control] = [Menu("Choose an attack", "aim", picks.args("pick"), options)] if options else []
    who = (others and scene.view.group_of(actor)) or actor.name
    prompt = ("" if others else scene.actions_left(actor)) or f"{who}: attack whom?"
    prompt = prompt if options else f"By the rules, {who} can make no attack now."
    return tell(prompt, *controls, Button("More options…", "aim", picks.args("more")))


def _attacks(scene: Scene, actor: Combatant, *, alone: bool) -> Iterator[Plan]:
    """Harm to foes and help to friends, the usual weapon first. Bare hands are listed when nothing else will do."""
    foes = foes_of(scene.ctx, actor)
    rest = [one for one in menu.likely_targets(scene, actor) if all(one is not foe for foe in foes)]
    friends = [one for one in rest if one.side is actor.side]
    marks = (foes or [one for one in rest if one is not actor and not scene.ctx.defeated(one)])[:_TARGETS]
    healer = any(scene.ruleset.purpose_of(weapon) == "heal" for weapon in actor.arsenal)
    tried = {one.id: one for one in (*marks, *(friends[:_TARGETS] if healer else ()))}
    found = choices(scene.ctx, actor, ("attack", "approach") if alone else ("attack",), list(tried.values()))
    suited = [
        one
        for one in found
        if any(one.request.targets[0] is other for other in (friends if one.purpose == "heal" else marks))
    ]
    armed = [one for one in suited if menu.key_of(actor, one.request.weapon) != menu.NONE]
    usual, weapons = menu.weapon_of(scene, actor, "").name, len({one.request.weapon.name for one in armed}) or 1
    # Every weapon gets its share of the list, however many foes there are.
    counts: dict[str, int] = {}
    listed = armed if any(one.purpose != "heal" for one in armed) else suited
    for one in sorted(listed, key=lambda one: one.request.weapon.name != usual):
        counts[one.request.weapon.name] = count = counts.get(one.request.weapon.name, 0) + 1
        if count <= max(1, (MAX_OPTIONS - 1) // weapons):
            yield one


def _option(scene: Scene, drawn: Plan, odds: str) -> Option:
    request, target = drawn.request, drawn.request.targets[0]
    how = "move, then " if drawn.action == "approach" else ""
    value = f"{drawn.action}:{menu.key_of(request.actor, request.weapon)}:{target.id}"
    details = " · ".join(filter(None, (odds, menu.state_of(scene, target))))
    cost = f" ({drawn.cost.words})" if drawn.cost.words else ""
    return Option(f"{target.name}: {how}{request.weapon.name}{cost}", value, details)


def _form(scene: Scene, picks: Picks) -> Form:
    actor, *others = menu.actors_of(scene, picks)
    weapons, targets = weapons_of(scene.ctx, actor)[:MAX_OPTIONS], menu.likely_targets(scene, actor)[:MAX_OPTIONS]
    arms = [Option(weapon.name, menu.key_of(actor, weapon), weapon.properties) for weapon in weapons]
    marks = [Option(one.name, one.id, menu.state_of(scene, one)) for one in targets]
    several = others or any(map(scene.ruleset.is_area, weapons))
    fields = [
        Field("weapon", "Weapon", default=menu.key_of(actor, menu.weapon_of(scene, actor, "")), options=arms),
        Field("target", "Target", default=targets[0].id, options=marks, most=len(marks) if several else 1),
    ]
    if situations := _usable_situations(scene, actor, targets[0]):
        fields.append(Field("situation", "Situation", "If any", required=False, options=situations, most=MAX_OPTIONS))
    if scene.encounter.map is None:
        fields.append(Field("distance", "Distance", "A whole number, if range matters", required=False))
    fields.append(Field("bonus", "Bonus to the roll", "Such as 2, -1 or 1d4", required=False))
    return Form(f"{actor.name} attacks", "aim", picks.args("form"), fields)


async def _from_form(rules: RulesService, scene: Scene, picks: Picks, press: Press) -> Reply:
    fields = {key: text.strip() for key, text in press.fields.items() if text.strip()}
    chosen = fields.get("situation", "").split(",")
    command = Command(
        verb="attack",
        target=menu.names_of(scene, fields["target"].split(",")) if "target" in fields else None,
        situation=", ".join(name for place, name in enumerate(_situations(scene)) if str(place) in chosen),
        distance=read_number(fields["distance"], "Distance") if "distance" in fields else None,
        bonus=fields.get("bonus"),
    )
    if command.distance is not None and command.distance < 0:
        raise UserError("Distance cannot be below 0.")
    return await menu.carry_out(rules, scene, replace(picks, weapon=fields.get("weapon", "")), command)


def _situations(scene: Scene) -> list[str]:
    return [name for name, term in scene.ruleset.situations.items() if term.takes == "nothing"][:MAX_OPTIONS]


def _usable_situations(scene: Scene, actor: Combatant, target: Combatant) -> list[Option]:
    """Those that would change an attack with some weapon of the actor's, without ruling it out.

    Traits that the caller may not read are left aside, so that the list cannot give them away.
    """
    terms, deadline = scene.ruleset.situations.values(), time.monotonic() + menu.ODDS_SECONDS
    mark = target if scene.view.reads(target) else target.model_copy(update={"traits": []})
    requests = [Request(actor, weapon, True, (mark,)) for weapon in weapons_of(scene.ctx, actor)[:_WEAPONS]]
    plain = [_outlook(scene, request) for request in requests]

    def matters(name: str) -> bool:
        for request, (faults, chances) in zip(requests, plain, strict=True):
            if time.monotonic() > deadline:
                return True
            now, odds = _outlook(scene, replace(request, situation=read_terms(name, terms, "situation")))
            if now < faults or (now == faults and (odds is None or odds != chances)):
                return True
        return False

    return [Option(name, str(place)) for place, name in enumerate(_situations(scene)) if matters(name)]


def _outlook(scene: Scene, request: Request) -> tuple[set[str], Sequence[Chances] | None]:
    """What stands against an attack, and its odds if it has any."""
    try:
        drawn = plan(scene.ctx, "attack", request)
        faults = {"".join(part for part in reason if isinstance(part, str)) for reason in drawn.objections}
        return faults, drawn.forecast() if drawn.forecast else None
    except UserError as mistake:
        return {str(mistake)}, None
