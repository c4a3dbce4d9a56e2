"""How a draw ends, and what a screen shows and withholds until then."""

import re
from email.utils import formatdate

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, roster
from tests.browser.ladders import CLASS, STILL, button, id_of, outcomes, rows, start
from tests.support.processes import eventually

PAYS = {"results": ["☕️ Pays", "Free"], "fill": "last"}
WINS = {"results": ["🎉 Wins", "🎉 Wins", "No luck"], "fill": "last"}
OTHERS = ["jun", "sam", "ann", "bo", "kim"]

# No path arrives while animation frames are held, however slow the test is.
HOLD_FRAMES = """(() => {
  const [request, held] = [requestAnimationFrame, []];
  window.requestAnimationFrame = (callback) => held.push(callback);
  window.releaseFrames = () => {
    window.requestAnimationFrame = request;
    for (const callback of held) request(callback);
  };
})()"""
# Notes every text that the controls and the caption have while no path has arrived.
NOTE_TEXTS = """() => {
  window.texts = new Set();
  const note = () => document.querySelector(".ladder-names > :is([data-state=landed], [data-state=prize])")
    || texts.add(document.querySelector(".ladder-bar").innerText);
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def shown(page):
    return page.locator(".ending-sheet li")


def own_result(page):
    return page.locator(".ladder-own:visible strong")


def holders(room, result):
    return [name for name, got in outcomes(room) if got == result]


def run(room, number=1, **setup):
    if setup:
        room.command("set_ladder", height=12, **setup)
    room.command("start_ladder", round=number, auto_reveal=True)


def tell_time(socket, now):
    socket.connect_to_server().on_message(
        lambda frame: socket.send(re.sub(r'"now":\d+', f'"now":{now}', frame))
    )


def arrive_after(page, room, ms):
    """Opens the invitation so long after the round's start. Socket and snapshot both tell the time."""
    now = room.state["round"]["started_at"] + ms
    date = {"date": formatdate(now / 1000, usegmt=True)}
    page.route_web_socket("**/ws/*", lambda socket: tell_time(socket, now))
    page.route(f"**/api/rooms/{room.id}*", lambda route: route.fulfill(json=room.read(), headers=date))
    page.goto(room.link)


def held_phone(devices):
    page = devices.phone(**STILL)
    page.add_init_script(HOLD_FRAMES)
    return page


def test_the_payer_fills_every_screen_and_a_guest_sees_their_own_result(hub, devices):
    room = Room(hub)
    phone, wall = room.join(devices.phone(**STILL), "mina"), devices.projector(**STILL)
    room.command("add_players", names=OTHERS)
    run(room, **PAYS, label="Friday coffee")
    [payer] = holders(room, "☕️ Pays")

    expect(shown(phone)).to_have_text([payer])
    expect(own_result(phone)).to_have_text(dict(outcomes(room))["mina"])
    expect(phone.get_by_role("heading", name="Friday coffee")).to_be_visible()
    expect(phone.locator(".ladder-board")).to_be_hidden()
    assert_accessible(phone)
    button(phone, "Show ladder").tap()
    expect(phone.locator(".ladder-board")).to_be_visible()
    expect(rows(phone).first).to_be_visible()
    expect(own_result(phone)).to_have_count(1)

    for path in ("/screen", "/overlay", "/rounds/1"):
        wall.goto(room.url + path)
        expect(shown(wall)).to_have_text([payer])
        assert shown(wall).locator("bdi").bounding_box()["height"] > 720 / 7
    room.watch(wall, "/overlay")
    room.command("remove_player", player=id_of(room, payer))
    expect(shown(wall)).to_have_text(["(removed)"])


def test_an_order_teams_and_a_bill_each_end_in_their_own_way(hub, devices):
    room = Room(hub)
    page = room.join(devices.phone(**STILL), "mina")
    room.command("add_players", names=OTHERS)

    run(room, results=[], fill="numbers")
    expect(shown(page)).to_have_text([f"{place} {holders(room, place)[0]}" for place in "123456"])

    page.keyboard.press("Shift")
    run(room, 2, results=["Team 1", "Team 2"], fill="cycle")
    cards = page.locator(".ending-teams section")
    expect(cards.locator("h2")).to_have_text(["Team 1", "Team 2"])
    for card, team in zip(cards.all(), ["Team 1", "Team 2"], strict=True):
        expect(card.locator("li")).to_have_text(holders(room, team))
    expect(page.locator(".ending-sheet [aria-current]")).to_have_text("mina")
    assert_accessible(page)

    page.keyboard.press("Shift")
    run(room, 3, results=[], bill={"total": 84000, "currency": "KRW", "locale": "ko-KR"})
    expect(page.get_by_role("heading", name="Total ₩84,000")).to_be_visible()
    by_share = sorted(outcomes(room), key=lambda pair: -int(pair[1][1:].replace(",", "")))
    expect(shown(page)).to_have_text([f"{name} {share}" for name, share in by_share])
    assert_accessible(page)
    button(page, "Show ladder").tap()
    expect(page.locator(".ladder-caption")).to_have_text("→".join(by_share[0]))


