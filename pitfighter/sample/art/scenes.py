"""Whole pictures: a portrait, a team under its banner, and a fight in the pit. Each gives its large and small image."""

import random
from collections.abc import Callable
from functools import cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from campaigns.photos.limits import SIZES
from pitfighter.sample.art.arms import paint_emblem, paint_weapon
from pitfighter.sample.art.brush import BONE, BRASS, INK, IRON, TEAM_PAINTS, WHITE, WOOD, Brush, Paint, mix, oval
from pitfighter.sample.art.miniature import SAND, paint_miniature, relative_height
from pitfighter.sample.art.subjects import PictureSpec

Size = tuple[int, int]
PORTRAIT, BANNER, FIGHT = (400, 400), (640, 480), (960, 540)
# Pillow smooths no edges, so shapes are drawn this much larger and then reduced.
OVERSAMPLE = 2
FLAME, STONE = (255, 168, 64), (104, 88, 76)
# Where each miniature stands and how large it is, nearest first. In a fight these are for the side on the left.
PLACES_IN_A_TEAM = ((-18, 8, 0.56), (18, 8, 0.56), (-45, 17, 0.48), (45, 17, 0.48))
PLACES_IN_A_FIGHT = ((-22, 11, 0.68), (-62, 15, 0.58), (-43, 33, 0.44))


def draw_portrait(spec: PictureSpec) -> dict[str, Image.Image]:
    ((warrior,),), rng = spec.sides, random.Random(spec.seed)
    picture, facing = _backdrop(PORTRAIT, warrior.colour).copy(), rng.choice((-1, 1))
    with_rim = mix(TEAM_PAINTS[warrior.colour], WHITE, 0.7)
    _add_layer(picture, lambda brush: paint_miniature(brush.at(0, 14, size=0.94, wide=facing), warrior), with_rim)
    # From the waist up, since a thumbnail is too small for the rest.
    top = 400 - 4 * (14 + 69 * relative_height(warrior))
    return {"large": picture, "small": _thumbnail(picture, 200 + 12 * facing, top, 192)}


def draw_team(spec: PictureSpec) -> dict[str, Image.Image]:
    (team,), rng = spec.sides, random.Random(spec.seed)
    colour = TEAM_PAINTS[team[0].colour]

    def paint(brush: Brush) -> None:
        _banner(brush.at(0, 64), colour, next(iter(team[0].weapons), "sword"), rng)
        for warrior, (x, y, size) in reversed(list(zip(team, PLACES_IN_A_TEAM, strict=False))):
            paint_miniature(brush.at(x, y, size=size, wide=1 if x > 0 else -1), warrior)

    picture = _backdrop(BANNER, team[0].colour).copy()
    _add_layer(picture, paint, mix(colour, WHITE, 0.7))
    return {"large": picture, "small": _thumbnail(picture, 320, 22, 256)}


def draw_fight(spec: PictureSpec) -> dict[str, Image.Image]:
    rng = random.Random(spec.seed)

    def paint(brush: Brush) -> None:
        for side, facing in zip(spec.sides, (1, -1), strict=True):
            for warrior, (x, y, size) in reversed(list(zip(side, PLACES_IN_A_FIGHT, strict=False))):
                place = brush.at((x + rng.uniform(-3, 2)) * facing, y + rng.uniform(-2, 3), size=size, wide=facing)
                paint_miniature(place, warrior)

    picture = Image.new("RGB", FIGHT, (150, 84, 42))
    _pit(_brush_for(picture), [TEAM_PAINTS[side[0].colour] for side in spec.sides], rng)
    # Out of focus, as behind any photo of miniatures.
    picture = ImageChops.multiply(picture.filter(ImageFilter.BoxBlur(2)), _glow(FIGHT, WHITE, (44, 30, 34)))
    _add_layer(picture, paint, (255, 214, 150))
    return {"large": picture, "small": _thumbnail(picture, 480, 130, 400)}


def _banner(brush: Brush, colour: Paint, weapon: str, rng: random.Random) -> None:
    brush.polygon(STONE, oval(0, -44, 5, 1.8))
    brush.limb(WOOD, (0, -44), (0, 30), 0.9, 0.9)
    brush.polygon(BRASS, "0,28 -1.8,30.6 0,35 1.8,30.6")
    hem = rng.choice(("19,-20 0,-10 -19,-20", "19,-12 0,-23 -19,-12", "19,-20 10,-14 0,-22 -10,-14 -19,-20"))
    brush.polygon(BRASS, f"-19,26 19,26 {hem}")
    brush.at(0, 1, size=0.93).polygon(colour, f"-19,26 19,26 {hem}")
    brush.limb(WOOD, (-22, 26), (22, 26), 1, 1)
    for side in (-1, 1):
        brush.ball(BRASS, 22.5 * side, 26, 1.6)
        paint_weapon(brush.at(-7 * side, -2, turn=40 * side, size=0.95, wide=side), weapon, BONE)
    brush.ball(BRASS, 0, 6, 7.2)
    brush.ball(mix(colour, INK, 0.55), 0, 6, 6.2)
    paint_emblem(brush.at(0, 5.7, size=0.72), colour)


