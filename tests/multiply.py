"""A large league in seconds: many copies of a small one that was really played, side by side in one campaign."""

import io
import tempfile
from collections import defaultdict

from campaigns.models import Member
from pitfighter.transfers.campaign_file.importing import checked_rows
from pitfighter.transfers.campaign_file.reading import CampaignFile
from pitfighter.transfers.campaign_file.row_writer import RowWriter
from pitfighter.transfers.campaign_file.tables import TABLES, swap_slugs
from tests.background import exported

SHARED = ("rulesets", "campaign", "venues", "seasons")


def multiplied(organiser, times):
    """A new campaign, in which the organiser's account has the first seat."""
    small = defaultdict(list)
    for title, row in checked_rows(CampaignFile(io.BytesIO(exported(organiser.campaign)))):
        small[title].append(row)
    sizes = {TABLES[title].model: len(rows) for title, rows in small.items() if title not in SHARED}
    labels = [row["slug"] for title in small for row in small[title] if title != "careers" and "slug" in row]
    large = {title: small[title] if title in SHARED else [] for title in small}
    for copy in range(times):
        relabelled = {label: f"y{copy:04}{label[-7:]}" for label in labels}
        for title in small.keys() - SHARED:
            for row in small[title]:
                large[title].append(row := swap_slugs(row, relabelled))
                for name, field in TABLES[title].fields.items():
                    if row[name] and field.related_model in sizes:
                        row[name] += copy * sizes[field.related_model]
                if title == "matches":
                    row["number"] += copy * len(small[title])
                elif title in ("members", "teams") and copy:
                    row["name"] += f" {copy + 1}"
    with tempfile.TemporaryFile() as waiting:
        store = RowWriter(waiting)
        for title, rows in large.items():
            for row in rows:
                store.add(title, row)
        list(store.write(lambda campaign: None))
    campaign = store.campaign
    Member.objects.filter(pk=campaign.members.first().pk).update(user=organiser.user, is_organiser=True)
    return campaign
