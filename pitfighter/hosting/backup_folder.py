"""The backups in the site's data folder, and how many of each kind are kept."""

import filecmp
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from pitfighter.hosting import backups, sqlite_files

STAMP = "%Y%m%d-%H%M%S-%f"
# How many daily and monthly backups are kept. By number and not by age, since a laptop may be off for months.
LATEST, MONTHS = 7, 6


class BackupKind(StrEnum):
    DAILY = "daily"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"
    # A broken database's copy. These are counted apart, so that one never pushes out a good copy.
    UNUSABLE = "unusable"


@dataclass(frozen=True)
class BackupFile:
    path: Path
    made: datetime


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def list_backups(kind: BackupKind) -> list[BackupFile]:
    """Newest first. A file with any other name was put there by hand, and is left alone."""
    found = []
    for path in sorted(folder().glob(f"{kind}-*.sqlite3"), reverse=True):
        with suppress(ValueError):
            found.append(BackupFile(path, datetime.strptime(path.stem, f"{kind}-{STAMP}").replace(tzinfo=UTC)))
    return found


def new_backup_path(kind: BackupKind) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{kind}-{timezone.now():{STAMP}}.sqlite3"


def back_up_before_change(kind: BackupKind) -> Path:
    """Backs up before a command changes the database. Repeated failures leave one copy, and not one for each try."""
    earlier = list_backups(kind)
    target = new_backup_path(kind)
    backups.back_up(target)
    if earlier and filecmp.cmp(earlier[0].path, target, shallow=False):
        target.unlink()
        return earlier[0].path
    return target


def move_database_aside() -> Path:
    """Moves a SQLite database that cannot be backed up, and its log, into the backup folder."""
    target = new_backup_path(BackupKind.UNUSABLE)
    for suffix in sqlite_files.SUFFIXES:
        if (part := Path(f"{sqlite_files.site_database_path()}{suffix}")).exists():
            shutil.move(part, f"{target}{suffix}")
    return target


def delete_old_backups(*, after: Path) -> None:
    """Deletes the oldest of that backup's kind. Call it only once whatever made the backup has succeeded."""
    kind = next(kind for kind in BackupKind if after.name.startswith(kind))
    # `after` counts as the newest, even if the clock has been put back.
    every = sorted(list_backups(kind), key=lambda copy: copy.path != after)
    wanted = every[:LATEST]
    if kind == BackupKind.DAILY:
        last_of_each_month = {f"{copy.made:%Y%m}": copy for copy in reversed(every)}
        wanted += [last_of_each_month[month] for month in sorted(last_of_each_month)[-MONTHS:]]
    for copy in set(every) - set(wanted):
        for suffix in sqlite_files.SUFFIXES:
            Path(f"{copy.path}{suffix}").unlink(missing_ok=True)
