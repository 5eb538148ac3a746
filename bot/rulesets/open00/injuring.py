"""Applying what a critical says, and asking about the provisos that a sheet cannot answer."""

from dataclasses import dataclass, field
from functools import partial

from pydantic import Field

from bot.errors import UserError
from bot.game.applying import apply
from bot.game.context import Context
from bot.game.effects import Lose, Set
from bot.game.encounter import Combatant
from bot.game.facts import Line, say
from bot.game.plans import Plan, Request
from bot.game.reactions import offer, withdraw
from bot.game.sheet import Condition
from bot.game.stored import Stored
from bot.rulesets.open00.injuries import Injury, Question

ANSWERS = {"proviso yes": "Yes", "proviso no": "No"}
"""The acts that answer a question, and the labels of their buttons."""

_MOST_OPEN = 5
_ADDING_UP = ("bleeding", "injured")


class Unanswered(Stored):
    """A combatant's slot: the open questions about its criticals. The last is the one being asked."""

    questions: list[Question] = Field(default_factory=list)


@dataclass
class Harm:
    """What a blow has done so far: its `working`, the `damage` dealt, and the `effects` on its target."""

    working: list[Line] = field(default_factory=list)
    damage: int = 0
    effects: list[Line] = field(default_factory=list)

    def add(self, other: "Harm") -> None:
        self.working += other.working
        self.damage += other.damage
        self.effects += other.effects

    def lines(self, target: Combatant) -> list[Line]:
        """The harm as free-standing lines, each of which names its target."""
        return [say(target, ": ", *line.parts, label=line.label) for line in self.working] + self.effects


def injure(ctx: Context, target: Combatant, injury: Injury) -> Harm:
    """Apply an injury. The working says what was applied, and what is left to the GM."""
    harm = Harm(damage=injury.damage)
    if injury.damage:
        harm.effects.append(say(target, f" takes {injury.damage} more damage"))
        harm.effects += apply(ctx, Lose(target.id, "hp", injury.damage))
    for condition in injury.conditions:
        if _is_worse(ctx, target, condition):
            harm.effects += ctx.ruleset.afflict(ctx, target, condition)
    asked = injury.questions[:_MOST_OPEN]
    left = [*injury.left, *(f"what follows if {question.proviso}" for question in injury.questions[_MOST_OPEN:])]
    harm.working += [say(_summary(injury), label="Applied"), say("; ".join(left) or "nothing", label="Left to the GM")]
    if asked:
        harm.effects += _ask(ctx, target, [*open_questions(target), *reversed(asked)][-_MOST_OPEN:])
    return harm


def open_questions(bearer: Combatant) -> list[Question]:
    return bearer.state(Unanswered).questions if bearer.slot else []


def answer(holds: bool, ctx: Context, request: Request) -> Plan:
    """Say whether the proviso of the actor's latest critical holds, and apply what follows."""
    if not open_questions(request.actor):
        raise UserError("No critical is waiting for an answer there. Name whoever suffered it in who.")
    return Plan(request, partial(_settle, ctx, request.actor, holds=holds))


def _settle(ctx: Context, bearer: Combatant, *, holds: bool) -> list[Line]:
    *earlier, question = open_questions(bearer)
    harm = Harm([say(f"{'yes' if holds else 'no'} to “{question.proviso}”", label="Answer")])
    harm.add(injure(ctx, bearer, question.yes if holds else question.no))
    return harm.lines(bearer) + _ask(ctx, bearer, earlier)


def _ask(ctx: Context, bearer: Combatant, questions: list[Question]) -> list[Line]:
    apply(ctx, Set(bearer.id, "slot", Unanswered(questions=questions).model_dump() if questions else None))
    for act, label in ANSWERS.items():
        if questions:
            offer(ctx, bearer, act, label)
        else:
            withdraw(ctx, bearer, act)
    if not questions:
        return []
    asked = questions[-1]
    outcomes = f"If yes, {_summary(asked.yes)}. If no, {_summary(asked.no)}."
    return [say("Is this so of ", bearer, f": “{asked.proviso}”? {outcomes}", label="Not yet applied")]


def _summary(injury: Injury) -> str:
    effects = [f"{injury.damage} damage"] * bool(injury.damage) + [one.label for one in injury.conditions]
    return ", ".join(effects) or "nothing"


def _is_worse(ctx: Context, target: Combatant, new: Condition) -> bool:
    """A second injury never shortens a stun, or puts off a death."""
    old = target.conditions.get(new.name)
    if old is None or new.name in (*_ADDING_UP, "prone"):
        return not target.has("dead")
    expiry = new.expiry or ctx.ruleset.condition(new.name).expiry
    had, has = (float("inf") if ends is None else ends.left for ends in (old.expiry, expiry))
    return has < had if new.name == "dying" else has > had
