"""Checking, after every command that a test gives, the two shortcuts that saving a fight takes."""

from bot.game.encounter import Encounter, Hit, Offer
from bot.game.stored import State
from bot.service import commit
from bot.service.scene_keeper import SceneKeeper
from bot.store.dumps import dump

_HAND_BACK = SceneKeeper.hand_back


def check_shortcuts(monkeypatch):
    monkeypatch.setattr(commit, "dump", _dump)
    monkeypatch.setattr(SceneKeeper, "hand_back", _hand_back)


def _dump(encounter, earlier, touched):
    """Nobody has changed but those who were touched."""
    dumped = dump(encounter, earlier, touched)
    if earlier and touched is not None:
        assert dumped.document == encounter.model_dump(mode="json")
    return dumped


def _hand_back(keeper, done):
    """The copy that the next command gets is as good as a new one: the same, and with no part in two places."""
    if done.report.by_rules and done.scene.saved.running:
        used, fresh = done.scene.encounter, Encounter.model_validate(done.scene.saved.document)
        assert used.model_dump() == fresh.model_dump()
        parts = list(map(id, _writable(used.combatants)))
        assert len(parts) == len(set(parts))
    _HAND_BACK(keeper, done)


def _writable(part):
    """Hits, offers and slots are replaced whole, and never written on."""
    if isinstance(part, State) and not isinstance(part, Hit | Offer):
        inner = [getattr(part, name) for name in part.model_fields if name != "slot"]
    elif isinstance(part, dict | list):
        inner = part.values() if isinstance(part, dict) else part
    else:
        return
    yield part
    for value in inner:
        if value and not isinstance(value, str | int):
            yield from _writable(value)
