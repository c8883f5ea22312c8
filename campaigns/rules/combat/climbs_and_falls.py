"""Climbs and jumps at walls and pits, and the falls that follow."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

from campaigns.rules.arena import OBSTACLES, WALL
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits import explanations
from campaigns.rules.combat.hits.sequence import AttackChances, AttackProgress, BlowScores, HitSequence
from campaigns.rules.combat.hits.wounding import IncomingHit, blow_scores, fall_hit, harm_events, target_defences
from campaigns.rules.combat.initiative import CLIMBS, DIVE, InitiativeTest
from campaigns.rules.combat.modifiers import NO_MODIFIERS, ManualModifiers
from campaigns.rules.combat.rolls import ALWAYS, outcome_chances, roll_die, roll_number_suffix
from campaigns.rules.combat.score_breakdown import RefereeRuling, ScoreLine
from campaigns.rules.combat.slugs import ANIMAL, DIVING_CHARGE
from campaigns.rules.combat.spare_reroll import with_own_spare_reroll
from campaigns.rules.combat.vocabulary.combat_book import EntryRules
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.combat import Fall
from campaigns.rules.toml_files import WORDING
from campaigns.rules.words import counted

FEATS: dict[str, str] = WORDING["feats"]
SUCCESSES: dict[str, str] = WORDING["feat_successes"]
JUMPS_DOWN = ("drop", DIVE)


class ClimbOutcome(Enum):
    SUCCEEDS = auto()
    STAYS_PUT = auto()
    FALLS_UNHURT = auto()
    FALLS = auto()


@dataclass(frozen=True)
class ClimbOrFall:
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

    @cached_property
    def test(self) -> InitiativeTest:
        return InitiativeTest.for_warrior(self.warrior, self.manual, self.feat)

    @property
    def is_helped_by_acrobat(self) -> bool:
        """Whether Acrobat helps him here. The skill is no help in a pit of spikes, fire or snakes."""
        able = self.warrior.state.stance == Stance.STANDING and self.fall.can_jump_down
        return able and max([0, *self.warrior.rules_without_foe().values("add", "safe-fall")]) >= self.inches

    @property
    def _may_land_unhurt(self) -> bool:
        return self.is_helped_by_acrobat and self.feat not in JUMPS_DOWN

    @property
    def fall(self) -> Fall:
        return self.warrior.figures.falls[self.obstacle]

    @property
    def test_count(self) -> int:
        if self.feat == "fall" or self.test.is_certain:
            return 0
        tests = self.inches // self.warrior.figures.inches_per_test if self.feat in JUMPS_DOWN else 1
        return min(1, tests) if self.is_helped_by_acrobat else tests

    def ruling(self) -> RefereeRuling:
        self._check()
        warrior = self.warrior
        sections = [(warrior.name, lines)] if (lines := self._test_lines()) else []
        if self.feat == "fall" or (self.test_count and self.feat != "up"):
            sections.append(("The fall", self._fall_lines()))
        title = f"{warrior.name} {FEATS[self.feat].lower()}: {self.obstacle_text}"
        return RefereeRuling(
            title, lambda: with_own_spare_reroll(warrior, self._script()), sections, warrior.notes, self._chances
        )

    def _test_lines(self) -> list[ScoreLine]:
        warrior = self.warrior
        label = f"Initiative test ×{self.test_count}" if self.test_count > 1 else "Initiative test"
        lines = [self.test.score_line(label)] if self.test_count else []
        if self.feat != "fall" and not self.test_count:
            why = "A skill makes it certain" if self.test.is_certain else f"Under {warrior.figures.inches_per_test}″"
            lines = [ScoreLine("Initiative test", "None", why)]
        if self.feat == "over":
            why = "It comes out of the move. With too little left, the jump is a fall"
            lines.append(ScoreLine("Widest gap", f"{warrior.figures.widest_gap}″", why))
        if self.feat == DIVE:
            hit, strength = (warrior.figures.general_bonus(DIVING_CHARGE, each) for each in ("hit", "strength"))
            why = "If he lands within 2″ of the foe. Tick Diving charge on the attack"
            lines.append(ScoreLine("To hit, and Strength", f"+{hit}, +{strength}", why))
        return lines

    def _fall_lines(self) -> list[ScoreLine]:
        die, blow = self.fall.hits_die, self._blow
        lines = [self.test.score_line("Acrobat: lands unhurt")] if self._may_land_unhurt else []
        lines.append(ScoreLine("Hits", f"D{die}" if die > 1 else "1", "No critical hits"))
        if blow.lotus:
            lines.append(ScoreLine("Wounds automatically", "6", "A D6 for each bite"))
        lines += [*explanations.dodge_lines(blow), *explanations.wound_lines(self.hit, blow, self.fall.why)]
        return lines + explanations.target_lines(self.hit)

    def _check(self) -> None:
        warrior, rules = self.warrior, self.warrior.rules_without_foe()
        if self.feat not in ("fall", "edge"):
            warrior.require_standing("climb or jump")
            warrior.require_nerves_allow("move")
            if bans := rules.giving("cannot", "move"):
                raise Refusal(f"{warrior.name} cannot move ({bans[0].name}).")
            if warrior.is_netted:
                raise Refusal(f"{warrior.name} is netted, and cannot climb or jump.")
        if self.is_climb and (bans := rules.giving("cannot", "climb")):
            why = "is an animal" if ANIMAL in warrior.tags else f"has {bans[0].name}"
            raise Refusal(f"{warrior.name} {why}, and cannot climb.")
        most = rules.modified_figure(rules.stat("M"), "climb-height")
        if self.is_climb and self.obstacle == WALL and self.inches > most:
            raise Refusal(f"{warrior.name} can climb {most}″ at most.")
        if self.feat in JUMPS_DOWN and not self.fall.can_jump_down:
            raise Refusal(f"Nobody lands safely in a {OBSTACLES[self.obstacle].lower()}. Pick Falls instead.")
        highest = warrior.figures.longest_drop + rules.total("dive-height")
        if self.feat == DIVE and rules.any("add", "dive-height"):
            if self.inches > highest:
                raise Refusal(f"{warrior.name} can dive from {highest}″ at most.")
        elif self.feat in JUMPS_DOWN and self.inches > warrior.figures.longest_drop and not self.is_helped_by_acrobat:
            raise Refusal(f"Nobody can jump down more than {warrior.figures.longest_drop}″.")

    @cached_property
    def hit(self) -> IncomingHit:
        fall = self.fall
        strength = fall.strength + fall.strength_per_inch * self.inches
        strength = min(strength, fall.most_strength or strength)
        return fall_hit(fall.name, EntryRules.of(fall).applied, strength, self.warrior, self.manual)

    @cached_property
    def _blow(self) -> BlowScores:
        blow = blow_scores(self.hit)
        # A bite cannot miss, but its die is rolled to look for a 6.
        return replace(blow, hit=ALWAYS) if blow.lotus else blow

    def attempt(self) -> Script[ClimbOutcome]:
        failed, count = self.feat == "fall", self.test_count
        for number in range(1, count + 1):
            label = f"Initiative test{roll_number_suffix(number, count)}"
            failed = failed or not (yield from self.test.roll(label))
        if not failed:
            return ClimbOutcome.SUCCEEDS
        if self.feat == "up":
            return ClimbOutcome.STAYS_PUT
        if self._may_land_unhurt and (yield from self.test.roll("Acrobat, to land unhurt")):
            return ClimbOutcome.FALLS_UNHURT
        return ClimbOutcome.FALLS

    def sequence(self, count: int) -> HitSequence:
        return HitSequence((self._blow,), target_defences(self.hit), AttackProgress(to_roll=(0,) * count))

    def _chances(self) -> dict[str, Fraction]:
        outcomes, die = outcome_chances(self.attempt), self.fall.hits_die
        chances = {} if self.feat == "fall" else {"Makes it": outcomes[ClimbOutcome.SUCCEEDS]}
        if falls := outcomes[ClimbOutcome.FALLS]:
            cases = ((falls / die, self.sequence(count).chances()) for count in range(1, die + 1))
            chances |= AttackChances.weighted(cases).by_label
        return chances

    def _script(self) -> Script[list[FightEvent]]:
        name = self.warrior.name

        def remark(words: str) -> list[FightEvent]:
            return [FightEvent(EventKind.REMARK, words=f"{name} {words}.")]

        fell = f"falls {'from' if self.obstacle == WALL else 'into'} the {self.obstacle_text}"
        match (yield from self.attempt()):
            case ClimbOutcome.SUCCEEDS:
                return remark(f"{SUCCESSES[self.feat]} at the {self.obstacle_text}")
            case ClimbOutcome.STAYS_PUT:
                return remark(f"cannot get a grip on the {self.obstacle_text}")
            case ClimbOutcome.FALLS_UNHURT:
                return remark(f"{fell}, and lands like a cat")
        hits = yield from roll_die("hit-count", "How many hits?", lambda face: counted(face, "hit"), self.fall.hits_die)
        tally = yield from self.sequence(hits).play()
        return remark(fell) + harm_events(tally, self.hit, "", f"{name} is unhurt.")
