from collections.abc import Sequence
from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Count, Exists, OuterRef, Q
from django.urls import reverse

from campaigns.models.base import SluggedModel, partial_index
from campaigns.models.campaign import Action, Campaign, LeaguePoints, Member
from campaigns.models.match import BEFORE_THE_BOOK_CLOSES, WITHOUT_A_RESULT, Match, book_opening_time
from campaigns.models.team import Team


class Season(LeaguePoints):
    """A season that has closed. Its results are still read from its matches, so that a correction reaches its table."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="seasons")
    number = models.PositiveIntegerField()
    champion = models.ForeignKey(Team, models.PROTECT, null=True, related_name="titles")
    closed_in = models.ForeignKey(Action, models.PROTECT, related_name="+")

    class Meta:
        ordering = ("-number",)
        constraints = [models.UniqueConstraint(fields=("campaign", "number"), name="a_season_closes_once")]

    def __str__(self) -> str:
        return f"Season {self.number}"


class Placing(models.Model):
    """A team's owner, rating and gold as a season closed."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="placings")
    team = models.ForeignKey(Team, models.PROTECT, related_name="placings")
    player = models.ForeignKey(Member, models.PROTECT, related_name="+")
    rating = models.BigIntegerField()
    gold = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=("season", "team"), name="a_team_is_placed_once")]

    def __str__(self) -> str:
        return f"{self.team} in {self.season}"


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def unplayed(self) -> Self:
        return self._playable().filter(Q(match=None) | Q(match__phase__in=WITHOUT_A_RESULT))

    def unplayed_or_proposed(self) -> Self:
        """Unplayed fixtures, and those whose match has been proposed, which can be days before the night."""
        return self._playable().filter(Q(match=None) | Q(match__phase__in=WITHOUT_A_RESULT + BEFORE_THE_BOOK_CLOSES))

    def _playable(self) -> Self:
        owners = FixtureTeam.objects.filter(fixture=OuterRef("pk")).values("team__owner").annotate(teams=Count("pk"))
        return self.exclude(fixture_teams__team__status=Team.Status.RETIRED).exclude(Exists(owners.filter(teams__gt=1)))

    def between(self, teams: Sequence[Team]) -> Self:
        """Fixtures with exactly these teams."""
        theirs = Count("fixture_teams", filter=Q(fixture_teams__team__in=teams))
        return self.alias(total=Count("fixture_teams"), theirs=theirs).filter(total=len(teams), theirs=len(teams))

    def with_teams(self) -> Self:
        return self.prefetch_related(models.Prefetch("fixture_teams", FixtureTeam.objects.select_related("team")))


class Fixture(SluggedModel):
    """A scheduled pit fight. Nobody has to keep to it: the next match between exactly these teams counts as it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="fixtures")
    at = models.DateTimeField()
    # Once its teams have accepted, the app proposes its match, with a book that closes at this time, and fights it.
    by_app = models.BooleanField(default=False)
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="fixture")
    # The latest tip, which may be for older rosters, and when a page first found that it needed another.
    tip = models.JSONField(default=dict)
    tip_asked_at = models.DateTimeField(null=True)

    objects = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ("at", "pk")
        indexes = partial_index("tip_asked_at")

    def __str__(self) -> str:
        return " v ".join(team.name for team in self.teams)

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.slug])

    @property
    def opens_at(self) -> datetime | None:
        """When the app will post the odds, unless it has given up waiting."""
        return book_opening_time(self.at) if self.by_app else None

    @property
    def teams(self) -> list[Team]:
        return [fixture_team.team for fixture_team in self.fixture_teams.all()]


class FixtureTeam(models.Model):
    """A team's place on a fixture."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="fixture_teams")
    team = models.ForeignKey(Team, models.PROTECT, related_name="fixture_teams")
    # Its owner has agreed to the app's fighting it. That holds for one match.
    accepted = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        constraints = [models.UniqueConstraint(fields=("fixture", "team"), name="a_team_is_billed_once")]

    def __str__(self) -> str:
        return self.team.name
