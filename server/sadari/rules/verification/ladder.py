"""Checks a ladder's record."""

from sadari.rules.draw import outcomes_of, plan_of
from sadari.rules.fairness import Chance
from sadari.rules.ladder import check_columns, read_height
from sadari.rules.records import LadderMode, LadderRound
from sadari.rules.verification.findings import require, ruling_on, same, same_items


def check_ladder(round: LadderRound, chance: Chance) -> None:
    with ruling_on("height"):
        read_height(round.height)
    with ruling_on("names"):
        check_columns(len(round.names))
    require(len(round.results) == len(round.names), "results", "there is not one for each name")
    same("ladder_key", round.ladder_key, chance.ladder_key().hex())
    _check_rung_owners(round)
    with ruling_on("extra_rungs"):
        destinations = plan_of(round).destinations()
    same_items("outcomes", round.outcomes, outcomes_of(round, chance.slots(), destinations))


def _check_rung_owners(round: LadderRound) -> None:
    owners = {rung.player for rung in round.extra_rungs} & set(round.players)
    require(len(owners) == len(round.extra_rungs), "extra_rungs", "each needs a player of its own")
    require(not owners or round.mode is LadderMode.FAIR, "extra_rungs", "a classic ladder has none")
    inside = all(0 <= rung.row < round.height for rung in round.extra_rungs)
    require(inside, "extra_rungs", "one is outside the ladder")
