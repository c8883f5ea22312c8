"""A team as a taker of captives: whom it has to do it with, and what room it has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from campaigns.rules.career import Effect, EffectKind, WarriorSheet, running_total
from campaigns.rules.exploration.chart import FOUND_RACE
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import CaptiveFate, Item, Warband

# The slug of the missed match of a hero who is taking captives away.
ESCORT = "escort"
# How many a large captive counts as, in a cage or as a meal.
LARGE_CAPTIVE = 2


@dataclass(frozen=True)
class GroupWithRoom:
    name: str
    unit: str
    # What a newcomer gains, to be armed like the rest.
    gear: Sequence[Effect] = ()


@dataclass(frozen=True)
class CaptorTeam:
    rules: Rulebook
    warband: Warband
    name: str
    # Those who are not captives themselves, by key.
    warriors: Mapping[str, WarriorSheet]
    has_room_for: Callable[[Sequence[WarriorSheet]], bool]
    groups: Mapping[str, GroupWithRoom] = field(default_factory=dict)
    ld_bonus: int = 0

    @property
    def heroes(self) -> dict[str, WarriorSheet]:
        return {key: sheet for key, sheet in self.warriors.items() if sheet.is_hero}

    @property
    def available_escorts(self) -> dict[str, WarriorSheet]:
        return {key: sheet for key, sheet in self.heroes.items() if not sheet.matches_to_miss}

    @property
    def leader_key(self) -> str:
        """The leader's key, or without him that of whoever has the best Ld."""
        ranks = {key: (each.is_leader, each.is_hero, each.profile["Ld"]) for key, each in self.warriors.items()}
        return max(ranks, key=ranks.__getitem__)

    @property
    def leadership_for_pressing(self) -> int:
        """The leader's Ld, for pressing a recruit."""
        return self.warriors[self.leader_key].profile["Ld"] + self.ld_bonus

    def can_impose(self, fate: CaptiveFate, race: str | None = FOUND_RACE) -> bool:
        """Whether it can impose this fate on a captive of that race."""
        suits = not fate.only or race in fate.only
        is_staffed = any(fate.needs in (None, *sheet.labels) for sheet in self.warriors.values())
        return suits and is_staffed and (fate.decided_by != "number" or bool(self.available_escorts))


def count_prisoners(career: Iterable[Effect]) -> int:
    """Those who were sent away before their finding was struck out are not owed."""
    return running_total(career, EffectKind.PRISONERS)


def cage_capacity(warband: Warband, owned: Iterable[Item], team: Iterable[WarriorSheet]) -> int:
    """The places, full or empty, in the cages that are not away with an escort."""
    if not (cage := warband.captivity.cage):
        return 0
    cages = sum(item.slug == cage.item for item in owned)
    return cage.holds * max(0, cages - sum(map(_is_escorting, team)))


def _is_escorting(sheet: WarriorSheet) -> bool:
    absences = [effect.slug for effect in sheet.effects_of(EffectKind.MISS) if effect.amount > 0]
    return sheet.matches_to_miss > 0 and absences[-1] == ESCORT
