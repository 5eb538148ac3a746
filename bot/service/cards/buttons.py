"""The buttons of a turn. Each is there only while it can do something."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from operator import attrgetter

from bot.game.choices import choices
from bot.game.context import Context
from bot.game.encounter import Combatant, Side
from bot.game.openings import can_attack, closing_in, foes_of, opening
from bot.game.positions.board import Board, place_of
from bot.game.positions.doors import doors_near
from bot.game.positions.footwork import footwork_of
from bot.game.view import View
from bot.service.reply import Button
from bot.service.scene import Scene

_OFFERS = attrgetter("offers")
_MOST_OFFERS = 10
_SAMPLED, _SAMPLED_OF_MANY, _MANY = 8, 2, 50


def seen_by(scene: Scene, view: View) -> Context:
    """The scene's context, for planning with no more than an audience knows."""
    return replace(scene.ctx, sees=view.sees, override=False)


def able(ctx: Context, crowd: Sequence[Combatant]) -> list[Combatant]:
    return [one for one in crowd if not one.away and not ctx.defeated(one)]


def side_of(view: View, side: Side) -> list[Combatant]:
    return [one for one in view.order if one.side is side]


def one_tap(scene: Scene, view: View, edition: int) -> list[Button]:
    """Attack Orc. With nobody up, there is one for the players and one for the GM.

    `edition` tells this drawing of the card from the last, so that a double tap attacks once.
    """
    ctx, turn = seen_by(scene, view), (scene.saved.id, scene.encounter.serial, edition)
    if scene.encounter.turn:
        found = _aim(ctx, able(ctx, view.up), together=True)
        return [Button(found[0], "strike", (*turn, "up", found[1]), "primary")] if found else []
    party, foes = (able(ctx, side_of(view, side)) for side in (Side.PARTY, Side.ENEMY))
    buttons = []
    if found := _aim(ctx, party, together=False):
        buttons.append(Button(found[0], "strike", (*turn, Side.PARTY, found[1]), "primary"))
    if _aim(ctx, foes, together=True):
        buttons.append(Button("Foes attack", "strike", (*turn, Side.ENEMY, "")))
    return buttons


def menus(
    scene: Scene, view: View, actors: Sequence[Combatant], *, again: bool = False, armed: bool = False
) -> list[Button]:
    """Attack, Move and Act, for these actors. With none, as in a phase, they are for whoever presses them.

    `armed` says that they are known to have an attack.
    """
    ctx, turn = seen_by(scene, view), (scene.saved.id, scene.encounter.serial)
    who, some = (actors[0].id,) if len(actors) == 1 else (), _sample(ctx, able(ctx, actors) or actors)
    buttons = []
    if armed or not actors or any(can_attack(ctx, one) for one in some):
        buttons.append(Button("Attack again" if again else "Attack", "attack", (*turn, *who)))
    if scene.encounter.map is not None and (not actors or any(_can_move(ctx, one) for one in some)):
        buttons.append(Button("Move", "move", (*turn, *who)))
    if not actors or any(_can_act(ctx, one) for one in some):
        buttons.append(Button("Act", "act", (*turn, *who)))
    return buttons


def next_button(scene: Scene) -> Button:
    encounter = scene.encounter
    label = "End turn" if encounter.turn else "Next phase" if encounter.round else "Begin round 1"
    return Button(label, "next", (scene.saved.id, encounter.serial), "success")


def end_button(scene: Scene) -> Button:
    return Button("End fight", "finish", (scene.saved.id,), "danger")


def reveals(scene: Scene, view: View, combatants: Sequence[Combatant]) -> list[Button]:
    hidden = view.audience.gm and next((combatant for combatant in combatants if combatant.hidden), None)
    return [Button("Reveal", "unhide", (scene.saved.id, hidden.id), "danger")] if hidden else []


def offers(scene: Scene, view: View, stamps: Collection[int]) -> list[Button]:
    """The reactions that the actions with these stamps made possible, for everyone in sight."""
    combatants = scene.encounter.combatants
    found = [
        (combatant, act, offer)
        for combatant in filter(_OFFERS, combatants.values())
        for act, offer in combatant.offers.items()
        if offer.stamp in stamps and view.sees(combatant) and view.sees(combatants.get(offer.target or "", combatant))
    ]
    if not found:
        return []
    labels = Counter(offer.label for _, _, offer in found)
    return [
        Button(
            offer.label if labels[offer.label] == 1 else f"{offer.label}: {combatant.name}",
            "offer",
            (scene.saved.id, offer.stamp, combatant.id, act),
            "danger",
        )
        for combatant, act, offer in sorted(found, key=lambda one: -one[2].stamp)[:_MOST_OFFERS]
    ]


def _sample(ctx: Context, crowd: Sequence[Combatant]) -> Sequence[Combatant]:
    """Those of a crowd who are asked what they can do, from all along it."""
    most = _SAMPLED_OF_MANY if len(ctx.encounter.combatants) > _MANY else _SAMPLED
    return crowd if len(crowd) <= most else [crowd[place * (len(crowd) - 1) // (most - 1)] for place in range(most)]


def _aim(ctx: Context, crowd: Sequence[Combatant], *, together: bool) -> tuple[str, str] | None:
    """The one-tap button's label, and its target's id. That is empty where each has a foe of its own."""
    plans = []
    for actor in _sample(ctx, crowd):
        if drawn := opening(ctx, actor, [foe for foe in foes_of(ctx, actor) if not foe.hidden]):
            plans.append(drawn)
    if not plans:
        closing = together and crowd[1:] and any(closing_in(ctx, actor) for actor in crowd[-2:])
        return ("Close in", "") if closing else None
    target = plans[0].request.target
    if any(drawn.request.target is not target for drawn in plans) and (ctx.encounter.map or not together):
        return "Attack the nearest" if together else "Attack my foe", ""
    moves = len(crowd) == 1 and plans[0].action == "approach"
    return f"{'Move and attack' if moves else 'Attack'} {target.name}", target.id


def _can_move(ctx: Context, actor: Combatant) -> bool:
    if not place_of(ctx.encounter, actor):
        return False
    if not ctx.timed or footwork_of(ctx).moves_left(ctx, actor, ""):
        return True
    board = Board.of(ctx)
    return bool(board and list(doors_near(board.grid, board.body(actor))))


def _can_act(ctx: Context, actor: Combatant) -> bool:
    if actor.held:
        return True
    return next(choices(ctx, actor, ctx.ruleset.acts, foes_of(ctx, actor)[:1]), None) is not None
