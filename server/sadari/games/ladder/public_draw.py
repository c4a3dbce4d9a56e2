"""Public draws: the terms are fixed first, and the result follows from a beacon's signature."""

from msgspec.structs import replace

from sadari.games.ladder import revealing, stored
from sadari.games.ladder.records import LadderRound
from sadari.games.ladder.rules import draw
from sadari.room import rounds
from sadari.room.decision import Decision
from sadari.rules.beacon import Beacon, seed_from
from sadari.rules.records import EndReason
from sadari.rules.refusal import bad_message

MIN_NOTICE_MS = 10_000
MAX_NOTICE_MS = 30 * 86_400_000


def beacon_for(decision: Decision, at: int) -> Beacon:
    if not MIN_NOTICE_MS <= at - decision.now <= MAX_NOTICE_MS:
        raise bad_message("beacon_at", "A public draw's time is 10 seconds to 30 days ahead.")
    return decision.inputs.chain.first_from(at)


def apply_signature(decision: Decision, signature: str) -> None:
    """End the running draw with the outcomes that its beacon's checked signature gives."""
    round, seed = rounds.current(decision, LadderRound), seed_from(signature)
    assert round.beacon
    destinations = decision.inputs.solve(draw.plan_of(round))
    deal = decision.inputs.solve(draw.deal_of(draw.terms_of(round).chance(seed)))
    if not deal:
        # The rules passed their trial, so this is as good as impossible. The room must not be stuck by it.
        revealing.publish(decision, round, EndReason.COMPLETE)
        return
    outcomes = draw.outcomes_of(round, draw.slots_for(deal, destinations), destinations)
    decision.add(stored.Revealed(**decision.stamp, outcomes=outcomes))
    beacon = replace(round.beacon, signature=signature)
    ended = replace(rounds.current(decision, LadderRound), seed=seed.hex(), beacon=beacon)
    revealing.publish(decision, ended, EndReason.COMPLETE)
