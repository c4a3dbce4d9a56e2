"""A round as anyone may see it. With its seed, and a bridge's actions, it is the record that verifies."""

from enum import StrEnum, auto
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from sadari.rules.bridge import BridgeGameStatus, BridgeMoveCommand

SCHEME = "sadari/1"


class LadderMode(StrEnum):
    FAIR = auto()
    CLASSIC = auto()


class BridgeMode(StrEnum):
    RACE = auto()
    RELAY = auto()


class RoundStatus(StrEnum):
    RUNNING = auto()
    FINISHED = auto()
    CANCELLED = auto()


class EndReason(StrEnum):
    COMPLETE = auto()
    TIME_LIMIT = auto()
    HOST = auto()
    SEED_REPLACED = auto()


QuitReason = Literal["chosen", "timeout", "left", "removed"]


class Sequenced(Struct, frozen=True, kw_only=True, tag_field="type"):
    """An event as viewers get it: `seq` counts from 1 with no gap, and `at` is the server's time in ms."""

    seq: int
    at: int


class Moved(Sequenced, frozen=True, kw_only=True, tag="moved", omit_defaults=True):
    """`rank` comes with a crossing. `turn_ends_at` comes with a relay step after which the turn goes on."""

    player: str
    direction: BridgeMoveCommand
    attempt: int
    step: int
    safe: bool
    status: BridgeGameStatus
    rank: int | None = None
    turn_ends_at: int | None = None


class Retried(Sequenced, frozen=True, kw_only=True, tag="retried"):
    """`attempt` is the new one. In a relay `status` is `waiting`, at the back of the queue."""

    player: str
    attempt: int
    status: BridgeGameStatus


class Quit(Sequenced, frozen=True, kw_only=True, tag="quit"):
    player: str
    attempt: int
    status: BridgeGameStatus
    reason: QuitReason


Action = Moved | Retried | Quit


class ExtraRung(Struct, frozen=True, kw_only=True):
    player: str
    row: int
    gap: int


class Outcome(Struct, frozen=True, kw_only=True):
    player: str
    name: str
    column: int
    result: str


class Unveiling(Struct, frozen=True, kw_only=True):
    """One `revealed` event, kept so that a late screen lands on the same frame as the others."""

    at: int
    players: tuple[str, ...]


class Racer(Struct, frozen=True, kw_only=True):
    """`moved_at` is the time of the latest move, so for one who crossed, the time of crossing."""

    player: str
    attempt: int
    position: int
    best: int
    trail: str
    status: BridgeGameStatus
    rank: int | None
    moved_at: int | None = None


class Panel(Struct, frozen=True, kw_only=True):
    step: int
    direction: BridgeMoveCommand


class Relay(Struct, frozen=True, kw_only=True):
    """`turn` is null while the fallen have until `turn_ends_at` to retry.

    `known` is the safe side of each step that anyone has tried, and `broken` each shattered panel, once.
    """

    order: tuple[str, ...]
    queue: tuple[str, ...]
    turn: str | None
    turn_ends_at: int
    known: str
    broken: tuple[Panel, ...]


class BaseRound(Struct, frozen=True, kw_only=True, tag_field="game"):
    scheme: str
    room: str
    number: int
    status: RoundStatus
    started_at: int
    commitment: str
    fingerprint: str
    players: tuple[str, ...]
    names: tuple[str, ...]
    nonces: tuple[str, ...]
    ended_at: int | None = None
    end_reason: EndReason | None = None
    seed: str | UnsetType = UNSET

    def status_on_ending(self, reason: EndReason) -> RoundStatus:
        return RoundStatus.CANCELLED if reason is EndReason.SEED_REPLACED else RoundStatus.FINISHED


class LadderRound(BaseRound, frozen=True, kw_only=True, tag="ladder"):
    """`outcomes` are those revealed, in that order; once the round has ended, all, in column order.

    Rungs may be added before `rungs_close_at`, and reveals wait for it.
    """

    mode: LadderMode
    height: int
    results: tuple[str, ...]
    ladder_key: str
    extra_rungs: tuple[ExtraRung, ...]
    outcomes: tuple[Outcome, ...]
    reveals: tuple[Unveiling, ...] = ()
    rungs_close_at: int = 0

    def status_on_ending(self, reason: EndReason) -> RoundStatus:
        return super().status_on_ending(reason) if self.reveals else RoundStatus.CANCELLED


class BridgeRound(BaseRound, frozen=True, kw_only=True, tag="bridge"):
    """`layouts`, each racer's safe panels, come with the seed. Only a record read over HTTP has `actions`."""

    mode: BridgeMode
    length: int
    racers: tuple[Racer, ...]
    starts_at: int = 0
    ends_at: int = 0
    step_interval_ms: int = 0
    turn_limit_s: int = 0
    relay: Relay | None = None
    layouts: tuple[str, ...] | UnsetType = UNSET
    actions: tuple[Action, ...] | UnsetType = UNSET


Round = LadderRound | BridgeRound
