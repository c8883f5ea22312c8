"""The Initiative test."""

from dataclasses import dataclass

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits import explanations
from campaigns.rules.combat.modifiers import BY_HAND, ManualModifiers, modifiers_text, total_of_modifiers
from campaigns.rules.combat.rolls import roll_and_reroll_prompts, roll_die
from campaigns.rules.combat.score_breakdown import ScoreLine
from campaigns.rules.dice import Script, highest_passing_roll

DIVE, CLIMBS = "dive", ("up", "down")


@dataclass(frozen=True)
class InitiativeTest:
    """A D6 of `most` or less passes. A 6 always fails."""

    most: int
    rerolls: bool
    why: str
    is_certain: bool = False

    @classmethod
    def for_warrior(cls, warrior: Combatant, manual: ManualModifiers, feat: str = "") -> "InitiativeTest":
        rules = warrior.rules_without_foe()
        # The words by which a rule can name this test.
        names = ["initiative"]
        if feat in (*CLIMBS, DIVE):
            names.append(DIVE if feat == DIVE else "climb")
        bonuses, helps = [*rules.modifiers_to(*names), (manual.initiative, BY_HAND)], rules.giving("reroll", *names)
        again = (f"a failure re-rolled for {each.name}" for each in helps[:1])
        why = modifiers_text(explanations.stat_text(rules, "I"), bonuses, *again)
        if certain := rules.giving("passes", *names):
            return cls(6, rerolls=False, why=certain[0].name, is_certain=True)
        return cls(highest_passing_roll(rules.stat("I") + total_of_modifiers(bonuses)), bool(helps), why)

    @property
    def passing_rolls_text(self) -> str:
        return f"1–{self.most}" if self.most > 1 else "1" if self.most == 1 else "No"

    def score_line(self, label: str = "Initiative test") -> ScoreLine:
        return ScoreLine(label, self.passing_rolls_text, self.why)

    def roll(self, label: str = "Initiative test") -> Script[bool]:
        for name, words in roll_and_reroll_prompts("initiative", label, reroll=self.rerolls):
            prompt = f"{words}: {self.passing_rolls_text}"
            if (yield from roll_die(name, prompt, self._meaning, has_reroll=self.rerolls)) <= self.most:
                return True
        return False

    def _meaning(self, face: int) -> str:
        return "Passed" if face <= self.most else "Failed"
