"""Checking one row of a campaign's file: each cell must suit its column."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, partial
from typing import Annotated, Any, Literal

from django.db import models
from pydantic import AwareDatetime, Field, Strict, StringConstraints, TypeAdapter, ValidationError

from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.base import RuleData
from pitfighter.transfers import json_files
from pitfighter.transfers.campaign_file.tables import TABLES
from pitfighter.transfers.campaign_file.upgrades import FileUpgrade

CheckedRow = dict[str, Any]
EARLIEST, LATEST = datetime(1970, 1, 2, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
# SQLite fails on a sum that does not fit in 64 bits, and the pages add up gold and XP.
LARGEST_TOTAL = 2**62


class RowChecker:
    """Checks one table's rows in order, counting them for its messages."""

    def __init__(self, title: str, columns: Any, upgrade: FileUpgrade) -> None:
        self.title, self.upgrade, self.number = title, upgrade, 0
        self.columns = json_files.validated(list[str], columns, f"{title}.columns")
        fields, given = TABLES[title].fields, upgrade.upgrade_row(title, dict.fromkeys(self.columns))
        needed = [name for name, field in fields.items() if not (field.has_default() or field.null or field.blank)]
        if wrong := [name for name in (*given, *needed) if (name in fields) != (name in given)]:
            raise Refusal(f"{title}: the column {wrong[0][:40]!r} is unknown or missing.")
        self.totals = {name: 0 for name in given if type(fields[name]) is models.BigIntegerField}
        if len(set(self.columns)) < len(self.columns):
            raise Refusal(f"{title}: a column is given twice.")

    def check_row(self, cells: Any) -> CheckedRow:
        """The row, upgraded to this version and keyed by its model's field names."""
        self.number += 1
        where = f"{self.title}, row {self.number}"
        if not isinstance(cells, list) or len(cells) != len(self.columns):
            raise Refusal(f"{where}: it should have {len(self.columns)} cells.")
        row = self.upgrade.upgrade_row(self.title, dict(zip(self.columns, cells, strict=True)))
        for name, value in row.items():
            try:
                row[name] = _check_for(self.title, name)(value)
            except ValidationError as errors:
                raise Refusal(json_files.first_error_text(errors, f"{where}, {name}")) from None
        for name in self.totals:
            self.totals[name] += abs(row[name] or 0)
            if self.totals[name] > LARGEST_TOTAL:
                raise Refusal(f"{where}, {name}: the column adds up to more than can be counted.")
        return row


@cache
def _check_for(title: str, name: str) -> Callable[[Any], Any]:
    field, shape = TABLES[title].fields[name], TABLES[title].shapes.get(name)
    if isinstance(shape, type) and issubclass(shape, RuleData):
        validate = shape.model_validate
        return lambda value: validate(value).as_data()
    if shape and isinstance(field, models.JSONField):
        return partial(_checked_json, TypeAdapter(shape))
    shape = shape or _shape_of(field)
    either: Any = shape | None if field.null else shape
    return TypeAdapter(either).validate_python


def _checked_json(adapter: TypeAdapter[Any], value: Any) -> Any:
    """The JSON as it came, once it is known to be of the right shape."""
    adapter.validate_json(json.dumps(value), strict=True)
    return value


def _shape_of(field: models.Field) -> Any:
    if field.choices:
        values = tuple(value for value, _ in field.flatchoices)
        return Literal[(*values, "") if field.blank else values]
    if isinstance(field, models.DateTimeField):
        return Annotated[AwareDatetime, Field(gt=EARLIEST, lt=LATEST)]
    if isinstance(field, models.BooleanField):
        return Annotated[bool, Strict()]
    if isinstance(field, models.CharField | models.TextField):
        lengths = {"min_length": int(field.name == "name"), "max_length": field.max_length}
        return Annotated[str, StringConstraints(**lengths, pattern=r"^[^\x00]*$")]  # type: ignore[arg-type]
    kind = type(field).__name__
    most = 2 ** (62 if "Big" in kind else 15 if "Small" in kind else 31) - 1
    return Annotated[int, Strict(), Field(ge=0 if "Positive" in kind else -most, le=most)]
