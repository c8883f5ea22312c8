import csv
from dataclasses import asdict
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.urls import reverse

from campaigns.models import Match
from campaigns.roster import roster_as_of
from campaigns.rules.arena import Arena
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring, people, teams
from campaigns.standings import Standings
from pitfighter.corrections.services import seats
from pitfighter.league import charts
from pitfighter.league.bettors import bettor_totals
from pitfighter.league.services import public_links, seasons
from tests.table import fresh, gold, warrior


@pytest.fixture
def page(visit, table, red):
    phone = visit(red)
    return lambda route, **query: phone.get(reverse(route, args=[table.campaign.slug]), query)


def table_of(table, **options):
    return [(line.place, line.team.name, line.points) for line in Standings(fresh(table.campaign), **options)]


def test_history_is_filtered_by_team_player_warrior_scenario_venue_and_date(page, table, red, blue, green):
    table.play(red, blue)
    table.finish(*table.settle(table.start_fight(blue, green, scenario=[(1, 1)]), blue))
    people.edit_campaign(table.as_organiser(), name="Sump", time_zone="Pacific/Auckland")
    Match.objects.filter(number=1).update(layout=asdict(Arena(name="The Tannery")))
    table.campaign.actions.filter(match__number=1).update(at=datetime(2026, 3, 1, 20, tzinfo=UTC))
    for query, numbers in [
        ({}, [2, 1]),
        ({"team": green.slug}, [2]),
        ({"player": red.owner.slug}, [1]),
        ({"warrior": "blue VET"}, [1]),
        ({"scenario": Match.objects.get(number=2).scenario_slug}, [2]),
        ({"venue": "The Tannery"}, [1]),
        ({"since": "2026-03-02", "until": "2026-03-02"}, [1]),
        ({"until": "2026-03-01"}, []),
        ({"team": blue.slug, "player": green.owner.slug}, [2]),
        ({"since": "soon"}, []),
    ]:
        assert [match.number for match in page("history", **query).context["matches"]()] == numbers, query


def test_a_roster_is_seen_as_it_stood_at_any_match(visit, table, red, blue, green, rules):
    gear.buy(table.by(red), team=red, item="sword", warrior=warrior("Red Vet"))
    first = table.start_fight(red, blue)
    ours, theirs = table.settle(first, red, out={"Red King": "Blue King"})
    table.answer(ours, 3, (6, 1))
    table.finish(ours, theirs)
    gear.move_gear(table.by(red), team=red, gear=warrior("Red Vet").gear.get(item="sword"))
    second = table.play(blue, green)
    gear.sell(table.by(red), team=red, gear=red.gear.get(item="sword"))
    hiring.dismiss(table.by(red), warrior=warrior("Red Vet"))

    def then(match):
        past = roster_as_of(red, rules, fresh(match).rated_in_id)
        return past.rating, [(len(card.gear), str(card.warrior.captor)) for card in past.cards], len(past.stash)

    assert then(first) == (43, [(1, "None"), (2, "None"), (1, "None")], 0)
    assert then(second) == (49, [(1, "Blue"), (1, "None"), (1, "None")], 1)
    assert "Treasury340 gc" in visit(green).reads(reverse("past_roster", args=[red.slug]) + "?match=1")


def test_standings_follow_the_points_and_can_be_sorted_and_sliced(table, red, blue, green):
    table.play(red, blue)
    for _ in range(2):
        table.finish(*table.settle(table.start_fight(blue, green), None))
    assert table_of(table) == [(1, "Red", 3), (2, "Green", 2), (3, "Blue", 2)]
    seasons.set_points(table.as_organiser(), for_a_win=3, for_a_draw=2, for_a_loss=1)
    assert table_of(table) == [(1, "Blue", 5), (2, "Green", 4), (3, "Red", 3)]
    table.set_gold(red, 9000)
    assert table_of(table, sort="gold")[0] == (3, "Red", 3)
    assert [line.team for line in Standings(fresh(table.campaign))[1:2]] == [green]


def test_equal_records_go_by_rating_across_a_page_break(table, red, blue, green):
    table.add_to_career("Green King", xp=2)
    table.add_to_career("Blue King", xp=1)
    standings = Standings(table.campaign)
    assert [standings[place : place + 1][0].team for place in range(3)] == [green, blue, red]


