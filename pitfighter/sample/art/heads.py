"""Faces, hair and helms. A head is about 10 units wide, and centred on the brush's origin."""

import random

from pitfighter.sample.art.brush import BONE, BRASS, INK, IRON, STEEL, WHITE, Brush, Paint, mix, oval
from pitfighter.sample.art.subjects import MiniatureSpec

HAIR = ((52, 36, 30), (112, 66, 32), (176, 138, 72), (150, 146, 140))
ORANGE, EMBER = (232, 112, 24), (255, 196, 70)
GREENSKINS, HORNED = ("orc", "goblin"), ("beastman", "ungor", "minotaur", "centigor", "possessed")
HOODED = ("magister", "necromancer", "warlock", "brethren", "dreg", "shaman", "augur")


def paint_head(brush: Brush, spec: MiniatureSpec, skin: Paint, colour: Paint, rng: random.Random) -> None:
    is_sister = spec.warband.startswith("sisters") and spec.race == "human" and "hired" not in spec.unit
    is_hooded = is_sister or any(word in spec.unit for word in HOODED)
    hood = BONE if is_sister else mix(colour, INK, 0.3)
    if is_hooded:
        brush.blob(hood, "-9,-8 -7.5,3 -2,11.5 6.5,5 8.5,-8 0,-9")
        brush.flat_polygon(mix(hood, INK, 0.8), oval(0.5, -0.6, 5.2, 6))
    if spec.race in (*GREENSKINS, "ghoul", "vampire", "skaven", "elf"):
        reach = 11 if spec.race in GREENSKINS else 7.5
        for side in (-1, 1):
            brush.polygon(skin, [(side * 4, 1.6), (side * reach, 4), (side * 4.4, -2)])
    if spec.race in HORNED:
        _horns(brush)
    _face(brush.at(0.3, -0.4, size=0.86) if is_hooded else brush, spec, skin)
    if is_sister:
        brush.blob(STEEL if "helmet" in spec.gear else colour, "-5.6,1.8 -4,6.6 4.4,6.6 6,1.8 0,2.6")
        brush.ball(BRASS, 0.6, 4.2, 1)
    elif is_hooded:
        brush.blob(hood, "-6.4,0 -4,7.6 4,7.4 6.4,0 0.6,3.6")
    elif "helmet" in spec.gear:
        _helm(brush, spec, colour, rng)
    elif "slayer" in spec.unit:
        brush.polygon(ORANGE, "-2,4 -6,11 -3,9.6 -2.6,15 0,11 2,15.6 3,10.4 6,12 2.6,4")
    elif spec.race in ("human", "halfling", "dwarf", "vampire", "elf"):
        brush.blob(rng.choice(HAIR), "-6,-2 -6,6 0,7.6 6,5.6 5,1.6 1,3.8 -3.4,3")
    if spec.race == "dwarf" or (spec.race == "human" and not is_hooded and rng.random() < 0.4):
        length = 15 if spec.race == "dwarf" else 9
        beard = ORANGE if "slayer" in spec.unit else rng.choice(HAIR)
        brush.blob(beard, f"-5,-1.6 0.8,-2.6 5.4,-1.6 4.6,-7 0.8,-{length} -4,-7")
        brush.line(INK, "-0.6,-3.8 2.4,-3.8")


def _face(brush: Brush, spec: MiniatureSpec, skin: Paint) -> None:
    jaw = 6.6 if spec.race in ("orc", "ogre") else 4.2
    brush.blob(skin, f"-5,6 5,6 5.4,-1 {jaw},-6.4 -{jaw - 1},-6.4 -5.2,-1")
    eye = WHITE if spec.race in ("human", "dwarf", "halfling", "ogre") and spec.unit != "zombie" else EMBER
    for side in (-1, 1):
        half = brush.at(0.8, 0, wide=side)
        half.flat_polygon(mix(skin, INK, 0.82), "0.4,0.4 3.8,1.9 3.6,-0.6 0.9,-0.9")
        half.flat_polygon(eye, "1.3,0.1 3,0.7 2.8,-0.3 1.4,-0.4")
    brush.flat_polygon(mix(skin, INK, 0.45), "0.9,0 1.9,-2.4 0.1,-2.4")
    brush.line(mix(skin, INK, 0.8), "-1.5,-4.2 0.8,-3.7 2.9,-4.2", 0.7)
    if spec.race in ("orc", "ghoul", "vampire", *HORNED):
        tip = -1.6 if spec.race == "orc" else -5.8
        for x in (-1.7, 3):
            brush.flat_polygon(WHITE, [(x - 0.7, -4.2), (x, tip), (x + 0.7, -4.2)])


def _horns(brush: Brush) -> None:
    for side in (-1, 1):
        brush.at(0, 0, wide=side).polygon(BONE, "3.4,5.4 7,6.4 8.4,9 7.8,13.4 10.8,9 9.6,4.4 5,2")


def _helm(brush: Brush, spec: MiniatureSpec, colour: Paint, rng: random.Random) -> None:
    metal = rng.choice((STEEL, BRASS) if spec.is_hero else (STEEL, IRON))
    if not spec.is_hero:
        brush.polygon(metal, "-1,6 0,11 1,6")
    elif rng.random() < 0.35:
        _horns(brush)
    else:
        brush.blob(mix(colour, WHITE, 0.1), "-11,1 -9,11 0,15 7,11 3,5 -5,4")
        for tip in ("-8,6", "-6,10", "-2,12.4", "2.6,11.6"):
            brush.line(mix(colour, INK, 0.5), f"-1,5 {tip}", 0.35)
    style = rng.randrange(3)
    if style == 0:
        brush.blob(metal, "-5.8,8 5.8,8 6.2,0 5.6,-7 -5,-7 -6.2,0")
        brush.flat_polygon(INK, "-3.4,1.4 4.8,1.4 4.6,-0.2 1.6,-0.6 1.4,-5.6 0.2,-5.6 0,-0.6 -3.2,-0.2")
        return
    brush.polygon(metal, "-5.8,1.6 -5.2,5 -3,7.4 0,8.2 3,7.4 5.2,5 5.8,1.6")
    if style == 1:
        brush.polygon(metal, "-9,0.8 -5.4,3.4 5.4,3.4 9,0.8 0,1.6")
    else:
        brush.polygon(metal, "-5.8,2 -3,1.6 -2.6,-5 -5.4,-3.4")
        brush.polygon(metal, "0.1,2 1.5,2 1.3,-2.2 0.3,-2.2")
        brush.limb(BRASS, (-5.4, 2.2), (5.4, 2.2), 0.7, 0.7)
