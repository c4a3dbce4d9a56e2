"""Cheers and backers: counted from any socket, summed over the workers, and never stored."""

import json
import time
from collections import Counter

import pytest

from sadari.api.socket.cheering import ADDRESS_CHEERS_PER_SECOND, CHEER_BURST, MAX_CHEER_BYTES, CheerBudget
from sadari.hub.crowd import INTERVAL_S
from sadari.protocol.messages import CHEERS, CHEERS_PER_SECOND
from tests.support.processes import HubServer
from tests.support.wire import AT_ONCE, Room, cross

CLAP, FIRE, *_ = CHEERS


@pytest.fixture(params=["sqlite", "two-workers"])
def sides(request):
    return (
        [request.getfixturevalue("hub")] * 2
        if request.param == "sqlite"
        else request.getfixturevalue("workers")
    )


@pytest.fixture
def room(sides):
    with Room(sides[0]) as room:
        room.racers = [room.join("a"), room.join("b")]
        room.owner = room.host()
        room.owner.do("start_bridge", round=1, length=3, **AT_ONCE)
        yield room


def send(wire, type, **fields):
    """Returns once the hub has read the message."""
    wire.send({"type": type, **fields})
    wire.send({"type": "ping"})
    wire.take("pong")


def heard(wire):
    return [message for message in wire.received if message["type"] == "crowd"]


def cheers_until(wire, emoji):
    """All the cheers that this socket has heard, once `emoji` is among them."""
    while emoji not in (total := sum((Counter(each["cheers"]) for each in heard(wire)), Counter())):
        wire.take("crowd")
    return total


def test_cheers_and_backers_are_summed_for_everyone_and_nothing_is_stored_or_answered(room, sides):
    before = room.get().json()
    fans = [room.watch(sides[number % 2]) for number in range(4)]
    for fan, player in zip(fans, ["p1", "p1", "p1", "p2"], strict=True):
        send(fan, "cheer", emoji=CLAP)
        send(fan, "back", player=player)
    for wire in (*fans, *room.racers):
        wire.take("crowd", round=1, backers={"p1": 3, "p2": 1})
    send(fans[0], "cheer", emoji=FIRE, id="unneeded")
    for wire in (*fans, *room.racers):
        assert cheers_until(wire, FIRE) == {CLAP: 4, FIRE: 1}
    assert {message["type"] for message in fans[0].received} <= {"welcome", "presence", "crowd", "pong"}
    assert room.get().json() == before


def test_a_socket_backs_one_racer_until_it_withdraws_or_closes_and_a_newcomer_is_told(room, sides):
    first, second, racer = room.watch(sides[0]), room.watch(sides[1]), room.racers[0]
    for player in ("p1", "p1", "p2"):
        send(first, "back", player=player)
    send(second, "back", player="p1")
    send(second, "cheer", emoji=CLAP)
    racer.take("crowd", backers={"p1": 1, "p2": 1})
    for newcomer in (room.watch(), room.watch(after=first.welcome)):
        assert newcomer.take("crowd") == {
            "type": "crowd",
            "round": 1,
            "cheers": {},
            "backers": {"p1": 1, "p2": 1},
        }
    second.socket.close()
    newcomer.take("crowd", backers={"p2": 1})
    send(first, "back", player=None)
    newcomer.take("crowd", backers={})


def test_backing_starts_afresh_with_each_round(room, sides):
    fan, late = room.watch(sides[1]), room.watch(sides[1])
    send(fan, "back", player="p1", round=1)
    room.owner.take("crowd", backers={"p1": 1})
    room.owner.do("end_round", round=1)
    fan.take("round_ended")
    send(late, "back", player="p2")
    room.owner.do("start_bridge", round=2, length=3, **AT_ONCE)
    fan.take("round_started")
    send(late, "back", player="p2", round=1)
    send(fan, "cheer", emoji=CLAP)
    assert room.owner.take("crowd", cheers={CLAP: 1}) == {
        "type": "crowd",
        "round": 2,
        "cheers": {CLAP: 1},
        "backers": {},
    }
    send(fan, "back", player="p1", round=2)
    room.owner.take("crowd", round=2, backers={"p1": 1})


