"""WebKit's page, open while its hub is upgraded."""

import pytest

from tests.browser.helpers import Room
from tests.support.checkout import Checkout, upgrade, version_of
from tests.support.first_release import FOLDER, OldHub
from tests.support.processes import eventually
from tests.webkit.driver import ENTER, DriverError, open_webkit

NAME = ".join [name=name]"


def wait_for(page, script, value):
    def holds():
        try:
            return page.run(f"return {script}") == value
        except DriverError:
            # The page was reloading.
            return False

    eventually(holds, what=f"{script} to be {value}")


@pytest.mark.skipif(not FOLDER.exists(), reason="scripts/first-release installs version 1.0.0")
def test_it_goes_from_the_first_release_to_this_and_the_next_with_its_text_and_then_its_seat(tmp_path):
    with OldHub(tmp_path) as hub, open_webkit(tmp_path, 360, 740) as page:
        room = Room(hub)

        def upgrade_to(name):
            upgrade(hub, Checkout(tmp_path / name).edit("ui/dom.js", f"window.edition = '{name}';"))

        def assert_reloads_with(text):
            page.press("Menu")
            wait_for(page, "document.documentElement.dataset.version", version_of(hub))
            wait_for(page, f"document.querySelector('{NAME}')?.value", text)

        page.goto(f"{hub.url}/r/{room.id}#code={room.code}")
        page.type(NAME, "Mi")
        hub.upgrade()
        assert_reloads_with("Mi")
        page.type(NAME, "na")
        upgrade_to("second")
        assert_reloads_with("Mina")
        page.type(NAME, ENTER)
        page.wait_for_text("Mina", "main .roster")
        upgrade_to("third")
        wait_for(page, "[window.edition, document.documentElement.dataset.seated]", ["third", "true"])
