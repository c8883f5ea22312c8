"""The steps that a bout is stored as: replies, a loss, and what the GM does."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from campaigns.rules.schema.base import RuleData
from campaigns.rules.toml_files import read_toml
from pitfighter.tournaments.rules.bout_state import Side
from pitfighter.tournaments.rules.characters import MOST_HP, CharacterStats
from pitfighter.tournaments.rules.constants import FOLDER

_WORDING = read_toml(FOLDER / "wording.toml")
ENDINGS: dict[str, str] = _WORDING["endings"]
# What the GM can change by an amount, and what can be switched on or off.
AMOUNTS: dict[str, str] = _WORDING["amounts"]
SWITCHES: dict[str, str] = _WORDING["switches"]


class AdjustmentKind(StrEnum):
    """What an Adjustment changes, as it is stored."""

    DAMAGE = "damage"
    HP = "hp"
    TEMPORARY_HP = "temporary_hp"
    NEXT_ROLL = "next_roll"
    HIT_DICE = "hit_dice"
    D4S = "d4s"
    ALWAYS_TWICE = "always_twice"
    PRONE = "prone"
    GRAPPLED = "grappled"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"
    DRUNK = "drunk"
    STRIKE_AGAIN = "strike_again"


class BoutReply(RuleData):
    kind: Literal["reply"] = "reply"
    side: Literal[0, 1, 2]
    value: list[int] | str
    # The name of the question that this answers. BoutReplay fills it in as the reply is given.
    question: str = ""


class Loss(RuleData):
    kind: Literal["loss"] = "loss"
    side: Side
    how: Literal["submits", "leaves", "judged", "roll-off", "paper"]
    winners_hp: int | None = None
    roll_off: list[int] = []


class Adjustment(RuleData):
    kind: Literal["adjustment"] = "adjustment"
    side: Side
    # The AdjustmentKind to change. Blank when the adjustment replaces the fighter's stats with `build`.
    what: str = ""
    amount: Annotated[int, Field(ge=-MOST_HP, le=MOST_HP)] = 0
    build: CharacterStats | None = None
    note: str


class KnockoutReopening(RuleData):
    """A step that reopens a knockout: the final blow keeps its dice, and the GM is asked whether it stands."""

    kind: Literal["reopening"] = "reopening"
    side: Literal[2] = 2


BoutStep = Annotated[BoutReply | Loss | Adjustment | KnockoutReopening, Field(discriminator="kind")]


def die_faces_in(steps: Iterable[BoutStep]) -> list[int]:
    faces: list[int] = []
    for step in steps:
        if isinstance(step, BoutReply) and isinstance(step.value, list):
            faces += step.value
        elif isinstance(step, Loss):
            faces += step.roll_off
    return faces
