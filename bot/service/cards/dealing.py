"""Which cards an action changes, and how they now read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from discord import Embed

from bot.embeds.story import story
from bot.embeds.turns import LONGEST_STORY
from bot.game.view import View
from bot.service.caller import Caller
from bot.service.cards import drawing
from bot.service.cards.log import Log, heard, read
from bot.service.heavy_work import beside_the_loop
from bot.service.maps.pictures import pictured, with_any_move
from bot.service.maps.reckoning import reckoned
from bot.service.presenting import needs_private, present, trackers_of, turn_moved, turns_left, undo_button
from bot.service.reply import Button, Card, Message, Reply, Tracked
from bot.service.rules_service import RulesService
from bot.service.scene import Committed, Scene
from bot.service.scene_keeper import Place


class HeadStart:
    """The reply to a small action, worded while its commit is on the way to the disk."""

    def __init__(self) -> None:
        self._worded: tuple[Committed, Reply] | None = None

    def word(self, done: Committed) -> None:
        """This time is charged to no server's share, so it leaves alone whatever could take long."""
        scene = done.scene
        if not (_is_on_card(done) or scene.crowded or scene.encounter.map or done.report.involved[2:]):
            # A fault comes up again once the action is saved, and its caller is then told the truth.
            with suppress(Exception):
                self._worded = done, present(done)

    def reply_to(self, done: Committed) -> Reply | None:
        """None if there is none, or if it was worded for an attempt that failed."""
        return self._worded[1] if self._worded and self._worded[0] is done else None


async def dealt(rules: RulesService, done: Committed, *extra: Button, worded: Reply | None = None) -> Reply:
    """The reply to an action. One that was taken on a card is written into it, and a new turn gets a new card.

    The next command gets the action's copy of the fight, so nothing of `done` may be used afterwards.
    """
    reply = worded or await _reply_to(rules, done, *extra)
    rules.scenes.hand_back(done)
    return reply


def _is_on_card(done: Committed) -> bool:
    return (done.report.on_card or turn_moved(done)) and done.scene.saved.running and done.scene.ctx.timed


async def _reply_to(rules: RulesService, done: Committed, *extra: Button) -> Reply:
    scene, report, moved = done.scene, done.report, turn_moved(done)
    if not _is_on_card(done):
        reply = await reckoned(scene.encounter, present, done, *extra)
        return reply if report.reverses else await with_any_move(rules, done, reply)
    left = list(turns_left(done))
    log, *logs = await read(rules.database, scene, scene.encounter.serial, *left)
    cards = [await _card(rules, scene, serial, old) for serial, old in zip(left, logs, strict=True)]
    place: Literal["new", "last", "kept"] = "new" if moved else "last" if log.buried else "kept"
    told = None
    if report.reverses:
        place = "kept" if report.on_card else "last"
        # What was undone in this turn shows in the log itself, struck out.
        struck = any(one.undone and one.id == report.reverses.id for one in log.deeds)
        if not struck or len(report.facts) > 1:
            told = story(scene.public, heard(report, moved=moved), done.hurt, most=LONGEST_STORY)
    message = await _live(rules, scene, scene.public, log, told)
    cards.append(Card(scene.saved.id, scene.encounter.serial, message, scene.saved.version, place))
    private = await private_card(rules, scene, log, done) if needs_private(done) else None
    return Reply(private=private, trackers=trackers_of(done), cards=tuple(cards))


async def private_card(rules: RulesService, scene: Scene, log: Log, done: Committed | None = None) -> Message:
    """The card as the caller may know it, with all of what they have just done."""
    told = story(scene.view, done.report.facts, done.hurt, most=LONGEST_STORY) if done else None
    message = await _live(
        rules, scene, scene.view, Log(recent=log.recent | {scene.caller.stamp}, footing=log.footing), told
    )
    undoable = done and done.report.undoable(done.changes) and not done.report.reverses
    return replace(message, controls=[*message.controls, undo_button(scene)]) if undoable else message


async def current_turn(rules: RulesService, tracked: Tracked) -> tuple[int, int] | None:
    """The serial of an encounter's turn and the encounter's version, while it runs."""
    saved = await rules.scenes.running(tracked.guild, tracked.channel)
    return (saved.document["serial"], saved.version) if saved and saved.id == tracked.encounter else None


async def redrawn(rules: RulesService, tracked: Tracked, serials: Sequence[int]) -> list[Card]:
    """Some of an encounter's cards, as they should read now."""
    nobody = Caller(0, "", tracked.guild, tracked.channel, stamp=0)
    if await current_turn(rules, tracked):
        scene = await rules.scenes.glance(nobody)
    else:
        scene = await rules.scenes.look(nobody, Place(tracked.channel, tracked.encounter))
    logs = await read(rules.database, scene, *serials)
    return [await _card(rules, scene, serial, log) for serial, log in zip(serials, logs, strict=True)]


async def _card(rules: RulesService, scene: Scene, serial: int, log: Log) -> Card:
    """A turn's card as the channel sees it. One too far back for its log to be read is left as it is."""
    now, message = scene.encounter.serial, None
    if serial > now:
        message = drawing.withdrawn(scene, serial, log)
    elif serial == now and scene.saved.running:
        message = await _live(rules, scene, scene.public, log, None)
    elif serial == now or log.ending:
        message = drawing.spent(scene, serial, log)
    return Card(scene.saved.id, serial, message, scene.saved.version)


async def _live(rules: RulesService, scene: Scene, view: View, log: Log, latest: Embed | None) -> Message:
    """The map goes under the card's head, so that the latest thing done stays next to the buttons."""
    heavy = scene.crowded or scene.encounter.map is not None
    message = await beside_the_loop(heavy, lambda: drawing.live(scene, view, log, latest))
    top = await pictured(rules, scene.campaign.id, view, replace(message, embeds=message.embeds[:1]))
    return replace(top, embeds=[*top.embeds, *message.embeds[1:]])
