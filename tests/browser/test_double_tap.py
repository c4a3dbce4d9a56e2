"""The second tap comes only once the page has changed, which is the worst moment for it."""

import pytest
from playwright.sync_api import expect

from tests.browser.fingers import Finger
from tests.browser.helpers import Room, roster
from tests.browser.racing import Walker
from tests.support.processes import eventually
from tests.support.wire import AT_ONCE

by_touch_and_mouse = pytest.mark.parametrize("by", ["touch", "mouse"])

# Layouts change, so a test does not rely on one: it puts the control that must not act under the finger.
_MOVE_ONTO = """(control, { x, y, width, height }) => Object.assign(control.style, {
  position: "fixed", zIndex: 99, left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px`,
})"""
_NOTE_CLICKS = """(pad) => {
  window.heard = [];
  pad.onclick = ({ target }) => heard.push(target.closest("button").className);
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def double_tap(finger, first, second):
    first.scroll_into_view_if_needed()
    place = first.bounding_box()
    finger.tap(first)
    expect(second).to_be_visible()
    second.evaluate(_MOVE_ONTO, place)
    finger.again()


@by_touch_and_mouse
def test_draw_does_not_go_on_to_cancel_the_draw(devices, hub, by):
    room = Room(hub)
    room.command("add_players", names=["mina", "jk", "pobi"])
    page = room.host(devices.phone(), use="class")
    finger = Finger(page, by)
    expect(page.locator(".tickets")).to_be_visible()
    double_tap(finger, button(page, "Draw"), button(page, "Cancel draw"))
    expect(page.locator("dialog[open]")).to_have_count(0)

    finger.again(after_ms=600)
    expect(page.locator("dialog[open]")).to_have_count(1)
    finger.again()
    expect(page.locator("dialog[open]")).to_have_count(1)
    assert room.state["round"]["status"] == "running"


@by_touch_and_mouse
def test_rematch_makes_no_move(devices, hub, by):
    room = Room(hub)
    page = room.host_new_lobby(room.join(devices.phone(), "mina"))
    room.command("start_bridge", round=1, length=20, **AT_ONCE)
    room.command("end_round", round=1)
    mina = Walker(room, 0, page)
    double_tap(Finger(page, by), button(page, "Rematch"), mina.target("Up"))
    assert mina.step("D")["trail"] == "D"


@by_touch_and_mouse
def test_let_in_admits_one_name(devices, hub, by):
    room = Room(hub)
    room.command("set_room", approve_names=True)
    for name in ("mina", "rude", "jk"):
        room.command("join", token=name.ljust(22, "_"), code=room.code, name=name)
    page = room.host(devices.phone(), use="stream")
    page.get_by_role("button", name="3 waiting").click()
    finger = Finger(page, by)
    place = button(page, "Let in: mina").bounding_box()
    finger.tap(button(page, "Let in: mina"))
    expect(button(page, "Let in: mina")).to_have_count(0)
    button(page, "Let in: rude").evaluate(_MOVE_ONTO, place)
    finger.again()
    finger.again()
    button(page, "Let in: jk").press("Enter")
    expect(roster(page)).to_have_text(["mina", "jk"])


@by_touch_and_mouse
def test_quick_taps_on_controls_that_stay_all_count(devices, hub, by):
    room = Room(hub)
    page = room.join(devices.phone(), "mina")
    room.command("start_bridge", round=1, length=20, countdown_s=600)
    page.locator(".bridge-targets").evaluate(_NOTE_CLICKS)
    finger = Finger(page, by)
    finger.tap(button(page, "Up"), height=0.95)
    finger.again()
    finger.tap(button(page, "Down"), after_ms=100, height=0.05)
    finger.tap(button(page, "Retry"), after_ms=100)
    finger.tap(button(page, "Up"), after_ms=100)
    page.wait_for_function("() => heard.length === 5")
    assert [name.split()[2] for name in page.evaluate("heard")] == ["up", "up", "down", "retry", "up"]


def test_a_dialog_whose_code_is_on_its_way_opens_once(devices, hub):
    page, held = Room(hub).watch(devices.phone()), []
    page.route("**/room/menu.js", lambda route: held.append(route))
    finger = Finger(page)
    with page.expect_request("**/room/menu.js"):
        finger.tap(button(page, "Menu"))
    finger.again()
    eventually(lambda: page.title() and held, what="the request to be held")
    held[0].continue_()
    expect(page.locator("dialog[open]").first).to_be_visible()
    assert page.locator("dialog[open]").count() == 1
