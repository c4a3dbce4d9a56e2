"""Everyone is picked once before anyone is picked twice."""

import pytest

from sadari.games.engine import SERVER
from sadari.games.ladder.starting import start_scheduled
from sadari.games.verification import verify
from tests.support.refusals import refused
from tests.support.table import Table, types

ONE = {"results": ["pick", "-"], "fill": "last", "height": 8, "no_repeats": True}


class Unattended:
    host_only = False
    decide = staticmethod(start_scheduled)


@pytest.fixture
def table():
    table = Table(*"abcde")
    table.host("set_ladder", **ONE)
    return table


def draw(table, **fields):
    table.host("start_ladder", auto_reveal=True, **fields)
    return table.state["round"]


def test_each_is_picked_once_across_other_draws_and_the_last_needs_no_ladder(table):
    picked = []
    for prize in "wxyz":
        table.host("set_ladder", **ONE | {"results": [prize, "-"]})
        round = draw(table)
        assert not set(round["players"]) & set(picked) and round["redraw_of"] is None
        picked += round["picked"]
        table.host("set_ladder", results=[], fill="numbers", height=5)
        assert len(draw(table)["players"]) == 5
    assert table.state["picked"] == picked
    table.host("set_ladder", **ONE, label="Duty")
    with refused("too_few_players", reason="too_few_left", left=1):
        draw(table)
    table.host("pick_last")
    (last,) = {"p1", "p2", "p3", "p4", "p5"} - set(picked)
    pick = table.state["last_pick"]
    assert (pick["players"], pick["results"], pick["label"]) == ([last], ["pick"], "Duty")
    assert [person.picked for person in table.room.totals.people.values()] == [1] * 5
    for command in ("pick_last", "start_ladder"):
        with refused("too_few_players", reason="too_few_left", left=0):
            table.host(command)
    assert len(draw(table, start_over=True)["players"]) == 5
    assert len(table.state["picked"]) == 1 and table.state["last_pick"] is None


def test_the_last_are_not_picked_while_a_ladder_could_decide_or_their_prizes_differ(table):
    with refused("wrong_phase", reason="needs_ladder"):
        table.host("pick_last")
    table.host("set_picked", players=["p1", "p2", "p3"])
    table.host("set_ladder", **ONE | {"results": ["gold", "tin", "-"]})
    with refused("wrong_phase", reason="prizes_differ"):
        table.host("pick_last")
    table.host("set_ladder", **ONE | {"results": ["tin", "tin", "tin", "-"]})
    table.host("pick_last")
    assert table.state["last_pick"]["results"] == ["tin", "tin"]


@pytest.mark.parametrize(("prize", "noted"), [("Sweeps", 12), ("x" * 100, 10)])
def test_history_notes_all_of_the_last_pick_that_fit_a_bounded_space(prize, noted):
    table = Table(*"abcdefghijkl")
    table.host("set_ladder", **ONE | {"results": [prize] * 12 + ["-"]})
    table.host("pick_last")
    [note] = table.room.notes
    assert "".join(pick.name for pick in note.picks) == "abcdefghijkl"[:noted]


def test_leaving_and_coming_back_does_not_clear_a_pick(table):
    table.host("set_picked", players=["p1"])
    table.play("p1", "leave")
    assert types(table.join("Ａ")) == ["player_joined", "picked_set"]
    assert table.state["picked"] == ["p6"]
    assert types(table.join("new")) == ["player_joined"]
    assert "p6" not in draw(table, players=["p2", "p3", "p6"])["players"]


def test_a_pick_follows_a_rename_through_a_rejoin(table):
    table.host("set_picked", players=["p1"])
    table.host("rename_player", player="p1", name="Ann")
    table.play("p1", "leave")
    table.join("a")
    table.join("ann")
    assert table.state["picked"] == ["p7"]


def test_someone_who_rejoins_while_the_draw_that_picks_them_runs_has_had_their_turn(table):
    table.host("start_ladder")
    table.host("remove_players", players=["p1", "p2", "p3", "p4", "p5"])
    table.host("add_players", names="a,b,c,d,e")
    outcomes = table.host("reveal", all=True)[-1]["round"]["outcomes"]
    [name] = [outcome["name"] for outcome in outcomes if outcome["result"] == "pick"]
    assert name not in draw(table)["names"]


