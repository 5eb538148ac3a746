"""Damage as it reaches a creature: its resistances, its pools, and what a blow may cost it besides."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from bot.errors import UserError
from bot.game import narration
from bot.game.applying import apply
from bot.game.conditions import lift
from bot.game.context import Context
from bot.game.effects import Lose
from bot.game.encounter import Combatant
from bot.game.facts import Line, Secret, say
from bot.game.influence import bonus_for
from bot.game.names import fold, new_name, quoted
from bot.game.plans import Damage, Request
from bot.game.sheet import MAX_STAT, Condition, Expiry, Sheet
from bot.gamefiles import dying
from bot.gamefiles.burdens import FileCondition
from bot.gamefiles.format import Band, GameFile, Resistance
from bot.gamefiles.formulas import Amount, Values, read_by, sized
from bot.gamefiles.references import TARGET
from bot.gamefiles.rolls import attempt
from bot.gamefiles.rules import FileRules, rules_of
from bot.gamefiles.trials import Grade, words_of

_TRAIT = re.compile(r"(.+?):? (?:to )?(.+?)(?: damage)?")


def read_trait(file: GameFile, typed: str) -> str:
    """Any words are a trait. One that begins as a resistance does is spelled as the game will look for it."""
    trait = new_name(typed, "trait")
    if match := _TRAIT.fullmatch(fold(trait)):
        for name, resistance in file.resistances.items():
            if match[1] == name or match[1] in resistance.aliases:
                return f"{name} {match[2]}"
    if fold(trait) in file.resistances:
        raise UserError(f"{quoted(trait)} needs a type of damage after it, like {fold(trait)} fire.")
    return trait


def resistances(game: FileRules, target: Sheet, kind: str | None) -> list[tuple[str, Resistance]]:
    """The target's traits that change damage of this type, in the file's order."""
    if not (game.file.resistances and (target.traits or target.conditions)):
        return []
    traits = _traits(game, target)
    return [
        (trait, resistance)
        for name, resistance in game.file.resistances.items()
        if (trait := next((each for each in (f"{name} {kind}", f"{name} all") if each in traits), None))
    ]


def resisted(amount: int, found: Iterable[tuple[str, Resistance]], values: Values) -> int:
    for _, resistance in found:
        amount = max(resistance.damage.of(words_of(values, damage=amount)), 0)
    return amount


def is_immune(game: FileRules, target: Sheet, condition: str) -> bool:
    blocking = [name for name, resistance in game.file.resistances.items() if resistance.blocks_conditions]
    return any(f"{name} {condition}" in _traits(game, target) for name in blocking)


def pool_for(game: FileRules, kind: str | None) -> str:
    """Damage of a type that names a pool comes off that pool."""
    stat = game.stats.find(kind) if kind else None
    return stat.name if stat and stat.kind == "pool" else game.file.health


def reaching(
    ctx: Context, target: Combatant, parts: Iterable[tuple[int, str | None]], values: Values, band: Band | None = None
) -> tuple[Counter[str], list[Line]]:
    """What a weapon takes from each pool: resistances act on each type, then the band and the game on the whole."""
    game, losses, steps = rules_of(ctx), Counter[str](), []
    for amount, kind in parts:
        found = resistances(game, target, kind)
        left = resisted(amount, found, game.reading(target)) if found else amount
        steps += [f"{', '.join(trait for trait, _ in found)}: {amount} → {left}"] if found else []
        losses[pool_for(game, kind)] += left
    health = game.file.health
    for change in (band and band.damage, game.mechanics.damage.dealt):
        if change and health in losses:
            before = losses[health]
            losses[health], text = rolled(ctx, change, words_of(values, damage=before))
            if losses[health] != before or change.has_dice:
                steps.append(f"{text.replace(TARGET, '')} = {losses[health]}")
    if not steps:
        return losses, []
    why = Secret(target, f" ({'; '.join(steps)})")
    return losses, [say(target, f" takes {losses.total()}", why, label="Dealt")]


def unrolled_damage(ctx: Context, request: Request) -> Damage | None:
    """What a weapon deals when a save takes the place of its roll. Armour comes off its first type alone."""
    game, actor = rules_of(ctx), request.actor
    values, parts = game.reading(actor), list[Damage]()
    for amount, kind in game.profile(request.weapon.line).damage:
        dice, first = sized(amount, values), not parts
        deal = partial(_deal, ctx, actor, kind) if first and game.mechanics.damage.dealt else None
        parts.append(Damage(dice, read_by(dice, values), kind, partial(_taken, game, actor, kind, first), deal))
    return replace(parts[0], more=tuple(parts[1:])) if parts else None


def _deal(ctx: Context, actor: Combatant, kind: str | None, target: Combatant, amount: int) -> tuple[int, list[Line]]:
    losses, lines = reaching(ctx, target, [(amount, kind)], rules_of(ctx).reading(actor, target))
    return losses.total(), (lines or [narration.hurt(target, amount, kind)]) + wound(ctx, target, losses)


def _taken(game: FileRules, actor: Combatant, kind: str | None, first: bool, target: Combatant, amount: int) -> int:
    amount, dealt = resisted(amount, resistances(game, target, kind), game.reading(target)), game.mechanics.damage.dealt
    if not (dealt and first and pool_for(game, kind) == game.file.health):
        return amount
    if dealt.has_dice:
        raise UserError("This game rolls dice against damage, so a weapon that calls for a save has no odds.")
    return max(dealt.of(words_of(game.reading(actor, target), damage=amount)), 0)


def wound(ctx: Context, target: Combatant, losses: Mapping[str, int], *, critical: bool = False) -> list[Line]:
    """Take damage, past all resistance, off its pools."""
    game = rules_of(ctx)
    health = game.file.health
    amount, left = losses.get(health, 0), target.current(health)
    through = amount - target.temp_hp
    lines = apply(ctx, *(Lose(target.id, pool, lost) for pool, lost in losses.items()))
    if through > 0 and (rule := game.mechanics.dying):
        excess = through - max(left, 0)
        lines += dying.after_blow(ctx, target, rule, was_down=left <= 0, excess=excess, critical=critical)
    return lines + _keep_up(ctx, target, amount) if amount and target.conditions else lines


def suffer(ctx: Context, roller: Combatant, grade: Grade) -> list[Line]:
    """What the band that was reached does to whoever rolled it."""
    if grade.band is None:
        return []
    lines = []
    for pool, amount in grade.band.loses.items():
        lost, working = rolled(ctx, amount, grade.words)
        lines.append(narration.hurt(roller, lost, pool, f" ({working})" if amount.has_dice else ""))
        lines += wound(ctx, roller, {pool: lost})
    return lines + give(ctx, roller, grade.band.gives)


def give(
    ctx: Context, bearer: Combatant, names: Iterable[str], source: Combatant | None = None, expiry: Expiry | None = None
) -> list[Line]:
    given = (Condition(name=name, sources=[source.id] if source else [], expiry=expiry) for name in names)
    return [line for condition in given for line in ctx.ruleset.afflict(ctx, bearer, condition)]


def rolled(ctx: Context, amount: Amount, values: Values) -> tuple[int, str]:
    """What an amount comes to, never below 0, and its working."""
    dice = sized(amount.formula, values)
    result = dice.roll(ctx.dice, read_by(dice, values))
    return max(0, min(result.total, MAX_STAT)), result.text


def _traits(game: FileRules, target: Sheet) -> list[str]:
    return [*target.traits, *(trait for _, bearing in game.burden(target).bearings for trait in bearing.traits)]


def _keep_up(ctx: Context, bearer: Combatant, damage: int) -> list[Line]:
    """Roll for each condition that a save must keep when its bearer is hurt."""
    game, lines = rules_of(ctx), []
    for name in sorted(bearer.conditions):
        if isinstance(rule := game.conditions.get(name), FileCondition) and (upkeep := rule.part.kept_by):
            difficulty = upkeep.difficulty.of(words_of(game.reading(bearer), damage=damage))
            try:
                save = attempt(game, bearer, "save", upkeep.save, bonus=bonus_for(game, bearer, "save"))
                grade, working = (None, ["no roll"]) if save.doomed else save.in_secret(ctx.dice, difficulty)
            except UserError as refusal:
                lines.append(say(bearer, f": {refusal}", label="Save"))
                continue
            kept = bool(grade and grade.success)
            result = f": still {rule.phrase or name}" if kept else ": failed"
            lines.append(say(bearer, f"'s {upkeep.save} save: ", *working, result, label=name.capitalize()))
            lines += [] if kept else lift(ctx, bearer, name)
    return lines
