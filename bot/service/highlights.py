"""The moments of an action that a recap may tell."""

from collections.abc import Iterable, Iterator, Sequence

from bot.game.changes import Change, touched
from bot.game.effects import Propose, Refund
from bot.game.encounter import Combatant
from bot.game.facts import Attack, Line, Secret, Verdict, say
from bot.service.scene import Report, Scene
from bot.store.journal import Highlight, HighlightKind

_LONGEST = 200


def highlights(
    scene: Scene, report: Report, changes: Sequence[Change], fallen: Sequence[Combatant]
) -> Iterator[Highlight]:
    def highlight(kind: HighlightKind, line: Line) -> Highlight:
        text, public = wordings(scene, line)
        return Highlight(kind=kind, text=text, public=public)

    if undone := report.reverses:
        # An undone entry's own falls go with it. Those of later hits stay in theirs, so they are taken back here.
        own = {one.text for one in undone.detail.highlights if one.kind == "fell"}
        revived = _revived(scene, touched(changes, "lost") if undone.kind == "action" else ())
        yield from (one for one in (highlight("spared", say(who)) for who in revived) if one.text not in own)
        return
    if scene.saved.document["status"] == "discarded" and scene.encounter.status == "running":
        yield highlight("fight", say(scene.encounter.name or "An encounter"))
    for line in _criticals(scene, report):
        yield highlight("critical", line)
    if scene.encounter.status != "draft":
        for combatant in fallen:
            yield highlight("fell", say(combatant))
        if refunded := {one.who for one in scene.ctx.effects if isinstance(one, Refund)}:
            yield from (highlight("spared", say(combatant)) for combatant in _revived(scene, refunded))
    yield from report.highlights


def wordings(scene: Scene, line: Line) -> tuple[str, str | None]:
    """A line as a GM reads it, and as players do, if they may."""
    public = scene.public.words(line)
    alike = public is not None and Secret not in map(type, line.parts)
    whole = (public if alike else scene.omniscient.words(line)) or ""
    return whole[:_LONGEST], public and public[:_LONGEST]


def _criticals(scene: Scene, report: Report) -> Iterator[Line]:
    """Those of attacks, and those entered afterwards from a book's table, which stand as lines of their own."""
    entered = []
    for fact in report.facts:
        if isinstance(fact, Attack):
            for outcome in fact.outcomes:
                if outcome.verdict is Verdict.CRITICAL:
                    yield say(fact.attacker, " on ", outcome.target, f" with {fact.weapon}")
        elif isinstance(fact, Line) and fact.label == "Critical":
            entered.append(fact)
    if not (entered and report.actors):
        return
    # An offer to settle a critical follows one that has been counted already.
    if not any(isinstance(one, Propose) and one.offer is None and "critical" in one.act for one in scene.ctx.effects):
        struck = {part.id: part for line in entered for part in line.parts[:1] if isinstance(part, Combatant)}
        yield from (say(report.actors[0], " on ", target) for target in struck.values())


def _revived(scene: Scene, ids: Iterable[str]) -> Iterator[Combatant]:
    """Those of them whom a hit had felled, until a reaction or an undo took enough back."""
    for combatant in scene.encounter.among(ids):
        earlier = Combatant.model_validate(scene.saved.document["combatants"][combatant.id])
        if scene.ctx.defeated(earlier) and not scene.ctx.defeated(combatant):
            yield combatant
