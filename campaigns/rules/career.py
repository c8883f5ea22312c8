"""A warrior as he stands today: the profile that he was hired with, and everything that has happened to him since."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import STATS, Skill, Unit, Warband


class Kind(StrEnum):
    """What an Effect does. The remark says what its slug and amount hold."""

    STORY = "story"  # nothing but its text
    STARTING_XP = "starting-xp"  # XP that brings no advances
    MATCH_XP = "match-xp"
    BONUS_XP = "bonus-xp"
    STAT = "stat"  # the characteristic, and the change
    SKILL = "skill"  # the skill
    CONDITION = "condition"  # the lasting injury
    MISS = "miss"  # matches to miss, or -1 for one missed
    STRIPPED = "stripped"  # "all", or "arms" for weapons and armour
    PRIZE = "prize"  # gold for his team
    CAPTURED = "captured"  # the captor
    GONE = "gone"  # his Fate
    ADVANCE = "advance"  # the threshold used up
    PROMOTED = "promoted"  # his skill lists, parted by spaces
    LEADER = "leader"
    FOUND = "found"  # the rare item


XP_KINDS = (Kind.STARTING_XP, Kind.MATCH_XP, Kind.BONUS_XP)


class Fate(StrEnum):
    DEAD = "dead"
    RETIRED = "retired"
    DISMISSED = "dismissed"


@dataclass(frozen=True)
class Effect:
    kind: Kind
    text: str = ""
    slug: str = ""
    amount: int = 0


@dataclass(frozen=True)
class Sheet:
    rules: Rulebook
    warband: Warband
    unit: Unit
    name: str
    hired_with: Mapping[str, int]
    effects: Sequence[Effect] = ()

    def of_kind(self, *kinds: Kind) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind in kinds]

    def total(self, *kinds: Kind) -> int:
        return sum(effect.amount for effect in self.of_kind(*kinds))

    @cached_property
    def is_hero(self) -> bool:
        return self.unit.hero or bool(self.of_kind(Kind.PROMOTED))

    @property
    def leads(self) -> bool:
        return bool(self.of_kind(Kind.LEADER))

    @cached_property
    def xp(self) -> int:
        return self.total(*XP_KINDS)

    @cached_property
    def profile(self) -> dict[str, int]:
        profile = {stat: self.hired_with[stat] for stat in STATS}
        for change in self.of_kind(Kind.STAT):
            profile[change.slug] += change.amount
        return profile

    @property
    def maximums(self) -> Mapping[str, int]:
        return self.rules.maximums[self.unit.race]

    @cached_property
    def skills(self) -> list[Skill]:
        learnt = [effect.slug for effect in self.of_kind(Kind.SKILL)]
        return [self.rules.skills[slug] for slug in (*self.unit.skills, *learnt)]

    @property
    def skill_lists(self) -> Sequence[str]:
        promotions = self.of_kind(Kind.PROMOTED)
        return promotions[0].slug.split() if promotions else self.unit.skill_lists

    @property
    def arena_bonus(self) -> dict[str, int]:
        return {stat: bonus for skill in self.skills for stat, bonus in skill.arena_bonus.items()}

    def suffers(self, condition: str) -> int:
        """How many times over he has this lasting injury."""
        return sum(effect.slug == condition for effect in self.of_kind(Kind.CONDITION))

    @property
    def matches_to_miss(self) -> int:
        return max(0, self.total(Kind.MISS))

    @property
    def thresholds(self) -> list[int]:
        table = self.rules.experience
        usual = table.hero_thresholds if self.is_hero else table.henchman_thresholds
        return [threshold * self.unit.slowness for threshold in usual]

    @property
    def advances_due(self) -> list[int]:
        """The thresholds that he has reached since he started and not yet rolled for."""
        start = self.total(Kind.STARTING_XP)
        used = {effect.amount for effect in self.of_kind(Kind.ADVANCE)}
        return [threshold for threshold in self.thresholds if start < threshold <= self.xp and threshold not in used]


def base_rating(rules: Rulebook, unit: Unit) -> int:
    """What a warrior adds to his team's rating before his XP."""
    return rules.figures.large_rating if unit.large else rules.figures.warrior_rating


def starting_effects(unit: Unit) -> list[Effect]:
    effects = []
    if unit.starting_xp:
        effects.append(Effect(Kind.STARTING_XP, f"Starts on {unit.starting_xp} XP", amount=unit.starting_xp))
    if unit.leader:
        effects.append(Effect(Kind.LEADER, "Leads the team"))
    return effects


def newcomer(rules: Rulebook, warband: Warband, unit: Unit, name: str) -> Sheet:
    return Sheet(rules, warband, unit, name, unit.profile, starting_effects(unit))
