"""What an action did, as an audience may hear it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from discord import Embed

from bot.embeds.attacks import Told, tell_attacks
from bot.embeds.chart import percent
from bot.embeds.text import MAX_DESCRIPTION, Tone, bold, card, escape, fit
from bot.embeds.working import (
    defence_text,
    health_lines,
    line_text,
    lines_text,
    roll_text,
    stack_text,
)
from bot.game.encounter import Combatant
from bot.game.facts import Attack, Chances, Check, Fact, Line
from bot.game.view import View

_AFTERMATH = 900
_CHECK_TONES = {True: Tone.GOOD, False: Tone.QUIET, None: Tone.PLAIN}


def story(
    view: View,
    facts: Sequence[Fact],
    hurt: Sequence[Combatant] = (),
    footer: str | None = None,
    most: int = MAX_DESCRIPTION,
) -> Embed | None:
    """The facts, then the health of the `hurt`. None if there is nothing that this audience may be told."""
    facts = _without_echoes(view, facts, hurt)
    attacks = [fact for fact in facts if isinstance(fact, Attack)]
    checks = [fact for fact in facts if isinstance(fact, Check) and view.sees(fact.who)]
    told = (tell_attacks(view, attacks) if attacks else _tell_checks(view, checks)) or Told(None, [])
    lines: list[str] = []
    for fact in _approaches_first(facts) if attacks[1:] else facts:
        if isinstance(fact, Line):
            lines += lines_text(view, [fact])
        elif fact is next(iter(attacks or checks), None):
            lines += told.lines
        elif attacks and fact in checks:
            lines += _check_lines(view, fact, headed=True)
    aftermath = fit(health_lines(view, hurt), _AFTERMATH)
    if not (lines or told.title or aftermath):
        return None
    body = fit(lines, most - len(aftermath) - 1)
    return card(told.title, filter(None, (body, aftermath)), tone=told.tone, footer=footer and footer[:150])


def chances_card(view: View, chances: Sequence[Chances], notes: Sequence[Line]) -> Embed:
    lines = lines_text(view, notes)
    for chance in chances:
        versus = f" vs {defence_text(view, chance.target, chance.defence)}" if chance.defence else ""
        lines.append(bold(f"{chance.attacker.name} at {chance.target.name} with {chance.weapon}"))
        lines.append(f"{escape(chance.dice)} {stack_text(chance.stack)}".strip() + versus)
        lines.append(f"Hit {_percent(chance.hit)}")
        lines += [] if chance.critical is None else [f"Critical {_percent(chance.critical)}"]
        lines += [] if chance.damage is None else [f"Mean damage **{float(chance.damage):.2f}** an attack"]
        lines += map(escape, chance.notes)
    return card("Odds of the attack", lines, footer="Nothing was rolled.")


def _approaches_first(facts: Sequence[Fact]) -> list[Fact]:
    """A horde's attacks are told as one, so what each did on the way to its own must come before them all."""
    waiting = {id(fact.attacker) for fact in facts if isinstance(fact, Attack)}
    before, after = list[Fact](), list[Fact]()
    for fact in facts:
        if isinstance(fact, Attack):
            waiting.discard(id(fact.attacker))
        early = isinstance(fact, Line) and (not after or any(id(part) in waiting for part in fact.parts[:1]))
        (before if early else after).append(fact)
    return before + after


def _without_echoes(view: View, facts: Sequence[Fact], hurt: Sequence[Combatant]) -> Sequence[Fact]:
    """The facts, less any `Orc is dead` that the closing line on its health is about to say again."""
    if not (afflicted := [one for one in hurt if one.conditions and view.sees(one)]):
        return facts
    echoes = {f"{one.name} is {word}" for one in afflicted if one.has(word := view.health(one).word)}
    if not echoes:
        return facts

    def is_news(fact: Fact) -> bool:
        return not isinstance(fact, Line) or view.words(fact) not in echoes

    def trimmed(attack: Attack) -> Attack:
        outcomes = (replace(one, effects=tuple(filter(is_news, one.effects))) for one in attack.outcomes)
        return replace(attack, outcomes=tuple(outcomes))

    return [trimmed(fact) if isinstance(fact, Attack) else fact for fact in facts if is_news(fact)]


def _percent(chance: Fraction) -> str:
    exact = f" ({chance})" if 1 < chance.denominator < 100_000 else ""
    return f"**{percent(chance)}**{exact}"


def _tell_checks(view: View, checks: Sequence[Check]) -> Told | None:
    if len(checks) != 1:
        lines = [line for check in checks for line in _check_lines(view, check, headed=True)]
        return Told(None, lines) if lines else None
    (check,) = checks
    title = f"{check.who.name}'s {check.subject}" + (f": {check.verdict.upper()}" if check.verdict else "")
    return Told(title, _check_lines(view, check, headed=False), _CHECK_TONES[check.success])


def _check_lines(view: View, check: Check, *, headed: bool) -> list[str]:
    against = line_text(view, check.against) if check.against else None
    rolled = " vs ".join(filter(None, (roll_text(check.roll) if check.roll else None, against)))
    heading = bold(f"{check.who.name}'s {check.subject}") + (f": {escape(check.verdict)}" if check.verdict else "")
    return list(filter(None, (heading if headed else "", rolled)))
