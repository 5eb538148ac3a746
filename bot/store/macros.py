"""Saved rolls: each user's own, and those shared with a campaign."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, delete, or_, select

from bot.game.names import fold
from bot.store.campaigns import Campaign
from bot.store.database import Conflict, Tx
from bot.store.schema import macros


@dataclass(frozen=True)
class Macro:
    """`author` is the user who saved it, if that is known."""

    id: int
    name: str
    expression: str
    author: int | None
    shared: bool


async def within_reach(tx: Tx, user: int, campaign: Campaign | None) -> list[Macro]:
    """The user's own macros, then the campaign's, each in order of name."""
    reach: list[ColumnElement[bool]] = [and_(macros.c.campaign_id.is_(None), macros.c.user_id == user)]
    if campaign:
        reach.append(macros.c.campaign_id == campaign.id)
    query = select(macros).where(or_(*reach)).order_by(macros.c.campaign_id.is_not(None), macros.c.key)
    return [
        Macro(row.id, row.name, row.expression, row.user_id, shared=row.campaign_id is not None)
        for row in await tx.execute(query)
    ]


async def add(tx: Tx, user: int, campaign: Campaign | None, name: str, expression: str) -> None:
    """Store a macro of the campaign's, or with no campaign one of the user's own."""
    columns = {"user_id": user, "name": name, "key": fold(name), "expression": expression}
    await tx.execute(macros.insert(), columns | (campaign.owns if campaign else {}))


async def remove(tx: Tx, macro: Macro) -> None:
    """Raises `Conflict` if it has been replaced or removed since it was read."""
    if (await tx.execute(delete(macros).where(macros.c.id == macro.id))).rowcount != 1:
        raise Conflict
