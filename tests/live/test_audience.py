import asyncio
import json

import pytest

from sadari.live.audience import WRITES_BETWEEN_YIELDS, Audience
from sadari.live.history import History
from sadari.live.viewer import Viewer
from sadari.protocol.events import CodeChanged
from sadari.protocol.messages import Availability, Bookmark, Presence, You
from sadari.room.state import Actor


class Recorder:
    """An outlet that keeps what it is given."""

    def __init__(self):
        self.payloads = []
        self.written = asyncio.Event()

    def write(self, payload):
        self.payloads.append(payload)
        self.written.set()

    async def frames(self, count):
        """Each frame as a list: an event's `seq`, or the whole of another message."""
        while len(self.payloads) < count:
            self.written.clear()
            await self.written.wait()
        return [[each.get("seq", each) for each in json.loads(payload)] for payload in self.payloads]


class Theatre:
    def __init__(self):
        self.history = History(Bookmark(seq=0, at=0))
        self.audience = Audience(self.history)

    def admit(self):
        outlet, history, you = Recorder(), self.history, You(player=None, host=False)
        self.audience.place(Viewer(outlet, Actor(None, None), history, history.seq, history.bulletin, you))
        return outlet

    def happen(self):
        self.history.append([CodeChanged(seq=self.history.seq + 1, at=0)])
        self.audience.wake()


@pytest.fixture
def theatre():
    return Theatre()


async def test_what_happens_within_a_tick_goes_out_as_one_array_shared_by_all(theatre):
    first, second = theatre.admit(), theatre.admit()
    theatre.happen()
    await first.frames(1)
    for _ in range(3):
        theatre.happen()
    assert await first.frames(2) == await second.frames(2) == [[1], [2, 3, 4]]
    assert first.payloads[1] is second.payloads[1]


async def test_an_event_in_mid_sweep_reaches_the_rest_in_that_sweep_and_the_others_in_the_next(theatre):
    first, *_, last = (theatre.admit() for _ in range(5 * WRITES_BETWEEN_YIELDS))
    theatre.happen()
    await first.frames(1)
    theatre.happen()
    assert await first.frames(2) == [[1], [2]]
    assert await last.frames(1) == [[1, 2]]


async def test_the_latest_bulletin_of_each_kind_shares_a_write_with_the_events_and_comes_once(theatre):
    outlet = theatre.admit()
    theatre.audience.broadcast(Presence(watching=1, online=()))
    theatre.audience.broadcast(Availability(available=False))
    theatre.audience.broadcast(Presence(watching=2, online=()))
    theatre.happen()
    await outlet.frames(1)
    theatre.happen()
    bulletins = [
        {"type": "presence", "watching": 2, "online": []},
        {"type": "availability", "available": False},
    ]
    assert await outlet.frames(2) == [[1, *bulletins], [2]]


async def test_a_newcomer_gets_no_bulletin_from_before_it_came(theatre):
    theatre.audience.broadcast(Availability(available=False))
    outlet = theatre.admit()
    theatre.happen()
    assert await outlet.frames(1) == [[1]]
