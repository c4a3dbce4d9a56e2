"""One command on its way to becoming events."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from sadari.room.events import Event
from sadari.room.evolve import evolve
from sadari.room.state import Actor, Room, Seat
from sadari.rules.reading import quotable
from sadari.rules.refusal import ErrorCode, Refusal


@dataclass(slots=True, kw_only=True)
class Situation:
    """What a pure decision cannot find out by itself.

    `new_code` is a free join code, for `change_code`. `destinations` is the traced `decide.plan_to_trace`.
    """

    now: int
    draw_seed: Callable[[], bytes]
    new_code: str = ""
    destinations: Sequence[int] = ()


class Stamp(TypedDict):
    seq: int
    at: int


class Decision:
    """`room` is the room after the `events` so far. A `Refusal` on the way discards all of them."""

    def __init__(self, room: Room, actor: Actor, situation: Situation) -> None:
        self.room = room
        self.actor = actor
        self.situation = situation
        # Workers' clocks differ a little, and a room's time must not run backwards.
        self.now = max(situation.now, room.at)
        self.events: list[Event] = []
        self.joined_as: str | None = None

    @property
    def stamp(self) -> Stamp:
        return {"seq": self.room.seq + 1, "at": self.now}

    @property
    def by_host(self) -> bool:
        return self.room.is_host(self.actor)

    def add(self, event: Event) -> None:
        self.room = evolve(self.room, event)
        self.events.append(event)

    def own_seat(self) -> Seat:
        player = self.room.player_of(self.actor)
        if player is None:
            raise forbidden("seat", "This needs a seat: join first.")
        return self.room.seats[player]

    def seat(self, player: str) -> Seat:
        if player not in self.room.seats:
            raise unknown_player(player)
        return self.room.seats[player]


def forbidden(reason: str, message: str) -> Refusal:
    return Refusal(ErrorCode.FORBIDDEN, message, {"reason": reason})


def wrong_phase(reason: str, message: str, retry_after_ms: int | None = None) -> Refusal:
    return Refusal(ErrorCode.WRONG_PHASE, message, {"reason": reason}, retry_after_ms)


def unknown_player(player: str) -> Refusal:
    return Refusal(ErrorCode.UNKNOWN_PLAYER, f"There is no player “{quotable(player)}” here.")


def limit_reached(what: str, limit: int) -> Refusal:
    message = f"The limit of {limit:,} {what} has been reached."
    return Refusal(ErrorCode.LIMIT_REACHED, message, {"what": what, "limit": limit})
