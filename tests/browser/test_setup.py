"""The lobby of a room that lasts: who is off, lanes, height, teams, bills, and draws without the host."""

import json
import subprocess

from babel.numbers import get_currency_precision
from playwright.sync_api import expect

from tests.browser.controls import PHONE, PROJECTOR, count_controls
from tests.browser.fingers import double_click
from tests.browser.helpers import Room, assert_accessible, press, roster
from tests.browser.ladders import CLASS, STILL, button, id_of, lanes, seat
from tests.support.processes import ROOT, eventually

# What the first release showed a Coffee host without a share sheet, alone and with three guests.
# On a phone, the last of them was below the window.
FIRST_RELEASE_CONTROLS = {1: 17, 4: 21}


def unfold(host):
    host.get_by_text("Schedule, odds and more").click()


def coffee(hub, names):
    room = Room(hub)
    room.command("add_players", names=names)
    room.command("set_ladder", results=["☕️ Pays", "Free"], height="auto", fill="last")
    return room


def assert_at_most(page, controls):
    for size, below in ((PHONE, 1), (PROJECTOR, 0)):
        in_window, on_page = count_controls(page, size)
        assert 10 < in_window <= controls - below
        assert on_page <= controls


def test_a_coffee_host_sees_no_more_controls_than_in_the_first_release(devices, hub):
    room = Room(hub)
    host = room.host(devices.phone(), use="coffee")
    press(host, "Join")
    host.get_by_label("Your name").fill("Mina")
    host.keyboard.press("Enter")
    expect(host.locator(".lanes li")).to_have_count(1)
    for control in (host.get_by_label("Height, in rows"), host.get_by_role("radio", name="My own")):
        expect(control).to_be_visible()
    assert_at_most(host, FIRST_RELEASE_CONTROLS[1])

    for name in "abc":
        seat(room, name)
    expect(roster(host)).to_have_count(4)
    assert_at_most(host, FIRST_RELEASE_CONTROLS[4])


def test_one_tap_sits_someone_out_and_everyone_sees_who_is_in(devices, hub):
    room = coffee(hub, list("abc"))
    host, guest = room.host(devices.phone(**STILL), use="coffee"), room.join(devices.phone(**STILL), "Joe")
    double_click(button(host, "b"), apart_ms=300)
    press(guest, "I’m off")
    for page in (host, guest):
        expect(page.get_by_role("heading", name="2 in, 2 off")).to_be_visible()
        expect(page.locator(".roster .off bdi")).to_have_text(["b", "Joe"])
        expect(page.locator(".tickets li")).to_have_text(["☕️ Pays", "Free"])
    expect(guest.get_by_role("heading", name="You’re off.")).to_be_visible()
    assert_accessible(host)

    press(host, "a")
    expect(host.get_by_role("heading", name="1 in, 3 off")).to_be_visible()
    press(host, "Draw")
    expect(host.get_by_text("Not enough players are in")).to_be_visible()
    button(host, "a off").press("Enter")
    expect(host.locator("#announcer")).to_contain_text("a is in.")
    press(host, "Draw")
    expect(guest.locator("#announcer")).to_contain_text("You are off, so you are not in this draw.")
    drawn = room.state["round"]
    assert (drawn["names"], drawn["label"], drawn["status"]) == (["a", "c"], "", "finished")

    press(guest, "I’m back in")
    press(host, "Draw again")
    expect(lanes(guest)).to_have_text(["a", "c", "Joe"])
    assert room.state["round"]["auto_reveal"]


def test_players_pick_their_lanes_unless_the_ladder_is_classic(devices, hub):
    room = coffee(hub, list("ab"))
    guest = room.join(devices.open(320, 568, **STILL), "Joe")
    host = room.host(devices.projector(**STILL))
    other = seat(room, "Ann")
    room.command("pick_lane", token=other, lane=1)
    expect(button(guest, "Lane 2: Ann")).to_be_disabled()
    button(guest, "Lane 1").dblclick()
    expect(guest.get_by_text("Lane 1 is yours.")).to_be_visible()
    expect(host.locator(".lanes bdi")).to_have_text(["Joe", "Ann", "", ""])
    assert_accessible(guest)

    unfold(host)
    host.get_by_role("radio", name="Classic").check()
    expect(guest.locator(".lanes button")).to_have_count(0)
    expect(guest.locator(".lanes bdi")).to_have_text([""] * 4)
    host.get_by_role("radio", name="Fair").check()
    expect(button(guest, "Lane 1: Joe")).to_be_visible()
    press(host, "Draw")
    expect(lanes(guest)).to_have_text(["Joe", "Ann", "a", "b"])


