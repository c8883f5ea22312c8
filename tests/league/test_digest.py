"""The digest of a night and the review of a season. A trio is rated 43, so two of them meet at the same odds."""

from datetime import UTC, date, datetime

import pytest
from bs4 import BeautifulSoup
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.gateway import Actor
from campaigns.models import Campaign, Season, ruleset
from campaigns.rules.career import Effect, EffectKind, Fate
from campaigns.services import careers
from pitfighter.league.nights import night_of, nights_played
from pitfighter.league.recaps.digest import digest_of_nights
from pitfighter.league.recaps.season_review import season_review
from pitfighter.league.services import public_links, seasons
from tests.multiply import multiplied
from tests.table import fresh, warrior

FRIDAY, SATURDAY = date(2026, 3, 6), date(2026, 3, 7)


def fought_on(match, day, hour=20):
    match.actions.update(at=datetime(day.year, day.month, day.day, hour, tzinfo=UTC))
    return match


def kill_blue_vet(table, red, blue):
    match = table.start_fight(red, blue)
    ours, theirs = table.settle(match, red, out={"Blue Vet": "Red King"}, wounds=[("Red King", "Blue Vet", 2)])
    table.answer(theirs, 3, (1, 1))
    table.finish(ours, theirs)
    return fresh(match)


@pytest.mark.parametrize(
    ("utc", "night"),
    [
        ("2026-03-07 04:59", FRIDAY),
        ("2026-03-07 10:59", FRIDAY),
        ("2026-03-07 11:00", SATURDAY),
        # The clocks went forward that night.
        ("2026-03-08 09:59", SATURDAY),
        ("2026-03-08 10:00", date(2026, 3, 8)),
    ],
)
def test_a_night_lasts_until_six_in_the_morning_in_the_campaigns_zone(utc, night):
    assert night_of(Campaign(time_zone="America/New_York"), datetime.fromisoformat(f"{utc}Z")) == night


def test_a_match_after_midnight_is_in_the_night_before(table, red, blue):
    fought_on(table.play(red, blue), FRIDAY)
    fought_on(table.play(red, blue), SATURDAY, hour=1)
    fought_on(table.play(blue, red), SATURDAY, hour=6)
    assert nights_played(table.campaign) == [(SATURDAY, 1), (FRIDAY, 2)]
    friday = digest_of_nights(table.campaign, FRIDAY, FRIDAY)
    assert friday.headline == "Red win twice"
    assert friday.story[1] == "That left Red top of Season 1 with 6 points, 6 clear of Blue."
    assert digest_of_nights(table.campaign, SATURDAY, SATURDAY).story[1].endswith("6 points, 3 clear of Blue.")
    assert len(digest_of_nights(table.campaign, FRIDAY, SATURDAY).results) == 3


def test_the_text_tells_the_night(table, red, blue):
    fought_on(kill_blue_vet(table, red, blue), FRIDAY)
    lines = digest_of_nights(table.campaign, FRIDAY, FRIDAY).text.splitlines()
    assert lines[:2] == ["Sump Street, Friday 6 March 2026", "Blue Vet fights no more"]
    # Each owner stakes 5 gc, and level teams are both at 1-5.
    assert "The crowd staked 10 gc in 2 wagers, and took home 25 gc." in lines[3]
    assert "1. Red, 3 points (W1 D0 L0)" in lines
    assert "• Most wounds (2): Red King, of Red, dealt 2 wounds." in lines
    assert lines[-1] == "• Blue Vet: Pit Veteran, of Blue. Fell to Red King in Match 1."


def awards_of(recap):
    return {each.title: (each.winner, each.figure) for each in recap.awards}


def page(table, route, query=""):
    return reverse(route, args=[table.campaign.slug]) + query


def test_the_biggest_upset_is_the_one_at_the_longest_odds(table, red, blue, green):
    table.add_to_career("Blue King", xp=60)
    table.add_to_career("Green King", xp=140)
    fought_on(table.play(red, green), FRIDAY)
    fought_on(table.play(blue, green), FRIDAY, hour=21)
    friday = digest_of_nights(table.campaign, FRIDAY, FRIDAY)
    # A gap of 140 is 1-8, and one of some 80 is 1-6.
    assert friday.headline == "Red stun Green at 1-8, paying ×8"
    assert awards_of(friday)["Biggest upset"] == ("Red", "1-8")
    assert awards_of(friday)["Biggest payout"] == ("Red", "40 gc")
    assert friday.story[1] == "That left Red and Blue level at the top of Season 1, with 3 points."
    assert [row.place for row in friday.table] == [1, 1, 3]


