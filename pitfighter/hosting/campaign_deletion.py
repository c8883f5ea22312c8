"""Deleting a discarded campaign's rows, a few at a time."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaigns.models import Campaign, Match, Ruleset
from pitfighter.jobs.models import Job, JobState
from pitfighter.jobs.pauses import pausing_between_writes
from pitfighter.notifications import inbox
from pitfighter.transfers.campaign_file.tables import TABLES

# Rows deleted at a time. Few, since PostgreSQL checks every column that could refer to each deleted action.
BATCH = 100


def delete_discarded_campaigns() -> None:
    for campaign in Campaign.objects.filter(state=Campaign.State.DISCARDED):
        delete_campaign_rows(campaign)


@pausing_between_writes()
def delete_campaign_rows(campaign: Campaign) -> None:
    """Deletes the campaign's rows in batches. Safe to stop at any point, and run again."""
    with transaction.atomic():
        inbox.delete(campaign.notices.all())
    tables = [table for table in TABLES.values() if table.path]
    for place, table in enumerate(tables):
        # First clear references to later tables, or to the same one, which would block deleting their targets.
        later = {each.model for each in tables[place:]}
        for name in (name for name, field in table.fields.items() if field.related_model in later):
            for batch in _batches(table.rows_of(campaign).exclude(**{name: None})):
                with transaction.atomic():
                    batch.update(**{name: None})
    for table in reversed(tables):
        for batch in _batches(table.rows_of(campaign)):
            with transaction.atomic():
                batch.only("pk").delete()
    # Delete unused rules only while no job runs, since an import stores its rules before the matches that use them.
    if not Job.objects.filter(state=JobState.RUNNING).exists():
        unused = Ruleset.objects.exclude(pk__in=Match.objects.values("pinned"))
        unused = unused.exclude(pk__in=Match.objects.exclude(combat_rules=None).values("combat_rules"))
        unused.exclude(pk__in=Campaign.objects.exclude(edits=None).values("edits")).delete()


def _batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        yield rows.model._base_manager.filter(pk__in=ids[start : start + BATCH])
