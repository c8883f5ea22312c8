import re

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.services import people
from pitfighter.accounts import links
from pitfighter.accounts.models import User
from tests.factories import PASSWORD
from tests.table import fresh

OWNER = {"username": "Anna", "password1": PASSWORD, "password2": PASSWORD}
NEW = {"username": "Anna", "name": "Анна", "password": PASSWORD}


def log_in(visitor, username, password=PASSWORD, **extra):
    return visitor.post("/accounts/login/", {"username": username, "password": password}, **extra).status_code


def invite(table):
    return reverse("invite", args=[fresh(table.campaign).invite_token])


def test_the_setup_link_makes_the_owner_once(visit):
    owner = visit()
    assert visit().post("/setup/guess/", OWNER).status_code == 404
    assert owner.post(links.setup_path(), OWNER).status_code == 302
    assert "New campaign" in owner.reads("/")
    assert "Explore a sample league" in owner.reads("/")
    assert visit().post(links.setup_path(), OWNER | {"username": "second"}).status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("anna", True)]


def test_login_ignores_capitals_and_is_throttled_for_that_name_and_address_alone(visit, red, blue):
    assert log_in(visit(), "RED") == 302
    assert [log_in(visit(), name, "wrong") for name in ("red", "Red", "RED", "rEd", "reD")] == [200] * 4 + [429]
    assert log_in(visit(), "red") == 429
    assert log_in(visit(), "blue") == 302
    assert log_in(visit(), "red", REMOTE_ADDR="127.0.0.2") == 302


def test_a_withdrawn_invite_lets_nobody_in(visit, table):
    old = invite(table)
    for on in (False, True):
        people.set_invite(table.as_organiser(), on=on)
        assert visit().post(old, NEW).status_code == 404
    assert visit().get(invite(table)).status_code == 200


def test_only_organisers_see_the_invite_and_it_uses_the_sites_public_address(visit, table, red, settings):
    settings.SITE_URL = "http://pits.example:8000"
    page = reverse("people", args=[table.campaign.slug])
    assert f"http://pits.example:8000{invite(table)}" in visit(table.organiser).get(page).text
    assert table.campaign.invite_token not in visit(red).get(page).text


def test_a_guest_takes_over_their_seat_and_team_by_a_link_that_works_once(visit, table, red):
    people.add_guest(table.as_organiser(), name="Guest")
    seat = table.campaign.members.get(name="Guest")
    team = table.team("Guests", owner=seat)
    people.offer_seat(table.as_organiser(), seat=seat, on=True)
    link = reverse("claim", args=[fresh(seat).claim_token])
    assert "already sit in this campaign" in visit(red).post(link).text
    anna = visit()
    anna.post(link, NEW)
    assert anna.form(reverse("armoury", args=[team.slug]), "buy", item="axe").send().status_code == 302
    assert visit().get(link).status_code == 404


def test_a_campaign_keeps_at_least_one_organiser(visit, table, red):
    olga, page = visit(table.organiser), reverse("people", args=[table.campaign.slug])
    assert "needs an organiser" in olga.reads(olga.form(page, "organiser", seat=table.organiser).send())
    olga.form(page, "organiser", seat=red.owner).send()
    olga.agree(olga.form(page, "organiser", seat=table.organiser).send())
    assert list(table.campaign.members.filter(is_organiser=True)) == [red.owner]


def test_any_account_can_start_a_campaign(visit, red):
    form = {"name": "Mine", "your_name": "Red", "time_zone": "Europe/Berlin", "game": "mordheim", "key": "a" * 32}
    pages = {visit(red).post(reverse("new_campaign"), form).url for _ in range(2)}
    assert pages == {Campaign.objects.get(name="Mine").get_absolute_url()}


def test_changing_a_password(visit, red):
    form = {"old_password": PASSWORD, "new_password1": "rust and bone", "new_password2": "rust and bone"}
    visit(red).post(reverse("password_change"), form)
    assert log_in(visit(), "red") == 200
    assert log_in(visit(), "red", "rust and bone") == 302


def reset_with(visitor, link):
    form = visitor.get(link, follow=True).request["PATH_INFO"]
    return visitor.post(form, {"new_password1": "rust and bone", "new_password2": "rust and bone"}).status_code


def test_without_mail_the_sites_owner_alone_makes_a_reset_link(visit, table, red):
    assert "Ask its owner" in visit().reads(reverse("password_reset"))
    assert visit(table.organiser).post(reverse("reset_links"), {"account": "red"}).status_code == 403
    page = visit(User.objects.create_superuser("owner")).post(reverse("reset_links"), {"account": "red"})
    link = re.search(r'value="(http[^"]+)"', page.text)[1]
    assert reset_with(visit(), link) == 302
    assert reset_with(visit(), link) == 200
    assert log_in(visit(), "red", "rust and bone") == 302


def test_with_mail_a_reset_link_is_sent(visit, red, settings, mailoutbox):
    settings.SENDS_MAIL = True
    visit(red).post(reverse("account"), {"email": "red@example.com"})
    visit().post(reverse("password_reset"), {"email": "red@example.com"})
    assert reset_with(visit(), re.search(r"http\S+", mailoutbox[0].body)[0]) == 302


@pytest.mark.parametrize("junk", ["\x00", "x" * 5000, "", "ﬃ" * 100])
def test_junk_at_the_door_is_turned_away(visit, table, junk):
    assert log_in(visit(), junk, junk) == 200
    assert visit().post(invite(table), dict.fromkeys([*NEW, "email"], junk)).status_code == 200


def test_a_deleted_account_leaves_guests_and_history_and_somebody_to_organise(visit, table, red, blue):
    match, url, olga = table.play(red, blue), reverse("delete_account"), visit(table.organiser)
    assert "not your password" in olga.post(url, {"password": "guess"}).text
    for phone in (olga, visit(red)):
        assert phone.post(url, {"password": PASSWORD}).status_code == 302
        assert phone.get(match).url.startswith("/accounts/login/")
    assert list(User.objects.values_list("username", flat=True)) == ["blue"]
    seats = [(seat.name, seat.is_guest, seat.is_organiser) for seat in table.campaign.members.all()]
    assert seats == [("Olga", True, False), ("Red", True, False), ("Blue", False, True)]
    assert "Red 5 gc paid 25 gc" in visit(blue).reads(match)
    visit(blue).post(url, {"password": PASSWORD})
    assert fresh(table.campaign).invite_token == ""


def test_the_sites_only_owner_cannot_delete_their_account(visit, db):
    owner = User.objects.create_superuser("owner", password=PASSWORD)
    assert "needs an owner" in visit(owner).post(reverse("delete_account"), {"password": PASSWORD}).text
