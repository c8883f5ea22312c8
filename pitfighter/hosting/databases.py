"""Working with a second database beside the site's own, of either kind and any version."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from campaigns.models.base import copy_batch_size


class DatabaseTooNew(CommandError):
    pass


def needs_migrating(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    known, ours = executor.loader.disk_migrations, executor.loader.migrated_apps
    if any(applied not in known and applied[0] in ours for applied in executor.loader.applied_migrations):
        raise DatabaseTooNew("That database was written by a newer version of Pit Fighter. Upgrade this one.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def open_and_migrate_sqlite(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file, brought up to this version."""
    alias, wanted = str(path), {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[alias] = connections.configure_settings({DEFAULT_DB_ALIAS: wanted})[DEFAULT_DB_ALIAS]
    try:
        if needs_migrating(connections[alias]):
            _migrate(connections[alias])
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def _migrate(file: BaseDatabaseWrapper) -> None:
    """Some migrations, django-tasks-db's among them, change the default database's rows whichever they are run on."""
    site, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], file
    try:
        executor = MigrationExecutor(file)
        executor.migrate(executor.loader.graph.leaf_nodes())
    finally:
        connections[DEFAULT_DB_ALIAS] = site


def replace_all_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replaces every row in one transaction. Both databases check foreign keys only as it ends."""
    models = apps.get_models(include_auto_created=True)
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(source.alias).order_by("pk").iterator(copy_batch_size(model))
            while batch := list(islice(rows, copy_batch_size(model))):
                model._base_manager.using(target.alias).bulk_create(batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
