"""The wagers that have yet to be won or lost, on matches and on fixtures alike."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import BigIntegerField, Value
from django.db.models.functions import Cast
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.models.match import UNDECIDED
from wagers.models import FixtureWager, Wager


class OpenWager(NamedTuple):
    campaign_id: int
    bettor_id: int
    # The match's, or the fixture's.
    slug: str
    backs: str
    stake: int
    # None on a fixture, whose odds are not fixed yet.
    pays: int | None

    @property
    def url(self) -> str:
        return reverse("fixture" if self.pays is None else "match", args=[self.slug])


def open_wagers(campaigns: Sequence[Campaign]) -> list[OpenWager]:
    """Those on matches first. It takes one query."""
    on_matches = Wager.objects.in_force().filter(match__campaign__in=campaigns, match__phase__in=UNDECIDED)
    on_fixtures = FixtureWager.objects.in_force().filter(fixture__campaign__in=campaigns)
    booked = on_matches.values_list("match__campaign", "bettor", "match__slug", "backs__team__name", "stake", "pays")
    early = on_fixtures.values_list(
        "fixture__campaign", "bettor", "fixture__slug", "backs__name", "stake", Cast(Value(None), BigIntegerField())
    )
    wagers = [OpenWager(*row) for row in booked.order_by().union(early.order_by(), all=True)]
    return sorted(wagers, key=lambda wager: (wager.pays is None, wager.backs, wager.slug))
