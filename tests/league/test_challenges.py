from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Challenge
from campaigns.rules.refusal import Refusal
from campaigns.services import challenges, fixtures, people, teams
from pitfighter.corrections.services import seats
from tests.background import exported, imported
from tests.table import Table, fresh
from tests.todos import todos_for

NIGHT = datetime(2099, 7, 16, 18, tzinfo=UTC)


def send(challenger, challenged, at=NIGHT, by=None):
    action = challenges.send_challenge(Table.by(by or challenger), challenger=challenger, challenged=challenged, at=at)
    return Challenge.objects.get(sent_in=action)


def diary(table):
    return [(str(fixture), fixture.at) for fixture in table.campaign.fixtures.unplayed()]


def waiting_on(seat):
    return [todo.text for todo in todos_for([fresh(seat)])]


@pytest.fixture
def page(table):
    return reverse("fixtures", args=[table.campaign.slug])


def test_a_challenge_from_a_rivals_page_is_accepted_and_becomes_a_fixture_in_the_campaigns_zone(
    visit, table, red, blue, page
):
    people.edit_campaign(table.as_organiser(), name="Sump", time_zone="Europe/London")
    ours, theirs = visit(red), visit(blue)
    assert f"{page}?challenge={blue.slug}" in ours.get(blue).text
    ours.form(f"{page}?challenge={blue.slug}", "challenge").send(at="2099-07-16T19:00")
    assert "Answer a challengeSump · Red v Blue, Thu 16 Jul, 19:00" in theirs.reads("/")
    assert diary(table) == []
    accept = theirs.form(page, "accept")
    assert [accept.send().status_code, accept.send().status_code] == [302, 302]
    assert diary(table) == [("Red v Blue", NIGHT)]
    assert waiting_on(blue.owner) == []


def test_each_is_offered_only_their_own_part(visit, red, blue, green, page):
    send(red, blue)
    offered = [[form["do"] for form in visit(who).forms(page)] for who in (red, blue, green)]
    assert offered == [["withdraw", "challenge"], ["accept", "decline", "challenge"], ["challenge"]]
    assert "Challenge them" not in visit(red).reads(red)


@pytest.mark.parametrize(("verb", "sender"), [("accept", "red"), ("decline", "green"), ("withdraw", "blue")])
def test_nobody_takes_the_other_sides_part(visit, red, blue, green, page, request, verb, sender):
    assert visit(request.getfixturevalue(sender)).send(page, verb, challenge=send(red, blue)).status_code == 403


@pytest.mark.parametrize(
    ("first", "late", "told"),
    [("withdraw", "accept", "withdrawn"), ("decline", "accept", "declined"), ("accept", "withdraw", "accepted")],
)
def test_an_old_tab_is_told_how_the_challenge_ended(visit, table, red, blue, page, first, late, told):
    send(red, blue)
    tabs = [visit(red if verb == "withdraw" else blue).form(page, verb) for verb in (first, late)]
    tabs[0].send()
    assert f"That challenge has already been {told}." in tabs[1].send().text
    assert len(diary(table)) == (first == "accept")


def test_a_past_time_is_refused_and_what_was_typed_is_kept(visit, red, blue, page):
    refused = visit(red).form(page, "challenge").send(challenged=blue, at="2020-01-02T19:00")
    assert "2 January 2020 at 19:00 has passed" in refused.text
    kept = visit(red).form(refused, "challenge")
    assert (kept["challenged"], kept["at"]) == (blue.slug, "2020-01-02T19:00")


def test_a_time_that_was_typed_for_another_zone_is_queried(visit, table, red, blue, page):
    form = visit(red).form(page, "challenge")
    people.edit_campaign(table.as_organiser(), name="Sump", time_zone="Asia/Tokyo")
    assert "now keeps Asia/Tokyo time" in form.send(challenged=blue).text


def test_a_challenge_lapses_when_its_time_passes(visit, table, red, blue, page):
    send(red, blue)
    accept = visit(blue).form(page, "accept")
    Challenge.objects.update(at=timezone.now() - timedelta(minutes=1))
    assert waiting_on(blue.owner) == []
    assert "which has passed" in accept.send().text
    assert send(blue, red)


def test_two_teams_have_one_challenge_between_them(red, blue):
    send(red, blue)
    for pair in ((red, blue), (blue, red)):
        with pytest.raises(Refusal, match="Red have already challenged Blue, for 16 July 2099 at 18:00"):
            send(*pair, at=NIGHT + timedelta(days=1))


def test_a_fixture_is_never_listed_twice(table, red, blue):
    challenge = send(red, blue)
    fixtures.schedule_match(table.as_organiser(), teams=[blue, red], at=NIGHT)
    challenges.accept_challenge(table.by(blue), challenge=challenge)
    assert diary(table) == [("Blue v Red", NIGHT)]
    with pytest.raises(Refusal, match="already on the list"):
        send(red, blue)


def test_withdrawing_one_makes_room_under_the_limit(table, red, blue, green, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_UNANSWERED", 1)
    first = send(red, blue)
    with pytest.raises(Refusal, match="which is the most"):
        send(red, green)
    challenges.withdraw_challenge(table.by(red), challenge=first)
    assert send(red, green)


def test_an_organiser_answers_for_a_guest_and_is_not_asked_to_for_a_player(visit, table, red, blue, page):
    people.add_guest(table.as_organiser(), name="Gus")
    send(red, blue)
    challenge = send(red, table.team("Guests", owner=table.campaign.members.get(name="Gus")))
    assert waiting_on(table.organiser) == ["Answer a challenge"]
    visit(table.organiser).form(page, "accept", challenge=challenge).send()
    assert diary(table) == [("Red v Guests", NIGHT)]


def test_a_challenge_goes_with_a_team_that_is_handed_over(table, red, blue, green):
    challenge = send(red, blue)
    seats.hand_over_team(table.as_organiser(), team=blue, seat=green.owner, reason="Moved away")
    assert waiting_on(green.owner) == ["Answer a challenge"]
    with pytest.raises(Refusal, match="Only Green or an organiser"):
        challenges.accept_challenge(table.by(blue), challenge=challenge)
    seats.hand_over_team(table.as_organiser(), team=blue, seat=red.owner, reason="Moved away too")
    assert waiting_on(red.owner) == []
    with pytest.raises(Refusal, match="Red runs both sides"):
        challenges.accept_challenge(table.by(red), challenge=challenge)


def test_a_retired_team_is_past_challenging(table, red, blue):
    challenge = send(red, blue)
    teams.retire_team(table.by(red), team=red)
    assert waiting_on(blue.owner) == []
    with pytest.raises(Refusal, match="Red cannot fight in the pit: they are retired"):
        challenges.accept_challenge(table.by(blue), challenge=challenge)


def test_challenges_come_through_a_file_answered_or_not(table, red, blue, green):
    send(red, blue)
    challenges.decline_challenge(table.by(green), challenge=send(red, green))
    imported(exported(table.campaign))
    copies = Challenge.objects.exclude(campaign=table.campaign)
    assert copies.count() == 2
    assert [(str(each), each.at) for each in copies.unanswered()] == [("Red v Blue", NIGHT)]
