"""Who fights whom first, when teams come in by three or four gates.

If all made for the nearest enemy, those from the north and south gates would be caught between the others.
"""

from campaigns.rules.arena import GATES
from campaigns.rules.simulation.chance import shuffled
from campaigns.rules.simulation.fighters.turn_flags import RUSHING
from campaigns.rules.simulation.movement.walking import nearest_of
from campaigns.rules.simulation.state import SimulatedFight, SimulatedFighter, SimulatedSide

OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}


def assign_rivals(fight: SimulatedFight) -> None:
    """By lot. Of four, each pairs with a neighbour, so that the pairs do not cross. Of three, one is left over."""
    gates = [gate for gate in GATES if any(side.gate == gate for side in fight.sides)]
    if len(gates) < 3:
        return
    first, *others = shuffled(fight.chance, gates)
    if len(gates) == len(GATES):
        others.sort(key=lambda gate: gate == OPPOSITE[first])
    for pair in ([first, others[0]], others[1:]):
        teams = [side for side in fight.sides if side.gate in pair]
        for side in teams:
            side.rivals = [each for each in teams if each is not side]


def hangs_back(fight: SimulatedFight, side: SimulatedSide) -> bool:
    """A team that is left over stays where it is until the others have met."""
    if side.rivals or side.has_met_the_enemy:
        return False
    return any(each.rivals and not each.has_met_the_enemy for each in fight.teams_left)


def enemy_to_close_with(fight: SimulatedFight, fighter: SimulatedFighter) -> tuple[SimulatedFighter | None, int]:
    """The nearest of his team's rivals, or else the nearest enemy, and how far it is to walk."""
    side = fighter.side
    if side.rivals and not fighter.situation & RUSHING:
        rival, distance = nearest_of(fight, fighter, [each for team in side.rivals for each in team.fighters])
        if rival:
            return rival, distance
    return nearest_of(fight, fighter, side.enemies)


def would_charge(side: SimulatedSide, enemy: SimulatedFighter) -> bool:
    """While it has rivals or hangs back, a team leaves any other enemy alone until he is fighting one of its own."""
    return enemy.side in side.rivals or any(each.side is side for each in enemy.foes)
