"""Rolling, typing, choosing and taking back: the same four verbs for every step that has dice."""

import secrets
from collections.abc import Callable

from campaigns.gateway import service
from campaigns.models import Action, Answer, Entrant, Match
from campaigns.rules.dice import Reply, Roll
from campaigns.rules.refusal import Refusal
from pitfighter.sequence.after import AfterTheFight
from pitfighter.sequence.before import BeforeTheFight
from pitfighter.sequence.procedures import Procession, Turn

Throw = Callable[[int], int]


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@service
def answer(action: Action, *, of: Match | Entrant, progress: str, task: str, reply: Reply) -> None:
    """Dice that were rolled at the table, or a choice."""
    procession = _procession(action, of, progress)
    given = procession.put(action, _turn(action, procession, task), reply, typed=True)
    _tell(action, [given])


@service
def roll(
    action: Action, *, of: Match | Entrant, progress: str, task: str, everyone: bool = False, throw: Throw | None = None
) -> None:
    """The app rolls, and goes on rolling until the task (or with `everyone`, the step) ends or needs a choice."""
    procession = _procession(action, of, progress)
    turn: Turn | None = _turn(action, procession, task)
    step, rolled = procession.step, []
    while turn and isinstance(turn.question, Roll) and procession.step == step and (everyone or turn.task.key == task):
        dice = turn.question.dice
        faces = [(throw or fair_die)(dice.sides) for _ in range(dice.count)]
        rolled.append(procession.put(action, turn, faces, typed=False))
        turn = procession.turn(task)
    if not rolled:
        raise Refusal("This calls for a choice, not a roll.")
    _tell(action, rolled)


@service
def take_back(action: Action, *, of: Match | Entrant, progress: str) -> None:
    procession = _procession(action, of, progress)
    if procession.is_sealed:
        raise Refusal("There is nothing to take back: that step is finished.")
    answers = procession.latest
    if not procession.may_take_back(action.actor):
        who = "an organiser" if answers[0].rolled_by_app else f"{answers[0].action.actor.name} or an organiser"
        raise Refusal(f"Only {who} can take that back.", forbidden=True)
    action.as_organiser = answers[0].rolled_by_app or answers[0].action.actor_id != action.actor_id
    for each in answers:
        each.taken_back_in = action
    Answer.objects.bulk_update(answers, ["taken_back_in"])
    procession.rewind(action, answers)
    procession.forget()
    procession.proceed(action)
    action.say(f"{action.actor.name} took back: {'; '.join(f'{each.title}, {each.reading}' for each in answers)}.")


def _procession(action: Action, of: Match | Entrant, progress: str) -> Procession:
    procession = BeforeTheFight(of) if isinstance(of, Match) else AfterTheFight(of)
    if progress != procession.progress:
        raise Refusal("That page was out of date: the dice have moved on since. This is where things stand now.")
    action.match = procession.match
    action.team = procession.entrant.team if procession.entrant else None
    return procession


def _turn(action: Action, procession: Procession, task: str) -> Turn:
    turn = procession.turn(task)
    if turn is None or turn.task.key != task:
        raise Refusal("That is not the roll that is due now.")
    procession.authorise(action, turn)
    return turn


def _tell(action: Action, answers: list[Answer]) -> None:
    """Puts the dice ahead of whatever came of them."""
    dice = " ".join(f"{each.title}, {each.reading}{' (typed)' if each.typed else ''}." for each in answers)
    action.sentence = f"{dice} {action.sentence}".strip()
