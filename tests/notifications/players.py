"""What a player does about notices, and the passing of time."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from bs4 import BeautifulSoup
from django.utils import timezone

from campaigns.services import challenges
from pitfighter.accounts.models import User
from pitfighter.corrections.services import adjust
from pitfighter.notifications.periodic import maintain_notices
from tests.background import work

SITE, SETTINGS, INBOX = "https://pits.test:8443", "/notices/settings/", "/notices/"


@dataclass
class Clock:
    now: datetime

    def wait(self, **span):
        """Lets the time pass, and then the worker do what is due."""
        self.now += timedelta(**span)
        maintain_notices()
        work()


def account(who):
    return User.objects.get(pk=getattr(who, "owner", who).user_id)


def unread(who):
    """The texts, oldest first. The count that the pages show must agree."""
    user = account(who)
    texts = [notice.text for notice in user.notices.order_by("pk") if notice.is_unread]
    assert user.unread_notices == len(texts)
    return texts


def challenge(table, challenger, challenged, days=5):
    at = timezone.now() + timedelta(days)
    action = challenges.send_challenge(table.by(challenger), challenger=challenger, challenged=challenged, at=at)
    return table.campaign.challenges.get(sent_in=action)


def correct(table, team, reason="Miscounted"):
    return adjust.adjust_gold(table.as_organiser(), team=team, amount=1, reason=reason)


def subscribe(phone, service, **changes):
    key = BeautifulSoup(phone.get(SETTINGS).text, "html.parser").select_one("#subscribe")["data-key"]
    return phone.post(SETTINGS, {"change": "subscribe", **service.subscribe(key), **changes})


def save_choices(phone, **ticked):
    """Sends the form of kinds, with only these boxes ticked on each channel."""
    shown = BeautifulSoup(phone.get(SETTINGS).text, "html.parser").select("[name=kinds]")
    kinds = [each["value"] for each in shown]
    return phone.post(SETTINGS, {"change": "kinds", "channels": list(ticked), "kinds": kinds, **ticked})


def ask_for_link(phone, address):
    phone.post("/accounts/", {"email": address})
    return phone.post(SETTINGS, {"change": "ask", "shown_address": address})


def path_in(text, start):
    return re.search(f"{SITE}({start}[^\\s>]+)", text)[1]


def confirm_address(phone, server, address):
    ask_for_link(phone, address)
    work()
    phone.post(path_in(server.received.pop().get_content(), "/notices/confirm/"))
