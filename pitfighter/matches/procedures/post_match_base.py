"""What every kind of task after a match starts from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Action, CareerEntry, Entrant, Fighter
from campaigns.roster import Roster, WarriorCard
from campaigns.rules.career import Effect
from campaigns.rules.exploration.locations import TEAM
from campaigns.services import careers


@dataclass(frozen=True)
class BasePostMatchTasks:
    """One team's part in a match, its roster as it now stands, and its fighters, with the reserves."""

    entrant: Entrant
    roster: Roster
    fighters: Sequence[Fighter]

    @cached_property
    def cards_of_those_who_fought(self) -> dict[Fighter, WarriorCard]:
        return {each: self.roster.card(each.warrior_id) for each in self.fighters if each.competed}

    @property
    def team_career_entries(self) -> list[CareerEntry]:
        """What has happened to the team as a whole in this match."""
        return [each for each in self.roster.career_entries if each.match_id == self.entrant.match_id]

    def has_entry_from(self, task: str) -> bool:
        return any(each.task == task for each in self.team_career_entries)

    def fighter_of(self, card: WarriorCard) -> Fighter | None:
        return next((each for each in self.fighters if each.warrior_id == card.warrior.pk), None)

    def is_unhurt(self, card: WarriorCard) -> bool:
        """Whether he was there for the match, was not taken out, and is fit now."""
        fighter = self.fighter_of(card)
        return card.is_fit and fighter is not None and not fighter.out

    def was_with_the_team(self, card: WarriorCard) -> bool:
        return card.warrior.hired_in_id < (self.entrant.match.ended_in_id or 0)

    def record_effects(self, action: Action, effects_by_key: Mapping[str, Sequence[Effect]]) -> None:
        """The `apply` of a task whose effects are keyed by a warrior's slug, or by TEAM."""
        warriors = {card.warrior.slug: card.warrior for card in self.roster.all_cards}
        for key, effects in effects_by_key.items():
            careers.record(action, self.roster.team if key == TEAM else warriors[key], effects)
