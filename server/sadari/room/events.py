"""The stored events that all rooms have, and how each changes a room.

They hold secrets: `protocol/views.py` decides what viewers get of each.
"""

from collections.abc import Iterable
from typing import ClassVar, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sadari.room.state import Note, Room, Seat, Secret, Settings
from sadari.rules.records import BaseRound, RoundStatus, Sequenced, project

REMOVED_PLAYERS_KEPT = 1_000
# How many notes are kept between one round and the next.
NOTES_KEPT = 30

SeedTrouble = Literal["restore", "rollback"]
Value = TypeVar("Value")


class Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    """A stored event. It has happened, so `apply` checks nothing."""

    seq: int
    at: int

    def apply(self, room: Room) -> Room:
        """The room with this event's change. Call `evolve`, which also advances `seq` and `at`."""
        return room


class GameEvent(Event, frozen=True, kw_only=True):
    """A stored event of one game. Viewers get only the fields that its `shown_as` type declares."""

    shown_as: ClassVar[type[Sequenced]]

    def view(self) -> Sequenced:
        return project(self, self.shown_as)

    def seat_view(self) -> tuple[str, Sequenced] | None:
        """A player, and the event that they alone get in place of `view`."""
        return None


def evolve(room: Room, event: Event) -> Room:
    return event.apply(replace(room, seq=event.seq, at=event.at))


class RoomCreated(Event, frozen=True, kw_only=True, tag="room_created"):
    room: str
    settings: Settings
    code: str
    host_key: str
    seed: bytes
    invite: str = ""

    def new_room(self) -> Room:
        return Room(
            id=self.room,
            seq=self.seq,
            at=self.at,
            settings=self.settings,
            code=self.code,
            host_key=self.host_key,
            seed=self.seed,
            invite=self.invite,
        )


class RoomSet(Event, frozen=True, kw_only=True, tag="room_set"):
    settings: Settings

    def apply(self, room: Room) -> Room:
        return replace(room, settings=self.settings)


class CodeChanged(Event, frozen=True, kw_only=True, tag="code_changed"):
    code: str
    invite: str = ""

    def apply(self, room: Room) -> Room:
        return replace(room, code=self.code, invite=self.invite)


class HostKeyChanged(Event, frozen=True, kw_only=True, tag="host_key_changed"):
    host_key: str
    changer: str | None

    def apply(self, room: Room) -> Room:
        # A secret that was derived from the old key is kept, or invitations would lose it.
        return replace(room, host_key=self.host_key, key_changer=self.changer, invite=room.invitation_secret)


class RoomDeleted(Event, frozen=True, kw_only=True, tag="room_deleted"):
    pass


class SeedReplaced(Event, frozen=True, kw_only=True, tag="seed_replaced"):
    seed: bytes
    reason: SeedTrouble

    def apply(self, room: Room) -> Room:
        return replace(room, seed=self.seed, nonces={}, seed_replaced_at=self.at)


class Applied(Event, frozen=True, kw_only=True, tag="applied"):
    """A name awaits the host's approval."""

    seat: Seat

    def apply(self, room: Room) -> Room:
        applicants = room.applicants | {self.seat.id: self.seat}
        return _reindexed(replace(room, applicants=applicants, ids_issued=room.ids_issued + 1))


class ApplicationDropped(Event, frozen=True, kw_only=True, tag="application_dropped"):
    player: str

    def apply(self, room: Room) -> Room:
        return _reindexed(replace(room, applicants=_without(room.applicants, self.player)))


class PlayerJoined(Event, frozen=True, kw_only=True, tag="player_joined"):
    seat: Seat

    def apply(self, room: Room) -> Room:
        player = self.seat.id
        ids_issued = room.ids_issued if player in room.applicants else room.ids_issued + 1
        seats, applicants = room.seats | {player: self.seat}, _without(room.applicants, player)
        holders = room.holders | {self.seat.token: player} if self.seat.token else room.holders
        room = replace(room, seats=seats, applicants=applicants, holders=holders, ids_issued=ids_issued)
        return replace(room, totals=room.totals.seated(player, self.seat.name))


