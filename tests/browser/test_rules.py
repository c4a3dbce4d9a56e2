"""Setting up rules, a secret draw, a public draw and personal links."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.fingers import double_click
from tests.browser.helpers import Room, assert_accessible, copied_by, roster, site, topmost
from tests.browser.ladders import STILL, button, id_of, outcomes
from tests.support.processes import eventually
from tests.support.wire import http


def rules(page):
    return page.locator(".rule-list li p")


def press(page, name):
    """By keyboard, since a script's quick clicks on controls that move would count as double taps."""
    button(topmost(page), name).press("Enter")


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()


def says(page, text):
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def test_a_teacher_makes_rules_and_every_screen_says_what_they_do_to_the_odds(devices, hub):
    room = Room(hub)
    room.command("add_players", names=["Ann", "Bo", "Cy", "Di"])
    host = room.host(devices.phone(**STILL), use="class")
    guest = room.watch(devices.phone(**STILL))
    choose(host, "Teams")
    press(host, "Rules…")
    says(host, "Rules are public")
    for name in ("Ann", "Bo", "Ann", "Cy", "Bo", "Cy"):
        press(host, name)
    expect(rules(host)).to_have_count(3)
    assert_accessible(host)
    press(host, "Done")
    press(host, "Draw")
    expect(host.locator(".rule-button .error")).to_have_text(re.compile(r"without keeping \w+ and \w+ apart"))

    # Rules wait, over a reload too, while an order has no use for them.
    choose(host, "Order")
    says(guest, "Order · Equal odds")
    host.reload()
    press(host, "Rules…")
    expect(rules(host)).to_contain_text(["Not used by this set-up"] * 3)
    for pair in ("Bo and Cy", "Ann and Cy"):
        button(host, f"Remove: {pair} get different results").press("Enter")
    press(host, "Done")
    choose(host, "Teams")
    says(guest, "1 rule, equal odds")
    room.command("sit_out", player=id_of(room, "Bo"), out=True)
    expect(guest.locator(".preview").get_by_text("Equal odds", exact=True)).to_be_visible()
    room.command("sit_out", player=id_of(room, "Bo"), out=False)

    press(host, "Rules…")
    choose(host, "Spare someone")
    host.get_by_role("dialog").get_by_label("Result", exact=True).select_option("Team 2")
    double_click(button(host.get_by_role("dialog"), "Ann"), apart_ms=200)
    expect(rules(host)).to_have_text(["Ann and Bo get different results", "Ann does not get “Team 2”"])
    press(host, "Done")
    press(guest, "2 rules, unequal odds")
    expect(guest.locator(".rule-lines li")).to_have_count(2)
    expect(guest.get_by_text("Equal odds", exact=True)).to_be_hidden()
    guest.keyboard.press("Escape")

    press(host, "Draw")
    for start in (lambda: None, lambda: press(host, "Draw again")):
        start()
        press(host, "Reveal all")
        expect(button(host, "Draw again")).to_be_visible()
        assert {("Ann", "Team 1"), ("Bo", "Team 2")} <= set(outcomes(room))
    says(guest, "2 rules, unequal odds")
    for path in ("/screen", "/overlay", "/rounds/1"):
        guest.goto(room.url + path)
        says(guest, "2 rules, unequal odds")