def test_the_height_and_groups_of_four_follow_the_roster(devices, hub):
    room = Room(hub)
    host = room.host(devices.projector(**STILL), use="class")
    height = host.get_by_label("Height, in rows")
    host.get_by_role("radio", name="Teams").check()
    host.get_by_role("radio", name="By size").check()
    expect(height).to_have_attribute("placeholder", "12")
    height.fill("9")
    expect(host.get_by_text("Teams · Equal odds · 9 rows")).to_be_visible()
    height.fill("")
    unfold(host)
    host.get_by_label("What it is for").fill("Lab")
    expect(host.get_by_text("Lab · Equal odds · 12 rows")).to_be_visible()
    room.command("add_players", names=CLASS)
    host.reload()
    expect(height).to_have_attribute("placeholder", "70")
    expect(host.get_by_label("How many in each?")).to_have_value("4")
    expect(host.locator(".tickets li")).to_have_text([f"Team {n} ×{4 if n < 9 else 3}" for n in range(1, 10)])

    room.command("sit_out", player=id_of(room, CLASS[0]), out=True)
    room.command("remove_players", players=[id_of(room, name) for name in CLASS[1:3]])
    press(host, "Draw")
    drawn = eventually(lambda: room.state["round"])
    assert (drawn["height"], drawn["label"], drawn["auto_reveal"]) == (64, "Lab", False)
    assert sorted(drawn["results"]) == sorted([f"Team {number}" for number in range(1, 9)] * 4)


def test_a_bill_is_read_as_typed_previewed_and_split(devices, hub):
    room = coffee(hub, list("abcd"))
    host, viewer = room.host(devices.phone(locale="en-GB", **STILL)), room.watch(devices.phone())
    host.get_by_role("radio", name="Split a bill").check()
    total, currency = host.get_by_label("Total"), host.get_by_label("Currency")
    expect(currency).to_have_value("GBP")
    refusals = {
        "": "Enter the total first.",
        "lots": "cannot be read",
        "1.234": "decimals",
        "0.03": "too small",
    }
    for typed, refusal in refusals.items():
        total.fill(typed)
        button(host, "Draw").press("Enter")
        expect(host.locator(".field .error", has_text=refusal)).to_be_visible()
        expect(total).to_have_value(typed)
    assert room.state["round"] is None

    total.fill("$52.30")
    expect(viewer.get_by_text("$52.30 between 4")).to_be_visible()
    currency.select_option("EUR")
    expect(viewer.get_by_text("€52.30 between 4")).to_be_visible()
    total.fill("4만8천원")
    expect(viewer.get_by_text("₩48,000 between 4")).to_be_visible()
    host.reload()
    expect(total).to_have_value("48,000")
    expect(currency).to_have_value("KRW")
    assert_accessible(host, schemes=["light"])
    shares = viewer.locator(".tickets li").all_text_contents()
    press(host, "Draw")
    drawn = eventually(lambda: room.state["round"])
    assert (drawn["results"], sum(drawn["amounts"]), drawn["label"]) == (shares, 48_000, "Bill")
    room.command("set_schedule", at=host.evaluate("Date.now()") + 3_600_000)
    press(host, "Reveal all")
    expect(host.get_by_text("The schedule will split a bill again")).to_be_visible()


