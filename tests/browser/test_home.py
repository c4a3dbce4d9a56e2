"""The home page, and the rooms that a browser keeps."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.controls import PHONE, PROJECTOR, count_controls
from tests.browser.helpers import Room, assert_accessible, copied_by, live, press, roster, site
from tests.browser.ladders import CLASS, STILL, id_of, start

# The first release's home page had so many, all in the window: with Coffee or Stream chosen, and with Class.
FIRST_RELEASE = {"coffee": 13, "stream": 13, "class": 12}
# It had a link and a button for each recent room, up to five.
FIRST_RELEASE_PER_ROOM = 2


def controls(page):
    return max(count_controls(page, size)[1] for size in (PHONE, PROJECTOR))


def listed(page):
    return page.locator(".recent li b")


def room_of(page):
    return page.url.rpartition("/")[2]


def make_class(page, hub, title="", names=()):
    page.goto(site(hub))
    page.get_by_role("radio", name="Class").check()
    page.get_by_label("Name of the class").fill(title)
    press(page, "Make a room")
    if names:
        page.locator("[name=names]").fill("\n".join(names))
        press(page, "Add")
        expect(roster(page)).to_have_count(len(names))
    return live(page)


def open_rooms(page, hub, count):
    rooms = [Room(hub, title=f"Class {number}") for number in range(count)]
    for room in rooms:
        expect(room.host(page).get_by_role("heading", level=1)).to_contain_text("Class")
    page.goto(site(hub))
    return rooms


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_the_home_page_has_no_more_controls_than_the_first_release(devices, hub, locale):
    page = devices.phone(locale=locale)
    page.goto(site(hub))
    for use, most in FIRST_RELEASE.items():
        page.locator(f"[value={use}]").check()
        assert 10 < controls(page) <= most
    open_rooms(page, hub, 1)
    expect(listed(page)).to_have_count(1)
    assert controls(page) <= FIRST_RELEASE["coffee"] + FIRST_RELEASE_PER_ROOM


def test_three_classes_are_named_by_the_teacher_by_a_file_and_by_their_first_names(devices, hub):
    page = devices.projector(**STILL)
    make_class(page, hub, "8A science", CLASS[:5])
    make_class(page, hub)
    upload = {"name": "8B_maths (1).csv", "mimeType": "text/csv", "buffer": "\n".join(CLASS[5:10]).encode()}
    page.locator("[type=file]").first.set_input_files(upload)
    expect(page.get_by_role("heading", level=1)).to_have_text("8B maths")
    make_class(page, hub, names=CLASS[10:20])

    page.goto(site(hub))
    expect(listed(page)).to_have_text([f"{', '.join(CLASS[10:13])} +7", "8B maths", "8A science"])
    today = page.evaluate("new Date().toLocaleDateString('en', { month: 'short', day: 'numeric' })")
    expect(page.locator(".recent li .hint")).to_contain_text([today] * 3)
    assert_accessible(page)

    listed(page).first.click()
    press(page, "Class draw")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_be_focused()
    page.keyboard.type("8C art\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("8C art")
    page.go_back()
    expect(listed(page).first).to_have_text("8C art")


def test_one_link_moves_every_room_and_a_cut_one_says_what_is_missing(devices, hub):
    old, new = devices.projector(), devices.phone()
    rooms = open_rooms(old, hub, 6)
    titles = [f"Class {number}" for number in reversed(range(6))]
    expect(listed(old)).to_have_text(titles)
    press(old, "Move or forget")
    expect(old.get_by_text("Keep it private.")).to_be_visible()
    assert_accessible(old)
    link = copied_by(old, "Copy the private link")
    assert link.startswith(f"{site(hub)}/#")

    Room(hub, title="Own").host(new)
    new.goto(link[:-20])
    expect(new.get_by_role("alert").first).to_contain_text("1 more is missing")
    expect(listed(new)).to_have_text(["Own", *titles[:5]])
    expect(new).to_have_url(f"{site(hub)}/")
    new.get_by_label("Got a code?").fill(link)
    press(new, "Enter")
    expect(listed(new)).to_have_text(["Own", *titles])
    new.get_by_role("link", name="Class 0").click()
    expect(new.locator(".code")).to_have_text(f"{rooms[0].code[:4]} {rooms[0].code[4:]}")

    press(old, "Forget “Class 5”")
    press(old, "Forget “Class 5”")
    expect(listed(old)).to_have_text(titles[1:])


def test_a_roster_drawn_on_the_big_screen_is_offered_again_without_a_hidden_name(devices, hub):
    page, room = devices.projector(**STILL), Room(hub, title="8A")
    room.host(page, path="/screen")
    start(room, ["Rude", "Ana", "Bo", "Cy"])
    page.wait_for_function("() => localStorage['sadari:rosters']?.includes('Rude')")
    room.command("reveal", round=1, all=True)
    room.command("remove_players", players=[id_of(room, "Rude")], hide=True)
    page.wait_for_function("() => !localStorage['sadari:rosters'].includes('Rude')")
    press(make_class(page, hub), "8A: Ana, Bo, Cy")
    expect(roster(page)).to_have_text(["Ana", "Bo", "Cy"])


def test_a_room_that_is_gone_says_so_and_is_made_again_with_its_roster(devices, hub):
    page, room = devices.phone(), Room(hub, title="8A")
    room.command("add_players", names=CLASS)
    expect(roster(room.host(page, "class"))).to_have_count(len(CLASS))
    page.wait_for_function(f"() => localStorage['sadari:roster:{room.id}']")
    page.goto(f"{site(hub)}/fairness")
    room.command("delete_room")

    page.goto(site(hub))
    expect(page.locator(".recent .stamp")).to_have_text("expired")
    page.get_by_role("link", name="8A").click()
    expect(page.get_by_text("“8A” has expired")).to_be_visible()
    assert_accessible(page)
    press(page, "Make it again with these names")
    expect(roster(page)).to_have_text(CLASS)
    assert room_of(page) != room.id
    page.goto(site(hub))
    expect(listed(page)).to_have_text(["8A"])
    expect(page.locator(".recent .stamp")).to_have_text("host")


def kept_until(days):
    day = datetime.now(UTC) + timedelta(days=days)
    return re.compile(f"Kept until {day:%B} {day.day}, {day.year}")


def test_a_class_is_kept_for_a_term_and_its_host_can_make_that_a_year(devices, hub):
    page = make_class(devices.phone(timezone_id="UTC"), hub)
    press(page, "Host tools")
    expect(page.get_by_text(kept_until(180))).to_be_visible()
    page.get_by_label("Keep the room").select_option(label="A year")
    expect(page.get_by_text(kept_until(365))).to_be_visible()
    page.get_by_label("Keep the room").select_option(label="This server’s usual time")
    expect(page.get_by_text(kept_until(30))).to_be_visible()
    page.reload()
    press(page, "Host tools")
    expect(page.get_by_text(kept_until(30))).to_be_visible()


def test_a_room_says_that_a_waiting_draw_keeps_it_longer(devices, hub):
    room = Room(hub)
    room.command("set_room", keep_days=180)
    start(room, ["Ann", "Bo", "Cy", "Di"], fill="names", secret=True)
    page = room.host(devices.phone(timezone_id="UTC"))
    press(page, "Host tools")
    expect(page.get_by_text(kept_until(365))).to_contain_text("because a draw is waiting")


def test_a_second_browser_is_told_both_ways_back_to_a_seat(devices, hub):
    room = Room(hub)
    first, second = room.join(devices.phone(), "Mina"), room.ask_to_join(devices.phone(), "mina")
    expect(second.get_by_text("Your seat is in that browser")).to_be_visible()
    assert_accessible(second)
    press(first, "Menu")
    press(first, "Use my seat elsewhere")
    second.goto(copied_by(first, "Copy the private link"))
    expect(second.locator(".roster .solid bdi")).to_have_text("Mina")

    third = room.ask_to_join(devices.phone(), "Mina")
    expect(third.get_by_text("ask the host to release")).to_be_visible()
    room.command("release_seat", player=id_of(room, "Mina"))
    press(third, "Yes, I am Mina")
    expect(third.locator(".roster .solid bdi")).to_have_text("Mina")


def test_the_host_link_is_offered_after_a_first_draw_until_it_has_been_copied(devices, hub):
    page = devices.phone(**STILL)
    page.goto(site(hub))
    press(page, "Make a room")
    page.locator("[name=names]").fill("Ana,Bo")
    press(page, "Draw")
    assert "#host=" in copied_by(page, "Copy a host link")
    expect(page.locator(".host-link")).to_be_visible()
    page.evaluate("navigator.clipboard = { writeText: async () => {} }")
    press(page, "Copy a host link")
    expect(page.locator(".host-link")).to_be_hidden()


def test_the_code_box_takes_any_link_to_a_room(devices, hub):
    page, room = devices.phone(), Room(hub)
    for link, is_host in [(f"See {room.url}/rounds/1.", 0), (f"{room.url}#host={room.host_key}", 1)]:
        page.goto(site(hub))
        page.get_by_label("Got a code?").fill(link)
        press(page, "Enter")
        expect(live(page)).to_have_url(room.url)
        expect(page.get_by_role("button", name="Menu")).to_be_visible()
        expect(page.get_by_role("button", name="Host tools")).to_have_count(is_host)


def test_the_smallest_phone_shows_quick_ladder_without_scrolling(hub, devices):
    for locale in ("en-US", "ko-KR", "ja-JP"):
        page = devices.open(320, 568, locale=locale)
        page.goto(site(hub))
        expect(page.locator(".quick-start")).to_be_in_viewport(ratio=1)
