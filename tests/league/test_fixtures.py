from collections import Counter
from datetime import UTC, datetime
from functools import partial
from itertools import combinations

import icalendar
import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.rules.refusal import Refusal
from campaigns.rules.round_robin import schedule
from campaigns.services import fixtures, people, teams
from pitfighter.corrections.services import seats
from pitfighter.league.services import seasons
from pitfighter.matches.services import endings

FIRST = datetime(2027, 3, 18, 19, tzinfo=UTC)


def diary(table):
    return [(f"{each.at:%d %b %H}", str(each)) for each in table.campaign.fixtures.unplayed()]


@pytest.mark.parametrize("size", range(2, 14))
def test_everybody_meets_once_in_the_fewest_nights(size):
    meetings = list(schedule(range(size), (), {}))
    assert sorted(tuple(sorted(pair)) for _, *pair in meetings) == list(combinations(range(size), 2))
    assert max(Counter((night, team) for night, *pair in meetings for team in pair).values()) == 1
    assert len({night for night, *_ in meetings}) == size - 1 + size % 2


def test_a_late_joiner_takes_the_byes_and_the_hour_survives_the_clocks_changing(table, red, blue, green):
    people.edit_campaign(table.as_organiser(), name="Sump", time_zone="Europe/London")
    fixtures.draw_round_robin(table.as_organiser(), teams=[red, blue, green], at=FIRST, days=7)
    before = diary(table)
    assert [when for when, _ in before] == ["18 Mar 19", "25 Mar 19", "01 Apr 18"]
    everyone = [red, blue, green, table.team("Late")]
    fixtures.draw_round_robin(table.as_organiser(), teams=everyone, at=FIRST, days=7)
    assert set(before) < set(diary(table))
    assert Counter(when for when, _ in diary(table)) == dict.fromkeys(dict(before), 2)
    with pytest.raises(Refusal, match="already has a fixture"):
        fixtures.draw_round_robin(table.as_organiser(), teams=everyone, at=FIRST, days=7)


def test_two_teams_of_one_owner_are_never_drawn_together(table, red, blue):
    fixtures.draw_round_robin(
        table.as_organiser(), teams=[red, blue, table.team("Pink", owner=red.owner)], at=FIRST, days=1
    )
    assert sorted(name for _, name in diary(table)) == ["Blue v Pink", "Red v Blue"]


def test_a_fixture_is_met_by_a_match_of_just_its_teams_that_is_not_called_off(table, red, blue, green):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=FIRST)
    for sides, left in (((red, blue, green), 1), ((blue, red), 0)):
        match = table.propose(*sides)
        assert len(diary(table)) == left
        endings.call_off(table.by(red), match=match)
    assert len(diary(table)) == 1


def test_fixtures_are_typed_in_the_campaigns_time_and_download_as_a_calendar(visit, table, red, blue):
    people.edit_campaign(table.as_organiser(), name="Sump; Street,\\N", time_zone="America/New_York")
    url, when = (
        reverse("fixtures", args=[table.campaign.slug]),
        {"teams": [red.slug, blue.slug], "at": "2027-01-05T19:00"},
    )
    assert visit(red).send(url, "schedule", **when).status_code == 403
    visit(table.organiser).form(url, "schedule").send(**when)
    (event,) = icalendar.Calendar.from_ical(visit(red).get(reverse("calendar", args=[table.campaign.slug])).text).events
    assert event.start == datetime(2027, 1, 6, 0, tzinfo=UTC)
    assert event["summary"].startswith("Red v Blue (Sump; Street,")


def test_a_fixture_that_has_been_played_can_be_neither_moved_nor_dropped(table, red, blue):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=(now := timezone.now()))
    table.play(red, blue)
    for change in (fixtures.drop_fixture, partial(fixtures.move_fixture, at=now)):
        with pytest.raises(Refusal, match="no longer on the list"):
            change(table.as_organiser(), fixture=table.campaign.fixtures.get())


def drawn(table, *sides):
    fixtures.draw_round_robin(table.as_organiser(), teams=list(sides), at=FIRST, days=7)
    return sorted(name for _, name in diary(table))


@pytest.mark.parametrize("meet", ["play", "propose"])
def test_a_pair_who_met_this_season_without_a_fixture_are_not_drawn(table, red, blue, green, meet):
    getattr(table, meet)(blue, red)
    assert drawn(table, red, blue, green) == ["Blue v Green", "Red v Green"]


def test_only_a_pit_fight_of_their_own_that_counts_this_season_is_a_meeting(table, red, blue, green):
    table.play(red, blue)
    seasons.close_season(table.as_organiser())
    table.void(table.play(red, blue))
    table.play(red, blue, green)
    endings.call_off(table.by(red), match=table.propose(red, blue))
    table.propose(red, blue, kind="exhibition")
    assert drawn(table, red, blue) == ["Red v Blue"]


def test_a_hand_over_says_which_fixtures_it_takes_off_the_list_or_puts_back(visit, table, red, blue, green):
    for sides in ([red, blue], [red, green]):
        fixtures.schedule_match(table.as_organiser(), teams=sides, at=FIRST)
    olga, page = visit(table.organiser), reverse("correct_team", args=[red.slug])
    preview = olga.form(page, "hand_over").send(seat=blue.owner, reason="Moved away")
    assert "Red v Blue, on 18 March 2027, leaves the list, as Blue would run both sides." in olga.question(preview)
    assert "Red v Green" not in olga.question(preview)
    olga.agree(preview)
    assert [name for _, name in diary(table)] == ["Red v Green"]
    preview = olga.form(page, "hand_over").send(seat=red.owner, reason="Came back")
    assert "Red v Blue, on 18 March 2027, is back on the list." in olga.question(preview)


def test_voiding_a_match_does_not_bring_back_a_fixture_that_cannot_be_played(table, red, blue):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=FIRST)
    match = table.play(red, blue)
    seats.hand_over_team(table.as_organiser(), team=red, seat=blue.owner, reason="Moved away")
    table.void(match)
    assert diary(table) == []


@pytest.fixture
def calendar(visit, table):
    olga = visit(table.organiser)
    return lambda: icalendar.Calendar.from_ical(olga.get(reverse("calendar", args=[table.campaign.slug])).text)


def test_the_calendar_keeps_a_fixture_until_it_is_fought(calendar, table, red, blue):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=FIRST)
    match = table.open_book(red, blue)
    assert len(calendar().events) == 1
    table.finish(*table.settle(table.pick_line_ups(table.close_book(match)), red))
    assert calendar().events == []
    table.void(match)
    assert len(calendar().events) == 1


def test_the_calendar_drops_a_retired_teams_fixture_whose_match_was_called_off(calendar, table, red, blue):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=FIRST)
    endings.call_off(table.by(red), match=table.propose(red, blue))
    teams.retire_team(table.by(red), team=red)
    assert calendar().events == []


def test_a_calendar_with_no_fixtures_still_has_the_component_that_rfc_5545_requires(calendar):
    (zone,) = calendar().subcomponents
    assert zone.name == "VTIMEZONE"
    assert zone["tzid"] == "UTC"
    assert [each.name for each in zone.subcomponents] == ["STANDARD"]
