"""An arena's squares as numbers, with the ways between them.

Walking distances are in half inches: 2 to the next square, and 3 across a corner. They go round walls and pits.
"""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from campaigns.rules.arena import WALL, Arena, Obstacle, Square
from campaigns.rules.combat.scatter import SCATTER

INCH, DIAGONAL, UNREACHABLE = 2, 3, 60_000
# From this far off he is not in contact.
APART = 2 * INCH
WAYS = list(SCATTER.values())
# What a step adds to the square's number, and how far it is.
Stride = tuple[int, int]


class Ground:
    def __init__(self, arena: Arena) -> None:
        self.arena, self.size = arena, arena.length * arena.width
        self.squares = [(number % arena.length, number // arena.length) for number in range(self.size)]
        # The difference between two of these tells how one square lies from the other.
        self.places = [y * 2 * arena.length + x for x, y in self.squares]
        # In a straight line, by that difference. A negative one counts from the end.
        offsets = (divmod(each + arena.length, 2 * arena.length) for each in range(self.places[-1] + 1))
        inches = [round(math.hypot(east - arena.length, south)) for south, east in offsets]
        self.inches = inches + inches[:0:-1]
        obstacles = {self.number(square): each for each in arena.obstacles for square in each.squares}
        self.walls = frozenset(number for number, each in obstacles.items() if each.kind == WALL)

        clear = arena.floor.difference(*(each.squares for each in arena.obstacles))
        self._straight = [self._steps_from(square, clear, WAYS[::2]) for square in self.squares]
        self._diagonal = [self._steps_from(square, clear, WAYS[1::2]) for square in self.squares]
        self.exits = [straight | diagonal for straight, diagonal in zip(self._straight, self._diagonal, strict=True)]
        self.distances = cache(self._distances)
        self.headings = cache(self._headings)
        self.squares_around = cache(self._squares_around)

        # Walls can shut a corner off from the gates.
        gate = self.number(arena.gates[0].starting_squares[0])
        self.open = sorted(number for ring in self._rings([gate]) for number in ring)
        self.edges: dict[int, Obstacle] = {
            number: obstacles[near]
            for number in self.open
            for near in self._touching(number)
            if near in obstacles and near not in self.walls
        }
        self.by_outer_wall = [number for number in self.open if len(self._touching(number)) < len(WAYS)]
        middle = ((arena.length - 1) / 2, (arena.width - 1) / 2)
        from_middle = {number: math.dist(self.squares[number], middle) for number in self.open}
        least = min(from_middle.values())
        self.middle = tuple(number for number, inches in from_middle.items() if inches == least)

    def number(self, square: Square) -> int:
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
        return self.walls.isdisjoint(map(self.number, line))

    def _touching(self, number: int) -> list[int]:
        x, y = self.squares[number]
        near = ((x + east, y + south) for east, south in WAYS)
        return [self.number(square) for square in near if square in self.arena.floor]

    def _steps_from(self, square: Square, clear: frozenset[Square], ways: Iterable[Square]) -> frozenset[int]:
        """Nobody cuts the corner of a wall or a pit."""
        x, y = square
        return frozenset(
            self.number((x + east, y + south))
            for east, south in ways
            if {square, (x + east, y), (x, y + south), (x + east, y + south)} <= clear
        )

    def _rings(self, starts: Iterable[int]) -> list[set[int]]:
        """The squares at each distance from the nearest of these."""
        rings, seen = [set(), set(), set(starts)], set(starts)
        while any(rings[-DIAGONAL:]):
            straight = map(self._straight.__getitem__, rings[-INCH])
            diagonal = map(self._diagonal.__getitem__, rings[-DIAGONAL])
            rings.append(set[int]().union(*straight, *diagonal) - seen)
            seen |= rings[-1]
        return rings[2:]

    def _squares_around(self, starts: tuple[int, ...]) -> list[list[int]]:
        return [sorted(ring) for ring in self._rings(starts) if ring]

    def _distances(self, start: int) -> Sequence[int]:
        """From this square to every other."""
        distances = array("H", [UNREACHABLE]) * self.size
        for distance, ring in enumerate(self._rings([start])):
            for number in ring:
                distances[number] = distance
        return distances

    def _headings(self, offset: int) -> Sequence[Stride]:
        """The eight steps, from the one that points most nearly at a square that lies this far off in `places`.

        No square lies exactly between two steps, and the rest are tried clockwise first, so no compass point gains.
        """
        length = self.arena.length
        south, east = divmod(offset + length, 2 * length)
        east -= length

        def turn(way: Square) -> tuple[float, int]:
            ahead, clockwise = east * way[0] + south * way[1], east * way[1] - south * way[0]
            return abs(math.atan2(clockwise, ahead)), -clockwise

        return [(y * length + x, DIAGONAL if x and y else INCH) for x, y in sorted(WAYS, key=turn)]


ground_of = lru_cache(2)(Ground)
