"""Putting walls and pits into an arena, by chance or by hand.

Either way nothing overlaps or covers a starting square, and a warrior can walk from any gate to any other.
"""

from dataclasses import replace
from pathlib import Path

from campaigns.rules.arena import WALL, Arena, Obstacle, Square, squares_in_rectangle
from campaigns.rules.dice import DieRoller
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.base import RuleData
from campaigns.rules.toml_files import read_toml

MOST_OBSTACLES = 100
MOST_INCHES = 10
MOST_SCATTERED = 60
PLACEMENT_TRIES = 400


class DangerLevel(RuleData):
    name: str
    # How much of the floor is built on, and with what. The kinds take turns.
    cover: float = 0
    kinds: tuple[str, ...] = ()
    most_inches: int = 0


DANGERS = {slug: DangerLevel(**row) for slug, row in read_toml(Path(__file__).with_name("obstacles.toml")).items()}


def scatter_obstacles(arena: Arena, level: str, roll_die: DieRoller) -> Arena:
    """Places random obstacles, in mirrored pairs for fairness. Each has a clear square all round, to bar no way."""
    danger = DANGERS[level]
    free = set(arena.floor).difference(*(gate.starting_squares for gate in arena.gates))
    to_cover = danger.cover * len(arena.floor)
    placed: list[Obstacle] = []
    for _ in range(PLACEMENT_TRIES):
        if to_cover <= 0 or len(placed) >= MOST_SCATTERED:
            break
        kind = danger.kinds[len(placed) // 2 % len(danger.kinds)]
        across, down = _random_size(kind, roll_die)
        x, y = roll_die(arena.length - across), roll_die(arena.width - down)
        one = Obstacle(len(placed) + 1, kind, x, y, across, down, 1 + roll_die(danger.most_inches - 1))
        twin = replace(one, number=one.number + 1, x=arena.length - x - across, y=arena.width - y - down)
        if _with_margin(one) <= free - twin.squares and _with_margin(twin) <= free:
            placed += [one, twin]
            free -= one.squares | twin.squares
            to_cover -= 2 * across * down
    return replace(arena, obstacles=tuple(placed), danger=level)


def _random_size(kind: str, roll_die: DieRoller) -> tuple[int, int]:
    if kind != WALL:
        return 1 + roll_die(2), 1 + roll_die(2)
    length = 1 + roll_die(5)
    return (length, 1) if roll_die(2) == 1 else (1, length)


def _with_margin(obstacle: Obstacle) -> frozenset[Square]:
    return squares_in_rectangle(obstacle.x - 1, obstacle.y - 1, obstacle.across + 2, obstacle.down + 2)


def obstacle_by_number(arena: Arena, number: int) -> Obstacle:
    for obstacle in arena.obstacles:
        if obstacle.number == number:
            return obstacle
    raise Refusal("That wall or pit is no longer there.")


def next_obstacle_number(arena: Arena) -> int:
    return max((obstacle.number for obstacle in arena.obstacles), default=0) + 1


def without_obstacle(arena: Arena, number: int) -> Arena:
    return replace(arena, obstacles=tuple(each for each in arena.obstacles if each.number != number))


def place_obstacle(arena: Arena, obstacle: Obstacle) -> Arena:
    """The arena with this obstacle added, in place of any that has its number."""
    others, squares = without_obstacle(arena, obstacle.number).obstacles, obstacle.squares
    if len(others) >= MOST_OBSTACLES:
        raise Refusal(f"An arena holds {MOST_OBSTACLES} walls and pits at most.")
    if obstacle.kind == WALL and min(obstacle.across, obstacle.down) > 1:
        raise Refusal("A wall is one square thick: make it 1 across, or 1 down.", field="down")
    if not squares <= arena.floor:
        raise Refusal("It would not fit inside the arena there.", field="square")
    if other := next((each for each in others if each.squares & squares), None):
        raise Refusal(f"It would overlap what is at {other.location_text}.", field="square")
    if gate := next((each for each in arena.gates if squares.intersection(each.starting_squares)), None):
        raise Refusal(f"It would cover the starting squares of the {gate.name} gate.", field="square")
    built = replace(arena, obstacles=tuple(sorted([*others, obstacle], key=lambda each: each.number)))
    first, *rest = arena.gates
    reached = _reachable(built, first.starting_squares[0])
    if gate := next((each for each in rest if reached.isdisjoint(each.starting_squares)), None):
        raise Refusal(f"It would leave no way on foot from the {first.name} gate to the {gate.name}.", field="square")
    return built


def _reachable(arena: Arena, start: Square) -> set[Square]:
    """Everywhere that can be reached with no climbing, jumping or squeezing between corners."""
    clear = arena.floor.difference(*(obstacle.squares for obstacle in arena.obstacles))
    reached, frontier = {start}, [start]
    while frontier:
        x, y = frontier.pop()
        steps = ({(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & clear) - reached
        reached |= steps
        frontier += steps
    return reached
