"""A phone with WebKit hosts both games from the home page, and opens every other page."""

import time

import msgspec

from tests.browser.racing import BETWEEN_TAPS_MS, OTHER
from tests.support.processes import eventually
from tests.support.rounds import ladder_round
from tests.support.wire import http
from tests.webkit.driver import ENTER, open_webkit

CHECKED = "Checked in this browser"
SIDES = {"U": "up", "D": "down"}
SPARE_HEIGHT = """const box = document.querySelector(arguments[0]);
return Math.round(box.getBoundingClientRect().bottom - box.lastChild.getBoundingClientRect().bottom)"""


def make_room(page, hub, use):
    """Returns the room's address once its host, Mina, is seated."""
    page.goto(hub.url)
    page.click(".uses label", use)
    page.type(".card [name=name]", "Mina")
    page.press("Make a room")
    page.wait_for_text("Mina", "main .roster")
    return page.run("return location.href")


def read(address):
    return http.get(address.replace("/r/", "/api/rooms/")).json()


def assert_shows_draw(page, record):
    [payer] = [outcome["name"] for outcome in record["outcomes"] if outcome["result"] != "Free"]
    if record["redraw_of"]:
        page.wait_for_text(f"Redraw of round {record['redraw_of']}")
    page.wait_for_text(CHECKED)
    assert page.texts(".ending-sheet li") == [payer]
    assert_fits(page)
    page.click(".proof button")
    page.wait_for_text(record["fingerprint"][:4], "dialog")
    page.click("dialog [aria-label=Close]")
    page.press("Show ladder")
    page.scroll_to(".ladder-results")
    rows = {row.replace(" (you)", "") for row in page.texts(".ladder-list li")}
    assert rows == {f"{outcome['name']} {outcome['result']}" for outcome in record["outcomes"]}
    assert_fits(page)


def assert_fits(page):
    assert page.run("return document.documentElement.scrollWidth <= innerWidth")


def ended_round(room, number):
    def record():
        round = read(room)["state"]["round"]
        return round and (round["number"], round["status"]) == (number, "finished") and round

    return eventually(record, what=f"round {number} to finish")


def assert_other_pages_open(page, room, number, result, name="Mina"):
    """`result` selects where the game's replay shows `name`."""
    for path, selector, text in [
        ("/screen", "body", CHECKED),
        ("/overlay", "main", name),
        ("/history", ".history-list", f"Round {number}"),
        (f"/rounds/{number}", ".fairness-verdict", "This round holds."),
    ]:
        page.goto(room + path)
        page.wait_for_text(text, selector)
        assert_fits(page)
    page.scroll_to(result)
    page.wait_for_text(name, result)
    page.wait_for_text("✓ Holds", "[data-step=seen]")


def test_it_hosts_coffee_twice_in_a_row(hub, phone, tmp_path):
    room = make_room(phone, hub, "Coffee")
    phone.run("navigator.share = async ({ text }) => { window.shared = text }")
    phone.press("Share the link")
    with open_webkit(tmp_path, 320, 640) as guest:
        guest.goto(eventually(lambda: phone.run("return window.shared"), what="the link"))
        guest.type(".join [name=name]", f"Joe{ENTER}")
        phone.wait_for_text("Joe", "main .roster")
        for number, button in enumerate(("Draw", "Draw again"), 1):
            phone.press(button)
            record = ended_round(room, number)
            assert record["names"] == ["Mina", "Joe"]
            for page in (phone, guest):
                assert_shows_draw(page, record)
        assert all(record["nonces"])
        assert guest.faults == []
    assert_other_pages_open(phone, room, 2, ".ladder-ending", "Pays")
    phone.goto(room)
    phone.press("Change set-up")
    phone.find(".presets")
    assert phone.run(SPARE_HEIGHT, ".presets") == 0
    phone.click("summary")
    phone.press("A draw nobody can steer…")
    phone.press("Fix the list of 2 and the time")
    phone.find(".public-post")
    assert phone.run("return scrollY") == 0


def test_it_races_to_the_podium(hub, phone):
    room = make_room(phone, hub, "Stream")
    phone.press("Start the race")
    known = ""

    def racer():
        return read(room)["state"]["round"]["racers"][0]

    phone.wait_for_text("Step 1 of")
    while (before := racer())["status"] != "crossed":
        if before["status"] == "fallen":
            phone.click(".bridge-targets .retry")
        else:
            step = before["position"]
            side = known[step : step + 1] or "U"
            phone.wait_for_text(f"Step {step + 1} of", ".bridge-pad")
            # Sooner than this, a second tap on one side counts as a double tap.
            time.sleep(BETWEEN_TAPS_MS / 1000)
            phone.click(f".bridge-targets .{SIDES[side]}")
        after = eventually(lambda: (now := racer()) != before and now, what="the tap to count")
        if before["status"] == "walking" and step == len(known):
            known += OTHER[side] if after["status"] == "fallen" else side
    phone.wait_for_text("Mina wins!")
    phone.wait_for_text(CHECKED)
    assert ended_round(room, 1)["layouts"] == [known]
    assert_fits(phone)
    assert_other_pages_open(phone, room, 1, ".bridge-results")


def test_it_checks_a_file(hub, phone, tmp_path):
    record = tmp_path / "round.json"
    record.write_bytes(msgspec.json.encode(ladder_round(["가람", "Sam"], ["꽝", "당첨"])))
    phone.goto(f"{hub.url}/fairness")
    phone.type("[type=file]", str(record))
    phone.wait_for_text("This round holds.")
    phone.scroll_to(".ladder-ending")
    phone.wait_for_text("가람", ".ending-sheet")
    assert_fits(phone)
