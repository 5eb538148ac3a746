"""The engine's promises, in every game: choices are accepted, undo is a replay, and forecasts are exact."""

import pickle
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from typing import get_args

import pytest

from bot.dice import Dice
from bot.errors import UserError
from bot.game.applying import apply, settle
from bot.game.changes import compare
from bot.game.choices import choices, order_for, reactions
from bot.game.context import Context
from bot.game.edits import apply_what_fits, rehearsal, with_edits
from bot.game.effects import Bolster, Effect
from bot.game.encounter import Combatant, Encounter, Side
from bot.game.facts import Attack, Verdict
from bot.game.maps.layout import Layout
from bot.game.maps.lines import UNIT
from bot.game.maps.stored import SquareMap
from bot.game.maps.terrain import Terrain
from bot.game.plans import Order, Request
from bot.game.playing import perform, plan
from bot.game.positions.changes import settle_map
from bot.game.replay import Step, replay
from bot.game.revisions import raises
from bot.game.rulebook import Overlay
from bot.game.sheet import Condition
from bot.rulesets import games
from tests.rulesets.fight import Fight

ARMOURY = {
    "raiders3d6": ["5 weapon, knock, bleeding, load fast", "consumable, lesser phantom", "splash 2x2"],
    "passes20": ["damage 1d8, attack +9, inflicts dazed, uses 1 per round"],
    "ruins2d6": ["heals 1d4, recharge 5"],
}
"""Weapons that bring on the effects which no ready-made creature does."""


@pytest.fixture(params=sorted(games()))
def game(request):
    return games()[request.param]


class Bout:
    """Ready-made creatures who act at random among their choices. It keeps a journal, as the service does."""

    def __init__(self, game, seed):
        self.game, self.chance, self.steps = game, random.Random(seed), []
        self.encounter = Encounter(game=game.book.key)
        for side, presets in ((Side.PARTY, game.characters), (Side.ENEMY, game.foes)):
            for preset in self.chance.sample(list(presets.values()), 2):
                extra = {f"Extra {place}": line for place, line in enumerate(ARMOURY.get(game.book.key, ()))}
                sheet = game.new_sheet(preset.name, preset.stats, preset.traits, preset.weapons | extra)
                self.encounter.add(sheet, side=side)
        game.clock.enter(self.context(), self.encounter.roster)
        self.start = self.document

    def lay_out(self):
        """Put everyone in a small room that has both kinds of door."""
        room = SquareMap(width=5, height=4, layout=Layout(doors=(((2 * UNIT, 0), (2 * UNIT, UNIT)),)).pack())
        self.encounter.map = room.with_terrain(Terrain.DOOR, room.grid.area("C4"))
        for one, place in zip(self.encounter.roster, ("B1", "B3", "C1", "D3"), strict=True):
            one.at = place
        settle_map(self.context())
        self.start = self.document

    @property
    def document(self):
        return self.encounter.model_dump(mode="json")

    def context(self):
        dice = Dice(lambda sides: self.chance.randint(1, sides))
        return Context(self.game, self.encounter, dice, stamp=len(self.steps) + 1)

    def journal(self, rule, *, edit=False):
        ctx, before = self.context(), self.document
        rule(ctx)
        effects = with_edits(ctx, before, self.document) if edit else ctx.effects
        self.steps.append(Step(compare(before, self.document), effects, counted=True, counts=True))

    def act(self):
        """Take one choice, which must be accepted, or else move time on."""
        ctx = self.context()
        actor = self.chance.choice(self.encounter.up or self.encounter.roster)
        offered = [one for anyone in self.encounter.roster for one in reactions(ctx, anyone)]
        offered = offered if offered and self.chance.random() < 0.7 else list(choices(ctx, actor))
        assert not ctx.dice.drawn
        assert not ctx.effects
        harmful = [one for one in offered if one.purpose in ("harm", "recover", "react")]
        if (doors := [one for one in offered if one.action == "door"]) and self.chance.random() < 0.3:
            self.journal(lambda ctx: perform(ctx, order_for(self.chance.choice(doors))))
        elif (harmful or offered) and self.chance.random() < (0.85 if harmful else 0.3):
            choice = self.chance.choice(harmful if harmful and self.chance.random() < 0.7 else offered)
            self.journal(lambda ctx: perform(ctx, order_for(choice)))
        elif not self.game.clock.stalled(ctx):
            self.journal(self.game.clock.advance)

    def meddle(self):
        """Do something that a GM does by hand."""
        game, one = self.game, self.chance.choice(self.encounter.roster)
        name = self.chance.choice([*game.conditions, "marked"])

        def edit(ctx):
            one.stats["hp"] = one.stat("hp") + 3
            one.lose("hp", 1)
            ctx.effects += raises(game, one, "hp+=3")
            settle(ctx, one)

        rules = [
            lambda ctx: game.damage(ctx, one, self.chance.randint(1, 9), None),
            lambda ctx: game.heal(ctx, one, self.chance.randint(1, 9), None),
            lambda ctx: game.afflict(ctx, one, Condition(name=name, value=2 if game.condition(name).valued else None)),
            lambda ctx: game.cure(ctx, one, name),
            lambda ctx: apply(ctx, Bolster(one.id, self.chance.randint(1, 9))),
            edit,
            *([lambda ctx: game.clock.leave(ctx, [one])] if len(self.encounter.combatants) > 3 else []),
        ]

        def overruling(ctx):
            ctx.override = True
            rule(ctx)

        rule = self.chance.choice(rules)
        self.journal(overruling, edit=rule is edit)

    def play(self, count):
        while len(self.steps) < count:
            (self.meddle if self.chance.random() < 0.25 else self.act)()
        return self


