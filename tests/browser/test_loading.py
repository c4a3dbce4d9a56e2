"""How the page gets its files: at once, only once, and from one version while the hub is upgraded."""

import pytest
from playwright.sync_api import expect

from sadari.api.rooms import LARGE_ROOM_PLAYERS
from tests.browser.helpers import Room, live, press, site
from tests.browser.racing import Walker
from tests.support.checkout import Checkout, upgrade, version_of
from tests.support.nginx import nginx
from tests.support.processes import HubServer, eventually
from tests.support.wire import AT_ONCE, http

NAME = ".join [name=name]"
_FETCHED = """performance.getEntriesByType("resource")
  .filter(({ name, transferSize }) => transferSize && /assets.*(js|css|json)$/.test(name))
  .map(({ name }) => new URL(name).pathname)"""
_PRELOADED = """[...document.querySelectorAll("link[rel$=preload], link[data-essential]")]
  .map((link) => link.getAttribute("href"))"""
_HOLD_SOCKETS = """const Socket = WebSocket;
window.WebSocket = function (url) {
  const held = { close() {} };
  window.openSocket = () => {
    const socket = Object.assign(new Socket(url), { ...held, close: Socket.prototype.close });
    Object.assign(held, { send: (text) => socket.send(text), close: () => socket.close() });
  };
  return held;
};
WebSocket.OPEN = Socket.OPEN"""
_AFTER_LOADING = """async (path) => {
  const root = `/assets/${document.documentElement.dataset.version}/`;
  await (await import(`${root}ui/assets.js`)).withAssets(import(root + path));
  await new Promise((resolve) => setTimeout(resolve));
}"""
_COUNT_LOADS_IN_HASTE = """const later = setTimeout;
window.setTimeout = (action, ms) => {
  sessionStorage.waits = `${sessionStorage.waits ?? ""} ${ms}`;
  return later(action, ms / 50);
};
sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
addEventListener("DOMContentLoaded", () => (document.documentElement.dataset.loads = sessionStorage.loads))"""


def fetched(page):
    """The paths, within their version, of the files that did not come from the cache."""
    return sorted(path.split("/", 3)[3] for path in page.evaluate(_FETCHED))


def not_preloaded(page):
    return set(fetched(page)) - {path.split("/", 3)[3] for path in page.evaluate(_PRELOADED)}


def hold(page, path):
    """Keeps a file from the page until `release` is given what this returns."""
    held = []
    page.route(f"**/{path}", lambda route: held.append(route))
    return held


def release(page, held):
    # Playwright hands a request over only during a call to it.
    eventually(lambda: page.evaluate("true") and held, what="a request for the file")
    held[0].continue_()


def recent_status(room):
    return http.get(f"{room.hub.url}/api/rooms/{room.id}?recent").json()["state"]["round"]["status"]


def expect_version(page, version):
    expect(page.locator("html")).to_have_attribute("data-version", version)


def assert_only_files_failed(devices):
    failures = ("No such asset", "dynamically imported module", "did not load")
    assert [fault for fault in devices.faults if not any(words in fault for words in failures)] == []
    devices.faults.clear()


@pytest.fixture
def newer(tmp_path):
    return Checkout(tmp_path / "newer").edit("ui/dom.js", "window.isNewer = true;")


def test_a_guest_waits_for_no_chain_of_files_nor_for_the_socket_and_returns_without_a_request(devices, hub):
    room, page = Room(hub), devices.phone(locale="ko-KR")
    page.add_init_script(f"if (!localStorage.length) {{ {_HOLD_SOCKETS} }}")
    page.goto(room.link)
    page.locator(NAME).fill("mina")
    page.keyboard.press("Enter")
    expect(page.locator(".lobby")).to_be_visible()
    assert not_preloaded(page) == {"pages/lobby/lobby.js"}
    room.command("add_players", names="joe")
    page.evaluate("openSocket()")
    expect(page.locator("main .roster bdi")).to_have_text(["joe", "mina"])

    room.command("start_bridge", round=1, length=3, **AT_ONCE)
    expect(page.locator(".bridge-pad")).to_be_visible()
    # Only the two modules that were imported by name were not announced ahead, and no file came twice.
    assert len(not_preloaded(page)) == 2 and len(fetched(page)) == len(set(fetched(page))) > 80
    page.reload()
    expect(page.locator(".bridge-pad")).to_be_visible()
    assert fetched(page) == []


