"""Gathering a player's unread notices into one push or one email, so that a busy night makes few of either."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.services.people import lock_account
from pitfighter.accounts.models import User
from pitfighter.notifications import inbox, reminders, subscriptions
from pitfighter.notifications.delivery import enqueue
from pitfighter.notifications.models import UNREAD, Notice, NoticeChannel, NoticeSettings


@dataclass(frozen=True)
class ChannelTiming:
    # How long a notice is left, in case it is read or dealt with, and the least time between two messages.
    wait: timedelta
    gap: timedelta
    # Queues the message, and says whether there was anywhere to send it.
    queue: Callable[[NoticeSettings, list[int]], bool]


def _queue_pushes(chosen: NoticeSettings, notices: list[int]) -> bool:
    browsers = subscriptions.active_subscriptions(chosen.user)
    for browser in browsers:
        service = subscriptions.push_service_name(browser.endpoint) or "push"
        enqueue("push", service=service, subscription=browser.pk, notices=notices)
    return bool(browsers)


def _queue_email(chosen: NoticeSettings, notices: list[int]) -> bool:
    if chosen.email_is_confirmed:
        enqueue("email", service="email", user=chosen.user_id, notices=notices)
    return chosen.email_is_confirmed


TIMINGS = {
    NoticeChannel.PUSH: ChannelTiming(timedelta(minutes=1), timedelta(minutes=30), _queue_pushes),
    NoticeChannel.EMAIL: ChannelTiming(timedelta(minutes=15), timedelta(hours=4), _queue_email),
}


def queue_due_notices() -> None:
    now = timezone.now()
    for channel, timing in TIMINGS.items():
        due = Notice.objects.filter(Q((f"to_{channel}", True)), at__lte=now - timing.wait)
        sent_lately = Q((f"notice_settings__last_{channel}__gt", now - timing.gap))
        for user in User.objects.filter(~sent_lately, pk__in=due.values("user")):
            _queue_for_user(user, channel)


@transaction.atomic
def _queue_for_user(user: User, channel: NoticeChannel) -> None:
    lock_account(user)
    ids = list(user.notices.filter(Q((f"to_{channel}", True))).values_list("pk", flat=True))
    Notice.objects.filter(pk__in=ids).update(**{f"to_{channel}": False})
    chosen = NoticeSettings.objects.filter(user=user).first()
    notices = [notice.pk for notice in notices_still_to_send(user.pk, channel, ids)]
    if chosen and notices and TIMINGS[channel].queue(chosen, notices):
        NoticeSettings.objects.filter(user=user).update(**{f"last_{channel}": timezone.now()})


def notices_still_to_send(user_id: int, channel: str, ids: Sequence[int]) -> list[Notice]:
    """Those that are unread and wanted, newest first. Each attempt at a delivery asks again."""
    chosen = NoticeSettings.objects.filter(user=user_id).first()
    notices = Notice.objects.filter(UNREAD, user=user_id, pk__in=ids).select_related("campaign")
    return [notice for notice in notices if chosen and chosen.wants(channel, notice.kind)]


def cancel_unsent_notices(alias: str) -> None:
    """For a backup that is being restored. What it had yet to send may have been sent since."""
    inbox.update(new=reminders.due_reminders(Campaign.objects.using(alias)), alias=alias)
    Notice.objects.using(alias).filter(Q(to_push=True) | Q(to_email=True)).update(to_push=False, to_email=False)
