"""Joining with a name and a password."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns.services import people
from pitfighter.accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.table import fresh


@pytest.fixture
def invite(table):
    return reverse("invite", args=[table.campaign.invite_token])


@pytest.fixture
def seat_link(table):
    people.add_guest(table.as_organiser(), name="Gus")
    seat = table.campaign.members.get(name="Gus")
    people.offer_seat(table.as_organiser(), seat=seat, on=True)
    return reverse("claim", args=[fresh(seat).claim_token])


def join(phone, page, **typed):
    return phone.forms(page)[0].send(**typed)


def logs_in(phone, username):
    return phone.post(reverse("login"), {"username": username, "password": PASSWORD}).status_code == 302


def autocompletes(response):
    boxes = BeautifulSoup(response.text, "html.parser").select("main input[required]")
    return [(box["name"], box["autocomplete"]) for box in boxes]


def test_an_invite_asks_for_a_name_and_a_password_that_a_password_manager_can_save(visit, invite):
    assert autocompletes(visit().get(invite)) == [("name", "username"), ("password", "new-password")]


@pytest.mark.parametrize("name", ["Anna", "Big  Dave", "Анна", "O'Neil (Jr)", "İpek", "ＫＥＮ"])
def test_the_name_that_was_typed_logs_in(visit, invite, name):
    join(visit(), invite, name=name, password=PASSWORD)
    assert logs_in(visit(), name)


def test_a_new_player_has_a_seat_and_is_told_what_to_log_in_as(visit, table, invite):
    welcome = (phone := visit()).get(join(phone, invite, name="Big Dave", password=PASSWORD).url)
    assert table.campaign.members.get(name="Big Dave").user.username == "big dave"
    assert "Next time, log in as “big dave”" in phone.reads(welcome)
    assert "You log in as big dave" in phone.reads(reverse("account"))


def test_a_name_that_another_account_has_is_kept_beside_a_username_that_is_shown_first(visit, table, invite):
    UserFactory(username="anna")
    UserFactory(username="anna2")
    asked = join(phone := visit(), invite, name="Anna", password=PASSWORD)
    assert not table.campaign.members.filter(name="Anna").exists()
    assert autocompletes(asked) == [("name", "nickname"), ("username", "username"), ("password", "new-password")]
    assert "no-store" in asked["Cache-Control"]
    join(phone, asked)
    assert table.campaign.members.get(name="Anna").user.username == "anna3"
    assert logs_in(visit(), "anna3")


def test_usernames_that_differ_only_in_capitals_are_the_same(visit, invite, red):
    assert "“red2” is free" in join(visit(), invite, name="Anna", username="RED", password=PASSWORD).text


def test_a_double_tap_makes_one_account(visit, invite):
    first, second = (visit().forms(invite)[0] for _ in range(2))
    first.send(name="Anna", password=PASSWORD)
    assert (
        "Anna is already in this campaign. If that is you, log in" in second.send(name="ANNA", password=PASSWORD).text
    )
    assert User.objects.filter(username__startswith="anna").count() == 1


@pytest.mark.parametrize(("password", "why"), [("short", "too short"), ("password", "too common"), ("", "Enter a")])
def test_a_weak_password_makes_no_account_and_keeps_the_name(visit, invite, password, why):
    refused = join(phone := visit(), invite, name="Anna", password=password)
    assert why in refused.text
    assert phone.forms(refused)[0]["name"] == "Anna"
    assert not User.objects.filter(username="anna").exists()


def test_a_guests_name_does_not_take_their_seat(visit, table, invite, seat_link):
    assert "for the link to your seat" in join(visit(), invite, name="gus", password=PASSWORD).text
    assert table.campaign.members.get(name="Gus").is_guest


def test_a_guest_takes_their_seat_with_only_a_password(visit, table, seat_link):
    join(visit(), seat_link, password=PASSWORD)
    assert table.campaign.members.get(name="Gus").user.username == "gus"


def test_a_guest_whose_name_another_account_has_is_offered_a_free_one(visit, seat_link):
    UserFactory(username="gus")
    assert visit().forms(seat_link)[0]["username"] == "gus2"
