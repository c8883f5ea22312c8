"""The drugs that some warriors must take before a fight."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from campaigns.models import Gear, Warrior
from campaigns.roster.warrior_card import WarriorCard
from campaigns.rules.used_up_gear import ADDICTED, HABIT

if TYPE_CHECKING:
    from campaigns.roster.team_roster import Roster


@dataclass(frozen=True)
class Doses:
    roster: "Roster"

    @cached_property
    def cards_without_a_dose(self) -> list[WarriorCard]:
        """Those who must sit out for want of their unit's dose, of which the stash has too few as well."""
        spare, without = Counter(gear.item for gear in self.roster.stash), []
        for card in self.roster.cards:
            if (dose := _dose_of(card)) and card.is_fit and not card.copies_of(dose):
                spare[dose] -= 1
                if spare[dose] < 0:
                    without.append(card)
        return without

    @property
    def names_without_a_dose(self) -> list[str]:
        return [card.warrior.name for card in self.cards_without_a_dose]

    @property
    def missing_item_names(self) -> list[str]:
        """The names of the items that they need."""
        return list(dict.fromkeys(self.roster.rules.items[_dose_of(card)].name for card in self.cards_without_a_dose))

    @cached_property
    def from_stash_by_addict(self) -> dict[Warrior, list[Gear]]:
        """For each addict who carries no dose, one from the stash, for as long as there are enough."""
        addicts = [card for card in self.roster.fit_cards if ADDICTED in card.sheet.tags and not card.copies_of(HABIT)]
        stashed = [gear for gear in self.roster.stash if gear.item == HABIT]
        return {card.warrior: stashed[place : place + 1] for place, card in enumerate(addicts)}


def _dose_of(card: WarriorCard) -> str:
    return card.sheet.warband.pre_fight.doses.get(card.sheet.unit.slug, "")
