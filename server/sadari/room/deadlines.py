"""Deadlines are part of a room's state, so any worker can act on one, however late."""

from sadari.room import bridge_game
from sadari.room.decision import Decision
from sadari.room.state import Room
from sadari.rules.records import BridgeRound, EndReason

# A tick later than this means that the server stood still, and the walker could not have moved.
MAX_TICK_DELAY_MS = 2_000


def next_deadline(room: Room) -> int | None:
    round = room.running
    if not isinstance(round, BridgeRound):
        return None
    return min(round.ends_at, round.relay.turn_ends_at) if round.relay else round.ends_at


def tick(decision: Decision, serving_since: int) -> None:
    """Act on a deadline that has passed. `serving_since` is when this worker last began to serve the room."""
    round, deadline = decision.room.running, next_deadline(decision.room)
    if not isinstance(round, BridgeRound) or deadline is None or decision.now < deadline:
        return
    if round.relay is None or decision.now >= round.ends_at:
        bridge_game.end(decision, EndReason.TIME_LIMIT)
    elif serving_since > deadline or decision.now > deadline + MAX_TICK_DELAY_MS:
        bridge_game.pass_turn(decision, round.relay.turn)
    elif round.relay.turn is None:
        bridge_game.end(decision, EndReason.COMPLETE)
    else:
        bridge_game.withdraw(decision, round.relay.turn, "timeout")
