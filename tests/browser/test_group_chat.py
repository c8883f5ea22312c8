from django.urls import reverse

from tests.background import work_ahead
from tests.browser.page_checks import check_page
from tests.notifications.chat_stand_ins import TelegramStandIn
from tests.notifications.stand_ins import serving


def test_an_organiser_connects_a_chat_tests_it_and_sees_it_fail(phone, table, settings):
    olga = phone(table.organiser)
    olga.open(reverse("settings", args=[table.campaign.slug]))
    olga.tap("Set up the group chat")
    olga.tap("Telegram")
    olga.fill("Telegram bot token", TelegramStandIn.entries["secret"])
    olga.fill("The chat's ID", "our group")
    olga.tap("Connect Telegram")
    olga.sees("A chat's ID is a number")
    check_page(olga, "group-chat-new")
    olga.fill("The chat's ID", TelegramStandIn.entries["chat_id"])
    olga.tap("Connect Telegram")
    olga.sees("Not tested yet")
    assert olga.page.get_by_label("Telegram bot token").input_value() == ""

    with serving(TelegramStandIn()) as telegram:
        settings.CHAT_HOSTS, telegram.script = {"telegram": telegram.url}, [telegram.unknown]
        olga.tap("Send a test")
        work_ahead()
    olga.sees("Telegram does not know that bot token")
    check_page(olga, "group-chat")
