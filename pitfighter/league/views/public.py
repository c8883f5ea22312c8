"""What anyone with a campaign's public link can read. These pages take no forms and show no account."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns.models import Campaign, Post, PostKind, Team
from campaigns.models.match import UNDECIDED
from campaigns.roster import load_roster
from campaigns.views.photos import public_image
from pitfighter.league.public_fields import published
from pitfighter.league.views.downloads import calendar_response
from pitfighter.league.views.history import match_list_context
from pitfighter.league.views.tables import standings_context
from pitfighter.matches.details import MatchDetails


@login_not_required
@require_safe
def standings(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign_at(token)
    return _render(request, campaign, "league/standings.html", standings_context(request, campaign))


@login_not_required
@require_safe
def results(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign_at(token)
    matches = match_list_context(request, campaign, campaign.matches.exclude(phase__in=UNDECIDED), public=token)
    return _render(request, campaign, "league/history.html", matches)


@login_not_required
@require_safe
def report(request: HttpRequest, token: str, slug: str) -> HttpResponse:
    campaign = _campaign_at(token)
    match = get_object_or_404(campaign.matches.exclude(phase__in=UNDECIDED).select_related("ended_in"), slug=slug)
    accounts = Post.objects.about(match, PostKind.ACCOUNT).filter(is_public=True)
    context = {"match": match, "details": MatchDetails(match), "accounts": accounts}
    return _render(request, campaign, "matches/report.html", context)


@login_not_required
@require_safe
def roster(request: HttpRequest, token: str, slug: str) -> HttpResponse:
    campaign = _campaign_at(token)
    teams = campaign.teams.exclude(status=Team.Status.DECLINED).select_related("owner").with_gold()
    team = get_object_or_404(teams, slug=slug)
    context = {"team": team, "roster": load_roster(team, campaign.rules), "stories": Post.objects.public_stories(team)}
    return _render(request, campaign, "league/past_roster.html", context)


@login_not_required
@require_safe
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    return calendar_response(_campaign_at(token))


@login_not_required
@require_safe
def photo(request: HttpRequest, token: str, slug: str, size: str) -> HttpResponse:
    return public_image(request, _campaign_at(token).photos.all(), slug, size)


def _campaign_at(token: str) -> Campaign:
    return get_object_or_404(Campaign.objects.visible(), public_token=token)


def _render(request: HttpRequest, campaign: Campaign, template: str, context: dict[str, Any]) -> HttpResponse:
    with timezone.override(campaign.zone):
        shown = published({"campaign": campaign, **context})
        response = render(request, template, {"public": campaign.public_token, **shown})
    response["X-Robots-Tag"] = "noindex"
    return response
