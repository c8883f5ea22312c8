import sys
from typing import Any

from django.core.management import BaseCommand, call_command

from pitfighter.hosting.locks import block_restores
from pitfighter.jobs import periodic


class Command(BaseCommand):
    help = "Does the site's background work. `serve` starts one of these by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        block_restores()
        # While fights are being simulated, the other threads wait this long for their turn after each query.
        sys.setswitchinterval(0.0002)
        periodic.start_periodic_tasks()
        call_command("db_worker", "--no-reload", "--no-startup-delay", interval=0.5, verbosity=0)
