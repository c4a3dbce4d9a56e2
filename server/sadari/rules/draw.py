"""A ladder round: from its public fields to its ladder and outcomes."""

from collections.abc import Sequence

from sadari.rules.ladder import LadderPlan
from sadari.rules.records import LadderRound, Outcome


def plan_of(round: LadderRound) -> LadderPlan:
    extra_rungs = tuple((rung.row, rung.gap) for rung in round.extra_rungs)
    return LadderPlan(bytes.fromhex(round.ladder_key), len(round.names), round.height, extra_rungs)


def outcomes_of(round: LadderRound, slots: Sequence[int], destinations: Sequence[int]) -> tuple[Outcome, ...]:
    """Everyone's outcome, in the order of their starting columns."""
    return tuple(
        Outcome(player=player, name=name, column=column, result=round.results[slots[column]])
        for player, name, column in zip(round.players, round.names, destinations, strict=True)
    )
