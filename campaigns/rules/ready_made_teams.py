"""Choosing the warriors and gear of a ready-made team, for any list and any purse."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from campaigns.rules import magic, roster_limits, special_limits, trading
from campaigns.rules.career import WarriorSheet, new_sheet
from campaigns.rules.founding import EquippedRecruit, Recruit, TeamPlan, equip_recruit, rating_when_new
from campaigns.rules.plan_editing import Recruiter
from campaigns.rules.random_names import NamePicker, unused_name
from campaigns.rules.rulebook import Rulebook, shipped_slug
from campaigns.rules.schema import Unit, Warband

# It hires this many before it buys armour, and keeps this much to bet with, or the minimum wager if that is more.
FIRST_HIRES, BETTING_GOLD = 9, 15
# The share of his fee that a hero's weapon may cost, and a henchman's, unless there is none so cheap.
HERO_SHARE, HENCHMAN_SHARE = 1 / 2, 1 / 3
WEAPONS = [shipped_slug("goods", slug) for slug in ("sigmarite-warhammer", "dwarf-axe", "sword", "axe", "mace", "club")]
FLAIL, HELMET, ARMOUR = (shipped_slug("goods", slug) for slug in ("flail", "helmet", "light-armour"))
SHIELDS = [shipped_slug("goods", slug) for slug in ("shield", "buckler")]


@dataclass(frozen=True)
class PlannedHire:
    """A hero, or a group that is armed alike."""

    warrior: EquippedRecruit
    size: int

    @property
    def unit(self) -> Unit:
        return self.warrior.sheet.unit


@dataclass(frozen=True)
class RatingLimit:
    most: int
    # A hero's starting XP must leave enough of the rating for a team of this many.
    warriors: int


@dataclass
class TeamBuilder:
    """Takes each step that it is offered if the team stays legal, and within the budget and any limit on its rating."""

    rules: Rulebook
    warband: Warband
    budget: int
    limit: RatingLimit | None = None
    hires: list[PlannedHire] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(hire.size for hire in self.hires)

    @property
    def sheets(self) -> list[WarriorSheet]:
        return [hire.warrior.sheet for hire in self.hires for _ in range(hire.size)]

    @property
    def units_below_minimum(self) -> list[tuple[Unit, int]]:
        return special_limits.units_below_minimum(self.warband, self.sheets, founding=True)

    def equip(self, unit: Unit, recruit: Recruit) -> EquippedRecruit:
        return equip_recruit(self.rules, self.warband, unit, replace(recruit, name=unit.name))

    def add(self, unit: Unit, size: int = 1, *, armed: bool = True) -> bool:
        if not is_worth_hiring(self.warband, unit):
            return False
        sheet = new_sheet(self.rules, self.warband, unit, "")
        recruit = recruit_with_basic_gear(sheet, turn=len(self.hires)) if armed else Recruit("", gifts=_gifts(sheet))
        return self._try(len(self.hires), PlannedHire(self.equip(unit, recruit), size))

    def grow_groups(self, until: int) -> None:
        """Adds one at a time to the smallest group that can take him."""
        while self.size < until:
            smallest_first = sorted(enumerate(self.hires), key=lambda each: each[1].size)
            if not any(self._try(place, replace(hire, size=hire.size + 1)) for place, hire in smallest_first):
                return

    def buy(self, slugs: Sequence[str], *, heroes: bool) -> None:
        """One of these items for each hero, or each henchman, who has a use for it."""
        for slug, place in product(slugs, range(len(self.hires))):
            hire = self.hires[place]
            recruit = hire.warrior.recruit
            if hire.unit.hero == heroes and _has_use_for(hire.warrior, slug):
                armed = self.equip(hire.unit, replace(recruit, items=(*recruit.items, slug)))
                self._try(place, replace(hire, warrior=armed))

    def _try(self, place: int, hire: PlannedHire) -> bool:
        hires = [*self.hires[:place], hire, *self.hires[place + 1 :]]
        sheets = [each.warrior.sheet for each in hires for _ in range(each.size)]
        carried = [piece.item for each in hires for piece in each.warrior.pieces for _ in range(each.size)]
        fits = (
            hire.unit.mob <= hire.size <= roster_limits.group_size_limit(self.rules, hire.unit)
            and sum(each.warrior.cost * each.size for each in hires) <= self.budget
            and self._is_within_limit(sheets, hire.unit)
            and not (hire.warrior.problems or hire.warrior.breaches)
            and not roster_limits.roster_problems(self.rules, self.warband, sheets, carried)
        )
        if fits:
            self.hires = hires
        return fits

    def _is_within_limit(self, sheets: Sequence[WarriorSheet], unit: Unit) -> bool:
        """Gear adds nothing to a rating, and the warriors that make a legal team are hired whatever they add."""
        if not self.limit or len(sheets) == self.size or unit.leader:
            return True
        if (self.size < self.warband.fewest and not unit.hero) or any(
            unit == each for each, _ in self.units_below_minimum
        ):
            return True
        to_come = max(0, self.limit.warriors - len(sheets)) if unit.starting_xp else 0
        return rating_when_new(sheets) + to_come * self.rules.figures.warrior_rating <= self.limit.most


def _choose_warriors(
    rules: Rulebook, warband: Warband, extra_gold: int = 0, most_rating: int | None = None
) -> list[PlannedHire]:
    """Heroes first. To keep to a rating, it does without seasoned heroes sooner than be outnumbered."""
    team = _build(rules, warband, extra_gold)
    if most_rating and rating_when_new(team.sheets) > most_rating:
        team = _build(rules, warband, extra_gold, RatingLimit(most_rating, min(team.size, rules.house.fighters)))
    listed = list(warband.units)
    return sorted(team.hires, key=lambda hire: (not hire.unit.leader, not hire.unit.hero, listed.index(hire.unit.slug)))


def _build(rules: Rulebook, warband: Warband, extra_gold: int, limit: RatingLimit | None = None) -> TeamBuilder:
    """With too little gold it gives up its gear, and only then its first wager."""
    purse, wager = rules.starting_gold_for(warband) + extra_gold, rules.house.owner_minimum
    for build, kept in ((_full_team, max(BETTING_GOLD, wager)), (_cheapest_team, wager), (_cheapest_team, 0)):
        team = TeamBuilder(rules, warband, purse - kept, limit)
        build(team)
        if team.size >= warband.fewest and not team.units_below_minimum:
            break
    return team


def _full_team(team: TeamBuilder) -> None:
    warband = team.warband
    if not team.add(warband.leader):
        return
    heroes = [unit for unit in warband.original_units if unit.hero and not unit.leader and unit.most != 0]
    # Each is tried several times over, since a list may allow more than one.
    heroes *= team.rules.limits.heroes
    groups = preferred_henchman_units(warband)
    needed = [unit for unit, number in team.units_below_minimum if team.add(unit, max(2, number))]
    first = [unit for unit in groups[:1] if unit not in needed]
    for units, size in ((first, 2), (heroes[:2], 1), (groups[1:], 2), (heroes[2:3], 1)):
        for unit in units:
            team.add(unit, size)
    team.grow_groups(until=max(FIRST_HIRES, warband.fewest))
    team.buy(SHIELDS, heroes=True)
    team.buy(SHIELDS, heroes=False)
    for unit in heroes[3:]:
        team.add(unit)
    team.grow_groups(until=team.rules.house.fighters)
    for slug, for_heroes in ((ARMOUR, True), (HELMET, False), (ARMOUR, False)):
        team.buy([slug], heroes=for_heroes)
    # What is left goes on reserves.
    for unit in sorted(warband.original_units, key=lambda unit: unit.cost):
        team.grow_groups(until=warband.most)
        team.add(unit)
    team.grow_groups(until=warband.most)
    for for_heroes in (True, False):
        team.buy(SHIELDS, heroes=for_heroes)


def _cheapest_team(team: TeamBuilder) -> None:
    if team.add(team.warband.leader, armed=False):
        for unit, number in team.units_below_minimum:
            team.add(unit, number, armed=False)
        for unit in sorted(team.warband.original_units, key=lambda unit: unit.cost):
            while team.size < team.warband.fewest and team.add(unit, armed=False):
                pass


def is_worth_hiring(warband: Warband, unit: Unit) -> bool:
    """Whether the app would hire one for a team. Some are never for hire, and it buys no doses."""
    return not (unit.most_pressed or unit.slug in warband.pre_fight.doses)


def preferred_henchman_units(warband: Warband) -> list[Unit]:
    """The list's rank and file, and the best of the rest in close combat."""
    units = [unit for unit in warband.original_units if not unit.is_individual and unit.most not in (0, 1)]
    units.sort(key=lambda unit: not unit.race)
    best_first = sorted(units[1:], key=lambda unit: -sum(unit.profile[stat] for stat in ("WS", "S", "T", "W", "A")))
    return units[:1] + best_first[:1]


