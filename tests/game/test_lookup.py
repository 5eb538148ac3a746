"""What a search finds, for the things that players type."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.book import Entry
from bot.game.lookup import Index, Match, label
from bot.rulesets import games, ruleset
from bot.service.reference.lookup import index_of

ANSWERS = {
    "raiders3d6": {
        "knocked down": "down",
        "crit": "critical hits",
        "critical hit chance": "critical hits",
        "fall damage": "fall",
        "petrfy": "petrify",
        "high-critical": "high-critical",
        "HIGH CRITICAL": "high-critical",
        "2 critical": "2-critical",
        "resist 5 fire": "resist 5",
        "weak 5 ice": "weak 5",
        "healing x3": "healing",
        "+4 see": "+4 see",
        "-4 see": "-4 see",
        "6 fire": "6 damage",
        "immune knock": "immune",
        "How does cover work?": "cover",
        "how many actions": "actions",
        "initative": "first strike",
        "invisble": "invisible",
        "lava walk": "lavawalk",
        "standing up": "stand",
        "bonus stack": "stacking",
        "ranged attack in melee": "distance",
        "drowning": "survival",
    },
    "ruins2d6": {"crit": "mox", "hp": "wounds", "soak wounds": "absorb", "dodging": "dodge", "haymakr": "haymaker"},
    "open00": {"crit": "critical strikes", "knocked down": "prone", "bleeding out": "bleeding", "0 hp": "hit points"},
    "zones20": {"nat 20": "criticals", "concentration check": "concentration", "armor": "armour class"},
    "passes20": {"extra attack": "passes", "ac": "defense score", "poison": "poison save", "healing": "resting"},
    "freeform": {"thaco": "thac0", "saving throw": "checks", "dc": "checks"},
}

KNOCK = Entry(name="knock", kind="property", text="A hit floors the target.", related=("down",))
DOWN = Entry(name="down", kind="condition", aliases=("knock", "prone"), text="Lying on the ground.")
STAND = Entry(name="stand", kind="action", text="Leave the ground.", related=("down",))
SMALL = Index([DOWN, STAND, KNOCK])


@pytest.mark.parametrize("key", ANSWERS)
def test_what_players_type_lands_on_the_right_entry(key):
    index = index_of(ruleset(key))
    assert {query: index.search(query)[0].entry.name for query in ANSWERS[key]} == ANSWERS[key]


@pytest.mark.parametrize("key", games())
def test_every_entry_is_found_by_its_name_its_label_and_its_aliases(key):
    index = index_of(ruleset(key))
    for entry in index.entries:
        first = index.search(entry.name)[0].entry
        assert first.name == entry.name
        assert first is entry or any(other is entry for other in index.related(first)[:25])
        assert index.search(label(entry))[0].entry is entry
        for alias in entry.aliases:
            assert any(hit.entry is entry and hit.match is Match.NAME for hit in index.search(alias)), alias


@pytest.mark.parametrize(
    ("query", "entry", "match"),
    [
        ("knock", KNOCK, Match.NAME),
        ("Prone", DOWN, Match.NAME),
        ("floored", KNOCK, Match.WORDS),
        ("leaving ground", STAND, Match.WORDS),
        ("pron", DOWN, Match.WORDS),
        ("porne", DOWN, Match.GUESS),
        ("stand quickly", STAND, Match.GUESS),
    ],
)
def test_a_hit_says_how_sure_it_is(query, entry, match):
    hit = SMALL.search(query)[0]
    assert (hit.entry, hit.match) == (entry, match)


def test_a_query_that_is_far_from_everything_finds_only_near_names():
    assert SMALL.search("stranger") == []
    assert SMALL.near("stranger") == [STAND]
    assert SMALL.near("zzz") == []


def test_related_entries_run_both_ways():
    assert SMALL.related(KNOCK) == [DOWN]
    assert SMALL.related(DOWN) == [KNOCK, STAND]


def test_completion_starts_with_everything_then_narrows():
    assert SMALL.complete("") == [DOWN, STAND, KNOCK]
    assert SMALL.complete("k") == [KNOCK, DOWN]
    assert SMALL.complete("lying") == [DOWN]


@settings(max_examples=60)
@given(st.text(max_size=40) | st.text("x3+-/ ()?ad", max_size=12))
def test_any_text_can_be_searched_and_finds_no_entry_twice(query):
    index = index_of(ruleset("raiders3d6"))
    for found in ([hit.entry for hit in index.search(query)], index.complete(query), index.near(query)):
        assert len(set(map(label, found))) == len(found)
