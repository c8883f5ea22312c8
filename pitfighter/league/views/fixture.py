"""A fixture's own page, where wagers are taken until its match's book opens."""

from dataclasses import asdict
from typing import Any

from django.db.models import Exists, F, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from campaigns.forms.base import PageForm
from campaigns.forms.people import PickSeatForm
from campaigns.models import Entrant, Fixture, Phase, Team
from campaigns.roster import load_rosters
from campaigns.services.fixtures import accept_fixture
from campaigns.views.pages import Page, redirect_or_redraw, wants_fragment
from campaigns.views.posts import add_comment_handler, comments_and_accounts_context
from pitfighter.league.forms import AcceptFixtureForm
from pitfighter.league.nights import night_of
from pitfighter.matches.arena_plan import arena_plan_context
from pitfighter.matches.form_guide import FormGuide
from pitfighter.matches.services.proposals import propose_fixture
from pitfighter.matches.usual_arena import usual_arena
from pitfighter.tipster.fixture_tips import ask_for_tip_if_stale, fixture_rulebook, latest_tip
from wagers.fixture_book import FixtureBook
from wagers.fixture_services import place_fixture_wager, withdraw_fixture_wager
from wagers.forms import FixtureWagerForm
from wagers.odds import odds_under_house_rules
from wagers.payouts import Price
from wagers.tips import Tip
from wagers.views.bet_slip import fixture_slip_context


def fixture_page(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        return _listed_fixture(request, slug)
    except Http404:
        if Fixture.objects.filter(slug=slug).exists():
            raise
    # A page that is already open is redrawn as this one, which keeps what was being typed. htmx draws no 404.
    status = 422 if request.method == "POST" else 200 if "Seen-Revision" in request.headers else 404
    return render(request, "league/fixture_dropped.html", status=status)


def _listed_fixture(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, fixtures__slug=slug)
    fixture = get_object_or_404(Fixture.objects.select_related("match"), slug=slug)
    page.on(
        "wager",
        FixtureWagerForm,
        lambda f: place_fixture_wager(f.actor, fixture=fixture, purse=f.purse, backs=f.backs, stake=f.stake),
    )
    page.on("withdraw", PickSeatForm, lambda f: withdraw_fixture_wager(f.actor, fixture=fixture, seat=f.seat))
    page.on_quietly("propose", PageForm, lambda f: propose_fixture(f.actor, fixture=fixture))
    page.on("accept", AcceptFixtureForm, lambda f: accept_fixture(f.actor, fixture=fixture, team=f.team, on=f.on))
    add_comment_handler(page, fixture)
    is_proposal = request.POST.get("do") == "propose"
    if action := page.submit():
        return page.redirect(action.match if is_proposal else fixture)
    if is_proposal:
        # Both owners may have tapped at once. The slower one goes on to accept the other's match.
        fixture = get_object_or_404(Fixture.objects.select_related("match"), slug=slug)
    teams = Team.objects.filter(fixture_teams__fixture=fixture).alias(place=F("fixture_teams__pk")).order_by("place")
    if fixture.opens_at:
        is_busy = Exists(Entrant.objects.unfinished().filter(team=OuterRef("pk")))
        accepted = Exists(fixture.fixture_teams.filter(team=OuterRef("pk"), accepted=True))
        teams = teams.annotate(has_accepted=accepted, is_busy=is_busy)
    book = FixtureBook(page.campaign, fixture, list(teams.select_related("owner").with_rating()))
    if book.match and (is_proposal or _has_moved_to_the_match(page, book)):
        return redirect_or_redraw(request, book.match)
    context = {"fixture": fixture, "book": book} | ({} if book.why_closed else _betting_context(page, book))
    if wants_fragment(request, "payout"):
        return page.render("wagers/bet_slip.html#payout", context)
    if not (book.match and book.why_closed):
        context["rosters"] = rosters = load_rosters(book.teams, fixture_rulebook(book)).values()
        context["tip_is_coming"] = ask_for_tip_if_stale(book, rosters)
    return page.render("league/fixture.html", context | comments_and_accounts_context(page, fixture))


def _has_moved_to_the_match(page: Page, book: FixtureBook) -> bool:
    """Whether this is a poll from a phone that the match now needs: an owner's to accept, or anybody's to bet.

    One with a comment or a stake half typed stays, and is given a link.
    """
    if "Unsent-Text" in page.request.headers:
        return False
    seen, phase = page.request.headers.get("Seen-Phase"), book.match and book.match.phase
    if phase == Phase.ARENA:
        return seen == "" and bool(book.team_of(page.member.pk))
    return phase == Phase.BOOK and seen in ("", Phase.ARENA)


def _proposal_context(page: Page, fixture: Fixture) -> dict[str, Any]:
    arena = usual_arena(page.campaign)
    return {
        "usual": {"arena_plan": arena_plan_context(arena, []), "layout": asdict(arena)},
        "is_due": night_of(page.campaign, fixture.at) <= night_of(page.campaign, timezone.now()),
    }


def _betting_context(page: Page, book: FixtureBook) -> dict[str, Any]:
    guide, house, latest = FormGuide(None, book.teams), book.house_rules, latest_tip(book)
    prices, top_rating = _todays_prices(book, latest), max(team.rating for team in book.teams)
    tip = latest if house.tipster else None
    sides = [
        {
            "team": team,
            "price": (price := prices.get(team)),
            "tip": tip and price and tip.for_team(team.slug, price),
            "high_man": team.rating == top_rating,
            "recent_form": guide.recent_form(team.pk),
            "wagers": [(wager, price and price.payout(wager.stake)) for wager in book.wagers if wager.backs == team],
        }
        for team in book.teams
    ]
    context = {"sides": sides, "guide": guide, "early": True, "tip": tip, "own_team": book.team_of(page.member.pk)}
    if page.archived:
        return context
    if not book.match and (page.member.is_organiser or book.team_of(page.member.pk)):
        context |= _proposal_context(page, book.fixture)
    return context | _slip_context(page, book, prices, tip)


def _todays_prices(book: FixtureBook, tip: Tip | None) -> dict[Team, Price]:
    """A fair bookmaker has none until there is a tip."""
    if book.house_rules.fair_odds and not tip:
        return {}
    wins = [tip.wins[team.slug] for team in book.teams] if tip else []
    odds = odds_under_house_rules(book.house_rules, [team.rating for team in book.teams], wins)
    return {team: Price(each.odds, book.house_rules.stake_on_top) for team, each in zip(book.teams, odds, strict=True)}


def _slip_context(page: Page, book: FixtureBook, prices: dict[Team, Price], tip: Tip | None) -> dict[str, Any]:
    """The slip for the visitor's own seat or, as an organiser, for the one that they have picked."""
    teams = page.campaign.teams.active().filter(owner__is_house=False).select_related("owner").with_gold()
    purses = list(teams if page.member.is_organiser else teams.filter(owner=page.member))
    seats = {page.member.slug: page.member} | {team.owner.slug: team.owner for team in purses}
    seat = seats.pop(page.query_param("for") or page.member.slug, None)
    if seat is None:
        raise Http404
    slip = fixture_slip_context(page, book, prices, tip, seat, [team for team in purses if team.owner_id == seat.pk])
    return slip | {"seat": seat, "bettors": [each for each in seats.values() if each != page.member]}
