"""An organiser's form that was drawn before something changed does nothing until they have been told."""

from datetime import UTC, datetime

import pytest
from django.urls import reverse

from campaigns.services import fixtures, people
from pitfighter.corrections.services import seats
from pitfighter.league.services import public_links, seasons
from tests.factories import UserFactory
from tests.table import fresh

NIGHT, LATER = datetime(2027, 1, 5, 19, tzinfo=UTC), datetime(2027, 1, 12, 19, tzinfo=UTC)


@pytest.fixture
def olga(visit, table):
    return visit(table.organiser)


@pytest.fixture
def tab(olga, table):
    return lambda route, verb, **hidden: olga.form(reverse(route, args=[table.campaign.slug]), verb, **hidden)


class Link:
    """One of the three kinds, with the form that makes or ends it and the service behind that."""

    def __init__(self, table, tab, verb):
        people.add_guest(table.as_organiser(), name="Gus")
        people.set_invite(table.as_organiser(), on=False)
        gus = table.campaign.members.get(name="Gus")
        self.table, self.tab, self.verb = table, tab, verb
        self.route, self.service, self.subject, self.row, self.column = {
            "publish": ("settings", public_links.set_public_link, {}, table.campaign, "public_token"),
            "invite": ("people", people.set_invite, {}, table.campaign, "invite_token"),
            "offer_seat": ("people", people.offer_seat, {"seat": gus}, gus, "claim_token"),
        }[verb]

    @property
    def token(self):
        return getattr(fresh(self.row), self.column)

    def form(self):
        return self.tab(self.route, self.verb, **self.subject)

    def switch(self, *states):
        for on in states:
            self.service(self.table.as_organiser(), on=on, **self.subject)
        return self.token


@pytest.fixture(params=["publish", "invite", "offer_seat"])
def link(request, table, tab):
    return Link(table, tab, request.param)


def test_an_old_tab_does_not_replace_a_link_that_is_already_shared(olga, link):
    old = link.form()
    assert link.form().send().status_code == 302
    shared, refused = link.token, old.send()
    assert link.token == shared != ""
    assert "has been made since this page was opened" in olga.reads(refused)
    assert f"/{shared}/" in refused.text


def test_an_old_tab_does_not_end_a_link_that_it_never_showed(olga, link):
    link.switch(True)
    old, newer = link.form(), link.switch(False, True)
    refused = old.send()
    assert refused.status_code == 422
    assert link.token == newer
    olga.agree(olga.form(refused, link.verb, **link.subject).send())
    assert link.token == ""


def test_ending_a_link_is_asked_first(olga, link):
    shared, asked = link.switch(True), link.form().send()
    assert "cannot be brought back" in olga.question(asked)
    assert link.token == shared
    olga.agree(asked)
    assert link.token == ""


def test_agreeing_to_end_one_link_does_not_end_the_next(olga, link):
    link.switch(True)
    asked, newer = link.form().send(), link.switch(False, True)
    assert olga.agree(asked).status_code == 422
    assert link.token == newer


def change_hands(table, seat):
    seats.remove_member(table.as_organiser(), seat=seat, reason="Moved away")
    people.offer_seat(table.as_organiser(), seat=seat, on=True)
    people.claim_seat(seat=seat, token=fresh(seat).claim_token, user=UserFactory(username="newcomer"))


def test_somebody_who_has_taken_over_a_seat_is_not_made_an_organiser_unseen(olga, tab, table, red):
    old = tab("people", "organiser", seat=red.owner)
    change_hands(table, red.owner)
    assert "they now log in as newcomer" in olga.reads(old.send())
    assert not fresh(red.owner).is_organiser


def test_somebody_who_has_taken_over_a_seat_is_not_removed_unseen(olga, table, red):
    preview = olga.form(reverse("remove_member", args=[red.owner.slug]), "remove").send(reason="Cheating")
    change_hands(table, red.owner)
    assert "Red logs in as newcomer" in olga.question(olga.agree(preview))
    assert not fresh(red.owner).is_guest


def test_an_organiser_is_not_appointed_twice(olga, tab, table, red):
    old = tab("people", "organiser", seat=red.owner)
    people.set_organiser(table.as_organiser(), seat=red.owner, on=True)
    assert "Red is already an organiser." in olga.reads(old.send())


def test_a_name_that_a_player_has_just_chosen_is_replaced_only_knowingly(olga, tab, table, red):
    old = tab("people", "rename", seat=red.owner)
    people.rename_seat(table.by(red), seat=red.owner, name="Rufus")
    refused = old.send(name="Rory")
    assert "renamed Rufus" in olga.reads(refused)
    assert fresh(red.owner).name == "Rufus"
    olga.form(refused, "rename", seat=red.owner).send()
    assert fresh(red.owner).name == "Rory"


def test_renaming_the_campaign_does_not_put_back_its_old_time_zone(olga, tab, table):
    old = tab("settings", "save")
    people.edit_campaign(table.as_organiser(), name="Sump Street", time_zone="Europe/Berlin")
    refused = old.send(name="The Sump")
    assert "on Europe/Berlin time" in olga.reads(refused)
    assert fresh(table.campaign).time_zone == "Europe/Berlin"
    olga.form(refused, "save").send(time_zone="Europe/Berlin")
    assert fresh(table.campaign).name == "The Sump"


