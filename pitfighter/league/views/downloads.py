"""Downloads: spreadsheets, the calendar, and plain text to paste."""

import csv
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.models import Campaign, Entrant, Match, Phase
from campaigns.models.match import UNDECIDED
from campaigns.views.pages import Page, attachment_response
from campaigns.views.teams import TeamPage
from pitfighter.league import plain_text
from pitfighter.league.filters import HistoryFilterForm
from pitfighter.league.views.tables import requested_standings
from pitfighter.matches.details import MatchDetails
from wagers.models import FixtureWager, Wager, odds_on

MATCH_LENGTH = timedelta(hours=2)
# A spreadsheet runs a cell that starts with one of these, in either width, as a formula.
FORMULA = tuple("=+-@＝＋－＠\t\r\n")


def csv_response(name: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = attachment_response(f"{name}.csv", "text/csv; charset=utf-8")
    # Without this mark, Excel reads the file in the machine's old code page.
    response.write("\N{ZERO WIDTH NO-BREAK SPACE}")
    # Quoting every text keeps a semicolon in a name from starting a new cell where that is the separator.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    for row in (headings, *rows):
        writer.writerow(f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA) else cell for cell in row)
    return response


def _odds(entrant: Entrant) -> str:
    """The odds as "1 to 5", since a spreadsheet would turn 1-5 into a date."""
    return str(odds_on(entrant)).replace("-", " to ") if entrant.odds_first else ""


def history_csv(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = Page(request, slug=slug).campaign
    matches = HistoryFilterForm(request.GET, campaign=campaign).filter_rows(campaign.matches.all())
    entrants = Entrant.objects.filter(match__in=matches).select_related("team", "player")
    entrants = entrants.prefetch_related(Prefetch("match", Match.objects.all())).order_by("match__number", "pk")
    rows = [_history_row(campaign, each) for each in entrants]
    headings = "Match,Season,Date,Kind,State,Scenario,Venue,Team,Player,Rating,Odds,Result,New rating"
    return csv_response("history", headings.split(","), rows)


def _history_row(campaign: Campaign, entrant: Entrant) -> list[object]:
    match = entrant.match
    when = [match.number, match.season, f"{match.fought_at.astimezone(campaign.zone):%Y-%m-%d %H:%M}"]
    scenario, venue = match.scenario.name if match.scenario else "", match.layout.get("name", "")
    what = [match.get_kind_display(), match.get_phase_display(), scenario, venue]
    who = [entrant.team.name, entrant.player.name, entrant.rating, _odds(entrant)]
    return [*when, *what, *who, entrant.outcome if match.phase == Phase.SETTLED else "", entrant.new_rating]


def standings_csv(request: HttpRequest, slug: str) -> HttpResponse:
    standings, _ = requested_standings(request, Page(request, slug=slug).campaign)
    rows = [
        (e.place, e.team.name, e.team.owner.name, e.played, e.won, e.drew, e.lost, e.points, e.team.rating, e.team.gold)
        for e in standings
    ]
    return csv_response(
        "standings", ["Place", "Team", "Player", "Played", "Won", "Drawn", "Lost", "Points", "Rating", "Gold"], rows
    )


def wagers_csv(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = Page(request, slug=slug).campaign
    wagers = Wager.objects.filter(match__campaign=campaign, match__kind="pit").in_force_with_related()
    early = FixtureWager.objects.filter(purse__campaign=campaign).in_force_with_related()
    rows: list[Sequence[object]] = [
        (
            *(each.match.number, each.bettor.name, each.purse.name, each.backs.team.name, _odds(each.backs)),
            *(each.stake, each.state, each.pays if each.state == "won" else 0, each.profit),
        )
        for each in wagers.order_by("match__number", "pk")
    ]
    # A wager on a fixture has neither a match nor odds yet.
    rows += [("", e.bettor.name, e.purse.name, e.backs.name, "", e.stake, "on a fixture", 0, 0) for e in early]
    headings = ["Match", "Bettor", "Treasury", "Backed", "Odds", "Stake", "Result", "Payout", "Profit"]
    return csv_response("wagers", headings, rows)


def fixtures_ics(request: HttpRequest, slug: str) -> HttpResponse:
    return calendar_response(Page(request, slug=slug).campaign)


def calendar_response(campaign: Campaign) -> HttpResponse:
    # Imported here, so that a server does not hold the library in memory until somebody wants a calendar.
    import icalendar  # noqa: PLC0415

    ical = icalendar.Calendar(
        {"prodid": "-//Pit Fighter//Fixtures//EN", "version": "2.0", "x-wr-calname": campaign.name}
    )
    # RFC 5545, section 3.6: a calendar holds at least one component, even with no events. Its times are in UTC.
    ical.add_component(icalendar.Timezone.from_tzid("UTC"))
    for fixture in campaign.fixtures.unplayed_or_proposed().with_teams():
        event = icalendar.Event({"uid": f"{fixture.slug}@pitfighter", "summary": f"{fixture} ({campaign})"})
        for name, value in {"dtstart": fixture.at, "duration": MATCH_LENGTH, "dtstamp": timezone.now()}.items():
            event.add(name, value)
        ical.add_component(event)
    response = attachment_response("fixtures.ics", "text/calendar; charset=utf-8")
    response.write(ical.to_ical())
    return response


def report_text_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    match = get_object_or_404(page.campaign.matches.exclude(phase__in=UNDECIDED), slug=slug)
    return page.render(
        "league/text.html", {"subject": match, "text": plain_text.match_report_text(MatchDetails(match))}
    )


def roster_text_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, slug=slug)
    return page.render(
        "league/text.html", {"subject": page.team, "text": plain_text.team_roster_text(page.editor.roster)}
    )
