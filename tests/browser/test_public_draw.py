"""A public draw, from its announcement to its certificate, on a chain and a relay of the tests' own."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, copied_by, press, site
from tests.browser.ladders import STILL, button, outcomes
from tests.support.beacon import OwnChain, Relay
from tests.support.processes import ROOT, HubServer
from tests.support.terminal import sadari

OWN = OwnChain(genesis=1_700_000_000)
NAMES = [f"n{number}" for number in range(1, 30)]
CASES = json.loads((ROOT / "tests/cases/scheme-2.json").read_text())


@pytest.fixture
def relay():
    with Relay(OWN, "down") as relay:
        yield relay


@pytest.fixture
def beacon_hub(tmp_path, relay):
    with HubServer(tmp_path, "--beacon-chain", OWN.file(tmp_path), "--beacon", relay.url) as hub:
        yield hub


def announce(room, number, seconds):
    room.command("start_ladder", round=number, beacon_at=int((time.time() + seconds) * 1000))
    return room.state["round"]


def check_file(page, record):
    file = {"name": "round.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
    page.get_by_label("A round's JSON file").set_input_files(file)
    return page.locator(".fairness-verdict")


def test_a_hub_with_a_beacon_shows_the_way_to_a_public_draw(beacon_hub, devices):
    room, host = Room(beacon_hub), devices.phone(**STILL)
    room.command("add_players", names=NAMES[:3])
    room.host(host, use="class")
    press(host, "A draw nobody can steer…")
    expect(host.get_by_label("Time of the draw")).to_be_visible()

    Room(beacon_hub).host(host, use="coffee")
    fold, way = host.get_by_text("Public draw, schedule and more"), button(host, "A draw nobody can steer…")
    expect(fold).to_be_visible()
    expect(way).to_be_hidden()
    fold.click()
    expect(way).to_be_visible()


def test_one_draw_is_cancelled_and_the_next_is_waited_for_drawn_and_certified(beacon_hub, devices, tmp_path):
    room = Room(beacon_hub)
    room.command("add_players", names=NAMES)
    entrant = room.join(devices.phone(**STILL), "Mina")
    host, watcher = room.host_new_lobby(devices.projector(**STILL)), room.watch(devices.phone(**STILL))
    room.command("set_ladder", results=[], fill="numbers", height=8, label="Parking", never=[["p1", "1"]])

    first = announce(room, 1, 29.5 * 86_400)
    expect(entrant.get_by_role("timer")).to_contain_text("29 days 1")
    expect(entrant.locator(".public-own")).to_have_text("Mina is on the list: entry 30 of 30")
    expect(entrant.locator(".proof")).to_have_text("Terms fixed · 1 rule, unequal odds")
    expect(button(entrant, "Cancel draw")).to_be_hidden()
    post = copied_by(host, "Copy the announcement")
    assert all(part in post for part in ("Parking", "unequal odds", "- n1 ", first["fingerprint"], room.url))
    watcher.get_by_label("Find your name").fill("N17")
    for is_chosen in ("true", "false", "true"):
        watcher.locator(".public-list button").press("Enter")
        expect(watcher.locator(".public-list button")).to_have_attribute("aria-pressed", is_chosen)
    press(host, "Cancel draw")
    press(host, "Cancel draw")
    expect(entrant.locator(".public-status")).to_have_text("This draw was cancelled. It has no result.")
    expect(entrant.locator(".proof")).to_contain_text("Not drawn")
    assert entrant.locator("html").get_attribute("data-verified") is None

    second = announce(room, 2, 12)
    watcher.reload()
    expect(watcher.locator(".public-own")).to_have_text("n17 is on the list: entry 17 of 30")
    with watcher.expect_download() as saving:
        press(watcher, "Save the terms")
    saving.value.save_as(terms := tmp_path / "terms.json")
    assert_accessible(watcher)
    room.watch(screen := devices.projector(**STILL), "/screen")
    expect(screen.locator(".public-board")).to_contain_text("30 entrants · An order from 1 to 30")

    expect(entrant.locator(".public-status")).to_have_text("Waiting for the signature…")
    expect(button(host, "Cancel draw")).to_be_hidden()
    entrant.get_by_text("Hand in the signature").click()
    number = second["beacon"]["round"]
    for typed, error in (("hello", "There is no signature"), (OWN.sign(number + 1), f"of round {number}.")):
        entrant.get_by_label("Signature").fill(typed)
        press(entrant, "Hand in")
        expect(entrant.locator(".public-supply .error")).to_contain_text(error)
        expect(entrant.get_by_label("Signature")).to_have_value(typed)
    entrant.get_by_label("Signature").fill(json.dumps({"round": number, "signature": OWN.sign(number)}))
    press(entrant, "Hand in")

    for page in (entrant, watcher, host, screen):
        expect(page.locator("html")).to_have_attribute("data-verified", "true")
    places = dict(outcomes(room))
    expect(entrant.locator(".public-own")).to_have_text(f"Mina: place {places['Mina']} of 30")
    expect(watcher.locator(".public-own")).to_have_text(f"n17: place {places['n17']} of 30")
    expect(watcher.locator(".ending-foot")).to_contain_text(f"Yours: {places['n17']}")
    expect(watcher.locator(".public-why")).to_contain_text(
        re.compile(r"saw these same terms \d+ seconds before")
    )
    expect(watcher.locator(".public-why")).to_contain_text("Whoever holds that chain’s key")
    press(host, "Another public draw…")
    expect(host.get_by_role("dialog")).to_contain_text("whoever holds that chain’s key can know it")
    host.keyboard.press("Escape")
    press(host, "Waiting list")
    expect(host.locator("dialog .public-list bdi")).to_have_text(
        sorted(places, key=lambda name: int(places[name]))
    )
    host.keyboard.press("Escape")
    press(host, "Certificate")
    expect(host.locator("dialog .certificate")).to_contain_text(
        "1 round was cancelled before this one:Round 1"
    )
    expect(host.locator("dialog .certificate header")).to_contain_text("Redraw of round 1")
    expect(host.locator("dialog .public-terms")).to_contain_text("TitleParking")
    host.emulate_media(media="print")
    expect(host.locator("body > :visible")).to_have_class(["printed-certificate"])
    expect(host.locator(".printed-certificate .certificate-results li")).to_have_count(30)

    flags = ("--beacon-chain", OWN.file(tmp_path), "--signature", OWN.sign(number))
    status, printed, _ = sadari("verify", terms, *flags)
    assert status == 0 and second["fingerprint"][:4] in printed

    # This browser now remembers other terms, as it would if the hub had swapped them.
    swap = "([key, seen, other]) => localStorage.setItem(key, localStorage.getItem(key).replace(seen, other))"
    entrant.evaluate(swap, [f"sadari:seen:{room.id}", second["fingerprint"], first["fingerprint"]])
    entrant.reload()
    expect(entrant.locator(".proof")).to_contain_text(f"but this browser saw “{first['fingerprint']}”")
    press(entrant, "Certificate")
    expect(entrant.locator(".toast")).to_have_text("✕ This round fails its check.")
    expect(entrant.locator(".public-why")).to_be_hidden()

    watcher.goto(f"{room.url}/history")
    expect(watcher.locator("li[data-status] .stamp", has_text="Public draw")).to_have_count(2)
    watcher.goto(f"{room.url}/rounds/1")
    expect(watcher.locator(".fairness-verdict")).to_contain_text("was cancelled, so it has no result")
    expect(check_file(watcher, json.loads(terms.read_text()))).to_contain_text("hold no result yet")
    expect(check_file(watcher, room.read("/rounds/2"))).to_have_attribute("data-holds", "true")

    room.watch(watcher)
    room.command("delete_room")
    expect(watcher.locator("main.ending")).to_be_visible()
    assert [key for key in watcher.evaluate("Object.keys(localStorage)") if room.id in key] == []


def test_the_fairness_page_checks_a_public_draws_file_and_says_what_it_left_out(hub, devices):
    page, record = devices.phone(timezone_id="UTC", **STILL), CASES[2]
    page.goto(f"{site(hub)}/fairness")
    verdict = check_file(page, record | {"beacon_at": 4_000_000_000_000})
    expect(verdict).to_contain_text("This page has not checked the signature itself.")
    link = f"https://api.drand.sh/{record['beacon']['chain']}/public/42"
    expect(page.get_by_role("link", name="drand’s round 42")).to_have_attribute("href", link)
    expect(page.locator(".public-proof")).to_contain_text("posted before August 23, 2023")
    assert_accessible(page, schemes=("light",))

    for beacon, why in (
        ({"round": 43}, "the fingerprint"),
        ({"chain": "ab" * 32}, "not from drand’s public"),
    ):
        expect(check_file(page, record | {"beacon": record["beacon"] | beacon})).to_contain_text(why)
        expect(verdict).to_have_attribute("data-holds", "false")
        expect(button(page, "Certificate")).to_be_hidden()
