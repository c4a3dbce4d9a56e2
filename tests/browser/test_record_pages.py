"""What the pages of ended rounds show: whose verdict, which names, and what was copied."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, site
from tests.browser.ladders import STILL, rows, start
from tests.browser.racing import Walker
from tests.browser.saving import saved

UNPROVED = "The check proves neither the date nor whether it was finished or cancelled."
HOLD_FIRST_READ = """() => {
  const read = File.prototype.arrayBuffer;
  File.prototype.arrayBuffer = function () {
    File.prototype.arrayBuffer = read;
    return new Promise((resolve) => (window.letGo = () => read.call(this).then(resolve)));
  };
}"""
NEXT_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture
def drawn(hub):
    room = Room(hub)
    start(room, ["rude", "jun", "sam"])
    room.command("reveal", round=1, all=True)
    return room


def choose(page, contents, name="round.json"):
    text = contents if isinstance(contents, str) else json.dumps(contents)
    file = {"name": name, "mimeType": "application/json", "buffer": text.encode()}
    page.get_by_label("A round's JSON file").set_input_files(file)


def verdict(page):
    return page.locator(".fairness-verdict")


def assert_no_round_is_shown(page):
    expect(page.get_by_text("“broken.json” is not a JSON file.")).to_be_in_viewport()
    page.evaluate(NEXT_FRAMES)
    expect(page.locator("h1")).to_have_text("Fairness")
    expect(page.locator(".record-lead, .fairness-verdict, .fairness-replay")).to_have_text(["", "", ""])
    expect(page.locator("[data-holds], .fairness-steps :is(.stamp, .mono)")).to_have_count(0)


@pytest.mark.parametrize(("status", "edited"), [("cancelled", "finished"), ("finished", "cancelled")])
def test_an_edited_status_fails_where_it_was_seen_and_is_not_vouched_for_elsewhere(
    hub, devices, status, edited
):
    room, stranger = Room(hub), devices.phone(**STILL)
    witness = room.watch(devices.phone(**STILL))
    start(room, ["jun", "sam"])
    room.command("end_round", round=1) if status == "cancelled" else room.command("reveal", round=1, all=True)
    witness.get_by_role("button", name="Checked in this browser").click()
    witness.get_by_role("dialog").locator("a[href$='/rounds/1']").press("Enter")
    expect(verdict(witness)).to_contain_text(
        f"was {status}. {UNPROVED} The room did show this browser the same ending."
    )
    record = room.read("/rounds/1") | {"status": edited, "end_reason": None}
    for page in (witness, stranger):
        page.goto(f"{site(hub)}/fairness")
        choose(page, record)
    expect(verdict(witness)).to_contain_text(
        f"the round’s ending as “{edited.title()}”, but this browser saw “{status.title()}”"
    )
    expect(verdict(stranger)).to_contain_text(f"was {edited}. {UNPROVED}")
    expect(verdict(stranger)).not_to_contain_text("did show")


def test_a_broken_file_takes_down_the_last_records_verdict_steps_and_replay(drawn, devices):
    page = devices.phone(**STILL)
    page.goto(f"{drawn.url}/rounds/1")
    expect(rows(page)).to_have_count(3)
    choose(page, '{"scheme": "sad', "broken.json")
    assert_no_round_is_shown(page)
    choose(page, drawn.read("/rounds/1"), "second.json")
    expect(rows(page)).to_have_count(3)
    expect(page.locator(".record-lead")).to_contain_text("second.json")
    expect(page.get_by_text("is not a JSON file")).to_have_count(0)
    choose(page, "", "broken.json")
    assert_no_round_is_shown(page)


def test_a_slow_file_does_not_cover_a_later_one(drawn, devices):
    page = devices.phone(**STILL)
    page.goto(f"{site(drawn.hub)}/fairness")
    page.evaluate(HOLD_FIRST_READ)
    choose(page, drawn.read("/rounds/1"))
    choose(page, "{", "broken.json")
    page.evaluate("letGo()")
    assert_no_round_is_shown(page)


def test_a_slow_link_does_not_cover_a_later_file(drawn, devices):
    page, held = devices.phone(**STILL), []
    page.route("**/api/rooms/*/rounds/1", lambda route: held.append(route))
    page.goto(f"{drawn.url}/rounds/1")
    expect(verdict(page)).to_have_text("Checking…")
    choose(page, "{", "broken.json")
    assert_no_round_is_shown(page)
    with page.expect_request_finished():
        held[0].continue_()
    assert_no_round_is_shown(page)


def test_a_draws_page_and_picture_mask_a_hidden_name_and_explain_a_changed_one(drawn, devices):
    page = devices.phone(**STILL)
    page.goto(f"{drawn.url}/rounds/1")
    before = saved(page, "PNG")
    expect(page.locator(".fairness-note")).to_have_count(0)
    drawn.command("remove_players", players=["p1"], hide=True)
    drawn.command("rename_player", player="p2", name="june")
    assert saved(page, "PNG") != before
    page.reload()
    expect(rows(page).filter(has_text="june*")).to_have_count(1)
    expect(page.locator(".fairness-note")).to_contain_text(["hidden a name", "A name with * was changed"])
    assert "rude" not in page.content()
    assert_accessible(page)


def test_a_races_page_and_the_history_follow_a_winners_name(hub, devices):
    room, page = Room(hub), devices.projector(**STILL)
    walker = Walker.without_browser(room, 0, "rude")
    room.command("start_bridge", round=1, length=3, countdown_s=0, step_interval_ms=0)
    walker.walk_to(3)
    for command, fields, shown in [
        ("rename_player", {"player": "p1", "name": "kind"}, "kind*"),
        ("remove_players", {"players": ["p1"], "hide": True}, "(removed)"),
    ]:
        room.command(command, **fields)
        for path, part in (
            ("/history", ".history-list"),
            ("/rounds/1", ".bridge-results"),
            ("/rounds/1?replay", ".bridge-replay"),
        ):
            page.goto(room.url + path)
            expect(page.locator(part)).to_contain_text(shown)
            assert "rude" not in page.content()


@pytest.mark.parametrize(
    "change", [lambda _: [], lambda true: [true[0] | {"name": "x"}, *true[1:]]], ids=["none", "name"]
)
def test_a_failed_check_quotes_no_hidden_name(drawn, devices, change):
    page, record = devices.phone(**STILL), drawn.read("/rounds/1")
    drawn.command("remove_players", players=["p1", "p2", "p3"], hide=True)
    page.route(
        "**/api/rooms/*/rounds/1",
        lambda route: route.fulfill(json=record | {"outcomes": change(record["outcomes"])}),
    )
    page.goto(f"{drawn.url}/rounds/1")
    expect(verdict(page)).to_contain_text("The record is wrong about (removed)’s result.")
    assert not re.search(r"\b(rude|jun|sam)\b", page.content())


def test_copied_is_said_only_of_text_that_was_copied(hub, devices):
    page = devices.projector()
    page.goto(f"{site(hub)}/fairness")
    expect(page.locator("h1")).to_have_text("Fairness")
    version = page.locator("html").get_attribute("data-version")
    copy = f"async (text) => (await import('/assets/{version}/ui/share.js')).copyText(text)"
    assert page.evaluate(copy, " \n") is False
    assert page.locator(".toast").count() == 0
    assert page.evaluate(copy, "first") is True
    expect(page.locator(".toast")).to_have_text("Copied.")
    page.evaluate("() => { document.execCommand = () => false; }")
    assert page.evaluate(copy, "second") is False
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value("second")
    assert page.get_by_text("Copied.").count() == 0
