import re

from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, roster, site

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"
SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text }"


def test_coffee_takes_the_host_four_taps_and_a_guest_one(devices, hub):
    host, guest = devices.phone(), devices.phone(reduced_motion="reduce")
    for page in (host, guest):
        page.add_init_script(f"{COUNT_TAPS}; {SHARE_SHEET}")

    host.goto(site(hub))
    host.get_by_role("radio", name="Coffee").tap()
    host.get_by_label("Your name").fill("Mina")
    assert_accessible(host)
    host.get_by_role("button", name="Make a room").tap()
    host.get_by_role("button", name="Share the link").tap()
    link = host.wait_for_function("() => window.shared").json_value()

    guest.goto(link)
    expect(guest.get_by_label("Your name")).to_be_focused()
    expect(guest.get_by_text("Up to 40 characters.")).to_be_visible()
    assert re.search(r"#code=\d{8}&invite=[0-9a-f]{32}$", link)
    assert guest.url == host.url == link.split("#")[0]
    guest.keyboard.type("Joe")
    guest.get_by_role("button", name="Join", exact=True).tap()
    expect(roster(host)).to_have_text(["Mina", "Joe"])
    expect(guest.locator(".tickets li")).to_have_text(["☕️ Pays", "Free"])
    host.get_by_role("button", name="Draw", exact=True).tap()

    for page in (host, guest):
        expect(page.get_by_text("Checked in this browser")).to_be_visible()
    [payer] = host.locator(".ending-sheet li").all_text_contents()
    expect(guest.locator(".ending-sheet li")).to_have_text([payer])
    expect(guest.locator(".ladder-own:visible strong")).to_have_text("☕️ Pays" if payer == "Joe" else "Free")
    results = host.locator(".ladder-results li").all_text_contents()
    assert [("Pays" in result) for result in results].count(True) == 1
    assert [
        text.replace(" (you)", "") for text in guest.locator(".ladder-results li").all_text_contents()
    ] == [text.replace(" (you)", "") for text in results]
    assert (host.evaluate("taps"), guest.evaluate("taps")) == (4, 1)
