"""Weapons and shields. Each is drawn upright, with its grip at the brush's origin."""

import random

from pitfighter.sample.art.brush import (
    BONE,
    BRASS,
    INK,
    IRON,
    LEATHER,
    STEEL,
    TEAM_PAINTS,
    WHITE,
    WOOD,
    Brush,
    Paint,
    mix,
    oval,
    parse_points,
)

# A weapon is drawn as the first of these that is in its slug.
SHAPES = ("trident", "spear", "lance", "halberd", "staff", "axe", "hammer", "mace", "club", "flail", "star", "dagger")
POLES = ("trident", "spear", "lance", "halberd", "staff")
# A star, fangs, a crown, a crescent, a tower and a flame.
EMBLEM_SHAPES = (
    "0,7 1.5,2.5 6,1 1.5,-0.5 0,-5 -1.5,-0.5 -6,1 -1.5,2.5",
    "-5,5 5,5 3.6,-4.6 1.8,2 0,-1.4 -1.8,2 -3.6,-4.6",
    "-5.4,5 -2.6,1.6 0,6.4 2.6,1.6 5.4,5 4,-3 -4,-3",
    "2,6.4 -2.6,5.6 -5,1 -2.6,-3.6 2,-4.4 5,-2 1,-2 -1.4,1 -0.6,4",
    "-4,6 -2,6 -2,4 -1,4 -1,6 1,6 1,4 2,4 2,6 4,6 4,2.6 2.6,1.4 3.4,-4 -3.4,-4 -2.6,1.4 -4,2.6",
    "0,7.4 1.4,3.4 4.4,0 3.6,-3.2 0,-4.8 -3.6,-3.2 -4.4,0 -2.8,3.4 -1.6,1.4",
)


def weapon_shape(weapon: str) -> str:
    return next((shape for shape in SHAPES if shape in weapon), "sword")


def paint_weapon(brush: Brush, weapon: str, colour: Paint) -> None:
    match shape := weapon_shape(weapon):
        case "sword" | "dagger":
            tip = 15 if shape == "dagger" else 28
            brush.limb(LEATHER, (0, -4), (0, 3), 0.9, 0.9)
            brush.polygon(STEEL, [(-1.7, 3), (-1.9, tip - 5), (0, tip), (1.9, tip - 5), (1.7, 3)])
            brush.line(WHITE, [(0, 4), (0, tip - 2)], 0.35)
            brush.limb(BRASS, (-4.2, 3.4), (4.2, 3.4), 0.9, 0.9)
            brush.ball(BRASS, 0, -4.6, 1.4)
        case "club":
            brush.limb(WOOD, (0, -5), (0, 19), 1, 3.4)
            for x, y in parse_points("-1.4,19 1.6,17 -0.6,14 1,21"):
                brush.ball(STEEL, x, y, 0.8)
        case "flail" | "star":
            brush.limb(WOOD, (0, -5), (0, 14), 1, 1.2)
            for x, y in parse_points("0,15.5 0.8,17.6 2.4,19.2 4.5,20 6.6,19.8"):
                brush.ball(IRON, x, y, 0.95)
            _spiked_ball(brush.at(10.5, 18))
        case "axe" | "hammer" | "mace":
            brush.limb(WOOD, (0, -7), (0, 22), 1, 1)
            _head(brush.at(0, 18), shape, colour)
        case _:
            brush.limb(WOOD, (0, -32), (0, 29), 0.9, 0.9)
            _head(brush.at(0, 28), shape, colour)


def _head(brush: Brush, shape: str, colour: Paint) -> None:
    match shape:
        case "axe" | "halberd":
            brush.polygon(STEEL, "-3,2 3,2.4 7.5,6 9.6,2 9.8,-2.5 7,-7.5 4,-2.6 -3,-1.6")
            brush.line(WHITE, "7.4,5.2 9.1,2 9.3,-2.4 7,-6.6", 0.6)
        case "hammer":
            brush.polygon(STEEL, "-6.5,4 -3,3 3,3 6.5,4 6.5,-4 3,-3 -3,-3 -6.5,-4")
            brush.polygon(BRASS, "-1.7,3.8 1.7,3.8 1.7,-3.8 -1.7,-3.8")
        case "mace":
            _spiked_ball(brush.at(0, 2))
        case "trident":
            brush.limb(IRON, (-4.5, 0), (4.5, 0), 0.9, 0.9)
            for x, tip in ((-4.5, 11), (0, 14), (4.5, 11)):
                brush.polygon(STEEL, [(x - 0.7, 0), (x - 1.2, tip - 4), (x, tip), (x + 1.2, tip - 4), (x + 0.7, 0)])
        case "staff":
            brush.polygon(BONE, "0,-2 -4.5,2 -4,9 -2.4,3.4 2.4,3.4 4,9 4.5,2")
            brush.ball(mix(colour, WHITE, 0.5), 0, 5.5, 2.6)
        case _:
            brush.polygon(colour, "0,-1 11,-2 7,-4.5 12,-8 0,-7")
            brush.polygon(STEEL, "0,-1 -2.3,4 0,13 2.3,4")


def _spiked_ball(brush: Brush) -> None:
    for turn in range(0, 360, 45):
        brush.at(0, 0, turn=turn).polygon(STEEL, "-1.1,2.6 0,6 1.1,2.6")
    brush.ball(IRON, 0, 0, 3.5)


def paint_shield(brush: Brush, colour: Paint, rng: random.Random) -> None:
    if rng.random() < 0.55:
        brush.polygon(IRON, oval(0, 0, 9.6, 10.4, 28))
        brush.polygon(colour, oval(0, 0, 8.2, 9, 28))
        rim, parts = oval(0, 0, 8, 8.8, 24), rng.choice((2, 4, 6))
        for start in range(0, 24, 24 // parts * 2):
            brush.flat_polygon(mix(BONE, INK, 0.2), [(0, 0), *rim[start : start + 24 // parts + 1]])
        brush.ball(BRASS, 0, 0, 2.6)
    else:
        brush.polygon(BRASS, "-8.6,10 0,11.5 8.6,10 8.4,-1 5,-8 0,-12.5 -5,-8 -8.4,-1")
        brush.polygon(colour, "-7.3,8.9 0,10.2 7.3,8.9 7.1,-0.8 4.1,-7.1 0,-10.8 -4.1,-7.1 -7.1,-0.8")
        paint_emblem(brush, colour)


def paint_emblem(brush: Brush, colour: Paint) -> None:
    """Each team's colour has one, on its shields and its banner."""
    brush.flat_polygon(BONE, EMBLEM_SHAPES[list(TEAM_PAINTS.values()).index(colour) % len(EMBLEM_SHAPES)])


def paint_net(brush: Brush) -> None:
    cord = mix(BONE, WOOD, 0.45)
    rows = [[(n * depth * 0.1 - depth * 0.12, -depth + n * n * 0.2) for n in range(-3, 4)] for depth in range(4, 27, 4)]
    for row in rows:
        brush.line(cord, row, 0.45)
    for strand in zip(*rows, strict=True):
        brush.line(cord, [(0, 0), *strand], 0.45)
    for x, y in rows[-1]:
        brush.ball(IRON, x, y, 0.9)
