from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.models import Campaign
from pitfighter.hosting import backups, locks, sqlite_files
from pitfighter.hosting.storage_errors import as_command_error


class Command(BaseCommand):
    help = "Writes the whole site to one file, and checks it. It is safe while the site is serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the file if it is there")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        with as_command_error(f"Nothing was written to {file}."):
            database = sqlite_files.site_database_path()
            if file.resolve() in [Path(f"{database}{suffix}") for suffix in sqlite_files.SUFFIXES]:
                raise CommandError(f"{file} is the site's own database.")
            if file.is_dir() or not file.parent.is_dir():
                raise CommandError(f"{file} cannot be written. Name a file, in a folder that exists.")
            if file.exists() and not overwrite:
                raise CommandError(f"{file} is there already. Pick another name, or add --overwrite.")
            backups.require_site_data()
            backups.back_up(file, stopped=locks.site_is_stopped())
        self.stdout.write(f"Backed up {backups.account_and_campaign_counts(Campaign.objects.all())} in {file}")
