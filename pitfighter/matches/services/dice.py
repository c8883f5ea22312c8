"""Rolling, typing, choosing and taking back: the same services for every step that has dice."""

from collections.abc import Callable
from itertools import groupby

from campaigns.confirmation import require_agreement
from campaigns.gateway import service
from campaigns.models import Action, ActionKind, Answer, Entrant, LedgerEntry, Match, Member, RefereeCall, Team
from campaigns.rules.dice import DieRoller, Reply, Roll
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed
from campaigns.services import ledger
from campaigns.services.dice import fair_die
from campaigns.stale_forms import require_unchanged
from pitfighter.matches.procedures.between_matches import BetweenMatchesSequence, seal_dice_and_proceed
from pitfighter.matches.procedures.dice_sequence import DiceSequence, PendingQuestion
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.procedures.pre_match import PreMatchSequence
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.referee import RefereeSequence, open_call

Subject = Match | Entrant | Team | RefereeCall
# `then` is given the sequence as a service leaves it, which saves the sample league from reading it all again.
Callback = Callable[[DiceSequence], None] | None
OUT_OF_DATE = "That page was out of date: things have moved on since. This is where they stand now."


@service(ActionKind.ANSWER)
def answer(
    action: Action,
    *,
    subject: Subject,
    task: str,
    reply: Reply,
    earlier: DiceSequence | None = None,
    then: Callback = None,
) -> None:
    """Dice that were rolled at the table, or a choice."""
    sequence = _open_sequence(action, subject, earlier)
    _type_in(action, sequence, _require_pending(action, sequence, task), reply, then)


def _type_in(action: Action, sequence: DiceSequence, pending: PendingQuestion, reply: Reply, then: Callback) -> None:
    if pending.is_roll and not sequence.core_rules.house.typed_dice:
        raise Refusal("Under this campaign's rules the app rolls every die.")
    _after_answers(action, sequence, [sequence.record_answer(action, pending, reply, typed=True)], then)


@service(ActionKind.ROLL)
def roll(
    action: Action,
    *,
    subject: Subject,
    task: str,
    everyone: bool = False,
    throw: DieRoller | None = None,
    earlier: DiceSequence | None = None,
    then: Callback = None,
) -> None:
    """The app rolls, and goes on rolling until the task (or with `everyone`, the step) ends or needs a choice."""
    sequence = _open_sequence(action, subject, earlier)
    _roll_on(action, sequence, _require_pending(action, sequence, task), everyone=everyone, throw=throw, then=then)


def _roll_on(
    action: Action,
    sequence: DiceSequence,
    first: PendingQuestion,
    *,
    everyone: bool = False,
    throw: DieRoller | None = None,
    then: Callback = None,
) -> None:
    pending: PendingQuestion | None = first
    step, task, rolled = sequence.step, first.task.key, []
    while pending and isinstance(pending.question, Roll) and sequence.step == step:
        if not (everyone or pending.task.key == task):
            break
        faces = pending.question.dice.throw(throw or fair_die)
        rolled.append(sequence.record_answer(action, pending, faces, typed=False))
        pending = sequence.next_question(task)
    if not rolled:
        raise Refusal("This calls for a choice, not a roll.")
    _after_answers(action, sequence, rolled, then)
    # Drop any confirmation once the app has rolled, or saying no would be a second roll.
    action.preview = None


@service(ActionKind.MAKE_CALL)
def make_call_and_roll(action: Action, *, match: Match, details: CallDetails) -> None:
    """Makes a call to the referee, and has the app roll it."""
    _open_and_roll(action, match, details)


@service(ActionKind.MAKE_CALL)
def roll_attack(action: Action, *, match: Match, striker: str, victim: str) -> None:
    """The app rolls an attack. Whether he is charging, charged or afraid is as the tracker has it under the lock."""
    state = FightLog.for_match(match).fight.fighters.get(striker)
    moments = state.attack_circumstances if state else []
    _open_and_roll(action, match, CallDetails(who=striker, foe=victim, moments=moments))


def _open_and_roll(action: Action, match: Match, details: CallDetails) -> None:
    sequence = open_call(action, match, details)
    # Any question is settled before a die is rolled.
    require_agreement(action.preview, action.shown)
    if (pending := sequence.next_question()) and pending.is_roll:
        _roll_on(action, sequence, pending)


