"""How modifiers stack, and the scores and defences that they add up to."""

from collections.abc import Iterable, Set

from bot.game.conditions import modifiers_from
from bot.game.encounter import Combatant
from bot.game.modifiers import Defence, Modifier, Stack
from bot.game.sheet import Sheet
from bot.rulesets.raiders3d6.creatures import nature
from bot.rulesets.raiders3d6.vocabulary import CONDITIONS, On, When

HIDING = "hiding"
"""The note on a concealment that fools only its sources."""


def stack(modifiers: Iterable[Modifier]) -> Stack:
    """Of bonuses that share a kind only the best counts. Penalties, and bonuses of no kind, all do."""
    every, applied, suppressed = [], [], []
    best: dict[str, int] = {}
    for modifier in modifiers:
        if modifier.amount:
            every.append(modifier)
            if modifier.kind and modifier.amount > best.get(modifier.kind, 0):
                best[modifier.kind] = modifier.amount
    for modifier in every:
        if not modifier.kind or modifier.amount < 0:
            applied.append(modifier)
        elif best.get(modifier.kind) == modifier.amount:
            applied.append(modifier)
            del best[modifier.kind]
        else:
            suppressed.append(modifier)
    return Stack(tuple(applied), tuple(suppressed))


def height(sheet: Sheet) -> Modifier:
    return Modifier("height", sheet.stat("height"))


def offence(sheet: Sheet, score: str) -> list[Modifier]:
    """PA or MA, and whatever changes the score itself."""
    return [Modifier(score.upper(), sheet.stat(score)), *modifiers_from(CONDITIONS, sheet, On.OFFENCE)]


def base_defence(sheet: Sheet, score: str) -> int:
    return 10 + sheet.stat("height") + sheet.stat(score)


def defence(
    defender: Combatant,
    score: str,
    against: Combatant,
    circumstances: Set[str] = frozenset(),
    extra: Iterable[Modifier] = (),
) -> Defence:
    """PD or MD as it stands against one opponent."""
    modifiers = [*extra, *nature(defender).modifiers(On.DEFENCE, secret=True)]
    if defender.conditions:
        concealed = {name for name in (When.CLOAKED, When.INVISIBLE) if _fools(defender, name, against)}
        modifiers[:0] = modifiers_from(CONDITIONS, defender, On.DEFENCE, circumstances | concealed)
    return Defence(score.upper(), base_defence(defender, score), stack(modifiers))


def _fools(bearer: Combatant, concealment: str, onlooker: Combatant) -> bool:
    held = bearer.conditions.get(concealment)
    return held is not None and (held.note != HIDING or onlooker.id in held.sources)
