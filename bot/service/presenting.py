"""Turning a committed report into the reply that each audience gets."""

from collections.abc import Sequence
from dataclasses import replace

from bot.embeds.story import story
from bot.embeds.turns import LONGEST_STORY, victory
from bot.game.encounter import Combatant
from bot.game.facts import Attack, Fact, mentioned
from bot.game.openings import beaten
from bot.game.view import View
from bot.service.cards import buttons, drawing
from bot.service.cards.log import Log, heard
from bot.service.reply import Button, Card, Message, Reply, Tracked, tell
from bot.service.scene import Committed, Scene


def present(done: Committed, *extra: Button) -> Reply:
    """The channel hears what it may. The caller gets a private part too if that left out anything they may know."""
    scene, report, moved = done.scene, done.report, turn_moved(done)
    told = heard(report, moved=moved)
    public = None if scene.encounter.status == "draft" else _message(done, scene.public, told, extra)
    private = None
    if public is None or needs_private(done):
        private = _message(done, scene.view, report.facts, extra) or tell("Done.").private
    cards = [Card(scene.saved.id, serial) for serial in turns_left(done)]
    cards += [Card(scene.saved.id, scene.encounter.serial, None, scene.saved.version, "public")] if moved else []
    return Reply(public, private, trackers=trackers_of(done), cards=tuple(cards))


def needs_private(done: Committed) -> bool:
    """Whether the caller may know more of it than the channel."""
    scene, report = done.scene, done.report
    if report.secret or scene.veiled:
        return True
    for one in (*mentioned(report.facts), *(scene.encounter.up if turn_moved(done) else ())):
        if one.hidden and scene.ctx.sees(one):
            return True
    return any(scene.view.reads(one) and not scene.public.reads(one) for one in scene.ctx.confided)


def trackers_of(done: Committed) -> tuple[Tracked, ...]:
    saved = done.scene.saved
    shown = saved.running or any(change.before == "running" for change in done.changes if change.path == ("status",))
    return (Tracked(saved.guild, saved.channel, saved.id),) if shown else ()


def turn_moved(done: Committed) -> bool:
    moved = done.leaf is not None and done.leaf.opens is not None
    return moved and done.scene.ctx.timed and done.scene.saved.running


def turns_left(done: Committed) -> set[int]:
    """The turns whose cards have changed, apart from one that is under way."""
    scene = done.scene
    touched = {done.leaf.serial, done.leaf.about or 0} if done.leaf else set()
    return touched - {0, scene.encounter.serial if scene.saved.running else 0}


def undo_button(scene: Scene) -> Button:
    return Button("Undo", "undo", (scene.caller.stamp,))


def _message(done: Committed, view: View, facts: Sequence[Fact], extra: Sequence[Button]) -> Message | None:
    scene, report, hurt = done.scene, done.report, done.hurt if facts else ()
    closing = [*extra, *([undo_button(scene)] if report.undoable(done.changes) and not report.reverses else [])]
    stamps = frozenset([scene.caller.stamp])
    if turn_moved(done):
        turn = drawing.live(scene, view, Log(recent=stamps), story(view, facts, hurt, most=LONGEST_STORY))
        return replace(turn, controls=[*turn.controls, *closing])
    actors = list(filter(view.sees, report.actors))
    told = story(view, facts, hurt, scene.actions_left(actors[0]) if len(actors) == 1 else None)
    if told is None:
        return None
    fell = any(map(view.sees, filter(scene.ruleset.defeated, hurt)))
    down = fell and scene.saved.running and beaten(view)
    onward = [buttons.end_button(scene)] if down else []
    onward += _carry_on(scene, view, actors, facts)
    controls = [*buttons.offers(scene, view, stamps), *onward, *buttons.reveals(scene, view, actors), *closing]
    return Message([told, *([victory(down)] if down else [])], controls)


def _carry_on(scene: Scene, view: View, actors: Sequence[Combatant], facts: Sequence[Fact]) -> list[Button]:
    turn, attacked = scene.encounter.turn, Attack in map(type, facts)
    is_up = any(actor.id in turn for actor in actors)
    if not actors or not (is_up or (attacked and not turn)):
        return []
    return buttons.menus(scene, view, actors, again=attacked) + ([buttons.next_button(scene)] if is_up else [])
