"""What is for sale to whom, and at what price."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from campaigns.rules.career import WarriorSheet
from campaigns.rules.carrying import carrying_problems, equipment_lists, is_on_his_lists, is_trained_in, may_use
from campaigns.rules.dice import Dice
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema import EquipmentList, Gift, Item, Style, Warband
from campaigns.rules.special_limits import has_tag_or_ability
from campaigns.rules.warband_content import items_offered
from campaigns.rules.words import gc

# The slug of a free hire that any hired sword can take.
ANY_HIRED_SWORD = "hired-sword"


@dataclass(frozen=True)
class Offer:
    item: Item
    price: int
    # The score that a hero must roll to find one, or 0 when it is common.
    rarity: int = 0
    # Whether the item's dice are added to the price.
    variable: bool = False

    @property
    def needs_dice(self) -> bool:
        return bool(self.rarity or self.variable)

    @property
    def asking_price_text(self) -> str:
        item = self.item
        times = f"×{item.price_times}" if item.price_times > 1 else ""
        return f"{self.price} + {Dice(item.price_dice)}{times} gc" if self.variable else gc(self.price)

    @property
    def price_text(self) -> str:
        return f"{self.asking_price_text}, rare {self.rarity}" if self.rarity else self.asking_price_text


@dataclass(frozen=True)
class BoughtItem:
    """One item as bought. Its listed price sets what it sells for, whatever was paid for it."""

    item: Item
    listed: int
    paid: int
    free: bool = False
    heirloom: bool = False


def resale_price(listed: int) -> int:
    return listed // 2


def equipment_list_prices(rules: Rulebook, equipment: EquipmentList) -> dict[str, int]:
    return {slug: equipment.prices.get(slug, rules.items[slug].price) for slug in equipment.items}


def prices_on_his_lists(sheet: WarriorSheet) -> dict[str, int]:
    """The price of each item on his equipment lists, by slug."""
    items, prices = sheet.rules.items, {}
    for each in equipment_lists(sheet):
        for slug, price in equipment_list_prices(sheet.rules, each).items():
            prices[slug] = price
            if items[slug].brace:
                own = sheet.warband.trading.prices.get(f"{slug}-brace")
                prices[f"{slug}-brace"] = own.price if own else 2 * price
            if items[slug].category == "melee":
                prices |= {f"{material}-{slug}": price * times for material, times in each.materials.items()}
    listed = [slug for slug in prices if is_on_his_lists(sheet, slug) or is_on_his_lists(sheet, items[slug].base)]
    return {slug: prices[slug] for slug in listed if items[slug].for_sale and may_use(sheet, items[slug])}


def offers_for_team(
    rules: Rulebook, warband: Warband, sheets: Iterable[WarriorSheet], *, has_fought: bool
) -> dict[str, Offer]:
    """What a team can buy: only from its warriors' lists until its first match, and then at the trading post."""
    sheets = list(sheets)
    listed = {slug: price for sheet in sheets for slug, price in prices_on_his_lists(sheet).items()}
    if not has_fought:
        listed |= _companion_prices(rules, warband, sheets)
        return {slug: Offer(item, listed[slug]) for slug, item in rules.items.items() if slug in listed}
    warband_tags = {warband.slug, *warband.tags}
    tags = warband_tags.union(*(sheet.tags for sheet in sheets if not sheet.unit.hired))
    skilled = [sheet for sheet in sheets if sheet.skills and not sheet.unit.hired]
    offers = {}
    for slug, item in items_offered(rules, warband).items():
        trained = (is_trained_in(sheet, item) for sheet in skilled)
        is_for_others = item.only and tags.isdisjoint(item.only) and not any(trained)
        allowed = warband_tags.isdisjoint(item.barred) and not is_for_others
        is_on_a_list = slug in listed or (item.base in listed and slug not in rules.goods)
        if item.for_sale and not item.hunted and (allowed or is_on_a_list):
            rarity = min([item.rarity, *(score for tag, score in item.rarity_for.items() if tag in tags)])
            price = item.price if rarity or item.price_dice else listed.get(slug, item.price)
            offers[slug] = Offer(item, price, rarity, bool(item.price_dice))
    return _on_its_own_terms(rules, warband, offers)


