import pytest

from sadari.protocol.totals import totals_view
from sadari.room import totals
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table("Ann", "Bo", "Cy", "Di")
    table.host("set_ladder", results=["pays", "free"], fill="last", height=8)
    return table


def draw(table):
    return table.host("start_ladder", auto_reveal=True)[-1]["round"]


def rows(table, *fields):
    people = totals_view(table.room).people
    return sorted(tuple(getattr(person, field) for field in ("name", *fields)) for person in people)


def test_finished_rounds_count_beside_what_chance_would_give(table):
    payers = [draw(table)["picked"][0] for _ in range(8)]
    table.host("start_ladder")
    table.host("end_round")
    table.host("start_bridge", length=3, countdown_s=0, step_interval_ms=0, players=["p1", "p2"])
    for _ in range(3):
        table.step("p2")
    table.host("end_round")
    assert rows(table, "rounds", "picked", "expected_picked", "wins", "expected_wins") == [
        ("Ann", 9, payers.count("p1"), 2, 0, 0.5),
        ("Bo", 9, payers.count("p2"), 2, 1, 0.5),
        ("Cy", 8, payers.count("p3"), 2, 0, 0),
        ("Di", 8, payers.count("p4"), 2, 0, 0),
    ]


def test_one_person_is_one_row_through_a_rejoin_and_a_rename(table):
    draw(table)
    table.play("p1", "leave")
    assert rows(table, "seated")[0] == ("Ann", False)
    table.join("ANN")
    assert rows(table, "seated")[0] == ("ANN", True)
    table.host("rename_player", player="p2", name="Bob")
    assert [name for name, *_ in rows(table)] == ["ANN", "Bob", "Cy", "Di"]
    table.host("sit_out", player="p2", out=True)
    table.join("bo")
    draw(table)
    assert rows(table, "rounds") == [("ANN", 2), ("Bob", 1), ("Cy", 2), ("Di", 2), ("bo", 1)]


def test_a_rename_to_ones_earlier_name_joins_the_two_rows(table):
    draw(table)
    table.play("p1", "leave")
    table.join("Anne")
    draw(table)
    table.host("rename_player", player="p5", name="Ann")
    assert rows(table, "rounds")[0] == ("Ann", 2) and len(rows(table)) == 4


def test_a_hidden_name_is_not_shown_even_if_hidden_under_a_later_seat(table):
    draw(table)
    table.host("remove_player", player="p1")
    table.play("p2", "leave")
    table.join("Bo")
    table.host("remove_player", player="p5")
    assert rows(table, "hidden") == [("", True), ("", True), ("Cy", False), ("Di", False)]


def test_those_who_played_longest_ago_are_forgotten_past_the_limit(table, monkeypatch):
    monkeypatch.setattr(totals, "MAX_PEOPLE", 4)
    draw(table)
    table.play("p2", "leave")
    table.join("Ed")
    draw(table)
    assert rows(table) == [("Ann",), ("Cy",), ("Di",), ("Ed",)] and table.room.totals.forgotten == 1


def test_someone_who_comes_back_while_their_first_bill_is_drawn_has_their_row(table):
    table.host("set_ladder", results=[], bill={"total": 48_000, "currency": "KRW"}, height=8)
    table.host("start_ladder")
    table.play("p1", "leave")
    table.play("p2", "leave")
    table.join("ANN")
    table.host("reveal", all=True)
    assert rows(table, "player", "seated")[:2] == [("ANN", "p5", True), ("Bo", "p2", False)]
    assert sum(paid["KRW"] for _, paid in rows(table, "paid")) == 48_000
    table.host("remove_player", player="p5")
    assert rows(table, "hidden")[0] == ("", True)


def test_a_player_who_takes_a_leavers_name_during_the_round_has_the_one_row(table):
    table.host("start_ladder")
    table.play("p1", "leave")
    table.host("rename_player", player="p2", name="Ann")
    table.host("reveal", all=True)
    assert rows(table, "player") == [("Ann", "p2"), ("Cy", "p3"), ("Di", "p4")]
