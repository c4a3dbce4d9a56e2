"""Measures what a first visit transfers: `python -m tests.load.first_visit`.

Exits 1 if any visit's compressed bodies, or the home page's or a guest's bytes on the wire, pass 100 KB.
"""

import sys
import tempfile
from itertools import product

from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import Devices, Room, launch, site
from tests.support.processes import HubServer

BUDGET = 100_000
BODY_BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)"


def measured(page):
    """A list that fills with the bytes on the wire of each reply, headers included."""
    sizes = []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda reply: sizes.append(reply["encodedDataLength"]))
    return sizes


def home(page, hub):
    page.goto(site(hub))
    expect(page.locator(".home")).to_be_visible()


def guest(page, hub):
    room = Room(hub)
    room.command("add_players", names="a,b,c,d,e")
    room.command("set_ladder", results="pays,free", height=12, fill="last")
    room.join(page, "guest")
    room.command("start_ladder", round=1)
    room.command("reveal", round=1, all=True)
    expect(page.locator(".ladder-round .stamp.good").first).to_be_visible(timeout=30_000)


def host(page, hub):
    home(page, hub)
    page.locator("[name=name]").fill("host")
    page.keyboard.press("Enter")
    page.locator("[name=names]").fill("a,b,c,d,e")
    page.locator(".go button").click()
    expect(page.locator(".ladder-round .stamp.good").first).to_be_visible(timeout=30_000)


VISITS = {
    "Home": home,
    "A guest, from link to a ladder's end": guest,
    "A host, from home to a ladder's end": host,
}


def main():
    within_budget = True
    with tempfile.TemporaryDirectory() as folder, HubServer(folder) as hub, sync_playwright() as playwright:
        devices = Devices(launch(playwright))
        for (label, visit), locale in product(VISITS.items(), ("en", "ko", "ja")):
            page = devices.phone(locale=locale, reduced_motion="reduce")
            sizes = measured(page)
            visit(page, hub)
            page.wait_for_timeout(1000)
            bodies = page.evaluate(BODY_BYTES)
            print(f"{label} ({locale}): {sum(sizes) / 1000:.1f} KB in {len(sizes)} replies", end="")
            print(f", {bodies / 1000:.1f} KB without headers")
            within_budget &= (bodies if visit is host else sum(sizes)) <= BUDGET
            page.close()
    return 0 if within_budget else 1


if __name__ == "__main__":
    sys.exit(main())
