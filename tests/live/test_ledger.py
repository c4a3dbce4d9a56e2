import msgspec
import pytest

from sadari.live.draft import Draft
from sadari.live.formats import FORMAT_VERSION, LogEntry
from sadari.live.ledger import SNAPSHOT_EVERY_ENTRIES, Diverged, Ledger, position_of
from sadari.room.commands import Command
from sadari.room.decision import Situation
from sadari.store import open_store
from sadari.store.interface import Commit, Entry
from tests.support.table import CODE, HOST, Table


@pytest.fixture
async def store(tmp_path):
    store = await open_store(redis_url=None, data=tmp_path / "rooms", room_life_ms=10**9)
    yield store
    await store.close()


@pytest.fixture
async def ledger(store):
    created = Table().log[0]
    first = Entry(position_of(created), msgspec.json.encode(LogEntry(v=FORMAT_VERSION, event=created)))
    await store.append("room", Commit(expected=None, entries=[first]))
    return Ledger.begin(first)


def drafted(ledger, **command):
    draft, now = Draft(ledger, max_events=10**6), ledger.room.at + 1
    command = msgspec.convert({"id": str(ledger.entries)} | command, Command)
    draft.add(HOST, command, Situation(now=now, draw_seed=lambda: now.to_bytes(32)))
    return draft


async def commit(store, ledger, **command):
    draft = drafted(ledger, **command)
    await store.append("room", draft.commit())
    draft.apply()


async def events_read_to_load(store, ledger):
    loaded = await Ledger.load(store, "room")
    events = [event async for event in loaded.catch_up(store)]
    assert loaded.snapshot() == ledger.snapshot()
    return len(events)


async def test_loading_reads_no_more_after_many_rounds_than_after_one(store, ledger):
    await commit(store, ledger, type="join", code=CODE, name="a")
    for round in range(1, 31):
        await commit(store, ledger, type="start_bridge", round=round, length=3)
        await commit(store, ledger, type="quit", round=round)
        assert await events_read_to_load(store, ledger) == 2


async def test_a_long_lobby_is_snapshotted_too_with_its_receipts(store, ledger):
    for number in range(SNAPSHOT_EVERY_ENTRIES + 20):
        await commit(store, ledger, type="set_room", title=str(number // 2))
    assert await events_read_to_load(store, ledger) <= 20


async def test_a_draft_that_is_thrown_away_leaves_no_trace(ledger):
    before = ledger.snapshot()
    assert len(drafted(ledger, type="add_players", names="a,b").commit().entries) == 2
    assert ledger.snapshot() == before


async def test_the_same_seq_at_another_time_is_another_branch(store, ledger):
    lost = await Ledger.load(store, "room")
    lost.room = msgspec.structs.replace(lost.room, at=lost.room.at + 5)
    drafted(lost, type="set_room", title="lost").apply()
    await commit(store, ledger, type="set_room", title="kept")
    with pytest.raises(Diverged):
        await anext(lost.catch_up(store))
