"""An honest round never raises the alarm, and the page claims no more than it has checked."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, live, press, site
from tests.browser.ladders import STILL, rows, start
from tests.browser.racing import Line, Walker
from tests.browser.saving import copied
from tests.support.processes import SADARI, HubServer, eventually
from tests.support.wire import AT_ONCE

IN = "This device's own number is in the round."
OUT = "The round has no number that this device is known to have added."


def stored_nonces(room):
    return sum(event["type"] == "contributed" for event in room.read("/events?after=0")["events"])


def wait_for_nonce(page, room, count=1):
    """Until the hub has stored so many in all, and the page knows that its own is among them."""
    page.wait_for_function(f"() => localStorage['sadari:seen:{room.id}']?.includes('stored')")
    eventually(lambda: stored_nonces(room) == count, what=f"{count} nonces")


def seated(room, devices):
    page = devices.phone(**STILL)
    line = Line(page)
    wait_for_nonce(room.join(page, "mina"), room)
    return page, line


def claim(room, page):
    room.ask_to_join(page, "mina")
    press(page, "Yes, I am mina")
    expect(page.locator("html")).to_have_attribute("data-seated", "true")


def draw(room):
    start(room, ["jun", "sam"])
    room.command("reveal", round=1, all=True)


def assert_holds(page, note):
    press(page, "✓ Checked in this browser")
    page.get_by_role("link", name="See the whole check").click()
    assert_details_hold(page, note)


def assert_details_hold(page, note):
    expect(page.locator(".fairness-verdict")).to_have_attribute("data-holds", "true")
    expect(page.locator("[data-step=seen]")).to_contain_text(note)


def test_a_seat_that_is_released_and_claimed_on_another_device(hub, devices):
    room, new = Room(hub), devices.phone(**STILL)
    old, _ = seated(room, devices)
    room.command("release_seat", player="p1")
    expect(old.locator("html")).to_have_attribute("data-seated", "false")
    claim(room, new)
    wait_for_nonce(new, room, 2)
    draw(room)
    assert_holds(old, OUT)
    assert_holds(new, IN)
    assert_accessible(old)


@pytest.mark.parametrize("how", ["released", "left"])
def test_a_device_that_takes_a_seat_again_is_in_the_draw_again(hub, devices, how):
    room = Room(hub)
    page, _ = seated(room, devices)
    token = json.loads(page.evaluate(f"localStorage['sadari:keys:{room.id}']"))["token"]
    if how == "released":
        room.command("release_seat", player="p1")
    else:
        room.command("leave", token=token)
    expect(page.locator("html")).to_have_attribute("data-seated", "false")
    claim(room, page) if how == "released" else room.join(page, "mina")
    wait_for_nonce(page, room, 2)
    draw(room)
    assert_holds(page, IN)


def test_a_release_while_the_phone_was_offline(hub, devices):
    room = Room(hub)
    page, line = seated(room, devices)
    with line.cut():
        room.command("release_seat", player="p1")
        draw(room)
    assert_holds(page, OUT)


def test_a_release_while_the_tab_was_closed(hub, devices):
    room = Room(hub)
    page, _ = seated(room, devices)
    page.goto("about:blank")
    room.command("release_seat", player="p1")
    draw(room)
    page.goto(f"{room.url}/rounds/1")
    assert_details_hold(page, OUT)
    assert_holds(room.watch(page), OUT)


def test_a_nonce_that_was_acknowledged_but_came_second(hub, devices):
    room, page, token = Room(hub), devices.phone(**STILL), "t" * 32
    room.command("join", token=token, code=room.code, name="mina")
    room.command("contribute", token=token, commitment=room.state["commitment"], nonce="0" * 32)
    page.goto(site(hub))
    page.evaluate(
        "([key, keys]) => (localStorage[key] = keys)",
        [f"sadari:keys:{room.id}", json.dumps({"token": token})],
    )
    room.watch(page).wait_for_function(f"() => localStorage['sadari:seen:{room.id}']?.includes('nonce')")
    draw(room)
    assert_holds(page, OUT)


def test_a_hub_that_swaps_a_nonce_is_caught_though_the_overlay_is_open_too(hub, devices):
    room, page, other = Room(hub), devices.phone(**STILL), "0" * 32

    def swap(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda sent: server.send(re.sub(r'(?<="nonce":")\w+', other, sent)))

    page.route_web_socket("**/ws/*", swap)
    wait_for_nonce(room.join(page, "mina"), room)
    room.watch(page.context.new_page(), "/overlay")
    page.bring_to_front()
    draw(room)
    expect(page.get_by_role("alert").filter(has_text="fails")).to_contain_text(
        f"The record gives the random number of mina’s device as “{other}”"
    )


def test_a_restore_with_one_phone_watching_and_one_closed(devices, tmp_path):
    def sadari(*words):
        subprocess.run(
            [SADARI, *words, tmp_path / "backup", "--data", tmp_path / "rooms.sqlite3"], check=True
        )

    with HubServer(tmp_path) as hub:
        room = Room(hub)
        closed, _ = seated(room, devices)
        watching = room.join(devices.phone(**STILL), "ann")
        wait_for_nonce(watching, room, 2)
        closed.goto("about:blank")
        race = Room(hub)
        ace = Walker.without_browser(race, 0, "ace")
        Walker.without_browser(race, 1, "slow")
        race.command("start_bridge", round=1, length=3, **AT_ONCE)
        ace.walk_to(3)
        coffee = Room(hub)
        start(coffee, ["jun", "sam"], ["Pays", "Free"], "last")
        sadari("backup")
        coffee.command("reveal", round=1, all=True)
        table = coffee.watch(devices.phone(**STILL))
        expect(table.locator(".ending-sheet")).to_be_visible()
        assert "Cancelled" not in copied(table)[1]
        race.command("end_round", round=1)
        podiums = [race.watch(devices.phone(**STILL), path) for path in ("", "/overlay")]
        for page in podiums:
            expect(page.get_by_role("heading", name="ace wins!")).to_be_visible()
        expect(podiums[0].locator("html")).to_have_attribute("data-verified", "true")
        start(room, ["lost"])
        room.command("end_round", round=1)
        expect(watching.get_by_text("Checked in this browser")).to_be_visible()
        hub.stop()
        sadari("restore", "--replace")
        hub.start()
        # The backup had the race running, so the win is undone on screens that already show it.
        for page in podiums:
            page.evaluate("dispatchEvent(new Event('online'))")
            expect(page.get_by_role("heading", name="Nobody wins a cancelled round")).to_be_visible()
            expect(page.locator(".bridge-podium li")).to_have_count(0)
        expect(podiums[0].get_by_text("Checked in this browser")).to_be_visible()
        podiums[0].goto(f"{race.url}/history")
        expect(podiums[0].locator("[data-status=cancelled]")).not_to_contain_text("ace")
        table.evaluate("dispatchEvent(new Event('online'))")
        expect(table.locator(".ending-sheet")).to_be_hidden()
        assert "Cancelled" in copied(table)[1]
        for page in (*podiums, table):
            page.close()
        watching.evaluate("dispatchEvent(new Event('online'))")
        wait_for_nonce(live(watching), room, 3)
        draw(room)
        # The round that was lost stays up until then, with a mark of its own.
        expect(rows(watching)).to_have_count(4)
        assert_holds(watching, IN)
        room.watch(closed).get_by_role("button", name="Checked, with a note").click()
        expect(closed.get_by_role("dialog")).to_contain_text("had seen another seal")
        closed.get_by_role("link", name="See the whole check").click()
        expect(closed.locator(".fairness-verdict")).to_contain_text("had seen another seal")
        assert_details_hold(closed, "Not checked")
