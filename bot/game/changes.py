"""What an action changed in an encounter's document, and how to take it back."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, TypeAlias

Document: TypeAlias = dict[str, Any]

_CLOCK = frozenset({"status", "round", "step", "lap", "serial"})
_KEYED = frozenset({"stats", "lost", "weapons", "conditions", "offers"})


class Change(NamedTuple):
    """One value of the document before and after. None is a value that is absent."""

    path: tuple[str, ...]
    before: Any
    after: Any


def compare(before: Document, after: Document) -> list[Change]:
    """The changes from one document to another, down to a combatant's single pool, weapon or condition."""
    return list(_compare(before, after, ()))


def touched(changes: Sequence[Change], *fields: str) -> list[str]:
    """Ids of the combatants that changed, or of those in which one of `fields` did."""
    paths = (change.path for change in changes if change.path[0] == "combatants")
    return list(dict.fromkeys(path[1] for path in paths if not fields or (len(path) > 2 and path[2] in fields)))


def added(changes: Sequence[Change]) -> list[str]:
    """Ids of the combatants who entered the fight."""
    return [path[1] for path, before, _ in changes if len(path) == 2 and before is None]


def removed(changes: Sequence[Change]) -> list[str]:
    """Ids of the combatants who left the fight."""
    return [path[1] for path, _, after in changes if len(path) == 2 and after is None]


def moves_time(changes: Sequence[Change]) -> bool:
    """Whether the changes began or ended a turn, a round or the encounter."""
    return any(change.path[0] in _CLOCK for change in changes)


def undisturbed(document: Document, changes: Sequence[Change]) -> bool:
    """Whether everything that the changes set still stands, so that reverting them is exact."""
    return all((_holder(document, path) or {}).get(path[-1]) == after for path, _, after in changes)


def revert(document: Document, changes: Sequence[Change], *, exact: bool) -> Document:
    """A copy of the document with the changes taken back, keeping what has happened since.

    Losses, costs and ammunition go back by their difference. Other values go back only if they still stand. Unless
    the reversal is `exact`, a combatant whom the changes added stays: it must leave by the game's rules.
    """
    reverted = deepcopy(document)
    for path, before, after in changes:
        holder = _holder(reverted, path)
        # Keeping the count of joiners means that an id in a later journal entry is never given out again.
        if holder is None or (not exact and (path[0] == "joined" or (len(path) == 2 and before is None))):
            continue
        now = holder.get(path[-1])
        value = deepcopy(before) if now == after else _partly(path, before, after, now)
        if value is None and _is_keyed(path[:-1]):
            holder.pop(path[-1], None)
        else:
            holder[path[-1]] = value
    return reverted


def _is_keyed(path: Sequence[str]) -> bool:
    """Whether the value at this path is a collection whose members come and go."""
    return (len(path) == 1 and path[0] == "combatants") or (len(path) == 3 and path[2] in _KEYED)


def _compare(before: Document, after: Document, path: tuple[str, ...]) -> Iterator[Change]:
    for key in before | after:
        old, new, here = before.get(key), after.get(key), (*path, key)
        if old == new:
            continue
        if old is not None and new is not None and (_is_keyed(here) or path == ("combatants",)):
            yield from _compare(old, new, here)
        else:
            yield Change(here, old, new)


def _holder(document: Document, path: Sequence[str]) -> Document | None:
    for key in path[:-1]:
        if key not in document:
            return None
        document = document[key]
    return document


def _partly(path: Sequence[str], before: Any, after: Any, now: Any) -> Any:
    """The value once a change is taken back from under later ones."""
    match path[2] if len(path) > 2 else None:
        case "lost":
            return _back(before, after, now) or None
        case "budget" if before["opened"] == after["opened"] == now["opened"]:
            units = now["spent"] | before["spent"]
            spent = {unit: _back(*(budget["spent"].get(unit) for budget in (before, after, now))) for unit in units}
            return now | {"spent": {unit: amount for unit, amount in spent.items() if amount}}
        case "weapons" if before and after and now:
            return now | {"used": _back(before["used"], after["used"], now["used"])}
        case "weapons" if not before:
            return None
        case "conditions" if after and now:
            return _partly_condition(before, after, now)
        case _:
            return now


def _partly_condition(before: Document | None, after: Document, now: Document) -> Document | None:
    if now["value"] != after["value"]:
        value = _back(before and before["value"], after["value"], now["value"])
        return now | {"value": value} if value else None
    if set(now["sources"]) - set(after["sources"]):
        added = set(after["sources"]) - set(before["sources"] if before else ())
        return now | {"sources": [source for source in now["sources"] if source not in added]}
    return deepcopy(before)


def _back(before: Any, after: Any, now: Any) -> int:
    return max(0, int((now or 0) - (after or 0) + (before or 0)))
