"""What a racer's commands and the clock do in survival, where all choose a panel of the same step."""

from msgspec.structs import asdict

from sadari.games.bridge import records, running, stored
from sadari.games.bridge.records import BridgeRound, QuitReason
from sadari.games.bridge.rules import race, survival
from sadari.games.bridge.rules.bridge import BridgeGameStatus, BridgeMoveCommand
from sadari.room.decision import Decision
from sadari.rules.records import EndReason
from sadari.rules.refusal import ErrorCode, Refusal, wrong_phase


def move(decision: Decision, round: BridgeRound, player: str, typed: str, attempt: int, step: int) -> None:
    """Take a racer's choice. It stays secret until the step closes."""
    direction, state = BridgeMoveCommand.read(typed), survival.state_of(round)
    _check_in(round, player)
    if (attempt, step) != (1, state.step):
        raise Refusal(ErrorCode.STALE_MOVE, f"That was for another moment: everyone is on step {state.step}.")
    if player in state.chosen:
        raise Refusal(ErrorCode.STALE_MOVE, "You have chosen your panel of this step.")
    running.check_time(decision, state.opens_at)
    decision.add(stored.Chose(**decision.stamp, player=player, direction=direction))
    _go_on(decision)


def retry(decision: Decision, round: BridgeRound, player: str, attempt: int) -> None:
    raise wrong_phase("no_retry", "Survival has no second attempt.")


def quit(decision: Decision, round: BridgeRound, player: str, reason: QuitReason) -> None:
    _check_in(round, player)
    status = BridgeGameStatus.QUIT
    decision.add(stored.Quit(**decision.stamp, player=player, attempt=1, status=status, reason=reason))
    _go_on(decision)


def is_in(round: BridgeRound, player: str) -> bool:
    return race.racer_of(round, player).status is BridgeGameStatus.WALKING


def end_turn(decision: Decision, round: BridgeRound) -> None:
    """Close the step: publish every choice, and take the lives that it costs."""
    secret, state = running.secret_of(decision), survival.state_of(round)
    holds = BridgeMoveCommand(secret.layouts[0][state.step])
    choices = {player: secret.choices[player] for player in state.chosen}
    for event in survival.Closing(round, holds, choices).events(decision.now):
        kind = stored.Moved if isinstance(event, records.Moved) else stored.StepClosed
        decision.add(kind(**{**asdict(event), **decision.stamp}))
    if survival.is_decided(running.round_of(decision)):
        running.end(decision, EndReason.COMPLETE)


def _check_in(round: BridgeRound, player: str) -> None:
    if not is_in(round, player):
        raise wrong_phase("out", "You are out of this round.")


def _go_on(decision: Decision) -> None:
    """End the round or close the step, if it is time.

    Those whom one command removes quit one by one, and none of them may take a step or win meanwhile.
    """
    round = running.round_of(decision)
    left = {racer.player for racer in survival.still_in(round)}
    more_will_quit = any(player in left for player, _ in decision.departures)
    if survival.is_decided(round):
        running.end(decision, EndReason.HOST if more_will_quit else EndReason.COMPLETE)
    elif len(survival.state_of(round).chosen) == len(left) and not more_will_quit:
        end_turn(decision, round)