def _pit(brush: Brush, colours: list[Paint], rng: random.Random) -> None:
    for row, y in enumerate((92, 85)):
        for x in range(-92, 92, 7):
            watcher, shade = brush.at(x + rng.uniform(-2, 2), y + rng.uniform(-2, 2)), mix(INK, WOOD, 0.25 - row * 0.2)
            watcher.flat_polygon(shade, oval(0, 0, 2.2, 2.6))
            watcher.flat_polygon(shade, oval(0, -8, 4.8, 6.4))
            if rng.random() < 0.3:
                watcher.line(shade, "3,-4 6,0 5.4,6", 1.6)
    brush.flat_polygon(SAND, "-90,0 90,0 90,50 -90,50")
    for row, y in enumerate(range(44, 78, 6)):
        for x in range(-96 + row % 2 * 6, 96, 12):
            stone = mix(STONE, rng.choice((INK, FLAME)), rng.uniform(0, 0.18))
            brush.at(x, y - x * x / 1500).polygon(stone, "0,0 12,0 12,6 0,6")
    gate = brush.at(rng.uniform(-10, 10), 44)
    gate.polygon(STONE, "-14,0 -14,20 -9,28 0,31 9,28 14,20 14,0")
    gate.flat_polygon(INK, "-11,0 -11,19 -7,25 0,28 7,25 11,19 11,0")
    for x in range(-9, 10, 3):
        gate.line(IRON, [(x, 2), (x, 27 - x * x / 14)], 0.7)
    for y in (8, 17):
        gate.line(IRON, [(-11, y), (11, y)], 0.7)
    for side, colour in zip((-1, 1), colours, strict=True):
        brush.at(58 * side, 77).polygon(colour, "-7,0 7,0 7,-24 0,-19 -7,-24")
        paint_emblem(brush.at(58 * side, 67, size=0.8), colour)
        torch = brush.at(31 * side, 68)
        torch.limb(WOOD, (0, -8), (0, 0), 0.6, 1.1)
        torch.flat_polygon(FLAME, "0,0 -3,3 -1.6,7 0.4,11 1.2,7 3,3")
        torch.flat_polygon(WHITE, oval(0, 3.2, 1.3, 2.4))
    for _ in range(90):
        stain = mix(SAND, rng.choice((INK, BONE, TEAM_PAINTS["crimson"])), 0.22)
        brush.flat_polygon(stain, oval(rng.uniform(-88, 88), rng.uniform(0, 37), rng.uniform(0.6, 4), 0.5, 8))


def _brush_for(image: Image.Image) -> Brush:
    """The picture is 100 units high, and the origin is the middle of its foot."""
    unit = image.height / 100
    return Brush(ImageDraw.Draw(image), complex(image.width / 2, image.height), unit, -unit * 1j)


def _add_layer(picture: Image.Image, paint: Callable[[Brush], None], rim: Paint) -> None:
    """Paints over the picture, with a light from behind that catches each right-hand edge."""
    layer = Image.new("RGBA", (picture.width * OVERSAMPLE, picture.height * OVERSAMPLE))
    paint(_brush_for(layer))
    # What has not been painted is black, so the colours are as good as multiplied by their alpha already.
    layer = Image.frombytes("RGBa", layer.size, layer.tobytes()).reduce(OVERSAMPLE).convert("RGBA")
    shape = layer.getchannel("A")
    picture.paste(layer, mask=shape)
    edge = ImageChops.subtract(shape, ImageChops.offset(shape, -2, 1), scale=1.7)
    picture.paste(rim, mask=edge)


@cache
def _backdrop(size: Size, colour: str) -> Image.Image:
    paint = TEAM_PAINTS[colour]
    wall = _glow(size, mix(paint, BONE, 0.56), mix(paint, INK, 0.93))
    table = Image.new("L", size)
    table.paste(170, (0, round(size[1] * 0.76), *size))
    wall.paste(INK, mask=table.filter(ImageFilter.GaussianBlur(14)))
    return wall


def _glow(size: Size, middle: Paint, edge: Paint) -> Image.Image:
    distance = Image.radial_gradient("L").crop((0, 20, 256, 256)).resize(size, Image.Resampling.BILINEAR)
    return ImageOps.colorize(distance, middle, edge, whitepoint=205)


def _thumbnail(picture: Image.Image, middle: float, top: float, side: float) -> Image.Image:
    box = (middle - side / 2, top, middle + side / 2, top + side)
    return picture.resize((SIZES["small"].longest_side,) * 2, Image.Resampling.BILINEAR, box)