def test_the_first_draw_of_the_next_rotation_is_no_redraw_but_starting_over_early_is(table):
    draw(table)
    assert draw(table, start_over=True)["redraw_of"] == 1
    for _ in range(3):
        draw(table)
    table.host("pick_last")
    assert draw(table, start_over=True)["redraw_of"] is None


def test_a_cancelled_draw_or_one_with_repeats_picks_nobody_for_good(table):
    table.host("start_ladder")
    table.host("end_round")
    table.host("set_ladder", **ONE | {"no_repeats": False})
    draw(table)
    assert table.state["picked"] == [] and table.host("reset_picked") == []


def test_only_the_host_starts_over_early(table):
    table.host("set_room", members_start=True)
    draw(table)
    with refused("forbidden", reason="host"):
        table.play("p1", "start_ladder", start_over=True)
    table.host("set_picked", players=["p1", "p2", "p3", "p4"])
    table.play("p1", "pick_last")
    table.play("p1", "start_ladder", start_over=True)
    table.host("reset_picked")
    assert table.state["picked"] == []


def test_absent_winners_are_replaced_one_at_a_time_from_those_who_did_not_win():
    table = Table(*"abcdefg")
    table.host("set_ladder", **ONE | {"results": ["gold", "tin", "-"]}, label="Raffle")
    first = draw(table)
    winner = {outcome["result"]: outcome["player"] for outcome in first["outcomes"]}
    table.join("late")
    with refused("wrong_phase", reason="not_picked"):
        draw(table, replace=winner["-"])
    second = draw(table, replace=winner["gold"])
    assert set(second["players"]) == set(first["players"]) - set(first["picked"])
    assert second["results"] == ["gold", "-", "-", "-", "-"] and verify(second).label == "Raffle"
    assert (second["replaces"], second["redraw_of"]) == (winner["gold"], 1)
    assert [(pick["player"], pick["result"]) for pick in second["kept"]] == [(winner["tin"], "tin")]
    assert table.state["picked"] == [winner["tin"], *second["picked"]]
    third = draw(table, replace=winner["tin"])
    assert third["results"] == ["tin", "-", "-", "-"]
    assert table.state["picked"] == [*second["picked"], *third["picked"]]


def test_whoever_was_picked_since_a_draw_does_not_replace_its_winner(table):
    winner = draw(table)["picked"][0]
    others = [player for player in table.room.seats if player != winner]
    table.host("set_picked", players=[winner, others[0]])
    second = draw(table, replace=winner)
    assert list(second["players"]) == others[1:]
    table.host("set_picked", players=[winner, *others[:3]])
    table.host("pick_last")
    with refused("too_few_players"):
        draw(table, replace=second["picked"][0])


def test_an_unattended_draw_goes_round_everyone_and_then_starts_over(table):
    for _ in range(10):
        table.run(SERVER, Unattended)
    assert [person.picked for person in table.room.totals.people.values()] == [2] * 5
    assert table.state["round"]["scheduled"] and table.room.rounds == 8


def test_whoever_is_spared_the_prize_is_not_picked_as_the_last_one_left(table):
    table.host("set_ladder", **ONE, never=[["p5", ONE["results"][0]]])
    for _ in range(8):
        table.run(SERVER, Unattended)
    picked = {person.name: person.picked for person in table.room.totals.people.values()}
    assert picked == {"a": 2, "b": 2, "c": 2, "d": 2, "e": 0}


def test_two_who_are_kept_apart_do_not_get_one_prize_as_the_last_ones_left(table):
    table.host("set_ladder", **ONE | {"results": ["mop", "mop", "-"]}, apart=[["p1", "p2"], ["p4", "p5"]])
    table.host("set_picked", players=["p1", "p2", "p3"])
    with refused("rules_too_tight", rule="apart", name="d", other="e"):
        table.host("pick_last")
    table.host("set_picked", players=["p1", "p3", "p4"])
    table.host("pick_last")
    assert table.state["last_pick"]["names"] == ["b", "e"]


def test_an_unattended_draw_starts_over_if_those_who_are_left_cannot_meet_the_rules(table):
    spared = [[player, "bins"] for player in ("p3", "p4", "p5")]
    table.host("set_ladder", **ONE | {"results": ["bins", "mop", "-"]}, never=spared)
    table.host("set_picked", players=["p1", "p2"])
    table.run(SERVER, Unattended)
    assert len(table.state["round"]["players"]) == 5
    assert table.state["picked"] == table.state["round"]["picked"]
