"""The arena's shape and gates. Distances are in squares, from its north-west corner."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.rules.dice import Script, draw
from campaigns.rules.refusal import Refusal

SHAPES = ("oval", "rectangle", "circle", "square", "hexagon", "octagon")
GATES = ("north", "east", "south", "west")
GATE_WIDTHS = (2, 3)
SHORTEST, LONGEST = 12, 60
STARTING_DEPTH = 2

Point = tuple[float, float]


@dataclass(frozen=True)
class Arena:
    shape: str = "oval"
    length: int = 30
    width: int = 20
    gate_width: int = 2

    @property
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

    def gate_at(self, gate: str) -> Point:
        x, y = self.length, self.width
        return {"north": (x / 2, 0), "east": (x, y / 2), "south": (x / 2, y), "west": (0, y / 2)}[gate]


def build(*, shape: str, length: int, width: int, gate_width: int) -> Arena:
    """A circle or a square takes its length both ways."""
    if shape not in SHAPES:
        raise Refusal("Pick one of the six shapes.", field="shape")
    if shape in ("circle", "square"):
        width = length
    for field, size in (("length", length), ("width", width)):
        if not SHORTEST <= size <= LONGEST:
            raise Refusal(f"An arena's {field} is {SHORTEST} to {LONGEST} squares, not {size}.", field=field)
    if gate_width not in GATE_WIDTHS:
        raise Refusal("A gate is 2 or 3 squares wide.", field="gate_width")
    return Arena(shape, length, width, gate_width)


def gate_draw(teams: Sequence[str]) -> Script[list[str]]:
    """Each team's gate. Past four teams the shared gates are drawn first, so that no team is likelier to share."""
    bag, unshared = list(GATES), list(GATES)
    while len(bag) < len(teams):
        if len(teams) - len(bag) == len(unshared):
            bag += unshared
        else:
            bag.append(unshared.pop((yield from draw("Which gate is shared?", _labels(unshared)))))
    bag.sort(key=GATES.index)
    drawn = []
    for team in teams:
        drawn.append(bag.pop((yield from draw(f"Which gate for {team}?", _labels(bag)))))
    return drawn


def _labels(gates: Sequence[str]) -> list[str]:
    return [f"{gate.title()} gate" for gate in gates]
