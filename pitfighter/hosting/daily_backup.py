"""A SQLite site backs itself up. Failures are recorded in a file, since the database may be what is wrong."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from pitfighter.hosting import backup_folder, backups
from pitfighter.hosting.storage_errors import DISK_FULL, as_command_error

EVERY, LATE_AFTER, RETRY_AFTER = timedelta(days=1), timedelta(hours=25), timedelta(minutes=10)
# The disk space that a backup must leave, so that backups are not what fills the disk.
LEAVING_FREE = 10 * backups.MB


@dataclass(frozen=True)
class BackupFailure:
    at: datetime
    why: str


def is_automatic() -> bool:
    return connection.vendor == "sqlite"


def back_up_if_due() -> None:
    """Backs up once the last backup is old enough, at any hour, so a laptop makes one as soon as it is switched on."""
    if not is_automatic() or _made_within(EVERY) or cache.get("backup-failed"):
        return
    try:
        with as_command_error():
            if not backups.site_has_data():
                return
            made = backup_folder.new_backup_path(backup_folder.BackupKind.DAILY)
            backups.back_up(made, leaving_free=LEAVING_FREE)
            backup_folder.delete_old_backups(after=made)
    except Exception as error:
        cache.set("backup-failed", True, RETRY_AFTER.total_seconds())
        _failure_file().write_text(str(error) if isinstance(error, CommandError) else "The server's log says why.")
        raise
    _failure_file().unlink(missing_ok=True)


def last_failure() -> BackupFailure | None:
    """When and why a backup last failed, or None if one has worked since."""
    file = _failure_file()
    try:
        # A disk with no room for the message can still hold an empty file.
        return BackupFailure(datetime.fromtimestamp(file.stat().st_mtime, UTC), file.read_text() or DISK_FULL)
    except FileNotFoundError:
        return None


def is_failing(*, expected_since: datetime) -> bool:
    """Whether the last backup failed or the next is late. A worker that is not running records no failure."""
    late = expected_since < timezone.now() - LATE_AFTER and not _made_within(LATE_AFTER)
    return is_automatic() and (late or last_failure() is not None)


def _made_within(period: timedelta) -> bool:
    now = timezone.now()
    # Ignore a backup dated in the future, by a clock that was wrong, or it would put off all the others.
    return any(now - period < copy.made <= now for copy in backup_folder.list_backups(backup_folder.BackupKind.DAILY))


def _failure_file() -> Path:
    return Path(settings.DATA_DIR, "backup-failure.txt")
