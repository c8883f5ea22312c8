"""Anything on four legs, seen from the side."""

import random

from pitfighter.sample.art.brush import BONE, BRASS, INK, WHITE, Brush, Paint, mix
from pitfighter.sample.art.heads import EMBER

# Each is part of a unit's slug.
BEASTS = ("wolf", "hound", "dog", "bear", "giant-rat", "squig")
PELTS = ((112, 112, 122), (124, 92, 62), (84, 76, 78))


def paint_beast(brush: Brush, collar: Paint, rng: random.Random) -> None:
    pelt = rng.choice(PELTS)
    shaded = mix(pelt, INK, 0.35)
    brush.blob(shaded, f"-15,29 -26,{rng.randint(30, 38)} -31,22 -24,26 -16,23")
    _legs(brush.at(4, 1), shaded)
    brush.blob(pelt, "-21,31 -4,31 10,39 20,30 15,14 0,17 -12,19 -21,18")
    for rib in (-3, 0, 3):
        brush.line(shaded, [(rib - 1, 28), (rib, 24), (rib - 1, 20)], 0.7)
    _legs(brush, pelt)
    brush.polygon(shaded, "-3,31 -2,37 1,35 2,41 5,38 7,44 10,41 14,44 16,32 8,28")
    brush.limb(collar, (10.5, 38), (18, 26), 1.8, 1.8)
    brush.ball(BRASS, 18.4, 25, 1.6)
    head = brush.at(17, 37, turn=rng.uniform(-16, 8))
    head.polygon(shaded, "-1,-6 11,-9 12,-7 3,-2")
    for x in (6, 9, 11.6):
        head.flat_polygon(BONE, [(x - 1, -2), (x, -5.6), (x + 1, -2)])
    head.blob(pelt, "-7,6 3,7 6,3 15,1 14,-3 3,-3 -5,-8")
    head.polygon(pelt, "-4.6,4 -4,12.6 0.6,5.6")
    head.ball(INK, 13.4, 0, 1.2)
    head.flat_polygon(INK, "0,4.4 5.4,2.2 1.2,1")
    head.flat_polygon(mix(EMBER, WHITE, 0.2), "1.2,3.3 4,2.3 1.8,1.7")


def _legs(brush: Brush, pelt: Paint) -> None:
    for top, joint, foot in (((-15, 24), (-18, 11), (-16, 1)), ((9, 24), (9, 12), (12, 1))):
        brush.limb(pelt, joint, foot, 2.3, 1.8)
        brush.limb(pelt, top, joint, 5, 2.3)
        brush.at(*foot).blob(pelt, "-2.4,2 2,2.4 5,-1.4 -2.4,-1.4")
