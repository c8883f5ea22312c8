from collections.abc import Iterable

from django.db import models
from django.urls import reverse

from campaigns.models.base import SluggedModel, partial_index
from campaigns.models.campaign import Action
from campaigns.models.match import Match


class RefereeCall(SluggedModel):
    """Something put to the referee, such as an attack. Its dice are Answers, and what comes of them is an Incident."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="calls")
    action = models.ForeignKey(Action, models.PROTECT, related_name="+")
    title = models.TextField()
    terms = models.JSONField()
    is_open = models.BooleanField(default=True)
    # Its dice rolled before this action can no longer be taken back.
    sealed_by = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("call", args=[self.slug])


class Incident(SluggedModel):
    """One entry in the tracker: a group of FightEvents, which can be taken back only as a whole."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="incidents")
    action = models.ForeignKey(Action, models.PROTECT, related_name="+")
    call = models.ForeignKey(RefereeCall, models.PROTECT, null=True, related_name="incidents")
    events = models.JSONField()
    # Its line of the commentary, which changes only if an earlier entry is taken back.
    words = models.TextField(blank=True)
    rolled_by_app = models.BooleanField(default=False)
    taken_back_in = models.ForeignKey(Action, models.PROTECT, null=True, db_index=False, related_name="+")

    class Meta:
        ordering = ("pk",)
        indexes = partial_index("taken_back_in")

    def __str__(self) -> str:
        return self.action.sentence


def last_tracker_action_id(incidents: Iterable[Incident]) -> int:
    """The id of the latest action to add an entry or take one back, which says how much of the tracker a page saw."""
    return max((each.taken_back_in_id or each.action_id for each in incidents), default=0)
