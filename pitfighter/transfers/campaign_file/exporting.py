"""Writing a whole campaign as one file. The same campaign gives the same bytes, on any site and either database."""

import json
from base64 import b64encode
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO, Any

from django.db.models import QuerySet

from campaigns.gateway import snapshot
from campaigns.models import AppFight, Campaign, Member, Ruleset
from campaigns.models.base import SluggedModel, copy_batch_size
from pitfighter.transfers.campaign_file.tables import FORMAT, TABLES, VERSION, FileTable, swap_slugs


def write_campaign_file(member: Member, out: IO[bytes]) -> None:
    """Writes the member's campaign to `out`. Whoever imports the file takes this member's seat."""
    # Read one snapshot, so that a match that settles meanwhile is wholly in the file or wholly out of it.
    with snapshot():
        for piece in _json_pieces(Campaign.objects.get(pk=member.campaign_id), member):
            out.write(piece.encode())


def _rows_of(table: FileTable, campaign: Campaign) -> QuerySet[Any]:
    if table.model is Ruleset:
        pinned = {digest for pair in campaign.matches.values_list("pinned", "combat_rules") for digest in pair}
        return Ruleset.objects.filter(pk__in={campaign.edits_id, *pinned})
    if table.model is AppFight:
        # One that has not been fought yet has only its seed, which never leaves the site.
        return table.rows_of(campaign).exclude(began_at=None)
    return table.rows_of(campaign)


def _json_pieces(campaign: Campaign, member: Member) -> Iterator[str]:
    numbers: dict[Any, dict[Any, int]] = {}
    labels: dict[str, str] = {}
    for table in TABLES.values():
        rows = _rows_of(table, campaign)
        numbers[table.model] = {pk: number for number, pk in enumerate(sorted(rows.values_list("pk", flat=True)), 1)}
        if issubclass(table.model, SluggedModel):
            labels |= {slug: f"x{n:011}" for n, slug in enumerate(rows.values_list("slug", flat=True), len(labels))}

    def cell(table: FileTable, name: str, value: Any) -> Any:
        if target := table.fields[name].related_model:
            return value and numbers[target][value]
        if isinstance(value, bytes):
            return b64encode(value).decode()
        if isinstance(value, datetime):
            return value.astimezone(UTC).isoformat()
        return swap_slugs(value, labels) if name == "slug" or name in table.holds_slugs else value

    yield f'{{"format":"{FORMAT}","version":{VERSION},"your_seat":{numbers[Member][member.pk]},"tables":{{'
    for place, (title, table) in enumerate(TABLES.items()):
        names = list(table.fields)
        yield f'{"," if place else ""}\n"{title}":{{"columns":{_json(table.columns.split())},"rows":['
        rows = _rows_of(table, campaign).values_list("pk", *names)
        in_order = sorted(rows) if table.model is Ruleset else rows.iterator(copy_batch_size(table.model))
        for number, (_, *row) in enumerate(in_order):
            yield f"{',' if number else ''}\n{_json([cell(table, *each) for each in zip(names, row, strict=True)])}"
        yield "]}"
    yield "}}\n"


def _json(value: Any) -> str:
    # Sort the keys, since PostgreSQL does not keep their order.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
