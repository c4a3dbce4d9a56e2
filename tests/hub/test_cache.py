import msgspec
import pytest

from sadari.hub.batch import Batch
from sadari.hub.cache import SNAPSHOT_EVERY_ENTRIES, CachedRoom, Diverged
from sadari.hub.limits import Limits
from sadari.protocol.messages import RoomCommand
from sadari.room.decision import Inputs
from sadari.store import open_store
from sadari.store.format import FORMAT_VERSION, LogEntry, position_of
from sadari.store.interface import Commit, Entry
from tests.support.table import CODE, HOST, Table


@pytest.fixture
async def store(tmp_path):
    store = await open_store(redis_url=None, data=tmp_path / "rooms", room_life_ms=10**9)
    yield store
    await store.close()


@pytest.fixture
async def cache(store):
    created = Table().log[0]
    first = Entry(position_of(created), msgspec.json.encode(LogEntry(v=FORMAT_VERSION, event=created)))
    await store.append("room", Commit(expected=None, entries=[first]))
    return CachedRoom.begin(first)


def batched(cache, **command):
    batch, now = Batch(cache, Limits()), cache.room.at + 1
    command = msgspec.convert({"id": str(cache.entries)} | command, RoomCommand)
    batch.decide(HOST, command, Inputs(now=now, draw_seed=lambda: now.to_bytes(32)))
    return batch


async def commit(store, cache, **command):
    batch = batched(cache, **command)
    await store.append("room", saved := batch.commit())
    if saved.snapshot:
        cache.snapshot_saved(len(saved.snapshot))
    cache.advance(batch.entries, batch.room, batch.alarm)


async def events_read_to_load(store, cache):
    loaded = await CachedRoom.load(store, "room")
    events = [event async for page in loaded.catch_up(store) for event in page]
    assert loaded.snapshot() == cache.snapshot()
    return len(events)


async def test_loading_reads_no_more_after_many_rounds_than_after_one(store, cache):
    await commit(store, cache, type="join", code=CODE, name="a")
    for round in range(1, 31):
        await commit(store, cache, type="start_bridge", round=round, length=3)
        await commit(store, cache, type="quit", round=round)
        assert await events_read_to_load(store, cache) == 2


async def test_a_long_lobby_is_snapshotted_too_with_its_receipts(store, cache):
    for number in range(SNAPSHOT_EVERY_ENTRIES + 20):
        await commit(store, cache, type="set_room", title=str(number // 2))
    assert await events_read_to_load(store, cache) <= 20


async def test_a_batch_that_is_thrown_away_leaves_no_trace(cache):
    before = cache.snapshot()
    assert len(batched(cache, type="add_players", names="a,b").commit().entries) == 2
    assert cache.snapshot() == before


async def test_the_same_seq_at_another_time_is_another_branch(store, cache):
    lost = await CachedRoom.load(store, "room")
    lost.room = msgspec.structs.replace(lost.room, at=lost.room.at + 5)
    batch = batched(lost, type="set_room", title="lost")
    lost.advance(batch.entries, batch.room, batch.alarm)
    await commit(store, cache, type="set_room", title="kept")
    with pytest.raises(Diverged):
        await anext(lost.catch_up(store))


async def test_short_rounds_in_a_large_room_do_not_each_rewrite_its_snapshot(store, cache):
    await commit(store, cache, type="set_room", long_names=True)
    await commit(store, cache, type="add_players", names=[f"{n}{'🐺' * 30}" for n in range(500)])
    snapshots = set()
    for round in range(1, 11):
        await commit(store, cache, type="start_bridge", round=round, length=3, players=["p1"])
        await commit(store, cache, type="end_round", round=round)
        snapshots.add(await store.snapshot("room"))
    assert len(snapshots) == 1


async def test_a_long_id_is_remembered_in_few_bytes(store, cache):
    long_id = "\x01" * 64
    await commit(store, cache, type="set_room", id=long_id, title="a")
    assert cache.receipts.find(HOST.token, long_id).seq == 2
    assert not cache.receipts.find(HOST.token, long_id[1:])
    assert b"u0001" not in cache.snapshot()
