"""The experience calculator: what each fighter and each group earned in a match."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.rules.schema import Experience
from campaigns.rules.words import counted


@dataclass(frozen=True)
class Deeds:
    """What one warrior who took the field did there."""

    hero: bool
    won: bool
    survived: bool = True
    opponents_wounded: int = 0
    monster_wounds: int = 0
    monsters_slain: int = 0


@dataclass(frozen=True)
class Award:
    parts: tuple[tuple[str, int], ...] = ()

    @property
    def xp(self) -> int:
        return sum(xp for _, xp in self.parts)

    @property
    def reasons(self) -> str:
        return ", ".join(reason for reason, _ in self.parts)


def award(table: Experience, deeds: Deeds) -> Award:
    if not deeds.survived:
        return Award()
    slain = deeds.monsters_slain if deeds.hero else 0
    parts = [
        ("competed", table.competing),
        ("won", table.winning * deeds.won),
        (f"wounded {counted(deeds.opponents_wounded, 'opponent')}", table.wounding * deeds.opponents_wounded),
        (f"{counted(deeds.monster_wounds, 'wound')} on a monster", table.monster_wound * deeds.monster_wounds),
        (f"slew {counted(slain, 'monster')}", table.monster_slain * slain),
    ]
    return Award(tuple(part for part in parts if part[1]))


def shared_award(table: Experience, members: Iterable[Deeds]) -> Award:
    """A group gains what its best surviving member earned. A hero is a group of one."""
    return max((award(table, deeds) for deeds in members), key=lambda earned: earned.xp, default=Award())
