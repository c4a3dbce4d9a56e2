"""Rules as a host sets them, by player and result, and what they come to in one round."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sadari.games.ladder import stored
from sadari.games.ladder.records import LadderSetup
from sadari.games.ladder.rules.constraints import APART, NEVER, Constraints, Rule, rule_texts
from sadari.games.ladder.rules.deal import Trial
from sadari.room.decision import Decision
from sadari.room.state import Room, Seat
from sadari.rules.names import name_key
from sadari.rules.reading import quotable
from sadari.rules.refusal import ErrorCode, Params, Refusal, bad_message
from sadari.rules.results import Fill


def check_rules(decision: Decision, setup: LadderSetup) -> None:
    """Refuse a rule that could never apply, since the host would believe that it does."""
    for pair in setup.apart:
        for player in pair:
            decision.check_issued(player)
        if pair[0] == pair[1]:
            raise bad_message("same_player", "Nobody can be kept apart from themselves.")
    is_listed = setup.results and setup.fill is not Fill.NUMBERS and not setup.group_size
    for player, result in setup.never:
        decision.check_issued(player)
        if not result or (is_listed and result not in setup.results):
            params: Params = {"reason": "unknown_result", "result": quotable(result)}
            raise Refusal(
                ErrorCode.RESULT_INVALID, f"“{quotable(result)}” is not one of the results.", params
            )


def keep_rejoined_rules(decision: Decision, before: Room) -> None:
    """Move the rules about someone who left to the seat that has now taken their name."""
    setup = stored.setup_of(decision.room)
    if setup is None or not (setup.apart or setup.never):
        return
    if not (moves := decision.room.totals.moves_since(before.totals)):
        return
    pairs = ((moves.get(one, one), moves.get(other, other)) for one, other in setup.apart)
    apart = dict.fromkeys((one, other) for one, other in pairs if one != other)
    never = dict.fromkeys((moves.get(player, player), result) for player, result in setup.never)
    if (moved := replace(setup, apart=tuple(apart), never=tuple(never))) != setup:
        decision.add(stored.LadderSet(**decision.stamp, ladder=moved))


def rules_for(
    decision: Decision, setup: LadderSetup, seats: Sequence[Seat], results: tuple[str, ...]
) -> tuple[str, ...]:
    """The round's rules, if they can be met. Those about someone who is not in it are dropped."""
    texts = rule_texts(_rules(setup, seats, results))
    if texts and (blamed := decision.inputs.solve(Trial(constraints := Constraints(texts, results)))):
        raise _too_tight(constraints.rules[blamed[0]], setup, seats, results)
    return texts


def check_may_share(setup: LadderSetup, seats: Sequence[Seat], results: Sequence[str]) -> None:
    """Refuse to give all of `seats` the same result, if a rule keeps two of them apart."""
    for rule in _rules(setup, seats, results):
        if rule.kind == APART:
            raise _too_tight(rule, setup, seats, results)


def _rules(setup: LadderSetup, seats: Sequence[Seat], results: Sequence[str]) -> Iterator[Rule]:
    lanes = {seat.id: lane for lane, seat in enumerate(seats)}
    if setup.fill_names:
        yield from (Rule(NEVER, lane, lane) for lane in lanes.values())
    for pair in setup.apart:
        if all(player in lanes for player in pair):
            i, j = sorted(lanes[player] for player in pair)
            yield from [Rule(NEVER, i, j), Rule(NEVER, j, i)] if setup.fill_names else [Rule(APART, i, j)]
    # Names are compared as names, so that a rule about `pobi` holds for `Pobi`.
    key = name_key if setup.fill_names else str
    places: dict[str, list[int]] = {}
    for place, result in enumerate(results if setup.never else ()):
        places.setdefault(key(result), []).append(place)
    for player, result in setup.never:
        if player in lanes:
            yield from (Rule(NEVER, lanes[player], place) for place in places.get(key(result), ()))


def _too_tight(rule: Rule, setup: LadderSetup, seats: Sequence[Seat], results: Sequence[str]) -> Refusal:
    one, other = seats[rule.i], seats[rule.j]
    is_couple = setup.fill_names and {one.id, other.id} in map(set, setup.apart)
    params: Params = {"player": one.id, "name": quotable(one.name)}
    if rule.kind == APART or is_couple:
        params |= {"rule": APART, "other_player": other.id, "other": quotable(other.name)}
        advice = f"keeps “{params['name']}” and “{params['other']}” apart"
    else:
        params |= {"rule": NEVER, "result": quotable(results[rule.j])}
        advice = f"keeps “{params['result']}” from “{params['name']}”"
    message = f"These rules cannot be met, or only too rarely. Try without the one that {advice}."
    return Refusal(ErrorCode.RULES_TOO_TIGHT, message, params)
