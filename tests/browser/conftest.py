import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import HOST_NAME, Devices
from tests.support.processes import require

expect.set_options(timeout=20_000)


# Playwright keeps an event loop running, so it must be gone before any asyncio test outside this package.
@pytest.fixture(scope="package")
def browser():
    program = require("chromium", "chromium-browser", "google-chrome", how="apt-get install chromium")
    flags = [
        f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def devices(browser):
    """Opens pages that share nothing. A page error, policy violation or foreign request fails the test."""
    with Devices(browser) as opened:
        yield opened
    assert opened.faults == []
