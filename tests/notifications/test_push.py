import subprocess
import sys
from datetime import timedelta

import pytest
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from campaigns.services import challenges, fixtures, people
from pitfighter.notifications.batching import cancel_unsent_notices
from pitfighter.notifications.models import Notice, PushSubscription
from pitfighter.notifications.subscriptions import push_service_name
from tests.notifications.players import (
    INBOX,
    SETTINGS,
    SITE,
    account,
    challenge,
    confirm_address,
    correct,
    save_choices,
    subscribe,
)
from tests.notifications.stand_ins import HANG, WebService, serving


@pytest.fixture
def phone(blue, visit, push_service, clock):
    subscribe(phone := visit(blue), push_service)
    return phone


def test_a_notice_is_pushed_after_a_minute(table, red, blue, phone, push_service, clock):
    sent = challenge(table, red, blue)
    clock.wait(seconds=59)
    assert push_service.received == []
    clock.wait(seconds=1)
    [push], notice = push_service.received, Notice.objects.get()
    assert push.keys() == {"title", "body", "url", "tag", "stop_url"}
    assert (push["title"], push["body"]) == ("Sump Street", sent.sent_in.sentence)
    assert push["url"] == SITE + notice.get_absolute_url()


def test_what_comes_soon_after_a_push_is_gathered_into_the_next(table, blue, phone, push_service, clock):
    for _ in range(4):
        correct(table, blue)
        clock.wait(minutes=10)
    assert [push["title"] for push in push_service.received] == ["Sump Street", "Sump Street: 3 notices"]


def test_what_has_been_dealt_with_is_not_pushed(table, red, blue, phone, push_service, clock):
    challenges.accept_challenge(table.by(blue), challenge=challenge(table, red, blue))
    clock.wait(minutes=1)
    assert push_service.paths == []


def test_what_is_read_before_a_retry_is_not_pushed(table, blue, phone, push_service, clock):
    push_service.script = [(503, {})]
    correct(table, blue)
    clock.wait(minutes=1)
    phone.get(INBOX)
    clock.wait(minutes=1)
    assert len(push_service.paths) == 1


@pytest.mark.long
def test_a_night_of_eight_matches_in_four_hours_is_at_most_nine_pushes_and_one_email(
    table, red, blue, green, visit, push_service, mail_server, clock
):
    """Green bets on every match and never opens the inbox."""
    subscribe(phone := visit(green), push_service)
    confirm_address(phone, mail_server, "green@club.test")
    for _ in range(8):
        match = table.open_book(red, blue)
        clock.wait(minutes=2)
        table.place_wager(match, green, 1, on=red)
        table.pick_line_ups(table.close_book(match))
        clock.wait(minutes=20)
        table.finish(*table.settle(match, red))
        for _ in range(4):
            clock.wait(minutes=2)
    assert account(green).notices.count() == 16
    assert 0 < len(push_service.received) <= 9
    assert len(mail_server.received) == 1


@pytest.mark.parametrize("letter", ["💀", '"'])
def test_the_longest_push_fits_in_the_services_4_kb(table, blue, phone, push_service, clock, letter):
    people.edit_campaign(table.as_organiser(), name="💀" * 60, time_zone="UTC")
    for _ in range(20):
        correct(table, blue, reason=letter * 200)
    clock.wait(minutes=1)
    assert [push["title"] for push in push_service.received] == [f"{'💀' * 60}: 20 notices"]


def test_a_rate_limit_is_waited_out(table, blue, phone, push_service, clock):
    push_service.script = [(429, {"Retry-After": "600"})]
    correct(table, blue)
    clock.wait(minutes=1)
    clock.wait(seconds=599)
    assert len(push_service.paths) == 1
    clock.wait(seconds=1)
    assert len(push_service.received) == 1


def test_a_service_that_hangs_is_tried_again(table, blue, phone, push_service, clock, settings):
    settings.DELIVERY_TIMEOUT, push_service.script = 0.2, [HANG]
    correct(table, blue)
    clock.wait(minutes=1)
    settings.DELIVERY_TIMEOUT = 10
    clock.wait(minutes=1)
    assert len(push_service.received) == 1


