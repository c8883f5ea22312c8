"""The digest of a night, or of a range of them. `nights.night_of` says which night a time belongs to."""

from collections import Counter
from datetime import date, datetime

from django.db.models import Q

from campaigns.models import Campaign, MatchKind, Team
from campaigns.rules.words import listed
from campaigns.standings import Standings, StandingsRow
from pitfighter.league.graveyard import deaths_in
from pitfighter.league.nights import dates_in_words, time_span_of_nights
from pitfighter.league.recaps.awards import awards_for, biggest_upset
from pitfighter.league.recaps.period import RecapPeriod
from pitfighter.league.recaps.recap import (
    MOST_LISTED,
    Recap,
    match_recap,
    obituaries,
    points_lead_in_words,
    totals_in_words,
)
from wagers.models import price_on

MOST_LEADERS_NAMED = 3


def digest_of_nights(campaign: Campaign, since: date, until: date) -> Recap:
    """Both of these nights are included."""
    start, end = time_span_of_nights(campaign, since, until)
    period = RecapPeriod(
        campaign,
        campaign.matches.filter(Q(fought_at__gte=start, fought_at__lt=end)),
        deaths_in(campaign).filter(Q(died_at__gte=start, died_at__lt=end)),
    )
    story = [totals_in_words(period, "The night saw" if since == until else "These dates saw")]
    season = max((each.match.season for each in period.matches_of_kind(MatchKind.PIT)), default=0)
    table = _table_at(campaign, season, end) if season else []
    if table:
        story.append(_leaders_in_words(table, season))
    return Recap(
        campaign.name,
        dates_in_words(since, until),
        _headline(period),
        story,
        awards=awards_for(period),
        results=[match_recap(each, period) for each in period.fought_matches[-MOST_LISTED:]],
        earlier_results=len(period.fought_matches[:-MOST_LISTED]),
        table_title=f"The Season {season} table",
        table=table[:MOST_LISTED],
        fallen=obituaries(period),
        earlier_deaths=len(period.deaths[:-MOST_LISTED]),
    )


def _headline(period: RecapPeriod) -> str:
    """The best story: a team that won more than any other, an upset, the dearest death, or the last result."""
    wins = Counter(each.winner.team for each in period.matches_of_kind(MatchKind.PIT) if each.winner).most_common(2)
    if wins and wins[0][1] > max([1, *(count for _, count in wins[1:])]):
        team, count = wins[0]
        return f"{team} win {'twice' if count == 2 else f'{count} times'}"
    if (upset := biggest_upset(period)) and upset[0].is_against_the_odds:
        fought, winner = upset
        price = price_on(winner, fought.match)
        return f"{winner} stun {listed(map(str, fought.high_men))} at {price.odds}, paying {price.multiplier_text}"
    if period.deaths:
        dearest = max(reversed(period.deaths), key=lambda death: death.warrior.fee if death.warrior else 0)
        return f"{dearest.warrior} fights no more"
    if counting := [each for each in period.fought_matches if not each.match.is_exhibition]:
        return match_recap(counting[-1], period).headline
    return "All for show" if period.fought_matches else "All quiet at the pits"


def _table_at(campaign: Campaign, season: int, end: datetime) -> list[StandingsRow]:
    """The teams that had fought by then. Equal records share a place, since the ratings have moved on."""
    closed = None if season == campaign.season else campaign.seasons.get(number=season)
    rows = [row for row in Standings(campaign, closed, until=end).unplaced_rows if row.played]
    rows.sort(key=lambda row: (row.sort_key, row.team_id))
    teams = Team.objects.in_bulk([row.team_id for row in rows])
    places: dict[tuple[int, int, int], int] = {}
    for place, row in enumerate(rows, 1):
        row.team, row.place = teams[row.team_id], places.setdefault(row.sort_key, place)
    return rows


def _leaders_in_words(table: list[StandingsRow], season: int) -> str:
    leaders = [row.team.name for row in table if row.place == 1]
    if len(leaders) == 1:
        return f"That left {leaders[0]} top of Season {season} with {points_lead_in_words(table)}."
    names = listed(leaders) if len(leaders) <= MOST_LEADERS_NAMED else f"{len(leaders)} teams"
    return f"That left {names} level at the top of Season {season}, with {points_lead_in_words(table[:1])}."
