"""What the front page, Home and Campaign lead with."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.gateway import Actor
from campaigns.rules.career import Effect, EffectKind
from campaigns.services import challenges, fixtures, people, teams
from pitfighter.league.front_pages.news import news_by_campaign
from tests.factories import hero
from tests.table import Table, roster
from tests.tournaments.evening import Evening
from wagers.fixture_services import place_fixture_wager

NIGHT = datetime(2099, 7, 16, 18, tzinfo=UTC)
POLL = {"HX-Request": "true", "Seen-Revision": "0"}


@pytest.fixture(params=["home", "campaign"])
def page(request, table):
    return "/" if request.param == "home" else table.campaign.get_absolute_url()


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(**time):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**time))

    return move_the_clock


def schedule(table, *sides, at=NIGHT):
    fixtures.schedule_match(table.as_organiser(), teams=sides, at=at)
    return table.campaign.fixtures.latest("pk")


def headlines(table):
    return [item.text for item in news_by_campaign([table.campaign])[table.campaign.pk]]


def test_a_visitor_is_told_what_this_is_and_led_on(visit):
    html = visit().get("/").text
    assert [route for route in ("login", "rules", "calculator") if f'href="{reverse(route)}"' not in html] == []
    assert "Mordheim Pit Fights campaign" in html


def test_home_does_not_turn_into_the_front_page_when_its_login_ends(visit):
    assert visit().get("/", headers=POLL).status_code == 401


def test_my_next_fixture_is_my_earliest_to_come_in_the_campaigns_zone(visit, table, red, blue, green, page):
    people.edit_campaign(table.as_organiser(), name="Sump", time_zone="Asia/Tokyo")
    schedule(table, red, green, at=timezone.now() - timedelta(days=3))
    assert "Still to be played" in visit(red).reads(page)
    schedule(table, red, green, at=NIGHT + timedelta(days=7))
    schedule(table, blue, green, at=NIGHT - timedelta(days=7))
    ours = schedule(table, red, blue)
    phone = visit(red)
    assert "Fri 17 Jul Your next fixture · 03:00 RedBlue" in phone.reads(page)
    assert ours.get_absolute_url() in phone.get(page).text
    assert "Fri 10 Jul Next fixture" in visit(table.organiser).reads(page)


def test_a_fixture_that_was_missed_gives_way_to_the_next_though_nothing_has_changed(
    visit, table, red, blue, page, wait
):
    schedule(table, red, blue, at=timezone.now() + timedelta(days=1))
    later, phone = schedule(table, red, blue).get_absolute_url(), visit(red)
    assert later not in phone.get(page).text
    wait(days=2)
    assert later in phone.get(page).text


def test_my_wager_and_its_book_show_until_they_are_over(visit, table, red, blue, green, page):
    match, phone = table.open_book(red, blue), visit(green)
    table.place_wager(match, green, 17, on=red)
    assert "The book is open" in phone.reads(page)
    # Equal teams are at 1-5.
    assert "17 gc on Red Pays 85 gc if they win" in phone.reads(page)
    assert "Your wager" not in visit(blue).reads(page)
    table.close_book(match)
    assert "The book is open" not in phone.reads(page)
    table.settle(table.pick_line_ups(match), red)
    assert "Your wager" not in phone.reads(page)


def test_an_early_wager_has_no_payout_until_its_book_opens(visit, table, red, blue, green, page):
    fixture, phone = schedule(table, red, blue), visit(green)
    assert "Your wager" not in phone.reads(page)
    place_fixture_wager(table.by(green), fixture=fixture, purse=green, backs=red, stake=10)
    assert "Your wager 10 gc on Red At the odds that the book opens with" in phone.reads(page)
    table.open_book(red, blue)
    assert "Your wager 10 gc on Red Pays 50 gc if they win" in phone.reads(page)


def test_campaign_shows_the_latest_announcement(visit, table, red):
    for words in ("Bring dice", "Bring pies"):
        visit(table.organiser).form(reverse("announcements", args=[table.campaign.slug]), "announce").send(text=words)
    page = visit(red).reads(table.campaign)
    assert "Bring pies" in page
    assert "Bring dice" not in page


def test_the_news_is_a_line_for_each_thing_that_matters(table, red, blue):
    _, theirs = table.settle(table.start_fight(red, blue), red, out={"Blue Vet": "Red King"})
    table.answer(theirs, 3, (1, 1))
    schedule(table, red, blue)
    assert headlines(table) == [
        "Red and Blue are to meet on 16 July 2099 at 18:00.",
        "Blue Vet, of Blue, is dead.",
        "Red beat Blue.",
        "Blue have joined, run by Blue.",
        "Red have joined, run by Red.",
    ]


def test_a_result_that_is_voided_gives_way_to_the_correction(visit, table, red, blue, page):
    match, phone = table.play(red, blue), visit(blue)
    assert "Red beat Blue." in phone.reads(page)
    table.void(match)
    assert "Red beat Blue." not in phone.reads(page)
    assert "Why: Never happened" in phone.reads(page)


def test_a_team_is_news_once_it_is_approved(table, red):
    gang = teams.add_gang(table.by(red), owner=red.owner, name="Rats", purse=9, colour="ash", emblem="key").team
    assert len(headlines(table)) == 1
    teams.approve_team(table.as_organiser(), team=gang, on=True)
    assert headlines(table) == ["Rats have joined, run by Red.", "Red have joined, run by Red."]


def test_news_outlasts_a_reload_and_any_poll_and_is_gone_by_the_next_visit(visit, table, red, blue, page, wait):
    phone = visit(red)
    assert "Blue have joined" in phone.reads(page)
    wait(minutes=1)
    assert "Blue have joined" in phone.reads(page)
    wait(hours=3)
    assert "Blue have joined" in phone.get(page, headers=POLL).text
    wait(days=2)
    fixtures.schedule_match(Actor(table.organiser, at=timezone.now()), teams=[red, blue], at=NIGHT)
    assert "Blue have joined" not in phone.reads(page)
    assert "Red and Blue are to meet" in phone.reads(page)


def test_looking_writes_nothing_and_a_spoilt_cookie_starts_afresh(visit, red, blue, page):
    phone = visit(red)
    phone.cookies["last_looked"] = "spoilt"
    with CaptureQueriesContext(connection) as queries:
        assert "Blue have joined" in phone.reads(page)
    assert {query["sql"].lstrip("(").split()[0] for query in queries} == {"SELECT"}


def test_an_organiser_is_shown_the_next_step_until_the_first_match_is_played(visit, table):
    olga = visit(table.organiser)

    def next_step():
        step = olga.get(table.campaign).context.get("next_step")
        return step and step.title

    assert next_step() == "Invite your players"
    red = table.team("Red")
    assert next_step() == "Get two teams founded"
    blue = table.team("Blue")
    assert next_step() == "Propose the first match"
    assert "Getting started" not in visit(red).reads(table.campaign)
    match = table.start_fight(red, blue)
    assert next_step() == "Play it"
    table.settle(match, red)
    assert next_step() is None


def test_only_an_organiser_has_settings_in_the_navigation(visit, table, red):
    settings = reverse("settings", args=[table.campaign.slug])
    assert [settings in visit(who).get(red).text for who in (table.organiser, red)] == [True, False]


def test_the_dice_that_are_due_are_named(visit, table):
    team = table.team(
        "Risen", hero("Count", "vampire"), hero("Necro", "necromancer"), hero("Dreg", "dreg"), warband="undead"
    )
    table.add_to_career("Dreg", Effect(EffectKind.BONUS_XP, amount=2))
    assert roster(team).rolls_due_in_words == ["a first spell for Necro", "an advance for Dreg"]
    assert "A first spell for Necro and an advance for Dreg" in visit(team).reads("/")


def queries_for(phone, page="/", *, cached):
    phone.get(page)
    if not cached:
        caches["pages"].clear()
    with CaptureQueriesContext(connection) as queries:
        phone.get(page)
    return len(queries)


def test_home_takes_no_more_queries_for_three_leagues_than_for_one(visit, table, red):
    phone, counts = visit(red), []
    for name in "ABC":
        league = Table(name)
        seat = people.join(campaign=league.campaign, token=league.campaign.invite_token, user=red.owner.user, name="Me")
        ours, theirs = league.team(f"{name}1", owner=seat), league.team(f"{name}2")
        schedule(league, ours, theirs)
        league.place_wager(league.open_book(ours, theirs), ours, 5)
        challenges.send_challenge(league.by(theirs), challenger=theirs, challenged=ours, at=NIGHT + timedelta(1))
        counts.append((queries_for(phone, cached=False), queries_for(phone, cached=True)))
    assert len(set(counts)) == 1
    assert counts[0][0] <= 15
    assert queries_for(phone, league.campaign, cached=False) <= 15
    assert counts[0][1] <= 7


def test_home_takes_no_more_queries_for_two_tournaments_than_for_one(visit, table):
    phone, counts = visit(table.organiser), []
    for name in "AB":
        evening = Evening(4, name)
        for number in range(4):
            evening.character(f"{name}{number}")
        evening.begin()
        evening.draw()
        evening.campaign.members.filter(pk=evening.gm.pk).update(user=table.organiser.user)
        counts.append((queries_for(phone, cached=False), queries_for(phone, cached=True)))
    assert len(set(counts)) == 1
    assert counts[0][1] <= 7
