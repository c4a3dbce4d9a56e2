import re
from base64 import b64encode
from hashlib import sha256

from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, press
from tests.browser.racing import Line, Walker
from tests.support.wire import AT_ONCE, Wire, http

_OVERFLOWING = """() => [...document.querySelectorAll(
  ".bridge-name, .bridge-tags li, .bridge-rows li, .bridge-feed li, .bridge-bar, .bridge-map, .bridge-tools"
)].filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.outerHTML)"""

_WATCH_OVERLAY = """
new MutationObserver(() => {
  const noise = document.querySelector("button, .connection:not(:empty)");
  if (noise) sessionStorage.noise = noise.outerHTML;
}).observe(document, { childList: true, subtree: true });
window.notes = 0;
OscillatorNode.prototype.start = () => (window.notes += 1);
OscillatorNode.prototype.stop = () => {};
"""


def seat(hub, room, name):
    """A racer who stays online, and has no browser."""
    wire = Wire(hub, room.id).hello(token=name.ljust(22, "_"))
    wire.player = wire.do("join", code=room.code, name=name)["player"]
    return wire


def assert_nowhere(text, *pages):
    for page in pages:
        page.wait_for_function("(text) => !document.documentElement.outerHTML.includes(text)", arg=text)
        assert text not in page.url


def test_a_stream_from_its_lobby_to_its_rematch(devices, hub):
    room = Room(hub)
    host = room.host(devices.projector(), use="stream")
    overlay = room.watch(devices.projector(), path="/overlay")
    rude, ace = seat(hub, room, "Rude1"), seat(hub, room, "ace")
    with rude.socket, ace.socket:
        expect(host.get_by_text("2 racers are ready.")).to_be_visible()
        host.get_by_label("Steps (3").fill("20")
        host.get_by_text("More settings").click()
        for label in ("Countdown", "Least time"):
            host.get_by_label(label).fill("0")
        press(host, "Start the race")
        expect(overlay.locator(".bridge-tags li")).to_have_text(["Rude1", "ace"])
        fallen = Walker(room, 0, token=rude.token).fall()
        news = f"Rude1 fell at step {len(fallen['trail'])}"
        expect(overlay.locator(".bridge-feed")).to_contain_text(news)

        screen = room.watch(devices.projector(), path="/screen")
        expect(screen.locator(".bridge-feed")).to_contain_text(news)
        expect(screen.locator(".bridge-map")).to_be_hidden()
        screen.locator(".bridge-tags").get_by_text("ace").click()
        expect(screen.locator(".bridge-caption")).to_contain_text("ace")
        screen.get_by_label("Follow").select_option(label="Rude1")
        expect(screen.locator(".bridge-map")).to_be_visible()
        expect(screen.locator(".bridge-map")).to_contain_text("X")
        expect(screen.get_by_role("button", name="End round")).to_have_count(0)
        assert_accessible(screen)
        assert_accessible(overlay, schemes=("dark",))
        assert overlay.locator("button, a, input, select, [tabindex]").locator("visible=true").count() == 0
        assert overlay.evaluate("getComputedStyle(document.body).background").startswith(
            "rgba(0, 0, 0, 0) none"
        )
        pages = host, screen, overlay
        for secret in (room.code, f"{room.code[:4]} {room.code[4:]}", room.host_key):
            assert_nowhere(secret, *pages)

        room.command("remove_player", player=rude.player)
        assert_nowhere("Rude1", *pages)
        expect(screen.locator(".bridge-feed")).to_contain_text("(removed) fell")
        Walker(room, 1, token=ace.token).walk_to(20)
        for page in pages:
            expect(page.get_by_role("heading", name="ace wins!")).to_be_visible()
        expect(screen.locator(".bridge-rows .stamp")).to_have_text(["Success", "Failure"])
        press(screen, "Replay")
        expect(screen.locator(".bridge-replay .bridge-tags li")).to_have_text(["(removed)", "ace"])
        assert_nowhere("Rude1", *pages)

        press(host, "Rematch")
        expect(overlay.locator(".bridge-tags li")).to_have_text(["ace"])
        expect(screen.get_by_role("heading", name="Round 2 · Race · 20 steps")).to_be_visible()
        press(host, "End round")
        press(host, "End round")
        expect(overlay.get_by_role("heading", name="Nobody made it across")).to_be_visible()
        expect(screen.locator(".bridge-wins li")).to_have_text(["ace1 win"])
        room.command("remove_player", player=ace.player)
        expect(screen.locator(".bridge-wins li")).to_have_text(["(removed)1 win"])

    room.command("add_players", names=["pobi", "honux"])
    room.command("set_ladder", results=["a", "b"], height=5)
    room.command("start_ladder", round=3)
    expect(overlay.locator(".ladder-overlay")).to_contain_text("honux")


