"""The league's other tables: its warriors, its dead and its bettors."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import Aggregate, Count, F, FloatField, Q, QuerySet, Sum, Window
from django.db.models.functions import Cast, RowNumber

from campaigns.models import Blow, Campaign, CareerEntry, Fighter, MatchKind, Member, Outcome, Phase, Role, Warrior
from campaigns.models.match import time_of_fight
from campaigns.rules.career import EffectKind, Fate
from wagers.models import Wager

HONOURS = {"wounds": "Wounds dealt", "knockouts": "Knockouts", "survived": "Matches survived"}
BETTOR_SORTS = ("profit", "staked", "won")


def _in_counted_matches(campaign: Campaign) -> Q:
    return Q(match__campaign=campaign, match__phase=Phase.SETTLED) & ~Q(match__kind=MatchKind.EXHIBITION)


def honour_roll(campaign: Campaign, honour: str) -> list[tuple[int, int]]:
    """Pairs of a warrior's id and his score, best first. Street battles count, and exhibitions do not."""
    counted = _in_counted_matches(campaign)
    fighters, blows = Fighter.objects.filter(counted), Blow.objects.filter(counted)
    # Against an outside gang, a blow's figure is how many of them were taken out.
    on_gangs = Q(victim__warrior=None, victim__monster="")
    if honour == "wounds":
        scores = _tally(blows.exclude(on_gangs), "striker__warrior", Sum("wounds"))
    elif honour == "knockouts":
        scores = _tally(fighters, "out_by__warrior", Count("pk"))
        scores += _tally(blows.filter(on_gangs), "striker__warrior", Sum("wounds"))
    else:
        fatal = Q(warrior__fate=Fate.DEAD, warrior__left_in__match=F("match"))
        scores = _tally(fighters.filter(role=Role.PICKED, stayed_outside=False).exclude(fatal), "warrior", Count("pk"))
    return sorted(scores.items(), key=lambda row: (-row[1], row[0]))


def _tally(rows: QuerySet[Any], warrior: str, score: Aggregate) -> Counter[int]:
    return Counter({who: total for who, total in rows.order_by().values_list(warrior).annotate(total=score) if who})


def with_warriors(rows: Sequence[tuple[int, int]]) -> list[tuple[Warrior, int]]:
    warriors = Warrior.objects.select_related("team").in_bulk([who for who, _ in rows])
    return [(warriors[who], score) for who, score in rows]


def graveyard(campaign: Campaign) -> QuerySet[CareerEntry]:
    deaths = CareerEntry.objects.in_force().filter(
        kind=EffectKind.GONE, slug__in=(Fate.DEAD, Fate.KILLED), for_show=False
    )
    return deaths.filter(team__campaign=campaign).select_related("warrior", "team", "match", "action").reverse()


def last_fights(deaths: Sequence[CareerEntry]) -> list[tuple[CareerEntry, Fighter | None]]:
    fights = Fighter.objects.filter(warrior__in=[each.warrior_id for each in deaths], out=True).select_related("out_by")
    fights = fights.annotate(fought_at=time_of_fight("match__"))
    fell_in = {(each.warrior_id, each.match_id): each for each in fights}
    return [(death, fell_in.get((death.warrior_id, death.match_id or 0))) for death in deaths]


def decided_wagers(campaign: Campaign) -> QuerySet[Wager]:
    matches = {"match__phase": Phase.SETTLED, "match__kind": MatchKind.PIT, "match__drawn": False}
    return Wager.objects.in_force().filter(match__campaign=campaign, **matches)


def bettors(campaign: Campaign, sort: str) -> QuerySet[Any]:
    """Each bettor's totals over their decided wagers. `won` is all that the winning ones paid."""
    paid = Sum("pays", filter=Q(backs__outcome=Outcome.WON), default=0)
    rows: QuerySet[Any] = decided_wagers(campaign)
    rows = rows.values("bettor").annotate(wagers=Count("pk"), staked=Sum("stake"), won=paid)
    rows = rows.annotate(profit=F("won") - F("staked"))
    return rows.order_by(f"-{sort}", "bettor")


def with_upsets(campaign: Campaign, rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """A bettor's best upset is the longest odds at which they backed a Low Man who won."""
    seats = Member.objects.in_bulk([row["bettor"] for row in rows])
    length = Cast("backs__odds_second", FloatField()) / F("backs__odds_first")
    rank = Window(RowNumber(), partition_by=F("bettor"), order_by=[length.desc(), F("stake").desc(), F("pk").asc()])
    upsets = decided_wagers(campaign).filter(bettor__in=seats, backs__outcome=Outcome.WON, backs__high_man=False)
    longest = upsets.annotate(rank=rank).filter(rank=1).select_related("match", "backs__team")
    best = {each.bettor_id: each for each in longest}
    return [row | {"seat": seats[row["bettor"]], "upset": best.get(row["bettor"])} for row in rows]
