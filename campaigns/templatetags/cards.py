"""Tags and filters that draw a warrior and his gear, built in to every template."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import CareerEntry, Gear
from campaigns.roster import Roster, WarriorCard
from campaigns.rules import rare_items, trading
from campaigns.rules.career import EffectKind, WarriorSheet
from campaigns.rules.descriptions import describe
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Style, Unit
from campaigns.rules.words import with_count

MOST_XP_BOXES = 28

register = template.Library()


@register.filter
def career_entries_by_holder(entries: Iterable[CareerEntry]) -> list[tuple[object, list[CareerEntry]]]:
    holders: dict[object, list[CareerEntry]] = {}
    for entry in entries:
        holders.setdefault(entry.warrior or entry.group or entry.team, []).append(entry)
    return list(holders.items())


@register.filter
def style_parts(style: Style, rules: Rulebook) -> str:
    return trading.style_parts_text(rules, style)


@register.filter
def score_to_find(card: WarriorCard, offer: trading.Offer) -> int:
    return rare_items.score_to_find(card.sheet, offer, card.current_items)


@register.filter
def item_note(gear: Gear, rules: Rulebook) -> str:
    return rules.current_item(gear.as_item).note


@register.filter
def gear_notes(gear: Iterable[Gear], rules: Rulebook) -> list[tuple[str, str]]:
    """A name and an explanation for each kind of item."""
    rows = []
    pieces = list(gear)
    for (name, slug, heirloom), count in Counter((each.name, each.item, each.is_heirloom) for each in pieces).items():
        item = next(each.as_item for each in pieces if each.item == slug)
        label = f"{with_count(name, count)} (heirloom)" if heirloom else with_count(name, count)
        rows.append((_marked_if_barred(label, item), rules.current_item(item).note))
    return rows


@register.filter
def kit_notes(sheet: WarriorSheet) -> list[tuple[str, str]]:
    """A hired sword's gear, or where he has a choice, everything that he could come with."""
    kits = [Counter(kit.items) for kit in sheet.unit.kits.values()]
    rows = []
    for slug in dict.fromkeys(slug for kit in kits for slug in kit):
        item, is_in_every_kit = sheet.rules.items[slug], all(slug in kit for kit in kits)
        label = with_count(item.name, kits[0][slug]) if is_in_every_kit else f"{item.name} (by choice)"
        rows.append((_marked_if_barred(label, item), item.note))
    return rows


def _marked_if_barred(label: str, item: Item) -> str:
    return f"{label} (not in the pit)" if item.not_in_pit else label


@register.filter
def abilities(sheet: WarriorSheet) -> list[tuple[str, str]]:
    return list(describe.ability_descriptions(sheet))


@register.filter
def spells(sheet: WarriorSheet) -> list[tuple[str, str]]:
    return list(describe.spell_descriptions(sheet))


@register.filter
def conditions(sheet: WarriorSheet) -> list[tuple[str, str]]:
    rows = [(each.text, sheet.rules.conditions[each.slug].note) for each in sheet.effects_of(EffectKind.CONDITION)]
    return rows + [(effect.text, describe.AS_WRITTEN) for effect in sheet.effects_of(EffectKind.SCAR)]


@register.filter
def injuries(card: WarriorCard) -> list[tuple[str, str]]:
    rows = conditions(card.sheet)
    if lost := card.lost_heirloom:
        name = card.sheet.rules.items[lost.slug].name.lower()
        penalty = describe.lost_heirloom_text(card.sheet.rules)
        rows.append(("Lost heirloom", f"{penalty}, until the {name} is replaced."))
    return rows


@register.filter
def identical_card_sets(cards: Iterable[WarriorCard]) -> list[list[WarriorCard]]:
    """The cards in sets. Henchmen of one group share a set if their cards would say the same."""
    sets: dict[Hashable, list[WarriorCard]] = {}
    for card in cards:
        sets.setdefault(_all_that_is_shown(card) if card.warrior.group else card.warrior, []).append(card)
    return list(sets.values())


