"""Doing the worker's work in a test."""

import io

from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from campaigns.models.base import new_token
from campaigns.rules.refusal import Refusal
from pitfighter.jobs.models import Job, JobState
from pitfighter.jobs.services import running_job
from pitfighter.sample import services as sample
from pitfighter.transfers.campaign_file import exporting, importing
from tests.factories import UserFactory


def work():
    """Runs every task that is queued."""
    while queued := DBTaskResult.objects.ready().first():
        queued.claim("test")
        queued.task.call(*queued.args_kwargs["args"], **queued.args_kwargs["kwargs"])
        queued.set_successful(None)


def work_ahead():
    """Runs every task that is queued, and those that they queue, without waiting until they are due."""
    while DBTaskResult.objects.filter(status="READY").update(run_after=timezone.now()):
        work()


def sample_league(organiser, players, **options):
    with running_job(Job.objects.create(user=organiser).pk) as job:
        campaign = sample.build_league(job, players, **options)
    job.refresh_from_db()
    assert job.state == JobState.DONE, job.outcome
    campaign.refresh_from_db()
    return campaign


def imported(content, user=None):
    """The campaign that a file makes. A refusal is raised whether the form or the job makes it."""
    user = user or UserFactory(username=new_token())
    job = importing.start_import(user=user, content=io.BytesIO(content), key=new_token())
    work()
    job.refresh_from_db()
    if job.state != JobState.DONE:
        raise Refusal(job.outcome)
    return job.campaigns.get()


def exported(campaign):
    exporting.write_campaign_file(campaign.members.filter(is_organiser=True).first(), out := io.BytesIO())
    return out.getvalue()
