"""No repeats: who has been picked, who is left, and picking the last ones with no ladder."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from sadari.games.ladder import stored
from sadari.games.ladder.records import LadderSetup, LastPick
from sadari.games.ladder.rule_setup import check_may_share
from sadari.games.ladder.rules.ladder import MIN_COLUMNS
from sadari.games.ladder.setup import required_setup
from sadari.room import rounds
from sadari.room.decision import Command, Decision, HostCommand
from sadari.room.state import Room, Seat
from sadari.rules.names import MAX_PARTICIPANTS, person_key
from sadari.rules.refusal import ErrorCode, Params, Refusal, wrong_phase
from sadari.rules.results import Fill

# Those who have left stay on the list, in case they come back.
MAX_PICKED = 2 * MAX_PARTICIPANTS


class SetPicked(HostCommand, frozen=True, kw_only=True, tag="set_picked"):
    """Players who are on the list already may have left. Any other needs a seat."""

    players: Annotated[list[str], Meta(max_length=MAX_PICKED)]

    def decide(self, decision: Decision) -> None:
        known = _picked(decision.room)
        _set(decision, {who: known.get(who) or person_key(decision.seat(who).name) for who in self.players})


class ResetPicked(HostCommand, frozen=True, kw_only=True, tag="reset_picked"):
    reads_text = False

    def decide(self, decision: Decision) -> None:
        start_over(decision)


class PickLast(Command, frozen=True, kw_only=True, tag="pick_last"):
    """Picks those who are left, when there is a prize for each."""

    def decide(self, decision: Decision) -> None:
        rounds.check_may_start(decision)
        rounds.check_startable(decision, decision.room.rounds + 1)
        pick_last(decision)


def entrants(room: Room, seats: Iterable[Seat] | None = None) -> list[Seat]:
    """Of these seats, by default all that are not out, those that the set-up lets into the next draw."""
    setup = stored.setup_of(room)
    picked = set(stored.state_of(room).picked) if setup and setup.no_repeats else set()
    return [seat for seat in (room.present if seats is None else seats) if seat.id not in picked]


def pickable(room: Room) -> list[Seat]:
    """The entrants who still have a turn to come. Whoever is spared every prize never has one."""
    setup = stored.setup_of(room)
    if setup is None or not (prizes := set(_prizes(setup))):
        return entrants(room)
    spared = set(setup.never)
    return [seat for seat in entrants(room) if any((seat.id, prize) not in spared for prize in prizes)]


def _prizes(setup: LadderSetup) -> tuple[str, ...]:
    return setup.results[:-1] if setup.no_repeats and setup.fill is Fill.LAST else ()


def players_needed(setup: LadderSetup) -> int:
    return max(MIN_COLUMNS, 0 if setup.fill is Fill.NUMBERS else len(setup.results))


def too_few_left(left: int, needed: int) -> Refusal:
    message = f"Only {left} have not been picked, and this draw needs {needed}. Pick the last, or start over."
    params: Params = {"reason": "too_few_left", "left": left, "needed": needed}
    return Refusal(ErrorCode.TOO_FEW_PLAYERS, message, params)


def pick_last(decision: Decision) -> None:
    setup, left = required_setup(decision), pickable(decision.room)
    prizes = _prizes(setup)
    if not left:
        raise too_few_left(0, 1)
    if len(left) > len(prizes):
        raise wrong_phase("needs_ladder", "More are left than there are prizes, so a ladder has to decide.")
    if len(set(prizes)) > 1:
        raise wrong_phase("prizes_differ", "The prizes differ. Take some off, so that a ladder can decide.")
    check_may_share(setup, left, prizes)
    last = LastPick(
        at=decision.now,
        label=setup.label,
        players=tuple(seat.id for seat in left),
        names=tuple(seat.name for seat in left),
        results=prizes[: len(left)],
    )
    rounds.check_size([*last.names, *last.results])
    decision.add(stored.LastPicked(**decision.stamp, last_pick=last))
    add_picked(decision, zip(last.players, last.names, strict=True))


def add_picked(decision: Decision, players: Iterable[tuple[str, str]], without: str | None = None) -> None:
    """Put each `(player, name)` on the list, and take `without` off it."""
    picked = _picked(decision.room) | {player: person_key(name) for player, name in players}
    if without:
        picked.pop(without, None)
    _set(decision, _reseated(picked, decision.room, decision.room.seats.values()))


def start_over(decision: Decision) -> None:
    _set(decision, {})


def keep_rejoined_picked(decision: Decision, before: Room) -> None:
    """Someone who was picked, left and came back under the name that they left with is still picked."""
    room = decision.room
    if picked := _picked(room):
        leavers = (seat for seat in before.seats.values() if seat.id in picked and seat.id not in room.seats)
        picked |= {seat.id: person_key(seat.name) for seat in leavers}
        newcomers = (seat for seat in room.seats.values() if seat.id not in before.seats)
        _set(decision, _reseated(picked, room, newcomers))


def _reseated(picked: dict[str, str], room: Room, seats: Iterable[Seat]) -> dict[str, str]:
    """The list, in which whoever has left is replaced by the one of `seats` that has their name."""
    gone = {person: player for player, person in picked.items() if player not in room.seats}
    returned = {gone[key]: seat.id for seat in seats if gone and (key := person_key(seat.name)) in gone}
    return {returned.get(player, player): person for player, person in picked.items()}


def _picked(room: Room) -> dict[str, str]:
    state = stored.state_of(room)
    return dict(zip(state.picked, state.picked_people, strict=True))


def _set(decision: Decision, picked: dict[str, str]) -> None:
    if picked != _picked(decision.room):
        gone = [player for player in picked if player not in decision.room.seats]
        dropped = set(gone[: max(0, len(picked) - MAX_PICKED)])
        kept = {player: person for player, person in picked.items() if player not in dropped}
        decision.add(stored.PickedSet(**decision.stamp, picked=tuple(kept), people=tuple(kept.values())))
