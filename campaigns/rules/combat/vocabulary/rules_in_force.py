"""Those of a fighter's rules whose conditions are met at one moment, and the figures that they add up to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from campaigns.rules.combat.modifiers import ScoreModifier
from campaigns.rules.combat.rolls import NEVER, Reroll
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule, Term


@dataclass(frozen=True, slots=True)
class RulesInForce:
    held: Sequence[FighterRule]
    profile: Mapping[str, int]
    # Those of all his rules. Most questions are about a term that none has.
    _terms: set[Term] = field(init=False, compare=False, repr=False, default_factory=set)

    def __post_init__(self) -> None:
        self._terms.update(*[each.terms for each in self.held])

    def giving(self, effect: str, *words: str) -> list[FighterRule]:
        """The rules that have this effect, with any of these words if some are given: `giving("has", "frenzy")`."""
        if len(words) <= 1:
            term = (effect, words[0] if words else "")
            return [each for each in self.held if term in each.terms] if term in self._terms else []
        terms = [(effect, word) for word in words]
        return [each for each in self.held if not each.terms.isdisjoint(terms)]

    def any(self, effect: str, *words: str) -> bool:
        return bool(self.giving(effect, *words))

    def values(self, effect: str, word: str) -> list[int]:
        if (effect, word) not in self._terms:
            return []
        return [getattr(each.rule, effect)[word] for each in self.giving(effect, word)]

    def modifiers_to(self, *figures: str) -> list[ScoreModifier]:
        """What each rule adds to any of these figures."""
        return [(_amount(each.rule.add, figures), each.name) for each in self.giving("add", *figures)]

    def total(self, *figures: str) -> int:
        adding = self.giving("add", *figures)
        return sum(_amount(each.rule.add, figures) for each in adding) if adding else 0

    def modified_figure(self, start: int, *figures: str) -> int:
        """A figure with his own additions, or as the last rule sets it; multiplied; then with his foe's, and `per`."""
        value, foes = start, 0
        for each in sorted(self.giving("add", *figures), key=lambda each: not each.rule.up_to):
            amount = _amount(each.rule.add, figures)
            if each.rule.up_to:
                amount = min(amount, max(0, each.rule.up_to - value))
            if each.rule.down_to:
                amount = max(amount, min(0, each.rule.down_to - value))
            if each.rule.to == "foe" or each.rule.per:
                foes += amount
            else:
                value += amount
        if set_to := self.values("set", figures[0]):
            value = set_to[-1]
        for times in self.values("times", figures[0]):
            value *= times
        return (ceil(value / 2) if self.any("halves", figures[0]) else value) + foes

    def stat(self, stat: str) -> int:
        return max(0, self.modified_figure(self.profile[stat], stat))

    def score_needed(self, roll: str, usually: int = NEVER) -> int:
        return min([usually, *self.values("needs", roll)])

    def save(self, kind: str) -> int:
        return min([NEVER, *self.values("save", kind)])

    def best_save(self, kind: str) -> FighterRule | None:
        return min(self.giving("save", kind), key=lambda each: _amount(each.rule.save, [kind]), default=None)

    def reroll(self, roll: str, *, also_failures: bool = False) -> Reroll:
        """Which rolls he makes again. A rule each way leaves him with neither."""
        failures, successes = also_failures or self.any("reroll", roll), self.any("reroll_successes", roll)
        return Reroll.NOTHING if failures == successes else Reroll.FAILURE if failures else Reroll.SUCCESS

    def psychology_rules(self, special_rule: str) -> list[FighterRule]:
        """The rules that give him frenzy or hatred, unless he is immune."""
        return [] if self.any("immune", "psychology") else self.giving("has", special_rule)


def _amount(amounts: Mapping[Any, int], figures: Sequence[str]) -> int:
    return sum(amounts.get(each, 0) for each in figures)
