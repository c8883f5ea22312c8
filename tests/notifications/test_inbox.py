import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pitfighter.notifications.models import Notice
from tests.notifications.players import INBOX, SETTINGS, account, correct, unread
from tests.table import fresh


def counts(response):
    page = BeautifulSoup(response.text, "html.parser")
    return page.title.text.partition(" ")[0], page.select_one("#unread").text


def queries(phone, where, **headers):
    with CaptureQueriesContext(connection) as captured:
        phone.get(where, headers=headers)
    return [query["sql"] for query in captured]


def test_the_title_and_the_header_show_the_count_until_the_inbox_is_opened(table, red, visit):
    correct(table, red)
    correct(table, red)
    assert counts(visit(red).get(red)) == ("(2)", "2")
    assert counts(visit(red).get(INBOX)) == ("Notices", "")


def test_a_notice_is_new_only_the_first_time(table, red, visit):
    correct(table, red)
    assert ["New: Olga adjusted" in visit(red).reads(INBOX) for _ in range(2)] == [True, False]


def test_only_the_notices_on_the_page_are_marked_as_read(table, red, visit):
    for _ in range(31):
        correct(table, red)
    assert len(queries(visit(red), INBOX)) <= 15
    assert len(unread(red)) == 1


def test_the_count_takes_no_query(table, red, visit):
    correct(table, red)
    assert not [sql for sql in queries(visit(red), red) if "notifications_" in sql]


@pytest.mark.parametrize(("seen", "status"), [("1", 204), ("0", 200)])
def test_a_poll_is_answered_if_only_the_count_has_changed(table, red, visit, seen, status):
    correct(table, red)
    headers = {"Seen-Revision": str(fresh(table.campaign).revision), "Seen-Unread": seen}
    assert visit(red).get(red, headers=headers).status_code == status


def test_a_messages_link_marks_its_notice_as_read_and_leads_on(table, red, visit):
    correct(table, red)
    assert visit(red).get(Notice.objects.get()).url == red.get_absolute_url()
    assert unread(red) == []


def test_anothers_notice_leads_to_ones_own_inbox(table, red, blue, visit):
    correct(table, red)
    assert visit(blue).get(Notice.objects.get()).url == INBOX
    assert len(unread(red)) == 1


def test_a_notice_is_kept_for_sixty_days(table, red, clock):
    correct(table, red)
    clock.wait(days=60)
    assert len(unread(red)) == 1
    clock.wait(seconds=1)
    assert (unread(red), Notice.objects.count()) == ([], 0)


def test_a_site_without_https_or_mail_says_why_it_sends_nothing(red, visit):
    page = visit(red).reads(SETTINGS)
    assert "cannot send pushes" in page
    assert "not set up to email" in page


def test_saving_an_account_that_was_read_earlier_leaves_the_count_alone(table, red):
    user = account(red)
    correct(table, red)
    user.save()
    assert len(unread(red)) == 1
