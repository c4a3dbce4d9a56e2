"""Secret draws in the page: private looks, a screen passed round, slips, personal links and the reveal."""

import json
import re

from playwright.sync_api import expect

from tests.browser.fingers import Finger
from tests.browser.helpers import Room, assert_accessible, live, press
from tests.browser.ladders import STILL, button, id_of, outcomes, start

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", { get() { throw new Error("Blocked"); } })"""


def start_secret(room, names=()):
    start(room, names, fill="names", secret=True, label="Santa")


def personal_links(room):
    players = {player["id"]: player["name"] for player in room.state["players"]}
    keys = room.command("reserve_seats", players=list(players))["seat_keys"]
    return {players[player]: f"{room.url}#seat={key}" for player, key in keys.items()}


def shown_result(page):
    return page.locator(".secret-face strong")


def look(page):
    press(page, "See my result")
    return shown_result(page).inner_text()


def facts(page, name):
    return page.locator(".secret-looks li", has=page.get_by_text(name, exact=True)).locator("small")


def pairs(page):
    expect(page.locator(".ending-pairs")).to_be_visible()
    return dict(row.split(" → ") for row in page.locator(".ending-pairs li").all_text_contents())


def tell_lie(page):
    """Changes the result in each private answer on its way to the page."""

    def connect(socket):
        def relay(frame):
            messages = json.loads(frame)
            for message in messages:
                if message.get("outcome"):
                    message["outcome"]["result"] = message["outcome"]["name"]
            socket.send(json.dumps(messages))

        socket.connect_to_server().on_message(relay)

    page.route_web_socket(re.compile("/ws/"), connect)


def test_each_looks_in_private_and_the_reveal_checks_it(hub, devices):
    room = Room(hub)
    mina = room.join(devices.phone(**STILL), "mina")
    jun = devices.phone(**STILL)
    jun.add_init_script(BLOCK_STORAGE)
    tell_lie(jun)
    room.join(jun, "jun")
    screen = room.host(devices.projector(**STILL), path="/screen")
    start_secret(room, ["sol", "rude"])

    expect(facts(screen, "mina")).to_have_text("Not yet")
    expect(shown_result(mina)).to_have_count(0)
    drawn = look(mina)
    assert_accessible(mina)
    expect(facts(screen, "mina")).to_have_text("Looked")
    press(mina, "Cover it")
    expect(shown_result(mina)).to_have_count(0)
    mina.reload()
    assert look(mina) == drawn
    assert look(jun) == "jun"
    jun.reload()
    expect(screen.locator(".secret-everyone h2")).to_have_text("Looked so far: 2 of 4")
    expect(screen.locator(".secret-card")).to_have_count(0)

    press(mina, "Menu")
    press(mina, "Give up my seat")
    expect(mina.get_by_text("Without your seat you cannot see your result")).to_be_visible()
    press(mina, "Cancel")
    mina.keyboard.press("Escape")

    # The clicker asks, and no number of presses answers.
    screen.wait_for_function("(at) => Date.now() > at + 2100", arg=room.state["round"]["started_at"])
    screen.keyboard.press("Space")
    expect(screen.get_by_role("dialog", name="Reveal all")).to_be_visible()
    for key in ("Space", "PageDown", "PageDown", "Enter", "Space"):
        screen.keyboard.press(key)
    screen.keyboard.press("Escape")
    press(screen, "Cancel draw")
    expect(screen.get_by_text("Cancelling publishes every result")).to_be_visible()
    press(screen, "Keep it secret")
    assert room.state["round"]["status"] == "running"

    room.command("remove_player", player=id_of(room, "rude"))
    press(screen, "Reveal all")
    expect(screen.get_by_text("2 people have not looked yet.")).to_be_visible()
    press(screen, "Reveal all")
    shown = pairs(screen)
    truth = dict(outcomes(room))
    assert truth["mina"] == drawn
    masked = json.loads(json.dumps(truth).replace("rude", "(removed)"))
    assert shown == pairs(mina) == masked
    giver = next(name for name in masked if masked[name] == "mina")
    expect(mina.locator(".ending-foot strong")).to_have_text([masked["mina"], giver])
    expect(mina.locator("html")).to_have_attribute("data-verified", "true")
    assert "rude" not in mina.locator("main").text_content()
    expect(jun.get_by_role("alert").filter(has_text="this browser saw")).to_be_visible()
    press(mina, "Who looked")
    expect(facts(mina, "jun")).to_have_text("Looked")


