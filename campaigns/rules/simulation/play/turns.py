"""The turns of a fight, from the first to the last."""

from campaigns.rules.combat.combatant import NOTHING
from campaigns.rules.combat.psychology.leadership import ROUT
from campaigns.rules.combat.turn_dice import END, START
from campaigns.rules.simulation.fighters.turn_flags import STOOD_UP
from campaigns.rules.simulation.magic import spellcasting, spells_in_play
from campaigns.rules.simulation.movement import movement_phase
from campaigns.rules.simulation.play import close_combat, deployment, psychology, shooting, triggers
from campaigns.rules.simulation.state import (
    KNOCKED_DOWN,
    STANDING,
    STUNNED,
    SimulatedFight,
    SimulatedFighter,
    SimulatedSide,
)

# After this many turns each, it is a draw.
MOST_TURNS = 30


def play_turns(fight: SimulatedFight) -> None:
    for _ in range(MOST_TURNS):
        for side in fight.sides:
            if fight.is_over:
                return
            if side.fighters or side.waiting:
                _take_turn(fight, side)


def _take_turn(fight: SimulatedFight, side: SimulatedSide) -> None:
    _clear_last_turn(fight)
    # The rout test comes before recovery, so a stunned leader cannot take it.
    tester = psychology.rout_tester(fight, side) if side.casualties else None
    if fight.recorder:
        fight.recorder.begins_turn(side)
    if (tester and not psychology.take_leadership_test(fight, tester, ROUT)) or _is_trapped(side):
        if fight.recorder:
            fight.recorder.yields(side)
        fight.withdraw(side)
        return
    if fight.spells:
        spells_in_play.begin_turn(fight, side)
    if side.waiting:
        deployment.roll_for_doors(fight, side)

    with_dice = _recover(side)
    for fighter in with_dice:
        triggers.roll_turn_dice(fight, fighter, START)
    if fight.is_over:
        return

    casters = [each for each in side.casters if not (each.is_netted or each.is_fleeing)]
    beasts = () if side.is_team else [each for each in side.fighters if not each.is_netted]
    movers = [fighter for fighter in side.fighters if _is_free_to_move(fight, fighter)]
    shooters = movement_phase.move_all(fight, side, movers)
    # Only a monster breathes in close combat.
    if beasts:
        shooters.update((each, False) for each in beasts if each.foes and not each.is_stupid)
    _shoot(fight, casters, shooters)
    side.fallen.clear()
    if not fight.is_over:
        close_combat.fight_round(fight, side)
    while fight.brawlers:
        fight.disengage(fight.brawlers.pop())
    if with_dice or fight.spells:
        for fighter in side.fighters.copy():
            triggers.set_off(fight, fighter, END)


def _recover(side: SimulatedSide) -> list[SimulatedFighter]:
    """Returns those who have dice to roll as the turn begins or ends."""
    with_dice = []
    for fighter in side.fighters:
        fighter.situation, fighter.next_situation = fighter.next_situation, 0
        if fighter.profile.has_turn_dice:
            with_dice.append(fighter)
        if fighter.stance is KNOCKED_DOWN:
            fighter.stance = STANDING
            fighter.situation |= STOOD_UP
        elif fighter.stance is STUNNED:
            fighter.stance = KNOCKED_DOWN
        elif fighter.profile.never_lies_down:
            fighter.switch_profile(knock_downs=0)
    return with_dice


def _shoot(fight: SimulatedFight, casters: list[SimulatedFighter], shooters: dict[SimulatedFighter, bool]) -> None:
    """Any of them may be felled by a team-mate's spell or miss before his own comes."""
    for each in casters:
        if each.stance is STANDING and not (each.is_stupid or fight.is_over) and spellcasting.try_to_cast(fight, each):
            shooters.pop(each, None)
    for each, moved in shooters.items():
        if each.stance is STANDING and not fight.is_over:
            shooting.shoot(fight, each, moved=moved)


def _clear_last_turn(fight: SimulatedFight) -> None:
    for fighter in fight.in_arena:
        fighter.situation = fighter.parries_used = 0
    while fight.spenders:
        fight.spenders.pop().switch_profile(spent_this_turn=NOTHING)


def _is_trapped(side: SimulatedSide) -> bool:
    """Whether all that is left of a team is in pits, and cannot climb out."""
    for fighter in side.fighters:
        if not fighter.pit or fighter.profile.can_climb:
            return False
    return side.is_team and not side.waiting


def _is_free_to_move(fight: SimulatedFight, fighter: SimulatedFighter) -> bool:
    """Takes the tests that begin his turn. A net holds him for this one only."""
    profile = fighter.profile
    fighter.is_stupid = False
    if fighter.stance is not STANDING:
        is_free = False
    elif fighter.is_fleeing:
        psychology.try_to_rally(fight, fighter)
        is_free = False
    elif profile.is_stupid and not psychology.take_stupidity_test(fight, fighter):
        is_free = False
    else:
        is_free = not (
            fighter.foes
            or fighter.is_netted
            or (profile.has_animosity and not psychology.take_animosity_test(fight, fighter))
        )
    fighter.is_netted = False
    return is_free
