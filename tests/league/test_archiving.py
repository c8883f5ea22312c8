"""An organiser archives a campaign, reopens it, or deletes it."""

from itertools import product
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from django.urls import resolve, reverse

from campaigns.gateway import Actor
from campaigns.models import Campaign, Draft, Member
from campaigns.rules.refusal import Refusal
from campaigns.services import people
from campaigns.templatetags.forms import EDIT_ONLY_ROUTES, EVEN_IF_ARCHIVED
from pitfighter.accounts.models import User
from pitfighter.hosting.campaign_deletion import delete_discarded_campaigns
from pitfighter.league.services import archiving, public_links
from tests.background import imported, work
from tests.database import row_counts
from tests.factories import UserFactory
from tests.site.every_form import accepts, every_page, working_forms
from tests.table import Table, fresh
from tests.tournaments.evening import Evening


def settings_of(campaign):
    return reverse("settings", args=[campaign.slug])


def tap(phone, campaign, verb, **entries):
    return phone.form(settings_of(campaign), f"{verb}_campaign").send(**entries)


def delete(phone, campaign):
    return phone.agree(tap(phone, campaign, "delete", name=campaign.name))


@pytest.fixture
def olga(visit, table):
    return visit(table.organiser)


@pytest.fixture
def links(table):
    people.add_guest(table.as_organiser(), name="Gus")
    people.offer_seat(table.as_organiser(), seat=table.campaign.members.get(name="Gus"), on=True)
    public_links.set_public_link(table.as_organiser(), on=True)
    campaign = fresh(table.campaign)
    tokens = campaign.invite_token, campaign.members.get(name="Gus").claim_token, campaign.public_token
    return [reverse(route, args=[token]) for route, token in zip(("invite", "claim", "public"), tokens, strict=True)]


def test_a_form_from_before_is_refused_until_the_campaign_is_reopened(visit, olga, table, red, blue):
    phone, book = visit(red), table.open_book(red, blue)
    wager = phone.form(book, "wager")
    tap(olga, table.campaign, "archive")
    refused = wager.send(stake=25)
    assert refused.status_code == 403
    assert book.wagers.count() == 0
    assert "Sump Street is archived, so nothing in it can be changed." in phone.reads(refused)
    tap(olga, table.campaign, "reopen")
    wager.send(stake=25)
    assert book.wagers.get().stake == 25


def test_it_waits_on_nobody_and_is_folded_away(visit, olga, table, red, blue):
    phone, pages = visit(red), ("/", table.campaign)
    table.open_book(red, blue)
    assert ["Waiting on you" in phone.reads(page) for page in pages] == [True, True]
    tap(olga, table.campaign, "archive")
    assert ["Waiting on you" in phone.reads(page) for page in pages] == [False, False]
    assert "Archived campaigns (1) Sump Street" in phone.reads("/")


def test_an_archived_tournament_waits_on_nobody(visit):
    evening = Evening()
    phone = visit(evening.player("Ann"))
    assert "Enter your character" in phone.reads("/")
    tap(visit(evening.gm), evening.campaign, "archive")
    assert "Enter your character" not in phone.reads("/")


def test_nobody_can_join_until_it_is_reopened_and_its_public_link_works(visit, olga, table, links):
    tap(olga, table.campaign, "archive")
    assert [visit().get(link).status_code for link in links] == [404, 404, 200]
    assert "is archived, so nobody can join it" in visit().reads(links[0])
    assert "Sump Street is archived." in visit().reads(links[2])
    tap(olga, table.campaign, "reopen")
    assert [visit().get(link).status_code for link in links] == [200, 200, 200]


def test_a_join_that_was_on_its_way_is_refused_under_the_lock(table, links):
    late, gus = UserFactory(username="late"), table.campaign.members.get(name="Gus")
    archiving.archive_campaign(table.as_organiser())
    with pytest.raises(Refusal, match="is archived"):
        people.join(campaign=table.campaign, token=table.campaign.invite_token, user=late, name="Late")
    with pytest.raises(Refusal, match="is archived"):
        people.claim_seat(seat=gus, token=gus.claim_token, user=late)


def test_a_double_tap_is_quiet_and_a_second_organisers_tap_is_told(olga, table):
    first, second = (olga.form(settings_of(table.campaign), "archive_campaign") for _ in range(2))
    assert [first.send().status_code, first.send().status_code] == [302, 302]
    assert "Sump Street is archived already." in olga.reads(second.send())


def test_an_archived_campaign_can_be_exported_and_comes_in_open(olga, table, red):
    tap(olga, table.campaign, "archive")
    copy = imported(olga.get(reverse("export_campaign", args=[table.campaign.slug])).getvalue())
    assert copy.state == "open"
    assert copy.teams.get().name == "Red"


