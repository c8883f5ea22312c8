"""Ratings and gold over time, and the coordinates of their charts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.db.models import OuterRef

from campaigns.models import Entrant, LedgerReason, Team
from campaigns.models.ledger import LedgerEntry
from campaigns.models.team import team_sum_subquery
from campaigns.rules.words import figure
from campaigns.services import ledger

MOST_TEAMS = 6
LEFT, RIGHT, TOP, BOTTOM = 44, 338, 12, 190
TICKS, EMBLEM = 4, 17
# Each team's line has its own dashes, so that colour is never the only signal.
DASHES = ("none", "6 3", "2 3", "9 3 2 3", "12 4", "1 5")


@dataclass(frozen=True)
class TeamSnapshot:
    """A team as it went into a match, or with no match, as it is now."""

    team: Team
    match: int | None
    rating: int
    gold: int


def team_snapshots(teams: Sequence[Team]) -> list[TeamSnapshot]:
    """Each team before each of its matches, and now. The teams must be loaded with their rating and gold."""
    so_far = LedgerEntry.objects.filter(team=OuterRef("team"), action__lte=OuterRef("match__rated_in"))
    entrants = (
        Entrant.objects.played().filter(team__in=teams).annotate(then=team_sum_subquery(so_far, "team", "amount"))
    )
    by_id = {team.pk: team for team in teams}
    rows = entrants.order_by("match__number", "pk").values_list("team", "match__number", "rating", "then")
    past = [TeamSnapshot(by_id[team], number, rating or 0, gold) for team, number, rating, gold in rows]
    return past + [TeamSnapshot(team, None, team.rating, team.gold) for team in teams]


def line_chart(snapshots: Sequence[TeamSnapshot], figure: str) -> dict[str, Any]:
    values = [getattr(snapshot, figure) for snapshot in snapshots]
    numbers = [snapshot.match for snapshot in snapshots if snapshot.match]
    first, now = min(numbers), max(numbers) + 1
    step = _round_step(max(values) - min(values))
    low = min(values) // step * step
    high = max(-(-max(values) // step) * step, low + step)

    def x(number: int | None) -> str:
        return f"{LEFT + (RIGHT - LEFT) * ((number or now) - first) / (now - first):.1f}"

    def y(value: int) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low):.1f}"

    points = defaultdict(list)
    for snapshot, value in zip(snapshots, values, strict=True):
        points[snapshot.team].append(f"{x(snapshot.match)},{y(value)}")
    stride = _round_step(now - first)
    # Leave out any label so near "Now" that the two would run together.
    marked = [number for number in range(first, now, stride) if now - number > (now - first) / 8]
    today = [each for each in snapshots if not each.match]
    ends = _spread_out([float(y(getattr(each, figure))) for each in today])
    return {
        "lines": [
            {"team": each.team, "points": " ".join(points[each.team]), "end": f"{end:.1f}", "dashes": dashes}
            for each, end, dashes in zip(today, ends, DASHES, strict=False)
        ],
        "levels": [(y(value), _short_number(value)) for value in range(low, high + 1, step)],
        "marks": [*((x(number), number) for number in marked), (x(None), "Now")],
    }


def _spread_out(heights: Sequence[float]) -> list[float]:
    """Where the emblems go: beside their lines' ends, and in their order, but never on top of each other."""
    placed = list(heights)
    order = sorted(range(len(placed)), key=placed.__getitem__)
    for above, each in pairwise(order):
        placed[each] = max(placed[each], placed[above] + EMBLEM)
    for from_the_foot, each in enumerate(reversed(order)):
        placed[each] = min(placed[each], BOTTOM - from_the_foot * EMBLEM)
    return placed


def _round_step(span: int) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that covers the span in a few ticks."""
    magnitude: int = 10 ** (len(str(span // TICKS)) - 1)
    return next(magnitude * times for times in (1, 2, 5, 10) if magnitude * times * TICKS >= span)


def _short_number(value: int) -> str:
    for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
        if abs(value) >= 10 * size:
            return f"{value / size:g}{letter}"
    return figure(value)


def gold_by_reason(teams: Sequence[Team]) -> list[tuple[Team, list[tuple[str, int, str]]]]:
    """Each team's gold in and out by kind, most gained first, with a bar's length in hundredths."""
    totals: dict[int, Counter[str]] = defaultdict(Counter)
    for (team, reason), gold in ledger.totals_by_team_and_reason(LedgerEntry.objects.filter(team__in=teams)).items():
        is_wager = reason in (LedgerReason.STAKE, LedgerReason.PAYOUT)
        totals[team]["Wagers" if is_wager else LedgerReason(reason).label] += gold
    longest = max((abs(gold) for each in totals.values() for gold in each.values()), default=0)
    return [
        (team, [(kind, gc, f"{100 * abs(gc) / longest:.1f}") for kind, gc in totals[team.pk].most_common() if gc])
        for team in teams
    ]