@pytest.mark.parametrize(("status", "left"), [(404, 0), (410, 0), (400, 1)])
def test_only_a_subscription_that_has_gone_is_dropped(table, blue, phone, push_service, clock, status, left):
    push_service.script = [(status, {})]
    correct(table, blue)
    clock.wait(minutes=1)
    assert PushSubscription.objects.count() == left


def test_a_subscription_whose_key_is_no_good_is_dropped(table, blue, visit, push_service, clock):
    subscribe(visit(blue), push_service, p256dh="B" + "A" * 86)
    correct(table, blue)
    clock.wait(minutes=1)
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize(("path", "data"), [("/accounts/logout/", {}), (SETTINGS, {"change": "unsubscribe"})])
def test_logging_out_or_turning_off_stops_one_browser(table, blue, phone, visit, push_service, clock, path, data):
    subscribe(visit(blue), push_service)
    phone.post(path, data)
    correct(table, blue)
    clock.wait(minutes=1)
    assert push_service.paths == ["/push/1"]


def test_a_new_password_stops_a_lost_phones_pushes(table, blue, phone, push_service, clock):
    user = account(blue)
    user.set_password("another one")
    user.save()
    correct(table, blue)
    clock.wait(minutes=1)
    assert push_service.paths == []


def test_an_account_keeps_its_latest_ten_browsers(blue, visit, push_service):
    for _ in range(11):
        subscribe(visit(blue), push_service)
    assert {each.endpoint.rpartition("/")[2] for each in PushSubscription.objects.all()} == set(map(str, range(1, 11)))


def test_a_kind_that_is_unticked_is_not_pushed(table, red, blue, phone, push_service, clock):
    save_choices(phone, push=["challenge"])
    correct(table, blue)
    sent = challenge(table, red, blue)
    clock.wait(minutes=1)
    assert [push["body"] for push in push_service.received] == [sent.sent_in.sentence]


def test_a_pushs_own_link_stops_them(table, blue, phone, visit, push_service, clock):
    correct(table, blue)
    clock.wait(minutes=1)
    visit().post(push_service.received[0]["stop_url"].removeprefix(SITE))
    correct(table, blue)
    clock.wait(hours=1)
    assert len(push_service.received) == 1


def test_a_restored_backup_sends_neither_its_notices_nor_a_reminder_that_was_due(
    table, red, blue, phone, push_service, clock
):
    clock.now = timezone.now().replace(hour=12)
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=clock.now + timedelta(days=1))
    correct(table, blue)
    cancel_unsent_notices(DEFAULT_DB_ALIAS)
    for _ in range(2):
        clock.wait(minutes=1)
    assert (account(blue).unread_notices, push_service.paths) == (2, [])


def test_an_endpoint_of_an_unknown_service_is_refused(blue, visit, push_service):
    with serving(WebService()) as other:
        response = subscribe(visit(blue), push_service, endpoint=f"{other.url}/push")
    assert "push service is not" in response.text
    assert not PushSubscription.objects.exists()


def test_an_endpoint_is_checked_again_before_it_is_posted_to(table, blue, phone, push_service, clock, settings):
    settings.PUSH_SERVICES = {}
    correct(table, blue)
    clock.wait(minutes=1)
    assert push_service.paths == []


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", "fcm"),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", "mozilla"),
        ("https://web.push.apple.com/a", "apple"),
        ("https://wns2-ln2p.notify.windows.com/w/?token=a%2b", "windows"),
        ("http://fcm.googleapis.com/a", None),
        ("https://fcm.googleapis.com:444/a", None),
        ("https://fcm.googleapis.com.other.test/a", None),
        ("https://fcm.googleapis.com@other.test/a", None),
        ("https://other.test/.push.apple.com/a", None),
        ("https://fcm.googleapis.com/a\n", None),
    ],
)
def test_which_service_an_address_belongs_to(endpoint, service):
    assert push_service_name(endpoint) == service


@pytest.mark.server
def test_the_server_loads_no_library_for_pushes():
    script = """import sys, pitfighter.wsgi, pitfighter.urls, pitfighter.notifications.listener
print({"pywebpush", "cryptography"} & sys.modules.keys())"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert loaded.stdout == "set()\n"
