"""The limits on whom a roster holds, and how many. An organiser can allow any of them to be broken."""

import math
from collections.abc import Sequence

from campaigns.rules import special_limits
from campaigns.rules.career import EffectKind, WarriorSheet
from campaigns.rules.rulebook import SPELLCASTER, Rulebook, shipped_slug
from campaigns.rules.schema import Item, Unit, Warband
from campaigns.rules.slugs import OWN_SUFFIX
from campaigns.rules.words import listed

# Marks a fighter who is one of a mob.
MOB = "mob"
# In `never_beside`, anyone with a lore but these: the priests of the Empire, and a Runesmith, who casts nothing.
ABOVE_SUSPICION = [
    shipped_slug("lores", slug) for slug in ("sigmar", "prayers-of-ulric", "taal", "funerary-rites", "rune-lore")
]


def head_count(sheets: Sequence[WarriorSheet]) -> int:
    """The team's size, in which a mob is one warrior, an underfed Troll two, and a hired sword none."""
    mobs = {sheet.unit.slug for sheet in sheets if sheet.unit.mob}
    others = [sheet for sheet in sheets if not (sheet.unit.hired or sheet.unit.mob)]
    return len(mobs) + sum(2 if _is_underfed(sheet) else 1 for sheet in others)


def _is_underfed(sheet: WarriorSheet) -> bool:
    if not sheet.unit.short_upkeep:
        return False
    paid = [-effect.amount for effect in sheet.effects_of(EffectKind.GOLD) if effect.slug == "upkeep"]
    return bool(paid) and paid[-1] < sheet.unit.upkeep


def size_limit(rules: Rulebook, warband: Warband, sheets: Sequence[WarriorSheet], owned: Sequence[Item] = ()) -> int:
    companions = sum(sheet.unit.slug in rules.companions for sheet in sheets)
    uncounted = min(companions, sum(skill.free_companions for sheet in sheets for skill in sheet.skills))
    item_bonus = max((item.size_bonus for item in owned), default=0)
    skill_bonus = sum(skill.grants.size_bonus for sheet in sheets for skill in sheet.skills)
    return warband.most + sum(sheet.unit.size_bonus for sheet in sheets) + item_bonus + skill_bonus + uncounted


def size_problems(
    rules: Rulebook, warband: Warband, sheets: Sequence[WarriorSheet], owned: Sequence[Item] = ()
) -> list[str]:
    most = size_limit(rules, warband, sheets, owned)
    return [f"The team can have at most {most} warriors."] if head_count(sheets) > most else []


def unit_problems(rules: Rulebook, sheets: Sequence[WarriorSheet], unit: Unit) -> list[str]:
    """The limits on this unit that a roster of these warriors breaks."""
    count = sum(sheet.unit.slug == unit.slug for sheet in sheets)
    problems = []
    if (most := unit.most_pressed or unit.most) is not None and count > most:
        problems.append(f"The team can have at most {most} {unit.name if most == 1 else unit.plural}.")
    if (ratio := unit.ratio) and count > ratio.most * sum(ratio.per in sheet.tags for sheet in sheets):
        units = unit.name if ratio.most == 1 else unit.plural
        per = ratio.per.removesuffix(OWN_SUFFIX).replace("-", " ").title()
        problems.append(f"The team can have {ratio.most} {units} for each {per}.")
    if unit.hero and sheets:
        problems += _replacement_problems(sheets[0].warband, sheets, unit)
    problems += [
        f"The {sheet.unit.name} will not serve beside the {other.unit.name}."
        for sheet in sheets
        if sheet.unit.never_beside
        for other in sheets
        if unit.slug in (sheet.unit.slug, other.unit.slug) and _objects_to(sheet, other)
    ]
    if unit.hero and sum(sheet.is_hero for sheet in sheets) > rules.limits.heroes:
        problems.append(f"The team can have at most {rules.limits.heroes} heroes.")
    return problems


def _objects_to(sheet: WarriorSheet, other: WarriorSheet) -> bool:
    is_suspect = other.lore and other.lore.slug not in ABOVE_SUSPICION
    tags = other.tags | {SPELLCASTER} if is_suspect else other.tags - {SPELLCASTER}
    return other is not sheet and not tags.isdisjoint(sheet.unit.never_beside)


def _replacement_problems(warband: Warband, sheets: Sequence[WarriorSheet], unit: Unit) -> list[str]:
    def replaced_by(guest: Unit) -> set[str]:
        heroes = (each for each in warband.original_units if each.hero and not each.leader)
        return {each.slug for each in heroes if {"hero", each.slug}.intersection(guest.replaces)}

    guests = [sheet.unit for sheet in sheets if sheet.unit.replaces]
    problems = []
    for guest in guests:
        places = replaced_by(guest)
        rivals = places | {each.slug for each in guests if replaced_by(each) <= places}
        room = sum(math.inf if most is None else most for most in (warband.units[slug].most for slug in places))
        if unit.slug in rivals and sum(sheet.unit.slug in rivals for sheet in sheets) > room:
            names = listed((each.name for each in warband.original_units if each.slug in places), "or")
            problems.append(f"The {guest.name} takes the place of one {names}.")
    return problems


def roster_problems(
    rules: Rulebook,
    warband: Warband,
    sheets: Sequence[WarriorSheet],
    carried: Sequence[Item] = (),
    stash: Sequence[Item] = (),
) -> list[str]:
    hired = filter(None, (rules.hired_swords.get(sheet.unit.slug) for sheet in sheets if sheet.unit.hired))
    units = [*warband.units.values(), *filter(warband.may_hire, hired)]
    problems = [problem for unit in units for problem in unit_problems(rules, sheets, unit)]
    problems += special_limits.problems_of_adding(rules, warband, (), (), newcomers=sheets, items=carried)
    return list(dict.fromkeys(problems + size_problems(rules, warband, sheets, [*carried, *stash])))


def group_size_limit(rules: Rulebook, unit: Unit) -> int:
    return 1 if unit.is_individual else unit.group_size or rules.limits.group_size


def mob_problems(unit: Unit, size: int) -> list[str]:
    """For a new group."""
    return [f"A new mob of {unit.plural} has {unit.mob}."] if size < unit.mob else []
