"""Races and relays over glass bridges."""

from msgspec.structs import replace

from sadari.room import commands, events, rounds
from sadari.room.decision import Decision
from sadari.room.refusals import forbidden
from sadari.room.state import RoundSecret
from sadari.rules import race
from sadari.rules.bridge import BridgeGame, BridgeGameStatus, BridgeMoveCommand, read_length
from sadari.rules.records import Action, BridgeMode, BridgeRound, EndReason, Moved, Quit, QuitReason, Retried
from sadari.rules.refusal import ErrorCode, Refusal


def start_bridge(decision: Decision, command: commands.StartBridge) -> None:
    room = decision.room
    rounds.check_startable(decision, command.round)
    length = read_length(command.length)
    if command.mode is BridgeMode.RELAY and command.step_interval_ms >= command.turn_limit_s * 1000:
        raise Refusal(ErrorCode.BAD_MESSAGE, "A relay's turn limit must be longer than its step interval.")
    with_device = [seat.id for seat in room.seats.values() if seat.token]
    seats = rounds.seats_in_order(decision, with_device if command.players is None else command.players)
    if not seats:
        raise Refusal(ErrorCode.TOO_FEW_PLAYERS, "A race needs someone with a device.", {"needed": 1})
    opening, chance = rounds.fix_terms(decision, seats, command.mode, length)
    starts_at = decision.now + command.countdown_s * 1000
    round = BridgeRound(
        **opening,
        mode=command.mode,
        length=length,
        racers=(),
        starts_at=starts_at,
        ends_at=starts_at + command.time_limit_s * 1000,
        step_interval_ms=command.step_interval_ms,
        turn_limit_s=command.turn_limit_s,
    )
    order = chance.order() if command.mode is BridgeMode.RELAY else None
    rounds.start(decision, race.lined_up(round, order), RoundSecret(seed=room.seed, layouts=chance.layouts()))


def move(decision: Decision, command: commands.Move) -> None:
    round, player, game = _racing(decision, command.round)
    if game.status is BridgeGameStatus.WAITING:
        raise Refusal(ErrorCode.NOT_YOUR_TURN, "It is not your turn.")
    direction = BridgeMoveCommand.read(command.direction)
    status = game.move(direction).status
    if (command.attempt, command.step) != (game.attempt, len(game.trail)):
        raise _stale(game)
    _check_pace(decision, round, player)
    turn_goes_on = round.relay is not None and status is BridgeGameStatus.WALKING
    moved = Moved(
        **decision.stamp,
        player=player,
        direction=direction,
        attempt=command.attempt,
        step=command.step,
        safe=status is not BridgeGameStatus.FALLEN,
        status=status,
        rank=race.rank_on(round, status),
        turn_ends_at=_turn_end(decision, round) if turn_goes_on else None,
    )
    _act(decision, moved)


def retry(decision: Decision, command: commands.Retry) -> None:
    round, player, game = _racing(decision, command.round)
    if command.attempt != game.attempt:
        raise _stale(game)
    attempt, status = game.retry().attempt, race.status_on_retry(round)
    _act(decision, Retried(**decision.stamp, player=player, attempt=attempt, status=status))


def quit_round(decision: Decision, command: commands.QuitRound) -> None:
    _, player, game = _racing(decision, command.round)
    _quit(decision, player, game, "chosen")


def withdraw(decision: Decision, player: str, reason: QuitReason) -> None:
    """Make someone quit, if they are still in a race."""
    round = decision.room.running
    if isinstance(round, BridgeRound) and player in round.players:
        game = race.game_of(round, rounds.secret_of(decision).layouts, player)
        if not game.status.is_final:
            _quit(decision, player, game, reason)


def pass_turn(decision: Decision, player: str | None) -> None:
    turn_ends_at = _turn_end(decision, _round(decision))
    decision.add(events.TurnPassed(**decision.stamp, player=player, turn_ends_at=turn_ends_at))


def end(decision: Decision, reason: EndReason) -> None:
    round, layouts = _round(decision), rounds.secret_of(decision).layouts
    rounds.end(decision, replace(round, racers=race.ranked(round.racers), layouts=layouts), reason)


def _round(decision: Decision) -> BridgeRound:
    return rounds.running_game(decision, decision.room.rounds, BridgeRound)


def _racing(decision: Decision, number: int) -> tuple[BridgeRound, str, BridgeGame]:
    player = decision.own_seat().id
    round = rounds.running_game(decision, number, BridgeRound)
    if player not in round.players:
        raise forbidden("racer", "You are not in this round. You can race in the next.")
    return round, player, race.game_of(round, rounds.secret_of(decision).layouts, player)


def _check_pace(decision: Decision, round: BridgeRound, player: str) -> None:
    moved_at = race.racer_of(round, player).moved_at
    wait_ms = (round.starts_at if moved_at is None else moved_at + round.step_interval_ms) - decision.now
    if wait_ms > 0:
        raise Refusal(ErrorCode.TOO_FAST, f"Too early: move in {wait_ms} ms.", retry_after_ms=wait_ms)


def _quit(decision: Decision, player: str, game: BridgeGame, reason: QuitReason) -> None:
    status = game.quit().status
    _act(decision, Quit(**decision.stamp, player=player, attempt=game.attempt, status=status, reason=reason))


def _act(decision: Decision, action: Action) -> None:
    """Add an action, and what follows from it: the round's end, or the next turn."""
    before = _round(decision).relay
    decision.add(action)
    round = _round(decision)
    if race.is_decided(round):
        end(decision, EndReason.COMPLETE)
    elif walker := race.next_walker(round):
        pass_turn(decision, walker)
    elif before and before.turn and round.relay and round.relay.turn is None:
        pass_turn(decision, None)


def _turn_end(decision: Decision, round: BridgeRound) -> int:
    return max(decision.now, round.starts_at) + round.turn_limit_s * 1000


def _stale(game: BridgeGame) -> Refusal:
    message = f"That was for another moment: you are on attempt {game.attempt}, step {len(game.trail)}."
    return Refusal(ErrorCode.STALE_MOVE, message)