def test_an_unknown_emoji_or_racer_changes_nothing_and_a_still_crowd_is_silent(room, sides):
    fan = room.watch(sides[1])
    room.join("late")
    send(fan, "back", player="p1")
    room.owner.take("crowd", backers={"p1": 1})
    for player in ("p3", "p99", "", "x" * 10_000):
        send(fan, "back", player=player)
    for emoji in ("💩", CLAP * 2, "", None, 1):
        send(fan, "cheer", emoji=emoji)
        assert "emoji" in fan.take("error", code="bad_message")["message"]
    # The workers repeat their counts to each other in this time.
    time.sleep(5 * INTERVAL_S)
    send(room.owner, "cheer", emoji=FIRE)
    cheers_until(room.owner, FIRE)
    assert [(each["cheers"], each["backers"]) for each in heard(room.owner)] == [
        ({}, {"p1": 1}),
        ({FIRE: 1}, {"p1": 1}),
    ]


def test_the_host_turns_it_all_off_and_on(room, sides):
    fan = room.watch(sides[1])
    send(fan, "back", player="p1")
    room.owner.take("crowd", backers={"p1": 1})
    room.owner.do("set_room", crowd=False)
    fan.take("room_set", crowd=False)
    room.owner.take("crowd", backers={})
    send(fan, "back", player="p2")
    send(fan, "cheer", emoji=CLAP)
    room.owner.do("set_room", crowd=True)
    fan.take("room_set", crowd=True)
    send(fan, "cheer", emoji=FIRE)
    assert cheers_until(room.owner, FIRE) == {FIRE: 1}
    assert heard(room.owner)[-1]["backers"] == {}


def test_a_flood_counts_for_little_and_costs_nobody_a_move_or_a_cheer(room, sides):
    began = time.monotonic()
    flooder, fan, racer = room.watch(), room.watch(), room.racers[0]
    for _ in range(1500):
        flooder.send(json.dumps({"type": "cheer", "emoji": CLAP}))
    # This is more than a player's burst of commands.
    for _ in range(150):
        racer.send({"type": "cheer", "emoji": CLAP})
    cross(racer, 1)
    send(flooder, "back", player="p2")
    send(fan, "cheer", emoji=FIRE)
    total, seconds = cheers_until(room.owner, FIRE), time.monotonic() - began
    assert 2 * CHEER_BURST <= total[CLAP] <= 2 * (CHEER_BURST + CHEERS_PER_SECOND * seconds)
    assert len(heard(room.owner)) <= 1 + seconds / INTERVAL_S
    assert heard(room.owner)[-1]["backers"] == {"p2": 1}


def test_an_address_has_a_bound_of_its_own_and_a_padded_cheer_is_beyond_the_budget(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    budget = CheerBudget()
    allowed = sum(budget.spend_for_address("school") for _ in range(2 * ADDRESS_CHEERS_PER_SECOND))
    assert (allowed, budget.spend_for_address("home")) == (ADDRESS_CHEERS_PER_SECOND, True)
    assert budget.spend_for_socket(0, MAX_CHEER_BYTES)
    assert not budget.spend_for_socket(0, MAX_CHEER_BYTES + 1)


def test_a_new_worker_learns_the_backers_and_a_dead_ones_are_forgotten(workers, tmp_path, redis_server):
    with Room(workers[0]) as room, HubServer(tmp_path, "--redis", redis_server.url) as doomed:
        racer, _ = room.join("a"), room.join("b")
        room.host().do("start_bridge", round=1, length=3, **AT_ONCE)
        send(room.watch(), "back", player="p1")
        racer.take("crowd", backers={"p1": 1})
        fan = room.watch(doomed)
        fan.take("crowd", backers={"p1": 1})
        send(fan, "back", player="p2")
        racer.take("crowd", backers={"p1": 1, "p2": 1})
        doomed.kill()
        racer.take("crowd", backers={"p1": 1})
