"""Leadership tests: whose Ld is used, which rules change the test, and what comes of it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.rolls import RefereeRuling, ScoreLine, roll_and_reroll
from campaigns.rules.dice import TWO_D6, PlainChartRow, Script, roll
from campaigns.rules.fight import MONSTERS, EventKind, FightEvent, FightSide, Nerves, Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.combat import LeadershipRule, TestSlug
from campaigns.rules.words import signed

ROUT: TestSlug = "rout"
# Ticked beside the rules' slugs when he is near enough to use another's Ld.
BORROWS = "borrows-ld"
PSYCHOLOGY = LeadershipRule(exempts=("fear-charged", "fear-charging", "all-alone", "stupidity"))
FRENZY = LeadershipRule(exempts=("fear-charged", "fear-charging", "all-alone"))
MONSTER = LeadershipRule(exempts=("fear-charged", "fear-charging", "all-alone", "rally"))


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
        "Fear, to charge",
        "He wants to charge or intercept a foe who causes fear.",
        "tests for fear, to charge",
        "may charge",
        "stays put, as a failed charge",
    ),
    "all-alone": LeadershipTestKind(
        "All alone",
        "His combat phase ends with two or more foes on him, and no friend standing within 6″.",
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
        "Any other test", "For a spell, a taunt or garlic.", "takes a Leadership test", "passes", "fails"
    ),
}


@dataclass(frozen=True)
class HeldLeadershipRule:
    slug: str
    name: str
    effect: LeadershipRule


@dataclass(frozen=True)
class LeadershipTest:
    """One fighter's test. For a rout test he is the one whose Ld the team uses."""

    slug: str
    who: Combatant
    side: FightSide
    # Everyone on his side, himself included.
    team: Sequence[Combatant]
    ticked: Collection[str] = ()

    @cached_property
    def lender(self) -> Combatant | None:
        """The leader, or a beast's keeper, if he is in a state to lend a better Ld."""
        keepers = (rule.effect.borrows_from for rule in _own_rules(self.who))
        tag = next(filter(None, keepers), "leader")
        for each in self.team:
            is_steady = each.state.stance == Stance.STANDING and Nerves.FLEEING not in each.state.nerves
            if self.slug != ROUT and tag in each.tags and is_steady and each.stat("Ld") > self.who.stat("Ld"):
                return each
        return None

    @property
    def extra_reach(self) -> int:
        """The inches that the lender's skills add to his warband's range."""
        return sum(rule.effect.reach for rule in _own_rules(self.lender)) if self.lender else 0

    @cached_property
    def _possible_rules(self) -> list[HeldLeadershipRule]:
        rules = list(_own_rules(self.who))
        for mate in self.team:
            sharing = ("always", "while-fighting") if mate.state.is_in_play else ("always",)
            rules += [rule for rule in _own_rules(mate) if rule.effect.shared in sharing]
        return list({rule.slug: rule for rule in rules}.values())

    @property
    def questions(self) -> dict[str, str]:
        """What only the players can know and would change this test, by the slug to tick."""
        return {
            rule.slug: effect.if_ticked
            for rule in self._possible_rules
            if (effect := rule.effect).if_ticked and (effect.bonus or self.slug in (*effect.exempts, *effect.rerolls))
        }

    @cached_property
    def _rules(self) -> list[HeldLeadershipRule]:
        return [rule for rule in self._possible_rules if rule.slug in self.ticked or not rule.effect.if_ticked]

    @property
    def exemption(self) -> HeldLeadershipRule | None:
        return next((rule for rule in self._rules if self.slug in rule.effect.exempts), None)

    @property
    def free_pass(self) -> HeldLeadershipRule | None:
        return self.exemption or next((rule for rule in self._rules if rule.effect.passes), None)

    @property
    def reroll(self) -> HeldLeadershipRule | None:
        """A re-roll is final, so only one rule counts: one that is not used up, if he has the choice."""
        rules = (rule for rule in self._rules if self.slug in rule.effect.rerolls)
        return min(rules, key=lambda rule: rule.effect.once, default=None)

    @property
    def _source(self) -> Combatant:
        return self.lender if self.lender and BORROWS in self.ticked else self.who

    @property
    def needed(self) -> int:
        """The most that 2D6 may show."""
        needed = self._source.stat("Ld")
        for rule in sorted(self._rules, key=lambda rule: rule.effect.up_to is None):
            raised = needed + rule.effect.bonus
            needed = max(needed, min(raised, rule.effect.up_to)) if rule.effect.up_to else raised
        return needed

    @property
    def chance(self) -> Fraction:
        throws = list(product(TWO_D6.faces, repeat=TWO_D6.count))
        fails = Fraction(sum(sum(faces) > self.needed for faces in throws), len(throws))
        return Fraction(1) if self.free_pass else 1 - fails ** (2 if self.reroll else 1)

    def ruling(self) -> RefereeRuling:
        if self.slug == ROUT:
            title = f"{self.side.name} take a rout test"
        elif self.slug in FIGHTER_TESTS:
            title = f"{self.who.name} {FIGHTER_TESTS[self.slug].takes}"
        else:
            raise Refusal("Pick which test to take.")
        bonuses = [f"{signed(rule.effect.bonus)} for {rule.name}" for rule in self._rules if rule.effect.bonus]
        why = ", ".join([f"{self._source.name} has Ld {self._source.stat('Ld')}", *bonuses])
        lines = [ScoreLine("To pass, on 2D6", f"{self.needed} or less", why)]
        lines += [ScoreLine("If it fails", "Roll again", self.reroll.name)] if self.reroll else []
        return RefereeRuling(title, self._script, [("Leadership", lines)], chances=lambda: {"Passes": self.chance})

    def _script(self) -> Script[list[FightEvent]]:
        subject = self.side.name if self.slug == ROUT else self.who.name
        if rule := self.free_pass:
            return self._events(f"No roll is needed for {subject} ({rule.name}).", rule, passed=True)
        needed, totals = self.needed, []
        rows = [PlainChartRow((2, min(needed, 12)), "Passed"), PlainChartRow((max(needed, 1) + 1, 12), "Failed")]
        chart = [row for row in rows if row.rolls[0] <= row.rolls[1]]
        for name, prompt in roll_and_reroll("leadership", "Leadership test", reroll=bool(self.reroll)):
            totals.append((yield from roll(name, f"{prompt}: {needed} or less", TWO_D6, chart)))
            if totals[-1] <= needed:
                break
        used = self.reroll if len(totals) > 1 else None
        dice = f"{totals[0]}, then {totals[1]} ({used.name})," if used else totals[0]
        title = "Rout test" if self.slug == ROUT else f"{subject} {FIGHTER_TESTS[self.slug].takes}"
        return self._events(f"{title}: {dice} against Ld {needed}.", used, passed=totals[-1] <= needed)

    def _events(self, dice: str, used: HeldLeadershipRule | None, *, passed: bool) -> list[FightEvent]:
        slug = self.who.state.slug
        events = [FightEvent(EventKind.REMARK, words=dice)]
        events += [FightEvent(EventKind.SPENDS, slug, used.slug)] if used and used.effect.once else []
        if self.slug == ROUT:
            return [*events, FightEvent(EventKind.HOLDS if passed else EventKind.YIELDS, self.side.slug)]
        kind = FIGHTER_TESTS[self.slug]
        events.append(FightEvent(EventKind.REMARK, words=f"{self.who.name} {kind.passed if passed else kind.failed}."))
        if nerves := kind.ends if passed else kind.leaves:
            events.append(FightEvent(EventKind.STEADIES if passed else EventKind.FAILS_TEST, slug, nerves))
        return events


def _own_rules(fighter: Combatant) -> Iterator[HeldLeadershipRule]:
    """Those of his rules that bear on Leadership, less any that he has used up."""
    state = fighter.state
    if state.side == MONSTERS:
        yield HeldLeadershipRule(MONSTERS, "A monster", MONSTER)
    for rule in fighter.combat_rules:
        effect = PSYCHOLOGY if rule.ignores_psychology else rule.leadership
        if rule.frenzy and (rule.flares or not state.has_been_down):
            if not rule.optional:
                effect = FRENZY
            elif rule in fighter.optional_rules:
                effect = FRENZY.model_copy(update={"if_ticked": f"In a frenzy ({rule.name})"})
        if effect and rule.slug not in state.spent and effect.needs in (None, *fighter.tags):
            yield HeldLeadershipRule(rule.slug, rule.name, effect)
