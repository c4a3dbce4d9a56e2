"""Measures first and return visits through deploy/nginx.conf: `python -m tests.load.first_visit`.

Every byte is delayed, and so is a new connection, by the round trip that TCP would take. Loss, bandwidth
and TCP's slow start are not modelled. Round trips are counted from the first TCP packet: TCP, TLS,
the page, the assets, and the socket if what is shown waits for it. Exits 1 if a target is missed.
"""

import argparse
import base64
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import expect, sync_playwright

from sadari.rules.names import MAX_PARTICIPANTS
from tests.browser.helpers import HOST_NAME, Devices, Room, launch
from tests.browser.racing import Walker
from tests.support.delay import SlowLink
from tests.support.nginx import make_certificate, nginx
from tests.support.processes import HubServer
from tests.support.wire import AT_ONCE

BUDGET_BYTES = 100_000
BUDGET_ROUND_TRIPS = 4
# All the work of a visit takes less than this, so its time tells how many round trips it made.
COUNTING_DELAY_MS = 1000
NAME_FIELD, ROSTER = "[name=name]", "main .roster"
PAD, ENDED = ".survival-pad button", ".ladder-round .stamp.good"
_SERVE_YESTERDAY = """import time
from sadari.cli import main
now = time.time_ns
time.time_ns = lambda: now() - 86_400 * 10**9
main()"""
_BODY_BYTES = """performance.getEntries().filter(({ transferSize }) => transferSize)
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""
_NOTE_WHEN_SHOWN = """window.shownAt = {};
new MutationObserver(() => {
  for (const selector of %r)
    if (!shownAt[selector] && document.querySelector(selector)?.offsetParent) shownAt[selector] = Date.now();
}).observe(document, { childList: true, subtree: true, attributes: true })"""


class Link(SlowLink):
    """Also delays the TCP handshake, which loopback would answer at once."""

    def _serve(self, client):
        time.sleep(self.round_trip_ms / 1000)
        super()._serve(client)


class Visitor:
    """A phone that notes each reply that came over the network."""

    def __init__(self, devices, link, origin, locale):
        self.page, self.link, self.origin = (
            devices.phone(locale=locale, reduced_motion="reduce"),
            link,
            origin,
        )
        self.page.add_init_script(_NOTE_WHEN_SHOWN % [NAME_FIELD, ROSTER, PAD])
        self.replies, self._urls, self.own_room = [], {}, None
        network = self.page.context.new_cdp_session(self.page)
        network.send("Network.enable")
        network.on("Network.requestWillBeSent", self._note_request)
        network.on("Network.loadingFinished", self._note_reply)

    def arrive(self, path):
        """Opens a page with no connection left from before."""
        self.page.goto("about:blank")
        self.link.cut()
        self.page.wait_for_timeout(100)
        self.replies.clear()
        self.page.goto(self.origin + path, wait_until="commit")

    def arrive_anew(self, path):
        """Also forgets the rooms that it has been in, but keeps its cache."""
        if self.page.url.startswith(self.origin):
            self.page.evaluate("localStorage.clear()")
        self.arrive(path)

    def join(self, name):
        self.page.locator(NAME_FIELD).fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator("html")).to_have_attribute("data-seated", "true", timeout=30_000)

    def until_shown(self, selector):
        """The milliseconds from the start of the navigation, and the replies until then."""
        expect(self.page.locator(selector).first).to_be_visible(timeout=30_000)
        shown_at, began_at = self.page.evaluate("(key) => [shownAt[key], performance.timeOrigin]", selector)
        return shown_at - began_at, [reply for reply in self.replies if reply.at <= shown_at]

    def until_quiet(self):
        count = None
        while count != len(self.replies):
            count = len(self.replies)
            self.page.wait_for_timeout(300 + 2 * self.link.round_trip_ms)
        return list(self.replies)

    def _note_request(self, event):
        self._urls[event["requestId"]] = event["request"]["url"]
        self._epoch = event["wallTime"] - event["timestamp"]

    def _note_reply(self, event):
        if size := event["encodedDataLength"]:
            at = (self._epoch + event["timestamp"]) * 1000
            self.replies.append(SimpleNamespace(url=self._urls[event["requestId"]], size=size, at=at))


def path_of(link):
    return link[link.index("/r/") :]


def ladder_room(hub):
    room = Room(hub)
    room.command("add_players", names="a,b,c,d,e")
    room.command("set_ladder", results="pays,free", height=12, fill="last")
    return room


def draw(room):
    room.command("start_ladder", round=1)
    room.command("reveal", round=1, all=True)


def rooms_drawn_yesterday(folder):
    """Two rooms in the folder's store, made by a hub whose clock is a day behind."""
    hub = HubServer(folder)
    hub.command[:1] = sys.executable, "-c", _SERVE_YESTERDAY
    with hub:
        rooms = [ladder_room(hub), ladder_room(hub)]
        for room in rooms:
            draw(room)
    return rooms


