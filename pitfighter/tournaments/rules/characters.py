"""A character's ability scores and hit dice, and the numbers that follow from them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from campaigns.rules.dice import Dice
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.base import RuleData
from campaigns.rules.toml_files import read_toml
from campaigns.rules.words import listed
from pitfighter.tournaments.rules.constants import CONSTANTS, FOLDER, Ability

ABILITIES: tuple[Ability, ...] = ("str", "dex", "con", "int", "wis", "cha")
Check = Literal["athletics", "acrobatics", "insight", "charisma"]
CHECKS: dict[Check, Ability] = {"athletics": "str", "acrobatics": "dex", "insight": "wis", "charisma": "cha"}
HIGHEST_SCORE, MOST_HIT_DICE, MOST_HP, HIGHEST_AC, LARGEST_BONUS = 30, 40, 999, 40, 30


def _is_a_hit_die(sides: int) -> int:
    if sides not in CONSTANTS.hit_dice:
        raise ValueError(f"there is no d{sides} hit die")
    return sides


HitDie = Annotated[int, AfterValidator(_is_a_hit_die)]
AbilityScore = Annotated[int, Field(ge=1, le=HIGHEST_SCORE)]
Bonus = Annotated[int, Field(ge=-LARGEST_BONUS, le=LARGEST_BONUS)]


class CharacterStats(RuleData):
    """A character's figures as they were entered. Any that is None is worked out from the others."""

    scores: tuple[AbilityScore, AbilityScore, AbilityScore, AbilityScore, AbilityScore, AbilityScore]
    # The size of each hit die. The first is the one that he had at level 1.
    hit_dice: Annotated[tuple[HitDie, ...], Field(min_length=1, max_length=MOST_HIT_DICE)]
    # His class.
    calling: str = ""
    trained: tuple[Check, ...] = ()
    proficiency: Bonus | None = None
    ac: Annotated[int, Field(ge=1, le=HIGHEST_AC)] | None = None
    max_hp: Annotated[int, Field(ge=1, le=MOST_HP)] | None = None
    bonuses: dict[Check, Bonus] = {}

    def __str__(self) -> str:
        scores = (f"{name} {score}" for name, score, _ in self.ability_rows)
        return ", ".join([format_hit_dice(self.hit_dice), *scores, f"{self.full_hp} HP", f"AC {self.armour_class}"])

    def modifier(self, ability: Ability) -> int:
        return (self.scores[ABILITIES.index(ability)] - 10) // 2

    @property
    def ability_rows(self) -> list[tuple[str, int, int]]:
        return [(name.title(), score, self.modifier(name)) for name, score in zip(ABILITIES, self.scores, strict=True)]

    @property
    def proficiency_bonus(self) -> int:
        return 2 + (len(self.hit_dice) - 1) // 4 if self.proficiency is None else self.proficiency

    @property
    def armour_class(self) -> int:
        guard = CONSTANTS.classes[self.calling].guard if self.calling in CONSTANTS.classes else None
        return self.ac or 10 + self.modifier("dex") + (max(0, self.modifier(guard)) if guard else 0)

    @property
    def full_hp(self) -> int:
        """All of the first hit die, and the rounded-up average of each other."""
        first, *rest = self.hit_dice
        return self.max_hp or sum(max(1, hp + self.modifier("con")) for hp in (first, *(die // 2 + 1 for die in rest)))

    def check_bonus(self, check: Check) -> int:
        training = self.proficiency_bonus if check in self.trained else 0
        return self.bonuses.get(check, self.modifier(CHECKS[check]) + training)

    @property
    def check_bonuses(self) -> list[tuple[str, int]]:
        return [(check.title(), self.check_bonus(check)) for check in CHECKS]

    @property
    def to_hit_bonus(self) -> int:
        return self.modifier("str") + self.proficiency_bonus

    @property
    def damage_die(self) -> Dice:
        return Dice(sides=max(self.hit_dice) // 2)

    @property
    def damage_text(self) -> str:
        return f"d{self.damage_die.sides}{self.modifier('str'):+}".replace("-", "−")

    def unspent_hit_dice(self, spent: Sequence[int]) -> list[int]:
        return sorted((Counter(self.hit_dice) - Counter(spent)).elements(), reverse=True)

    def hit_dice_spent_after_regaining(self, spent: Sequence[int], dice: int) -> list[int]:
        """What is spent once he has this many back, or if it is negative, has spent that many more."""
        return [*spent[:-dice]] if dice > 0 else [*spent, *self.unspent_hit_dice(spent)[dice:]]

    def hp_after_hit_die(self, hp: int, face: int) -> int:
        """His HP after spending a hit die that rolled this."""
        return min(self.full_hp, hp + max(0, face + self.modifier("con")))


def parse_hit_dice(text: str) -> tuple[int, ...]:
    """From “2d6 + 1d8”."""
    dice: list[int] = []
    for part in filter(None, re.split(r"[\s,+]+", text.casefold())):
        found = re.fullmatch(r"([0-9]{0,2})d([0-9]{1,2})", part)
        if not found or int(found[2]) not in CONSTANTS.hit_dice:
            sizes = listed((f"d{sides}" for sides in CONSTANTS.hit_dice), "or")
            raise Refusal(f"Write hit dice like 2d6 + 1d8. Each is a {sizes}.", field="more_dice")
        dice += [int(found[2])] * int(found[1] or 1)
    return tuple(dice)


def format_hit_dice(dice: Sequence[int]) -> str:
    return " + ".join(f"{count}d{sides}" for sides, count in Counter(dice).items())


class Npc(RuleData):
    name: str
    about: str
    build: CharacterStats


@cache
def shipped_npcs() -> list[Npc]:
    return [_npc(**row) for row in read_toml(FOLDER / "npcs.toml")["npcs"]]


def _npc(name: str, about: str, hit_dice: str, **stats: Any) -> Npc:
    return Npc(name=name, about=about, build=CharacterStats(hit_dice=parse_hit_dice(hit_dice), **stats))
