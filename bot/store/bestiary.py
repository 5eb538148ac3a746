"""A campaign's templates for foes."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from bot.game.names import fold
from bot.game.sheet import Sheet
from bot.store.campaigns import Campaign
from bot.store.database import Tx
from bot.store.schema import creatures


async def names(tx: Tx, campaign: Campaign, game: str) -> list[str]:
    query = select(creatures.c.name).where(creatures.c.campaign_id == campaign.id, creatures.c.game == game)
    return list(await tx.scalars(query.order_by(creatures.c.key)))


async def named(tx: Tx, campaign: Campaign, game: str, wanted: Sequence[str]) -> dict[str, Sheet]:
    """The creatures that have these names, by folded name."""
    query = select(creatures.c.key, creatures.c.sheet).where(
        creatures.c.campaign_id == campaign.id,
        creatures.c.game == game,
        creatures.c.key.in_([fold(name) for name in wanted]),
    )
    return {row.key: Sheet.model_validate_json(row.sheet) for row in await tx.execute(query)}


async def save(tx: Tx, campaign: Campaign, game: str, sheets: Sequence[Sheet]) -> None:
    """Store creatures, replacing any that have the same names."""
    await remove(tx, campaign, game, [sheet.name for sheet in sheets])
    rows = [
        campaign.owns | {"name": sheet.name, "key": fold(sheet.name), "game": game, "sheet": sheet.model_dump_json()}
        for sheet in sheets
    ]
    await tx.execute(creatures.insert(), rows)


async def remove(tx: Tx, campaign: Campaign, game: str, unwanted: Sequence[str]) -> None:
    here = (creatures.c.campaign_id == campaign.id, creatures.c.game == game)
    await tx.execute(delete(creatures).where(*here, creatures.c.key.in_([fold(name) for name in unwanted])))
