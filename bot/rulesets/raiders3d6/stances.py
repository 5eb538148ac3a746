"""What the map makes of an attack: whom it reaches, from where, and with what edge or hindrance."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.game.context import Context
from bot.game.encounter import Combatant
from bot.game.facts import Line, say
from bot.game.maps.grid import Cover
from bot.game.plans import Request
from bot.game.positions import blasts
from bot.game.positions.blasts import Blast
from bot.game.positions.board import known_to, place_of
from bot.game.positions.footwork import tried
from bot.game.positions.survey import SQUARES_A_ZONE, Survey, apart, survey, threats_to
from bot.rulesets.raiders3d6.creatures import Summoned, nature
from bot.rulesets.raiders3d6.weapons import Profile


@dataclass(slots=True)
class Stance:
    """How an attacker stands to one target. `distance` is in squares, and `far` is long range.

    Only a map gives an `edge` (the cause of Advantageous Position), `cover`, a `survey`, or an `unseen` target.
    """

    distance: int
    ranged: bool
    far: bool
    edge: str = ""
    cover: str = ""
    unseen: bool = False
    survey: Survey | None = None
    origin: Combatant | None = None

    @property
    def findings(self) -> list[str]:
        """What the map found, besides the distance."""
        edge = self.edge and f"Advantageous Position from {'a flank' if self.edge == 'flanking' else self.edge}"
        unseen = "unseen and so as if invisible" * self.unseen
        return list(filter(None, ("long range" * self.far, self.cover, unseen, edge)))

    @property
    def note(self) -> str:
        return ", ".join([apart(self.survey.distance, zones=self.survey.zones), *self.findings]) if self.survey else ""

    def working(self, *, brief: bool) -> tuple[Line, ...]:
        """The line that tells what the map found. With `brief`, a bare distance is not worth one."""
        if (found := self.survey) is None or (brief and not self.findings and not self.origin):
            return ()
        helper = (" with ", found.flanker) if found.flanker and self.edge == "flanking" else ()
        return (say(self.origin or found.attacker, " to ", found.target, f": {self.note}", *helper, label="Map"),)


@dataclass(slots=True)
class Layout:
    """Whom an attack strikes on a map. Those of the `targets` who are not placed have no stance."""

    targets: tuple[Combatant, ...]
    stances: Mapping[str, Stance]
    blast: Blast | None = None


def is_ranged(arms: Profile, distance: int | None) -> bool:
    """A weapon with both reach and range is thrown beyond its reach."""
    return arms.range is not None and (arms.reach is None or (distance or 0) > arms.reach)


def stance_at(arms: Profile, distance: int) -> Stance:
    ranged = is_ranged(arms, distance)
    return Stance(distance, ranged, ranged and arms.range is not None and distance > arms.range[0])


def at_peace(one: Combatant, other: Combatant) -> bool:
    if not (one.conditions or other.conditions):
        return False
    tokens = [(one.conditions.get("pacifism"), other), (other.conditions.get("pacifism"), one)]
    if any(token and partner.id in token.sources for token, partner in tokens):
        return True
    return one is not other and all(token and not token.sources for token, _ in tokens)


def lay_out(ctx: Context, request: Request, arms: Profile) -> Layout:
    """The attack from the attacker's own square or, if the rules object to that, from an idol's where they do not."""
    layout, reasons = tried(ctx, _from, request, arms, None)
    for idol in _idols(ctx, request.actor) if reasons else ():
        through, against = tried(ctx, _from, request, arms, idol)
        if not against:
            return through
    for reason in reasons:
        ctx.objection(*reason)
    return layout


def _idols(ctx: Context, master: Combatant) -> list[Combatant]:
    summoned = known_to(ctx, master, (one for one in ctx.encounter.combatants.values() if one.slot))
    idols = (one for one in summoned if (state := one.state(Summoned)).idol and state.master == master.id)
    return [idol for idol in idols if place_of(ctx.encounter, idol) and not ctx.defeated(idol)]


def _from(ctx: Context, request: Request, arms: Profile, origin: Combatant | None) -> Layout:
    if arms.area and (blast := _blast(ctx, request, arms, origin)):
        return _over_area(ctx, request, arms, origin, blast)
    surveys = [found for target in request.targets if (found := survey(ctx, request, target, origin))]
    stances, furthest = {}, arms.range[1] if arms.range else max(arms.reach or 0, arms.area)
    walled_off = all(found.cover is Cover.TOTAL for found in surveys)
    for found in surveys:
        stance = stance_at(arms, _squares(request, arms, found.distance, zones=found.zones))
        stances[found.target.id] = _read(stance, found, origin)
        if walled_off or not arms.area:
            found.require_line(ctx)
        if stance.distance > furthest:
            far, limit = apart(found.distance, zones=found.zones), "range" if arms.range else "reach"
            ctx.objection(found.target, f" is {far} away, beyond the {limit} of ", request.actor, "'s weapon.")
        if stance.ranged:
            _require_room_to_shoot(ctx, request, found.threats)
    return Layout(request.targets, stances)


def _blast(ctx: Context, request: Request, arms: Profile, origin: Combatant | None) -> Blast | None:
    if _whirls(arms):
        return blasts.whirl(ctx, request, 2 * arms.area + 1, origin)
    blast = blasts.splash(ctx, request, arms.area, ranged=arms.range is not None, origin=origin)
    if blast and arms.range and not is_ranged(arms, _squares(request, arms, blast.distance, zones=blast.zones)):
        return blasts.splash(ctx, request, arms.area, ranged=False, origin=origin)
    return blast


def _whirls(arms: Profile) -> bool:
    return any(item.rule.category == "whirl" and item.amount == arms.area for item in arms.items)


def _over_area(ctx: Context, request: Request, arms: Profile, origin: Combatant | None, blast: Blast) -> Layout:
    """Nothing here objects over who else is caught, since they may be hidden."""
    actor, named = request.actor, {target.id for target in request.targets}
    centre = stance_at(arms, _squares(request, arms, blast.distance, zones=blast.zones))
    if _whirls(arms):
        centre.ranged = centre.far = False
    blast.require_line(ctx)
    if centre.ranged:
        _require_room_to_shoot(ctx, request, threats_to(ctx, actor, origin))
    if (centre.ranged and arms.range and centre.distance > arms.range[1]) or (
        blast.zones and blast.distance and not centre.ranged
    ):
        far, limit = apart(blast.distance, zones=blast.zones), "range" if centre.ranged else "reach"
        ctx.objection(f"{blast.centre} is {far} away, beyond the {limit} of ", actor, "'s weapon.")
    targets = tuple(one for one in blast.caught if one.id in named or not at_peace(actor, one))
    if named and named.isdisjoint(one.id for one in targets):
        if request.distance is None or request.distance > arms.area:
            ctx.objection(request.targets[0], " is outside the area that ", actor, "'s weapon covers from there.")
        targets = (*request.targets, *targets)
    stances = {}
    for target in targets:
        if found := survey(ctx, request, target, origin):
            distance = _squares(request, arms, found.distance, zones=found.zones)
            stances[target.id] = _read(Stance(distance, centre.ranged, centre.far), found, origin)
    return Layout(targets, stances, blast)


def _squares(request: Request, arms: Profile, distance: int, *, zones: bool) -> int:
    """A map's distance in squares. Within one zone, any reach will do."""
    if not zones or request.distance is not None:
        return distance
    return distance * SQUARES_A_ZONE or int(arms.reach != 0)


def _read(stance: Stance, found: Survey, origin: Combatant | None) -> Stance:
    flanks = found.flanker is not None and not stance.ranged
    stance.edge = "flanking" if flanks else "high ground" if found.high else ""
    stance.cover = found.cover.label if Cover.NONE < found.cover < Cover.TOTAL else ""
    stance.unseen, stance.survey, stance.origin = not found.seen, found, origin
    return stance


def _require_room_to_shoot(ctx: Context, request: Request, threats: Iterable[Combatant]) -> None:
    """A typed distance says how far the targets are, whatever the map shows."""
    elsewhere = {target.id for target in request.targets} if (request.distance or 0) > 1 else ()
    if threat := next((one for one in threats if one.id not in elsewhere and "object" not in nature(one)), None):
        ctx.objection(request.actor, " cannot shoot or throw with an enemy adjacent, and ", threat, " is.")
