"""Attacks, acts, checks, saves, spells and rests: whatever a combatant does by the game's rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from bot.dice import Formula, formula
from bot.embeds.story import chances_card, story
from bot.embeds.text import notice
from bot.errors import Objection, UserError
from bot.game.autoplay import answers
from bot.game.book import spellings
from bot.game.counters import COUNTED_RESTS
from bot.game.encounter import Combatant
from bot.game.facts import Attack, Chances, Fact, Line, each, say
from bot.game.names import fold, pick, tidy
from bot.game.plans import NOTHING_WANTED, Order, Request, Wants
from bot.game.playing import accepted, perform, share_out, wants_of, weapon_for
from bot.game.ruleset import VERBS, Ruleset
from bot.game.sheet import MAX_LINE
from bot.game.terms import read_number, read_terms
from bot.service import secrets
from bot.service.caller import Caller, Press
from bot.service.cards.dealing import HeadStart, dealt
from bot.service.directory import is_gm
from bot.service.fight.odds_job import forecast_for, portable
from bot.service.fight.overruling import Overrulable, insisted, objected, overrulable
from bot.service.fight.using_up import using_up
from bot.service.maps import aiming
from bot.service.maps.reckoning import reckoned
from bot.service.presenting import trackers_of
from bot.service.reply import Button, Reply, tell
from bot.service.rules_service import RulesService
from bot.service.scene import Report, Scene
from bot.service.scene_keeper import Place
from bot.service.secrets import Visibility
from bot.service.shares import give_way
from bot.service.whereabouts import locate
from bot.store import bestiary, roll_tables

_MOST_ODDS = 10
_DOING = {"attack": " attack{s}", "check": " make{s} a check", "save": " roll{s} a save", "cast": " cast{s}"}
_DOING |= {"rest": " rest{s}", "walk": " move{s}", "door": " work{s} a door", "approach": " move{s} and attack{s}"}
_TYPED = {"walk": "/move", "door": "/map door", "approach": "Move and attack"}
_JUDGED = ("who", "target", "to", "mode", "weapon", "amount", "bonus", "damage_bonus", "situation", "distance")
_TOWARDS = {"attack": " ", "approach": " ", "walk": " to "}


class Command(Overrulable):
    """A command as it was typed. `act` names an `/act`; `subject` is a skill, spell, or kind of save or rest.

    One that comes from a button is tied to its `turn` (encounter id and serial) or to the stamp of its `offer`. It is
    told in the turn's card, unless it was `typed` at first.
    With `item`, an attack's weapon is used as an item, which uses it up.
    """

    verb: Literal["attack", "act", "check", "save", "cast", "rest", "walk", "door", "approach"]
    act: str = ""
    subject: str = ""
    who: str | None = None
    target: str | None = None
    weapon: str | None = None
    bonus: str | None = None
    damage_bonus: str | None = None
    situation: str | None = None
    distance: int | None = None
    difficulty: int | None = None
    amount: int | None = None
    to: str | None = None
    mode: str = ""
    visibility: Visibility = "public"
    turn: tuple[int, int] | None = None
    typed: bool = False
    offer: int | None = None
    item: bool = False

    @property
    def typed_as(self) -> str:
        if self.item:
            return self._with_options("/item use", item=self.weapon, who=self.who, target=self.target)
        head = _TYPED.get(self.verb, f"/{self.verb}")
        options = {name: getattr(self, name) for name in _JUDGED}
        return self._with_options(" ".join(filter(None, (head, self.act, self.subject))), **options)

    @property
    def secret(self) -> bool:
        return self.visibility != "public"


async def take(rules: RulesService, caller: Caller, command: Command) -> Reply:
    """Carry out a command. A rule's objection is answered with a button to do it anyway."""
    place = Place(caller.channel, encounter=command.turn[0] if command.turn else None)
    if (command.item or command.verb in ("check", "save", "rest")) and command.turn is None:
        place = await locate(rules, caller, command.who, command.target)
    pins: dict[str, object] = {}
    remedies: list[Button] = []
    head_start = HeadStart()

    async def rule(scene: Scene) -> Report:
        if command.turn:
            scene.require_turn(command.turn[1])
        elif scene.saved.running:
            pins.update(turn=(scene.saved.id, scene.encounter.serial), typed=True)
        try:
            return using_up(scene, await _perform(rules, scene, command), as_item=command.item)
        except Objection:
            remedies[:] = _remedies(scene, command)
            raise

    try:
        meanwhile = None if command.secret else head_start.word
        done = await rules.scenes.change(caller, overrulable(command, rule), place, meanwhile)
    except Objection as objection:
        return await objected(rules, caller, objection, "anyway", command.model_copy(update=pins), *remedies)
    if command.visibility == "public":
        return await dealt(rules, done, worded=head_start.reply_to(done))
    told = story(done.scene.view, done.report.facts, done.hurt) or notice("Nothing came of it.")
    quiet = any(actor.hidden for actor in done.report.actors)
    revealed = story(done.scene.public, done.report.facts, done.hurt) or notice("A roll for something out of sight.")
    reply = await secrets.conceal(rules, caller, command.visibility, told, announced=not quiet, revealed=revealed)
    return replace(reply, trackers=trackers_of(done))


