"""Rolls, their odds and macros as embeds."""

from collections.abc import Iterable, Mapping, Sequence

from discord import Embed

from bot.dice import Odds, Pool, Result, Style, Throw, roll_lines
from bot.embeds.chart import percent
from bot.embeds.text import MAX_DESCRIPTION, Tone, bold, card, clip, code, escape, fit

CHART = "odds.png"
_MAX_NOTES = 1200
_MAX_LISTED_DICE = 200


class Markdown(Style):
    """Dice that do not count are struck out. Totals, and dice on their highest or lowest face, are bold."""

    def text(self, text: str) -> str:
        return escape(text)

    def total(self, total: int) -> str:
        return f"**{total}**"

    def die(self, pool: Pool, throw: Throw) -> str:
        text = super().die(pool, throw)
        if not throw.kept:
            return f"~~{text}~~"
        return f"**{text}**" if pool.is_highest(throw) or pool.is_lowest(throw) else text


MARKDOWN = Markdown()


def roll_card(roller: str, result: Result, label: str, remarks: Mapping[int, str], notes: Sequence[str]) -> Embed:
    """A line for each roll, followed by the game's remark on it if `remarks` has one for its place."""
    heading = f"{bold(label)}\n" if label else ""
    asides = {place: f"\n↳ {escape(remark)}" for place, remark in remarks.items()}
    lines = roll_lines(result.rolls, MARKDOWN, MAX_DESCRIPTION - len(heading) - sum(map(len, asides.values())))
    for place, aside in asides.items():
        lines[place] += aside
    embed = Embed(description=heading + "\n".join(lines), colour=int(_tone(result))).set_author(name=roller)
    return embed.set_footer(text=fit(notes, _MAX_NOTES)) if notes else embed


def odds_card(odds: Odds, difficulty: int | None, notes: Sequence[str]) -> Embed:
    """The figures, above the chart that is attached as CHART."""
    about = "" if odds.exact else "about "
    lines = []
    if difficulty is not None:
        lines.append(f"Chance of {difficulty} or more: {about}{bold(percent(odds.chance_at_least(difficulty)))}")
    if odds.success is not None:
        lines.append(f"Chance of success: {about}{bold(percent(odds.success))}")
    lines.append(f"Mean: {about}**{f'{odds.mean:z.2f}'.rstrip('0').removesuffix('.')}**")
    lines.append(f"{'Range' if odds.exact else 'Range seen'}: **{odds.lowest} to {odds.highest}**")
    embed = card(f"{'Odds' if odds.exact else 'Sampled odds'} of {odds.expression}", lines)
    embed.set_image(url=f"attachment://{CHART}")
    return embed.set_footer(text=fit(notes, _MAX_NOTES)) if notes else embed


def macro_line(name: str, expression: str) -> str:
    return f"{bold(name)} {code(clip(expression, _MAX_LISTED_DICE))}"


def macros_card(lines: Iterable[str], footer: str | None) -> Embed:
    return card("Macros", lines, footer=footer)


def _tone(result: Result) -> Tone:
    """Green or red when every test went the same way."""
    outcomes = {roll.verdict.success for roll in result.rolls if roll.verdict}
    if len(outcomes) != 1:
        return Tone.PLAIN
    return Tone.GOOD if True in outcomes else Tone.BAD
