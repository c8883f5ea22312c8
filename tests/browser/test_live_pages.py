"""Pages in a browser, against the real server and its streams."""

from functools import partial

import pytest
from django.urls import reverse

from pitfighter.matches.ringside import tracker
from tests.browser.phone import Phone
from tests.hosting.site import free_port, server_with_idle_worker


@pytest.fixture
def start(table, tmp_path):
    # A busy worker would store a match's tip at any moment, and the pages would hear of it.
    return partial(server_with_idle_worker, tmp_path / "log", port=free_port())


def phone_at(browser, server, member):
    phone = Phone(browser, f"http://127.0.0.1:{server.port}")
    phone.log_in(member.user)
    return phone


def test_a_watcher_is_told_of_each_blow_without_polling_and_catches_up_after_a_restart(
    browser, start, table, red, blue, green
):
    match = table.start_fight(red, blue)
    slugs = {each.name: each.slug for each in match.fighters.all()}

    def stun(victim):
        tracker.record_blow(
            table.by(red), match=match, striker=slugs["Red Vet"], victim=slugs[victim], stance="stunned"
        )

    with start() as server:
        watcher, fetches = phone_at(browser, server, green.owner), []
        watcher.open(reverse("tracker", args=[match.slug]))
        watcher.page.wait_for_function("() => heardAt > 0 && !isBehind")
        watcher.settle()
        watcher.page.on("request", fetches.append)
        # Four polls' worth.
        watcher.page.wait_for_timeout(2000)
        assert fetches == []
        stun("Blue King")
        watcher.sees("Red Vet stuns Blue King.")
    stun("Blue Lad")
    watcher.sees("No connection", "#notices")
    with start():
        watcher.sees("Red Vet stuns Blue Lad.")
        watcher.put_away()
    assert watcher.faults == []


def test_a_file_that_is_too_large_is_refused_in_words(browser, start, table):
    with start() as server:
        olga = phone_at(browser, server, table.organiser)
        olga.open(reverse("own_content", args=[table.campaign.slug]))
        file = {"name": "rules.json", "mimeType": "application/json", "buffer": b" " * 6_000_000}
        olga.page.locator("[type=file]").set_input_files(file)
        olga.press(olga.page.locator("form:has([type=file]) button"))
        olga.sees("That form is too large", "#notices")
        olga.put_away()
