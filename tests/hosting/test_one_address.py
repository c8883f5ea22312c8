"""A whole club is behind one address, under the rates that the site ships with."""

from itertools import count

import pytest
from django.core.cache import cache
from django.urls import reverse

from pitfighter import settings as shipped
from tests.factories import PASSWORD

LOGIN = "/accounts/login/"


@pytest.fixture
def new_phone(visit, settings, monkeypatch, red):
    settings.RATES = shipped.RATES
    monkeypatch.setattr("time.time", lambda: 10**9)
    cache.clear()

    def create_gear():
        (phone := visit()).get(LOGIN)
        return phone

    return create_gear


@pytest.fixture
def join(table):
    numbers, invite = count(), reverse("invite", args=[table.campaign.invite_token])

    def as_somebody_new(phone):
        name = f"new{next(numbers)}"
        return phone.post(invite, {"name": name, "password": PASSWORD})

    return as_somebody_new


def log_in(phone, name="red", password=PASSWORD):
    return phone.post(LOGIN, {"username": name, "password": password}).status_code


def test_other_forms_run_out_and_leave_the_ways_in_open(new_phone, join):
    phone = new_phone()
    assert [phone.post(reverse("calculator")).status_code for _ in range(121)][-2:] == [302, 429]
    assert log_in(phone) == 302
    assert join(new_phone()).status_code == 302


def test_any_number_can_log_in_at_once(new_phone):
    assert {log_in(new_phone()) for _ in range(130)} == {302}


def test_one_phone_that_keeps_guessing_stops_only_itself(new_phone, join):
    phone = new_phone()
    assert [log_in(phone, f"nobody{number}") for number in range(400)] == [200] * 20 + [429] * 380
    assert log_in(new_phone()) == 302
    assert join(new_phone()).status_code == 302


def test_guessing_with_a_new_cookie_each_time_is_still_limited_and_stops_nobody_joining(new_phone, join):
    assert [log_in(new_phone(), f"nobody{number}") for number in range(121)][-2:] == [200, 429]
    assert join(new_phone()).status_code == 302


def test_a_large_club_can_join_at_once_but_a_flood_of_accounts_cannot(new_phone, join):
    assert [join(new_phone()).status_code for _ in range(301)] == [302] * 300 + [429]
    assert log_in(new_phone()) == 302