async def do_anyway(rules: RulesService, caller: Caller, press: Press) -> Reply:
    return await take(rules, *await insisted(rules, caller, press, Command))


async def move_and_attack(rules: RulesService, caller: Caller, press: Press) -> Reply:
    caller, command = await insisted(rules, caller, press, Command)
    return await take(rules, caller, command.model_copy(update={"verb": "approach", "override": False}))


def _remedies(scene: Scene, command: Command) -> list[Button]:
    """Move and attack, if that would be accepted where the attack alone was not."""
    if command.verb != "attack" or scene.encounter.map is None or scene.ctx.effects:
        return []
    order = _order_of(scene, command)
    if len(order.actors) != 1 or len(order.targets) != 1:
        return []
    weapon = weapon_for(scene.ruleset, order.actors[0], order.weapon, order.targets)
    request = Request(order.actors[0], weapon, order.weapon is not None, order.targets, **order.options)
    label = "Move and heal" if scene.ruleset.purpose_of(weapon) == "heal" else "Move and attack"
    return [Button(label, "approach", style="primary") for _ in accepted(scene.ctx, "approach", request)]


async def rest(rules: RulesService, caller: Caller, kind: str, who: str | None) -> Reply:
    """A rest. A GM with nobody up, and no character of their own, rests the party."""
    try:
        await locate(rules, caller, who)
    except UserError:
        running = await rules.scenes.running(caller.guild, caller.channel)
        runs = (running and running.runner == caller.user) or is_gm(await rules.directory.campaign(caller), caller)
        if who is not None or not runs:
            raise
        who = "party"
    return await take(rules, caller, Command(verb="rest", subject=kind, who=who))


async def odds(rules: RulesService, caller: Caller, command: Command) -> Reply:
    """The chances of an attack, with nothing rolled or changed."""
    scene = await rules.scenes.look(caller)
    order = _order_of(scene, command)
    if closed := next((target for target in order.targets if not scene.view.reads(target)), None):
        raise UserError(f"{closed.name}'s numbers are the GM's secret, and odds would give them away.")
    if max(len(order.actors), len(order.targets)) > _MOST_ODDS:
        raise UserError(f"Odds are worked out for {_MOST_ODDS} attackers and targets at most. Name fewer.")
    await fetch(rules, scene, wants_of(scene.ctx, order))
    seen = {combatant.id for combatant in scene.encounter.roster if scene.ctx.sees(combatant)}
    facts = await rules.workers.run(caller, forecast_for, portable(scene.ctx), order, seen)
    notes = [fact for fact in facts if isinstance(fact, Line)]
    # An area may catch others than those named.
    chances = [fact for fact in facts if isinstance(fact, Chances) and scene.view.reads(fact.target)]
    notes += [] if chances else [say("That catches nobody whose numbers you may know", label="Note")]
    return tell(chances_card(scene.view, chances, notes))


async def fetch(rules: RulesService, scene: Scene, wanted: Iterable[Wants]) -> None:
    """Load the tables and creatures that the rules are about to ask for."""
    ctx, wants = scene.ctx, {one for one in wanted if one is not NOTHING_WANTED}
    if not wants:
        return
    if tables := list({name for one in wants for name in one.tables if fold(name) not in ctx.tables}):
        async with rules.database.read() as tx:
            ctx.tables |= await roll_tables.named(tx, scene.campaign, tables)
    if creatures := list({name for one in wants for name in one.creatures}):
        async with rules.database.read() as tx:
            ctx.creatures |= await bestiary.named(tx, scene.campaign, scene.encounter.game, creatures)


