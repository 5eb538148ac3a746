import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.dice import Dice, source, system_die
from bot.errors import UserError
from tests.scripted import ScriptedDice


def test_words_that_would_bias_the_die_are_not_used(monkeypatch):
    last_fair = 2**32 - 2**32 % 6 - 1
    monkeypatch.setattr(source, "_words", [])
    monkeypatch.setattr(source.os, "urandom", lambda size: struct.pack("3I", last_fair + 1, last_fair, 0))
    monkeypatch.setattr(source.secrets, "randbelow", lambda sides: 2)
    assert [system_die(6) for _ in range(3)] == [1, 6, 3]


def test_threads_can_share_the_system_die():
    with ThreadPoolExecutor(4) as threads:
        seen = list(threads.map(lambda sides: {system_die(sides) for _ in range(20_000)}, (1, 6, 20, 100)))
    assert seen == [set(range(1, sides + 1)) for sides in (1, 6, 20, 100)]


def test_dice_record_what_they_draw():
    dice = Dice(ScriptedDice(17, 3, 5, 6))
    assert (dice.roll(20), dice(4), dice.faces(2, 6)) == (17, 3, (5, 6))
    assert dice.drawn == [(20, 17), (4, 3), (6, 5), (6, 6)]


def test_a_command_has_ten_thousand_dice():
    dice = Dice()
    dice.faces(9_999, 6)
    with pytest.raises(UserError, match="10,000"):
        dice.faces(2, 6)
    dice.roll(6)
    with pytest.raises(UserError, match="10,000"):
        dice.roll(6)
    assert len(dice.drawn) == 10_000
