"""What a campaign's group chat is told, and when."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.gateway import locked
from campaigns.models import Action, ActionKind, Campaign, Match, Phase
from campaigns.revisions import Scope
from campaigns.rules.refusal import Refusal
from campaigns.services.fixtures import format_day_and_time
from pitfighter.league.nights import night_of, nights_played
from pitfighter.league.recaps.digest import digest_of_nights
from pitfighter.matches.details import MatchDetails
from pitfighter.notifications.chats.outbox import queue_message
from pitfighter.notifications.models import ChatTopic, GroupChat

FIXTURES_LISTED = 6
# After a night has ended.
DIGEST_AFTER = timedelta(hours=3)


def _fixture(action: Action) -> str:
    return action.sentence


def _round_robin(action: Action) -> str:
    coming = action.campaign.fixtures.unplayed().filter(at__gte=action.at).with_teams()[:FIXTURES_LISTED]
    lines = [f"• {fixture}, {format_day_and_time(action, fixture.at)}" for fixture in coming]
    return "\n".join([f"{action.sentence} Next up:" if lines else action.sentence, *lines])


def _match_news(action: Action) -> str:
    return f"{action.match}. {action.sentence}"


def _odds(action: Action) -> str:
    return _match_news(action) if action.match and action.match.phase == Phase.BOOK else ""


def _result(action: Action) -> str:
    match = Match.objects.filter(ended_in=action, phase=Phase.SETTLED).first()
    return f"{match}: {_report(match)}" if match else ""


def _correction(action: Action) -> str:
    """Not the action's own sentence, since the reason for a correction is for members only."""
    match = action.campaign.matches.get(pk=action.match_id or 0)
    if match.phase != Phase.SETTLED:
        return f"{match} no longer counts."
    return f"{match} has been corrected: {_report(match)}"


def _report(match: Match) -> str:
    details = MatchDetails(match)
    return f"{details.headline}.\n{details.summary}"


_NEWS: list[tuple[str, ChatTopic, Callable[[Action], str]]] = [
    ("SCHEDULE_MATCH MOVE_FIXTURE DROP_FIXTURE CLEAR_FIXTURES ACCEPT_CHALLENGE", ChatTopic.FIXTURES, _fixture),
    ("DRAW_ROUND_ROBIN", ChatTopic.FIXTURES, _round_robin),
    ("POST_ODDS OPEN_BOOK_ON_TIME", ChatTopic.ODDS, _odds),
    ("BEGIN_SHOWING", ChatTopic.RESULTS, _match_news),
    ("ASK_FOR_RESULT CUT_SHOWING_SHORT END_SHOWING", ChatTopic.RESULTS, _result),
    ("RECORD_RESULT RECORD_AS_TRACKED CONFIRM_RESULT RULE_ON_RESULT", ChatTopic.RESULTS, _result),
    ("AMEND_MATCH VOID_MATCH", ChatTopic.RESULTS, _correction),
]
NEWS = {ActionKind[kind].value: (topic, write) for kinds, topic, write in _NEWS for kind in kinds.split()}


def post_news(action: Action) -> None:
    """One of settings.ACTION_HOOKS_BEFORE_COMMIT."""
    if action.verb not in NEWS:
        return
    topic, write = NEWS[action.verb]
    chat = GroupChat.objects.filter(campaign=action.campaign).first()
    if chat and chat.wants(topic) and (text := write(action)):
        path = action.match.get_absolute_url() if action.match else reverse("fixtures", args=[action.campaign.slug])
        queue_message(chat, text, path)


def latest_digest_night(campaign: Campaign) -> date:
    """The latest night whose digest is due."""
    return night_of(campaign, timezone.now() - DIGEST_AFTER) - timedelta(days=1)


def post_digests() -> None:
    """One of settings.PERIODIC_TASKS."""
    for chat in GroupChat.objects.select_related("campaign"):
        if chat.last_digest < (until := latest_digest_night(chat.campaign)):
            # The campaign may have been deleted just now.
            with suppress(Refusal):
                _post_digests(chat, until)


def _post_digests(chat: GroupChat, until: date) -> None:
    campaign = chat.campaign
    is_wanted = chat.wants(ChatTopic.DIGEST) and campaign.state == Campaign.State.OPEN
    nights = [night for night, _ in nights_played(campaign) if chat.last_digest < night <= until] if is_wanted else []
    # Written before the lock is taken, which is then held only to see that no other worker has got there first.
    digests = {night: digest_of_nights(campaign, night, night).text for night in sorted(nights)}
    with locked(campaign.pk, Scope.FIGHT, even_if_archived=True):
        if GroupChat.objects.filter(pk=chat.pk, last_digest=chat.last_digest).update(last_digest=until):
            chat.refresh_from_db()
            for night, text in digests.items():
                queue_message(chat, text, f"{reverse('digest', args=[campaign.slug])}?since={night}&until={night}")
