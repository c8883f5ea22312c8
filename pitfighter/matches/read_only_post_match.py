"""A team's post-match sequence for drawing a page. It takes no answers, so it can cache what it reads."""

from functools import cached_property
from typing import Any

from campaigns.models import Step
from campaigns.roster import Roster, load_rosters
from pitfighter.matches.procedures.captivity.taking_alive import CaptureAttempts
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.post_match import PostMatchSequence


class ReadOnlyPostMatchSequence(PostMatchSequence):
    def optional_tasks(self) -> list[DiceTask[Any]]:
        return self._optional_tasks

    @cached_property
    def _optional_tasks(self) -> list[DiceTask[Any]]:
        return super().optional_tasks()

    @cached_property
    def roster(self) -> Roster:
        """An injury can depend on the room in an opponent's cages, so their roster comes in the same queries."""
        rules, captors = self.match.rulebook, []
        if self.step == Step.INJURIES:
            teams = [each.team for each in self.opponents if not each.team.is_gang]
            captors = [team for team in teams if team.warband_in(rules).captivity.cage]
        rosters = load_rosters([self.team, *captors], rules, self.match if self.match.is_exhibition else None)
        self.captures = CaptureAttempts(rules, rosters)
        return rosters[self.team.pk]
