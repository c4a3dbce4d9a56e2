"""Draws with rules: scheme `sadari/2`."""

import json
from collections import Counter
from hashlib import sha256
from itertools import permutations

import pytest

from sadari.games.ladder.rules.constraints import Constraints
from sadari.games.ladder.rules.deal import Deal
from sadari.games.verification import verify
from sadari.protocol.totals import totals_view
from sadari.rules.checks import RecordMismatch
from tests.support.processes import ROOT
from tests.support.refusals import refused
from tests.support.table import Table, types

CASES = json.loads((ROOT / "tests/cases/scheme-2.json").read_text(encoding="utf-8"))
TEAMS = {"results": ["A", "B"], "fill": "cycle", "height": 8}
COFFEE = {"results": ["pays", "free"], "fill": "last", "height": 8}


def draw(table, **fields):
    table.host("start_ladder", auto_reveal=True, **fields)
    return verify(table.record())


def got(round):
    return {outcome.player: outcome.result for outcome in round.outcomes}


@pytest.mark.parametrize("record", CASES)
def test_each_worked_example_verifies(record):
    assert verify(record).scheme == "sadari/2"


@pytest.mark.parametrize("record", CASES)
def test_changing_a_rule_the_label_or_the_scheme_fails(record):
    rules = record["rules"]
    changes = [
        {"label": "other"},
        {"rules": [*rules, "never:3:5"]},
        {"scheme": "sadari/1"},
        {"mode": "classic"},
    ]
    changes += [{"rules": rules[1:]}, {"rules": [rules[0], *rules]}] if rules else []
    changes += [{"extra_rungs": [{"player": "p1", "row": 0, "gap": 0}]}, {"rules": ["never:0:x"]}]
    for change in changes:
        with pytest.raises(RecordMismatch):
            verify(record | change)


def test_rules_cannot_be_added_to_a_record_of_the_first_scheme():
    table = Table(*"abc")
    table.host("set_ladder", **COFFEE)
    assert draw(table).scheme == "sadari/1"
    with pytest.raises(RecordMismatch):
        verify(table.record() | {"rules": ["apart:0:1"]})


@pytest.mark.parametrize(
    ("results", "rules", "is_allowed"),
    [
        ("abcd", [f"never:{i}:{i}" for i in range(4)], lambda d: all(i != j for i, j in enumerate(d))),
        ("abab", ["apart:0:1"], lambda d: d[0] % 2 != d[1] % 2),
        ("abbb", ["apart:0:1", "never:1:1"], lambda d: 0 in d[:2] and d[1] != 1),
    ],
)
def test_each_allowed_outcome_comes_evenly_and_no_other(results, rules, is_allowed):
    allowed = set(filter(is_allowed, permutations(range(4))))
    constraints, each = Constraints(tuple(rules), tuple(results)), 400
    keys = (sha256(b"%d" % number).digest() for number in range(each * len(allowed)))
    counts = Counter(Deal(key, constraints).solve() for key in keys)
    assert set(counts) == allowed
    # With at most 15 degrees of freedom, an even deal passes 38 once in a thousand seeds.
    assert sum((count - each) ** 2 / each for count in counts.values()) < 38


def test_two_are_kept_apart_and_one_is_spared_in_every_draw():
    table = Table(*"abcdef")
    table.host(
        "set_ladder", **TEAMS, apart=[["p5", "p2"], ["p2", "p5"]], never=[["p1", " B "]], label="Teams"
    )
    for _ in range(20):
        round = draw(table)
        assert round.rules == ("apart:1:4", "never:0:1", "never:0:3", "never:0:5")
        assert got(round)["p2"] != got(round)["p5"] and got(round)["p1"] == "A"


def test_rules_about_someone_who_is_not_in_the_round_are_dropped():
    table = Table(*"abcd")
    table.host("set_ladder", **TEAMS, apart=[["p1", "p2"]], rung_window_s=60)
    assert draw(table).rungs_close_at == table.now
    table.play("p2", "leave")
    table.host("set_ladder", **TEAMS, apart=[["p1", "p2"]])
    assert (draw(table).scheme, table.record()["rules"]) == ("sadari/1", [])


@pytest.mark.parametrize("has_played", [False, True])
def test_a_rule_holds_for_someone_who_left_and_came_back(has_played):
    table = Table(*"abcd")
    table.host("set_ladder", **TEAMS, apart=[["p1", "p2"]], never=[["p1", "B"]])
    if has_played:
        draw(table)
    table.host("rename_player", player="p1", name="Ann")
    table.play("p1", "leave")
    assert types(table.join("a")) == ["player_joined"]
    assert types(table.join("ＡNN")) == ["player_joined", "ladder_set"]
    assert len(totals_view(table.room).people) == (4 if has_played else 0)
    assert draw(table).rules == ("apart:0:4", "never:4:1", "never:4:3")

    table.host("remove_players", players=list(table.room.seats))
    assert types(table.host("add_players", names="b,x,ann")).count("ladder_set") == 1
    assert draw(table).rules == ("apart:0:2", "never:2:1")


def test_a_name_that_awaits_approval_takes_no_rule():
    table = Table(*"abc")
    table.host("set_ladder", **COFFEE, never=[["p1", "pays"]])
    table.host("set_room", approve_names=True)
    table.play("p1", "leave")
    table.join("a")
    assert table.state["ladder"]["never"] == [["p1", "pays"]]
    table.host("approve_player", player="p4")
    assert table.state["ladder"]["never"] == [["p4", "pays"]]