def test_a_guest_at_a_large_race_waits_for_neither_the_socket_nor_the_race_and_misses_no_move(devices, hub):
    room, page = Room(hub), devices.phone()
    walker = Walker.without_browser(room, 0, "ace")
    Walker.without_browser(room, 1, "bo")
    room.command("add_players", names=[f"n{number}" for number in range(LARGE_ROOM_PLAYERS)])
    room.command("start_bridge", round=1, length=20, **AT_ONCE)
    page.add_init_script(_HOLD_SOCKETS)
    held = hold(page, "bridge/views/round.js")
    page.goto(room.link, wait_until="commit")
    page.locator(NAME).fill("mina")
    release(page, held)
    expect(page.locator(".bridge-round")).to_be_visible()
    page.keyboard.press("Enter")
    walker.fall()
    page.evaluate("openSocket()")
    expect(page.locator("html")).to_have_attribute("data-seated", "true")
    expect(page.locator(".bridge-latest")).to_contain_text("ace")

    # An ended race is not played again, so the next guest has nothing to wait for either.
    room.command("end_round", round=1)
    late = devices.phone()
    hold(late, "bridge/views/round.js")
    eventually(lambda: recent_status(room) != "running", what="a snapshot of the ended race")
    late.goto(room.link, wait_until="commit")
    expect(late.locator(NAME)).to_be_visible()


def test_what_happens_while_code_loads_costs_no_draw_and_leaves_no_dialog_on_another_page(devices, hub):
    room, page = Room(hub), devices.phone(reduced_motion="reduce")
    draw, menu = hold(page, "ladder/views/round.js"), hold(page, "room/menu.js")
    room.join(page, "mina")
    expect(page.locator(".lobby")).to_be_visible()
    room.command("add_players", names="joe")
    room.command("set_ladder", results="pays,free", height=3)
    room.command("start_ladder", round=1, auto_reveal=True)
    expect(page.locator(".lobby")).to_have_count(0)
    room.command("set_ladder", results="wins,loses", height=3)
    room.command("set_room", title="Changed")
    expect(page.get_by_role("heading", name="Changed")).to_be_visible()
    expect(page.locator(".lobby")).to_have_count(0)
    release(page, draw)
    expect(page.locator(".ladder-round")).to_be_attached()

    press(page, "Menu")
    page.locator(".logo").press("Enter")
    expect(page.locator(".home")).to_be_visible()
    release(page, menu)
    page.evaluate(_AFTER_LOADING, "pages/room/menu.js")
    assert page.locator("dialog").count() == 0


def test_a_host_comes_back_to_the_home_page_without_a_request_and_to_the_room_by_an_early_socket(
    devices, hub
):
    page, sockets, held = devices.phone(), [], []
    page.goto(site(hub))
    page.locator("[name=name]").fill("mina")
    page.keyboard.press("Enter")
    expect(page.locator("html")).to_have_attribute("data-seated", "true")
    room_url = page.url
    page.goto(site(hub))
    expect(page.locator(".room-list li")).to_have_count(1)
    assert fetched(page) == []

    page.on("websocket", lambda socket: sockets.append(socket))
    page.route("**/net/socket.js", lambda route: held.append(route))
    with page.expect_websocket():
        page.goto(room_url, wait_until="commit")
    eventually(lambda: page.evaluate("earlySocket.readyState") == 1 and held, what="an open socket")
    held[0].continue_()
    expect(live(page).locator("main .roster bdi")).to_have_text(["mina"])
    assert len(sockets) == 1


