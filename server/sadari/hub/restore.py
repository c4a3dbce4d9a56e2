"""Checks a backup and puts its rooms into any store, a page at a time."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from itertools import chain, groupby
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from sadari.games.engine import SERVER, ReplaceSeed
from sadari.hub.alarms import alarm_of, group_of
from sadari.hub.batch import Batch
from sadari.hub.cache import CachedRoom
from sadari.hub.lifetime import DAY_MS, code_life_ms
from sadari.hub.limits import Limits
from sadari.hub.resources import draw_seed
from sadari.room.decision import Inputs
from sadari.room.events import RoundEnded
from sadari.store.backup_file import BadBackup, LogPage, Part, RoomDeleted, RoomEnd, RoundsPage, read_parts
from sadari.store.clock import now_ms
from sadari.store.format import NewerFormat, position_of, read_round_index, read_snapshot
from sadari.store.interface import AlarmChange, Commit, Conflict, Entry, Position, Store, StoreUnavailable

# A commit is small enough to be written within the store's deadline, without holding up other rooms.
COMMIT_ENTRIES = 2_000
COMMIT_BYTES = 1 << 20
# No log holds this position, so no worker loads a room whose snapshot has it as its head.
UNFINISHED = Position(0, 0, 0)


class CheckedBackup:
    """A backup whose every room has been replayed. Making one raises `BadBackup` if any cannot be.

    With `skip_damaged` such rooms are left out instead, and `damaged` has each with its cause.
    The file stays open between the check and the restore, so a new backup at its path changes nothing.
    """

    def __init__(self, file: BinaryIO, *, skip_damaged: bool = False) -> None:
        self.damaged: dict[str, str] = {}
        self._file = file
        self._is_complete: dict[str, bool] = {}
        for room, parts in self._rooms():
            replay = Replay(room, Limits())
            try:
                if room in self._is_complete:
                    raise Damage("it is in the file twice")
                for part in parts:
                    replay.check(part)
                if not replay.has_ended:
                    raise Damage("its end is missing")
            except NewerFormat as newer:
                raise BadBackup(f"{file.name} is from a newer Sadari. {newer}") from None
            except Damage as damage:
                if not skip_damaged:
                    raise BadBackup(
                        f"{file.name} is damaged at room {room!r}: {damage}. "
                        "--skip-damaged would restore the other rooms."
                    ) from damage
                self.damaged[room] = str(damage)
            self._is_complete[room] = replay.is_complete and room not in self.damaged

    async def restore(
        self, store: Store, *, replace: bool, limits: Limits = Limits()
    ) -> AsyncIterator[tuple[str, bool]]:
        """Write the rooms. Yields each, and whether it was restored or left alone because it exists."""
        for room, parts in self._rooms():
            if not self._is_complete[room]:
                continue
            head = await store.head(room)
            # What an interrupted restore left does not count as a room.
            is_wanted = not head or replace or await is_half_restored(store, room)
            if is_wanted:
                async with _in_place_of(store, room, head, limits):
                    await Replay(room, limits).write(store, parts)
            yield room, is_wanted

    def _rooms(self) -> Iterator[tuple[str, Iterator[Part]]]:
        return groupby(read_parts(self._file), lambda part: part.id)


class Damage(Exception):
    """What is wrong with a room in a backup, or on its way into one."""


class Replay:
    """Turns one room's parts into commits, and checks them on the way.

    The room cannot be used until the last commit, which holds the events of `ReplaceSeed`.
    """

    def __init__(self, room: str, limits: Limits) -> None:
        self.has_ended = self.is_complete = False
        self._room = room
        self._limits = limits
        self._cache: CachedRoom | None = None
        self._written: Position | None = None
        self._entries: list[Entry] = []
        self._rounds: dict[int, bytes] = {}
        self._bytes = 0
        self._ended_rounds = self._indexed_rounds = 0

    async def write(self, store: Store, parts: Iterable[Part]) -> None:
        for commit in chain.from_iterable(map(self._commits, parts)):
            await store.append(self._room, commit)
        if (room := self._begun.room).settings.keep_days:
            await store.hold_code(room.code, room.id, code_life_ms(room, self._limits))

    def check(self, part: Part) -> None:
        """Take the next part without writing it. Raises `Damage` or `NewerFormat`."""
        try:
            for _ in self._commits(part):
                pass
        except (Damage, NewerFormat):
            raise
        except Exception as error:
            # Applying an event that does not fit its room can fail in any way.
            raise Damage("its log cannot be read") from error

    def _commits(self, part: Part) -> Iterator[Commit]:
        if self.has_ended:
            raise Damage("it is in the file twice")
        self.has_ended = isinstance(part, RoomEnd | RoomDeleted)
        if isinstance(part, LogPage):
            for position, data in part.entries:
                self._add_entry(Entry(position, bytes(data)))
                yield from self._commit_if_full()
        elif isinstance(part, RoundsPage):
            for number, data in part.rounds.items():
                self._add_round(number, bytes(data))
                yield from self._commit_if_full()
        elif isinstance(part, RoomEnd):
            yield self._last_commit(part.head)

    @property
    def _begun(self) -> CachedRoom:
        if self._cache is None:
            raise Damage("its log is missing")
        return self._cache

    def _add_entry(self, entry: Entry) -> None:
        position = entry.position
        seq, part, _ = self._cache.head if self._cache else UNFINISHED
        is_next_note = self._cache is not None and position[:2] == (seq, part + 1)
        if position[:2] != (seq + 1, 0) and not is_next_note:
            raise Damage(f"an entry is missing, doubled or out of order after event {seq}")
        if self._cache is None:
            self._cache = CachedRoom.begin(entry)
            room = self._cache.room
            is_in_place = (room.id, room.seq, room.at) == (self._room, position.seq, position.at)
        else:
            events = self._cache.read([entry])
            is_in_place = list(map(position_of, events)) == ([] if is_next_note else [position])
            self._ended_rounds += sum(isinstance(event, RoundEnded) for event in events)
        if not is_in_place:
            raise Damage(f"the entry at event {position.seq} belongs elsewhere")
        self._entries.append(entry)
        self._bytes += len(entry.data)

    def _add_round(self, number: int, data: bytes) -> None:
        index = read_round_index(data)
        # Rounds are copied after the log, so one may have ended in between.
        if index.ended_seq > self._begun.room.seq:
            return
        self._indexed_rounds += 1
        if not number == index.summary.number == self._indexed_rounds:
            raise Damage(f"round {self._indexed_rounds} is missing or out of order")
        self._rounds[number] = data
        self._bytes += len(data)

    def _commit_if_full(self) -> Iterator[Commit]:
        if len(self._entries) + len(self._rounds) < COMMIT_ENTRIES and self._bytes < COMMIT_BYTES:
            return
        snapshot = None
        if self._written is None:
            snapshot = msgspec.json.encode(replace(read_snapshot(self._begun.snapshot()), head=UNFINISHED))
        yield Commit(expected=self._written, entries=self._entries, snapshot=snapshot, rounds=self._rounds)
        self._written, self._entries, self._rounds, self._bytes = self._begun.head, [], {}, 0

    def _last_commit(self, head: Position | None) -> Commit:
        cache = self._begun
        if cache.head != head:
            raise Damage(f"its log should not end at event {cache.head.seq}")
        if self._indexed_rounds != self._ended_rounds:
            raise Damage(f"it lists {self._indexed_rounds} rounds, and its log has {self._ended_rounds}")
        batch = Batch(cache, self._limits)
        batch.decide(SERVER, ReplaceSeed("restore"), Inputs(now=now_ms(), draw_seed=draw_seed))
        ending = batch.commit()
        cache.advance(batch.entries, batch.room, batch.alarm)
        self.is_complete = True
        alarm = alarm_of(batch.room)
        return Commit(
            expected=self._written,
            entries=[*self._entries, *ending.entries],
            snapshot=cache.snapshot(),
            rounds=self._rounds | ending.rounds,
            life_ms=ending.life_ms,
            alarm=None if alarm is None else AlarmChange(alarm, group_of(self._room)),
        )


async def is_half_restored(store: Store, room: str) -> bool:
    """Whether a restore of this room was interrupted, or is still going on."""
    try:
        saved_at = read_snapshot(await store.snapshot(room) or b"").head
    except (msgspec.DecodeError, UnicodeError, NewerFormat):
        return False
    # Version 1.0.0 marked such a room with a snapshot from beyond the end of its log.
    return saved_at == UNFINISHED or saved_at > (await store.head(room) or UNFINISHED)


async def log_holds(store: Store, room: str, position: Position) -> bool:
    found = await store.read(room, position.seq, position.part, limit=1)
    return [entry.position for entry in found] == [position]


@asynccontextmanager
async def _in_place_of(store: Store, room: str, head: Position | None, limits: Limits) -> AsyncIterator[None]:
    """Surrounds the writing of a room, and first deletes the one that is there at `head`, if any."""
    loss = ""
    try:
        if head:
            # A full store still deletes, so an empty commit shows first that it takes a write.
            await store.append(room, Commit(expected=head, entries=[], life_ms=limits.max_keep_days * DAY_MS))
            loss = f" Room {room} was removed, or may have been, and is not yet restored. Run this again."
            await store.delete(room, head, b"")
        yield
    except Conflict:
        raise StoreUnavailable(f"Room {room} is being played in. Stop the hubs and try again.") from None
    except StoreUnavailable as error:
        raise StoreUnavailable(f"{error}{loss}") from error