def test_a_whole_fight_is_a_loop_over_choices_and_perform(game):
    bout = Bout(game, 1)
    ctx = bout.context()
    party, foes = ([one for one in bout.encounter.roster if one.side is side] for side in (Side.PARTY, Side.ENEMY))
    attacks = 0
    while not all(map(ctx.defeated, party)) and not all(map(ctx.defeated, foes)) and bout.encounter.round < 12:
        game.clock.advance(ctx := bout.context())
        for actor in bout.encounter.up or [*party, *foes]:
            enemies = [one for one in bout.encounter.roster if one.side is not actor.side and not ctx.defeated(one)]
            if choice := next(choices(ctx, actor, ["attack"], enemies), None):
                attacks += len(perform(ctx, order_for(choice)).actors)
    assert attacks >= 3


def test_undoing_any_step_gives_what_the_others_effects_come_to(game):
    bout = Bout(game, 2).play(40)
    ctx, document = bout.context(), bout.document
    for place, undone in enumerate(bout.steps):
        without = Step(undone.changes, undone.effects, counted=True, counts=False)
        replayed = replay(ctx, document, [without, *bout.steps[place + 1 :]]).document
        expected = rehearsal(ctx, bout.start)
        apply_what_fits(expected, [one for step in bout.steps if step is not undone for one in step.effects])
        actual = rehearsal(ctx, replayed)
        for trial in (expected, actual):
            trial.encounter.joined = 0
            for combatant in trial.encounter.roster:
                settle(trial, combatant)
        assert compare(expected.encounter.model_dump(), actual.encounter.model_dump()) == []

        again = Step(undone.changes, undone.effects, counted=False, counts=True)
        undo = Step(compare(document, replayed), [], counted=True, counts=False)
        assert compare(document, replay(ctx, replayed, [again, *bout.steps[place + 1 :], undo]).document) == []


def test_every_kind_of_effect_occurs_in_random_play():
    kinds = {kind.__dataclass_fields__["kind"].default for kind in get_args(get_args(Effect)[0])}
    for seed, key in product(range(12), ("raiders3d6", "ruins2d6", "passes20", "open00")):
        bout = Bout(games()[key], seed)
        if key == "raiders3d6" and seed % 2:
            bout.lay_out()
        kinds -= {effect.kind for step in bout.play(50).steps for effect in step.effects}
        if not kinds:
            break
    assert not kinds


EDITED = {
    "name": "Another",
    "stats": {"hp": 7},
    "lost": {"hp": 2},
    "counters": {"mana": {"name": "Mana", "max": 5}},
    "spent": {"mana": 2},
    "traits": ["large"],
    "weapons": {"axe": {"name": "Axe", "properties": "4 weapon"}},
    "conditions": {"down": {"name": "down"}},
    "slot": {"idol": True},
    "side": "party",
    "prefers": "weakest",
    "flee_at": 25,
    "budget": {"opened": 1, "spent": {"points": 2}},
    "last_hit": {"attacker": "1", "total": 9, "lost": {"hp": 2}, "serial": 0},
    "offers": {"dodge": {"label": "Dodge", "stamp": 1}},
    "fired": {"bow": 1},
    "at": "B2",
    "map": {"kind": "squares", "width": 3, "height": 2},
    "explored": "eJxjBAAAAgAC",
    "trail": {"who": "1", "path": ["A1", "B2"]},
    "dropped": {"1:axe": {"at": "B2", "owner": "1", "weapon": {"name": "Axe", "properties": "4 weapon"}}},
    "status": "ended",
    "turn": ["1"],
}
"""A second value for each field that is no plain number, switch or text. A new field must be added to be tested."""


