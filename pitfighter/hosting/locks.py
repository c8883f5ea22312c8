"""Keeping servers and restores apart. Servers and workers share one lock, which a restore needs to itself.

It is on a file beside a SQLite database, and inside a PostgreSQL one, so it reaches other containers. Either kind ends
with the processes that hold it, however they end.
"""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from django.core.management import CommandError
from django.db import connection

from pitfighter.hosting import sqlite_files
from pitfighter.hosting.storage_errors import as_command_error

if TYPE_CHECKING:
    import psycopg

# The ids of PostgreSQL advisory locks. Any numbers will do, so long as every process uses the same.
MIGRATING, IN_USE = 14, 15
# What a server's connections to PostgreSQL are called.
SERVER = "pitfighter server"
# How long to keep trying for the lock, since a worker takes a moment to stop after its server.
RETRY_SECONDS = 3

_until_exit = ExitStack()


def block_restores() -> None:
    """Holds a lock against restores until this process ends. The lock survives an exec."""
    os.environ["PGAPPNAME"] = SERVER
    with as_command_error("The site cannot start."):
        if not _retry(_until_exit.enter_context(_lock(shared=True))):
            raise CommandError("A restore is under way. Start the site again when it has finished.")


@contextmanager
def lock_site_for_restore() -> Iterator[None]:
    with _lock(shared=False) as take:
        if not _retry(take):
            raise CommandError(
                "The site is running, or another restore is. Stop every `pitfighter serve` and `pitfighter work` that"
                " uses this database, and try again."
            )
        yield


def site_is_stopped() -> bool:
    with _lock(shared=False) as take:
        return take()


@contextmanager
def one_migration_at_a_time() -> Iterator[None]:
    """Waits for any other migration, since two servers that share a PostgreSQL database may start together."""
    if connection.vendor != "postgresql":
        yield
        return
    connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
    try:
        yield
    finally:
        connection.cursor().execute("SELECT pg_advisory_unlock(%s)", [MIGRATING])


def _retry(take: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + RETRY_SECONDS
    while not (taken := take()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return taken


@contextmanager
def _lock(*, shared: bool) -> Iterator[Callable[[], bool]]:
    """Yields a function that tries to take the lock, which is let go as the block ends."""
    if connection.vendor == "sqlite":
        with open(os.open(f"{sqlite_files.site_database_path()}.lock", os.O_RDONLY | os.O_CREAT, 0o644)) as file:
            os.set_inheritable(file.fileno(), True)
            yield lambda: _take_file(file.fileno(), shared=shared)
    else:
        # Imported here, so that a site on SQLite does not hold the driver in memory.
        import psycopg  # noqa: PLC0415

        # A connection of its own holds the lock, since the pool's are closed and replaced.
        with closing(psycopg.connect(**connection.get_connection_params(), autocommit=True)) as session:
            os.set_inheritable(session.fileno(), True)
            yield lambda: _take_in_postgresql(session, shared=shared)


def _take_file(descriptor: int, *, shared: bool) -> bool:
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _take_in_postgresql(session: "psycopg.Connection", *, shared: bool) -> bool:
    if shared:
        return session.execute("SELECT pg_try_advisory_lock_shared(%s)", [IN_USE]).fetchone() == (True,)
    # Look for servers' connections too: a restart of PostgreSQL ends every lock, but the servers connect again.
    servers = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s"
    if session.execute(servers, [SERVER]).fetchone():
        return False
    return session.execute("SELECT pg_try_advisory_lock(%s)", [IN_USE]).fetchone() == (True,)
