"""What is for sale to whom, and at what price."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.carrying import carrying_problems, equipment_lists, is_listed, is_trained_in, may_use
from campaigns.rules.dice import TWO_D6, Dice, Option, PlainChartRow, Script, choose, roll, roll_at_most
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema import EquipmentList, Gift, Item, Style, Unit, Warband
from campaigns.rules.special_limits import has_any
from campaigns.rules.warband_content import items_for
from campaigns.rules.words import gc, tag_name

# The slug of a free hire that any hired sword can take.
ANY_HIRED_SWORD = "hired-sword"
# The slug of a match that is missed for want of upkeep.
UNPAID = "unpaid"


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
    def asking_price(self) -> str:
        item = self.item
        times = f"×{item.price_times}" if item.price_times > 1 else ""
        return f"{self.price} + {Dice(item.price_dice)}{times} gc" if self.variable else gc(self.price)

    @property
    def price_text(self) -> str:
        return f"{self.asking_price}, rare {self.rarity}" if self.rarity else self.asking_price


@dataclass(frozen=True)
class BoughtItem:
    """One item as bought. Its listed price sets what it sells for, whatever was paid for it."""

    item: Item
    listed: int
    paid: int
    free: bool = False
    heirloom: bool = False


def resale(listed: int) -> int:
    return listed // 2


def equipment_list_prices(rules: Rulebook, equipment: EquipmentList) -> dict[str, int]:
    return {slug: equipment.prices.get(slug, rules.items[slug].price) for slug in equipment.items}


def list_prices(sheet: WarriorSheet) -> dict[str, int]:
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
    listed = [slug for slug in prices if is_listed(sheet, slug) or is_listed(sheet, items[slug].base)]
    return {slug: prices[slug] for slug in listed if items[slug].for_sale and may_use(sheet, items[slug])}


def market(rules: Rulebook, warband: Warband, sheets: Iterable[WarriorSheet], *, has_fought: bool) -> dict[str, Offer]:
    """What a team can buy: only from its warriors' lists until its first match, and then at the trading post."""
    sheets = list(sheets)
    listed = {slug: price for sheet in sheets for slug, price in list_prices(sheet).items()}
    if not has_fought:
        listed |= _companion_prices(rules, warband, sheets)
        return {slug: Offer(item, listed[slug]) for slug, item in rules.items.items() if slug in listed}
    warband_tags = {warband.slug, *warband.tags}
    tags = warband_tags.union(*(sheet.tags for sheet in sheets if not sheet.unit.hired))
    skilled = [sheet for sheet in sheets if sheet.skills and not sheet.unit.hired]
    offers = {}
    for slug, item in items_for(rules, warband).items():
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
    prices |= {slug: 0 for slug in [warband.trading.free_companion] if slug}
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
            offers[slug] = Offer(
                item, own.price, offer.rarity if own.rarity is None else own.rarity, bool(own.price_dice)
            )
    return {slug: offer for slug, offer in offers.items() if slug not in terms.founding_only}


def parts_cost(rules: Rulebook, equipment: EquipmentList, parts: Iterable[str]) -> int:
    prices = equipment_list_prices(rules, equipment)
    return sum(prices[slug] for slug in parts)


def parts_resale(rules: Rulebook, prices: Mapping[str, int], parts: Iterable[str]) -> int:
    return sum(resale(prices[slug]) for slug in parts if not rules.items[slug].unsellable)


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
    rules, prices = sheet.rules, list_prices(sheet)
    return sheet.unit.kits or {
        # Whoever has taken over the lead has a second list, by which the parts may sell for more.
        style.slug: style.model_copy(update={"price": max(style.price, parts_resale(rules, prices, style.items))})
        for equipment in equipment_lists(sheet)
        for style in styles_on_sale(rules, equipment)
        if prices.keys() >= set(style.items) and not carrying_problems(sheet, [rules.items[s] for s in style.items])
    }


def style_parts(rules: Rulebook, style: Style) -> str:
    counts = Counter(rules.items[slug].name.lower() for slug in style.items)
    return ", ".join(name if count == 1 else f"{count} {name}s" for name, count in counts.items())


def style_items(sheet: WarriorSheet, style: Style) -> list[BoughtItem]:
    """A style's items. Its price pays for each in turn as far as it goes, and the last takes up what is left."""
    items = [sheet.rules.items[slug] for slug in style.items]
    if sheet.unit.kits:
        return [BoughtItem(item, 0, 0, free=True) for item in items]
    prices, left, pieces = list_prices(sheet), style.price, []
    for item in items[:-1]:
        pieces.append(BoughtItem(item, prices[item.slug], min(prices[item.slug], left)))
        left -= pieces[-1].paid
    return [*pieces, BoughtItem(items[-1], prices[items[-1].slug], left)]


