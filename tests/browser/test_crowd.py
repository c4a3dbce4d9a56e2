"""Spectators who back a racer and cheer, as the racer, the overlay and the host see it."""

from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, live, press
from tests.browser.racing import Line, Walker
from tests.support.wire import AT_ONCE

# A cheer may be gone before a busy machine looks for it.
_NOTE_CHEERS = """(layer) => new MutationObserver(() => {
  if (layer.textContent) layer.dataset.shown = layer.textContent;
}).observe(layer, { childList: true, subtree: true })"""
_COUNT_LINES = "(words) => words.getClientRects().length"


def pick(page):
    return page.get_by_role("combobox", name="Back a racer")


def test_a_spectator_backs_a_racer_cheers_and_learns_who_won(hub, devices):
    room = Room(hub)
    racer = room.join(devices.phone(reduced_motion="reduce"), "Ann")
    winner = Walker.without_browser(room, 1, "Bo")
    Walker.without_browser(room, 2, "Cy")
    room.command("start_bridge", round=1, length=3, **AT_ONCE)
    fan = devices.phone(reduced_motion="reduce")
    line = Line(fan)
    room.watch(fan)
    backers = racer.locator(".bridge-pad .backers")

    pick(fan).select_option(label="Ann")
    expect(backers).to_have_accessible_name("1 backer")
    expect(pick(racer)).to_have_count(0)
    with line.cut():
        expect(backers).to_be_hidden()
    expect(backers).to_be_visible()
    fan.reload()
    expect(pick(live(fan))).to_have_value("p1")
    expect(fan.locator(".crowd-bar .backers")).to_have_accessible_name("1 backer")
    expect(fan.get_by_role("button", name="Celebrate")).to_be_in_viewport(ratio=1)
    assert_accessible(fan, ["light"])
    fan.set_viewport_size({"width": 568, "height": 320})
    track, bar = (fan.locator(part).bounding_box() for part in (".bridge-track", ".crowd-bar"))
    assert track["x"] + track["width"] <= bar["x"]

    overlay = room.watch(devices.projector(), "/overlay")
    for page in (overlay, racer):
        page.locator(".cheers").evaluate(_NOTE_CHEERS)
    press(fan, "On fire")
    expect(overlay.locator(".cheers")).to_have_attribute("data-shown", "🔥")
    expect(racer.locator(".cheers")).to_have_attribute("data-shown", "🔥×1")
    expect(overlay.locator(".cheer")).to_have_count(0)
    cheers, news = (overlay.locator(part).bounding_box() for part in (".cheers", ".bridge-news"))
    assert cheers["height"] > 200 and cheers["y"] + cheers["height"] <= news["y"]
    overlay.close()

    room.command("set_room", crowd=False)
    expect(pick(fan)).to_be_hidden()
    expect(backers).to_be_hidden()
    room.command("set_room", crowd=True)
    expect(backers).to_be_visible()

    pick(fan).select_option(label="Bo")
    press(racer, "Quit")
    press(racer, "Quit")
    pick(racer).select_option(label="Cy")
    winner.walk_to(3)
    room.command("set_room", crowd=False)
    room.command("end_round", round=1)
    expect(fan.locator(".bridge-results")).to_be_visible()
    expect(fan.locator(".pick-result")).to_be_hidden()
    room.command("set_room", crowd=True)
    expect(fan.locator(".pick-result", has_text="Your pick, Bo, won this round!")).to_be_visible()
    expect(racer.locator(".pick-result")).to_contain_text("Your pick, Cy, did not win")
    own_result = racer.locator(".bridge-results").get_by_text("You: ")
    expect(own_result).to_contain_text("Did not finish")
    room.command("remove_player", player="p1")
    expect(own_result).to_have_count(0)
    fan.set_viewport_size({"width": 320, "height": 568})
    logo, lobby = fan.locator(".top .logo"), fan.get_by_role("button", name="Lobby")
    assert lobby.bounding_box()["y"] <= logo.bounding_box()["y"]

    room.command("start_bridge", round=2, length=3, **AT_ONCE)
    expect(pick(fan)).to_have_value("")
    room.command("set_room", title="Championship")
    assert fan.locator("h1").get_by_text("Championship").evaluate(_COUNT_LINES) == 1
    assert fan.get_by_role("button", name="Join").bounding_box()["y"] <= logo.bounding_box()["y"]
    room.command("end_round", round=2)
    expect(lobby).to_be_visible()
    assert fan.locator("h1 span").evaluate(_COUNT_LINES) == 1
