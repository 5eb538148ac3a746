import pytest

from bot import recent
from bot.recent import Recent


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(recent, "monotonic", lambda: now[0])
    return now


def test_a_value_lasts_from_when_it_was_last_put(clock):
    kept = Recent(5, 10)
    kept.put("a", 1)
    kept.put("b", None)
    clock[0] = 9.9
    assert (kept.get("a"), kept.get("b", False), kept.get("c", False)) == (1, None, False)
    kept.put("a", 2)
    clock[0] = 10
    assert (kept.get("a"), kept.get("b", False)) == (2, False)
    clock[0] = 20
    assert kept.pop("a") is None


def test_the_oldest_make_room_and_what_can_never_fit_displaces_only_its_own_key(clock):
    kept = Recent(10, 10)
    for key, weight in (("a", 4), ("b", 3), ("c", 3), ("a", 4)):
        kept.put(key, key, weight)
    assert [kept.get(key) for key in "abc"] == ["a", "b", "c"]
    kept.put("d", "d")
    assert [kept.get(key) for key in "abcd"] == ["a", None, "c", "d"]
    assert kept.put("c", "huge", 11) == "huge"
    assert [kept.get(key) for key in "acd"] == ["a", None, "d"]


def test_what_is_popped_cleared_or_stale_frees_its_room(clock):
    kept = Recent(2, 10)
    kept.put("a", 1, 2)
    assert (kept.pop("a"), kept.pop("a")) == (1, None)
    kept.put("b", 2, 2)
    kept.clear()
    kept.put("c", 3)
    clock[0] = 11
    kept.put("d", 4)
    assert list(kept._entries) == ["d"]
