"""The health check: whether the database can be written to, tested without taking its write lock."""

import os
import tempfile
from pathlib import Path

from django.core.cache import cache
from django.db import DatabaseError, connection, transaction

from pitfighter.hosting import sqlite_files

# The bytes that a trial write needs: more than a large form adds to SQLite's log.
ROOM = 256 * 1024
POSTGRESQL_EVERY_SECONDS = 10


def is_database_writable() -> bool:
    try:
        return _sqlite_can_write() if connection.vendor == "sqlite" else _postgresql_can_write()
    except (OSError, DatabaseError):
        return False


def _sqlite_can_write() -> bool:
    """Tries a write. Free space alone would miss a quota, a limit on the size of files, and a read-only disk."""
    live = sqlite_files.site_database_path()
    # The trial file is never synced and has no name, so it seldom reaches the disk.
    with tempfile.TemporaryFile(dir=live.parent) as trial:
        trial.seek(Path(f"{live}-wal").stat().st_size)
        trial.write(bytes(ROOM))
    return os.access(live, os.W_OK)


def _postgresql_can_write() -> bool:
    """Tries writing to a new table, which needs room on the database's own disk and which nobody else can lock."""
    if cache.get("can-write") is None:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TEMPORARY TABLE trial AS SELECT generate_series(1, 1000)")
            transaction.set_rollback(True)
        cache.set("can-write", True, POSTGRESQL_EVERY_SECONDS)
    return True
