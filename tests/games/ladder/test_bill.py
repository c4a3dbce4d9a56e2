from random import Random

import pytest

from sadari.games.engine import SERVER, Wake
from sadari.games.ladder.rules.bill import Bill
from sadari.games.verification import verify
from tests.support.refusals import refused
from tests.support.table import HOST, Table, types

WON = {"total": 48_000, "currency": "KRW", "locale": "ko-KR"}


def test_shares_are_uneven_round_and_add_up_exactly():
    assert Bill(**WON).amounts(7) == (12_000, 10_000, 9_000, 7_000, 5_000, 3_000, 2_000)
    random = Random(1)
    for _ in range(2_000):
        players = random.choice([2, 3, 7, 35, 500])
        total = players + 1 + random.randrange(10 ** random.randint(1, 10))
        amounts = Bill(**WON | {"total": total}).amounts(players)
        assert (sum(amounts), len(amounts)) == (total, players)
        assert list(amounts) == sorted(amounts, reverse=True) and amounts[0] > amounts[-1] > 0
        assert total < 300 * players or all(amount % 100 == 0 for amount in amounts[1:])


@pytest.mark.parametrize(
    ("currency", "locale", "text"),
    [("KRW", "ko-KR", "₩123,450"), ("usd", "en_US", "$1,234.50"), ("JPY", "ja", "￥123,450"),
     ("EUR", "de-DE", "€1,234.50"), ("KWD", "en", "KWD123.450")],
)  # fmt: skip
def test_a_share_is_written_in_its_currency(currency, locale, text):
    assert Bill(total=1, currency=currency, locale=locale).checked().texts([123_450]) == (text,)


def test_the_bill_follows_the_headcount_and_totals_sum_it():
    table = Table(*"abcd")
    table.host("set_ladder", results=[], height=8, bill=WON)
    for players in (4, 3):
        round = verify(table.host("start_ladder", auto_reveal=True)[-1]["round"])
        assert round.results == tuple(f"₩{amount:,}" for amount in round.amounts)
        assert (len(round.amounts), sum(round.amounts)) == (players, 48_000)
        table.host("sit_out", player="p4", out=True)
    people = table.room.totals.people.values()
    assert sum(person.paid["KRW"] for person in people) == 96_000
    assert sorted(person.expected_paid["KRW"] for person in people) == [12_000, 28_000, 28_000, 28_000]


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"total": 0}, "bill_total"), ({"total": -5}, "bill_total"), ({"total": 10**13}, "bill_total"),
     ({"currency": "WON"}, "bill_currency"), ({"locale": "../x"}, "bill_locale")],
)  # fmt: skip
def test_a_bad_bill_is_refused(change, reason):
    with refused("result_invalid", reason=reason):
        Table().host("set_ladder", results=[], height=8, bill=WON | change)


def test_a_bill_takes_no_results_and_must_give_everyone_a_share():
    table = Table(*"abc")
    with refused("result_invalid", reason="bill_results"):
        table.host("set_ladder", results="x,y", height=8, bill=WON)
    table.host("set_ladder", results=[], height=8, bill=WON | {"total": 2})
    with refused("result_invalid", reason="bill_split"):
        table.host("start_ladder")


@pytest.mark.parametrize("starter", ["host", "member", "schedule"])
def test_a_bill_is_split_once_where_draws_need_no_host(starter):
    table = Table(*"abc")
    table.host("set_ladder", results=[], height=8, bill=WON, never=[["p1", "☕️ Pays"], ["p2", "other"]])
    if starter == "schedule":
        table.host("set_schedule", at=table.now + 1)
        table.now += 1
        table.run(SERVER, Wake())
    else:
        table.host("set_room", members_start=True)
        table.send(HOST if starter == "host" else table.actors["p2"], "start_ladder", auto_reveal=True)
    assert sum(verify(table.record()).amounts) == 48_000

    table.host("start_ladder", auto_reveal=True)
    round = verify(table.record())
    assert (round.label, round.results[0], round.bill) == ("커피", "☕️ 당첨", None)
    assert (round.rules, round.no_repeats, round.redraw_of) == (("never:0:0",), False, None)


def test_a_cancelled_bill_is_still_to_be_split_unless_the_host_has_set_up_another_draw():
    table = Table(*"abc")
    table.host("set_room", members_start=True)
    table.host("set_ladder", results=[], height=8, bill=WON, label="Lunch", never=[["p1", "☕️ 당첨"]])
    bill = table.state["ladder"]
    table.host("start_ladder")
    assert table.state["ladder"]["bill"] is None
    assert types(table.host("end_round")) == ["ladder_set", "round_ended"]
    assert table.state["ladder"] == bill

    table.host("start_ladder")
    table.host("set_ladder", results="x,y,z", height=8)
    assert types(table.host("end_round")) == ["round_ended"]

    table.host("set_ladder", results=[], height=8, bill=WON)
    table.host("start_ladder")
    table.host("reveal", players=["p1"])
    assert types(table.host("end_round")) == ["round_ended"]


@pytest.mark.parametrize("no_repeats", [False, True])
def test_a_rotation_goes_on_after_a_bill_unless_the_host_had_ended_it(no_repeats):
    table = Table(*"abcd")
    table.host("set_room", members_start=True)
    table.host("set_picked", players=["p1"])
    table.host("set_ladder", results="pays,free", fill="last", height=8, no_repeats=no_repeats)
    table.host("start_ladder", auto_reveal=True)
    table.host("set_ladder", results=[], height=8, bill=WON | {"locale": "de-DE"})
    table.host("start_ladder", auto_reveal=True)
    assert len(table.record()["players"]) == 4
    assert (table.state["ladder"]["label"], table.state["ladder"]["no_repeats"]) == ("Coffee", no_repeats)
