"""Reading and replacing the rows of the project's tables, quickly, on either database."""

from functools import cache

from django.apps import apps
from django.db import connection


@cache
def _our_models():
    return [model for model in apps.get_models() if not model.__module__.startswith("django.")]


class SqliteRows:
    def read(self):
        # SQLite's table of the last id in each table comes last, since writing the others changes it.
        tables = [*(model._meta.db_table for model in _our_models()), "sqlite_sequence"]
        return {table: connection.connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables}

    def replace(self, table, old, new):
        connection.connection.execute(f"DELETE FROM {table}")
        if new:
            connection.connection.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(new[0]))})", new)


class PostgresRows:
    """Each row is held in PostgreSQL's own text for it. The ids' sequences are left alone: they only ever rise."""

    def read(self):
        tables = [model._meta.db_table for model in _our_models()]
        arrays = ", ".join(f"ARRAY(SELECT t::text FROM {table} t)" for table in tables)
        rows = connection.connection.execute(f"SELECT {arrays}").fetchone()
        return dict(zip(tables, map(sorted, rows), strict=True))

    def replace(self, table, old, new):
        gone, added = list(set(old) - set(new)), sorted(set(new) - set(old), key=_id_first)
        connection.connection.execute(f"DELETE FROM {table} t WHERE t::text = ANY(%s)", [gone])
        connection.connection.execute(f"INSERT INTO {table} SELECT * FROM unnest(%s::text[]::{table}[])", [added])


def _id_first(row):
    first_cell = row.partition(",")[0]
    return len(first_cell), first_cell
