import json
from functools import cached_property
from typing import Self

from django.db import models

from campaigns.models.base import new_token
from campaigns.models.match import Match
from campaigns.rules.arena import Arena
from campaigns.rules.stored_fight import StoredFight


class AppFightQuerySet(models.QuerySet["AppFight"]):
    def fought(self) -> Self:
        """Those that have a record to replay."""
        return self.exclude(began_at=None)


class AppFight(models.Model):
    """The fight of a match that the app plays. It has a seed once the book has closed, and the rest once it is fought.

    Until its showing ends, only this row knows the result.
    """

    match = models.OneToOneField(Match, models.PROTECT, related_name="app_fight")
    # It is on no page and in no campaign's file.
    seed = models.CharField(max_length=32, default=new_token)
    # A StoredFight, as JSON.
    text = models.TextField(blank=True)
    layout = models.JSONField(default=dict)
    # The showing. The match settles at its end, unless somebody settles it sooner.
    began_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)

    objects = AppFightQuerySet.as_manager()
    has_long_rows = True

    def __str__(self) -> str:
        return f"The fight of {self.match}"

    @cached_property
    def record(self) -> StoredFight:
        record: StoredFight = json.loads(self.text)
        return record

    @property
    def arena(self) -> Arena:
        return Arena.from_layout(self.layout)