def test_fridays_bill_gives_way_to_coffee_where_members_draw(devices, hub):
    room = coffee(hub, list("ab"))
    member = seat(room, "c")
    room.command("set_room", members_start=True)
    room.command("sit_out", player=id_of(room, "b"), out=True)
    room.command(
        "set_ladder",
        results=["☕️ Pays", "Free"],
        fill="last",
        height="auto",
        never=[[id_of(room, "a"), "☕️ Pays"]],
    )
    guest = room.join(devices.phone(**STILL), "Joe")
    room.command("start_ladder", round=1, auto_reveal=True)
    expect(guest.get_by_text("Not in this draw: b (off)")).to_be_visible()
    host = room.host(devices.phone(**STILL), use="coffee")
    press(host, "Change set-up")
    host.get_by_role("radio", name="Split a bill").check()
    expect(guest.get_by_text("The next draw is still being set up.")).to_be_visible()
    expect(host.get_by_text("the room goes back to “One pays”")).to_be_visible()
    host.get_by_label("Total").fill("60")
    eventually(lambda: room.state["ladder"]["bill"])
    room.command("start_ladder", token=member, round=2)

    for page in (host, guest):
        expect(page.locator(".ending-box")).to_contain_text("$60.00")
        expect(button(page, "Draw “Coffee”")).to_be_visible()
        # A round that was left for the lobby would stay up for a while too, but not over a reload.
        page.reload()
        expect(page.locator(".ending-box")).to_contain_text("$60.00")
    press(guest, "Draw “Coffee”")
    eventually(lambda: room.state["round"]["number"] == 3)
    assert room.state["round"]["results"] == ["☕️ Pays", "Free", "Free"]
    assert room.state["round"]["rules"] == ["never:0:0"]
    expect(host.locator(".ending-box")).to_contain_text("Pays")
    press(host, "Change set-up")
    expect(host.get_by_role("radio", name="One pays")).to_be_checked()


def test_the_page_and_the_hub_agree_on_each_currency_s_decimals():
    script = """const { CURRENCIES, decimalsOf } = await import("./web/src/ui/currencies.js");
    console.log(JSON.stringify(CURRENCIES.map((code) => [code, decimalsOf(code)])));"""
    page = dict(json.loads(subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=ROOT)))
    assert page["KRW"] == 0
    assert page == {code: get_currency_precision(code) for code in page}


def test_a_member_starts_a_draw_and_the_next_once_the_host_allows_it(devices, hub):
    room = coffee(hub, list("ab"))
    guest, host = room.join(devices.phone(**STILL), "Joe"), room.host(devices.projector())
    expect(guest.locator(".tickets")).to_be_visible()
    expect(button(guest, "Draw")).to_have_count(0)
    unfold(host)
    host.get_by_role("checkbox", name="Any member can start").check()
    expect(guest.get_by_text("Anyone can start.")).to_be_visible()
    host.close()
    button(guest, "Draw").dblclick()
    press(guest, "Draw again")
    eventually(lambda: room.state["round"]["number"] == 2)
    assert room.state["round"]["status"] == "finished"
    expect(button(guest, "Draw again")).to_be_visible()
    expect(guest.get_by_role("button", name="Again without")).to_have_count(0)


def test_a_schedule_is_set_refused_clearly_and_counted_down_for_everyone(devices, hub):
    room = coffee(hub, list("ab"))
    host = room.host(devices.phone(timezone_id="Asia/Seoul"), use="coffee")
    viewer = room.watch(devices.phone(timezone_id="Europe/Paris", **STILL))
    unfold(host)
    press(host, "Draw at a set time…")
    host.get_by_label("Time", exact=True).fill("12:50")
    for day in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday"):
        host.get_by_label(day).uncheck()
    press(host, "Save")
    expect(host.get_by_text("Choose at least one day.")).to_be_visible()
    host.get_by_label("Friday").check()
    host.get_by_label("Time zone").fill("Asia/Seul")
    press(host, "Save")
    expect(host.get_by_text("That time zone is not known.")).to_be_visible()
    assert_accessible(host, schemes=["light"])
    host.get_by_role("radio", name="Once").check()
    host.get_by_label("Date and time").fill("2020-01-01T12:00")
    press(host, "Save")
    expect(host.get_by_text("That time has passed.")).to_be_visible()
    assert room.state["schedule"] is None

    host.get_by_role("radio", name="Every week").check()
    host.get_by_label("Time zone").fill("Asia/Seoul")
    press(host, "Save")
    expect(viewer.get_by_text("every Fri at 12:50 (Asia/Seoul)")).to_be_visible()
    press(host, "Draw")
    expect(viewer.locator(".ladder-round").get_by_role("timer")).to_contain_text("Next draw in")
    press(host, "Change set-up")
    unfold(host)
    press(host, "Change the schedule…")
    press(host, "Remove the schedule")
    expect(viewer.get_by_role("timer")).to_have_count(0)


def test_a_scheduled_draw_that_lacks_players_says_so(devices, hub):
    room = coffee(hub, ["a"])
    viewer = room.watch(devices.phone())
    room.command("set_schedule", at=viewer.evaluate("Date.now()") + 2000)
    expect(viewer.get_by_text("was skipped: too few players were in.")).to_be_visible()
    assert_accessible(viewer, schemes=["light"])
