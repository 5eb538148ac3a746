"""An encounter as a document and as JSON at once. A command changes few combatants, so the rest are not made again."""

from collections.abc import Container, Mapping
from typing import NamedTuple, TypeAlias

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from bot.game.changes import Document
from bot.game.encounter import Encounter


class Part(NamedTuple):
    """A combatant as a member of a JSON object, and as a document. Versions share it, so it may not be written on."""

    text: bytes
    document: Document


Parts: TypeAlias = Mapping[str, Part]

_FIELDS = tuple(Encounter.model_fields)
_whole_of = TypeAdapter(Encounter).serializer.to_json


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
            document = combatant.model_dump(mode="json")
            text = to_json({key: document})[1:-1]
            if part is None or part.text != text:
                part = Part(text, document)
        parts[key] = part
    head = _whole_of(encounter, exclude={"combatants"})
    whole = b'%b,"combatants":{%b}}' % (head[:-1], b",".join([part.text for part in parts.values()]))
    rest = from_json(head)
    rest["combatants"] = {key: part.document for key, part in parts.items()}
    return Dump({name: rest[name] for name in _FIELDS}, whole.decode(), parts)