def test_head_to_head_leaves_out_a_match_that_a_third_team_won(page, table, red, blue, green):
    table.play(red, blue)
    table.play(green, red, blue)
    lines = page("standings", against=red.slug).context["lines"]
    assert {line.team.name: (list(line.head_to_head), line.recent_results) for line in lines} == {
        "Green": ([1, 0, 0], ["won"]),
        "Red": ([], ["won", "lost"]),
        "Blue": ([0, 0, 1], ["lost", "lost"]),
    }


def test_closing_a_season_crowns_a_champion_and_keeps_its_table(table, red, blue, green):
    with pytest.raises(Refusal, match="no champion"):
        seasons.close_season(table.as_organiser())
    table.play(red, blue)
    running = table.start_fight(blue, green)
    seasons.close_season(table.as_organiser())
    seasons.set_points(table.as_organiser(), for_a_win=2, for_a_draw=1, for_a_loss=0)
    table.finish(*table.settle(running, blue))
    table.set_gold(red, 1)
    seats.hand_over_team(table.as_organiser(), team=red, seat=green.owner, reason="Moved away")
    season = table.campaign.seasons.get()
    first = Standings(table.campaign, season)[:1][0]
    assert season.champion == red
    assert first.points == 3
    assert first.team.gold == 410
    assert first.team.rating == 49
    assert first.team.owner.name == "Red"
    assert table_of(table) == [(1, "Blue", 2), (2, "Red", 0), (3, "Green", 0)]
    with pytest.raises(Refusal, match="already closed"):
        seasons.close_season(table.as_organiser(season=1))


def test_honours_and_the_graveyard(visit, page, table, red, blue):
    wounds = [("Red King", "Blue Vet", 2), ("Red King", "Blue Lad"), ("Blue King", "Red Vet")]
    ours, theirs = table.settle(table.start_fight(red, blue), red, wounds=wounds, out={"Blue Vet": "Red King"})
    table.answer(theirs, 3, (1, 1))
    table.finish(ours, theirs)
    table.void(table.play(red, blue, wounds=[("Red Lad", "Blue Lad")]))

    def roll(honour):
        return {each.name: score for each, score in page("honours", **{"for": honour}).context["warriors"]}

    assert roll("wounds") == {"Red King": 3, "Blue King": 1}
    assert roll("knockouts") == {"Red King": 1}
    assert roll("survived") == dict.fromkeys(["Red King", "Red Vet", "Red Lad", "Blue King", "Blue Lad"], 1)
    assert "Blue Vet Pit Veteran, of Blue Fell to Red King in Match 1" in visit().reads(page("graveyard"))


def test_the_bettors_table(page, table, red, blue, green):
    table.add_to_career("Red King", xp=60)
    for winner, stake in ((blue, 25), (red, 10)):
        match = table.open_book(red, blue)
        table.place_wager(match, green, stake, on=blue)
        table.finish(*table.settle(table.pick_line_ups(table.close_book(match)), winner))
        if winner == blue:
            table.set_house_rules(stake_on_top=True)
    rows = {row["seat"].name: row for row in page("bettors").context["bettors"]}
    # A gap of 51 to 100 is 1-6 and 1-4.
    assert [(name, row["staked"], row["won"], row["profit"]) for name, row in rows.items()] == [
        ("Green", 35, 150, 115),
        ("Blue", 10, 30, 20),
        ("Red", 10, 25, 15),
    ]
    assert str(rows["Green"]["upset"].odds) == "1-6"
    assert rows["Red"]["upset"] is None
    assert [row["staked"] for row in bettor_totals(table.campaign, "staked")] == [35, 10, 10]


def test_teams_that_end_level_on_a_chart_each_show_their_emblem(red, blue, green):
    def emblems(*now):
        readings = [
            charts.TeamSnapshot(team, None, rating, 0) for team, rating in zip((red, blue, green), now, strict=True)
        ]
        return [
            line["end"] for line in charts.line_chart([charts.TeamSnapshot(red, 1, 0, 0), *readings], "rating")["lines"]
        ]

    assert emblems(40, 40, 0) == ["12.0", "29.0", "190.0"]
    assert emblems(0, 40, 0) == ["173.0", "12.0", "190.0"]


