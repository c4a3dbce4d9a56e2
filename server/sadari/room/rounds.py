"""What the two games share: a round's life from commitment to public seed."""

from collections.abc import Sequence
from typing import TypedDict, TypeVar

from msgspec.structs import replace

from sadari.room import commands, events
from sadari.room.decision import Decision
from sadari.room.refusals import limit_reached, wrong_phase
from sadari.room.state import RoundSecret, Seat
from sadari.rules.fairness import Chance, Terms, commit
from sadari.rules.records import (
    SCHEME,
    BridgeMode,
    BridgeRound,
    EndReason,
    LadderMode,
    LadderRound,
    Round,
    RoundStatus,
)

MAX_ROUNDS = 1_000
# Every viewer is sent a round's names and results, and `fill` can repeat a long one 500 times.
MAX_ROUND_BYTES = 512 * 1024

Game = TypeVar("Game", LadderRound, BridgeRound)


class Opening(TypedDict):
    """The fields with which a round of either game starts."""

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


def contribute(decision: Decision, command: commands.Contribute) -> None:
    seat = decision.own_seat()
    if command.commitment != commit(decision.room.seed):
        raise wrong_phase("stale_commitment", "That commitment is not the next round's.")
    if seat.id not in decision.room.nonces:
        decision.add(events.Contributed(**decision.stamp, player=seat.id, nonce=command.nonce))


def check_startable(decision: Decision, number: int) -> None:
    room = decision.room
    if room.running:
        raise wrong_phase("round_running", f"Round {room.rounds} is still running.")
    if number != room.rounds + 1:
        raise wrong_phase("other_round", f"The next round is number {room.rounds + 1}, not {number}.")
    if number > MAX_ROUNDS:
        raise limit_reached("rounds", MAX_ROUNDS)


def seats_in_order(decision: Decision, players: Sequence[str]) -> list[Seat]:
    chosen = {decision.seat(player).id for player in players}
    return [seat for seat in decision.room.seats.values() if seat.id in chosen]


def fix_terms(
    decision: Decision,
    seats: Sequence[Seat],
    mode: LadderMode | BridgeMode,
    size: int,
    results: Sequence[str] = (),
) -> tuple[Opening, Chance]:
    room = decision.room
    names = tuple(seat.name for seat in seats)
    if sum(len(text.encode()) for text in (*names, *results)) > MAX_ROUND_BYTES:
        raise limit_reached("round_bytes", MAX_ROUND_BYTES)
    nonces = tuple(room.nonces.get(seat.id, "") for seat in seats)
    terms = Terms(
        room=room.id,
        number=room.rounds + 1,
        mode=mode,
        size=size,
        names=names,
        results=results,
        nonces=nonces,
    )
    opening = Opening(
        scheme=SCHEME,
        room=room.id,
        number=terms.number,
        status=RoundStatus.RUNNING,
        started_at=decision.now,
        commitment=commit(room.seed),
        fingerprint=terms.fingerprint(commit(room.seed)),
        players=tuple(seat.id for seat in seats),
        names=names,
        nonces=nonces,
    )
    return opening, terms.chance(room.seed)


def start(decision: Decision, round: Round, secret: RoundSecret) -> None:
    next_seed = decision.situation.draw_seed()
    decision.add(events.RoundStarted(**decision.stamp, round=round, secret=secret, next_seed=next_seed))


def running(decision: Decision, number: int) -> Round:
    round = decision.room.running
    if number != decision.room.rounds:
        raise wrong_phase(
            "other_round", f"This is for round {number}, and the room is at {decision.room.rounds}."
        )
    if round is None:
        raise wrong_phase("no_round", "No round is running.")
    return round


def running_game(decision: Decision, number: int, game: type[Game]) -> Game:
    round = running(decision, number)
    if not isinstance(round, game):
        raise wrong_phase("other_round", f"Round {number} is of the other game.")
    return round


def secret_of(decision: Decision) -> RoundSecret:
    assert decision.room.secret is not None
    return decision.room.secret


def end(decision: Decision, round: Round, reason: EndReason) -> None:
    """Publish a round, which by now holds all its outcomes, with its seed."""
    status = round.status_on_ending(reason)
    round = replace(round, status=status, end_reason=reason, ended_at=decision.now)
    decision.add(
        events.RoundEnded(**decision.stamp, round=replace(round, seed=secret_of(decision).seed.hex()))
    )
