"""A racer's commands and a bridge round's deadlines, each passed to the module that plays its mode."""

from typing import Protocol

from sadari.games.bridge import choosing, running, walking
from sadari.games.bridge.records import BridgeMode, BridgeRound, QuitReason
from sadari.room import rounds
from sadari.room.decision import Command, Decision
from sadari.rules.records import EndReason
from sadari.rules.refusal import forbidden

# A tick later than this means that the server stood still, and nobody could have moved.
MAX_TICK_DELAY_MS = 2_000


class Mode(Protocol):
    """A way to play the running `round`. A module with these functions will do."""

    def move(
        self, decision: Decision, round: BridgeRound, player: str, typed: str, attempt: int, step: int
    ) -> None: ...

    def retry(self, decision: Decision, round: BridgeRound, player: str, attempt: int) -> None: ...

    def quit(self, decision: Decision, round: BridgeRound, player: str, reason: QuitReason) -> None: ...

    def is_in(self, round: BridgeRound, player: str) -> bool:
        """Whether this racer may still play, and so can quit."""

    def end_turn(self, decision: Decision, round: BridgeRound) -> None:
        """Act on a turn, or a step, whose time is up."""


_MODES: dict[BridgeMode, Mode] = {
    BridgeMode.RACE: walking,
    BridgeMode.RELAY: walking,
    BridgeMode.SURVIVAL: choosing,
}


class Move(Command, frozen=True, kw_only=True, tag="move"):
    """`direction` is U or D, as typed. `attempt` and `step` make a double tap one move."""

    reads_text = False

    round: int
    direction: str
    attempt: int
    step: int

    def decide(self, decision: Decision) -> None:
        round, player = _racing(decision, self.round)
        _MODES[round.mode].move(decision, round, player, self.direction, self.attempt, self.step)


class Retry(Command, frozen=True, kw_only=True, tag="retry"):
    reads_text = False

    round: int
    attempt: int

    def decide(self, decision: Decision) -> None:
        round, player = _racing(decision, self.round)
        _MODES[round.mode].retry(decision, round, player, self.attempt)


class QuitRound(Command, frozen=True, kw_only=True, tag="quit"):
    reads_text = False

    round: int

    def decide(self, decision: Decision) -> None:
        round, player = _racing(decision, self.round)
        _MODES[round.mode].quit(decision, round, player, "chosen")


def withdraw(decision: Decision, player: str, reason: QuitReason) -> None:
    """Make someone quit, if they are still in the round."""
    round = running.round_of(decision)
    mode = _MODES[round.mode]
    if player in round.players and mode.is_in(round, player):
        mode.quit(decision, round, player, reason)


def deadline(round: BridgeRound, serving_since: int) -> int:
    if not (turn := round.relay or round.survival):
        return round.ends_at
    was_away = _overlaps_outage(round, turn.turn_ends_at, serving_since)
    return min(round.ends_at, serving_since if was_away else turn.turn_ends_at)


def tick(decision: Decision, serving_since: int) -> None:
    """End the round, turn or step whose time is up. One that overlaps an outage gets a fresh clock."""
    round = running.round_of(decision)
    turn = round.relay or round.survival
    if not turn or decision.now >= round.ends_at:
        running.end(decision, EndReason.TIME_LIMIT)
    elif (
        _overlaps_outage(round, turn.turn_ends_at, serving_since)
        or decision.now > turn.turn_ends_at + MAX_TICK_DELAY_MS
    ):
        running.pass_turn(decision, round.relay.turn if round.relay else None)
    else:
        _MODES[round.mode].end_turn(decision, round)


def _overlaps_outage(round: BridgeRound, turn_ends_at: int, serving_since: int) -> bool:
    return turn_ends_at - round.turn_limit_s * 1000 < serving_since


def _racing(decision: Decision, number: int) -> tuple[BridgeRound, str]:
    player = decision.own_seat().id
    round = rounds.running_game(decision, number, BridgeRound)
    if player not in round.players:
        raise forbidden("racer", "You are not in this round. You can race in the next.")
    return round, player
