"""A planned team's cost and problems, for both the founding page's running total and the founding itself."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.rules import carrying, grades, roster_limits, special_limits, trading
from campaigns.rules.career import Effect, EffectKind, WarriorSheet, gift_effects, new_sheet, rating_with_followers
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit, Warband
from campaigns.rules.trading import BoughtItem
from campaigns.rules.user_text import NAME_LENGTH
from campaigns.rules.words import gc, lower_first


@dataclass(frozen=True)
class Recruit:
    name: str
    style: str = ""
    items: tuple[str, ...] = ()
    gifts: tuple[str, ...] = ()
    # The item that he inherits, or that he takes by his list's boon.
    heirloom: str = ""
    # What the founding form knows him by, wherever he moves to in the plan.
    key: str = field(default="", compare=False)

    @property
    def gear_signature(self) -> tuple[str, ...]:
        """The same for any two who are armed alike."""
        return self.style, *sorted(self.items)


@dataclass(frozen=True)
class Squad:
    """A hero, a hired sword, or a henchman group."""

    unit: str
    recruits: tuple[Recruit, ...]
    name: str = ""
    key: str = field(default="", compare=False)


@dataclass(frozen=True)
class TeamPlan:
    name: str
    colour: str
    emblem: str
    squads: tuple[Squad, ...] = ()
    warband: str = grades.PIT_FIGHTERS


@dataclass(frozen=True)
class EquippedRecruit:
    recruit: Recruit
    sheet: WarriorSheet
    fee: int
    pieces: Sequence[BoughtItem]
    problems: Sequence[str] = ()

    @property
    def cost(self) -> int:
        return self.fee + sum(piece.paid for piece in self.pieces)

    @property
    def breaches(self) -> list[str]:
        return carrying.carrying_problems(self.sheet, [piece.item for piece in self.pieces if not piece.free])

    @property
    def bought_text(self) -> str:
        return _with_counts([piece.item.name for piece in self.pieces if not (piece.free or piece.heirloom)])

    @property
    def gear_text(self) -> str:
        return _with_counts([each.name for each in (*(piece.item for piece in self.pieces), *self.sheet.gifts)])


def _with_counts(names: Sequence[str]) -> str:
    counts = Counter(map(lower_first, names))
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())


@dataclass(frozen=True)
class PlanReview:
    squads: Sequence[tuple[Squad, Sequence[EquippedRecruit]]]
    purse: int
    cost: int
    rating: int
    size: int
    problems: list[str]
    # Broken limits, which unlike problems an organiser can allow.
    breaches: list[str]
    warnings: list[str]

    @property
    def gold_left(self) -> int:
        return self.purse - self.cost


def equip_recruit(
    rules: Rulebook, warband: Warband, unit: Unit, recruit: Recruit, *, founding: bool = True
) -> EquippedRecruit:
    sheet = new_sheet(rules, warband, unit, recruit.name or f"The {unit.name}")
    problems = _name_problems(recruit.name, f"Every {unit.name}")
    styles, prices = trading.styles_for(sheet), trading.prices_on_his_lists(sheet)
    table = trading.gifts_in_table(rules, unit.gifts)

    style = recruit.style or next(iter(unit.kits), "")
    pieces = trading.style_items(sheet, styles[style]) if style in styles else []
    if style and style not in styles:
        problems.append(f"{sheet.name} cannot fight in that style.")
    pieces += [BoughtItem(rules.items[slug], prices[slug], prices[slug]) for slug in recruit.items if slug in prices]
    if not prices.keys() >= set(recruit.items):
        problems.append(f"{sheet.name} has gear that is not on the list.")
    if recruit.heirloom in prices and unit.leader and warband.heirloom:
        item, price = rules.items[recruit.heirloom], prices[recruit.heirloom]
        half = trading.heirloom_price(price, replacement=False)
        pieces.append(BoughtItem(item, half, half, heirloom=True))
        sheet = sheet.with_effects([Effect(EffectKind.HEIRLOOM, f"Inherits: {item.name}", item.slug, price)])
    elif recruit.heirloom and recruit.heirloom in (boons := trading.boon_prices(sheet, founding=founding)):
        pieces.append(trading.boon_as_bought_item(rules.items[recruit.heirloom], boons[recruit.heirloom]))
    elif recruit.heirloom:
        problems.append(f"{sheet.name} cannot {'take' if warband.boon else 'inherit'} that.")

    gifts = [table[slug] for slug in recruit.gifts if slug in table]
    if len({gift.slug for gift in gifts}) < len(recruit.gifts):
        problems.append(f"{sheet.name} can take each gift on the list once, and no other.")
    if unit.needs_gift and table and not gifts:
        problems.append(f"{sheet.name} must take at least one of the {rules.gift_tables[unit.gifts or '']}.")
    sheet = sheet.with_effects([effect for gift in gifts for effect in gift_effects(gift)])
    fee = unit.cost + trading.gifts_price(gifts)
    return EquippedRecruit(recruit, sheet, fee, pieces + trading.free_items(sheet), problems)


def review_plan(rules: Rulebook, plan: TeamPlan) -> PlanReview:
    warband = rules.warbands[plan.warband]
    units, purse = rules.hireable_units(warband), rules.starting_gold_for(warband)
    squads = [(s, [equip_recruit(rules, warband, units[s.unit], each) for each in s.recruits]) for s in plan.squads]
    everyone = [each for _, recruits in squads for each in recruits]
    sheets = [each.sheet for each in everyone]
    cost, size = sum(each.cost for each in everyone), roster_limits.head_count(sheets)

    problems = grades.grade_problems(rules, warband) + _name_problems(plan.name, "The team")
    if sum(sheet.is_leader for sheet in sheets) != 1:
        problems.append(f"The team needs one {warband.leader.name} to lead it.")
    for squad in plan.squads:
        problems += squad_problems(rules, units[squad.unit], squad.name, len(squad.recruits))
        problems += roster_limits.mob_problems(units[squad.unit], len(squad.recruits))
        if not warband.mixed_groups and len({each.gear_signature for each in squad.recruits}) > 1:
            problems.append(f"Everyone in {squad.name} must carry the same gear.")
    problems += [problem for each in everyone for problem in each.problems]
    problems += [
        f"{sheet.name} will not serve beside {other.name}."
        for sheet in sheets
        for other in sheets
        if other.unit.hired and sheet.unit.shuns in other.tags
    ]
    if cost > purse:
        problems.append(f"The team costs {gc(cost)}, which is {gc(cost - purse)} more than you have.")

    breaches = []
    if size < warband.fewest:
        breaches.append(f"The team needs at least {warband.fewest} warriors, and has {size}.")
    breaches += special_limits.founding_problems(warband, sheets)
    breaches += roster_limits.roster_problems(
        rules, warband, sheets, [p.item for each in everyone for p in each.pieces]
    )
    breaches += [breach for each in everyone for breach in each.breaches]

    minimum, left = rules.house.owner_minimum, purse - cost
    warning = f"Every match needs a wager of {gc(minimum)}. With {gc(left)} left, you would have to sell gear first."
    return PlanReview(
        squads=squads,
        purse=purse,
        cost=cost,
        rating=rating_when_new(sheets),
        size=size,
        problems=list(dict.fromkeys(problems)),
        breaches=breaches,
        warnings=[warning] if 0 <= left < minimum else [],
    )


def squad_problems(rules: Rulebook, unit: Unit, name: str, size: int) -> list[str]:
    if unit.most_pressed:
        return [f"{unit.plural} are made from captives, and are never hired."]
    if unit.is_individual:
        return [] if size == 1 else [f"{unit.plural} are hired one at a time."]
    problems, most = _name_problems(name, f"Every group of {unit.plural}"), roster_limits.group_size_limit(rules, unit)
    if not 1 <= size <= most:
        problems.append(f"A group has 1 to {most} warriors.")
    return problems


def _name_problems(name: str, who: str) -> list[str]:
    if not name:
        return [f"{who} needs a name."]
    return [f"“{name[:20]}…” is longer than {NAME_LENGTH} characters."] if len(name) > NAME_LENGTH else []


def rating_when_new(sheets: Sequence[WarriorSheet]) -> int:
    return sum(rating_with_followers(sheet.rules, sheet.unit) + sheet.unit.starting_xp for sheet in sheets)
