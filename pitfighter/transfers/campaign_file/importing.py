"""Bringing in a campaign's file, as a background job. Nothing in it is trusted, and it appears only if it is sound."""

import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO

from django.db import transaction
from django.urls import reverse

from campaigns.models import Member
from campaigns.rules.refusal import Refusal
from pitfighter.accounts.models import User
from pitfighter.jobs import services as jobs
from pitfighter.jobs import uploads
from pitfighter.jobs.models import Job
from pitfighter.transfers import json_files
from pitfighter.transfers.campaign_file.reading import CampaignFile
from pitfighter.transfers.campaign_file.row_checks import CheckedRow, RowChecker
from pitfighter.transfers.campaign_file.row_writer import RowWriter
from pitfighter.transfers.campaign_file.trial_read import check_readable
from pitfighter.transfers.campaign_file.upgrades import FileUpgrade

# This many rows are checked before the job is queued, so that the wrong kind of file is refused on the form.
CHECKED_AT_ONCE = 200
REPORT_EVERY = 2000
# How much of the progress bar is full once the file is read, and once it is written.
READ, WRITTEN = 0.2, 0.7


def start_import(*, user: User, content: IO[bytes], key: str) -> Job:
    for _ in islice(checked_rows(CampaignFile(content)), CHECKED_AT_ONCE):
        pass
    return jobs.start_job("import", user=user, key=key, title="Bringing in a campaign", upload=content)


def checked_rows(file: CampaignFile) -> Iterator[tuple[str, CheckedRow]]:
    checkers: dict[str, RowChecker] = {}
    for title, cells in file.rows():
        if title not in checkers:
            checkers[title] = RowChecker(title, file.outline.columns[title], FileUpgrade(file.version))
        yield title, checkers[title].check_row(cells)
    # The version is asked for first, since it says if this is another kind of file.
    if not (file.version and "actions" in checkers and "campaign" in checkers and checkers["campaign"].number == 1):
        raise Refusal("campaign: the file should hold one campaign, with its actions.")


@jobs.job_task
def import_campaign(job: Job) -> None:
    """Builds a campaign from the uploaded file. Everyone else's seat becomes a guest's, to be handed over by link."""
    with uploads.open_upload(job) as content, tempfile.TemporaryFile() as spool:
        file, writer = CampaignFile(content), RowWriter(spool)
        for count, (title, row) in enumerate(checked_rows(file), 1):
            writer.add(title, row)
            if count % REPORT_EVERY == 0:
                jobs.report_progress(job, READ * file.fraction_read)
        your_seat = json_files.validated(int, file.outline.heading.get("your_seat"), "your_seat")
        for fraction in writer.write(partial(jobs.hide_until_done, job)):
            jobs.report_progress(job, READ + (WRITTEN - READ) * fraction)
    campaign, seat_id = writer.campaign, writer.pk_of_row(Member, your_seat, "your_seat")
    if campaign.members.filter(pk=seat_id, is_house=True).exists():
        raise Refusal("your_seat: that is a house team's seat.")
    FileUpgrade(file.version).run_passes(campaign)
    for fraction in check_readable(campaign, writer.row_number_of):
        jobs.report_progress(job, WRITTEN + (1 - WRITTEN) * fraction)
    with transaction.atomic():
        # This locks the job's row, so its account cannot be deleted before it has the seat.
        jobs.report_progress(job, 1)
        Member.objects.filter(pk=seat_id).update(user=job.user_id, is_organiser=True)
    job.leads_to = reverse("people", args=[campaign.slug])
    job.outcome = f"{campaign} is here. The others are guests until you hand over their seats."
