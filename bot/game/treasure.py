"""XP, gold and items, and what moves them between the party and its characters."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from bot.errors import UserError
from bot.game.names import fold
from bot.game.stored import Stored

MAX_AMOUNT = 1_000_000_000
MAX_HELD = 1_000_000_000_000
MAX_HOLDINGS = 5_000

Asset: TypeAlias = Literal["xp", "gold", "item"]
Worth: TypeAlias = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]


class Holder(NamedTuple):
    """A character, or the party."""

    id: int
    name: str


PARTY = Holder(0, "The party")


class Account(NamedTuple):
    """Where one holder keeps one thing. `key` is an item's folded name, and empty for XP and gold."""

    holder: int
    asset: Asset
    key: str


@dataclass(frozen=True)
class Goods:
    """An amount of one thing. `value` is an item's worth in gp apiece, and 0 if nobody has said."""

    asset: Asset
    amount: int
    item: str = ""
    value: int = 0

    def __str__(self) -> str:
        if self.asset == "item":
            return self.item if self.amount == 1 else f"{self.amount:,} × {self.item}"
        return f"{self.amount:,} {'XP' if self.asset == 'xp' else 'gp'}"

    @property
    def worth(self) -> int:
        """In gp."""
        return self.amount if self.asset == "gold" else self.amount * self.value

    def to(self, holder: Holder) -> "Move":
        return Move(
            holder=holder.id, who=holder.name, asset=self.asset, amount=self.amount, item=self.item, value=self.value
        )

    def out_of(self, holder: Holder) -> "Move":
        return self.to(holder).opposite


class Move(Stored):
    """A gain or a loss. `who` is the holder's name at the time; `holder` is None if an import found them gone.

    With `shop`, the item comes out of the shop's stock, or goes into it.
    """

    holder: int | None
    who: str
    asset: Asset
    amount: Annotated[int, Field(ge=-MAX_HELD, le=MAX_HELD)]
    item: str = ""
    value: Worth = 0
    shop: bool = False

    @property
    def opposite(self) -> "Move":
        return self.model_copy(update={"amount": -self.amount})

    @property
    def through_shop(self) -> "Move":
        return self.model_copy(update={"shop": True})

    @property
    def goods(self) -> Goods:
        return Goods(self.asset, abs(self.amount), self.item, self.value)


class Item(Stored):
    """What a campaign knows of an item. With a `price` it is in the shop, where a `stock` of None never runs out."""

    name: str
    properties: str = ""
    price: Worth | None = None
    stock: Annotated[int, Field(ge=0, le=MAX_HELD)] | None = None


Holdings: TypeAlias = dict[Account, Goods]


def held_by(holdings: Holdings, holder: int, *assets: Asset) -> list[Goods]:
    return [goods for account, goods in holdings.items() if account.holder == holder and account.asset in assets]


def amount_of(holdings: Holdings, holder: int, asset: Asset, item: str = "") -> int:
    goods = holdings.get(Account(holder, asset, fold(item)))
    return goods.amount if goods else 0


def after(holdings: Holdings, moves: Iterable[Move]) -> Holdings:
    """The accounts that the moves change, as they leave them. Moves that would overdraw any are all refused."""
    changed: Holdings = {}
    for move in moves:
        if move.holder is None:
            raise UserError(f"{move.who} has been deleted, so nothing was changed. Enter the correction by hand.")
        account = Account(move.holder, move.asset, fold(move.item))
        held = changed.get(account) or holdings.get(account) or Goods(move.asset, 0, move.item)
        amount = held.amount + move.amount
        if amount < 0:
            has = f"only {held}" if held.amount else f"no {move.item or ('XP' if move.asset == 'xp' else 'gold')}"
            raise UserError(f"{move.who} has {has}, and that takes {move.goods}. Nothing was changed.")
        if amount > MAX_HELD:
            raise UserError(f"{move.who} can hold at most {MAX_HELD:,} of anything. Give less.")
        changed[account] = Goods(move.asset, amount, held.item, held.value or move.value)
    if sum(goods.amount > 0 for goods in (holdings | changed).values()) > MAX_HOLDINGS:
        raise UserError(f"A campaign keeps at most {MAX_HOLDINGS:,} holdings. Drop some items with /loot spend.")
    return changed
