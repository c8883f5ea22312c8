"""Two transactions at once on PostgreSQL, which locks rows. SQLite has one lock, and so no order to get wrong."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection, transaction

from campaigns.services import challenges, fixtures, people
from pitfighter.notifications.batching import queue_due_notices
from pitfighter.notifications.reminders import remind_of_fixtures
from tests.notifications.players import account, challenge, correct, unread
from tests.table import fresh

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL locks rows"),
]


@contextmanager
def other_connection(work):
    """Gives a function that starts the work, and returns once it is waiting for a lock or has finished."""
    started = []

    def run():
        try:
            work()
        finally:
            connection.close()

    def start():
        started.append(pool.submit(run))
        while not wait(started, timeout=0.01).done:
            if connection.connection.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone():
                break

    with ThreadPoolExecutor(1) as pool:
        yield start
    started[0].result()


@contextmanager
def after_the_first_lock(work):
    def start_once(execute, sql, *args):
        result = execute(sql, *args)
        if "UPDATE" in sql and to_start:
            to_start.pop()()
        return result

    with other_connection(work) as start, connection.execute_wrapper(start_once):
        to_start = [start]
        yield


def test_an_account_is_deleted_while_an_action_tells_it_something(table, red):
    with after_the_first_lock(lambda: correct(table, red)):
        people.delete_account(account(red))
    assert fresh(red.owner).is_guest


def test_a_notice_is_gathered_while_an_action_ends_it(table, red, blue, settings, clock):
    settings.HTTPS = True
    sent = challenge(table, red, blue)
    clock.now += timedelta(minutes=1)
    with after_the_first_lock(lambda: challenges.decline_challenge(table.by(blue), challenge=sent)):
        queue_due_notices()
    assert unread(blue) == []


def test_somebody_who_is_just_leaving_is_not_reminded(table, red, blue, clock):
    clock.now, user = clock.now.replace(hour=12), account(red)
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=clock.now + timedelta(days=1))
    with other_connection(remind_of_fixtures) as start, transaction.atomic():
        people.leave_campaign(table.by(red))
        start()
    assert not user.notices.exists()
    assert len(unread(blue)) == 1
