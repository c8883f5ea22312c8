"""The service worker. Offline is real here: the site's port is closed, and the browser's own cache emptied."""

import json
import socket
from contextlib import suppress
from threading import Thread

import pytest
from django.core.servers.basehttp import ThreadedWSGIServer
from django.core.wsgi import get_wsgi_application
from django.test.testcases import QuietWSGIRequestHandler
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.browser.phone import Phone

KEPT = """async () => {
  const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return lists.flat().map(({ url }) => new URL(url).pathname);
}"""
UNTIL = """async (value) => {
  for (let tries = 0; tries < 600; tries++) {
    if (await (CHECK)(value)) return true;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}"""
PUSH = {"title": "The book is open", "body": "Red v Blue", "url": "/m/x/", "tag": "x", "stop_url": "/stop/x/"}


class UnpluggableServer(ThreadedWSGIServer):
    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), QuietWSGIRequestHandler)
        self.url, self.sockets = f"http://localhost:{self.server_port}", []
        self.set_app(get_wsgi_application())
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def process_request(self, request, address):
        self.sockets.append(request)
        super().process_request(request, address)

    def unplug(self):
        self.shutdown()
        self.server_close()
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def site(table):
    server = UnpluggableServer()
    yield server
    server.unplug()


@pytest.fixture
def owner(full_browser, site, red):
    """Red's owner, who has looked at their roster."""
    phone = Phone(full_browser, site.url, service_workers="allow", permissions=["notifications"])
    phone.log_in(red.owner.user)
    phone.open("/")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    phone.open(red)
    until_kept(phone, red, "Red King")
    yield phone
    phone.context.close()
    assert phone.faults == []


def until(phone, check, value=None):
    assert phone.page.evaluate(UNTIL.replace("CHECK", check), value)


def until_kept(phone, team, words):
    check = "async ([path, words]) => (await (await caches.match(path))?.text())?.includes(words)"
    until(phone, check, [team.get_absolute_url(), words])


def until_dropped(phone, path):
    until(phone, "async (path) => !(await caches.match(path))", path)


def go_offline(phone, site):
    site.unplug()
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")


def assert_styled(phone):
    expect(phone.page.locator(".statline").first).to_have_css("border-radius", "6px")
    phone.page.wait_for_function("() => document.querySelector('.crest use').getBBox().width > 0")


def test_chromium_can_read_the_manifest(owner):
    manifest = owner.context.new_cdp_session(owner.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert json.loads(manifest["data"])["display"] == "standalone"


def test_offline_the_site_says_so_and_shows_my_roster_as_i_last_saw_it_and_nothing_else(owner, site, table, red, blue):
    for page in (blue, table.campaign, reverse("account"), red):
        owner.open(page)
    table.set_gold(red, 777)
    owner.sees("777 gc")
    until_kept(owner, red, "777 gc")
    assert [path for path in owner.page.evaluate(KEPT) if "/static/" not in path] == [red.get_absolute_url()]

    go_offline(owner, site)
    owner.page.goto(blue.get_absolute_url())
    owner.sees("No connection", "h1")
    check_page(owner, "offline")
    owner.tap("Red")
    owner.sees("your roster as you last saw it")
    owner.sees("777 gc")
    assert_styled(owner)
    check_page(owner, "offline-roster")

    table.set_gold(red, 888)
    back = UnpluggableServer(site.server_port)
    try:
        owner.tap("Try again")
        owner.sees("888 gc")
    finally:
        back.unplug()


def test_forms_and_polls_go_past_the_worker(owner, table, red):
    answered = []
    owner.page.on("response", lambda reply: reply.from_service_worker and answered.append(reply.request))
    table.set_gold(red, 777)
    owner.sees("777 gc")
    owner.open(reverse("account"))
    owner.tap("Save")
    owner.sees("is saved")
    assert {(each.method, each.resource_type) for each in answered if "/static/" not in each.url} == {
        ("GET", "document")
    }


@pytest.mark.parametrize("ending", ["log out", "delete the account", "another login"])
def test_the_end_of_a_login_clears_its_rosters(owner, site, red, blue, ending):
    if ending == "log out":
        owner.open(reverse("account"))
        owner.tap("Log out")
    elif ending == "delete the account":
        red.owner.user.set_password("a long walk")
        red.owner.user.save()
        owner.log_in(red.owner.user)
        owner.open(red)
        owner.open(reverse("delete_account"))
        until_kept(owner, red, "Red King")
        owner.page.locator("[name=password]").fill("a long walk")
        owner.tap("Delete")
    else:
        owner.log_in(blue.owner.user)
        owner.open("/")
    until_dropped(owner, red.get_absolute_url())
    go_offline(owner, site)
    owner.page.goto(red.get_absolute_url())
    owner.sees("None is kept here")


def test_an_upgrade_drops_the_old_files_and_a_kept_roster_still_has_its_styles(owner, site, settings, red):
    old = settings.STATIC_URL
    settings.STATIC_URL = "/static/upgraded/"
    site.set_app(get_wsgi_application())
    owner.page.evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")
    until_dropped(owner, f"{old}sprite.svg")
    assert [path for path in owner.page.evaluate(KEPT) if path.startswith(old)] == []
    go_offline(owner, site)
    owner.page.goto(red.get_absolute_url())
    assert_styled(owner)


@pytest.mark.parametrize(("button", "opens"), [("", "/m/x/"), ("stop", "/stop/x/")])
def test_a_push_is_shown_and_a_tap_opens_its_page(owner, button, opens):
    """No script can tap a real notification, so the tap is an event, and the window that it asks for is noted."""
    tap = """async ([data, action]) => {
      let showing, opened;
      // Chromium can lose a notification that is asked for before it has been shown.
      dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil: (work) => (showing = work) }));
      await showing;
      const [notification] = await registration.getNotifications();
      clients.openWindow = async (url) => (opened = url);
      dispatchEvent(new NotificationEvent("notificationclick", { notification, action }));
      return [notification.title, notification.body, notification.actions[0].title, opened];
    }"""
    shown = owner.context.service_workers[0].evaluate(tap, [json.dumps(PUSH), button])
    assert shown == ["The book is open", "Red v Blue", "Stop these", opens]
