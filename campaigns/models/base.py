import secrets
from operator import attrgetter
from typing import TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)

SLUG_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_slug() -> str:
    return "".join(secrets.choice(SLUG_LETTERS) for _ in range(12))


def new_token() -> str:
    return secrets.token_hex(16)


def oldest_first(rows: models.QuerySet[M]) -> list[M]:
    """Sorts rows by id in Python, which for a wide table is quicker than Django's compiling of ORDER BY."""
    return sorted(rows.order_by(), key=attrgetter("pk"))


def only_row(rows: models.QuerySet[M]) -> M | None:
    """For a filter that at most one row passes. `first` would compile an ORDER BY."""
    return next(iter(rows.order_by()), None)


def copy_batch_size(model: type[models.Model]) -> int:
    """How many rows to hold in memory while copying a table. Few, if they hold files or say that they are long."""
    holds_files = any(isinstance(field, models.BinaryField) for field in model._meta.concrete_fields)
    return 5 if holds_files or hasattr(model, "has_long_rows") else 1000


def partial_index(field: str) -> list[models.Index]:
    """Indexes only a mostly null column's values. SQLite would use a whole index to find every campaign's nulls."""
    return [models.Index(fields=[field], condition=models.Q(**{f"{field}__isnull": False}), name=f"%(class)s_{field}")]


class SluggedModel(models.Model):
    """A row that URLs and forms refer to, by a slug that cannot be guessed or counted."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug, editable=False)

    class Meta:
        abstract = True
