"""A fight played straight against a ruleset, with scripted dice and neither Discord nor a database."""

from bot.dice import Dice, formula
from bot.game.context import Context, Request
from bot.game.encounter import Encounter, Side
from bot.game.sheet import Condition
from bot.game.terms import read_terms
from bot.rulesets import ruleset
from tests.scripted import ScriptedDice


class Fight:
    """Every step must use exactly the faces it is given, and a refused action must draw and change nothing."""

    def __init__(self, game, house_rules=None):
        self.ruleset = ruleset(game)
        self.encounter = Encounter(game=game)
        self.house_rules = house_rules or {}
        self.tables, self.creatures = {}, {}

    def run(self, rule, *faces, override=False):
        """Call `rule(ctx)` and return its facts."""
        script = ScriptedDice(*faces)
        ctx = Context(self.ruleset, self.encounter, Dice(script), self.house_rules, override)
        ctx.tables, ctx.creatures = self.tables, self.creatures
        facts = rule(ctx)
        assert not script.remaining, f"faces were left over: {script.remaining}"
        saved = self.encounter.model_dump(mode="json")
        assert Encounter.model_validate(saved).model_dump(mode="json") == saved
        return [*ctx.overruled, *facts]

    def add(
        self, name, stats=None, traits=None, weapon=None, *, initiative=None, faces=(), side=Side.ENEMY, group=None
    ):
        """Add a combatant. Given neither an initiative nor faces to roll one with, it goes last."""
        sheet = self.ruleset.new_sheet(name, stats, traits, {"Weapon": weapon} if weapon else None)
        combatant = self.encounter.add(sheet, side=side)
        combatant.initiative = -combatant.number if initiative is None and not faces else initiative
        combatant.group = group
        self.run(lambda ctx: self.ruleset.clock.enter(ctx, [combatant]), *faces)
        return combatant

    def do(self, action, actor, *targets, faces=(), override=False, weapon=None, situation=None, **options):
        """Take one of the ruleset's actions. `options` are fields of the request; bonuses are given as text."""
        carried = actor.weapon(weapon) if weapon else next(iter(actor.arsenal), self.ruleset.unarmed(actor))
        options |= {name: formula(options[name]) for name in ("bonus", "damage_bonus") if name in options}
        for bonus in filter(None, map(options.get, ("bonus", "damage_bonus"))):
            bonus.check(self.ruleset.stats.values(actor))
        terms = read_terms(situation, self.ruleset.situations.values(), "situation")
        request = Request(actor, carried, weapon is not None, targets, situation=terms, **options)

        def act(ctx):
            before = self.encounter.model_dump(exclude={"slot": True, "combatants": {"__all__": {"slot"}}})
            try:
                return self.ruleset.actions[action](ctx, request)
            except Exception:
                after = self.encounter.model_dump(exclude={"slot": True, "combatants": {"__all__": {"slot"}}})
                assert not ctx.dice.drawn, "dice were drawn before the refusal"
                assert after == before, "the encounter changed before the refusal"
                raise

        return self.run(act, *faces, override=override)

    def next(self, *faces):
        return self.run(self.ruleset.clock.advance, *faces)

    def next_round(self, *faces):
        return self.run(self.ruleset.clock.finish_round, *faces)

    def afflict(self, target, name, **fields):
        return self.run(lambda ctx: self.ruleset.afflict(ctx, target, Condition(name=name, **fields)))

    def damage(self, target, amount, kind=None):
        return self.run(lambda ctx: self.ruleset.damage(ctx, target, amount, kind))

    def heal(self, target, amount, kind=None):
        return self.run(lambda ctx: self.ruleset.heal(ctx, target, amount, kind))

    @property
    def up(self):
        return [combatant.name for combatant in self.encounter.up]

    @property
    def order(self):
        return [combatant.name for combatant in self.ruleset.clock.order(self.encounter)]
