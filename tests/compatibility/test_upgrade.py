"""A hub of version 1.0.0 is replaced by this one, with real processes of both, on both stores."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from sadari import verify
from tests.compatibility.script import differences
from tests.support.first_release import OldHub, old_sadari
from tests.support.json_values import leaves
from tests.support.processes import HubServer, RedisServer, eventually
from tests.support.terminal import sadari
from tests.support.wire import AT_ONCE, Room, cross, http

pytestmark = pytest.mark.usefixtures("first_release")

READS = ("", "/events?after=0", "/rounds", "/rounds/1", "/rounds/2", "/rounds/3")
LENGTH = 5


def new_store(stack, kind, folder):
    if kind == "redis":
        return "--redis", stack.enter_context(RedisServer(folder)).url
    return "--data", folder / "rooms.sqlite3"


def play_three_rounds(room):
    """A finished ladder, a finished race, and a ladder in which only the first seat is revealed."""
    host, ann, bo = room.host(), room.join("안나"), room.join("Bo")
    host.do("add_players", names="🐺,rude")
    ann.do("contribute", commitment=room.state()["commitment"], nonce="a" * 32)
    host.do("set_ladder", results="5,000원\n꽝", fill="last", height=12)
    host.do("start_ladder", round=1)
    host.do("reveal", round=1, all=True)
    host.do("remove_player", player="p4")
    host.do("start_bridge", round=2, length=3, **AT_ONCE)
    cross(ann, 2)
    bo.do("quit", round=2)
    host.do("set_ladder", results="a,b,c", height=6, mode="classic")
    host.do("start_ladder", round=3)
    ann.do("reveal", id="before", round=3, players=[ann.player])
    return {"ann": ann.token, "bo": bo.token}


def begin_race(old, hub):
    """Two old clients, each one move into a race."""
    host = old.create_room(hub.url)
    racers = [old.connect(host.invitation()) for _ in range(2)]
    for name, racer in zip(("Ann", "Bo"), racers, strict=True):
        racer.join(name)
    host.start_bridge(LENGTH, **AT_ONCE)
    for racer in racers:
        racer.follow(host.seq())
        racer.move("U")
    return host, racers


def metric_names(hub):
    lines = http.get(f"{hub.url}/metrics").text.splitlines()
    names = {line.split()[2] for line in lines if line.startswith("# TYPE sadari_")}
    # The client library adds these to a counter once it has counted.
    return {name for name in names if not name.endswith("_created")}


@pytest.fixture(scope="module", params=["redis", "sqlite"])
def upgraded(request, old, tmp_path_factory):
    """What the old hub stored, said and backed up, and this hub in its place."""
    folder = tmp_path_factory.mktemp("upgrade")
    with ExitStack() as stack:
        store = new_store(stack, request.param, folder)
        hub = stack.enter_context(OldHub(folder, *store))
        room = stack.enter_context(Room(hub, title="커피"))
        seats = play_three_rounds(room)
        host, racers = begin_race(old, hub)
        then = SimpleNamespace(
            hub=hub,
            room=room,
            seats=seats,
            host=host,
            racers=racers,
            race=host.record(),
            reads={path: room.get(path).raise_for_status().json() for path in READS},
            exports={path: room.get(path).text for path in ("/rounds/2.txt", "/rounds/2.csv")},
            store=store,
            metrics=metric_names(hub),
            backup=folder / "backup",
        )
        assert old_sadari("backup", then.backup, *store)[0] == 0
        hub.upgrade()
        yield then
        assert "Traceback" not in hub.log


def assert_same(then, now):
    """Fields may be added, and nothing else changes, not even a time."""
    assert list(differences(then, now)) == []
    assert {leaf for leaf in leaves(then) if leaf[0] != ("expires_at",)} <= set(leaves(now))


def assert_keys_work(room, seats, hub):
    assert room.host(hub).welcome["you"]["host"]
    # A restored room's code can be typed again a moment after its host is back.
    eventually(lambda: http.get(f"{hub.url}/api/codes/{room.code}").json() == {"room": room.id})
    for who, player in ("ann", "p1"), ("bo", "p2"):
        assert room.watch(hub, token=seats[who]).welcome["you"]["player"] == player
    assert room.join("new", hub).player == "p5"


def test_a_room_opens_whole_and_its_draw_goes_on(upgraded):
    room, reads = upgraded.room, upgraded.reads
    for path, then in reads.items():
        assert_same(then, room.get(path).json())
    assert [each["status"] for each in map(reads.get, READS[3:])] == ["finished", "finished", "running"]
    assert {path: room.get(path).text for path in upgraded.exports} == upgraded.exports
    assert upgraded.metrics and upgraded.metrics <= metric_names(upgraded.hub)

    ann = room.watch(token=upgraded.seats["ann"], after={key: reads[""][key] for key in ("seq", "at")})
    assert ann.welcome["resumed"]
    assert ann.do("reveal", id="before", round=3, players=["p1"])["seq"] == reads[""]["seq"]
    assert_keys_work(room, upgraded.seats, upgraded.hub)
    room.host().do("reveal", round=3, all=True)
    record = room.get("/rounds/3").json()
    assert verify(record, reads["/rounds/3"]["fingerprint"]).status == "finished"
    assert record["outcomes"][:1] == reads["/rounds/3"]["outcomes"]
    totals = {each["name"]: (each["rounds"], each["wins"]) for each in room.get("/totals").json()["people"]}
    assert (totals["안나"], totals["Bo"], totals["🐺"]) == ((3, 1), (3, 0), (2, 0))


def test_a_race_begun_on_the_old_hub_ends_on_this_one(upgraded, old):
    assert upgraded.race["status"] == "running"
    for racer in upgraded.racers:
        broke_up = set()
        while (me := racer.racer())["status"] != "crossed":
            if me["status"] == "fallen":
                broke_up.add(me["position"])
                racer.retry()
            else:
                racer.move("D" if me["position"] in broke_up else "U")
    seen = upgraded.host.follow(upgraded.racers[-1].seq())
    record = http.get(upgraded.host.round_link(1).replace("/r/", "/api/rooms/")).json()
    ended = verify(record, upgraded.race["fingerprint"])
    assert ended.status == "finished" and [racer.rank for racer in ended.racers] == [1, 2]
    assert old.verify(record)["status"] == "finished"
    # The host's client resumed: it got every move once, and no second snapshot.
    assert seen.count("RoomSnapshot") == 1
    assert seen.count("Moved") + seen.count("Retried") == len(ended.actions)


def test_an_old_backup_restores_whole_into_the_other_store(upgraded, tmp_path):
    room, reads = upgraded.room, upgraded.reads
    kind = "sqlite" if "--redis" in upgraded.store else "redis"
    with ExitStack() as stack:
        store = new_store(stack, kind, tmp_path)
        status, said, _ = sadari("restore", upgraded.backup, *store)
        assert status == 0 and "Restored 2 rooms" in said
        hub = stack.enter_context(HubServer(tmp_path, *store))
        now = {path: room.get(path, hub).json() for path in READS}
        for path in "/rounds/1", "/rounds/2":
            assert_same(reads[path], now[path])
        events = reads["/events?after=0"]["events"]
        assert_same(events, now["/events?after=0"]["events"][: len(events)])
        assert_same(reads[""]["state"]["players"], now[""]["state"]["players"])
        # A restore ends the running round, and what had been revealed stands.
        assert verify(now["/rounds/3"], reads["/rounds/3"]["fingerprint"]).end_reason == "seed_replaced"
        assert now["/rounds/3"]["outcomes"][:1] == reads["/rounds/3"]["outcomes"]
        assert now[""]["state"]["commitment"] != reads[""]["state"]["commitment"]
        assert_keys_work(room, upgraded.seats, hub)


def test_an_old_worker_beside_this_one_refuses_only_the_rooms_that_this_one_wrote_to(tmp_path):
    with ExitStack() as stack:
        store = new_store(stack, "redis", tmp_path)
        older, newer = (stack.enter_context(kind(tmp_path, *store)) for kind in (OldHub, HubServer))
        read, written = (stack.enter_context(Room(older)) for _ in range(2))
        read.watch(newer)
        stays = written.host(older)
        stays.do("add_players", names="a")
        written.host(newer).do("add_players", names="b")

        assert stays.ask("add_players", names="c")["code"] == "unavailable"
        assert written.get(server=older).status_code == 503
        (late := written.open(older)).send({"type": "hello"})
        assert late.close_code() == 4000
        assert [each["name"] for each in written.state(newer)["players"]] == ["a", "b"]
        read.host(older).do("add_players", names="d")
        assert [each["name"] for each in read.state(newer)["players"]] == ["d"]


def test_going_back_takes_a_backup_that_the_old_version_made(upgraded, tmp_path):
    """This one comes last, since it stops the module's hub."""
    room, store = upgraded.room, upgraded.store
    room.host().do("set_room", title="new")
    assert sadari("backup", tmp_path / "newer", *store)[0] == 0
    status, said = old_sadari("restore", tmp_path / "newer", "--data", tmp_path / "refused")
    assert status == 1 and "is from a newer Sadari" in said
    upgraded.hub.stop()
    with OldHub(tmp_path, *store) as hub:
        assert "This room is stored in format" in room.get(server=hub).json()["error"]["message"]
        assert old_sadari("restore", upgraded.backup, "--replace", *store)[0] == 0
        assert room.state(hub)["title"] == "커피"
        assert room.join("back", hub).player == "p5"
