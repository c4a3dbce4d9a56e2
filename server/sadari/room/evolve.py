"""How each event changes a room. Nothing is judged here: a stored event has happened."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from sadari.room import events
from sadari.room.state import Room, Seat
from sadari.rules import draw, race
from sadari.rules.records import BridgeRound, LadderRound, Moved, Quit, Retried, Round

REMOVED_PLAYERS_KEPT = 1_000

Value = TypeVar("Value")


def begin(event: events.RoomCreated) -> Room:
    return Room(
        id=event.room,
        seq=event.seq,
        at=event.at,
        settings=event.settings,
        code=event.code,
        host_key=event.host_key,
        seed=event.seed,
    )


def evolve(room: Room, event: events.Event) -> Room:
    room = replace(room, seq=event.seq, at=event.at)
    if isinstance(event, events.PlayEvent):
        return replace(room, round=_round_after(room.round, event))
    if isinstance(event, events.RosterEvent):
        return _with_holders(_roster_after(room, event))
    match event:
        case events.RoomCreated():
            return begin(event)
        case events.RoomSet():
            return replace(room, settings=event.settings)
        case events.CodeChanged():
            return replace(room, code=event.code)
        case events.HostKeyChanged():
            return replace(room, host_key=event.host_key, key_changer=event.changer)
        case events.RoomDeleted():
            return room
        case events.SeedReplaced():
            return replace(room, seed=event.seed, nonces={}, seed_replaced_at=event.at)
        case events.Contributed():
            return replace(room, nonces=room.nonces | {event.player: event.nonce})
        case events.LadderSet():
            return replace(room, ladder=event.ladder)
        case events.RoundStarted():
            room = replace(room, round=event.round, secret=event.secret, round_started_seq=event.seq)
            return replace(room, seed=event.next_seed, nonces={})
        case events.RoundEnded():
            return replace(room, round=event.round, secret=None)
    assert_never(event)


def _round_after(round: Round | None, event: events.PlayEvent) -> Round:
    match round, event:
        case BridgeRound(), Moved() | Retried() | Quit():
            return race.after_action(round, event)
        case BridgeRound(), events.TurnPassed():
            return race.after_turn(round, event.player, event.turn_ends_at)
        case LadderRound(), events.RungAdded():
            return draw.after_rung(round, event.rung, event.fingerprint, event.rungs_close_at)
        case LadderRound(), events.Revealed():
            return draw.after_reveal(round, event.outcomes, event.at)
    raise ValueError(f"Event {event.seq} does not belong to the room's round.")


def _roster_after(room: Room, event: events.RosterEvent) -> Room:
    match event:
        case events.Applied(seat=seat):
            return replace(_counting(room, seat), applicants=room.applicants | {seat.id: seat})
        case events.ApplicationDropped():
            return replace(room, applicants=_without(room.applicants, event.player))
        case events.PlayerJoined(seat=seat):
            applicants = _without(room.applicants, seat.id)
            return replace(_counting(room, seat), seats=room.seats | {seat.id: seat}, applicants=applicants)
        case events.PlayerChanged(seat=seat):
            nonces = room.nonces if seat.token else _without(room.nonces, seat.id)
            return replace(room, seats=room.seats | {seat.id: seat}, nonces=nonces)
        case events.PlayerLeft(player=player):
            removed = (*room.removed, player)[-REMOVED_PLAYERS_KEPT:] if event.removed else room.removed
            seats, nonces = _without(room.seats, player), _without(room.nonces, player)
            return replace(room, seats=seats, nonces=nonces, removed=removed)
        case events.PlayersOrdered():
            return replace(room, seats={player: room.seats[player] for player in event.players})
    assert_never(event)


def _counting(room: Room, seat: Seat) -> Room:
    return room if seat.id in room.applicants else replace(room, ids_issued=room.ids_issued + 1)


def _with_holders(room: Room) -> Room:
    """Every command looks up its sender's seat, so the index is kept ready."""
    seats = (*room.seats.values(), *room.applicants.values())
    return replace(room, holders={seat.token: seat.id for seat in seats if seat.token})


def _without(mapping: dict[str, Value], key: str) -> dict[str, Value]:
    return {other: value for other, value in mapping.items() if other != key}