def test_seventy_long_names_turn_pages_and_are_never_cut(devices, hub):
    room = Room(hub, long_names=True)
    names = [f"{'가나다라마바사아자차'[lane % 10] * 18}{lane:02}" for lane in range(70)]
    last = [Walker.without_browser(room, lane, name) for lane, name in enumerate(names)][-1]
    room.command("start_bridge", round=1, length=20, **AT_ONCE)
    last.walk_to(1)
    page = room.watch(devices.projector(), path="/screen")
    standings = page.locator(".bridge-standings bdi")
    expect(standings.first).to_have_text(names[-1])
    expect(page.locator(".bridge-tags .front")).to_have_text(names[-1])
    press(page, "Previous page")
    expect(standings.last).to_have_text(names[-2])
    standings.last.click()
    expect(page.locator(".bridge-caption")).to_contain_text(names[-2])
    expect(page.locator(".bridge-tags li").filter(has_text=names[-2])).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight") <= 720

    room.watch(page).wait_for_selector(".bridge-tags li")
    for shown in (".bridge-arena", ".bridge-results"):
        for width, height in ((320, 568), (740, 360), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_selector(shown)
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert page.evaluate(_OVERFLOWING) == [], width
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        if shown == ".bridge-arena":
            room.command("end_round", round=1)


def test_an_overlay_recovers_in_silence_sounds_on_request_and_counts_down_the_finish(devices, hub):
    room = Room(hub)
    overlay, racer = devices.projector(reduced_motion="reduce"), devices.phone(reduced_motion="reduce")
    ace = Walker.without_browser(room, 0, "ace")
    room.join(racer, "bo")
    room.command("start_bridge", round=1, length=3, finish_window_s=90, **AT_ONCE)
    expect(racer.locator("body")).to_have_css("background-color", "rgb(7, 11, 26)")

    line = Line(overlay)
    overlay.add_init_script(_WATCH_OVERLAY)
    # The first keeps the page from starting at all, and the second fails only once the round is to be shown.
    for script in ("main.js", "board/track.js"):
        overlay.route(f"**/{script}", lambda route: route.abort())
    overlay.goto(f"{room.url}/overlay?sound=1")
    with overlay.context.expect_event("weberror"):
        overlay.unroute("**/main.js")
    overlay.unroute("**/board/track.js")
    expect(overlay.locator(".bridge-tags li")).to_have_text(["ace", "bo"], timeout=30_000)
    assert ["dynamically imported module" in fault for fault in devices.faults] == [True]
    devices.faults.clear()

    expect(racer.locator(".bridge-finish")).to_be_hidden()
    with line.cut():
        ace.walk_to(3)
    for page in (overlay, racer):
        expect(page.locator(".bridge-finish")).to_have_text(re.compile(r"^Ends in(90|[5-8]\d)$"))
        expect(page.locator(".bridge-finish")).to_be_in_viewport()
        expect(page.locator(".bridge-tags .front")).to_have_text("ace")
    assert overlay.evaluate("sessionStorage.noise") is None
    overlay.mouse.click(1, 1)
    overlay.wait_for_function("() => window.notes > 3")

    room.command("end_round", round=1)
    expect(racer.locator("body")).not_to_have_attribute("data-theme", "dark")


def test_the_policy_allows_the_one_inline_script_by_its_hash(hub):
    page = http.get(hub.url)
    [script] = re.findall(r"<script>(.*?)</script>", page.text, re.DOTALL)
    digest = b64encode(sha256(script.encode()).digest()).decode()
    assert page.headers["content-security-policy"].endswith(f"script-src 'self' 'sha256-{digest}'")
