"""Writing a file's checked rows as a new campaign, in short transactions."""

import json
import pickle
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import IO, Any

from django.db import DataError, IntegrityError, connection, models, transaction

from campaigns.models import Action, Campaign, Ruleset
from campaigns.models.base import SluggedModel, new_slug, new_token
from campaigns.rules.json_size import count_values
from campaigns.rules.refusal import Refusal
from pitfighter.transfers import json_files
from pitfighter.transfers.campaign_file.row_checks import CheckedRow
from pitfighter.transfers.campaign_file.tables import TABLES, FileTable, swap_slugs

# A transaction ends at whichever of these it reaches first.
BATCH, BATCH_BYTES = 250, 1_000_000
LARGEST_ROW, MANY_ROWS = 6_000_000, 10_000
# Limits on a file's rules, since checking them keeps a report of every fault, and an empty object has several.
MOST_RULE_VALUES, MOST_RULE_OBJECTS = 150_000, 15_000


class RowWriter:
    """Rows are spooled to a temporary file, so that the tables can be written in order whatever order they came in."""

    campaign: Campaign

    def __init__(self, spool: IO[bytes]) -> None:
        self.spool = spool
        # Where each table's rows start in that file.
        self.offsets: dict[str, array[int]] = defaultdict(lambda: array("q"))
        # The new slug for each of the file's labels.
        self.slugs: dict[str, str] = {}
        self.ids: dict[Any, Any] = {}
        # References to rows that were not written yet: by table and field, each row's number and its target's.
        self.forward_references: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)

    def add(self, title: str, row: CheckedRow) -> None:
        if issubclass(TABLES[title].model, SluggedModel) and "slug" in row:
            self.slugs[row["slug"]] = new_slug()
        self.offsets[title].append(self.spool.tell())
        if self.spool.write(pickle.dumps(row)) > LARGEST_ROW:
            raise Refusal(f"{title}, row {len(self.offsets[title])}: it is larger than {LARGEST_ROW // 10**6} MB.")

    def write(self, when_created: Callable[[Campaign], None]) -> Iterator[float]:
        """Writes the rows, yielding the fraction done. `when_created` runs in the campaign's own transaction."""
        done, total, title = 0, sum(map(len, self.offsets.values())), ""
        try:
            for title, table in TABLES.items():
                ids = [] if table.model is Ruleset else array("q")
                for batch in self._batches(title):
                    rows = [self._row(title, number, cells) for number, cells in enumerate(batch, len(ids) + 1)]
                    with transaction.atomic():
                        ids.extend(self._insert(table, rows, when_created))
                    done += len(batch)
                    yield done / total
                self.ids[table.model] = ids
                if total > MANY_ROWS:
                    _update_statistics(table)
            for title, name in self.forward_references:
                self._fill_forward_references(title, name)
        except (DataError, IntegrityError, ValueError):
            raise Refusal(f"{title}: its rows contradict each other, or hold text that cannot be stored.") from None

    def pk_of_row(self, model: Any, number: int, where: str) -> Any:
        if not 1 <= number <= len(self.ids[model]):
            raise Refusal(f"{where}: it refers to a row that is not in the file.")
        return self.ids[model][number - 1]

    def row_number_of(self, title: str, pk: int) -> int:
        return bisect_left(self.ids[TABLES[title].model], pk) + 1

    def _batches(self, title: str) -> Iterator[list[CheckedRow]]:
        batch, size = [], 0
        for offset in self.offsets[title]:
            self.spool.seek(offset)
            batch.append(pickle.load(self.spool))
            size += self.spool.tell() - offset
            if len(batch) == BATCH or size >= BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _row(self, title: str, number: int, cells: CheckedRow) -> Any:
        table = TABLES[title]
        if table.model is Ruleset:
            return _rules_in(cells["text"], f"{title}, row {number}")
        row: Any = table.model()
        for name, value in cells.items():
            field = table.fields[name]
            if name == "slug" and isinstance(row, SluggedModel):
                row.slug = self.slugs[value]
            elif not field.related_model:
                setattr(row, name, swap_slugs(value, self.slugs) if name in table.holds_slugs else value)
            elif value is not None and field.related_model in self.ids:
                setattr(
                    row, field.attname, self.pk_of_row(field.related_model, value, f"{title}, row {number}, {name}")
                )
            elif value is not None:
                self.forward_references[title, name].append((number, value))
        if table.path == "campaign":
            row.campaign = self.campaign
        if isinstance(row, Action):
            row.key = new_token()
        return row

    def _insert(self, table: FileTable, rows: list[Any], when_created: Callable[[Campaign], None]) -> list[Any]:
        if table.model is Ruleset:
            return [Ruleset.for_data(rules).pk for rules in rows]
        table.model._default_manager.bulk_create(rows)
        if table.model is Campaign:
            self.campaign = rows[0]
            when_created(self.campaign)
        return [row.pk for row in rows]

    def _fill_forward_references(self, title: str, name: str) -> None:
        table, links = TABLES[title], self.forward_references[title, name]
        field = table.fields[name]
        for start in range(0, len(links), BATCH):
            with transaction.atomic():
                for number, target in links[start : start + BATCH]:
                    row: models.QuerySet = table.model._base_manager.filter(pk=self.ids[table.model][number - 1])
                    target_id = self.pk_of_row(field.related_model, target, f"{title}, row {number}, {name}")
                    row.update(**{field.attname: target_id})


def _update_statistics(table: FileTable) -> None:
    """Has PostgreSQL analyse the table, or it would plan for the old size and scan it for each referring row."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table.model._meta.db_table)}")


def _rules_in(text: str, where: str) -> dict[str, Any]:
    if count_values(text) > MOST_RULE_VALUES or text.count("{") > MOST_RULE_OBJECTS:
        raise Refusal(f"{where}: it holds more than {MOST_RULE_VALUES:,} values or {MOST_RULE_OBJECTS:,} objects.")
    try:
        return json_files.validated(dict, json.loads(text), where)
    except (ValueError, RecursionError):
        raise Refusal(f"{where}: its text is not JSON.") from None
