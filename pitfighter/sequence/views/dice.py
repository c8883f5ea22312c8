"""The dice tray, which any page with a Procession shows."""

from typing import Any

from campaigns.models import Member
from campaigns.views.pages import Verb
from pitfighter.sequence import dice, forms
from pitfighter.sequence.procedures import Procession, Turn

DICE_VERBS = {
    "roll": Verb(dice.roll, forms.RollForm, quiet=True),
    "answer": Verb(dice.answer, forms.AnswerForm, quiet=True),
    "take_back": Verb(dice.take_back, forms.DiceForm),
}


def tray(procession: Procession, member: Member, turn: Turn | None) -> dict[str, Any]:
    latest = [] if procession.is_sealed else procession.latest
    # The dice that led up to the latest tap stay in view with it.
    shown = [each for each in procession.answers if latest and (each.task == latest[0].task or each in latest)]
    return {
        "turn": turn,
        "progress": procession.progress,
        "tasks_left": len(procession.tasks()),
        "shown": shown,
        "charted": max(reversed(shown), key=lambda each: len(each.chart)) if any(e.chart for e in shown) else None,
        "may_take_back": procession.may_take_back(member),
    }
