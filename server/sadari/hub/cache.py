"""The cached room: this worker's copy of a room, built from its log. The log is the truth."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Container, Iterable, Iterator
from typing import Self

import msgspec

from sadari.hub.alarms import alarm_of
from sadari.room.events import Event, RoomCreated, evolve
from sadari.room.state import Room
from sadari.store.format import (
    FORMAT_VERSION,
    LogEntry,
    Receipt,
    SavedRoom,
    Snapshot,
    read_entry,
    read_snapshot,
    short_id,
)
from sadari.store.interface import Entry, Position, Store
from sadari.store.log import pages_from
from sadari.store.upgrade import room_in

SNAPSHOT_EVERY_ENTRIES = 250
SNAPSHOT_EVERY_BYTES = 1 << 20
# Past this size, snapshots may take only so many bytes for each byte of the log.
SMALL_SNAPSHOT_BYTES, SNAPSHOT_COST = 32 * 1024, 4
RECEIPTS_PER_TOKEN = 128
# Every seat's receipts, and a quarter as many again. They are all in each snapshot.
MAX_RECEIPTS = 80_000
RECEIPT_LIFE_MS = 10 * 60_000


class Diverged(Exception):
    """The log no longer holds the cache's head: the room is gone, or went back in time."""


class CachedRoom:
    """A room as of the log entry `head`, with its recent receipts. Only its own methods change it.

    `entries` and `size` are the log's length, in entries and in bytes.
    """

    def __init__(
        self, room: Room, head: Position, entries: int, size: int, receipts: Iterable[Receipt]
    ) -> None:
        self.room = room
        self.alarm = alarm_of(room)
        self.head = head
        self.entries = entries
        self.size = size
        self.receipts = Receipts(receipts)
        self.snapshot_saved(size=0)

    @classmethod
    async def load(cls, store: Store, room: str) -> Self | None:
        """The room as far as its latest snapshot, or its first event. `catch_up` does the rest."""
        if saved := await store.snapshot(room):
            snapshot = read_snapshot(saved)
            await asyncio.sleep(0)  # Decoding a large snapshot and indexing it each take a while.
            loaded = await room_in(snapshot, store)
            cache = cls(loaded, snapshot.head, snapshot.entries, snapshot.size, snapshot.receipts)
            cache.snapshot_saved(len(saved))
            return cache
        first = await store.read(room, 1, limit=1)
        return cls.begin(first[0]) if first else None

    @classmethod
    def begin(cls, first: Entry) -> Self:
        created = read_entry(first.data).event
        assert isinstance(created, RoomCreated)
        return cls(created.new_room(), first.position, entries=1, size=len(first.data), receipts=[])

    async def catch_up(self, store: Store) -> AsyncIterator[list[Event]]:
        """Read what the log has gained, and yield its events a page at a time. Raises `Diverged`."""
        pages = pages_from(store, self.room.id, self.head.seq, self.head.part)
        first = await anext(pages)
        if not first or first[0].position != self.head:
            raise Diverged
        yield self.read(first[1:])
        async for page in pages:
            yield self.read(page)

    def read(self, entries: Iterable[Entry]) -> list[Event]:
        """Apply entries from the log, all or none, and return their events."""
        room, decoded = self.room, []
        for entry in entries:
            stored = read_entry(entry.data, room.round)
            room = evolve(room, stored.event) if stored.event else room
            decoded.append((entry, stored))
        self.advance(decoded, room, alarm_of(room))
        return [stored.event for _, stored in decoded if stored.event]

    def advance(self, entries: Iterable[tuple[Entry, LogEntry]], room: Room, alarm: int | None) -> None:
        """Note entries that the log holds, after which the room and its alarm are these."""
        self.room, self.alarm = room, alarm
        for entry, stored in entries:
            self.head = entry.position
            self.entries += 1
            self.size += len(entry.data)
            self._unsaved_entries += 1
            self._unsaved_bytes += len(entry.data)
            if stored.receipt:
                self.receipts.add(stored.receipt, room.holders)

    def wants_snapshot(self, ends_round: bool) -> bool:
        """A large snapshot waits for more entries, so that what snapshots cost for each stays bounded."""
        is_due = (
            self._unsaved_entries >= SNAPSHOT_EVERY_ENTRIES or self._unsaved_bytes >= SNAPSHOT_EVERY_BYTES
        )
        is_worth_it = self.snapshot_size <= max(SMALL_SNAPSHOT_BYTES, self._unsaved_bytes * SNAPSHOT_COST)
        return (is_due or ends_round) and is_worth_it

    def snapshot(self) -> bytes:
        room, receipts = SavedRoom.of(self.room), list(self.receipts)
        return msgspec.json.encode(
            Snapshot(
                v=FORMAT_VERSION,
                head=self.head,
                entries=self.entries,
                size=self.size,
                room=room,
                receipts=receipts,
            )
        )

    def snapshot_saved(self, size: int) -> None:
        self.snapshot_size = size
        self._unsaved_entries = self._unsaved_bytes = 0


class Receipts:
    """Each token's last 128 accepted commands, for 10 minutes or more, so that a resend acts once."""

    def __init__(self, receipts: Iterable[Receipt]) -> None:
        """`receipts` are as another of these listed them, so already ordered and trimmed."""
        self._by_token: OrderedDict[str, dict[str, Receipt]] = OrderedDict()
        for receipt in receipts:
            self._by_token.setdefault(receipt.token, {})[receipt.id] = receipt
        self._count = sum(map(len, self._by_token.values()))

    def find(self, token: str, command_id: str) -> Receipt | None:
        receipts = self._by_token.get(token)
        return (receipts.get(command_id) or receipts.get(short_id(command_id))) if receipts else None

    def add(self, receipt: Receipt, seated: Container[str] = ()) -> None:
        """`seated` are the tokens with a seat. Others can be made up, so they go first past the bound."""
        receipts = self._by_token.setdefault(receipt.token, {})
        receipts[receipt.id] = receipt
        if len(receipts) > RECEIPTS_PER_TOKEN:
            del receipts[next(iter(receipts))]
        else:
            self._count += 1
        self._by_token.move_to_end(receipt.token)
        while self._latest_of_least_active_token().at < receipt.at - RECEIPT_LIFE_MS:
            self._forget(next(iter(self._by_token)))
        if self._count > MAX_RECEIPTS and (
            token := next((t for t in self._by_token if t not in seated), None)
        ):
            self._forget(token)

    def __iter__(self) -> Iterator[Receipt]:
        return (receipt for receipts in self._by_token.values() for receipt in receipts.values())

    def _forget(self, token: str) -> None:
        self._count -= len(self._by_token.pop(token))

    def _latest_of_least_active_token(self) -> Receipt:
        least_active = next(iter(self._by_token.values()))
        return next(reversed(least_active.values()))
