import json
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Any, Self

from django.db import models
from django.db.models import F, OuterRef, Q, Subquery, Sum
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce
from django.urls import reverse
from pydantic_core import to_json

from campaigns.models.base import SluggedModel, partial_index
from campaigns.models.campaign import Action, Campaign, Member
from campaigns.models.career import CareerEntry
from campaigns.models.ledger import LedgerEntry
from campaigns.rules.career import DEATHS, XP_KINDS, EffectKind
from campaigns.rules.roster_import.imported_roster import unlisted_warband
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Warband
from campaigns.rules.schema.stored import STORED
from campaigns.rules.trading import resale_price
from campaigns.rules.user_text import NAME_LENGTH

COLOURS = ("crimson", "azure", "moss", "violet", "amber", "teal", "rose", "slate", "lime", "rust", "indigo", "ash")
EMBLEMS = ("skull", "trident", "crown", "axe", "tower", "flame", "moon", "sword", "eye", "bolt", "anchor", "key")
# Every house team has this one and no other team does, which marks it wherever its crest is drawn.
HOUSE_EMBLEM = "gate"


def team_sum_subquery(rows: models.QuerySet[Any], team: str, column: str) -> Coalesce:
    totals = rows.order_by().values(team).annotate(total=Sum(column)).values("total")
    return Coalesce(Subquery(totals), 0, output_field=models.BigIntegerField())


@cache
def gold_subquery(team: str) -> Coalesce:
    """The balance of the team that the outer query's `team` column points at."""
    return team_sum_subquery(LedgerEntry.objects.filter(team=OuterRef(team)), "team", "amount")


@cache
def _rating_subqueries() -> Combinable:
    """`Roster.rating` in SQL, for lists of teams whose rosters are not read. A test checks that the two agree."""
    team = OuterRef("pk")
    xp = CareerEntry.objects.in_force().filter(kind__in=XP_KINDS, for_show=False)
    heroes_xp = xp.filter(team=team, warrior__fate="")
    # The join repeats a group's XP for each of its living members, which is how the rating counts it.
    groups_xp = xp.filter(team=team, group__warriors__fate="")
    return (
        team_sum_subquery(Warrior.objects.filter(team=team, fate=""), "team", "base_rating")
        + team_sum_subquery(heroes_xp, "team", "amount")
        + team_sum_subquery(groups_xp, "team", "amount")
    )


class TeamQuerySet(models.QuerySet["Team"]):
    def active(self) -> Self:
        return self.filter(status=Team.Status.ACTIVE)

    def awaiting_approval(self) -> Self:
        return self.filter(status=Team.Status.PENDING)

    def run_by_the_house(self) -> Self:
        return self.filter(owner__is_house=True)

    def with_a_roster(self) -> Self:
        """Teams that are neither outside gangs nor turned down."""
        return self.exclude(warband="").exclude(status=Team.Status.DECLINED)

    def with_gold(self) -> Self:
        return self.annotate(gold=gold_subquery("pk"))

    def with_rating(self) -> Self:
        return self.annotate(rating=_rating_subqueries())


class Team(SluggedModel):
    class Status(models.TextChoices):
        PENDING = "pending", "Awaiting approval"
        ACTIVE = "active"
        DECLINED = "declined", "Turned down"
        RETIRED = "retired"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="teams")
    owner = models.ForeignKey(Member, models.PROTECT, related_name="teams")
    name = models.CharField(max_length=NAME_LENGTH)
    # Blank for an outside gang, which is only a name and a purse.
    warband = models.CharField(max_length=64, blank=True)
    # The name of a list that came in a file, and that the campaign's rules do not have.
    own_list = models.CharField(max_length=NAME_LENGTH, blank=True)
    colour = models.CharField(max_length=16)
    emblem = models.CharField(max_length=16)
    status = models.CharField(max_length=16, choices=Status)
    starting_gold = models.BigIntegerField()
    # Whether it is in the standings and can win awards. Only a house team can be left out.
    is_ranked = models.BooleanField(default=True)
    # The broken limits that an organiser has allowed, in the words that the roster shows.
    allowances = models.JSONField(default=list)
    # The last action that made the team's dice between matches final.
    sealed_by = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")
    # It has begun dice that come before anything else: a fight In the Pit, a captive's fate or the like.
    is_mid_roll = models.BooleanField(default=False)
    # The owner who has yet to vouch for a fight In the Pit.
    witness = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # The campaign's revision when this team last changed, apart from changes that raise `general_revision`.
    revision = models.BigIntegerField(default=0)

    objects = TeamQuerySet.as_manager()

    # Set by with_gold() and with_rating().
    gold: int
    rating: int

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.slug])

    @property
    def photo_key(self) -> str:
        return f"team:{self.pk}"

    def warband_in(self, rules: Rulebook) -> Warband:
        return unlisted_warband(rules, self.own_list) if self.own_list else rules.warbands[self.warband]

    @property
    def is_gang(self) -> bool:
        return not self.warband

    @property
    def last_match_had_casualties(self) -> bool:
        last = self.entries.played().order_by("-pk").values("pk")[:1]
        return self.entries.filter(pk__in=last, match__fighters__out=True).exists()

    @property
    def is_active(self) -> bool:
        return self.status == Team.Status.ACTIVE


class Group(SluggedModel):
    """Henchmen who share their XP and advances."""

    team = models.ForeignKey(Team, models.PROTECT, related_name="groups")
    name = models.CharField(max_length=NAME_LENGTH)
    unit = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name


