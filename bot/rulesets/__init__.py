"""The games. Each folder here is one, and is found by being here."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module

from bot.game.names import pick
from bot.game.ruleset import Ruleset


@cache
def ruleset(key: str) -> Ruleset:
    """The game in the folder of that name."""
    game: Ruleset = import_module(f"{__name__}.{key}").RULESET
    return game


@cache
def games() -> Mapping[str, Ruleset]:
    """Every game, by key."""
    return {folder.name: ruleset(folder.name) for folder in pkgutil.iter_modules(__path__) if folder.ispkg}


def find_game(typed: str) -> Ruleset:
    """The game that somebody means, by key, title or alias."""
    titles = {name: game for game in games().values() for name in (game.book.title, *game.book.aliases)}
    return pick(typed, {**games(), **titles}, "game")
