"""What has happened lately that a player would want to hear of, a line for each."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Value
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Action, ActionKind, Campaign, Entrant, MatchKind, Outcome, Phase, Team, Warrior
from campaigns.rules.career import DEATHS
from campaigns.rules.words import listed

NEWS_FOR = timedelta(days=45)
MOST_NEWS = 30
ARRIVALS = (
    ActionKind.FOUND_TEAM,
    ActionKind.MAKE_HOUSE_TEAM,
    ActionKind.IMPORT_TEAM,
    ActionKind.ADD_GANG,
    ActionKind.APPROVE_TEAM,
)
# The actions whose own sentence is the news, and the page that each leads to.
ROUTE_FOR_ACTION: dict[str, str] = {
    ActionKind.SCHEDULE_MATCH: "fixtures",
    ActionKind.DRAW_ROUND_ROBIN: "fixtures",
    ActionKind.MOVE_FIXTURE: "fixtures",
    ActionKind.DROP_FIXTURE: "fixtures",
    ActionKind.CLEAR_FIXTURES: "fixtures",
    ActionKind.ACCEPT_CHALLENGE: "fixtures",
    ActionKind.DECLINE_CHALLENGE: "fixtures",
    ActionKind.RETIRE_TEAM: "standings",
    ActionKind.CLOSE_SEASON: "standings",
}
WHERE: dict[str, str] = {MatchKind.STREET: " in the streets", MatchKind.EXHIBITION: " in an exhibition"}


class NewsKind(StrEnum):
    """Each value is the name of its icon."""

    RESULT = "sword"
    DEATH = "skull"
    NEW_TEAM = "gate"
    SCHEDULE = "calendar"
    CORRECTION = "quill"


class NewsItem(NamedTuple):
    at: datetime
    kind: NewsKind
    text: str
    url: str
    reason: str = ""


def news_by_campaign(campaigns: Sequence[Campaign]) -> dict[int, list[NewsItem]]:
    """Each campaign's news, latest first, in one query."""
    slugs = {campaign.pk: campaign.slug for campaign in campaigns}
    news: dict[int, list[NewsItem]] = {pk: [] for pk in slugs}
    results: dict[tuple[int, datetime, str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    arrivals: dict[tuple[int, str], NewsItem] = {}
    for campaign, at, what, slug, text, more in sorted(_rows(list(slugs)), key=lambda row: (row[1], row[4])):
        if what in Outcome.values:
            results[campaign, at, slug, more][what].append(text)
        elif what in DEATHS:
            url = reverse("warrior", args=[slug])
            news[campaign].append(NewsItem(at, NewsKind.DEATH, f"{text}, of {more}, is dead.", url))
        elif what in ARRIVALS:
            # A team that needed approval arrived when it was given.
            text = f"{text} have joined, run by {more}."
            arrivals[campaign, slug] = NewsItem(at, NewsKind.NEW_TEAM, text, reverse("team", args=[slug]))
        else:
            kind = NewsKind.SCHEDULE if what in ROUTE_FOR_ACTION else NewsKind.CORRECTION
            url = reverse(ROUTE_FOR_ACTION.get(what, "campaign_log"), args=[slugs[campaign]])
            news[campaign].append(NewsItem(at, kind, text, url, more or ""))
    for (campaign, _), item in arrivals.items():
        news[campaign].append(item)
    for (campaign, at, slug, match_kind), teams in results.items():
        text = f"{_result(teams)}{WHERE.get(match_kind, '')}."
        news[campaign].append(NewsItem(at, NewsKind.RESULT, text, reverse("match", args=[slug])))
    return {pk: sorted(items, reverse=True)[:MOST_NEWS] for pk, items in news.items()}


def _result(teams: dict[str, list[str]]) -> str:
    if teams[Outcome.WON]:
        return f"{listed(teams[Outcome.WON])} beat {listed(teams[Outcome.LOST])}"
    return f"{listed(teams[Outcome.DREW])} drew"


def _rows(campaigns: list[int]) -> QuerySet[Any, Any]:
    """Rows of a campaign, a time, what happened, a slug to link to, and two pieces of text."""
    since = timezone.now() - NEWS_FOR
    entrants = Entrant.objects.filter(match__campaign__in=campaigns, match__phase=Phase.SETTLED)
    results = entrants.filter(match__ended_in__at__gt=since).values_list(
        "match__campaign", "match__ended_in__at", "outcome", "match__slug", "team__name", "match__kind"
    )
    dead = Warrior.objects.filter(team__campaign__in=campaigns, fate__in=DEATHS)
    deaths = dead.filter(left_in__at__gt=since).values_list(
        "team__campaign", "left_in__at", "fate", "slug", "name", "team__name"
    )
    actions = Action.objects.filter(campaign__in=campaigns, at__gt=since)
    teams = Team.objects.active().filter(campaign__in=campaigns, actions__verb__in=ARRIVALS, actions__at__gt=since)
    arrivals = teams.values_list("campaign", "actions__at", "actions__verb", "slug", "name", "owner__name")
    told = actions.filter(Q(verb__in=list(ROUTE_FOR_ACTION)) | Q(correction__isnull=False)).values_list(
        "campaign", "at", "verb", Value(""), "sentence", "correction__reason"
    )
    return results.order_by().union(deaths.order_by(), arrivals.order_by(), told.order_by(), all=True)
