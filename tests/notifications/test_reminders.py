from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from campaigns.services import fixtures, people
from pitfighter.league.services import archiving
from tests.notifications.players import unread

# Thirteen hours ahead of UTC, so that the two disagree about the date.
AUCKLAND = ZoneInfo("Pacific/Auckland")
THURSDAY = datetime(2099, 1, 8, 19, 30, tzinfo=AUCKLAND)
REMINDER = "Tomorrow, Thursday, at 19:30: Red v Blue."


@pytest.fixture
def fixture(table, red, blue, green, clock):
    """It is a minute to ten on the morning before."""
    people.edit_campaign(table.as_organiser(), name="Sump Street", time_zone=AUCKLAND.key)
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=THURSDAY)
    clock.now = datetime(2099, 1, 7, 9, 59, tzinfo=AUCKLAND)
    return table.campaign.fixtures.get()


def test_its_owners_are_reminded_once_from_ten_on_the_campaigns_day_before(red, blue, green, fixture, clock):
    clock.wait(seconds=59)
    assert unread(red) == []
    for _ in range(3):
        clock.wait(hours=1)
    assert (unread(red), unread(blue), unread(green)) == ([REMINDER], [REMINDER], [])


def test_a_move_within_the_day_is_one_more_notice(table, red, fixture, clock):
    clock.wait(minutes=1)
    moved = fixtures.move_fixture(table.as_organiser(), fixture=fixture, at=THURSDAY + timedelta(hours=1))
    clock.wait(minutes=1)
    assert unread(red) == [moved.sentence]


def test_a_fixture_that_is_put_off_is_told_and_reminded_again(table, red, fixture, clock):
    clock.wait(minutes=1)
    moved = fixtures.move_fixture(table.as_organiser(), fixture=fixture, at=THURSDAY + timedelta(days=1))
    clock.wait(days=1)
    assert unread(red) == [moved.sentence, "Tomorrow, Friday, at 19:30: Red v Blue."]


def test_those_who_were_reminded_are_told_that_it_is_off(table, red, fixture, clock):
    clock.wait(minutes=1)
    dropped = fixtures.drop_fixture(table.as_organiser(), fixture=fixture)
    assert unread(red) == [dropped.sentence]


def test_a_reminder_ends_when_its_time_comes(red, fixture, clock):
    clock.wait(minutes=1)
    clock.wait(days=2)
    assert unread(red) == []


def test_an_archived_campaign_reminds_nobody(table, red, fixture, clock):
    archiving.archive_campaign(table.as_organiser())
    clock.wait(minutes=1)
    assert unread(red) == []
