"""What the program is asked to draw. This is the only module here that the site imports, since it needs no Pillow."""

from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter


@dataclass(frozen=True)
class MiniatureSpec:
    # The same seed gives the same pose and face, in every picture.
    seed: str
    colour: str
    # Slugs.
    warband: str
    unit: str
    race: str
    weapons: tuple[str, ...]
    gear: tuple[str, ...]
    is_hero: bool


@dataclass(frozen=True)
class PictureSpec:
    kind: Literal["portrait", "banner", "fight"]
    seed: str
    # A fight has two sides, and anything else one.
    sides: tuple[tuple[MiniatureSpec, ...], ...]


PICTURE_SPECS = TypeAdapter(list[PictureSpec])
