"""Putting a fight back as it was, in the same objects, which is far quicker than building it again."""

from collections.abc import Iterable
from typing import Any

from bot.game.stored import State


class Checkpoint:
    """Some state as it stands now. Whatever is not `State`, a dict or a list is taken never to change."""

    def __init__(self, *roots: State) -> None:
        self._dicts: list[tuple[dict[Any, Any], dict[Any, Any]]] = []
        self._lists: list[tuple[list[Any], list[Any]]] = []
        self._states: list[tuple[State, tuple[Any, ...]]] = []
        for root in roots:
            self._note(root)

    def restore(self) -> None:
        for state, contents in self._states:
            state.filled(contents)
        for held, members in self._dicts:
            if held or members:
                held.clear()
                held.update(members)
        for listed, items in self._lists:
            listed[:] = items

    def _note(self, value: object) -> None:
        members: Iterable[object] = ()
        if isinstance(value, State):
            self._states.append((value, members := value.contents))
        elif isinstance(value, dict):
            self._dicts.append((value, dict(value)))
            members = value.values()
        elif isinstance(value, list):
            self._lists.append((value, list(value)))
            members = value
        for member in members:
            self._note(member)
