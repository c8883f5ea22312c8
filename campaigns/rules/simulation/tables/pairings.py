"""The referee's rulings for one fighter against one foe, pit or test, each turned into dice tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from campaigns.rules.combat.climbs_and_falls import ClimbOrFall
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits.sequence import AttackProgress, BlowScores, Hit, HitSequence, LandedOrParriedHit, Parry
from campaigns.rules.combat.hits.wounding import IncomingHit
from campaigns.rules.combat.melee.attack import MeleeAttack
from campaigns.rules.combat.melee.charge import ChargeReach
from campaigns.rules.combat.melee.script import MeleeScript
from campaigns.rules.combat.psychology.leadership import LeadershipTest, rules_in_a_charge
from campaigns.rules.combat.rolls import NEVER
from campaigns.rules.combat.throwing import ThrownAttack
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.simulation.movement.ground import INCH
from campaigns.rules.simulation.tables.dice_tables import DiceTable
from campaigns.rules.simulation.tables.exchanges import MOST_TABLES, HitSequenceTables
from campaigns.rules.simulation.tables.trigger_tables import TriggerTables, trigger_tables_of

# A weapon gives up its next attack only to parry a blow that wounds on this or less.
WORTH_A_PARRY = 3
# The rules that a hit or a parry sets off, each with whether it is the attacker's.
SetOff = list[tuple[TriggerTables, bool]]


def _exchange(
    sequence: HitSequence, wounds: int, start: AttackProgress, *, has_reroll: bool = False
) -> HitSequenceTables:
    target = replace(sequence.target, wounds=wounds)
    return HitSequenceTables(HitSequence(sequence.blows, target, start), has_reroll=has_reroll)


def charm_spending_events(hit: IncomingHit) -> list[FightEvent]:
    return [hit.victim.spend(hit.charm)] if hit.charm else []


@dataclass(frozen=True, slots=True, eq=False)
class _ScoredBlows:
    """There is one for each set of scores, whoever has them and in whichever matchup."""

    sequence: HitSequence
    parries: tuple[Parry, ...]
    has_reroll: bool


_scored_blows = lru_cache(2 * MOST_TABLES)(_ScoredBlows)


@lru_cache(MOST_TABLES)
def _unnamed(blow: BlowScores) -> BlowScores:
    return replace(blow, name="")


@lru_cache(4 * MOST_TABLES)
def _blow_exchange(blows: _ScoredBlows, wounds: int, parries_used: int) -> HitSequenceTables:
    start = replace(blows.sequence.start, parries=blows.parries[parries_used:])
    return _exchange(blows.sequence, wounds, start, has_reroll=blows.has_reroll)


@lru_cache(MOST_TABLES)
def _free_hit(blows: _ScoredBlows, wounds: int) -> HitSequenceTables:
    sequence = replace(blows.sequence, blows=(replace(blows.sequence.blows[0], barrage=False),))
    return _exchange(sequence, wounds, AttackProgress(hits=(Hit(),), critical_used=sequence.start.critical_used))


class BlowTables:
    """All of one warrior's attacks on one foe. `wounds` is always how many the foe has left.

    Eight teams have over ten thousand of these, so each holds little.
    """

    __slots__ = ("_attack", "_scores", "_set_off", "charm_spent")

    def __init__(self, attack: MeleeAttack, parries: Sequence[Parry], *, has_reroll: bool) -> None:
        is_dangerous = any(blow.wound <= WORTH_A_PARRY for blow in attack.blows)
        used = tuple(parry for parry in parries if is_dangerous or not parry.awkward)
        sequence = replace(attack.sequence(), blows=tuple(map(_unnamed, attack.blows)))
        self._scores, self.charm_spent = (
            _scored_blows(sequence, used, has_reroll),
            charm_spending_events(attack.first_hit),
        )
        # A copy has none of the working.
        self._attack = replace(attack)
        self._set_off: dict[LandedOrParriedHit, SetOff] = {}

    def exchange(self, wounds: int, parries_used: int) -> HitSequenceTables:
        return _blow_exchange(self._scores, wounds, parries_used)

    def free_hit(self, wounds: int) -> HitSequenceTables:
        return _free_hit(self._scores, wounds)

    def rules_set_off_by(self, contact: LandedOrParriedHit) -> SetOff:
        if contact not in self._set_off:
            attack = replace(self._attack)
            found = MeleeScript([attack]).rules_set_off_by(attack, AttackProgress(contacts=(contact,)))
            self._set_off[contact] = [(each, each.owner is attack.attacker) for each in trigger_tables_of(found)]
        return self._set_off[contact]


class ThrowTables:
    """One weapon, thrown at one foe or landing on him."""

    def __init__(self, throw: ThrownAttack) -> None:
        self._throw, self._sequence = throw, throw.sequence(throw.target)
        hit, blow = throw.hit_on(throw.target), self._sequence.blows[0]
        self.range, self.charm_spent = throw.max_range, charm_spending_events(hit)
        self.entangling = DiceTable(lambda: throw.roll_to_net(throw.target)) if throw.entangles else None
        can_harm = throw.entangles or blow.instead or blow.inflicts or blow.wound < NEVER
        self.is_worthwhile = (can_harm or "hit" in throw.thrower.triggers) and not hit.attack.any("cannot", "throw")
        self.count = throw.count
        self.aim, self.exchange, self.rules_set_off_by = (
            cache(self._aim),
            cache(self._exchange),
            cache(self._set_off_by),
        )

    @cached_property
    def fumble_rules(self) -> list[TriggerTables]:
        return trigger_tables_of(self._throw.fumble_rules)

    def _aim(self, inches: int, moved: bool) -> DiceTable[tuple[Hit | None, bool]]:
        return DiceTable(replace(self._throw, inches=inches, moved=moved).roll_to_hit_or_fumble)

    def _exchange(self, wounds: int, hits: tuple[Hit, ...]) -> HitSequenceTables:
        return _exchange(self._sequence, wounds, AttackProgress(hits=hits))

    def _set_off_by(self, contact: LandedOrParriedHit) -> SetOff:
        throw = self._throw
        found = throw.rules_set_off_by(throw.target, AttackProgress(contacts=(contact,)))
        return [(each, each.owner is throw.thrower) for each in trigger_tables_of(found)]


class ChargeTables:
    """His charge at one foe, or at any who has no say in it. `reach` is in the ground's half inches."""

    def __init__(self, charger: Combatant, foe: Combatant | None) -> None:
        rules = rules_in_a_charge(charger, foe, charging=True)
        reach, self.is_barred = ChargeReach.from_rules(rules), rules.any("cannot", "charge", "move")
        # If there are dice in it, he counts on an average roll.
        hoped = reach.inches + sum(sides + 1 if sides > 0 else sides - 1 for sides, _ in reach.dice) // 2
        self.reach = 0 if self.is_barred else INCH * max(0, hoped)
        self.roll = DiceTable(reach.roll) if reach.dice else None
        self.is_fearsome = rules.any("has", "fear")
        self.is_foe_fearsome = bool(foe and rules_in_a_charge(foe, charger, charging=False).any("has", "fear"))


class ClimbOrFallTables:
    """A test at a pit, and the fall that may follow."""

    def __init__(self, test: ClimbOrFall) -> None:
        self._test, self.hits_die, self.charm_spent = test, test.fall.hits_die, charm_spending_events(test.hit)
        self.attempt = DiceTable(test.attempt)
        self.exchange = cache(self._exchange)

    def _exchange(self, wounds: int, hits: int) -> HitSequenceTables:
        sequence = self._test.sequence(hits)
        return _exchange(sequence, wounds, sequence.start)


class LeadershipResult(NamedTuple):
    passed: bool
    # The events that use up a re-roll or the like.
    spent: list[FightEvent]


def leadership_table(test: LeadershipTest) -> DiceTable[LeadershipResult] | None:
    """None if he never has to take it."""
    if test.exemption:
        return None
    # Nothing here asks twice in a turn, so there is no need to note that he has tested.
    noted = test.who.done_this_turn_event(f"test:{test.slug}")

    def script() -> Script[LeadershipResult]:
        passed, events = yield from test.roll()
        return LeadershipResult(passed, [each for each in events if each.kind == EventKind.SPENDS and each != noted])

    return DiceTable(script)
