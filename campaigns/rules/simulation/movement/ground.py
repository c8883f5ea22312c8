"""An arena's squares as numbers, with the ways between them.

Walking distances are in half inches: 2 to the next square, and 3 across a corner. They go round walls and pits.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import groupby

from campaigns.rules.arena import WALL, Arena, Obstacle, Square
from campaigns.rules.combat.scatter import SCATTER
from campaigns.rules.simulation.movement.distances import UNREACHABLE, DistanceFinder, Stride

INCH, DIAGONAL = 2, 3
# From this far off he is not in contact.
APART = 2 * INCH
WAYS = list(SCATTER.values())


class Ground:
    def __init__(self, arena: Arena) -> None:
        self.arena, self.size = arena, arena.length * arena.width
        self.squares = [(number % arena.length, number // arena.length) for number in range(self.size)]
        # The difference between two of these tells how one square lies from the other.
        self.places = [y * 2 * arena.length + x for x, y in self.squares]
        # In a straight line, by that difference. A negative one counts from the end.
        inches = [round(math.hypot(*_offset(arena.length, each))) for each in range(self.places[-1] + 1)]
        self.inches = inches + inches[:0:-1]
        self.headings = _headings_in(arena.length)
        obstacles = {self.square_number(square): each for each in arena.obstacles for square in each.squares}
        self.walls = frozenset(number for number, each in obstacles.items() if each.kind == WALL)

        steps = self._forward_steps()
        # The squares that he can step to from each.
        self.exits: list[set[int]] = [set() for _ in self.squares]
        for (step, _), starts in steps.items():
            for number in starts:
                self.exits[number].add(number + step)
                self.exits[number + step].add(number)
        self.distances = cache(DistanceFinder(self.size, steps).distances)
        self.squares_around = cache(self._squares_around)

        # Walls can shut a corner off from the gates.
        from_gate = self.distances(self.square_number(arena.gates[0].starting_squares[0]))
        self.open = [number for number, distance in enumerate(from_gate) if distance < UNREACHABLE]
        pits = obstacles.keys() - self.walls
        by_a_pit = {near for number in pits for near in self._touching(number)}
        self.edges: dict[int, Obstacle] = {
            number: obstacles[near]
            for number in sorted(by_a_pit.intersection(self.open))
            for near in self._touching(number)
            if near in pits
        }
        middle = ((arena.length - 1) / 2, (arena.width - 1) / 2)
        from_middle = {number: math.dist(self.squares[number], middle) for number in self.open}
        least = min(from_middle.values())
        self.middle = tuple(number for number, inches in from_middle.items() if inches == least)

    @cached_property
    def squares_by_outer_wall(self) -> list[int]:
        return [number for number in self.open if len(self._touching(number)) < len(WAYS)]

    def square_number(self, square: Square) -> int:
        return square[1] * self.arena.length + square[0]

    def inches_between(self, one: int, other: int) -> int:
        return self.inches[self.places[one] - self.places[other]]

    def is_in_sight(self, one: int, other: int) -> bool:
        """Whether a line between the squares' middles passes through no wall."""
        if not self.walls:
            return True
        (x1, y1), (x2, y2) = self.squares[one], self.squares[other]
        parts = 2 * max(abs(x2 - x1), abs(y2 - y1)) + 1
        line = ((round(x1 + (x2 - x1) * n / parts), round(y1 + (y2 - y1) * n / parts)) for n in range(parts))
        return self.walls.isdisjoint(map(self.square_number, line))

    def _touching(self, number: int) -> list[int]:
        x, y = self.squares[number]
        near = ((x + east, y + south) for east, south in WAYS)
        return [self.square_number(square) for square in near if square in self.arena.floor]

    def _forward_steps(self) -> dict[Stride, list[int]]:
        """The squares from which he can take each step to a higher number. Nobody cuts the corner of a wall or pit."""
        clear = self.arena.floor.difference(*(each.squares for each in self.arena.obstacles))
        return {
            _stride(self.arena.length, (east, south)): [
                self.square_number((x, y))
                for x, y in clear
                if (x + east, y) in clear and (x, y + south) in clear and (x + east, y + south) in clear
            ]
            for east, south in WAYS
            if self.square_number((east, south)) > 0
        }

    def _squares_around(self, starts: tuple[int, ...]) -> list[list[int]]:
        """These squares, and then those at each distance from them."""
        distance_to = self.distances(*starts).__getitem__
        rings = groupby(sorted(range(self.size), key=distance_to), distance_to)
        return [list(ring) for distance, ring in rings if distance < UNREACHABLE]


def _stride(arena_length: int, way: Square) -> Stride:
    east, south = way
    return south * arena_length + east, DIAGONAL if east and south else INCH


def _offset(arena_length: int, difference: int) -> Square:
    """How far east and south one square lies from another, by the difference between their `places`."""
    south, east = divmod(difference + arena_length, 2 * arena_length)
    return east - arena_length, south


def _headings(arena_length: int, difference: int) -> Sequence[Stride]:
    """The eight steps, from the one that points most nearly at a square that lies this far off in `places`.

    No square lies exactly between two steps, and the rest are tried clockwise first, so no compass point gains.
    """
    east, south = _offset(arena_length, difference)

    def turn(way: Square) -> tuple[float, int]:
        ahead, clockwise = east * way[0] + south * way[1], east * way[1] - south * way[0]
        return abs(math.atan2(clockwise, ahead)), -clockwise

    return [_stride(arena_length, way) for way in sorted(WAYS, key=turn)]


@lru_cache(2)
def _headings_in(arena_length: int) -> Callable[[int], Sequence[Stride]]:
    """Arenas of one length share them."""
    return cache(partial(_headings, arena_length))


ground_of = lru_cache(2)(Ground)
