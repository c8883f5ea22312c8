"""A backup is a SQLite database, whichever kind the site runs on, so restoring one can move a site between the two."""

import shutil
from pathlib import Path

from django.core.management import CommandError
from django.db import connection, transaction
from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.rules.words import counted
from pitfighter.accounts.models import User
from pitfighter.hosting import databases, site_moves, sqlite_files
from pitfighter.hosting.storage_errors import NoDiskSpace

MB = 1_000_000


def site_has_data() -> bool:
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model.objects.exists() for model in (User, Campaign))


def require_site_data() -> None:
    """Refuses an empty database, so that a job with a variable missing never saves it over a good backup."""
    if not site_has_data():
        raise CommandError("There is no site here. Check PITFIGHTER_DATA_DIR and DATABASE_URL.")


def account_and_campaign_counts(campaigns: QuerySet[Campaign]) -> str:
    return f"{counted(User.objects.count(), 'account')} and {counted(campaigns.count(), 'campaign')}"


def back_up(target: Path, *, leaving_free: int = MB, stopped: bool = False) -> None:
    """The copy is checked before it replaces `target`. `stopped` records that the site was not running."""
    with sqlite_files.working_copy_in(target.parent) as working_copy:
        if connection.vendor == "sqlite":
            _require_disk_space(target.parent, leaving_free)
            sqlite_files.copy(sqlite_files.site_database_path(), working_copy)
        elif databases.needs_migrating(connection):
            raise CommandError("The database is from an older version. Back it up with that one, or with pg_dump.")
        else:
            with databases.open_and_migrate_sqlite(working_copy) as file, transaction.atomic():
                # One snapshot for every table, however long the copying takes.
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                databases.replace_all_rows(connection, file)
        sqlite_files.check_integrity(working_copy)
        if stopped:
            site_moves.mark_as_stopped(working_copy)
        working_copy.replace(target)


def _require_disk_space(folder: Path, leaving_free: int) -> None:
    """Refuses a backup that will not fit. Trying would fill the disk for a moment, and players' forms would fail."""
    with connection.cursor() as cursor:
        (size,) = cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    needed, free = size + leaving_free, shutil.disk_usage(folder).free
    if free < needed:
        raise NoDiskSpace(f"A copy needs {needed / MB:.1f} MB free in {folder}, which has {free / MB:.1f} MB.")
