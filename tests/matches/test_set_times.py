"""A fight with a set time, which the app starts by itself once every owner has accepted."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Fixture, Match, Phase, Step
from campaigns.rules.arena import Arena
from campaigns.rules.refusal import Refusal
from campaigns.services import challenges, fixtures
from pitfighter.matches.services import app_fights, arenas, endings, house_teams, tips
from pitfighter.matches.services.set_times import start_due_matches
from pitfighter.notifications.acceptances import ask_for_acceptances
from pitfighter.notifications.models import OPEN, NoticeKind
from tests.app_matches import dice, in_days
from tests.background import exported, imported
from tests.table import fresh, gold
from wagers.fixture_services import place_fixture_wager


@pytest.fixture(autouse=True)
def _no_swallowed_errors(caplog):
    yield
    assert [record.exc_text for record in caplog.get_records("call") if record.exc_info] == []


def in_minutes(minutes):
    return timezone.now() + timedelta(minutes=minutes)


def scheduled(table, *teams, at, accepted=True):
    fixtures.schedule_match(table.as_organiser(), teams=teams, at=at, by_app=True)
    fixture = Fixture.objects.latest("pk")
    for team in teams * accepted:
        fixtures.accept_fixture(table.as_organiser(), fixture=fixture, team=team, on=True)
    return fixture


def test_an_accepted_challenge_is_fought_at_its_time_with_nobodys_tap(table, red, blue, green, visit):
    challenges.send_challenge(table.by(red), challenger=red, challenged=blue, at=in_minutes(16), by_app=True)
    challenges.accept_challenge(table.by(blue), challenge=table.campaign.challenges.get())
    start_due_matches()
    assert not Match.objects.exists()
    Fixture.objects.update(at=(at := in_minutes(15)))
    start_due_matches()
    start_due_matches()
    match = Match.objects.get()
    assert (match.phase, match.closes_at) == (Phase.BOOK, at)
    told = table.campaign.notices.filter(kind=NoticeKind.BOOK)
    assert {each.user for each in told} == {team.owner.user for team in (red, blue, green)}
    assert visit(green).reads(reverse("log", args=[match.slug])).count("· The app") == 2
    app_fights.take_due_steps(match, at)
    app_fights.take_due_steps(match, in_days(1))
    assert fresh(match).phase == Phase.SETTLED


def test_a_fair_bookmaker_a_house_team_a_set_time_and_early_wagers_together(table, red, green, visit):
    table.set_house_rules(fair_odds=True)
    veterans = house_teams.plan_house_team(table.campaign, "undead", 1, dice())
    house = fresh(house_teams.make_house_team(table.as_organiser(), veterans=veterans).team)
    fixture = scheduled(table, house, red, at=in_minutes(10), accepted=False)
    place_fixture_wager(table.by(green), fixture=fixture, purse=green, backs=house, stake=20)
    start_due_matches()
    assert not Match.objects.exists()
    visit(red).form(fixture, "accept").send()
    start_due_matches()
    match = Match.objects.get()
    assert match.phase == Phase.ARENA
    tips.work_out_tips()
    assert {each.purse: each.stake for each in match.wagers.all()} == {green: 20, house: 5}
    app_fights.take_due_steps(match, fixture.at)
    app_fights.take_due_steps(match, in_days(1))
    theirs = table.entrant(match, house)
    returned = 20 if fresh(match).drawn else theirs.won * 20 * theirs.odds_second // theirs.odds_first
    assert (theirs.step, gold(green)) == (Step.DONE, 330 + returned)


def test_only_an_owner_or_an_organiser_accepts_and_it_can_be_taken_back(table, red, blue, visit):
    fixture = scheduled(table, red, blue, at=in_minutes(10))
    assert imported(exported(table.campaign)).fixtures.get().fixture_teams.filter(accepted=True).count() == 2
    with pytest.raises(Refusal, match="Only"):
        fixtures.accept_fixture(table.by(blue), fixture=fixture, team=red, on=False)
    visit(red).form(fixture, "accept").send()
    start_due_matches()
    assert not table.campaign.matches.exists()


def test_a_match_that_is_called_off_is_not_started_again(table, red, blue):
    scheduled(table, red, blue, at=in_minutes(10))
    start_due_matches()
    endings.call_off(table.by(red), match=Match.objects.get())
    start_due_matches()
    assert Match.objects.count() == 1


def test_it_waits_for_a_busy_team_and_then_leaves_five_minutes_to_bet(table, red, blue, green, visit):
    other = table.propose(red, green)
    fixture = scheduled(table, red, blue, at=in_minutes(-60))
    start_due_matches()
    assert "must finish another match first" in visit(blue).reads(fixture)
    endings.call_off(table.by(red), match=other)
    start_due_matches()
    assert in_minutes(4) < fresh(fixture).match.closes_at <= in_minutes(5)


def test_three_hours_late_it_is_left_to_its_owners(table, red, blue, visit):
    fixture = scheduled(table, red, blue, at=in_minutes(-181))
    start_due_matches()
    assert "Propose this match" in visit(red).reads(fixture)


def test_a_proposed_match_opens_on_time_unless_its_arena_has_changed_since_it_was_accepted(table, red, blue, visit):
    match = table.propose(red, blue, by_app=True, closes_at=in_minutes(10))
    arenas.change_arena(table.by(red), match=match, arena=Arena(shape="rectangle"))
    start_due_matches()
    assert fresh(match).phase == Phase.ARENA
    assert "needs accepting again" in table.campaign.notices.get(OPEN, user=blue.owner.user).text
    visit(blue).form(match, "accept").send()
    start_due_matches()
    assert fresh(match).phase == Phase.BOOK


def test_a_tip_that_fails_is_asked_for_only_once(table, red, blue, monkeypatch):
    table.set_house_rules(fair_odds=True)
    scheduled(table, red, blue, at=in_minutes(10))
    start_due_matches()
    Match.objects.update(tip_asked_in=None)
    start_due_matches()
    assert Match.objects.get().tip_asked_in is None


def test_owners_are_asked_a_week_ahead_and_again_if_it_moves(table, red, blue):
    def asked():
        ask_for_acceptances()
        return {(each.user, each.until) for each in table.campaign.notices.filter(OPEN)}

    fixture = scheduled(table, red, blue, at=in_days(8), accepted=False)
    assert asked() == set()
    fixtures.move_fixture(table.as_organiser(), fixture=fixture, at=(at := in_days(6)))
    assert asked() == asked() == {(red.owner.user, at), (blue.owner.user, at)}
    fixtures.accept_fixture(table.by(red), fixture=fixture, team=red, on=True)
    fixtures.move_fixture(table.as_organiser(), fixture=fixture, at=(at := in_days(5)))
    assert asked() == {(blue.owner.user, at)}
    fixtures.drop_fixture(table.as_organiser(), fixture=fixture)
    assert asked() == set()
