"""The inbox and its count, and turning on pushes."""

import json

from playwright.sync_api import expect

from pitfighter.notifications.models import PushSubscription
from pitfighter.notifications.subscriptions import public_key
from tests.browser.page_checks import check_page
from tests.notifications.players import SETTINGS, challenge, correct


def test_the_count_follows_a_live_page_and_leads_to_the_inbox(phone, table, red, blue):
    bea = phone(blue.owner)
    bea.open(table.campaign)
    challenge(table, red, blue)
    correct(table, blue)
    expect(bea.page.locator("#unread")).to_have_text("2")
    assert bea.page.title().startswith("(2) ")
    bea.press(bea.page.get_by_role("link", name="Notices 2"))
    bea.sees("Red challenged Blue")
    expect(bea.page.locator("#unread")).to_have_text("")
    check_page(bea, "inbox")


def test_a_phone_turns_on_pushes(phone, blue, settings):
    settings.HTTPS, settings.SENDS_MAIL, settings.SITE_URL = True, True, "https://pits.test"
    settings.PUSH_SERVICES = {"stand-in": "http://127.0.0.1"}
    given = {"endpoint": "http://127.0.0.1/push", "keys": {"p256dh": "B" * 87, "auth": "a" * 22}}
    bea = phone(blue.owner)
    # The real one would ask the browser's own push service.
    bea.page.add_init_script(f"""
        Notification.requestPermission = async () => "granted";
        const subscribe = async (options) => (sessionStorage.serverKey = options.applicationServerKey, {{ toJSON: () => ({json.dumps(given)}) }});
        Object.defineProperty(navigator.serviceWorker, "ready", {{ value: {{ pushManager: {{ subscribe, getSubscription() {{}} }} }} }});
    """)  # noqa: E501
    check_page(bea, "notice-settings", SETTINGS)
    bea.tap("Turn on for this device")
    bea.sees("This device gets pushes")
    assert PushSubscription.objects.get().endpoint == given["endpoint"]
    assert bea.page.evaluate("sessionStorage.serverKey") == public_key()