def free_items(sheet: WarriorSheet) -> list[BoughtItem]:
    own_list = equipment_lists(sheet)[:1]
    return [BoughtItem(sheet.rules.items[each.free], 0, 0, free=True) for each in own_list if each.free]


def heirloom_price(list_price: int, *, replacement: bool) -> int:
    return list_price * (3 if replacement else 1) // 2


def boon_prices(sheet: WarriorSheet, *, founding: bool) -> dict[str, int]:
    """What a recruit can take one of, by his list's boon."""
    boon, listed = sheet.warband.boon, list_prices(sheet)
    if not (boon and boon.to in sheet.tags and (founding or not boon.founding_only)):
        return {}
    items = [item for slug in boon.items if (item := sheet.rules.items[slug]).for_sale and may_use(sheet, item)]
    return {item.slug: listed.get(item.slug, item.price) // 2 * boon.half_price for item in items}


def boon_piece(item: Item, price: int) -> BoughtItem:
    """A suit of armour goes as free gear, so that he can leave it off for a better one."""
    kept = item.model_copy(update={"bound": True, "unsellable": True})
    return BoughtItem(kept, 0, price, free=item.category == "armour")


def is_in_his_kit(sheet: WarriorSheet, item: Item) -> bool:
    """Whether he came with something of the kind."""
    kit = (sheet.rules.items[slug] for each in sheet.unit.kits.values() for slug in each.items)
    return any(each.category == item.category for each in kit)


def gifts_for_skills(sheet: WarriorSheet) -> dict[str, Gift]:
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
    return (3 * group.xp + 1) // 2 if has_any(group, group.warband.hiring.scarce) else group.xp


def veterans_roll() -> Script[int]:
    return roll("veterans", "How much XP do the veterans for hire have between them?", TWO_D6)


def pick_offer(prompt: str, offers: Mapping[str, Offer], team: Sequence[WarriorSheet] = ()) -> Script[Offer]:
    def heading(item: Item) -> str:
        if team and not (item.becomes or any(may_use(each, item) for each in team)):
            return "Nobody on the team can carry these yet"
        return "Of a special metal" if item.base and item.category == "melee" else "For sale"

    options = []
    for slug, offer in offers.items():
        label = f"{offer.item.name}: {offer.price_text}" + " (not in the pit)" * offer.item.not_in_pit
        options.append(Option(slug, label, heading=heading(offer.item)))
    options.sort(key=lambda each: (each.heading != "For sale", each.heading.startswith("Nobody"), each.label))
    return offers[(yield from choose("item", prompt, options, compact=True))]


def _roll_price(offer: Offer) -> Script[int]:
    if not offer.variable:
        return offer.price
    total = yield from roll("price", f"{offer.item.name}: what is the asking price?", Dice(offer.item.price_dice))
    return offer.price + total * offer.item.price_times


def score_to_find(hero: WarriorSheet, offer: Offer, carried: Iterable[Item] = ()) -> int:
    """The least that he must roll on 2D6. A second jewel impresses nobody."""
    jewels = max((item.rarity_bonus for item in carried), default=0)
    return max(2, offer.rarity - hero.warband.rarity_bonus - sum(skill.rarity_bonus for skill in hero.skills) - jewels)


def search_for_rare_item(
    hero: WarriorSheet, offers: Mapping[str, Offer], team: Sequence[WarriorSheet] = (), carried: Sequence[Item] = ()
) -> Script[list[Effect]]:
    rare = {slug: offer for slug, offer in offers.items() if offer.rarity}
    offer = yield from pick_offer(f"What does {hero.name} look for?", rare, team)
    needs = score_to_find(hero, offer, carried)
    if offer.item.sought == "by-ritual":
        return (yield from _ritual(hero, offer, needs))
    if not (yield from _finds(hero, offer.item, needs)):
        return []
    price = yield from _roll_price(offer)
    return [Effect(EffectKind.FOUND, f"Found for sale: {offer.item.name}, {gc(price)}", offer.item.slug, price)]


def _finds(hero: WarriorSheet, item: Item, needs: int) -> Script[bool]:
    prompt = f"Can {hero.name} find the {item.name.lower()}?"
    if has_any(hero, hero.warband.trading.search_on_three):
        faces = []
        for place in ("First", "Second", "Third"):
            faces.append((yield from roll("rarity-die", f"{prompt} The best two dice need {needs}. {place} die")))
        return sum(faces) - min(faces) >= needs
    chart = [PlainChartRow((2, min(needs - 1, 12)), "None to be had")] * (needs > 2)
    chart += [PlainChartRow((needs, 12), "One is for sale")] * (needs <= 12)
    return (yield from roll("rarity", prompt, TWO_D6, chart)) >= needs


def _ritual(hero: WarriorSheet, offer: Offer, needs: int) -> Script[list[Effect]]:
    price, name = (yield from _roll_price(offer)), offer.item.name.lower()
    fee = Effect(EffectKind.GOLD, f"{hero.name}'s ritual for a {name}: {gc(price)}", "fee", -price)
    answers = Effect(EffectKind.GAINS, f"A {name} answers, and is in the stash", offer.item.slug, offer.price)
    return [fee, *[answers] * (yield from _finds(hero, offer.item, needs))]


def ask_price(offers: Mapping[str, Offer]) -> Script[list[Effect]]:
    offer = yield from pick_offer("The price of what?", offers)
    price = yield from _roll_price(offer)
    return [Effect(EffectKind.PRICED, f"For sale: {offer.item.name}, {gc(price)} each", offer.item.slug, price)]


def haggle(hero: WarriorSheet, offers: Mapping[str, Offer]) -> Script[list[Effect]]:
    item = (yield from pick_offer(f"What does {hero.name} haggle over?", offers)).item
    off = yield from roll("discount", "How much comes off?", TWO_D6)
    return [Effect(EffectKind.HAGGLED, f"Haggled {gc(off)} off one {item.name.lower()}", item.slug, off)]


def hunt(hero: WarriorSheet, item: Item) -> Script[list[Effect]]:
    prompt = f"{hero.name} pays {gc(item.price)} and hunts for the {item.name.lower()}"
    caught = yield from roll_at_most("hunt", prompt, max(1, min(hero.profile["S"], 5)), "It is his", "It gets away")
    fee = Effect(EffectKind.GOLD, f"A hunt for the {item.name.lower()}: {gc(item.price)}", "fee", -item.price)
    return [fee, *[Effect(EffectKind.GAINS, f"Wins the {item.name.lower()}", item.slug, item.price)] * caught]


def upkeep_due(unit: Unit, team: Iterable[WarriorSheet]) -> int:
    tags = {tag for sheet in team for tag in sheet.tags}
    return max([unit.upkeep, *(gold for tag, gold in unit.upkeep_beside.items() if tag in tags)])


def upkeep(
    sheet: WarriorSheet, key: str, due: int, food: Mapping[str, str], *, will_wait: bool = False, is_short: bool = False
) -> Script[dict[str, list[Effect]]]:
    """Settles his upkeep, returning effects by warriors' keys. `food` is who could be eaten, if gold is short."""
    options = [Option("pay", f"Pay {gc(due)}"), Option("leave", f"Let {sheet.name} go", "For good, with any XP")]
    meal = sheet.rules.figures.eaten_for_upkeep
    if len(food) >= meal:
        options.insert(1, Option("feed", f"Feed {sheet.name} {meal} team-mates instead"))
    if will_wait:
        options.insert(1, Option("owe", "Pay after the next match", f"{sheet.name} stays, and sits that one out"))
    if short := is_short and sheet.unit.short_upkeep:
        options.insert(
            1, Option("short", f"Pay {gc(short)}", f"{sheet.name} counts as two warriors until paid in full")
        )
    choice = yield from choose("upkeep", f"{sheet.name} is owed {gc(due)}", options)
    if choice == "short":
        return {key: [Effect(EffectKind.GOLD, f"Short upkeep for {sheet.name}: {gc(short)}", "upkeep", -short)]}
    if choice == "owe":
        return {key: [Effect(EffectKind.MISS, "Will not fight until paid", UNPAID, 1)]}
    if choice == "pay":
        return {key: [Effect(EffectKind.GOLD, f"Upkeep for {sheet.name}: {gc(due)}", "upkeep", -due)]}
    if choice == "leave":
        return {key: [Effect(EffectKind.GONE, "Leaves unpaid", Fate.LEFT)]}
    eaten: dict[str, list[Effect]] = {}
    while len(eaten) < meal:
        options = [Option(mate, name) for mate, name in food.items() if mate not in eaten]
        victim = yield from choose("eaten", "Who is eaten?", options)
        eaten[victim] = [Effect(EffectKind.GONE, f"Eaten by {sheet.name}", Fate.KILLED)]
    return eaten


def settle_feud(gold: int, sides: Mapping[str, Sequence[str]]) -> Script[list[str]]:
    """The keys of those who leave, or none if it is paid. `sides` holds the keys of each tag's warriors."""
    options = [Option("pay", f"Pay {gc(gold)}")]
    options += [Option(tag, f"Let every {tag_name(tag)} go", "For good, with any XP") for tag in sides]
    prompt = f"Keeping the peace between {' and '.join(map(tag_name, sides))} costs {gc(gold)}"
    return list(sides.get((yield from choose("upkeep", prompt, options)), ()))


def market_offer(item: Item) -> Offer:
    """The item's terms on the price list, whoever is buying."""
    return Offer(item, item.price, item.rarity, bool(item.price_dice))
