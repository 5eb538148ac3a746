"""A small action's reply is worded while it is committed. It may be sent only if that very commit holds."""

import asyncio

import pytest

from bot.service.cards import dealing
from bot.store import database
from bot.store.database import Conflict

HIT, MISS = [3, 3, 3, 2], [1, 2, 3]


@pytest.fixture
def worded(duel, monkeypatch):
    """The summary of each report that is worded, and whether a commit was under way then."""
    found, committing, present, commit = [], [], dealing.present, database._commit

    async def noted(tx):
        committing.append(tx)
        await commit(tx)
        committing.remove(tx)

    def counted(done, *extra):
        found.append((done.scene.public.words(done.report.summary), bool(committing)))
        return present(done, *extra)

    monkeypatch.setattr(database, "_commit", noted)
    monkeypatch.setattr(dealing, "present", counted)
    return found


async def test_it_is_worded_once_and_a_crowd_s_only_afterwards(duel, worded):
    assert "HIT" in await duel.ann("attack", target="Ghoul", faces=HIT)
    assert worded == [("Tam attacks Ghoul: 11 damage", True)]
    await duel.gm("init add", name="Rat", count=2, stats="hp=5")
    worded.clear()
    await duel.gm("attack", who="Rat 1-2", target="Tam", faces=MISS * 2)
    assert worded == [("Rat 1 and Rat 2 attack Tam", False)]


async def test_a_secret_roll_has_a_reply_of_its_own_and_none_is_worded_early(duel, worded):
    assert (await duel.ann("check", skill="see", visibility="private")).private
    assert worded == []


async def test_the_reply_to_an_attempt_that_failed_is_dropped(duel, worded, monkeypatch):
    commit, failures = database._commit, [Conflict()]

    async def fail_once(tx):
        if failures:
            # As in a real commit, the loop runs meanwhile, and the reply is worded.
            await asyncio.sleep(0)
            raise failures.pop()
        await commit(tx)

    monkeypatch.setattr(database, "_commit", fail_once)
    # The second attempt is not worded early, so that the first one's reply is the only one at hand.
    word = dealing.HeadStart.word
    monkeypatch.setattr(dealing.HeadStart, "word", lambda self, done: failures and word(self, done))
    told = await duel.ann("attack", target="Ghoul", faces=HIT + MISS)
    assert [summary for summary, _ in worded] == ["Tam attacks Ghoul: 11 damage", "Tam attacks Ghoul: miss"]
    assert "MISS" in told.public
    assert await duel.gm.stat("Ghoul") == 80


async def test_a_bug_in_the_wording_is_told_as_one_after_the_commit(duel, monkeypatch, caplog):
    monkeypatch.setattr(dealing, "present", lambda done: 1 / 0)
    assert "That was saved" in (await duel.ann("attack", target="Ghoul", faces=HIT)).private
    assert await duel.gm.stat("Ghoul") == 69
    assert len([record for record in caplog.records if record.exc_info]) == 1
    caplog.clear()