def _all_that_is_shown(card: WarriorCard) -> Hashable:
    sheet, gear = card.sheet, sorted((each.name, each.item) for each in card.gear)
    changes = [effect.text for effect in sheet.effects_of(EffectKind.STAT, EffectKind.GROWTH)]
    lines = (*gear, *changes, *characteristics(sheet), *abilities(sheet), *spells(sheet), *injuries(card))
    return card.warrior.group, card.warrior.captor, sheet.xp, sheet.matches_to_miss, lines


@register.filter
def glossary_rows(roster: Roster) -> list[tuple[str, str]]:
    """Every item, rule and injury on the roster, explained once."""
    rows = {(gear.name, item_note(gear, roster.rules)) for card in roster.cards for gear in card.gear}
    rows |= {(each.name, each.note) for each in roster.discoveries}
    return sorted(rows.union(*(abilities(card.sheet) + injuries(card) for card in roster.cards)))


@register.filter
def stat_losses(sheet: WarriorSheet) -> list[tuple[str, str]]:
    return [(effect.text, "") for effect in sheet.effects_of(EffectKind.STAT) if effect.amount < 0]


@register.filter
def joined_names(rows: Iterable[tuple[str, str]]) -> str:
    return ", ".join(name for name, _ in rows)


@register.filter
def total_resale(gear: Iterable[Gear]) -> int:
    return sum(each.resale_price for each in gear)


@register.filter
def profile_values(unit: Unit) -> list[object]:
    return [unit.written.get(stat, figure) for stat, figure in unit.profile.items()]  # type: ignore[call-overload]


@register.filter
def characteristics(sheet: WarriorSheet) -> list[object]:
    """His profile's figures, with any that is rolled written as its dice."""
    written = dict[str, str](sheet.unit.written.items())
    return [written.get(stat, figure) for stat, figure in sheet.profile.items()]


@register.filter
def starting_profile(sheet: WarriorSheet) -> list[tuple[str, object, int | None]]:
    """Each characteristic's name, figure and bonus in the arena."""
    return [
        (stat, figure, sheet.arena_bonus.get(stat))
        for stat, figure in zip(sheet.profile, characteristics(sheet), strict=True)
    ]


@lru_cache(2048)
def _render_part(part: str, **values: Hashable) -> SafeString:
    """A part of a card that depends on these values alone. Most recur from card to card and from visit to visit."""
    return render_to_string(f"parts/{part}.html", values)


@register.simple_tag
def explained_list(rows: Iterable[tuple[str, str]], label: str, card: WarriorCard, css: str = "") -> SafeString:
    return _render_part("explained", rows=tuple(rows), label=label, warrior=card.warrior.slug if rows else "", css=css)


@register.simple_tag
def statline(sheet: WarriorSheet) -> SafeString:
    bonus, hired_with = sheet.arena_bonus, sheet.unit.profile
    stats = [
        (stat, shown, figure - hired_with[stat], bonus.get(stat))
        for (stat, figure), shown in zip(sheet.profile.items(), characteristics(sheet), strict=True)
    ]
    changes = tuple(sheet.effects_of(EffectKind.STAT, EffectKind.GROWTH))
    return _render_part("statline", stats=tuple(stats), changes=changes)


@register.simple_tag
def xp_track(sheet: WarriorSheet) -> SafeString:
    """A box for each XP, from the last threshold that he passed to the third one ahead."""
    xp, thresholds = sheet.xp, sheet.advance_thresholds
    if not thresholds:
        return _render_part("xp_track", xp=xp)
    ahead = [threshold for threshold in thresholds if threshold > xp]
    passed = [threshold for threshold in thresholds if threshold <= xp]
    start = passed[-1] if passed and sheet.is_hero and ahead else 1
    end = min(ahead[:3][-1], start + MOST_XP_BOXES - 1) if ahead and sheet.is_hero else thresholds[-1]
    boxes = [(point, point <= xp, point in thresholds) for point in range(max(start, end - MOST_XP_BOXES + 1), end + 1)]
    return _render_part("xp_track", xp=xp, next=ahead[0] if ahead else None, boxes=tuple(boxes))
