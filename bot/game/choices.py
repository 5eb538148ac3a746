"""What a combatant could do now. Menus, turn cards and foes that play themselves all ask here."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.errors import UserError
from bot.game.book import ActRule
from bot.game.context import Context
from bot.game.encounter import Combatant
from bot.game.plans import Order, Plan, Request, Wants
from bot.game.playing import accepted, weapon_for
from bot.game.positions.purposes import errands
from bot.game.sheet import Weapon

_SAMPLE_AMOUNTS = (1, 0)


def choices(
    ctx: Context, actor: Combatant, actions: Collection[str] | None = None, targets: Sequence[Combatant] | None = None
) -> Iterator[Plan]:
    """Every plan that would be accepted as it is: attacks, then acts, then moves. It is lazy.

    It keeps to the `actions` and `targets` given, and otherwise tries them all, on everyone standing whom `ctx.sees`.
    An act that needs an amount is listed once, with the least that it takes. On a map, an attack that needs a move
    first is an "approach", and each purpose of the Move menu is a "walk" or a "door".
    """
    if targets is None:
        targets = [one for one in ctx.encounter.roster if ctx.sees(one) and not ctx.defeated(one)]
    mapped = ctx.encounter.map is not None and actor.at is not None
    attacks, approaches = (actions is None or action in actions for action in ("attack", "approach"))
    if attacks or (approaches and mapped):
        for weapon in weapons_of(ctx, actor):
            harms = ctx.ruleset.purpose_of(weapon) == "harm"
            for target in (target for target in targets if not (harms and target is actor)):
                request = Request(actor, weapon, True, (target,))
                if direct := accepted(ctx, "attack", request):
                    yield from direct if attacks else ()
                elif approaches and mapped:
                    yield from accepted(ctx, "approach", request)
    for act in ctx.ruleset.acts_for(ctx, actor):
        if actions is None or act.name in actions:
            yield from _ways_to(ctx, act, actor, targets)
    if mapped and (actions is None or "walk" in actions or "door" in actions):
        yield from (one.plan for one in errands(ctx, actor) if actions is None or one.plan.action in actions)


def reactions(ctx: Context, actor: Combatant) -> Iterator[Plan]:
    """The offers that a combatant could take up now, but for those that ask for text."""
    for act, offer in actor.offers.items():
        targets = tuple(ctx.encounter.among([offer.target or ""]))
        if not offer.prompt and (targets or not offer.target) and all(map(ctx.sees, targets)):
            with suppress(UserError):
                weapon = weapon_for(ctx.ruleset, actor, offer.weapon, targets)
                request = Request(actor, weapon, offer.weapon is not None, targets, amount=offer.amount)
                yield from accepted(ctx, act, request)


def order_for(choice: Plan) -> Order:
    """The order that `perform` would make this same plan of."""
    request = choice.request
    weapon = request.weapon.name if request.weapon_named else None
    return Order(choice.action, [request.actor], request.targets, weapon, **request.options)


def weapons_of(ctx: Context, actor: Combatant) -> list[Weapon]:
    """What a combatant carries, then bare hands."""
    unarmed, carried = ctx.ruleset.unarmed(actor), actor.arsenal
    return (
        carried if any(weapon.name.casefold() == unarmed.name.casefold() for weapon in carried) else [*carried, unarmed]
    )


def wants_for(ctx: Context, actor: Combatant) -> Iterator[Wants]:
    """What must be fetched from the campaign before a combatant's choices are listed."""
    return (ctx.ruleset.wants("attack", Request(actor, weapon)) for weapon in weapons_of(ctx, actor))


def _ways_to(ctx: Context, act: ActRule, actor: Combatant, targets: Sequence[Combatant]) -> Iterator[Plan]:
    options = act.needs + act.takes
    aims: list[tuple[Combatant, ...]] = [] if "target" in act.needs else [()]
    aims += [(target,) for target in targets if "target" in options and target is not actor]
    for aim in aims:
        named = "weapon" in options and len(actor.arsenal) > 1
        for weapon in actor.arsenal if named else [weapon_for(ctx.ruleset, actor, None, aim, act.name)]:
            request = Request(actor, weapon, named, aim)
            tries = (
                [replace(request, amount=amount) for amount in _SAMPLE_AMOUNTS] if "amount" in act.needs else [request]
            )
            if found := next((one for attempt in tries for one in accepted(ctx, act.name, attempt)), None):
                yield found
