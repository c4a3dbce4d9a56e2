"""The command that starts a bridge round."""

from typing import Annotated

from msgspec import UNSET, Meta

from sadari.games.bridge import series, stored
from sadari.games.bridge.records import BridgeMode
from sadari.games.bridge.rules import modes, points, race, survival
from sadari.games.bridge.rules.bridge import read_length
from sadari.room import rounds
from sadari.room.decision import Decision, HostCommand, TypedNumber
from sadari.room.state import Seat
from sadari.rules.refusal import ErrorCode, Refusal

MAX_FINISH_WINDOW_S = 600


class StartBridge(HostCommand, frozen=True, kw_only=True, tag="start_bridge"):
    """`finish_window_s` ends a race so long after its first crossing. `series` begins one of so many rounds.

    In survival `turn_limit_s` is each step's clock, and `step_interval_ms` the pause between two steps.
    """

    round: int
    length: TypedNumber
    mode: BridgeMode = BridgeMode.RACE
    countdown_s: Annotated[int, Meta(ge=0, le=600)] = 3
    step_interval_ms: Annotated[int, Meta(ge=0, le=60_000)] = 250
    time_limit_s: Annotated[int, Meta(ge=1, le=86_400)] = 600
    turn_limit_s: Annotated[int, Meta(ge=1, le=3_600)] = 20
    finish_window_s: Annotated[int, Meta(ge=1, le=MAX_FINISH_WINDOW_S)] | None = None
    lives: Annotated[int, Meta(ge=1, le=survival.MAX_LIVES)] = 1
    series: Annotated[int, Meta(ge=points.MIN_ROUNDS, le=points.MAX_ROUNDS)] | None = None
    players: list[str] | None = None

    def decide(self, decision: Decision) -> None:
        rounds.check_startable(decision, self.round)
        length = read_length(self.length)
        self._check_mode()
        opening, chance = rounds.fix_terms(decision, self._seats(decision), "bridge", self.mode, length)
        starts_at = decision.now + self.countdown_s * 1000
        window_s = self.finish_window_s if self.mode is BridgeMode.RACE else None
        round = stored.Round(
            **opening,
            mode=self.mode,
            length=length,
            racers=(),
            starts_at=starts_at,
            ends_at=starts_at + self.time_limit_s * 1000,
            step_interval_ms=self.step_interval_ms,
            turn_limit_s=self.turn_limit_s,
            finish_window_s=window_s or UNSET,
            time_limit_s=self.time_limit_s if window_s else UNSET,
            lives=self.lives if self.mode is BridgeMode.SURVIVAL else UNSET,
        )
        secret = stored.BridgeSecret(seed=decision.room.seed, layouts=race.layouts(chance))
        rounds.start(decision, modes.lined_up(round, chance), secret)
        series.round_started(decision, self.series)

    def _check_mode(self) -> None:
        if self.mode is BridgeMode.RELAY and self.step_interval_ms >= self.turn_limit_s * 1000:
            message = "A relay's turn limit must be longer than its step interval."
            raise Refusal(ErrorCode.BAD_MESSAGE, message)
        if self.mode is not BridgeMode.SURVIVAL and self.lives != 1:
            raise Refusal(ErrorCode.BAD_MESSAGE, "Only survival has lives.")

    def _seats(self, decision: Decision) -> list[Seat]:
        with_device = [seat.id for seat in decision.room.present if seat.token]
        seats = rounds.seats_in_order(decision, with_device if self.players is None else self.players)
        if self.mode is BridgeMode.SURVIVAL and len(seats) < survival.MIN_RACERS:
            message = "Survival needs two people with a device."
            raise Refusal(ErrorCode.TOO_FEW_PLAYERS, message, {"needed": survival.MIN_RACERS})
        if not seats:
            raise Refusal(ErrorCode.TOO_FEW_PLAYERS, "A race needs someone with a device.", {"needed": 1})
        return seats
