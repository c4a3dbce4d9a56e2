import json

import pytest

from sadari import verify
from tests.support.wire import AT_ONCE, Wire, cross, http


def test_a_welcome_says_who_you_are_and_only_the_hosts_holds_the_code(room):
    player = room.join("pobi")
    host, again, spectator = room.host(), room.watch(token=player.token), room.watch()
    assert (host.welcome["you"], host.welcome["code"]) == ({"player": None, "host": True}, room.code)
    assert again.welcome["you"] == {"player": "p1", "host": False}
    assert "code" not in again.welcome
    assert spectator.welcome["state"] == room.state()
    assert (spectator.welcome["protocol"], spectator.welcome["resumed"]) == (1, False)


def test_everyone_gets_the_same_events_and_http_has_them_too(room):
    spectator, host, racer = room.watch(), room.host(), room.join("a")
    host.do("add_players", names="b,c")
    host.do("set_ladder", results="꽝,당첨", height=5, fill="last")
    host.do("start_ladder", round=1)
    host.do("reveal", round=1, all=True)
    host.do("start_bridge", round=2, length=5, **AT_ONCE)
    last = cross(racer, 2)
    assert spectator.until(last) == host.until(last) == room.get("/events?after=1").json()["events"]
    assert [event["seq"] for event in spectator.events] == list(range(2, last + 1))
    assert [verify(room.get(f"/rounds/{number}").content).status for number in (1, 2)] == ["finished"] * 2


def test_a_resume_gets_the_whole_gap_and_a_false_one_a_snapshot(room):
    host = room.host()
    bookmark = {name: host.welcome[name] for name in ("seq", "at")}
    last = host.do("add_players", names="a,b,c")["seq"]
    resumed = room.watch(after=bookmark)
    assert resumed.welcome["resumed"] and "state" not in resumed.welcome
    assert resumed.until(last) == host.until(last)
    for false in ({"at": bookmark["at"] + 1}, {"seq": 99}, {"seq": 0}, {"seq": -1}):
        assert room.watch(after=bookmark | false).welcome["state"] == room.state()


def test_a_resume_reaches_5000_events_back_and_no_further(own_room):
    room = own_room("--command-burst", "10000")
    host = room.host()
    for number in range(5001):
        host.send({"type": "set_room", "id": str(number), "title": str(number)})
        if number % 1000 == 0:
            host.take("ack", id=str(number))
    first, second = room.get("/events").json()["events"][:2]
    for restart in (False, True):
        if restart:
            room.server.kill()
            room.server.start()
        assert not room.watch(after=first).welcome["resumed"]
        assert [event["seq"] for event in room.watch(after=second).until(5002)] == list(range(3, 5003))


def test_a_command_sent_again_gets_the_same_ack_and_takes_effect_once(room):
    host = room.host()
    first = [host.do("add_players", id="add", names="a"), host.do("set_room", id="same", title="Coffee")]
    host.do("set_room", title="Tea")
    tab = room.host(token=host.token)
    assert [
        tab.do("add_players", id="add", names="a"),
        tab.do("set_room", id="same", title="Coffee"),
    ] == first
    assert first[0]["seq"] == first[1]["seq"] == 2
    assert (len(room.state()["players"]), room.state()["title"]) == (1, "Tea")


