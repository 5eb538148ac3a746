"""What an import took from a file, and what it left."""

from collections.abc import Sequence

from discord import Embed

from bot.embeds.text import Tone, card, clip, escape, plural
from bot.game.names import listed

_NAMED = 15


def sheets_card(noun: str, added: Sequence[str], replaced: Sequence[str], ignored: Sequence[str], hint: str) -> Embed:
    """`hint` is plain text that says what to do next."""
    groups = (("Added", added), ("Replaced", replaced))
    lines = [f"**{label}** {escape(listed(names, _NAMED))}" for label, names in groups if names]
    title = f"Imported {plural(len(added) + len(replaced), noun)}"
    return card(title, [*lines, *ignored_lines(ignored), escape(hint)], tone=Tone.GOOD)


def ignored_lines(columns: Sequence[str]) -> list[str]:
    return [f"**Ignored columns** {escape(listed((clip(title, 30) for title in columns), 25))}"] if columns else []
