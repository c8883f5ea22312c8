import re
from urllib.parse import urlencode

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.gateway import Actor
from campaigns.models import Fighter
from campaigns.roster import load_rosters
from campaigns.rules.career import Effect, EffectKind
from campaigns.services import fixtures
from pitfighter.league.services import public_links
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.referee import make_call
from pitfighter.matches.services import app_fights
from tests.app_matches import closed, in_days
from tests.campaigns.warbands.lists import found
from tests.factories import group, hero, king
from tests.multiply import multiplied
from tests.table import Table, fresh, warrior
from tests.tournaments.evening import Evening

MOST = 15


def counted(visitor, where):
    """The first visit in a process also reads the pinned rules, which are then kept. No drawn fragment is."""
    visitor.get(where)
    caches["pages"].clear()
    with CaptureQueriesContext(connection) as queries:
        response = visitor.get(where)
    return response, len(queries)


def counts(visit, teams, squads):
    """The queries that each page takes, at each stage of a match between this many teams."""
    table, tag = Table(f"League{teams}"), f"L{teams}"
    sides = [
        table.team(
            f"{tag}T{n}",
            king(f"{tag}K{n}", "orc"),
            hero(f"{tag}V{n}"),
            *(group(f"G{g}", f"{tag}{n}{g}a", f"{tag}{n}{g}b") for g in range(squads)),
        )
        for n in range(teams)
    ]
    for _ in range(teams // 2):
        table.play(*sides[:2])
    spectator, ours, measured = table.team(f"{tag}S"), sides[0], {}
    table.add_to_career(f"{tag}V0", Effect(EffectKind.CONDITION, slug="old-battle-wound"))

    def measure(stage, *pages):
        for place, where in enumerate(pages):
            for role, who in (("owner", ours), ("organiser", table.organiser), ("spectator", spectator)):
                response, measured[stage, place, role] = counted(visit(who), where)
                assert response.status_code in (200, 403)

    table.set_gold(ours, 1)
    match = table.open_book(*sides)
    table.place_wager(match, spectator, 5, on=ours)
    measure("forced sale", match)
    table.set_gold(ours, 100)
    lists = [reverse(route, args=[table.campaign.slug]) for route in ("history", "wagers", "people", "propose")]
    measure("book", match, table.campaign, ours, "/", *lists)
    measure("wounds", table.close_book(match))
    table.answer(match, 4, (3, 4))
    measure("line-ups", match)
    table.take_back(match)
    measure("fight", table.pick_line_ups(match), reverse("result", args=[match.slug]))
    pair = dict(zip(("who", "foe"), (match.fighters.get(name=f"{tag}K{n}").slug for n in (0, 1)), strict=True))
    for _ in range(teams):
        call = match.calls.get(action=make_call(table.by(ours), match=match, details=CallDetails(**pair)))
        table.roll(call, by=ours, throw=lambda sides: 1)
    ringside = [reverse(route, args=[match.slug]) for route in ("arena", "tracker", "tv", "referee")]
    measure("ringside", call, *ringside, f"{ringside[-1]}?{urlencode(pair)}")
    leadership, order = (reverse(route, args=[match.slug]) for route in ("leadership", "strike_order"))
    measure("tests", f"{leadership}?who={pair['who']}", f"{order}?in={pair['who']}&in={pair['foe']}")
    account = {"out": {f"{tag}K{n}": None for n in range(teams)}, "wounds": [(f"{tag}K0", f"{tag}V1")]}
    table.record(match, ours, **account)
    measure("result", match)
    entrant, *others = table.settle(match, ours, **account)
    table.answer(entrant, 3)
    measure("injuries", entrant)
    table.answer(entrant, (1, 1))
    measure("a death", entrant)
    table.take_back(entrant)
    table.finish(*others)
    table.roll_to_purchases(entrant)
    team_pages = [
        reverse(route, args=[ours.slug])
        for route in ("team", "ledger", "hire", "armoury", "rare_items", "sell", "print", "between_matches")
    ]
    measure("purchases", entrant, match, reverse("log", args=[match.slug]), warrior(f"{tag}K0"), *team_pages)
    return measured


@pytest.mark.django_db
def test_no_page_takes_more_than_fifteen_queries_and_none_grows_with_the_league(visit):
    small, large = counts(visit, teams=2, squads=1), counts(visit, teams=8, squads=4)
    assert {page: count for page, count in large.items() if count > MOST} == {}
    assert large == small


def test_the_leagues_pages_keep_to_fifteen_queries_with_120_teams_and_600_matches(visit, table, red, blue):
    ours, theirs = table.settle(
        table.start_fight(red, blue), red, out={"Blue Vet": "Red King"}, wounds=[("Red Lad", "Blue Lad")]
    )
    table.answer(theirs, 3, (1, 1))
    table.finish(ours, theirs)
    for _ in range(8):
        table.play(blue, red)
    table.void(table.play(red, blue))
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=timezone.now())
    large, olga = multiplied(table.organiser, 60), visit(table.organiser)
    assert large.teams.count() == 120
    assert large.matches.count() == 600

    def league_counts(campaign):
        public_links.set_public_link(Actor(campaign.members.first()), on=True)
        team, match, token = campaign.teams.first(), campaign.matches.last(), fresh(campaign).public_token
        lists = "campaign history standings charts honours graveyard bettors wagers fixtures campaign_log settings"
        urls = [reverse(route, args=[campaign.slug]) for route in (*lists.split(), "history_csv", "wagers_csv")]
        urls += [f"{urls[1]}?team={team.slug}&warrior=king", f"{urls[2]}?sort=gold&against={team.slug}"]
        urls += [reverse(route, args=[match.slug]) for route in ("match", "amend", "log", "report_text")]
        urls += [reverse(route, args=[team.slug]) + "?match=2" for route in ("past_roster", "correct_team")]
        urls += [reverse("public", args=[token]), reverse("public_match", args=[token, match.slug])]
        for url in urls:
            response, queries = counted(olga, url)
            assert response.status_code == 200, (url, queries)
            assert queries <= MOST, (url, queries)
            assert response.text.count("<a ") < 150, url
            yield queries

    assert list(league_counts(large)) == list(league_counts(table.campaign))


