import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import Devices, launch

expect.set_options(timeout=20_000)


# Playwright keeps an event loop running, so it must be gone before any asyncio test outside this package.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def devices(browser):
    """Opens pages that share nothing. A page error, policy violation or foreign request fails the test."""
    with Devices(browser) as opened:
        yield opened
    assert opened.faults == []
