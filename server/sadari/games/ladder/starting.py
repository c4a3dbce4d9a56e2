"""Starting a draw: as it is set up, in place of an absent winner, or on a schedule."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from sadari.games.ladder import no_repeats, stored
from sadari.games.ladder.lanes import in_lanes
from sadari.games.ladder.new_round import start_round
from sadari.games.ladder.no_repeats import entrants, pickable, players_needed
from sadari.games.ladder.records import LadderMode, LadderRound, LadderSetup
from sadari.games.ladder.rules.ladder import check_columns
from sadari.games.ladder.rules.outcome import picks_of
from sadari.games.ladder.setup import required_setup
from sadari.room import rounds
from sadari.room.decision import Command, Decision
from sadari.room.state import Seat
from sadari.rules.records import Pick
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
            _start_replacement(decision, self.replace, self.auto_reveal, self.beacon_at)
            return
        setup = stored.setup_of(decision.room)
        if setup and setup.secret and (self.auto_reveal or self.beacon_at is not None):
            raise bad_message("secret", "A secret draw does not reveal itself, and takes no beacon.")
        if self.start_over:
            no_repeats.start_over(decision)
        asked = (
            decision.room.present if self.players is None else rounds.seats_in_order(decision, self.players)
        )
        seats, auto_reveal = _line_up(decision, asked), self.auto_reveal or not decision.by_host
        start_round(
            decision, required_setup(decision), seats, auto_reveal=auto_reveal, beacon_at=self.beacon_at
        )


def start_scheduled(decision: Decision) -> None:
    """Start a scheduled draw. Under `no_repeats` it picks the last ones left, or starts over.

    It may have added events before it raises `Refusal`, so try it on a `Decision` that can be dropped.
    """
    rounds.check_startable(decision, decision.room.rounds + 1)
    setup, room = replace(required_setup(decision), rung_window_s=0), decision.room
    present = room.present
    is_under_way = len(entrants(room)) < len(present)
    if is_under_way and len(pickable(room)) < players_needed(setup) <= len(present):
        with suppress(Refusal):
            no_repeats.pick_last(decision)
            return
        no_repeats.start_over(decision)
    try:
        start_round(decision, setup, _line_up(decision, present), auto_reveal=True, scheduled=True)
    except Refusal as refusal:
        if not is_under_way or refusal.code is not ErrorCode.RULES_TOO_TIGHT:
            raise
        # Skipping would leave the same people for the next time, and so skip every draw from now on.
        no_repeats.start_over(decision)
        start_round(decision, setup, _line_up(decision, present), auto_reveal=True, scheduled=True)


def _line_up(decision: Decision, asked: Sequence[Seat]) -> list[Seat]:
    """Those of `asked` whom the set-up lets into the draw, in the order of their lanes."""
    check_columns(len(asked))
    setup, seats = required_setup(decision), entrants(decision.room, asked)
    if len(seats) < min(players_needed(setup), len(asked)):
        raise no_repeats.too_few_left(len(seats), players_needed(setup))
    return in_lanes(decision.room, seats)


def _start_replacement(decision: Decision, absent: str, auto_reveal: bool, beacon_at: int | None) -> None:
    """Draw one winner's result again among those who got the filler."""
    room, earlier = decision.room, decision.room.round
    picks = [*earlier.kept, *picks_of(earlier)] if isinstance(earlier, LadderRound) else []
    prize = next((pick.result for pick in picks if pick.player == absent), None)
    if prize is None or not isinstance(earlier, LadderRound):
        raise wrong_phase("not_picked", "Only someone whom the latest draw picked can be replaced.")
    missed = set(earlier.players) - {pick.player for pick in picks}
    if earlier.no_repeats:
        # Some may have had their turn since, as the last ones left.
        missed -= set(stored.state_of(room).picked)
    seats = [seat for seat in room.present if seat.id in missed]
    check_columns(len(seats))
    kept = tuple(pick for pick in picks if pick.player != absent)
    barred = _barred_from(prize, required_setup(decision), kept)
    never = tuple((seat.id, prize) for seat in seats if seat.id in barred)
    setup = LadderSetup(
        results=(prize, earlier.results[-1]),
        height=earlier.height,
        # Rules may have been set since a classic draw, and only a fair one can keep to them.
        mode=LadderMode.FAIR if never else earlier.mode,
        fill=Fill.LAST,
        rung_window_s=0,
        label=earlier.label,
        no_repeats=earlier.no_repeats,
        never=never,
    )
    rounds.check_size([text for pick in kept for text in (pick.name, pick.result)])
    start_round(
        decision, setup, seats, auto_reveal=auto_reveal, beacon_at=beacon_at, replaces=absent, kept=kept
    )


def _barred_from(prize: str, setup: LadderSetup, kept: Sequence[Pick]) -> set[str]:
    """Those who are spared the prize, or kept apart from a winner who has the same one."""
    holders = {pick.player for pick in kept if pick.result == prize}
    spared = {player for player, result in setup.never if result == prize}
    return spared | {player for pair in setup.apart if holders.intersection(pair) for player in pair}
