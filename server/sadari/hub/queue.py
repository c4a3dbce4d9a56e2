"""The commands that wait in one room."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import count
from operator import attrgetter

from sadari.room.decision import Command
from sadari.room.state import Actor
from sadari.rules.refusal import Refusal, unavailable
from sadari.store.format import Receipt

MAX_WAITING = 5_000
MAX_BATCH = 100
MAX_OUTSIDERS_IN_BATCH = 5

Answer = Receipt | Refusal


class Priority(IntEnum):
    """A player has a seat, or has shown the join code. An outsider has only the room's link."""

    HOST = auto()
    PLAYER = auto()
    OUTSIDER = auto()


@dataclass(slots=True)
class Request:
    """A command and its sender. `reply` gets the answer and the seconds of work that it took."""

    actor: Actor
    command: Command
    reply: Callable[[Answer, float], None]
    priority: Priority = Priority.HOST
    address: str = ""
    size: int = 0
    work_s: float = 0
    is_charged: bool = False
    number: int = field(default_factory=count().__next__)


class RequestQueue:
    """A line for each priority, each with its own bound, so that a lower one cannot crowd out a higher."""

    def __init__(self) -> None:
        self._lines: dict[Priority, deque[Request]] = {}

    def __bool__(self) -> bool:
        return any(self._lines.values())

    def add(self, request: Request) -> None:
        line = self._lines.setdefault(request.priority, deque())
        if len(line) >= MAX_WAITING:
            raise unavailable("Too many commands are waiting in this room.")
        line.append(request)

    def take(self) -> list[Request]:
        """The next batch: chosen by priority, and then in the order of arrival."""
        taken: list[Request] = []
        for priority, line in sorted(self._lines.items()):
            space = MAX_OUTSIDERS_IN_BATCH if priority is Priority.OUTSIDER else MAX_BATCH
            while line and space and len(taken) < MAX_BATCH:
                taken.append(line.popleft())
                space -= 1
        return sorted(taken, key=attrgetter("number"))

    def put_back(self, requests: Sequence[Request]) -> None:
        for request in reversed(requests):
            self._lines[request.priority].appendleft(request)
