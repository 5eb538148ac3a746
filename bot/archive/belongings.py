"""A character's XP and loot, as a file of sheets or a person's data holds them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, TypeAlias

from pydantic import Field

from bot.archive.section import at
from bot.errors import UserError
from bot.files.shape import check_shape
from bot.game.changes import Document
from bot.game.names import fold, new_name
from bot.game.sheet import MAX_LINE
from bot.game.stored import Stored
from bot.game.treasure import MAX_HELD, MAX_HOLDINGS, Goods, Worth
from bot.workers.parcels import Columns

Held: TypeAlias = Annotated[int, Field(ge=0, le=MAX_HELD)]


class Possession(Stored):
    name: str
    quantity: Held = 1
    value: Worth = 0
    properties: str = ""


class Belongings(Stored):
    xp: Held = 0
    gold: Held = 0
    items: list[Possession] = Field(default_factory=list, fail_fast=True)

    @property
    def goods(self) -> list[Goods]:
        things = (Goods("item", one.quantity, one.name, one.value) for one in self.items)
        return [goods for goods in (Goods("xp", self.xp), Goods("gold", self.gold), *things) if goods.amount]


def write_belongings(balances: Iterable[Columns], items: Iterable[Columns]) -> dict[int, Document]:
    """By character id, for those who hold anything."""
    properties = {(row["campaign_id"], row["key"]): row["properties"] for row in items}
    found: dict[int, Belongings] = defaultdict(Belongings)
    for row in balances:
        if row["asset"] == "item":
            line = properties.get((row["campaign_id"], row["key"]), "")
            thing = Possession(name=row["name"], quantity=row["amount"], value=row["value"], properties=line)
            found[row["holder"]].items.append(thing)
        else:
            setattr(found[row["holder"]], row["asset"], row["amount"])
    return {holder: held.model_dump() for holder, held in found.items()}


def read_belongings(written: object) -> dict[str, Belongings]:
    """By the character's folded name."""
    with at("belongings"):
        check_shape(written, values=12 * MAX_HOLDINGS, longest=2 * MAX_LINE)
        if not isinstance(written, dict):
            raise UserError("This must be an object, with a character's name for each key.")
        found = {fold(name): Belongings.model_validate(held) for name, held in written.items()}
        for thing in (thing for held in found.values() for thing in held.items):
            thing.name = new_name(thing.name, "item's name")
    return found
