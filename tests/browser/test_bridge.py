import re

from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, press
from tests.browser.racing import BETWEEN_TAPS_MS, OTHER, Line, Walker
from tests.support.wire import AT_ONCE

TARGETS = {"U": "Up", "D": "Down"}


def map_of(racer):
    marks = ["O" if step < racer["position"] else "X" for step in range(len(racer["trail"]))]
    rows = (
        [mark if chosen == side else " " for mark, chosen in zip(marks, racer["trail"], strict=True)]
        for side in "UD"
    )
    return "\n".join(f"[ {' | '.join(row)} ]"[:41] for row in rows)


def test_one_person_sets_up_a_race_crosses_alone_and_gets_a_rematch(devices, hub):
    room, page = Room(hub), devices.phone()
    room.command("join", token="a" * 22, code=room.code, name="away")
    room.host(page, use="stream")
    press(page, "Start the race")
    expect(page.get_by_text("No racer is online yet.")).to_be_visible()
    press(page, "Join")
    page.get_by_label("Your name").fill("mina")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 racer is ready. 1 player is not online, and sits out.")).to_be_visible()
    page.get_by_label("Steps (3").fill("21")
    press(page, "Start the race")
    expect(page.get_by_text("Type a whole number from 3 to 20.")).to_be_visible()
    page.get_by_label("Steps (3").fill(" ３ ")
    page.get_by_role("radio", name="Ladder").check()
    expect(page.get_by_label("Steps (3")).to_have_count(0)
    page.get_by_role("radio", name="Bridge").check()
    expect(page.get_by_label("Steps (3")).to_have_value(" ３ ")
    page.get_by_text("More settings").click()
    page.get_by_label("Countdown").fill("0")
    page.get_by_label("Least time").fill("20,000")
    page.get_by_role("radio", name="Relay").check()
    press(page, "Start the relay")
    expect(page.get_by_text("Type a whole number from 21 to 3,600.")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Least time").fill("250")
    page.get_by_role("radio", name="Race").check()
    press(page, "Start the race")

    mina = Walker(room, 0, page)
    expect(mina.status_line).to_have_text("Attempt 1. Step 1 of 3: up or down?")
    assert room.state["round"]["names"] == ["mina"]
    racer = mina.walk_to(3)
    expect(page.get_by_role("heading", name="mina wins!")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("You crossed! #1")
    seconds = (racer["moved_at"] - room.state["round"]["starts_at"]) / 1000
    tries, shown = re.search(
        r"(\d+) tr\w+ · ([\d.]+) s", page.get_by_text("You: #1 · Success").inner_text()
    ).groups()
    assert int(tries) == racer["attempt"] and abs(float(shown) - seconds) < 0.006
    expect(page.get_by_role("img", name=f"Safe panels: {' '.join(mina.known)}")).to_be_visible()
    expect(page.locator(".check-mark")).to_have_attribute("data-holds", "true")
    expect(page.locator(".bridge-wins li")).to_have_text(["mina1 win"])
    assert_accessible(page)

    press(page, "Rematch")
    expect(page.get_by_role("heading", name="Round 2 · Race · 3 steps")).to_be_visible()
    expect(mina.status_line).to_have_text("Attempt 1. Step 1 of 3: up or down?")


def test_a_racer_taps_early_taps_twice_goes_offline_and_loses_nothing(devices, hub):
    room, page = Room(hub), devices.open(320, 568, has_touch=True, is_mobile=True)
    line, mina = Line(page), Walker(room, 0, page)
    room.join(page, "mina")
    Walker.without_browser(room, 1, "jk")
    room.command("start_bridge", round=1, length=20, countdown_s=1)
    mina.step("D", mina.target("Down").tap)
    for name in ("Up", "Down", "Retry"):
        box = mina.target(name).bounding_box()
        assert min(box["width"], box["height"]) >= 60 and box["y"] + box["height"] <= 568

    fallen = mina.fall()
    expect(mina.status_line).to_contain_text(f"You fell at step {len(fallen['trail'])}.")
    expect(page.locator("#announcer")).to_contain_text("You fell")
    assert_accessible(page)
    mina.retry()
    safe = mina.known[0]
    mina.step(safe, mina.target(TARGETS[safe]).dblclick)
    page.keyboard.press("KeyR")
    expect(page.get_by_text("You can retry only after a fall.")).to_be_visible()
    page.wait_for_timeout(2 * BETWEEN_TAPS_MS)
    assert (mina.racer["trail"], mina.racer["attempt"]) == (safe, 2)

    page.reload()
    expect(mina.status_line).to_have_text("Safe! Step 2 of 20: up or down?")
    expect(page.locator(".bridge-caption")).to_have_text("minaAttempt 2#1 of 2")
    with line.cut():
        # A Hangul layout gives another letter, and the same code.
        page.evaluate("dispatchEvent(new KeyboardEvent('keydown', { key: 'ㅕ', code: 'KeyU' }))")
        expect(mina.target("Up")).to_contain_class("chosen")
        assert mina.racer["trail"] == safe
    expect(mina.target("Up")).not_to_contain_class("chosen")
    assert (mina.racer["trail"], mina.racer["attempt"]) == (f"{safe}U", 2)

    last = mina.fall()
    expect(mina.target("Retry")).to_be_enabled()
    assert page.locator(".bridge-map pre").first.text_content() == map_of(last)
    retry, quit = (mina.target(name).bounding_box() for name in ("Retry", "Quit"))
    assert quit["y"] - (retry["y"] + retry["height"]) >= 40
    page.set_viewport_size({"width": 568, "height": 320})
    for name in ("Up", "Down", "Retry"):
        expect(mina.target(name)).to_be_in_viewport(ratio=1)

    follow = page.get_by_label("Follow")
    follow.focus()
    mina.retry()
    mina.step(safe, lambda: page.keyboard.press(f"Arrow{TARGETS[safe]}"))
    expect(follow).to_be_focused()
    expect(follow).to_have_value("0")

    page.keyboard.press("KeyQ")
    expect(page.get_by_role("dialog")).to_be_visible()
    room.command("end_round", round=1)
    room.command("start_bridge", round=2, length=20, **AT_ONCE)
    expect(page.get_by_role("heading", name="Round 2")).to_be_attached()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(mina.status_line).to_contain_text("Attempt 1.")


def test_a_tap_in_the_countdown_or_the_step_interval_is_held(devices, hub):
    room = Room(hub)
    page = room.join(devices.projector(reduced_motion="reduce"), "mina")
    mina = Walker(room, 0, page)
    room.command("start_bridge", round=1, length=20, countdown_s=600)
    expect(page.locator(".bridge-countdown")).to_have_text(re.compile(r"^(600|5\d\d)$"))
    page.keyboard.press("ArrowDown")
    expect(mina.target("Down")).to_contain_class("chosen")
    assert mina.racer["trail"] == ""

    room.command("end_round", round=1)
    room.command("start_bridge", round=2, length=20, countdown_s=0, step_interval_ms=700)
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    first = mina.step("U", lambda: page.keyboard.press("ArrowUp"))
    if first["status"] == "fallen":
        mina.retry()
    second = mina.step("D", lambda: page.keyboard.press("ArrowDown"))
    assert second["moved_at"] - first["moved_at"] >= 700


def test_a_relay_passes_turns_shows_what_is_known_and_replays(devices, hub):
    room, page = Room(hub), devices.phone()
    line = Line(page)
    room.join(page, "mina")
    walkers = [
        Walker(room, 0, page),
        *(Walker.without_browser(room, 1 + i, n) for i, n in enumerate(("jk", "pobi"))),
    ]
    mina, jk, _ = walkers
    room.command("start_bridge", round=1, length=20, mode="relay", turn_limit_s=3600, **AT_ONCE)
    round = room.state["round"]
    order = [round["players"].index(player) for player in round["relay"]["order"]]
    names = [round["names"][lane] for lane in order]
    expect(page.locator(".bridge-queue bdi")).to_have_text(names)
    expect(page.locator(".bridge-turn")).to_have_text(re.compile(rf"{names[0]}’s turn3,[56]\d\d s"))
    for lane in order[: order.index(0)]:
        walkers[lane].fall()
        walkers[lane].retry()

    expect(mina.status_line).to_contain_text("Your turn!")
    mina.fall()
    mina.retry()
    expect(mina.status_line).to_have_text("Not your turn yet: you are #2 in the queue.")
    page.keyboard.press("KeyU")
    expect(page.locator(".toast")).to_contain_text("Not your turn yet")
    assert_accessible(page)
    with line.cut():
        for _ in range(2):
            walkers[round["players"].index(room.state["round"]["relay"]["turn"])].fall()
    safe = room.state["round"]["relay"]["known"][0]
    expect(mina.status_line).to_have_text(f"Your turn! Step 1 of 20: “{TARGETS[safe]}” is known to hold.")
    assert mina.step(OTHER[safe])["status"] == "fallen"
    expect(page.locator(".bridge-turn")).to_contain_text("Last call")
    page.keyboard.press("KeyQ")
    press(page, "Quit")
    expect(mina.status_line).to_have_text("You are out of this round.")

    jk.retry()
    jk.known = room.state["round"]["relay"]["known"]
    jk.walk_to(20)
    expect(page.get_by_role("heading", name="jk wins!")).to_be_visible()
    expect(page.locator(".check-mark")).to_have_attribute("data-holds", "true")
    press(page, "Replay")
    page.get_by_role("slider").press("End")
    expect(page.locator(".bridge-feed li").first).to_contain_text("jk crossed, #1")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".bridge-queue bdi")).to_have_text(names)
    assert_accessible(page)


