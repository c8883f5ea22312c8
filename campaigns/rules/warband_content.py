"""Which items, skills and the like concern a warband.

An entry in a warband's or a hired sword's file resolves everywhere, but is offered only to those who name it. So no
shop or menu grows with other lists' entries.
"""

from collections.abc import Container, Iterable, Mapping
from typing import Any

from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Unit, Warband
from campaigns.rules.schema.base import T
from campaigns.rules.slugs import OWN_SUFFIX


def entries_offered(
    rules: Rulebook, table: str, warband: Warband | None = None, also: Iterable[str] = ()
) -> dict[str, Any]:
    """The table's entries that belong to no one list, with this warband's, and these slugs."""
    named = _named_by_warband(rules, table, warband) if warband else set()
    hidden = rules.owners.get(table, {}).keys() - named.union(also)
    return {slug: entry for slug, entry in getattr(rules, table).items() if slug not in hidden}


def entries_special_to(rules: Rulebook, table: str, warband: Warband) -> dict[str, Any]:
    """What this warband is offered that is not for everyone."""
    owners = rules.owners.get(table, {})
    return {slug: entry for slug, entry in entries_offered(rules, table, warband).items() if slug in owners}


def items_offered(rules: Rulebook, warband: Warband | None) -> dict[str, Item]:
    """The goods that it is offered, with their braces and materials."""
    goods = entries_offered(rules, "goods", warband)
    hidden = rules.materials.keys() - entries_offered(rules, "materials", warband)

    def is_offered(slug: str, item: Item) -> bool:
        if slug in rules.goods:
            return slug in goods
        return item.base in goods and slug.removesuffix(f"-{item.base}") not in hidden

    return {slug: item for slug, item in rules.items.items() if is_offered(slug, item)}


def likeliest_first(entries: Mapping[str, T], usual: Container[str]) -> dict[str, T]:
    """For looking up a name that several have: the campaign's own entries, then the `usual` ones, then other lists'."""
    return dict(sorted(entries.items(), key=lambda each: (OWN_SUFFIX not in each[0], each[0] not in usual)))


def slugs_named_by_units(rules: Rulebook, table: str, units: Iterable[Unit]) -> set[str]:
    units = list(units)
    match table:
        case "goods":
            return {slug for unit in units for kit in unit.kits.values() for slug in kit.items}
        case "skills":
            lists = slugs_named_by_units(rules, "skill_lists", units)
            learnt = {slug for slug, skill in rules.skills.items() if skill.list in lists}
            return learnt.union(*(unit.skills for unit in units))
        case "gifts":
            tables = slugs_named_by_units(rules, "gift_tables", units)
            return {slug for slug, gift in rules.gifts.items() if gift.table in tables}
        case "skill_lists" | "traits":
            return {slug for unit in units for slug in getattr(unit, table)}
    field = {"lores": "lore", "gift_tables": "gifts", "maximums": "race"}[table]
    return {getattr(unit, field) for unit in units} - {None}


def _named_by_warband(rules: Rulebook, table: str, warband: Warband) -> set[str]:
    owners, units, tags = rules.owners.get(table, {}), warband.units.values(), {warband.slug, *warband.tags}
    named = {slug for slug, owner in owners.items() if owner in tags}
    if table == "materials":
        named.update(slug for slug, material in rules.materials.items() if not tags.isdisjoint(material.sold_to))
        return named.union(*(each.materials for each in warband.equipment.values()))
    named |= slugs_named_by_units(rules, table, units)
    if table == "goods":
        tags.update(tag for unit in units for tag in (unit.slug, unit.race, *unit.tags) if tag)
        named.update(*(each.items for each in warband.equipment.values()))
        goods = (rules.goods[slug] for slug in owners)
        named.update(item.slug for item in goods if not tags.isdisjoint((*item.only, *item.rarity_for)))
    return named
