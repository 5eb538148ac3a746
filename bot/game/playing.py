"""Playing: from an order to plans, and from a plan to what happened. It needs no store and no event loop."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.errors import UserError
from bot.game import upkeep
from bot.game.applying import apply
from bot.game.context import Context, RuleObjection
from bot.game.effects import Propose, Set
from bot.game.encounter import Combatant, Side
from bot.game.facts import Chances, Fact, Line, say
from bot.game.gear import draw_up
from bot.game.names import fold
from bot.game.plans import Order, Plan, Reason, Request, Wants
from bot.game.positions.board import NoWay
from bot.game.sheet import Held, Weapon
from bot.game.sheet_rules import SheetRules
from bot.values import value

MAX_PAIRINGS = 400
"""The most actors times targets of one order."""


@value
class Performed:
    """What came of an order: who did act, on whom, and the facts to tell. The effects are in the context."""

    actors: Sequence[Combatant]
    targets: Sequence[Combatant]
    facts: Sequence[Fact]


class Allotment(NamedTuple):
    """An order as a request for each actor, and the lines that tell of those who cannot take part."""

    requests: Sequence[Request]
    left_out: list[Line]


def plan(ctx: Context, action: str, request: Request) -> Plan:
    """Work an action out, with no dice and no changes. A mistake raises `UserError`; objections are in the plan."""
    return _plan(ctx, action, request, [])


def _plan(ctx: Context, action: str, request: Request, objections: list[Reason]) -> Plan:
    outer, ctx.gathered = ctx.gathered, objections
    try:
        drawn = draw_up(ctx, action, request)
        if action == "rest":
            _require_peace(ctx, request.actor)
        drawn.action, drawn.objections = action, objections
    finally:
        ctx.gathered = outer
    return drawn


def accepted(ctx: Context, action: str, request: Request) -> list[Plan]:
    """The plan, if nothing would refuse it or object to it."""
    try:
        return [_plan(ctx, action, request, _NoObjections())]
    except (UserError, _Objected):
        return []


class _Objected(Exception):
    pass


class _NoObjections(list[Reason]):
    """Gathers nothing: the first objection stops the planning, which need not go on."""

    def append(self, reason: Reason) -> None:
        raise _Objected


def carry_out(ctx: Context, drawn: Plan) -> list[Fact]:
    """Pay for a plan and resolve it. Its first objection refuses it, unless the table overrules."""
    for reason in drawn.objections:
        ctx.objection(*reason)
    actor, action = drawn.request.actor, drawn.action
    if action in actor.offers:
        apply(ctx, Propose(actor.id, action, None))
    fallen = list(filter(ctx.defeated, drawn.request.targets)) if ctx.telling and drawn.purpose == "harm" else ()
    paid = apply(ctx, *drawn.cost.effects)
    facts = [*drawn.resolve(), *paid]
    for one in fallen:
        facts.append(say(one, " was already defeated", label="Note"))
    for target in drawn.request.targets:
        if target.prefers == "last attacker" and drawn.purpose != "heal" and target.side is not actor.side:
            apply(ctx, Set(target.id, "last_attacker", actor.id))
    if action == "rest":
        facts += upkeep.rested(ctx, actor, drawn.request.subject)
    if action == "attack" and ctx.telling and actor.id in ctx.encounter.combatants:
        apply(ctx, Set(actor.id, "last_weapon", fold(drawn.request.weapon.name)))
        if drawn.purpose == "harm" and drawn.request.targets:
            apply(ctx, Set(actor.id, "last_target", drawn.request.targets[0].id))
    return facts


def perform(ctx: Context, order: Order, shares: Allotment | None = None) -> Performed:
    """Carry out an order for each of its actors. Of a crowd, those who cannot are listed and left out.

    A caller who has asked `share_out` already may pass its `shares` on.
    """
    ctx.shared = {}
    try:
        return _perform(ctx, order, shares or share_out(ctx, order))
    finally:
        ctx.shared = None


def _perform(ctx: Context, order: Order, shares: Allotment) -> Performed:
    facts: list[Fact] = [*shares.left_out]
    targets: dict[str, Combatant] = {}
    objections: list[UserError] = []
    actors, serial = [], ctx.encounter.serial
    for request in shares.requests:
        offered = request.actor.offers.get(order.action)
        if order.offer is not None and (offered is None or offered.stamp != order.offer):
            raise UserError("That chance has passed, or was already taken, so nothing was done.")
        try:
            drawn = plan(ctx, order.action, request)
        except NoWay as refusal:
            objections.append(refusal)
            facts.append(say(request.actor, " stays put", label="Left out"))
            continue
        if request is shares.requests[0] and order.assumed and drawn.purpose == "harm":
            _require_meant(ctx, order)
        try:
            facts += carry_out(ctx, drawn)
        except RuleObjection as objection:
            # One stunned goblin should not hold up the other seven.
            objections.append(objection)
            facts.append(say(*objection.parts, label="Left out"))
            continue
        actors.append(request.actor)
        for target in drawn.request.targets:
            targets[target.id] = target
        if ctx.encounter.serial != serial:
            # The first of a group to delay takes the others along.
            break
    if not actors:
        raise objections[0]
    return Performed(actors, list(targets.values()), [*ctx.overruled, *facts])


def forecast(ctx: Context, order: Order) -> list[Chances | Line]:
    """The exact odds of an order, and a note of whatever the rules would object to. Nothing is rolled or changed."""
    requests, notes = share_out(ctx, order)
    found: list[Chances] = []
    for request in requests:
        drawn = plan(ctx, order.action, request)
        if drawn.forecast is None:
            raise UserError("That is not rolled against a target, so it has no odds. Give it an attack and a target.")
        found += drawn.forecast()
        notes += [say(*reason, label="Note") for reason in drawn.objections]
    return [*notes, *found]


def wants_of(ctx: Context, order: Order, shares: Allotment | None = None) -> list[Wants]:
    """What must be fetched from the campaign before an order is planned."""
    action = "attack" if order.action == "approach" else order.action
    return [ctx.ruleset.wants(action, request) for request in (shares or share_out(ctx, order)).requests]


def weapon_for(
    rules: SheetRules, actor: Combatant, typed: str | None, targets: Sequence[Combatant] = (), action: str = "attack"
) -> Weapon:
    """The weapon named. Else whichever of the one last used, the rest and bare hands first suits the case."""
    if typed is not None:
        unarmed = rules.unarmed(actor)
        return actor.weapon(typed, {unarmed.name: unarmed})
    usual = _usual_weapons(rules, actor)
    if action != "attack":
        usual = (weapon for weapon in usual if rules.suits(actor, weapon, action))
    first, friendly = next(usual, None) or rules.unarmed(actor), all(target.side is actor.side for target in targets)
    # A GM's creatures fight each other too, so their side says nothing.
    if not targets or (friendly and actor.side is not Side.PARTY):
        return first
    wanted = "heal" if friendly else "harm"
    if rules.purpose_of(first) == wanted:
        return first
    return next((weapon for weapon in usual if rules.purpose_of(weapon) == wanted), first)


def _usual_weapons(rules: SheetRules, actor: Combatant) -> Iterator[Weapon]:
    if last := actor.weapons.get(actor.last_weapon or ""):
        yield last
    unarmed = rules.unarmed(actor)
    # Nobody drinks a potion for want of naming a weapon.
    kept = [weapon for weapon in actor.arsenal if not (isinstance(weapon, Held) and weapon.clauses.heals)]
    yield from (weapon for weapon in (*kept, unarmed) if fold(weapon.name) == actor.last_weapon)
    yield from kept
    yield unarmed


def _require_peace(ctx: Context, sleeper: Combatant) -> None:
    others = ctx.encounter.combatants.values() if ctx.timed else ()
    enemies = (other for other in others if {other.side, sleeper.side} == {Side.PARTY, Side.ENEMY})
    if any(not (enemy.hidden or enemy.away or ctx.defeated(enemy)) for enemy in enemies):
        ctx.objection(sleeper, " cannot rest while enemies stand. End the fight first, with /encounter end.")


def _require_meant(ctx: Context, order: Order) -> None:
    """A GM who names only a target seldom means whoever is up to strike themself."""
    ids = {actor.id for actor in order.actors}
    if struck := next((target for target in order.targets if target.id in ids), None):
        ctx.objection("As it stands, ", struck, " would be both attacker and target. Name the attacker in who.")


def share_out(ctx: Context, order: Order) -> Allotment:
    """A request for each actor. A crowd shares out the standing targets, unless each of it can strike them all."""
    actors, targets, options = order.actors, order.targets, order.options
    if len(actors) > 1 and order.action != "rest":
        actors = [actor for actor in actors if not ctx.defeated(actor)] or actors
    left_out: list[Line] = []
    armed = _armed(ctx, order, actors, left_out)
    crowded = len(actors) > 1 and len(targets) > 1
    standing = (crowded and [target for target in targets if not ctx.defeated(target)]) or targets
    requests, pairings = [], 0
    for place, (actor, weapon) in enumerate(armed):
        mine = (standing[place % len(standing)],) if crowded and not ctx.ruleset.is_area(weapon) else targets
        requests.append(Request(actor, weapon, order.weapon is not None, mine, **options))
        pairings += len(mine)
    if pairings > MAX_PAIRINGS:
        raise UserError(f"One command makes at most {MAX_PAIRINGS} attacks. Name fewer attackers or fewer targets.")
    return Allotment(requests, left_out)


def _armed(
    ctx: Context, order: Order, actors: Sequence[Combatant], left_out: list[Line]
) -> list[tuple[Combatant, Weapon]]:
    """Those who have the weapon named. If nobody does, the first one's refusal is raised."""
    armed, refusals = [], []
    for actor in actors:
        try:
            armed.append((actor, weapon_for(ctx.ruleset, actor, order.weapon, order.targets, order.action)))
        except UserError as refusal:
            refusals.append(refusal)
            left_out.append(say(actor, " has no such weapon", label="Left out"))
    if not armed:
        raise refusals[0]
    return armed
