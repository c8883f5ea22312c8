"""The dice of one attacker against one target, from the rolls to hit to the helmet.

They go in small steps from one AttackProgress to the next. Playing takes one path through the steps, and the chances
are the sum over every path, so the two cannot disagree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from campaigns.rules.combat.rolls import (
    ALWAYS,
    NEVER,
    Reroll,
    outcome_chances,
    roll_at_least,
    roll_die,
    roll_for_score,
    roll_number_suffix,
)
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import Stance, worst_stance

ROT = "rot"


class Critical(NamedTuple):
    """One result on a critical hit chart."""

    name: str
    wounds: int
    no_save: bool
    injury: int


@dataclass(frozen=True)
class BlowScores:
    """One kind of blow, with every score already worked out."""

    name: str
    # None when there is no roll to hit.
    hit: int | None
    wound: int
    save: int
    stunned_on: int
    out_on: int
    hit_reroll: Reroll = Reroll.NOTHING
    wound_reroll: Reroll = Reroll.NOTHING
    save_reroll: Reroll = Reroll.NOTHING
    parryable: bool = False
    dodge: int = NEVER
    # A 6 to hit wounds outright, as with black lotus.
    lotus: bool = False
    # A hit that fails to wound earns another attack, as with a rapier.
    barrage: bool = False
    # How a hit leaves him, in place of a roll to wound.
    instead: Stance | None = None
    # Any word of a rule's `inflicts` that is not a stance.
    inflicts: str = ""
    # Always above the score to wound.
    critical_on: int = NEVER
    # What each face of the die gives.
    criticals: tuple[Critical, ...] = ()
    wounds: int = 1
    wounds_die: int = 0
    # The target's own saves against each wound, after armour.
    wards: tuple[tuple[str, int], ...] = ()
    injury_bonus: int = 0
    # On this roll, a success means out of action.
    injury_reroll: Reroll = Reroll.NOTHING
    infects: bool = False
    # Its hits go in the tally's `contacts`, since they may set a rule off.
    is_noted: bool = False
    notes_sixes: bool = False
    # The target's rolls against a critical hit and an injury, and the save that he has where none is allowed.
    critical_save: int = NEVER
    injury_save: int = NEVER
    sure_save: int = NEVER
    # An injury roll below this does nothing.
    down_on: int | None = None


@dataclass(frozen=True)
class Parry:
    key: str
    name: str
    twice: bool = False
    # Added to the parry's die, so a bonus of 1 wins a tie.
    bonus: int = 0
    # The weapon cannot attack in its bearer's next turn.
    awkward: bool = False


@dataclass(frozen=True)
class Target:
    """What the victim has against the whole attack, and not against each hit."""

    name: str
    wounds: int
    # Any wound finishes him.
    helpless: bool = False
    charm: int = NEVER
    charm_name: str = ""
    helmet: int = NEVER
    no_pain: bool = False
    jumps_up: bool = False
    # The score that closes his last wound.
    regrowth: int = NEVER

    def roll_to_escape(self, tally: "AttackProgress", dodge: int) -> Script[tuple[bool, "AttackProgress"]]:
        """Whether a dodge or his charm undoes a hit."""
        if (yield from roll_at_least("dodge", f"{self.name}, to dodge", dodge, "Dodged", "Too slow")):
            return True, tally
        if self.charm == NEVER or tally.charm_tried:
            return False, tally
        prompt = f"{self.name}'s {self.charm_name.lower()}"
        undone = yield from roll_at_least("lucky-charm", prompt, self.charm, "The hit is cancelled", "The hit stands")
        return undone, replace(tally, charm_tried=True)


@dataclass(frozen=True, order=True)
class Hit:
    # An index into HitSequence.blows.
    blow: int = 0
    # The die that a parry must beat, or 0.
    die: int = 0
    outright: bool = False
    # How much harder a rapier's next follow-up is.
    penalty: int = 0
    six: bool = False


class LandedOrParriedHit(NamedTuple):
    """A hit that landed, or that the weapon with this key parried."""

    blow: int
    wounded: bool = False
    parried_by: str = ""
    six: bool = False


@dataclass(frozen=True)
class AttackProgress:
    """How far an attack has got: what is still to roll, and the harm done so far."""

    to_roll: tuple[int, ...] = ()
    hits: tuple[Hit, ...] = ()
    parries: tuple[Parry, ...] = ()
    parried_with: tuple[Parry, ...] = ()
    charm_tried: bool = False
    critical_used: bool = False
    wounds: int = 0
    stance: Stance = Stance.STANDING
    done: bool = False
    # If two hits get past the parries they become a bear hug, with this lead in Strength.
    hug: int | None = None
    contacts: tuple[LandedOrParriedHit, ...] = ()
    # What he is left with besides wounds: words of `inflicts`, or ROT.
    inflicted: frozenset[str] = frozenset()
    regrown: int = 0


class AttackChances(NamedTuple):
    wound: Fraction
    out: Fraction
    # That the attacker has had his one critical hit by the end.
    critical: Fraction

    @classmethod
    def weighted(cls, cases: Iterable[tuple[Fraction, "AttackChances"]]) -> "AttackChances":
        """The sum over cases, each given with its own chance."""
        wound = out = critical = Fraction()
        for chance, then in cases:
            wound, out = wound + chance * then.wound, out + chance * then.out
            critical += chance * then.critical
        return cls(wound, out, critical)

    @property
    def by_label(self) -> dict[str, Fraction]:
        return {"A wound": self.wound, "Out of action": self.out}


def roll_to_hit(
    name: str,
    prompt: str,
    needed: int,
    *,
    reroll: Reroll,
    lotus: bool,
    parries: Sequence[Parry] = (),
    sixes: bool = False,
) -> Script[Hit | None]:
    """Rolls to hit with a blow or a throw. None is a miss. With black lotus, a 6 wounds outright."""

    def meaning(face: int) -> str:
        if face < needed:
            return "A miss"
        hit = "A hit that wounds automatically" if lotus and face == 6 else "A hit"
        if sixes and face == 6:
            hit += ", with a 6"
        if not parries:
            return hit
        # Each face that can be parried must read differently, since faces that read alike count alike.
        to_parry = max(1, face + 1 - max(each.bonus for each in parries))
        if to_parry >= NEVER:
            return f"{hit}, too good to parry"
        return f"{hit}, unless parried on {'a 6' if to_parry == 6 else f'{to_parry}+'}"

    face = yield from roll_for_score(name, prompt, needed, meaning, reroll)
    if face < needed:
        return None
    return Hit(die=face if parries else 0, outright=lotus and face == 6, six=sixes and face == 6)


@dataclass(frozen=True)
class HitSequence:
    """One attacker's blows, throws or other hits on one target."""

    blows: tuple[BlowScores, ...]
    target: Target
    start: AttackProgress

    def play(self) -> Script[AttackProgress]:
        tally = self.start
        while not tally.done:
            tally = yield from self.step(tally)
        return tally

    def chances(self) -> AttackChances:
        @cache
        def step_from(tally: AttackProgress) -> dict[AttackProgress, Fraction]:
            # Wounds past his last change nothing to come, and nor does what he has parried with.
            merged: dict[AttackProgress, Fraction] = defaultdict(Fraction)
            for after, chance in outcome_chances(lambda: self.step(tally)).items():
                wounds, regrown = min(after.wounds, max(1, self.target.wounds)), min(after.regrown, 1)
                merged[replace(after, wounds=wounds, regrown=regrown, parried_with=(), contacts=())] += chance
            return merged

        @cache
        def from_here(tally: AttackProgress) -> AttackChances:
            if tally.done:
                is_wounded = tally.wounds + tally.regrown > 0
                return AttackChances(*map(Fraction, (is_wounded, tally.stance == Stance.OUT, tally.critical_used)))
            # A hit lands in the same way whatever is queued behind it, which saves most of the work.
            is_early = tally.to_roll or tally.parries or tally.hug is not None
            queued = () if is_early or tally.stance == Stance.OUT else tally.hits[1:]
            steps = step_from(replace(tally, hits=tally.hits[:1]) if queued else tally)
            onward = [(chance, replace(first, hits=first.hits + queued)) for first, chance in steps.items()]
            # A rapier can come back to where it was.
            onward = [(chance, after) for chance, after in onward if after != tally]
            moves_on = sum(chance for chance, _ in onward)
            return AttackChances.weighted((chance / moves_on, from_here(after)) for chance, after in onward)

        return from_here(self.start)

    def step(self, tally: AttackProgress) -> Script[AttackProgress]:
        if tally.to_roll:
            return (yield from self._to_hit(tally))
        if tally.parries:
            return (yield from self._parry(tally))
        if tally.hug is not None:
            return (yield from self._hug(replace(tally, hug=None), tally.hug))
        if tally.hits and tally.stance != Stance.OUT:
            return (yield from self._resolve_hit(tally))
        return replace(tally, stance=(yield from self._soften_injury(tally.stance)), done=True)

    def _to_hit(self, tally: AttackProgress) -> Script[AttackProgress]:
        number, *rest = tally.to_roll
        count = len(self.start.to_roll)
        hit = yield from self._strike(number, 0, tally.parries, roll_number_suffix(count - len(rest), count))
        # Only the highest dice can be parried, so the rest are forgotten.
        hits = sorted([*tally.hits, *([hit] if hit else [])], key=lambda each: (-each.die, each))
        kept = [each if place < len(tally.parries) else replace(each, die=0) for place, each in enumerate(hits)]
        return replace(tally, to_roll=tuple(rest), hits=tuple(sorted(kept)))

    def _strike(self, number: int, penalty: int, parries: Sequence[Parry], which: str) -> Script[Hit | None]:
        blow = self.blows[number]
        if blow.hit is None:
            return Hit(number, penalty=penalty)
        needed, parries = blow.hit + penalty, parries if blow.parryable else ()
        name, prompt = f"to-hit:{blow.name}", f"{blow.name}, to hit{which}"
        hit = yield from roll_to_hit(
            name, prompt, needed, reroll=blow.hit_reroll, lotus=blow.lotus, parries=parries, sixes=blow.notes_sixes
        )
        return hit and replace(hit, blow=number, penalty=penalty)

    def _parry(self, tally: AttackProgress) -> Script[AttackProgress]:
        parry, *rest = tally.parries
        best = max(tally.hits, key=lambda hit: hit.die, default=Hit())
        needed = best.die + 1 - parry.bonus
        if not best.die or needed >= NEVER:
            return replace(tally, parries=(), hits=tuple(sorted(replace(hit, die=0) for hit in tally.hits)))
        name, prompt = f"parry:{parry.name}", f"{self.target.name}'s {parry.name.lower()}, to parry"
        reroll = Reroll.FAILURE if parry.twice else Reroll.NOTHING
        parried = yield from roll_at_least(name, prompt, needed, "Parried", "Not parried", reroll)
        hits = list(tally.hits)
        hits.remove(best)
        if parried:
            tally = self._note(tally, LandedOrParriedHit(best.blow, parried_by=parry.key))
        else:
            hits.append(replace(best, die=0))
        return replace(tally, parries=tuple(rest), hits=tuple(sorted(hits)), parried_with=(*tally.parried_with, parry))

    def _note(self, tally: AttackProgress, contact: LandedOrParriedHit) -> AttackProgress:
        return replace(tally, contacts=(*tally.contacts, contact)) if self.blows[contact.blow].is_noted else tally

    def _hug(self, tally: AttackProgress, lead: int) -> Script[AttackProgress]:
        if len(tally.hits) < 2:
            return tally
        blow, tally = self.blows[tally.hits[0].blow], replace(tally, hits=tally.hits[2:])
        to_beat = lead + (yield from roll_die("hug", "The hug's die, to add to its Strength", str))
        prompt = f"{self.target.name}, to break the hug"
        if (yield from roll_at_least("break-hug", prompt, to_beat + 1, "Breaks free", "Crushed")):
            return tally
        return (yield from self._wound(tally, replace(blow, save=blow.sure_save), critical=False))

    def _resolve_hit(self, tally: AttackProgress) -> Script[AttackProgress]:
        hit, blow = tally.hits[0], self.blows[tally.hits[0].blow]
        tally = replace(tally, hits=tally.hits[1:])
        escaped, tally = yield from self.target.roll_to_escape(tally, blow.dodge)
        if escaped:
            return tally
        after = yield from self._land(tally, hit, blow)
        has_wounded = after.wounds + after.regrown > tally.wounds + tally.regrown
        return self._note(after, LandedOrParriedHit(hit.blow, has_wounded, six=hit.six))

    def _land(self, tally: AttackProgress, hit: Hit, blow: BlowScores) -> Script[AttackProgress]:
        if blow.instead or blow.inflicts == "injury":
            stance = blow.instead or (yield from self._injury(blow, blow.injury_bonus))
            return replace(tally, stance=worst_stance(tally.stance, stance))
        if blow.inflicts == "wound":
            return (yield from self._wound(tally, blow, critical=False))
        if blow.inflicts:
            return replace(tally, inflicted=tally.inflicted | {blow.inflicts})

        needed = ALWAYS if hit.outright else blow.wound
        critical_on = NEVER if tally.critical_used else blow.critical_on

        def meaning(face: int) -> str:
            words = "A critical hit" if face >= critical_on else "A wound" if face >= needed else "No wound"
            return f"{words}, and the Rot" if blow.infects and face == 6 and needed <= 6 else words

        name = f"to-wound:{blow.name}"
        if needed <= ALWAYS:
            face = yield from roll_die(name, f"{blow.name}, for a critical hit", meaning)
        else:
            face = yield from roll_for_score(name, f"{blow.name}, to wound", needed, meaning, blow.wound_reroll)
        if face >= needed:
            if blow.infects and face == 6:
                tally = replace(tally, inflicted=tally.inflicted | {ROT})
            return (yield from self._wound(tally, blow, critical=face >= critical_on))
        if blow.barrage and needed < NEVER:
            penalty = min(hit.penalty + 1, max(0, 6 - (blow.hit or 6)))
            if again := (yield from self._strike(hit.blow, penalty, (), " (extra attack)")):
                return replace(tally, hits=(again, *tally.hits))
        return tally

    def _wound(self, tally: AttackProgress, blow: BlowScores, *, critical: bool) -> Script[AttackProgress]:
        wounds, save, bonus = blow.wounds, blow.save, blow.injury_bonus
        if critical and blow.critical_save < NEVER:
            prompt, tally = f"{self.target.name}, against the critical hit", replace(tally, critical_used=True)
            save_roll = roll_at_least("critical-save", prompt, blow.critical_save, "An ordinary wound", "It stands")
            critical = not (yield from save_roll)
        if critical:
            rows = blow.criticals
            face = yield from roll_die("critical", "How bad is the critical hit?", lambda face: rows[face - 1].name)
            row = rows[face - 1]
            wounds, save, bonus = max(wounds, row.wounds), blow.sure_save if row.no_save else save, bonus + row.injury
            tally = replace(tally, critical_used=True)
        prompt = f"{self.target.name}'s armour save"
        if (yield from roll_at_least("armour-save", prompt, save, "Saved", "Not saved", blow.save_reroll)):
            return tally
        if blow.wounds_die:
            wounds = max(wounds, (yield from roll_die("wound-count", "How many wounds?", str, blow.wounds_die)))
        for _ in range(wounds):
            if not (yield from self._ward_save(blow)):
                tally = yield from self._lose_wound(tally, blow, bonus)
        return tally

    def _lose_wound(self, tally: AttackProgress, blow: BlowScores, bonus: int) -> Script[AttackProgress]:
        target, hurt = self.target, replace(tally, wounds=tally.wounds + 1)
        if target.helpless:
            return replace(hurt, stance=Stance.OUT)
        if hurt.wounds < target.wounds or tally.stance == Stance.OUT:
            return hurt
        if target.regrowth < NEVER:
            prompt = f"{target.name}, to regrow its last wound"
            if (yield from roll_at_least("regrow", prompt, target.regrowth, "It closes", "It stays open")):
                return replace(tally, regrown=tally.regrown + 1)
        return replace(hurt, stance=worst_stance(tally.stance, (yield from self._injury(blow, bonus))))

    def _ward_save(self, blow: BlowScores) -> Script[bool]:
        for name, needed in blow.wards:
            prompt = f"{self.target.name}'s {name}"
            if (yield from roll_at_least(f"ward:{name}", prompt, needed, "No harm done", "The wound stands")):
                return True
        return False

    def _injury(self, blow: BlowScores, bonus: int) -> Script[Stance]:
        result = yield from self._roll_for_injury(blow, bonus)
        if result == Stance.STANDING or blow.injury_save == NEVER:
            return result
        prompt = f"{self.target.name}, to shrug the injury off"
        is_saved = yield from roll_at_least("injury-save", prompt, blow.injury_save, "No harm done", "It stands")
        return Stance.STANDING if is_saved else result

    def _roll_for_injury(self, blow: BlowScores, bonus: int) -> Script[Stance]:
        def stance(face: int) -> Stance:
            if blow.down_on is not None and face + bonus < blow.down_on:
                return Stance.STANDING
            if face + bonus >= blow.out_on:
                return Stance.OUT
            return Stance.STUNNED if face + bonus >= blow.stunned_on else Stance.KNOCKED_DOWN

        def meaning(face: int) -> str:
            return stance(face).capitalize()

        prompt, again = f"How badly is {self.target.name} hurt?", blow.injury_reroll
        result = stance((yield from roll_die("injury", prompt, meaning, has_reroll=again != Reroll.NOTHING)))
        if again == (Reroll.SUCCESS if result == Stance.OUT else Reroll.FAILURE):
            return stance((yield from roll_die("injury-again", f"{prompt} The re-roll", meaning, has_reroll=True)))
        return result

    def _soften_injury(self, stance: Stance) -> Script[Stance]:
        target = self.target
        if stance == Stance.KNOCKED_DOWN and target.jumps_up:
            return Stance.STANDING
        prompt = f"{target.name}, to avoid being stunned"
        helmet = roll_at_least("helmet", prompt, target.helmet, "Only knocked down", "Stunned")
        return Stance.KNOCKED_DOWN if stance == Stance.STUNNED and (target.no_pain or (yield from helmet)) else stance
