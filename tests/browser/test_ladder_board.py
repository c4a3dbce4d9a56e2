"""What the board gives away while paths run, and what it says of the part that is out of view."""

import re

from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible
from tests.browser.ladders import STILL, id_of, lanes, outcomes, seat, start

WIN = "🎉 Wins"

# The page's clock stands still until a test moves it.
_HOLD_CLOCK = "window.elapsed = 0; performance.now = () => window.elapsed"
_COLORS = "(labels) => labels.map((label) => getComputedStyle(label).color)"
_FREE_ROW = """async (key) => {
  const ladder = new (await import("/assets/games/ladder/ladder.js")).Ladder(key, 2, 10_000);
  let row = 5000;
  while (!ladder.hasRoom({ row, gap: 0 })) row++;
  return row;
}"""

# Scrolls, and counts the pixels that have ink and those that differ once the board has been painted anew.
_SCROLL_AND_COMPARE = """async (board, [x, y]) => {
  const canvas = board.querySelector("canvas");
  const opacities = async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((_, at) => at % 4 === 3);
  };
  await opacities();
  board.scrollBy(x, y);
  const shifted = await opacities();
  dispatchEvent(new Event("themechange"));
  const fresh = await opacities();
  const wrong = fresh.filter((value, at) => Math.abs(value - shifted[at]) > 16);
  return [fresh.filter(Boolean).length, wrong.length];
}"""


def tell_time(socket, now):
    socket.connect_to_server().on_message(
        lambda frame: socket.send(re.sub(r'"now":\d+', f'"now":{now}', frame))
    )


def test_a_climb_names_nobody_until_it_arrives(hub, devices):
    room, page = Room(hub), devices.projector()
    page.add_init_script(_HOLD_CLOCK)
    start(room, ["ann", "bob", "cy", "dee"], [WIN, WIN, "No luck"], "last")
    room.command("reveal", round=1, results=[0])
    [(winner, _)] = outcomes(room)
    round_ = room.state["round"]
    midway = max(round_["reveals"][0]["at"], round_["started_at"] + 1400) + 2000
    page.route_web_socket("**/ws/*", lambda socket: tell_time(socket, midway))
    room.watch(page)

    expect(page.locator(".ladder-cards > [data-state=sought]")).to_have_text(WIN)
    expect(page.locator(".ladder-names > [data-state=covered]")).to_have_count(4)
    for part in (".ladder-caption", ".ladder-foot", "#announcer"):
        expect(page.locator(part)).not_to_contain_text(winner)
    page.evaluate("window.elapsed = 3000")
    expect(page.locator(".ladder-names > [data-state=prize]")).to_have_text(winner)
    expect(page.locator("#announcer")).to_contain_text(f"{winner} : {WIN}")


def test_a_tall_ladder_shows_its_breaks_and_leads_to_a_rung_out_of_view(hub, devices):
    room = Room(hub)
    token = seat(room, "a")
    page = room.join(devices.phone(**STILL), "b")
    start(room, height=10_000, rung_window_s=600)
    top, bottom = (page.locator(f".ladder-edge[data-side={side}]") for side in ("top", "bottom"))
    expect(bottom).to_contain_text("more rows")
    expect(top).to_be_hidden()
    expect(page.locator(".ladder-cards > div").first).not_to_be_in_viewport()

    drawn = room.state["round"]
    row = page.evaluate(_FREE_ROW, drawn["ladder_key"])
    room.command("add_rung", token=token, round=1, row=row, gap=0)
    bottom.get_by_text("1 added rung").click()
    expect(top).to_contain_text("you")
    expect(page.locator(".ladder-edge .added:visible")).to_have_count(0)
    above, below = (int(re.sub(r"\D", "", edge.locator("span").first.inner_text())) for edge in (top, bottom))
    assert above < row < 10_000 - below < above + 40
    assert len(room.state["round"]["extra_rungs"]) == 1
    assert_accessible(page, schemes=["light"])


def test_a_scrolled_board_shows_what_a_fresh_one_would(hub, devices):
    room = Room(hub)
    start(room, [f"n{lane}" for lane in range(40)], height=200)
    room.command("reveal", round=1, players=room.state["round"]["players"][:30])
    page = room.watch(devices.open(360, 640, **STILL))
    expect(page.locator(".ladder-edge:visible").first).to_be_visible()
    board = page.locator(".ladder-board")
    # The wheel takes the scrolling away from the camera.
    board.dispatch_event("wheel")
    board.evaluate("(board) => board.scrollTo(200, 900)")
    for step in ([0, 170], [170, 0], [-170, -330], [170, 170]):
        inked, wrong = board.evaluate(_SCROLL_AND_COMPARE, step)
        assert inked > 10_000 and wrong == 0, step


def test_a_person_keeps_their_colour_in_another_lane(hub, devices):
    room = Room(hub)
    start(room, ["a", "b", "c"])
    page = room.watch(devices.projector(**STILL))
    expect(lanes(page)).to_have_text(["a", "b", "c"])
    colors = lanes(page).evaluate_all(_COLORS)
    room.command("end_round", round=1)
    room.command("start_ladder", round=2, players=[id_of(room, "b"), id_of(room, "c")])
    page.reload()
    expect(lanes(page)).to_have_text(["b", "c"])
    assert len(set(colors)) == 3
    assert lanes(page).evaluate_all(_COLORS) == colors[1:]
