"""One use of each dependency. `scripts/test-lowest` runs this on the oldest versions that are allowed."""

import asyncio
import json
import re

import httpx
import pytest

import sadari
from tests.support.processes import ROOT, HubServer, RedisServer
from tests.support.terminal import sadari as command

WORKBOOK = ROOT / "tests/lists/files/roster.xlsx"


async def play_a_ladder_and_a_race(url):
    """The room's id."""
    async with sadari.create_room(url) as host, sadari.connect(host.invitation) as player:
        await player.join("가람")
        await host.add_players(["Sam"])
        await host.set_ladder(["꽝", "3-1"], height=5)
        await host.start_ladder()
        assert {outcome.result for outcome in await host.reveal("all")} == {"꽝", "3-1"}

        await host.start_bridge(length=3, countdown_s=0, step_interval_ms=0)
        await player.wait_for(lambda _: player.racer is not None)
        broke_up = set()
        while (racer := player.racer).status != "crossed":
            if racer.status == "fallen":
                broke_up.add(racer.position)
                await player.retry()
            else:
                await player.move("D" if racer.position in broke_up else "U")
        return host.link.rpartition("/")[2]


@pytest.fixture
def own_redis(tmp_path):
    """Other tests leave damaged rooms in the shared one, and a backup would report them."""
    with RedisServer(tmp_path) as server:
        yield server


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_a_hub_does_each_kind_of_work(store, tmp_path, own_redis):
    options = ["--redis", own_redis.url, "--workers", "2"] if store == "redis" else []
    with (
        HubServer(tmp_path, "--lan", "--host", "127.0.0.1", *options) as hub,
        httpx.Client(base_url=hub.url, trust_env=False, timeout=30) as http,
    ):

        def get(path):
            return http.get(path).raise_for_status().text

        room = asyncio.run(play_a_ladder_and_a_race(hub.url))
        for round in (f"/api/rooms/{room}/rounds/{number}" for number in (1, 2)):
            assert "가람" in sadari.verify(get(f"{round}.json")).names
            assert all("가람" in get(f"{round}.{kind}?lang=ko") for kind in ("txt", "csv", "svg"))
        assert http.post("/api/lists", content=WORKBOOK.read_bytes()).json()["entries"]
        assert http.post("/api/qr", json={"text": f"{hub.url}/r/{room}"}).json()["rows"]
        assert 'sadari_commands_total{outcome="ack"}' in get("/metrics")
        assert "$defs" in json.loads(get("/api/schema"))
        script = re.search(r'src="(/assets/\w+/main.js)"', get(f"/r/{room}"))[1]
        assert http.get(script, headers={"accept-encoding": "br"}).headers["content-encoding"] == "br"
        assert http.get(f"/r/{room}/rounds/1/preview.png").content.startswith(b"\x89PNG")
        assert "가람" in get(f"/api/rooms/{room}/history.csv?zone=Asia/Seoul")
        assert command("verify", f"{hub.url}/r/{room}/rounds/2")[0] == 0
        stored = options[:2] or ["--data", tmp_path / "rooms.sqlite3"]
        assert command("backup", tmp_path / "saved", *stored)[::2] == (0, "")
        hub.stop()
        assert "Traceback" not in hub.log


def test_the_terminal_draws_a_ladder_and_explains_its_flags(tmp_path):
    status, shown, _ = command(
        "ladder", "--names", "가람,Sam", "--results", "a,b", "--height", 2, typed="all\n"
    )
    assert (status, "가람 : " in shown) == (0, True)
    assert "SADARI_PORT" in command("serve", "--help")[1]
    assert command("bridge", "--lang", "fr")[0] == 2
    assert str(tmp_path) in command("backup", "saved", HOME=str(tmp_path), XDG_DATA_HOME="")[2]
