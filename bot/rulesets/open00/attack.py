"""An attack: from its roll to a cell of the attack table, and from that cell to harm."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from bot.errors import UserError
from bot.game.applying import apply
from bot.game.context import Context
from bot.game.effects import Lose, Set
from bot.game.encounter import Combatant
from bot.game.facts import Attack, Fact, Outcome, Part, Secret, Verdict, say
from bot.game.modifiers import Modifier, Roll, Stack, add_up
from bot.game.names import quoted
from bot.game.plans import Plan, Request
from bot.game.positions.aims import Aim, take_aim
from bot.game.reactions import offer
from bot.game.sheet import MAX_STAT
from bot.rulesets.open00.budget import Size, cost_of
from bot.rulesets.open00.conditions import Ability
from bot.rulesets.open00.criticals import critical_bonus, inflict, offer_choice
from bot.rulesets.open00.engagement import engage
from bot.rulesets.open00.footwork import reach_of
from bot.rulesets.open00.injuring import Harm
from bot.rulesets.open00.matchup import Matchup, is_automatic, matchups
from bot.rulesets.open00.odds import odds
from bot.rulesets.open00.rolls import OpenRoll, roll_open
from bot.rulesets.open00.tables import Cell, armor_column, attack_cell, attack_table, read_cell
from bot.rulesets.open00.weapons import HIGHEST_MISS, attack_table_name, profile_of


@dataclass
class _Blow:
    """One attack's dice, each drawn when a target first needs it and then shared by the rest."""

    ctx: Context
    request: Request

    @cached_property
    def thrown(self) -> OpenRoll:
        return roll_open(self.ctx.dice, profile_of(self.request.weapon).clumsy)

    @cached_property
    def bonus(self) -> tuple[Modifier, ...]:
        return tuple(self.ctx.roll_bonus(self.request.bonus, self.request.actor))

    @cached_property
    def damage_bonus(self) -> Stack:
        return add_up(self.ctx.roll_bonus(self.request.damage_bonus, self.request.actor, "damage bonus"))

    @cached_property
    def critical_face(self) -> int:
        return self.ctx.dice.roll(100)


def attack(ctx: Context, request: Request) -> Plan:
    """Attack each target with one roll, as a Full Action."""
    aim = take_aim(ctx, request, reach_of(profile_of(request.weapon)))
    actor, against = request.actor, matchups(ctx, aim)
    if fear := actor.conditions.get("frightened"):
        for feared in (target for target in request.targets if target.id in fear.sources):
            ctx.objection(actor, " is frightened of ", feared, ", and cannot attack them.")
    cost = cost_of(ctx, actor, Size.FULL, Ability.ATTACK, *profile_of(request.weapon).demands)
    return Plan(request, partial(_swing, ctx, aim, against), cost, "harm", partial(odds, ctx, request, against))


def _swing(ctx: Context, aim: Aim, against: Sequence[Matchup]) -> Sequence[Fact]:
    request = aim.request
    actor, blow = request.actor, _Blow(ctx, request)
    if aim.surveys:
        apply(ctx, Set(actor.id, "faced", next(iter(aim.surveys))))
    if not all(matchup.automatic for matchup in against):
        # The attack's own dice come first, even if the first target needs none.
        _ = blow.thrown, blow.bonus
    return aim.told(ctx, Attack(actor, request.weapon.name, tuple(_strike(blow, matchup) for matchup in against)))


def enter_result(ctx: Context, request: Request) -> Plan:
    """Apply a cell that someone read from the book: a button's answer plus its damage bonus, or a bare `amount`."""
    target, amount = request.target, request.amount
    if request.subject:
        cell, bonus = read_cell(request.subject), add_up([Modifier("damage bonus", amount or 0)])
    else:
        cell, bonus = Cell(amount) if amount is not None and 0 <= amount <= MAX_STAT else None, Stack()
    if cell is None:
        raise UserError("Give the table's entry, like 7, 12 Lig or -. By command, give its damage, like amount:7.")
    if not cell.hits:
        return Plan(request, lambda: [say("The attack does nothing to ", target)])
    return Plan(request, lambda: _harm(_Blow(ctx, request), target, cell, bonus).lines(target))


