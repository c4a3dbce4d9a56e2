"""A commit in the making: commands decided one after another on top of a ledger, which stays as it is."""

import msgspec

from sadari.live.formats import FORMAT_VERSION, LogEntry, Receipt, RoundMark
from sadari.live.ledger import Ledger, position_of
from sadari.protocol.views import summary_view
from sadari.room.commands import BaseCommand
from sadari.room.decide import AnyCommand, decide
from sadari.room.decision import Decision, Situation
from sadari.room.events import Event, RoomDeleted, RoundEnded
from sadari.room.refusals import limit_reached, no_such_room
from sadari.room.state import Actor
from sadari.store.interface import Commit, Entry


class Draft:
    def __init__(self, ledger: Ledger, max_events: int) -> None:
        self.room = ledger.room
        self.events: list[Event] = []
        self._ledger = ledger
        self._max_events = max_events
        self._head = ledger.head
        self._entries: list[tuple[Entry, LogEntry]] = []
        self._receipts: dict[tuple[str, str], Receipt] = {}
        self._marks: dict[int, bytes] = {}
        self._snapshot: bytes | None = None

    @property
    def is_empty(self) -> bool:
        return not self._entries

    @property
    def deletes_room(self) -> bool:
        return bool(self.events) and isinstance(self.events[-1], RoomDeleted)

    def receipt_for(self, token: str, command_id: str) -> Receipt | None:
        return self._ledger.receipts.find(token, command_id) or self._receipts.get((token, command_id))

    def add(self, actor: Actor, command: AnyCommand, situation: Situation) -> Receipt | None:
        """Decide a command. The server's own get no receipt, and no limit holds them."""
        if self.deletes_room:
            raise no_such_room()
        decision, receipt = decide(self.room, actor, command, situation), None
        if isinstance(command, BaseCommand) and actor.token:
            self._check_space(decision)
            receipt = Receipt(actor.token, command.id, decision.room.seq, decision.now, decision.joined_as)
            self._receipts[actor.token, command.id] = receipt
        self.room = decision.room
        for event in decision.events[:-1]:
            self._write(event, None)
        if decision.events or receipt:
            self._write(decision.events[-1] if decision.events else None, receipt)
        return receipt

    def commit(self) -> Commit:
        # The snapshot is of the ledger, before these entries, so it is true whatever becomes of them.
        self._snapshot = self._ledger.snapshot() if self._marks or self._ledger.wants_snapshot else None
        entries = [entry for entry, _ in self._entries]
        return Commit(
            expected=self._ledger.head, entries=entries, snapshot=self._snapshot, rounds=self._marks
        )

    def apply(self) -> None:
        """Bring the ledger up to this draft, once the store has it."""
        if self._snapshot:
            self._ledger.snapshot_saved(len(self._snapshot))
        for entry, stored in self._entries:
            self._ledger.advance(entry, stored, self.room)

    def _check_space(self, decision: Decision) -> None:
        """Notes have an allowance of their own, so that commands which change nothing crowd out no others."""
        notes = self._ledger.entries + len(self._entries) - self.room.seq
        used = decision.room.seq if decision.events else notes + 1
        is_an_ending = any(isinstance(event, RoundEnded | RoomDeleted) for event in decision.events)
        if used > self._max_events and not is_an_ending:
            raise limit_reached("events", self._max_events)

    def _write(self, event: Event | None, receipt: Receipt | None) -> None:
        self._head = position_of(event) if event else self._head._replace(part=self._head.part + 1)
        stored = LogEntry(v=FORMAT_VERSION, event=event, receipt=receipt)
        self._entries.append((Entry(self._head, msgspec.json.encode(stored)), stored))
        if event:
            self.events.append(event)
        if isinstance(event, RoundEnded):
            summary, started_seq = summary_view(event.round), self.room.round_started_seq
            mark = RoundMark(v=FORMAT_VERSION, summary=summary, started_seq=started_seq, ended_seq=event.seq)
            self._marks[event.round.number] = msgspec.json.encode(mark)
