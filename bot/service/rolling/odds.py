"""Working out the odds of a roll without holding up other commands."""

import asyncio

from bot import dice
from bot.embeds.chart import draw_chart
from bot.embeds.dice import CHART, odds_card
from bot.errors import UserError
from bot.service.caller import Caller
from bot.service.reply import File, Message, Reply
from bot.service.rolling import macros
from bot.service.rolling.sheet_values import SheetValues, sheet_values
from bot.service.rules_service import RulesService

# Each running thread takes turns at the interpreter with the event loop. Two let a quick sum pass a slow one.
AT_ONCE = 2
MOST_PENDING = 30


class Oddsmaker:
    """Works in threads, AT_ONCE at a time, and refuses more while MOST_PENDING are unanswered."""

    def __init__(self, rules: RulesService) -> None:
        self._rules = rules
        self._threads = asyncio.Semaphore(AT_ONCE)
        self._pending = 0

    async def odds(self, caller: Caller, typed: str, difficulty: int | None) -> Reply:
        """The reply is public, unless it rests on stats that the channel may not know."""
        parsed = dice.parse(await macros.written_out(self._rules, caller, typed))
        sheet = await sheet_values(self._rules, caller, parsed) if parsed.stats else None
        if self._pending >= MOST_PENDING:
            raise UserError("Too many odds are being worked out just now. Try again in a few seconds.")
        self._pending += 1
        try:
            async with self._threads:
                message = await asyncio.to_thread(_work_out, parsed.text, sheet, difficulty)
        finally:
            self._pending -= 1
        return Reply(private=message) if sheet and sheet.closed else Reply(public=message)


def _work_out(expression: str, sheet: SheetValues | None, difficulty: int | None) -> Message:
    odds = dice.odds(expression, values=sheet.values if sheet else None)
    # The note on sampling or explosions is the last, and must outlast any number of notes on spelling.
    notes = [*odds.notes[-1:], *odds.notes[:-1], *([sheet.note] if sheet else [])]
    return Message([odds_card(odds, difficulty, notes)], files=[File(CHART, draw_chart(odds, difficulty))])
