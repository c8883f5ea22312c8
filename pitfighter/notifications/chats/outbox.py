"""Queuing a message for a group chat, and recording how it went."""

from datetime import timedelta

from django.conf import settings
from django.db import router
from django.db.models import Q
from django.utils import timezone

from pitfighter.notifications import inbox
from pitfighter.notifications.chats.providers import PROVIDERS
from pitfighter.notifications.delivery import enqueue
from pitfighter.notifications.models import ChatStatus, GroupChat, NoticeKind
from pitfighter.notifications.recipients import user_ids

# Telegram, the strictest, allows a group 20 messages a minute.
BETWEEN_MESSAGES = timedelta(seconds=4)


def queue_message(chat: GroupChat, text: str, path: str) -> None:
    """Queues plain text, with a link to one of the site's pages. The campaign must be locked."""
    now = timezone.now()
    for message in PROVIDERS[chat.provider].split_into_messages(text, settings.SITE_URL and settings.SITE_URL + path):
        due = max(now, chat.next_message_at)
        enqueue("chat", service=chat.provider, delay=due - now, chat=chat.pk, message=message)
        chat.next_message_at = due + BETWEEN_MESSAGES
    chat.save(update_fields=["next_message_at"])


def set_status(chat: GroupChat, status: ChatStatus, failure: str = "") -> None:
    """Tells the organisers if messages have begun to be lost. The campaign must be locked."""
    is_news = status in (ChatStatus.FAILED, ChatStatus.STOPPED) and (status, failure) != (chat.status, chat.failure)
    chat.status, chat.failure = status, failure
    chat.save(update_fields=["status", "failure"])
    if is_news:
        organisers = user_ids(chat.campaign, Q(is_organiser=True))
        text = f"{chat}: {status.label.lower()}. {failure}"
        fields = {"kind": NoticeKind.CHAT, "text": text, "leads_to": chat.get_absolute_url()}
        # A restore does this in the backup's copy.
        inbox.update(
            new=inbox.unsaved_notices(chat.campaign, organisers, **fields),
            alias=router.db_for_write(GroupChat, instance=chat),
        )
