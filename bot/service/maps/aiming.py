"""Telling a place on the map from a name."""

from bot.embeds.maps.sketching import labelled
from bot.errors import UserError
from bot.game.encounter import Combatant
from bot.game.maps.squares import looks_like_square, name_of
from bot.game.maps.zones import ZoneMap
from bot.game.names import candidates, fold, listed, split_list
from bot.game.positions.board import NO_MAP, Board
from bot.service.scene import Scene


def is_place(scene: Scene, typed: str) -> bool:
    """Whether this names squares or zones. A combatant's whole name wins, then a place, then the start of a name."""
    stored = scene.encounter.map
    if stored is None:
        return False
    named = scene.encounter.named(typed)
    if named and scene.view.sees(named):
        return False
    if not isinstance(stored, ZoneMap):
        words = typed.replace(",", " ").replace(">", " ").replace("→", " ").split()
        is_list = all((one := scene.encounter.named(item)) and scene.view.sees(one) for item in split_list(typed))
        return bool(words) and all(map(looks_like_square, words)) and not is_list
    zones, items = {fold(name): name for name in stored.zones}, split_list(typed)
    return bool(items) and all(
        fold(item) in zones or (candidates(item, zones) and not candidates(item, scene.view.names)) for item in items
    )


def destination(scene: Scene, typed: str) -> tuple[tuple[Combatant, ...], str]:
    """Whom a move is to end beside, or else where it is to go."""
    stored = scene.encounter.map
    if stored is None:
        raise UserError(NO_MAP)
    if is_place(scene, typed):
        return (), typed
    try:
        found = scene.find(typed)
    except UserError as error:
        places = f"a zone: {listed(stored.zones)}" if isinstance(stored, ZoneMap) else "a square, such as C3"
        raise UserError(f"{error} Or name {places}.") from None
    if len(found) > 1:
        raise UserError("A move ends beside one combatant. Name just one, or a place.")
    return (found[0],), ""


def aim(scene: Scene, typed: str, *, area: bool, needs_someone: bool) -> tuple[tuple[Combatant, ...], str]:
    """A place as targets and a place. An `area` takes the place alone; anything else, who is seen there."""
    try:
        return _aim(scene, typed, area=area, needs_someone=needs_someone)
    except UserError:
        label = typed.strip().upper()
        if (meant := labelled(scene.view).get(label)) is None:
            raise
        raise UserError(f"{label} was read as a square. For the token {label}, type its name: {meant.name}.") from None


def _aim(scene: Scene, typed: str, *, area: bool, needs_someone: bool) -> tuple[tuple[Combatant, ...], str]:
    if board := Board.of(scene.ctx):
        square = board.grid.square(typed)
        place, there = name_of(square), board.touching(1 << square, board.placed)
    else:
        assert isinstance(scene.encounter.map, ZoneMap)
        place = scene.encounter.map.zone(typed)
        there = [one for one in scene.encounter.roster if one.at == place]
    if area:
        return (), place
    there = [one for one in there if not one.hidden]
    there = [one for one in there if not scene.ctx.defeated(one)] or there
    if not needs_someone:
        return tuple(there if board else ()), place
    if len(there) != 1:
        found = "more than one" if there else "nobody in sight"
        raise UserError(f"There is {found} at {place}, and that weapon covers no area. Name the target instead.")
    return (there[0],), ""
