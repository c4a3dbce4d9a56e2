"""A whole survival, on a racer's phone, the Big screen and the overlay."""

import secrets

from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, press
from tests.browser.racing import Line

SURVIVAL = {"mode": "survival", "length": 5, "countdown_s": 0, "step_interval_ms": 0, "turn_limit_s": 600}
# A break is over in seconds, so the page itself notes what it showed and said.
_NOTE_NEWS = """() => {
  window.seen = new Set();
  new MutationObserver(() => {
    for (const node of document.querySelectorAll(".survival-roster .in, #announcer p"))
      seen.add(node.textContent);
    const lobby = document.querySelector("[aria-keyshortcuts=L]:not([hidden])");
    if (lobby && document.querySelector(".survival")) seen.add("Lobby over the stage");
  }).observe(document.body, { childList: true, subtree: true });
}"""

# The list of racers to back is opened as the crowd splits, and again as the glass breaks.
_NOTE_BARRED = """() => {
  window.barred = {};
  const [stage, list] = [".survival", ".crowd-pick select"].map((part) => document.querySelector(part));
  new MutationObserver(() => {
    list.dispatchEvent(new Event("focus"));
    barred[stage.dataset.phase] ??= list.querySelectorAll(":disabled").length;
  }).observe(stage, { attributeFilter: ["data-phase"] });
}"""


def test_a_survival_is_played_to_its_last_break_and_replayed(devices, hub):
    room, phone = Room(hub), devices.open(320, 568, has_touch=True, reduced_motion="reduce")
    line = Line(phone)
    room.join(phone, "mina")
    rivals = {name: secrets.token_urlsafe() for name in ("jk", "pobi")}
    for name, token in rivals.items():
        room.command("join", token=token, code=room.code, name=name)
    screen, overlay = (room.watch(devices.projector(), path) for path in ("/screen", "/overlay"))
    fan = room.watch(devices.phone())
    # On a slow link the first step's clock would run while one part of the code waited for another.
    fan.route("**/bridge/views/round.js", lambda _: None)
    with fan.expect_request("**/bridge/survival/live.js"):
        room.command("start_bridge", round=1, **SURVIVAL)
    fan.unroute("**/bridge/views/round.js")
    status, plate = phone.locator(".survival-status p"), phone.locator(".survival-targets > div")

    def choose(name, direction):
        room.command("move", token=rivals[name], round=1, attempt=1, step=0, direction=direction)

    expect(status).to_have_text("Choose up or down.")
    for width, height in ((568, 320), (360, 740), (320, 568)):
        phone.set_viewport_size({"width": width, "height": height})
        for part in (".survival-targets", ".survival-stage", ".survival-score"):
            expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    assert_accessible(phone, schemes=["light"])
    phone.keyboard.press("KeyQ")
    press(phone, "Cancel")

    # The first choice is final, and outlives a cut line and a reload.
    with line.cut():
        phone.get_by_role("button", name="Down").dblclick(force=True)
        phone.keyboard.press("ArrowUp")
        expect(plate).to_have_text("Sending your choice…")
        phone.reload()
    expect(plate).to_have_text("✓ Choice locked in")
    for page in (phone, screen, overlay):
        expect(page.locator(".survival-news b")).to_have_text("Up or down? 1 of 3 chose")
        page.evaluate(_NOTE_NEWS)
    expect(fan.locator(".survival")).to_have_attribute("data-phase", "choosing")
    fan.evaluate(_NOTE_BARRED)

    # If the lower panel holds, mina wins alone. If not, the other two play one more step.
    choose("jk", "U")
    choose("pobi", "U")
    first = room.state["round"]
    assert first["racers"][0]["trail"] == "D"
    if first["status"] == "running":
        expect(status).to_have_text("You are out: your panel broke at step 1.")
        expect(phone.locator(".survival-targets")).to_be_hidden()
        for token, direction in zip(rivals.values(), "UD", strict=True):
            room.command("move", token=token, round=1, attempt=1, step=1, direction=direction)
    ended = room.state["round"]
    [winner] = [
        name for name, racer in zip(ended["names"], ended["racers"], strict=True) if racer["rank"] == 1
    ]
    for page in (phone, screen, overlay):
        expect(page.locator(".bridge-podium h3")).to_have_text(f"{winner} wins!")
    for page in (overlay, screen):
        assert f"Still in: 1{winner}" in page.evaluate("[...seen]")
    barred = fan.evaluate("barred")
    assert barred["split"] == 0 and barred["broken"] > 0
    assert "Lobby over the stage" not in screen.evaluate("[...seen]")
    assert any(text.endswith("panel broke.") for text in phone.evaluate("[...seen]"))
    expect(phone.get_by_text("Checked in this browser")).to_be_visible()

    press(screen, "Replay")
    press(screen, "Pause")
    for key, left in (("Home", 3), ("End", 1)):
        screen.get_by_role("slider").press(key)
        expect(screen.locator(".survival-score")).to_contain_text(f"{left} left")
    expect(screen.locator(".survival-news b")).to_have_text(f"{winner} wins!")

    # The question is withdrawn once the racer is out, here from another tab, though the round goes on.
    room.command("start_bridge", round=2, **SURVIVAL)
    expect(status).to_have_text("Choose up or down.")
    phone.keyboard.press("KeyQ")
    expect(phone.get_by_role("dialog")).to_be_visible()
    token = phone.evaluate(f"JSON.parse(localStorage['sadari:keys:{room.id}']).token")
    room.command("quit", token=token, round=2)
    expect(status).to_have_text("You quit at step 1.")
    expect(phone.get_by_role("dialog")).to_have_count(0)
