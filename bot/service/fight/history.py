"""Undo and redo. Each is a new journal entry, so nobody rerolls unseen."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.embeds.text import Tone, notice
from bot.errors import UserError
from bot.game.changes import Change, moves_time, touched
from bot.game.edits import apply_what_fits, edit_for
from bot.game.facts import Line, say
from bot.game.first_release import effects_behind
from bot.game.names import fold, listed, quoted
from bot.game.replay import Step, replay, resume
from bot.game.sheet import Sheet
from bot.service.caller import Caller, Press, Typing
from bot.service.cards.dealing import dealt
from bot.service.directory import is_gm
from bot.service.heavy_work import beside_the_loop
from bot.service.records import undoing
from bot.service.reply import MAX_OPTIONS, Button, Option, Reply, Retraction, tell
from bot.service.rules_service import RulesService
from bot.service.scene import Report, Scene
from bot.service.scene_keeper import Place
from bot.store import characters, encounters, journal
from bot.store.journal import Entry, Kind

_BACK = re.compile(r"([1-9][0-9]{0,2})(?: back\b.*)?")
_UNITS = ((24 * 60, "d"), (60, "h"), (1, "min"))
_LONGEST_SUMMARY = 75
_REMEMBERED = 100
MAX_REPLAYED = 1000
"""How many later entries of its own fight an undo can reach back over."""


async def undo(rules: RulesService, caller: Caller, action: str | None) -> Reply:
    """Undo the channel's latest action, or an earlier one: a suggestion, so many actions back, or by its words."""
    if action is None:
        return await _take_back_latest(rules, caller)
    known, wanted = await _undoable(rules, caller), fold(action)
    if back := _BACK.fullmatch(wanted):
        found = [entry for entry, _ in known[int(back[1]) - 1 :]]
    else:
        found = [entry for entry, summary in known if wanted == f"#{entry.id}" or wanted in fold(summary)]
    if not found:
        raise UserError(f"No recent action that you can undo matches {quoted(action)}. Choose one of the suggestions.")
    return await _take_back(rules, caller, found[0], secret=not wanted.removeprefix("#").isdigit())


async def _take_back_latest(rules: RulesService, caller: Caller) -> Reply:
    """If the latest action cannot be undone, the refusal offers the one before it."""
    try:
        return await _take_back(rules, caller, None)
    except UserError as refusal:
        earlier = [] if type(refusal) is not UserError else (await _undoable(rules, caller))[1:2]
        if not (earlier and earlier[0][0].stamp):
            raise
        entry, summary = earlier[0]
        way_on = Button("Undo the one before", "undo", (entry.stamp or 0,))
        return tell(notice(f"{refusal} The action before it is: {summary}", Tone.BAD), way_on)


async def undo_pressed(rules: RulesService, caller: Caller, press: Press) -> Reply:
    return await _take_back(rules, caller, await _stamped(rules, caller, press))


async def undo_on_card(rules: RulesService, caller: Caller, press: Press, kind: Kind) -> Reply:
    """A card's Undo or Redo, which is told in the card."""
    return await _take_back(rules, caller, await _stamped(rules, caller, press), kind=kind, on_card=True)


async def redo(rules: RulesService, caller: Caller, press: Press | None = None) -> Reply:
    """Take back the latest undo, unless something has been done since."""
    return await _take_back(rules, caller, await _stamped(rules, caller, press) if press else None, kind="undo")


async def suggest(rules: RulesService, caller: Caller, typing: Typing) -> list[Option]:
    known = await _undoable(rules, caller)
    options = [Option(_label(back, text, entry), f"#{entry.id}") for back, (entry, text) in enumerate(known, 1)]
    return [option for option in options if fold(typing.text) in fold(option.label)][:MAX_OPTIONS]


