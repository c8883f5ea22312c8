"""Connecting a group chat, and looking after it. No sentence or question here holds its secret."""

from collections.abc import Sequence
from datetime import timedelta

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed
from campaigns.stale_forms import require_unchanged
from pitfighter.notifications.chats.news import latest_digest_night
from pitfighter.notifications.chats.outbox import queue_message, set_status
from pitfighter.notifications.models import ChatStatus, ChatTopic, GroupChat

MOST_TESTS, TEST_MINUTES = 5, 10
LOSING_AN_ORGANISER = (
    ActionKind.SET_ORGANISER,
    ActionKind.REMOVE_MEMBER,
    ActionKind.LEAVE_CAMPAIGN,
    ActionKind.CLOSE_ACCOUNT,
)


@service(ActionKind.CONNECT_CHAT)
def connect_chat(action: Action, *, provider: str, secret: str, chat_id: str = "") -> None:
    """It asks no question, since the dialog would hold the secret."""
    topics = ChatTopic.values
    if old := _chat_as_shown(action):
        topics = old.topics
        old.delete()
    chat = GroupChat.objects.create(
        campaign=action.campaign,
        connected_by=action.actor,
        provider=provider,
        secret=secret,
        chat_id=chat_id,
        topics=topics,
        last_digest=latest_digest_night(action.campaign),
    )
    action.say(f"{action.actor} connected the campaign to {chat}.")


@service(ActionKind.PICK_CHAT_TOPICS)
def pick_chat_topics(action: Action, *, topics: Sequence[str]) -> None:
    chat = _require_chat(action)
    require_unchanged(
        action, "Somebody has just changed what is posted. Save again to replace that.", topics=chat.topics
    )
    chat.topics = [topic for topic in ChatTopic.values if topic in topics]
    chat.save(update_fields=["topics"])
    names = ["the digest" if topic == ChatTopic.DIGEST else topic for topic in chat.topics]
    action.say(f"{chat} is to be sent {listed(names) or 'nothing'}.")


@service(ActionKind.TEST_CHAT)
def send_test_message(action: Action) -> None:
    chat = _require_chat(action)
    if not chat.secret:
        raise Refusal("Connect the chat again first.")
    # This action is among them.
    tests = action.campaign.actions.filter(verb=action.verb, at__gt=action.at - timedelta(minutes=TEST_MINUTES))
    if tests.count() > MOST_TESTS:
        raise Refusal(f"A test can be sent {MOST_TESTS} times in {TEST_MINUTES} minutes. Wait, and try again.")
    set_status(chat, ChatStatus.TESTING)
    queue_message(chat, f"A test from Pit Fighter: news of {action.campaign} will come here.", "/")
    action.say(f"{action.actor} sent a test to {chat}.")


@service(ActionKind.DISCONNECT_CHAT)
def disconnect_chat(action: Action) -> None:
    chat = _require_chat(action)
    if chat.secret:
        warning = "Nothing more is posted there. To connect it again, you will have to paste its webhook or token."
        ask_to_confirm(action, f"Disconnect {chat}?", warning, yes="Disconnect")
    action.say(f"{action.actor} disconnected the campaign from {chat}.")
    chat.delete()


def _chat_as_shown(action: Action) -> GroupChat | None:
    require_organiser(action, "change the group chat")
    chat = GroupChat.objects.filter(campaign=action.campaign).first()
    require_unchanged(action, "The group chat has changed since this page was opened.", chat=chat and chat.pk)
    return chat


def _require_chat(action: Action) -> GroupChat:
    if chat := _chat_as_shown(action):
        return chat
    raise Refusal("No group chat is connected.")


def stop_orphaned_chat(action: Action) -> None:
    """A hook before each commit. Whoever connected a chat may own it, so it gets no news once they have gone."""
    if action.verb == ActionKind.DELETE_CAMPAIGN:
        GroupChat.objects.filter(campaign=action.campaign).delete()
    elif action.verb in LOSING_AN_ORGANISER:
        orphaned = GroupChat.objects.filter(campaign=action.campaign, connected_by__is_organiser=False)
        if chat := orphaned.exclude(secret="").first():
            erase_secret(chat, f"{chat.connected_by}, who connected it, is no longer an organiser.")


def erase_secret(chat: GroupChat, why: str) -> None:
    chat.secret = ""
    chat.save(update_fields=["secret"])
    set_status(chat, ChatStatus.STOPPED, f"{why} Connect it again.")
