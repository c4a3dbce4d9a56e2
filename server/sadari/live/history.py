"""A room's latest events, encoded once, for everyone who is behind: by a moment, or by a reconnect."""

from collections import deque
from collections.abc import Sequence
from itertools import islice

import msgspec

from sadari.protocol.events import Event
from sadari.protocol.messages import Bookmark, ServerMessage

MAX_EVENTS = 5_000
MAX_BYTES = 8 << 20


class History:
    """Holds every event after `base`, up to `seq`, and the latest bulletin of each kind.

    Bulletins are for everyone, but outside the sequence. `bulletin` counts them.
    """

    def __init__(self, head: Bookmark) -> None:
        self.base = head
        self.seq = head.seq
        self.bulletin = 0
        self.is_full = False
        self._events: deque[tuple[int, bytes]] = deque()
        self._bytes = 0
        self._bulletins: dict[type, tuple[int, bytes]] = {}
        self._arrays: dict[tuple[int, int], bytes] = {}

    def append(self, events: Sequence[Event]) -> None:
        self._events.extend(map(self._encoded, events))
        self.seq = events[-1].seq
        self._arrays.clear()
        self._trim(keep=len(events))

    def post(self, bulletin: ServerMessage) -> None:
        self.bulletin += 1
        self._bulletins[type(bulletin)] = self.bulletin, msgspec.json.encode(bulletin)
        self._arrays.clear()

    def prepend(self, events: Sequence[Event]) -> None:
        """Reach further back, with events that end at `base`. The first becomes the new base."""
        if events and Bookmark(seq=events[-1].seq, at=events[-1].at) == self.base:
            self._events.extendleft(map(self._encoded, reversed(events[1:])))
            self.base = Bookmark(seq=events[0].seq, at=events[0].at)
            self._trim(keep=0)

    def holds(self, bookmark: Bookmark) -> bool:
        """Whether this is an event of the room, and all after it are here."""
        index = bookmark.seq - self.base.seq - 1
        in_reach = 0 <= index < len(self._events) and self._events[index][0] == bookmark.at
        return in_reach or bookmark == self.base

    def after(self, seq: int) -> list[bytes]:
        return [encoded for _, encoded in islice(reversed(self._events), self.seq - seq)][::-1]

    def array_after(self, seq: int, bulletin: int) -> bytes:
        """The same object for everyone who is equally far behind, so that it is framed once too."""
        if (array := self._arrays.get((seq, bulletin))) is None:
            bulletins = [encoded for number, encoded in self._bulletins.values() if number > bulletin]
            array = self._arrays[seq, bulletin] = as_array([*self.after(seq), *bulletins])
        return array

    def _encoded(self, event: Event) -> tuple[int, bytes]:
        encoded = msgspec.json.encode(event)
        self._bytes += len(encoded)
        return event.at, encoded

    def _trim(self, keep: int) -> None:
        while len(self._events) > MAX_EVENTS or (self._bytes > MAX_BYTES and len(self._events) > keep):
            at, encoded = self._events.popleft()
            self._bytes -= len(encoded)
            self.base, self.is_full = Bookmark(seq=self.base.seq + 1, at=at), True


def as_array(messages: Sequence[bytes]) -> bytes:
    return b"[" + b",".join(messages) + b"]"
