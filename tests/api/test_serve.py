"""`sadari serve` as an operator meets it."""

import json
import os
import re
import signal
import subprocess
from ipaddress import ip_address

import pytest

from tests.support.processes import SADARI, HubServer, Server, eventually, free_port
from tests.support.wire import Room, http, metric


def test_it_prints_its_address_and_where_rooms_are_kept(hub, workers, redis_server):
    assert f"Sadari is at {hub.url}\n" in hub.log and "rooms.sqlite3" in hub.log
    assert f"Redis at 127.0.0.1:{redis_server.port}" in workers[0].log
    assert [http.get(hub.url + path).status_code for path in ("/healthz", "/readyz")] == [200, 200]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--port TAKEN", "already in use"),
        ("--port 70000", "port"),
        ("--redis redis://:hunter2@127.0.0.1:FREE", "Redis"),
        ("--workers 2", "needs --redis"),
        ("--max-sockets 0", "--max-sockets is 1 or more"),
        ("--public-url sadari.test/games", "--public-url"),
        ("--trusted-proxy everyone", "--trusted-proxy"),
    ],
)
def test_a_start_that_cannot_work_gets_one_line_and_a_failure(hub, tmp_path, options, cause):
    options = options.replace("TAKEN", str(hub.port)).replace("FREE", str(free_port()))
    env = os.environ | {"SADARI_PORT": str(free_port()), "SADARI_DATA": str(tmp_path / "rooms")}
    done = subprocess.run(
        [SADARI, "serve", *options.split()], capture_output=True, text=True, env=env, timeout=60
    )
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1), done.stderr
    assert cause in done.stderr and "hunter2" not in done.stderr
    assert not (tmp_path / "rooms").exists()


def test_flags_are_variables_too(tmp_path):
    port = free_port()
    env = {"SADARI_PORT": str(port), "SADARI_DATA": str(tmp_path / "kept")}
    env |= {
        "SADARI_PUBLIC_URL": "HTTPS://Sadari.test:443/",
        "SADARI_ALLOW_ORIGIN": "http://a.test http://b.test",
    }
    with Server([SADARI, "serve"], port, tmp_path, env) as server:
        server.url = f"http://127.0.0.1:{port}"
        with Room(server) as room:
            assert 'data-public-url="https://sadari.test"' in http.get(server.url).text
            for origin in ("https://sadari.test", "http://b.test"):
                assert room.open(origin=origin).hello().welcome
    assert (tmp_path / "kept").exists()


def test_lan_prints_the_networks_address_with_a_qr_code_and_links_use_it(tmp_path):
    with HubServer(tmp_path, "--lan", "--host", "127.0.0.1") as server:
        url, address = re.search(r"Sadari is at (http://(.+):\d+)", server.log).groups()
        assert not ip_address(address).is_loopback
        assert "█" in server.log
        assert f'data-public-url="{url}"' in http.get(server.url).text


def test_logs_are_json_without_secrets_or_names(own_room, redis_server):
    room = own_room("--redis", redis_server.url)
    host, player = room.host(), room.join("Zelda")
    player.ask("join", code=room.code, name="Ganondorf")
    http.get(f"{room.server.url}/api/codes/{room.code}")
    room.server.stop()
    lines = [line for line in room.server.log.splitlines() if not line.startswith(("Sadari is", "Rooms are"))]
    assert "store_setting" in [json.loads(line)["event"] for line in lines]
    for secret in (room.id, room.code, room.host_key, host.token, player.token, "Zelda", "Ganondorf"):
        assert secret not in room.server.log


def test_workers_share_a_port_add_up_their_metrics_and_stop_together(own_room, redis_server):
    room = own_room("--redis", redis_server.url, "--workers", "2")
    server = room.server

    def worker_pids():
        listing = subprocess.run(
            ["pgrep", "-P", str(server.process.pid), "-f", "spawn_main"], capture_output=True
        )
        return [int(pid) for pid in listing.stdout.split()]

    # With one worker frozen, the other must take each new socket.
    players, pids = [], worker_pids()
    for index, frozen in enumerate(pids):
        os.kill(frozen, signal.SIGSTOP)
        players += [room.join(f"w{index}{number}") for number in range(3)]
        os.kill(frozen, signal.SIGCONT)
    assert [metric(server, name) for name in ("sadari_sockets", "sadari_rooms_loaded")] == [6, 2]
    assert (
        metric(server, 'sadari_commands_total{outcome="ack"}'),
        metric(server, "sadari_events_total"),
    ) == (6, 7)
    os.kill(pids[0], signal.SIGKILL)
    eventually(lambda: pids[0] not in worker_pids())
    eventually(lambda: metric(server, "sadari_sockets") == 3)
    server.process.terminate()
    server.process.wait(5)
    assert players[0].close_code() == 1012
