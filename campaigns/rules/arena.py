"""The arena: its shape, its gates, and what stands in it. Squares are counted from 0, from the north-west corner."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from string import ascii_uppercase
from typing import Any, Self

from campaigns.rules.dice import Script, draw_lots
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed

SHAPES = ("oval", "rectangle", "circle", "square", "hexagon", "octagon")
GATES = ("north", "east", "south", "west")
GATE_WIDTHS = (2, 3)
SHORTEST, LONGEST = 12, 60
STARTING_DEPTH = 2

WALL = "wall"
OBSTACLES = {WALL: "Wall", "plain": "Pit", "spiked": "Spiked pit", "fire": "Fire pit", "snakes": "Snake pit"}
COLUMNS = [first + second for first in ("", "A", "B") for second in ascii_uppercase]

Point = tuple[float, float]
Square = tuple[int, int]


def square_name(square: Square) -> str:
    return f"{COLUMNS[square[0]]}{square[1] + 1}"


def parse_square(name: str) -> Square:
    parts = re.fullmatch(r"([A-Z]{1,2}) ?([0-9]{1,2})", name.strip().upper())
    if not parts or parts[1] not in COLUMNS:
        raise Refusal("Name a square by its column and then its row, such as F7.", field="square")
    return COLUMNS.index(parts[1]), int(parts[2]) - 1


def squares_in_rectangle(x: int, y: int, across: int, down: int) -> frozenset[Square]:
    return frozenset(product(range(x, x + across), range(y, y + down)))


@dataclass(frozen=True)
class Obstacle:
    """A wall or a pit. It keeps its number while it is moved about."""

    number: int
    kind: str
    x: int
    y: int
    across: int
    down: int
    # A wall's height, or a pit's depth.
    inches: int

    def __str__(self) -> str:
        return f"{OBSTACLES[self.kind]}, {self.inches}″ {'high' if self.kind == WALL else 'deep'}"

    @property
    def squares(self) -> frozenset[Square]:
        return squares_in_rectangle(self.x, self.y, self.across, self.down)

    @property
    def corner_name(self) -> str:
        return square_name((self.x, self.y))

    @property
    def location_text(self) -> str:
        far = square_name((self.x + self.across - 1, self.y + self.down - 1))
        return far if far == self.corner_name else f"{self.corner_name} to {far}"


@dataclass(frozen=True)
class Gate:
    name: str
    # The way through the wall: x, y, across and down. It runs in as far as a curved or pointed end needs.
    passage: tuple[int, int, int, int]
    # In order along the wall, so that teams who share the gate can each take a run of them.
    starting_squares: tuple[Square, ...]


@dataclass(frozen=True)
class Arena:
    shape: str = "oval"
    length: int = 30
    width: int = 20
    gate_width: int = 2
    obstacles: tuple[Obstacle, ...] = ()
    name: str = ""
    # The danger level that its obstacles were generated at, to offer the same again.
    danger: str = "bloody"

    @classmethod
    def from_layout(cls, layout: Mapping[str, Any]) -> Self:
        return cls(**{**layout, "obstacles": tuple(Obstacle(**each) for each in layout.get("obstacles", ()))})

    def __str__(self) -> str:
        return f"{self.shape}, {self.length} by {self.width} squares"

    @cached_property
    def outline(self) -> list[Point]:
        x, y = self.length, self.width
        if self.shape in ("oval", "circle"):
            turns = [math.tau * step / 72 for step in range(72)]
            return [(x / 2 * (1 + math.cos(turn)), y / 2 * (1 + math.sin(turn))) for turn in turns]
        if self.shape == "hexagon":
            return [(x / 4, 0), (x * 3 / 4, 0), (x, y / 2), (x * 3 / 4, y), (x / 4, y), (0, y / 2)]
        if self.shape == "octagon":
            cut = round(min(x, y) * (1 - math.sqrt(0.5)))
            return [(cut, 0), (x - cut, 0), (x, cut), (x, y - cut), (x - cut, y), (cut, y), (0, y - cut), (0, cut)]
        return [(0, 0), (x, 0), (x, y), (0, y)]

    @cached_property
    def interior(self) -> frozenset[Square]:
        """The squares whose middles are inside the wall."""
        squares = set()
        for row in range(self.width):
            west = self._west_wall_x(row + 0.5)
            squares |= {(x, row) for x in range(self.length) if west <= x + 0.5 <= self.length - west}
        return frozenset(squares)

    def _west_wall_x(self, y: float) -> float:
        edges = pairwise([*self.outline, self.outline[0]])
        return min(
            x1 + (x2 - x1) * (y - y1) / (y2 - y1) for (x1, y1), (x2, y2) in edges if min(y1, y2) <= y < max(y1, y2)
        )

    @cached_property
    def gates(self) -> list[Gate]:
        return [self._gate(name) for name in GATES]

    def _gate(self, name: str) -> Gate:
        def square(along: int, inward: int) -> Square:
            east, south = (self.length - 1 - inward, along), (along, self.width - 1 - inward)
            return {"north": (along, inward), "east": east, "south": south, "west": (inward, along)}[name]

        first = ((self.length if name in ("north", "south") else self.width) - self.gate_width) // 2
        lanes = range(first, first + self.gate_width)
        depth = next(step for step in range(LONGEST) if all(square(lane, step) in self.interior for lane in lanes))
        near = product(range(first - STARTING_DEPTH, lanes.stop + STARTING_DEPTH), range(depth, depth + STARTING_DEPTH))
        xs, ys = zip(square(first, -1), square(lanes[-1], depth - 1), strict=True)
        passage = (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        return Gate(name, passage, tuple(square(*each) for each in near if square(*each) in self.interior))

    @cached_property
    def floor(self) -> frozenset[Square]:
        """Where a warrior or an obstacle can stand."""
        return self.interior.difference(*(squares_in_rectangle(*gate.passage) for gate in self.gates))


def build_arena(*, shape: str, length: int, width: int, gate_width: int) -> Arena:
    """An arena of this shape and size. A circle or a square uses its length as its width too."""
    if shape not in SHAPES:
        raise Refusal("Pick one of the six shapes.", field="shape")
    if shape in ("circle", "square"):
        width = length
    for field, size in (("length", length), ("width", width)):
        if not SHORTEST <= size <= LONGEST:
            raise Refusal(f"An arena's {field} is {SHORTEST} to {LONGEST} squares, not {size}.", field=field)
    if gate_width not in GATE_WIDTHS:
        raise Refusal(f"A gate is {listed(map(str, GATE_WIDTHS), 'or')} squares wide.", field="gate_width")
    return Arena(shape, length, width, gate_width)


def draw_gates(teams: Sequence[str]) -> Script[list[str]]:
    """Each team's gate. Past four teams the shared gates are drawn first, so that no team is likelier to share."""
    gates_left, unshared = list(GATES), list(GATES)
    while len(gates_left) < len(teams):
        if len(teams) - len(gates_left) == len(unshared):
            gates_left += unshared
        else:
            shared = yield from draw_lots("shared-gate", "Which gate is shared?", gate_labels(unshared))
            gates_left.append(unshared.pop(shared))
    gates_left.sort(key=GATES.index)
    drawn = []
    for team in teams:
        drawn.append(gates_left.pop((yield from draw_lots("gate", f"Which gate for {team}?", gate_labels(gates_left)))))
    return drawn


def gate_labels(gates: Sequence[str]) -> list[str]:
    return [f"{gate.title()} gate" for gate in gates]
