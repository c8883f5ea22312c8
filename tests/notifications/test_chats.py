import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from campaigns.gateway import Actor
from campaigns.models import Action
from campaigns.services import fixtures, people
from pitfighter.corrections.services import seats
from pitfighter.league.recaps.digest import digest_of_nights
from pitfighter.league.services import archiving
from pitfighter.matches.services import app_fights
from pitfighter.notifications.chats import sending, services
from pitfighter.notifications.chats.news import post_digests
from pitfighter.notifications.chats.outbox import queue_message
from pitfighter.notifications.models import GroupChat
from tests.app_matches import in_days, showing
from tests.background import exported, work, work_ahead
from tests.database import rolled_back
from tests.notifications.chat_stand_ins import TOKEN, DiscordStandIn, SlackStandIn, TelegramStandIn, reply
from tests.notifications.stand_ins import HANG, serving
from tests.table import fresh

on_each_service = pytest.mark.parametrize("stand_in", [DiscordStandIn, SlackStandIn, TelegramStandIn])
NEXT_YEAR = datetime(timezone.now().year + 1, 3, 5, 19, tzinfo=UTC)


@pytest.fixture
def stand_in():
    return DiscordStandIn


@pytest.fixture
def page(table):
    return reverse("group_chat", args=[table.campaign.slug])


@pytest.fixture
def olga(visit, table):
    return visit(table.organiser)


@pytest.fixture
def chat(stand_in, settings, olga, page):
    with serving(stand_in()) as server:
        settings.CHAT_HOSTS = {server.key: server.url}
        assert olga.form(page, "connect", provider=server.key).send(**server.entries).status_code == 302
        yield server


def posted(chat):
    work_ahead()
    return chat.read


def schedule(table, *teams):
    fixtures.schedule_match(table.as_organiser(), teams=list(teams), at=NEXT_YEAR)


@on_each_service
def test_the_test_button_posts_and_the_page_says_that_it_arrived(chat, olga, page):
    olga.form(page, "test").send()
    assert "A test is on its way" in olga.reads(page)
    assert [message[:23] for message in posted(chat)] == ["A test from Pit Fighter"]
    assert "The last message arrived" in olga.reads(page)


@on_each_service
def test_names_ping_nobody_and_stay_text(chat, table):
    names = "# @everyone <!channel> @someone <@123> /start", r"*a* _b_ `c` [d](https://evil.com) \* ||e|| &lt;"
    schedule(table, *map(table.team, names))
    assert posted(chat)[0].startswith(" and ".join(names))
    assert chat.acted_on == []


@on_each_service
def test_a_long_text_is_split_within_the_limit_and_none_is_lost(chat):
    text = "\n".join(["*&😀" * 1500, *(f"Line {number}" for number in range(600))])
    queue_message(GroupChat.objects.get(), text, "/")
    for queued in DBTaskResult.objects.order_by("run_after"):
        queued.task.call(**queued.args_kwargs["kwargs"])
    assert "".join(chat.read).replace("\n", "") == text.replace("\n", "")


@on_each_service
def test_a_rate_limit_is_waited_out(chat, table):
    chat.script = [chat.rate_limit]
    services.send_test_message(table.as_organiser())
    work()
    again = DBTaskResult.objects.get(status="READY")
    assert round((again.run_after - again.enqueued_at).total_seconds()) == 42
    assert len(posted(chat)) == 1


@on_each_service
def test_a_service_that_hangs_is_tried_again_and_the_page_says_so(chat, table, settings, olga, page):
    settings.DELIVERY_TIMEOUT, chat.script = 0.05, [HANG]
    services.send_test_message(table.as_organiser())
    work()
    assert "will be tried again. The service did not answer." in olga.reads(page)
    settings.DELIVERY_TIMEOUT = 10
    assert len(posted(chat)) == 1


@on_each_service
def test_a_revoked_secret_stops_the_posts_until_a_test_and_the_organiser_is_told(chat, table, red, blue, olga, page):
    chat.script = [chat.unknown]
    schedule(table, red, blue)
    work_ahead()
    table.open_book(red, blue)
    assert posted(chat) == []
    assert "Nothing is being posted" in olga.reads(page)
    assert "new one, and connect it" in olga.reads(reverse("inbox"))
    olga.form(page, "test").send()
    assert len(posted(chat)) == 1