@pytest.mark.parametrize(
    ("victims", "titles"), [(["Blue Vet"], []), (["Blue Vet", "Blue Lad"], ["Most foes taken out"])]
)
def test_one_blow_wins_no_award_and_the_same_blows_win_only_one(table, red, blue, victims, titles):
    match = table.start_fight(red, blue)
    table.settle(match, red, out=dict.fromkeys(victims, "Red King"), wounds=[("Red King", each) for each in victims])
    fought_on(match, FRIDAY)
    assert [title for title in awards_of(digest_of_nights(table.campaign, FRIDAY, FRIDAY)) if "Most" in title] == titles


def test_a_score_that_three_warriors_share_wins_no_award(table, red, blue):
    wounds = [(f"Red {each}", f"Blue {each}", 2) for each in ("King", "Vet", "Lad")]
    table.settle(match := table.start_fight(red, blue), red, wounds=wounds)
    fought_on(match, FRIDAY)
    assert "Most wounds" not in awards_of(digest_of_nights(table.campaign, FRIDAY, FRIDAY))


def test_a_heros_death_takes_the_headline_from_a_henchmans(table, red, blue):
    match = table.start_fight(red, blue)
    _, theirs = table.settle(match, red, out={"Blue King": "Red King", "Blue Lad": "Red King"})
    table.answer(theirs, 3, (1, 1), 1)
    fought_on(match, FRIDAY)
    assert digest_of_nights(table.campaign, FRIDAY, FRIDAY).headline == "Blue King fights no more"


def test_a_digest_follows_an_amendment_and_a_void(table, red, blue):
    match = table.play(red, blue)
    table.amend(match, blue)
    fought_on(match, FRIDAY)
    assert digest_of_nights(table.campaign, FRIDAY, FRIDAY).headline == "Blue beat Red"
    table.void(match)
    assert digest_of_nights(table.campaign, FRIDAY, FRIDAY).text.endswith(
        "All quiet at the pits\n\nThe night saw no matches."
    )
    assert nights_played(table.campaign) == []


def test_an_exhibition_is_told_and_counts_for_nothing(table, red, blue):
    match = table.start_fight(red, blue, kind="exhibition")
    _, theirs = table.settle(match, red, out={"Blue Vet": "Red King"}, wounds=[("Red King", "Blue Vet")])
    table.answer(theirs, 3, (1, 1))
    fought_on(match, FRIDAY)
    friday = digest_of_nights(table.campaign, FRIDAY, FRIDAY)
    assert friday.story == ["The night saw 1 exhibition."]
    assert friday.results[0].story == "Red saw off Blue at 1-5 (pays ×5). It was an exhibition, and counts for nothing."
    assert [*friday.awards, *friday.table, *friday.fallen] == []


def test_a_team_with_nobody_to_field_has_no_part_in_a_draw(table, red, blue, green, visit):
    match = fought_on(table.start_fight(red, blue, green), FRIDAY)
    table.settle(match, None)
    match.entrants.filter(team=green).update(outcome="lost")
    assert digest_of_nights(table.campaign, FRIDAY, FRIDAY).results[0].story == "Red and Blue fought to a draw."
    assert "Red and Blue fought to a draw" in visit(red).reads(match)


def test_a_street_battle_is_told_and_has_no_table(table, red, blue):
    match = table.street_battle(red, blue)
    table.settle(match, blue)
    fought_on(match, FRIDAY)
    friday = digest_of_nights(table.campaign, FRIDAY, FRIDAY)
    assert friday.results[0].story == "Blue drove Red off the streets."
    assert friday.table == []


def test_the_page_opens_on_the_latest_night_and_takes_any_dates(visit, table, red, blue):
    phone = visit(red)
    assert "Nobody has fought yet" in phone.reads(page(table, "digest"))
    fought_on(table.play(red, blue), FRIDAY)
    fought_on(table.play(blue, red), SATURDAY)
    for query, says in {
        "": "Saturday 7 March 2026 Blue beat Red",
        "?since=2026-03-06&until=2026-03-06": "Friday 6 March 2026 Red beat Blue",
        "?since=2025-12-25&until=": "25 December 2025 to 7 March 2026",
        "?since=&until=2026-03-09": "6 March to 9 March 2026",
        "?since=2027-01-01": "Friday 1 January 2027 All quiet",
        "?since=2026-03-07&until=2026-03-06": "“To”: It cannot be earlier than “From”.",
        "?since=soon": "“From”: Enter a valid date.",
    }.items():
        assert says in phone.reads(page(table, "digest", query)), query


def test_a_page_without_a_script_offers_the_text(visit, table, red, blue):
    fought_on(table.play(red, blue), FRIDAY)
    html = BeautifulSoup(visit(red).get(page(table, "digest")).text, "html.parser")
    assert html.select_one(".without-script textarea").text == digest_of_nights(table.campaign, FRIDAY, FRIDAY).text


