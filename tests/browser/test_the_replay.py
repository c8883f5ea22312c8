"""A fight that the app plays, watched on a phone and on the TV."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.models import AppFight
from campaigns.rules.replay.pacing import showing_seconds
from campaigns.services import people
from pitfighter.league.services import public_links
from pitfighter.matches.services import app_fights
from tests.app_matches import closed
from tests.browser.page_checks import check_page, check_tv
from tests.table import fresh

LINE = ".replay-lines li"


def test_the_club_watches_a_fight(phone, table):
    red, blue = table.team("Reds"), table.team("Blues")
    public_links.set_tv_link(table.as_organiser(), on=True)
    match, tv = table.open_book(red, blue, by_app=True), phone(width=1920, height=1080)
    tv.open(reverse("campaign_tv", args=[fresh(table.campaign).tv_token]))
    tv.page.evaluate("window.neverReloaded = true")
    app_fights.take_due_steps(closed(table, match))
    AppFight.objects.update(ends_at=timezone.now() + timedelta(hours=1))
    record, address = AppFight.objects.get().record, reverse("replay", args=[match.slug])
    first_turn = next(step["words"] for step in record["steps"] if step["kind"] == "turn")
    winner = match.entrants.get(slug=record["winner"])

    # The TV takes it up by itself, and a redraw leaves it playing.
    tv.sees("Turn 1", ".replay-turn")
    tv.page.evaluate("document.querySelector('.replay-token').marked = true")
    people.edit_campaign(table.as_organiser(), name="Friday", time_zone="UTC")
    tv.sees("Friday", ".eyebrow")
    assert tv.page.evaluate("neverReloaded && document.querySelector('.replay-token').marked")
    check_tv(tv, "replay")
    tv.open("about:blank")

    viewer = phone(winner.team.owner, width=390, height=844)
    viewer.open(address)
    viewer.page.keyboard.press("Home")
    viewer.tap("Pause")
    assert viewer.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    check_page(viewer, "replay")
    viewer.page.keyboard.press("ArrowRight")
    viewer.sees(first_turn, LINE)
    expect(viewer.page.locator(".winner")).to_have_count(0)
    viewer.tap("To the end")
    viewer.sees(f"on {winner} will pay", ".winner")
    viewer.tap("Restart")
    expect(viewer.page.locator(".winner")).to_have_count(0)
    viewer.open("about:blank")

    reader = phone(red.owner, reduced_motion="reduce")
    reader.open(address)
    reader.tap("Next turn")
    reader.sees(first_turn, LINE)
    reader.tap("To the end")
    check_page(reader, "replay-read")

    # With no worker, the TV itself asks for the result when the showing ends.
    end = timezone.now() + timedelta(seconds=3)
    AppFight.objects.update(began_at=end - timedelta(seconds=showing_seconds(record)), ends_at=end)
    tv.open(reverse("campaign_tv", args=[fresh(table.campaign).tv_token]))
    tv.sees(f"{winner} win at", "h1")
