"""Wagers on a fixture. Teams start on 350 gc and are rated 43, so an even match is 1-5 each."""

import json

import pytest

from campaigns.models import LedgerEntry
from campaigns.rules.refusal import Refusal
from campaigns.services import fixtures, people, teams
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.corrections.services import seats
from pitfighter.league.services import archiving, seasons
from pitfighter.matches.services import endings, starting
from pitfighter.transfers import team_export
from pitfighter.transfers.campaign_file.tables import TABLES
from tests.background import exported, imported
from tests.table import fresh, gold, roster
from wagers.fixture_services import withdraw_fixture_wager
from wagers.models import FixtureWager
from wagers.services import withdraw_wager


def waiting():
    return [(wager.bettor.name, wager.stake) for wager in FixtureWager.objects.in_force()]


def post_odds(table, match):
    table.roll(match, throw=lambda sides: 1)
    return starting.post_odds(table.as_organiser(), match=match)


def hand_over(table, team, to):
    return seats.hand_over_team(table.as_organiser(), team=team, seat=to, reason="Asked for")


def test_the_stake_leaves_at_once_and_can_be_changed_and_withdrawn(table, red, blue, green, fixture, bet):
    bet(green, 20, on=red)
    assert gold(green) == 330
    bet(green, 50, on=blue)
    assert waiting() == [("Green", 50)]
    withdraw_fixture_wager(table.by(green), fixture=fixture, seat=green.owner)
    assert list(green.ledger.filter(reason="stake").values_list("amount", "text")) == [
        (-20, "Staked 20 gc on Red, ahead of Red v Blue"),
        (20, "Early wager withdrawn: 20 gc on Red"),
        (-50, "Staked 50 gc on Blue, ahead of Red v Blue"),
        (50, "Early wager withdrawn: 50 gc on Blue"),
    ]


def test_an_owners_wager_can_be_changed_but_not_withdrawn(table, red, fixture, bet):
    bet(red, 350)
    bet(red, 5)
    with pytest.raises(Refusal, match="compulsory"):
        withdraw_fixture_wager(table.by(red), fixture=fixture, seat=red.owner)
    assert gold(red) == 345


def test_the_books_limits_apply(table, red, blue, green, bet):
    second = table.team("Second", owner=red.owner)
    for purse, stake, on, why in (
        (red, 5, blue, "can back nobody else"),
        (second, 5, blue, "from their treasury alone"),
        (red, 4, red, "at least 5 gc"),
        (red, 351, red, "1 gc short"),
        (green, 51, red, "1 to 50 gc"),
        (green, 0, red, "1 to 50 gc"),
        (green, 5, green, "not in this match"),
    ):
        with pytest.raises(Refusal, match=why):
            bet(purse, stake, on=on)


def test_a_second_treasury_replaces_the_wager(table, red, blue, green, bet):
    second = table.team("Second", owner=green.owner)
    bet(green, 25, on=red)
    bet(second, 25, on=blue)
    assert (gold(green), gold(second)) == (350, 325)


def test_wagers_are_paid_at_the_odds_that_the_book_opens_with(table, red, blue, green, bet):
    bet(green, 20, on=red)
    bet(blue, 25)
    # A gap of 210: Red are at 1-12, and Blue at 2-3.
    table.add_to_career("Blue King", xp=210)
    match = table.open_book(red, blue)
    assert [(wager.bettor.name, wager.pays) for wager in match.wagers.all()] == [("Green", 240), ("Blue", 37)]
    table.settle(table.pick_line_ups(table.close_book(match)), red)
    assert (gold(red), gold(blue), gold(green)) == (345 + 60, 325, 330 + 240)


def test_opening_the_book_moves_no_gold_even_for_an_empty_treasury(table, red, blue, bet):
    bet(red, 350)
    bet(blue, 5)
    match = table.propose(red, blue)
    opened = post_odds(table, match)
    assert not LedgerEntry.objects.filter(action=opened).exists()
    starting.close_book(table.by(red), match=match)
    assert (gold(red), table.entrant(match, red).forfeits) == (0, False)


