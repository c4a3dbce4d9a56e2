"""deploy/nginx.conf, run for real in front of two hubs."""

from contextlib import ExitStack

from tests.support.processes import ROOT, HubServer, Server, free_port, require
from tests.support.wire import AT_ONCE, Room, cross, http, metric

TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def nginx(folder, hubs):
    port, text = free_port(), (ROOT / "deploy/nginx.conf").read_text()
    here = {
        "listen 8080": f"listen 127.0.0.1:{port}",
        "/tmp/nginx.pid": f"{folder}/nginx.pid",
        "worker_processes auto": "worker_processes 1",
        "http {": "http {" + "".join(f"{name}_temp_path {folder};" for name in TEMPORARY_FOLDERS),
        **{f"hub-{number}:8000": f"127.0.0.1:{hub.port}" for number, hub in enumerate(hubs, 1)},
    }
    for in_compose, on_loopback in here.items():
        assert in_compose in text
        text = text.replace(in_compose, on_loopback)
    (folder / "nginx.conf").write_text(text)
    program = require("nginx", how="apt-get install nginx, or brew install nginx")
    proxy = Server([program, "-e", "stderr", "-c", folder / "nginx.conf", "-g", "daemon off;"], port, folder)
    proxy.url = f"http://127.0.0.1:{port}"
    return proxy


def test_a_race_through_the_proxy_goes_on_when_one_hub_stops(tmp_path, redis_server):
    options = ("--redis", redis_server.url, "--trusted-proxy", "127.0.0.1", "--rooms-per-minute", "1")
    with ExitStack() as stack:
        hubs = [stack.enter_context(HubServer(tmp_path, *options)) for _ in range(2)]
        proxy = stack.enter_context(nginx(tmp_path, hubs))
        room = stack.enter_context(Room(proxy))
        racer, host = (
            room.join("a"),
            room.open(origin=proxy.url).hello(token="t" * 22, host_key=room.host_key),
        )
        assert [metric(hub, "sadari_sockets") for hub in hubs] == [1, 1]
        host.do("start_bridge", round=1, length=3, **AT_ONCE)

        hubs[0].stop()
        back = room.watch(token=racer.token, after=racer.welcome)
        back.player = racer.player
        cross(back, 1)
        assert back.welcome["resumed"] and room.state()["round"]["status"] == "finished"

        assert http.get(f"{proxy.url}/metrics").status_code == 404
        claims = [{"x-forwarded-for": f"203.0.113.{number}"} for number in range(2)]
        assert [http.post(f"{proxy.url}/api/rooms", headers=claim).status_code for claim in claims][-1] == 429
        assert room.id not in proxy.log
