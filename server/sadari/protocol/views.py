"""The only way from what is stored to a viewer. A field is shown only if a public type declares it."""

from typing import Any

from msgspec.structs import asdict

from sadari.games.registry import GAMES, Round, game_of
from sadari.protocol import events as wire
from sadari.protocol.messages import Applicant, Pending, You
from sadari.protocol.state import Player, State
from sadari.room import events as stored
from sadari.room import state
from sadari.room.decision import Stamp
from sadari.rules.fairness import commitment_to
from sadari.rules.records import BaseRound, project


def state_view(room: state.Room) -> State:
    seats = room.seats.values()
    games: dict[str, Any] = {
        name: project(room.setups[name], game.setup)
        for name, game in GAMES.items()
        if game.setup and name in room.setups
    }
    for name, game in GAMES.items():
        if game.state and name in room.game_states:
            games |= asdict(project(room.game_states[name], game.state))
    return State(
        **asdict(room.settings),
        **games,
        room=room.id,
        commitment=commitment_to(room.seed),
        players=tuple(Player(id=seat.id, **_seat_fields(seat)) for seat in seats),
        removed=room.removed,
        round=round_view(room.round) if room.round else None,
    )


def round_view(round: BaseRound) -> Round:
    record: Round = project(round, game_of(round).record)
    return record


def event_view(event: stored.Event) -> wire.Event:
    if isinstance(event, stored.GameEvent):
        return event.view()
    stamp = Stamp(seq=event.seq, at=event.at)
    match event:
        case stored.RoomCreated():
            return wire.RoomCreated(**stamp, **asdict(event.settings), commitment=commitment_to(event.seed))
        case stored.RoomSet():
            return wire.RoomSet(**stamp, **asdict(event.settings))
        case stored.CodeChanged():
            return wire.CodeChanged(**stamp)
        case stored.HostKeyChanged():
            return wire.HostKeyChanged(**stamp)
        case stored.RoomDeleted():
            return wire.RoomDeleted(**stamp)
        case stored.SeedReplaced():
            return wire.SeedReplaced(**stamp, commitment=commitment_to(event.seed), reason=event.reason)
        case stored.Applied() | stored.ApplicationDropped():
            return wire.PendingChanged(**stamp)
        case stored.PlayerJoined(seat=seat):
            return wire.PlayerJoined(**stamp, player=seat.id, **_seat_fields(seat))
        case stored.PlayerChanged(seat=seat):
            return wire.PlayerChanged(**stamp, player=seat.id, **_seat_fields(seat))
        case stored.PlayerLeft(had_seat=False):
            return wire.NameHidden(**stamp, player=event.player)
        case stored.PlayerLeft():
            return wire.PlayerLeft(**stamp, player=event.player, removed=event.removed)
        case stored.PlayersOrdered():
            return wire.PlayersOrdered(**stamp, players=event.players)
        case stored.Contributed():
            return wire.Contributed(**stamp, player=event.player)
        case stored.RoundStarted():
            return wire.RoundStarted(
                **stamp, round=round_view(event.round), commitment=commitment_to(event.next_seed)
            )
        case stored.RoundEnded():
            return wire.RoundEnded(**stamp, round=round_view(event.round))
    raise TypeError(f"{type(event).__name__} has no view.")


def seat_view(event: stored.Event) -> tuple[str, wire.Event] | None:
    """A player, and the event that they alone get in place of `event_view`."""
    return event.seat_view() if isinstance(event, stored.GameEvent) else None


def you_view(room: state.Room, actor: state.Actor) -> You:
    host, application = room.is_host(actor), room.application_of(actor)
    pending = application.name if application else None
    code, invite = (room.code, room.invitation_secret) if host else (None, None)
    return You(player=room.player_of(actor), host=host, pending=pending, code=code, invite=invite)


def pending_view(room: state.Room) -> Pending:
    """For hosts alone."""
    return Pending(
        names=tuple(Applicant(player=seat.id, name=seat.name) for seat in room.applicants.values())
    )


def _seat_fields(seat: state.Seat) -> dict[str, Any]:
    return {"name": seat.name, "claimed": bool(seat.token), "out": seat.out, "reserved": bool(seat.key)}
