"""The Python client, the examples and the commands of version 1.0.0, against this hub."""

import json
import subprocess
import time

import pytest

from sadari import verify
from tests.compatibility.old_package import Background, OldRefusal, old_example
from tests.compatibility.script import differences
from tests.conftest import BUSY_ADDRESS
from tests.support.beacon import OwnChain
from tests.support.first_release import OLD_PYTHON, OLD_SADARI, old_sadari
from tests.support.json_values import leaves, with_value
from tests.support.processes import HubServer, eventually
from tests.support.terminal import environment
from tests.support.wire import AT_ONCE, Room, cross, http

pytestmark = pytest.mark.usefixtures("first_release")

CHAIN = OwnChain(genesis=1_700_000_000)
COFFEE = {"results": ["pays", "free"], "fill": "last", "height": 8}


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub")
    with HubServer(folder, "--beacon-chain", CHAIN.file(folder), *BUSY_ADDRESS) as server:
        yield server


def test_the_old_docs_draw_runs_and_the_old_command_verifies_it(hub, tmp_path):
    command = [OLD_PYTHON, "-c", old_example("draw.py"), hub.url]
    *lines, link = subprocess.check_output(command, encoding="utf-8", env=environment(PYTHONUTF8="1")).split(
        "\n"
    )[:-1]
    record = http.get(link.replace("/r/", "/api/rooms/")).json()
    assert lines == [f"{each.name} : {each.result}" for each in verify(record).outcomes] and len(lines) == 4
    status, said = old_sadari("verify", link, "--fingerprint", record["fingerprint"])
    assert status == 0 and "holds" in said
    (tmp_path / "false").write_text(json.dumps(with_value(record, ("outcomes", 0, "result"), "other")))
    assert old_sadari("verify", tmp_path / "false")[0] == 1


def test_the_old_docs_bot_races_while_the_old_command_watches(hub):
    with Room(hub, title="Race") as room:
        host, link = room.host(), f"{hub.url}/r/{room.id}"
        with (
            Background(OLD_SADARI, "watch", link, "--lang", "en") as watch,
            Background(OLD_PYTHON, "-c", old_example("bot.py"), f"{link}#code={room.code}", "bot") as bot,
        ):
            assert "Race" in watch.stdout.readline()
            host.take("contributed")
            room.join("idle")
            host.do("start_bridge", round=1, length=4, finish_window_s=1, series=2, **AT_ONCE)
            assert bot.stdout.read() == "bot came in at rank 1\n" and bot.wait() == 0
            host.do("set_ladder", results=[], fill="names", height="auto", label="Gifts")
            host.do("start_ladder", round=2, auto_reveal=True)
            host.do("delete_room")
            said = watch.stdout.read()
            assert watch.wait() == 0
    for line in "idle joined", "bot crossed", f"{link}/rounds/1", "bot : idle", f"{link}/rounds/2":
        assert line in said


def test_every_command_of_the_old_client_works(hub, old):
    host = old.create_room(hub.url, "Old", long_names=True)
    ann, bo = (old.connect(host.invitation()) for _ in range(2))
    host.set_room(title="Older", approve_names=True, host_reveals=False, locked=False)
    assert ann.join("Ann") == "p1" and ann.player() is None
    eventually(lambda: host.applicants() == {"p1": "Ann"})
    host.approve_player("p1")
    host.set_room(approve_names=False)
    host.add_players("Bo,Cy,Cy", number_duplicates=True)
    assert bo.join("Bo", claim=True) == "p2"
    host.rename_player("p3", "Christopher")
    host.remove_player("p4")
    host.order_players(["p3"])
    assert [each["name"] for each in host.state()["players"]] == ["Christopher", "Ann", "Bo"]
    with pytest.raises(OldRefusal, match="name_taken"):
        host.add_players("Ann")

    host.set_ladder("a,b,c", 80, rung_window_s=600)
    host.start_ladder()
    for player in ann, bo:
        player.follow(host.seq())
        next(row for row in range(80) if takes_rung(player, row))
    assert [each["name"] for each in ann.reveal("Ann")] == ["Ann"]
    assert sorted(each["result"] for each in host.reveal()) == ["a", "b", "c"]
    assert len(old.verify(host.record())["extra_rungs"]) == 2

    relay = host.start_bridge(8, mode="relay", **AT_ONCE)["relay"]
    first, second = (ann, bo) if relay["turn"] == "p1" else (bo, ann)
    for player in ann, bo:
        player.follow(host.seq())
    first.move("U")
    assert second.quit()["status"] == "quit"
    host.end_round()
    assert old.verify(host.record(2))["end_reason"] == "host"

    code, key = host.code(), host.host_key()
    host.change_code()
    host.change_host_key()
    assert host.code() != code and host.host_key() != key
    assert old.connect(host.link(), token=ann.token()).player() == "p1"
    host.release_seat("p2")
    ann.leave()
    host.follow(ann.seq())
    assert [each["claimed"] for each in host.state()["players"]] == [False, False]
    host.delete_room()
    with pytest.raises(OldRefusal, match="not_found"):
        old.connect(host.link())


def takes_rung(player, row):
    try:
        player.add_rung(row, 0)
    except OldRefusal as refusal:
        assert refusal.args[0] == "rung_invalid"
        return False
    return True


