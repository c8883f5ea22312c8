"""Who is told of what, and when a notice stops asking."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.gateway import Actor
from campaigns.models import Bargain
from campaigns.rules.arena import Arena
from campaigns.rules.refusal import ConfirmationRequired
from campaigns.services import challenges, fixtures, gear, people, posts, teams
from pitfighter.corrections.services import adjust, seats
from pitfighter.hosting.campaign_deletion import delete_discarded_campaigns
from pitfighter.league.services import archiving
from pitfighter.matches.services import captives, endings, proposals, results
from pitfighter.notifications.inbox import expire_notices
from pitfighter.notifications.listener import notify
from pitfighter.notifications.models import Notice
from tests.factories import plan, trio
from tests.notifications.players import account, challenge, correct, unread
from tests.table import fresh, warrior
from tests.tournaments.evening import Evening
from wagers.fixture_services import place_fixture_wager


@pytest.fixture
def guests(table):
    people.add_guest(table.as_organiser(), name="Gus")
    return table.team("Guests", owner=table.campaign.members.get(name="Gus"))


def test_a_challenge_is_told_to_the_challenged_alone(table, red, blue, green):
    sent = challenge(table, red, blue)
    assert list(Notice.objects.values_list("user", "text")) == [(blue.owner.user_id, sent.sent_in.sentence)]


def test_an_announcement_is_told_to_every_other_account_and_not_quoted(table, red, blue, guests):
    posts.announce(table.as_organiser(), text="Doors at seven")
    told = {(team.owner.user_id, "Olga made an announcement.") for team in (red, blue)}
    assert set(Notice.objects.values_list("user", "text")) == told


def test_a_gms_announcement_leads_from_the_inbox_to_its_text(db, visit):
    evening = Evening()
    player = visit(evening.character("Ada").player)
    posts.announce(Actor(evening.gm), text="Doors at seven")
    assert "made an announcement" in player.reads(reverse("inbox"))
    assert "Doors at seven" in player.reads(player.get(Notice.objects.get(), follow=True))


def test_an_answer_is_told_to_the_challenger_and_ends_the_challenge(table, red, blue):
    challenges.decline_challenge(table.by(blue), challenge=challenge(table, red, blue))
    assert unread(red) == ["Blue declined a challenge from Red."]
    assert unread(blue) == []


def test_a_challenge_whose_day_has_passed_asks_no_more(table, red, blue):
    challenge(table, red, blue)
    Notice.objects.update(until=timezone.now())
    expire_notices()
    assert unread(blue) == []


def test_organisers_are_told_what_a_guest_must_answer(table, red, guests):
    sent = challenge(table, red, guests)
    assert unread(table.organiser) == [sent.sent_in.sentence]


def test_a_guests_news_goes_to_nobody(table, red, guests):
    at = timezone.now() + timedelta(days=5)
    challenges.send_challenge(table.as_organiser(), challenger=guests, challenged=red, at=at)
    challenges.decline_challenge(table.by(red), challenge=table.campaign.challenges.get())
    assert unread(table.organiser) == []


def test_a_proposed_match_asks_until_it_is_accepted(table, red, blue):
    match = proposals.propose_match(table.by(red), teams=[red, blue], arena=Arena()).match
    assert unread(blue) == ["Red proposed Match 1: Red and Blue."]
    proposals.accept_match(table.by(blue), entrant=table.entrant(match, blue))
    assert unread(blue) == []
    assert unread(red) == ["Red v Blue is accepted, and can begin."]


def test_a_match_that_is_turned_down_is_told_to_its_proposer(table, red, blue):
    match = proposals.propose_match(table.by(red), teams=[red, blue], arena=Arena()).match
    endings.call_off(table.by(blue), match=match)
    assert (unread(red), unread(blue)) == (["Red v Blue was called off."], [])


def test_an_open_book_is_told_to_everyone_else_who_can_bet(table, red, blue, green):
    table.open_book(red, blue)
    assert [len(unread(who)) for who in (red, blue, green, table.organiser)] == [0, 1, 1, 0]
    assert unread(green)[0].startswith("The book is open: Red at ")


def test_an_open_book_asks_until_one_has_bet_or_it_closes(table, red, blue, green):
    match = table.open_book(red, blue)
    table.place_wager(match, blue, 5)
    assert (len(unread(blue)), len(unread(green))) == (0, 1)
    table.close_book(match)
    assert unread(green) == []


def test_a_result_that_is_recorded_twice_asks_once_for_the_latest(table, red, blue):
    match = table.start_fight(red, blue)
    table.record(match, red)
    table.record(match, None)
    assert unread(blue) == ["Confirm the result of Red v Blue. Red recorded a draw."]


def test_a_dispute_asks_the_organiser_until_it_is_ruled_on(table, red, blue):
    table.record(match := table.start_fight(red, blue), red)
    results.dispute_result(table.by(blue), entrant=table.entrant(match, blue), reason="We won")
    assert unread(table.organiser) == unread(red) == ["Blue dispute the result: We won"]
    results.rule_on_result(table.as_organiser(), match=match)
    assert unread(table.organiser) == []


@pytest.fixture
def backed(table, red, blue, green):
    """A fight with 10 gc of Green's on Red."""
    match = table.open_book(red, blue)
    table.place_wager(match, green, 10, on=red)
    return table.pick_line_ups(table.close_book(match))


def test_a_winning_wager_is_told_with_its_payout(table, red, green, backed):
    table.settle(backed, red)
    paid = green.ledger.get(reason="payout").amount
    assert unread(green) == [f"Red v Blue: your 10 gc on Red won, and pays {paid} gc."]


