"""The tables that a campaign's GM has loaded."""

from collections.abc import Sequence

from sqlalchemy import select

from bot.game.names import fold
from bot.game.tables import RollTable
from bot.store.campaigns import Campaign
from bot.store.database import Tx
from bot.store.schema import roll_tables


async def named(tx: Tx, campaign: Campaign, wanted: Sequence[str]) -> dict[str, RollTable]:
    """The tables that have these names, by folded name."""
    query = select(roll_tables.c.key, roll_tables.c.document).where(
        roll_tables.c.campaign_id == campaign.id, roll_tables.c.key.in_([fold(name) for name in wanted])
    )
    return {row.key: RollTable.model_validate_json(row.document) for row in await tx.execute(query)}