class Followed:
    """A room of four seats. After each command, an old client that follows it must agree with the hub."""

    def __init__(self, room, old):
        self.room, self.old, self.link = room, old, f"{room.server.url}/r/{room.id}"
        self.host, self.ann, self.bo = room.host(), room.join("Ann"), room.join("Bo")
        self.host.do("add_players", names="Cy,Di")
        self.follower, self.seen = old.connect(self.link), []

    def do(self, type, who=None, **fields):
        (who or self.host).do(type, **fields)
        self.compare()

    def compare(self, but=()):
        now = self.room.get().json()
        self.seen += self.follower.follow(now["seq"])
        opened = self.old.connect(self.link)
        followed, fresh = self.follower.state(), opened.state()
        # A scheduled draw or a deadline may have come between the reads.
        if self.room.get().json()["seq"] != now["seq"]:
            self.compare(but)
            return
        assert list(differences(fresh, now["state"])) == []
        assert {path for path, _ in set(leaves(followed)) ^ set(leaves(fresh))} == set(but)

    def draw(self, **setup):
        self.do("set_ladder", **COFFEE | setup)
        self.do("start_ladder", round=1)
        self.do("reveal", round=1, players=["p1"])
        self.do("reveal", round=1, all=True)

    def ended(self):
        """The first round's record, once the follower has seen it end without starting afresh."""
        self.host.take("round_ended")
        self.compare()
        assert self.seen.count("RoomSnapshot") == 1 and "RoundEnded" in self.seen
        record = self.room.get("/rounds/1").json()
        assert self.follower.record(1)["fingerprint"] == record["fingerprint"]
        return record


def sitting_out(room):
    room.do("sit_out", room.bo, out=True)
    room.draw()
    return {"names": ["Ann", "Cy", "Di"]}


def label(room):
    room.do("set_room", members_start=True, keep_days=30, lang="ko")
    room.draw(label="Coffee", height="auto")
    return {"label": "Coffee"}


def no_repeats(room):
    room.do("set_picked", players=["p3", "p4"])
    room.draw(no_repeats=True)
    room.do("pick_last")
    room.do("reset_picked")
    return {"no_repeats": True, "names": ["Ann", "Bo"]}


def auto_reveal(room):
    room.do("set_ladder", **COFFEE)
    room.do("start_ladder", round=1, auto_reveal=True)
    return {"auto_reveal": True}


def schedule(room):
    room.do("set_ladder", **COFFEE)
    room.do("set_schedule", time="12:50", days=[1], zone="Asia/Seoul")
    room.do("set_schedule", at=int(time.time() * 1000) + 2000)
    return {"scheduled": True}


def bill(room):
    bill = {"total": 48_000, "currency": "KRW", "locale": "ko"}
    room.do("set_room", members_start=True)
    room.draw(results=[], fill="none", bill=bill)
    assert room.room.state()["ladder"]["bill"] is None
    return {"bill": bill}


def groups(room):
    room.draw(results=["Team {number}"], fill="cycle", group_size=2)
    return {"results": ["Team 1", "Team 2", "Team 1", "Team 2"]}


def picked_lanes(room):
    room.do("pick_lane", room.ann, lane=3)
    room.draw()
    return {"names": ["Bo", "Cy", "Di", "Ann"]}


def rules(room):
    room.draw(apart=[["p1", "p2"]], never=[["p3", "pays"]])
    room.do("remove_player", player="p3")
    room.do("add_players", names="Cy")
    assert room.room.state()["ladder"]["never"] == [["p5", "pays"]]
    return {"scheme": "sadari/2"}


def names_as_results(room):
    room.draw(results=[], fill="names")
    return {"fill": "names"}


def secret(room):
    room.do("set_ladder", **COFFEE, secret=True)
    room.do("reserve_seats", players=["p3"])
    room.do("start_ladder", round=1)
    room.do("peek", room.ann, round=1)
    room.do("reveal", round=1, all=True)
    return {"secret": True}


def beacon(room):
    room.do("set_ladder", **COFFEE)
    room.do("start_ladder", round=1, beacon_at=int(time.time() * 1000) + 60_000)
    room.do("supply_beacon", round=1, signature=CHAIN.sign(room.room.state()["round"]["beacon"]["round"]))
    return {"scheme": "sadari/2"}


def series(room):
    for number in 1, 2:
        room.do("start_bridge", round=number, length=3, **AT_ONCE, **{"series": 2} if number == 1 else {})
        cross(room.ann, number)
        room.do("quit", room.bo, round=number)
    assert room.room.state()["series"]["is_over"]
    return {"game": "bridge"}


def finish_window(room):
    room.do("start_bridge", round=1, length=3, finish_window_s=60, **AT_ONCE)
    cross(room.ann, 1)
    room.compare(but=[("round", "ends_at")])
    room.do("quit", room.bo, round=1)
    return {"finish_window_s": 60}


FEATURES = [sitting_out, label, no_repeats, auto_reveal, schedule, bill, groups, picked_lanes]
FEATURES += [rules, names_as_results, secret, beacon, series, finish_window]


@pytest.mark.parametrize("feature", FEATURES, ids=lambda feature: feature.__name__)
def test_the_old_client_opens_and_follows_a_room_with(feature, hub, old):
    with Room(hub) as room:
        followed = Followed(room, old)
        marks = feature(followed)
        record = followed.ended()
    assert {name: record.get(name) for name in marks} == marks
    if record["scheme"] == "sadari/1":
        assert old.verify(record)["status"] == "finished"
    else:
        with pytest.raises(OldRefusal, match="UnreadableRecord"):
            old.verify(record)
