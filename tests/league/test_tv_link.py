"""A TV follows the campaign by a link of its own, for as long as that link stands."""

import json
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Action
from campaigns.services import fixtures, people
from pitfighter.corrections.services import seats
from pitfighter.league.public.tv_match import match_on_tv
from pitfighter.league.services import public_links
from pitfighter.matches.ringside import tracker
from pitfighter.matches.services import results
from tests.photos import add_photo
from tests.table import fresh, warrior


def link_of(table):
    return reverse("campaign_tv", args=[fresh(table.campaign).tv_token])


@pytest.fixture
def link(table, red, blue):
    public_links.set_tv_link(table.as_organiser(), on=True)
    return link_of(table)


def time_passes(**span):
    Action.objects.update(at=F("at") - timedelta(**span))


def screen(response):
    return BeautifulSoup(response.text, "html.parser")


def poll_headers(response):
    return json.loads(screen(response).select_one("#poll")["hx-headers"]) | {"HX-Request": "true"}


def test_it_follows_a_match_with_all_that_a_members_tv_shows(visit, table, red, blue, link):
    tv, member = visit(), visit(red)

    def shows(match, words):
        with CaptureQueriesContext(connection) as queries:
            page = screen(tv.get(link)).main
        assert len(queries) <= 15
        assert words in page.text
        assert page.select("a[href]") == []
        theirs = screen(member.get(reverse("tv", args=[match.slug]))).main
        assert page.text.split() == theirs.text.replace("Leave", "").split()

    match = table.open_book(red, blue)
    table.place_wager(match, red, 17)
    shows(match, "Waiting for Blue to stake")
    match = table.pick_line_ups(table.close_book(match))
    king, vet = (match.fighters.get(name=name).slug for name in ("Red King", "Blue Vet"))
    tracker.record_blow(table.by(red), match=match, striker=king, victim=vet, stance="stunned")
    shows(match, "Red King stuns Blue Vet.")
    table.record(match, red)
    shows(match, "A win for Red")
    table.confirm(match, blue)
    shows(match, "Red turned 17 gc into 85 gc.")


def test_time_alone_moves_it_from_a_result_to_the_fixtures_and_the_table(visit, table, red, blue, link):
    table.play(red, blue)
    fixtures.schedule_match(table.as_organiser(), teams=[blue, red], at=timezone.now() + timedelta(7))
    tv = visit()
    headers = poll_headers(tv.get(link))
    assert tv.get(link, headers=headers).status_code == 204
    time_passes(minutes=4)
    page = tv.reads(tv.get(link, headers=headers))
    assert "Between matches" in page
    assert "Match 1 Red beat Blue" in page
    assert "Nothing is scheduled" not in page


def test_a_fight_comes_before_a_newer_book_and_an_idle_match_is_passed_over(table, red, blue, green):
    fight, book = table.start_fight(red, blue), table.open_book(green, table.team("Grey"))
    assert match_on_tv(table.campaign) == fight
    time_passes(hours=4)
    assert match_on_tv(table.campaign) is None
    table.place_wager(book, green, 5)
    assert match_on_tv(table.campaign) == book


def test_it_shows_no_sentence_of_the_log_and_not_the_public_link(visit, table, red, blue, link):
    public_links.set_public_link(table.as_organiser(), on=True)
    match = table.start_fight(red, blue)
    table.record(match, red)
    results.dispute_result(table.by(blue), entrant=table.entrant(match, blue), reason="Loaded dice")
    page = visit().get(link).text
    assert "The fight is over." in page
    assert "Loaded dice" not in page
    assert fresh(table.campaign).public_token not in page


def test_it_shows_only_public_photos_and_only_while_it_stands(visit, table, red, blue, link):
    shown = add_photo(red.owner, warrior("Red King"), is_public=True)
    hidden = add_photo(blue.owner, warrior("Blue King"), is_public=False)
    table.start_fight(red, blue)
    tv = visit()
    [address] = [image["src"] for image in screen(tv.get(link)).select("img")]
    assert tv.get(address).status_code == 200
    assert tv.get(address.replace(shown.slug, hidden.slug)).status_code == 404
    public_links.set_tv_link(table.as_organiser(), on=False)
    assert tv.get(address).status_code == 404


def test_neither_link_opens_the_others_pages(visit, table, link):
    public_links.set_public_link(table.as_organiser(), on=True)
    campaign = fresh(table.campaign)
    assert visit().get(reverse("public", args=[campaign.tv_token])).status_code == 404
    assert visit().get(reverse("campaign_tv", args=[campaign.public_token])).status_code == 404


@pytest.mark.parametrize("on", [True, False], ids=["replaced", "withdrawn"])
def test_ending_it_asks_first_and_clears_the_screen(visit, table, link, on):
    olga, tv = visit(table.organiser), visit()
    headers = poll_headers(tv.get(link))
    replace, withdraw = (
        form for form in olga.forms(reverse("settings", args=[table.campaign.slug])) if form["do"] == "tv_link"
    )
    asked = (replace if on else withdraw).send()
    assert "End the TV link?" in olga.question(asked)
    olga.agree(asked)
    assert tv.get(link, headers=headers)["HX-Refresh"] == "true"
    assert "This TV link has ended" in tv.reads(link)
    assert bool(fresh(table.campaign).tv_token) == on
    # The other button was drawn for the link that has gone.
    assert (withdraw if on else replace).send().status_code == 422


def test_it_is_replaced_when_an_organiser_goes_and_kept_when_a_player_does(visit, table, red, blue, link):
    seats.remove_member(table.as_organiser(), seat=blue.owner, reason="Moved away")
    assert link_of(table) == link
    people.set_organiser(table.as_organiser(), seat=red.owner, on=True)
    people.set_organiser(table.as_organiser(), seat=red.owner, on=False)
    assert "the invite link and the TV link, which Red could have seen" in table.last_action.sentence
    assert [visit().get(each).status_code for each in (link, link_of(table))] == [404, 200]


def test_it_ends_with_the_last_account(table):
    public_links.set_tv_link(table.as_organiser(), on=True)
    people.delete_account(table.organiser.user)
    assert fresh(table.campaign).tv_token == ""
