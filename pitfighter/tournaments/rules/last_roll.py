"""Adjusting a roll that has been made. The bout is played again from there, with the adjustment just ahead of it."""

from collections.abc import Iterator, Sequence

from pitfighter.tournaments.rules.bout import BoutReplay, TakenStep
from pitfighter.tournaments.rules.rolls import BonusRollQuestion
from pitfighter.tournaments.rules.steps import Adjustment, AdjustmentKind, BoutReply, BoutStep, KnockoutReopening


def last_roll_index(replay: BoutReplay, side: int, *, of_damage: bool) -> int | None:
    """The index in the history of his d20 or damage roll, unless a d20 or another kind of adjustment has followed."""
    for place, (step, question, is_second) in reversed(list(enumerate(replay.history))):
        if isinstance(step, BoutReply) and isinstance(question, BonusRollQuestion):
            if (step.side, question.is_damage) == (side, of_damage):
                return place
            if not (question.is_damage or is_second):
                return None
        elif isinstance(step, Adjustment) and step.what != AdjustmentKind.NEXT_ROLL:
            return None
    return None


def steps_that_still_fit(replay: BoutReplay, later: Sequence[TakenStep]) -> Iterator[BoutStep]:
    """As many of the later steps as are still asked for: a strike may no longer hit. The caller takes each in turn."""
    for step, question, _ in later:
        reopens = isinstance(step, KnockoutReopening)
        if replay.questions.get(step.side) != question or bool(replay.state.winner) != reopens:
            return
        yield step
