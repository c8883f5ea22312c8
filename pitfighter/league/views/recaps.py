"""The digest and the season review."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.standings import Standings
from campaigns.views.pages import Page, paged
from pitfighter.league.filters import DigestDatesForm
from pitfighter.league.nights import night_of, nights_played
from pitfighter.league.recaps.digest import digest_of_nights
from pitfighter.league.recaps.season_review import season_review
from pitfighter.league.views.tables import closed_seasons_context


def digest_context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    """With no dates it is the latest night's. With one, it runs from the first night played, or to the latest."""
    dates, nights = DigestDatesForm(request.GET), nights_played(campaign)
    context: dict[str, Any] = {
        "nights": paged(request, nights),
        "date_problems": dates.problems,
        "typed": dates.typed_values,
    }
    if not dates.is_valid():
        return context
    played = [night for night, _ in nights] or [night_of(campaign, timezone.now())]
    since = dates.cleaned_data["since"]
    until = dates.cleaned_data["until"] or max(played[0], since or played[0])
    since = since or (min(played[-1], until) if dates.cleaned_data["until"] else until)
    if nights or dates.has_changed():
        context |= {"recap": digest_of_nights(campaign, since, until), "since": since, "until": until}
    return context


def digest_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    return page.render("league/digest.html", digest_context(request, page.campaign))


def season_review_context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    """With no season it is the one under way, or until that has a result, the one before."""
    context = closed_seasons_context(request, campaign)
    if "season" not in request.GET and context["seasons"] and not Standings(campaign).counted_entrants.exists():
        context["season"] = context["seasons"][0]
    return context | {"recap": season_review(campaign, context["season"])}


def season_review_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    return page.render("league/review.html", season_review_context(request, page.campaign))
