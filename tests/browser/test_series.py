"""A series from its set-up to its champion, on a phone, the Big screen and the overlay."""

from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, copied_by, press
from tests.browser.racing import Walker, cut_names
from tests.support.processes import eventually

STILL = {"reduced_motion": "reduce"}


def finish(room, *walkers):
    """They cross in this order, and the host ends the round for anyone else."""
    for walker in walkers:
        walker.known = ""
        walker.walk_to(3)
    if (round := room.state["round"])["status"] == "running":
        room.command("end_round", round=round["number"])


def test_a_series_counts_a_latecomer_and_a_leaver_and_is_ended_early(devices, hub):
    room = Room(hub)
    ace, bo, cy = (Walker.without_browser(room, lane, name) for lane, name in enumerate(("ace", "bo", "cy")))
    host = room.host(devices.open(320, 568, **STILL), use="stream")
    screen = room.host(devices.projector(**STILL), use="stream", path="/screen")
    overlay = room.watch(devices.projector(**STILL), "/overlay")
    pages, hint = (host, screen, overlay), screen.locator(".screen-key")

    digits = f"{room.code[:4]} {room.code[4:]}"
    expect(screen.locator(".screen-lobby")).to_be_visible()
    expect(hint).to_be_hidden()
    for _ in range(2):
        screen.keyboard.press("KeyI")
        expect(screen.locator(".corner")).to_contain_text("The code is hidden.")
        assert digits not in screen.content() and screen.locator(".qr").count() == 0
        press(screen, "Show code")
        expect(screen.locator(".code")).to_have_text(digits)
        screen.keyboard.press("KeyI")

    host.get_by_label("Steps (3").fill("3")
    host.get_by_label("Rounds").fill("5")
    host.get_by_text("More settings").click()
    for label in ("Countdown", "Least time"):
        host.get_by_label(label).fill("0")
    host.get_by_label("Include players who are offline").check()
    press(host, "Start the race")
    for page in pages:
        expect(page.get_by_role("heading", name="Round 1 of 5 · Race · 3 steps")).to_be_visible()
    finish(room, ace, bo, cy)
    for page in pages:
        expect(page.locator(".series-table li")).to_have_text(["1ace+1010 pts", "2bo+88 pts", "3cy+66 pts"])
    assert_accessible(host)

    room.command("leave", token=bo.token)
    cy.lane, late = 1, Walker.without_browser(room, 2, "late")
    expect(host.get_by_text("Not in this round: late")).to_be_visible()
    press(host, "Next round")
    expect(screen.get_by_role("heading", name="Round 2 of 5")).to_be_visible()
    expect(hint).to_be_hidden()
    assert (room.state["round"]["finish_window_s"], room.state["round"]["time_limit_s"]) == (20, 600)
    finish(room, cy, late)
    host.reload()
    rows = host.locator(".series-table li")
    expect(rows.locator("bdi")).to_have_text(["cy", "ace", "late", "bo"])
    expect(rows.locator(".moved .sr-only")).to_have_text(["up 2 places", "down 1 place", "down 1 place"])
    expect(rows.filter(has_text="left").locator("bdi")).to_have_text(["bo"])

    def clicker_started_a_round():
        screen.keyboard.press("PageDown")
        return room.state["round"]["number"] == 3

    expect(hint).to_be_visible()
    eventually(clicker_started_a_round, what="the third round")
    finish(room, ace)
    press(host, "End series")
    press(host, "End series")
    for page in pages:
        expect(page.get_by_role("heading", name="ace is the champion!")).to_be_visible()
    expect(host.get_by_role("heading", name="Ended after round 3 of 5")).to_be_visible()
    assert_accessible(screen, schemes=("dark",))

    players = {player["name"]: player["id"] for player in room.state["players"]}
    room.command("rename_player", player=players["cy"], name="Cyrus")
    room.command("remove_player", player=players["ace"])
    for page in pages:
        expect(page.locator(".champion h3")).to_have_text("(removed) is the champion!")
        expect(page.locator(".champion")).to_contain_text("Cyrus*")
        expect(page.locator("main").get_by_text("ace", exact=True)).to_have_count(0)
        assert cut_names(page) == []

    table = [
        "1. (removed) : 20 pts · 2 wins",
        "2. Cyrus* : 16 pts · 1 win",
        "3. bo : 8 pts",
        "3. late : 8 pts",
    ]
    shared = copied_by(host, "Share").splitlines()
    assert shared[2:4] == ["(removed) is the champion!", "Ended after round 3 of 5"]
    assert sorted(shared[4:8]) == table
    for tab, first_line in (("This round", "1. (removed) : Success"), ("Series", table[0])):
        press(host, tab)
        press(host, "Save…")
        assert first_line in host.locator(".save-preview").get_attribute("aria-label")
        host.keyboard.press("Escape")

    press(host, "New series")
    expect(overlay.get_by_role("heading", name="Round 1 of 5")).to_be_visible()
