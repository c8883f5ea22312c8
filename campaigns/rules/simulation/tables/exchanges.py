"""A HitSequence as dice tables.

It has three stages: landing the hits, resolving each, and the helmet. Each depends on only a few of the scores, so its
tables are shared by every pairing that has those.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from campaigns.rules.combat.hits.sequence import (
    AttackProgress,
    BlowScores,
    Hit,
    HitSequence,
    LandedOrParriedHit,
    Target,
)
from campaigns.rules.combat.rolls import NEVER, Reroll
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import Stance
from campaigns.rules.simulation.chance import Chance
from campaigns.rules.simulation.tables.dice_tables import DiceTable

MOST_TABLES = 4096
STANDING, OUT = Stance.STANDING, Stance.OUT
NOBODY = Target("", 1)


class LandedHits(NamedTuple):
    # Each hit's blow, and whether it wounds outright.
    hits: tuple[tuple[int, bool], ...]
    parries_tried: int = 0
    parried: int = 0
    # Only for blows that can set a rule off.
    contacts: tuple[LandedOrParriedHit, ...] = ()
    is_reroll_used: bool = False


class Harm:
    """The wounds and injury dealt so far. `harm_of` gives equal ones the same object, which is a quick cache key."""

    __slots__ = ("charm_tried", "contacts", "regrown", "stance", "tally", "wounds")

    def __init__(self, tally: AttackProgress) -> None:
        self.tally, self.wounds, self.stance, self.charm_tried = tally, tally.wounds, tally.stance, tally.charm_tried
        self.regrown, self.contacts = tally.regrown, tally.contacts


harm_of = cache(Harm)
UNHARMED, FINISHED_OFF = harm_of(AttackProgress()), harm_of(AttackProgress(stance=OUT))


class HitSequenceTables:
    """With `has_reroll`, the attacker spends a re-roll of any one die on his first miss."""

    __slots__ = ("hugging", "landing", "softening", "unharmed", "wounding")

    def __init__(self, sequence: HitSequence, *, has_reroll: bool = False) -> None:
        target, start, is_noted = sequence.target, sequence.start, any(each.is_noted for each in sequence.blows)
        parries = tuple(replace(each, key=each.key if is_noted else "", name="") for each in start.parries)
        # Whether he has had a critical hit counts only once they have landed.
        start = replace(start, parries=parries, hug=None, critical_used=False)
        blows = tuple(map(_to_land, sequence.blows))
        self.landing = _landing(blows, start, 0, has_reroll, False)
        body = replace(target, name="", charm_name="", helmet=NEVER, no_pain=False, jumps_up=False)
        self.wounding = [_wounding(_to_wound(blow), body) for blow in sequence.blows]
        self.softening = _softening(replace(target, name="", wounds=1, charm_name=""))
        self.unharmed = harm_of(AttackProgress(critical_used=True)) if sequence.start.critical_used else UNHARMED
        lead = sequence.start.hug
        self.hugging = None if lead is None else _hugging(_to_wound(sequence.blows[0]), body, lead, self.unharmed)

    def draw(self, chance: Chance) -> tuple[LandedHits, Harm]:
        landed, harm = self.landing.draw(chance), self.unharmed
        hits = landed.hits
        if self.hugging and len(hits) > 1:
            hits, harm = hits[2:], self.hugging.draw(chance)
        for blow, outright in hits:
            if harm.stance is OUT:
                return landed, harm
            harm = self.wounding[blow](outright, harm).draw(chance)
            if harm.contacts:
                contacts = (*landed.contacts, *(each._replace(blow=blow) for each in harm.contacts))
                landed, harm = landed._replace(contacts=contacts), _without_contacts(harm)
        if harm.stance is not STANDING and harm.stance is not OUT:
            harm = self.softening(harm).draw(chance)
        return landed, harm


@cache
def _without_contacts(harm: Harm) -> Harm:
    return harm_of(replace(harm.tally, contacts=()))


@lru_cache(MOST_TABLES)
def _to_land(blow: BlowScores) -> BlowScores:
    """Without the scores that count only once it has hit."""
    blank = replace(blow, name="", wound=0, save=0, stunned_on=0, out_on=0, critical_on=0, criticals=())
    return replace(blank, wards=(), injury_bonus=0, dodge=NEVER)


@lru_cache(MOST_TABLES)
def _to_wound(blow: BlowScores) -> BlowScores:
    """Without the scores to hit, unless a failure to wound earns another attack."""
    blow = replace(blow, name="", parryable=False, save=min(blow.save, NEVER))
    return blow if blow.barrage else replace(blow, hit=None, hit_reroll=Reroll.NOTHING, lotus=False)


@lru_cache(4 * MOST_TABLES)
def _landing(
    blows: tuple[BlowScores, ...], tally: AttackProgress, parried: int, has_reroll: bool, is_reroll_used: bool
) -> DiceTable[LandedHits]:
    def script() -> Script[LandedHits | DiceTable[LandedHits]]:
        if not (tally.to_roll or tally.parries):
            hits = tuple((hit.blow, hit.outright) for hit in tally.hits)
            return LandedHits(hits, len(tally.parried_with), parried, tally.contacts, is_reroll_used)
        after = yield from HitSequence(blows, NOBODY, tally).step(tally)
        is_miss = tally.to_roll and len(after.hits) == len(tally.hits)
        if has_reroll and is_miss and blows[tally.to_roll[0]].hit_reroll is Reroll.NOTHING:
            return _landing(blows, tally, parried, False, True)
        return _landing(blows, after, parried + (len(after.hits) < len(tally.hits)), has_reroll, is_reroll_used)

    return DiceTable(script)


@lru_cache(MOST_TABLES)
def _hugging(blow: BlowScores, target: Target, lead: int, before: Harm) -> DiceTable[Harm]:
    start = replace(before.tally, hits=(Hit(), Hit()), hug=lead)

    def script() -> Script[Harm]:
        return harm_of((yield from HitSequence((blow,), target, start).step(start)))

    return DiceTable(script)


@lru_cache(MOST_TABLES)
def _wounding(blow: BlowScores, target: Target) -> Callable[[bool, Harm], DiceTable[Harm]]:
    sequence = HitSequence((blow,), target, UNHARMED.tally)

    @cache
    def resolving(tally: AttackProgress) -> DiceTable[Harm]:
        def script() -> Script[Harm | DiceTable[Harm]]:
            after = yield from sequence.step(tally)
            return resolving(after) if after.hits else harm_of(after)

        return DiceTable(script)

    return cache(lambda outright, harm: resolving(replace(harm.tally, hits=(Hit(outright=outright),))))


@lru_cache(MOST_TABLES)
def _softening(target: Target) -> Callable[[Harm], DiceTable[Harm]]:
    def script(harm: Harm) -> Script[Harm]:
        return harm_of((yield from HitSequence((), target, harm.tally).play()))

    return cache(lambda harm: DiceTable(lambda: script(harm)))
