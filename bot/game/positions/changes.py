"""What the map's effects do, and what follows from them."""

from collections.abc import Sequence
from operator import attrgetter

from bot.game.context import Context
from bot.game.effects import Mark, Move, Paint, Swing
from bot.game.encounter import Combatant, Trail
from bot.game.facts import Line, say
from bot.game.maps.squares import Body, name_of, square_named
from bot.game.maps.stored import SquareMap, unpack_area
from bot.game.positions.board import Board, place_of
from bot.game.positions.fog import glance_along, settle_fog

_WHEREABOUTS = attrgetter("at", "hidden", "fogged")


def move(ctx: Context, effect: Move) -> list[Line]:
    encounter, stored = ctx.encounter, ctx.encounter.map
    who = encounter.combatants[effect.who]
    who.at, ctx.board = effect.to, None
    if len(effect.path) < 2 or stored is None:
        return []
    if ctx.telling and not who.hidden:
        encounter.trail = Trail(who=who.id, path=effect.path)
    if isinstance(stored, SquareMap):
        squares = [square for name in effect.path if (square := square_named(name)) is not None]
        squares = [square for square in squares if stored.grid.all >> square & 1]
        if effect.turns and len(squares) > 1:
            who.facing = Body(squares[-2]).heading(Body(squares[-1]))
        if stored.fog:
            glance_along(Board(encounter, ctx.ruleset, stored), who, squares)
    return []


def mark(ctx: Context, effect: Mark) -> list[Line]:
    encounter, last = ctx.encounter, ctx.encounter.trail
    if not encounter.combatants[effect.who].hidden:
        path = last.path if last and last.who == effect.who else ()
        encounter.trail = Trail(who=effect.who, path=path, area=effect.area)
    return []


def paint(ctx: Context, effect: Paint) -> list[Line]:
    if isinstance(stored := ctx.encounter.map, SquareMap):
        ctx.encounter.map = stored.with_terrain(effect.terrain, unpack_area(effect.area))
    return []


def swing(ctx: Context, effect: Swing) -> list[Line]:
    if isinstance(stored := ctx.encounter.map, SquareMap):
        ctx.encounter.map = stored.with_door(effect.door, effect.opening)
    return []


def settle_map(ctx: Context) -> list[Line]:
    """After every change, and in its replay: nobody is left off the map or in a wall, and fog follows."""
    encounter, board = ctx.encounter, Board.of(ctx)
    before = list(map(_WHEREABOUTS, encounter.combatants.values()))
    for one in encounter.combatants.values():
        if one.at and (one.id not in board.bodies if board else place_of(encounter, one) is None):
            one.at = None
    lines = (_freed(board) if board else []) + settle_fog(ctx, board)
    now = map(_WHEREABOUTS, encounter.combatants.values())
    ctx.touched.update(key for key, was, then in zip(encounter.combatants, before, now, strict=True) if was != then)
    return lines


def _freed(board: Board) -> list[Line]:
    """An undo, or growing, can leave a creature where it does not fit."""
    lines = []
    for one in [one for one in board.placed if not board.grid.fits(board.bodies[one.id])]:
        body = board.bodies[one.id]
        room = board.room(body.size, (other for other in board.placed if other is not one))
        if (square := board.nearest(room, board.search_from(body.square))) is None:
            one.at = None
            board.placed.remove(one)
            del board.bodies[one.id]
        else:
            one.at, board.bodies[one.id] = name_of(square), Body(square, body.size)
        lines.append(shift_told(one))
    return lines


def shift_told(one: Combatant) -> Line:
    return say(one, f" no longer fits there, and shifts to {one.at}" if one.at else " fits nowhere, and leaves the map")


def crowding(ctx: Context, movers: Sequence[Combatant]) -> list[Line]:
    """Say which of those whom an undo has moved back find somebody there."""
    if not movers or (board := Board.of(ctx)) is None:
        return []
    others, lines = list(board.placed), []
    for one in (one for one in movers if one.id in board.bodies):
        others.remove(one)
        for other in board.touching(board.bodies[one.id].area, others):
            lines.append(say(one, " and ", other, " now share a square. /map place parts them", label="Note"))
    return lines
