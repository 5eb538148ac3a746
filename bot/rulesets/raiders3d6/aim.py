"""Everything about an attack that is known before the dice fall. The attack and its odds both start here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from bot.errors import UserError
from bot.game.conditions import modifiers_from
from bot.game.context import Context
from bot.game.encounter import Combatant, Side
from bot.game.facts import Attack, Fact, Line, Verdict
from bot.game.influence import flat
from bot.game.modifiers import Defence, Modifier, Stack, add_up
from bot.game.plans import Area, Request
from bot.game.positions.blasts import Blast
from bot.rulesets.raiders3d6 import bonuses
from bot.rulesets.raiders3d6.budget import has_moved
from bot.rulesets.raiders3d6.creatures import applies, immunities, nature
from bot.rulesets.raiders3d6.damage import Guard, Harm, guard
from bot.rulesets.raiders3d6.stances import Layout, Stance, lay_out, stance_at
from bot.rulesets.raiders3d6.vocabulary import CONDITIONS, PROPERTIES, On, When
from bot.rulesets.raiders3d6.weapons import Profile

ADVANTAGE = Modifier("advantage", 2, "advantage")
LONG_RANGE = Modifier("long range", -3)
UNPROFICIENT = Modifier("unproficient", -2)
UNSEEN = Modifier("attacker blinded", CONDITIONS["invisible"].modifiers[0].amount, "concealment")
IN_THE_DARK = Modifier("unseen in the dark", UNSEEN.amount, UNSEEN.kind)
_EDGES = {edge: replace(ADVANTAGE, source=f"advantage ({edge})") for edge in ("flanking", "high ground")}
_ENGAGED = " cannot shoot or throw with an enemy adjacent."
_MANNERS = {
    (ranged, adjacent): {When.RANGED if ranged else When.MELEE, *[When.ADJACENT] * adjacent}
    for ranged in (False, True)
    for adjacent in (False, True)
}
_COVERS = {
    name: Modifier(name, rule.amount, rule.kind)
    for name in ("cover", "greater cover")
    for rule in PROPERTIES[name].modifiers
}


@dataclass(slots=True)
class Aim:
    """An attack lined up on one target. A `willing` one has made a fake defense.

    `stack` is what the `modifiers` come to, and `needed` the least that the dice must then show to hit.
    """

    target: Combatant
    modifiers: tuple[Modifier, ...]
    defence: Defence
    willing: bool
    harm: Harm
    guard: Guard
    stance: Stance
    stack: Stack = field(init=False)
    needed: int = field(init=False)

    def __post_init__(self) -> None:
        self.stack = bonuses.stack(self.modifiers)
        self.needed = self.defence.total - self.stack.total

    def verdict(self, rolled: int, *, critical: bool) -> Verdict:
        """`rolled` is the dice and any typed bonus."""
        if critical:
            return Verdict.CRITICAL
        return Verdict.HIT if self.willing or rolled >= self.needed else Verdict.MISS


@dataclass(slots=True)
class Volley:
    """One attack lined up on all its targets. A `blast` on the map finds them itself, and may find none."""

    arms: Profile
    aims: list[Aim]
    targets: Sequence[Combatant]
    blast: Blast | None = None

    def area(self, ctx: Context) -> Area | None:
        return Area(tuple(self.targets), partial(self.told, ctx)) if self.blast else None

    def working(self, aim: Aim) -> tuple[Line, ...]:
        return aim.stance.working(brief=self.blast is not None)

    def told(self, ctx: Context, attack: Attack) -> list[Fact]:
        """Call this on resolving. It is the attack, and where its area fell."""
        return [replace(attack, area=True), self.blast.land(ctx)] if self.blast else [attack]


def take_aim(ctx: Context, request: Request, arms: Profile, *, mapped: bool = True) -> Volley:
    """Line up on every target, objecting to any that cannot be reached. Nothing is drawn or changed."""
    if (request.distance or 0) < 0:
        raise UserError("A distance is a number of squares, 0 or more.")
    layout = lay_out(ctx, request, arms) if mapped and ctx.encounter.map else Layout(request.targets, {})
    if not (request.targets or layout.blast):
        raise UserError("An attack needs a target. To use a weapon on nobody, take /act fake attack.")
    for formula in (request.bonus, request.damage_bonus):
        if formula:
            formula.check(ctx.ruleset.stats.values(request.actor))
    typed, found, situation = stance_at(arms, request.distance or 0), layout.stances, request.situation.found
    if not layout.blast and len(found) < len(layout.targets):
        _require_reach(ctx, request, arms, typed)
    stances = [found.get(target.id, typed) for target in layout.targets]
    if "engaged" in situation and any(stance.ranged for stance in stances or [typed]):
        ctx.objection(request.actor, _ENGAGED)
    for target in () if arms.area or "fake defense" in situation else request.targets:
        if "total cover" in situation or "total cover" in nature(target):
            ctx.objection(target, " has total cover, and cannot be attacked directly.")
    shared = _circumstances(request, layout.targets)
    line_up = _aim_at if ctx.telling else _recall_aim
    aims = [line_up(ctx, request, arms, *pair, shared) for pair in zip(layout.targets, stances, strict=True)]
    return Volley(arms, aims, layout.targets, layout.blast)


def _require_reach(ctx: Context, request: Request, arms: Profile, typed: Stance) -> None:
    """Object to a typed distance, where no map has a say."""
    if (distance := request.distance) is None:
        return
    furthest = arms.range[1] if arms.range else max(arms.reach or 0, arms.area)
    if distance > furthest:
        limit = f"{'range' if typed.ranged else 'reach'} of {furthest} square{'s' * (furthest != 1)}"
        ctx.objection(f"A distance of {distance} is beyond the {limit} of ", request.actor, "'s weapon.")
    beside = distance <= 1 and any(_threatens(ctx, target, request.actor) for target in request.targets)
    if typed.ranged and beside and "engaged" not in request.situation:
        ctx.objection(request.actor, _ENGAGED)


def _threatens(ctx: Context, target: Combatant, actor: Combatant) -> bool:
    """Whoever is attacked is taken for an enemy, except within the party: a GM's creatures fight each other too."""
    return target is not actor and not ctx.defeated(target) and not target.side == actor.side == Side.PARTY


