"""Keeps the benchmark working, at a hundredth of its size. It checks counts, never times."""

import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

from tests.load.chart import chart
from tests.load.play import percentile
from tests.load.report import markdown, medians
from tests.load.rig import Rig
from tests.load.workloads import WORKLOADS
from tests.support.processes import require


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("the benchmark needs Linux")
    require("cc", how="apt-get install gcc zlib1g-dev")
    with Rig(tmp_path_factory.mktemp("load"), seconds=0.3, scale=0.01) as rig:
        yield rig


@pytest.mark.parametrize(
    ("workload", "case"),
    [("quiet", "floor"), ("compression", "offered"), ("storm", "sadari"), ("ladder", "with")],
)
def test_every_move_reaches_every_socket_once(rig, workload, case):
    figures = WORKLOADS[workload][case](rig)
    assert (figures["delivered_percent"], figures["dropped"]) == (100, 0)


def test_a_rush_arrives_beside_other_rooms(rig):
    assert list(WORKLOADS["rush"]["moving"](rig)) == [
        "arrivals_per_s",
        "cpu_us_per_arrival",
        "others_ack_p99_ms",
    ]


def test_every_cheer_is_counted_beside_a_race(rig):
    figures = WORKLOADS["cheers"]["with"](rig)
    assert (figures["delivered_percent"], figures["cheers_counted_percent"]) == (100, 100)


def test_a_new_worker_loads_both_rooms(rig):
    figures = [f"{figure}_ms_after_{rounds}" for figure in ("load", "totals") for rounds in (10, 1000)]
    assert list(WORKLOADS["loading"]["sadari"](rig)) == figures


@pytest.mark.parametrize("store", ["redis", "sqlite"])
def test_due_rooms_are_found_and_drawn(rig, store):
    assert list(WORKLOADS["alarms"][store](rig)) == ["find_ms_among_100", "find_ms_among_100000"]
    assert WORKLOADS["scheduled"][store](rig)["in_the_minute_percent"] == 100


def test_a_percentile_weighs_values_by_their_counts():
    assert percentile(Counter({1: 99, 500: 1}), 99) == 1
    assert percentile(Counter({1: 98, 500: 2}), 99) == 500


def test_targets_are_judged_on_medians():
    def runs(*costs):
        return [{"cpu_us_per_delivery": cost} for cost in costs]

    results = medians({"quiet": {"sadari": runs(15, 90, 14), "floor": runs(10, 10, 1), "ws": runs(12)}})
    verdicts = [line.split(" | ")[2:] for line in markdown(results).splitlines() if "÷" in line]
    assert verdicts == [["1.5", "≤ 1.75", "met |"], ["1.25", "≤ 1", "MISSED |"]]
    labels = [element.text for element in ElementTree.fromstring(chart(results)).iterfind(".//{*}text")]
    assert labels[2:] == ["sadari", "15", "floor", "10", "ws", "12"]
