"""Copying and checking SQLite files, from any version of the site."""

import shutil
import sqlite3
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection

from campaigns.models import Ruleset
from pitfighter.hosting.storage_errors import DatabaseDamaged

# A database's latest changes may be in a log beside it.
SUFFIXES = ("", "-wal", "-shm")
WORKING_PREFIX, ABANDONED_AFTER_SECONDS = ".pitfighter-draft-", 3600
ZEROED_RULES = f"SELECT 1 FROM {Ruleset._meta.db_table} WHERE instr(CAST(text AS BLOB), x'00')"


def site_database_path() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def connect(path: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, isolation_level=None))


@contextmanager
def working_copy_in(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It is deleted, unless it has been moved into place."""
    for earlier in folder.glob(f"{WORKING_PREFIX}*"):
        # A process that is killed leaves its working copy behind.
        if earlier.stat().st_mtime < time.time() - ABANDONED_AFTER_SECONDS:
            shutil.rmtree(earlier, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=WORKING_PREFIX) as inside:
        working_copy = Path(inside, "draft.sqlite3")
        working_copy.touch(0o600)
        yield working_copy


def copy(source: Path, working_copy: Path) -> None:
    """Copies the database as it stood at one moment, into a single file, without making any writer wait."""
    with connect(source, "ro") as original, connect(working_copy) as duplicate:
        original.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode=DELETE")


def check_integrity(path: Path) -> None:
    """Raises an error that `storage_errors.is_file_damage` knows, unless every page, index and row is sound."""
    # Not read-only, or SQLite would skip the CHECK constraints, which are what finds broken JSON.
    with connect(path) as database:
        try:
            if (found := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise DatabaseDamaged(found)
            if orphan := database.execute("PRAGMA foreign_key_check").fetchone():
                raise DatabaseDamaged(f"A row of {orphan[0]} refers to one that is missing.")
            # Read every row too, since neither check sees text that cannot be decoded.
            for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                deque(database.execute(f'SELECT * FROM "{table}"'), maxlen=0)
                # Nor a page of zeros at the end of a long text. These are JSON, with no constraint that says so.
                if table == Ruleset._meta.db_table and database.execute(ZEROED_RULES).fetchone():
                    raise DatabaseDamaged("A campaign's rules have been overwritten with zeros.")
        except sqlite3.OperationalError as error:
            # Such text has no code, and a header or a schema that makes no sense has only the general one.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR:
                raise DatabaseDamaged(str(error)) from error
            raise
