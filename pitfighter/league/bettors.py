"""The table of bettors. A `within` is a condition on a wager's `match`."""

from collections.abc import Sequence
from typing import Any

from django.db.models import (
    Count,
    F,
    FloatField,
    Q,
    QuerySet,
    Sum,
    Window,
)
from django.db.models.functions import Cast, RowNumber

from campaigns.models import (
    Campaign,
    MatchKind,
    Member,
    Outcome,
    Phase,
)
from campaigns.models.ruleset import load_pinned_core_rules
from pitfighter.league.honours import EVERY_MATCH
from wagers.models import Wager

BETTOR_SORTS = ("profit", "staked", "won")


def decided_wagers(campaign: Campaign) -> QuerySet[Wager]:
    """Those of people. The house's compulsory stakes win it no place among the bettors."""
    matches = {"match__phase": Phase.SETTLED, "match__kind": MatchKind.PIT, "match__drawn": False}
    return Wager.objects.in_force().filter(match__campaign=campaign, bettor__is_house=False, **matches)


def bettor_totals(campaign: Campaign, sort: str, within: Q = EVERY_MATCH) -> QuerySet[Any]:
    """Each bettor's totals over their decided wagers. `won` is all that the winning ones paid."""
    paid = Sum("pays", filter=Q(backs__outcome=Outcome.WON), default=0)
    rows: QuerySet[Any] = decided_wagers(campaign).filter(within)
    rows = rows.values("bettor").annotate(wagers=Count("pk"), staked=Sum("stake"), won=paid)
    rows = rows.annotate(profit=F("won") - F("staked"))
    return rows.order_by(f"-{sort}", "bettor")


def with_best_upsets(
    campaign: Campaign, rows: Sequence[dict[str, Any]], within: Q = EVERY_MATCH
) -> list[dict[str, Any]]:
    """A bettor's best upset is the longest odds at which they backed a Low Man who won."""
    seats = Member.objects.in_bulk([row["bettor"] for row in rows])
    length = Cast("backs__odds_second", FloatField()) / F("backs__odds_first")
    rank = Window(RowNumber(), partition_by=F("bettor"), order_by=[length.desc(), F("stake").desc(), F("pk").asc()])
    upsets = decided_wagers(campaign).filter(
        within, bettor__in=seats, backs__outcome=Outcome.WON, backs__high_man=False
    )
    longest = upsets.annotate(rank=rank).filter(rank=1).select_related("match", "backs__team")
    best = {each.bettor_id: each for each in longest}
    load_pinned_core_rules(each.match.pinned_id for each in longest)
    return [row | {"seat": seats[row["bettor"]], "upset": best.get(row["bettor"])} for row in rows]