def test_a_message_that_arrived_is_not_sent_again_if_the_database_is_too_busy_to_note_it(chat, table, monkeypatch):
    def busy_once(*args, **kwargs):
        monkeypatch.undo()
        raise OperationalError

    services.send_test_message(table.as_organiser())
    monkeypatch.setattr(sending, "set_status", busy_once)
    with suppress(OperationalError):
        work_ahead()
    assert len(posted(chat)) == 1


def test_a_redirect_is_not_followed(chat, table, olga, page):
    chat.script = [(307, {"Location": f"{chat.url}/elsewhere"})]
    services.send_test_message(table.as_organiser())
    work_ahead()
    assert chat.paths == [chat.path]
    assert "A message did not arrive. The service refused it (307)." in olga.reads(page)


@on_each_service
def test_the_secret_is_in_no_page_log_task_action_or_export(chat, table, settings, olga, page, caplog):
    caplog.set_level(logging.INFO)
    settings.DELIVERY_TIMEOUT, chat.script = 0.2, [HANG, reply(500, chat.path), reply(400, chat.path)]
    services.send_test_message(table.as_organiser())
    work_ahead()
    refused = olga.form(page, "connect", provider="telegram").send(secret=f"1:{TOKEN}", chat_id=f"1:{TOKEN}")
    assert "A chat's ID is a number" in olga.reads(refused)
    pages = [refused, olga.get(page), olga.get(reverse("inbox")), olga.form(page, "disconnect").send()]
    rows = [*DBTaskResult.objects.values(), *Action.objects.values()]
    assert TOKEN not in str([[each.text for each in pages], rows, caplog.text, exported(table.campaign)])


def test_a_busy_database_does_not_echo_the_secret(table, olga, page, monkeypatch):
    def busy(*args, **kwargs):
        raise OperationalError from type("LockTimeout", (Exception,), {"sqlstate": "55P03"})()

    monkeypatch.setattr(services, "connect_chat", busy)
    response = olga.form(page, "connect", provider="slack").send(**SlackStandIn.entries)
    assert response.status_code == 503
    assert TOKEN not in response.text


@pytest.mark.parametrize(
    ("provider", "pasted"),
    [
        ("discord", f"https://discord.com.example/api/webhooks/1/{TOKEN}"),
        ("discord", f"https://discord.com@pits.example/api/webhooks/1/{TOKEN}"),
        ("discord", f"https://discord.com/api/webhooks/1/{TOKEN}/../../users"),
        ("slack", DiscordStandIn.entries["secret"]),
        ("slack", ""),
        ("telegram", f"1:{TOKEN}/getUpdates?"),
    ],
)
def test_only_the_services_own_kind_of_address_is_taken(olga, page, provider, pasted):
    response = olga.form(page, "connect", provider=provider).send(secret=pasted, chat_id="-1")
    assert f"That is not a {provider.title()}" in olga.reads(response)
    assert TOKEN not in response.text
    assert not GroupChat.objects.exists()


def test_a_match_is_three_messages_with_links(chat, table, red, blue, settings):
    settings.SITE_URL = "https://pits.example"
    schedule(table, red, blue)
    link = f"https://pits.example{table.play(red, blue).get_absolute_url()}"
    odds, result, fixture = sorted(posted(chat))
    assert fixture.startswith(f"Red and Blue are to meet on 5 March {NEXT_YEAR.year} at 19:00.")
    assert odds == f"Match 1. The book is open: Red at 1-5 (pays ×5), Blue at 1-5 (pays ×5).\n{link}"
    assert result.startswith("Match 1: Red win at 1-5, paying ×5.\nRed saw off Blue.")


def test_only_the_picked_topics_are_posted_and_results_include_corrections(chat, table, red, blue, olga, page):
    olga.form(page, "topics").send(topics=["results"])
    schedule(table, red, blue)
    table.amend(match := table.play(red, blue), blue)
    table.void(match)
    assert sorted(message.split("\n")[0] for message in posted(chat)) == [
        "Match 1 has been corrected: Blue win at 1-5, paying ×5.",
        "Match 1 no longer counts.",
        "Match 1: Red win at 1-5, paying ×5.",
    ]


