"""What the opaque bytes in a store mean. Each value is JSON, and carries the version of its format."""

from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from sadari.protocol.http import RoundSummary
from sadari.room.events import Event
from sadari.room.state import Room
from sadari.store.interface import Position, StoreUnavailable

FORMAT_VERSION = 1


class NewerFormat(StoreUnavailable):
    """A later version wrote this room. It is left untouched, for a worker that can read it."""

    def __init__(self, version: int) -> None:
        super().__init__(
            f"This room is stored in format {version}, and this Sadari reads up to {FORMAT_VERSION}."
        )


class Receipt(Struct, frozen=True, array_like=True):
    """An accepted command, kept so that the same command sent again gets the same `ack`."""

    token: str
    id: str
    seq: int
    at: int
    player: str | None = None


class Versioned(Struct, frozen=True, kw_only=True):
    v: int


class LogEntry(Versioned, frozen=True, kw_only=True, omit_defaults=True):
    """A command's receipt goes with its last event, or alone if it changed nothing."""

    event: Event | None = None
    receipt: Receipt | None = None


class Snapshot(Versioned, frozen=True, kw_only=True):
    head: Position
    entries: int
    room: Room
    receipts: list[Receipt]


class RoundMark(Versioned, frozen=True, kw_only=True):
    """Where an ended round lies in the log, so that its record is read without folding the rest."""

    summary: RoundSummary
    started_seq: int
    ended_seq: int


Stored = TypeVar("Stored", bound=Versioned)


class _Reader(Generic[Stored]):
    def __init__(self, kind: type[Stored]) -> None:
        self._decoder = msgspec.json.Decoder(kind)

    def __call__(self, data: bytes) -> Stored:
        try:
            value = self._decoder.decode(data)
        except msgspec.ValidationError:
            _check(msgspec.json.decode(data, type=Versioned))
            raise
        _check(value)
        return value


def _check(value: Versioned) -> None:
    if value.v > FORMAT_VERSION:
        raise NewerFormat(value.v)


read_entry = _Reader(LogEntry)
read_snapshot = _Reader(Snapshot)
read_round_mark = _Reader(RoundMark)
