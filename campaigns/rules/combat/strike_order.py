"""The order of blows in one close combat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

from campaigns.rules.combat.combatant import Combatant, Grip
from campaigns.rules.fight import Nerves, Stance


class StrikeBand(IntEnum):
    """Initiative decides only between those in the same band."""

    FIRST = 1
    USUAL = 2
    LAST = 3
    JUST_STOOD_UP = 4


@dataclass(frozen=True)
class EngagedFighter:
    combatant: Combatant
    grip: Grip
    charging: bool = False
    # He was in this combat before the charge, so it is not his first round.
    already_fighting: bool = False
    # The charge was at somebody else on his side.
    not_charged: bool = False

    @property
    def initiative(self) -> int:
        return self.combatant.stat("I") + max(item.weapon.initiative for item in self.grip.items)

    @property
    def why_no_blows(self) -> str:
        state = self.combatant.state
        if state.stance != Stance.STANDING:
            return state.stance.capitalize()
        return "Failed a test for stupidity" if Nerves.STUPID in state.nerves else ""

    def weapon_that_strikes(self, when: str) -> str:
        return next((item.name for item in self.grip.items if item.weapon.strikes == when), "")

    @property
    def first_round_weapon(self) -> str:
        return self.weapon_that_strikes("first-in-first-round")

    @property
    def strikes_sooner_if_charged(self) -> bool:
        return not self.charging and list(_turns(self, is_charged=True)) != list(_turns(self, is_charged=False))

    @property
    def has_choice_of_weapons(self) -> bool:
        """Whether holding something else could change when he strikes."""

        def timing(grip: Grip) -> frozenset[object]:
            return frozenset((e.weapon.strikes, e.weapon.initiative, e.weapon.charge_attack) for e in grip.items)

        return len(set(map(timing, self.combatant.grips))) > 1


@dataclass(frozen=True)
class TurnToStrike:
    name: str
    band: StrikeBand
    initiative: int
    why: str = ""


def order_of_blows(combat: Sequence[EngagedFighter]) -> list[list[TurnToStrike]]:
    """Each place in the order, from the first. Those who share a place roll off for it."""

    def rank(turn: TurnToStrike) -> tuple[int, int]:
        return turn.band, -turn.initiative

    turns = [turn for each in combat if not each.why_no_blows for turn in _turns(each, _is_charged(each, combat))]
    return [list(tied) for _, tied in groupby(sorted(turns, key=rank), rank)]


def _is_charged(fighter: EngagedFighter, combat: Sequence[EngagedFighter]) -> bool:
    side = fighter.combatant.state.side
    foe_charged = any(each.charging and each.combatant.state.side != side for each in combat)
    return foe_charged and not (fighter.charging or fighter.not_charged)


def _turns(fighter: EngagedFighter, is_charged: bool) -> Iterator[TurnToStrike]:
    name, (band, why) = fighter.combatant.name, _band(fighter, is_charged)
    whip = next((item for item in fighter.grip.items if item.weapon.charge_attack), None)
    if whip and is_charged and band == StrikeBand.USUAL:
        yield TurnToStrike(name, StrikeBand.FIRST, fighter.initiative, f"{whip.name}: one extra attack, at the charger")
        why = "The rest of the attacks"
    yield TurnToStrike(name, band, fighter.initiative, why)


def _band(fighter: EngagedFighter, is_charged: bool) -> tuple[StrikeBand, str]:
    rules = fighter.combatant.combat_rules
    if fighter.combatant.state.just_stood_up:
        return StrikeBand.JUST_STOOD_UP, "Stood up this turn, so strikes last of all"
    if (heavy := fighter.weapon_that_strikes("last")) and not any(rule.never_strikes_last for rule in rules):
        return StrikeBand.LAST, f"{heavy}: strikes last"
    if fighter.charging:
        return StrikeBand.FIRST, "Charged, so strikes first"
    if is_charged:
        if fighter.first_round_weapon and not fighter.already_fighting:
            return StrikeBand.FIRST, f"{fighter.first_round_weapon}: strikes first in the first round"
        quick = next((rule.name for rule in rules if rule.strikes_first_when_charged), "")
        if reason := quick or fighter.weapon_that_strikes("first-when-charged"):
            return StrikeBand.FIRST, f"{reason}: strikes first against a charger"
    return StrikeBand.USUAL, ""
