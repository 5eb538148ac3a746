"""Which interactions get any further."""

from collections import OrderedDict

from discord import Interaction, InteractionType

from bot.errors import UserError
from bot.recent import Recent
from bot.service.directory import is_gm
from bot.service.reply import Message, Reply
from bot.service.rules_service import RulesService
from bot.transport.allowance import Allowance
from bot.transport.area import caller_of
from bot.transport.delivery import Delivery

# One user in one server may give this many commands at once, and so many a second after that. No thumb comes near.
BURST = 150
PER_SECOND = 5
_REMEMBERED = 5000

_SLOW_DOWN = Reply(private=Message(text="Please slow down a little. That did nothing: try again in a few seconds."))


class Gate:
    def __init__(self, rules: RulesService) -> None:
        self._rules = rules
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._allowances: Recent[tuple[int | None, int], Allowance] = Recent(10_000, 3600)

    async def admits(self, interaction: Interaction) -> bool:
        """Drop an interaction that is delivered again, and turn away a flood with a private word.

        After a restart it is the database's claims that catch a repeat.
        """
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        if interaction.type is InteractionType.autocomplete:
            return True
        key = (interaction.guild_id, interaction.user.id)
        if (allowance := self._allowances.get(key)) and allowance.take():
            return True
        if allowance and not await self._is_exempt(interaction):
            await Delivery(interaction, public=False).send(_SLOW_DOWN, saved=False)
            return False
        self._allowances.put(key, Allowance(BURST - 1, PER_SECOND))
        return True

    async def _is_exempt(self, interaction: Interaction) -> bool:
        """Whether the user is a GM here, or runs this channel's encounter. Both are nearly always in memory."""
        caller = caller_of(interaction)
        try:
            if is_gm(await self._rules.directory.campaign(caller), caller):
                return True
            running = await self._rules.scenes.running(caller.guild, caller.channel)
        except UserError:
            return False
        return running is not None and running.runner == caller.user
