"""The digest, the season review, the public link's pages and the TV link, as they are seen."""

from datetime import timedelta

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Action
from campaigns.services import fixtures
from pitfighter.league.recaps.season_review import season_review
from pitfighter.league.services import public_links, seasons
from tests.browser.page_checks import check_page, check_tv
from tests.factories import trio
from tests.table import fresh


def test_a_season_is_read_and_copied_by_members_and_the_public(phone, table, red, blue):
    ours, theirs = table.settle(
        table.start_fight(red, blue), red, out={"Blue Vet": "Red King"}, wounds=[("Red King", "Blue Vet")]
    )
    table.answer(theirs, 3, (1, 1))
    table.finish(ours, theirs)
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=timezone.now())
    seasons.close_season(table.as_organiser())
    public_links.set_public_link(table.as_organiser(), on=True)
    campaign, olga = fresh(table.campaign), phone(table.organiser, permissions=["clipboard-read"])
    olga.open(reverse("digest", args=[campaign.slug]))
    olga.tap("Another night")
    check_page(olga, "digest")
    check_page(olga, "review", reverse("review", args=[campaign.slug]))
    olga.tap("Copy as text")
    assert olga.page.evaluate("navigator.clipboard.readText()") == season_review(campaign, campaign.seasons.get()).text
    reader = phone()
    for route in ("public_fixtures", "public_graveyard"):
        check_page(reader, route, reverse(route, args=[campaign.public_token]))


def test_a_tv_goes_from_the_table_to_a_match_by_itself_and_stops_when_its_link_does(phone, table):
    name = "von Hochmarktstein, the Unhanged Widowmakers of Middenheim"
    teams = [table.team(f"{letter} {name}", *trio(letter), owner=table.player(letter)) for letter in "ABCDEFGHIJKLM"]
    for first in range(4):
        table.play(*teams[first : first + 2 + first])
    fixtures.draw_round_robin(table.as_organiser(), teams=teams[:5], at=timezone.now() + timedelta(1), days=7)
    for many in (3, 8):
        fixtures.schedule_match(table.as_organiser(), teams=teams[-many:], at=timezone.now() + timedelta(hours=many))
    Action.objects.update(at=F("at") - timedelta(hours=1))
    public_links.set_tv_link(table.as_organiser(), on=True)
    tv = phone(width=1920, height=1080)
    tv.open(reverse("campaign_tv", args=[fresh(table.campaign).tv_token]))
    check_tv(tv, "between-matches")
    table.open_book(*teams[:2])
    tv.sees("Place your bets")
    public_links.set_tv_link(table.as_organiser(), on=False)
    tv.sees("This TV link has ended")
