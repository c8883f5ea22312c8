from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models.base import SluggedModel
from campaigns.models.kinds import ActionKind
from campaigns.models.ruleset import Ruleset, rulebook_for_digest
from campaigns.rules.refusal import ConfirmationRequired
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.user_text import NAME_LENGTH


class Game(models.TextChoices):
    MORDHEIM = "mordheim", "Mordheim Pit Fights"
    FIFTH = "fifth", "5th edition pit fights"


class LeaguePoints(models.Model):
    """What each result is worth in the standings."""

    for_a_win = models.SmallIntegerField(default=3)
    for_a_draw = models.SmallIntegerField(default=1)
    for_a_loss = models.SmallIntegerField(default=0)

    class Meta:
        abstract = True

    def points(self, won: int, drew: int, lost: int) -> int:
        return won * self.for_a_win + drew * self.for_a_draw + lost * self.for_a_loss


VISIBLE = ("open", "archived")


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def visible(self) -> Self:
        return self.filter(state__in=VISIBLE)


class Campaign(SluggedModel, LeaguePoints):
    class State(models.TextChoices):
        # Hidden while a background job fills the campaign.
        BUILDING = "building"
        OPEN = "open"
        # Read-only.
        ARCHIVED = "archived"
        # Hidden until the worker deletes the campaign's rows.
        DISCARDED = "discarded"

    state = models.CharField(max_length=16, choices=State, default=State.OPEN)
    name = models.CharField(max_length=NAME_LENGTH)
    game = models.CharField(max_length=16, choices=Game, default=Game.MORDHEIM)
    season = models.PositiveIntegerField(default=1)
    time_zone = models.CharField(max_length=64, default="UTC")
    is_sample = models.BooleanField(default=False)
    # Blank while invitations are withdrawn.
    invite_token = models.CharField(max_length=32, blank=True, db_index=True)
    # Blank unless its standings, rosters and reports are published.
    public_token = models.CharField(max_length=32, blank=True, db_index=True)
    # Blank unless a TV can follow its matches without a login.
    tv_token = models.CharField(max_length=32, blank=True, db_index=True)
    # Its house rules and its own warbands, items and so on.
    edits = models.ForeignKey(Ruleset, models.PROTECT, null=True, related_name="+")
    # Every change adds 1. Doing so is the campaign's lock, and open pages poll it.
    revision = models.BigIntegerField(default=0)
    # What `revision` was at the last change to any team, to the list of matches, and to something that any page might
    # show, such as a name or a rule. Pages are cached by these, and revisions.py says what raises each.
    teams_revision = models.BigIntegerField(default=0)
    matches_revision = models.BigIntegerField(default=0)
    general_revision = models.BigIntegerField(default=0)

    objects = CampaignQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def format_day(self, at: datetime) -> str:
        local = at.astimezone(self.zone)
        return f"{local.day} {local:%B %Y}"

    def format_day_and_time(self, at: datetime) -> str:
        return f"{self.format_day(at)} at {at.astimezone(self.zone):%H:%M}"

    @property
    def organiser_role(self) -> str:
        return "Organiser" if self.game == Game.MORDHEIM else "GM"

    @property
    def organiser_title(self) -> str:
        return "an organiser" if self.game == Game.MORDHEIM else "a GM"

    @property
    def rules(self) -> Rulebook:
        return rulebook_for_digest(self.edits_id) if self.edits_id else shipped_rules()


class MemberQuerySet(models.QuerySet["Member"]):
    def seats_of(self, user_id: int | None) -> Self:
        """The user's seats in visible campaigns."""
        return self.filter(user=user_id, campaign__state__in=VISIBLE).select_related("campaign")

    def people(self) -> Self:
        return self.filter(is_house=False)


class Member(SluggedModel):
    """A seat in a campaign. One with no account is a guest, whom the organisers play for, or else the house's."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    is_organiser = models.BooleanField(default=False)
    claim_token = models.CharField(max_length=32, blank=True, db_index=True)
    # Each house team has a seat to itself, so that two of them can meet. The app takes its turns.
    is_house = models.BooleanField(default=False)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)
        constraints = [
            models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_per_account"),
            models.CheckConstraint(condition=Q(user__isnull=False) | Q(is_organiser=False), name="guests_only_play"),
            models.CheckConstraint(condition=Q(user=None) | Q(claim_token=""), name="only_guest_seats_are_claimed"),
            models.CheckConstraint(
                condition=Q(is_house=False) | Q(user=None, claim_token=""), name="nobody_sits_for_the_house"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.user_id is None and not self.is_house

    def may_act_for(self, member_id: int) -> bool:
        return self.is_organiser or self.pk == member_id

    def plays_for(self, member: "Member") -> bool:
        """Whether this seat normally takes the other's turns: its own, or as an organiser, a guest's."""
        return self.pk == member.pk or (self.is_organiser and member.is_guest)

    def accepts_for(self, member: "Member") -> bool:
        """Whether this seat normally says yes to the other's matches, which the house leaves to an organiser."""
        return self.plays_for(member) or (self.is_organiser and member.is_house)


class Action(models.Model):
    """One change to a campaign, in the words used at the time."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="actions")
    actor = models.ForeignKey(Member, models.PROTECT, related_name="actions")
    # An ActionKind.
    verb = models.CharField(max_length=32)
    sentence = models.TextField()
    at = models.DateTimeField()
    team = models.ForeignKey("campaigns.Team", models.PROTECT, null=True, related_name="actions")
    match = models.ForeignKey("campaigns.Match", models.PROTECT, null=True, related_name="actions")
    # The actor could not have done this as a player.
    as_organiser = models.BooleanField(default=False)
    # The form's one-time key, and a digest of what was sent with it.
    key = models.CharField(max_length=32)
    digest = models.CharField(max_length=64, blank=True)
    undone_in = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    # While a dice task takes effect, its key, which the career entries that it makes will carry.
    task = ""
    # While its service runs: what the sender was shown (stale_forms.py), and must agree to first (confirmation.py).
    shown: Mapping[str, str] | None = None
    preview: ConfirmationRequired | None = None
    # While its service runs: the seat that it has taken from its account.
    vacated_seat: Member | None = None
    # For the gateway's hooks: who owned the team that this action has handed over, and whether it refunded an early
    # wager, as almost any kind of action can.
    former_owner: Member | None = None
    refunded_early_wagers = False

    class Meta:
        ordering = ("pk",)
        constraints = [models.UniqueConstraint(fields=("key", "campaign"), name="a_form_acts_once")]
        indexes = [models.Index(fields=("campaign", "at"), name="actions_by_date")]

    def __str__(self) -> str:
        return self.sentence

    @property
    def is_taken_by_app(self) -> bool:
        """Whether the app took this step by itself, so that `actor` is only the seat that it borrowed."""
        return self.verb in (
            ActionKind.PROPOSE_ON_TIME,
            ActionKind.OPEN_BOOK_ON_TIME,
            ActionKind.CLOSE_BOOK_ON_TIME,
            ActionKind.BEGIN_SHOWING,
            ActionKind.END_SHOWING,
        )

    @contextmanager
    def attributed_to(self, **about: object) -> Iterator[None]:
        """Sets `match` or `task` for the `with` block, so that the entries written in it carry that value."""
        before = {name: getattr(self, name) for name in about}
        for name, value in about.items():
            setattr(self, name, value)
        yield
        for name, value in before.items():
            setattr(self, name, value)

    def say(self, sentence: str) -> None:
        """Adds a sentence to what the log will say of this action."""
        self.sentence = f"{self.sentence} {sentence}".strip()