def recruit_with_basic_gear(sheet: WarriorSheet, turn: int) -> Recruit:
    """What he would have in a ready-made team, before its shields and armour."""
    return replace(_armed(sheet, turn), gifts=_gifts(sheet))


def _gifts(sheet: WarriorSheet) -> tuple[str, ...]:
    table = trading.gifts_in_table(sheet.rules, sheet.unit.gifts)
    return (min(table, key=lambda slug: table[slug].price),) if table and sheet.unit.needs_gift else ()


def _armed(sheet: WarriorSheet, turn: int) -> Recruit:
    """A style or a weapon, with a helmet for a hero. Heroes differ by their `turn`."""
    items = sheet.rules.items
    turn = turn if sheet.is_hero else 0
    listed = trading.prices_on_his_lists(sheet)
    unwanted = {slug for slug in listed if magic.stops_his_spells(sheet, items[slug])}
    if styles := [slug for slug, style in trading.styles_for(sheet).items() if unwanted.isdisjoint(style.items)]:
        return Recruit("", styles[(turn + sheet.is_leader) % len(styles)])
    prices = {slug: price for slug, price in listed.items() if slug not in unwanted}
    free = {piece.item.slug for piece in trading.free_items(sheet)}
    others = [slug for slug in prices if items[slug].category == "melee" and not items[slug].needs and slug not in free]
    weapons = [slug for slug in WEAPONS if slug in prices] or [slug for slug in others if slug == FLAIL] or others
    most = sheet.unit.cost * (HERO_SHARE if sheet.is_hero else HENCHMAN_SHARE)
    worthy = [slug for slug in weapons if prices[slug] <= most][:2]
    weapon = [worthy[turn % len(worthy)]] if worthy else sorted(weapons, key=prices.__getitem__)[:1]
    helmet = [HELMET] if sheet.is_hero and HELMET in prices else []
    return Recruit("", items=(*weapon, *helmet))


def _has_use_for(warrior: EquippedRecruit, slug: str) -> bool:
    item, recruit = warrior.sheet.rules.items[slug], warrior.recruit
    # A style, or any weapon but the usual ones, may need both hands.
    hands_are_full = recruit.style or set(WEAPONS).isdisjoint(recruit.items)
    is_useless = trading.kit_has_same_category(warrior.sheet, item) or magic.stops_his_spells(warrior.sheet, item)
    return not (is_useless or (slug in SHIELDS and hands_are_full))


def ready_made_plan(
    rules: Rulebook,
    plan: TeamPlan,
    rivals: Collection[str],
    pick: NamePicker,
    extra_gold: int = 0,
    most_rating: int | None = None,
) -> TeamPlan:
    warband, recruiter = rules.warbands[plan.warband], Recruiter(rules, rivals, pick)
    plan = replace(plan, name=plan.name or unused_name(rules.names[warband.names].teams, rivals, pick), squads=())
    for hire in _choose_warriors(rules, warband, extra_gold, most_rating):
        plan = recruiter.add(plan, hire.unit, hire.warrior.recruit, hire.size)
    return plan if plan.squads else recruiter.add(plan, warband.leader)
