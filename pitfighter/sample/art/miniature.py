"""One warrior on his base. A man is about 64 units tall, and stands on the brush's origin."""

import random
from typing import NamedTuple

from pitfighter.sample.art.arms import POLES, paint_net, paint_shield, paint_weapon, weapon_shape
from pitfighter.sample.art.beasts import BEASTS, paint_beast
from pitfighter.sample.art.brush import (
    BONE,
    BRASS,
    INK,
    IRON,
    LEATHER,
    STEEL,
    TEAM_PAINTS,
    Brush,
    Paint,
    Position,
    mix,
    oval,
)
from pitfighter.sample.art.heads import GREENSKINS, HOODED, paint_head
from pitfighter.sample.art.subjects import MiniatureSpec


class Pose(NamedTuple):
    """Of the weapon arm."""

    elbow: Position
    hand: Position
    weapon_turn: float


SWINGS = (
    Pose((19, 46), (21, 56), -24),
    Pose((17, 38), (24, 42), 16),
    Pose((18, 41), (22, 50), 6),
    Pose((16, 37), (20, 33), 34),
)
WITH_A_POLE = (Pose((16, 38), (22, 40), 3), Pose((16, 37), (20, 38), 13))
SKINS = ((222, 166, 126), (198, 138, 98), (150, 98, 66), (230, 184, 150))
# By unit, or else by race.
ODD_SKINS = {
    "orc": (96, 146, 58),
    "goblin": (134, 170, 62),
    "ghoul": (168, 172, 156),
    "zombie": (136, 156, 118),
    "vampire": (214, 208, 214),
    "possessed": (182, 78, 84),
    "mutant": (190, 146, 160),
    "beastman": (136, 92, 60),
    "skaven": (122, 98, 80),
}
# Height and girth, against a man's.
BUILDS = {
    "dwarf": (0.8, 1.35),
    "halfling": (0.72, 1.15),
    "goblin": (0.76, 1.0),
    "orc": (0.98, 1.22),
    "ogre": (1.08, 1.42),
    "ghoul": (0.92, 0.9),
    "possessed": (1.05, 1.25),
}
BARE_CHESTED = ("pit-", "pursuer", "slayer", "ogre", "ghoul", "possessed", "beastman")
CLOTHS = ((74, 64, 58), (112, 94, 70), (56, 58, 70))
SAND = (168, 134, 86)


def paint_miniature(brush: Brush, spec: MiniatureSpec) -> None:
    _base(brush, random.Random(spec.seed))
    if _is_beast(spec):
        paint_beast(brush.at(-1, 0, size=0.76), TEAM_PAINTS[spec.colour], random.Random(spec.seed))
    else:
        Miniature(brush, spec).paint()


def relative_height(spec: MiniatureSpec) -> float:
    return 0.62 if _is_beast(spec) else BUILDS.get(spec.race, (1, 1))[0]


def _is_beast(spec: MiniatureSpec) -> bool:
    return any(word in spec.unit for word in BEASTS)


def _base(brush: Brush, rng: random.Random) -> None:
    brush.flat_polygon(INK, oval(0, -4.2, 25, 6.6, 36))
    brush.flat_polygon((44, 38, 38), oval(-0.4, -2.2, 24, 6.4, 36))
    brush.polygon(SAND, oval(0, 0, 23, 5.8, 36))
    for _ in range(26):
        brush.flat_polygon(
            mix(SAND, rng.choice((INK, BONE)), 0.4), oval(rng.uniform(-17, 17), rng.uniform(-3.6, 3), 0.6, 0.3, 5)
        )
    brush.flat_polygon(mix(SAND, INK, 0.62), oval(2, 0.4, 15, 2.4))


