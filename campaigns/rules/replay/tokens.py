"""How each side and fighter is drawn. No two sides look alike, even with no colour."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from campaigns.rules.fight_sides import MONSTERS
from campaigns.rules.simulation.record_format import FightRecord, RecordedFighter

# SVG paths about a square's middle: a disc, a square, a diamond, a hexagon and a shield. Every other team's is pale.
OUTLINES = (
    "M-.47 0a.47 .47 0 1 0 .94 0a.47 .47 0 1 0-.94 0z",
    "M-.42-.42h.84v.84h-.84z",
    "M0-.58L.58 0L0 .58L-.58 0z",
    "M-.26-.44h.52L.52 0L.26 .44h-.52L-.52 0z",
    "M-.43-.42h.86v.62L0 .54L-.43 .2z",
)
MONSTER_OUTLINE = (
    "M0-.76L.2-.5L.54-.54L.5-.2L.76 0L.5 .2L.54 .54L.2 .5L0 .76L-.2 .5L-.54 .54L-.5 .2L-.76 0L-.5-.2L-.54-.54L-.2-.5z"
)


@dataclass(frozen=True)
class ReplaySide:
    slug: str
    name: str
    colour: str
    outline: str
    # "solid", "pale" or "monster".
    tone: str
    fighters: Sequence[RecordedFighter]
    initials: Sequence[str]


def sides_of(record: FightRecord, colours: Mapping[str, str]) -> list[ReplaySide]:
    looks, sides = zip(cycle(OUTLINES), cycle(("solid", "pale"))), []
    for side in record["sides"]:
        slug, fighters = side["slug"], side["fighters"]
        outline, tone = (MONSTER_OUTLINE, "monster") if slug == MONSTERS else next(looks)
        letters = initials([each["name"] for each in fighters])
        sides.append(ReplaySide(slug, side["name"], colours.get(slug, "ash"), outline, tone, fighters, letters))
    return sides


def initials(names: Sequence[str]) -> list[str]:
    """Those who would share theirs get a letter and a number."""
    wanted, numbers = list(map(_two_letters, names)), Counter[str]()
    found = []
    for letters in wanted:
        if wanted.count(letters) > 1:
            numbers[letters[0]] += 1
            letters = f"{letters[0]}{numbers[letters[0]]}"
        found.append(letters)
    return found


def _two_letters(name: str) -> str:
    words: list[str] = re.findall(r"\w+", name)
    first, *others = words or [name or "?"]
    return (first[0] + others[-1][0]).upper() if others else first[:2].capitalize()


def monster_emblem(kind: str) -> str:
    """Its symbol in the sprite, which has one for each of the young beasts."""
    return kind if kind.startswith("young-") and not kind.endswith("_own") else "skull"
