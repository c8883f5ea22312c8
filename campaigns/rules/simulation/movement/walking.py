"""Finding a way across the ground, among the other fighters."""

from campaigns.rules.simulation.fighters.turn_flags import CHARGED, CHARGED_AGAIN, CHARGING
from campaigns.rules.simulation.movement.distances import UNREACHABLE
from campaigns.rules.simulation.movement.ground import INCH
from campaigns.rules.simulation.state import SimulatedFight, SimulatedFighter

# The squares to his left and right that he tries, for a place in the line.
ACROSS = (0, 1, -1, 2, -2, 3, -3)


def path_towards(fight: SimulatedFight, fighter: SimulatedFighter, goal: int, most: int, short: int = 0) -> list[int]:
    """The squares that he steps on, going `most` at most and stopping at least `short` from the goal."""
    path = _steps_towards(fight, fighter, goal, most, short)
    while path and fight.occupants[path[-1]]:
        path.pop()
    return path


def path_into_line(fight: SimulatedFight, fighter: SimulatedFighter, goal: int, most: int, short: int) -> list[int]:
    """The same, but he stops beside a team-mate rather than behind him, and clear of any pit's edge if he can."""
    ground, occupants, start = fight.ground, fight.occupants, fighter.square
    path, edges = _steps_towards(fight, fighter, goal, most, short), ground.edges
    if not path or not (occupants[path[-1]] or path[-1] in edges):
        return path
    own, left = ground.distances(start), ground.distances(goal)
    # The fourth of the eight is at right angles to the first.
    sideways, _ = ground.headings(ground.places[goal] - ground.places[start])[3]
    for length in range(len(path), 0, -1):
        for across in ACROSS:
            square = path[length - 1] + across * sideways
            is_on_the_way = 0 <= square < ground.size and own[square] <= most and short <= left[square] < left[start]
            if is_on_the_way and not (occupants[square] or square in edges):
                way = _steps_towards(fight, fighter, square, most, 0) if across else path[:length]
                if way and way[-1] == square:
                    return way
    return path_towards(fight, fighter, goal, most, short)


def _steps_towards(fight: SimulatedFight, fighter: SimulatedFighter, goal: int, most: int, short: int) -> list[int]:
    """A team-mate who is not in combat lets him by, so the last of them may be taken."""
    ground, occupants, side = fight.ground, fight.occupants, fighter.side
    distances, headings, places, all_exits = ground.distances(goal), ground.headings, ground.places, ground.exits
    square, aim, path = fighter.square, places[goal], []
    left = distances[square]
    while left > short and most >= INCH:
        exits = all_exits[square]
        for step, length in headings(aim - places[square]):
            onto = square + step
            if onto in exits and length <= most and short <= distances[onto] < left:
                other = occupants[onto]
                if other is None or (other.side is side and not other.foes):
                    break
        else:
            break
        square, left, most = onto, distances[onto], most - length
        path.append(onto)
    return path


def path_into_contact(
    fight: SimulatedFight, fighter: SimulatedFighter, foe: SimulatedFighter, most: int
) -> list[int] | None:
    """The way to a free square on the near side of the foe, clear of any pit if he can. None if there is none."""
    ground, occupants = fight.ground, fight.occupants
    beside, distances = ground.exits[foe.square], ground.distances(fighter.square)
    if fighter.square in beside:
        return []
    goal = None
    for step, _ in ground.headings(ground.places[fighter.square] - ground.places[foe.square]):
        square = foe.square + step
        if square in beside and distances[square] <= most and occupants[square] is None:
            if square not in ground.edges:
                goal = square
                break
            goal = square if goal is None else goal
    if goal is None:
        return None
    path = path_towards(fight, fighter, goal, most)
    return path if path and path[-1] in beside else None


def path_away(fight: SimulatedFight, fighter: SimulatedFighter, start: int, most: int) -> list[int]:
    """Straight away from this square, until anything is in his way."""
    ground, square, path = fight.ground, fighter.square, []
    step, length = ground.headings(ground.places[square] - ground.places[start])[0]
    for _ in range(most // length):
        if square + step not in ground.exits[square] or fight.occupants[square + step]:
            break
        square += step
        path.append(square)
    return path


def nearest_enemy(fight: SimulatedFight, fighter: SimulatedFighter) -> tuple[SimulatedFighter | None, int]:
    return nearest_of(fight, fighter, fighter.side.enemies)


def nearest_of(
    fight: SimulatedFight, fighter: SimulatedFighter, enemies: list[SimulatedFighter]
) -> tuple[SimulatedFighter | None, int]:
    """And how far it is to walk. Nobody is near if all are in pits, or have yet to enter."""
    distances, nearest, least = fight.ground.distances(fighter.square), None, UNREACHABLE
    for enemy in enemies:
        if distances[enemy.square] < least:
            nearest, least = enemy, distances[enemy.square]
    return nearest, least


def walk(fight: SimulatedFight, fighter: SimulatedFighter, path: list[int]) -> None:
    if path:
        fight.move(fighter, path[-1])
        if fight.recorder:
            fight.recorder.moves(fighter, path)


def engage(fight: SimulatedFight, fighter: SimulatedFighter, foe: SimulatedFighter, path: list[int]) -> None:
    """He charges along this path."""
    if path:
        fight.move(fighter, path[-1])
    if fight.recorder:
        fight.recorder.charges(fighter, foe, path)
    if not foe.situation & (CHARGED | CHARGED_AGAIN):
        foe.situation |= CHARGED_AGAIN if foe.foes else CHARGED
    fighter.situation |= CHARGING
    fighter.foes.append(foe)
    foe.foes.append(fighter)