def test_a_new_time_zone_comes_with_a_word_about_the_fixtures(tab, table, red, blue):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=NIGHT)
    tab("settings", "save").send(time_zone="Europe/Berlin")
    assert "The fixtures have not moved" in table.last_action.sentence


def test_points_that_were_changed_meanwhile_are_replaced_only_knowingly(olga, tab, table):
    old = tab("settings", "points")
    seasons.set_points(table.as_organiser(), for_a_win=5, for_a_draw=1, for_a_loss=0)
    refused = old.send(for_a_draw=2)
    assert "Season 1 gives 5 for a win" in olga.reads(refused)
    assert fresh(table.campaign).for_a_win == 5
    olga.form(refused, "points").send()
    assert fresh(table.campaign).for_a_win == 3
    assert fresh(table.campaign).for_a_draw == 2


def test_points_meant_for_one_season_are_not_set_for_the_next(olga, tab, table, red, blue):
    table.play(red, blue)
    old = tab("settings", "points")
    olga.agree(tab("settings", "close_season").send())
    assert "Season 2 gives 3 for a win" in olga.reads(old.send(for_a_win=4))
    assert fresh(table.campaign).for_a_win == 3


def test_a_season_crowns_only_the_champion_that_was_shown(olga, tab, table, red, blue):
    match = table.play(red, blue)
    old = tab("settings", "close_season")
    table.amend(match, blue)
    refused = old.send()
    assert "Blue now lead it" in olga.reads(refused)
    assert not table.campaign.seasons.exists()
    olga.agree(olga.form(refused, "close_season").send())
    assert table.campaign.seasons.get().champion == blue


def test_an_old_tab_does_not_close_the_next_season_too(olga, tab, table, red, blue):
    table.play(red, blue)
    old = tab("settings", "close_season")
    olga.agree(tab("settings", "close_season").send())
    table.play(red, blue)
    assert "already closed" in olga.reads(old.send())
    assert fresh(table.campaign).season == 2


def test_closing_a_season_says_what_carries_over(olga, tab, table, red, blue, green):
    table.play(red, blue)
    table.propose(blue, green)
    fixtures.schedule_match(table.as_organiser(), teams=[red, green], at=NIGHT)
    asked = tab("settings", "close_season").send()
    carried = "Match 2, still being played, will count for Season 2. 1 unplayed fixture stays on the list for Season 2"
    assert carried in olga.question(asked)
    assert fresh(table.campaign).season == 1
    assert carried in olga.reads(olga.get(olga.agree(asked).url))


@pytest.fixture
def fixture(table, red, blue):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=NIGHT)
    return table.campaign.fixtures.get()


def times(table):
    return list(table.campaign.fixtures.values_list("at", flat=True))


@pytest.mark.parametrize("verb", ["schedule", "round_robin", "move"])
def test_a_time_typed_in_the_old_time_zone_is_checked_first(olga, tab, table, fixture, red, green, verb):
    old = tab("fixtures", verb)
    people.edit_campaign(table.as_organiser(), name="Sump Street", time_zone="America/New_York")
    refused = old.send(at="2027-01-12T14:00", teams=[red, green])
    assert "now keeps America/New_York time" in olga.reads(refused)
    assert times(table) == [NIGHT]
    olga.form(refused, verb).send()
    assert times(table)[-1] == LATER


@pytest.mark.parametrize(("verb", "then"), [("move", [datetime(2027, 1, 6, 20, tzinfo=UTC)]), ("drop", [])])
def test_a_fixture_that_has_been_moved_is_changed_again_only_knowingly(olga, tab, table, fixture, verb, then):
    old = tab("fixtures", verb)
    fixtures.move_fixture(table.as_organiser(), fixture=fixture, at=LATER)
    refused = old.send(at="2027-01-06T20:00")
    assert "Red v Blue has just been moved to 12 January 2027 at 19:00." in olga.reads(refused)
    assert times(table) == [LATER]
    olga.form(refused, verb).send()
    assert times(table) == then


def test_a_fixture_that_has_been_dropped_is_said_to_be(olga, tab, table, fixture):
    old = tab("fixtures", "move")
    fixtures.drop_fixture(table.as_organiser(), fixture=fixture)
    assert "That fixture has been taken off the list." in olga.reads(old.send())


def test_a_match_scheduled_from_two_tabs_is_listed_once(olga, tab, table, red, blue):
    first, second = tab("fixtures", "schedule"), tab("fixtures", "schedule")
    first.send(teams=[red, blue], at="2027-01-05T19:00")
    assert "Red v Blue is already on the list" in olga.reads(second.send(teams=[blue, red], at="2027-01-05T19:00"))
    assert times(table) == [NIGHT]


def test_clearing_the_list_takes_only_what_was_shown_and_asks_first(olga, tab, table, fixture, red, green):
    old = tab("fixtures", "clear")
    fixtures.schedule_match(table.as_organiser(), teams=[red, green], at=LATER)
    refused = old.send()
    assert "The list has changed" in olga.reads(refused)
    asked = olga.form(refused, "clear").send()
    assert "2 fixtures go" in olga.question(asked)
    assert times(table) == [NIGHT, LATER]
    olga.agree(asked)
    assert times(table) == []
