"""A match as a list shows it: just the values on its card, read in one query."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.models import Campaign, Entrant, Match, MatchKind, Phase
from campaigns.models.match import UNDECIDED, fought_at_expression
from campaigns.models.ruleset import load_pinned_core_rules, pinned_core_rules
from wagers.odds import Odds
from wagers.payouts import Price


class MatchCardTeam(NamedTuple):
    name: str
    colour: str
    emblem: str
    outcome: str
    price: Price | None


@dataclass(frozen=True)
class MatchCard:
    slug: str
    number: int
    phase: Phase
    kind: MatchKind
    drawn: bool
    day: date
    sides: tuple[MatchCardTeam, ...]
    # The token of the public link that the reader came by.
    public: str = ""

    @property
    def is_in_progress(self) -> bool:
        return self.phase in UNDECIDED

    @property
    def url(self) -> str:
        if self.public:
            return reverse("public_match", args=[self.public, self.slug])
        return reverse("match", args=[self.slug])

    @property
    def html(self) -> SafeString:
        return _render(self)


@lru_cache(2048)
def _render(card: MatchCard) -> SafeString:
    """Cached by the card's values, which seldom change once the match is over."""
    return render_to_string("league/match_card.html", {"match": card})


def match_cards(campaign: Campaign, matches: QuerySet[Match], public: str = "") -> list[MatchCard]:
    """A card for each of the matches, newest first."""
    of_match = [*(f"match__{name}" for name in ("slug", "number", "phase", "kind", "drawn")), "fought_at"]
    of_side = ("team__name", "team__colour", "team__emblem", "outcome", "odds_first", "odds_second", "match__pinned")
    entrants = Entrant.objects.filter(match__in=matches.values("pk")).order_by("-match__number", "pk")
    entrants = entrants.annotate(fought_at=fought_at_expression("match__"))
    all_rows, found = entrants.values_list(*of_match, *of_side), []
    load_pinned_core_rules(pinned for *_, pinned in all_rows)
    for (slug, number, phase, kind, drawn, at), rows in groupby(all_rows, lambda row: row[: len(of_match)]):
        day, sides = at.astimezone(campaign.zone).date(), tuple(_side(*row[len(of_match) :]) for row in rows)
        found.append(MatchCard(slug, number, Phase(phase), MatchKind(kind), drawn, day, sides, public))
    return found


def _side(name: str, colour: str, emblem: str, outcome: str, first: int, second: int, pinned: str) -> MatchCardTeam:
    price = Price(Odds(first, second), pinned_core_rules(pinned).house.stake_on_top) if first else None
    return MatchCardTeam(name, colour, emblem, outcome, price)