def test_the_charts_and_their_tables_hold_the_same_figures(page, table, red, blue):
    table.play(red, blue)
    table.play(red, blue)
    context = page("charts", teams=red.slug).context
    assert [(e.match, e.rating, e.gold) for e in context["snapshots"]] == [(None, 55, 470), (2, 49, 410), (1, 43, 350)]
    rating = dict(context["charts"])["Rating"]
    assert [label for _, label in rating["levels"]] == ["40", "45", "50", "55"]
    assert rating["lines"][0]["points"] == "44.0,154.4 191.0,83.2 338.0,12.0"
    assert [row[:2] for row in charts.gold_by_reason([red])[0][1]] == [
        ("Starting gold", 500),
        ("Match winnings", 80),
        ("Wagers", 40),
        ("Hiring", -150),
    ]


def test_the_odds_board_has_a_form_guide(visit, table, red, blue, green):
    ours, theirs = table.settle(table.start_fight(red, blue), red, out={"Blue Vet": None, "Blue King": None})
    table.answer(theirs, 3, (2, 2), (3, 5), 3)
    table.finish(ours, theirs)
    board = visit(green).reads(table.open_book(red, blue))
    assert "Red beat BlueMatch 1" in board
    assert "RedNobody is hurt. BlueBlue King: Leg Wound: −1 M.Blue Vet: Misses 2 matches." in board


def test_the_log_shows_who_did_what_and_which_dice_were_typed(page, table, red, blue):
    table.play(red, blue)

    def verbs(**query):
        return {(action.actor.name, action.verb) for action in page("campaign_log", **query).context["actions"]}

    assert verbs(show="rolled") == {("Red", "roll")}
    assert verbs(show="typed") == {("Red", "answer"), ("Blue", "answer")}
    assert verbs(player=blue.owner.slug, match=1, words="CONFIRMED") == {("Blue", "confirm_result")}
    assert ("Blue", "finish") not in verbs(team=red.slug)


def test_a_public_link_shows_standings_rosters_and_reports_until_it_is_revoked(visit, table, red, blue):
    match = table.play(red, blue)
    running, stranger = table.open_book(red, blue), visit()
    public_links.set_public_link(table.as_organiser(), on=True)
    token = fresh(table.campaign).public_token
    pages = {
        reverse("public", args=[token]): "Season 1",
        reverse("public_results", args=[token]): "Match 1",
        reverse("public_team", args=[token, red.slug]): "Red King",
        reverse("public_match", args=[token, match.slug]): "Red win at 1-5",
    }
    for url, words in pages.items():
        text = stranger.get(url).text
        assert words in text
        assert not any(private in text for private in ('href="/c/', 'href="/t/', 'href="/m/', 'href="/w/', "csrf"))
        assert stranger.post(url).status_code == 405
    assert stranger.get(reverse("public_match", args=[token, running.slug])).status_code == 404
    public_links.set_public_link(table.as_organiser(), on=False)
    assert {stranger.get(url).status_code for url in pages} == {404}


def test_csv_files_are_safe_to_open_in_a_spreadsheet(page, table, red, blue):
    teams.edit_team(table.by(red), team=red, name="=1+1;@x", colour="ash", emblem="key")
    table.play(blue, red)

    def rows(route):
        return list(csv.reader(StringIO(page(route).content.decode("utf-8-sig"))))[1:]

    assert rows("standings_csv")[1] == ["2", "'=1+1;@x", "Red", "1", "0", "0", "1", "0", "46", str(gold(red))]
    assert rows("wagers_csv")[1] == ["1", "Red", "'=1+1;@x", "'=1+1;@x", "1 to 5", "5", "lost", "0", "-5"]
    assert rows("history_csv")[1][7:] == ["'=1+1;@x", "Red", "43", "1 to 5", "lost", "46"]


def test_a_report_and_a_roster_copy_as_text(visit, table, red, blue):
    match = table.play(red, blue, out={"Blue Vet": "Red King"})
    report = visit(red).get(reverse("report_text", args=[match.slug])).context["text"]
    assert report.startswith("Sump Street, Match 1: Red win at 1-5, paying ×5\n")
    assert "\nBlue Vet fell to Red King, and made a full recovery.\n\n" in report
    assert "\nRed put 5 gc on Red at 1-5, and collected 25 gc.\n" in report
    assert "\nRed took 40 gc from the crowd, and are now rated 49 (+6).\n" in report
    assert visit(blue).get(reverse("roster_text", args=[red.slug])).context["text"].split("\n")[:5] == [
        "Red (Pit Fighters, rated 49), 410 gc",
        "",
        "Red King, Pit King, 22 XP",
        "M4 WS4 BS3 S4 T4 W1 I4 A2 Ld8",
        "Dagger",
    ]