def _strike(blow: _Blow, matchup: Matchup) -> Outcome:
    request, target = blow.request, matchup.target
    roll = None if matchup.automatic else blow.thrown.plus(Stack(matchup.stack.applied + blow.bonus))
    verdict, harm = _resolve(blow, matchup, roll)
    if not profile_of(request.weapon).ranged:
        harm.effects += engage(blow.ctx, target, request.actor)
    defence = matchup.defence if roll else None
    return Outcome(target, verdict, roll, defence, tuple(harm.working), harm.damage or None, tuple(harm.effects))


def _resolve(blow: _Blow, matchup: Matchup, roll: Roll | None) -> tuple[Verdict, Harm]:
    weapon, target = profile_of(blow.request.weapon), matchup.target
    if roll is None:
        return _read_table(blow, target, weapon.max_result, "the weapon's maximum against the helpless")
    if blow.thrown.fumbled:
        why = f"{roll.natural} is within clumsy {weapon.clumsy}: a miss, and the GM decides what goes wrong"
        return Verdict.FUMBLE, Harm([say(why, label="Fumble")])
    result = roll.total - matchup.defence.total
    if result <= HIGHEST_MISS:
        left = Secret(target, str(result), "too little")
        return Verdict.MISS, Harm([say(left, f" after DEF, and {HIGHEST_MISS} or less misses", label="Result")])
    if result > weapon.max_result:
        return _read_table(blow, target, weapon.max_result, Secret(target, f"capped from {result}", "capped"))
    return _read_table(blow, target, result, "after DEF")


def _read_table(blow: _Blow, target: Combatant, result: int, how: str | Secret) -> tuple[Verdict, Harm]:
    ctx, request = blow.ctx, blow.request
    table, name = attack_table(ctx, request.weapon), quoted(attack_table_name(request.weapon))
    column = Secret(target, f"column {armor_column(target)}", "its armor's column")
    cell = attack_cell(table, result, target)
    if cell is None:
        lack = "has no readable entry there" if table else "is not loaded"
        asked = _ask_for_cell(blow, target)
        ctx.confided.append(target)
        # Somebody has to find the row in a book, so here it is no secret.
        place = say(f"read row {result} (", how, "), ", column, label="Result")
        return Verdict.HIT, Harm([place, say(f"{name} {lack}: ", *asked, label="Table")])
    row = Secret(target, f"row {result}", "a secret row")
    harm = Harm([say(row, " (", how, "), ", column, f" of {name}: {cell}", label="Result")])
    if not cell.hits:
        return Verdict.MISS, harm
    harm.add(_harm(blow, target, cell, blow.damage_bonus))
    return Verdict.CRITICAL if cell.severity else Verdict.HIT, harm


def _ask_for_cell(blow: _Blow, target: Combatant) -> list[Part]:
    """Say how to enter the cell. An attacker has one such button, so it is offered only for a lone target."""
    request, bonus = blow.request, blow.damage_bonus
    adding: list[Part] = [", with ", bonus] if bonus.applied else []
    if len(request.targets) > 1:
        return ["enter each result with /act action:result", *adding]
    offer(
        blow.ctx,
        request.actor,
        "result",
        "Enter result",
        target=target,
        weapon=request.weapon,
        amount=max(-MAX_STAT, min(bonus.total, MAX_STAT)) or None,
        prompt="The table's entry, like 7, 12 Lig or -",
    )
    return ["enter the result with the button", *adding]


def _harm(blow: _Blow, target: Combatant, cell: Cell, bonus: Stack) -> Harm:
    ctx, weapon = blow.ctx, blow.request.weapon
    # Asked before the damage, which may itself leave the target helpless.
    chosen = is_automatic(profile_of(weapon), target)
    damage = max(0, cell.damage + bonus.total)
    added: list[Part] = [" ", bonus, f" = {damage}"] if bonus.applied else []
    harm = Harm([say(f"{cell.damage} from the table", *added, label="Damage")], damage)
    harm.effects += apply(ctx, Lose(target.id, "hp", damage))
    if cell.severity and chosen:
        harm.add(offer_choice(ctx, blow.request, target, cell.severity))
    elif cell.severity:
        harm.add(inflict(ctx, weapon, target, blow.critical_face, critical_bonus(weapon, target, cell.severity)))
    return harm
