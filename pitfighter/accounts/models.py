from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))


class DiceChoice(models.TextChoices):
    APP = "app"
    OWN = "own"


class User(AbstractUser):
    """An account on this site. A superuser is the site's owner."""

    # Kept by pitfighter.notifications.inbox, so that showing it on every page takes no query.
    unread_notices = models.PositiveIntegerField(default=0, editable=False)
    # Whose dice they last rolled, if any. Every roll puts those forward.
    dice = models.CharField(max_length=3, choices=DiceChoice, blank=True, editable=False)

    objects: ClassVar[Users] = Users()

    def save(self, **options: Any) -> None:
        # The count may have changed since this was read, as while a new password is being hashed.
        if not self._state.adding and options.get("update_fields") is None:
            names = {field.name for field in self._meta.concrete_fields}
            options["update_fields"] = names - {"id", "unread_notices"}
        super().save(**options)

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Lower-cased, since phones capitalise the first letter unasked.
        return " ".join(super().normalize_username(username).lower().split())
