"""A ladder round: its ladder, its outcomes, and how a rung or a reveal changes it."""

from collections.abc import Sequence

from msgspec.structs import replace

from sadari.rules.ladder import LadderPlan
from sadari.rules.records import ExtraRung, LadderRound, Outcome, Unveiling


def plan_of(round: LadderRound) -> LadderPlan:
    extra_rungs = tuple((rung.row, rung.gap) for rung in round.extra_rungs)
    return LadderPlan(bytes.fromhex(round.ladder_key), len(round.names), round.height, extra_rungs)


def outcomes_of(round: LadderRound, slots: Sequence[int], destinations: Sequence[int]) -> tuple[Outcome, ...]:
    """Everyone's outcome, in the order of their starting columns."""
    return tuple(
        Outcome(player=player, name=name, column=column, result=round.results[slots[column]])
        for player, name, column in zip(round.players, round.names, destinations, strict=True)
    )


def after_rung(round: LadderRound, rung: ExtraRung, fingerprint: str, rungs_close_at: int) -> LadderRound:
    extra_rungs = (*round.extra_rungs, rung)
    return replace(round, extra_rungs=extra_rungs, fingerprint=fingerprint, rungs_close_at=rungs_close_at)


def after_reveal(round: LadderRound, outcomes: tuple[Outcome, ...], at: int) -> LadderRound:
    reveal = Unveiling(at=at, players=tuple(outcome.player for outcome in outcomes))
    return replace(round, outcomes=round.outcomes + outcomes, reveals=(*round.reveals, reveal))
