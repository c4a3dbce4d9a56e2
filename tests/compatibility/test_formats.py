"""What each release stored opens on both stores, and what its clients said gets the same answers."""

import json
import math
import re
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect
from redis import Redis

from sadari import verify
from sadari.games.registry import GAMES
from sadari.store.clock import now_ms
from sadari.store.format import FORMAT_VERSION, LogEntry, RoundIndex, Snapshot
from tests.compatibility.lasting import CHAIN
from tests.compatibility.script import converse, differences
from tests.support.json_values import leaves
from tests.support.processes import SADARI, HubServer, RedisServer, eventually
from tests.support.wire import Wire, http

FIXTURES = [Path(__file__).with_name(f"format-{version}") for version in range(1, FORMAT_VERSION + 1)]
FIXTURES += sorted(Path(__file__).parent.glob("release-*"))


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def load_redis(redis, commands):
    with Redis.from_url(redis.url) as client:
        for command in commands:
            client.execute_command(*command)


@pytest.fixture(params=FIXTURES, ids=lambda folder: folder.name)
def fixture(request):
    return request.param


@pytest.fixture(params=["redis", "sqlite"])
def stored(request, fixture, tmp_path):
    """A hub on what that release left behind."""
    with ExitStack() as stack:
        if request.param == "redis":
            redis = stack.enter_context(RedisServer(tmp_path))
            load_redis(redis, read_lines(fixture / "redis.jsonl"))
            options = ("--redis", redis.url)
        else:
            with closing(sqlite3.connect(tmp_path / "old")) as database:
                database.executescript((fixture / "sqlite.sql").read_text(encoding="utf-8"))
            options = ("--data", tmp_path / "old")
        yield stack.enter_context(HubServer(tmp_path, *options))


def test_stored_rooms_open_and_answer_as_they_did(stored, fixture):
    assert_rounds_count_in_the_totals(stored, fixture)
    for scheduled in fixture.glob("scheduled.jsonl"):
        assert_the_schedule_is_kept(stored, **read_lines(scheduled)[0])
    for conversation in read_lines(fixture / "conversations.jsonl"):
        heard = converse(stored, conversation["keys"], conversation["steps"])
        assert list(differences(conversation["heard"], heard)) == []
        # The first reads come before any command, so even their times must be as they were.
        for then, now in zip(conversation["heard"][5:7], heard[5:7], strict=True):
            assert set(leaves(then)) <= set(leaves(now))


def assert_the_schedule_is_kept(stored, room, at):
    """A stored draw whose time has come is run or, if it is too late for that, skipped."""

    def state():
        return http.get(f"{stored.url}/api/rooms/{room}").json()["state"]

    now = eventually(lambda: (now := state()) and (now["next_draw_at"] or math.inf) > now_ms() and now)
    assert (
        now["next_draw_at"] == at or now["round"] or now["skipped_draw"] == {"due_at": at, "reason": "late"}
    )


def assert_rounds_count_in_the_totals(stored, fixture):
    room = f"{stored.url}/api/rooms/{read_lines(fixture / 'conversations.jsonl')[0]['keys']['room']}"
    ladder, relay = (http.get(f"{room}/rounds/{number}").json() for number in (1, 2))
    (payer,) = (each["player"] for each in ladder["outcomes"] if each["result"] == ladder["results"][0])
    (winner,) = (racer["player"] for racer in relay["racers"] if racer["status"] == "crossed")
    last = [pick["player"] for note in http.get(f"{room}/rounds").json()["notes"] for pick in note["picks"]]
    played = [*ladder["players"], *relay["players"], *last]
    people = http.get(f"{room}/totals").json()["people"]
    assert {each["player"]: (each["rounds"], each["picked"], each["wins"]) for each in people} == {
        who: (played.count(who), [payer, *last].count(who), int(who == winner)) for who in played
    }


def test_a_backup_restores_and_its_records_verify(fixture, tmp_path):
    subprocess.run([SADARI, "restore", fixture / "backup", "--data", tmp_path / "new"], check=True)
    with HubServer(tmp_path, "--data", tmp_path / "new") as hub:
        for conversation in read_lines(fixture / "conversations.jsonl"):
            rounds = f"{hub.url}/api/rooms/{conversation['keys']['room']}/rounds"
            records = [http.get(f"{rounds}/{number}").json() for number in (1, 2, 3)]
            # A secret draw goes on, since ending it would publish every result. So does a public one.
            expected = conversation.get("restored") or [
                "finished",
                "finished",
                "running" if records[2].get("secret") else "cancelled",
            ]
            records += [http.get(f"{rounds}/{number}").json() for number in range(4, len(expected) + 1)]
            assert [
                "running" if each["status"] == "running" else verify(each, chain=CHAIN.chain).status
                for each in records
            ] == expected


def stored_names(part, seen):
    """The field names and event types that a value of this type can hold in a store."""
    if isinstance(part, inspect.StructType):
        if part.cls in seen:
            return
        seen.add(part.cls)
        yield from [part.tag] if part.tag else []
        yield from (field.encode_name for field in part.fields if not part.array_like)
    if isinstance(part, msgspec.Struct | tuple):
        for inner in part if isinstance(part, tuple) else msgspec.structs.astuple(part):
            yield from stored_names(inner, seen)


def test_the_fixtures_hold_every_field_and_event_that_can_be_stored():
    games = [kind for game in GAMES.values() for kind in (game.secret, game.stored_state)]
    names = set(stored_names(inspect.multi_type_info([LogEntry, Snapshot, RoundIndex, *games]), set()))
    stored = "".join((folder / "redis.jsonl").read_text(encoding="utf-8") for folder in FIXTURES)
    # Nothing of a deleted room stays in a store, and a record's actions are read from its events.
    assert names - set(re.findall(r'"(\w+)\\"', stored)) == {"room_deleted", "actions"}


@pytest.mark.parametrize(
    "newer", [{}, {"event": {"type": "not_yet_invented"}}], ids=["same shape", "new event"]
)
def test_a_newer_format_is_refused_and_left_untouched(tmp_path, newer):
    commands = read_lines(FIXTURES[-1] / "redis.jsonl")
    keys = read_lines(FIXTURES[-1] / "conversations.jsonl")[0]["keys"]
    last = [command for command in commands if command[0] == "XADD" and keys["room"] in command[1]][-1]
    last[-1] = json.dumps(json.loads(last[-1]) | newer | {"v": FORMAT_VERSION + 1})
    with (
        RedisServer(tmp_path) as redis,
        HubServer(tmp_path, "--redis", redis.url) as hub,
        Redis.from_url(redis.url) as client,
    ):
        load_redis(redis, commands)
        before = {key: client.dump(key) for key in client.scan_iter()}
        reply = http.get(f"{hub.url}/api/rooms/{keys['room']}")
        assert reply.status_code == 503 and f"format {FORMAT_VERSION + 1}" in reply.json()["error"]["message"]
        socket = Wire(hub, keys["room"])
        socket.send({"type": "hello"})
        assert socket.close_code() == 4000
        assert {key: client.dump(key) for key in client.scan_iter()} == before
