"""The test of a characteristic that a spell or a triggered rule calls for."""

from dataclasses import dataclass, replace
from fractions import Fraction

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits import explanations
from campaigns.rules.combat.initiative import InitiativeTest
from campaigns.rules.combat.modifiers import NO_MODIFIERS
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.psychology.leadership import BORROWS, LeadershipTest
from campaigns.rules.combat.rolls import outcome_chances
from campaigns.rules.combat.score_breakdown import ScoreLine
from campaigns.rules.dice import Script, ask_yes_or_no, highest_passing_roll


@dataclass(frozen=True)
class CharacteristicTest:
    """Leadership is tested on 2D6. Any other is on a D6, where a 6 fails."""

    who: Combatant
    stat: str
    # If given, the test is on one D6 with this added, whatever the characteristic.
    d6_plus: int = 0

    @property
    def _test(self) -> LeadershipTest | InitiativeTest:
        if self.stat == "Ld" and not self.d6_plus:
            return LeadershipTest.of("other", self.who)
        if self.stat == "I" and not self.d6_plus:
            return InitiativeTest.for_warrior(self.who, NO_MODIFIERS)
        figure, why = self.who.stat(self.stat), explanations.stat_text(self.who.rules_without_foe(), self.stat)
        if self.d6_plus:
            return InitiativeTest(min(6, figure - self.d6_plus), rerolls=False, why=f"{why}, less {self.d6_plus}")
        return InitiativeTest(highest_passing_roll(figure), rerolls=False, why=why)

    @property
    def chance(self) -> Fraction:
        """On his own Ld."""
        test = self._test
        return test.chance if isinstance(test, LeadershipTest) else outcome_chances(test.roll).get(True, Fraction())

    def score_line(self, label: str) -> ScoreLine:
        test = self._test
        if isinstance(test, InitiativeTest):
            return test.score_line(label)
        if test.free_pass:
            return ScoreLine(label, "Always", test.free_pass.name)
        why = ["His Ld, on 2D6"]
        if test.reroll:
            why.append(f"Re-rolled for {test.reroll.name}")
        return ScoreLine(label, f"{test.needed} or less", ". ".join([*why, *test.near_leader_question.values()]))

    def roll(self, pending: PendingEvents) -> Script[bool]:
        test, who = self._test, self.who
        if isinstance(test, InitiativeTest):
            return (yield from test.roll(f"{who.name}'s test of {self.stat}"))
        if (
            (lender := test.leadership_lender)
            and test.near_leader_question
            and not (test.free_pass or BORROWS in test.ticked)
        ):
            question = f"Is {who.name} within {who.leader_range + test.extra_leader_range}″ of {lender.name}?"
            if (yield from ask_yes_or_no("near-leader", question)):
                test = replace(test, ticked={*test.ticked, BORROWS})
        passed, events = yield from test.roll()
        pending.add(events)
        return passed