def test_rules_merge_when_a_seat_is_given_the_name_of_someone_who_left():
    table = Table(*"abc")
    apart = [["p1", "p2"], ["p1", "p3"], ["p2", "p3"]]
    table.host("set_ladder", **TEAMS, apart=apart, never=[["p1", "A"], ["p2", "A"]])
    table.play("p1", "leave")
    table.host("rename_player", player="p2", name="a")
    assert (table.state["ladder"]["apart"], table.state["ladder"]["never"]) == ([["p2", "p3"]], [["p2", "A"]])


def test_with_names_as_results_nobody_draws_themselves_or_their_partner():
    table = Table(*"abcde")
    table.host("set_ladder", results=[], fill="names", height=8, apart=[["p1", "p2"]], never=[["p3", "D"]])
    assert (table.state["ladder"]["fill"], table.state["ladder"]["fill_names"]) == ("none", True)
    for _ in range(20):
        round = draw(table)
        drew = {outcome.name: outcome.result for outcome in round.outcomes}
        assert round.results == round.names and all(name != other for name, other in drew.items())
        assert drew["a"] != "b" and drew["b"] != "a" and drew["c"] != "d"


def test_a_reveal_by_result_follows_the_deal():
    table = Table(*"abcd")
    table.host("set_ladder", **COFFEE, never=[[player, "pays"] for player in ("p1", "p2", "p4")])
    table.host("start_ladder")
    assert [
        (each["player"], each["result"]) for each in table.host("reveal", results=[0])[0]["outcomes"]
    ] == [("p3", "pays")]


def test_rules_that_cannot_be_met_name_one_to_loosen_whatever_the_seed():
    triangle = [["p1", "p2"], ["p2", "p3"], ["p1", "p3"]]
    messages = set()
    for salt in range(3):
        table = Table(*"abcdef", salt=salt)
        table.host("set_ladder", **TEAMS, apart=triangle, never=[["p6", "A"]])
        with refused("rules_too_tight", rule="apart") as caught:
            table.host("start_ladder")
        assert {caught.value.params["name"], caught.value.params["other"]} < set("abc")
        messages.add(caught.value.message)
    assert len(messages) == 1
    table.host("set_ladder", **TEAMS, never=[["p6", "A"], ["p6", "B"]])
    with refused("rules_too_tight", rule="never", name="f"):
        table.host("start_ladder")
    table.host("set_ladder", results=[], fill="names", height=8, apart=[["p1", "p2"]])
    with refused("rules_too_tight", rule="apart"):
        table.host("start_ladder", players=["p1", "p2", "p3"])


def test_rules_that_are_met_too_rarely_are_refused_too():
    table = Table()
    table.host("add_players", names=[f"n{number}" for number in range(60)])
    table.host("set_ladder", **TEAMS, apart=[[f"p{at}", f"p{at + 1}"] for at in range(1, 31, 2)])
    with refused("rules_too_tight"):
        table.host("start_ladder")


@pytest.mark.parametrize(
    ("fields", "code", "reason"),
    [
        ({"apart": [["p1", "p1"]]}, "bad_message", "same_player"),
        ({"apart": [["p1", "p9"]]}, "unknown_player", None),
        ({"never": [["p1", "pay"]]}, "result_invalid", "unknown_result"),
        ({"never": [["p1", "pays"]], "mode": "classic"}, "bad_message", "classic"),
        ({"fill": "names"}, "result_invalid", "names_results"),
    ],
)
def test_a_bad_rule_is_refused(fields, code, reason):
    with refused(code, reason=reason):
        Table(*"ab").host("set_ladder", **COFFEE | fields)


def test_a_round_holds_2000_rules():
    table = Table()
    table.host("add_players", names=[f"n{number}" for number in range(500)])
    table.host("set_ladder", **TEAMS, never=[[f"p{at}", "A"] for at in range(1, 10)])
    with refused("limit_reached", what="rules", limit=2000):
        table.host("start_ladder")


def test_a_replacement_under_a_rule_that_came_after_a_classic_draw_is_fair():
    table = Table(*"abcdef")
    table.host("set_ladder", **COFFEE, mode="classic")
    second = draw(table, replace=draw(table).picked[0])
    assert second.mode == "classic"
    table.host("set_ladder", **COFFEE, never=[[player, "pays"] for player in second.players[:2]])
    third = draw(table, replace=second.picked[0])
    assert third.rules and third.mode == "fair"


def test_a_replacement_keeps_to_the_rules():
    for salt in range(10):
        table = Table(*"abcdef", salt=salt)
        table.host("set_ladder", **COFFEE, never=[["p1", "pays"]])
        assert draw(table, replace=draw(table).picked[0]).picked != ("p1",)


@pytest.mark.parametrize(
    ("results", "rules", "is_equal"),
    [
        ("abab", ["apart:0:1"], True),
        ("abbb", ["apart:0:1"], False),
        ("abab", ["never:0:0"], False),
        ("abc", ["never:0:0", "never:1:1", "never:2:2"], True),
        ("xy", ["never:0:0", "never:1:1"], False),
        ("abcd", ["never:0:0", "never:0:1", "never:1:1", "never:2:2", "never:3:3"], False),
    ],
)
def test_it_is_known_when_rules_leave_the_odds_equal(results, rules, is_equal):
    names = "abcd"[: len(results)]
    assert Constraints(tuple(rules), tuple(results)).keep_odds_equal(names) is is_equal