def test_a_reader_keeps_their_place_in_a_long_ending_that_is_laid_out_again(hub, devices):
    room = Room(hub)
    start(room, [f"name{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"] + CLASS, auto_reveal=True)
    page = room.watch(devices.open(320, 480, **STILL))
    box = page.locator(".ending-box[tabindex='0']")
    box.evaluate("(box) => new Promise((done) => { box.onscroll = done; box.scrollTop = 200 })")
    room.command("remove_player", player="p1")
    expect(box).to_contain_text("(removed)")
    assert box.evaluate("(box) => box.scrollTop") == 200


def test_nothing_tells_of_the_end_or_takes_a_viewer_away_before_the_paths_arrive(hub, devices):
    room = Room(hub)
    page = room.host_new_lobby(room.join(held_phone(devices), "mina"))
    room.command("add_players", names=OTHERS)
    run(room, **PAYS)
    first = outcomes(room)
    expect(page.locator("html")).to_have_attribute("data-verified", "true")
    expect(page.locator(".proof")).to_have_text("Sealed")
    expect(page.locator(".ladder-bar").get_by_role("button")).to_have_count(0)
    expect(page.locator(".ladder-ending")).to_be_hidden()

    room.command("add_players", names=["late"])
    run(room, 2, results=[], fill="numbers")
    expect(page.locator(".ladder-absent")).to_contain_text("late")
    page.evaluate("releaseFrames()")
    expect(shown(page)).to_have_text([name for name, result in first if result != "Free"])
    expect(button(page, "Draw again")).to_be_hidden()
    expect(shown(page)).to_have_count(7)
    expect(button(page, "Draw again")).to_be_visible()


def test_a_change_of_set_up_waits_until_the_ending_has_been_read(hub, devices):
    room, page = Room(hub), devices.phone(**STILL)
    page.clock.install()
    room.join(page, "mina")
    room.command("add_players", names=OTHERS)
    run(room, **PAYS, never=[["p2", PAYS["results"][0]]])
    expect(shown(page)).to_have_count(1)
    # The hub moves the rule to the new seat, which is no reason to leave the ending.
    room.command("remove_player", player="p2")
    room.command("add_players", names=OTHERS[:1])
    room.command("set_room", title="Back")
    expect(page.get_by_role("heading", name="Back")).to_be_visible()
    page.reload()
    expect(shown(page)).to_have_count(1)

    room.command("set_ladder", height=12, **WINS)
    room.command("set_room", title="Changed")
    expect(page.get_by_role("heading", name="Changed")).to_be_visible()
    expect(shown(page)).to_be_visible()
    page.clock.fast_forward(10_000)
    expect(roster(page)).to_have_count(6)


def test_a_latecomer_sees_the_draw_played_before_the_join_form_and_only_once(hub, devices):
    room, page = Room(hub), devices.phone()
    room.command("add_players", names=OTHERS)
    run(room, **PAYS)
    arrive_after(page, room, 60_000)
    expect(page.locator(".ladder-names > [data-state=running]").first).to_be_visible()
    expect(page.locator(".join")).to_be_hidden()
    expect(button(page, "Lobby")).to_be_hidden()
    button(page, "Skip").tap()
    expect(shown(page)).to_have_text(holders(room, "☕️ Pays"))
    for part in (shown(page), page.get_by_label("Your name")):
        expect(part).to_be_in_viewport(ratio=0.99)

    page.add_init_script(
        "new MutationObserver(() => (window.hasRun ||= !!document.querySelector('[data-state=running]')))"
        ".observe(document, { subtree: true, childList: true, attributes: true })"
    )
    page.reload()
    expect(shown(page)).to_be_visible()
    assert not page.evaluate("hasRun")


def test_a_day_later_the_join_form_does_not_wait_for_the_draw_and_stays_above_it(hub, devices):
    room, page, held = Room(hub), devices.phone(), []
    room.command("add_players", names=OTHERS)
    run(room, **PAYS)
    page.route("**/ladder/views/round.js", lambda route: held.append(route))
    arrive_after(page, room, 24 * 3_600_000)
    name = page.get_by_label("Your name")
    name.fill("mina")
    place = name.bounding_box()
    held[0].continue_()
    expect(shown(page)).to_have_text(holders(room, "☕️ Pays"))
    assert name.bounding_box() == place
    name.press("Enter")
    expect(roster(page)).to_have_count(6)


