"""The record of one fight. It is plain JSON, and is stored, so no kind or key is ever renamed."""

from enum import StrEnum
from typing import Any, NotRequired

# Pydantic checks an imported record, and cannot read the standard library's before Python 3.12.
from typing_extensions import TypedDict

VERSION = 1
# A square's column and row, from 0.
XY = list[int]


class StepKind(StrEnum):
    """The comment on each says what a step has besides `who`, which is a fighter unless it says otherwise."""

    TURN = "turn"  # a side, and its `number`
    RECOVER = "recover"  # `stance`
    DOORS_SHUT = "doors-shut"  # a side
    ENTER = "enter"  # `square`, and the gate as `thing`
    MOVE = "move"  # `path`
    CHARGE = "charge"  # `target`, `path`
    FLEE = "flee"  # `path`, which is empty if he cowers
    TEST = "test"  # `passed`, and as `thing` a Leadership test's slug, "animosity" or "edge"
    THROW = "throw"  # `target`, the weapon as `thing`, `passed` if it hit, and the `square` where it lands
    NET = "net"  # `target`, and `passed` if he is caught
    PICK_UP = "pick-up"  # `thing`, `passed`
    CAST = "cast"  # its first `target`, the spell's name as `thing`, `passed`
    RESIST = "resist"  # the spell's name as `thing`
    SPELL_STARTS = "spell-starts"  # the same
    SPELL_ENDS = "spell-ends"  # the same, when a roll ends it
    HEAL = "heal"  # `wounds_left`, `stance`
    PANIC = "panic"  # a spell has set him fleeing
    SPECIAL = "special"  # a rule such as fiery breath, by name as `thing`, and its first `target`
    RULE = "rule"  # what a rule other than a spell leaves him with or rids him of, by name as `thing`
    STRIKE = "strike"  # `target`, `hits`, `parried`, and the harm
    HIT = "hit"  # a missile, a spell, a special rule or a free hit: `target`, and the harm
    FALL = "fall"  # the pit's `square` and its kind as `thing`, and the harm
    CLIMB = "climb"  # `passed`, and the `square` that he is now on
    YIELD = "yield"  # a side, whose fighters leave the arena
    END = "end"  # the winning side, or "" for a draw


class RecordedStep(TypedDict):
    kind: str
    who: str
    words: str
    # The fields of each FightEvent that it makes, for the tracker.
    events: list[dict[str, Any]]
    target: NotRequired[str]
    thing: NotRequired[str]
    number: NotRequired[int]
    passed: NotRequired[bool]
    square: NotRequired[XY]
    # Each square that he steps on, without the one that he leaves.
    path: NotRequired[list[XY]]
    hits: NotRequired[int]
    parried: NotRequired[int]
    # The harm: the wounds dealt, and how the victim is left.
    wounds: NotRequired[int]
    wounds_left: NotRequired[int]
    stance: NotRequired[str]


class RecordedFighter(TypedDict):
    slug: str
    name: str
    wounds: int
    # Which monster it is, or "".
    monster: str
    # None if he starts outside.
    square: XY | None
    # The slugs of the optional rules that he used, such as a drug.
    ticked: list[str]
    leader: NotRequired[bool]


class RecordedSide(TypedDict):
    slug: str
    name: str
    gate: str
    fighters: list[RecordedFighter]


class FightRecord(TypedDict):
    version: int
    scenario: str
    # In the order of their turns.
    sides: list[RecordedSide]
    steps: list[RecordedStep]
    # None for a draw.
    winner: str | None
    # The fields of each LeftOutRule.
    not_applied: list[dict[str, Any]]
