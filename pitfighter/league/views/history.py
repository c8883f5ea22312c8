"""What has happened: the matches, the log, and earlier rosters."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from campaigns.models import Action, Match
from campaigns.roster import roster_as_of
from campaigns.views.pages import EitherGamePage, Page, paged
from pitfighter.corrections.services.undo import annotate_undoable
from pitfighter.league.filters import HistoryFilterForm, LogFilterForm
from pitfighter.league.match_cards import match_cards


def history_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    campaign = page.campaign
    # The template asks for these only if their part of it is not in the cache.
    filters: Any = SimpleLazyObject(lambda: HistoryFilterForm(request.GET, campaign=campaign))
    rows: Any = SimpleLazyObject(lambda: paged(request, filters.filter_rows(campaign.matches.all())))
    context = {"filters": filters, "rows": rows, "matches": lambda: match_cards(campaign, rows.object_list)}
    return page.render("league/history.html", context)


def campaign_log_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = EitherGamePage(request, slug=slug)
    filters = LogFilterForm(request.GET, campaign=page.campaign)
    return _log(page, filters.filter_rows(page.campaign.actions.exclude(sentence="").reverse()), filters=filters)


def match_log_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    match = Match.objects.get(slug=slug)
    return _log(page, match.actions.reverse(), match=match)


def _log(page: Page, actions: QuerySet[Action], **context: object) -> HttpResponse:
    actions = actions.select_related("actor", "match", "correction").defer("match__layout").prefetch_related("answers")
    may_undo = page.member.is_organiser and not page.archived
    rows = paged(page.request, annotate_undoable(actions) if may_undo else actions)
    return page.render("league/log.html", {"actions": rows, **context})


def past_roster_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, teams__slug=slug)
    team = page.campaign.teams.select_related("owner").get(slug=slug)
    begun, number = page.campaign.matches.exclude(rated_in=None), page.query_param("match")
    own_matches = list(begun.filter(entrants__team=team).defer("layout").order_by("-number"))
    match = next((each for each in own_matches if number in ("", str(each.number))), None)
    if not match and number.isascii() and number.isdigit() and len(number) < 8:
        match = begun.filter(number=number).first()
    context = {"team": team, "number": number, "match": match, "own_matches": own_matches}
    if match and match.rated_in_id and (ledger := team.ledger.filter(action__lte=match.rated_in_id)):
        team.gold = sum(entry.amount for entry in ledger)
        context["roster"] = roster_as_of(team, match.rulebook, match.rated_in_id)
    return page.render("league/past_roster.html", context)