class Miniature:
    def __init__(self, brush: Brush, spec: MiniatureSpec) -> None:
        self.spec, self.rng = spec, random.Random(spec.seed)
        height, self.girth = BUILDS.get(spec.race, (1, 1))
        self.brush = brush.at(0, 0, size=height)
        # Everything above the belt leans together.
        self.upper = self.brush.at(0, 30, turn=self.rng.uniform(-4, 7)).at(0, -30)
        self.colour = TEAM_PAINTS[spec.colour]
        self.skin: Paint = ODD_SKINS.get(spec.unit) or ODD_SKINS.get(spec.race) or self.rng.choice(SKINS)
        self.is_bare = any(word in spec.unit for word in BARE_CHESTED)
        self.shirt = self.colour if self.spec.is_hero else self.rng.choice((self.colour, BONE, LEATHER))
        self.is_robed = any(word in spec.unit for word in (*HOODED, "sister", "novice", "matriarch"))

    def paint(self) -> None:
        if self.spec.is_hero and "slayer" not in self.spec.unit:
            self.paint_cloak()
        self.paint_legs()
        self.paint_body()
        self.paint_weapon_arm()
        head = self.upper.at(1, 56, turn=self.rng.uniform(-6, 6), size=1.02 + 0.2 * abs(self.girth - 1))
        paint_head(head, self.spec, self.skin, self.colour, self.rng)
        self.paint_other_arm()

    def paint_cloak(self) -> None:
        brush, cloth = self.upper.at(0, 0, wide=self.girth), mix(self.colour, INK, 0.42)
        brush.polygon(cloth, "-9,50 9,50 12,30 12,11 5,13 -2,9 -9,12 -16,9 -22,14 -16,32")
        for fold in ("-11,38 -16,10", "-6,30 -9,12", "2,28 5,13"):
            brush.line(mix(cloth, INK, 0.5), fold, 0.8)

    def paint_legs(self) -> None:
        cloth, stance = self.skin if self.is_bare else self.rng.choice(CLOTHS), self.rng.uniform(9, 13)
        stance = min(stance, 7) if self.is_robed else stance
        boot = self.rng.choice((LEATHER, IRON)) if self.spec.weapons else self.skin
        for side, bend in ((-1, -2.5), (1, 0.5)):
            brush, knee = self.brush.at(0, 0, wide=side), (stance + bend, 16.5)
            brush.limb(cloth, (3.6 * self.girth, 29), knee, 4.6 * self.girth, 3.5)
            brush.limb(boot, knee, (stance, 4), 3.6, 2.6)
            brush.at(stance, 0).blob(mix(boot, INK, 0.2), "-3.4,5 2.4,5 7.4,1.6 7,-1 -3.4,-1")
            brush.ball(boot, *knee, 2.9)

    def paint_body(self) -> None:
        brush, skirt = self.upper.at(0, 0, wide=self.girth), self.brush.at(0, 0, wide=self.girth)
        if self.is_robed:
            skirt.polygon(self.colour, "-7,33 7,33 11,18 13,5 6,3.4 0,4.6 -6,3.4 -13,5 -10,18")
            skirt.polygon(BONE, "-2.2,31 2.8,31 3.6,9 0.4,6 -2.8,9")
            for fold in ("-5,27 -8,5", "6,27 8.6,5"):
                skirt.line(mix(self.colour, INK, 0.6), fold)
        else:
            for x in (-6.4, 6.4, -3.4, 3.4):
                skirt.at(x, 31, turn=-x * 2.6).polygon(LEATHER, "-1.8,0 1.8,0 2,-8 0,-9.4 -2,-8")
            skirt.polygon(self.colour, "-3.8,31 3.8,31 4.4,17 0.4,14 -3.8,17")
        brush.blob(self.skin if self.is_bare else self.shirt, "-12,50 0,53 12,50 9.4,39 7.4,29 -7.4,29 -9.4,39")
        if any("armour" in item for item in self.spec.gear):
            brush.blob(STEEL, "-9,50 0,48 9,50 8.4,39 6,32 -6,32 -8.4,39")
            brush.line(IRON, "0.6,47 0.6,33")
        elif self.is_bare:
            for muscle in ("-7,43 -3,41.4 0.6,43 4,41.4 7.6,43", "0.6,48 0.6,33", "-3,38 4,38", "-2.6,35 3.6,35"):
                brush.line(mix(self.skin, INK, 0.55), muscle)
            brush.polygon(self.colour, "-9.4,49.6 -5.6,51 7.6,34 4.4,32")
        else:
            brush.polygon(LEATHER if self.shirt == self.colour else self.colour, "8.4,49.6 6,50.6 -7,34 -5,32.6")
        brush.limb(LEATHER, (-6.4, 31.4), (6.4, 31.4), 1.7, 1.7)
        self.upper.ball(BRASS, 0.5, 31.4, 2.2 * self.girth)

    def paint_weapon_arm(self) -> None:
        weapon = next(iter(self.spec.weapons), "")
        pose = self.rng.choice(WITH_A_POLE if weapon_shape(weapon) in POLES else SWINGS)
        self.paint_arm(self.upper, pose, weapon)

    def paint_other_arm(self) -> None:
        gear, brush = self.spec.gear, self.upper.at(0, 0, wide=-1)
        if "shield" in gear or "buckler" in gear:
            self.paint_arm(brush, SWINGS[3], None)
            paint_shield(self.upper.at(-14 * self.girth, self.rng.uniform(33, 38), turn=-6), self.colour, self.rng)
        elif "net" in gear:
            paint_net(self.upper.at(-20 - 8 * (self.girth - 1), 33))
            self.paint_arm(brush, SWINGS[3], None)
        else:
            second = next((each for each in self.spec.weapons[1:] if weapon_shape(each) not in POLES), None)
            self.paint_arm(brush, self.rng.choice(SWINGS[1::2]), second if self.spec.weapons else "")

    def paint_arm(self, brush: Brush, pose: Pose, weapon: str | None) -> None:
        """A `weapon` of "" is claws, and None is a fist."""
        brush = brush.at(8 * (self.girth - 1), 0)
        sleeve = self.skin if self.is_bare or self.spec.race in GREENSKINS else mix(self.colour, INK, 0.15)
        brush.limb(sleeve, (10, 46.5), pose.elbow, 3.9 * self.girth, 3)
        brush.limb(LEATHER if self.spec.weapons else self.skin, pose.elbow, pose.hand, 3.1, 2.3)
        if "helmet" in self.spec.gear:
            brush.blob(STEEL if self.spec.is_hero else IRON, "5.6,51.6 13,52.6 17,44 9,44")
        hand = brush.at(*pose.hand, turn=pose.weapon_turn)
        if weapon:
            paint_weapon(hand, weapon, self.colour)
        elif weapon == "":
            for turn in (-28, 0, 28):
                hand.at(0, 0, turn=turn).polygon(BONE, "-0.9,1 -0.8,5 1,8.6 0.7,5 0.9,1")
        hand.ball(self.skin, 0, 0, 2.7)
