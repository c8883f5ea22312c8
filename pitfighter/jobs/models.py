from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.models.base import SluggedModel, new_token


class JobState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Job(SluggedModel):
    """Building one or more campaigns for somebody. They appear together, and only when they are whole."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="jobs")
    # The one-time key of the form that started the job.
    key = models.CharField(max_length=32, default=new_token)
    # The job's entry in settings.JOB_TASKS. Blank for a job that a command is doing by itself.
    kind = models.CharField(max_length=16, blank=True)
    title = models.TextField()
    state = models.CharField(max_length=16, choices=JobState, default=JobState.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    # How the job ended, in words for its page.
    outcome = models.TextField(blank=True)
    # The page to go on to.
    leads_to = models.TextField(blank=True)
    campaigns = models.ManyToManyField(Campaign, related_name="+")
    # The last heartbeat from the process that runs it.
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)
        constraints = [models.UniqueConstraint(fields=("user", "key"), name="a_form_starts_one_job")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.slug])

    @property
    def is_under_way(self) -> bool:
        return self.state in UNDER_WAY


class UploadPart(models.Model):
    """A piece of the file that a job works from, until the job has finished."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="upload_parts")
    compressed = models.BinaryField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Part of the file for {self.job}"


UNDER_WAY = (JobState.WAITING, JobState.RUNNING)
