import secrets

from django.db import models

SLUG_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_slug() -> str:
    return "".join(secrets.choice(SLUG_LETTERS) for _ in range(12))


def new_token() -> str:
    return secrets.token_hex(16)


class Public(models.Model):
    """A row that URLs and forms refer to, by a slug that cannot be guessed or counted."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug, editable=False)

    class Meta:
        abstract = True
