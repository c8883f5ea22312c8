"""What is known before a fight. Whatever is left out is rolled afresh for each one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from campaigns.rules.arena import Arena
from campaigns.rules.career import EffectKind, WarriorSheet, new_sheet
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.combatant_builders import warrior_combatant
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.dice import Script
from campaigns.rules.fight_sides import FighterState
from campaigns.rules.injuries import OLD_BATTLE_WOUND
from campaigns.rules.pre_fight import ROLLS, roll_before_the_fight
from campaigns.rules.roster_import.imported_roster import ImportedRoster
from campaigns.rules.scenarios import RolledScenario
from campaigns.rules.schema import Item, PreFightRoll
from campaigns.rules.trading import free_items

MOST_ON_A_D3 = 3


@dataclass(frozen=True)
class ExtraFighters:
    """Those whom a warrior can bring for one fight, such as a Deathspeaker's Zombies."""

    # How many of them come.
    roll: Callable[[], Script[int]]
    warriors: Sequence["MatchupWarrior"]


@dataclass(frozen=True)
class MatchupWarrior:
    """One who is fit to fight. His slug, which is unique in the match, and his name are his combatant's."""

    combatant: Combatant
    # These decide whether he is picked, so one who is already in the line-up needs none of them.
    xp: int = 0
    keeper: str = ""
    old_wounds: int = 0
    extras: Sequence[ExtraFighters] = ()

    @classmethod
    def from_sheet(
        cls,
        slug: str,
        sheet: WarriorSheet,
        gear: Mapping[str, Item],
        book: CombatBook,
        *,
        lost_heirloom: bool = False,
        team: str = "",
    ) -> Self:
        """`team` is his team's name, by which another may hate him."""
        rolls = [each for each in sheet.warband.pre_fight.rolls.values() if each.brings and each.slug in sheet.labels]
        tags = sheet.tags.union(ROLLS + each.slug for each in rolls)
        combatant = _combatant(slug, sheet, tags, gear, book, lost_heirloom=lost_heirloom, team=team)
        extras = [_extra_fighters(slug, sheet, each, book, team) for each in rolls]
        return cls(combatant, sheet.xp, sheet.unit.keeper or "", sheet.injury_count(OLD_BATTLE_WOUND), extras)


def _combatant(
    slug: str,
    sheet: WarriorSheet,
    tags: frozenset[str],
    gear: Mapping[str, Item],
    book: CombatBook,
    *,
    lost_heirloom: bool = False,
    team: str,
) -> Combatant:
    profile, hired = sheet.profile, sheet.unit.hired and "leader" not in tags
    state = FighterState(slug, sheet.name, "", max(1, profile["W"]), profile["Ld"], tags, hired=hired)
    combatant = warrior_combatant(state, sheet, gear, book, lost_heirloom=lost_heirloom, team=team)
    state.most_wounds = max(1, combatant.stat("W"))
    return with_unlisted_rules_noted(combatant, sheet)


def _extra_fighters(slug: str, bringer: WarriorSheet, rule: PreFightRoll, book: CombatBook, team: str) -> ExtraFighters:
    """As in a match, they are picked only beside whoever brought them."""
    assert rule.brings
    warband, warriors = bringer.warband, []
    unit = warband.units[rule.brings]
    for number in range(1, MOST_ON_A_D3 + rule.plus + 1):
        key, sheet = f"{slug}-{rule.slug}-{number}", new_sheet(bringer.rules, warband, unit, f"{unit.name} {number}")
        gear = {f"{key}-{piece.item.slug}": piece.item for piece in free_items(sheet)}
        combatant = _combatant(key, sheet, sheet.tags, gear, book, team=team)
        warriors.append(MatchupWarrior(combatant, keeper=ROLLS + rule.slug))
    return ExtraFighters(partial(roll_before_the_fight, warband, rule, bringer.name, bringer.profile["Ld"]), warriors)


def with_unlisted_rules_noted(combatant: Combatant, sheet: WarriorSheet) -> Combatant:
    """Adds to his unapplied rules what a player would read off his card."""
    unit = sheet.unit
    unlisted = [(each.text, "It is on no list.") for each in sheet.effects_of(EffectKind.TRAIT, EffectKind.SCAR)]
    unlisted += [(unit.name, f"Its {stat} is a fixed figure, and not {dice}.") for stat, dice in unit.written.items()]
    return replace(combatant, unapplied=[*combatant.unapplied, *unlisted])


@dataclass(frozen=True)
class MatchupTeam:
    slug: str
    name: str
    # The strongest are picked, so to fix the line-up, give only those who are in it.
    warriors: Sequence[MatchupWarrior]

    @classmethod
    def from_sheets(
        cls, slug: str, name: str, armed: Iterable[tuple[WarriorSheet, Iterable[Item]]], book: CombatBook
    ) -> Self:
        """For a roster that is stored nowhere. Warriors and their gear get slugs from their places in it."""
        warriors = []
        for number, (sheet, items) in enumerate(armed, 1):
            gear = {f"{slug}-{number}-{place}": item for place, item in enumerate(items, 1)}
            warriors.append(MatchupWarrior.from_sheet(f"{slug}-{number}", sheet, gear, book, team=name))
        return cls(slug, name, warriors)

    @classmethod
    def from_import(cls, slug: str, roster: ImportedRoster, book: CombatBook) -> Self:
        armed = [
            (sheet, [piece.item for piece in member.gear])
            for group, _ in roster.living_groups
            for member in group.members
            if not (sheet := roster.sheet(group, member)).matches_to_miss and not sheet.effects_of(EffectKind.GONE)
        ]
        return cls.from_sheets(slug, roster.name, armed, book)


@dataclass(frozen=True)
class Matchup:
    # Its rulebook gives the house rules and the charts.
    book: CombatBook
    teams: Sequence[MatchupTeam]
    arena: Arena = field(default_factory=Arena)
    scenario: RolledScenario | None = None
    # A gate for each team, in the order of `teams`.
    gates: Sequence[str] = ()
    # The teams' slugs, in the order of their turns.
    order: Sequence[str] = ()
    # For a scenario that has any.
    monsters: Sequence[Combatant] = ()