def test_a_screen_is_passed_round_and_slips_are_printed(hub, devices):
    room = Room(hub)
    room.command("add_players", names=["ann", "bo", "cy", "di"])
    host = room.host_new_lobby(room.join(devices.phone(**STILL), "ed"))
    start_secret(room)
    own = look(host)
    host.evaluate("window.print = () => { window.printed = true }; null")
    press(host, "Pass this screen round")
    expect(shown_result(host)).to_have_count(0)
    step, finger = host.locator(".secret-turn .button"), Finger(host)

    def double_tap(label):
        expect(button(host, label)).to_be_enabled()
        finger.tap(step)
        finger.again()

    double_tap("I am ann: show it")
    told = {"ed": own, "ann": shown_result(host).inner_text()}
    double_tap("Cover and pass on")
    expect(button(host, "I am bo: show it")).to_be_enabled()
    expect(shown_result(host)).to_have_count(0)
    assert [(each["player"], each["by_host"]) for each in room.state["round"]["looks"]] == [
        ("p5", 0),
        ("p1", 1),
    ]
    assert_accessible(host, ["light"])
    host.keyboard.press("Escape")

    press(host, "Print slips")
    expect(host.get_by_text("Printing counts as your look")).to_be_visible()
    press(host, "Print 3 slips")
    host.wait_for_function("() => window.printed")
    expect(host.locator(".secret-slips")).to_be_hidden()
    host.emulate_media(media="print")
    expect(host.locator("main")).to_be_hidden()
    words = host.locator(".secret-slip strong").all_inner_texts()
    told |= zip(words[::2], words[1::2], strict=True)
    host.emulate_media(media="screen")
    press(host, "Print 3 slips")
    host.keyboard.press("Escape")
    expect(host.locator(".secret-slips")).to_have_count(0)
    expect(host.locator(".secret-looks small")).to_have_text(["Opened by the host"] * 4 + ["Looked"])

    press(host, "Cancel draw")
    press(host, "Cancel draw")
    expect(host.locator("html")).to_have_attribute("data-verified", "true")
    assert told == dict(outcomes(room))


def test_a_personal_link_is_the_only_way_to_a_reserved_name(hub, devices):
    room = Room(hub)
    room.command("add_players", names=["ann", "bo", "cy"])
    links = personal_links(room)
    start_secret(room)
    first, second = devices.phone(**STILL), devices.phone(**STILL)

    first.goto(links["ann"])
    drawn = look(first)
    assert first.url == room.url
    first.goto(links["bo"])
    expect(first.get_by_text("already joined as ann")).to_be_visible()

    room.ask_to_join(second, "bo")
    expect(second.get_by_text("“bo” has a personal link")).to_be_visible()
    expect(second.locator(".listed button")).to_have_count(0)
    second.goto(links["ann"][:-3])
    expect(second.get_by_text("This personal link does not work")).to_be_visible()

    room.command("change_code")
    second.goto(links["ann"])
    assert look(second) == drawn
    expect(first.get_by_text("Your seat is now on another device")).to_be_visible()
    expect(first.locator(".secret-card")).to_have_count(0)
    live(first.reload() and first)
    expect(facts(first, "ann")).to_contain_text("Looked from 2 devices · Seat released")
    expect(second.get_by_text("someone else may know it")).to_be_visible()

    room.command("release_seat", player="p1")
    expect(second.get_by_text("Open your personal link again")).to_be_visible()
    expect(shown_result(second)).to_have_count(0)

    # A host who opens someone's link takes nothing by that alone.
    room.host(first).goto(links["cy"])
    expect(button(first, "It is mine: take the seat")).to_be_visible()
    assert not any(player["claimed"] for player in room.state["players"])
    press(first, "It is mine: take the seat")
    expect(first.get_by_role("heading", name="For cy alone")).to_be_visible()

    # The wait is not the show, so a page that was closed during the reveal still has the ladder to play.
    is_watched = "(key) => 'watchedRound' in JSON.parse(localStorage.getItem(key))"
    assert not first.evaluate(is_watched, f"sadari:keys:{room.id}")
    room.command("reveal", round=1, all=True)
    pairs(first)
    assert first.evaluate(is_watched, f"sadari:keys:{room.id}")
    room.command("delete_room")
    for page in (first, second):
        expect(page.locator("main.ending")).to_be_visible()
        assert [key for key in page.evaluate("Object.keys(localStorage)") if room.id in key] == []