def _companion_prices(rules: Rulebook, warband: Warband, sheets: Sequence[WarriorSheet]) -> dict[str, int]:
    lists = {each.slug: each for sheet in sheets for each in equipment_lists(sheet)}.values()
    prices = {slug: price for each in lists for slug, price in equipment_list_prices(rules, each).items()}
    if free := warband.trading.free_companion:
        prices[free] = 0
    return {slug: price for slug, price in prices.items() if rules.items[slug].becomes and rules.items[slug].for_sale}


def _on_its_own_terms(rules: Rulebook, warband: Warband, offers: dict[str, Offer]) -> dict[str, Offer]:
    terms = warband.trading
    for each in warband.equipment.values() if terms.at_list_price else ():
        for slug, price in equipment_list_prices(rules, each).items():
            for key, times in ((slug, 1), (f"{slug}-brace", 2)):
                if slug in terms.at_list_price and key in offers:
                    offers[key] = replace(offers[key], price=price * times, variable=False)
    for slug, own in terms.prices.items():
        if offer := offers.get(slug):
            item = offer.item.model_copy(update={"price_dice": own.price_dice})
            rarity = offer.rarity if own.rarity is None else own.rarity
            offers[slug] = Offer(item, own.price, rarity, bool(own.price_dice))
    return {slug: offer for slug, offer in offers.items() if slug not in terms.founding_only}


def parts_cost(rules: Rulebook, equipment: EquipmentList, parts: Iterable[str]) -> int:
    prices = equipment_list_prices(rules, equipment)
    return sum(prices[slug] for slug in parts)


def parts_resale(rules: Rulebook, prices: Mapping[str, int], parts: Iterable[str]) -> int:
    return sum(resale_price(prices[slug]) for slug in parts if not rules.items[slug].unsellable)


def original_parts_cost(rules: Rulebook, equipment: EquipmentList, style: Style) -> int:
    """What a style's parts cost when it was priced: by default the book's prices if it is printed, else today's."""
    if style.parts_price is not None:
        return style.parts_price
    printed = shipped_rules()
    lists = (each for warband in printed.warbands.values() for each in warband.equipment.values())
    if printed_lists := [each for each in lists if each.styles.get(style.slug) == style]:
        return parts_cost(printed, equipment if equipment in printed_lists else printed_lists[0], style.items)
    return parts_cost(rules, equipment, style.items)


def style_price(rules: Rulebook, equipment: EquipmentList, style: Style) -> int:
    moved = parts_cost(rules, equipment, style.items) - original_parts_cost(rules, equipment, style)
    return max(style.price + moved, parts_resale(rules, equipment_list_prices(rules, equipment), style.items))


def styles_on_sale(rules: Rulebook, equipment: EquipmentList) -> list[Style]:
    """The list's fighting styles that are on sale, at today's prices."""
    return [
        style.model_copy(update={"price": style_price(rules, equipment, style)})
        for style in equipment.styles.values()
        if style.for_sale and all(rules.items[slug].for_sale for slug in style.items)
    ]


def styles_for(sheet: WarriorSheet) -> dict[str, Style]:
    rules, prices = sheet.rules, prices_on_his_lists(sheet)
    return sheet.unit.kits or {
        # Whoever has taken over the lead has a second list, by which the parts may sell for more.
        style.slug: style.model_copy(update={"price": max(style.price, parts_resale(rules, prices, style.items))})
        for equipment in equipment_lists(sheet)
        for style in styles_on_sale(rules, equipment)
        if prices.keys() >= set(style.items) and not carrying_problems(sheet, [rules.items[s] for s in style.items])
    }


def style_parts_text(rules: Rulebook, style: Style) -> str:
    counts = Counter(rules.items[slug].name.lower() for slug in style.items)
    return ", ".join(name if count == 1 else f"{count} {name}s" for name, count in counts.items())


