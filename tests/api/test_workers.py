"""Two workers on one Redis, and workers that die."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from sadari import verify
from tests.support.processes import HubServer
from tests.support.wire import AT_ONCE, Room, cross


@pytest.fixture
def room(workers):
    with Room(workers[0]) as room:
        yield room


def test_racers_on_both_workers_share_one_sequence(room, workers):
    spectators = [room.watch(worker) for worker in workers]
    racers = [room.join(f"r{index}", workers[index % 2]) for index in range(8)]
    room.host().do("start_bridge", round=1, length=8, **AT_ONCE)
    with ThreadPoolExecutor(8) as pool:
        last = max(pool.map(lambda racer: cross(racer, 1), racers))
    assert spectators[0].until(last) == spectators[1].until(last)
    assert [event["seq"] for event in spectators[0].events] == list(range(2, last + 1))
    assert sorted(racer.rank for racer in verify(room.get("/rounds/1", workers[1]).content).racers) == [
        *range(1, 9)
    ]


def test_what_one_worker_acknowledged_the_other_knows_at_once(room, workers):
    here = room.host(workers[0])
    there = room.host(workers[1], token=here.token)
    for number in range(1, 11):
        ack = here.do("add_players", id=f"add{number}", names=f"n{number}")
        there.do("rename_player", player=f"p{number}", name=f"m{number}")
        assert room.state(workers[0])["players"][-1]["name"] == f"m{number}"
        assert there.do("add_players", id=f"add{number}", names=f"n{number}") == ack


def test_presence_a_long_name_and_a_deletion_cross_workers(room, workers):
    host, player = room.host(workers[0]), room.join("a", workers[1])
    host.take("presence", watching=2, online=["p1"])
    player.take("presence", watching=2)
    assert room.guest(workers[1]).ask("join", code=room.code, name="Olivia")["code"] == "name_too_long"
    host.take("long_name_tried")
    host.do("delete_room")
    assert (player.close_code(), player.events[-1]["type"]) == (4404, "room_deleted")


def test_a_race_ends_on_time_though_the_worker_that_started_it_has_died(room, tmp_path, redis_server):
    spectator = room.join("a")
    with HubServer(tmp_path, "--redis", redis_server.url) as doomed:
        room.host(doomed).do("start_bridge", round=1, length=3, time_limit_s=1, **AT_ONCE)
    ended = spectator.take("round_ended")["round"]
    assert ended["end_reason"] == "time_limit"
    assert ended["ended_at"] >= ended["ends_at"]


@pytest.mark.parametrize("on_redis", [False, True])
def test_a_restart_loses_nothing(own_room, redis_server, on_redis):
    room = own_room(*["--redis", redis_server.url] * on_redis)
    host, racer = room.host(), room.join("a")
    host.do("start_bridge", round=1, length=3, **AT_ONCE)
    cross(racer, 1)
    host.do("start_bridge", round=2, length=3, **AT_ONCE)
    move = {"id": "move", "round": 2, "direction": "U", "attempt": 1, "step": 0}
    ack, before = racer.do("move", **move), [room.get(path).json() for path in ("", "/rounds/1", "/events")]
    room.server.kill()
    room.server.start()
    back = room.watch(token=racer.token, after=racer.welcome)
    assert (back.welcome["you"]["player"], back.welcome["resumed"]) == ("p1", True)
    assert back.do("move", **move) == ack
    assert [room.get(path).json() for path in ("", "/rounds/1", "/events")] == before
    room.host().do("end_round", round=2)
    assert verify(room.get("/rounds/2").content).actions[0].direction == "U"


def test_a_slow_command_gets_its_turn_beside_a_worker_that_never_pauses(tmp_path, redis_server):
    options = ("--redis", redis_server.url, "--commands-per-second", "100000", "--command-burst", "100000")
    with HubServer(tmp_path, *options) as busy, HubServer(tmp_path, *options) as other, Room(busy) as room:
        done = Event()

        def keep_committing(host):
            while not done.is_set():
                host.do("set_room", title=secrets.token_hex())

        with ThreadPoolExecutor(3) as pool:
            jobs = [pool.submit(keep_committing, room.host(busy)) for _ in range(3)]
            try:
                answer = room.host(other).ask("add_players", names=[f"가{number}" for number in range(500)])
            finally:
                done.set()
        assert (answer["type"], [job.result() for job in jobs]) == ("ack", [None] * 3)
