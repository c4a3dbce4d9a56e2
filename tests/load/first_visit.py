"""Measures what a first visit transfers: `python -m tests.load.first_visit`. Exits 1 above 100 KB."""

import sys
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import Devices, Room, launch, site
from tests.support.processes import HubServer

BUDGET = 100_000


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


def main():
    largest = 0
    with tempfile.TemporaryDirectory() as folder, HubServer(folder) as hub, sync_playwright() as playwright:
        devices = Devices(launch(playwright))
        for label, visit in (("Home", home), ("A guest's link to a ladder's end", guest)):
            for locale in ("en", "ko", "ja"):
                page = devices.phone(locale=locale)
                sizes = measured(page)
                visit(page, hub)
                page.wait_for_timeout(1000)
                print(f"{label} ({locale}): {sum(sizes) / 1000:.1f} KB in {len(sizes)} replies")
                largest = max(largest, sum(sizes))
                page.close()
    return largest > BUDGET


if __name__ == "__main__":
    sys.exit(main())
