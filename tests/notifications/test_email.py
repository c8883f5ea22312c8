import pytest
from bs4 import BeautifulSoup

from campaigns.services import people
from pitfighter.notifications import confirmation
from pitfighter.notifications.models import Notice
from tests.background import work
from tests.notifications.players import (
    SETTINGS,
    SITE,
    account,
    ask_for_link,
    confirm_address,
    correct,
    path_in,
    save_choices,
)
from tests.notifications.stand_ins import HANG
from tests.tournaments.evening import Evening
from tests.visitor import Visitor


@pytest.fixture
def phone(blue, visit, mail_server, clock):
    confirm_address(phone := visit(blue), mail_server, "blue@club.test")
    mail_server.recipients.clear()
    return phone


@pytest.fixture
def email(table, blue, phone, mail_server, clock):
    correct(table, blue)
    clock.wait(minutes=15)
    return mail_server.received.pop()


def test_an_email_says_what_happened_and_leads_to_it(email):
    notice = Notice.objects.get()
    assert (email["To"], email["Subject"].strip()) == ("blue@club.test", f"Sump Street: {notice.text}")
    assert f"{notice.text}\r\n{SITE}{notice.get_absolute_url()}" in email.get_content()


def test_one_click_stops_emails_without_a_login(table, blue, email, mail_server, clock):
    assert email["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = path_in(email["List-Unsubscribe"], "/notices/stop/")
    assert Visitor(enforce_csrf_checks=True).post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    correct(table, blue)
    clock.wait(hours=4)
    assert mail_server.received == []


def test_opening_the_link_or_altering_it_stops_nothing(table, blue, email, mail_server, clock):
    link = path_in(email.get_content(), "/notices/stop/")
    assert "Stop all emails" in Visitor().reads(link)
    assert Visitor().post(link.replace("email-", "push-")).status_code == 422
    correct(table, blue)
    clock.wait(hours=4)
    assert len(mail_server.received) == 1


def test_a_name_stays_text_in_the_subject_and_the_body(table, blue, phone, mail_server, clock):
    people.edit_campaign(table.as_organiser(), name="<b>=?utf-8?b?eA==?=\r\nBcc: x@other.test", time_zone="UTC")
    correct(table, blue, reason="💀" * 200)
    clock.wait(minutes=15)
    [email] = mail_server.received
    assert email["Subject"].strip().startswith("<b>= ?utf-8?b?eA== ?= Bcc: x@other.test: Olga")
    assert (email.get_content_type(), email.get_content()[:3]) == ("text/plain", "<b>")
    assert mail_server.recipients == ["blue@club.test"]


@pytest.mark.parametrize("reply", [451, HANG])
def test_a_server_that_is_busy_or_hangs_is_tried_again(table, blue, phone, mail_server, clock, settings, reply):
    settings.EMAIL_TIMEOUT, mail_server.script = 0.5, [reply]
    correct(table, blue)
    clock.wait(minutes=15)
    assert mail_server.received == []
    settings.EMAIL_TIMEOUT = 10
    clock.wait(minutes=1)
    assert len(mail_server.received) == 1


def test_a_refusal_is_final_and_is_shown_to_the_player(table, blue, phone, mail_server, clock):
    mail_server.script = [550]
    correct(table, blue)
    for _ in range(2):
        clock.wait(minutes=15)
    assert len(mail_server.recipients) == 1
    assert "The mail server refused it (550)." in phone.reads(SETTINGS)


def test_a_changed_address_gets_nothing_until_it_is_confirmed(table, blue, phone, mail_server, clock):
    phone.post("/accounts/", {"email": "stranger@club.test"})
    correct(table, blue)
    clock.wait(minutes=15)
    assert mail_server.recipients == []


def test_an_address_is_asked_once_whoever_asks(red, blue, visit, mail_server):
    for who, address in (red, "sam@club.test"), (red, "sam@club.test"), (blue, "Sam+2@club.test"):
        response = ask_for_link(visit(who), address)
        work()
    assert "was sent a link in the last 3 days" in response.text
    assert mail_server.recipients == ["sam@club.test"]


def test_an_account_can_try_three_addresses_in_three_days(red, visit, mail_server, clock):
    assert [ask_for_link(visit(red), f"{n}@club.test").status_code for n in range(4)] == [302, 302, 302, 422]
    clock.wait(days=3, seconds=1)
    assert ask_for_link(visit(red), "3@club.test").status_code == 302


def test_an_address_that_is_swapped_in_after_asking_is_sent_nothing(red, visit, mail_server):
    ask_for_link(phone := visit(red), "red@club.test")
    phone.post("/accounts/", {"email": "stranger@club.test"})
    work()
    assert mail_server.recipients == []


def test_a_link_that_could_not_be_sent_can_be_asked_for_again(red, visit, mail_server):
    mail_server.script = [550]
    for _ in range(2):
        ask_for_link(visit(red), "red@club.test")
        work()
    assert len(mail_server.received) == 1


def test_a_link_confirms_only_its_own_account_and_address_and_not_by_being_opened(red, blue, visit, mail_server):
    ask_for_link(phone := visit(red), "red@club.test")
    work()
    link = path_in(mail_server.received[0].get_content(), "/notices/confirm/")
    phone.get(link)
    assert visit(blue).post(link).status_code == 422
    phone.post("/accounts/", {"email": "stranger@club.test"})
    assert phone.post(link).status_code == 422
    assert account(red).notice_settings.confirmed_email == ""


def test_choices_for_a_channel_that_the_page_did_not_show_are_left_alone(blue, phone):
    save_choices(phone, email=["wager"])
    chosen = account(blue).notice_settings
    assert [chosen.wants(*each) for each in (("email", "wager"), ("email", "book"), ("push", "book"))] == [1, 0, 1]


def kinds_offered(phone):
    return {box["value"] for box in BeautifulSoup(phone.get(SETTINGS).text, "html.parser").select("[type=checkbox]")}


def test_a_player_is_offered_only_the_kinds_that_they_can_get(table, blue, phone, visit):
    assert kinds_offered(visit(table.organiser)) - kinds_offered(phone) == {"chat"}
    assert "tournament" not in kinds_offered(phone)
    assert kinds_offered(visit(Evening().gm)) == {"tournament", "announcement"}


def test_a_kind_that_the_page_did_not_show_is_left_alone(blue, phone):
    save_choices(phone, email=["wager"])
    assert account(blue).notice_settings.wants("email", "chat")


def test_the_stop_link_forgets_no_choice_of_kinds(blue, phone, email):
    save_choices(phone, email=["wager"])
    Visitor().post(path_in(email.get_content(), "/notices/stop/"))
    confirmation.confirm_address(account(blue))
    assert [account(blue).notice_settings.wants("email", kind) for kind in ("wager", "book")] == [True, False]
