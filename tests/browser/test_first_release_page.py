"""A page of version 1.0.0 that is open while its hub is upgraded."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import Room, live, press, site
from tests.support.checkout import Checkout, version_of
from tests.support.first_release import FOLDER, OldHub
from tests.support.processes import HubServer
from tests.support.wire import http

OLD_WEB = FOLDER / "source/web/src"

pytestmark = pytest.mark.skipif(not OLD_WEB.exists(), reason="scripts/first-release installs version 1.0.0")


def test_whatever_it_imports_on_demand_is_answered_with_a_reload(hub):
    imported = {path.relative_to(OLD_WEB) for path in OLD_WEB.glob("locales/*/*.js")}
    for file in OLD_WEB.rglob("*.js"):
        code = re.sub(r"/\*.*?\*/", "", file.read_text(), flags=re.DOTALL)
        names = re.findall(r'import\("(.*?)"\)', code)
        imported |= {(file.parent / name).resolve().relative_to(OLD_WEB.resolve()) for name in names}
    assert len(imported) > 40
    for path in imported:
        assert "reloadPage" in http.get(f"{hub.url}/assets/{path}").text, path


def test_it_reloads_into_this_version_with_its_seat_and_its_text(devices, tmp_path):
    with OldHub(tmp_path) as hub:
        room, (host, guest, overlay) = Room(hub), (devices.phone(reduced_motion="reduce") for _ in range(3))
        room.command("add_players", names="ann")
        room.join(guest, "mina")
        Room(hub).host(host).locator("[name=names]").fill("joe, 가람")
        room.watch(overlay, "/overlay")
        # An import that the stop cut off would leave that version's page with only its Reload button.
        for view in (guest.locator(".lobby"), overlay.locator("main.overlay")):
            expect(view).to_be_attached()
        hub.upgrade()

        press(host, "Menu")
        expect(host.locator("html")).to_have_attribute("data-version", version_of(hub))
        expect(live(host).locator("[name=names]")).to_have_value("joe, 가람")
        room.command("set_ladder", results="Pays,Free", height=3)
        room.command("start_ladder", round=1)
        for page in (guest, overlay):
            expect(page.locator("html")).to_have_attribute("data-version", version_of(hub))
            expect(page.locator(".ladder-names")).to_contain_text("mina")
        expect(guest.locator("html")).to_have_attribute("data-seated", "true")


def test_its_html_does_not_run_this_versions_code_in_a_rolling_upgrade(devices, tmp_path):
    checkout, page = Checkout(tmp_path), devices.phone()
    index = checkout.web / "index.html"
    present = index.read_bytes()
    index.write_bytes((OLD_WEB / "index.html").read_bytes())
    with HubServer(tmp_path, env=checkout.env) as hub:
        page.goto(site(hub))
        index.write_bytes(present)
        expect(page.locator(".home")).to_be_visible()
        expect(page.locator("html")).to_have_attribute("data-version", version_of(hub))
    # That HTML names files that only its own hub has.
    assert all("No such asset" in fault for fault in devices.faults)
    devices.faults.clear()
