from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models.base import Public
from campaigns.models.ruleset import Ruleset, rules_with
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.words import NAME_LENGTH


class Campaign(Public):
    name = models.CharField(max_length=NAME_LENGTH)
    time_zone = models.CharField(max_length=64, default="UTC")
    is_sample = models.BooleanField(default=False)
    # Blank while invitations are withdrawn.
    invite_token = models.CharField(max_length=32, blank=True, db_index=True)
    # Its house rules and its own warbands, items and so on.
    edits = models.ForeignKey(Ruleset, models.PROTECT, null=True, related_name="+")
    # Every change adds 1. Doing so is the campaign's lock, and open pages poll it.
    revision = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.slug])

    @property
    def rules(self) -> Rulebook:
        return rules_with(self.edits_id) if self.edits_id else shipped_rules()


class Member(Public):
    """A seat in a campaign. One with no account is a guest, whom the organisers play for."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    is_organiser = models.BooleanField(default=False)
    claim_token = models.CharField(max_length=32, blank=True, db_index=True)

    class Meta:
        ordering = ("pk",)
        constraints = [
            models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_per_account"),
            models.CheckConstraint(condition=Q(user__isnull=False) | Q(is_organiser=False), name="guests_only_play"),
            models.CheckConstraint(condition=Q(user=None) | Q(claim_token=""), name="only_guest_seats_are_claimed"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    def may_act_for(self, member_id: int) -> bool:
        return self.is_organiser or self.pk == member_id

    def plays_for(self, member: "Member") -> bool:
        """Whether the other seat's turns fall to this one as a matter of course."""
        return self.pk == member.pk or (self.is_organiser and member.is_guest)


class Action(models.Model):
    """One change to a campaign, in the words used at the time."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="actions")
    actor = models.ForeignKey(Member, models.PROTECT, related_name="actions")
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

    class Meta:
        ordering = ("pk",)
        constraints = [models.UniqueConstraint(fields=("key", "campaign"), name="a_form_acts_once")]

    def __str__(self) -> str:
        return self.sentence

    def say(self, sentence: str) -> None:
        self.sentence = f"{self.sentence} {sentence}".strip()