@cache
def stream_room(hub):
    """A full room, and its players' tokens."""
    room, tokens = Room(hub), [secrets.token_urlsafe() for _ in range(MAX_PARTICIPANTS)]
    for number, token in enumerate(tokens):
        room.command("join", token=token, code=room.code, name=f"{secrets.token_hex(1)}{number}")
    return room, tokens


def start_race(room, tokens):
    """Starts a race in place of any that runs, and has everyone take a step. Returns its number."""
    last = room.state["round"]
    if last and last["status"] == "running":
        room.command("end_round", round=last["number"])
    number = last["number"] + 1 if last else 1
    room.command("start_bridge", round=number, length=20, **AT_ONCE)
    for token in tokens:
        room.command("move", token=token, round=number, direction=secrets.choice("UD"), attempt=1, step=0)
    return number


def home(visitor, hub):
    visitor.arrive("/")
    yield NAME_FIELD


def guest(visitor, hub):
    room = ladder_room(hub)
    visitor.arrive(path_of(room.link))
    yield NAME_FIELD
    visitor.join("guest")
    draw(room)
    expect(visitor.page.locator(ENDED).first).to_be_visible(timeout=30_000)


def latecomer(visitor, hub):
    """A guest in a room that has just had a draw, which is shown before the name field."""
    room = ladder_room(hub)
    draw(room)
    visitor.arrive(path_of(room.link))
    yield NAME_FIELD


def next_day(visitor, hub):
    """A guest in a room whose last draw was yesterday, as from a link that is pinned in a chat."""
    visitor.arrive(path_of(hub.old_rooms.pop().link))
    yield NAME_FIELD


def mid_round(visitor, hub):
    """A guest who comes while a draw runs."""
    room = ladder_room(hub)
    room.command("start_ladder", round=1)
    visitor.arrive(path_of(room.link))
    yield NAME_FIELD


def mid_race(visitor, hub):
    """A guest who comes while a full room races, as on a stream."""
    room, tokens = stream_room(hub)
    start_race(room, tokens)
    visitor.arrive_anew(path_of(room.link))
    yield NAME_FIELD


def after_race(visitor, hub):
    room, tokens = stream_room(hub)
    room.command("end_round", round=start_race(room, tokens))
    visitor.arrive_anew(path_of(room.link))
    yield NAME_FIELD


def regular(visitor, hub):
    """A guest who returns to the same room, and has a seat in place of the name field."""
    is_new = visitor.own_room is None
    visitor.own_room = visitor.own_room or ladder_room(hub)
    visitor.arrive(path_of(visitor.own_room.link))
    yield NAME_FIELD if is_new else ROSTER
    if is_new:
        visitor.join("guest")


def host(visitor, hub):
    visitor.arrive("/")
    yield NAME_FIELD
    visitor.join("host")
    visitor.page.locator("[name=names]").fill("a,b,c,d,e")
    visitor.page.locator(".go button").click()
    expect(visitor.page.locator(ENDED).first).to_be_visible(timeout=30_000)


def reload_in_survival(visitor, hub):
    room = Room(hub)
    Walker.without_browser(room, 0, "ace")
    visitor.arrive(path_of(room.link))
    visitor.join("racer")
    room.command("start_bridge", round=1, length=5, mode="survival", countdown_s=0, turn_limit_s=60)
    visitor.until_shown(PAD)
    visitor.until_quiet()
    visitor.replies.clear()
    visitor.page.reload(wait_until="commit")
    return visitor.until_shown(PAD)


