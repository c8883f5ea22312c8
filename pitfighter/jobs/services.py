"""Starting a job, running it, and starting it again if its worker dies.

A job's work is a function under `@job_task`, which writes in transactions that each last well under a second.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import wraps
from typing import IO, Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks import task
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from campaigns.models import Campaign
from campaigns.rules.refusal import Refusal
from campaigns.services.people import lock_account
from pitfighter.accounts.models import User
from pitfighter.jobs import uploads
from pitfighter.jobs.models import UNDER_WAY, Job, JobState
from pitfighter.jobs.pauses import pausing_between_writes

MOST_ATTEMPTS, MOST_AT_ONCE = 2, 3
LOST_AFTER, KEPT_FOR = timedelta(seconds=45), timedelta(days=2)
BROKE = "Something broke on the server, and nothing was kept. Its log says what."
STOPPED = "The server was stopped before it could finish, and nothing was kept."
# The ids of the jobs that this process is doing.
_running_here: set[int] = set()


def start_job(kind: str, *, user: User, key: str, title: str, upload: IO[bytes] | None = None) -> Job:
    with transaction.atomic():
        lock_account(user)
        if earlier := user.jobs.filter(key=key).first():
            return earlier
        if user.jobs.filter(state__in=UNDER_WAY).count() >= MOST_AT_ONCE:
            raise Refusal(f"You have {MOST_AT_ONCE} imports or sample leagues under way. Wait for one to finish.")
        job = user.jobs.create(kind=kind, key=key, title=title)
        if upload is None:
            _enqueue(job)
            return job
    try:
        with pausing_between_writes():
            uploads.store(job, upload)
        _enqueue(job)
    except Exception:
        # The form may be sent again, with the same key.
        job.delete()
        raise
    return job


def _enqueue(job: Job) -> None:
    import_string(settings.JOB_TASKS[job.kind]).enqueue(job.pk)


def job_task(work: Callable[[Job], None]) -> Task[[int], None]:
    """Makes the task that the worker calls with a job's id. settings.JOB_TASKS lists them."""

    @wraps(work)
    def run(job_id: int) -> None:
        # The job may be gone, since a queued one is deleted with its account.
        with suppress(Job.DoesNotExist), running_job(job_id) as job, pausing_between_writes():
            work(job)

    return task(run)


@contextmanager
def running_job(job_id: int) -> Iterator[Job]:
    """A Refusal ends the job with its message. Whatever goes wrong, the job's campaigns are discarded."""
    job = Job.objects.get(pk=job_id)
    job.attempts += 1
    Job.objects.filter(pk=job_id).update(state=JobState.RUNNING, attempts=job.attempts, touched_at=timezone.now())
    _running_here.add(job_id)
    try:
        yield job
        _end_job(job, JobState.DONE, Campaign.State.OPEN, outcome=job.outcome, leads_to=job.leads_to, percent=100)
    except Refusal as refusal:
        _end_job(job, JobState.FAILED, Campaign.State.DISCARDED, outcome=str(refusal))
    except Exception:
        _end_job(job, JobState.FAILED, Campaign.State.DISCARDED, outcome=BROKE)
        raise
    finally:
        _running_here.discard(job_id)


@transaction.atomic
def _end_job(job: Job, state: JobState, campaigns_become: Campaign.State, **fields: Any) -> None:
    """Stores the job's final state and its campaigns', unless this attempt has already been given up for lost."""
    if _this_attempt(job).update(state=state, touched_at=timezone.now(), **fields):
        _set_campaign_state(job, campaigns_become)


def _this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=JobState.RUNNING, attempts=job.attempts)


def _set_campaign_state(job: Job, state: Campaign.State) -> None:
    job.campaigns.filter(state=Campaign.State.BUILDING).update(state=state, revision=F("revision") + 1)


def hide_until_done(job: Job, campaign: Campaign) -> None:
    """Hides the campaign until the job is done. Call this in the transaction that creates the campaign."""
    Campaign.objects.filter(pk=campaign.pk).update(state=Campaign.State.BUILDING)
    job.campaigns.add(campaign)


def report_progress(job: Job, fraction: float) -> None:
    """Stores the percentage done. Stops the job if its account is gone, or this attempt was given up for lost."""
    if not _this_attempt(job).update(percent=min(99, int(100 * fraction)), touched_at=timezone.now()):
        raise Refusal(STOPPED)


def maintain_jobs() -> None:
    """Sends this process's heartbeats, restarts lost jobs and deletes old ones."""
    now = timezone.now()
    if _running_here:
        Job.objects.filter(pk__in=list(_running_here)).update(touched_at=now)
    for job in Job.objects.filter(state__in=UNDER_WAY, touched_at__lt=now - LOST_AFTER):
        if job.state == JobState.RUNNING or not _is_queued(job, now):
            _start_again(job)
    with pausing_between_writes():
        uploads.delete_finished_uploads()
    for rows in (
        Job.objects.exclude(state__in=UNDER_WAY).filter(touched_at__lt=now - KEPT_FOR),
        DBTaskResult.objects.filter(started_at__lt=now - KEPT_FOR),
    ):
        if rows.exists():
            rows.delete()
    # Discard half-built campaigns that have no running job, as happens when the job's account is deleted.
    orphans = Campaign.objects.filter(state=Campaign.State.BUILDING).exclude(
        pk__in=Job.campaigns.through.objects.filter(job__state=JobState.RUNNING).values("campaign")
    )
    if orphans.exists():
        orphans.update(state=Campaign.State.DISCARDED)


def _is_queued(job: Job, now: datetime) -> bool:
    """Whether a task will still run the job. One can end early: its worker is killed, or an upgrade moved it."""
    to_come = Q(started_at=None) | Q(started_at__gt=now - LOST_AFTER)
    return DBTaskResult.objects.filter(to_come, args_kwargs__args=[job.pk]).exists()


@transaction.atomic
def _start_again(job: Job) -> None:
    if not job.kind or job.attempts >= MOST_ATTEMPTS:
        _end_job(job, JobState.FAILED, Campaign.State.DISCARDED, outcome=STOPPED)
    elif Job.objects.filter(pk=job.pk, touched_at=job.touched_at).update(state=JobState.WAITING, percent=0):
        _set_campaign_state(job, Campaign.State.DISCARDED)
        _enqueue(job)
