"""One person on one glass bridge."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Self

from sadari.rules.reading import narrow, quotable, read_whole_number
from sadari.rules.refusal import ErrorCode, Params, Refusal

MIN_LENGTH = 3
MAX_LENGTH = 20


class _Letter(StrEnum):
    @classmethod
    def read(cls, typed: str) -> Self:
        letter = narrow(typed).upper()
        if letter not in list(cls):
            raise Refusal(ErrorCode.BAD_MESSAGE, f"Expected {' or '.join(cls)}, got “{quotable(typed)}”.")
        return cls(letter)


class BridgeMoveCommand(_Letter):
    UP = "U"
    DOWN = "D"

    @property
    def opposite(self) -> "BridgeMoveCommand":
        return BridgeMoveCommand.DOWN if self is BridgeMoveCommand.UP else BridgeMoveCommand.UP


class BridgeRetryCommand(_Letter):
    RETRY = "R"
    QUIT = "Q"


class BridgeGameStatus(StrEnum):
    WAITING = auto()
    WALKING = auto()
    FALLEN = auto()
    CROSSED = auto()
    QUIT = auto()

    @property
    def is_final(self) -> bool:
        return self in (BridgeGameStatus.CROSSED, BridgeGameStatus.QUIT)


def read_length(typed: int | float | str) -> int:
    length = read_whole_number(typed)
    if length is None or not MIN_LENGTH <= length <= MAX_LENGTH:
        raise _wrong_length(typed)
    return length


def _wrong_length(typed: int | float | str) -> Refusal:
    message = f"A bridge has {MIN_LENGTH} to {MAX_LENGTH} steps, not “{quotable(str(typed))}”."
    return Refusal(ErrorCode.LENGTH_INVALID, message, {"min": MIN_LENGTH, "max": MAX_LENGTH})


@dataclass(frozen=True, slots=True)
class Bridge:
    """`layout` names the panel that holds on each step, such as `"UDU"`."""

    layout: str

    def __post_init__(self) -> None:
        if not MIN_LENGTH <= len(self.layout) <= MAX_LENGTH:
            raise _wrong_length(len(self.layout))
        if self.layout.strip("UD"):
            raise Refusal(
                ErrorCode.BAD_MESSAGE, f"A layout holds U and D only, not “{quotable(self.layout)}”."
            )

    @classmethod
    def from_bits(cls, bits: str) -> Self:
        return cls(bits.replace("1", "U").replace("0", "D"))

    def status_after(self, trail: str) -> BridgeGameStatus:
        if trail == self.layout:
            return BridgeGameStatus.CROSSED
        return BridgeGameStatus.WALKING if self.layout.startswith(trail) else BridgeGameStatus.FALLEN


@dataclass(frozen=True, slots=True)
class BridgeGame:
    """Each command returns the game that follows, or raises `Refusal`. `trail` is this attempt's moves."""

    bridge: Bridge
    attempt: int = 1
    trail: str = ""
    status: BridgeGameStatus = BridgeGameStatus.WALKING

    def move(self, direction: BridgeMoveCommand) -> Self:
        self._require("move", BridgeGameStatus.WALKING)
        trail = self.trail + direction
        return type(self)(self.bridge, self.attempt, trail, self.bridge.status_after(trail))

    def retry(self) -> Self:
        self._require("retry", BridgeGameStatus.FALLEN)
        return type(self)(self.bridge, self.attempt + 1)

    def quit(self) -> Self:
        self._require("quit", BridgeGameStatus.WAITING, BridgeGameStatus.WALKING, BridgeGameStatus.FALLEN)
        return replace(self, status=BridgeGameStatus.QUIT)

    def _require(self, verb: str, *allowed: BridgeGameStatus) -> None:
        if self.status not in allowed:
            params: Params = {"reason": self.status.value}
            raise Refusal(ErrorCode.WRONG_PHASE, f"You cannot {verb}: your status is {self.status}.", params)


def bridge_lines(trail: str, safe_steps: int) -> list[str]:
    """The upper row and the lower, with `O` or `X` on each panel that was chosen."""
    return marked_lines(trail, "O" * safe_steps + "X" * (len(trail) - safe_steps))


def marked_lines(trail: str, marks: str) -> list[str]:
    """As `bridge_lines`, given each step's mark."""
    return [_bridge_line(trail, marks, side) for side in (BridgeMoveCommand.UP, BridgeMoveCommand.DOWN)]


def _bridge_line(trail: str, marks: str, side: BridgeMoveCommand) -> str:
    cells = (mark if chosen == side else " " for chosen, mark in zip(trail, marks, strict=True))
    return f"[ {' | '.join(cells)} ]"
