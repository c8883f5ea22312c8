"""Charging: whom he picks, what can stop him, and the tests for fear."""

from campaigns.rules.simulation.fighters.turn_flags import AFRAID, TESTED_FOR_FEAR
from campaigns.rules.simulation.movement.distances import UNREACHABLE
from campaigns.rules.simulation.movement.ground import APART, DIAGONAL, INCH, WAYS
from campaigns.rules.simulation.movement.holding_back import dares_to_charge, never_holds_back
from campaigns.rules.simulation.movement.rivals import hangs_back, would_charge
from campaigns.rules.simulation.movement.walking import engage, path_into_contact, path_towards, walk
from campaigns.rules.simulation.play import psychology, triggers
from campaigns.rules.simulation.state import STANDING, SimulatedFight, SimulatedFighter

# By how many a foe is already fighting, how much farther it is worth going to charge somebody else.
CROWDING = [3 * INCH * crowd if crowd > 1 else 0 for crowd in range(len(WAYS) + 1)]
IN_A_CHARGE, BEING_CHARGED = frozenset(["charging"]), frozenset(["charged"])


def pick_charge(
    fight: SimulatedFight, fighter: SimulatedFighter, reach: int, *, by_magic: bool = False
) -> tuple[SimulatedFighter, list[int]] | None:
    """Whom he would charge, and by which way. Magic carries him its own distance."""
    profile = fighter.profile
    for foe in _targets(fight, fighter, reach + DIAGONAL):
        if foe.profile.is_monster and not dares_to_charge(fight, fighter, foe):
            continue
        most = reach
        if profile.has_charge_rules or foe.profile.has_charge_rules:
            tables = profile.charge_at(foe.profile)
            if tables.is_barred:
                continue
            most = reach if by_magic else min(reach, tables.reach)
        if (path := path_into_contact(fight, fighter, foe, most)) is not None:
            return foe, path
    return None


def _targets(fight: SimulatedFight, fighter: SimulatedFighter, most: int) -> list[SimulatedFighter]:
    """The enemies within this distance whom he would charge, the nearest and least crowded first."""
    side, distances = fighter.side, fight.ground.distances(fighter.square)
    near = [enemy for enemy in side.enemies if distances[enemy.square] <= most]
    if (side.rivals or hangs_back(fight, side)) and not never_holds_back(fighter):
        near = [enemy for enemy in near if would_charge(side, enemy)]
    if len(near) > 1:
        near.sort(key=lambda each: distances[each.square] + CROWDING[len(each.foes)])
    return near


def charge(
    fight: SimulatedFight, fighter: SimulatedFighter, foe: SimulatedFighter, path: list[int], *, by_magic: bool = False
) -> None:
    profile, theirs = fighter.profile, foe.profile
    depends_on_foe = profile.has_charge_rules or theirs.has_charge_rules
    tables = profile.charge_at(theirs) if depends_on_foe else profile.usual_charge
    is_daunting = tables.is_foe_fearsome if depends_on_foe else theirs.causes_fear
    if is_daunting and not psychology.take_leadership_test(
        fight, fighter, "fear-charging", theirs if depends_on_foe else None
    ):
        return
    way: list[int] | None = path
    if depends_on_foe:
        triggers.set_off(fight, fighter, "charging", [foe], IN_A_CHARGE)
        if foe.stance is STANDING:
            triggers.set_off(fight, foe, "charge", [fighter], BEING_CHARGED)
        if fight.is_over or fighter.stance is not STANDING or foe not in fight.in_arena:
            return
        if fighter.profile.charge_at(foe.profile).is_barred:
            way = None
    if tables.roll and way is not None and not by_magic:
        way = path_into_contact(fight, fighter, foe, INCH * tables.roll.draw(fight.chance))
    if way is None:
        walk(fight, fighter, path_towards(fight, fighter, foe.square, fighter.profile.walk, APART))
        return

    engage(fight, fighter, foe, way)
    fighter.side.pace = foe.side.pace = UNREACHABLE
    if foe.stance is not STANDING:
        return
    if foe.is_fleeing:
        psychology.flee(fight, foe)
    elif tables.is_fearsome and not foe.situation & TESTED_FOR_FEAR:
        is_steady = psychology.take_leadership_test(fight, foe, "fear-charged", profile if depends_on_foe else None)
        foe.situation |= TESTED_FOR_FEAR if is_steady else TESTED_FOR_FEAR | AFRAID