def test_an_upgrade_loses_no_text_no_seat_and_no_command_and_interrupts_no_race(devices, tmp_path, newer):
    with HubServer(tmp_path) as hub:
        old, lobby, race = version_of(hub), Room(hub), Room(hub)
        typist, joiner, seated, racer, host = (devices.phone(reduced_motion="reduce") for _ in range(5))
        names = Room(hub).host(host).locator("[name=names]")
        names.fill("ann, ann")
        for page in (typist, joiner):
            page.goto(lobby.link)
            live(page).locator(NAME).fill("가람" if page is typist else "joe")
        lobby.join(seated, "mina")
        race.join(racer, "ace")
        race.command("start_bridge", round=1, length=5, **AT_ONCE)
        walker = Walker(race, 0, racer)
        walker.walk_to(1)

        hub.stop()
        # The join has no answer when the menu's code fails to load, so the reload has to wait for it.
        press(joiner, "Join")
        press(joiner, "Menu")
        upgrade(hub, newer)
        new = version_of(hub)
        for page in (seated, joiner):
            expect_version(page, new)
            expect(page.locator("html")).to_have_attribute("data-seated", "true")
        assert [player["name"] for player in lobby.state["players"]] == ["mina", "joe"]

        live(racer)
        walker.walk_to(3)
        for page in (racer, live(typist)):
            expect_version(page, old)
            assert page.evaluate("window.isNewer") is None

        # A repeat needs the preview, whose code has gone.
        press(live(host), "Add")
        expect_version(host, new)
        expect(names).to_have_value("ann, ann")

        press(typist, "Menu")
        expect_version(typist, new)
        expect(typist.locator(NAME)).to_have_value("가람")
        press(typist, "Menu")
        expect(typist.get_by_role("dialog")).to_be_visible()
        typist.reload()
        expect(typist.locator(NAME)).to_have_value("")
        assert_only_files_failed(devices)


def test_behind_a_proxy_with_two_versions_a_page_runs_one_of_them(devices, tmp_path, newer):
    with (
        HubServer(tmp_path) as old,
        HubServer(newer.folder, env=newer.env) as new,
        nginx(tmp_path, [old, new]) as proxy,
    ):
        page, marks = devices.phone(), {}

        def visit():
            page.goto(site(proxy))
            expect(page.locator(".home")).to_be_visible()
            marks[page.locator("html").get_attribute("data-version")] = page.evaluate("window.isNewer")
            return len(marks) == 2

        eventually(visit, what="a page from each hub")
        assert marks == {version_of(old): None, version_of(new): True}


def test_a_page_that_could_not_start_tries_again_but_one_whose_view_never_comes_gives_up(devices, hub):
    page = devices.phone()
    page.route("**/ui/scope.js", lambda route: route.abort())
    page.goto(site(hub))
    page.unroute("**/ui/scope.js")
    assert page.locator(".home").count() == 0
    expect(page.locator(".home")).to_be_visible()

    page.route("**/pages/home/home.js", lambda route: route.abort())
    page.add_init_script(_COUNT_LOADS_IN_HASTE)
    page.reload(wait_until="commit")
    expect(page.locator("html")).to_have_attribute("data-loads", "6")
    page.wait_for_timeout(1000)
    expect(page.get_by_role("button", name="Reload")).to_be_visible()
    assert page.locator("html").get_attribute("data-loads") == "6"
    assert_only_files_failed(devices)


def test_a_page_that_can_never_start_waits_longer_before_each_try(devices, hub):
    page = devices.phone()
    page.route("**/ui/scope.js", lambda route: route.abort())
    page.add_init_script(_COUNT_LOADS_IN_HASTE)
    page.goto(site(hub), wait_until="commit")
    page.wait_for_function("() => sessionStorage.waits?.split(' ').length > 4")
    assert page.evaluate("sessionStorage.waits").split()[:4] == ["2000", "4000", "8000", "16000"]
