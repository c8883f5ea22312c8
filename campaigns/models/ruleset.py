import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.db import models

from campaigns.rules.edits import edited_rules
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import CoreRules
from campaigns.rules.schema.combat import PinnedCombat
from campaigns.rules.schema.stored import STORED

MOST_PINNED_KEPT = 64
_pinned: dict[str, CoreRules] = {}


class Ruleset(models.Model):
    """Rule data that never changes, under the hash of its content: a campaign's edits, or what a match pinned."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Text, because PostgreSQL's JSON type would reorder the units and items.
    text = models.TextField()

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def for_data(cls, data: Mapping[str, Any]) -> "Ruleset":
        text = json.dumps(data)
        return cls.objects.get_or_create(digest=hashlib.sha256(text.encode()).hexdigest(), defaults={"text": text})[0]


def ruleset_data(digest: str | None) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(Ruleset.objects.get(pk=digest).text) if digest else {}
    return data


@lru_cache(maxsize=16)
def rulebook_for_digest(digest: str) -> Rulebook:
    return edited_rules(ruleset_data(digest))


@lru_cache(maxsize=32)
def pinned_combat(digest: str) -> PinnedCombat:
    return STORED.read(PinnedCombat, ruleset_data(digest))


def pinned_core_rules(digest: str) -> CoreRules:
    return _pinned.get(digest) or load_pinned_core_rules([digest])[digest]


def load_pinned_core_rules(digests: Iterable[str]) -> dict[str, CoreRules]:
    """Reads these matches' rules in one query at most, and keeps them. A list of matches calls this first."""
    wanted = set(digests)
    found = {digest: core for digest in wanted if (core := _pinned.get(digest))}
    if missing := wanted - found.keys():
        rows = Ruleset.objects.filter(pk__in=missing)
        found |= {row.digest: STORED.read(CoreRules, json.loads(row.text)) for row in rows}
        if len(_pinned) >= MOST_PINNED_KEPT:
            _pinned.clear()
        _pinned.update(found)
    return found