class WarriorQuerySet(models.QuerySet["Warrior"]):
    def in_captivity(self) -> Self:
        return self.filter(captor__isnull=False, fate="").select_related("team__owner", "captor__owner")

    def captives_held_by_or_from(self, team: Team) -> Self:
        return self.in_captivity().filter(Q(captor=team) | Q(team=team))


class Warrior(SluggedModel):
    """One model on the table. His fate, captor and group follow from his career, and are kept here to be queried."""

    team = models.ForeignKey(Team, models.PROTECT, related_name="warriors")
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="warriors")
    name = models.CharField(max_length=NAME_LENGTH)

    # His Unit, copied when he is hired, so that no later edit to the rules reaches back.
    hired_as = models.JSONField()
    base_rating = models.PositiveIntegerField()
    fee = models.BigIntegerField()
    hired_in = models.ForeignKey(Action, models.PROTECT, related_name="+")

    fate = models.CharField(max_length=16, blank=True)
    left_in = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")
    captor = models.ForeignKey(Team, models.PROTECT, null=True, related_name="captives")
    former_group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="+")
    promoted_in = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")
    # The name of the unit that he has since become, such as a knighted Squire's.
    role = models.CharField(max_length=NAME_LENGTH, blank=True, default="")

    objects = WarriorQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)
        constraints = [
            models.CheckConstraint(
                condition=Q(fate="", left_in=None) | (~Q(fate="") & Q(left_in__isnull=False)), name="a_fate_has_a_cause"
            ),
            models.CheckConstraint(condition=Q(captor=None) | ~Q(captor=F("team")), name="captors_are_opponents"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("warrior", args=[self.slug])

    @property
    def photo_key(self) -> str:
        return f"warrior:{self.pk}"

    @property
    def is_dead(self) -> bool:
        return self.fate in DEATHS

    @property
    def unit_name(self) -> str:
        return self.role or str(self.hired_as["name"])

    def apply_career(self, career: Iterable[CareerEntry], captors: Iterable[Team]) -> None:
        """Sets his fate, captor and group from these career entries, without saving."""
        self.fate, self.left_in_id, self.captor, self.promoted_in_id = "", None, None, None
        if self.former_group_id:
            self.group_id, self.former_group_id = self.former_group_id, None
        for entry in career:
            if entry.kind == EffectKind.GONE and not self.fate:
                self.fate, self.left_in_id = entry.slug, entry.action_id
            elif entry.kind == EffectKind.CAPTURED:
                self.captor = next(team for team in captors if team.slug == entry.slug)
            elif entry.kind == EffectKind.FREED:
                self.captor = None
            elif entry.kind == EffectKind.PROMOTED:
                self.group_id, self.former_group_id, self.promoted_in_id = None, self.group_id, entry.action_id


@lru_cache(maxsize=1024)
def _stored_item(text: bytes) -> Item:
    """Cached, since most gear was bought as one of a few items."""
    fields = STORED.fill_in(Item, json.loads(text)).items()
    values: dict[str, Any] = {name: tuple(each) if isinstance(each, list) else each for name, each in fields}
    return Item.model_construct(**values)


class Gear(SluggedModel):
    """One item that a team owns or once owned. With no warrior it is in the stash."""

    team = models.ForeignKey(Team, models.PROTECT, related_name="gear")
    warrior = models.ForeignKey(Warrior, models.PROTECT, null=True, related_name="gear")
    item = models.TextField()
    # A copy of the Item, made at purchase.
    bought_as = models.JSONField()
    listed_price = models.BigIntegerField()
    paid = models.BigIntegerField()
    # The first dagger, or gear that is fixed to its carrier.
    is_free = models.BooleanField(default=False)
    is_heirloom = models.BooleanField(default=False)
    bought_in = models.ForeignKey(Action, models.PROTECT, related_name="+")
    lost_in = models.ForeignKey(Action, models.PROTECT, null=True, db_index=False, related_name="+")
    sold = models.BooleanField(default=False)
    # Ignored unless `sold` is set.
    sold_for = models.BigIntegerField(default=0)

    class Meta:
        ordering = ("pk",)
        indexes = partial_index("lost_in")
        constraints = [
            models.CheckConstraint(
                condition=Q(is_free=False) | Q(sold=False, warrior__isnull=False), name="the_free_dagger_stays"
            ),
            models.CheckConstraint(condition=Q(sold=False) | Q(lost_in__isnull=False), name="sold_gear_is_gone"),
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def as_item(self) -> Item:
        return _stored_item(to_json(self.bought_as))

    @property
    def name(self) -> str:
        return self.as_item.name

    @property
    def resale_price(self) -> int:
        return resale_price(self.listed_price)


class GearMove(models.Model):
    """A change to one piece of gear, as the state that it replaced."""

    gear = models.ForeignKey(Gear, models.PROTECT, related_name="moves")
    action = models.ForeignKey(Action, models.PROTECT, related_name="+")
    # The injury, theft or gift behind the change. A move or a sale has none.
    cause = models.ForeignKey(CareerEntry, models.PROTECT, null=True, related_name="+")
    was_with = models.ForeignKey(Warrior, models.PROTECT, null=True, related_name="+")
    was_lost = models.BooleanField()
    was_heirloom = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.gear}: {self.action}"


class Draft(models.Model):
    """A team still being planned. It is private, and no part of the campaign until it is founded."""

    owner = models.ForeignKey(Member, models.CASCADE, related_name="+")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    plan = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=("owner", "author"), name="one_draft_at_a_time")]

    def __str__(self) -> str:
        return f"Draft for {self.owner}"
