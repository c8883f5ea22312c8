"""A TV that has the campaign's TV link. It needs no login, so it is given only the public fields."""

from datetime import date
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.middleware import stop_if_unchanged
from campaigns.models import Campaign, Entrant, Game, MatchKind, Phase
from campaigns.standings import Standings
from campaigns.views.photos import public_image_response
from pitfighter.league.nights import night_of, time_span_of_nights
from pitfighter.league.public.tv_match import match_on_tv
from pitfighter.league.views.public import render_with_public_fields
from pitfighter.matches.services import app_fights
from pitfighter.matches.views.tv import tv_context
from pitfighter.tournaments.spectators import current_tournament, scoreboard

# What fits on the screen between matches.
MOST_FIXTURES, MOST_RESULTS, MOST_TEAMS = 5, 4, 12


@login_not_required
@require_safe
def campaign_tv_page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.visible().filter(tv_token=token).first()
    if campaign is None:
        # A poll's 404 would leave the last match on the screen.
        is_poll = "HX-Request" in request.headers
        return HttpResponseClientRefresh() if is_poll else render(request, "league/tv_ended.html", status=404)
    if campaign.game == Game.FIFTH:
        return _tournament_tv(request, campaign)
    match, tonight = match_on_tv(campaign), night_of(campaign, timezone.now())
    # Time alone moves it on from a result, so it polls, where an event stream would tell it only of changes.
    revision = f"{campaign.revision}-{match.number if match else tonight}"
    stop_if_unchanged(request, revision)
    if match and app_fights.advance_if_overdue(match):
        return campaign_tv_page(request, token)
    context = tv_context(request, match, with_the_log=False) if match else _between_matches(campaign, tonight)
    template = "matches/tv.html" if match else "league/tv.html"
    return render_with_public_fields(request, campaign, template, context | {"tv_link": token, "revision": revision})


@login_not_required
@require_safe
def tv_photo_view(request: HttpRequest, token: str, slug: str, size: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign.objects.visible(), tv_token=token)
    return public_image_response(request, campaign.photos.all(), slug, size)


def _tournament_tv(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    stop_if_unchanged(request, campaign.revision)
    tournament = current_tournament(campaign)
    board = scoreboard(tournament, for_tv=True) if tournament else None
    context = {"board": board, "tv_link": campaign.tv_token, "revision": campaign.revision}
    return render_with_public_fields(request, campaign, "tournaments/tv.html", context)


def _between_matches(campaign: Campaign, tonight: date) -> dict[str, Any]:
    start, _ = time_span_of_nights(campaign, tonight, tonight)
    latest = campaign.matches.filter(phase=Phase.SETTLED).exclude(kind=MatchKind.EXHIBITION).order_by("-ended_in")
    entrants = Entrant.objects.filter(match__in=latest.values("pk")[:MOST_RESULTS]).select_related("match", "team")
    return {
        "fixtures": campaign.fixtures.unplayed_or_proposed().filter(at__gte=start).with_teams()[:MOST_FIXTURES],
        "entrants": entrants.order_by("-match__ended_in", "pk"),
        "table": Standings(campaign)[:MOST_TEAMS],
    }
