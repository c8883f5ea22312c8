"""Which of a record's steps are shown together, and for how long."""

from typing import NamedTuple

from campaigns.rules.fight_events import Stance
from campaigns.rules.simulation.record_format import FightRecord, RecordedStep, StepKind

TOGETHER = (StepKind.MOVE, StepKind.RECOVER)
# All in seconds. The opening lets a TV that polls arrive before the first move.
OPENING, USUAL = 4.0, 1.4
BY_KIND: dict[str, float] = {
    StepKind.TURN: 1.0,
    StepKind.RECOVER: 1.1,
    StepKind.MOVE: 1.3,
    StepKind.CHARGE: 1.1,
    StepKind.TEST: 1.1,
    StepKind.STRIKE: 1.2,
    StepKind.YIELD: 2.5,
    StepKind.END: 3.0,
}
A_WOUND, TAKEN_OUT = 0.6, 1.1
# A fight that would last longer is shown faster, but at no more than twice the pace, so that it can still be read.
LONGEST, MOST_HASTE = 270, 2


class TimedSteps(NamedTuple):
    steps: list[RecordedStep]
    seconds: float


def timed_steps(record: FightRecord) -> list[TimedSteps]:
    """The first is the opening, which has no steps."""
    groups: list[list[RecordedStep]] = []
    for step in record["steps"]:
        if step["kind"] in TOGETHER and groups and groups[-1][0]["kind"] == step["kind"]:
            groups[-1].append(step)
        else:
            groups.append([step])
    seconds = [_seconds(steps[0]) for steps in groups]
    haste = min(MOST_HASTE, max(1, sum(seconds) / LONGEST))
    timed = (TimedSteps(steps, round(each / haste, 2)) for steps, each in zip(groups, seconds, strict=True))
    return [TimedSteps([], OPENING), *timed]


def showing_seconds(record: FightRecord) -> float:
    """How long the replay lasts at its own speed, and so how long a match is shown before it settles."""
    return sum(each.seconds for each in timed_steps(record))


def _seconds(step: RecordedStep) -> float:
    seconds = BY_KIND.get(step["kind"], USUAL)
    if step.get("stance") == Stance.OUT:
        return seconds + TAKEN_OUT
    return seconds + A_WOUND if step.get("wounds") else seconds
