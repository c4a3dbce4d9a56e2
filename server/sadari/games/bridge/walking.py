"""What a racer's commands and the clock do in a race or a relay, where each walks at their own pace."""

from sadari.games.bridge import running, stored
from sadari.games.bridge.records import BridgeRound, QuitReason
from sadari.games.bridge.rules import race
from sadari.games.bridge.rules.bridge import BridgeGame, BridgeGameStatus, BridgeMoveCommand
from sadari.room.decision import Decision
from sadari.rules.records import EndReason
from sadari.rules.refusal import ErrorCode, Refusal


def move(decision: Decision, round: BridgeRound, player: str, typed: str, attempt: int, step: int) -> None:
    game = _walk_of(decision, round, player)
    if game.status is BridgeGameStatus.WAITING:
        raise Refusal(ErrorCode.NOT_YOUR_TURN, "It is not your turn.")
    direction = BridgeMoveCommand.read(typed)
    status = game.move(direction).status
    if (attempt, step) != (game.attempt, len(game.trail)):
        raise _stale(game)
    moved_at, rank = race.racer_of(round, player).moved_at, race.rank_on(round, status)
    running.check_time(decision, round.starts_at if moved_at is None else moved_at + round.step_interval_ms)
    turn_goes_on = round.relay is not None and status is BridgeGameStatus.WALKING
    moved = stored.Moved(
        **decision.stamp,
        player=player,
        direction=direction,
        attempt=attempt,
        step=step,
        safe=status is not BridgeGameStatus.FALLEN,
        status=status,
        rank=rank,
        turn_ends_at=running.turn_end(decision, round) if turn_goes_on else None,
        ends_at=race.finish_at(round, rank, decision.now),
    )
    _act(decision, round, moved)


def retry(decision: Decision, round: BridgeRound, player: str, attempt: int) -> None:
    game = _walk_of(decision, round, player)
    if attempt != game.attempt:
        raise _stale(game)
    retried = stored.Retried(
        **decision.stamp, player=player, attempt=game.retry().attempt, status=race.status_on_retry(round)
    )
    _act(decision, round, retried)


def quit(decision: Decision, round: BridgeRound, player: str, reason: QuitReason) -> None:
    game = _walk_of(decision, round, player).quit()
    event = stored.Quit(
        **decision.stamp, player=player, attempt=game.attempt, status=game.status, reason=reason
    )
    _act(decision, round, event)


def is_in(round: BridgeRound, player: str) -> bool:
    return not race.racer_of(round, player).status.is_final


def end_turn(decision: Decision, round: BridgeRound) -> None:
    """A relay's walker has taken too long, or none of the fallen has retried in time."""
    if round.relay and round.relay.turn:
        quit(decision, round, round.relay.turn, "timeout")
    else:
        running.end(decision, EndReason.COMPLETE)


def _walk_of(decision: Decision, round: BridgeRound, player: str) -> BridgeGame:
    return race.walk_of(round, running.secret_of(decision).layouts, player)


def _act(
    decision: Decision, before: BridgeRound, action: stored.Moved | stored.Retried | stored.Quit
) -> None:
    """Add an action, and what follows from it: the round's end, or the next turn."""
    decision.add(action)
    round = running.round_of(decision)
    if race.is_decided(round):
        running.end(decision, EndReason.COMPLETE)
    elif walker := race.next_walker(round):
        running.pass_turn(decision, walker)
    elif before.relay and before.relay.turn and round.relay and round.relay.turn is None:
        running.pass_turn(decision, None)


def _stale(game: BridgeGame) -> Refusal:
    message = f"That was for another moment: you are on attempt {game.attempt}, step {len(game.trail)}."
    return Refusal(ErrorCode.STALE_MOVE, message)
