"""A restore does all of its work on a copy of the backup, and changes the site only in its last step."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, transaction
from django_tasks_db.models import DBTaskResult

from campaigns.models import Campaign
from pitfighter.hosting import backup_folder, backups, databases, restored_access, site_moves, sqlite_files
from pitfighter.hosting.restored_access import LinksAndLogins
from pitfighter.hosting.storage_errors import is_file_damage
from pitfighter.jobs.models import UNDER_WAY, Job, JobState
from pitfighter.notifications.batching import cancel_unsent_notices

INTERRUPTED = "The site was restored from a backup made before it could finish, and nothing was kept."


def restore(source: Path, *, overwrite: bool, moving: bool) -> list[str]:
    """Replaces the site's data with a backup's. Returns sentences that say what was done."""
    folder = sqlite_files.site_database_path().parent if connection.vendor == "sqlite" else settings.DATA_DIR
    with sqlite_files.working_copy_in(folder) as working_copy:
        _copy_and_check(source, working_copy)
        unusable = _why_unusable()
        _require_permission(unusable, overwrite=overwrite)
        marked = site_moves.pop_stopped_mark(working_copy)
        with databases.open_and_migrate_sqlite(working_copy) as file, transaction.atomic(file.alias):
            _stop_work(file.alias)
            news = list(_reconcile_access(file.alias, unusable=unusable, moving=moving, marked=marked))
        old = _replace_the_file(working_copy) if unusable else _replace_the_contents(working_copy)
    if old:
        backup_folder.delete_old_backups(after=old)
        news.append(f"What was here is kept as {old}")
    return news


def _copy_and_check(source: Path, working_copy: Path) -> None:
    try:
        source.open("rb").close()
    except OSError as error:
        raise CommandError(f"{source} cannot be opened: {error.strerror}.") from None
    try:
        sqlite_files.copy(source, working_copy)
        sqlite_files.check_integrity(working_copy)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_file_damage(error):
            raise CommandError(f"{source} is damaged, or is not a Pit Fighter backup.") from error
        raise
    with sqlite_files.connect(working_copy) as file:
        if not file.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [Campaign._meta.db_table]).fetchone():
            raise CommandError(f"{source} is not a Pit Fighter backup.")


def _why_unusable() -> str:
    """Why this version can neither read the site's database nor migrate it, if it cannot."""
    try:
        if connection.vendor == "sqlite" and sqlite_files.site_database_path().exists():
            sqlite_files.check_integrity(sqlite_files.site_database_path())
        databases.needs_migrating(connection)
    except databases.DatabaseTooNew:
        return "from a newer version"
    except (sqlite3.Error, DatabaseError, UnicodeDecodeError) as error:
        if is_file_damage(error):
            return "damaged"
        raise
    return ""


def _require_permission(unusable: str, *, overwrite: bool) -> None:
    if unusable and connection.vendor != "sqlite":
        raise CommandError(f"This site's database is {unusable}. Restore into an empty one.")
    if unusable and not overwrite:
        raise CommandError(f"This site's database is {unusable}. To replace it, add --overwrite.")
    if not overwrite and backups.site_has_data():
        here = backups.account_and_campaign_counts(Campaign.objects.all())
        raise CommandError(f"This site already has {here}. To replace them, add --overwrite.")


def _stop_work(alias: str) -> None:
    """Cancels the backup's unfinished jobs and messages, which may have been done since and must not be repeated."""
    DBTaskResult.objects.using(alias).all().delete()
    cancel_unsent_notices(alias)
    Job.objects.using(alias).filter(state__in=UNDER_WAY).update(state=JobState.FAILED, outcome=INTERRUPTED)
    Campaign.objects.using(alias).filter(state=Campaign.State.BUILDING).update(state=Campaign.State.DISCARDED)


def _reconcile_access(alias: str, *, unusable: str, moving: bool, marked: bool) -> Iterator[str]:
    saved, here = LinksAndLogins.from_database(alias), LinksAndLogins.from_database(DEFAULT_DB_ALIAS)
    restored_access.raise_revisions_past_used(alias, saved, here)
    # A database that the site moved out of long ago knows nothing of what has been withdrawn since.
    latest = LinksAndLogins() if here.is_older_than(saved) else here
    if moving or (marked and not unusable and not latest.shares_a_campaign_with(saved)):
        yield "The site is being moved, so its links and logins are as they were in the backup."
        return
    # An upgrade may replace links too.
    trusted = not unusable and not databases.needs_migrating(connection)
    yield from restored_access.reconcile_links(alias, latest, trusted=trusted)
    yield from restored_access.reconcile_chats(alias, latest)
    yield from restored_access.reconcile_notice_settings(alias, latest)
    yield from restored_access.reconcile_logins(alias, latest)


def _replace_the_file(working_copy: Path) -> Path:
    connection.close()
    old = backup_folder.move_database_aside()
    working_copy.replace(sqlite_files.site_database_path())
    return old


def _replace_the_contents(working_copy: Path) -> Path | None:
    """Replaces the live database's rows with the working copy's, in one transaction."""
    if connection.vendor != "sqlite":
        call_command("migrate", verbosity=0)
    old = (
        backup_folder.back_up_before_change(backup_folder.BackupKind.BEFORE_RESTORE)
        if backups.site_has_data()
        else None
    )
    if connection.vendor == "sqlite":
        with sqlite_files.connect(working_copy) as file:
            file.backup(connection.connection)
    else:
        with databases.open_and_migrate_sqlite(working_copy) as other:
            databases.replace_all_rows(other, connection)
    return old
