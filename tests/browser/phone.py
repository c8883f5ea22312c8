import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.hosting.site import session_of

SLOW = 600
on_either_connection = pytest.mark.parametrize("delay", [0, SLOW], ids=["quick", "slow"])

expect.set_options(timeout=10_000)
QUICK_POLLS = """{ const every = setInterval;
  window.setInterval = (act, ms) => every(() => window.stopped || act(), ms / SPEED); }"""
# htmx leaves that class on while it follows a redirect.
STOP_WHEN_IDLE = """() =>
  (window.stopped = document.readyState === 'complete' && !document.querySelector('.htmx-request'))"""


class Phone:
    """A browser at phone size that counts its taps. `delay` is added to each of its requests, in milliseconds."""

    def __init__(self, browser, site, width=360, height=740, delay=0, **options):
        options.setdefault("service_workers", "block")
        context = browser.new_context(base_url=site, viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(15_000)
        # Waiting three seconds for every poll would be most of the suite's time.
        context.add_init_script(QUICK_POLLS.replace("SPEED", "1.5" if delay else "6"))
        # A script taps faster than a thumb, and two taps in one spot would be taken for a double tap.
        context.add_init_script("addEventListener('click', () => { lastTap = {}; }, true);")
        self.site, self.context, self.page, self.taps, self.faults = site, context, context.new_page(), 0, []
        if delay:
            network = context.new_cdp_session(self.page)
            network.send("Network.enable")
            speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
            network.send("Network.emulateNetworkConditions", {"offline": False, "latency": delay, **speeds})
        context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        context.on("response", lambda answer: answer.status >= 500 and self.faults.append(answer.url))
        context.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))

    def log_in(self, user):
        name = settings.SESSION_COOKIE_NAME
        self.context.add_cookies([{"name": name, "value": session_of(user), "url": self.site}])

    def open(self, where):
        self._stop_polling()
        self.page.goto(where if isinstance(where, str) else where.get_absolute_url())

    def put_away(self):
        self._stop_polling()
        self.context.close()

    def _stop_polling(self):
        """A poll can send the page elsewhere, which derails a visit begun just then, and can hang a close for ever."""
        self.page.wait_for_function(STOP_WHEN_IDLE)

    def press(self, control):
        self.taps += 1
        control.click()
        self.settle()

    def settle(self):
        expect(self.page.locator(".htmx-request")).to_have_count(0)
        self.page.wait_for_load_state()

    def tap(self, name, within=None):
        """A button, a link or a disclosure, by the words on it."""
        scope = within or self.page.locator("dialog[open], body:not(:has(dialog[open])) main")
        controls = scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name))
        self.press(controls.or_(scope.locator("summary", has_text=name)).first)

    def tick(self, label, within=None):
        self.press((within or self.page).get_by_label(label).and_(self.page.locator("input")))

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def type_dice(self, *faces):
        *first, last = faces
        for number, face in enumerate(first, 1):
            self.press(self.page.locator(f"input[name=die{number}][value='{face}']"))
        self.press(self.page.locator(f"button[name=die{len(faces)}][value='{last}']"))

    def report(self, victim, *, wounded_by=None, out_to=None):
        self.tap(victim)
        panel = self.page.get_by_role("group", name=f"What happened to {victim}", exact=True)
        self.tick(f"Taken out by {out_to}" if out_to else f"Wounded by {wounded_by}", panel)

    def sees(self, text, selector="body"):
        expect(self.page.locator(selector).first).to_contain_text(text, use_inner_text=True, ignore_case=True)
