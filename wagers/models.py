from typing import Self

from django.db import models
from django.db.models import Q

from campaigns.models import Action, Entrant, Fixture, Match, Member, Phase, Team
from campaigns.models.base import partial_index
from wagers.odds import Odds
from wagers.payouts import Price


def odds_on(entrant: Entrant) -> Odds:
    assert entrant.odds_first, "the odds have not been posted"
    assert entrant.odds_second
    return Odds(entrant.odds_first, entrant.odds_second)


def price_on(entrant: Entrant, match: Match) -> Price:
    return Price(odds_on(entrant), match.core_rules.house.stake_on_top)


class WagerQuerySet(models.QuerySet["Wager"]):
    def in_force(self) -> Self:
        return self.filter(withdrawn_in=None)

    def in_force_with_related(self) -> Self:
        return self.in_force().select_related("match", "bettor", "purse", "backs__team").defer("match__layout")


class Wager(models.Model):
    """A stake on one entrant. Changing a wager withdraws it and places another, so the book keeps its history."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="wagers")
    bettor = models.ForeignKey(Member, models.PROTECT, related_name="wagers")
    purse = models.ForeignKey(Team, models.PROTECT, related_name="wagers")
    backs = models.ForeignKey(Entrant, models.PROTECT, related_name="wagers")
    stake = models.BigIntegerField()
    # The payout if the wager wins, as promised when it was placed.
    pays = models.BigIntegerField()
    placed_in = models.ForeignKey(Action, models.PROTECT, related_name="+")
    withdrawn_in = models.ForeignKey(Action, models.PROTECT, null=True, db_index=False, related_name="+")

    objects = WagerQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)
        indexes = partial_index("withdrawn_in")
        constraints = [
            models.UniqueConstraint(fields=("match", "bettor"), condition=Q(withdrawn_in=None), name="one_wager_each"),
            models.CheckConstraint(condition=Q(stake__gte=1), name="a_wager_stakes_gold"),
        ]

    def __str__(self) -> str:
        return f"{self.stake} gc on {self.backs}"

    @property
    def odds(self) -> Odds:
        return odds_on(self.backs)

    @property
    def price(self) -> Price:
        return price_on(self.backs, self.match)

    @property
    def state(self) -> str:
        if self.match.is_in_progress:
            return "riding"
        # In a draw every stake comes back, even one on a team that had nobody to field.
        if self.match.phase != Phase.SETTLED or self.match.drawn:
            return "refunded"
        return "won" if self.backs.won else "lost"

    @property
    def profit(self) -> int:
        return {"won": self.pays - self.stake, "lost": -self.stake}.get(self.state, 0)


class FixtureWagerQuerySet(models.QuerySet["FixtureWager"]):
    def in_force(self) -> Self:
        return self.filter(ended_in=None)

    def in_force_with_related(self) -> Self:
        return self.in_force().select_related("fixture", "bettor", "purse", "backs")


class FixtureWager(models.Model):
    """A stake on one team of a fixture. It has no odds until that match's book opens, and then becomes a Wager."""

    class Ending(models.TextChoices):
        WITHDRAWN = "withdrawn"
        REFUNDED = "refunded"
        IN_THE_BOOK = "in-the-book"

    # Empty once the fixture has been dropped.
    fixture = models.ForeignKey(Fixture, models.SET_NULL, null=True, related_name="wagers")
    bettor = models.ForeignKey(Member, models.PROTECT, related_name="fixture_wagers")
    purse = models.ForeignKey(Team, models.PROTECT, related_name="fixture_wagers")
    backs = models.ForeignKey(Team, models.PROTECT, related_name="+")
    stake = models.BigIntegerField()
    placed_in = models.ForeignKey(Action, models.PROTECT, related_name="+")
    ended_in = models.ForeignKey(Action, models.PROTECT, null=True, db_index=False, related_name="+")
    ending = models.CharField(max_length=16, choices=Ending, blank=True)

    objects = FixtureWagerQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)
        indexes = partial_index("ended_in")
        constraints = [
            models.UniqueConstraint(
                fields=("fixture", "bettor"), condition=Q(ended_in=None), name="one_fixture_wager_each"
            ),
            models.CheckConstraint(condition=Q(stake__gte=1), name="a_fixture_wager_stakes_gold"),
        ]

    def __str__(self) -> str:
        return f"{self.stake} gc on {self.backs}"
