"""A list's own terms in words, from the same fields that enforce them."""

from collections.abc import Iterable, Iterator

from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Boon, Item, SearchBonus, Warband
from campaigns.rules.special_limits import TWO_HANDED
from campaigns.rules.trading import Offer
from campaigns.rules.words import a_or_an, counted, gc, listed, signed, tag_name

KINDS = {TWO_HANDED: "two-handed weapon", "melee": "close-combat weapon", "missile": "missile weapon"}
SOUGHT = {
    "by-deeds": "The searcher has +1 for each foe that he just took out, and pays 1 gc less for each of his XP.",
    "by-ritual": "Only one who can use it searches, and he pays even if he fails.",
}
NEW_LEADER = {
    "after-a-match": "A lost {} can be hired again after the team's next match, and then leads.",
    "at-once": "A lost {} must be replaced before anything else is hired or bought, and then leads.",
}


def name_for_slug(rules: Rulebook, slug: str) -> str:
    """An item, a skill, a kind of weapon or a tag."""
    entry = rules.items.get(slug) or rules.skills.get(slug)
    return KINDS.get(slug) or (entry.name if entry else tag_name(slug))


def _names(rules: Rulebook, slugs: Iterable[str], last: str = "or") -> str:
    return listed((name_for_slug(rules, slug) for slug in slugs), last)


def list_terms(rules: Rulebook, warband: Warband) -> Iterator[str]:
    for limit in warband.limits.values():
        who = "The team" if limit.per == "team" else "One warrior"
        yield f"{who} can have at most {limit.most} {limit.name}{', all different' if limit.all_different else ''}."
    for slug, minimum in warband.minimums.items():
        unit = warband.units[slug]
        number = counted(minimum.fewest, unit.name, unit.plural)
        number = f"one {unit.name} for each {tag_name(minimum.per)}" if minimum.per else number
        later = "" if minimum.founding_only else ", and with fewer hires nothing else"
        yield f"It starts with at least {number}{later}."
    for tag, ban in warband.bans.items():
        his = f"the {rules.skills[tag].name} skill" if tag in rules.skills else a_or_an(name_for_slug(rules, tag))
        who = "A warrior" if tag in (warband.slug, *warband.tags) else f"A warrior with {his}"
        but = f" but a {_names(rules, ban.but)}" if ban.but else ""
        unless = f" without {_names(rules, ban.unless)}" if ban.unless else ""
        yield f"{who} carries no {_names(rules, ban.never)}{but}{unless}."
    if warband.boon:
        yield _boon(rules, warband.boon)
    yield from _hiring(warband)
    yield from _trading(rules, warband)
    yield from (_search_bonus(rules, bonus) for bonus in warband.search_bonuses.values())
    yield from _succession(rules, warband)


def _boon(rules: Rulebook, boon: Boon) -> str:
    when, price = "at founding" if boon.founding_only else "when hired", "at half price" if boon.half_price else "free"
    items = _names(rules, boon.items)
    return f"{boon.name}: each {tag_name(boon.to)} can take one of these {price} {when}, to keep for good: {items}."


def _hiring(warband: Warband) -> Iterator[str]:
    terms = warband.hiring
    if terms.once:
        yield f"Each of these is hired only once: {listed(map(tag_name, terms.once))}."
    for tag in terms.replacements_only:
        yield f"After the first match, a {tag_name(tag)} is hired only in place of a dead one."
    for tag in terms.scarce:
        yield f"A veteran {tag_name(tag)} takes half as much XP again from the veterans roll."
    if feud := terms.feud:
        sides = listed(a_or_an(tag_name(tag)) for tag in feud.between)
        yield f"While the team has both {sides}, it pays {gc(feud.upkeep)} more after each match."
    if terms.mount:
        yield f"A warrior who dies leaves his mount, which takes {gc(terms.mount)} off the next recruit's fee."


def _trading(rules: Rulebook, warband: Warband) -> Iterator[str]:
    terms = warband.trading
    if terms.at_list_price:
        items = _names(rules, terms.at_list_price, "and")
        yield f"Even after its first match, it pays its own list's price for {items}."
    for slug, own in terms.prices.items():
        item = rules.items[slug].model_copy(update={"price_dice": own.price_dice})
        offer = Offer(item, own.price, own.rarity or 0, bool(own.price_dice))
        yield f"{item.name}, at the trading post: {offer.price_text}."
    if terms.founding_only:
        yield f"Sold only before the first match: {_names(rules, terms.founding_only, 'and')}."
    yield from (f"A team only ever has one {rules.items[slug].name}." for slug in terms.once)
    if terms.free_companion:
        yield f"Before its first match, it can take one {rules.items[terms.free_companion].name} free in the shop."
    for slug, injuries in terms.for_injuries.items():
        hurts = (f"“{rules.conditions[each].name}”" if each in rules.conditions else f"−1 {each}" for each in injuries)
        yield f"{rules.items[slug].name}: only for one who has yet to fight, or has suffered {listed(hurts, 'or')}."
    if terms.never_search:
        yield f"No {_names(rules, terms.never_search)} searches for a rare item."
    if terms.search_on_three:
        yield f"A {_names(rules, terms.search_on_three)} searches for a rare item on the best two of three dice."


def _search_bonus(rules: Rulebook, bonus: SearchBonus) -> str:
    parts = (
        (True, f"{bonus.name}: {signed(bonus.add)} to find {_names(rules, bonus.items) or 'a rare item'}"),
        (bonus.having, f", for the {_names(rules, [bonus.having or ''])}"),
        (bonus.beside, f", while the team has any {tag_name(bonus.beside or '')}"),
        (bonus.per_stashed, f", for each {bonus.per_stashed} different rare items in the stash"),
        (bonus.but, f", other than a {_names(rules, bonus.but)}"),
        (bonus.but_exclusive, ", other than what only this list uses"),
    )
    return "".join(part for applies, part in parts if applies) + "."


def _succession(rules: Rulebook, warband: Warband) -> Iterator[str]:
    terms = warband.succession
    gains = [f"{rules.skill_lists[slug]} skills" for slug in terms.skill_lists]
    gains += [f"“{rules.traits[slug].name}”" for slug in terms.traits]
    if terms.first:
        yield f"A {_names(rules, terms.first)} takes over before any other hero."
    if gains:
        yield f"Whoever takes over gains {listed(gains)}."
    if terms.new_leader in NEW_LEADER:
        yield NEW_LEADER[terms.new_leader].format(warband.leader.name)
    if terms.stand_in:
        yield f"With no hero who can lead, it must first hire one {warband.units[terms.stand_in].name}."


def item_terms(item: Item) -> Iterator[str]:
    for tag, score in item.rarity_for.items():
        yield f"Rare {score} for {tag_name(tag)}." if score else f"Common for {tag_name(tag)}."
    if item.bound:
        yield "It never leaves its carrier."
    if item.sought:
        yield SOUGHT[item.sought]
    if item.brace:
        yield "A brace costs double."
