"""A charge: how far it reaches, and the tests and rules that can stop it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.modifiers import ScoreModifier, modifiers_text
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.psychology.fear import fear_chances, fear_line, fear_test
from campaigns.rules.combat.psychology.leadership import LeadershipTest, rules_in_a_charge, take_test
from campaigns.rules.combat.rolls import roll_die
from campaigns.rules.combat.score_breakdown import RefereeRuling, ScoreLine
from campaigns.rules.combat.triggers.score_lines import trigger_lines
from campaigns.rules.combat.triggers.triggered_rules import TriggeredRules, play_triggered, rules_set_off
from campaigns.rules.combat.vocabulary.rules_in_force import RulesInForce
from campaigns.rules.dice import Option, Script, choose
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.refusal import Refusal

USUAL_PACE = 2


@dataclass(frozen=True)
class ChargeReach:
    inches: int
    # The sides of each die that adds to it, or if negative, that takes from it.
    dice: tuple[ScoreModifier, ...] = ()

    @classmethod
    def from_rules(cls, rules: RulesInForce) -> Self:
        inches = max(0, rules.stat("M") * charge_multiplier(rules) + rules.total("charge"))
        return cls(inches // 2 if rules.any("halves", "move") else inches, tuple(rules.modifiers_to("charge-die")))

    def roll(self) -> Script[int]:
        inches = self.inches
        for place, (sides, name) in enumerate(self.dice):
            prompt = f"{name}: inches {'more' if sides > 0 else 'less'}"
            face = yield from roll_die(f"charge-die:{place}", prompt, lambda face: f"{face}″", abs(sides) or 1)
            if sides:
                inches += face if sides > 0 else -face
        return max(0, inches)

    def __str__(self) -> str:
        counts = Counter(sides for sides, _ in self.dice if sides)
        dice = "".join(f"{'+' if n > 0 else '−'}{count if count > 1 else ''}D{abs(n)}" for n, count in counts.items())
        return f"{self.inches}{dice}″".removeprefix("0+")


def charge_multiplier(rules: RulesInForce) -> int:
    """How many times his M he charges."""
    return max(rules.values("times", "charge"), default=USUAL_PACE)


def movement_in_words(who: Combatant) -> str:
    """For his card, such as "Charges 8″, never runs"."""
    rules = rules_in_a_charge(who, None, charging=True)
    if rules.any("cannot", "move"):
        return "Cannot move"
    verb = "Must charge" if rules.psychology_rules("frenzy") or rules.any("has", "must-charge") else "Charges"
    words = "Cannot charge" if rules.any("cannot", "charge") else f"{verb} {ChargeReach.from_rules(rules)}"
    if rules.any("cannot", "run"):
        words += ", never runs"
    if rules.any("halves", "move"):
        words += ", moves at half rate"
    return words


@dataclass(frozen=True)
class Charge:
    charger: Combatant
    target: Combatant
    # How far it is, if the players have said.
    inches: int | None = None

    @cached_property
    def rules(self) -> RulesInForce:
        return rules_in_a_charge(self.charger, self.target, charging=True)

    @property
    def reach(self) -> ChargeReach:
        return ChargeReach.from_rules(self.rules)

    @cached_property
    def test_to_charge(self) -> LeadershipTest | None:
        return fear_test("fear-charging", self.charger, self.target)

    @cached_property
    def test_when_charged(self) -> LeadershipTest | None:
        return fear_test("fear-charged", self.target, self.charger)

    @property
    def fear_tests(self) -> list[LeadershipTest]:
        return [each for each in (self.test_to_charge, self.test_when_charged) if each]

    @cached_property
    def rules_set_off(self) -> list[TriggeredRules]:
        """A test that he must pass first, and what the foe does about it, such as throwing flash powder."""
        can_act = self.target.state.stance == Stance.STANDING
        triggered = rules_set_off(self.target, "charge", [self.charger], facts={"charged"})
        own = rules_set_off(self.charger, "charging", [self.target], facts={"charging"})
        return own + [each for each in triggered if can_act or not each.rules[0].rule.tick]

    def check(self) -> None:
        charger = self.charger
        charger.require_standing("charge")
        charger.require_nerves_allow("charge")
        if charger.state.just_stood_up:
            raise Refusal(f"{charger.name} has only just stood up, and cannot charge.")
        if charger.is_netted:
            raise Refusal(f"{charger.name} is netted, and cannot charge.")
        if bans := self.rules.giving("cannot", "charge", "move"):
            raise Refusal(f"{charger.name} cannot charge {self.target.name} ({bans[0].name}).")

    def play(self, pending: PendingEvents, *, is_measured: bool = True) -> Script[bool]:
        """Whether he gets there. Unless it `is_measured`, the distance is taken to be no obstacle."""
        charger, target = self.charger, self.target
        if self.test_to_charge and not (yield from take_test(self.test_to_charge, pending)):
            return False
        if self.rules_set_off:
            yield from play_triggered(self.rules_set_off, pending)
            try:
                Charge(pending.updated(charger), pending.updated(target)).check()
            except Refusal:
                pending.remark(f"{charger.name}'s charge fails.")
                return False
        if is_measured and not (yield from self._reaches()):
            pending.remark(f"{charger.name}'s charge falls short of {target.name}.")
            return False
        words = f"{charger.name} charges {target.name}." if is_measured else ""
        pending.add([FightEvent(EventKind.CHARGES, charger.state.slug, target.state.slug, words)])
        if self.test_when_charged:
            yield from take_test(self.test_when_charged, pending)
        return True

    def _reaches(self) -> Script[bool]:
        reach = yield from self.reach.roll()
        if self.inches is not None or not self.reach.dice:
            return reach >= (self.inches or 0)
        options = [Option("yes", "It is in reach"), Option("no", "It is too far")]
        return (yield from choose("reach", f"Is {self.target.name} within {reach}″?", options)) == "yes"

    @property
    def test_and_rule_lines(self) -> list[ScoreLine]:
        return [
            *map(fear_line, self.fear_tests),
            *(line for each in self.rules_set_off for line in trigger_lines(each)),
        ]

    def ruling(self) -> RefereeRuling:
        self.check()
        charger, target, rules = self.charger, self.target, self.rules

        def script() -> Script[list[FightEvent]]:
            pending = PendingEvents([charger, target])
            yield from self.play(pending)
            return [*pending.events, *charger.events_settling_ticks(), *target.events_settling_ticks()]

        sources = (each.name for each in (*rules.giving("times", "charge"), *rules.giving("add", "charge-die")))
        halved = (f"halved by {each.name}" for each in rules.giving("halves", "move")[:1])
        why = modifiers_text(
            f"{charge_multiplier(rules)} × M{rules.stat('M')}",
            rules.modifiers_to("charge"),
            *dict.fromkeys(sources),
            *halved,
        )
        lines = [ScoreLine("Reach", str(self.reach), why), *self.test_and_rule_lines]
        title, notes = f"{charger.name} charges {target.name}", charger.notes + target.notes
        return RefereeRuling(title, script, [("The charge", lines)], notes, lambda: fear_chances(self.fear_tests))
