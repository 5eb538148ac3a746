"""What happened in a stretch of play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from discord import Embed
from discord.utils import format_dt

from bot.embeds.text import bold, card, clip, escape, fit
from bot.game.treasure import Goods, Move

# Six fields of this length, a title and a footer stay within an embed's 6,000 characters.
_FIELD = 850
_NOTE = 280


@dataclass(frozen=True)
class Recap:
    """Plain text, oldest first. `dealings` has the moves of each ledger line; `partial` says that more was left out."""

    title: str
    start: datetime
    fights: Sequence[str]
    criticals: Sequence[str]
    fallen: Sequence[str]
    dealings: Sequence[Sequence[Move]]
    notes: Sequence[str]
    partial: bool


def recap_card(recap: Recap) -> Embed:
    sections = {
        "Fights": _tallied(recap.fights),
        "Criticals": _tallied(recap.criticals),
        "Who fell": [", ".join(_tallied(recap.fallen))] if recap.fallen else [],
        "XP": _experience(recap.dealings),
        "Loot": _loot(recap.dealings),
        "Notes": [f"- {clip(escape(note), _NOTE)}" for note in recap.notes],
    }
    told = {name: lines for name, lines in sections.items() if lines}
    opening = [f"From {format_dt(recap.start, 'f')}" if told else "No fights, XP, loot or notes to tell of yet."]
    footer = "There was too much to tell, so this is the latest part." if recap.partial else None
    embed = card(recap.title, opening, footer=footer)
    for name, lines in told.items():
        embed.add_field(name=name, value=fit(lines, _FIELD), inline=False)
    return embed


def _tallied(texts: Iterable[str]) -> list[str]:
    return [escape(text) + (f" (×{count})" if count > 1 else "") for text, count in Counter(texts).items()]


def _experience(dealings: Iterable[Sequence[Move]]) -> list[str]:
    earned = Counter[str]()
    for move in (move for moves in dealings for move in moves if move.asset == "xp"):
        earned[move.who] += move.amount
    return [f"{bold(who)} {amount:+,} XP" for who, amount in earned.items()]


def _loot(dealings: Iterable[Sequence[Move]]) -> list[str]:
    """What came in, what went out, and what characters were handed."""
    totals: dict[str, Counter[str]] = {"Found": Counter(), "Spent": Counter()}
    for moves in dealings:
        goods = [move for move in moves if move.asset != "xp"]
        handed = len({move.amount > 0 for move in goods}) == 2
        for move in goods:
            if not handed:
                totals["Found" if move.amount > 0 else "Spent"][move.item] += abs(move.amount)
            elif move.amount > 0:
                totals.setdefault(f"{move.who} received", Counter())[move.item] += move.amount
    return [f"{bold(label)} {_goods(total)}" for label, total in totals.items() if total]


def _goods(total: Counter[str]) -> str:
    things = (str(Goods("item" if item else "gold", amount, item)) for item, amount in sorted(total.items()))
    return clip(escape(", ".join(things)), _FIELD // 2)
