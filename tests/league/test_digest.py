"""The digest of a night and the review of a season. A trio is rated 43, so two of them meet at the same odds."""

from datetime import UTC, date, datetime

import pytest

from campaigns.models import Campaign
from pitfighter.league.digest import digest, digest_text
from pitfighter.league.nights import night_of, nights_played
from tests.table import fresh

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
    friday = digest(table.campaign, FRIDAY, FRIDAY)
    assert friday.headline == "Red win twice"
    assert friday.story[1] == "That left Red top of Season 1 with 6 points, 6 clear of Blue."
    assert digest(table.campaign, SATURDAY, SATURDAY).story[1].endswith("6 points, 3 clear of Blue.")
    assert len(digest(table.campaign, FRIDAY, SATURDAY).results) == 3


def test_the_text_tells_the_night(table, red, blue):
    fought_on(kill_blue_vet(table, red, blue), FRIDAY)
    lines = digest_text(table.campaign, FRIDAY, FRIDAY).splitlines()
    assert lines[:2] == ["Sump Street, Friday 6 March 2026", "Blue Vet fights no more"]
    # Each owner stakes 5 gc, and level teams are both at 1-5.
    assert "The crowd staked 10 gc in 2 wagers, and took home 25 gc." in lines[3]
    assert "1. Red, 3 points (W1 D0 L0)" in lines
    assert "• Most wounds (2): Red King, of Red, dealt 2 wounds." in lines
    assert lines[-1] == "• Blue Vet: Pit Veteran, of Blue. Fell to Red King in Match 1."