def test_nobody_gets_a_second_wager_by_way_of_the_book(table, red, blue, green, fixture, bet):
    bet(green, 25, on=red)
    match = table.propose(red, blue)
    with pytest.raises(Refusal, match="not open yet"):
        table.place_wager(match, green, 25, on=blue)
    bet(green, 30, on=red)
    post_odds(table, match)
    with pytest.raises(Refusal, match="odds have been posted"):
        bet(green, 25, on=blue)
    table.place_wager(match, green, 25, on=blue)
    assert gold(green) == 325
    withdraw_wager(table.by(green), match=match, seat=green.owner)
    assert gold(green) == 350


def test_a_team_keeps_the_gold_for_a_compulsory_wager_until_it_has_made_it(table, red, blue, green, schedule, bet):
    other = schedule(blue, green)
    table.set_gold(red, 20)
    table.propose(red, blue)
    with pytest.raises(Refusal, match="must keep 5 gc"):
        bet(red, 16, on=green, fixture=other)
    bet(red, 5)
    bet(red, 15, on=green, fixture=other)
    assert gold(red) == 0


def test_only_the_fixture_that_is_played_gives_up_its_wagers(table, red, blue, green, schedule, bet):
    later = schedule(red, blue, day=13)
    bet(green, 10, on=red)
    bet(green, 20, on=blue, fixture=later)
    match = table.open_book(red, blue, fixture=later)
    assert (match.wagers.get().stake, waiting()) == (20, [("Green", 10)])


def test_other_matches_and_a_new_season_leave_the_wagers_alone(table, red, blue, green, bet):
    bet(green, 20, on=red)
    endings.call_off(table.by(red), match=table.open_book(red, blue, kind="exhibition"))
    endings.abandon(table.as_organiser(), match=table.street_battle(red, blue))
    table.play(red, blue, table.team("Grey"))
    seasons.close_season(table.as_organiser())
    assert (waiting(), gold(green)) == ([("Green", 20)], 330)


def test_a_call_off_refunds_only_once_the_book_has_opened(table, red, blue, green, bet):
    bet(green, 20, on=red)
    endings.call_off(table.by(red), match=table.propose(red, blue))
    assert gold(green) == 330
    endings.call_off(table.by(red), match=table.open_book(red, blue))
    assert gold(green) == 350
    assert not table.open_book(red, blue).wagers.exists()


def test_a_void_reopens_the_fixture_and_restoring_the_match_refunds_the_new_wagers(table, red, blue, green, bet):
    bet(green, 20, on=red)
    table.void(match := table.play(red, blue))
    assert gold(green) == 350
    bet(green, 30, on=blue)
    table.amend(match, red)
    assert (waiting(), gold(green)) == ([], 330 + 100)


LAPSES = {
    "dropped": lambda t, fixture, red, blue, green: fixtures.drop_fixture(t.as_organiser(), fixture=fixture),
    "cleared": lambda t, fixture, red, blue, green: fixtures.clear_fixtures(t.as_organiser()),
    "a team retires": lambda t, fixture, red, blue, green: teams.retire_team(t.by(blue), team=blue),
    "one owner": lambda t, fixture, red, blue, green: hand_over(t, blue, red.owner),
    "purse handed on": lambda t, fixture, red, blue, green: hand_over(t, green, t.organiser),
    "now an owner": lambda t, fixture, red, blue, green: hand_over(t, red, green.owner),
    "left": lambda t, fixture, red, blue, green: people.leave_campaign(t.by(green)),
    "account closed": lambda t, fixture, red, blue, green: people.delete_account(green.owner.user),
    "removed": lambda t, fixture, red, blue, green: seats.remove_member(t.as_organiser(), seat=green.owner, reason="x"),
    "lower maximum": lambda t, fixture, red, blue, green: t.set_house_rules(spectator_maximum=19),
}


