"""An encounter as a document and as JSON at once. A command changes few combatants, so the rest are not made again."""

from collections.abc import Mapping, Set
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from pydantic_core import to_json

from bot.game.changes import Document
from bot.game.encounter import Combatant, Encounter


class Part(NamedTuple):
    """A combatant as a member of a JSON object, and as a document. Versions share it, so it may not be written on."""

    text: str
    document: Document


Parts: TypeAlias = Mapping[str, Part]

_IN_ORDER = dict.fromkeys(Encounter.model_fields)
_APART = {"combatants"}
_TEXT, _DOCUMENT = attrgetter("text"), attrgetter("document")


class Dump(NamedTuple):
    document: Document
    text: str
    parts: Parts


def dump(encounter: Encounter, earlier: Parts, touched: Set[object] | None = None) -> Dump:
    """What `model_dump` would give, with the `earlier` parts of the combatants who are as they were.

    If it is known who was `touched`, the others are not even looked at.
    """
    combatants, parts = encounter.combatants, dict(earlier)
    if list(combatants) != list(earlier):
        parts = {key: earlier.get(key) or _part(key, combatant) for key, combatant in combatants.items()}
    for key in earlier.keys() & parts if touched is None else earlier.keys() & touched & parts.keys():
        if (part := _part(key, combatants[key])).text != earlier[key].text:
            parts[key] = part
    head = encounter.model_dump(mode="json", exclude=_APART)
    text = f'{to_json(head)[:-1].decode()},"combatants":{{{",".join(map(_TEXT, parts.values()))}}}}}'
    head["combatants"] = dict(zip(parts, map(_DOCUMENT, parts.values()), strict=True))
    return Dump(_IN_ORDER | head, text, parts)


def _part(key: str, combatant: Combatant) -> Part:
    document = combatant.model_dump(mode="json")
    return Part(to_json({key: document})[1:-1].decode(), document)
