"""This worker's copy of a room: the log, folded as far as `head`. The log is the truth; this is a cache."""

from collections.abc import AsyncIterator
from typing import Self

import msgspec

from sadari.live.formats import FORMAT_VERSION, LogEntry, Snapshot, read_entry, read_snapshot
from sadari.live.log import entries_from
from sadari.live.receipts import Receipts
from sadari.room.events import Event, RoomCreated
from sadari.room.evolve import begin, evolve
from sadari.room.state import Room
from sadari.store.interface import Entry, Position, Store

SNAPSHOT_EVERY_ENTRIES = 250
SNAPSHOT_EVERY_BYTES = 1 << 20
# A large snapshot waits longer, so that what snapshots cost for each entry stays bounded.
SNAPSHOT_BYTES_PER_ENTRY = 1024


class Diverged(Exception):
    """The log no longer holds this ledger's head: the room is gone, or went back in time."""


class Ledger:
    def __init__(self, snapshot: Snapshot) -> None:
        self.room: Room = snapshot.room
        self.head = snapshot.head
        self.entries = snapshot.entries
        self.receipts = Receipts(snapshot.receipts)
        self.snapshot_saved(size=0)

    @classmethod
    async def load(cls, store: Store, room: str) -> Self | None:
        """The room as far as its latest snapshot, or its first event. `catch_up` does the rest."""
        if saved := await store.snapshot(room):
            return cls(read_snapshot(saved))
        first = await store.read(room, 1, limit=1)
        return cls.begin(first[0]) if first else None

    @classmethod
    def begin(cls, first: Entry) -> Self:
        created = read_entry(first.data).event
        assert isinstance(created, RoomCreated)
        return cls(
            Snapshot(v=FORMAT_VERSION, head=first.position, entries=1, room=begin(created), receipts=[])
        )

    async def catch_up(self, store: Store) -> AsyncIterator[Event]:
        """Take in what the log has gained, and yield its events."""
        entries = entries_from(store, self.room.id, self.head.seq, self.head.part)
        first = await anext(entries, None)
        if first is None or first.position != self.head:
            raise Diverged
        async for entry in entries:
            if event := self.take(entry):
                yield event

    def take(self, entry: Entry) -> Event | None:
        stored = read_entry(entry.data)
        self.advance(entry, stored, evolve(self.room, stored.event) if stored.event else self.room)
        return stored.event

    def advance(self, entry: Entry, stored: LogEntry, room: Room) -> None:
        self.room, self.head = room, entry.position
        self.entries += 1
        self._unsaved_entries += 1
        self._unsaved_bytes += len(entry.data)
        if stored.receipt:
            self.receipts.add(stored.receipt)

    @property
    def wants_snapshot(self) -> bool:
        return (
            self._unsaved_entries >= self._entries_per_snapshot or self._unsaved_bytes >= SNAPSHOT_EVERY_BYTES
        )

    def snapshot(self) -> bytes:
        receipts = list(self.receipts)
        snapshot = Snapshot(
            v=FORMAT_VERSION, head=self.head, entries=self.entries, room=self.room, receipts=receipts
        )
        return msgspec.json.encode(snapshot)

    def snapshot_saved(self, size: int) -> None:
        self._entries_per_snapshot = max(SNAPSHOT_EVERY_ENTRIES, size // SNAPSHOT_BYTES_PER_ENTRY)
        self._unsaved_entries = self._unsaved_bytes = 0


def position_of(event: Event) -> Position:
    return Position(event.seq, 0, event.at)
