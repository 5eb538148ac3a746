"""From an audience's view of a fight to the sketch of its map."""

from itertools import takewhile

from bot.embeds.maps.sketch import Sketch, Token, labels_for
from bot.game.encounter import Combatant, Side, Trail
from bot.game.maps.squares import Area, square_named
from bot.game.maps.stored import unpack_area
from bot.game.maps.zones import ZoneMap
from bot.game.positions.board import Board, place_of
from bot.game.positions.fog import in_sight, zones_in_sight
from bot.game.view import View


def sketch_of(view: View, *, focus: Area = 0, whole: bool = False) -> Sketch | None:
    """None if the fight has no map. A GM's has everything on it, with what the party cannot see dimmed."""
    encounter, stored = view.encounter, view.encounter.map
    if stored is None:
        return None
    tokens, trail, foggy = _tokens(view), _trail(view), stored.fog and encounter.status != "draft"
    area = unpack_area(trail.area)
    if isinstance(stored, ZoneMap):
        path = tuple(stored.zones.index(zone) for zone in trail.path if zone in stored.zones)
        return Sketch(stored, tokens, zones_in_sight(encounter, stored) if foggy else None, path=path, area=area)
    board = Board(encounter, view.ruleset, stored)
    seen = in_sight(board) if foggy else None
    shown = board.grid.all if seen is None or view.audience.gm else seen
    known = shown | unpack_area(encounter.explored)
    walker = encounter.combatants.get(trail.who)
    open_way = board.grid.all if walker and walker.side is Side.PARTY else shown
    steps = (square for name in reversed(trail.path) if (square := square_named(name)) is not None)
    lying = (square_named(thing.at) for thing in encounter.dropped.values() if view.audience.gm or not thing.secret)
    return Sketch(
        stored,
        tokens,
        seen,
        None if seen is None else known,
        board.lighting.dark & known,
        tuple(takewhile(lambda square: open_way >> square & 1, steps))[::-1],
        view.ruleset.footwork.size(walker) if walker else 1,
        area & known,
        tuple(square for square in lying if square is not None and shown >> square & 1),
        focus & board.grid.all,
        whole,
        view.audience.gm,
    )


def _trail(view: View) -> Trail:
    trail = view.encounter.trail
    maker = view.encounter.combatants.get(trail.who) if trail else None
    if trail is None or maker is None or not view.sees(maker):
        return Trail(who="")
    return trail if not trail.path or trail.path[-1] == maker.at else Trail(who=trail.who, area=trail.area)


def _tokens(view: View) -> tuple[Token, ...]:
    return tuple(_token(view, one, label) for label, one in labelled(view).items())


def labelled(view: View) -> dict[str, Combatant]:
    """Those whom everyone sees are labelled first, so that a GM and the players call them the same."""
    placed = [one for one in view.encounter.roster if view.sees(one) and place_of(view.encounter, one)]
    placed.sort(key=lambda one: one.hidden)
    return dict(zip(labels_for([one.name for one in placed]), placed, strict=True))


def _token(view: View, who: Combatant, label: str) -> Token:
    health = view.health(who)
    hurt = health.word != view.ruleset.health(who.model_copy(update={"lost": {}, "conditions": {}})).word
    return Token(
        who.name,
        label,
        who.side,
        who.at or "",
        view.ruleset.footwork.size(who),
        health.share,
        health.word if hurt else "",
        hurt,
        health.defeated,
        who.id in view.encounter.turn,
        who.hidden,
    )
