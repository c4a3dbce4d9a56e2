"""The index of alarms, and a room's own life, on every store."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from sadari.store.clock import now_ms
from sadari.store.interface import AlarmChange, Conflict, StoreUnavailable
from sadari.store.redis import alarms
from tests.faults.proxy import Proxy
from tests.store.deployments import ask
from tests.store.logs import DAY_MS, events, head, seqs, until

LEASE_MS = 3_000


@pytest.fixture(params=["sqlite", "redis_server", "cluster", "sentinel"])
def another(request, opened):
    if request.param == "sqlite":
        return opened
    # Hubs of other tests share `redis_server`, and would claim these alarms.
    url = request.getfixturevalue(request.param.replace("redis_server", "own_redis")).url
    return partial(opened, url, wait_replicas=int(request.param == "sentinel"))


@pytest.fixture
async def store(another):
    store = await another()
    yield store
    for room in [room async for room in store.room_ids()]:
        await store.force_delete(room)


def setting(seq, at, group=7):
    return events(seq, alarm=AlarmChange(at, group))


async def due(store, now, limit=100):
    return [(alarm.room, alarm.group) for alarm in await store.claim_alarms(now, LEASE_MS, limit)]


async def test_an_alarm_is_due_from_its_time_and_again_after_each_lease(store, room):
    await store.append(room, setting(1, 1_000))
    await store.append(room, events(2))
    assert await due(store, 999) == []
    [alarm] = await store.claim_alarms(1_000, LEASE_MS, 100)
    assert (alarm.room, alarm.group, await store.confirm_alarm(alarm)) == (room, 7, True)
    assert await due(store, 999 + LEASE_MS) == []
    assert await due(store, 1_000 + LEASE_MS) == [(room, 7)]
    assert await store.rounds(room) == {}


async def test_a_new_alarm_replaces_the_last_and_keeps_its_group(store, room):
    await store.append(room, setting(1, 1_000))
    [first] = await store.claim_alarms(1_000, LEASE_MS, 100)
    await store.append(room, setting(2, 9_000, group=8))
    assert not await store.confirm_alarm(first)
    assert await due(store, 8_999) == []
    assert await due(store, 9_000) == [(room, 7)]
    await store.append(room, setting(3, None))
    assert await due(store, 10**6) == []
    await store.append(room, setting(4, 1_000, group=8))
    assert await due(store, 1_000) == [(room, 8)]


async def test_a_postponed_alarm_is_due_at_its_new_time_and_stays_its_rooms(store, room):
    await store.append(room, setting(1, 1_000))
    [alarm] = await store.claim_alarms(1_000, LEASE_MS, 100)
    await store.postpone_alarm(alarm, 60_000)
    await store.append(room, events(2))
    await store.repair_alarm(room)
    assert await due(store, 59_999) == []
    assert await store.claim_alarms(60_000, LEASE_MS, 100) == [alarm]
    assert await store.confirm_alarm(alarm)


async def test_postponing_neither_delays_a_newer_alarm_nor_brings_an_old_one_back(store, room):
    await store.append(room, setting(1, 1_000))
    [first] = await store.claim_alarms(1_000, LEASE_MS, 100)
    await store.append(room, setting(2, 9_000))
    await store.postpone_alarm(first, 60_000)
    [second] = await store.claim_alarms(9_000, LEASE_MS, 100)
    await store.append(room, setting(3, None))
    await store.postpone_alarm(second, 60_000)
    assert second != first and await due(store, 10**6) == []


async def test_of_two_workers_who_set_one_alarm_the_loser_leaves_the_winners(another, store, room):
    await store.append(room, setting(1, 500))
    appends = [each.append(room, setting(2, 1_000)) for each in (store, await another())]
    outcomes = await asyncio.gather(*appends, return_exceptions=True)
    assert sorted(isinstance(outcome, Conflict) for outcome in outcomes) == [False, True]
    [alarm] = await store.claim_alarms(1_000, LEASE_MS, 100)
    assert await store.confirm_alarm(alarm)


async def test_workers_share_the_due_rooms_earliest_first(another, store, room):
    rooms = [f"{room}{number}" for number in range(9)]
    for at, each in enumerate(rooms):
        await store.append(each, setting(1, at))
    assert [each for each, _ in await due(store, 100, limit=3)] == rooms[:3]
    shares = await asyncio.gather(due(store, 100, limit=3), due(await another(), 100, limit=3))
    assert sorted(each for share in shares for each, _ in share) == rooms[3:]


async def test_a_deleted_room_takes_its_alarm_with_it(store, room):
    for each in (room, f"{room}2"):
        await store.append(each, setting(1, 1_000))
    await store.delete(room, head(1), b"")
    await store.force_delete(f"{room}2")
    assert await due(store, 10**6) == []


async def test_an_expired_room_takes_its_alarm_with_it(another, store, room, monkeypatch):
    monkeypatch.setattr(alarms, "COMMIT_GRACE_MS", -1)
    await (await another(life_ms=50)).append(room, setting(1, 1_000))
    await until(partial(is_gone, store, room))
    assert not any([await store.confirm_alarm(each) for each in await store.claim_alarms(1_000, 1, 100)])
    assert await due(store, 10**6) == []


async def test_a_commit_can_lengthen_a_rooms_life_and_the_next_can_end_that(another, store, room):
    # The room has to outlast its first commit, on a slow disk too.
    brief = await another(life_ms=1_500)
    before = await store.count_rooms()
    await brief.append(room, events(1))
    await brief.append(room, events(2, life_ms=DAY_MS, snapshot=b"s", rounds={1: b"r"}))
    await brief.append(f"{room}2", events(1))
    await until(partial(is_gone, store, f"{room}2"))
    await asyncio.sleep(0.05)
    kept = await seqs(store, room), await store.snapshot(room), await store.rounds(room)
    assert kept == ([1, 2], b"s", {1: b"r"})
    assert await store.count_rooms() == before + 1
    await (await another(life_ms=50)).append(room, events(3))
    await until(partial(is_gone, store, room))
    await asyncio.sleep(0.05)
    assert await store.count_rooms() == before


async def is_gone(store, room):
    return await store.head(room) is None


async def test_an_alarm_whose_commit_is_still_on_its_way_stays(opened, own_redis, room):
    store = await opened(own_redis.url)
    await store.append(room, events(1))
    write, may_commit = store._router.write, asyncio.Event()

    async def slow_commit(key, command):
        if key != alarms.ALARMS:
            await may_commit.wait()
        return await write(key, command)

    store._router.write = slow_commit
    append = asyncio.create_task(store.append(room, setting(2, 1_000)))
    [alarm] = await until(partial(store.claim_alarms, 1_000, LEASE_MS, 100))
    assert not await store.confirm_alarm(alarm)
    may_commit.set()
    await append
    assert await store.claim_alarms(1_000 + LEASE_MS, LEASE_MS, 100) == [alarm]
    assert await store.confirm_alarm(alarm)


async def test_a_commit_whose_reply_is_lost_has_its_alarm(opened, own_redis, room):
    async with Proxy(own_redis.port) as proxy:
        store = await opened(proxy.url)
        await store.append(room, events(1))
        proxy.lose_commit_reply()
        with pytest.raises(StoreUnavailable):
            await store.append(room, setting(2, 1_000))
        [alarm] = await store.claim_alarms(1_000, LEASE_MS, 100)
        assert await store.confirm_alarm(alarm)


async def test_an_alarm_that_the_index_lost_is_repaired_without_ending_a_lease(opened, own_redis, room):
    store = await opened(own_redis.url)
    await store.append(room, setting(1, 1_000))
    ask(own_redis, "DEL", alarms.ALARMS)
    await store.repair_alarm(room)
    assert await due(store, 1_000) == [(room, 7)]
    await store.repair_alarm(room)
    assert await due(store, 1_000) == []


async def test_a_file_without_the_table_gains_it(opened, data, room):
    first = await opened()
    await first.append(room, events(1))
    with closing(sqlite3.connect(data)) as connection:
        connection.execute("DROP TABLE alarms")
    store = await opened()
    await store.append(room, setting(2, now_ms()))
    assert await due(store, now_ms()) == [(room, 7)]


async def test_sqlite_finds_the_due_rooms_in_as_many_steps_among_many_as_among_few(opened):
    store, steps = await opened(), []
    connection = store._tables._connection

    def fill(first, last):
        rooms = [(number, f"room{number}", now_ms() + DAY_MS) for number in range(first, last)]
        connection.execute("BEGIN")
        connection.executemany("INSERT INTO rooms VALUES (?, ?, 1, 0, 0, ?)", rooms)
        connection.executemany("INSERT INTO alarms VALUES (?, 0, ?, 0)", [(n, n * 10**4) for n, *_ in rooms])
        connection.execute("COMMIT")
        steps.append(0)
        connection.set_progress_handler(lambda: steps.append(steps.pop() + 1), 1)

    for now, first, last in ((10**4, 1, 100), (10**4 + LEASE_MS, 100, 10_000)):
        await store._thread.run(fill, first, last)
        assert await due(store, now) == [("room1", 0)]
        await store._thread.run(connection.set_progress_handler, None, 1)
    assert 0 < steps[1] <= steps[0]
