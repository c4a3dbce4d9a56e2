"""A batch: commands decided one after another, to be stored in one append."""

import asyncio
import time
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from sadari.games.engine import AnyCommand, decide
from sadari.hub.alarms import alarm_of, group_of
from sadari.hub.cache import CachedRoom
from sadari.hub.lifetime import extended_life_ms
from sadari.hub.limits import MIB, Limits
from sadari.hub.pacing import SLICE_S
from sadari.room.decision import Command, Decision, Inputs
from sadari.room.events import Event, RoomDeleted, RoundEnded, RoundStarted
from sadari.room.state import Actor
from sadari.rules.refusal import limit_reached
from sadari.store.format import (
    FORMAT_VERSION,
    LogEntry,
    Receipt,
    RoundIndex,
    SavedSummary,
    position_of,
    short_id,
)
from sadari.store.interface import AlarmChange, Commit, Entry

_ENDINGS = RoundEnded | RoomDeleted


class Addition(NamedTuple):
    """One command's decision, encoded. `size` is the bytes of its entries."""

    decision: Decision
    receipt: Receipt | None
    entries: list[tuple[Entry, LogEntry]]
    size: int
    is_an_ending: bool


class Batch:
    """It only reads the cache, so a batch that loses its append is simply dropped.

    `room` and `alarm` are what they will be once `entries` are stored.
    """

    def __init__(self, cache: CachedRoom, limits: Limits) -> None:
        self.room = cache.room
        self.alarm = cache.alarm
        self.events: list[Event] = []
        self.entries: list[tuple[Entry, LogEntry]] = []
        self._cache = cache
        self._limits = limits
        self._size = cache.size
        self._head = cache.head
        self._receipts: dict[tuple[str, str], Receipt] = {}
        self._rounds: dict[int, bytes] = {}
        self._alarm_sender = ""

    @property
    def deletes_room(self) -> bool:
        return bool(self.events) and isinstance(self.events[-1], RoomDeleted)

    def receipt_for(self, token: str, command_id: str) -> Receipt | None:
        return self._cache.receipts.find(token, command_id) or self._receipts.get(
            (token, short_id(command_id))
        )

    def decide(self, actor: Actor, command: AnyCommand, inputs: Inputs) -> None:
        """Decide a command here and now, and add it."""
        self.add(self.prepare(actor, command, decide(self.room, actor, command, inputs)))

    def prepare(self, actor: Actor, command: AnyCommand, decision: Decision) -> Addition:
        """Encode a decision, or refuse it. The server's own get no receipt, and no limit holds them."""
        receipt = _receipt(actor, command, decision)
        return self._addition(decision, receipt, list(self._encode(decision, receipt)))

    async def prepare_in_slices(self, actor: Actor, command: AnyCommand, decision: Decision) -> Addition:
        """As `prepare`, with passes of the event loop: a draw that reveals itself has three large events."""
        receipt, entries, began = _receipt(actor, command, decision), [], time.monotonic()
        for entry in self._encode(decision, receipt):
            entries.append(entry)
            if time.monotonic() - began > SLICE_S:
                await asyncio.sleep(0)
                began = time.monotonic()
        return self._addition(decision, receipt, entries)

    def add(self, addition: Addition, sender: str = "") -> None:
        """`sender` is the address that caused it."""
        if self.alarm is None:
            self._alarm_sender = sender
        self.room = addition.decision.room
        self.alarm = alarm_of(self.room)
        self.events += addition.decision.events
        self.entries += addition.entries
        self._size += addition.size
        self._head = self.entries[-1][0].position if self.entries else self._head
        if receipt := addition.receipt:
            self._receipts[receipt.token, receipt.id] = receipt
        for event in addition.decision.events:
            if isinstance(event, RoundEnded):
                self._index(event)

    def commit(self) -> Commit:
        """What to hand to the store."""
        # The snapshot is of the cache, before these entries, so it is true whatever becomes of them.
        snapshot = (
            self._cache.snapshot() if self._cache.wants_snapshot(ends_round=bool(self._rounds)) else None
        )
        has_new_alarm = self.alarm != self._cache.alarm
        return Commit(
            expected=self._cache.head,
            entries=[entry for entry, _ in self.entries],
            snapshot=snapshot,
            rounds=self._rounds,
            life_ms=extended_life_ms(self.room, self._limits),
            alarm=AlarmChange(self.alarm, group_of(self._alarm_sender)) if has_new_alarm else None,
        )

    def check_space(self, addition: Addition) -> None:
        """Commands that change nothing have an allowance of their own, so that they crowd out no others."""
        limits, decision = self._limits, addition.decision
        receipts_alone = self._cache.entries + len(self.entries) - self.room.seq
        if (decision.room.seq if decision.events else receipts_alone + 1) > limits.max_events:
            raise limit_reached("events", limits.max_events)
        if self._size + addition.size > limits.max_room_mib * MIB:
            raise limit_reached("room_bytes", limits.max_room_mib * MIB)

    def _encode(self, decision: Decision, receipt: Receipt | None) -> Iterator[tuple[Entry, LogEntry]]:
        logged = [LogEntry(v=FORMAT_VERSION, event=event) for event in decision.events[:-1]]
        if decision.events or receipt:
            last = decision.events[-1] if decision.events else None
            logged.append(LogEntry(v=FORMAT_VERSION, event=last, receipt=receipt))
        head = self._head
        for stored in logged:
            head = position_of(stored.event) if stored.event else head._replace(part=head.part + 1)
            yield stored.encode(head, decision.room), stored

    def _addition(
        self, decision: Decision, receipt: Receipt | None, entries: list[tuple[Entry, LogEntry]]
    ) -> Addition:
        size = sum(len(entry.data) for entry, _ in entries)
        addition = Addition(decision, receipt, entries, size, _is_an_ending(decision))
        if receipt and not addition.is_an_ending:
            self.check_space(addition)
        return addition

    def _index(self, event: RoundEnded) -> None:
        summary, started_seq = SavedSummary.of(event.round), self.room.round_started_seq
        notes = tuple(note for note in self.room.notes if note.after_round == summary.number - 1)
        index = RoundIndex(
            v=FORMAT_VERSION, summary=summary, started_seq=started_seq, ended_seq=event.seq, notes=notes
        )
        self._rounds[event.round.number] = msgspec.json.encode(index)


def _is_an_ending(decision: Decision) -> bool:
    """Whether it ends a room, or a round that was running, which no limit may prevent."""
    ends = any(isinstance(event, _ENDINGS) for event in decision.events)
    return ends and not any(isinstance(event, RoundStarted) for event in decision.events)


def _receipt(actor: Actor, command: AnyCommand, decision: Decision) -> Receipt | None:
    if not isinstance(command, Command) or not actor.token:
        return None
    seq, answer = decision.room.seq, decision.answer or None
    return Receipt(actor.token, short_id(command.id), seq, decision.now, decision.joined_as, answer)