@pytest.mark.parametrize(
    ("model", "field"),
    [
        (model, name)
        for model in (Combatant, Encounter)
        for name, info in model.model_fields.items()
        if name not in ("id", "format", "game", "combatants") and not info.exclude
    ],
)
def test_an_edit_of_any_field_can_be_undone_and_redone(model, field):
    fight = Fight("raiders3d6")
    holder = {Combatant: fight.add("Orc"), Encounter: fight.encounter}[model]
    before, ctx = fight.encounter.model_dump(mode="json"), fight.context(None)
    kinds = get_args(model.model_fields[field].annotation) or [model.model_fields[field].annotation]
    plain = {bool: not getattr(holder, field), int: 77, str: "changed"}
    value = EDITED[field] if field in EDITED else plain[kinds[0]]
    model.__pydantic_validator__.validate_assignment(holder, field, value)
    after = fight.encounter.model_dump(mode="json")
    changes, effects = compare(before, after), with_edits(ctx, before, after)
    assert changes
    assert replay(ctx, after, [Step(changes, effects, counted=True, counts=False)]).document == before
    trial = rehearsal(ctx, before)
    apply(trial, *effects)
    assert trial.encounter.model_dump(mode="json") == after


class TooDeep(Exception):
    pass


def every_way(run, deepest):
    """Each way in which the dice can fall, with its chance. What needs more dice than `deepest` is left out."""
    pending = [()]
    while pending:
        faces, drawn = pending.pop(), []

        def die(sides, faces=faces, drawn=drawn):
            if len(drawn) == deepest:
                raise TooDeep
            if len(drawn) >= len(faces):
                pending.extend((*(face for _, face in drawn), other) for other in range(2, sides + 1))
            drawn.append((sides, faces[len(drawn)] if len(drawn) < len(faces) else 1))
            return drawn[-1][1]

        try:
            result = run(die)
        except TooDeep:
            continue
        chance = Fraction(1)
        for sides, _ in drawn:
            chance /= sides
        yield chance, result


def test_a_forecast_is_the_attack_counted_over_every_face(game):
    """Dice that can go on for ever are followed for a while, and the forecast must lie within what is left out."""
    fight = Fight(game.book.key)
    attacker = fight.add("Ayla", game.book.examples.stats, weapon=FORECAST.get(game.book.key))
    foe = next(iter(game.foes.values()))
    target = fight.add("Orc", foe.stats, foe.traits)
    request = Request(attacker, next(iter(attacker.arsenal), game.unarmed(attacker)), True, (target,))
    [odds] = plan(fight.context(None), "attack", request).forecast()
    untouched = target.model_copy(deep=True).contents

    def run(die):
        target.filled(untouched)
        target.lost, target.conditions, target.offers = {}, {}, {}
        attacker.conditions.clear()
        facts = plan(fight.context(die), "attack", request).resolve()
        return next(fact for fact in facts if isinstance(fact, Attack)).outcomes[0]

    counted = Counter()
    for chance, outcome in every_way(run, DEEPEST.get(game.book.key, 4)):
        counted["all"] += chance
        counted["hit"] += chance * (outcome.verdict not in (Verdict.MISS, Verdict.FUMBLE, Verdict.SAVED))
        counted["critical"] += chance * (outcome.verdict is Verdict.CRITICAL)
        counted["damage"] += chance * (outcome.damage or 0)
    left_out = 1 - counted["all"]
    assert left_out < Fraction(1, 50)
    assert 0 < counted["hit"] <= odds.hit <= counted["hit"] + left_out
    assert counted["critical"] <= (odds.critical or 0) <= counted["critical"] + left_out
    assert left_out or counted["damage"] == (odds.damage or 0)


FORECAST = {
    "freeform": "attack +3, damage 1d4+1, vs ac",
    "under3d6": "under 5, damage 3",
    "wild": "attack +0, damage 1",
}
"""The weapon to try where bare hands would prove little."""
DEEPEST = {"open00": 2, "under3d6": 6}


def test_a_campaigns_game_leaves_the_shipped_one_alone_and_crosses_to_a_worker(game):
    chosen = [(rule.name, rule.values[-1]) for rule in game.house_rules.values() if rule.values]
    extended = pickle.loads(pickle.dumps(game.extended(Overlay(tuple(chosen)))))
    assert [(name, extended.house(name)) for name, _ in chosen] == chosen
    assert not game.chosen


def test_an_order_is_bounded():
    fight = Fight("raiders3d6")
    crowd = [fight.encounter.add(fight.ruleset.new_sheet(f"Imp {n}", weapons={"W": "whirl 3x3"})) for n in range(21)]
    with pytest.raises(UserError, match="at most 400"):
        perform(fight.context(None), Order("attack", crowd, tuple(crowd)))
