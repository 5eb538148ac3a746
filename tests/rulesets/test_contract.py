"""What the service relies on from every game. A new folder in bot/rulesets is tested here without being listed."""

import random
import re
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from bot.dice import Dice, formula
from bot.errors import Objection, UserError
from bot.game.context import Context
from bot.game.encounter import Combatant, Encounter, Side
from bot.game.facts import Attack, Chances, Check, Line, Secret
from bot.game.plans import Request
from bot.game.rulebook import COMMON, Overlay
from bot.game.sheet import MAX_STAT, Condition, Expiry, Weapon
from bot.game.stored import State
from bot.game.terms import read_terms
from bot.rulesets import find_game, games
from tests.effort import sample
from tests.rulesets.fight import require_replayable, take

ROOT = Path(__file__).parents[2]
NAME = "Zyxq"
"""Every combatant's name starts so, which no rule would say by chance."""


class Table:
    """A fight on seeded dice. Like the service, it reloads the encounter from JSON after every step."""

    def __init__(self, game, seed=0):
        self.game, self.chance = game, random.Random(seed)
        self.encounter, self.house_rules = Encounter(game=game.book.key), {}

    def run(self, rule, *, override=False):
        """The facts of `rule(ctx)`, or its refusal, which must have drawn and changed nothing."""
        dice = Dice(lambda sides: self.chance.randint(1, sides))
        self.ctx = Context(self.game.extended(Overlay(tuple(self.house_rules.items()))), self.encounter, dice, override)
        before = self.state()
        try:
            facts = [*rule(self.ctx), *self.ctx.overruled]
        except UserError as refusal:
            facts = refusal
        if isinstance(facts, UserError):
            assert not dice.drawn, f"dice were drawn before: {facts}"
            assert self.state() == before, f"the encounter changed before: {facts}"
            assert not (override and isinstance(facts, Objection)), f"cannot be overruled: {facts}"
            return facts
        for fact in facts:
            assert isinstance(fact, Line | Attack | Check | Chances)
            assert not [text for text in strings(fact) if NAME in text], "a name is in a string"
        after = self.state()
        require_replayable(self.ctx, before)
        self.encounter = Encounter.model_validate_json(self.encounter.model_dump_json())
        assert self.state() == after, "the state did not survive JSON"
        return facts

    def must(self, rule):
        facts = self.run(rule, override=True)
        assert not isinstance(facts, UserError), facts
        return facts

    def state(self):
        """The encounter's document, whose slots must be of the game's own shape."""
        self.encounter.state(self.game.encounter_slot)
        for combatant in self.encounter.roster:
            combatant.state(self.game.combatant_slot)
        return self.encounter.model_dump(mode="json")

    def __getitem__(self, key):
        return self.encounter.combatants[key]

    def add(self, preset=None, side=Side.ENEMY):
        """Add a preset, or else a creature with an empty sheet, and return its id."""
        words = (preset.stats, preset.traits, preset.weapons) if preset else ()
        combatant = self.encounter.add(self.game.new_sheet(f"{NAME}{self.encounter.joined}", *words), side=side)
        if self.encounter.status != "camp":
            self.must(lambda ctx: self.game.clock.enter(ctx, [combatant]))
        return combatant.id

    def add_presets(self):
        party = [self.add(preset, Side.PARTY) for preset in self.game.characters.values()]
        return party, [self.add(preset) for preset in self.game.foes.values()]

    def weapons(self, key):
        return [*self[key].arsenal, self.game.unarmed(self[key])]

    def do(self, action, request, *, override=False):
        return self.run(lambda ctx: take(ctx, action, request), override=override)

    def standing(self, keys):
        return [key for key in keys if not self.game.defeated(self[key])]


def leaves(value):
    """The strings, numbers and combatants that a fact is made of."""
    if isinstance(value, Secret) and isinstance(value.shown, str):
        # Whoever is shown a secret can see its owner, so that one name may stand in it.
        yield from (value.owner, value.shown.replace(value.owner.name, ""), value.otherwise)
    elif isinstance(value, tuple | list):
        for item in value:
            yield from leaves(item)
    elif is_dataclass(value) and not isinstance(value, State):
        for field in fields(value):
            yield from leaves(getattr(value, field.name))
    else:
        yield value


def strings(fact):
    return [leaf for leaf in leaves(fact) if isinstance(leaf, str)]


def situation(game, line):
    return read_terms(line, game.situations.values(), "situation")


@pytest.fixture(params=sorted(games()))
def game(request):
    return games()[request.param]


def test_a_game_is_filed_under_its_key_and_found_by_its_names(game):
    book = game.book
    assert games()[book.key] is game
    assert all(find_game(name) is game for name in (book.key, book.title, *book.aliases))


def test_a_game_has_its_page_which_lists_its_house_rules(game):
    page = (ROOT / "docs" / "games" / f"{game.book.key}.md").read_text(encoding="utf-8")
    assert [name for name in game.house_rules if name not in page and name not in COMMON["house_rules"]] == []
    manual = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert [name for name in COMMON["house_rules"] if name not in manual] == []


