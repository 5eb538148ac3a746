"""Damage, healing and conditions, dealt out by hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.dice import formula
from bot.embeds.sheets import conditions_card
from bot.errors import Objection, UserError
from bot.game.applying import apply
from bot.game.book import spellings
from bot.game.conditions import SAVE_ENDS, amend
from bot.game.counter_lines import TEMPORARY
from bot.game.counters import gauge
from bot.game.durations import ends_on_save, read_length
from bot.game.effects import Bolster
from bot.game.encounter import Combatant
from bot.game.facts import Line, Secret, each, say
from bot.game.labels import plain_label, read_condition
from bot.game.names import fold, new_name, pick, quoted
from bot.game.sheet import MAX_STAT
from bot.service.caller import Caller, Press
from bot.service.fight.overruling import Overrulable, insisted, objected, overrulable
from bot.service.presenting import present
from bot.service.reply import Reply, tell
from bot.service.rules_service import RulesService
from bot.service.scene import Report, Scene
from bot.service.whereabouts import locate


class Treatment(Overrulable):
    """`/damage` or `/heal` of an amount of some `kind`, or `/condition remove`. `what` is the amount or condition."""

    way: Literal["damage", "heal", "cure"]
    target: str
    what: str
    kind: str | None = None

    @property
    def typed_as(self) -> str:
        if self.way == "cure":
            return self._with_options("/condition remove", target=self.target, condition=self.what)
        return self._with_options(f"/{self.way}", target=self.target, amount=self.what, type=self.kind)


async def treat(rules: RulesService, caller: Caller, treatment: Treatment) -> Reply:
    async def rule(scene: Scene) -> Report:
        report = (_cure if treatment.way == "cure" else _change_health)(scene, scene.find(treatment.target), treatment)
        return replace(report, facts=[*scene.ctx.overruled, *report.facts], by_rules=True)

    try:
        place = await locate(rules, caller, treatment.target)
        done = await rules.scenes.change(caller, overrulable(treatment, rule), place)
    except Objection as objection:
        return await objected(rules, caller, objection, "treat", treatment)
    reply = present(done)
    rules.scenes.hand_back(done)
    return reply


async def treat_anyway(rules: RulesService, caller: Caller, press: Press) -> Reply:
    return await treat(rules, *await insisted(rules, caller, press, Treatment))


async def add_condition(
    rules: RulesService,
    caller: Caller,
    target: str,
    condition: str,
    rounds: int | None,
    until: str | None,
    source: str | None,
) -> Reply:
    async def rule(scene: Scene) -> Report:
        targets, gained = scene.find(target), read_condition(scene.ruleset, condition)
        gained.sources = [one.id for one in scene.find(source)] if source else []
        lines = []
        for bearer in targets:
            expiry = read_length(scene.view, bearer, rounds, until)
            scene.veiled |= any(one.hidden for one in scene.encounter.among([expiry.of or ""] if expiry else []))
            # Asking for no end must not fall back on the game's own length.
            open_ended = until is not None and expiry is None
            given = gained.model_copy(deep=True, update={"expiry": expiry})
            said = scene.ruleset.afflict(scene.ctx, bearer, given)
            if open_ended and (held := bearer.conditions.get(gained.name)) and held.expiry:
                amend(scene.ctx, bearer, held.name, expiry=None)
                said = [say(bearer, f" is {held.label} until that is removed")]
            if ends_on_save(until) and (held := bearer.conditions.get(gained.name)):
                amend(scene.ctx, bearer, held.name, note=SAVE_ENDS)
                said = [say(bearer, f" is {held.label} (save ends): a reminder comes as each of its turns ends")]
            lines += said
        if gained.name not in scene.ruleset.conditions:
            lines.append(say(plain_label(gained.name), label="Note"))
        return Report(say(f"{gained.label} on ", *each(targets)), lines, targets)

    return present(await rules.scenes.change(caller, rule, await locate(rules, caller, target, source)))


async def list_conditions(rules: RulesService, caller: Caller, target: str | None) -> Reply:
    """The target's conditions; with none named, those of everyone in the fight, or of the caller's character."""
    whole_fight = target is None and await rules.scenes.running(caller.guild, caller.channel)
    scene = await rules.scenes.look(caller, None if whole_fight else await locate(rules, caller, target))
    return tell(conditions_card(scene.view, scene.view.order if whole_fight else scene.named_or_usual(target)))


def _change_health(scene: Scene, targets: Sequence[Combatant], treatment: Treatment) -> Report:
    """Roll the amount once, and deal it to each target."""
    known, kind = scene.ruleset.book.damage_types, treatment.kind and new_name(treatment.kind, "type").lower()
    if kind and treatment.way == "heal" and fold(kind) in TEMPORARY:
        return _bolster(scene, targets, treatment)
    if kind and kind not in known and any(gauge(scene.ctx, target, kind) for target in targets):
        return _change_counters(scene, targets, treatment, kind)
    if kind and known:
        kind = pick(kind, {word: word for word in known}, "damage type")
    total, lines = _roll_amount(scene, treatment.what)
    deal, noun = (scene.ruleset.damage, "damage") if treatment.way == "damage" else (scene.ruleset.heal, "healing")
    lines += [line for target in targets for line in deal(scene.ctx, target, total, kind)]
    return Report(say(f"{total} {noun} to ", *each(targets)), lines, targets)


def _bolster(scene: Scene, targets: Sequence[Combatant], treatment: Treatment) -> Report:
    total, lines = _roll_amount(scene, treatment.what)
    for target in targets:
        kept = f", but keeps the {target.temp_hp} it had: they do not add up" if target.temp_hp > total else ""
        lines.append(say(target, f" is given {total} temporary hit points", Secret(target, kept)))
        apply(scene.ctx, Bolster(target.id, total))
    return Report(say(f"{total} temporary hit points to ", *each(targets)), lines, targets)


def _change_counters(scene: Scene, targets: Sequence[Combatant], treatment: Treatment, name: str) -> Report:
    """Damage comes off a counter as far as it goes. A shared one is changed once, however many are named."""
    total, lines = _roll_amount(scene, treatment.what)
    gauges = {held.owner and held.owner.id: held for target in targets if (held := gauge(scene.ctx, target, name))}
    happened = "lost" if treatment.way == "damage" else "restored"
    for held in gauges.values():
        (held.spend if treatment.way == "damage" else held.restore)(total)
        lines.append(held.told(f"{total} {happened}"))
    lacking = (target for target in targets if not gauge(scene.ctx, target, name))
    lines += [say(Secret(target, f"{target.name} has no {name}")) for target in lacking]
    secret = not all(map(scene.public.reads, targets))
    summary = say(f"{total} {name} {happened} by ", *each(targets))
    return Report(
        summary, [summary, *lines] if secret else lines, targets, secret=secret, announcement=() if secret else None
    )


def _cure(scene: Scene, targets: Sequence[Combatant], treatment: Treatment) -> Report:
    name = _held(scene, targets, treatment.what)
    bearers = [bearer for bearer in targets if bearer.has(name)]
    lines = [line for bearer in bearers for line in scene.ruleset.cure(scene.ctx, bearer, name)]
    return Report(say(f"{name} off ", *each(bearers)), lines, bearers)


def _roll_amount(scene: Scene, typed: str) -> tuple[int, list[Line]]:
    amount = formula(typed)
    values = scene.ruleset.stats.values(scene.actors(None)[0]) if amount.stats else {}
    if amount.constant is not None and amount.constant < 0:
        raise UserError("The amount cannot be negative. /damage takes away and /heal gives back.")
    rolled = amount.roll(scene.ctx.dice, values)
    if rolled.total > MAX_STAT:
        raise UserError(f"That amount is too large. It goes up to {MAX_STAT:,}.")
    working = [] if amount.constant is not None else [say(f"{rolled.text} = {rolled.total}", label="Rolled")]
    return max(rolled.total, 0), working


def _held(scene: Scene, bearers: Sequence[Combatant], typed: str) -> str:
    """The name of the condition meant, among those that the bearers have."""
    held = {name: condition for bearer in bearers for name, condition in bearer.conditions.items()}
    if not held:
        raise UserError(f"{bearers[0].name} has no conditions to remove.")
    names = {spelling: rule.name for spelling, rule in spellings(map(scene.ruleset.condition, held)).items()}
    if fold(typed) not in names and fold(typed) in scene.ruleset.conditions:
        raise UserError(f"{bearers[0].name} is not {quoted(typed)}, only: {', '.join(held)}.")
    return pick(typed, names | {condition.label: name for name, condition in held.items()}, "condition here")
