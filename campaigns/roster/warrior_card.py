from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.models import CareerEntry, Gear, Warrior
from campaigns.rules import carrying
from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.schema import Item


@dataclass(frozen=True)
class WarriorCard:
    """Everything about one warrior."""

    warrior: Warrior
    sheet: WarriorSheet
    gear: Sequence[Gear]
    career_entries: Sequence[CareerEntry]

    @property
    def rating(self) -> int:
        return self.warrior.base_rating + self.sheet.xp

    @property
    def is_fit(self) -> bool:
        return not (self.warrior.fate or self.warrior.captor_id or self.sheet.matches_to_miss)

    @property
    def can_be_armed(self) -> bool:
        return carrying.can_be_armed(self.sheet)

    @property
    def bought_gear(self) -> list[Gear]:
        return [gear for gear in self.gear if not gear.is_free]

    @property
    def bought_items(self) -> list[Item]:
        """What he carries that counts against his limits."""
        return [gear.as_item for gear in self.bought_gear]

    @cached_property
    def current_items(self) -> list[Item]:
        """All that he carries, as the rules now have it."""
        return [self.sheet.rules.current_item(gear.as_item) for gear in self.gear]

    @property
    def group_sheet(self) -> WarriorSheet:
        """His sheet with only the effects that his whole group shares."""
        effects = [entry.effect for entry in self.career_entries if entry.group_id]
        return replace(self.sheet, name=str(self.warrior.group), effects=effects)

    @property
    def lost_heirloom(self) -> Effect | None:
        kept = any(gear.is_heirloom for gear in self.gear)
        return None if kept else next(iter(self.sheet.effects_of(EffectKind.HEIRLOOM)), None)

    @property
    def has_fought(self) -> bool:
        hired = self.warrior.hired_in_id
        return any(each.kind == EffectKind.MATCH_XP and each.action_id > hired for each in self.career_entries)

    def copies_of(self, item: str) -> list[Gear]:
        return [gear for gear in self.bought_gear if gear.item == item]
