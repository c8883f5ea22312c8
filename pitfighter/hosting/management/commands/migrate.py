from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction

from pitfighter.hosting import backup_folder, databases, locks
from pitfighter.hosting.storage_errors import as_command_error


class Command(migrate.Command):
    def execute(self, *args: Any, **options: Any) -> str | None:
        # Errors are caught here, since Django's checks open the database before `handle` does.
        with as_command_error("The database was not brought up to date, and is as it was."):
            return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        with locks.one_migration_at_a_time():
            behind = databases.needs_migrating(connection)
            if options["plan"] or options["check_unapplied"] or not (behind or options["app_label"]):
                # With nothing to change, skip the lock, so that a server that is running is not kept waiting.
                super().handle(*args, **options)
                return
            old = None
            if (
                behind
                and connection.vendor == "sqlite"
                and "campaigns_campaign" in connection.introspection.table_names()
            ):
                old = backup_folder.back_up_before_change(backup_folder.BackupKind.BEFORE_UPGRADE)
                self.stdout.write(f"Upgrading the database. The old one is kept as {old}")
            # Django commits some migrations before it records them, and after a kill would try them again for ever.
            # SQLite's foreign keys cannot be switched off inside a transaction. Each migration still checks them.
            with connection.constraint_checks_disabled(), transaction.atomic():
                super().handle(*args, **options)
            if old:
                backup_folder.delete_old_backups(after=old)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if connection.vendor == "postgresql" and action in ("apply_success", "unapply_success"):
            # Run deferred checks now: PostgreSQL will not alter a table whose rows are still waiting for them.
            connection.check_constraints()
        super().migration_progress_callback(action, migration, fake)
