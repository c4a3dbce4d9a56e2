"""A round's life in any game, from the commitment to the public seed."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypedDict, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from sadari.room import events
from sadari.room.decision import Command, Decision
from sadari.room.state import Seat, Secret
from sadari.rules.beacon import Beacon
from sadari.rules.fairness import Chance, Terms, commitment_to
from sadari.rules.records import BaseRound, EndReason, RoundStatus
from sadari.rules.refusal import forbidden, limit_reached, wrong_phase

MAX_ROUNDS = 1_000
# Every viewer is sent a round's names and results, and `fill` can repeat a long one 500 times.
MAX_ROUND_BYTES = 512 * 1024

Nonce = Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)]
GameRound = TypeVar("GameRound", bound=BaseRound)
GameSecret = TypeVar("GameSecret", bound=Secret)


class Opening(TypedDict):
    """The fields with which a round of any game starts."""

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


class Contribute(Command, frozen=True, kw_only=True, tag="contribute"):
    reads_text = False

    commitment: str
    nonce: Nonce

    def decide(self, decision: Decision) -> None:
        seat = decision.own_seat()
        if self.commitment != commitment_to(decision.room.seed):
            raise wrong_phase("stale_commitment", "That commitment is not the next round's.")
        if seat.id not in decision.room.nonces:
            decision.add(events.Contributed(**decision.stamp, player=seat.id, nonce=self.nonce))
        elif decision.room.nonces[seat.id] != self.nonce:
            decision.answer["counted"] = False


def check_may_start(decision: Decision) -> None:
    room = decision.room
    if not decision.by_host and not (room.settings.members_start and room.player_of(decision.actor)):
        raise forbidden("host", "Only the host can do this.")


def check_size(texts: Iterable[str]) -> None:
    if sum(len(text.encode()) for text in texts) > MAX_ROUND_BYTES:
        raise limit_reached("round_bytes", MAX_ROUND_BYTES)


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
    game: str,
    mode: str,
    size: int,
    results: Sequence[str] = (),
    *,
    label: str = "",
    rules: Sequence[str] = (),
    beacon: Beacon | None = None,
) -> tuple[Opening, Chance]:
    """The next round's shared fields, and its source of randomness.

    With a `beacon` the room's seed and nonces play no part, so that source must not be used.
    """
    room = decision.room
    names = tuple(seat.name for seat in seats)
    check_size([*names, *results])
    nonces = tuple("" if beacon else room.nonces.get(seat.id, "") for seat in seats)
    commitment = "" if beacon else commitment_to(room.seed)
    terms = Terms(
        room=room.id,
        number=room.rounds + 1,
        game=game,
        mode=mode,
        size=size,
        names=names,
        results=results,
        nonces=nonces,
        label=label,
        rules=rules,
        source=beacon.source if beacon else "",
    )
    opening = Opening(
        scheme=terms.scheme,
        room=room.id,
        number=terms.number,
        status=RoundStatus.RUNNING,
        started_at=decision.now,
        commitment=commitment,
        fingerprint=terms.fingerprint(commitment),
        players=tuple(seat.id for seat in seats),
        names=names,
        nonces=nonces,
    )
    return opening, terms.chance(room.seed)


def start(decision: Decision, round: BaseRound, secret: Secret) -> None:
    next_seed = decision.inputs.draw_seed()
    decision.add(events.RoundStarted(**decision.stamp, round=round, secret=secret, next_seed=next_seed))


def running(decision: Decision, number: int) -> BaseRound:
    """The running round. A command names its number, so that a late one cannot act on the next round."""
    round = decision.room.running
    if number != decision.room.rounds:
        raise wrong_phase(
            "other_round", f"This is for round {number}, and the room is at {decision.room.rounds}."
        )
    if round is None:
        raise wrong_phase("no_round", "No round is running.")
    return round


def running_game(decision: Decision, number: int, game: type[GameRound]) -> GameRound:
    round = running(decision, number)
    if not isinstance(round, game):
        raise wrong_phase("other_round", f"Round {number} is of another game.")
    return round


def current(decision: Decision, game: type[GameRound]) -> GameRound:
    """The running round as of the decision's latest event, for code that no round number reaches."""
    return running_game(decision, decision.room.rounds, game)


def secret_of(decision: Decision, kind: type[GameSecret]) -> GameSecret:
    assert isinstance(decision.room.secret, kind)
    return decision.room.secret


def end(decision: Decision, round: BaseRound, reason: EndReason) -> None:
    """Publish a round, which by now holds all its outcomes, with its seed if it has one."""
    status, seed = round.status_on_ending(reason), secret_of(decision, Secret).seed.hex() or round.seed
    round = replace(round, status=status, end_reason=reason, ended_at=decision.now, seed=seed)
    decision.add(events.RoundEnded(**decision.stamp, round=round))
