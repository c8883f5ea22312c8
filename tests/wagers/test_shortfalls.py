"""Gold that an owner could still take back from another wager does not get them out of their compulsory one."""

import pytest

from campaigns.rules.refusal import Refusal
from pitfighter.corrections.services import adjust
from pitfighter.matches.services import starting
from tests.table import fresh, gold
from wagers.models import FixtureWager


@pytest.fixture
def elsewhere(blue, green, schedule):
    return schedule(blue, green, day=13)


def stakes_left():
    return [wager.stake for wager in FixtureWager.objects.in_force()]


def test_a_stake_on_another_fixture_comes_back_when_the_book_opens(table, red, blue, green, elsewhere, bet):
    table.set_gold(red, 20)
    bet(red, 20, on=green, fixture=elsewhere)
    match = table.open_book(red, blue)
    assert "Red get back the 20 gc on Green, to make their own wager in Match 1." in table.last_action.sentence
    with pytest.raises(Refusal, match="waiting for a stake from Red"):
        starting.close_book(table.by(blue), match=match)
    table.close_book(match)
    assert (gold(red), table.entrant(match, red).forfeits) == (15, False)


def test_so_does_an_owners_stake_on_a_later_fixture(table, red, blue, green, bet):
    bet(red, 350)
    table.open_book(red, green)
    assert gold(red) == 350


def test_so_does_a_stake_in_another_open_book(visit, table, red, blue, green):
    other = table.open_book(green, table.team("Grey"))
    table.set_gold(red, 17)
    table.place_wager(other, red, 17, on=green)
    match, phone = table.propose(red, blue), visit(green)
    assert "17 gc" in phone.reads(other)
    table.roll(match, throw=lambda sides: 1)
    starting.post_odds(table.by(blue), match=fresh(match))
    assert gold(red) == 17
    assert "17 gc" not in phone.reads(other)


def test_a_stake_in_a_closed_book_stays(table, red, blue, green):
    other = table.open_book(green, table.team("Grey"))
    table.set_gold(red, 17)
    table.place_wager(other, red, 17, on=green)
    table.close_book(other)
    table.open_book(red, blue)
    assert gold(red) == 0


def test_the_latest_comes_back_first_and_no_more_than_is_needed(table, red, blue, green, elsewhere, schedule, bet):
    table.set_gold(red, 20)
    bet(red, 12, on=green, fixture=elsewhere)
    bet(red, 5, on=green, fixture=schedule(blue, green, day=20))
    table.open_book(red, blue)
    assert stakes_left() == [12]


def test_nothing_comes_back_for_a_proposal_or_for_an_owner_who_has_staked(table, red, blue, green, elsewhere, bet):
    table.set_gold(red, 20)
    bet(red, 5)
    bet(red, 15, on=green, fixture=elsewhere)
    table.open_book(red, blue)
    table.set_gold(green, 9)
    bet(green, 9, fixture=elsewhere)
    table.propose(green, table.team("Grey"))
    assert stakes_left() == [15, 9]


def test_a_debt_that_a_stake_would_clear_excuses_nobody(table, red, blue, green, elsewhere, bet):
    table.set_gold(red, 60)
    bet(red, 50, on=green, fixture=elsewhere)
    match = table.open_book(red, blue)
    correction = adjust.adjust_gold(table.as_organiser(), team=red, amount=-20, reason="Overpaid").correction
    assert "40 gc" in str(correction.consequences)
    table.close_book(match)
    assert gold(red) == 35
