"""The one fight of a match that the app plays, as it is stored. Reading it back needs none of the engine."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from campaigns.rules.arena import Arena
from campaigns.rules.fight_events import Stance
from campaigns.rules.simulation.record_format import VERSION, FightRecord, StepKind

# In characters. Far more than a real fight needs.
LONGEST_RECORD = 4_000_000
OF_A_SIDE = (StepKind.TURN, StepKind.DOORS_SHUT, StepKind.YIELD, StepKind.END)


class StoredFight(FightRecord):
    """The engine's record, and what the fighters take away from it."""

    # The slugs of those who caught Nurgle's Rot.
    infected: list[str]
    # A fighter's slug and an item's, for each item that is good for one fight and was used.
    used: list[tuple[str, str]]


def record_as_json(record: StoredFight) -> str:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def record_faults(record: StoredFight, arena: Arena, slugs: Collection[str]) -> Iterator[str]:
    """For a record of the right shape that came in a file. `slugs` are those of its match's sides and fighters."""
    sides = {side["slug"] for side in record["sides"]}
    starters = [each for side in record["sides"] for each in side["fighters"]]
    fighters, steps = {each["slug"] for each in starters}, record["steps"]
    if not 1 <= record["version"] <= VERSION:
        yield "its record is of a version that this site does not know"
    if not (sides | fighters).issubset(slugs) or len(fighters) < len(starters):
        yield "its sides or fighters are not those of its match"
    if not steps or steps[-1]["kind"] != StepKind.END or record["winner"] not in (*sides, None):
        yield "its record has no proper end"
    for step in steps:
        if step["kind"] not in list(StepKind) or step.get("stance", Stance.OUT) not in list(Stance):
            yield "its record has a step of no known kind"
        who = {*sides, ""} if step["kind"] in OF_A_SIDE else fighters
        if step["who"] not in who or ("target" in step and step["target"] not in fighters):
            yield "its record names somebody who did not fight"
    squares = [each["square"] for each in starters if each["square"] is not None]
    squares += [step["square"] for step in steps if "square" in step]
    squares += [square for step in steps for square in step.get("path", ())]
    longest = max(arena.length, arena.width)
    if not all(len(square) == 2 and 0 <= min(square) <= max(square) < longest for square in squares):
        yield "its record has a square outside the arena"
    if not all(map(_is_unapplied_rule, record["not_applied"])):
        yield "its record lists a rule with no name or text"


def _is_unapplied_rule(rule: dict[str, Any]) -> bool:
    fighters = rule.get("fighters")
    words = [rule.get("name"), rule.get("text"), *(fighters if isinstance(fighters, list) else [None])]
    return all(isinstance(each, str) for each in words)