def test_next_winner_names_nobody_until_its_path_arrives_and_the_last_one_ends_the_draw(hub, devices):
    room = Room(hub)
    start(room, OTHERS, **WINS)
    page = room.host(devices.projector(), path="/screen")
    expect(button(page, "Next winner")).to_be_visible()
    page.evaluate(NOTE_TEXTS)
    button(page, "Next winner").click()
    expect(page.locator(".ladder-caption")).to_have_text("🎉 Wins→ ?")
    [first] = holders(room, "🎉 Wins")
    button(page, "Skip").click()
    expect(rows(page)).to_have_text([f"{first} 🎉 Wins"])
    words = " ".join(page.evaluate("[...texts]")).split()
    assert "Wins" in words and not set(OTHERS) & set(words)

    page.emulate_media(**STILL)
    page.keyboard.press("PageDown")
    expect(page.locator(".check-mark")).to_have_attribute("data-holds", "true")
    expect(shown(page)).to_have_text(holders(room, "🎉 Wins"))
    assert [reveal["by_result"] for reveal in room.state["round"]["reveals"]] == [True, True, False]
    expect(page.locator(".festive .confetti")).to_have_count(1)


def test_a_duty_is_no_win_and_the_next_passes_over_one_who_is_known_already(hub, devices):
    room = Room(hub)
    start(room, OTHERS, ["Sweep"] * 3 + ["-"], "last")
    room.command("reveal", round=1, results=[1])
    page = room.host(devices.projector(**STILL))
    button(page, "Who is next?").click()
    expect(rows(page)).to_have_count(2)
    assert len(holders(room, "Sweep")) == 2
    room.command("reveal", round=1, all=True)
    expect(shown(page)).to_have_count(3)
    expect(page.locator(".festive, .confetti")).to_have_count(0)


@pytest.mark.parametrize(
    ("setup", "revealed"),
    [(PAYS, 5), ({"results": ["A", "B"], "fill": "cycle"}, 5), ({"results": [], "fill": "numbers"}, 1)],
    ids=["pays", "teams", "order"],
)
def test_a_clicker_runs_everyone_at_once_except_for_an_order(hub, devices, setup, revealed):
    room = Room(hub)
    start(room, OTHERS, **setup)
    page = room.host(devices.projector(**STILL), path="/screen")
    expect(button(page, "Reveal all")).to_be_visible()
    page.keyboard.press("PageDown")
    assert len(eventually(lambda: outcomes(room))) == revealed


def test_a_redraw_is_stamped_and_a_replacement_shows_the_winner_who_stands(hub, devices):
    room = Room(hub)
    room.command("add_players", names=OTHERS)
    page = room.watch(devices.projector(**STILL))
    run(room, **WINS)
    absent, standing = holders(room, "🎉 Wins")
    expect(shown(page)).to_have_count(2)
    expect(page.locator(".ladder-facts a")).to_have_count(0)
    page.keyboard.press("Shift")
    room.command("start_ladder", round=2, auto_reveal=True, replace=id_of(room, absent))
    expect(page.get_by_role("link", name=f"In place of {absent}, who is absent")).to_be_visible()
    expect(shown(page)).to_have_text([*holders(room, "🎉 Wins"), f"{standing} 🎉 Wins"])
    room.command("remove_player", player=id_of(room, standing))
    expect(shown(page).last).to_have_text("(removed) 🎉 Wins")


def test_a_clicker_goes_through_no_repeats_to_the_last_one_left(hub, devices):
    room = Room(hub)
    phone = room.join(devices.phone(**STILL), "mina")
    room.command("add_players", names=["jun"])
    run(room, **PAYS, no_repeats=True)
    [last] = holders(room, "Free")
    screen = room.host(devices.projector(**STILL), path="/screen")
    expect(screen.locator("[data-clicker]")).to_be_visible()
    screen.keyboard.press("PageDown")
    for page in (screen, phone):
        expect(page.get_by_text("The last one left, so no ladder was needed")).to_be_visible()
        expect(shown(page)).to_have_text([last])
    assert_accessible(phone)
    expect(shown(room.watch(screen, "/overlay"))).to_have_text([last])


def test_the_big_screen_shows_its_keys_and_its_lock_and_keeps_the_keys_in_the_lobby(hub, devices):
    room = Room(hub)
    room.command("add_players", names=OTHERS)
    run(room, **PAYS)
    room.command("set_room", locked=True)
    page = room.host(devices.projector(**STILL), path="/screen")
    expect(page.get_by_text("Locked: nobody can join")).to_be_visible()
    expect(page.locator("kbd:visible")).to_have_text(["Space", "L", "I", "F"])
    button(page, "Lobby").press("Enter")
    expect(button(page, "Draw")).to_be_visible()
    page.keyboard.press("l")
    expect(shown(page)).to_be_visible()
    button(page, "Lobby").click()
    expect(button(page, "Draw")).to_be_visible()
    button(page, "Menu").click()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    assert_accessible(page)
    page.keyboard.press("Space")
    expect(page.get_by_role("link", name="Redraw of round 1")).to_be_visible()
