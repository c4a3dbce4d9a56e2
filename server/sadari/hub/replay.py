"""The replay buffer: a room's latest events, encoded once, for viewers who are behind or who resume."""

import asyncio
from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, Self

import msgspec

from sadari.protocol.messages import Bookmark, ServerMessage
from sadari.protocol.views import event_view, seat_view
from sadari.room.events import Event
from sadari.store.interface import Store
from sadari.store.log import PAGE_ENTRIES, events_between

MAX_EVENTS = 5_000
MAX_BYTES = 8 << 20
CHUNK_BYTES = 64 * 1024
MAX_SHARED_CHUNKS = 16


class Encoded(msgspec.Struct, frozen=True, gc=False):
    """An event as JSON. If it is for one seat alone, that `player` gets `private` and all others `public`."""

    at: int
    public: bytes
    player: str | None = None
    private: bytes = b""

    @classmethod
    def of(cls, event: Event) -> Self:
        public = msgspec.json.encode(event_view(event))
        if own := seat_view(event):
            return cls(event.at, public, own[0], msgspec.json.encode(own[1]))
        return cls(event.at, public)

    def seen_by(self, player: str | None) -> bytes:
        return self.private if player and player == self.player else self.public

    @property
    def size(self) -> int:
        return len(self.public) + len(self.private)


class Chunk(NamedTuple):
    """Some missed events, as a JSON array less its opening bracket, so that a welcome can go before them."""

    events: int
    rest_of_array: bytes


class ReplayBuffer:
    """Holds every event after `base`, up to `seq`, and the latest status message of each kind.

    Status messages, such as `presence`, are for everyone but outside the sequence. `status` counts them.
    """

    def __init__(self, head: Bookmark) -> None:
        self.base = head
        self.seq = head.seq
        self.status = 0
        self._is_full = False
        self._events: deque[Encoded] = deque()
        self._bytes = 0
        self._statuses: dict[type, tuple[int, bytes]] = {}
        self._arrays: dict[tuple[int, int], bytes] = {}
        self._chunks: dict[int, Chunk] = {}
        self._latest_private = 0
        self._reading_back = asyncio.Lock()

    def append(self, events: Sequence[Encoded]) -> None:
        for event in events:
            self.seq += 1
            self._bytes += event.size
            if event.player:
                self._latest_private = self.seq
        self._events.extend(events)
        self._arrays.clear()
        self._chunks.clear()
        self._trim(keep=len(events))

    def post_status(self, message: ServerMessage) -> None:
        self.status += 1
        self._statuses[type(message)] = self.status, msgspec.json.encode(message)
        self._arrays.clear()

    def holds(self, bookmark: Bookmark) -> bool:
        """Whether this is an event of the room, and all after it are here."""
        index = bookmark.seq - self.base.seq - 1
        in_reach = 0 <= index < len(self._events) and self._events[index].at == bookmark.at
        return in_reach or bookmark == self.base

    def is_public_after(self, seq: int) -> bool:
        """Whether the events after `seq` are the same for every viewer."""
        return self._latest_private <= seq

    def after(self, seq: int, player: str | None) -> list[bytes]:
        """The events after `seq`, as this player sees them."""
        newest_first = islice(reversed(self._events), self.seq - seq)
        return [event.seen_by(player) for event in newest_first][::-1]

    def chunk_after(self, seq: int, player: str | None) -> Chunk:
        """About `CHUNK_BYTES` of the events after `seq`, and at least one if there is any.

        A crowd that lost its link together shares one object, and so one compression.
        """
        if player and not self.is_public_after(seq):
            return self._chunk(seq, player)
        if seq not in self._chunks:
            if len(self._chunks) >= MAX_SHARED_CHUNKS:
                self._chunks.clear()
            self._chunks[seq] = self._chunk(seq, None)
        return self._chunks[seq]

    def shares_chunk_after(self, seq: int) -> bool:
        """Whether another viewer has just asked for the same chunk."""
        return seq in self._chunks

    def array_after(self, seq: int, status: int, player: str | None) -> bytes:
        """All that a viewer has missed. Those equally far behind share one object, and so one frame."""
        if player and not self.is_public_after(seq):
            return self._array(seq, status, player)
        if (array := self._arrays.get((seq, status))) is None:
            array = self._arrays[seq, status] = self._array(seq, status, None)
        return array

    async def read_back(self, store: Store, room: str, seq: int) -> None:
        """Fetch what a resume from `seq` needs, if it can have one. A crowd that returns shares the reads."""
        if not max(1, self.seq - MAX_EVENTS) <= seq < self.base.seq:
            return
        async with self._reading_back:
            while seq < (base := self.base).seq and not self._is_full:
                page = await _read_page(store, room, max(seq, base.seq - PAGE_ENTRIES + 1), base.seq)
                if len(page) < 2 or self.base != base or page[-1][0] != base:
                    return
                self.base, _ = page.popleft()
                self._events.extendleft(event for _, event in reversed(page))
                self._bytes += sum(event.size for _, event in page)
                private = [bookmark.seq for bookmark, event in page if event.player]
                self._latest_private = max([self._latest_private, *private])
                self._trim(keep=0)

    def _chunk(self, seq: int, player: str | None) -> Chunk:
        events, size = [], 0
        for event in islice(self._events, seq - self.base.seq, None):
            if size >= CHUNK_BYTES:
                break
            events.append(event.seen_by(player))
            size += len(events[-1])
        return Chunk(len(events), b",".join(events) + b"]")

    def _array(self, seq: int, status: int, player: str | None) -> bytes:
        statuses = [encoded for number, encoded in self._statuses.values() if number > status]
        return as_array([*self.after(seq, player), *statuses])

    def _trim(self, keep: int) -> None:
        while len(self._events) > MAX_EVENTS or (self._bytes > MAX_BYTES and len(self._events) > keep):
            oldest = self._events.popleft()
            self._bytes -= oldest.size
            self.base, self._is_full = Bookmark(seq=self.base.seq + 1, at=oldest.at), True


def as_array(messages: Sequence[bytes]) -> bytes:
    return b"[" + b",".join(messages) + b"]"


async def _read_page(store: Store, room: str, first: int, last: int) -> deque[tuple[Bookmark, Encoded]]:
    """These events, less any that are too far back for a buffer to keep."""
    page: deque[tuple[Bookmark, Encoded]] = deque()
    size = 0
    async for event in events_between(store, room, first, last):
        page.append((Bookmark(seq=event.seq, at=event.at), Encoded.of(event)))
        size += page[-1][1].size
        while size > 2 * MAX_BYTES:
            size -= page.popleft()[1].size
    return page
