"""The one renderer of attacks, for every game."""

from collections.abc import Sequence

from bot.embeds.text import Tone, bold, escape, signed
from bot.embeds.working import crowd_name, defence_text, lines_text, roll_text, stack_text
from bot.game.facts import Attack, Outcome, Verdict
from bot.game.modifiers import Stack
from bot.game.names import listed, spanned
from bot.game.view import View
from bot.values import value

UNSEEN = "Something"
_TONES = {Verdict.CRITICAL: Tone.GREAT, Verdict.HIT: Tone.GOOD, Verdict.CAUGHT: Tone.GOOD}
_FACE_TO_FACE = (": 1 square", ": same zone")
"""When the map has no more to say than this, it is not worth a line for each of a horde."""


@value
class Told:
    """The makings of an embed: a plain-text title and lines of markdown."""

    title: str | None
    lines: list[str]
    tone: Tone = Tone.PLAIN


def tell_attacks(view: View, attacks: Sequence[Attack]) -> Told | None:
    """One attack in full, or a horde's in brief. None if the audience can see none of the targets."""
    seen, tone = [], Tone.QUIET
    for attack in attacks:
        outcomes = [outcome for outcome in attack.outcomes if view.sees(outcome.target)]
        if outcomes or _stands_alone(view, attack):
            seen.append((attack, outcomes))
        for outcome in outcomes:
            tone = tone if tone is Tone.GREAT else _TONES.get(outcome.verdict, tone)
    if not seen:
        return None
    title, lines = _horde(view, seen) if len(seen) > 1 else _single(view, *seen[0])
    return Told(title, lines, tone)


def _stands_alone(view: View, attack: Attack) -> bool:
    """Whether an attack is told even with no target in sight."""
    return view.sees(attack.attacker) if attack.area else not attack.outcomes


def _single(view: View, attack: Attack, outcomes: list[Outcome]) -> tuple[str, list[str]]:
    known = view.sees(attack.attacker)
    who, weapon = (attack.attacker.name, f" with {attack.weapon}") if known else (UNSEEN, "")
    if not outcomes:
        return f"{who} attacks{weapon}", []
    if len(outcomes) == 1:
        (outcome,) = outcomes
        lines = [*_compared(view, outcome, known), *_working(view, outcome, known), *_effects(view, [outcome])]
        return f"{who} attacks {outcome.target.name}{weapon}: {outcome.result.upper()}", lines
    rolls = {outcome.roll for outcome in outcomes if outcome.roll}
    shared_roll = next(iter(rolls)) if len(rolls) == 1 else None
    workings = [_working(view, outcome, known) for outcome in outcomes]
    with_any = [working for working in workings if working]
    shared = [line for line in with_any[0] if all(line in working for working in with_any)] if with_any[1:] else []
    lines = [f"**Attack** {roll_text(shared_roll) if known else shared_roll.total}"] if shared_roll else []
    lines += shared
    for outcome, working in zip(outcomes, workings, strict=True):
        versus = f" vs {defence_text(view, outcome.target, outcome.defence)}" if outcome.defence else ""
        lines.append(f"{bold(outcome.target.name)}: {_result(outcome, versus if shared_roll else '')}")
        own = [*([] if shared_roll else _compared(view, outcome, known)), *working]
        lines += [f"↳ {line}" for line in own if line not in shared]
    targets = listed(spanned(outcome.target.name for outcome in outcomes), 2)
    return f"{who} attacks {targets}{weapon}", lines + _effects(view, outcomes)


def _horde(view: View, seen: list[tuple[Attack, list[Outcome]]]) -> tuple[str, list[str]]:
    every = [outcome for _, outcomes in seen for outcome in outcomes]
    stacks = [o.roll.stack for attack, outcomes in seen for o in outcomes if o.roll and view.sees(attack.attacker)]
    first = stacks[0].applied if stacks else ()
    common = Stack(tuple(modifier for modifier in first if all(modifier in stack.applied for stack in stacks)))
    weapons = dict.fromkeys(attack.weapon for attack, _ in seen if view.sees(attack.attacker))
    lines = [f"**With** {escape(listed(weapons))}"] if weapons else []
    if common.applied:
        lines.append(
            f"**Each adds** {stack_text(common)}" + (f" = {signed(common.total)}" if common.applied[1:] else "")
        )
    for target in {outcome.target.id: outcome.target for outcome in every}.values():
        aimed = [(attack, o) for attack, outcomes in seen for o in outcomes if o.target is target]
        defence = aimed[0][1].defence
        lines.append(
            f"**At {escape(target.name)}**" + (f", vs {defence_text(view, target, defence)}" if defence else "")
        )
        lines += [_brief(view, attack, outcome, common) for attack, outcome in aimed]
    hits = sum(outcome.verdict in _TONES for outcome in every)
    known = [attack.attacker for attack, _ in seen if view.sees(attack.attacker)]
    who = crowd_name(view, known) if known else "Unseen foes"
    return f"{who} attack: {hits} of {len(every)} hit", lines + _effects(view, every)


def _brief(view: View, attack: Attack, outcome: Outcome, common: Stack) -> str:
    if not view.sees(attack.attacker):
        return f"{UNSEEN}: {_result(outcome)}"
    rolled = ""
    if roll := outcome.roll:
        own = Stack(tuple(one for one in roll.stack.applied if one not in common.applied), roll.stack.suppressed)
        terms = (escape(roll.dice), signed(common.total) if common.applied else "", stack_text(own))
        rolled = f"{' '.join(filter(None, terms))} = {roll.total}, "
    telling = (line for line in outcome.working if not (line.label == "Map" and line.parts[-1] in _FACE_TO_FACE))
    working = "; ".join(text.removesuffix(".") for text in lines_text(view, telling))
    return f"{escape(attack.attacker.name)}: {rolled}{bold(outcome.result)}" + (f"\n↳ {working}" if working else "")


def _result(outcome: Outcome, versus: str = "") -> str:
    return escape(outcome.result) + versus + ("" if outcome.damage is None else f", {outcome.damage} damage")


def _compared(view: View, outcome: Outcome, attacker_known: bool) -> list[str]:
    if outcome.roll is None:
        return []
    versus = f" vs {defence_text(view, outcome.target, outcome.defence)}" if outcome.defence else ""
    return [f"**Attack** {roll_text(outcome.roll) if attacker_known else outcome.roll.total}{versus}"]


def _working(view: View, outcome: Outcome, attacker_known: bool) -> list[str]:
    if attacker_known:
        return lines_text(view, outcome.working)
    return [] if outcome.damage is None else [f"**Damage** {outcome.damage}"]


def _effects(view: View, outcomes: Sequence[Outcome]) -> list[str]:
    if not (effects := [line for outcome in outcomes for line in outcome.effects]):
        return []
    plain = dict.fromkeys(lines_text(view, (line for line in effects if not line.label)))
    labelled = dict.fromkeys(lines_text(view, (line for line in effects if line.label)))
    return [*([f"**Effects** {'; '.join(plain)}"] if plain else []), *labelled]
