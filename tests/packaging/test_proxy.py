"""deploy/nginx.conf, run for real in front of two hubs."""

import socket
import ssl
from contextlib import ExitStack

import httpx

from tests.support.checkout import Checkout, version_of
from tests.support.nginx import make_certificate, nginx
from tests.support.processes import HubServer
from tests.support.wire import AT_ONCE, Room, cross, http, metric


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


def test_with_a_certificate_it_speaks_http_2_and_links_say_https(tmp_path):
    with HubServer(tmp_path, "--trusted-proxy", "127.0.0.1") as hub, nginx(tmp_path, [hub, hub]) as proxy:
        certificate = make_certificate(tmp_path)
        tls = ssl.create_default_context(cafile=certificate)
        url = f"https://127.0.0.1:{proxy.tls_port}"
        assert f'og:url" content="{url}/"' in httpx.get(url, verify=tls, trust_env=False).text
        tls.set_alpn_protocols(["h2", "http/1.1"])
        with tls.wrap_socket(socket.socket(), server_hostname="127.0.0.1") as connection:
            connection.connect(("127.0.0.1", proxy.tls_port))
            assert connection.selected_alpn_protocol() == "h2"


def test_in_a_rolling_upgrade_each_version_gets_its_own_files_and_the_old_ones_outlast_their_hub(tmp_path):
    newer = Checkout(tmp_path / "newer").edit("ui/dom.js", "export const isNewer = true;")
    with (
        HubServer(tmp_path) as old,
        HubServer(newer.folder, env=newer.env) as new,
        nginx(tmp_path, [old, new]) as proxy,
    ):
        old_files, new_files = (f"{proxy.url}/assets/{version_of(hub)}" for hub in (old, new))
        # Hubs take turns, and a query keeps the proxy from answering by itself.
        for turn in range(3):
            assert "isNewer" not in http.get(f"{old_files}/ui/dom.js?{turn}").raise_for_status().text
        for turn in range(3):
            assert "isNewer" in http.get(f"{new_files}/ui/dom.js?{turn}").text
        assert http.get(f"{proxy.url}/assets/{'0' * 12}/ui/dom.js").status_code == 404
        old.stop()
        assert "isNewer" not in http.get(f"{old_files}/ui/dom.js?0").raise_for_status().text
