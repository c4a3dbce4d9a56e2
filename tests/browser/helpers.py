"""Devices, rooms and checks for browser tests."""

import json
import secrets

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.support.processes import ROOT, eventually, require
from tests.support.wire import http

# Plain HTTP under a name is not a secure context, just like a hub on a LAN.
HOST_NAME = "sadari.test"

# Requests are watched from inside the page, since relaying each to Python costs more than serving it.
_REPORT_FAULTS = """addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`Policy violation: ${event.violatedDirective} ${event.blockedURI}`);
});
new PerformanceObserver((requests) => {
  for (const { name, responseStatus } of requests.getEntries()) {
    if (!["HOST_NAME", "127.0.0.1", ""].includes(new URL(name).hostname))
      throw new Error(`A request to another host: ${name}`);
    if (responseStatus === 404 && name.includes("/assets/")) throw new Error(`No such asset: ${name}`);
  }
}).observe({ type: "resource", buffered: true })""".replace("HOST_NAME", HOST_NAME)

# Every rule runs. Describing each node that passed, and sending that to Python, would triple the cost.
# Animations are brought to their end first, since text that is fading in has too little contrast.
_AXE_VIOLATIONS = """async () => {
  for (const animation of document.getAnimations())
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  const rules = { "target-size": { enabled: true } };
  return (await axe.run({ rules, preload: false, resultTypes: ["violations"] })).violations;
}"""


def launch(playwright, *more_flags):
    on_macos = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    how = "apt-get install chromium, or brew install --cask google-chrome"
    # The headless shell is the same engine without the browser around it, and takes less processor time.
    program = require(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", on_macos, how=how
    )
    flags = [
        f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
    ]
    return playwright.chromium.launch(executable_path=program, args=[*flags, *more_flags])


def site(hub):
    return f"http://{HOST_NAME}:{hub.port}"


class Devices:
    """Each page has its own storage. Options are Playwright's: locale, color_scheme, reduced_motion."""

    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def phone(self, **options):
        return self.open(360, 740, has_touch=True, is_mobile=True, **options)

    def projector(self, **options):
        return self.open(1280, 720, **options)

    def open(self, width, height, locale="en-US", **options):
        viewport = {"width": width, "height": height}
        context = self.browser.new_context(viewport=viewport, locale=locale, **options)
        self.contexts.append(context)
        context.add_init_script(_REPORT_FAULTS)
        context.on("weberror", lambda fault: self.faults.append(fault.error.stack or fault.error.message))
        return context.new_page()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()


class Room:
    """A room made over HTTP, so that a test starts where its subject does."""

    def __init__(self, hub, **settings):
        keys = http.post(f"{hub.url}/api/rooms", json=settings).raise_for_status().json()
        self.hub, self.id, self.code, self.host_key = hub, keys["room"], keys["code"], keys["host_key"]
        self.url = f"{site(hub)}/r/{self.id}"
        self.link = f"{self.url}#code={self.code}&invite={keys.get('invite', '')}"

    def host(self, page, use="", path=""):
        page.goto(f"{self.url}{path}#host={self.host_key}&use={use}")
        return live(page)

    def host_new_lobby(self, page):
        """Also waits for the set-up form's first save, which would undo a test's earlier command."""
        self.host(page)
        eventually(lambda: self.state["ladder"], what="the form's first save")
        return page

    def watch(self, page, path="", hub=None):
        page.goto(f"{site(hub or self.hub)}/r/{self.id}{path}")
        return live(page)

    def ask_to_join(self, page, name):
        page.goto(self.link)
        page.locator(".join [name=name]").fill(name)
        page.keyboard.press("Enter")
        return page

    def join(self, page, name):
        expect(self.ask_to_join(page, name).locator("html")).to_have_attribute("data-seated", "true")
        return page

    def command(self, kind, token=None, **fields):
        """Sends one command without a browser, as the host or else as `token`, and returns its ack."""
        hello = {"token": token} if token else {"token": secrets.token_urlsafe(), "host_key": self.host_key}
        with connect(f"ws://127.0.0.1:{self.hub.port}/ws/{self.id}", proxy=None, max_size=None) as socket:
            socket.send(json.dumps({"type": "hello", **hello}))
            socket.send(json.dumps({"type": kind, "id": secrets.token_hex(8), **fields}))
            messages = (message for frame in socket for message in json.loads(frame))
            answer = next(message for message in messages if message["type"] in ("ack", "error"))
        assert answer["type"] == "ack", answer
        return answer

    def read(self, path=""):
        return http.get(f"{self.hub.url}/api/rooms/{self.id}{path}").json()

    @property
    def state(self):
        return self.read()["state"]


def live(page):
    expect(page.locator("html")).to_have_attribute("data-connection", "live")
    return page


def assert_accessible(page, schemes=("light", "dark")):
    """axe-core finds nothing against WCAG 2.2 AA or its own best practices, and nothing scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    for scheme in schemes:
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        nodes = [(rule["id"], node) for rule in page.evaluate(_AXE_VIOLATIONS) for node in rule["nodes"]]
        assert [(scheme, rule, node["html"], node["failureSummary"]) for rule, node in nodes] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def topmost(page):
    """The topmost dialog, or else the page. It follows one that opens or closes while an action waits."""
    return page.locator("body, dialog[open]").last


def press(page, name):
    """Clicks the one button of that name, in the topmost dialog if one is open."""
    topmost(page).get_by_role("button", name=name, exact=True).click()


def copied_by(page, name):
    """What a button copies, read from the box that a browser without a clipboard is given."""
    page.evaluate("document.execCommand = () => false")
    press(page, name)
    text = page.get_by_role("dialog", name="Copy", exact=True).get_by_role("textbox").input_value()
    page.keyboard.press("Escape")
    return text


def roster(page):
    return page.locator("main .roster bdi")


def enter_while_composing(page, typed, syllable, commits=True):
    """Enter inside the last syllable. Most input methods commit it and send Enter again; some do not."""
    keys = page.context.new_cdp_session(page)
    page.keyboard.insert_text(typed)
    keys.send("Input.imeSetComposition", {"text": syllable, "selectionStart": 1, "selectionEnd": 1})
    keys.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    if commits:
        keys.send("Input.insertText", {"text": syllable})
    page.keyboard.press("Enter")
