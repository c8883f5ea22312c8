"""Editing a TeamPlan, making up names for it, and writing a ready-made one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from campaigns.rules import magic, trading
from campaigns.rules.career import WarriorSheet, new_sheet
from campaigns.rules.founding import Recruit, Squad, TeamPlan, review
from campaigns.rules.rulebook import Rulebook, shipped_slug
from campaigns.rules.schema import Unit, Warband

# Picks one of the names, usually at random.
NamePicker = Callable[[Sequence[str]], str]

# What a ready-made team aims for: its size, the wagers that it keeps gold for, and the gear that it prefers.
READY_SIZE, READY_HEROES, READY_WAGERS = 9, 4, 5
READY_WEAPONS = [shipped_slug("goods", e) for e in ("sword", "axe", "mace", "club", "sigmarite-warhammer", "flail")]
READY_ARMOUR = [shipped_slug("goods", slug) for slug in ("shield", "helmet")]
TWO_HANDED, HIRED_SWORD_NAMES = shipped_slug("goods", "flail"), shipped_slug("names", "empire")


def unused_name(names: Sequence[str], taken: Collection[str], pick: NamePicker) -> str:
    """One of `names` that is not taken, numbered if they all are."""
    free = [name for name in names if name not in taken]
    return pick(free or [name for number in range(2, len(taken) + 3) if (name := f"{names[0]} {number}") not in taken])


def warrior_name(rules: Rulebook, warband: Warband, unit: Unit, taken: Collection[str], pick: NamePicker) -> str:
    names = rules.names[HIRED_SWORD_NAMES if unit.hired else warband.names]
    given = unused_name(names.given, {name.partition(" ")[0] for name in taken} | set(taken), pick)
    return f"{given} {pick(names.bynames)}" if unit.is_individual else given


def group_name(rules: Rulebook, warband: Warband, taken: Collection[str], pick: NamePicker) -> str:
    return unused_name(rules.names[warband.names].groups, taken, pick)


def with_recruit(rules: Rulebook, plan: TeamPlan, index: int, like: Recruit, pick: NamePicker) -> TeamPlan:
    warband, squad = rules.warbands[plan.warband], plan.squads[index]
    taken = [recruit.name for each in plan.squads for recruit in each.recruits]
    recruit = replace(like, name=warrior_name(rules, warband, rules.units_for(warband)[squad.unit], taken, pick))
    return _with_squad_at(plan, index, replace(squad, recruits=(*squad.recruits, recruit)))


def without_recruit(plan: TeamPlan, index: int, number: int) -> TeamPlan:
    squad = plan.squads[index]
    return _with_squad_at(plan, index, replace(squad, recruits=squad.recruits[:number] + squad.recruits[number + 1 :]))


def _with_squad_at(plan: TeamPlan, index: int, squad: Squad) -> TeamPlan:
    squads = (*plan.squads[:index], squad, *plan.squads[index + 1 :])
    return replace(plan, squads=tuple(each for each in squads if each.recruits))


def with_squad(
    rules: Rulebook, plan: TeamPlan, unit: Unit, pick: NamePicker, like: Recruit | None = None, size: int = 1
) -> TeamPlan:
    group_names = [each.name for each in plan.squads]
    name = "" if unit.is_individual else group_name(rules, rules.warbands[plan.warband], group_names, pick)
    plan = replace(plan, squads=(*plan.squads, Squad(unit.slug, (), name)))
    for _ in range(size):
        plan = with_recruit(rules, plan, len(plan.squads) - 1, like or Recruit(""), pick)
    return plan


def ready_made(rules: Rulebook, plan: TeamPlan, team_names: Collection[str], pick: NamePicker) -> TeamPlan:
    """Fills the plan with warriors while the team stays legal and solvent, for any list and any purse."""
    warband = rules.warbands[plan.warband]
    plan = replace(plan, name=plan.name or unused_name(rules.names[warband.names].teams, team_names, pick), squads=())
    heroes = [unit for unit in warband.units.values() if unit.hero and not unit.leader]
    henchmen = [unit for unit in warband.units.values() if not unit.is_individual]
    henchmen.sort(key=lambda unit: (not unit.race, unit.large))
    wanted = [(warband.leader, 1), *((unit, 2) for unit in henchmen[:1])]
    wanted += [(unit, 1) for unit in (heroes * READY_HEROES)[: READY_HEROES - 1]]
    wanted += [(unit, size) for size in (2, 1) for unit in henchmen[1:2] + henchmen[:1]]

    def is_legal(trial: TeamPlan, reserve: int) -> bool:
        checked = review(rules, trial)
        too_small = checked.size < warband.fewest
        return not checked.problems and len(checked.breaches) == too_small and checked.gold_left >= reserve

    for turn, (unit, size) in enumerate(wanted):
        trial = with_squad(rules, plan, unit, pick, _armed_recruit(new_sheet(rules, warband, unit, ""), turn), size)
        if is_legal(trial, READY_WAGERS * rules.house.owner_minimum) and _warrior_count(trial) <= READY_SIZE:
            plan = trial
    if _warrior_count(plan) < warband.fewest:
        # Too little gold: start again with no gear and the cheapest warriors.
        plan = with_squad(rules, replace(plan, squads=()), warband.leader, pick)
        for unit in sorted(henchmen + heroes, key=lambda unit: unit.cost):
            while _warrior_count(plan) < warband.fewest and is_legal(trial := with_squad(rules, plan, unit, pick), 0):
                plan = trial
    return plan


def _warrior_count(plan: TeamPlan) -> int:
    return sum(len(squad.recruits) for squad in plan.squads)


def _armed_recruit(sheet: WarriorSheet, turn: int) -> Recruit:
    table = trading.gifts_in_table(sheet.rules, sheet.unit.gifts)
    gifts = tuple(sorted(table, key=lambda slug: table[slug].price)[: sheet.unit.needs_gift])
    unwanted = {slug for slug, item in sheet.rules.goods.items() if magic.stops_his_spells(sheet, item)}
    if styles := [slug for slug, style in trading.styles_for(sheet).items() if unwanted.isdisjoint(style.items)]:
        return Recruit("", styles[(turn + 1) % len(styles)] if sheet.is_hero else styles[0], gifts=gifts)
    prices = trading.list_prices(sheet).keys() - unwanted
    weapons = [slug for slug in READY_WEAPONS if slug in prices]
    items = weapons[turn % len(weapons) :][:1] if weapons else []
    items += [slug for slug in READY_ARMOUR[: 1 + sheet.is_hero] if slug in prices and TWO_HANDED not in items]
    return Recruit("", items=tuple(items), gifts=gifts)