@pytest.mark.parametrize(
    ("text", "command_id", "code"),
    [
        ("{not json", None, "bad_message"),
        ("[]", None, "bad_message"),
        (b"\xff\x00", None, "bad_message"),
        ('{"type":"dance","id":"x"}', "x", "bad_message"),
        ('{"type":"hello"}', None, "bad_message"),
        ('{"type":"add_players","names":"a"}', None, "bad_message"),
        ('{"type":"add_players","id":"x","names":7}', "x", "bad_message"),
        ('{"type":"leave","id":"x","deep":' + "[" * 100_000, "x", "bad_message"),
        ('{"type":"add_players","id":"x","names":"a\\ud800"}', "x", "name_invalid"),
        ('{"type":"add_players","id":"x","names":"Olivia"}', "x", "name_too_long"),
        ('{"type":"set_ladder","id":"x","results":"a,b","height":1.5}', "x", "height_invalid"),
        ('{"type":"start_bridge","id":"x","round":1,"length":21}', "x", "length_invalid"),
        ('{"type":"end_round","id":"x","round":1}', "x", "wrong_phase"),
        ('{"type":"leave","id":"x"}', "x", "forbidden"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_bad_input_is_refused_to_its_sender_alone(room, text, command_id, code):
    host, spectator = room.host(), room.watch()
    host.send(text)
    error = host.take("error")
    assert (error["id"], error["code"]) == (command_id, code)
    assert error["message"]
    assert host.do("set_room", title="Still open")["seq"] == 2
    spectator.until(2)
    assert "error" not in [message["type"] for message in spectator.received]


def test_without_a_token_a_socket_can_only_watch_and_ping(room):
    socket = room.watch(host_key=room.host_key)
    assert socket.ask("set_room", title="x")["code"] == "forbidden"
    socket.send({"type": "ping"})
    assert socket.take("pong")["now"] >= socket.welcome["now"]


@pytest.mark.parametrize(
    ("first", "code"),
    [
        ({"type": "ping"}, 4400),
        ("nonsense", 4400),
        ({"type": "hello", "token": "short"}, 4400),
        ({"type": "hello", "token": "t" * 22 + "\n"}, 4400),
        ({"type": "hello", "token": "t" * 22, "host_key": "wrong"}, 4401),
        (json.dumps({"type": "hello", "padding": "x" * 262_144}), 1009),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_bad_start_closes_with_its_code(room, first, code):
    socket = room.open()
    socket.send(first)
    assert socket.close_code() == code


@pytest.mark.parametrize("room_id", ["a" * 16, "short", "a%7Db"])
def test_an_unknown_room_closes_with_4404(room, room_id):
    socket = Wire(room.server, room_id)
    socket.send({"type": "hello"})
    assert socket.close_code() == 4404


def test_only_the_hubs_own_origin_may_connect(room):
    assert room.open(origin=room.server.url).hello().welcome
    assert room.open(origin="http://elsewhere.test").close_code() == 4403


def test_every_tab_learns_of_a_new_seat_code_or_loss_of_rights(room):
    host, other_host, guest = room.host(), room.host(), room.guest()
    tab = room.watch(token=guest.token)
    guest.do("join", code=room.code, name="a")
    assert tab.take("you") == {"type": "you", "player": "p1", "host": False}
    host.do("change_code")
    code = other_host.take("you")["code"]
    assert [http.get(f"{room.server.url}/api/codes/{each}").status_code for each in (room.code, code)] == [
        404,
        200,
    ]
    host.do("change_host_key", host_key="k" * 22)
    assert other_host.take("you") == {"type": "you", "player": None, "host": False}
    assert other_host.ask("change_code")["code"] == "forbidden"
    host.do("remove_player", player="p1")
    assert tab.take("you")["player"] is None
    assert room.host(host_key="k" * 22).welcome["code"] == code


def test_a_name_reaches_only_the_host_until_it_is_approved(room):
    host, spectator = room.host(), room.watch()
    host.do("set_room", approve_names=True)
    # A room's random id has no capitals, so it cannot hold this name by chance.
    guest = room.join("Shy")
    assert guest.take("you")["pending"] == "Shy"
    assert (
        host.take("pending")["names"]
        == room.host().take("pending")["names"]
        == [{"player": "p1", "name": "Shy"}]
    )
    spectator.until(3)
    assert "Shy" not in json.dumps([spectator.received, room.state(), room.get("/events").json()])
    host.do("approve_player", player="p1")
    assert (guest.take("you")["player"], host.take("pending")["names"]) == ("p1", [])


def test_presence_counts_sockets_and_names_those_online(room):
    spectator, player = room.watch(), room.join("a")
    spectator.take("presence", watching=2, online=["p1"])
    player.socket.close()
    spectator.take("presence", watching=1, online=[])


def test_a_deleted_room_says_so_closes_and_is_gone(room):
    host, spectator = room.host(), room.watch()
    host.do("delete_room")
    assert (host.close_code(), spectator.close_code()) == (4404, 4404)
    assert spectator.events[-1]["type"] == "room_deleted"
    assert room.get().status_code == http.get(f"{room.server.url}/api/codes/{room.code}").status_code == 404


@pytest.mark.parametrize("compression", ["deflate", None])
def test_messages_of_any_size_arrive_whole_with_or_without_compression(room, compression):
    host = room.open(compression=compression).hello(token="t" * 22, host_key=room.host_key)
    for count in (1, 3, 500):
        results = [f"{number:가>100}" for number in range(count)]
        host.send(
            json.dumps(
                {"type": "set_ladder", "id": str(count), "results": results, "height": 1}, ensure_ascii=False
            )
        )
        assert host.take("ladder_set")["ladder"]["results"] == results


def test_a_gap_of_over_8_mib_gets_a_snapshot_and_a_nearer_one_still_resumes(own_room):
    room = own_room()
    host = room.host()
    host.do("add_players", names=[str(number) for number in range(500)])
    host.do("set_ladder", results=["🐺" * 100], fill="last", height=1)
    for number in range(1, 16):
        host.do("start_ladder", round=number)
        last = host.do("end_round", round=number)["seq"]
    far, near = ({"seq": event["seq"], "at": event["at"]} for event in host.until(last)[-31::25])
    room.server.kill()
    room.server.start()
    assert not room.watch(after=far).welcome["resumed"]
    assert room.watch(after=near).until(last) == host.events[-5:]