def test_a_losing_wager_is_told(table, blue, green, backed):
    table.settle(backed, blue)
    assert unread(green) == ["Red v Blue: you lost your 10 gc on Red."]


def test_a_draw_is_told_as_a_refund(table, green, backed):
    table.settle(backed, None)
    assert unread(green) == ["Red v Blue: it was a draw, so your 10 gc on Red is refunded."]


def test_an_abandoned_match_is_one_notice_to_an_owner_who_bet(table, red, backed):
    endings.abandon(table.as_organiser(), match=backed)
    assert unread(red) == ["Red v Blue: it was abandoned, so your 5 gc on Red is refunded."]


def test_a_void_is_one_notice_to_a_bettor_with_the_sum(table, blue, green, backed):
    table.settle(backed, blue)
    table.void(backed)
    assert unread(green)[1:] == ["Olga voided Match 1. Green: +10 gc. Reason: “Never happened”"]


def test_an_early_wager_that_is_refunded_is_told_with_its_stake(table, red, blue, green):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=timezone.now() + timedelta(days=5))
    fixture = table.campaign.fixtures.get()
    place_fixture_wager(table.by(green), fixture=fixture, purse=green, backs=red, stake=7)
    dropped = fixtures.drop_fixture(table.as_organiser(), fixture=fixture)
    assert unread(green) == [f"{dropped.sentence} Your 7 gc on Red is refunded."]


def test_a_hand_over_is_told_to_both_owners(table, red, blue):
    seats.hand_over_team(table.as_organiser(), team=red, seat=blue.owner, reason="Moved away")
    assert unread(red) == unread(blue) == ["Olga handed Red to Blue. Reason: “Moved away”"]


def test_a_preview_tells_nobody(table, red):
    with pytest.raises(ConfirmationRequired):
        adjust.adjust_gold(Actor(table.organiser, shown={}), team=red, amount=1, reason="Miscounted")
    assert unread(red) == []


@pytest.fixture
def captured(table, red, blue):
    """Blue's post-match, just after the roll by which Red take Blue Vet."""
    ours, theirs = table.settle(table.start_fight(red, blue), red, out={"Blue Vet": "Red King"})
    table.answer(theirs, 3, (6, 1))
    return ours, theirs


CAPTURE = "Red have captured Blue Vet of Blue."


def test_a_captive_is_told_to_the_captor(red, captured):
    assert unread(red)[1:] == [CAPTURE]


def test_a_capture_that_is_taken_back_asks_no_more(table, red, captured):
    table.take_back(captured[1])
    assert CAPTURE not in unread(red)


def test_a_release_is_told_to_the_captives_owner(table, red, blue, captured):
    table.finish(*captured)
    captives.release_captive(table.by(red), team=red, warrior=warrior("Blue Vet"))
    assert unread(blue) == ["Blue Vet of Blue: Released by Red."]
    assert CAPTURE not in unread(red)


def test_terms_ask_until_they_are_answered(table, red, blue, captured):
    table.finish(*captured)
    captives.offer_terms(table.by(red), team=red, warrior=warrior("Blue Vet"), gold=20)
    assert unread(blue) == ["Red offer terms: Blue Vet goes home in return for 20 gc."]
    captives.answer_terms(table.by(blue), team=blue, bargain=Bargain.objects.get(), on=True)
    assert (unread(blue), unread(red)[1:]) == ([], ["Blue Vet goes home in return for 20 gc."])


def test_an_approval_is_asked_of_every_organiser_until_one_gives_it(table, red, blue):
    people.set_organiser(table.as_organiser(), seat=blue.owner, on=True)
    second = teams.found_team(table.by(red), owner=red.owner, plan=plan("Pink", *trio("Pink"))).team
    assert unread(blue) == unread(table.organiser) == ["Red has a new team, Pink, that is waiting for your approval."]
    teams.approve_team(table.as_organiser(), team=second, on=True)
    assert (unread(blue), unread(red)) == ([], ["Olga approved Pink."])


@pytest.mark.parametrize("is_removed", [False, True])
def test_somebody_who_has_gone_keeps_no_notice_and_gets_no_more(table, red, is_removed):
    user = account(red)
    correct(table, red)
    if is_removed:
        seats.remove_member(table.as_organiser(), seat=red.owner, reason="Gone")
    else:
        people.leave_campaign(table.by(red))
    correct(table, red)
    assert (user.notices.count(), fresh(user).unread_notices) == (0, 0)


def test_notices_go_with_their_account(table, red):
    correct(table, red)
    people.delete_account(account(red))
    assert not Notice.objects.exists()


def test_notices_go_with_their_campaign(table, red):
    correct(table, red)
    user = account(red)
    archiving.delete_campaign(table.as_organiser(), name=table.campaign.name)
    assert fresh(user).unread_notices == 0
    delete_discarded_campaigns()
    assert not Notice.objects.exists()


def test_an_archived_campaign_asks_for_nothing(table, red, blue):
    challenge(table, red, blue)
    archiving.archive_campaign(table.as_organiser())
    assert unread(blue) == []


def test_an_action_that_nobody_is_told_of_costs_no_query(table, red, blue):
    bought = gear.buy(table.by(red), team=red, item="sword")
    rolled = table.roll(table.propose(red, blue), by=red)
    with CaptureQueriesContext(connection) as queries:
        notify(bought)
        notify(rolled)
    assert len(queries) == 0
