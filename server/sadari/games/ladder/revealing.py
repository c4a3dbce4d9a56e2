"""A running ladder: added rungs, reveals and its end."""

from collections.abc import Iterable

from msgspec.structs import replace

from sadari.games.ladder import no_repeats, stored
from sadari.games.ladder.after_bill import put_bill_back
from sadari.games.ladder.records import ExtraRung, LadderRound, Outcome
from sadari.games.ladder.rules import draw
from sadari.games.ladder.rules.draw import outcomes_of, plan_of
from sadari.games.ladder.rules.outcome import picked_players
from sadari.room import rounds
from sadari.room.decision import Command, Decision
from sadari.rules.names import EVERYONE, Participants, name_key
from sadari.rules.records import EndReason, RoundStatus
from sadari.rules.refusal import ErrorCode, Refusal, forbidden, unknown_player, wrong_phase


class AddRung(Command, frozen=True, kw_only=True, tag="add_rung"):
    round: int
    row: int
    gap: int

    def decide(self, decision: Decision) -> None:
        player = decision.own_seat().id
        round = rounds.running_game(decision, self.round, LadderRound)
        if player not in round.players:
            raise forbidden("racer", "You are not in this round.")
        if any(rung.player == player for rung in round.extra_rungs):
            raise Refusal(ErrorCode.RUNG_INVALID, "You have added your rung.", {"reason": "used"})
        if not (awaited := _awaited_rungs(decision, round)):
            raise wrong_phase("rungs_closed", "This ladder takes no more rungs.")
        plan = plan_of(round).with_rung(self.row, self.gap)
        rung = ExtraRung(player=player, row=self.row, gap=self.gap)
        additions = draw.rung_texts([*round.extra_rungs, rung])
        event = stored.RungAdded(
            **decision.stamp,
            rung=rung,
            fingerprint=draw.terms_of(round).fingerprint(round.commitment, additions),
            rungs_close_at=round.rungs_close_at if awaited - {player} and plan.has_space else decision.now,
        )
        decision.add(event)


class Reveal(Command, frozen=True, kw_only=True, tag="reveal"):
    """Takes one of `players`, `all`, `results` (indexes), or `who` (typed: a name, names or `all`).

    With `skip_rungs`, a host does not wait for the rung window, which then closes.
    """

    round: int
    players: list[str] | None = None
    all: bool = False
    results: list[int] | None = None
    who: str | None = None
    skip_rungs: bool = False

    def decide(self, decision: Decision) -> None:
        round = rounds.running_game(decision, self.round, LadderRound)
        _check_open_to(round, self)
        asked = self if decision.by_host else _own_reveal(decision, round, self)
        if _awaited_rungs(decision, round) and not (self.skip_rungs and decision.by_host):
            raise wrong_phase(
                "rungs_open", "Rungs are still being added.", round.rungs_close_at - decision.now
            )
        _reveal(decision, round, _lanes_asked(decision, round, asked), by_result=asked.results is not None)


def deadline(round: LadderRound, _serving_since: int) -> int | None:
    return round.rungs_close_at if round.auto_reveal else None


def reveal_if_due(decision: Decision) -> None:
    """Reveal everyone in a draw with `auto_reveal`, once no rung is awaited."""
    round = rounds.current(decision, LadderRound)
    if round.auto_reveal and not _awaited_rungs(decision, round):
        _reveal(decision, round, range(len(round.players)))


def end(decision: Decision, reason: EndReason) -> None:
    round = rounds.current(decision, LadderRound)
    if round.beacon_at is not None and decision.now >= round.beacon_at:
        raise wrong_phase("beacon", "The beacon's time has come, so only its signature ends this draw.")
    publish(decision, round if round.beacon else replace(round, outcomes=outcomes(decision, round)), reason)


