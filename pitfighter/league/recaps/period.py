"""What happened in some of a campaign's matches: the facts that a digest or a season review is written from."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from campaigns.models import Campaign, CareerEntry, Entrant, Match, MatchKind, Phase
from campaigns.models.match import fought_at_expression
from campaigns.models.ruleset import load_pinned_core_rules
from pitfighter.league.bettors import decided_wagers
from pitfighter.league.nights import night_of
from wagers.models import odds_on


class DecidedWager(NamedTuple):
    bettor_id: int
    bettor: str
    entrant_id: int
    stake: int
    # Nothing, if it lost.
    paid: int


@dataclass
class FoughtMatch:
    match: Match
    night: date
    entrants: list[Entrant]
    carried_off: int
    wagers: list[DecidedWager] = field(default_factory=list)

    @property
    def winner(self) -> Entrant | None:
        return next((each for each in self.entrants if each.won), None)

    @property
    def high_men(self) -> list[Entrant]:
        return [each for each in self.entrants if each.high_man]

    @property
    def is_upset(self) -> bool:
        return self.match.kind == MatchKind.PIT and self.winner is not None and not self.winner.high_man

    @property
    def is_against_the_odds(self) -> bool:
        """An upset that the odds did not expect. A Low Man who is rated nearly as high has the High Man's odds."""
        return self.is_upset and self.winner is not None and odds_on(self.winner) != odds_on(self.high_men[0])


class RecapPeriod:
    """Read afresh from the results that stand, so it follows every correction. No query grows with its length."""

    def __init__(self, campaign: Campaign, matches: QuerySet[Match], deaths: QuerySet[CareerEntry]) -> None:
        self.campaign, self.deaths = campaign, list(deaths)[::-1]
        self.within = Q(match__in=matches.values("pk"))

    @cached_property
    def fought_matches(self) -> list[FoughtMatch]:
        """In the order that they were fought, exhibitions among them."""
        rows: QuerySet[Any] = Entrant.objects.filter(self.within, match__phase=Phase.SETTLED)
        rows = rows.select_related("match", "team").defer("match__layout")
        rows = rows.annotate(at=fought_at_expression("match__"), out=Count("fighters", filter=Q(fighters__out=True)))
        fought = []
        for match, group in groupby(
            sorted(rows, key=lambda row: (row.at, row.match_id, row.pk)), lambda row: row.match
        ):
            entrants = list(group)
            night, out = night_of(self.campaign, entrants[0].at), sum(each.out for each in entrants)
            fought.append(FoughtMatch(match, night, entrants, out))
        load_pinned_core_rules(each.match.pinned_id for each in fought)
        by_entrant = {entrant.pk: each for each in fought for entrant in each.entrants}
        wagers = decided_wagers(self.campaign).filter(self.within)
        for bettor_id, name, backs, stake, pays in wagers.values_list(
            "bettor", "bettor__name", "backs", "stake", "pays"
        ):
            # A match that was settled between the two queries is left for the next reading.
            if each := by_entrant.get(backs):
                has_won = each.winner and each.winner.pk == backs
                each.wagers.append(DecidedWager(bettor_id, name, backs, stake, pays if has_won else 0))
        return fought

    def matches_of_kind(self, kind: MatchKind) -> list[FoughtMatch]:
        return [each for each in self.fought_matches if each.match.kind == kind]

    @property
    def wagers(self) -> list[DecidedWager]:
        return [wager for each in self.fought_matches for wager in each.wagers]
