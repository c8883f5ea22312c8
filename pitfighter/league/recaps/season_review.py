"""The review of a season: one that has closed, or the one under way, so far."""

from collections import Counter, defaultdict

from campaigns.models import Campaign, MatchKind, Outcome, Season
from campaigns.models.campaign import LeaguePoints
from campaigns.rules.words import counted, listed
from campaigns.standings import Standings, StandingsRow
from pitfighter.league.graveyard import deaths_in
from pitfighter.league.nights import dates_in_words
from pitfighter.league.recaps.awards import awards_for
from pitfighter.league.recaps.period import FoughtMatch, RecapPeriod
from pitfighter.league.recaps.recap import MOST_LISTED, Recap, obituaries, points_lead_in_words, totals_in_words


def season_review(campaign: Campaign, season: Season | None) -> Recap:
    standings = Standings(campaign, season)
    name, number = f"Season {standings.number}", standings.number
    period = RecapPeriod(campaign, campaign.matches.filter(season=number), deaths_in(campaign, number))
    table = standings[:MOST_LISTED]
    # As for the title, a team that has not fought leads nobody.
    contenders = [row for row in table if row.played]
    story = []
    if contenders:
        headline = f"{contenders[0].team} {'are the champions' if season else 'lead the way'}"
        story.append(
            f"{_leader_in_words(contenders, season)} {_race_in_words(period, contenders[0], season or campaign)}"
        )
    else:
        headline = "A season with no champion" if season else "All to fight for"
    if period.fought_matches or period.deaths:
        story.append(totals_in_words(period, _opening(period, is_over=bool(season))))
    return Recap(
        campaign.name,
        f"{name} in review" if season else f"{name} so far",
        headline,
        [each.strip() for each in story] or [f"No result stands in {name}{'' if season else ' yet'}."],
        champion=season.champion if season else None,
        awards=awards_for(period),
        table_title="The final table" if season else "The table",
        table=table if contenders else [],
        fallen=obituaries(period),
        earlier_deaths=len(period.deaths[:-MOST_LISTED]),
    )


def _opening(period: RecapPeriod, *, is_over: bool) -> str:
    saw = "saw" if is_over else "has seen"
    if not period.fought_matches:
        return f"The season {saw}"
    nights = sorted({each.night for each in period.fought_matches})
    return f"Over {counted(len(nights), 'night')}, {dates_in_words(nights[0], nights[-1])}, the season {saw}"


def _leader_in_words(table: list[StandingsRow], season: Season | None) -> str:
    top = table[0]
    results = {"won": top.won, "drew": top.drew, "lost": top.lost}
    if not season:
        results = {"have won": top.won, "drawn": top.drew, "lost": top.lost}
    record = listed(f"{verb} {count or 'none'}" for verb, count in results.items())
    stand = f"took {season}" if season else "are top"
    return f"{top.team}, under {top.team.owner}, {stand} with {points_lead_in_words(table)}. In the pit they {record}."


def _race_in_words(period: RecapPeriod, top: StandingsRow, scoring: LeaguePoints) -> str:
    """Since when the leader has had the best record alone. Nothing, if another team has as good a one."""
    records: dict[int, Counter[str]] = defaultdict(Counter)
    keys: dict[int, tuple[int, int, int]] = {}
    since: FoughtMatch | None = None
    for fought in (fights := period.matches_of_kind(MatchKind.PIT)):
        for entrant in fought.entrants:
            records[entrant.team_id][entrant.outcome] += 1
            won, drew, lost = (records[entrant.team_id][outcome] for outcome in Outcome)
            keys[entrant.team_id] = StandingsRow(
                entrant.team_id, won, drew, lost, scoring.points(won, drew, lost)
            ).sort_key
        best = min(keys.values())
        is_alone = [team for team, key in keys.items() if key == best] == [top.team_id]
        since = (since or fought) if is_alone else None
    if since is None or len(fights) == 1:
        return ""
    if since is fights[0]:
        return "They led from the first fight on."
    if since is fights[-1]:
        return f"Only the last fight, {since.match}, put them in front."
    return f"{since.match} put them in front, and they stayed there."
