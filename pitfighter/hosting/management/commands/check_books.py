from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from campaigns.gateway import snapshot
from campaigns.models import Campaign
from campaigns.rules.words import counted
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.hosting.backups import require_site_data


class Command(BaseCommand):
    help = "Recomputes every settlement and exits non-zero if the books disagree."

    def handle(self, *args: Any, **options: Any) -> None:
        require_site_data()
        call_command("migrate", verbosity=0)
        campaigns = list(Campaign.objects.visible().values_list("pk", flat=True))
        found = 0
        for campaign_id in campaigns:
            # Read one snapshot, so that a match that settles halfway through does not look like a mismatch.
            with snapshot():
                for campaign in Campaign.objects.visible().filter(pk=campaign_id):
                    for mismatch in audit_mismatches(campaign):
                        self.stdout.write(f"{campaign}: {mismatch}")
                        found += 1
        if found:
            raise CommandError(f"The books do not balance: {counted(found, 'mismatch', 'mismatches')}.")
        self.stdout.write(f"The books balance in {counted(len(campaigns), 'campaign')}.")