def _circumstances(request: Request, targets: Sequence[Combatant]) -> set[When]:
    """Those that hold for every target. Someone hidden whom an area happens to catch changes none of them."""
    actor, found = request.actor, set()
    if "mounted" in request.situation:
        found.add(When.MOUNTED)
    elif not (actor.has("down") or actor.has("flying")):
        found.add(When.ON_FOOT)
    if (curse := actor.conditions.get("cursed")) and not any(t.id in curse.sources for t in meant(request, targets)):
        found.add(When.CURSER_LEFT_OUT)
    return found


def meant(request: Request, targets: Iterable[Combatant]) -> list[Combatant]:
    """Those of an attack's targets who were named or are in sight. Only they may change what it does for its user."""
    return [one for one in targets if not one.hidden or any(one is named for named in request.targets)]


def _recall_aim(
    ctx: Context, request: Request, arms: Profile, target: Combatant, stance: Stance, shared: set[When]
) -> Aim:
    """An aim that was taken before, if both are as their sheets have them and stand to each other as they did then."""
    actor = request.actor
    if actor.conditions or target.conditions or actor.slot or target.slot or request.situation.found:
        return _aim_at(ctx, request, arms, target, stance, shared)
    manner = (stance.ranged, stance.distance <= 1, stance.far, stance.edge, stance.cover, stance.unseen)
    key = (
        actor.id,
        target.id,
        request.weapon.name,
        len(actor.weapons),
        len(target.weapons),
        has_moved(ctx, actor),
        manner,
    )
    if key not in ctx.memo:
        ctx.memo[key] = _aim_at(ctx, request, arms, target, stance, shared)
    aim: Aim = ctx.memo[key]
    return aim


