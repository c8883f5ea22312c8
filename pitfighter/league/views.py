"""The pages that look across a campaign."""

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaigns.models import Campaign, Entrant, Match, MatchKind, Member
from campaigns.models.match import UNDECIDED
from campaigns.views.pages import Page, go, paged
from pitfighter.accounts.models import User
from pitfighter.league import sample
from pitfighter.league.standings import standings
from pitfighter.league.waiting import calls_on, dice_due
from wagers.models import Wager

RECENT = 5
MATCHES_WHILE_YOU_WAIT = 8


def home(request: HttpRequest) -> HttpResponse:
    seats = list(Member.objects.filter(user=request.user.pk).select_related("campaign").order_by("-pk"))
    has_sample = any(seat.campaign.is_sample for seat in seats)
    return render(
        request,
        "league/home.html",
        {"seats": seats, "calls": [*calls_on(seats), *dice_due(seats)], "has_sample": has_sample},
    )


@require_POST
def sample_league(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    campaign = Campaign.objects.filter(is_sample=True, members__user=request.user).first()
    return go(request, campaign or sample.build(request.user, [None] * sample.TEAMS, matches=MATCHES_WHILE_YOU_WAIT))


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    if page.unchanged:
        return page.no_content()
    teams = list(standings(page.campaign))
    newest_finished = page.campaign.matches.exclude(phase__in=UNDECIDED).values("pk")[:RECENT]
    matches = list(
        _bills(page.campaign.matches.filter(phase__in=UNDECIDED) | Match.objects.filter(pk__in=newest_finished))
    )
    context = {
        "calls": calls_on([page.member]),
        "teams": [team for team in teams if not team.is_gang],
        "gangs": [team for team in teams if team.is_gang],
        "own_teams": [team for team in teams if team.owner_id == page.member.pk and team.status != "retired"],
        "can_match": len({team.owner_id for team in teams if team.is_active}) > 1,
        "running": [match for match in matches if match.is_undecided],
        "finished": [match for match in matches if not match.is_undecided],
    }
    return page.render("league/campaign.html", context)


def history(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    if page.unchanged:
        return page.no_content()
    return page.render("league/history.html", {"matches": paged(request, _bills(page.campaign.matches.all()))})


def wagers(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    seats = page.campaign.members.all()
    seat = get_object_or_404(seats, slug=page.chosen("by") or page.member.slug)
    placed = list(Wager.objects.filter(bettor=seat, match__kind=MatchKind.PIT).in_full().order_by("-match__number"))
    context = {
        "seat": seat,
        "seats": seats,
        "wagers": paged(request, placed),
        "staked": sum(wager.stake for wager in placed if wager.state != "refunded"),
        "profit": sum(wager.profit for wager in placed),
    }
    return page.render("league/wagers.html", context)


def _bills(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(Prefetch("entrants", Entrant.objects.select_related("team")))
