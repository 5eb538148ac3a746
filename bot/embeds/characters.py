"""Characters and the bestiary's creatures, outside the flow of a fight."""

from collections.abc import Sequence

from discord import Embed

from bot.embeds.sheets import sheet_lines, status_card, with_portrait
from bot.embeds.text import MAX_DESCRIPTION, Tone, bold, card, escape, fit, mention
from bot.game.encounter import Combatant
from bot.game.ruleset import Ruleset
from bot.game.sheet import Sheet
from bot.game.view import View


def new_card(game: Ruleset, sheet: Sheet, recipient: int | None, *, blank: bool) -> Embed:
    """`recipient` is the player, if somebody else made the character for them."""
    lines = [f"{mention(recipient)} now plays {bold(sheet.name)}."] if recipient else []
    if blank:
        return card(None, [f"New character: {bold(sheet.name)}", *lines], tone=Tone.GOOD)
    doubts = [f"⚠️ {escape(doubt)}."] if (doubt := game.doubt(sheet)) else []
    lines += [*sheet_lines(game, sheet), *doubts, "`/init join` enters a fight."]
    return with_portrait(card(f"New character: {sheet.name}", lines, tone=Tone.GOOD, footer=game.book.title), sheet)


def step_card(game: Ruleset, sheet: Sheet, step: str, advice: str) -> Embed:
    """A sheet as it grows, over the step that its player is on."""
    lines = [*sheet_lines(game, sheet), "", bold(step), escape(advice)]
    return with_portrait(card(sheet.name, lines, footer=f"{game.book.title} · saved as you go"), sheet)


def finished_card(game: Ruleset, sheet: Sheet) -> Embed:
    lines = [*sheet_lines(game, sheet), "`/init join` enters a fight, and `/shop list` shows what is for sale."]
    return with_portrait(card(f"{sheet.name} is ready", lines, tone=Tone.GOOD, footer=game.book.title), sheet)


def character_card(view: View, character: Combatant, fight: int | None) -> Embed:
    """`fight` is the channel where the character is fighting."""
    embed = status_card(view, character, "")
    if fight:
        embed.description = fit([f"Fighting in <#{fight}>", *(embed.description or "").split("\n")], MAX_DESCRIPTION)
    return embed


def characters_card(campaign: str, rows: Sequence[tuple[str, Ruleset, int | None, bool]], footer: str | None) -> Embed:
    """Each row is a name, a game, a player, and whether it is that player's active character."""
    lines = [
        f"{bold(name)}{' (active)' * active} · {escape(game.book.title)} · {mention(player) if player else 'no player'}"
        for name, game, player, active in rows
    ]
    return card(f"Characters of {campaign}", lines or ["None yet. Make one with `/character create`."], footer=footer)


def creature_card(game: Ruleset, sheet: Sheet, news: str | None = None) -> Embed:
    lines = [*sheet_lines(game, sheet), "`/init add` with this name brings it into a fight."]
    title, tone = (f"{news}: {sheet.name}", Tone.GOOD) if news else (sheet.name, Tone.PLAIN)
    return with_portrait(card(title, lines, tone=tone, footer=game.book.title), sheet)


def bestiary_card(game: Ruleset, sheets: Sequence[Sheet], footer: str | None) -> Embed:
    lines = [f"{bold(sheet.name)} {escape(game.stats.line(sheet)[:50])}" for sheet in sheets]
    empty = "Empty. Fill it with `/bestiary add`, `/bestiary import` or the save option of `/init add`."
    return card(f"Bestiary for {game.book.title}", lines or [empty], footer=footer)
