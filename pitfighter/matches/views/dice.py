"""The handlers and context of matches/dice_tray.html, for any page that has a DiceSequence."""

from typing import Any

from campaigns.forms.base import PageForm
from campaigns.models import Action
from campaigns.rules.dice import Roll
from campaigns.stale_forms import fingerprint
from campaigns.views.pages import Page
from pitfighter.accounts.dice import save_dice_choice
from pitfighter.matches.forms.dice import DiceOrChoiceForm, RollForm
from pitfighter.matches.procedures.dice_sequence import DiceSequence, PendingQuestion
from pitfighter.matches.services import dice


def add_dice_handlers(page: Page, subject: dice.Subject) -> None:
    def roll(form: RollForm) -> Action:
        action = dice.roll(form.actor, subject=subject, task=form.task, everyone=form.everyone)
        return save_dice_choice(page.request, action, own=False)

    def answer(form: DiceOrChoiceForm) -> Action:
        action = dice.answer(form.actor, subject=subject, task=form.task, reply=form.reply())
        return action if form.choice else save_dice_choice(page.request, action, own=True)

    page.on_quietly("roll", RollForm, roll)
    page.on_quietly("answer", DiceOrChoiceForm, answer)
    page.on_quietly("carry_on", PageForm, lambda f: dice.resume_stalled_sequence(f.actor, subject=subject))
    page.on("take_back", PageForm, lambda f: dice.take_back(f.actor, subject=subject))


def dice_context(page: Page, sequence: DiceSequence, task: str = "") -> dict[str, Any]:
    """`task` is the optional one to ask about, if the address does not say."""
    member, task = page.member, task or page.query_param("task")
    if not (task or member in sequence.owners):
        task = next((each.task.key for each in sequence.witness_questions), "")
    pending, tasks_left = sequence.next_question(task), len(sequence.tasks())
    players = sequence.who_may_answer(pending)
    latest = [] if sequence.is_sealed else sequence.latest_answers
    # The dice that led up to the latest tap stay in view with it.
    answers = [each for each in sequence.answers if latest and (each.task == latest[0].task or each in latest)]
    return {
        "pending": pending,
        "players": players,
        "my_turn": (member.is_organiser or member in players) and not page.archived,
        "progress": sequence.answers_version,
        "tasks_left": tasks_left,
        "stalled": not pending and sequence.is_stalled,
        "typed_dice": sequence.core_rules.house.typed_dice,
        "answers": answers,
        "set_aside": len(sequence.stale_answers),
        "may_take_back": sequence.may_take_back(member),
        **(_typed_dice(page, pending) if pending else {}),
    }


def _typed_dice(page: Page, pending: PendingQuestion) -> dict[str, Any]:
    """What was typed for this very question, and refused."""
    sent = page.request.POST
    is_same = (sent.get("task"), sent.get("shown_question")) == (pending.task.key, fingerprint(pending.shown_facts))
    typed = sent.dict() if is_same else {}
    labels = pending.question.dice.labels if isinstance(pending.question, Roll) else ()
    dice = [(place, label, typed.get(f"die{place}")) for place, label in enumerate(labels, 1)]
    return {"typed_choice": typed.get("choice", ""), "dice_so_far": dice}