@service(ActionKind.MAKE_CALL)
def make_call_with_typed_die(action: Action, *, match: Match, details: CallDetails, question: str, face: int) -> None:
    """Makes a call to the referee, with the first die as it was rolled at the table for the question of that name."""
    sequence = open_call(action, match, details)
    pending = sequence.next_question()
    if not pending or pending.question.name != question:
        raise Refusal("That die was for another roll: things have changed since. This is the roll that is due now.")
    _type_in(action, sequence, pending, [face], None)


@service(ActionKind.CARRY_ON)
def resume_stalled_sequence(action: Action, *, subject: Subject) -> None:
    sequence = _open_sequence(action, subject)
    _require_one_of(action, sequence.owners)
    if not sequence.is_stalled:
        raise Refusal("That page was out of date: nothing is waiting to be carried on.")
    sequence.proceed(action)
    action.say("There was nothing left to roll.")


@service(ActionKind.TAKE_BACK)
def take_back(action: Action, *, subject: Subject) -> None:
    sequence = _open_sequence(action, subject)
    require_unchanged(action, OUT_OF_DATE, dice=sequence.answers_version)
    if sequence.is_sealed:
        raise Refusal("There is nothing to take back: that step is finished.")
    answers = sequence.latest_answers
    if not sequence.may_take_back(action.actor):
        who = "an organiser" if answers[0].rolled_by_app else f"{answers[0].action.actor.name} or an organiser"
        raise Refusal(f"Only {who} can take that back.", forbidden=True)
    action.as_organiser = answers[0].rolled_by_app or answers[0].action.actor_id != action.actor_id
    sequence.mark_taken_back(action, [*answers, *sequence.stale_answers])
    sequence.undo_answers(action, answers)
    for entry in LedgerEntry.objects.filter(action=action, amount__lt=0):
        # A team that was solvent until this entry has used the gold.
        if entry.amount <= ledger.balance(entry.team) < 0:
            raise Refusal("The gold from that roll is already staked or spent, so it cannot be taken back.")
    sequence.clear_cache()
    sequence.proceed(action)
    action.say(f"{action.actor.name} took back: {'; '.join(f'{each.title}, {each.reading}' for each in answers)}.")


def sequence_of(subject: Subject) -> DiceSequence:
    if isinstance(subject, RefereeCall):
        return RefereeSequence(subject)
    if isinstance(subject, Team):
        return BetweenMatchesSequence(subject)
    return PreMatchSequence(subject) if isinstance(subject, Match) else PostMatchSequence(subject)


def _open_sequence(action: Action, subject: Subject, earlier: DiceSequence | None = None) -> DiceSequence:
    """`earlier` is the sequence that the caller found the question in, whose roster may still be good."""
    sequence = sequence_of(subject)
    if isinstance(sequence, PostMatchSequence) and isinstance(earlier, PostMatchSequence):
        sequence.reuse_roster_of(earlier)
    action.match, action.team = sequence.match, sequence.team
    return sequence


def _require_pending(action: Action, sequence: DiceSequence, task: str) -> PendingQuestion:
    pending = sequence.next_question(task)
    if pending is None or pending.task.key != task:
        raise Refusal("That page was out of date: that is not the roll that is due now.")
    require_unchanged(action, OUT_OF_DATE, question=pending.shown_facts)
    _require_one_of(action, sequence.who_may_answer(pending))
    return pending


def _require_one_of(action: Action, players: list[Member]) -> None:
    if action.actor not in players:
        if not action.actor.is_organiser:
            raise Refusal(f"Only {listed([*map(str, players), 'an organiser'], 'or')} can do that.", forbidden=True)
        action.as_organiser = True


def _after_answers(action: Action, sequence: DiceSequence, answers: list[Answer], then: Callback) -> None:
    if isinstance(sequence, PostMatchSequence) and sequence.entrant.reopened:
        # A late injury may have killed the leader, or somebody's captive.
        for team in (sequence.team, *Team.objects.filter(captives__appearances__entrant=sequence.entrant).distinct()):
            seal_dice_and_proceed(action, team)
    # In the log, the dice go before whatever came of them.
    tasks = groupby(answers, lambda each: each.title)
    own = " (own dice)" if answers[0].typed else ""
    dice = " ".join(f"{title}, {'; '.join(each.reading for each in given)}{own}." for title, given in tasks)
    action.sentence = f"{dice} {action.sentence}".strip()
    if then:
        then(sequence)
