"""Working out damage, step by step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.game import narration
from bot.game.applying import apply
from bot.game.context import Context
from bot.game.effects import Lose
from bot.game.encounter import Combatant, Encounter
from bot.game.facts import Line, Secret, Verdict
from bot.game.modifiers import Modifier, Stack
from bot.rulesets.raiders3d6.creatures import borne, immunities, nature
from bot.values import value

Step = tuple[str, int]
"""One step of the working: what was done, and the total after it."""


@value
class Guard:
    """How a target meets damage of certain types: every weakness that matches, then its smallest resistance."""

    modifiers: tuple[Modifier, ...] = ()
    immune: bool = False

    def steps(self, total: int) -> Iterator[Step]:
        if self.immune:
            yield "immune", 0
            return
        for modifier in self.modifiers:
            total += modifier.amount
            yield written(modifier), total
        if total < 1:
            yield "at least 1", 1

    def lets_through(self, total: int) -> int:
        return 0 if self.immune else max(1, total + Stack(self.modifiers).total if self.modifiers else total)


@dataclass(slots=True)
class Harm:
    """The damage that an attack stands to deal to one target. `modifiers` are added to its dice."""

    modifiers: tuple[Modifier, ...]
    on_hit: bool
    on_miss: bool
    backstab: bool
    high_critical: bool
    light: bool
    added: int = field(init=False)

    def __post_init__(self) -> None:
        self.added = Stack(self.modifiers).total

    def total(self, verdict: Verdict, rolled: int, extra: Sequence[int]) -> int:
        """Where the `steps` end."""
        is_plain = verdict is Verdict.HIT and not self.light
        return rolled + self.added if is_plain else self.steps(verdict, rolled, extra)[-1][1]

    def follows(self, verdict: Verdict) -> bool:
        return self.on_miss if verdict is Verdict.MISS else self.on_hit

    def steps(self, verdict: Verdict, rolled: int, extra: Sequence[int]) -> list[Step]:
        """From the dice to what the target meets, starting with the sum. `extra` are the faces of a high-critical."""
        total = rolled + self.added
        steps = [("", total)]
        if verdict is Verdict.CRITICAL:
            steps.append(("x2", total := total * 2))
            if self.high_critical:
                steps.append((f"+3d6 {shown(extra)} high-critical", total := total + sum(extra)))
        if self.light:
            steps.append(("halved (light attack)", total := total // 2))
        if verdict is Verdict.MISS:
            steps.append(("halved (miss)", total := total // 2))
        return steps


def guard(encounter: Encounter, target: Combatant, types: Sequence[str]) -> Guard:
    immune_to, own = immunities(encounter, target), nature(target)
    if types and not (own.items or target.conditions):
        return Guard()
    felt = [kind for kind in types if kind not in immune_to]
    if not felt:
        return Guard(immune=True)
    weakest = min(felt, key=lambda kind: own.resist[kind])
    stone = target.stat("height") if any(rule.statue for rule in borne(target)) else 0
    modifiers = [
        *(Modifier(f"weak {kind}", own.weak[kind]) for kind in felt),
        Modifier(f"resist {weakest}", -own.resist[weakest]),
        Modifier("damage reduction", -own.reduction - stone),
    ]
    return Guard(tuple(modifier for modifier in modifiers if modifier.amount))


def suffer(ctx: Context, target: Combatant, amount: int, kind: str | None) -> list[Line]:
    """Damage from outside an attack. Only damage with a type meets weakness and resistance."""
    steps = list(guard(ctx.encounter, target, [kind]).steps(amount)) if kind and amount > 0 else []
    dealt = steps[-1][1] if steps else amount
    working = Secret(target, f" ({amount} {recount(steps)})") if steps else ""
    return [narration.hurt(target, dealt, kind, working), *apply(ctx, Lose(target.id, "hp", dealt))]


def recount_guard(target: Combatant, steps: Sequence[Step]) -> Secret:
    """What a target's own sheet did to the damage. Those who may not read it get only the result."""
    return Secret(target, f"  {recount(steps)}", f", {steps[-1][1]} taken")


def recount(steps: Sequence[Step]) -> str:
    return "  ".join(f"{done} = {total}" for done, total in steps)


def written(modifier: Modifier) -> str:
    return f"{modifier.amount:+d} {modifier.source}"


def shown(faces: Sequence[int]) -> str:
    return " ".join(f"[{face}]" for face in faces)
