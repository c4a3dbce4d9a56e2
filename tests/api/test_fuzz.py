"""Damaged commands and requests, against a real hub: always an answer, and never a crash."""

import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.json_values import JSON_VALUES
from tests.support.processes import HubServer
from tests.support.wire import AT_ONCE, Room, http

COMMANDS = {
    "join": {"code": "12345678", "name": "b", "claim": False},
    "contribute": {"commitment": "0" * 64, "nonce": "0" * 32},
    "add_players": {"names": ["b"], "number_duplicates": True},
    "rename_player": {"player": "p1", "name": "b"},
    "order_players": {"players": ["p1"]},
    "approve_player": {"player": "p1"},
    "set_room": {"title": "t", "locked": False},
    "set_ladder": {"results": ["x"], "height": 3, "mode": "fair", "fill": "last", "rung_window_s": 0},
    "start_ladder": {"round": 1, "players": ["p1"]},
    "add_rung": {"round": 1, "row": 0, "gap": 0},
    "reveal": {"round": 1, "players": None, "results": None, "who": None},
    "start_bridge": {"round": 1, "length": 3, "players": ["p1"], "time_limit_s": 600},
    "move": {"round": 1, "direction": "U", "attempt": 1, "step": 0},
    "retry": {"round": 1, "attempt": 1},
}
IDS = map(str, count())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    unlimited = [
        word
        for flag in ("commands-per-second", "command-burst", "rooms-per-minute")
        for word in (f"--{flag}", "100000")
    ]
    with HubServer(tmp_path_factory.mktemp("fuzz"), *unlimited) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="module", params=["ladder", "bridge"])
def playing(server, request):
    with Room(server) as room:
        host = room.host()
        host.do("join", code=room.code, name="a")
        host.do("add_players", names="b,c,d")
        host.do("set_ladder", results=[], fill="numbers", height=3, rung_window_s=600)
        host.do(f"start_{request.param}", round=1, length=20, **AT_ONCE)
        yield room, host


@settings(max_examples=200)
@given(st.sampled_from(list(COMMANDS)), st.data())
def test_a_damaged_command_is_answered_and_a_refusal_changes_nothing(playing, name, data):
    room, host = playing
    fields = COMMANDS[name] | {data.draw(st.sampled_from(list(COMMANDS[name]))): data.draw(JSON_VALUES)}
    before, command_id = room.get().json(), next(IDS)
    host.send({"id": command_id, "type": name, **fields})
    answer = host.take("ack", "error", id=command_id)
    if answer["type"] == "error":
        assert answer["code"] != "unavailable"
        assert room.get().json() == before


@settings(max_examples=150)
@given(st.binary(max_size=40) | JSON_VALUES.map(json.dumps))
def test_noise_is_a_bad_message_on_the_socket_and_never_a_500(playing, noise):
    room, host = playing
    host.send(noise)
    assert host.take("error")["code"] == "bad_message"
    for path in ("/api/rooms", "/api/qr"):
        assert http.post(room.server.url + path, content=noise).status_code in (201, 400)


@given(
    st.sampled_from(
        [
            "/api/codes/{}",
            "/r/{}",
            "/assets/{}",
            "{room}/rounds/{}",
            "{room}/events?after={}",
            "{room}/rounds/1.txt?who={}",
        ]
    ),
    st.binary(min_size=1, max_size=12),
)
def test_noise_in_an_address_is_never_a_500(playing, address, noise):
    room, _ = playing
    path = address.format("".join(f"%{byte:02x}" for byte in noise), room=f"/api/rooms/{room.id}")
    assert http.get(room.server.url + path).status_code < 500
