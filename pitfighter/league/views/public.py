"""What anyone with a campaign's public link can read. These pages take no forms and show no account."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.utils import timezone
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from campaigns.middleware import stop_if_unchanged
from campaigns.models import AppFight, Campaign, Game, Post, PostKind, Team
from campaigns.models.match import UNDECIDED
from campaigns.roster import load_roster
from campaigns.views.pages import paged, shareable_url
from campaigns.views.photos import public_image_response
from pitfighter.league.match_cards import match_cards
from pitfighter.league.public import link_previews
from pitfighter.league.public.fields import public_fields_only
from pitfighter.league.views.downloads import calendar_response
from pitfighter.league.views.recaps import digest_context, season_review_context
from pitfighter.league.views.tables import charts_context, graveyard_context, honours_context, standings_context
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.views.replay import replay_context
from pitfighter.tournaments.models import Tournament
from pitfighter.tournaments.spectators import current_tournament, scoreboard
from wagers.book import Book


@login_not_required
@require_safe
def public_front_page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign.objects.visible(), public_token=token)
    if campaign.game == Game.FIFTH:
        return _render_tournament(request, campaign, current_tournament(campaign))
    return _render(
        request,
        campaign,
        "league/standings.html",
        standings_context(request, campaign),
        link_previews.describe_standings,
    )


@login_not_required
@require_safe
def public_results_page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign_at(token)
    rows: Any = paged(request, campaign.matches.exclude(phase__in=UNDECIDED))
    context = {"rows": rows, "matches": lambda: match_cards(campaign, rows.object_list, public=token)}
    return _render(request, campaign, "league/history.html", context, link_previews.describe_results)


@login_not_required
@require_safe
def public_report_page(request: HttpRequest, token: str, slug: str) -> HttpResponse:
    campaign = _campaign_at(token)
    match = get_object_or_404(campaign.matches.exclude(phase__in=UNDECIDED).select_related("ended_in"), slug=slug)
    accounts = Post.objects.about(match, PostKind.ACCOUNT).filter(is_public=True)
    context = {"match": match, "details": MatchDetails(match), "accounts": accounts}
    return _render(request, campaign, "matches/report.html", context, link_previews.describe_report)


@login_not_required
@require_safe
def public_replay_page(request: HttpRequest, token: str, slug: str) -> HttpResponse:
    campaign = _campaign_at(token)
    match = get_object_or_404(campaign.matches.exclude(phase__in=UNDECIDED), slug=slug)
    context = replay_context(request, Book(match), get_object_or_404(AppFight.objects.fought(), match=match))
    return _render(request, campaign, "matches/replay/page.html", context, link_previews.describe_replay)


@login_not_required
@require_safe
def public_roster_page(request: HttpRequest, token: str, slug: str) -> HttpResponse:
    campaign = _campaign_at(token)
    teams = campaign.teams.exclude(status=Team.Status.DECLINED).select_related("owner").with_gold()
    team = get_object_or_404(teams, slug=slug)
    context = {"team": team, "roster": load_roster(team, campaign.rules), "stories": Post.objects.public_stories(team)}
    return _render(request, campaign, "league/past_roster.html", context, link_previews.describe_roster)


@login_not_required
@require_safe
def public_charts_page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign_at(token)
    return _render(
        request, campaign, "league/charts.html", charts_context(request, campaign), link_previews.describe_charts
    )


@login_not_required
@require_safe
def public_honours_page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign_at(token)
    return _render(
        request, campaign, "league/honours.html", honours_context(request, campaign), link_previews.describe_honours
    )


@login_not_required
@require_safe
def public_graveyard_page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign_at(token)
    return _render(
        request,
        campaign,
        "league/graveyard.html",
        graveyard_context(request, campaign),
        link_previews.describe_graveyard,
    )


@login_not_required
@require_safe
def public_digest_page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign_at(token)
    return _render(
        request, campaign, "league/digest.html", digest_context(request, campaign), link_previews.describe_recap
    )


@login_not_required
@require_safe
def public_review_page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign_at(token)
    return _render(
        request, campaign, "league/review.html", season_review_context(request, campaign), link_previews.describe_recap
    )


@login_not_required
@require_safe
def public_fixtures_page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign_at(token)
    context = {"fixtures": paged(request, campaign.fixtures.unplayed_or_proposed().with_teams()), "now": timezone.now()}
    return _render(request, campaign, "league/public_fixtures.html", context, link_previews.describe_fixtures)


@login_not_required
@require_safe
def public_fixtures_ics(request: HttpRequest, token: str) -> HttpResponse:
    return calendar_response(_campaign_at(token))


@login_not_required
@require_safe
def public_photo_view(request: HttpRequest, token: str, slug: str, size: str) -> HttpResponse:
    return public_image_response(request, _campaign_at(token).photos.all(), slug, size)


@login_not_required
@require_safe
def public_tournament_page(request: HttpRequest, token: str, slug: str) -> HttpResponse:
    campaign = _campaign_at(token, Game.FIFTH)
    return _render_tournament(request, campaign, get_object_or_404(campaign.tournaments, slug=slug))


def _render_tournament(request: HttpRequest, campaign: Campaign, shown: Tournament | None) -> HttpResponse:
    stop_if_unchanged(request, campaign.revision)
    context = {
        "board": scoreboard(shown) if shown else None,
        "others": paged(request, campaign.tournaments.exclude(pk=shown.pk)) if shown else None,
        "revision": campaign.revision,
    }
    return _render(request, campaign, "tournaments/public.html", context, link_previews.describe_tournament)


def _campaign_at(token: str, game: Game = Game.MORDHEIM) -> Campaign:
    return get_object_or_404(Campaign.objects.visible(), public_token=token, game=game)


def _render(
    request: HttpRequest, campaign: Campaign, template: str, context: dict[str, Any], describe: link_previews.Describe
) -> HttpResponse:
    with timezone.override(campaign.zone):
        title, description = describe(public_fields_only(context))
    link_preview = {
        "title": f"{title} · {campaign.name}",
        "description": Truncator(description).chars(link_previews.LONGEST_DESCRIPTION),
        "url": shareable_url(request, request.get_full_path()),
        "image": shareable_url(request, static("link-preview.png")),
    }
    shown = context | {"public": campaign.public_token, "link_preview": link_preview}
    return render_with_public_fields(request, campaign, template, shown)


def render_with_public_fields(
    request: HttpRequest, campaign: Campaign, template: str, context: dict[str, Any]
) -> HttpResponse:
    with timezone.override(campaign.zone):
        response = render(
            request, template, public_fields_only({"campaign": campaign, "game": campaign.game, **context})
        )
    response["X-Robots-Tag"] = "noindex"
    return response
