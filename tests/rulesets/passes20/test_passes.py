import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.game.sheet import Expiry
from bot.rulesets.passes20.passes import passes_of
from tests.rulesets.fight import Fight


def turns(fight, count):
    """The next turns, each as its pass and who is up."""
    taken = []
    for _ in range(count):
        fight.next()
        taken.append((fight.encounter.step, *fight.up))
    return taken


@pytest.mark.parametrize(("score", "passes"), [(-5, 1), (0, 1), (10, 1), (11, 2), (20, 2), (21, 3), (1000, 10)])
def test_passes_by_initiative(fight, score, passes):
    assert passes_of(fight.add("Ada", initiative=score)) == passes


def test_passes_interleave(fight, ash, bram):
    fight.add("Cat", initiative=21)
    assert turns(fight, 6) == [(1, "Cat"), (1, "Ash"), (1, "Bram"), (2, "Cat"), (2, "Ash"), (3, "Cat")]


def test_each_later_round_is_rolled_in_joining_order(fight, ash, bram):
    cat = fight.add("Cat", "dex=3 initiative=4", faces=(10,))
    fight.next()
    assert fight.order == ["Cat", "Ash", "Bram"]
    fight.next_round(2, 9, 1)
    assert [who.initiative for who in (ash, bram, cat)] == [4, 10, 8]
    assert (fight.encounter.round, fight.encounter.step, fight.up) == (2, 1, ["Bram"])


def test_group_rolls_once_and_the_defeated_not_at_all(fight, ash, bram):
    rats = [fight.add(name, group="rats") for name in ("Rat 1", "Rat 2")]
    fight.damage(ash, 30)
    fight.next()
    fight.next_round(1, 9)
    assert fight.encounter.up == rats


def test_ties_go_to_dex_then_to_joining(fight):
    for name, dex in (("Slow", 0), ("First", 2), ("Second", 2)):
        fight.add(name, f"dex={dex}", initiative=5)
    assert fight.order == ["First", "Second", "Slow"]


def test_late_joiners_take_the_passes_still_to_come(fight, ash, bram):
    turns(fight, 3)
    fight.add("Slow", initiative=10)
    fight.add("Quick", initiative=11)
    fight.add("Quicker", initiative=21)
    assert fight.up == ["Ash"]
    assert turns(fight, 2) == [(2, "Quick"), (3, "Quicker")]


def test_delay_keeps_passes_and_the_new_place(fight, ash, bram):
    fight.next()
    fight.do("delay", ash)
    assert fight.up == ["Bram"]
    assert turns(fight, 2) == [(1, "Ash"), (2, "Ash")]
    fight.next(1, 2)
    assert (fight.order, passes_of(ash)) == (["Ash", "Bram"], 1)


def test_delay_needs_someone_with_this_pass(fight, ash, bram):
    turns(fight, 3)
    with pytest.raises(UserError, match="in this pass"):
        fight.do("delay", ash)


def test_durations_count_rounds_not_passes(fight, ash, bram):
    fight.next()
    fight.afflict(ash, "paralyzed", expiry=Expiry(at="round-end", left=1))
    fight.next_round(10, 10)
    assert ash.has("paralyzed")
    fight.next_round(1, 1)
    assert not ash.has("paralyzed")


def test_any_debt_of_passes_is_soon_paid(fight):
    loner = fight.add("Loner", initiative=1)
    fight.afflict(loner, "lost pass", value=1_000_000)
    fight.next(1, 1, 1, 1, 1)
    assert (fight.encounter.round, fight.up) == (6, ["Loner"])


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(-5, 35), st.booleans()), max_size=5))
def test_everyone_takes_exactly_the_passes_not_owed(entrants):
    fight = Fight("passes20")
    expected = {fight.add("Anchor", initiative=1).name: 1}
    for number, (score, owes) in enumerate(entrants):
        entrant = fight.add(f"Entrant {number}", initiative=score)
        if owes:
            fight.afflict(entrant, "lost pass", value=1)
        expected[entrant.name] = passes_of(entrant) - owes
    names = [name for _, name in turns(fight, sum(expected.values()))]
    assert {name: names.count(name) for name in expected} == expected
    fight.next(*[1] * len(expected))
    assert fight.encounter.round == 2


def test_counting_a_group_members_passes_changes_nothing(fight):
    _, follower = (fight.add(name, group="rats", initiative=12) for name in ("Rat 1", "Rat 2"))
    before = follower.model_dump()
    assert passes_of(follower) == 2
    assert follower.model_dump() == before
