"""Turns that the bot plays: for those who play themselves, and when a GM presses Play this turn."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from bot.errors import UserError
from bot.game.autoplay import due_to_act, ending_costs_a_reaction
from bot.game.choices import wants_for
from bot.game.encounter import Combatant
from bot.game.facts import Attack, Fact, Part, each, mentioned, say
from bot.game.playing import carry_out
from bot.game.tactics.policy import Tactician
from bot.service.caller import Caller, Press
from bot.service.cards.automatic import CROWD, LONGEST_CHAIN, Footing, Prospect, is_settled, prospect_of, unplayed
from bot.service.cards.dealing import dealt
from bot.service.cards.log import read
from bot.service.fight.actions import fetch
from bot.service.fight.using_up import using_up
from bot.service.heavy_work import beside_the_loop
from bot.service.reply import Reply, Tracked
from bot.service.rules_service import RulesService
from bot.service.scene import Played, Report, Rule, Scene
from bot.service.scene_keeper import Place
from bot.service.undoable import Record
from bot.store import encounters
from bot.store.database import Tx
from bot.store.outages import Outage

Steps: TypeAlias = list[list[Fact]]
"""The parts of a turn that are each told as a story of their own."""

_NOTHING_LEFT = "There is nothing left to play in that turn, so nothing was done."


class _NotNow(Exception):
    pass


async def may_be_due(rules: RulesService, tracked: Tracked) -> bool:
    """A glance at what is in memory, which spares every other fight a look at the journal."""
    try:
        saved = await rules.scenes.running(tracked.guild, tracked.channel)
    except Outage:
        return False
    if saved is None or saved.id != tracked.encounter or not saved.document["round"]:
        return False
    combatants = saved.document["combatants"]
    return any(combatants[key]["auto"] for key in saved.document["turn"] or combatants if key in combatants)


async def automatic_fights(rules: RulesService) -> list[Tracked]:
    """The running fights in which anybody plays themself."""
    async with rules.database.read() as tx:
        return [Tracked(*found) for found in await encounters.flagged(tx, "auto")]


async def play_next(rules: RulesService, tracked: Tracked) -> Reply | None:
    """Play the automatic turn that is due, if there is one and nothing holds it back."""

    async def rule(scene: Scene) -> Report:
        footing = await _footing(rules, scene)
        prospect = prospect_of(scene, footing) if scene.saved.running else None
        if prospect is None or prospect.waiting or (footing.chain or 0) >= LONGEST_CHAIN:
            raise _NotNow
        return await _play(rules, scene, prospect, (footing.chain or 0) + max(1, len(prospect.actors) // CROWD))

    if not await may_be_due(rules, tracked):
        return None
    # No interaction's id is negative.
    nobody = Caller(0, "", tracked.guild, tracked.channel, stamp=-1 - secrets.randbits(52))
    try:
        done = await rules.scenes.change(nobody, rule, Place(tracked.channel, tracked.encounter))
    except _NotNow:
        return None
    reply = await dealt(rules, done)
    # The spent card is the only place where the turn is told, so it is posted if it cannot be edited.
    return replace(
        reply, cards=tuple(replace(one, place="kept") if one.place == "spare" else one for one in reply.cards)
    )


async def go_on(rules: RulesService, caller: Caller, press: Press) -> Reply:
    """Carry on after a pause. Only a GM, or a player who is being waited for, can let a reaction pass."""

    async def rule(scene: Scene) -> Report:
        scene.require_turn(press.number(1))
        if (prospect := prospect_of(scene, await _footing(rules, scene))) is None:
            raise UserError(_NOTHING_LEFT)
        if not any(map(scene.commands, prospect.waiting or scene.encounter.roster)):
            raise UserError(f"That button is for the GM, and {'whoever may react' if prospect.waiting else 'players'}.")
        return await _play(rules, scene, prospect, 1)

    return await _pressed(rules, caller, press, rule)


async def play_this_turn(rules: RulesService, caller: Caller, press: Press) -> Reply:
    async def rule(scene: Scene) -> Report:
        scene.require_turn(press.number(1))
        scene.require_gm("have the bot play a turn")
        phase = not scene.encounter.turn
        if not (actors := unplayed(due_to_act(scene.ctx), await _footing(rules, scene), phase=phase)):
            raise UserError(_NOTHING_LEFT)
        return await _play(rules, scene, Prospect(actors, not phase, ()), 1)

    return await _pressed(rules, caller, press, rule)


async def _pressed(rules: RulesService, caller: Caller, press: Press, rule: Rule) -> Reply:
    done = await rules.scenes.change(caller, rule, Place(caller.channel, press.number(0)))
    return replace(await dealt(rules, done), replace=True)


async def _footing(rules: RulesService, scene: Scene) -> Footing:
    (log,) = await read(rules.database, scene, scene.encounter.serial)
    return log.footing


async def _play(rules: RulesService, scene: Scene, prospect: Prospect, chain: int) -> Report:
    ctx = scene.ctx
    await fetch(rules, scene, (wants for actor in prospect.actors for wants in wants_for(ctx, actor)))
    # The tactics mind what each side may know. Who pressed the button makes no difference to them.
    sees, ctx.sees = ctx.sees, scene.omniscient.sees
    try:
        return await beside_the_loop(True, _Turn(scene, prospect, chain).report)
    finally:
        ctx.sees = sees


class _Turn:
    """One turn being played."""

    def __init__(self, scene: Scene, prospect: Prospect, chain: int) -> None:
        self._scene, self._actors, self._ends, self._chain = scene, prospect.actors, prospect.ends, chain
        self._tactician = Tactician(open_numbers=scene.campaign.open_numbers)
        self._used_up: list[Report] = []

    def report(self) -> Report:
        actors, up = self._actors, self._scene.encounter.up
        steps = [step for actor in actors for step in self._act(actor)]
        if actors[1:]:
            # A crowd's blows read better as one volley than as a story each.
            steps = [[fact for step in steps for fact in step]]
        if actors and not any(steps):
            steps = [[say(actor, " does nothing") for actor in actors if not actor.hidden]]
        facts = [fact for step in steps for fact in step]
        summary = say(*each(actors), ": automatic turn", *_harm(facts)) if actors else say(up[0], "'s turn ends")
        return Report(
            summary,
            [*facts, *self._ending()],
            [*(actors or up), *mentioned(facts)],
            also=self._store if any(one.also for one in self._used_up) else None,
            by_rules=True,
            on_card=True,
            played=Played(self._chain, [actor.id for actor in actors], steps),
        )

    def _act(self, actor: Combatant) -> Steps:
        scene, ctx = self._scene, self._scene.ctx
        steps: Steps = []
        for drawn in self._tactician.turn(ctx, actor):
            done = Report(say(actor), carry_out(ctx, drawn), actors=[actor])
            if drawn.action in ("attack", "approach"):
                self._used_up.append(done := using_up(scene, done, as_item=False))
            _extend(steps, done.facts)
            _extend(steps, self._tactician.react(ctx, (one for one in ctx.encounter.roster if one.auto)))
        return steps

    def _ending(self) -> Sequence[Fact]:
        """The turn stays open when the fight is over, or while ending it would cost a player a reaction."""
        scene, ctx, clock = self._scene, self._scene.ctx, self._scene.ruleset.clock
        if not self._ends or clock.stalled(ctx) or is_settled(scene, scene.encounter.up):
            return []
        return [] if ending_costs_a_reaction(ctx, {ctx.stamp}) else clock.advance(ctx)

    async def _store(self, tx: Tx) -> Sequence[Record]:
        return [record for one in self._used_up if one.also for record in await one.also(tx) or ()]


def _extend(steps: Steps, facts: Sequence[Fact]) -> None:
    """Each attack has a step, which takes in the moves before it and whatever follows."""
    if steps and not (_attacks(facts) and _attacks(steps[-1])):
        steps[-1] += facts
    elif facts:
        steps.append(list(facts))


def _attacks(facts: Sequence[Fact]) -> list[Attack]:
    return [fact for fact in facts if isinstance(fact, Attack)]


def _harm(facts: Sequence[Fact]) -> list[Part]:
    """Only what the card tells everyone."""
    hits = [one for attack in _attacks(facts) for one in attack.outcomes if one.damage and not one.target.hidden]
    victims = list({one.target.id: one.target for one in hits}.values())
    return [f", {sum(one.damage or 0 for one in hits)} damage to ", *each(victims)] if hits else []