def test_nothing_outside_the_rulesets_names_a_game():
    named = re.compile(rf"(?<![a-z])({'|'.join(map(re.escape, games()))})(?![a-z])", re.IGNORECASE)
    mentions = [
        path.relative_to(ROOT).as_posix()
        for folder in ("bot", "cogs")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".toml") and ROOT / "bot" / "rulesets" not in path.parents
        for _ in named.finditer(path.read_text(encoding="utf-8"))
    ]
    assert mentions in ([], ["bot/settings.py"])


def test_the_examples_work(game):
    examples = game.book.examples
    sheet = game.new_sheet("Example", examples.stats, examples.traits, {"Weapon": examples.weapon})
    assert not game.health(sheet).defeated
    assert game.read_weapon(game.unarmed(sheet).properties)
    assert bool(situation(game, examples.situation).items) == bool(examples.situation)
    assert game.book.open_conditions or examples.condition.rstrip("0123456789 ") in game.conditions
    assert not examples.act or examples.act in game.acts
    assert bool(game.book.rests) == ("rest" in game.actions)


def test_every_suggested_word_is_understood(game):
    for trait in game.keywords(traits=True):
        assert game.read_traits(trait)
    for term in game.situations.values():
        assert term.name in situation(game, term.example or term.name)
    for word in game.keywords(traits=False):
        # A word may make sense only beside another, but must never be a stranger.
        try:
            outcome = game.read_weapon(word)
        except UserError as refusal:
            outcome = str(refusal)
        assert not outcome.startswith("There is no")


def test_every_house_rule_accepts_its_own_values(game):
    for rule in game.house_rules.values():
        for value in (rule.default, *rule.values):
            assert game.read_house_rule(rule, value) == value


def test_reading_twice_changes_nothing(game):
    presets = [*game.characters.values(), *game.foes.values()]
    for line in (game.book.examples.weapon, *(line for preset in presets for line in preset.weapons.values())):
        assert game.read_line(once := game.read_line(line)) == once
    for line in (game.book.examples.traits, *(preset.traits for preset in presets), *game.keywords(traits=True)):
        assert game.read_traits(", ".join(once := game.read_traits(line))) == once
    for preset in presets:
        sheet = game.new_sheet(preset.name, preset.stats)
        assert game.new_sheet(preset.name, game.stats.line(sheet)) == sheet


def test_the_presets_fight_from_first_turn_to_last(game):
    assert len(game.characters) == 4
    assert 3 <= len(game.foes) <= 5
    table = Table(game)
    party, foes = table.add_presets()
    assert all(table[key].weapons for key in (*party, *foes))
    attacks = 0
    while table.standing(party) and table.standing(foes):
        assert table.encounter.round < 60, "the fight never ends"
        table.must(game.clock.advance)
        for key in table.standing(table.encounter.turn or [*party, *foes]):
            for target in table.standing(foes if key in party else party)[:1]:
                weapon = table.chance.choice(table[key].arsenal)
                facts = table.do("attack", Request(table[key], weapon, True, (table[target],)))
                if not isinstance(facts, UserError):
                    attacks += 1
                    enter_damage_by_hand(table, facts, target)
    assert attacks >= 4


def enter_damage_by_hand(table, facts, target):
    """Stand in for the GM of a game whose hits have to be looked up in a book."""
    outcomes = [outcome for fact in facts if isinstance(fact, Attack) for outcome in fact.outcomes]
    if any(outcome.verdict == "hit" and outcome.damage is None for outcome in outcomes):
        table.must(lambda ctx: table.game.damage(ctx, table[target], 20, None))


def test_every_condition_can_be_given_and_taken_away(game):
    table = Table(game)
    bearer, source = (table.add(preset) for preset in list(game.characters.values())[:2])
    table.must(game.clock.advance)
    start = table.encounter.model_dump_json()
    for name in [*game.conditions, *["on fire"] * game.book.open_conditions]:
        table.encounter = Encounter.model_validate_json(start)
        condition = Condition(name=name, value=3 if game.condition(name).valued else None, sources=[source])
        table.must(lambda ctx, condition=condition: game.afflict(ctx, table[bearer], condition))
        assert table[bearer].has(name), name
        table.must(lambda ctx, name=name: game.cure(ctx, table[bearer], name))
        assert not table[bearer].has(name), name


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_condition_given_for_some_rounds_lasts_that_long(game, rounds):
    table = Table(game)
    keys = [table.add(preset) for preset in game.characters.values()]
    table.must(game.clock.advance)
    bearer = (table.encounter.turn or keys)[0]
    expiry = Expiry(at="round-end" if game.clock.counts_rounds else "turn-end", left=rounds)
    table.must(lambda ctx: game.afflict(ctx, table[bearer], Condition(name="marked", expiry=expiry)))
    while table[bearer].has("marked"):
        last_round, last_up = table.encounter.round, table.encounter.turn[:]
        assert last_round <= 1 + rounds
        table.must(game.clock.advance)
    assert last_round == 1 + rounds
    if game.clock.counts_rounds:
        assert table.encounter.round == 2 + rounds
    else:
        assert last_up == [bearer]


