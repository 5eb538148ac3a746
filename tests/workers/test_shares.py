import asyncio

import pytest

from bot.errors import UserError
from bot.service import heavy_work, shares
from bot.service.caller import Caller, Upload
from bot.service.heavy_work import FILES_A_MINUTE, MOST_PENDING, MOST_PENDING_EACH, HeavyWork
from bot.store.outages import Unavailable


def person(number):
    return Caller(number, "ann", None, 1, 1)


@pytest.fixture
def work(monkeypatch):
    monkeypatch.setattr(heavy_work.POOL, "run", lambda job, _seconds: job())
    monkeypatch.setattr(heavy_work, "WORKERS", 1)
    return HeavyWork()


async def test_people_take_turns_and_nobody_fills_the_queue(work):
    order = []
    users = [1] * (MOST_PENDING_EACH + 1) + [2, 3]
    done = await asyncio.gather(*(work.run(person(n), order.append, n) for n in users), return_exceptions=True)
    assert order == [1, 2, 3] + [1] * (MOST_PENDING_EACH - 1)
    assert "still being worked on" in str(done[MOST_PENDING_EACH])
    crowd = await asyncio.gather(*(work.run(person(n), int) for n in range(MOST_PENDING + 1)), return_exceptions=True)
    assert crowd[:-1] == [0] * MOST_PENDING
    assert isinstance(crowd[-1], UserError)
    assert await work.run(person(1), int) == 0


async def test_files_are_counted_for_each_person(work):
    async def download():
        return b"data"

    upload = Upload("a.csv", 4, download)
    for _ in range(FILES_A_MINUTE):
        assert await work.read(person(1), upload, lambda *given: given, 7) == ("a.csv", b"data", 7)
    with pytest.raises(UserError, match="files a minute"):
        await work.read(person(1), upload, slice)
    async with work.bulky(person(2)):
        assert await work.read(person(2), upload, slice)


async def test_a_server_that_keeps_holding_the_loop_gets_a_third_of_it_and_nobody_else_waits(monkeypatch):
    now, waits, pause = [1000.0], [], asyncio.sleep

    async def sleep(seconds):
        waits.append(seconds)
        now[0] += seconds

    async def command(seconds):
        await pause(0)
        now[0] += seconds
        return seconds

    monkeypatch.setattr(shares, "perf_counter", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", sleep)
    loop = shares.Shares()
    for _ in range(500):
        await loop.run(1, command(shares.LONG * 0.9))
    assert not waits
    for _ in range(30):
        await loop.run(1, command(0.1))
    assert waits == pytest.approx([shares.GAP] * 29)
    for _ in range(50):
        await loop.run(1, command(0.1))
    assert waits[-10:] == pytest.approx([0.2] * 10)

    waits.clear()
    await asyncio.gather(loop.run(2, command(0)), command(60))
    assert await loop.run(2, command(0.1)) == 0.1
    assert not waits


@pytest.mark.parametrize("asks", [shares.turn, shares.give_way])
async def test_costly_commands_that_began_together_still_leave_gaps(monkeypatch, asks):
    now, gaps, pause, loop = [1000.0], [], asyncio.sleep, shares.Shares()

    async def sleep(seconds):
        gaps.append(seconds)

    async def command():
        await pause(0)
        await asks()
        now[0] += 0.1

    monkeypatch.setattr(shares, "perf_counter", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", sleep)
    await asyncio.gather(*(loop.run(1, command()) for _ in range(3)))
    await shares.turn()
    assert gaps == pytest.approx([shares.GAP] * 2)


async def test_shared_work_fails_and_is_cancelled_as_it_would_be_alone():
    loop, failing = shares.Shares(), asyncio.Future()
    first, second = (asyncio.create_task(loop.run(1, work)) for work in (failing, asyncio.sleep(99)))
    await asyncio.sleep(0)
    failing.set_exception(UserError("no"))
    second.cancel()
    outcomes = await asyncio.gather(first, second, return_exceptions=True)
    assert list(map(type, outcomes)) == [UserError, asyncio.CancelledError]


async def seated(order, name, over):
    await shares.take_seat()
    order.append(name)
    await over


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


async def test_a_server_has_two_seats_and_another_has_its_own():
    loop, order, over = shares.Shares(), [], asyncio.Future()
    tasks = [asyncio.create_task(loop.run(payer, seated(order, n, over))) for n, payer in enumerate([1, 1, 1, 2])]
    await settle()
    assert order == [0, 1, 3]
    with pytest.raises(UserError, match="too much at once"):
        await loop.run(1, seated(order, "impatient", over), patience=0)
    over.set_result(None)
    await asyncio.gather(*tasks)
    assert order == [0, 1, 3, 2]


async def test_a_seat_is_freed_by_leaving_failing_or_being_cancelled():
    async def leaves(over):
        await shares.take_seat()
        shares.leave_seat()
        await over

    loop, order, over, failing = shares.Shares(), [], asyncio.Future(), asyncio.Future()
    works = [leaves(over), seated(order, "fails", failing), seated(order, "cancelled", asyncio.Future())]
    tasks = [asyncio.create_task(loop.run(1, work)) for work in (*works, *(seated(order, n, over) for n in range(3)))]
    await settle()
    assert order == ["fails", "cancelled"]
    failing.set_exception(UserError("no"))
    tasks[2].cancel()
    await settle()
    assert order[2:] == [0, 1]
    over.set_result(None)
    await asyncio.gather(*tasks, return_exceptions=True)


async def test_a_command_that_holds_a_lock_asks_for_no_seat_and_those_who_wait_give_up_with_the_database():
    async def locked():
        shares.wait_no_more()
        await shares.take_seat()
        return "done"

    loop, order, down = shares.Shares(), [], asyncio.Future()
    tasks = [asyncio.create_task(loop.run(1, seated(order, n, down))) for n in range(5)]
    await settle()
    assert await loop.run(1, locked(), patience=0) == "done"
    down.set_exception(Unavailable())
    assert {type(one) for one in await asyncio.gather(*tasks, return_exceptions=True)} == {Unavailable}
    assert order == [0, 1]
    await loop.run(1, seated(order, "later", asyncio.sleep(0)))


async def test_time_in_a_thread_is_charged(monkeypatch):
    waits, clock = [], iter([0, 10])

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(shares, "thread_time", lambda: next(clock))
    monkeypatch.setattr(shares, "perf_counter", lambda: 1000.0)
    monkeypatch.setattr(asyncio, "sleep", sleep)
    loop = shares.Shares()
    assert await loop.run(1, shares.in_thread(int, "7")) == 7
    await loop.run(1, shares.turn())
    assert waits[0] == pytest.approx(10 / shares.SHARE - 10 - shares.BURST / shares.SHARE)
