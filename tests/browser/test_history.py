"""The History page: outcomes, totals, and what it keeps back."""

import csv
from io import StringIO

from playwright.sync_api import expect

from sadari.store.clock import now_ms
from tests.browser.helpers import Room, assert_accessible, press
from tests.support import wire

COFFEE = {"results": ["Pays", "Free"], "fill": "last", "label": "Coffee"}
CLOCK_AHEAD = "{ const { now } = Date; Date.now = () => now() + 3_600_000 }"


def cards(page):
    return page.locator(".history-list > li")


def figures(page, title):
    rows = page.get_by_role("table", name=title).get_by_role("row").all()[1:]
    return {name: figures for name, *figures in (row.locator("th, td").all_inner_texts() for row in rows)}


def names_by_result(room, number):
    names = {}
    for outcome in room.get(f"/rounds/{number}").json()["outcomes"]:
        names.setdefault(outcome["result"], []).append(outcome["name"])
    return names


def draw(host, number, **setup):
    if setup:
        host.do("set_ladder", height=3, **setup)
    host.do("start_ladder", round=number, auto_reveal=True)


def opened(page, room):
    page.goto(f"{room.server.url}/r/{room.id}/history")
    return page


def test_each_round_shows_its_outcome_and_the_totals_add_up(hub, devices):
    with wire.Room(hub) as room:
        host, racer = room.host(), room.join("Sam")
        host.do("add_players", names=["<b>", "RUDE"])
        draw(host, 1, **COFFEE)
        draw(host, 2)
        draw(host, 3, results=[], fill="numbers", label="Talks")
        draw(host, 4, results=[], bill={"total": 4550, "currency": "USD", "locale": "en"})
        draw(host, 5, results=["Cleans", "Cleans", "Free"], fill="last", no_repeats=True)
        host.do("pick_last")
        host.do("start_bridge", round=6, length=3, players=[racer.player], **wire.AT_ONCE)
        wire.cross(racer, 6)
        host.do("remove_players", players=["p3"], hide=True)
        page = opened(devices.phone(timezone_id="Asia/Seoul"), room)

        def shown(names):
            return [name.replace("RUDE", "(removed)") for name in names]

        expect(cards(page).locator("h3")).to_contain_text(
            ["Round 6", "no ladder", "Round 5", "Round 4", "Round 3 · Talks", "2 · Coffee", "1 · Coffee"]
        )
        race, last, _, bill, order, second, first = cards(page).all()
        order.scroll_into_view_if_needed()
        places, shares = names_by_result(room, 3), names_by_result(room, 4)
        expect(order.locator("bdi")).to_have_text(shown(places[place][0] for place in "123"))
        assert sorted(bill.locator("strong").all_inner_texts()) == sorted(shares)
        payers = shown(names_by_result(room, number)["Pays"][0] for number in (1, 2))
        for card, payer in zip((first, second), payers, strict=True):
            expect(card.locator(".history-outcome")).to_have_text(f"Pays {payer}")
        expect(second).to_contain_text("Redraw of round 1")
        expect(first).not_to_contain_text("Redraw")
        expect(last.locator("bdi")).to_have_text(shown(names_by_result(room, 5)["Free"]))
        expect(race).to_contain_text("First across Sam")

        picked = figures(page, "Who paid or was picked")
        assert {name: int(times) for name, (times, _) in picked.items()} == {
            name: 1 + payers.count(name) for name in ("Sam", "<b>", "(removed)")
        }
        assert figures(page, "Shares of bills (USD)") == {
            name: [share, "$15.17"] for share, names in shares.items() for name in shown(names)
        }
        assert figures(page, "Who won races") == {"Sam": ["1", "1"]}
        assert "RUDE" not in page.content()
        assert_accessible(page)
        with page.expect_download() as saving:
            page.get_by_role("link", name="Download all (CSV)").click()
        heading, *rows = csv.reader(StringIO(saving.value.path().read_text("utf-8-sig")))
        assert (heading[1], len(rows)) == ("Date (Asia/Seoul)", 17)
        race.click()
        expect(page.locator(".bridge-podium")).to_contain_text("Sam")


def test_a_draw_that_screens_are_still_playing_is_not_spoiled_whatever_this_clock_says(hub, devices):
    room, page = Room(hub), devices.phone()
    room.command("add_players", names="Ann,Bo")
    # A ladder this tall is played for over ten seconds, and the reload has to come within them.
    room.command("set_ladder", height=100, **COFFEE)
    page.clock.install()
    page.add_init_script(CLOCK_AHEAD)
    page.goto(f"{room.url}/history")
    expect(page.get_by_text("No round has been played here yet.")).to_be_visible()
    room.command("start_ladder", round=1, auto_reveal=True)
    page.reload()
    expect(cards(page).get_by_role("link")).to_have_attribute("href", f"/r/{room.id}")
    assert [name for name in ("Ann", "Bo") if name in page.locator("main").inner_text()] == []
    page.clock.fast_forward(60_000)
    expect(cards(page)).to_contain_text("Pays")
    expect(cards(page).get_by_role("link")).to_have_attribute("href", f"/r/{room.id}/rounds/1")
    assert sorted(figures(page, "Who paid or was picked").values()) == [["0", "0.5"], ["1", "0.5"]]


def test_a_long_history_shows_and_reads_only_what_is_near(hub, devices):
    with wire.Room(hub) as room:
        host, page, read = room.host(), devices.phone(), []
        host.do("add_players", names=[f"n{number}" for number in range(12)])
        draw(host, 1, **COFFEE)
        host.do("set_ladder", results=[], fill="numbers", height=1)
        for number in range(2, 40):
            draw(host, number)
        host.do("start_ladder", round=40)
        page.on("request", lambda request: "/rounds/" in request.url and read.append(request.url))
        expect(cards(opened(page, room))).to_have_count(30)
        expect(cards(page).first).to_contain_text("Running")
        expect(cards(page).nth(1)).to_contain_text("and 7 more")
        assert len(read) < 20
        assert len(figures(page, "Who paid or was picked")) == 8
        press(page, "Show all 12")
        assert len(figures(page, "Who paid or was picked")) == 12
        press(page, "Show older rounds")
        expect(cards(page)).to_have_count(40)
        expect(cards(page).nth(30).get_by_role("link")).to_be_focused()


def test_a_public_draw_is_named_and_a_last_pick_names_everyone(hub, devices):
    with wire.Room(hub) as room:
        host = room.host()
        host.do("add_players", names="a,b,c,d,e,f,g")
        host.do("set_ladder", height=3, **COFFEE)
        host.do("start_ladder", round=1, beacon_at=now_ms() + 3_600_000)
        host.do("end_round", round=1)
        host.do("set_ladder", results=["Sweeps"] * 7 + ["Free"], fill="last", height=3, no_repeats=True)
        host.do("pick_last")
        page = opened(devices.phone(), room)
        expect(cards(page).first.locator("bdi")).to_have_text(list("abcdefg"))
        expect(cards(page).last.locator(".stamp:visible")).to_have_text(["Cancelled", "Public draw"])
        expect(cards(page).last.locator(".history-outcome")).to_be_empty()
