"""What a warrior may carry, what it costs, and who may be hired."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaigns.rules.career import Sheet
from campaigns.rules.dice import TWO_D6, Option, Row, Script, choose, roll
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import EquipmentList, Item, Style, Unit, Warband
from campaigns.rules.words import gc


@dataclass(frozen=True)
class Offer:
    item: Item
    price: int
    # The score that a hero must roll to find one, or 0 when it is simply for sale.
    rarity: int = 0


@dataclass(frozen=True)
class Piece:
    """One item as bought. Its listed price sets what it sells for, whatever was paid for it inside a style."""

    item: Item
    listed: int
    paid: int


def resale(listed: int) -> int:
    return listed // 2


def list_prices(rules: Rulebook, equipment: EquipmentList) -> dict[str, int]:
    return equipment.prices | {
        f"{material}-{slug}": price * multiplier
        for material, multiplier in equipment.materials.items()
        for slug, price in equipment.prices.items()
        if rules.items[slug].category == "melee"
    }


def market(rules: Rulebook, warband: Warband, *, has_fought: bool) -> dict[str, Offer]:
    """Until its first match a team buys anything on its lists at their prices. Afterwards rare things must be found."""
    prices = {slug: price for each in warband.equipment.values() for slug, price in list_prices(rules, each).items()}
    return {
        slug: Offer(item, item.price, item.rarity) if has_fought and item.rarity else Offer(item, prices[slug])
        for slug, item in rules.items.items()
        if slug in prices
    }


def equipment_lists(sheet: Sheet) -> list[EquipmentList]:
    """His own list, and the leader's if he has taken over."""
    units = [sheet.unit, sheet.warband.leader] if sheet.leads else [sheet.unit]
    return [sheet.warband.equipment[unit.equipment] for unit in units]


def may_use(sheet: Sheet, item: Item) -> bool:
    if item.category in sheet.unit.never_carries:
        return False
    on_his_list = any((item.base or item.slug) in equipment.prices for equipment in equipment_lists(sheet))
    return on_his_list or any(skill.opens == item.category for skill in sheet.skills)


def offers_for(sheet: Sheet, *, has_fought: bool) -> dict[str, Offer]:
    offers = market(sheet.rules, sheet.warband, has_fought=has_fought)
    # A list's own price for a material is for that list's warriors alone.
    own = {slug for equipment in equipment_lists(sheet) for slug in list_prices(sheet.rules, equipment)}
    return {
        slug: offer
        for slug, offer in offers.items()
        if may_use(sheet, offer.item) and (has_fought or slug in own or not offer.item.base)
    }


def styles_for(sheet: Sheet) -> dict[str, Style]:
    return {
        slug: style
        for equipment in equipment_lists(sheet)
        for slug, style in equipment.styles.items()
        if all(may_use(sheet, sheet.rules.items[item]) for item in style.items)
    }


def style_parts(rules: Rulebook, style: Style) -> str:
    counts = Counter(rules.items[slug].name.lower() for slug in style.items)
    return ", ".join(name if count == 1 else f"{count} {name}s" for name, count in counts.items())


def unbundle(sheet: Sheet, style: Style) -> list[Piece]:
    """A style's items. The last takes up the difference between the bundle's price and the sum of its parts."""
    offers = market(sheet.rules, sheet.warband, has_fought=False)
    *most, last = (offers[slug] for slug in style.items)
    remainder = style.price - sum(offer.price for offer in most)
    return [*(Piece(offer.item, offer.price, offer.price) for offer in most), Piece(last.item, last.price, remainder)]


def carrying_problems(sheet: Sheet, items: Sequence[Item]) -> list[str]:
    """Why he cannot carry all of `items`, which leave out his free dagger."""
    limits = sheet.rules.limits
    counts = Counter(str(item.category) for item in items)
    kinds = {item.slug: item for item in items}.values()
    problems = [f"{sheet.name} cannot use the {item.name.lower()}." for item in kinds if not may_use(sheet, item)]
    if counts["melee"] > limits.melee_weapons:
        problems.append(f"{sheet.name} can carry {limits.melee_weapons} close-combat weapons besides his free dagger.")
    if sum(item.category == "missile" for item in kinds) > limits.missile_weapons:
        problems.append(f"{sheet.name} can carry {limits.missile_weapons} kinds of missile weapon.")
    singles = {"armour": "suit of armour", "helmet": "helmet", "shield": "shield or buckler"}
    problems += [f"{sheet.name} can carry only one {name}." for kind, name in singles.items() if counts[kind] > 1]
    return problems


def size_problems(rules: Rulebook, warband: Warband, units: Iterable[Unit], heroes: int) -> list[str]:
    """The upper limits that a roster of these warriors would break."""
    counts = Counter(unit.slug for unit in units)
    problems = [
        f"A team can have at most {unit.most} {unit.name if unit.most == 1 else unit.plural}."
        for unit in warband.units.values()
        if unit.most is not None and counts[unit.slug] > unit.most
    ]
    if counts.total() > warband.most:
        problems.append(f"A team can have at most {warband.most} warriors.")
    if heroes > rules.limits.heroes:
        problems.append(f"A team can have at most {rules.limits.heroes} heroes.")
    return problems


def hiring_fee(rules: Rulebook, unit: Unit, group_xp: int = 0) -> int:
    return unit.cost + group_xp * rules.figures.gold_per_veteran_xp


def veterans_roll() -> Script[int]:
    return (yield from roll("How much XP do the veterans for hire have between them?", TWO_D6))


def rarity_roll(name: str, offers: Iterable[Offer]) -> Script[Item | None]:
    rare = {offer.item.slug: offer for offer in offers if offer.rarity}
    options = [Option(slug, offer.item.name, f"{gc(offer.price)}, rare {offer.rarity}") for slug, offer in rare.items()]
    offer = rare[(yield from choose(f"What does {name} look for?", options))]
    chart = [Row((2, offer.rarity - 1), "None to be had"), Row((offer.rarity, 12), "One is for sale")]
    total = yield from roll(f"Can {name} find the {offer.item.name.lower()}?", TWO_D6, chart)
    return offer.item if total >= offer.rarity else None