def test_odds_draw_no_dice_change_nothing_and_are_chances(game):
    table = Table(game)
    party, foes = table.add_presets()
    table.must(game.clock.advance)
    given = 0
    for key in (*party, *foes):
        for weapon in table.weapons(key):
            before, target = table.state(), table[(foes if key in party else party)[0]]
            facts = table.do("odds", Request(table[key], weapon, True, (target,), bonus=formula("1d4")))
            assert not table.ctx.dice.drawn
            assert table.state() == before
            if not isinstance(facts, UserError):
                [odds] = [fact for fact in facts if isinstance(fact, Chances)]
                assert 0 <= (odds.critical or 0) <= odds.hit <= 1
                assert (odds.damage or 0) >= 0
                given += 1
    assert given >= len(party) + len(foes)


@pytest.mark.parametrize("verb", ["check", "save", "rest"])
def test_checks_saves_and_rests_work_between_fights(game, verb):
    table, book = Table(game), game.book
    table.encounter.status = "camp"
    key = table.add(next(iter(game.characters.values())), Side.PARTY)
    subjects = {"check": [*book.skills, book.examples.skill], "save": [*book.saves, book.examples.save]}
    for subject in filter(None, subjects.get(verb, book.rests)):
        assert verb in game.actions
        request = Request(table[key], table.weapons(key)[0], subject=subject, difficulty=10)
        assert not isinstance(refusal := table.do(verb, request), UserError), refusal


def odd_request(table, action):
    """A request that the service could pass on, however little sense it makes."""
    game, book, choose = table.game, table.game.book, table.chance.choice

    def sometimes(*options):
        return choose(options) if table.chance.random() < 0.3 else None

    everyone = table.encounter.roster
    actor = choose(table.encounter.up if table.encounter.up and table.chance.random() < 0.6 else everyone)
    dropped = Weapon(name="Dropped", properties=game.read_weapon(book.examples.weapon))
    subjects = [*book.skills[:3], *book.saves, book.examples.cast, *(w.name for w in actor.arsenal), "", "?!", "9" * 99]
    words = [term.example or term.name for term in game.situations.values()]
    word = sometimes(*words) if words else None
    numbers = (0, 1, 2, 7, -1, MAX_STAT, -MAX_STAT)
    return Request(
        actor,
        choose([*table.weapons(actor.id), dropped]),
        weapon_named=choose((True, False)),
        targets=tuple(table.chance.sample(everyone, min(choose((0, 1, 1, 1, 1, 2, 3)), len(everyone)))),
        subject=choose(book.rests if action == "rest" else subjects),
        bonus=sometimes(formula("1d4"), formula("-1000"), formula("1000")),
        damage_bonus=sometimes(formula("1d4"), formula("-1000")),
        situation=situation(game, word and re.sub("[0-9]+", lambda m: str(sometimes(*numbers) or m[0]), word)),
        distance=sometimes(*numbers),
        difficulty=choose((None, *numbers)),
        amount=choose((None, *numbers)),
    )


def upset(table):
    """Do one of the things that happen between actions."""
    game, choose = table.game, table.chance.choice
    one, other = (choose(table.encounter.roster) for _ in range(2))
    kind, name = choose([None, *game.book.damage_types]), choose([*game.conditions, "on fire"])
    condition = Condition(name=name, value=choose((None, 2)) if game.condition(name).valued else None)
    condition.sources = choose(([], [other.id]))
    events = [
        game.clock.advance,
        game.clock.advance,
        lambda ctx: game.damage(ctx, one, choose((0, 5, 1000)), kind),
        lambda ctx: game.heal(ctx, one, choose((0, 5, MAX_STAT)), kind),
        lambda ctx: game.afflict(ctx, one, condition),
        lambda ctx: game.cure(ctx, one, name),
        lambda ctx: game.clock.leave(ctx, [one]),
    ]
    table.run(choose(events))
    if len(table.encounter.combatants) < 4:
        table.add(choose([None, *game.characters.values(), *game.foes.values()]))


@pytest.mark.parametrize("seed", sample(range(10), quick=range(3)))
def test_an_odd_request_works_or_is_refused_untouched(game, seed):
    table = Table(game, seed)
    if seed:
        table.house_rules = {r.name: table.chance.choice((r.default, *r.values)) for r in game.house_rules.values()}
    for preset in (None, *table.chance.sample([*game.characters.values(), *game.foes.values()], 3)):
        table.add(preset, table.chance.choice(list(Side)))
    actions = [*game.actions, "odds"] * 3 + ["attack"] * 40
    table.chance.shuffle(actions)
    for action in actions:
        facts = table.do(action, odd_request(table, action), override=table.chance.random() < 0.5)
        assert action != "odds" or not table.ctx.dice.drawn
        for line in [] if isinstance(facts, UserError) else facts:
            if isinstance(line, Line) and line.label != "Overruled":
                assert any(isinstance(leaf, Combatant) for leaf in leaves(line)), f"{action} is about nobody: {line}"
        if table.chance.random() < 0.5:
            upset(table)
