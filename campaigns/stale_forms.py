"""Refusing a stale form, so that it acts only on what its sender was shown.

A form declares the facts that it was drawn from as hidden `shown_NAME` fields: `{% button "buy" shown_price=cost %}`.
Its service names the same facts to `require_unchanged`, under the lock. A form that leaves one out is refused too.
"""

import hashlib
import json

from campaigns.models import Action
from campaigns.rules.refusal import OutOfDate

PREFIX = "shown_"


def fingerprint(fact: object) -> str:
    """A fact as a form carries it. A list or a dict is sent as a digest."""
    if isinstance(fact, list | tuple | dict):
        return hashlib.sha256(json.dumps(fact, sort_keys=True, default=fingerprint).encode()).hexdigest()[:32]
    return "" if fact is None else str(getattr(fact, "slug", fact))


def changed_facts(action: Action, **facts: object) -> list[str]:
    """Which of these are no longer as the sender saw them."""
    shown = action.shown
    return [] if shown is None else [name for name, fact in facts.items() if shown.get(name) != fingerprint(fact)]


def require_unchanged(action: Action, news: str, /, **facts: object) -> None:
    """Raises OutOfDate, saying `news`, if a fact has changed since the form was drawn. The form can be sent again."""
    if names := changed_facts(action, **facts):
        raise OutOfDate(news, names)
