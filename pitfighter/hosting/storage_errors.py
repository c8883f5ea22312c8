"""Turning a disk or database error into a plain message for a command to print."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django import db
from django.core.management import CommandError

DISK_FULL = "The disk is full."
DAMAGED = "The site's database is damaged. Stop the server, and restore a backup with --overwrite."


class DatabaseDamaged(sqlite3.DatabaseError):
    """What a check of a SQLite file found."""


class NoDiskSpace(OSError):
    """Raised before writing, with how much is needed."""


@contextmanager
def as_command_error(outcome: str = "") -> Iterator[None]:
    """Turns a failure into a message that starts with `outcome`. A command's --traceback still shows the rest."""
    try:
        yield
    except (OSError, UnicodeDecodeError, sqlite3.Error, _driver_error(), db.Error) as error:
        raise CommandError(f"{outcome} {_reason(_root_cause(error))}".strip()) from error


def _driver_error() -> type[Exception]:
    """Asked of Django, so that a site on SQLite never loads PostgreSQL's driver."""
    error: type[Exception] = db.connection.Database.Error  # type: ignore[attr-defined]
    return error


def is_file_damage(error: BaseException) -> bool:
    """Whether SQLite blames what is in a file. Being busy or short of room says nothing about that."""
    error = _root_cause(error)
    blamed = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_READ", "SQLITE_IOERR_CORRUPTFS")
    # SQLite quotes a damaged schema in its message, which Python then cannot decode.
    return isinstance(error, DatabaseDamaged | UnicodeDecodeError) or _code(error).startswith(blamed)


def _root_cause(error: BaseException) -> BaseException:
    """The driver's own error. Django wraps that, and rolling back afterwards may raise more."""
    while isinstance(error, db.Error) and (earlier := error.__cause__ or error.__context__):
        error = earlier
    return error


def _code(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "")


def _reason(error: BaseException) -> str:
    if isinstance(error, NoDiskSpace):
        return f"{DISK_FULL} {error}"
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else f"{error.strerror}: {error.filename}"
    if is_file_damage(error):
        return DAMAGED
    if _code(error) == "SQLITE_FULL":
        return DISK_FULL
    if _code(error).startswith("SQLITE_IOERR"):
        return "The disk is full, or failing."
    return f"The database said: {str(error).splitlines()[0]}"
