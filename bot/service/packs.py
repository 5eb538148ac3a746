"""What each character of a campaign holds that the rules can use. Every attack asks, so it is kept in memory."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import TypeAlias

from bot.game.encounter import Combatant
from bot.game.holding import MAX_IN_HAND, equip
from bot.game.sheet_rules import SheetRules
from bot.game.treasure import Item
from bot.recent import Recent
from bot.store import items
from bot.store.campaigns import Campaign
from bot.store.database import Database

Pack: TypeAlias = Sequence[tuple[Item, int]]

_CHARACTER = attrgetter("character")


class Packs:
    def __init__(self, database: Database, seconds: float) -> None:
        self._database = database
        self._servers: Recent[int, dict[int, Mapping[int, Pack]]] = Recent(2000, seconds)

    async def equip(self, campaign: Campaign, game: SheetRules, combatants: Iterable[Combatant]) -> None:
        """Hand each character among the combatants its items."""
        if not (characters := list(filter(_CHARACTER, combatants))):
            return
        # If the server is forgotten during the read, what was read goes into a dictionary that nobody keeps.
        if (known := self._servers.get(campaign.guild)) is None:
            known = self._servers.put(campaign.guild, {})
        if campaign.id not in known:
            async with self._database.read() as tx:
                known[campaign.id] = await items.usable(tx, campaign, MAX_IN_HAND)
        for combatant in characters:
            if (pack := known[campaign.id].get(combatant.character or 0, ())) or combatant.held:
                equip(game, combatant, pack)

    def forget(self, guild: int) -> None:
        """Call this once a change to a server's ledgers or items is committed."""
        self._servers.pop(guild)