@pytest.mark.parametrize("change", LAPSES)
def test_a_wager_that_can_no_longer_be_made_is_refunded(table, red, blue, green, fixture, bet, change):
    bet(green, 20, on=red)
    LAPSES[change](table, fixture, red, blue, green)
    assert (waiting(), gold(green)) == ([], 350)
    assert green.ledger.last().text == "Early wager refunded: 20 gc on Red"


def test_a_change_refunds_only_the_wagers_that_it_rules_out(table, red, blue, green, bet):
    bet(red, 51)
    bet(blue, 50)
    bet(green, 20, on=red)
    table.set_house_rules(owner_maximum=50)
    assert waiting() == [("Blue", 50), ("Green", 20)]
    hand_over(table, blue, table.organiser)
    assert waiting() == [("Green", 20)]


def test_a_proposed_match_keeps_its_own_limits_until_it_is_called_off(table, red, blue, bet):
    bet(red, 100)
    match = table.propose(red, blue)
    table.set_house_rules(owner_maximum=50)
    assert gold(red) == 250
    endings.call_off(table.by(red), match=match)
    assert gold(red) == 350


def test_a_wager_on_others_holds_up_retiring_before_and_after_the_book_opens(table, red, blue, green, bet):
    bet(green, 20, on=red)
    with pytest.raises(Refusal, match="cannot retire with a wager on Red v Blue"):
        teams.retire_team(table.by(green), team=green)
    table.open_book(red, blue)
    with pytest.raises(Refusal, match="cannot retire with a wager"):
        teams.retire_team(table.by(green), team=green)


def test_a_teams_own_early_wager_goes_with_its_fixture_when_it_retires(table, red, bet):
    bet(red, 20)
    teams.retire_team(table.by(red), team=red)
    assert (fresh(red).status, gold(red)) == ("retired", 350)


def test_no_gold_moves_in_an_archived_campaign(table, red, green, bet):
    bet(green, 20, on=red)
    archiving.archive_campaign(table.as_organiser())
    people.leave_campaign(table.by(green))
    assert gold(green) == 330


def test_the_audit_finds_a_stake_that_differs_from_the_ledger(table, red, green, bet):
    bet(green, 20, on=red)
    FixtureWager.objects.update(stake=30)
    assert table.mismatches() == ["Green: “Stake” in the ledger is 10 gc over what is due"]
    FixtureWager.objects.update(stake=20)


def test_a_teams_file_holds_its_treasury_less_the_stake(red, green, bet):
    bet(green, 20, on=red)
    assert sum(entry["amount"] for entry in json.loads(team_export.team_file_json(roster(green)))["ledger"]) == 330


def test_wagers_survive_a_campaigns_file_and_go_into_the_copys_book(table, red, blue, green, schedule, bet):
    bet(green, 10, on=red, fixture=(dropped := schedule(red, blue, day=13)))
    fixtures.drop_fixture(table.as_organiser(), fixture=dropped)
    bet(green, 20, on=red)
    table.propose(red, blue)
    copy = imported(file := exported(table.campaign))
    assert exported(copy) == file
    there = type(table)(campaign=copy)
    post_odds(there, match := copy.matches.get())
    assert (match.wagers.get().pays, gold(copy.teams.get(name="Green"))) == (100, 330)
    assert list(audit_mismatches(copy)) == []


@pytest.mark.parametrize(
    ("column", "value", "fault"),
    [
        ("stake", 21, "its stake is not in the ledger"),
        ("fixture", None, "should have been refunded"),
        ("backs", 3, "should have been refunded"),
        ("bettor", 1, "should have been refunded"),
        ("ending", "refunded", "how it ended"),
    ],
)
def test_an_edited_wager_is_refused_on_import(table, red, blue, green, bet, column, value, fault):
    bet(green, 20, on=red)
    file = json.loads(exported(table.campaign))
    file["tables"]["fixture_wagers"]["rows"][0][TABLES["fixture_wagers"].columns.split().index(column)] = value
    with pytest.raises(Refusal, match=fault):
        imported(json.dumps(file).encode())
