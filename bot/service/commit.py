"""Making a report permanent: the document, its journal entry and the sheets, in one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.game.changes import Change, compare, touched
from bot.game.edits import with_edits
from bot.game.encounter import Combatant
from bot.game.positions.changes import settle_map
from bot.service import undoable
from bot.service.cards.log import leaf_of
from bot.service.highlights import highlights, wordings
from bot.service.maps.reckoning import reckoned
from bot.service.scene import Committed, Report, Scene
from bot.service.sheet_links import meet_arrivals, strike_camp, write_sheets, write_throughs
from bot.store import encounters, journal
from bot.store.database import Database
from bot.store.dumps import dump
from bot.store.journal import Detail, Entry, Kind

Preview: TypeAlias = Callable[[Committed], None]
"""What may be called while a commit is on its way to the disk. That may still fail, so it must change nothing."""


async def commit(database: Database, scene: Scene, report: Report, meanwhile: Preview | None) -> Committed:
    if scene.camped:
        strike_camp(scene)
    before, pure = scene.saved.document, report.by_rules and not scene.camped
    # No rule brings a character into a fight.
    arrivals = [] if pure else await meet_arrivals(database, scene, undoable.returning(report.reverses))
    mapped = scene.encounter.map is not None or before.get("map") is not None
    # What follows from the map is worked out again in a replay, so it must not be taken for an edit.
    edited = scene.encounter.model_dump(mode="json") if mapped and not pure else None
    if mapped:
        report = await _with_map_settled(scene, report)
    dumped = dump(scene.encounter, scene.saved.parts, scene.ctx.touched if pure else None)
    after = dumped.document
    changes = compare(before, after)
    hurt, fallen = _casualties(scene, changes)
    entry = _entry(scene, report, changes, fallen)
    leaf = entry.detail.leaf = leaf_of(scene, report, hurt)
    start = report.replayed or before
    entry.detail.effects = scene.ctx.effects if pure else with_edits(scene.ctx, start, edited or after)
    # A draft or a sheet can be edited from anywhere, and is undone from where the command was typed.
    channel, done = scene.caller.channel, Committed(scene, report, changes, hurt, leaf)
    # Nearly every report is of this plain kind, whose writes can share a commit with those of other channels.
    if scene.saved.id and not (arrivals or report.reverses or report.also):
        scene.saved, swap = encounters.revision(scene.saved, dumped)
        steps = [swap, *write_throughs(scene, before, changes), journal.appending(scene.saved, channel, entry)]
        await database.write_shared(scene.caller.claim, steps, meanwhile and partial(meanwhile, done))
        return done
    async with database.write(scene.caller.claim) as tx:
        if not scene.camped:
            scene.saved = await encounters.save(tx, scene.saved, after)
        await write_sheets(tx, scene, before, changes, arrivals)
        records = (await report.also(tx) if report.also else None) or []
        if report.reverses:
            records, _ = await undoable.take_back(tx, scene.caller, report.reverses)
        entry.detail.records = undoable.packed(records)
        await journal.append(tx, scene.saved, channel, entry)
        if report.reverses:
            await journal.mark(tx, report.reverses.id, undone=True)
            if report.reverses.detail.reverses:
                await journal.mark(tx, report.reverses.detail.reverses, undone=False)
    return done


async def _with_map_settled(scene: Scene, report: Report) -> Report:
    """The report, with whoever came into sight."""
    lines = await reckoned(scene.encounter, settle_map, scene.ctx)
    if not lines:
        return report
    told = None if report.announcement is None else (*report.announcement, *lines)
    return replace(report, facts=[*report.facts, *lines], announcement=told)


def _casualties(scene: Scene, changes: Sequence[Change]) -> tuple[list[Combatant], list[Combatant]]:
    """Those whose health changed, and those of them who have just been defeated."""
    hurt, fallen = [], []
    for combatant in scene.encounter.among(touched(changes, "lost", "stats", "conditions")):
        earlier = Combatant.model_validate(scene.saved.document["combatants"][combatant.id])
        was, now = scene.ruleset.health(earlier), scene.ruleset.health(combatant)
        if was != now:
            hurt.append(combatant)
        if now.defeated and not was.defeated:
            fallen.append(combatant)
    return hurt, fallen


def _entry(scene: Scene, report: Report, changes: list[Change], fallen: Sequence[Combatant]) -> Entry:
    kind: Kind = "action" if report.undoable(changes) else "roll"
    if report.reverses:
        kind = "undo" if report.reverses.kind == "action" else "redo"
    detail = Detail(
        game=scene.encounter.game,
        dice=scene.ctx.dice.drawn,
        involved=list(dict.fromkeys([combatant.id for combatant in report.involved] + touched(changes))),
        highlights=list(highlights(scene, report, changes, fallen)),
        reverses=report.reverses and report.reverses.id,
    )
    # Passed in above, each would be validated and built again.
    detail.changes = changes
    summary, public = wordings(scene, report.summary)
    known = report.announcement != () and scene.encounter.status != "draft"
    return Entry(scene.caller.stamp, scene.caller.user or None, kind, summary, public if known else None, detail)
