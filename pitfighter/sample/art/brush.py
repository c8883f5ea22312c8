"""Painting shapes as a miniature is painted: a dark line, a shade, a base coat and a highlight."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from PIL import ImageDraw

Position = tuple[float, float]
Paint = tuple[int, ...]

INK, WHITE = (16, 11, 12), (255, 244, 220)
STEEL, IRON, BRASS = (172, 180, 192), (98, 104, 116), (206, 158, 66)
WOOD, LEATHER, BONE = (118, 78, 46), (88, 56, 38), (226, 212, 178)
TEAM_PAINTS: dict[str, Paint] = {
    "crimson": (184, 41, 58),
    "azure": (35, 112, 181),
    "moss": (76, 132, 54),
    "violet": (125, 71, 176),
    "amber": (204, 126, 16),
    "teal": (16, 138, 134),
    "rose": (184, 58, 128),
    "slate": (83, 104, 126),
    "lime": (134, 148, 14),
    "rust": (176, 74, 28),
    "indigo": (74, 79, 191),
    "ash": (119, 112, 106),
}


def mix(paint: Paint, other: Paint, share: float) -> Paint:
    return tuple(round(a + (b - a) * share) for a, b in zip(paint, other, strict=True))


def parse_points(text: str) -> list[Position]:
    """From "x,y x,y", as in SVG."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


def oval(x: float, y: float, across: float, up: float, sides: int = 20) -> list[Position]:
    return [
        (x + across * math.cos(n * math.tau / sides), y + up * math.sin(n * math.tau / sides)) for n in range(sides)
    ]


def with_corners_cut(corners: Sequence[Position]) -> list[Position]:
    """With each corner cut off."""
    edges = pairwise([*corners, corners[0]])
    return [(a + (c - a) * cut, b + (d - b) * cut) for (a, b), (c, d) in edges for cut in (0.22, 0.78)]


@dataclass(frozen=True)
class Brush:
    """Draws in its own units, with y going up. `across` and `up` are one unit of each, in pixels."""

    draw: ImageDraw.ImageDraw
    origin: complex
    across: complex
    up: complex

    def at(self, x: float, y: float, *, turn: float = 0, size: float = 1, wide: float = 1) -> Self:
        """A brush for a part. `turn` is in degrees clockwise, and a negative `wide` mirrors it."""
        cos, sin = math.cos(math.radians(turn)) * size, math.sin(math.radians(turn)) * size
        across, up = self.across * cos - self.up * sin, self.across * sin + self.up * cos
        return replace(self, origin=self.origin + self.across * x + self.up * y, across=across * wide, up=up)

    def flat_polygon(self, paint: Paint, shape: str | Sequence[Position]) -> None:
        self.draw.polygon(self._pixels(shape), paint)

    def line(self, paint: Paint, path: str | Sequence[Position], width: float = 0.5) -> None:
        self.draw.line(self._pixels(path), paint, max(1, round(width * abs(self.up))))

    def polygon(self, paint: Paint, shape: str | Sequence[Position]) -> None:
        """Each coat is smaller than the last and nearer the light, which is above and to the left."""
        outline = self._pixels(shape)
        self.draw.line([*outline, *outline[:2]], mix(paint, INK, 0.85), max(1, round(0.8 * abs(self.up))))
        middle_x, middle_y = (sum(each) / len(outline) for each in zip(*outline, strict=True))
        corner_x, corner_y = min(outline, key=lambda each: each[0] + each[1])
        x, y = (middle_x + corner_x) / 2, (middle_y + corner_y) / 2
        coats = (mix(paint, INK, 0.5), mix(paint, INK, 0.24), paint, mix(paint, WHITE, 0.16))
        for coat, size in zip(coats, (1, 0.86, 0.68, 0.38), strict=True):
            self.draw.polygon([(x + (a - x) * size, y + (b - y) * size) for a, b in outline], coat)

    def blob(self, paint: Paint, shape: str) -> None:
        self.polygon(paint, with_corners_cut(with_corners_cut(parse_points(shape))))

    def ball(self, paint: Paint, x: float, y: float, radius: float) -> None:
        self.polygon(paint, oval(x, y, radius, radius, 20 if radius > 2 else 10))

    def limb(self, paint: Paint, start: Position, end: Position, thick: float, thin: float) -> None:
        heading = math.atan2(end[1] - start[1], end[0] - start[0])
        ends = ((start, thick, heading + math.pi / 2), (end, thin, heading - math.pi / 2))
        arcs = [(x, y, radius, first + n * math.pi / 5) for (x, y), radius, first in ends for n in range(6)]
        self.polygon(
            paint, [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for x, y, radius, angle in arcs]
        )

    def _pixels(self, shape: str | Sequence[Position]) -> list[Position]:
        corners = parse_points(shape) if isinstance(shape, str) else shape
        return [(each.real, each.imag) for each in (self.origin + self.across * x + self.up * y for x, y in corners)]
