"""A digest or a season review as it is read, on its page or as text, and the sentences that the two share."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from campaigns.models import Entrant, Match, MatchKind, Team, Warrior
from campaigns.rules.words import counted, figure, gc, listed
from campaigns.standings import StandingsRow
from pitfighter.league.plain_text import join_paragraphs
from pitfighter.league.recaps.awards import Award
from pitfighter.league.recaps.period import FoughtMatch, RecapPeriod
from pitfighter.matches.result_words import result_headline, who_beat_whom
from wagers.models import price_on

# The most results, graves and rows of the table that are listed. The sentences and awards count them all.
MOST_LISTED = 24


@dataclass(frozen=True)
class MatchRecap:
    match: Match
    night: date
    entrants: Sequence[Entrant]
    headline: str
    story: str


@dataclass(frozen=True)
class Obituary:
    warrior: Warrior
    team: Team
    sentence: str


@dataclass(frozen=True)
class Recap:
    campaign_name: str
    # The night, the dates or the season.
    subject: str
    headline: str
    story: Sequence[str]
    champion: Team | None = None
    awards: Sequence[Award] = ()
    results: Sequence[MatchRecap] = ()
    earlier_results: int = 0
    table_title: str = ""
    table: Sequence[StandingsRow] = ()
    fallen: Sequence[Obituary] = ()
    earlier_deaths: int = 0

    @property
    def text(self) -> str:
        results = [f"• {each.match}: {each.story}" for each in self.results]
        fallen = [f"• {each.warrior}: {each.sentence}" for each in self.fallen]
        if self.earlier_results:
            results.append(f"And {self.earlier_results} before those.")
        if self.earlier_deaths:
            fallen.append(f"And {self.earlier_deaths} before them.")
        sections = {
            "Results": results,
            self.table_title: [
                f"{row.place}. {row.team}, {_points(row.points)} (W{row.won} D{row.drew} L{row.lost})"
                for row in self.table
            ],
            "Awards": [f"• {each.title} ({each.figure}): {each.sentence}" for each in self.awards],
            "The fallen": fallen,
        }
        opening = [[f"{self.campaign_name}, {self.subject}", self.headline], *([each] for each in self.story)]
        return join_paragraphs([*opening, *([title, *lines] for title, lines in sections.items() if lines)])


def totals_in_words(period: RecapPeriod, opening: str) -> str:
    """How much was fought, staked and lost. `opening` is such as "The night saw"."""
    counts = {kind: len(period.matches_of_kind(kind)) for kind in MatchKind}
    fought = [counted(count, kind.label.lower()) for kind, count in counts.items() if count]
    sentences = [f"{opening} {listed(fought) or 'no matches'}."]
    if wagers := period.wagers:
        staked, paid = gc(sum(each.stake for each in wagers)), gc(sum(each.paid for each in wagers))
        sentences.append(f"The crowd staked {staked} in {counted(len(wagers), 'wager')}, and took home {paid}.")
    if period.deaths:
        sentences.append(f"The gravedigger buried {counted(len(period.deaths), 'warrior')}.")
    elif counts[MatchKind.PIT] or counts[MatchKind.STREET]:
        sentences.append("Nobody died.")
    return " ".join(sentences)


def points_lead_in_words(table: Sequence[StandingsRow]) -> str:
    """Such as "9 points, 3 clear of Blue"."""
    first, *rest = table
    if not rest:
        return _points(first.points)
    gap = first.points - rest[0].points
    margin = f"{gap} clear of {rest[0].team}" if gap else f"ahead of {rest[0].team} only on the tie-break"
    return f"{_points(first.points)}, {margin}"


def _points(points: int) -> str:
    return "1 point" if points == 1 else f"{figure(points)} points"


def match_recap(fought: FoughtMatch, period: RecapPeriod) -> MatchRecap:
    match, winner, entrants = fought.match, fought.winner, fought.entrants
    headline = result_headline(match, winner)
    if winner is None:
        sentences = [f"{who_beat_whom(entrants)}."]
    elif match.is_street:
        sentences = [f"{who_beat_whom(entrants, 'drove')} off the streets."]
    else:
        headline, verb = who_beat_whom(entrants, "beat"), "upset" if fought.is_against_the_odds else "saw off"
        sentences = [f"{who_beat_whom(entrants, verb)} at {price_on(winner, match)}."]
    if match.is_exhibition:
        sentences.append("It was an exhibition, and counts for nothing.")
    elif fought.carried_off and not match.is_street:
        sentences.append(f"The stretchers carried off {counted(fought.carried_off, 'fighter')}.")
    if dead := [str(each.warrior) for each in period.deaths if each.match_id == match.pk]:
        sentences.append(f"It was the end of {listed(dead)}.")
    if paid := [each for each in fought.wagers if each.paid]:
        best = max(paid, key=lambda each: each.paid - each.stake)
        sentences.append(f"{best.bettor} turned {gc(best.stake)} into {gc(best.paid)}.")
    return MatchRecap(match, fought.night, fought.entrants, headline, " ".join(sentences))


def obituaries(period: RecapPeriod) -> list[Obituary]:
    return [_obituary(death) for death in period.deaths[-MOST_LISTED:]]


def _obituary(death: Any) -> Obituary:
    """`death` is a row of `deaths_in`."""
    if death.felled_by:
        how = f"Fell to {death.felled_by}"
    else:
        how = "Fell" if death.fell else death.text.rstrip(".") or "Died"
    where = f" in {death.match}" if death.match else ""
    return Obituary(death.warrior, death.team, f"{death.warrior.unit_name}, of {death.team}. {how}{where}.")