def _aim_at(ctx: Context, request: Request, arms: Profile, target: Combatant, stance: Stance, shared: set[When]) -> Aim:
    actor, situation, ranged = request.actor, request.situation.found, stance.ranged
    circumstances = shared | _MANNERS[ranged, stance.distance <= 1]
    advantage = "advantage" in situation or applies(actor, "advantage", target) or (ranged and actor.has("down"))
    modifiers = [
        bonuses.height(actor),
        _proficiency(request, arms),
        *bonuses.offence(actor, arms.offence),
        *nature(actor).modifiers(On.ATTACK, circumstances),
        *modifiers_from(CONDITIONS, actor, On.ATTACK, circumstances),
    ]
    if advantage := advantage or bool(stance.edge):
        modifiers.append(_EDGES.get(stance.edge, ADVANTAGE))
    if stance.far:
        modifiers.append(LONG_RANGE)
    if willing := "fake defense" in situation:
        defence = Defence(f"{arms.defence.upper()} (fake defense)", 0)
    else:
        extra = [cover for name, cover in _COVERS.items() if name in situation or name == stance.cover]
        extra += flat(ctx.ruleset, target, "defence")
        if actor.has("blinded") and (stance.unseen or not _senses(actor, stance.distance)):
            extra.append(UNSEEN)
        elif stance.unseen:
            extra.append(IN_THE_DARK)
        defence = bonuses.defence(target, arms.defence, actor, circumstances, extra)
    harm = _harm(ctx, request, arms, target, advantage=advantage)
    return Aim(target, tuple(modifiers), defence, willing, harm, guard(ctx.encounter, target, arms.types), stance)


def _proficiency(request: Request, arms: Profile) -> Modifier:
    if "unproficient" in request.situation and "costless" not in arms:
        return UNPROFICIENT
    return Modifier("proficiency", 0 if request.actor.has("altered") else arms.proficiency)


def _senses(actor: Combatant, distance: int) -> bool:
    """Whether a sense other than sight finds a target this far away."""
    senses = (PROPERTIES[name] for name in ("blindsense 5", "tremorsense 10") if name in nature(actor))
    return any(distance <= sense.amount for sense in senses)


def _harm(ctx: Context, request: Request, arms: Profile, target: Combatant, *, advantage: bool) -> Harm:
    actor = request.actor
    powers = arms.names - immunities(ctx.encounter, target)
    modifiers = [
        Modifier("/".join(arms.types), arms.damage),
        bonuses.height(actor),
        Modifier("item height", 0 if actor.has("altered") else arms.height),
        *bonuses.offence(actor, arms.offence),
    ]
    if ctx.house("proficiency-damage") == "on" and (proficiency := _proficiency(request, arms)).amount > 0:
        modifiers.append(proficiency)
    if "oppose" in powers and any(trait.rule.opposes in nature(target) for trait in nature(actor).traits):
        modifiers.append(Modifier("oppose", PROPERTIES["oppose"].amount))
    if "raid" in powers and ("moved" in request.situation or has_moved(ctx, actor)):
        modifiers.append(Modifier("raid", PROPERTIES["raid"].amount))
    if applies(target, "hunted", actor):
        modifiers += modifiers_from(CONDITIONS, target, On.DAMAGE_TAKEN, (When.HUNTER,))
    return Harm(
        modifiers=add_up(modifiers).applied,
        on_hit=arms.damage > 0,
        on_miss=arms.damage > 0 and ctx.house("miss-damage") == "half" and "idol" not in nature(target),
        backstab=advantage and "backstab" in powers,
        high_critical=arms.critical.name == "high-critical",
        light="light" in request.situation,
    )
