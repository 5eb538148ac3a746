"""What a search of this game's rules finds."""

import pytest

from bot.game.lookup import Index
from bot.rulesets.raiders3d6 import RULESET
from bot.rulesets.raiders3d6.vocabulary import PROPERTIES

INDEX = Index(RULESET.entries)


def best(query):
    return INDEX.search(query)[0].entry


def test_every_priced_line_is_found_with_its_modifier_and_how_it_is_applied():
    priced = {name: (rule.modifier, rule.applied) for name, rule in PROPERTIES.items() if rule.priced}
    assert {name: (best(name).modifier, best(name).applied) for name in priced} == priced


@pytest.mark.parametrize(
    ("name", "queries"),
    [
        ("wound tiers", ["death", "dying"]),
        ("defences", ["armor", "AC", "saving throw"]),
        ("move", ["speed", "movement"]),
        ("backstab", ["sneak attack"]),
        ("splash and whirl", ["area attack", "aoe"]),
        ("summons", ["summon"]),
        ("resistance and weakness", ["poison"]),
        ("height", ["height", "level"]),
        ("reload", ["ammo"]),
        ("counter actions", ["opportunity attack"]),
    ],
)
def test_the_words_of_other_games_find_their_counterparts(name, queries):
    assert {best(query).name for query in queries} == {name}
