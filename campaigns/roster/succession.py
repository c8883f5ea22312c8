"""What follows when a team loses a hero: who takes his place, and who leaves with him."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from campaigns.roster.warrior_card import WarriorCard
from campaigns.rules.career import Fate
from campaigns.rules.post_match.lookup import post_match_rule_of
from campaigns.rules.schema.post_match import UnderstudyRule
from campaigns.rules.succession import GOBLIN, TAKES_OVER, is_first_in_line, may_lead

if TYPE_CHECKING:
    from campaigns.roster.team_roster import Roster


@dataclass(frozen=True)
class TeamSuccession:
    roster: "Roster"

    @cached_property
    def heirs(self) -> list[WarriorCard]:
        """Who could take over, if the team has lost its leader."""
        if self.roster.leader:
            return []
        able = self._usurpers or [card for card in self.roster.cards if may_lead(card.sheet)]
        able = [card for card in able if not card.warrior.captor_id] or able
        return [card for card in able if is_first_in_line(card.sheet)] or able

    @property
    def _usurpers(self) -> list[WarriorCard]:
        """A hired sword who takes over because the last leader was a Goblin, and died."""
        last = max((card for card in self.roster.departed if card.sheet.is_leader), key=_left_in, default=None)
        if not (last and last.warrior.is_dead and GOBLIN in last.sheet.tags):
            return []
        return [card for card in self.roster.hired_swords if TAKES_OVER in card.sheet.unit.traits]

    @property
    def understudies(self) -> list[WarriorCard]:
        """The henchmen who could take over from a lost hero."""
        return [
            card
            for card in self.roster.uncaptured
            if card.warrior.group and post_match_rule_of(card.sheet, UnderstudyRule)
        ]

    @cached_property
    def heroes_to_replace(self) -> list[WarriorCard]:
        """The last of each unit of hero that the team has lost, if a henchman is there to take over."""
        roster = self.roster
        filled = {tag for card in roster.heroes for tag in card.sheet.tags}
        lost = [card for card in roster.departed if card.sheet.unit.hero and card.sheet.unit.slug not in filled]
        last = {card.sheet.unit.slug: card for card in sorted(lost, key=_left_in)}
        vacant = [c for slug, c in last.items() if slug in roster.warband.units and c.warrior.fate != Fate.DISMISSED]
        return vacant if vacant and self.understudies else []

    def why_he_leaves(self, card: WarriorCard) -> str:
        """Whom the team has lost that he does not stay without, in words."""
        unit = card.sheet.unit
        if unit.loyalty == "leaves" and not self.roster.has_warrior_tagged(unit.keeper):
            return "Runs off without its keeper"
        for lost in self.roster.departed if unit.hired else ():
            served_him = card.warrior.hired_in_id < _left_in(lost) and lost.sheet.is_leader
            if served_him and lost.warrior.is_dead and any(skill.grants.hires_as for skill in lost.sheet.skills):
                return f"Leaves on the death of {lost.warrior}"
        return ""


def _left_in(card: WarriorCard) -> int:
    return card.warrior.left_in_id or 0
