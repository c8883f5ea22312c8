"""What one warrior may use, and how much he may carry. An organiser can allow these limits to be broken."""

from collections import Counter
from collections.abc import Sequence

from campaigns.rules import special_limits
from campaigns.rules.career import WarriorSheet
from campaigns.rules.rulebook import Rulebook, shipped_slug
from campaigns.rules.schema import EquipmentList, Item

ONE_EACH = {"armour": "suits of armour", "helmet": "helmets", "shield": "shields or bucklers"}
# Fields that were once shipped wrong, and so are wrong in the copy that older gear holds.
ERRATA = {
    shipped_slug("goods", slug): field
    for slug, field in {"blessed-water": "barred", "caltrops": "one_use", "toughened-leathers": "any_hero"}.items()
}
# The trait of a hired sword whom weapons can be bought for.
KEEPS_WEAPONS = shipped_slug("traits", "weapons-master")


def with_errata(rules: Rulebook, item: Item) -> Item:
    field = ERRATA.get(item.slug)
    return item.model_copy(update={field: getattr(rules.current_item(item), field)}) if field else item


def equipment_lists(sheet: WarriorSheet) -> list[EquipmentList]:
    """His own list, the leader's if he has taken over, and any that a skill has opened."""
    units = [sheet.unit, sheet.warband.leader] if sheet.is_leader and sheet.unit.equipment else [sheet.unit]
    lists = sheet.warband.equipment
    opened = [lists[slug] for skill in sheet.skills if (slug := skill.grants.equipment or "") in lists]
    return [lists[unit.equipment] for unit in units if unit.equipment] + opened


def can_be_armed(sheet: WarriorSheet) -> bool:
    return bool(sheet.unit.equipment) or sheet.is_hero or KEEPS_WEAPONS in sheet.unit.traits


def is_on_his_lists(sheet: WarriorSheet, slug: str | None) -> bool:
    return any(
        slug in each.items and (slug not in each.only or not sheet.tags.isdisjoint(each.only[slug]))
        for each in equipment_lists(sheet)
    )


def is_trained_in(sheet: WarriorSheet, item: Item) -> bool:
    """Whether a skill lets him use the item. Weapons Training covers even other races' and warbands' weapons."""
    return item.category == "melee" and any(skill.opens == "melee" for skill in sheet.skills)


def may_use(sheet: WarriorSheet, item: Item) -> bool:
    item = with_errata(sheet.rules, item)
    if special_limits.is_banned(sheet, item):
        return False
    if item.becomes or {item.category, item.slug, item.base} & set(sheet.unit.never_carries):
        return False
    if KEEPS_WEAPONS in sheet.unit.traits:
        # He can be bought any weapon but a gun that is one list's own.
        return item.category in ("melee", "missile") and not (item.only and item.not_in_pit)
    if is_on_his_lists(sheet, item.slug):
        return True
    foreign = item.only and sheet.tags.isdisjoint(item.only) and not is_trained_in(sheet, item)
    if foreign or sheet.tags.intersection(item.barred):
        return is_on_his_lists(sheet, item.base) and item.slug not in sheet.rules.goods
    if item.category == "misc" or item.any_hero:
        return sheet.is_hero
    return is_on_his_lists(sheet, item.base) or any(skill.opens == item.category for skill in sheet.skills)


def carrying_problems(sheet: WarriorSheet, items: Sequence[Item]) -> list[str]:
    """What is wrong with his carrying all of `items`, which leave out anything that came free."""
    limits, name = sheet.rules.limits, sheet.name
    kinds = {item.slug: item for item in items}.values()
    plain = Counter(item.base or item.slug for item in items)
    problems = [f"{name} cannot use the {item.name.lower()}." for item in kinds if not may_use(sheet, item)]

    hands = sum(skill.extra_hands for skill in sheet.skills) + sum(gift.extra_hands for gift in sheet.gifts)
    counts = {
        "close-combat weapons": (sum(1 + i.pair for i in items if i.category == "melee"), limits.melee_weapons + hands),
        "kinds of missile weapon": (sum(item.category == "missile" for item in kinds), limits.missile_weapons),
        **{words: (sum(item.category == kind for item in items), 1) for kind, words in ONE_EACH.items()},
    }
    problems += [f"{name} has {n} {what}, and the limit is {most}." for what, (n, most) in counts.items() if n > most]
    for item in kinds:
        if item.two_for and plain[item.base or item.slug] > 1 and sheet.tags.isdisjoint(item.two_for):
            problems.append(f"{name} can carry only one {item.name.lower()}.")
        if item.needs and not plain[item.needs]:
            needed = sheet.rules.items[item.needs].name.lower()
            problems.append(f"{name} needs the {needed} to use the {item.name.lower()}.")
        if item.alone and any(other.slug not in (item.slug, item.needs) for other in kinds):
            problems.append(f"{name} can carry nothing else beside the {item.name.lower()}.")
    return list(dict.fromkeys(problems + special_limits.warrior_problems(sheet, items)))
