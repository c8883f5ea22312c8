"""A campaign's edit of a shipped entry follows the shipped combat rules, unless it changes them.

Edits from before there were combat rules have none, and replace their entry whole. So where an edit has none, the
shipped ones are filled in; and where it only repeats them, they are left out, so that a later fix reaches it.
"""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.schema import Spell
from campaigns.rules.schema.base import RuleData

FIELDS = ("combat", "weapon", "effects")
# A spell had no note before it had effects, so that follows too.
SPELL_NOTE = "note"
TABLES = ("goods", "skills", "traits", "gifts", "monsters", "hired_swords")


def with_shipped_combat(edits: Mapping[str, Any]) -> dict[str, Any]:
    result = deepcopy(dict(edits))
    for written, field, shipped in _edited_fields(result):
        if written.get(field) in (None, ""):
            written[field] = shipped
    return result


def without_shipped_combat(edits: Mapping[str, Any]) -> dict[str, Any]:
    result = deepcopy(dict(edits))
    for written, field, shipped in _edited_fields(result):
        if written.get(field) == shipped:
            written[field] = "" if field == SPELL_NOTE else None
    return result


def _edited_fields(edits: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any], str, Any]]:
    for written, shipped in _edited_entries(edits):
        fields = {*FIELDS, SPELL_NOTE} if isinstance(shipped, Spell) else set(FIELDS)
        data = shipped.model_dump(mode="json", include=fields)
        yield from ((written, field, value) for field, value in data.items() if value is not None)


def _edited_entries(edits: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any], RuleData]]:
    """Each edit, with the shipped entry that it replaces. The edits have not been validated yet."""
    rules = shipped_rules()
    for table in TABLES:
        yield from _pairs(edits.get(table), getattr(rules, table))
    for slug, warband in _entries(edits.get("warbands")):
        # A copy of a warband has its original among its tags.
        tags = warband.get("tags")
        names = [slug, *(tags if isinstance(tags, list | tuple) else ())]
        originals = [rules.warbands[name] for name in names if isinstance(name, str) and name in rules.warbands]
        yield from _pairs(warband.get("units"), {s: u for each in reversed(originals) for s, u in each.units.items()})
    for slug, lore in _entries(edits.get("lores")):
        if slug in rules.lores and isinstance(spells := lore.get("spells"), list):
            written = {str(each.get("slug")): each for each in spells if isinstance(each, dict)}
            yield from _pairs(written, {spell.slug: spell for spell in rules.lores[slug].spells})


def _pairs(written: Any, shipped: Mapping[str, RuleData]) -> Iterator[tuple[dict[str, Any], RuleData]]:
    return ((entry, shipped[slug]) for slug, entry in _entries(written) if slug in shipped)


def _entries(table: Any) -> list[tuple[str, dict[str, Any]]]:
    return [(slug, each) for slug, each in table.items() if isinstance(each, dict)] if isinstance(table, dict) else []
