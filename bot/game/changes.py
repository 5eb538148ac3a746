"""What an action changed in an encounter's document. Replies read it, and undo rewinds by it."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import compress
from operator import is_not, ne
from typing import Any, NamedTuple, TypeAlias, get_origin

from bot.game.encounter import Combatant, Encounter

Document: TypeAlias = dict[str, Any]

_CLOCK = frozenset({"status", "round", "step", "lap", "serial"})
_KEYED = {
    depth: frozenset(name for name, field in model.model_fields.items() if get_origin(field.annotation) is dict)
    for depth, model in ((1, Encounter), (3, Combatant))
}
"""The collections whose members come and go, by the length of their path."""


class Change(NamedTuple):
    """One value of the document before and after. None is a value that is absent."""

    path: tuple[str, ...]
    before: Any
    after: Any


def compare(before: Document, after: Document) -> list[Change]:
    """The changes from one document to another, down to a combatant's single pool, weapon or condition."""
    return _compare(before, after, ())


def touched(changes: Sequence[Change], *fields: str) -> list[str]:
    """Ids of the combatants that changed, or of those in which one of `fields` did."""
    ids: dict[str, None] = {}
    for path, _, _ in changes:
        if path[0] == "combatants" and (not fields or (len(path) > 2 and path[2] in fields)):
            ids[path[1]] = None
    return list(ids)


def moves_time(changes: Sequence[Change]) -> bool:
    """Whether the changes began or ended a turn, a round or the encounter."""
    return any(change.path[0] in _CLOCK for change in changes)


def value_at(document: Document, path: Sequence[str]) -> Any:
    return (_holder(document, path) or {}).get(path[-1])


def put(document: Document, path: Sequence[str], value: Any) -> None:
    """Write one value, or with None take it out of its collection. Nothing happens if what should hold it is gone."""
    if (holder := _holder(document, path)) is None:
        return
    if value is None and _is_keyed(path[:-1]):
        holder.pop(path[-1], None)
    else:
        holder[path[-1]] = deepcopy(value)


def _is_keyed(path: Sequence[str]) -> bool:
    return bool(path) and path[-1] in _KEYED.get(len(path), ())


def _compare(before: Document, after: Document, path: tuple[str, ...]) -> list[Change]:
    changes = []
    # Most values are as they were, and this finds the others without a step for each. Versions share their combatants.
    differs, alike = ne if path[1:] else is_not, list(before) == list(after)
    for key in compress(before, map(differs, before.values(), after.values())) if alike else before | after:
        if (old := before.get(key)) == (new := after.get(key)):
            continue
        here = (*path, key)
        if old is not None and new is not None and (_is_keyed(here) or path == ("combatants",)):
            changes += _compare(old, new, here)
        else:
            changes.append(Change(here, old, new))
    return changes


def _holder(document: Document, path: Sequence[str]) -> Document | None:
    for key in path[:-1]:
        if document.get(key) is None:
            return None
        document = document[key]
    return document
