"""What each modifier does to dice on the table."""

from collections.abc import Callable
from operator import attrgetter

from bot.dice.results import Throw
from bot.dice.syntax import OPEN_HIGH, OPEN_LOW, Clamp, Compound, Explode, Modifier, Reroll, Select

Draw = Callable[[], int]
"""Rolls one more die of the term's kind."""

_VALUE = attrgetter("value")


def apply(modifier: Modifier, throws: list[Throw], draw: Draw) -> list[Throw]:
    """Change the throws that still count, and return them all, along with any that were added."""
    if isinstance(modifier, Explode):
        return _explode(modifier, throws, draw)
    if isinstance(modifier, Reroll):
        return _reroll(modifier, throws, draw)
    kept = [throw for throw in throws if not (throw.dropped or throw.rerolled)]
    if isinstance(modifier, Select):
        _select(modifier, kept)
    elif isinstance(modifier, Clamp):
        for throw in kept:
            if not modifier.low <= throw.value <= modifier.high:
                throw.value = modifier.apply(throw.value)
    else:
        on, low = (modifier.on, range(0)) if isinstance(modifier, Compound) else (OPEN_HIGH, OPEN_LOW)
        for throw in kept:
            if throw.value in on or throw.value in low:
                _compound(throw, on, -1 if throw.value in low else 1, draw)
    return throws


def _select(modifier: Select, kept: list[Throw]) -> None:
    survivors = modifier.survivors(len(kept))
    kept.sort(key=_VALUE)
    for throw in kept[: survivors.start] + kept[survivors.stop :]:
        throw.dropped = True


def _explode(modifier: Explode, throws: list[Throw], draw: Draw) -> list[Throw]:
    table = []
    for throw in throws:
        table.append(throw)
        face = throw.value
        while face in modifier.on and throw.kept:
            throw.exploded = True
            face = draw()
            throw = Throw(face, face - modifier.penalty)
            table.append(throw)
    return table


def _reroll(modifier: Reroll, throws: list[Throw], draw: Draw) -> list[Throw]:
    table = []
    for throw in throws:
        table.append(throw)
        while throw.value in modifier.on and throw.kept:
            throw.rerolled = True
            face = draw()
            throw = Throw(face, face)
            table.append(throw)
            if modifier.once:
                break
    return table


def _compound(throw: Throw, on: range, direction: int, draw: Draw) -> None:
    faces = [draw()]
    while faces[-1] in on:
        faces.append(draw())
    throw.exploded = True
    throw.added += tuple(direction * face for face in faces)
    throw.value += direction * sum(faces)
