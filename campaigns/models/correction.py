from django.db import models

from campaigns.models.campaign import Action


class Correction(models.Model):
    """An organiser's reason for a correction, and everything that it changed, as its preview listed."""

    action = models.OneToOneField(Action, models.PROTECT, related_name="correction")
    reason = models.TextField()
    # Pairs of a heading, such as a team's name, and the lines under it.
    consequences = models.JSONField()

    def __str__(self) -> str:
        return self.reason
