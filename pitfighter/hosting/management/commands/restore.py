from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaigns.models import Campaign
from pitfighter.hosting import backups, locks
from pitfighter.hosting.restoring import restore
from pitfighter.hosting.storage_errors import as_command_error


class Command(BaseCommand):
    help = "Makes this site what it was in a backup, from either kind of database and any earlier version."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace whatever the site holds now")
        parser.add_argument(
            "--moving",
            action="store_true",
            help="the site has not been used since this backup, so keep all of its links and logins",
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, moving: bool, **options: Any) -> None:
        with as_command_error("Nothing was restored."), locks.lock_site_for_restore():
            news = restore(file, overwrite=overwrite, moving=moving)
        counts = backups.account_and_campaign_counts(Campaign.objects.visible())
        self.stdout.write("\n".join([f"Restored {counts}.", *news]))
