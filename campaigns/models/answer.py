from django.db import models

from campaigns.models.base import partial_index
from campaigns.models.campaign import Action
from campaigns.models.fight import RefereeCall
from campaigns.models.match import Match
from campaigns.models.team import Team
from campaigns.rules.dice import Reply


class Answer(models.Model):
    """A roll or a choice that a dice procedure asked for, with the question as it was put."""

    # No team in the steps that all the teams share, and no match for a team's dice between matches.
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="answers")
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="answers")
    call = models.ForeignKey(RefereeCall, models.PROTECT, null=True, related_name="answers")
    action = models.ForeignKey(Action, models.PROTECT, related_name="answers")
    step = models.CharField(max_length=16)
    task = models.TextField()
    # The question's stable name. An answer without one is never replayed.
    question = models.TextField(blank=True)
    title = models.TextField()
    prompt = models.TextField()

    faces = models.JSONField(default=list)
    typed = models.BooleanField(default=False)
    choice = models.TextField(blank=True)
    by_witness = models.BooleanField(default=False)

    # What the answer meant, in words, with the chart that was shown and the line of it that was rolled.
    reading = models.TextField()
    chart = models.JSONField(default=list)
    lit_line = models.PositiveSmallIntegerField(null=True)
    ends_task = models.BooleanField(default=False)
    taken_back_in = models.ForeignKey(Action, models.PROTECT, null=True, db_index=False, related_name="+")

    class Meta:
        ordering = ("pk",)
        indexes = partial_index("taken_back_in")

    def __str__(self) -> str:
        return f"{self.title}: {self.reading}"

    @property
    def reply(self) -> Reply:
        return self.faces or self.choice

    @property
    def short_reading(self) -> str:
        """The reading, for beside its dice. One die needs no total."""
        return self.reading.removeprefix(f"{self.faces[0]}: ") if len(self.faces) == 1 else self.reading

    @property
    def rolled_by_app(self) -> bool:
        return bool(self.faces) and not self.typed