def test_a_secret_santa_from_the_home_page_with_a_couple_and_personal_links(devices, hub):
    host = devices.phone(**STILL)
    host.goto(site(hub))
    choose(host, "Secret Santa")
    press(host, "Make a room")
    host.locator("[name=names]").fill("Ann, Bo, Cy, =Di")
    host.keyboard.press("Enter")
    expect(roster(host)).to_have_count(4)
    address = f"{hub.url}/api/rooms/{host.url.rsplit('/', 1)[1]}"

    def state():
        return http.get(address).json()["state"]

    host.evaluate(
        "navigator.share = async ({ text }) => { window.shared = text }; document.execCommand = () => false"
    )
    press(host, "Personal links…")
    press(host, "Share the link of Bo")
    eventually(lambda: host.evaluate("window.shared"))
    link = host.evaluate("shared").split()[-1]
    assert [player["name"] for player in state()["players"] if player["reserved"]] == ["Bo"]
    assert link.split("seat=")[1] not in host.content()
    lines = copied_by(host, "Copy everyone’s links").splitlines()
    assert (len(lines), lines[1], lines[3][:7]) == (4, f"2. Bo: {link}", "4. =Di:")
    assert_accessible(host)
    press(host, "Withdraw the link of Cy")
    press(host, "Withdraw")
    expect(host.locator("main .roster").get_by_label("has a personal link")).to_have_count(3)
    host.keyboard.press("Escape")

    press(host, "Rules…")
    press(host, "Ann")
    press(host, "Bo")
    expect(rules(host)).to_have_text(["Ann and Bo do not draw each other"])
    press(host, "Done")
    choose(host, "Order")
    eventually(lambda: "secret" not in state()["ladder"])
    choose(host, "Secret Santa")
    guest = devices.phone(**STILL)
    guest.goto(link)
    eventually(lambda: state()["players"][1]["claimed"])
    press(host, "Draw in secret")
    drawn = eventually(lambda: state()["round"])
    assert (drawn["secret"], drawn["outcomes"], len(drawn["rules"])) == (True, [], 6)


def test_a_coffee_room_starts_a_public_draw_or_a_secret_one_from_its_folded_options(devices, hub):
    room = Room(hub)
    room.command("add_players", names=list("abcd"))
    host = room.host(devices.phone(timezone_id="UTC", **STILL), use="coffee")
    host.get_by_text("Schedule, odds and more").click()
    press(host, "A draw nobody can steer…")
    says(host, "started without --beacon")
    now, time = datetime.now(UTC), host.get_by_label("Time of the draw")
    for ahead, refusal in ((None, "Enter a date"), (-1, "has passed"), (31, "at most 30 days")):
        time.fill(f"{now + timedelta(days=ahead):%Y-%m-%dT%H:%M}" if ahead else "")
        press(host, "Fix the list of 4 and the time")
        expect(time).to_have_accessible_description(re.compile(refusal))
    assert_accessible(host)
    wanted = (now + timedelta(days=1)).replace(second=0, microsecond=0)
    time.fill(f"{wanted:%Y-%m-%dT%H:%M}")
    press(host, "Fix the list of 4 and the time")
    drawn = eventually(lambda: room.state["round"])
    assert 0 <= drawn["beacon_at"] - wanted.timestamp() * 1000 < 3000

    room.command("end_round", round=1)
    press(host, "Another public draw…")
    expect(time).to_be_visible()
    host.keyboard.press("Escape")
    press(host, "Change set-up")
    host.get_by_text("Schedule, odds and more").click()
    press(host, "Secret Santa")
    expect(host.get_by_role("radio", name="Secret Santa")).to_be_focused()
    press(host, "Draw in secret")
    eventually(lambda: room.state["round"].get("secret"))
    room.command("reveal", round=2, all=True)
    expect(button(host, "Change set-up")).to_be_visible()
    expect(button(host, "Draw in secret")).to_be_hidden()


def test_with_no_repeats_someone_spared_never_has_a_turn_and_a_rule_waits_while_they_are_gone(devices, hub):
    room = Room(hub)
    room.command("add_players", names=list("abcd"))
    host = room.host(devices.phone(**STILL), use="coffee")
    host.get_by_text("Schedule, odds and more").click()
    host.get_by_label("No repeats").check()
    press(host, "Rules…")
    expect(host.get_by_role("dialog").get_by_role("option")).to_have_text(["☕️ Pays"])
    press(host, "d")
    press(host, "Done")
    expect(host.locator(".turns bdi")).to_have_text("a, b, c")
    press(host, "Draw")
    press(host, "Draw the next")
    host.get_by_role("button", name="Pick the last one").press("Enter")
    expect(button(host, "Start over and draw")).to_be_visible()
    assert sorted(room.state["picked"]) == [id_of(room, name) for name in "abc"]

    room.command("remove_players", players=[id_of(room, "d")])
    press(host, "Change set-up")
    says(host, "Equal odds")
    press(host, "Rules…")
    expect(rules(host)).to_have_text(re.compile("someone who left.*not on the list"))
    room.command("add_players", names=["d"])
    expect(rules(host)).to_have_text("d does not get “☕️ Pays”")
    eventually(lambda: room.state["ladder"]["never"] == [[id_of(room, "d"), "☕️ Pays"]])
