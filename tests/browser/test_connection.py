from playwright.sync_api import expect

from tests.browser.helpers import Room, live, roster
from tests.support.processes import HubServer, RedisServer


def add_name(page, name):
    page.get_by_label("Add names").fill(name)
    page.keyboard.press("Enter")


def test_the_page_says_what_it_waits_for_and_loses_nothing_typed_meanwhile(devices, tmp_path):
    durable = ("--appendonly", "yes", "--appendfsync", "always")
    with RedisServer(tmp_path, *durable) as redis, HubServer(tmp_path, "--redis", redis.url) as hub:
        page = Room(hub).host(devices.phone(), use="class")
        expect(page.locator(".tickets")).to_be_visible()

        redis.stop()
        add_name(page, "one")
        expect(page.get_by_text("Waiting for the server.")).to_be_visible()
        redis.start()
        expect(roster(live(page))).to_have_text(["one"])

        hub.kill()
        expect(page.get_by_text("Connection lost. Reconnecting…")).to_be_visible()
        add_name(page, "two")
        hub.start()
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(roster(live(page))).to_have_text(["one", "two"])
        expect(page.locator(".connection")).to_be_empty()