# Each opens its page, yields what the visitor waits for, and goes on once that is shown.
VISITS = {
    visit.__name__: visit
    for visit in (home, guest, host, latecomer, next_day, mid_round, mid_race, after_race, regular)
}


def summary(replies):
    assets = sum("/assets/" in reply.url for reply in replies)
    return f"{len(replies)} requests ({assets} for assets), {sum(r.size for r in replies) / 1000:.1f} KB"


def play(name, visitor, hub):
    """Makes a whole visit. Returns the milliseconds until it was shown, and the replies until then."""
    visit = VISITS[name](visitor, hub)
    shown = visitor.until_shown(next(visit))
    next(visit, None)
    return shown


def measure(name, visitor, hub):
    """Prints a first visit and a return. True if the first kept to its bytes, and the return got no asset."""
    is_met = True
    for which in ("first", "return"):
        ms, before = play(name, visitor, hub)
        replies = visitor.until_quiet()
        print(f"{name}, {which}: shown after {ms:.0f} ms, {summary(before)}; in all {summary(replies)}")
        if which == "first":
            print(f"  without headers, {visitor.page.evaluate(_BODY_BYTES) / 1000:.1f} KB in all")
            is_met &= sum(reply.size for reply in before) <= BUDGET_BYTES
        else:
            is_met &= not any("/assets/" in reply.url for reply in replies)
    return is_met


def count_round_trips(name, visitor, hub):
    """Prints how many whole round trips pass until a visit is shown. True if they are within the target."""
    counts = [int(play(name, visitor, hub)[0] // COUNTING_DELAY_MS) for _ in ("first", "return")]
    print(f"{name}: {counts[0]} round trips, and {counts[1]} on a return")
    return max(counts) <= BUDGET_ROUND_TRIPS


@contextmanager
def trusting_browser(certificate):
    """Chromium caches nothing from a site whose certificate it merely lets pass, so it must trust this."""
    command = ["openssl", "pkey", "-in", certificate.with_name("privkey.pem"), "-pubout", "-outform", "der"]
    digest = base64.b64encode(sha256(subprocess.check_output(command)).digest()).decode()
    with sync_playwright() as playwright:
        yield launch(playwright, f"--ignore-certificate-errors-spki-list={digest}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", nargs="+", choices=[*VISITS, "reload"], default=[*VISITS, "reload"])
    parser.add_argument("--delay-ms", type=int, default=150, help="the round trip; a reload gets twice that")
    parser.add_argument("--locale", default="ja", help="Japanese has the most bytes")
    parser.add_argument("--plain-http", action="store_true", help="HTTP/1.1 and gzip, as on a LAN")
    parser.add_argument("--count", action="store_true", help="count round trips, on a much slower link")
    options, is_met = parser.parse_args(), True
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        old_rooms = rooms_drawn_yesterday(folder)
        hub = stack.enter_context(HubServer(folder))
        hub.old_rooms = old_rooms
        proxy = stack.enter_context(nginx(folder, [hub, hub]))
        link = stack.enter_context(
            Link(proxy if options.plain_http else SimpleNamespace(port=proxy.tls_port))
        )
        devices = Devices(stack.enter_context(trusting_browser(make_certificate(folder))))
        origin = f"{'http' if options.plain_http else 'https'}://{HOST_NAME}:{link.port}"
        # Someone has been here before, so the hub has compressed its files.
        earlier = Visitor(devices, link, origin, options.locale)
        for name in ("host", "guest"):
            play(name, earlier, hub)
        earlier.until_quiet()
        earlier.page.close()
        for name in options.visits:
            link.round_trip_ms = COUNTING_DELAY_MS if options.count else options.delay_ms
            visitor = Visitor(devices, link, origin, options.locale)
            if name != "reload":
                is_met &= (count_round_trips if options.count else measure)(name, visitor, hub)
            elif not options.count:
                link.round_trip_ms *= 2
                ms, replies = reload_in_survival(visitor, hub)
                print(f"reload in a survival: the buttons after {ms:.0f} ms, {summary(replies)}")
            visitor.page.close()
        assert devices.faults == []
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
