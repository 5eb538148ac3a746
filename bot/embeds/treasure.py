"""Ledger lines, XP and loot."""

from collections.abc import Sequence

from bot.embeds.text import bold, escape
from bot.game.treasure import PARTY, Goods, Holder, Holdings, Move, held_by


def gain(move: Move) -> str:
    """`+40 gp`, as plain text."""
    return f"{'+' if move.amount > 0 else '−'}{move.goods}"


def moves_made(moves: Sequence[Move], holdings: Holdings) -> list[str]:
    """A line for each move, with what its holder has of that thing now."""
    lines = []
    for move in moves:
        held = (goods for goods in held_by(holdings, move.holder or 0, move.asset) if goods.item == move.item)
        left = next((goods.amount for goods in held), 0)
        lines.append(f"{bold(move.who)} {escape(gain(move))} (now {left:,})")
    return lines


def possessions(holder: Holder, holdings: Holdings, remark: str | None) -> list[str]:
    """A holder's gold and items. `remark` is what their game says of that wealth."""
    gold, items = held_by(holdings, holder.id, "gold"), held_by(holdings, holder.id, "item")
    purse, worth = sum(goods.amount for goods in gold), sum(goods.worth for goods in (*gold, *items))
    heading = f"{bold('Party purse' if holder == PARTY else holder.name)} {purse:,} gp"
    heading += f", {worth:,} gp with items" if worth != purse else ""
    return [heading + (f" ({escape(remark)})" if remark else ""), *map(_item, items)]


def _item(goods: Goods) -> str:
    worth = f" ({goods.value:,} gp{' each' if goods.amount > 1 else ''})" if goods.value else ""
    return f"· {escape(str(goods))}{worth}"
