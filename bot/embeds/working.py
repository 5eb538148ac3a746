"""Rolls, modifiers and lines of fact as markdown."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from operator import attrgetter

from bot.embeds.counters import counters_text
from bot.embeds.text import bold, escape, signed
from bot.game.encounter import Combatant
from bot.game.facts import Line
from bot.game.modifiers import Defence, Modifier, Roll, Stack
from bot.game.names import listed, spanned
from bot.game.sheet import Condition
from bot.game.view import View

_SECRET = attrgetter("secret")
_PLURALS = {"is": "are", "has": "have"}


def modifiers_text(modifiers: Iterable[Modifier]) -> str:
    return " ".join([f"{signed(modifier.amount)} {modifier.source}" for modifier in modifiers])


def stack_text(stack: Stack) -> str:
    """`+2 height +3 PA`, then whatever did not stack."""
    if not (stack.applied or stack.suppressed):
        return ""
    lost = f" (did not stack: {modifiers_text(stack.suppressed)})" if stack.suppressed else ""
    return escape((modifiers_text(stack.applied) + lost).strip())


def roll_text(roll: Roll) -> str:
    """`3d6 [6] [6] [2] = 14 +2 height = 16`, with no sum that only repeats a number."""
    dice = escape(roll.dice)
    if not (roll.stack.applied or roll.stack.suppressed):
        return f"{dice} = **{roll.total}**"
    if roll.dice.count("[") > 1 or not roll.dice.endswith((f"[{roll.natural}]", f" {roll.natural}")):
        dice += f" = {roll.natural}"
    return f"{dice} {stack_text(roll.stack)} = **{roll.total}**"


def defence_text(view: View, defender: Combatant, defence: Defence) -> str:
    """`PD 8 (13 -5 down)`, or only `PD (-5 down)` for a defender whose numbers are closed."""
    if view.reads(defender):
        working = stack_text(defence.stack)
        return f"{escape(defence.name)} {defence.total}" + (f" ({defence.base} {working})" if working else "")
    applied, suppressed = filterfalse(_SECRET, defence.stack.applied), filterfalse(_SECRET, defence.stack.suppressed)
    working = stack_text(Stack(tuple(applied), tuple(suppressed)))
    return escape(defence.name) + (f" ({working})" if working else "")


def line_text(view: View, line: Line) -> str | None:
    """A line, or None if this audience may not have it."""
    if (parts := view.parts(line)) is None:
        return None
    text, plain = "", ""
    for part in parts:
        if isinstance(part, str):
            plain += part
        else:
            text += escape(plain) + (roll_text(part) if isinstance(part, Roll) else stack_text(part))
            plain = ""
    text += escape(plain)
    return f"{bold(line.label)} {text}" if line.label else text


def lines_text(view: View, lines: Iterable[Line]) -> list[str]:
    return [text for line in lines if (text := line_text(view, line))]


def crowd_name(view: View, crowd: Sequence[Combatant]) -> str:
    """Plain text: a group's name, or else a short list."""
    groups = set(map(view.group_of, crowd))
    return (crowd[1:] and len(groups) == 1 and groups.pop()) or listed(spanned(one.name for one in crowd), 2)


def health_lines(view: View, combatants: Iterable[Combatant], *, with_conditions: bool = False) -> list[str]:
    """`Orc is wounded (17/40)`, for those in sight. Those who fare alike share a line."""
    alike: dict[tuple[str, str, str], list[str]] = {}
    for combatant in filter(view.sees, combatants):
        conditions = standing_text(view, combatant) if with_conditions else ""
        alike.setdefault((*_health(view, combatant), conditions), []).append(combatant.name)
    lines = []
    for (verb, state, conditions), names in alike.items():
        said = f"{escape(listed(spanned(names)))} {_PLURALS[verb] if names[1:] else verb} {state}"
        lines.append(f"{said} · {conditions}" if conditions else said)
    return lines


def _health(view: View, combatant: Combatant) -> tuple[str, str]:
    health = view.health(combatant)
    if view.ruleset.stats.counts_up(combatant) and not health.defeated:
        so_far = f": {combatant.taken('hp')} so far" if view.reads(combatant) else ""
        return "has", f"no hp set, so damage is counted up{so_far}"
    return "is", bold(health.word) + (f" ({escape(health.numbers)})" if health.numbers else "")


def condition_text(condition: Condition, *, timed: bool = True) -> str:
    """`slowed (2 turns)`."""
    details = [detail for detail in (condition.note, _time_left(condition)) if detail and timed]
    return escape(condition.label + (f" ({', '.join(details)})" if details else ""))


def conditions_text(combatant: Combatant, *, timed: bool = True) -> str:
    return ", ".join(condition_text(condition, timed=timed) for _, condition in sorted(combatant.conditions.items()))


def standing_text(view: View, combatant: Combatant) -> str:
    """Its conditions, then its counters if the audience may read them."""
    counters = counters_text(combatant) if view.reads(combatant) else ""
    return " · ".join(filter(None, (conditions_text(combatant), counters)))


def _time_left(condition: Condition) -> str:
    if (expiry := condition.expiry) is None:
        return ""
    unit = expiry.at.partition("-")[0]
    if unit not in ("turn", "round"):
        return "until a rest" if unit == "rest" else "this encounter"
    if expiry.at == "turn-start":
        return "until next turn"
    return f"{expiry.left} {unit}{'s' * (expiry.left != 1)}" if expiry.left else f"this {unit}"