def test_a_tournaments_pages_take_no_more_queries_for_sixty_four_than_for_four(db, visit):
    def evening_counts(size):
        evening = Evening(size, f"Cellar {size}")
        ours, *_ = (evening.character(f"F{size}-{number}") for number in range(size))
        evening.begin()
        before = [evening.campaign, evening.tournament, ours]
        yield from (counted(visit(evening.gm), page)[1] for page in before)
        evening.draw()
        yield from (counted(visit(evening.gm), page)[1] for page in (*before, evening.bout_of(ours)))
        public_links.set_public_link(evening.as_gm(), on=True)
        public_links.set_tv_link(evening.as_gm(), on=True)
        campaign = fresh(evening.campaign)
        keys = {
            "tournament_tv": evening.tournament.slug,
            "public": campaign.public_token,
            "campaign_tv": campaign.tv_token,
        }
        yield from (counted(visit(evening.gm), reverse(route, args=[key]))[1] for route, key in keys.items())

    assert max(large := list(evening_counts(64))) <= MOST
    assert large == list(evening_counts(4))


def test_what_is_drawn_once_for_the_room_is_never_stale_or_somebody_elses(visit, table, red, blue, green):
    match, watcher = table.open_book(red, blue), visit(green)
    assert "Close the book" in visit(red).reads(match)
    with CaptureQueriesContext(connection) as queries:
        assert "Close the book" not in watcher.reads(match)
    assert len(queries) < counted(watcher, match)[1]
    table.place_wager(match, red, 17)
    assert "Red 17 gc" in watcher.reads(match)
    table.settle(table.pick_line_ups(table.close_book(match)), red)
    assert ["Void the match" in visit(who).reads(match) for who in (table.organiser, green)] == [True, False]


def test_the_campaigns_page_is_read_once_for_the_room_and_still_speaks_to_each_player(visit, table, red, blue, green):
    match, watcher = table.open_book(red, blue), visit(green)
    assert "Place the wager for Red" in visit(red).reads(table.campaign)
    with CaptureQueriesContext(connection) as queries:
        page = watcher.reads(table.campaign)
    assert len(queries) == 3
    assert "The book is open" in page
    assert "Place the wager" not in page
    assert "Your team Found another Green Rated 43 350 gc" in page.replace("GreenRated", "Green Rated")
    table.place_wager(match, green, 17, on=red)
    page = watcher.reads(table.campaign)
    assert "333 gc" in page
    assert "Your wager 17 gc on Red" in page


