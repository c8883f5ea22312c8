"""The dice of a spell, one kind at a time: the roll to cast, and the hits."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits.sequence import AttackProgress, BlowScores, HitSequence
from campaigns.rules.combat.hits.wounding import (
    QUALITIES,
    IncomingHit,
    blow_scores,
    hit_with_no_weapon,
    target_defences,
)
from campaigns.rules.combat.magic.spells import KnownSpell, dice_and_bonus
from campaigns.rules.combat.melee.attack import score_to_hit
from campaigns.rules.combat.rolls import ALWAYS, NEVER, Reroll, roll_and_reroll_prompts, roll_at_least, total_chances
from campaigns.rules.combat.throwing import score_to_throw
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule, RuleContext
from campaigns.rules.dice import D6, TWO_D6, Dice, PlainChartRow, Script, roll
from campaigns.rules.fight_events import Stance
from campaigns.rules.schema import CombatRule, SpellEffect

NO_CRITICALS = FighterRule.of("spell", "Never from a spell", CombatRule(cannot=("critical",)))
MOST_STRENGTH = 10
STANCES_INFLICTED = {"knocked-down": Stance.KNOCKED_DOWN, "stunned": Stance.STUNNED}
# These are rolled as a hit that cannot fail to wound.
OUTRIGHT = ("wound", "drained", "injury")


@dataclass(frozen=True)
class TargetScore:
    """Dice that succeed with a total of `needed` or more."""

    needed: int
    dice: Dice = D6
    # The rule by which a failure is rolled again.
    reroll: FighterRule | None = None

    @classmethod
    def to_cast(cls, caster: Combatant, spell: KnownSpell) -> Self:
        rules = caster.rules_without_foe()
        helps = [each for each in rules.giving("reroll", "any") if not each.rule.once]
        helps += sorted(rules.giving("reroll", "cast"), key=lambda each: (bool(each.rule.roll), bool(each.rule.once)))
        return cls(spell.difficulty - rules.total("cast"), TWO_D6, next(iter(helps), None))

    def __str__(self) -> str:
        totals = self.dice.totals
        return "Always" if self.needed <= totals[0] else "No" if self.needed > totals[-1] else f"{self.needed}+"

    @property
    def chance(self) -> Fraction:
        fails = sum((each for total, each in total_chances(self.dice).items() if total < self.needed), Fraction())
        again = Fraction(NEVER - (self.reroll.rule.roll or ALWAYS), D6.sides) if self.reroll else 0
        return (1 - fails) * (1 + fails * again)

    def roll(self, name: str, prompt: str, yes: str, no: str) -> Script[tuple[bool, list[int]]]:
        """Whether it succeeds, and each total that was rolled. Nothing is rolled for a certainty."""
        least, most = self.dice.totals[0], self.dice.totals[-1]
        if not least < self.needed <= most:
            return self.needed <= least, []
        chart = [PlainChartRow((least, self.needed - 1), no), PlainChartRow((self.needed, most), yes)]
        totals: list[int] = []
        for question, words in roll_and_reroll_prompts(name, prompt, reroll=bool(self.reroll)):
            if totals and (rule := self.reroll) and rule.rule.roll:
                may = roll_at_least("may-reroll", rule.name, rule.rule.roll, "Roll again", "No second try")
                if not (yield from may):
                    break
            totals.append((yield from roll(question, f"{words}: {self}", self.dice, chart)))
            if totals[-1] >= self.needed:
                break
        return totals[-1] >= self.needed, totals


@dataclass(frozen=True)
class SpellHits:
    """What one effect of a spell does to one victim through the dice steps of any other hit."""

    caster: Combatant
    spell: KnownSpell
    effect: SpellEffect
    target: Combatant

    @staticmethod
    def is_rolled_as_hits(effect: SpellEffect) -> bool:
        """Whether the effect does anything that is rolled as a hit."""
        return bool(effect.hits) or effect.inflicts in (*OUTRIGHT, *STANCES_INFLICTED)

    @property
    def victim(self) -> Combatant:
        """A hit whose Strength is a gap in XP falls on whichever of the two has less."""
        return self.caster if self.effect.strength == "XP" and self.target.xp > self.caster.xp else self.target

    @property
    def strength(self) -> int:
        if self.effect.strength == "XP":
            return min(MOST_STRENGTH, abs(self.caster.xp - self.target.xp))
        return dice_and_bonus(self.effect.strength, self.caster)[1] if self.effect.strength else 0

    @cached_property
    def hit(self) -> IncomingHit:
        spell, victim = self.spell, self.victim
        written = () if self.effect.lasts else self.effect.combat
        facts = {"spell", "magic", *(word for rule in written for word in rule.has if word in QUALITIES)}
        situation = RuleContext(facts, self.caster.tags, victim.tags)
        held = (FighterRule.of(spell.key, spell.name, rule) for rule in written)
        own = [NO_CRITICALS, *(each for each in held if each.conditions_are_met(situation))]
        return hit_with_no_weapon(spell.name, "spell", own, {"S": self.strength}, victim, self.caster.tags, facts)

    @property
    def to_hit(self) -> int | None:
        match self.effect.aimed:
            case "BS":
                return score_to_throw(self.caster.stat("BS")) - (1 if self.victim.is_large else 0)
            case "WS":
                return score_to_hit(self.caster.stat("WS"), self.victim.stat("WS"))
        return None

    @cached_property
    def blow(self) -> BlowScores:
        effect, blow = self.effect, replace(blow_scores(self.hit), hit=self.to_hit)
        if effect.hits:
            return blow
        blow = replace(blow, dodge=NEVER, wound=ALWAYS, wound_reroll=Reroll.NOTHING, save=NEVER)
        if effect.inflicts in STANCES_INFLICTED:
            return replace(blow, instead=STANCES_INFLICTED[effect.inflicts])
        return replace(blow, wards=()) if effect.inflicts == "injury" else blow

    @property
    def count(self) -> tuple[Dice | None, int]:
        if self.effect.hits and not self.strength:
            return None, 0
        return dice_and_bonus(self.effect.hits or 1, self.caster)

    @property
    def can_wound(self) -> bool:
        return bool(self.effect.hits) or self.effect.inflicts in ("wound", "drained")

    def sequence(self, count: int) -> HitSequence:
        target = target_defences(self.hit)
        if not self.effect.hits:
            # There is no hit for a charm to cancel. Jump Up is only for what an injury roll does.
            target = replace(target, charm=NEVER, jumps_up=target.jumps_up and not self.blow.instead)
        if not self.can_wound:
            target = replace(target, wounds=0)
        return HitSequence((self.blow,), target, AttackProgress(to_roll=(0,) * count))

    def play(self) -> Script[AttackProgress]:
        dice, count = self.count
        if dice:
            count += yield from roll("hit-count", f"How many hits? {self.effect.hits}", dice)
        tally = yield from self.sequence(count).play()
        return tally if self.can_wound else replace(tally, wounds=0)