@pytest.mark.long
def test_no_page_of_an_archived_campaign_draws_or_takes_a_form_that_would_change_it(world):
    forms = working_forms(world)
    for seat in Member.objects.filter(user=world.organiser.user, campaign__state="open"):
        archiving.archive_campaign(Actor(seat))
    assert {form.verb for form, role in forms.values() if accepts(world, form, role)} == EVEN_IF_ARCHIVED
    drawn, silent, dead_ends = set(), set(), set()
    for role, (route, url) in product(("spectator", "owner", "organiser"), every_page(world)):
        visitor = world.visitors[role]
        page = visitor.get(url)
        if page.status_code == 200 and page.context and page.context.get("member"):
            drawn |= {form["do"] for form in visitor.forms(page)}
            silent |= {route} if "is archived." not in visitor.reads(page) else set()
            dead_ends |= {(route, each) for each in dead_ends_in(page)}
    assert drawn == EVEN_IF_ARCHIVED
    assert silent == set()
    assert dead_ends == set()


def dead_ends_in(page):
    """Links to pages that are closed, and panels that open on nothing."""
    html = BeautifulSoup(page.text, "html.parser")
    routes = {resolve(urlsplit(link["href"]).path).url_name for link in html.select("main a[href^='/']")}
    panels = [each for each in html.select("details:not(.fixture)") if each.text.strip() == each.summary.text.strip()]
    return [*routes.intersection(EDIT_ONLY_ROUTES.split()), *(each.summary.text for each in panels)]


def test_deleting_offers_the_export_needs_the_name_and_says_who_loses_what(olga, table, red, blue):
    table.play(red, blue)
    assert "Export it first" in olga.reads(settings_of(table.campaign))
    assert "To delete it, type its name: Sump Street." in olga.reads(tap(olga, table.campaign, "delete", name="Sump"))
    question = olga.question(tap(olga, table.campaign, "delete", name=" sump street"))
    assert "2 teams, 1 match, the campaign's own rules and the log are lost" in question
    assert "They are lost for you, Red and Blue." in question
    assert fresh(table.campaign).state == "open"


def test_it_asks_again_if_somebody_has_joined_since(olga, table):
    asked = tap(olga, table.campaign, "delete", name="Sump Street")
    table.player("Late")
    assert "They are lost for you and Late." in olga.question(olga.agree(asked))


@pytest.mark.parametrize("archived", [False, True])
def test_a_deleted_campaign_vanishes_at_once_with_its_links(visit, olga, table, red, links, archived):
    if archived:
        tap(olga, table.campaign, "archive")
    assert delete(olga, table.campaign).url == "/"
    assert "Sump Street is deleted." in olga.reads("/")
    assert "Sump Street" not in visit(red).reads("/")
    assert {visit(red).get(page).status_code for page in (table.campaign, red, *links)} == {404}


@pytest.mark.parametrize("rows_are_gone", [False, True])
def test_a_form_that_was_on_its_way_is_refused(visit, rows_are_gone):
    evening = Evening()
    delete(visit(evening.gm), evening.campaign)
    if rows_are_gone:
        delete_discarded_campaigns()
    for late in (archiving.reopen_campaign, people.leave_campaign):
        with pytest.raises(Refusal, match="has been deleted"):
            late(evening.as_gm())


@pytest.mark.parametrize("state", ["archived", "discarded"])
def test_an_account_can_still_be_deleted(table, red, state):
    Campaign.objects.update(state=state)
    people.delete_account(red.owner.user)
    assert fresh(red.owner).is_guest
    assert not User.objects.filter(username="red").exists()


def test_a_plan_that_was_never_founded_goes_with_it(visit):
    table = Table()
    olga = visit(table.organiser)
    olga.form(reverse("found", args=[table.campaign.slug]), "found").send(edit="ready-made")
    assert Draft.objects.exists()
    delete(olga, table.campaign)
    delete_discarded_campaigns()
    assert not Draft.objects.exists()
    assert not Campaign.objects.exists()


def test_the_sample_of_each_game_goes_whole_and_is_then_offered_again(visit, small_sample):
    phone, before = visit(UserFactory(username="curious")), row_counts()
    phone.post(reverse("sample"))
    work()
    assert "Explore a sample league" not in phone.reads("/")
    for campaign in Campaign.objects.all():
        delete(phone, campaign)
    assert "Explore a sample league" in phone.reads("/")
    delete_discarded_campaigns()
    assert row_counts() == before


def test_a_second_sample_brings_no_second_evening(visit, small_sample):
    phone = visit(UserFactory(username="curious"))
    for _ in range(2):
        phone.post(reverse("sample"))
        work()
        delete(phone, Campaign.objects.visible().get(game="mordheim"))
    assert Campaign.objects.filter(game="fifth").count() == 1