def test_the_tracker_is_drawn_once_for_its_onlookers_and_with_its_forms_for_the_owners(visit, table, red, blue, green):
    tracker, watcher = reverse("tracker", args=[table.start_fight(red, blue).slug]), visit(green)
    owner = visit(red)
    assert "Is hit" in owner.reads(tracker)
    with CaptureQueriesContext(connection) as queries:
        page = watcher.get(tracker).text
    assert len(queries) == 3
    assert "No blow has been struck" in page
    assert "<form" not in page
    king, vet = (Fighter.objects.get(name=name).slug for name in ("Red King", "Blue Vet"))
    owner.send(tracker, "strike", striker=king, victim=vet, stance="stunned")
    assert "Red King stuns Blue Vet." in watcher.reads(tracker)
    assert ["Take back" in visit(who).reads(tracker) for who in (green, blue, table.organiser)] == [False, True, True]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans from statistics")
def test_no_page_finds_its_rows_by_reading_every_campaigns(visit, table, red, blue, green):
    table.play(red, blue)
    match, phone = table.open_book(red, blue, green), visit(red)
    lists = (reverse(route, args=[table.campaign.slug]) for route in ("campaign", "graveyard", "bettors", "wagers"))
    with CaptureQueriesContext(connection) as queries:
        assert {phone.get(where).status_code for where in (match, red, *lists)} == {200}
        load_rosters([red, blue, green], table.campaign.rules)
    for sql in [query["sql"] for query in queries]:
        plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
        assert not re.findall(r"\(\w+_in_id=\?\)|SCAN (?:campaigns|wagers)_\w+", plan), sql


@pytest.mark.parametrize("teams", [2, 8])
def test_a_match_by_the_app_keeps_to_the_budget_at_each_stage(table, visit, teams):
    sides = [table.team(f"T{n}") for n in range(teams)]
    match, owner = table.open_book(*sides, by_app=True), visit(sides[0])
    queries = [counted(owner, match)[1]]
    app_fights.take_due_steps(closed(table, match), in_days(1))
    queries.append(counted(owner, match)[1])
    app_fights.take_due_steps(match, in_days(2))
    assert max(*queries, counted(owner, match)[1]) <= MOST


@pytest.mark.parametrize("route", ["replay", "tv"])
def test_a_replay_keeps_to_the_budget_with_eight_teams(table, visit, route):
    sides = [table.team(f"T{n}") for n in range(8)]
    app_fights.take_due_steps(match := closed(table, table.open_book(*sides, by_app=True)), in_days(1))
    assert counted(visit(sides[0]), f"{reverse(route, args=[match.slug])}?turn=end")[1] <= MOST


def test_a_fixture_that_waits_for_acceptances_keeps_to_the_budget(table, visit):
    teams = [table.team(f"Team {number}") for number in range(8)]
    fixtures.schedule_match(table.as_organiser(), teams=teams, at=timezone.now(), by_app=True)
    fixture, owner = table.campaign.fixtures.get(), visit(teams[0])
    owner.get(fixture)
    assert counted(owner, fixture.get_absolute_url())[1] <= MOST


def test_the_injuries_of_a_man_catchers_victim_keep_to_the_budget(table, visit, red):
    dwarfs = found(table, "black-dwarfs", hero("Keys", "gaoler"))
    table.add_to_career("Keys", Effect(EffectKind.GAINS, slug="man-catcher"))
    table.add_to_career("Boss", Effect(EffectKind.GAINS, slug="engine-of-chaos"))
    _, victims = table.settle(table.start_fight(dwarfs, red), dwarfs, out={"Red Lad": "Keys"})
    table.answer(victims, 1)
    response, queries = counted(visit(red), victims)
    assert response.context["pending"].question.name != "serious-injury"
    assert queries <= MOST


def test_after_a_bet_the_campaigns_page_reads_no_match_captive_or_challenge_again(visit, table, red, blue, green):
    match, phone = table.open_book(red, blue), visit(green)
    phone.get(table.campaign)
    table.place_wager(match, red, 17)
    with CaptureQueriesContext(connection) as queries:
        phone.get(table.campaign)
    # The session, account and seat, and then the teams, wagers, ratings and announcements.
    assert len(queries) == 7
