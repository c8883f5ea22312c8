"""A random direction, and where a missed throw comes down."""

from campaigns.rules.arena import Arena, Square
from campaigns.rules.combat.rolls import roll_die
from campaigns.rules.dice import Script
from campaigns.rules.words import counted

# The ways that anything can go at random, in the order of the D8 that picks one: a step east, and a step south.
SCATTER = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}


def roll_for_direction(name: str, prompt: str) -> Script[str]:
    ways = dict(enumerate(SCATTER, 1))
    return ways[(yield from roll_die(name, prompt, lambda face: ways[face].capitalize(), len(ways)))]


def roll_to_scatter() -> Script[tuple[str, int]]:
    """Which way a miss goes, and how many squares."""
    distance = yield from roll_die("scatter", "How far does the miss scatter?", lambda face: counted(face, "square"))
    return (yield from roll_for_direction("scatter-way", "Which way does it scatter?")), distance


def scatter_square(arena: Arena, start: Square, direction: str, distance: int) -> Square:
    """The square that a missed throw scatters to, stopping at the outer wall."""
    (x, y), (east, south) = start, SCATTER[direction]
    for _ in range(distance):
        if (x + east, y + south) not in arena.floor:
            break
        x, y = x + east, y + south
    return x, y
