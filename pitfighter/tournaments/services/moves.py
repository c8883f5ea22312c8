"""Storing and taking back a bout's moves. The log gets only what players may know of them."""

from collections.abc import Iterable

from campaigns.confirmation import ask_to_confirm
from campaigns.models import Action
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed, signed
from pitfighter.tournaments.models import Bout, Contender, Move
from pitfighter.tournaments.rules import last_roll
from pitfighter.tournaments.rules.bout import BoutReplay
from pitfighter.tournaments.rules.bout_state import GM
from pitfighter.tournaments.rules.record import BoutRecord
from pitfighter.tournaments.rules.rolls import BonusRollQuestion
from pitfighter.tournaments.rules.steps import Adjustment, BoutStep, Loss, die_faces_in
from pitfighter.tournaments.services.rounds import log_dice, update_stage

MOST_MOVES = 5000


def make_move(
    action: Action,
    bout: Bout,
    replay: BoutReplay,
    steps: Iterable[BoutStep],
    *,
    typed: bool = False,
    last_line_only: bool = False,
) -> None:
    start = len(replay.history)
    news = _apply_steps(bout, replay, steps)
    taken = replay.steps[start:]
    if faces := die_faces_in(taken):
        log_dice(action, str(bout), faces, typed=typed, task=bout.slug)
    mover = bout.contenders[side] if (side := taken[0].side) != GM else "The GM"
    action.say(" ".join(news[-1:] if last_line_only else news) or f"{mover} has {'rolled' if faces else 'chosen'}.")
    _store(action, bout, replay, start, typed=typed)


def adjust_last_roll(action: Action, bout: Bout, replay: BoutReplay, change: Adjustment, *, of_damage: bool) -> None:
    """Changes the last roll's bonus. One move with the same dice replaces those since, until it is taken back."""
    who, place = bout.contenders[change.side], last_roll.last_roll_index(replay, change.side, of_damage=of_damage)
    if place is None:
        raise Refusal(
            f"The last step was not {who}'s {'damage roll' if of_damage else 'd20'}. "
            "Take steps back to reach it, or adjust the next roll."
        )
    roll, *later = replay.history[place:]
    again = bout.replay_steps(replay.steps[:place])
    news = _apply_steps(bout, again, [change, roll.step])
    news += _apply_steps(bout, again, last_roll.steps_that_still_fit(again, later))
    action.say(" ".join(news))
    _store(action, bout, again, place)

    assert isinstance(roll.question, BonusRollQuestion)
    faces = listed(map(str, die_faces_in([roll.step])))
    dropped = die_faces_in(replay.steps)[len(die_faces_in(again.steps)) :]
    warnings = [action.sentence]
    if dropped:
        warnings.append(f"Later dice are no longer called for: {listed(map(str, dropped))}.")
    question = f"Change {who}'s {roll.question.what} ({faces}) by {signed(change.amount)}?"
    ask_to_confirm(action, question, *warnings, yes="Change it")


def take_back_move(action: Action, bout: Bout) -> None:
    latest = mark_latest_taken_back(action, bout)
    latest.action.answers.filter(task=bout.slug).update(taken_back_in=action)
    replaced = [move for move in bout.all_moves if move.taken_back_in_id == latest.action_id]
    # Copies, so that the count of moves taken back never falls, and an old form is never taken for a new one.
    bout.all_moves += [bout.moves.create(action=each.action, steps=each.steps, typed=each.typed) for each in replaced]
    if (faces := die_faces_in(latest.as_steps)) and not (latest.typed or replaced):
        thrown_away = f"It throws away {counted(len(faces), 'die', 'dice')} that the app rolled."
        ask_to_confirm(action, "Take back the last step?", thrown_away, yes="Take it back")
    replay = bout.replay_steps(bout.steps)
    for step in latest.as_steps:
        if isinstance(step, Adjustment) and step.build:
            build = replay.state.fighters[step.side].build
            Contender.objects.filter(pk=bout.contenders[step.side].pk).update(entered_as=build.as_data())
    save_outcome(action, bout, replay)


def _apply_steps(bout: Bout, replay: BoutReplay, steps: Iterable[BoutStep]) -> list[str]:
    """Returns the lines of commentary that players may see."""
    told = len(replay.state.lines)
    for step in steps:
        if len(bout.all_moves) >= MOST_MOVES and not isinstance(step, Loss):
            raise Refusal(f"A bout takes at most {MOST_MOVES:,} steps. The GM can enter its result.")
        replay.apply_step(step)
    return [line.public for line in replay.state.lines[told:]]


def mark_latest_taken_back(action: Action, bout: Bout) -> Move:
    latest = bout.active_moves[-1]
    latest.taken_back_in = action
    latest.save()
    return latest


def _store(action: Action, bout: Bout, replay: BoutReplay, kept: int, *, typed: bool = False) -> None:
    """The new move replaces any that hold steps beyond the first `kept`, such as those that no longer fit."""
    start = sum(len(move.steps) for move in bout.active_moves)
    while start > kept:
        start -= len(mark_latest_taken_back(action, bout).steps)
    bout.moves.create(action=action, steps=[step.as_data() for step in replay.steps[start:]], typed=typed)
    save_outcome(action, bout, replay)


def save_outcome(action: Action, bout: Bout, replay: BoutReplay) -> None:
    winner = replay.state.winner
    if winner or bout.winner:
        bout.winner, bout.ending = bout.contenders[winner.side] if winner else None, replay.state.ending
        bout.winners_hp, bout.winners_spent = (winner.hp, winner.spent) if winner else (0, [])
        bout.record = BoutRecord.from_state(replay.state).as_data() if winner else None
        bout.save()
        update_stage(action, bout.tournament)
