"""Starting a draw: as it is set up, in place of an absent winner, or unattended."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from sadari.games.ladder import no_repeats, stored
from sadari.games.ladder.lanes import in_lanes
from sadari.games.ladder.no_repeats import entrants, pickable, players_needed
from sadari.games.ladder.opening import open_round
from sadari.games.ladder.records import LadderRound, LadderSetup
from sadari.games.ladder.rules.ladder import check_columns
from sadari.games.ladder.rules.outcome import picks_of
from sadari.games.ladder.setup import required_setup
from sadari.room import rounds
from sadari.room.decision import Command, Decision
from sadari.room.state import Seat
from sadari.rules.refusal import ErrorCode, Refusal, bad_message, forbidden, wrong_phase
from sadari.rules.results import Fill


class StartLadder(Command, frozen=True, kw_only=True, tag="start_ladder"):
    """`players` picks who takes part: by default, all who are not out.

    With `auto_reveal` the hub reveals everyone, as it does when a member starts. `start_over` first empties
    `picked`. `replace` draws again only the result of that winner of the latest draw. With `beacon_at`, the
    result follows from the first beacon that is due at or after that time.
    """

    round: int
    players: list[str] | None = None
    auto_reveal: bool = False
    start_over: bool = False
    replace: str | None = None
    beacon_at: int | None = None

    def decide(self, decision: Decision) -> None:
        rounds.check_may_start(decision)
        rounds.check_startable(decision, self.round)
        changes_who = (
            self.players is not None or self.replace or (self.start_over and pickable(decision.room))
        )
        if (changes_who or self.beacon_at is not None) and not decision.by_host:
            raise forbidden("host", "A member starts a draw only as it is set up.")
        if self.replace:
            return _start_replacement(decision, self.replace, self.auto_reveal, self.beacon_at)
        setup = stored.setup_of(decision.room)
        if setup and setup.secret and (self.auto_reveal or self.beacon_at is not None):
            raise bad_message("secret", "A secret draw does not reveal itself, and takes no beacon.")
        if self.start_over:
            no_repeats.start_over(decision)
        named = None if self.players is None else rounds.seats_in_order(decision, self.players)
        auto_reveal = self.auto_reveal or not decision.by_host
        return _start_as_set_up(decision, named, auto_reveal=auto_reveal, beacon_at=self.beacon_at)


def start_by_itself(decision: Decision) -> None:
    """A scheduled draw. Under `no_repeats` it picks the last ones left, or starts over.

    It may have added events before it raises `Refusal`, so try it on a `Decision` that can be dropped.
    """
    rounds.check_startable(decision, decision.room.rounds + 1)
    setup, room = required_setup(decision), decision.room
    present = [seat for seat in room.seats.values() if not seat.out]
    is_under_way = len(entrants(room)) < len(present)
    if is_under_way and len(pickable(room)) < players_needed(setup) <= len(present):
        with suppress(Refusal):
            no_repeats.pick_last(decision)
            return
        no_repeats.start_over(decision)
    try:
        _start_as_set_up(decision, None, auto_reveal=True, scheduled=True)
    except Refusal as refusal:
        if not is_under_way or refusal.code is not ErrorCode.RULES_TOO_TIGHT:
            raise
        # Skipping would leave the same people for the next time, and so skip every draw from now on.
        no_repeats.start_over(decision)
        _start_as_set_up(decision, None, auto_reveal=True, scheduled=True)


def _start_as_set_up(decision: Decision, named: Sequence[Seat] | None, **marks: Any) -> None:
    room = decision.room
    present = [seat for seat in room.seats.values() if not seat.out] if named is None else named
    check_columns(len(present))
    setup, seats = required_setup(decision), entrants(room, present)
    if len(seats) < min(players_needed(setup), len(present)):
        raise no_repeats.too_few_left(len(seats), players_needed(setup))
    setup = replace(setup, rung_window_s=0) if marks.get("scheduled") else setup
    open_round(decision, setup, in_lanes(room, seats), **marks)


def _start_replacement(decision: Decision, absent: str, auto_reveal: bool, beacon_at: int | None) -> None:
    """Draw one winner's result again among those who got the filler."""
    room, earlier = decision.room, decision.room.round
    picks = [*earlier.kept, *picks_of(earlier)] if isinstance(earlier, LadderRound) else []
    prize = next((pick.result for pick in picks if pick.player == absent), None)
    if prize is None or not isinstance(earlier, LadderRound):
        raise wrong_phase("not_picked", "Only someone whom the latest draw picked can be replaced.")
    missed = set(earlier.players) - {pick.player for pick in picks}
    seats = [seat for seat in room.seats.values() if seat.id in missed and not seat.out]
    check_columns(len(seats))
    kept = tuple(pick for pick in picks if pick.player != absent)
    present = required_setup(decision)
    sharing = {pick.player for pick in kept if pick.result == prize}
    partners = [player for pair in present.apart if sharing.intersection(pair) for player in pair]
    setup = LadderSetup(
        results=(prize, earlier.results[-1]),
        height=earlier.height,
        mode=earlier.mode,
        fill=Fill.LAST,
        rung_window_s=0,
        label=earlier.label,
        no_repeats=earlier.no_repeats,
        never=tuple(rule for rule in present.never if rule[1] == prize)
        + tuple((who, prize) for who in partners),
    )
    rounds.check_size([text for pick in kept for text in (pick.name, pick.result)])
    open_round(
        decision, setup, seats, auto_reveal=auto_reveal, beacon_at=beacon_at, replaces=absent, kept=kept
    )