def test_a_relay_tells_who_ran_out_of_time_and_gives_no_place_to_who_had_no_turn(devices, hub):
    room = Room(hub)
    page = room.join(devices.phone(reduced_motion="reduce"), "mina")
    room.command("start_bridge", round=1, length=3, mode="relay", turn_limit_s=1, **AT_ONCE)
    ran_out = "Your 1 s for a step ran out, so you are out of this round."
    expect(page.locator(".bridge-results")).to_contain_text(ran_out)
    page.reload()
    expect(page.locator(".bridge-results").get_by_text(ran_out)).to_be_visible()

    for lane, name in enumerate(("jk", "pobi"), 1):
        Walker.without_browser(room, lane, name)
    room.command("start_bridge", round=2, length=3, mode="relay", turn_limit_s=3600, **AT_ONCE)
    room.command("end_round", round=2)
    expect(page.locator(".bridge-rows .stamp")).to_have_text(["Did not finish", "No turn", "No turn"])
    # A wide mark takes no more room from the bridge than from the name above it.
    name, bridge = (page.locator(f".bridge-rows .bridge-{part}").first for part in ("name", "layout"))
    assert bridge.bounding_box()["width"] == name.bounding_box()["width"]
    # No step has held, so the walker has no place either.
    expect(page.locator(".bridge-rows li > :first-child")).to_have_text(["–", "–", "–"])
    expect(page.get_by_text(ran_out)).to_be_hidden()
