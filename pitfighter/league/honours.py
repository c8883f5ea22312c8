"""The honour rolls: which warriors have wounded, taken out and survived the most."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import (
    Aggregate,
    Count,
    F,
    Q,
    QuerySet,
    Sum,
)

from campaigns.models import (
    Blow,
    Campaign,
    Fighter,
    MatchKind,
    Phase,
    Role,
    Warrior,
)
from campaigns.rules.career import Fate

HONOURS = {"wounds": "Wounds dealt", "knockouts": "Foes taken out", "survived": "Matches survived"}
EVERY_MATCH = Q()


def season_condition(season: int | None) -> Q:
    """A condition on a row's `match`, to pass as `within`."""
    return Q(match__season=season) if season else EVERY_MATCH


def _in_counted_matches(campaign: Campaign) -> Q:
    return Q(match__campaign=campaign, match__phase=Phase.SETTLED) & ~Q(match__kind=MatchKind.EXHIBITION)


def honour_roll(campaign: Campaign, honour: str, within: Q = EVERY_MATCH) -> list[tuple[int, int]]:
    """Pairs of a warrior's id and his score, best first. Street battles count, and exhibitions do not."""
    counted = _in_counted_matches(campaign) & within
    fighters, blows = Fighter.objects.filter(counted), Blow.objects.filter(counted)
    # Against an outside gang, a blow's figure is how many of them were taken out.
    on_gangs = Q(victim__warrior=None, victim__monster="")
    if honour == "wounds":
        scores = _tally(blows.exclude(on_gangs), "striker__warrior", Sum("wounds"))
    elif honour == "knockouts":
        of_gangs = _tally(blows.filter(on_gangs), "striker__warrior", Sum("wounds"))
        scores = _tally(fighters, "out_by__warrior", Count("pk")).union(of_gangs, all=True)
    else:
        fatal = Q(warrior__fate=Fate.DEAD, warrior__left_in__match=F("match"))
        scores = _tally(fighters.filter(role=Role.PICKED, stayed_outside=False).exclude(fatal), "warrior", Count("pk"))
    totals: Counter[int] = Counter()
    for who, score in scores:
        totals[who] += score if who else 0
    return sorted((+totals).items(), key=lambda row: (-row[1], row[0]))


def _tally(rows: QuerySet[Any], warrior: str, score: Aggregate) -> QuerySet[Any]:
    ranked = rows.filter(**{f"{warrior}__team__is_ranked": True})
    totals: QuerySet[Any] = ranked.order_by().values_list(warrior).annotate(total=score)
    return totals


def load_warriors_with_scores(rows: Sequence[tuple[int, int]]) -> list[tuple[Warrior, int]]:
    warriors = Warrior.objects.select_related("team").in_bulk([who for who, _ in rows])
    return [(warriors[who], score) for who, score in rows]
