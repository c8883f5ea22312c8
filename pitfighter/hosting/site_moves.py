"""Marking the backup of a stopped site. Restoring that elsewhere is a move, which keeps its links and logins."""

import platform
import time
from pathlib import Path

from django.db import connection

from campaigns.stale_forms import fingerprint
from pitfighter.hosting import sqlite_files

LASTS_SECONDS = 24 * 3600
TABLE = "CREATE TABLE IF NOT EXISTS pitfighter_stopped (at REAL, origin TEXT)"


def mark_as_stopped(backup: Path) -> None:
    with sqlite_files.connect(backup) as file:
        file.execute(TABLE)
        file.execute("INSERT INTO pitfighter_stopped VALUES (?, ?)", [time.time(), _this_database()])


def pop_stopped_mark(working_copy: Path) -> bool:
    """Removes the backup's mark of a stopped site. True if another database left that mark within the last day."""
    with sqlite_files.connect(working_copy) as file:
        file.execute(TABLE)
        marks = file.execute("SELECT at, origin FROM pitfighter_stopped").fetchall()
        file.execute("DROP TABLE pitfighter_stopped")
    return any(abs(time.time() - at) < LASTS_SECONDS and origin != _this_database() for at, origin in marks)


def _this_database() -> str:
    if connection.vendor == "sqlite":
        return fingerprint([platform.node(), str(sqlite_files.site_database_path())])
    return fingerprint([connection.settings_dict[part] for part in ("HOST", "PORT", "NAME")])
