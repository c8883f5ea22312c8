from datetime import UTC, datetime

import pytest

from campaigns.services import fixtures
from wagers.fixture_services import place_fixture_wager


@pytest.fixture
def schedule(table):
    def on_the_list(*teams, day=6):
        fixtures.schedule_match(table.as_organiser(), teams=list(teams), at=datetime(2027, 1, day, 19, tzinfo=UTC))
        return table.campaign.fixtures.latest("pk")

    return on_the_list


@pytest.fixture
def fixture(red, blue, schedule):
    return schedule(red, blue)


@pytest.fixture
def bet(table, fixture):
    def early(purse, stake, on=None, fixture=fixture):
        return place_fixture_wager(table.by(purse), fixture=fixture, purse=purse, backs=on or purse, stake=stake)

    return early
