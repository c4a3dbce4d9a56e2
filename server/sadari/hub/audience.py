"""A room's sockets on this worker, and the writing to them.

A quiet room sends at once, and a busy one an array a tick. No event is dropped or merged.
"""

import asyncio
from collections.abc import Iterator, KeysView, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Protocol, Self

import msgspec

from sadari.hub.pacing import Turns
from sadari.hub.replay import CHUNK_BYTES, ReplayBuffer, as_array
from sadari.protocol.messages import CloseCode, You
from sadari.room.state import Actor

PLAYER_TICK_S = 0.010
SPECTATOR_TICK_S = 0.025
WRITES_BETWEEN_YIELDS = 128
MAX_UNSENT_BYTES = 1 << 20
FIRST_RESUME_PAUSE_S, LONGEST_RESUME_PAUSE_S = 0.002, 0.25
# A socket that is being closed has this long to take what is left.
LINGER_S = 2


class Outlet(Protocol):
    """The sending side of a socket. No call waits or raises, so no reader can hold up a room."""

    def write(self, payload: bytes) -> None:
        """Send a text message, or drop the socket if more than `MAX_UNSENT_BYTES` still wait before it.

        The largest message that waits does not count, or a slow link could never take a large room's state.
        """

    @classmethod
    def write_all(cls, outlets: Sequence[Self], payload: bytes) -> None:
        """As each one's `write`. A worker's outlets are all of one class."""

    def write_joined(self, own: bytes, shared: bytes) -> None:
        """As `write(own + shared)`, where `own` is short and many sockets get the same `shared`."""

    @property
    def unsent(self) -> int | None:
        """The bytes that wait to be sent, or None once the socket has closed."""

    def close(self, code: CloseCode) -> None: ...


@dataclass(slots=True, eq=False)
class Viewer:
    """One socket in a room. `seq`, `status` and `you` are the last that it was sent of each.

    While it `is_resuming`, it gets the events that it missed only as fast as it reads them.
    """

    outlet: Outlet
    actor: Actor
    buffer: ReplayBuffer
    seq: int
    status: int
    you: You
    is_resuming: bool = False

    def catch_up(self) -> None:
        buffer = self.buffer
        if self.seq < buffer.base.seq:
            self.outlet.close(CloseCode.START_AGAIN)
        elif not self.is_resuming and (self.seq < buffer.seq or self.status < buffer.status):
            self.outlet.write(buffer.array_after(self.seq, self.status, self.you.player))
            self.seq, self.status = buffer.seq, buffer.status

    def send(self, message: object) -> None:
        """Send a message to this socket alone, now, behind the events before it unless it is resuming."""
        if self.seq < self.buffer.base.seq:
            self.outlet.close(CloseCode.START_AGAIN)
            return
        events = [] if self.is_resuming else self.buffer.after(self.seq, self.you.player)
        self.outlet.write(as_array([*events, msgspec.json.encode(message)]))
        self.seq += len(events)

    async def resume(self, turns: Turns) -> None:
        """Send the rest of what was missed, a chunk whenever the socket has taken the last."""
        pause_s = FIRST_RESUME_PAUSE_S
        while self.seq < self.buffer.seq and (unsent := self.outlet.unsent) is not None:
            if self.seq < self.buffer.base.seq:
                break
            if unsent < CHUNK_BYTES:
                chunk, pause_s = self.buffer.chunk_after(self.seq, self.you.player), FIRST_RESUME_PAUSE_S
                self.outlet.write_joined(b"[", chunk.rest_of_array)
                self.seq += chunk.events
            else:
                await asyncio.sleep(pause_s := min(2 * pause_s, LONGEST_RESUME_PAUSE_S))
            await turns.wait()
        self.is_resuming = False
        if self.outlet.unsent is not None:
            self.catch_up()


def _catch_up_together(viewers: list[Viewer]) -> None:
    """As each one's `catch_up`. Those who are level with the last are written to in one call."""
    buffer, seq, status = viewers[-1].buffer, viewers[-1].seq, viewers[-1].status
    has_news = buffer.base.seq <= seq and (seq < buffer.seq or status < buffer.status)
    can_share = has_news and buffer.is_public_after(seq)
    level: list[Outlet] = []
    for viewer in viewers:
        is_level = viewer.seq == seq and viewer.status == status and viewer.buffer is buffer
        if can_share and is_level and not viewer.is_resuming:
            viewer.seq, viewer.status = buffer.seq, buffer.status
            level.append(viewer.outlet)
        else:
            viewer.catch_up()
    if level:
        level[0].write_all(level, buffer.array_after(seq, status, None))


class Tier:
    """A group of viewers who are written to in one pass, called a sweep, at most once a tick.

    Each gets all that is new when its own turn comes, so an event waits for one sweep at most, not for two.
    """

    def __init__(self, tick_s: float) -> None:
        self.viewers: dict[Viewer, None] = {}
        self._tick_s = tick_s
        self._next_tick = 0.0
        self._has_news = self._sweeping = False

    def wake(self) -> None:
        self._has_news = True
        if self.viewers and not self._sweeping:
            self._sweeping = True
            asyncio.get_running_loop().call_later(self._next_tick - monotonic(), self._begin_sweep)

    def _begin_sweep(self) -> None:
        self._has_news, self._next_tick = False, monotonic() + self._tick_s
        self._sweep(list(self.viewers), 0)

    def _sweep(self, viewers: list[Viewer], start: int) -> None:
        """Commands get a turn between slices, so a large audience does not delay the racers."""
        end = start + WRITES_BETWEEN_YIELDS
        if viewers:
            _catch_up_together(viewers[start:end])
        if end < len(viewers):
            asyncio.get_running_loop().call_soon(self._sweep, viewers, end)
            return
        self._sweeping = False
        if self._has_news:
            self.wake()


class Audience:
    """A room's viewers. Players, applicants and hosts are written to first, and more often."""

    def __init__(self) -> None:
        self._players = Tier(PLAYER_TICK_S)
        self._spectators = Tier(SPECTATOR_TICK_S)
        self._by_token: dict[str | None, set[Viewer]] = {}

    def __len__(self) -> int:
        return len(self._players.viewers) + len(self._spectators.viewers)

    def __iter__(self) -> Iterator[Viewer]:
        return iter([*self._players.viewers, *self._spectators.viewers])

    @property
    def taking_part(self) -> KeysView[Viewer]:
        return self._players.viewers.keys()

    def with_token(self, token: str) -> set[Viewer]:
        return self._by_token.get(token, set())

    def place(self, viewer: Viewer) -> None:
        """Add a viewer who is up to date, or move one whose `you` has changed."""
        self.remove(viewer)
        takes_part = viewer.you.player or viewer.you.host or viewer.you.pending
        (self._players if takes_part else self._spectators).viewers[viewer] = None
        self._by_token.setdefault(viewer.actor.token, set()).add(viewer)

    def remove(self, viewer: Viewer) -> None:
        self._players.viewers.pop(viewer, None)
        self._spectators.viewers.pop(viewer, None)
        tabs = self._by_token.get(viewer.actor.token, set())
        tabs.discard(viewer)
        if not tabs:
            self._by_token.pop(viewer.actor.token, None)

    def wake(self) -> None:
        """Write to everyone soon: the replay buffer has something new."""
        self._players.wake()
        self._spectators.wake()