def publish(decision: Decision, round: LadderRound, reason: EndReason) -> None:
    """End a round that holds its outcomes, and note whom it picked."""
    round = replace(round, status=round.status_on_ending(reason))
    picked = picked_players(round)
    if round.no_repeats and picked:
        names = dict(zip(round.players, round.names, strict=True))
        no_repeats.add_picked(decision, ((player, names[player]) for player in picked), round.replaces)
    # After a restore the bill may well have been split and paid, so only a host's cancel brings it back.
    if round.status is RoundStatus.CANCELLED and reason is EndReason.HOST:
        put_bill_back(decision, round)
    rounds.end(decision, replace(round, picked=picked), reason)


def _reveal(decision: Decision, round: LadderRound, asked: Iterable[int], by_result: bool = False) -> None:
    shown = {outcome.player for outcome in round.outcomes}
    lanes = [lane for lane in asked if round.players[lane] not in shown]
    if lanes:
        everyone = outcomes(decision, round)
        revealed = tuple(everyone[lane] for lane in lanes)
        decision.add(stored.Revealed(**decision.stamp, outcomes=revealed, by_result=by_result))
    if len(shown) + len(lanes) == len(round.players):
        end(decision, EndReason.COMPLETE)


def _check_open_to(round: LadderRound, command: Reveal) -> None:
    if round.beacon:
        raise wrong_phase("beacon", "Nobody knows the results until the beacon's signature arrives.")
    if round.secret and not (command.all or name_key(command.who or "") == EVERYONE):
        raise wrong_phase("secret", "A secret draw is revealed all at once, by the host.")


def _awaited_rungs(decision: Decision, round: LadderRound) -> set[str]:
    """Those in the round who have a device, and may still add their rung."""
    if decision.now >= round.rungs_close_at or round.reveals:
        return set()
    added = {rung.player for rung in round.extra_rungs}
    return set(round.players).intersection(decision.room.holders.values()) - added


def outcomes(decision: Decision, round: LadderRound) -> tuple[Outcome, ...]:
    return outcomes_of(
        round, rounds.secret_of(decision, stored.LadderSecret).slots, decision.inputs.solve(plan_of(round))
    )


def _lanes_asked(decision: Decision, round: LadderRound, command: Reveal) -> list[int]:
    match command:
        case Reveal(all=True, players=None, results=None, who=None):
            return list(range(len(round.players)))
        case Reveal(all=False, players=list(players), results=None, who=None):
            return [lane_of(round, player) for player in dict.fromkeys(players)]
        case Reveal(all=False, players=None, results=list(results), who=None):
            return [_lane_to(decision, round, result) for result in dict.fromkeys(results)]
        case Reveal(all=False, players=None, results=None, who=str(who)):
            return list(Participants(round.names).select(who))
    raise Refusal(
        ErrorCode.BAD_MESSAGE, "A reveal takes exactly one of `players`, `all`, `results` and `who`."
    )


def lane_of(round: LadderRound, player: str) -> int:
    if player not in round.players:
        raise unknown_player(player)
    return round.players.index(player)


def _lane_to(decision: Decision, round: LadderRound, result: int) -> int:
    slots = rounds.secret_of(decision, stored.LadderSecret).slots
    if result not in slots:
        message = f"There is no result {result}: they count from 0 to {len(slots) - 1}."
        raise Refusal(ErrorCode.RESULT_INVALID, message)
    return decision.inputs.solve(plan_of(round)).index(slots.index(result))


def _own_reveal(decision: Decision, round: LadderRound, command: Reveal) -> Reveal:
    """A player's command, if it asks for nobody else. It is checked before any work is done for it."""
    player = decision.own_seat().id
    own_name = round.names[lane_of(round, player)]
    if command.who is not None and name_key(command.who) == name_key(own_name):
        command = replace(command, who=None, players=[player])
    if (
        command.all
        or command.who is not None
        or command.results is not None
        or set(command.players or ()) - {player}
    ):
        raise forbidden("host", "Only the host reveals other people's results.")
    if decision.room.settings.host_reveals:
        raise forbidden("host_reveals", "The host reveals the results in this room.")
    return command
