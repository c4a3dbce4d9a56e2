import asyncio
import json

import pytest

from sadari.hub.audience import WRITES_BETWEEN_YIELDS, Audience, Viewer
from sadari.hub.replay import Encoded, ReplayBuffer
from sadari.protocol.messages import Availability, Bookmark, Presence, You
from sadari.room.events import CodeChanged
from sadari.room.state import Actor


class Recorder:
    """An outlet that keeps what it is given."""

    def __init__(self):
        self.payloads = []
        self.written = asyncio.Event()

    def write(self, payload):
        self.payloads.append(payload)
        self.written.set()

    @classmethod
    def write_all(cls, outlets, payload):
        for outlet in outlets:
            outlet.write(payload)

    async def frames(self, count):
        """Each frame as a list: an event's `seq`, or the whole of another message."""
        while len(self.payloads) < count:
            self.written.clear()
            await self.written.wait()
        return [[each.get("seq", each) for each in json.loads(payload)] for payload in self.payloads]


class Room:
    def __init__(self):
        self.buffer = ReplayBuffer(Bookmark(seq=0, at=0))
        self.audience = Audience()

    def admit(self, player=None):
        outlet, buffer, you = Recorder(), self.buffer, You(player=player, host=False)
        self.audience.place(Viewer(outlet, Actor(None, None), buffer, buffer.seq, buffer.status, you))
        return outlet

    def broadcast(self, message):
        self.buffer.post_status(message)
        self.audience.wake()

    def happen(self):
        self.buffer.append([Encoded.of(CodeChanged(seq=self.buffer.seq + 1, at=0, code=""))])
        self.audience.wake()


@pytest.fixture
def room():
    return Room()


async def test_what_happens_within_a_tick_goes_out_as_one_array_shared_by_all(room):
    first, second = room.admit(), room.admit()
    room.happen()
    await first.frames(1)
    for _ in range(3):
        room.happen()
    assert await first.frames(2) == await second.frames(2) == [[1], [2, 3, 4]]
    assert first.payloads[1] is second.payloads[1]


async def test_an_event_in_mid_sweep_reaches_the_rest_in_that_sweep_and_the_others_in_the_next(room):
    first, *_, last = (room.admit() for _ in range(5 * WRITES_BETWEEN_YIELDS))
    room.happen()
    await first.frames(1)
    room.happen()
    assert await first.frames(2) == [[1], [2]]
    assert await last.frames(1) == [[1, 2]]


async def test_the_latest_status_of_each_kind_shares_a_write_with_the_events_and_comes_once(room):
    outlet = room.admit()
    room.broadcast(Presence(watching=1, online=()))
    room.broadcast(Availability(available=False))
    room.broadcast(Presence(watching=2, online=()))
    room.happen()
    await outlet.frames(1)
    room.happen()
    statuses = [
        {"type": "presence", "watching": 2, "online": []},
        {"type": "availability", "available": False},
    ]
    assert await outlet.frames(2) == [[1, *statuses], [2]]


async def test_a_newcomer_gets_no_status_from_before_it_came(room):
    room.broadcast(Availability(available=False))
    outlet = room.admit()
    room.happen()
    assert await outlet.frames(1) == [[1]]


async def test_an_event_for_one_seat_reaches_that_seat_alone_in_a_sweep_and_in_a_resume(room):
    owner, other = room.admit("p1"), room.admit("p2")
    room.buffer.append([Encoded(at=0, public=b'{"seq":"public"}', player="p1", private=b'{"seq":"own"}')])
    assert room.buffer.chunk_after(0, "p1").rest_of_array == b'{"seq":"own"}]'
    assert room.buffer.chunk_after(0, None).rest_of_array == b'{"seq":"public"}]'
    room.audience.wake()
    assert (await owner.frames(1), await other.frames(1)) == ([["own"]], [["public"]])


async def test_those_who_resume_together_share_one_chunk_until_the_next_event(room):
    room.happen()
    assert room.buffer.chunk_after(0, None) is room.buffer.chunk_after(0, "p1")
    room.happen()
    assert room.buffer.chunk_after(0, None).events == 2
