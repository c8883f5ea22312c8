from django.db import models

from campaigns.models.match import Entrant


class Earning(models.Model):
    """What the winnings or XP calculator gave, the first time that a team was settled on these facts.

    The same facts earn the same from then on, so a corrected calculator leaves old matches as they were.
    """

    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="earnings")
    facts = models.TextField()
    amount = models.BigIntegerField()
    reasons = models.TextField(blank=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.facts}: {self.amount}"
