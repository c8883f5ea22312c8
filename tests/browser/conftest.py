import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone
from tests.programs import find_program
from tests.table import Table

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Otherwise the headless shell rounds each letter's width, which Chromium does not.
SAME_TEXT_WIDTHS = "--font-render-hinting=slight"


@pytest.fixture(scope="package")
def launch():
    def first_of(*names):
        path = os.environ.get("CHROMIUM") or find_program("$CHROMIUM, or Chromium", *names)
        return playwright.chromium.launch(executable_path=path, args=[*QUIET, SAME_TEXT_WIDTHS])

    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield first_of


@pytest.fixture(scope="package")
def browser(launch):
    """The headless shell is Chromium without its own windows and services, which are much of the work."""
    return launch("chromium-headless-shell", *BROWSERS)


@pytest.fixture(scope="package")
def full_browser(launch):
    """For notifications, which the headless shell cannot show."""
    return launch(*BROWSERS)


@pytest.fixture
def table(browser, live_server):
    table = Table()
    yield table
    assert table.mismatches() == []


@pytest.fixture
def delay():
    return 0


@pytest.fixture
def phone(browser, live_server, table, delay):
    """Hands out phones, each with its own cookies. None of them may meet a script error or a server error."""
    phones = []

    def create_gear(member=None, **options):
        phones.append(Phone(browser, live_server.url, delay=delay, **options))
        if member:
            phones[-1].log_in(member.user)
        return phones[-1]

    yield create_gear
    for each in phones:
        each.put_away()
    assert [fault for each in phones for fault in each.faults] == []
