"""The movement phase: charges, and then everyone else closes with the enemy."""

from campaigns.rules.combat.climbs_and_falls import ClimbOutcome
from campaigns.rules.simulation.fighters.turn_flags import RUSHING, STOOD_UP
from campaigns.rules.simulation.movement import charges
from campaigns.rules.simulation.movement.ground import DIAGONAL, INCH
from campaigns.rules.simulation.movement.holding_back import (
    charge_reach,
    front_line_distances,
    puts_off_the_charge,
    stopping_distance,
)
from campaigns.rules.simulation.movement.rivals import enemy_to_close_with, hangs_back
from campaigns.rules.simulation.movement.walking import path_into_line, walk
from campaigns.rules.simulation.play import shooting
from campaigns.rules.simulation.play.harm import nearest_free_square
from campaigns.rules.simulation.state import STANDING, SimulatedFight, SimulatedFighter, SimulatedSide

# In inches: nobody runs from this near to an enemy who is up and fighting.
TOO_NEAR_TO_RUN = 8


def move_all(
    fight: SimulatedFight, side: SimulatedSide, movers: list[SimulatedFighter]
) -> dict[SimulatedFighter, bool]:
    """Returns those who can still shoot, each with whether he moved."""
    advancing, shooters = [], {}
    is_hanging_back = hangs_back(fight, side)
    is_waiting = not is_hanging_back and puts_off_the_charge(fight, side, movers)
    for fighter in movers:
        # A team-mate may have turned on him since the turn began.
        if fighter.foes or fight.is_over:
            continue
        if fighter.pit:
            _climb_out(fight, fighter)
            continue
        enemy, distance = enemy_to_close_with(fight, fighter)
        can_charge = not (is_waiting or fighter.situation & STOOD_UP)
        if enemy is None or (can_charge and _tries_to_charge(fight, fighter, distance)):
            continue
        if is_hanging_back and not fighter.situation & RUSHING:
            shooters[fighter] = False
        else:
            advancing.append((fighter, enemy, distance))
    lines = front_line_distances(advancing) if len(advancing) > 1 else {}
    for fighter, enemy, distance in advancing:
        start = fighter.square
        if not fight.is_over and _advance(fight, fighter, enemy, distance, lines.get(enemy.side, 0)):
            shooters[fighter] = fighter.square != start
    return shooters


def _tries_to_charge(fight: SimulatedFight, fighter: SimulatedFighter, distance: int) -> bool:
    """`distance` is to the enemy whom he is closing with. Unless that is a rival, no other is nearer."""
    reach = charge_reach(fighter)
    if not reach or (distance > reach + DIAGONAL and not fighter.side.rivals):
        return False
    picked = charges.pick_charge(fight, fighter, reach)
    if picked is None:
        return False
    charges.charge(fight, fighter, *picked)
    return True


def _advance(
    fight: SimulatedFight, fighter: SimulatedFighter, enemy: SimulatedFighter, distance: int, front_line: int
) -> bool:
    """Returns whether he means to shoot."""
    profile, short = fighter.profile, stopping_distance(fight, fighter, enemy, distance, front_line)
    most = profile.walk // 2 if fighter.situation & STOOD_UP else profile.walk
    if profile.missiles or "shooting" in profile.triggers:
        if fighter.thrown and shooting.fetch_thrown_weapon(fight, fighter, most):
            return True
        path = path_into_line(fight, fighter, enemy.square, most, short)
        if shooting.has_a_shot(fight, fighter, path[-1] if path else fighter.square, enemy):
            walk(fight, fighter, path)
            return True
    if not fighter.situation & STOOD_UP and _may_run(fight, fighter, distance):
        most = max(most, profile.run if fighter.situation & RUSHING else min(profile.run, fighter.side.pace))
    walk(fight, fighter, path_into_line(fight, fighter, enemy.square, most, short))
    return False


def _may_run(fight: SimulatedFight, fighter: SimulatedFighter, distance: int) -> bool:
    ground = fight.ground
    # With nothing in the way, walking is never a quarter longer than the straight line.
    if distance > INCH * TOO_NEAR_TO_RUN * 1.25 and not (ground.arena.obstacles or fighter.side.rivals):
        return True
    inches, places, place = ground.inches, ground.places, ground.places[fighter.square]
    for enemy in fighter.side.enemies:
        if (
            inches[place - places[enemy.square]] <= TOO_NEAR_TO_RUN
            and enemy.stance is STANDING
            and not enemy.is_fleeing
        ):
            return False
    return True


def _climb_out(fight: SimulatedFight, fighter: SimulatedFighter) -> None:
    pit = fighter.pit
    assert pit
    square = nearest_free_square(fight, fighter, [square for square, each in fight.ground.edges.items() if each is pit])
    if square is None or not fighter.profile.can_climb:
        return
    if (
        fighter.profile.climb_or_fall("up", pit.kind, pit.inches, STANDING).attempt.draw(fight.chance)
        is ClimbOutcome.SUCCEEDS
    ):
        fight.move(fighter, square)
        fighter.pit = None
    if fight.recorder:
        fight.recorder.climbs(fighter, pit)
