"""An encounter as a document and as JSON at once. A command changes few combatants, so the rest are not made again."""

from collections.abc import Container, Mapping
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


def dump(encounter: Encounter, earlier: Parts, touched: Container[object] | None = None) -> Dump:
    """What `model_dump` would give, with the `earlier` parts of the combatants who are as they were.

    If it is known who was `touched`, the others are not even looked at.
    """
    parts = {}
    for key, combatant in encounter.combatants.items():
        part = earlier.get(key)
        if part is None or touched is None or key in touched:
            fresh = _part(key, combatant)
            if part is None or part.text != fresh.text:
                part = fresh
        parts[key] = part
    head = encounter.model_dump(mode="json", exclude=_APART)
    text = f'{to_json(head)[:-1].decode()},"combatants":{{{",".join(map(_TEXT, parts.values()))}}}}}'
    head["combatants"] = dict(zip(parts, map(_DOCUMENT, parts.values()), strict=True))
    return Dump(_IN_ORDER | head, text, parts)


def _part(key: str, combatant: Combatant) -> Part:
    document = combatant.model_dump(mode="json")
    return Part(to_json({key: document})[1:-1].decode(), document)
