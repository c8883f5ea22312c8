"""What the app hires and buys for a team, most needed first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from campaigns.rules import carrying, magic, roster_limits, special_limits, succession, trading
from campaigns.rules.career import WarriorSheet, new_sheet
from campaigns.rules.founding import equip_recruit
from campaigns.rules.ready_made_teams import (
    ARMOUR,
    HELMET,
    SHIELDS,
    WEAPONS,
    is_worth_hiring,
    preferred_henchman_units,
    recruit_with_basic_gear,
)
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Unit, Warband

# How many it keeps beyond a full line-up, to cover for the injured.
RESERVES = 2


@dataclass(frozen=True)
class ArmedSquad:
    """One warrior, or a group that is armed alike."""

    key: str
    sheet: WarriorSheet
    # What each has bought, and the price of whatever else he can buy without dice.
    items: Sequence[Item]
    prices: Mapping[str, int]
    size: int = 1
    # How many are in his henchman group, however they are armed.
    group_size: int = 0


@dataclass(frozen=True)
class NewHire:
    cost: int
    unit: str
    style: str = ""
    gifts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reinforcement:
    cost: int
    key: str
    style: str = ""


@dataclass(frozen=True)
class ItemPurchase:
    cost: int
    key: str
    item: str


@dataclass(frozen=True)
class StylePurchase:
    cost: int
    key: str
    style: str


Purchase = NewHire | Reinforcement | ItemPurchase | StylePurchase


@dataclass(frozen=True)
class Shopper:
    rules: Rulebook
    warband: Warband
    squads: Sequence[ArmedSquad]

    @property
    def sheets(self) -> list[WarriorSheet]:
        return [squad.sheet for squad in self.squads for _ in range(squad.size)]

    @property
    def gold_to_keep(self) -> int:
        """For the next wager and the next upkeep."""
        return self.rules.house.owner_minimum + sum(sheet.unit.upkeep for sheet in self.sheets)

    def shopping_list(self, gold: int) -> Iterator[Purchase]:
        """What the team could afford next. Each purchase changes the list, so only the first is made."""
        spare = gold - self.gold_to_keep
        return (each for each in self._wanted() if each.cost <= spare)

    def _wanted(self) -> Iterator[Purchase]:
        warband, size, line_up = self.warband, len(self.sheets), self.rules.house.fighters
        if next_hire := succession.compulsory_hire(warband, self.sheets):
            needed, _ = next_hire
            yield from self._reinforcements(needed.slug)
            yield from self._hires([needed])
            yield from self._hires([needed], armed=False)
        for squad in self.squads:
            yield from _weapons_for(squad)
        if succession.lacks_rehirable_leader(warband, self.sheets):
            yield from self._hires([warband.leader])
            # Only its own leader will do for such a list, so it saves up for one while it can still field a team.
            if warband.heir and size >= warband.fewest:
                return
        heroes = [unit for unit in warband.original_units if unit.hero and not unit.leader]
        yield from self._hires(sorted(heroes, key=lambda unit: (unit.never_leads, -unit.cost)))
        if size < line_up:
            yield from self._henchmen()
        for for_heroes in (True, False):
            for slug in (HELMET, *SHIELDS, ARMOUR):
                for squad in self.squads:
                    if squad.sheet.is_hero == for_heroes and (slug not in SHIELDS or _has_a_hand_free(squad)):
                        yield from _item_for(squad, slug)
        if size < line_up + RESERVES:
            yield from self._henchmen()
        if size < warband.fewest:
            units = [unit for unit in warband.original_units if not unit.leader]
            yield from self._hires(sorted(units, key=lambda unit: unit.cost), armed=False)

    def _has_room_for(self, sheet: WarriorSheet) -> bool:
        sheets = [*self.sheets, sheet]
        problems = roster_limits.unit_problems(self.rules, sheets, sheet.unit)
        problems += special_limits.problems_of_adding(self.rules, self.warband, self.sheets, (), [sheet])
        problems += roster_limits.size_problems(self.rules, self.warband, sheets)
        return is_worth_hiring(self.warband, sheet.unit) and not problems

    def _hires(self, units: Sequence[Unit], *, armed: bool = True) -> Iterator[NewHire]:
        """The cost covers the weapon that he is bought next."""
        for unit in units:
            if self._has_room_for(sheet := new_sheet(self.rules, self.warband, unit, unit.name)):
                recruit = recruit_with_basic_gear(sheet, turn=len(self.squads))
                equipped = equip_recruit(self.rules, self.warband, unit, recruit)
                if armed:
                    yield NewHire(equipped.cost, unit.slug, recruit.style, recruit.gifts)
                else:
                    yield NewHire(equipped.fee, unit.slug, gifts=recruit.gifts)

    def _henchmen(self) -> Iterator[Purchase]:
        """Only a veteran could join a group with XP, so the others start a new one."""
        yield from self._reinforcements()
        yield from self._hires(preferred_henchman_units(self.warband)[::-1])

    def _reinforcements(self, unit: str = "") -> Iterator[Reinforcement]:
        for squad in (squad for squad in self.squads if unit in ("", squad.sheet.unit.slug)):
            sheet = squad.sheet
            has_room = 0 < squad.group_size < roster_limits.group_size_limit(self.rules, sheet.unit)
            if has_room and not sheet.xp and sheet.unit.slug in self.warband.units and self._has_room_for(sheet):
                style = recruit_with_basic_gear(sheet, turn=0).style if self.warband.mixed_groups else ""
                kit = trading.styles_for(sheet)[style].price if style else sum(item.price for item in squad.items)
                yield Reinforcement(sheet.unit.cost + kit, squad.key, style)


def _weapons_for(squad: ArmedSquad) -> Iterator[Purchase]:
    if any(item.category == "melee" for item in squad.items):
        return
    wanted = recruit_with_basic_gear(squad.sheet, turn=0)
    if wanted.style and not (squad.items or squad.sheet.unit.kits):
        yield StylePurchase(trading.styles_for(squad.sheet)[wanted.style].price * squad.size, squad.key, wanted.style)
    for slug in (*(slug for slug in wanted.items if slug != HELMET), *WEAPONS):
        yield from _item_for(squad, slug)


def _has_a_hand_free(squad: ArmedSquad) -> bool:
    weapons = [item.slug for item in squad.items if item.category == "melee"]
    return len(weapons) == 1 and weapons[0] in WEAPONS


def _item_for(squad: ArmedSquad, slug: str) -> Iterator[ItemPurchase]:
    sheet, item = squad.sheet, squad.sheet.rules.items[slug]
    if slug not in squad.prices or trading.kit_has_same_category(sheet, item) or magic.stops_his_spells(sheet, item):
        return
    if not carrying.carrying_problems(sheet, [*squad.items, item]):
        yield ItemPurchase(squad.prices[slug] * squad.size, squad.key, slug)