async def _perform(rules: RulesService, scene: Scene, command: Command) -> Report:
    order = _order_of(scene, command)
    shares = share_out(scene.ctx, order)
    await fetch(rules, scene, wants_of(scene.ctx, order, shares))
    await give_way()
    done, action = await reckoned(scene.encounter, perform, scene.ctx, order, shares), order.action
    at = [_TOWARDS.get(action, " on "), *each(done.targets)] if done.targets else []
    return Report(
        say(*each(done.actors), doing(action, done.actors), *at, _upshot(done.facts)),
        [*done.facts, *answers(scene.ctx, done.actors)],
        [*done.actors, *done.targets],
        done.actors,
        announcement=None if command.visibility == "public" else (),
        aside=action in ("check", "save"),
        by_rules=True,
        on_card=bool(command.turn) and not command.typed and scene.ctx.timed,
    )


def doing(action: str, actors: Sequence[Combatant]) -> str:
    """What follows the actors' names in a summary: ` attacks`, or ` attack` for several."""
    return _DOING[action].format(s="" if actors[1:] else "s") if action in _DOING else f": {action}"


def _upshot(facts: Sequence[Fact]) -> str:
    """What tells one attack from the next in a list of them. It holds only what the reply told everyone."""
    outcomes = [one for fact in facts if isinstance(fact, Attack) for one in fact.outcomes if not one.target.hidden]
    dealt = sum(outcome.damage or 0 for outcome in outcomes)
    return f": {dealt} damage" if dealt else f": {outcomes[0].verdict}" if len(outcomes) == 1 else ""


def _order_of(scene: Scene, command: Command) -> Order:
    """Find what a command names, as far as its caller may."""
    ruleset = scene.ruleset
    action, command = _action_of(ruleset, command)
    actors = scene.actors(command.who)
    if max(map(len, (command.subject, command.situation or "", command.to or "", command.mode))) > MAX_LINE:
        raise UserError(f"That is too long. Keep each option to {MAX_LINE:,} characters.")
    targets, at = _aim_of(scene, action, actors[0], command)
    return Order(
        action,
        actors,
        targets,
        command.weapon,
        command.offer,
        assumed=command.who is None,
        subject=tidy(command.subject),
        bonus=_bonus(ruleset, actors, command.bonus),
        damage_bonus=_bonus(ruleset, actors, command.damage_bonus),
        situation=read_terms(command.situation, ruleset.situations.values(), f"situation in {ruleset.book.title}"),
        distance=command.distance,
        difficulty=command.difficulty,
        amount=command.amount,
        at=at,
        mode=command.mode,
    )


def _aim_of(scene: Scene, action: str, actor: Combatant, command: Command) -> tuple[tuple[Combatant, ...], str]:
    """Whom the command is aimed at, and where."""
    if command.to is not None:
        return aiming.destination(scene, command.to) if action == "walk" else ((), command.to)
    if command.target is None:
        return (), ""
    if not aiming.is_place(scene, command.target):
        return tuple(scene.find(command.target)), ""
    weapon = weapon_for(scene.ruleset, actor, command.weapon)
    area, spell = action == "attack" and scene.ruleset.is_area(weapon), weapon in scene.ruleset.spells(actor)
    return aiming.aim(scene, command.target, area=area, needs_someone=action == "attack" and not spell)


def _action_of(ruleset: Ruleset, command: Command) -> tuple[str, Command]:
    """The action's name in the ruleset. What follows an act's name becomes the command's amount or subject."""
    if command.verb != "act":
        if command.verb not in ruleset.actions:
            others = ", ".join(f"/{verb}" for verb in VERBS if verb in ruleset.actions)
            raise UserError(f"{ruleset.book.title} has no rule for /{command.verb}. It has {others} and /act.")
        if command.verb == "rest":
            kinds = {kind: kind for kind in (*ruleset.book.rests, *COUNTED_RESTS)}
            kind = pick(fold(command.subject).removesuffix(" rest"), kinds, "kind of rest")
            command = command.model_copy(update={"subject": kind})
        return command.verb, command
    acts, typed = spellings(ruleset.acts.values()), tidy(command.act)
    names = [name for name in acts if f"{typed.lower()} ".startswith(f"{name} ")]
    if not names:
        return pick(typed, acts, f"action in {ruleset.book.title}").name, command
    name = max(names, key=len)
    words = typed[len(name) :].strip()
    is_amount = command.amount is None and words.isascii() and words.isdigit()
    added = {"amount": read_number(words, name)} if is_amount else {"subject": command.subject or words}
    return acts[name].name, command.model_copy(update=added)


def _bonus(ruleset: Ruleset, actors: Sequence[Combatant], typed: str | None) -> Formula | None:
    if typed is None:
        return None
    bonus = formula(typed)
    for actor in actors:
        bonus.check(ruleset.stats.values(actor))
    return bonus
