"""Who is in the next draw, and who is told that they are not."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, press
from tests.browser.ladders import CLASS, STILL, button, id_of, lanes, outcomes, seat, start

HOST_PAGES = pytest.mark.parametrize("path", ["", "/screen"], ids=["room", "screen"])


def finish(room, number):
    room.command("reveal", round=number, all=True)
    return [name for name, result in outcomes(room) if result == "win"]


@HOST_PAGES
def test_draw_again_takes_whoever_has_joined_or_come_back(hub, devices, path):
    room = Room(hub)
    tokens = {name: seat(room, name) for name in "abcde"}
    start(room, results=["win", "miss"], fill="last")
    host = room.host(devices.projector(**STILL), path=path)
    finish(room, 1)
    room.command("leave", token=tokens["b"])
    seat(room, "b")
    sixth = room.join(devices.phone(**STILL), "f")
    expect(host.get_by_text("Not in this draw: f")).to_be_visible()

    button(host, "Draw again").click()
    expect(lanes(sixth)).to_have_text(list("acdebf"))
    expect(button(sixth, "Reveal mine")).to_be_visible()
    assert room.state["round"]["results"] == ["win"] + ["miss"] * 5
    expect(host.locator(".ladder-absent")).to_be_hidden()


@HOST_PAGES
def test_winners_stay_out_after_rejoining_a_reload_and_a_cancelled_draw(hub, devices, path):
    room = Room(hub)
    tokens = {name: seat(room, name) for name in "abcd"}
    start(room, results=["win", "miss"], fill="last")
    host = room.host(devices.projector(**STILL), path=path)
    [first] = finish(room, 1)
    room.command("leave", token=tokens[first])
    winner = room.join(devices.phone(**STILL), first)
    seat(room, "e")
    button(host, f"Again without {first}").click()
    expect(lanes(host)).to_have_text([name for name in "abcde" if name != first])
    expect(winner.locator(".ladder-absent .notice")).to_be_visible()
    expect(winner.locator("#announcer")).to_contain_text("You have had your turn")
    assert_accessible(winner, schemes=["light"])

    [second] = finish(room, 2)
    host.reload()
    others = [name for name in "abcde" if name not in (first, second)]
    expect(button(host, "Draw the next")).to_be_visible()
    expect(winner.locator(".turns p")).to_contain_text(f"3 of 5 left: {', '.join(others)}")
    button(host, "Draw the next").click()
    expect(lanes(host)).to_have_text(others)
    room.command("end_round", round=3)
    button(host, "Draw the next").click()
    expect(host.locator(".ladder-round")).to_contain_text("Redraw of round 3")
    expect(lanes(host)).to_have_text(others)

    [third] = finish(room, 4)
    button(host, "Draw the next").click()
    expect(lanes(host)).to_have_count(2)
    [last] = set(others) - {third, *finish(room, 5)}
    button(host, f"Pick the last one: {last}").click()
    button(host, "Start over and draw").click()
    expect(lanes(host)).to_have_count(5)
    expect(button(winner, "Reveal mine")).to_be_visible()
    expect(winner.locator(".ladder-absent .notice")).to_be_hidden()
    assert (room.state["round"]["number"], room.state["picked"]) == (6, [])


def test_a_set_up_that_no_longer_fits_says_so(hub, devices):
    room = Room(hub)
    start(room, ["a", "b", "c"], ["x", "y", "z"], "none")
    finish(room, 1)
    host = room.host(devices.phone(**STILL))
    expect(button(host, "Draw again")).to_be_visible()
    room.command("add_players", names=CLASS)
    expect(host.get_by_text("Results: 3, but players: 38.")).to_be_visible()
    expect(button(host, "Draw again")).to_be_hidden()
    assert_accessible(host)
    button(host, "and 31 more").click()
    expect(host.get_by_role("dialog")).to_contain_text(", ".join(CLASS))
    host.keyboard.press("Escape")

    room.command("remove_players", players=[player["id"] for player in room.state["players"][1:]])
    expect(host.get_by_text("needs 3 players or more. The room has 1.")).to_be_visible()
    room.command("add_players", names=["d", "e"])
    room.command("rename_player", player=id_of(room, "d"), name="dd")
    expect(host.get_by_text("Not in this draw: dd, e")).to_be_visible()
    button(host, "Draw again").click()
    expect(lanes(host)).to_have_text(["a", "dd", "e"])


def test_winners_stay_out_after_teams_a_reload_and_a_new_prize(hub, devices):
    room = Room(hub)
    room.command("add_players", names=list("abcdef"))
    host = room.host(devices.projector(**STILL), use="stream")
    host.get_by_role("radio", name="Ladder").check()
    host.get_by_role("checkbox", name="No repeats").check()
    button(host, "Draw").click()
    button(host, "Reveal all").click()
    button(host, "Change set-up").click()
    [first] = room.state["picked"]
    host.get_by_role("radio", name="Teams").check()
    button(host, "Draw").click()
    expect(lanes(host)).to_have_count(6)
    button(host, "Reveal all").click()
    button(host, "Change set-up").click()

    host.reload()
    host.get_by_role("radio", name="My own").check()
    host.get_by_role("textbox", name="Results").fill("Mug\nNothing")
    host.get_by_label("With more players than results").select_option("last")
    expect(host.locator(".turns")).to_contain_text("5 of 6 left")
    expect(host.locator(".tickets li")).to_have_text(["Mug", "Nothing ×4"])
    button(host, "Draw").click()
    button(host, "Reveal all").click()
    assert first not in room.state["round"]["players"]

    button(host, "Change set-up").click()
    button(host, "See all").click()
    expect(host.get_by_role("dialog").get_by_role("heading", level=3)).to_have_text(["Left: 4", "Picked: 2"])
    assert_accessible(host, schemes=["light"])
    host.get_by_role("button", name="Put").first.click()
    expect(host.locator(".turns")).to_contain_text("5 of 6 left")
    press(host, "Start over")
    press(host, "Start over")
    expect(host.locator(".turns")).to_contain_text("6 of 6 left")


def test_each_absent_winner_of_several_is_redrawn_alone(hub, devices):
    room = Room(hub)
    start(room, list("abcdef"), ["win", "win", "miss"], "last")
    winners = finish(room, 1)
    host, others = room.host(devices.phone(**STILL)), [name for name in "abcdef" if name not in winners]
    for number, absent in enumerate(winners, 2):
        button(host, "Someone not here?").click()
        press(host, absent)
        expect(lanes(host)).to_have_text(others)
        [replacement] = finish(room, number)
        others.remove(replacement)
    assert [player["name"] for player in room.state["players"] if player["out"]] == winners
