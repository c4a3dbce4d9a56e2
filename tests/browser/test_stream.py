from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, press
from tests.browser.racing import Walker
from tests.support.wire import AT_ONCE, Wire

_OVERFLOWING = """() => [...document.querySelectorAll(
  ".bridge-name, .bridge-lanes li, .bridge-rows li, .bridge-feed li, .bridge-bar, .bridge-map, .bridge-tools"
)].filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.outerHTML)"""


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
        expect(overlay.locator(".bridge-lanes li")).to_have_text(["1  Rude1", "1  ace"])
        fallen = Walker(room, 0, token=rude.token).fall()
        news = f"Rude1 fell at step {len(fallen['trail'])}"
        expect(overlay.locator(".bridge-feed")).to_contain_text(news)

        screen = room.watch(devices.projector(), path="/screen")
        expect(screen.locator(".bridge-feed")).to_contain_text(news)
        screen.get_by_label("Follow").select_option(label="Rude1")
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
        expect(screen.locator(".bridge-replay .bridge-lanes li")).to_have_text(["(removed)", "ace"])
        assert_nowhere("Rude1", *pages)

        press(host, "Rematch")
        expect(overlay.locator(".bridge-lanes li")).to_have_text(["1  ace"])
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


def test_seventy_long_names_page_scroll_and_are_never_cut(devices, hub):
    room = Room(hub, long_names=True)
    names = [f"{'가나다라마바사아자차'[lane % 10] * 18}{lane:02}" for lane in range(70)]
    last = [Walker.without_browser(room, lane, name) for lane, name in enumerate(names)][-1]
    room.command("start_bridge", round=1, length=20, **AT_ONCE)
    last.walk_to(1)
    page = room.watch(devices.projector(), path="/screen")
    standings = page.locator(".bridge-standings bdi")
    expect(standings.first).to_have_text(names[-1])
    expect(page.locator(".bridge-crowd b").locator("visible=true")).to_have_text(["69", "1"])
    press(page, "Previous page")
    expect(standings.last).to_have_text(names[-2])
    standings.last.click()
    expect(page.locator(".bridge-caption")).to_contain_text(names[-2])
    expect(page.locator(".bridge-lanes .followed")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight") <= 720

    room.watch(page).wait_for_selector(".bridge-lanes li")
    for shown in (".bridge-arena", ".bridge-results"):
        for width, height in ((320, 568), (740, 360), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_selector(shown)
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert page.evaluate(_OVERFLOWING) == [], width
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        if shown == ".bridge-arena":
            room.command("end_round", round=1)
