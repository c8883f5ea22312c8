"""The limits, minimums and bans that a list sets for itself."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from campaigns.rules.career import EffectKind, WarriorSheet
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Limit, ListBan, Unit, Warband
from campaigns.rules.words import counted

TWO_HANDED = "two-handed"


def has_tag_or_ability(sheet: WarriorSheet, slugs: Collection[str | None]) -> bool:
    """Whether he has one of these tags, skills or gifts."""
    return not sheet.tags.isdisjoint(slugs) or any(each.slug in slugs for each in (*sheet.skills, *sheet.gifts))


def item_matches(rules: Rulebook, item: Item, slugs: Collection[str]) -> bool:
    """Whether it is one of these items, categories or materials."""
    weapon, material = rules.current_item(item).weapon, rules.material_of(item)
    hands = TWO_HANDED if weapon and weapon.hands != "one" else None
    return not {item.slug, item.base, item.category, hands, material and material.slug}.isdisjoint(slugs)


def _limits(warband: Warband, per: str) -> list[Limit]:
    return [limit for limit in warband.limits.values() if limit.per == per]


def _excess(rules: Rulebook, limit: Limit, others: int, items: Sequence[Item]) -> Iterator[str]:
    """In words, each part of the limit that is broken by these items and that many warriors or gifts besides."""
    names = Counter(item.name for item in items if item_matches(rules, item, limit.of))
    if others + names.total() > limit.most:
        yield f"{limit.most} {limit.name}"
    yield from (f"1 {name}" for name, count in names.items() if limit.all_different and count > 1)


def problems_of_adding(
    rules: Rulebook,
    warband: Warband,
    sheets: Sequence[WarriorSheet],
    carried: Sequence[Item],
    newcomers: Sequence[WarriorSheet] = (),
    items: Sequence[Item] = (),
) -> list[str]:
    """The team's limits that these newcomers and items count towards, and that would then be broken."""
    return [
        f"The team can have at most {most}."
        for limit in _limits(warband, "team")
        if any(has_tag_or_ability(each, limit.of) for each in newcomers)
        or any(item_matches(rules, each, limit.of) for each in items)
        for most in _excess(
            rules, limit, sum(has_tag_or_ability(each, limit.of) for each in (*sheets, *newcomers)), [*carried, *items]
        )
    ]


def is_skill_at_team_limit(sheet: WarriorSheet, slug: str) -> bool:
    """Whether as many of his team-mates have it as can."""
    limits = (limit for limit in _limits(sheet.warband, "team") if slug in limit.of)
    return any(sum(has_tag_or_ability(mate, limit.of) for mate in sheet.team_mates) >= limit.most for limit in limits)


def warrior_problems(sheet: WarriorSheet, items: Sequence[Item]) -> list[str]:
    rules, bans = sheet.rules, sheet.warband.bans
    problems = [
        f"{sheet.name} can have at most {most}."
        for limit in _limits(sheet.warband, "warrior")
        for most in _excess(rules, limit, sum(gift.table in limit.of for gift in sheet.gifts), items)
    ]
    return problems + [
        f"{sheet.name} cannot carry the {other.name.lower()} beside the {item.name.lower()}."
        for item in items
        if (ban := bans.get(item.slug) or bans.get(item.base or ""))
        for other in items
        if _forbids(ban, sheet, other)
    ]


def is_banned(sheet: WarriorSheet, item: Item) -> bool:
    material = sheet.rules.material_of(item)
    if material and not sheet.tags.isdisjoint(material.barred):
        return True
    return any(
        has_tag_or_ability(sheet, [tag]) and _forbids(ban, sheet, item) for tag, ban in sheet.warband.bans.items()
    )


def _forbids(ban: ListBan, sheet: WarriorSheet, item: Item) -> bool:
    rules = sheet.rules
    return item_matches(rules, item, ban.never) and not (
        item_matches(rules, item, ban.but) or has_tag_or_ability(sheet, ban.unless)
    )


def has_injury_needed_for(sheet: WarriorSheet, item: Item) -> bool:
    """For an item such as a peg leg, which a warrior who has fought takes only if he needs it."""
    injuries = sheet.warband.trading.for_injuries
    if not (wanted := injuries.get(item.slug) or injuries.get(item.base or "")):
        return True
    losses = [effect.slug for effect in sheet.effects_of(EffectKind.STAT) if effect.amount < 0]
    return not sheet.tags.union(losses).isdisjoint(wanted)


def units_below_minimum(warband: Warband, sheets: Sequence[WarriorSheet], *, founding: bool) -> list[tuple[Unit, int]]:
    """The units that it has too few of, each with the number that it needs in all."""
    short = []
    for slug, minimum in warband.minimums.items():
        unit, needed = warband.units[slug], max(minimum.fewest, sum(minimum.per in each.tags for each in sheets))
        needed = needed if unit.most is None else min(needed, unit.most)
        if (founding or not minimum.founding_only) and sum(each.unit.slug == slug for each in sheets) < needed:
            short.append((unit, needed))
    return short


def founding_problems(warband: Warband, sheets: Sequence[WarriorSheet]) -> list[str]:
    short = units_below_minimum(warband, sheets, founding=True)
    return [f"The team needs at least {counted(needed, unit.name, unit.plural)}." for unit, needed in short]
