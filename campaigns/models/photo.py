from django.db import models
from django.db.models import Q

from campaigns.models.base import SluggedModel
from campaigns.models.campaign import Campaign, Member
from campaigns.models.match import Match
from campaigns.models.team import Team, Warrior
from campaigns.photos.limits import SIZES

PhotoSubject = Warrior | Team | Match


class PhotoManager(models.Manager["Photo"]):
    def get_queryset(self) -> models.QuerySet["Photo"]:
        """Leaves out the images, which only their own addresses read."""
        return super().get_queryset().defer(*SIZES)

    def of(self, subject: PhotoSubject) -> models.QuerySet["Photo"]:
        return self.filter(**{str(subject._meta.model_name): subject})


class Photo(SluggedModel):
    """A picture of a warrior, a team or a match. Its images never change: a new picture is a new row and address."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="photos")
    author = models.ForeignKey(Member, models.PROTECT, related_name="photos")
    warrior = models.OneToOneField(Warrior, models.PROTECT, null=True, related_name="+")
    team = models.OneToOneField(Team, models.PROTECT, null=True, related_name="+")
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    # Its author lets the campaign's public link and TV link show it.
    is_public = models.BooleanField(default=False)
    # WebP. These are the table's last columns, since SQLite reads through a long value to reach those after it.
    small = models.BinaryField()
    large = models.BinaryField()

    objects = PhotoManager()

    class Meta:
        ordering = ("pk",)
        constraints = [
            models.CheckConstraint(
                condition=Q(warrior__isnull=False, team=None, match=None)
                | Q(warrior=None, team__isnull=False, match=None)
                | Q(warrior=None, team=None, match__isnull=False),
                name="a_photo_has_one_subject",
            )
        ]

    def __str__(self) -> str:
        return f"photo of {self.warrior or self.team or self.match}"
