"""The dice and choices before a fight that the app plays, which it takes for every team."""

from campaigns.models import Action, AppFight, Match, Phase, Role
from campaigns.rules.auto_play import decisions
from campaigns.rules.dice import DieRoller, Reply, Roll
from pitfighter.matches.procedures.pre_match import PreMatchSequence
from pitfighter.matches.services.app_line_ups import app_picked_line_up
from pitfighter.matches.services.phases import move_to_phase

SEED_DIGITS = 32


def prepare_fight(action: Action, match: Match, throw: DieRoller) -> None:
    """Rolls old wounds, the scenario, any monsters and the fight's seed, and picks the line-ups.

    It is part of the action that closes the book, so either all of it has happened or nobody has seen any of it.
    """
    sequence = PreMatchSequence(match)
    sequence.proceed(action)
    answer_all_pre_match_questions(action, sequence, throw)
    if not match.is_in_progress:
        return
    picked = [
        each.pk for entrant in sequence.entrants for each in app_picked_line_up(match, entrant, sequence.fighters)
    ]
    match.fighters.filter(pk__in=picked).update(role=Role.PICKED)
    AppFight.objects.create(match=match, seed="".join(f"{throw(16) - 1:x}" for _ in range(SEED_DIGITS)))
    move_to_phase(action, match, Phase.APP_FIGHT)


def answer_all_pre_match_questions(action: Action, sequence: PreMatchSequence, throw: DieRoller) -> None:
    while pending := sequence.next_question():
        question = pending.question
        reply: Reply
        if isinstance(question, Roll):
            reply = [throw(question.dice.sides) for _ in range(question.dice.count)]
        else:
            reply = decisions.ranked_replies(action.campaign.rules, question, throw)[0]
        sequence.record_answer(action, pending, reply, typed=False)
    # Drop any confirmation, or saying no would be a second roll.
    action.preview = None
