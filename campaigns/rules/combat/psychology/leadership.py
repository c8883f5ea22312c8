"""Leadership tests: whose Ld is used, which rules change the test, and what comes of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import prod

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits.wounding import rules_affecting_fighter
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.psychology.figures import PSYCHOLOGY
from campaigns.rules.combat.rolls import roll_and_reroll_prompts, titled_script, total_chances
from campaigns.rules.combat.score_breakdown import RefereeRuling, ScoreLine
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.combat.vocabulary.rules_in_force import RulesInForce
from campaigns.rules.dice import TWO_D6, Dice, PlainChartRow, Script, roll
from campaigns.rules.fight_events import EventKind, FightEvent, Nerves, Stance
from campaigns.rules.fight_sides import MONSTERS, FightSide
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.combat import CombatRule
from campaigns.rules.words import signed

ROUT = "rout"
# Ticked beside the rules' slugs when he is near enough to use another's Ld.
BORROWS = "borrows-ld"
FEAR_TESTS = ("fear-charged", "fear-charging")
# The tests that each of these spares him. Whoever causes fear never tests for it.
SPARED = {
    ("has", "fear"): FEAR_TESTS,
    ("has", "frenzy"): (*FEAR_TESTS, "all-alone", "stupidity"),
    ("immune", "psychology"): (*FEAR_TESTS, "all-alone", "stupidity"),
}
LOWEST_TWO_OF_THREE = Dice(3, dropped=1)
A_MONSTER = FighterRule.of(MONSTERS, "A monster", CombatRule(passes=("fear", "all-alone", "rally")))


def rules_in_a_charge(who: Combatant, foe: Combatant | None, *, charging: bool) -> RulesInForce:
    """His rules as he charges this foe, or is charged by him."""
    if not foe:
        own = who.rules_that_hold(who.items, {"charging"} if charging else set())
        return RulesInForce(rules_affecting_fighter(own, ()), who.profile)
    his, theirs = ({"charging"}, {"charged"}) if charging else ({"charged"}, {"charging"})
    held = rules_affecting_fighter(
        who.rules_that_hold(who.items, his, foe.tags), foe.rules_that_hold(foe.items, theirs, who.tags)
    )
    return RulesInForce(held, who.profile)


@dataclass(frozen=True)
class LeadershipTestKind:
    label: str
    when: str
    # These finish a sentence that starts with his name.
    takes: str
    passed: str
    failed: str
    leaves: Nerves | None = None
    ends: Nerves | None = None


FIGHTER_TESTS: dict[str, LeadershipTestKind] = {
    "fear-charged": LeadershipTestKind(
        "Fear, when charged",
        "A foe who causes fear has charged him.",
        "tests for fear",
        "fights as usual",
        "hits only on 6s this round",
        leaves=Nerves.AFRAID,
    ),
    "fear-charging": LeadershipTestKind(
        "Fear, before charging",
        "He wants to charge or intercept a foe who causes fear.",
        "tests for fear before charging",
        "may charge",
        "stays put, as a failed charge",
        leaves=Nerves.DAUNTED,
    ),
    "all-alone": LeadershipTestKind(
        "All alone",
        "His combat phase ends with two or more foes on him, "
        f"and no friend standing within {PSYCHOLOGY.company_within}″.",
        "tests for being all alone",
        "fights on",
        "takes one hit from each foe, then flees 2D6″",
        leaves=Nerves.FLEEING,
    ),
    "stupidity": LeadershipTestKind(
        "Stupidity",
        "He is stupid, and his turn is beginning.",
        "tests for stupidity",
        "acts as usual",
        "makes no attacks and casts no spells until the next test",
        leaves=Nerves.STUPID,
        ends=Nerves.STUPID,
    ),
    "rally": LeadershipTestKind(
        "Rally",
        "He is fleeing as his turn begins, and the nearest model is not a foe on its feet.",
        "tries to rally",
        "rallies, and neither moves nor shoots this turn",
        "flees another 2D6″",
        leaves=Nerves.FLEEING,
        ends=Nerves.FLEEING,
    ),
    "other": LeadershipTestKind(
        "Any other test", "For a rule that the referee does not roll for.", "takes a Leadership test", "passes", "fails"
    ),
}


@dataclass(frozen=True)
class LeadershipTest:
    """One fighter's test. For a rout test he is the one whose Ld the team uses."""

    slug: str
    who: Combatant
    side: FightSide
    # Everyone on his side, himself included.
    team: Sequence[Combatant]
    ticked: Collection[str] = ()
    # Whom he fears, if that is known.
    foe: Combatant | None = None

    @classmethod
    def of(cls, slug: str, who: Combatant, foe: Combatant | None = None) -> "LeadershipTest":
        """A fighter's own test, with the team and the ticks that he has."""
        return cls(slug, who, FightSide(who.state.side, "", []), who.team, who.ticked, foe)

    @cached_property
    def leadership_lender(self) -> Combatant | None:
        """The leader, or a beast's keeper, if he is in a state to lend a better Ld."""
        keepers = (each.rule.borrows_ld for each in self._rules.held)
        tag = next(filter(None, keepers), "leader")
        for each in self.team:
            is_steady = each.state.stance == Stance.STANDING and Nerves.FLEEING not in each.state.nerves
            if self.slug != ROUT and tag in each.tags and is_steady and each.stat("Ld") > self.who.stat("Ld"):
                return each
        return None

    @property
    def extra_leader_range(self) -> int:
        """The inches that the lender's skills add to his warband's range."""
        return self.leadership_lender.rules_without_foe().total("leader-range") if self.leadership_lender else 0

    @property
    def _names(self) -> list[str]:
        """The words by which a rule can name this test."""
        return [self.slug, "leadership", "fear"] if self.slug in FEAR_TESTS else [self.slug, "leadership"]

    @cached_property
    def _tester(self) -> Combatant:
        who = self.who.with_team(self.team).with_ticks(self.ticked)
        return replace(who, combat_rules=[A_MONSTER, *who.combat_rules]) if who.state.side == MONSTERS else who

    @cached_property
    def _rules(self) -> RulesInForce:
        return rules_in_a_charge(self._tester, self.foe, charging=self.slug == "fear-charging")

    def _spares_him(self, held: FighterRule) -> bool:
        named = any(name in held.rule.passes for name in self._names)
        return named or any(term in held.terms and self.slug in tests for term, tests in SPARED.items())

    def _bears_on_it(self, held: FighterRule) -> bool:
        terms = [
            ("add", "Ld"),
            ("reroll", "any"),
            ("passes", "any"),
            *((effect, name) for effect in ("add", "reroll") for name in self._names),
        ]
        return self._spares_him(held) or not held.terms.isdisjoint(terms)

    @property
    def questions(self) -> dict[str, str]:
        """What only the players can know and would change this test, by the slug to tick."""
        return {
            each.slug: f"In a frenzy ({each.name})" if "frenzy" in each.rule.has else each.question
            for each in self._tester.tickable_rules
            if not each.on and self._bears_on_it(each)
        }

    @property
    def near_leader_question(self) -> dict[str, str]:
        """The same for whether he is near enough to use a better Ld."""
        if not self.leadership_lender or self.who.state.side == MONSTERS:
            return {}
        inches, needed = self.who.leader_range + self.extra_leader_range, replace(self, ticked=[BORROWS]).needed
        return {BORROWS: f"Within {inches}″ of {self.leadership_lender.name}, so needs {needed} or less"}

    @property
    def is_owed(self) -> bool:
        """Whether he has yet to take it in this turn, and is not exempt."""
        return not (self.who.has_done_this_turn(f"test:{self.slug}") or self.exemption)

    @property
    def exemption(self) -> FighterRule | None:
        """A free pass that is never used up, so that he is not asked to test at all."""
        return self.free_pass if self.free_pass and not self.free_pass.rule.once else None

    @property
    def free_pass(self) -> FighterRule | None:
        return _not_used_up(list(filter(self._spares_him, self._rules.held)))

    @property
    def reroll(self) -> FighterRule | None:
        """A re-roll is final, so only one rule counts."""
        rules = self._rules.giving("reroll", *self._names, "any")
        return _not_used_up(sorted(rules, key=lambda each: -each.rule.add.get("second-try", 0)))

    @property
    def failure_to_pass_rule(self) -> FighterRule | None:
        """What turns the test into a pass, if it fails in the end."""
        return next(iter(self._rules.giving("passes", "any")), None)

    @property
    def is_cold_blooded(self) -> bool:
        return self.slug not in ("rally", "other") and self._rules.any("has", "cold-blooded")

    @property
    def dice(self) -> Dice:
        return LOWEST_TWO_OF_THREE if self.is_cold_blooded else TWO_D6

    @property
    def dice_in_words(self) -> str:
        return "the lowest two of 3D6" if self.is_cold_blooded else "2D6"

    @property
    def _source(self) -> Combatant:
        return self.leadership_lender if self.leadership_lender and BORROWS in self.ticked else self._tester

    @property
    def needed(self) -> int:
        """The most that the dice may come to."""
        return self._rules.modified_figure(self._source.stat("Ld"), *self._names)

    @property
    def _tries(self) -> list[int]:
        """What the roll needs, and then any re-roll."""
        needed, again = self.needed, self.reroll
        return [needed, needed + again.rule.add.get("second-try", 0)] if again else [needed]

    @property
    def chance(self) -> Fraction:
        chances = total_chances(self.dice).items()
        fails = prod(sum(chance for total, chance in chances if total > needed) for needed in self._tries)
        return Fraction(1) if self.free_pass or self.failure_to_pass_rule else Fraction(1 - fails)

    def ruling(self) -> RefereeRuling:
        if self.slug == ROUT:
            title = f"{self.side.name} take a rout test"
        elif self.slug in FIGHTER_TESTS:
            title = f"{self.who.name} {FIGHTER_TESTS[self.slug].takes}"
        else:
            raise Refusal("Pick which test to take.")
        bonuses = [f"{signed(amount)} for {name}" for amount, name in self._rules.modifiers_to(*self._names)]
        why = ", ".join([f"{self._source.name} has Ld {self._source.stat('Ld')}", *bonuses])
        lines = [ScoreLine(f"To pass, on {self.dice_in_words}", f"{self.needed} or less", why)]
        if self.reroll:
            lines.append(ScoreLine("If it fails", "Roll again", self.reroll.name))
        return RefereeRuling(title, self._script, [("Leadership", lines)], chances=lambda: {"Passes": self.chance})

    def _script(self) -> Script[list[FightEvent]]:
        return (yield from self.roll())[1]

    def roll(self) -> Script[tuple[bool, list[FightEvent]]]:
        """Whether he passes, and what comes of it."""
        subject = self.side.name if self.slug == ROUT else self.who.name
        if rule := self.free_pass:
            return True, self._events(f"No roll is needed for {subject} ({rule.name}).", rule, passed=True)
        totals, rolls = [], roll_and_reroll_prompts("leadership", "Leadership", reroll=bool(self.reroll))
        how = f" on {self.dice_in_words}" if self.is_cold_blooded else ""
        for (name, prompt), needed in zip(rolls, self._tries, strict=True):
            totals.append((yield from roll(name, f"{prompt}: {needed} or less{how}", self.dice, _chart(needed))))
            if passed := totals[-1] <= needed:
                break
        used = self.reroll if len(totals) > 1 else None
        dice = f"{totals[0]}, then {totals[1]} ({used.name})," if used else totals[0]
        title = "Rout test" if self.slug == ROUT else f"{subject} {FIGHTER_TESTS[self.slug].takes}"
        words = f"{title}: {dice} against Ld {needed}."
        if not passed and (rule := self.failure_to_pass_rule):
            events = self._events(f"{words} {rule.name} makes it a pass.", used, passed=True)
            return True, [*events, self.who.spend(rule)] if rule.rule.once else events
        return passed, self._events(words, used, passed=passed)

    def _events(self, dice: str, used: FighterRule | None, *, passed: bool) -> list[FightEvent]:
        slug = self.who.state.slug
        events = [FightEvent(EventKind.REMARK, words=dice)]
        spent = [*filter(None, [used]), *self._rules.giving("add", "Ld", *self._names)]
        events += [self.who.spend(each) for each in spent if each.rule.once]
        if self.slug == ROUT:
            return [*events, FightEvent(EventKind.HOLDS if passed else EventKind.YIELDS, self.side.slug)]
        kind = FIGHTER_TESTS[self.slug]
        events.append(self.who.done_this_turn_event(f"test:{self.slug}"))
        events.append(FightEvent(EventKind.REMARK, words=f"{self.who.name} {kind.passed if passed else kind.failed}."))
        if nerves := kind.ends if passed else kind.leaves:
            events.append(FightEvent(EventKind.STEADIES if passed else EventKind.FAILS_TEST, slug, nerves))
        return events


def _chart(needed: int) -> list[PlainChartRow]:
    rows = [PlainChartRow((2, min(needed, 12)), "Passed"), PlainChartRow((max(needed, 1) + 1, 12), "Failed")]
    return [row for row in rows if row.rolls[0] <= row.rolls[1]]


def _not_used_up(rules: Sequence[FighterRule]) -> FighterRule | None:
    """The first that using does not use up, if he has the choice."""
    return min(rules, key=lambda each: bool(each.rule.once), default=None)


def take_test(test: LeadershipTest, pending: PendingEvents) -> Script[bool]:
    title = f"{test.who.name} {FIGHTER_TESTS[test.slug].takes}"
    passed, events = yield from titled_script(title, f"{test.slug}:{test.who.state.slug}", test.roll())
    pending.add(events)
    return passed
