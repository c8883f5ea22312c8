"""The league's tables and charts."""

from collections.abc import Collection
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, MatchKind
from campaigns.models.ruleset import load_pinned_core_rules
from campaigns.standings import SORTS, Standings
from campaigns.views.pages import Page, paged, query_param
from pitfighter.league import charts, honours
from pitfighter.league.bettors import BETTOR_SORTS, bettor_totals, with_best_upsets
from pitfighter.league.graveyard import deaths_in
from wagers.models import Wager


def closed_seasons_context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    """The closed seasons, and the one of them that was asked for, if any."""
    seasons = list(campaign.seasons.select_related("champion"))
    season = next((each for each in seasons if str(each.number) == query_param(request, "season")), None)
    return {"seasons": seasons, "season": season}


def requested_standings(request: HttpRequest, campaign: Campaign) -> tuple[Standings, dict[str, Any]]:
    context = closed_seasons_context(request, campaign)
    return Standings(campaign, context["season"], _one_of(request, "sort", SORTS)), context


def standings_context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    standings, context = requested_standings(request, campaign)
    lines = paged(request, standings)
    standings.add_recent_results(lines)
    rivals = campaign.teams.with_a_roster().order_by("name")
    if rival := query_param(request, "against") and rivals.filter(slug=query_param(request, "against")).first():
        standings.add_head_to_head(lines, rival)
    choices = rivals.values_list("slug", "name")
    return context | {"standings": standings, "lines": lines, "rival": rival, "rivals": choices, "sort": standings.sort}


def standings_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    return page.render("league/standings.html", standings_context(request, page.campaign))


def season_filter_context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    """The context for the row of seasons. With none picked, a page counts them all."""
    numbers = range(1, campaign.season + 1)
    picked = next((number for number in numbers if str(number) == query_param(request, "season")), None)
    return {"season_numbers": numbers, "season_number": picked}


def honours_context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    seasons, honour = season_filter_context(request, campaign), _one_of(request, "for", honours.HONOURS)
    rows = paged(request, honours.honour_roll(campaign, honour, honours.season_condition(seasons["season_number"])))
    return seasons | {
        "rows": rows,
        "warriors": honours.load_warriors_with_scores(rows),
        "honour": honour,
        "honours": honours.HONOURS,
    }


def honours_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    return page.render("league/honours.html", honours_context(request, page.campaign))


def graveyard_context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    seasons = season_filter_context(request, campaign)
    return seasons | {"rows": paged(request, deaths_in(campaign, seasons["season_number"]))}


def graveyard_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    return page.render("league/graveyard.html", graveyard_context(request, page.campaign))


def bettors_page(request: HttpRequest, slug: str) -> HttpResponse:
    page, sort = Page(request, slug=slug), _one_of(request, "sort", BETTOR_SORTS)
    seasons = season_filter_context(request, page.campaign)
    within = honours.season_condition(seasons["season_number"])
    rows = paged(request, bettor_totals(page.campaign, sort, within))
    context = {"rows": rows, "bettors": with_best_upsets(page.campaign, rows, within), "sort": sort}
    return page.render("league/bettors.html", seasons | context)


def wagers_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    seat = get_object_or_404(page.campaign.members, slug=page.query_param("by") or page.member.slug)
    placed = (
        Wager.objects.filter(bettor=seat, match__kind=MatchKind.PIT).in_force_with_related().order_by("-match__number")
    )
    totals = bettor_totals(page.campaign, "profit").filter(bettor=seat).first()
    early = seat.fixture_wagers.in_force_with_related().order_by("fixture__at", "pk")
    rows = paged(request, placed)
    load_pinned_core_rules(wager.match.pinned_id for wager in rows)
    context = {"seat": seat, "wagers": rows, "totals": totals, "early": early}
    return page.render("league/wagers.html", context)


def charts_context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    rostered = campaign.teams.with_a_roster()
    choices, asked = list(rostered.order_by("name").values_list("slug", "name")), request.GET.getlist("teams")
    if slugs := [slug for slug, _ in choices if slug in asked]:
        teams = list(rostered.filter(slug__in=slugs[: charts.MOST_TEAMS]).with_gold().with_rating())
    else:
        teams = [line.team for line in Standings(campaign)[: charts.MOST_TEAMS]]
    snapshots = charts.team_snapshots(teams)
    drawn = [("Rating", "rating"), ("Gold", "gold")] if len(snapshots) > len(teams) else []
    return {
        "teams": teams,
        "choices": choices,
        "shown": [team.slug for team in teams],
        "too_many": len(slugs) > charts.MOST_TEAMS,
        "most": charts.MOST_TEAMS,
        "charts": [(title, charts.line_chart(snapshots, figure)) for title, figure in drawn],
        "snapshots": paged(request, snapshots[::-1]),
    }


def charts_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    context = charts_context(request, page.campaign)
    # These come from the ledgers, which the public link does not show.
    return page.render("league/charts.html", context | {"sources": charts.gold_by_reason(context["teams"])})


def _one_of(request: HttpRequest, name: str, choices: Collection[str]) -> str:
    return query_param(request, name) if query_param(request, name) in choices else next(iter(choices))
