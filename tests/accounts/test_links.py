"""Nobody who has stopped organising, or been removed, holds a link that still lets them in."""

import pytest
from django.urls import reverse

from campaigns.services import people
from pitfighter.corrections.services import seats
from pitfighter.league.services import public_links
from tests.factories import PASSWORD
from tests.table import fresh

REPLACED = "That replaces the invite link and the link to Gus's seat, which Red could have seen."


def seat_link(table, name):
    people.add_guest(table.as_organiser(), name=name)
    people.offer_seat(table.as_organiser(), seat=table.campaign.members.get(name=name), on=True)
    return reverse("claim", args=[table.campaign.members.get(name=name).claim_token])


def links_of(table):
    campaign = fresh(table.campaign)
    return {
        "invite": reverse("invite", args=[campaign.invite_token]),
        "seat": reverse("claim", args=[campaign.members.get(name="Gus").claim_token]),
        "public": reverse("public", args=[campaign.public_token]),
    }


@pytest.fixture
def links(table):
    seat_link(table, "Gus")
    public_links.set_public_link(table.as_organiser(), on=True)
    return links_of(table)


@pytest.fixture
def working(visit):
    return lambda links: [name for name, url in links.items() if visit().get(url).status_code == 200]


@pytest.fixture
def deputy(table, red):
    people.set_organiser(table.as_organiser(), seat=red.owner, on=True)
    return fresh(red.owner)


@pytest.fixture
def olga(visit, table):
    return visit(table.organiser)


def test_removing_an_organiser_replaces_the_links_that_they_saw(visit, olga, table, deputy, links, working):
    phone = visit(deputy)
    preview = olga.form(reverse("remove_member", args=[deputy.slug]), "remove").send(reason="Cheating")
    assert REPLACED in olga.question(preview)
    assert working(links) == ["invite", "seat", "public"]
    olga.agree(preview)
    assert working(links) == ["public"]
    phone.post(links["seat"])
    assert phone.get(table.campaign).status_code == 404
    assert working(links_of(table)) == ["invite", "seat", "public"]


def test_an_organiser_who_is_made_a_player_and_then_removed_has_no_way_back(olga, table, deputy, links, working):
    asked = olga.form(reverse("people", args=[table.campaign.slug]), "organiser", seat=deputy).send()
    assert REPLACED in olga.question(asked)
    assert REPLACED in olga.reads(olga.get(olga.agree(asked).url))
    assert working(links) == ["public"]
    unseen = {"new": links_of(table)["seat"], "later": seat_link(table, "Hal")}
    seats.remove_member(table.as_organiser(), seat=deputy, reason="Cheating")
    assert working(links | unseen) == ["public", "new", "later"]


def test_an_organiser_who_deletes_their_account_is_told_of_the_links(visit, table, deputy, links, working):
    phone, page = visit(deputy), reverse("delete_account")
    assert "invite link and any links to guests' seats are replaced" in phone.reads(page)
    phone.post(page, {"password": PASSWORD})
    assert working(links) == ["public"]
    assert REPLACED in table.last_action.sentence


def test_the_heir_of_the_only_organiser_gets_new_links(table, red, links, working):
    people.delete_account(table.organiser.user)
    assert working(links) == ["public"]
    assert working(links_of(table)) == ["invite", "seat", "public"]


def test_removing_a_player_replaces_the_invite_link_alone(table, red, links, working):
    seats.remove_member(table.as_organiser(), seat=red.owner, reason="Moved away")
    assert working(links) == ["seat", "public"]


def test_a_player_who_deletes_their_account_breaks_no_link(red, links, working):
    people.delete_account(red.owner.user)
    assert working(links) == ["invite", "seat", "public"]


def test_a_withdrawn_link_is_not_brought_back_by_being_replaced(olga, table, deputy):
    people.set_invite(table.as_organiser(), on=False)
    people.add_guest(table.as_organiser(), name="Gus")
    done = olga.form(reverse("people", args=[table.campaign.slug]), "organiser", seat=deputy).send()
    assert done.status_code == 302
    assert table.last_action.sentence == "Red is no longer an organiser."
    assert fresh(table.campaign).invite_token == ""
    assert table.campaign.members.get(name="Gus").claim_token == ""


def test_stepping_down_is_asked_first(visit, table, deputy):
    people.set_invite(table.as_organiser(), on=False)
    phone = visit(deputy)
    asked = phone.form(reverse("people", args=[table.campaign.slug]), "organiser", seat=deputy).send()
    assert "Only an organiser can appoint you again." in phone.question(asked)
    assert fresh(deputy).is_organiser
    phone.agree(asked)
    assert not fresh(deputy).is_organiser
