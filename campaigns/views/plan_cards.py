"""What the founding page shows: warbands to choose from, units to add, and a card for each squad of the plan."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaigns.rules import carrying, grades, magic, roster_limits, trading
from campaigns.rules.career import WarriorSheet, new_sheet
from campaigns.rules.descriptions import describe
from campaigns.rules.founding import EquippedRecruit, PlanReview, Squad
from campaigns.rules.grades import PIT_FIGHTERS
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Gift, Item, Style, Warband
from campaigns.views.item_sections import BARRED, FINER

# A group's size control goes this far, or a little past the size that it has.
SIZES_SHOWN = 5


class WarbandChoice(NamedTuple):
    """A list to found a team from: its one warband or its variants, each with its purse."""

    warband: Warband
    purses: list[tuple[Warband, int]]
    units: list[str]

    @property
    def is_shown_unfolded(self) -> bool:
        return self.warband.slug == PIT_FIGHTERS or self.warband.grade not in ("1b", "1c")


class UnitChoice(NamedTuple):
    sheet: WarriorSheet
    hired: int


class ItemChoice(NamedTuple):
    item: Item
    price: int
    # Which of his copies of the item this is, counting from 1, and whether he has one without it.
    number: int
    is_extra: bool
    is_taken: bool
    stops_spells: bool


def warband_choices(rules: Rulebook, search: str, grade: str = "") -> dict[str, list[WarbandChoice]]:
    """By heading, the allowed lists whose name, description or units have every word of the search."""
    words, choices = search.casefold().split(), {}
    allowed = [each for each in rules.warbands.values() if grades.is_allowed(rules, each) and grade in ("", each.grade)]
    first = grades.GradeGroup("Made for the pit", [[each] for each in allowed if each.slug == PIT_FIGHTERS])
    for heading, lists in (first, *grades.group_by_grade(each for each in allowed if each.slug != PIT_FIGHTERS)):
        found = [variants for variants in lists if not words or any(_mentions(each, words) for each in variants)]
        if found:
            choices[heading] = [_warband_choice(rules, variants) for variants in found]
    return choices


def _mentions(warband: Warband, words: Sequence[str]) -> bool:
    units = (f"{unit.name} {unit.plural}" for unit in warband.units.values() if unit.most != 0)
    text = " ".join([warband.name, warband.note, warband.variant.list_note if warband.variant else "", *units])
    return all(word in text.casefold() for word in words)


def _warband_choice(rules: Rulebook, variants: Sequence[Warband]) -> WarbandChoice:
    units = [unit.name for unit in variants[0].units.values() if unit.most != 0]
    return WarbandChoice(variants[0], [(each, rules.starting_gold_for(each)) for each in variants], units)


def unit_choices(rules: Rulebook, warband: Warband, review: PlanReview) -> list[UnitChoice]:
    hired = Counter(squad.unit for squad, recruits in review.squads for _ in recruits)
    return [
        UnitChoice(new_sheet(rules, warband, unit, unit.name), hired[unit.slug])
        for unit in rules.hireable_units(warband).values()
        if unit.most != 0 and not unit.hired and not (unit.leader and hired[unit.slug])
    ]


@dataclass(frozen=True)
class PlannedSquadCard:
    squad: Squad
    members: Sequence[EquippedRecruit]
    review: PlanReview
    # The key of the squad or recruit that the page has open.
    opened: str

    @property
    def sheet(self) -> WarriorSheet:
        return self.members[0].sheet

    @property
    def name(self) -> str:
        return self.squad.name or self.sheet.name

    @property
    def cost(self) -> int:
        return sum(each.cost for each in self.members)

    @cached_property
    def problems(self) -> list[str]:
        """Those of the first member who has any, since a group that is armed alike would repeat them."""
        return next(filter(None, ([*each.problems, *each.breaches] for each in self.members)), [])

    @property
    def is_open(self) -> bool:
        return self.opened in (self.squad.key, *(each.recruit.key for each in self.members))

    @property
    def is_only_leader(self) -> bool:
        return self.sheet.unit.leader and sum(squad.unit == self.squad.unit for squad, _ in self.review.squads) == 1

    @property
    def is_armed_alike(self) -> bool:
        return len({each.recruit.gear_signature for each in self.members}) == 1

    @property
    def can_mix_gear(self) -> bool:
        return self.sheet.warband.mixed_groups and len(self.members) > 1

    @property
    def has_one_set_of_gear_fields(self) -> bool:
        """Whether one set of gear fields serves the whole squad."""
        return not self.can_mix_gear or (self.is_armed_alike and (self.opened == self.squad.key or not self.is_open))

    @cached_property
    def recruit_being_armed(self) -> EquippedRecruit:
        return next((each for each in self.members if each.recruit.key == self.opened), self.members[0])

    @property
    def gear_key(self) -> str:
        return self.squad.key if self.has_one_set_of_gear_fields else self.recruit_being_armed.recruit.key

    @property
    def sizes(self) -> range:
        unit, size = self.sheet.unit, len(self.members)
        shown = max(SIZES_SHOWN, size + 2)
        return range(
            min(size, unit.mob) or 1,
            max(size, min(shown, roster_limits.group_size_limit(self.sheet.rules, unit), unit.most or shown)) + 1,
        )

    @property
    def rules_and_free_gear(self) -> list[tuple[str, str]]:
        free = [(piece.item.name, piece.item.note) for piece in self.recruit_being_armed.pieces if piece.free]
        return [*describe.ability_descriptions(self.sheet), *free]

    @cached_property
    def styles(self) -> dict[str, Style]:
        return trading.styles_for(self.sheet)

    @cached_property
    def prices(self) -> dict[str, int]:
        return trading.prices_on_his_lists(self.sheet)

    @property
    def gifts(self) -> list[Gift]:
        return list(trading.gifts_in_table(self.sheet.rules, self.sheet.unit.gifts).values())

    @property
    def boons(self) -> list[tuple[Item, int]]:
        prices = trading.boon_prices(self.sheet, founding=True)
        return [(self.sheet.rules.items[slug], price) for slug, price in prices.items()]

    @property
    def gift_table_name(self) -> str:
        return self.sheet.rules.gift_tables[self.sheet.unit.gifts or ""]

    @cached_property
    def items(self) -> list[ItemChoice]:
        """Each item on his list, and last the further copies that he has or could carry."""
        sheet, taken = self.recruit_being_armed.sheet, Counter(self.recruit_being_armed.recruit.items)
        carried = [piece.item for piece in self.recruit_being_armed.pieces if not piece.free]
        free = {piece.item.slug for piece in self.recruit_being_armed.pieces if piece.free}

        def choices(item: Item) -> Iterator[ItemChoice]:
            count = taken[item.slug]
            has_room = not count or not carrying.carrying_problems(sheet, [*carried, item])
            for number in range(1, count + has_room + 1):
                price, stops_spells = self.prices[item.slug], magic.stops_his_spells(sheet, item)
                yield ItemChoice(item, price, number, number > 1 or item.slug in free, number <= count, stops_spells)

        listed = [choice for slug in self.prices for choice in choices(sheet.rules.items[slug])]
        return sorted(listed, key=lambda choice: (choice.number, choice.is_extra))

    @property
    def items_by_heading(self) -> dict[str, list[ItemChoice]]:
        """The everyday items have no heading. The rest are folded away under theirs."""
        headings: dict[str, list[ItemChoice]] = {"": []}
        for choice in self.items:
            heading = "" if choice.item.slug in self.sheet.rules.goods else FINER
            headings.setdefault(BARRED if choice.item.not_in_pit else heading, []).append(choice)
        return headings

    @property
    def recruits_to_copy_gear_from(self) -> list[EquippedRecruit]:
        """One warrior for each other set of gear in the plan that he could buy."""
        own = self.members if self.has_one_set_of_gear_fields else [self.recruit_being_armed]
        models: dict[tuple[str, ...], EquippedRecruit] = {}
        for each in (each for _, recruits in self.review.squads for each in recruits):
            style, items = each.recruit.style, each.recruit.items
            can_buy = style in ("", *self.styles) and self.prices.keys() >= set(items)
            if (style or items) and can_buy and not any(each is member for member in own):
                models.setdefault(each.recruit.gear_signature, each)
        return [] if self.sheet.unit.hired else list(models.values())