def _label(back: int, summary: str, entry: Entry) -> str:
    minutes = int((datetime.now(UTC) - entry.at).total_seconds() // 60) if entry.at else 0
    amount, unit = next(((minutes // size, unit) for size, unit in _UNITS if minutes >= size), (0, ""))
    when = f"{amount} {unit} ago" if amount else "just now"
    return f"{back} back: {summary[:_LONGEST_SUMMARY]} ({when})"


async def _latest(rules: RulesService, caller: Caller, channel: int, kind: Kind, most: int) -> list[Entry]:
    async with rules.database.read() as tx:
        return await journal.latest(tx, caller.guild, channel, kind, most)


async def _stamped(rules: RulesService, caller: Caller, press: Press) -> Entry:
    async with rules.database.read() as tx:
        entry = await journal.by_stamp(tx, caller.guild, press.number(0))
    if entry is None:
        raise UserError("That action is no longer in the journal, so it cannot be undone.")
    return entry


async def _undoable(rules: RulesService, caller: Caller) -> list[tuple[Entry, str]]:
    """The recent actions that the caller may undo, newest first, each as they may read it."""
    campaigns = (await rules.directory.server(caller.guild)).campaigns
    running = await rules.scenes.running(caller.guild, caller.channel)
    run = running.id if running and running.runner == caller.user else 0
    known = []
    for place, entry in enumerate(await _latest(rules, caller, caller.channel, "action", _REMEMBERED)):
        if entry.encounter == run or (entry.campaign in campaigns and is_gm(campaigns[entry.campaign], caller)):
            known.append((entry, entry.summary))
        elif place == 0 and entry.user == caller.user:
            known.append((entry, entry.public_summary or "Your last action"))
    return known


async def _take_back(
    rules: RulesService,
    caller: Caller,
    chosen: Entry | None,
    *,
    kind: Kind = "action",
    secret: bool = False,
    on_card: bool = False,
) -> Reply:
    entry = chosen or next(iter(await _latest(rules, caller, caller.channel, kind, 1)), None)
    if entry is None:
        raise UserError(f"There is nothing to {'undo' if kind == 'action' else 'redo'} in this channel.")
    async with rules.database.read() as tx:
        original = await journal.by_id(tx, caller.guild, entry.detail.reverses or entry.id) or entry
        sceneless = await undoing.has_no_scene(tx, caller, original)
    if sceneless:
        return await undoing.take_back(rules, caller, entry, original)

    async def rule(scene: Scene) -> Report:
        async with rules.database.read() as tx:
            current = await journal.by_id(tx, caller.guild, entry.id)
        if current is None or current.undone:
            raise UserError(f"That has already been {'undone' if kind == 'action' else 'redone'}.")
        actions = await _latest(rules, caller, entry.channel, "action", _REMEMBERED)
        later = [action for action in actions if action.id > entry.id]
        if kind == "undo" and (later or (await _latest(rules, caller, entry.channel, kind, 1))[0].id != entry.id):
            raise UserError("Something has been done since that undo, so it can no longer be redone.")
        _require_allowed(scene, entry, later)
        if scene.saved.id and not entry.encounter:
            _carry_into_fight(scene, entry)
            return _reversal(scene, entry, original, [], [], secret=secret)
        entries = await _replayed_entries(rules, scene, original if original.encounter == entry.encounter else entry)
        heavy = scene.crowded or len(entries) > _REMEMBERED
        report = await beside_the_loop(heavy, lambda: _replay(scene, entry, original, entries, secret=secret))
        return replace(report, on_card=on_card)

    done = await rules.scenes.change(caller, rule, await _place_of(rules, caller, entry, original))
    reply = await dealt(rules, done, *([Button("Redo", "redo", (caller.stamp,))] if kind == "action" else []))
    if (leaf := original.detail.leaf) and (leaf.on_card or leaf.opens):
        return reply
    return replace(reply, retraction=Retraction(original.stamp or 0, undone=kind == "action"))


async def _place_of(rules: RulesService, caller: Caller, entry: Entry, original: Entry) -> Place:
    """The scene of an entry. One made between fights follows its characters, if they have all gone into one."""
    campaign = (await rules.directory.server(caller.guild)).campaigns.get(entry.campaign)
    async with rules.database.read() as tx:
        if entry.encounter:
            home = await encounters.by_id(tx, caller.guild, entry.encounter)
            played = home and home.document["status"] not in ("draft", "discarded")
            return Place(home.channel if home and played else entry.channel, entry.encounter)
        camped = tuple(map(int, original.detail.involved))
        found = await characters.with_sheets(tx, campaign, camped) if campaign and entry.kind == "action" else []
    fights = {character.fight for character, _ in found}
    return Place(fight) if len(fights) == 1 and (fight := fights.pop()) else Place(entry.channel, None, camped)


def _carry_into_fight(scene: Scene, entry: Entry) -> None:
    """Take back what was done to sheets between fights, on the combatants that now hold them."""
    linked = {str(combatant.character): key for key, combatant in scene.encounter.combatants.items()}
    back = (
        Change(("combatants", linked[path[1]], *path[2:]), after, before)
        for path, before, after in entry.detail.changes
        if path[1] in linked and path[2] in Sheet.model_fields
    )
    apply_what_fits(scene.ctx, map(edit_for, back))


def _require_allowed(scene: Scene, entry: Entry, later: Sequence[Entry]) -> None:
    if not scene.gm and (entry.user != scene.caller.user or later):
        raise UserError("Players can take back only their own action, and only while it is the latest. Ask the GM.")
    changes = entry.detail.changes
    reopens = any(change.path[0] == "status" and change.before != "discarded" for change in changes)
    if scene.encounter.status in ("ended", "discarded") and not reopens:
        raise UserError("That encounter is over. Reopen it first, with the button on its summary.")
    if any(action.encounter == entry.encounter for action in later) and moves_time(changes):
        raise UserError("That moved the turn on, and more has happened since. Undo the later actions first.")


async def _replayed_entries(rules: RulesService, scene: Scene, original: Entry) -> list[Entry]:
    """The scene's entries from the one in question on, or from an earlier one that was undone or redone since."""
    guild, first = scene.caller.guild, original
    async with rules.database.read() as tx:
        while True:
            entries = await journal.since(tx, first, guild, MAX_REPLAYED + 1)
            if scene.camped:
                entries = [one for one in entries if scene.encounter.combatants.keys() & set(one.detail.involved)]
            elif len(entries) > MAX_REPLAYED:
                raise UserError(
                    f"That was over {MAX_REPLAYED:,} actions ago. Use /heal, /damage or /init edit instead."
                )
            wanted = sorted({one.detail.reverses or one.id for one in entries})
            found = [await journal.by_id(tx, guild, key) for key in wanted if key < first.id]
            if (earlier := next((one for one in found if one and one.encounter == first.encounter), None)) is None:
                return entries
            first = earlier


def _step(entry: Entry, *, flipped: bool) -> Step:
    effects = entry.detail.effects
    if effects is None:
        effects = effects_behind(entry.detail.changes) if entry.kind == "action" else []
    return Step(entry.detail.changes, effects, counted=not entry.undone, counts=entry.undone == flipped)


def _replay(scene: Scene, entry: Entry, original: Entry, entries: Sequence[Entry], *, secret: bool) -> Report:
    changes = entry.detail.changes
    since = [one for one in reversed(entries) if one.id > entry.id and one.kind == "action" and not one.undone]
    if moves_time(changes) and any(moves_time(one.detail.changes) for one in since):
        raise UserError("That moved the turn on, and it has moved again from another channel. Undo that there first.")
    steps = [_step(one, flipped=one.id in (entry.id, original.id)) for one in entries]
    replayed = replay(scene.ctx, scene.saved.document, steps)
    report = _reversal(scene, entry, original, since, resume(scene.ctx, replayed), secret=secret)
    return replace(report, replayed=replayed.document)


def _reversal(
    scene: Scene, entry: Entry, original: Entry, since: Sequence[Entry], lines: Sequence[Line], *, secret: bool
) -> Report:
    """Say what was taken back, and which of the rolls made `since` stand although they may have depended on it."""
    changes = entry.detail.changes
    label = "Undone" if entry.kind == "action" else "Redone"
    involved = set(entry.detail.involved)
    affected = [one for one in since if involved & set(one.detail.involved)]
    # What was public then may tell of someone who has been hidden since.
    unseen = [combatant for combatant in scene.encounter.roster if combatant.hidden]

    def told(*, gm: bool) -> list[Line]:
        def wording(one: Entry) -> str | None:
            public = one.public_summary or ""
            tells = any(hidden.id in one.detail.involved and hidden.name in public for hidden in unseen)
            return one.summary if gm else None if tells else one.public_summary

        kept = [text for one in reversed(affected) if (text := wording(one))]
        later = listed(kept, between="; ")
        caution = [say(f"These came later, and stay as they were: {later}", label="May be affected")] if kept else []
        return [say(wording(original) or "an action", label=label), *lines, *caution]

    # Players who never saw the action, nor anyone it touched, need not hear that it is gone.
    silent = original.public_summary is None and not any(
        scene.public.sees(combatant) for combatant in scene.encounter.among(touched(changes, "lost", "conditions"))
    )
    full, public = told(gm=scene.gm), told(gm=False)
    summary = say(f"{label}: {original.summary}")
    secret = scene.gm and (secret or full != public)
    return Report(summary, full, secret=secret, announcement=() if silent else public, reverses=entry)
