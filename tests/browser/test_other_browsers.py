"""Old browsers, forgetful ones and those inside apps, as far as a current Chromium can stand in for them."""

import re

from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, press, site
from tests.browser.racing import Walker, cut_names
from tests.browser.saving import open_menu
from tests.support.wire import http

NEWER_THAN_OBS_30 = (
    r"(?<=\d)(?=dvh|svh|cqw)|(?=color-mix)|(?<=:)(?=has\()|(?<=@)(?=container)|(?=container-type)"
)
IN_APP = (
    "Mozilla/5.0 (Linux; Android 14; K; wv) AppleWebKit/537.36 Version/4.0 Chrome/120.0 Mobile Safari/537.36"
)
SHARE_SHEET = """() => Object.assign(navigator, {
  canShare: () => true,
  share: async ({ files }) => { window.shared = files[0].name },
})"""


def without_css(page, hub, places):
    """Misspells the style sheets at `places`, so that the browser does not know those features."""

    def misspell(route):
        # `route.fetch` would raise, in the next test, for a sheet that is asked for as this one ends.
        sheet = http.get(route.request.url.replace(site(hub), hub.url))
        route.fulfill(content_type="text/css", body=re.sub(places, "x", sheet.text))

    page.route("**/*.css", misspell)
    return page


def test_only_a_browser_that_is_too_old_is_told_so_and_without_a_script(devices, hub):
    current = devices.phone(java_script_enabled=False)
    old = without_css(devices.phone(java_script_enabled=False), hub, "(?=accent-color)")
    for page in (current, old):
        page.goto(site(hub))
    expect(current.locator("#too-old")).to_be_hidden()
    for lang in ("en", "ko", "ja"):
        expect(old.locator(f"#too-old [lang={lang}]")).to_be_visible()
        expect(old.locator(f"#too-old [lang={lang}]")).to_contain_text(re.compile("iOS 15.4.*Chrome 93"))


def test_the_overlay_keeps_its_height_and_its_plates_in_obs_30(devices, hub):
    room = Room(hub, long_names=True)
    for lane, name in enumerate(("Ann", "Bartholomew Featherstonehaugh")):
        Walker.without_browser(room, lane, name)
    room.command("set_ladder", results=["Pays", "Free"], height=8)
    room.command("start_ladder", round=1)
    room.command("reveal", round=1, all=True)
    page = room.watch(
        without_css(devices.projector(reduced_motion="reduce"), hub, NEWER_THAN_OBS_30), "/overlay"
    )
    for band in (".ladder-names", ".ladder-cards"):
        plate = page.locator(f"{band} > [data-state=landed]").first
        expect(plate).to_have_css("background-color", re.compile(r"^rgb\("))
    assert page.locator(".overlay").bounding_box()["height"] == 720
    room.command("start_bridge", round=2, length=5)
    expect(page.locator(".bridge-tags li")).to_have_count(2)
    assert cut_names(page) == []


def test_the_host_link_is_offered_for_a_roster_or_on_a_return_until_it_is_answered(devices, hub):
    page = devices.phone()
    offer = page.locator(".host-link")
    page.goto(site(hub))
    page.locator("[value=class]").check()
    press(page, "Make a room")
    expect(page.get_by_label("Add names")).to_be_visible()
    expect(offer).to_have_count(0)
    page.get_by_label("Add names").fill("Ann,Bo,Cy,Di,Ed")
    page.keyboard.press("Enter")
    expect(offer).to_be_visible()

    page.add_init_script("{ const { now } = Date; Date.now = () => now() + 86_400_000 }")
    page.reload()
    expect(page.locator("main > .slot > .slot > .host-link")).to_be_visible()
    expect(page.get_by_label("Add names")).to_be_visible()
    assert_accessible(page, schemes=("light",))
    page.evaluate("navigator.clipboard = { writeText: async (text) => { window.copied = text } }")
    press(page, "Copy a host link")
    expect(offer).to_be_hidden()
    assert re.search(r"#host=[\w-]{32}&use=class$", page.evaluate("copied"))
    page.reload()
    expect(page.get_by_label("Add names")).to_be_visible()
    expect(offer).to_have_count(0)


def test_inside_an_android_app_a_picture_is_shown_or_shared(devices, hub):
    room, page = Room(hub), devices.phone(user_agent=IN_APP)
    room.command("add_players", names="Ann,Bo")
    room.command("set_ladder", results=["Pays", "Free"], height=8)
    room.command("start_ladder", round=1)
    room.command("reveal", round=1, all=True)
    page.goto(f"{room.url}/rounds/1")
    save = open_menu(page).get_by_role("button", name="Save picture")
    save.press("Enter")
    expect(page.get_by_role("button", name="Save a clip")).to_have_count(0)
    expect(page.locator("dialog img")).to_have_attribute("src", re.compile("^data:image/png"))
    press(page, "Close")
    page.evaluate(SHARE_SHEET)
    save.press("Enter")
    page.wait_for_function("() => window.shared === 'sadari-1.png'")
