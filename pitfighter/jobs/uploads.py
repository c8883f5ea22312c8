"""The file that a job works from, kept in the database in parts so that no process or transaction holds it all."""

import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.db import transaction
from django.utils import timezone

from pitfighter.jobs.models import UNDER_WAY, Job, UploadPart

PART = 1_000_000


def store(job: Job, file: IO[bytes]) -> None:
    file.seek(0)
    while part := file.read(PART):
        compressed = zlib.compress(part, 1)
        with transaction.atomic():
            job.upload_parts.create(compressed=compressed)
            # A heartbeat, or the job would be taken for lost and started on half a file.
            Job.objects.filter(pk=job.pk).update(touched_at=timezone.now())


@contextmanager
def open_upload(job: Job) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as file:
        for compressed in job.upload_parts.values_list("compressed", flat=True).iterator(1):
            file.write(zlib.decompress(compressed))
        yield file


def delete_finished_uploads() -> None:
    for part in list(UploadPart.objects.exclude(job__state__in=UNDER_WAY).only("pk")):
        with transaction.atomic():
            part.delete()
