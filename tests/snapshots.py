"""Hundreds of tests begin with the same steps: found Red, found Blue, start a fight. Each is run once in a process.

A step under `@snapshotted` goes through the real services the first time. When a later test takes the same step, with
the same arguments and exactly the same rows in the database, it is given the rows that the step left instead.

Every step is really run outside a test's transaction, while queries are being watched, once a test has patched anything
or if it uses `settings`, and under `pytest --no-snapshots`.
"""

import hashlib
import io
import pickle
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps

from django.db import connection, models

from tests.table_rows import PostgresRows, SqliteRows

_allowed = ContextVar("snapshots_allowed", default=lambda: False)
_taken = {}
_rows = SqliteRows() if connection.vendor == "sqlite" else PostgresRows()


@contextmanager
def allowed_while(condition):
    token = _allowed.set(condition)
    try:
        yield
    finally:
        _allowed.reset(token)


def snapshotted(step):
    """For a step that rolls no real dice and changes nothing but the database."""

    @wraps(step)
    def run_or_load(*args, **kwargs):
        if not _can_snapshot():
            return step(*args, **kwargs)
        before = _rows.read()
        key = step, hashlib.sha256(_pickled((args, kwargs)) + repr(before).encode()).digest()
        if key in _taken:
            for table, rows in _taken[key][0].items():
                _rows.replace(table, before[table], rows)
        else:
            with allowed_while(lambda: False):
                result = step(*args, **kwargs)
            changed = {table: rows for table, rows in _rows.read().items() if rows != before[table]}
            _taken[key] = changed, _pickled(result)
        return _Unpickler(io.BytesIO(_taken[key][1])).load()

    return run_or_load


def forget_all():
    _taken.clear()


def _can_snapshot():
    is_watched = connection.queries_logged or connection.execute_wrappers
    return _allowed.get()() and connection.in_atomic_block and not is_watched


def _pickled(value):
    pickler = _Pickler(out := io.BytesIO())
    # Equal values then give equal bytes, whether or not they are the same objects.
    pickler.fast = True
    pickler.dump(value)
    return out.getvalue()


class _Pickler(pickle.Pickler):
    def persistent_id(self, value):
        return (type(value), value.pk) if isinstance(value, models.Model) else None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, reference):
        model, pk = reference
        return model.objects.get(pk=pk)
