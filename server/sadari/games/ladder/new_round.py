"""Makes a round of a set-up and its players: results, rules, the ladder, and what stays secret."""

from collections.abc import Sequence

from msgspec.structs import replace

from sadari.games.ladder import revealing, stored
from sadari.games.ladder.after_bill import draws_without_host, one_pays_after
from sadari.games.ladder.public_draw import beacon_for
from sadari.games.ladder.records import LadderMode, LadderRound, LadderSetup
from sadari.games.ladder.rule_setup import rules_for
from sadari.games.ladder.rules import draw
from sadari.games.ladder.rules.groups import group_names
from sadari.games.ladder.rules.ladder import LadderPlan, height_for
from sadari.room import rounds
from sadari.room.decision import Decision
from sadari.room.state import Seat
from sadari.rules.fairness import Chance
from sadari.rules.records import SCHEME, BaseRound, Pick, RoundStatus
from sadari.rules.refusal import ErrorCode, Refusal, bad_message
from sadari.rules.results import Fill, LadderResults

# The same draw again within this time is marked as a redraw.
REDRAW_WITHIN_MS = 30 * 60_000


def start_round(
    decision: Decision,
    setup: LadderSetup,
    seats: Sequence[Seat],
    *,
    auto_reveal: bool,
    beacon_at: int | None = None,
    scheduled: bool = False,
    replaces: str | None = None,
    kept: tuple[Pick, ...] = (),
) -> None:
    """Start a round with `seats` in its lanes. The keyword arguments are as in `LadderRound`."""
    room, count = decision.room, len(seats)
    if beacon_at is not None and setup.mode is LadderMode.CLASSIC:
        raise bad_message("classic", "A classic ladder can be read off, so it takes no beacon.")
    beacon = None if beacon_at is None else beacon_for(decision, beacon_at)
    amounts = setup.bill.amounts(count) if setup.bill else ()
    results = setup.bill.texts(amounts) if setup.bill else _results(setup, seats)
    height = height_for(count) if setup.auto_height else setup.height
    rules = rules_for(decision, setup, seats, results)
    opening, chance = rounds.fix_terms(
        decision, seats, "ladder", setup.mode, height, results, label=setup.label, rules=rules, beacon=beacon
    )
    plan = LadderPlan(draw.ladder_key(chance, opening["fingerprint"]), count, height)
    may_take_rungs = setup.mode is LadderMode.FAIR and opening["scheme"] == SCHEME and not setup.secret
    takes_rungs = may_take_rungs and any(seat.token for seat in seats) and plan.has_space
    round = stored.Round(
        **opening,
        mode=setup.mode,
        height=height,
        results=results,
        ladder_key=plan.key.hex(),
        extra_rungs=(),
        outcomes=(),
        rungs_close_at=decision.now + (setup.rung_window_s * 1000 if takes_rungs else 0),
        label=setup.label,
        fill=Fill.NAMES if setup.fill_names else setup.fill,
        auto_reveal=auto_reveal and not setup.secret and not beacon,
        scheduled=scheduled,
        no_repeats=setup.no_repeats,
        replaces=replaces,
        kept=kept,
        bill=setup.bill,
        amounts=amounts,
        rules=rules,
        beacon=beacon,
        beacon_at=decision.inputs.chain.due_at(beacon.round) if beacon else None,
        secret=setup.secret,
    )
    state = stored.state_of(room)
    # A pick with no ladder ends a rotation, so the round before it is not being decided again.
    if round.replaces or (not state.last_pick and _is_redraw(round, room.round)):
        round = replace(round, redraw_of=room.rounds)
    secret = _secret(decision, round, chance)
    if state.lanes or state.last_pick or state.skipped_draw:
        decision.add(stored.LobbyCleared(**decision.stamp))
    rounds.start(decision, round, secret)
    # Only a host can change the set-up, so without this Monday's draw would split Friday's bill again.
    if setup.bill and (scheduled or draws_without_host(room)):
        following = one_pays_after(setup, setup.bill, room)
        decision.add(stored.LadderSet(**decision.stamp, ladder=following))
    revealing.reveal_if_due(decision)


def _results(setup: LadderSetup, seats: Sequence[Seat]) -> tuple[str, ...]:
    if setup.fill_names:
        return tuple(seat.name for seat in seats)
    entries = (
        group_names(setup.results[0], setup.group_size, len(seats)) if setup.group_size else setup.results
    )
    return LadderResults(entries).filled(len(seats), setup.fill)


def _secret(decision: Decision, round: LadderRound, chance: Chance) -> stored.LadderSecret:
    if round.beacon:
        return stored.LadderSecret(seed=b"", slots=(), chain=decision.inputs.chain)
    if round.scheme == SCHEME:
        return stored.LadderSecret(seed=decision.room.seed, slots=draw.slots(chance))
    if not (deal := decision.inputs.solve(draw.deal_of(chance))):
        raise Refusal(ErrorCode.RULES_TOO_TIGHT, "These rules are met too rarely. Take one off.")
    slots = draw.slots_for(deal, decision.inputs.solve(draw.plan_of(round)))
    return stored.LadderSecret(seed=decision.room.seed, slots=slots)


def _is_redraw(round: LadderRound, earlier: BaseRound | None) -> bool:
    """Whether it decides again what the round before it decided. A new label does not hide that."""
    if not isinstance(earlier, LadderRound) or round.scheduled:
        return False
    if earlier.status is RoundStatus.CANCELLED:
        return True
    picked = earlier.picked or ()
    is_next_pick = round.no_repeats and picked and set(round.players).isdisjoint(picked)
    is_alike = round.bill == earlier.bill if round.bill else _kind(round) == _kind(earlier)
    is_soon = round.started_at - (earlier.ended_at or 0) <= REDRAW_WITHIN_MS
    return is_alike and is_soon and not is_next_pick


def _kind(round: LadderRound) -> str | None:
    return None if round.fill is Fill.NAMES else round.results[0]
