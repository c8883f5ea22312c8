"""The experience calculator: what each fighter and each group earned in a match."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.rules.schema import CoreRules
from campaigns.rules.words import counted


@dataclass(frozen=True)
class ExperienceFacts:
    """What one warrior did in a match."""

    hero: bool
    won: bool
    survived: bool = True
    leader: bool = False
    opponents_wounded: int = 0
    wounds_dealt: int = 0
    taken_out: int = 0
    monster_wounds: int = 0
    monsters_slain: int = 0
    # How far his team's rating was below the best of its opponents'.
    behind: int = 0
    in_the_street: bool = False


@dataclass(frozen=True)
class ExperienceAward:
    parts: tuple[tuple[str, int], ...] = ()

    @property
    def xp(self) -> int:
        return sum(xp for _, xp in self.parts)

    @property
    def reasons(self) -> str:
        return ", ".join(reason for reason, _ in self.parts)


def experience_award(rules: CoreRules, facts: ExperienceFacts) -> ExperienceAward:
    if not facts.survived:
        return ExperienceAward()
    table, street = rules.experience, facts.in_the_street
    # Only a hero earns XP for these.
    slain, taken_out = (facts.monsters_slain, facts.taken_out) if facts.hero else (0, 0)
    wounding, times = {
        "opponent": (f"wounded {counted(facts.opponents_wounded, 'opponent')}", facts.opponents_wounded),
        "wound": (f"dealt {counted(facts.wounds_dealt, 'wound')}", facts.wounds_dealt),
        "heroes": (f"took out {counted(taken_out, 'opponent')}", taken_out),
    }["heroes" if street else rules.house.wound_xp]
    earns_the_win = facts.won and (facts.leader or not street)
    underdog = sum(facts.behind >= gap for gap in table.underdog_gaps)
    parts = [
        ("survived" if street else "competed", table.competing),
        ("led the win" if street else "won", table.winning if earns_the_win else 0),
        (wounding, table.wounding * times),
        (f"{counted(facts.monster_wounds, 'wound')} on a monster", table.monster_wound * facts.monster_wounds),
        (f"slew {counted(slain, 'monster')}", table.monster_slain * slain),
        ("underdog", underdog if street or rules.house.underdog else 0),
    ]
    return ExperienceAward(tuple(part for part in parts if part[1]))


def best_award_in_group(rules: CoreRules, members: Iterable[ExperienceFacts]) -> ExperienceAward:
    """The best XP award that any member of the group earned. A hero is a group of one."""
    return max(
        (experience_award(rules, facts) for facts in members), key=lambda earned: earned.xp, default=ExperienceAward()
    )