def style_items(sheet: WarriorSheet, style: Style) -> list[BoughtItem]:
    """A style's items. Its price pays for each in turn as far as it goes, and the last takes up what is left."""
    items = [sheet.rules.items[slug] for slug in style.items]
    if sheet.unit.kits:
        return [BoughtItem(item, 0, 0, free=True) for item in items]
    prices, left, pieces = prices_on_his_lists(sheet), style.price, []
    for item in items[:-1]:
        pieces.append(BoughtItem(item, prices[item.slug], min(prices[item.slug], left)))
        left -= pieces[-1].paid
    return [*pieces, BoughtItem(items[-1], prices[items[-1].slug], left)]


def free_items(sheet: WarriorSheet) -> list[BoughtItem]:
    own_list = equipment_lists(sheet)[:1]
    return [BoughtItem(sheet.rules.items[each.free], 0, 0, free=True) for each in own_list if each.free]


def heirloom_price(list_price: int, *, replacement: bool) -> int:
    """Half price, or half as much again to replace one that was lost."""
    return list_price * (3 if replacement else 1) // 2


def boon_prices(sheet: WarriorSheet, *, founding: bool) -> dict[str, int]:
    """What a recruit can take one of, by his list's boon."""
    boon, listed = sheet.warband.boon, prices_on_his_lists(sheet)
    if not (boon and boon.to in sheet.tags and (founding or not boon.founding_only)):
        return {}
    items = [item for slug in boon.items if (item := sheet.rules.items[slug]).for_sale and may_use(sheet, item)]
    return {item.slug: listed.get(item.slug, item.price) // 2 if boon.half_price else 0 for item in items}


def boon_as_bought_item(item: Item, price: int) -> BoughtItem:
    """A suit of armour goes as free gear, so that he can leave it off for a better one."""
    kept = item.model_copy(update={"bound": True, "unsellable": True})
    return BoughtItem(kept, 0, price, free=item.category == "armour")


def kit_has_same_category(sheet: WarriorSheet, item: Item) -> bool:
    """Whether he came with something of the kind."""
    kit = (sheet.rules.items[slug] for each in sheet.unit.kits.values() for slug in each.items)
    return any(each.category == item.category for each in kit)


def gifts_he_may_pick(sheet: WarriorSheet) -> dict[str, Gift]:
    """Those that he can pick from: one for each time that he has learnt a skill that buys one."""
    skills = [skill for skill in sheet.skills if skill.buys_gift]
    tables = {skill.buys_gift for skill in skills}
    tables |= {table for skill in skills for tag, table in skill.grants.gift_tables.items() if tag in sheet.tags}
    if sum(gift.table in tables for gift in sheet.gifts) >= len(skills):
        return {}
    closed = {gift.slug for gift in sheet.gifts}.union(*(skill.grants.never_gifts for skill in skills))
    return {slug: gift for slug, gift in sheet.rules.gifts.items() if gift.table in tables and slug not in closed}


def gifts_in_table(rules: Rulebook, table: str | None) -> dict[str, Gift]:
    return {slug: gift for slug, gift in rules.gifts.items() if gift.table == table}


def gifts_price(gifts: Sequence[Gift]) -> int:
    """What these gifts cost together: the dearest at its price, and the rest at double."""
    prices = [gift.price for gift in gifts]
    return 2 * sum(prices) - max(prices, default=0)


def veteran_fee(rules: Rulebook, group_xp: int) -> int:
    return group_xp * rules.figures.gold_per_veteran_xp


def veteran_xp_needed(group: WarriorSheet) -> int:
    """What one recruit for this group takes from the veterans roll."""
    return (3 * group.xp + 1) // 2 if has_tag_or_ability(group, group.warband.hiring.scarce) else group.xp


def price_list_offer(item: Item) -> Offer:
    """The item's terms on the price list, whoever is buying."""
    return Offer(item, item.price, item.rarity, bool(item.price_dice))
