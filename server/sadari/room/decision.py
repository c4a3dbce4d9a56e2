"""One command on its way to becoming events."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from sadari.room.events import Event
from sadari.room.evolve import evolve
from sadari.room.refusals import forbidden, unknown_player
from sadari.room.state import Actor, Room, Seat
from sadari.rules.ladder import LadderPlan


@dataclass(slots=True, kw_only=True)
class Situation:
    """What a pure decision cannot find out by itself.

    `new_code` is a free join code, for `change_code`. `trace` gives a ladder's destinations. That can be
    slow, so it is called after every check, and may raise to have the command decided again later.
    """

    now: int
    draw_seed: Callable[[], bytes]
    new_code: str = ""
    trace: Callable[[LadderPlan], Sequence[int]] = LadderPlan.destinations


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