def test_a_round_robin_is_one_message(chat, table):
    teams = [table.team(f"Team {number}") for number in range(5)]
    fixtures.draw_round_robin(table.as_organiser(), teams=teams, at=NEXT_YEAR, days=7)
    assert [message[:32] for message in posted(chat)] == ["The round robin adds 10 fixtures"]


def test_an_action_that_is_rolled_back_posts_nothing(chat, table, red, blue):
    with rolled_back():
        schedule(table, red, blue)
    assert posted(chat) == []


def test_messages_are_spaced_out(chat, table):
    for _ in range(2):
        services.send_test_message(table.as_organiser())
    first, second = DBTaskResult.objects.order_by("run_after")
    assert round((second.run_after - first.run_after).total_seconds()) == 4


def test_the_digest_is_posted_once_at_nine_the_next_morning_in_the_campaigns_zone(chat, table, red, blue, monkeypatch):
    people.edit_campaign(table.as_organiser(), name="Sump", time_zone="Asia/Tokyo")
    services.pick_chat_topics(table.as_organiser(), topics=["digest"])
    # Four in the morning in Tokyo, which belongs to the night before.
    table.play(red, blue).actions.update(at=NEXT_YEAR)
    queued = []
    for hours in (4.9, 5, 5.1, 30):
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "now", lambda hours=hours: NEXT_YEAR + timedelta(hours=hours))
            post_digests()
        queued.append(DBTaskResult.objects.filter(queue_name="discord").count())
    assert queued == [0, 1, 1, 1]
    assert posted(chat) == [digest_of_nights(fresh(table.campaign), NEXT_YEAR.date(), NEXT_YEAR.date()).text]


def test_the_sixth_test_in_ten_minutes_is_refused(chat, olga, page):
    assert [olga.form(page, "test").send().status_code for _ in range(6)] == [302] * 5 + [422]


def test_an_old_tab_cannot_replace_a_chat_that_it_has_not_seen(chat, table, olga, page):
    old = olga.form(page, "connect", provider="slack")
    services.connect_chat(table.as_organiser(), provider="telegram", secret=f"1:{TOKEN}", chat_id="-1")
    assert "has changed since" in olga.reads(old.send(**SlackStandIn.entries))
    assert GroupChat.objects.get().provider == "telegram"


def test_what_was_queued_is_dropped_with_the_chat(chat, olga, page):
    olga.form(page, "test").send()
    olga.agree(olga.form(page, "disconnect").send())
    assert posted(chat) == []


@pytest.mark.parametrize("going", ["steps down", "leaves", "is removed", "deletes their account"])
def test_the_secret_goes_with_the_organiser_who_pasted_it(chat, table, red, blue, visit, page, going):
    people.set_organiser(table.as_organiser(), seat=red.owner, on=True)
    schedule(table, red, blue)
    {
        "steps down": lambda: people.set_organiser(table.as_organiser(), seat=table.organiser, on=False),
        "leaves": lambda: people.leave_campaign(table.as_organiser()),
        "is removed": lambda: seats.remove_member(Actor(red.owner), seat=table.organiser, reason="Gone"),
        "deletes their account": lambda: people.delete_account(table.organiser.user),
    }[going]()
    assert GroupChat.objects.get().secret == ""
    assert posted(chat) == []
    assert "who connected it, is no longer an organiser" in visit(red).reads(reverse("inbox"))


def test_it_outlasts_any_other_organiser(chat, table, red):
    for on in (True, False):
        people.set_organiser(table.as_organiser(), seat=red.owner, on=on)
    assert TOKEN in GroupChat.objects.get().secret


def test_it_goes_with_a_deleted_campaign(chat, table):
    archiving.delete_campaign(table.as_organiser(), name=table.campaign.name)
    assert not GroupChat.objects.exists()


def test_the_page_keeps_to_fifteen_queries(chat, olga, page, django_assert_max_num_queries):
    with django_assert_max_num_queries(15):
        olga.get(page)


def test_a_fight_by_the_app_is_announced_and_its_result_follows_only_when_it_ends(chat, table, red, blue):
    match = showing(table, red, blue)
    work()
    assert "The app is fighting Red v Blue now." in posted(chat)[-1]
    app_fights.take_due_steps(match, in_days(1))
    work()
    assert f"{match.entrants.get(outcome='won')} win at 1-5" in posted(chat)[-1]
