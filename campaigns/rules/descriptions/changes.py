"""What differs between two rulebooks, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.rules import trading
from campaigns.rules.descriptions.field_labels import combat_fields_in_words, label_with_key, value_in_words
from campaigns.rules.descriptions.house_rules import SETTINGS, house_rule_in_words
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import NamedRuleData, Spell, Unit, Warband
from campaigns.rules.words import tag_name


@dataclass(frozen=True)
class RuleChange:
    sentence: str
    is_addition: bool = False


@dataclass(frozen=True)
class RulebookEntry:
    """A unit, an item or the like, with its fields as an organiser sees them."""

    title: str
    stored: object
    fields: dict[str, Any]
    warband: Warband | None = None


# Table, slug, table, slug, and so on down.
EntryPath = tuple[str, ...]
Entries = Iterator[tuple[EntryPath, RulebookEntry]]
NOT_FIELDS = ("slug", "units", "styles", "kits", "parts_price", "fixed_gold", "also_hires", "never_hires")


def rule_changes(before: Rulebook, after: Rulebook) -> Iterator[RuleChange]:
    for name, setting in SETTINGS.items():
        old, new = house_rule_in_words(before.house, name), house_rule_in_words(after.house, name)
        if old != new:
            yield RuleChange(f"{setting.label}: {new} (was {old}).")
    earlier, later = dict(_entries(before, after)), dict(_entries(after, before))
    for path, entry in later.items():
        if path not in earlier:
            # The units of a new warband go without saying.
            if len(path) == 2 or path[:-2] in earlier:
                yield RuleChange(f"Added {entry.title}.", is_addition=True)
        elif entry.stored != earlier[path].stored:
            differences = " ".join(_differences(before, earlier[path], after, entry))
            if differences:
                yield RuleChange(f"Changed {entry.title}. {differences}")
    yield from (RuleChange(f"Removed {entry.title}.") for path, entry in earlier.items() if path not in later)


def _differences(before: Rulebook, earlier: RulebookEntry, after: Rulebook, later: RulebookEntry) -> Iterator[str]:
    old, new = _values(earlier), _values(later)
    for field, key in new | old:
        was, now = old.get((field, key)), new.get((field, key))
        if was != now:
            if isinstance(was, Spell) and isinstance(now, Spell):
                was, now = _spell_changes(was, now)
            was = value_in_words(before, earlier.warband, field, was)
            now = value_in_words(after, later.warband, field, now)
            yield f"{label_with_key(after, field, key)}: {now} (was {was})."


def _spell_changes(was: Spell, now: Spell) -> tuple[Spell, Spell]:
    """The two without a line or effects that they share. One that has been replaced needs only its name."""
    blank = {"note": "", "effects": None}
    shared = {field: value for field, value in blank.items() if getattr(was, field) == getattr(now, field)}
    return was.model_copy(update=shared if was.name == now.name else blank), now.model_copy(update=shared)


def _values(entry: RulebookEntry) -> dict[tuple[str, str | None], Any]:
    """The entry's values by field and key. Lists are sorted, since a form sends ticked boxes in its own order."""
    return {
        (field, key): tuple(sorted(value)) if isinstance(value, tuple) else value
        for field, held in (entry.fields | combat_fields_in_words(entry.stored)).items()
        for key, value in (held.items() if isinstance(held, dict) else [(None, held)])
    }


def _entry(title: str, stored: NamedRuleData, warband: Warband | None = None, **seen_as: Any) -> RulebookEntry:
    fields = {name: value for name, value in stored if name not in NOT_FIELDS}
    return RulebookEntry(title, stored, fields | seen_as, warband)


def _entries(rules: Rulebook, other: Rulebook) -> Entries:
    """Every entry, apart from the shipped ones that both rulebooks share."""

    def unshared(table: str) -> list[tuple[str, Any]]:
        theirs = getattr(other, table)
        return [(slug, each) for slug, each in getattr(rules, table).items() if each is not theirs.get(slug)]

    for table, noun in (("skill_lists", "skill list"), ("gift_tables", "table")):
        for slug, name in getattr(rules, table).items():
            yield (table, slug), RulebookEntry(f"the {name} {noun}", name, {"name": name})
    for race, profile in rules.maximums.items():
        yield ("maximums", race), RulebookEntry(f"the {tag_name(race)} maximums", profile, {"profile": profile})
    for table in ("goods", "monsters", "traits", "gifts"):
        yield from (((table, slug), _entry(each.name, each)) for slug, each in unshared(table))
    for slug, skill in unshared("skills"):
        yield ("skills", slug), _entry(skill.name, skill, needs=None, only_for=skill.needs)
    for slug, lore in unshared("lores"):
        spells = {str(roll): spell for roll, spell in enumerate(lore.spells, 1)}
        yield ("lores", slug), _entry(lore.name, lore, spells=spells)
    for slug, unit in unshared("hired_swords"):
        yield from _unit_entries(("hired_swords", slug), unit.name, unit)
    for slug, warband in unshared("warbands"):
        yield from _warband_entries(rules, ("warbands", slug), warband)


def _unit_entries(path: EntryPath, title: str, unit: Unit, warband: Warband | None = None) -> Entries:
    yield path, _entry(title, unit, warband)
    yield from (((*path, "kits", slug), _entry(f"{title}, {kit.name} kit", kit)) for slug, kit in unit.kits.items())


def _warband_entries(rules: Rulebook, path: EntryPath, warband: Warband) -> Entries:
    name, gold = warband.name, rules.custom_starting_gold(warband)
    hires = tuple(slug for slug, sword in rules.hired_swords.items() if warband.may_hire(sword))
    seen_as = {"starting_gold": gold, "most": None, "largest": warband.most, "equipment": None, "hires": hires}
    yield path, _entry(name, warband, warband, **seen_as)
    for slug, unit in warband.units.items():
        yield from _unit_entries((*path, "units", slug), f"{name}, {unit.name}", unit, warband)
    for each in warband.equipment.values():
        here, ticked = (*path, "equipment", each.slug), dict.fromkeys(each.items, True)
        yield here, _entry(f"{name}, {each.name} list", each, items=None, listed=ticked)
        for slug, style in each.styles.items():
            title = f"{name}, {style.name} style ({trading.style_parts_text(rules, style)})"
            yield (*here, "styles", slug), _entry(title, style, price=trading.style_price(rules, each, style))
