"""Taking an action back, and making sense of what later actions have built on it."""

from collections.abc import Iterator, Sequence

from bot.errors import UserError
from bot.game.changes import Change, Document, added, removed, revert, touched, undisturbed
from bot.game.context import Context
from bot.game.encounter import Combatant, Encounter
from bot.game.facts import Line, say


def take_back(
    ctx: Context, document: Document, changes: Sequence[Change], since: Sequence[Sequence[Change]]
) -> list[Line]:
    """Make the context's encounter the document without these changes. No die is rolled, unless the turn passes.

    `since` holds the changes of each later action, oldest first.
    """
    exact = not since and undisturbed(document, changes)
    reverted = revert(document, [*_refunds(changes, since), *changes], exact=exact)
    encounter = ctx.encounter = Encounter.model_validate(reverted)
    returners = encounter.among(removed(changes))
    lines = _make_way(encounter, returners)
    if exact:
        return lines
    if set(touched(changes, "lost", "conditions")) - encounter.combatants.keys():
        lines.append(say("Those who have left the fight since are not changed"))
    ctx.ruleset.clock.slot_in(encounter, returners)
    lines += ctx.ruleset.clock.leave(ctx, encounter.among(added(changes)))
    _forget_absentees(encounter)
    return lines + [line for one in encounter.among(touched(changes)) for line in ctx.ruleset.settle(ctx, one)]


def _refunds(changes: Sequence[Change], since: Sequence[Sequence[Change]]) -> Iterator[Change]:
    """What reactions have already given back of these hits, which must not be given back twice."""
    for path, _, hit in (change for change in changes if change.path[-1] == "last_hit" and change.after):
        for later in since:
            if (answer := next((change for change in later if change.path == path), None)) is None:
                continue
            losses = (change for change in later if change.path[:3] == (*path[:2], "lost"))
            eased = [loss for loss in losses if (loss.after or 0) < (loss.before or 0)]
            if answer.before != hit or not eased:
                break
            yield from eased
            hit = answer.after


def _make_way(encounter: Encounter, returners: Sequence[Combatant]) -> list[Line]:
    """Those who come back may find their place, their character or their name taken."""
    encounter.require_room(0)
    for returner in returners:
        del encounter.combatants[returner.id]
    lines = []
    for returner in returners:
        if returner.character and any(one.character == returner.character for one in encounter.combatants.values()):
            raise UserError(f"{returner.name} has joined again since, so there is nobody to bring back.")
        if encounter.named(returner.name):
            returner.name = encounter.another(returner.name)
            lines.append(say(returner, " comes back with a number, because the name has been taken"))
        encounter.combatants[returner.id] = returner
    return lines


def _forget_absentees(encounter: Encounter) -> None:
    for combatant in encounter.combatants.values():
        for condition in combatant.conditions.values():
            condition.sources = [source.id for source in encounter.among(condition.sources)]
            if condition.expiry and condition.expiry.of not in encounter.combatants:
                condition.expiry.of = None
