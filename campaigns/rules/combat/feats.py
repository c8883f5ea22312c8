"""Initiative tests on walls and over pits, the falls that follow, and picking a weapon up."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from campaigns.rules.arena import OBSTACLES, WALL
from campaigns.rules.combat.attack_sequence import AttackChances, AttackSequence, BlowScores, WoundTally
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.data import ANIMAL, COMBAT, DIVING_CHARGE
from campaigns.rules.combat.modifiers import BY_HAND, NO_MODIFIERS, ManualModifiers, explain, total
from campaigns.rules.combat.rolls import ALWAYS, RefereeRuling, ScoreLine, outcome_chances, roll_and_reroll, roll_die
from campaigns.rules.combat.throwing import NET
from campaigns.rules.combat.wounding import IncomingHit, build_target, harm_events, scores_against
from campaigns.rules.data_files import WORDING
from campaigns.rules.dice import Script
from campaigns.rules.fight import EventKind, FightEvent, Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, lower_first

FEATS: dict[str, str] = WORDING["feats"]
SUCCESSES: dict[str, str] = WORDING["feat_successes"]
DIVE = "dive"
CLIMBS, JUMPS_DOWN = ("up", "down"), ("drop", DIVE)


class FeatOutcome(Enum):
    SUCCEEDS = auto()
    STAYS_PUT = auto()
    FALLS_UNHURT = auto()
    FALLS = auto()


@dataclass(frozen=True)
class InitiativeTest:
    """A D6 of `most` or less passes. A 6 always fails."""

    most: int
    rerolls: bool
    why: str

    @classmethod
    def for_warrior(cls, warrior: Combatant, manual: ManualModifiers, feat: str = "") -> "InitiativeTest":
        climbing, diving = feat in CLIMBS, feat == DIVE
        bonuses = [*((each.initiative_tests, each.name) for each in warrior.combat_rules), (manual.initiative, BY_HAND)]
        bonuses.append(max(((e.weapon.climbing * climbing, e.name.lower()) for e in warrior.items), default=(0, "")))
        helps = [
            each.name
            for each in warrior.combat_rules
            if each.rerolls_tests or (climbing and each.rerolls_climbs) or (diving and each.rerolls_dives)
        ]
        why = explain(warrior.stat_text("I"), bonuses, *(f"a failure re-rolled for {name}" for name in helps[:1]))
        return cls(min(5, warrior.stat("I") + total(bonuses)), bool(helps), why)

    @property
    def passes_on(self) -> str:
        return f"1–{self.most}" if self.most > 1 else "1" if self.most == 1 else "No"

    def score_line(self, label: str = "Initiative test") -> ScoreLine:
        return ScoreLine(label, self.passes_on, self.why)

    def roll(self, label: str = "Initiative test") -> Script[bool]:
        for name, words in roll_and_reroll("initiative", label, reroll=self.rerolls):
            prompt = f"{words}: {self.passes_on}"
            face = yield from roll_die(name, prompt, lambda face: "Passed" if face <= self.most else "Failed")
            if face <= self.most:
                return True
        return False


def pick_up(warrior: Combatant, key: str, name: str, manual: ManualModifiers) -> RefereeRuling:
    warrior.require_standing("pick anything up")
    test, thing = InitiativeTest.for_warrior(warrior, manual), lower_first(name)

    def script() -> Script[list[FightEvent]]:
        if (yield from test.roll()):
            return [FightEvent(EventKind.PICKS_UP, warrior.state.slug, key, f"{warrior.name} snatches up {thing}.")]
        return [FightEvent(EventKind.REMARK, words=f"{warrior.name} fumbles for {thing}.")]

    title, chances = f"{warrior.name} reaches for {thing}", {"Picks it up": outcome_chances(test.roll)[True]}
    return RefereeRuling(title, script, [(warrior.name, [test.score_line()])], warrior.notes, lambda: chances)


@dataclass(frozen=True)
class Feat:
    """A climb, a jump or a fall, at a wall or a pit. `feat` is a key of FEATS."""

    warrior: Combatant
    feat: str
    obstacle: str
    inches: int
    manual: ManualModifiers = NO_MODIFIERS

    @property
    def obstacle_text(self) -> str:
        return f"{self.inches}″ {OBSTACLES[self.obstacle].lower()}"

    @property
    def is_climb(self) -> bool:
        return self.feat in CLIMBS

    @property
    def test(self) -> InitiativeTest:
        return InitiativeTest.for_warrior(self.warrior, self.manual, self.feat)

    @property
    def is_acrobat(self) -> bool:
        """Whether Acrobat helps him here. The skill is no help in a pit of spikes, fire or snakes."""
        able = self.warrior.state.stance == Stance.STANDING and COMBAT.falls[self.obstacle].can_jump_down
        return able and any(each.lands_from >= self.inches for each in self.warrior.combat_rules)

    @property
    def test_count(self) -> int:
        if self.feat in JUMPS_DOWN:
            tests = self.inches // COMBAT.inches_per_test
            return min(1, tests) if self.is_acrobat else tests
        climbs_freely = self.is_climb and any(each.climbs_freely for each in self.warrior.combat_rules)
        return int(self.feat != "fall" and not climbs_freely)

    def ruling(self) -> RefereeRuling:
        warrior = self.warrior
        self._check()
        label = f"Initiative test ×{self.test_count}" if self.test_count > 1 else "Initiative test"
        lines = [self.test.score_line(label)] if self.test_count else []
        if self.feat != "fall" and not self.test_count:
            why = "A skill makes it certain" if self.is_climb else f"Under {COMBAT.inches_per_test}″"
            lines = [ScoreLine("Initiative test", "None", why)]
        if self.feat == "over":
            why = "It comes out of the move. With too little left, the jump is a fall"
            lines.append(ScoreLine("Widest gap", f"{COMBAT.widest_gap}″", why))
        if self.feat == DIVE:
            bonus = COMBAT.combat_rules[DIVING_CHARGE]
            why = "If he lands within 2″ of the foe. Tick Diving charge on the attack"
            lines.append(ScoreLine("To hit, and Strength", f"+{bonus.to_hit}, +{bonus.strength}", why))
        sections = [(warrior.name, lines)] if lines else []
        if self.feat == "fall" or (self.test_count and self.feat != "up"):
            die, _, fall = self._fall()
            landing = [self.test.score_line("Acrobat: lands unhurt")] * (
                self.is_acrobat and self.feat not in JUMPS_DOWN
            )
            hits = ScoreLine("Hits", f"D{die}" if die > 1 else "1", "No critical hits")
            sections.append(("The fall", [*landing, hits, *fall, *build_target(warrior, "fall")[1]]))
        title = f"{warrior.name} {FEATS[self.feat].lower()}: {self.obstacle_text}"
        return RefereeRuling(title, self._script, sections, warrior.notes, self._chances)

    def _check(self) -> None:
        warrior = self.warrior
        if self.feat not in ("fall", "edge"):
            warrior.require_standing("climb or jump")
            if NET in warrior.state.this_turn:
                raise Refusal(f"{warrior.name} is netted, and cannot climb or jump.")
        if self.is_climb and ANIMAL in warrior.tags:
            raise Refusal(f"{warrior.name} is an animal, and cannot climb.")
        doubled = any(each.climbs_twice_as_far for each in warrior.combat_rules)
        if self.is_climb and self.obstacle == WALL and self.inches > (most := warrior.movement << doubled):
            raise Refusal(f"{warrior.name} can climb {most}″ at most.")
        if self.feat in JUMPS_DOWN and not COMBAT.falls[self.obstacle].can_jump_down:
            raise Refusal(f"Nobody lands safely in a {OBSTACLES[self.obstacle].lower()}. Pick Falls instead.")
        if self.feat in JUMPS_DOWN and self.inches > COMBAT.longest_drop and not self.is_acrobat:
            raise Refusal(f"Nobody can jump down more than {COMBAT.longest_drop}″.")

    def _fall(self) -> tuple[int, BlowScores, list[ScoreLine]]:
        """The die for the number of hits, and what each does."""
        fall, warrior = COMBAT.falls[self.obstacle], self.warrior
        strength = fall.strength + fall.strength_per_inch * self.inches
        strength = min(strength, fall.most_strength or strength)
        bonuses = [(each.fire_strength * fall.is_fire, each.name) for each in warrior.combat_rules]
        bonuses.append((self.manual.strength, BY_HAND))
        strength, why = strength + total(bonuses), explain(fall.why, bonuses)
        incoming = IncomingHit("fire" if fall.is_fire else "fall", fall, strength, why, manual=self.manual)
        blow, lines = scores_against(fall.name, incoming, warrior, warrior.shields)
        if blow.lotus:
            blow, lines = (
                replace(blow, hit=ALWAYS),
                [ScoreLine("Wounds automatically", "6", "A D6 for each bite"), *lines],
            )
        return fall.hits_die, blow, lines

    def _attempt(self) -> Script[FeatOutcome]:
        failed, count = self.feat == "fall", self.test_count
        for number in range(1, count + 1):
            label = "Initiative test" + f" ({number} of {count})" * (count > 1)
            failed = failed or not (yield from self.test.roll(label))
        if not failed:
            return FeatOutcome.SUCCEEDS
        if self.feat == "up":
            return FeatOutcome.STAYS_PUT
        if self.is_acrobat and self.feat not in JUMPS_DOWN and (yield from self.test.roll("Acrobat, to land unhurt")):
            return FeatOutcome.FALLS_UNHURT
        return FeatOutcome.FALLS

    def _hits(self, count: int) -> AttackSequence:
        target, _ = build_target(self.warrior, "fall")
        return AttackSequence([self._fall()[1]], target, WoundTally(to_roll=(0,) * count))

    def _chances(self) -> dict[str, Fraction]:
        outcomes, die = outcome_chances(self._attempt), self._fall()[0]
        chances = {} if self.feat == "fall" else {"Makes it": outcomes[FeatOutcome.SUCCEEDS]}
        if falls := outcomes[FeatOutcome.FALLS]:
            cases = ((falls / die, self._hits(count).chances()) for count in range(1, die + 1))
            chances |= AttackChances.weighted(cases).by_label
        return chances

    def _script(self) -> Script[list[FightEvent]]:
        name = self.warrior.name

        def remark(words: str) -> list[FightEvent]:
            return [FightEvent(EventKind.REMARK, words=f"{name} {words}.")]

        fell = f"falls {'from' if self.obstacle == WALL else 'into'} the {self.obstacle_text}"
        match (yield from self._attempt()):
            case FeatOutcome.SUCCEEDS:
                return remark(f"{SUCCESSES[self.feat]} at the {self.obstacle_text}")
            case FeatOutcome.STAYS_PUT:
                return remark(f"cannot get a grip on the {self.obstacle_text}")
            case FeatOutcome.FALLS_UNHURT:
                return remark(f"{fell}, and lands like a cat")
        hits = yield from roll_die("hit-count", "How many hits?", lambda face: counted(face, "hit"), self._fall()[0])
        tally = yield from self._hits(hits).play()
        return remark(fell) + harm_events(tally, self.warrior, "", f"{name} is unhurt.")