class PlayerChanged(Event, frozen=True, kw_only=True, tag="player_changed"):
    seat: Seat

    def apply(self, room: Room) -> Room:
        if (old := room.seats[self.seat.id].name) != self.seat.name:
            room = replace(room, totals=room.totals.renamed(self.seat.id, old, self.seat.name))
        nonces = room.nonces if self.seat.token else _without(room.nonces, self.seat.id)
        return _reindexed(replace(room, seats=room.seats | {self.seat.id: self.seat}, nonces=nonces))


class PlayerLeft(Event, frozen=True, kw_only=True, tag="player_left", omit_defaults=True):
    """`removed` masks the name. Without `had_seat`, the player had left before, and only that happens."""

    player: str
    removed: bool
    had_seat: bool = True

    def apply(self, room: Room) -> Room:
        removed = (*room.removed, self.player)[-REMOVED_PLAYERS_KEPT:] if self.removed else room.removed
        seats, nonces = _without(room.seats, self.player), _without(room.nonces, self.player)
        seat = room.seats.get(self.player)
        holders = _without(room.holders, seat.token) if seat and seat.token else room.holders
        return replace(room, seats=seats, holders=holders, nonces=nonces, removed=removed)


class PlayersOrdered(Event, frozen=True, kw_only=True, tag="players_ordered"):
    players: tuple[str, ...]

    def apply(self, room: Room) -> Room:
        return replace(room, seats={player: room.seats[player] for player in self.players})


class Contributed(Event, frozen=True, kw_only=True, tag="contributed"):
    player: str
    nonce: str

    def apply(self, room: Room) -> Room:
        return replace(room, nonces=room.nonces | {self.player: self.nonce})


ROOM_EVENTS = (
    RoomCreated,
    RoomSet,
    CodeChanged,
    HostKeyChanged,
    RoomDeleted,
    SeedReplaced,
    Applied,
    ApplicationDropped,
    PlayerJoined,
    PlayerChanged,
    PlayerLeft,
    PlayersOrdered,
    Contributed,
)


class RoundStarted(Event, frozen=True, kw_only=True, tag="round_started"):
    round: BaseRound
    secret: Secret
    next_seed: bytes

    def apply(self, room: Room) -> Room:
        room = replace(room, round=self.round, secret=self.secret, round_started_seq=self.seq)
        return replace(room, seed=self.next_seed, nonces={})


class RoundEnded(Event, frozen=True, kw_only=True, tag="round_ended"):
    round: BaseRound

    def apply(self, room: Room) -> Room:
        notes = tuple(note for note in room.notes if note.after_round >= self.round.number - 1)
        room = with_scores(replace(room, round=self.round, secret=None, notes=notes), self.round)
        names = dict(zip(self.round.players, self.round.names, strict=True))
        if names.keys() <= room.seats.keys():
            return room
        # Someone left during the round, and another seat may have their name by now.
        others = (seat for seat in room.seats.values() if seat.name != names.get(seat.id))
        return with_rows_claimed(room, others)


def with_scores(room: Room, round: BaseRound) -> Room:
    """The room with an ended round in its totals. A cancelled one counts for nobody."""
    if round.status is not RoundStatus.FINISHED:
        return room
    seats = map(room.seats.get, round.players)
    names = [seat.name if seat else name for seat, name in zip(seats, round.names, strict=True)]
    scores = round.scores(room.setups.get(round.game))
    return replace(room, totals=room.totals.plus(zip(round.players, names, scores, strict=True)))


def with_rows_claimed(room: Room, seats: Iterable[Seat]) -> Room:
    """The room in which each of `seats` owns the row of the totals that has its name."""
    totals = room.totals
    for seat in seats:
        totals = totals.seated(seat.id, seat.name)
    return replace(room, totals=totals)


def with_note(room: Room, note: Note) -> Room:
    return replace(room, notes=(*room.notes, note)[-NOTES_KEPT:])


def _reindexed(room: Room) -> Room:
    """The room with `holders` rebuilt. Every command looks up its sender's seat there."""
    seats = (*room.seats.values(), *room.applicants.values())
    return replace(room, holders={seat.token: seat.id for seat in seats if seat.token})


def _without(mapping: dict[str, Value], key: str) -> dict[str, Value]:
    rest = mapping.copy()
    rest.pop(key, None)
    return rest