def test_a_season_review_tells_how_the_title_was_won_and_follows_a_correction(table, red, blue):
    table.play(blue, red)
    matches = [table.play(red, blue) for _ in range(3)]
    assert season_review(table.campaign, None).headline == "Red lead the way"
    seasons.close_season(table.as_organiser())
    review = season_review(fresh(table.campaign), Season.objects.get())
    assert review.story[0] == (
        "Red, under Red, took Season 1 with 9 points, 6 clear of Blue. In the pit they won 3, drew none and lost 1."
        " Match 3 put them in front, and they stayed there."
    )
    assert awards_of(review)["Longest winning run"] == ("Red", "3")
    # Four stakes of 5 gc, of which three paid 25.
    assert awards_of(review)["Best bettor"] == ("Red", "+55 gc")
    table.amend(matches[0], blue)
    table.void(matches[1])
    review = season_review(fresh(table.campaign), Season.objects.get())
    assert review.headline == "Blue are the champions"
    assert review.champion == blue


def test_the_review_opens_on_the_last_season_until_the_new_one_has_a_result(visit, table, red, blue):
    phone = visit(red)
    assert "No result stands in Season 1 yet." in phone.reads(page(table, "review"))
    table.play(red, blue)
    seasons.close_season(table.as_organiser())
    assert "Red are the champions" in phone.reads(page(table, "review"))
    assert "All to fight for" in phone.reads(page(table, "review", "?season=2"))
    table.play(blue, red)
    assert "Blue lead the way" in phone.reads(page(table, "review"))


def test_honours_bettors_and_graves_filter_by_season(visit, table, red, blue):
    kill_blue_vet(table, red, blue)
    seasons.close_season(table.as_organiser())
    table.play(blue, red, wounds=[("Blue King", "Red Vet")])
    between_matches = public_links.set_public_link(table.as_organiser(), on=True)
    careers.record(between_matches, warrior("Red Lad"), [Effect(EffectKind.GONE, "Drowned", Fate.KILLED)])
    phone = visit(red)

    def seasons_with(words, route):
        return [each for each in ("", "1", "2") if words in phone.reads(page(table, route, f"?season={each}"))]

    assert seasons_with("Red King", "honours") == ["", "1"]
    assert seasons_with("Blue King", "honours") == ["", "2"]
    assert seasons_with("Blue Vet", "graveyard") == ["", "1"]
    assert seasons_with("Red Lad", "graveyard") == ["", "2"]
    assert seasons_with("Red1 wager 525+20", "bettors") == ["1"]
    assert seasons_with("Blue at 1-5", "bettors") == ["", "2"]
    assert seasons_with("Red2 wagers 1025+15", "bettors") == [""]


def test_no_page_of_the_review_takes_more_than_fifteen_queries_or_grows_with_the_league(visit, table, red, blue):
    fought_on(kill_blue_vet(table, red, blue), FRIDAY)
    fought_on(table.play(blue, red), SATURDAY)
    large, olga = multiplied(table.organiser, 15), visit(table.organiser)

    def counts(campaign):
        organiser = campaign.members.first()
        for change in (public_links.set_public_link, public_links.set_tv_link):
            change(Actor(organiser), on=True)
        seasons.close_season(Actor(organiser))
        campaign, routes = fresh(campaign), ["digest", "review", "honours", "graveyard", "charts"]
        urls = [reverse(route, args=[campaign.slug]) for route in routes]
        urls += [reverse(f"public_{route}", args=[campaign.public_token]) for route in routes]
        for url in [*urls, reverse("campaign_tv", args=[campaign.tv_token])]:
            ruleset._pinned.clear()
            with CaptureQueriesContext(connection) as queries:
                assert olga.get(url, {"since": "2000-01-01", "for": "knockouts"}).status_code == 200
            yield len(queries)

    assert max(for_large := list(counts(large))) <= 15
    assert for_large == list(counts(table.campaign))
    whole = digest_of_nights(large, FRIDAY, SATURDAY)
    assert "These dates saw 30 pit fights." in whole.story[0]
    assert (len(whole.results), whole.earlier_results) == (24, 6)


def test_no_list_of_matches_takes_a_query_for_each_change_of_the_rules(visit, table, red, blue):
    phone, urls = visit(red), [page(table, route) for route in ("digest", "history", "wagers", "bettors")]

    def counts_after_a_restart():
        for url in urls:
            phone.get(url)
            caches["pages"].clear()
            ruleset._pinned.clear()
            with CaptureQueriesContext(connection) as queries:
                phone.get(url)
            yield len(queries)

    counts = []
    for most in (51, 52, 53):
        table.set_house_rules(spectator_maximum=most)
        fought_on(table.play(red, blue), FRIDAY)
        counts.append(list(counts_after_a_restart()))
    assert counts[1] == counts[2]
    assert max(counts[2]) <= 15
