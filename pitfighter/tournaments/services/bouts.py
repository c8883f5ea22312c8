"""Fighting a bout. Each service adds one Move, or takes one back."""

from collections.abc import Iterator

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind
from campaigns.rules.dice import DieRoller, Roll
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed
from campaigns.services.dice import fair_die
from campaigns.stale_forms import require_unchanged
from pitfighter.tournaments.models import Bout, Tournament
from pitfighter.tournaments.rules.attacks import STRIKE
from pitfighter.tournaments.rules.bout import BoutReplay
from pitfighter.tournaments.rules.bout_state import GM, Side
from pitfighter.tournaments.rules.npc_bouts import npc_bout_steps
from pitfighter.tournaments.rules.steps import Adjustment, AdjustmentKind, BoutReply, BoutStep, KnockoutReopening, Loss
from pitfighter.tournaments.services import moves
from pitfighter.tournaments.services.entries import require_can_play
from pitfighter.tournaments.state import TournamentState

LAST_ROLLS = {"last_roll": "The d20 just rolled", "last_damage": "The damage just rolled"}
OUT_OF_DATE = "That page was out of date: the bout has moved on. This is where it stands now."


@service(ActionKind.ANSWER)
def answer(action: Action, *, bout: Bout, side: int, reply: list[int] | str) -> None:
    """Records a choice, or dice that were rolled at the table."""
    replay = _replay_to_answer(action, bout, side)
    step = BoutReply.model_validate({"side": side, "value": reply})
    moves.make_move(action, bout, replay, [step], typed=not isinstance(reply, str))


@service(ActionKind.ROLL)
def roll(action: Action, *, bout: Bout, side: int | None, strike: bool = False, throw: DieRoller = fair_die) -> None:
    """Has the app roll for one fighter, or with no `side`, for both. A hit's damage follows unless anyone must choose.

    With `strike`, the fighter first chooses Strike as his action.
    """
    replay = _replay_to_answer(action, bout, GM if side is None else side)

    def rolls() -> Iterator[BoutStep]:
        if strike:
            yield BoutReply.model_validate({"side": side or 0, "value": STRIKE})
        questions = replay.questions.items()
        due = [(each, asked) for each, asked in questions if side in (None, each) and isinstance(asked, Roll)]
        if not due:
            raise Refusal("No roll is due from that fighter.")
        while due:
            for each, asked in due:
                yield BoutReply.model_validate({"side": each, "value": asked.dice.throw(throw)})
            more = replay.questions.get(due[0][0]) if len(replay.questions) == 1 else None
            due = [(due[0][0], more)] if isinstance(more, Roll) and more.dice.sides != 20 else []

    moves.make_move(action, bout, replay, rolls())


@service(ActionKind.CONCEDE)
def concede(action: Action, *, bout: Bout, side: Side, leaves: bool = False) -> None:
    _require_can_play_side(action, bout, side)
    moves.make_move(action, bout, bout.replay(), [Loss(side=side, how="leaves" if leaves else "submits")])


@service(ActionKind.ADJUST_CONTENDER)
def adjust_in_bout(action: Action, *, bout: Bout, side: Side, what: str, amount: int, note: str) -> None:
    replay, who = _replay_for_gm(action, bout, "adjust a bout"), bout.contenders[side]
    if what == AdjustmentKind.DAMAGE and amount < 0:
        raise Refusal(
            f"Damage is dealt to {who}, so it cannot be negative. To soften a blow, pick whoever struck it and "
            f"“{LAST_ROLLS['last_damage']}”. To heal, pick “HP”.",
            field="amount",
        )
    if what == AdjustmentKind.NEXT_ROLL and side in replay.rolls_awaiting_foe:
        raise Refusal(f"{who} has rolled already. Pick “{LAST_ROLLS['last_roll']}”, or wait for the other's roll.")
    kind = AdjustmentKind.NEXT_ROLL if what in LAST_ROLLS else what
    change = Adjustment(side=side, what=kind, amount=amount, note=note)
    if what in LAST_ROLLS:
        moves.adjust_last_roll(action, bout, replay, change, of_damage=what == "last_damage")
    else:
        moves.make_move(action, bout, replay, [change])


@service(ActionKind.RECORD_ON_PAPER)
def record_paper_result(action: Action, *, bout: Bout, side: Side, hp: int | None) -> None:
    """Enters the result of a bout that was fought without the app. `side` is the winner's."""
    replay = _replay_for_gm(action, bout, "enter a result")
    if hp is None and not bout.contenders[side].is_npc:
        raise Refusal(f"Enter the HP that {bout.contenders[side]} has left.", field="hp")
    moves.make_move(action, bout, replay, [Loss(side=0 if side else 1, how="paper", winners_hp=hp)])


@service(ActionKind.FIGHT_IT_OUT)
def fight_npc_bout(action: Action, *, bout: Bout, throw: DieRoller = fair_die) -> None:
    replay = _replay_for_gm(action, bout, "have the app fight a bout")
    if not bout.is_between_npcs:
        raise Refusal("The app fights only a bout between two NPCs.")
    moves.make_move(action, bout, replay, npc_bout_steps(replay, throw), last_line_only=True)


@service(ActionKind.FIGHT_ALL_OUT)
def fight_all_npc_bouts(action: Action, *, tournament: Tournament, throw: DieRoller = fair_die) -> None:
    require_organiser(action, "have the app fight a bout")
    if not (npc_bouts := TournamentState(tournament).unfinished_npc_bouts):
        raise Refusal("No bout between two NPCs is going on.")
    require_unchanged(action, f"The bouts between NPCs are now {listed(map(str, npc_bouts))}.", bouts=npc_bouts)
    for bout in npc_bouts:
        replay = bout.replay()
        moves.make_move(action, bout, replay, npc_bout_steps(replay, throw), last_line_only=True)


@service(ActionKind.TAKE_BACK)
def take_back(action: Action, *, bout: Bout) -> None:
    """Takes back the latest move. If that move ended the bout, the bout reopens."""
    played = bout.active_moves if bout.winner else bout.replayed_moves(bout.replay())
    if not played:
        raise Refusal("There is nothing to take back.")
    if bout.round != bout.tournament.round:
        raise Refusal(f"Round {bout.round + 1} has been drawn, so this result stands.")
    require_unchanged(action, OUT_OF_DATE, version=bout.version)
    latest = played[-1]
    if bout.winner or not (latest.typed and latest.action.actor_id == action.actor_id):
        require_organiser(action, "take that back")
    if bout.winner:
        _reopen(action, bout)
        return
    action.say(f"{action.actor} takes back the last step of {bout}.")
    while bout.active_moves[-1] != latest:
        moves.mark_latest_taken_back(action, bout)
    if latest.as_steps == [KnockoutReopening()]:
        # Taking back only the reopening would end the bout again, so the final blow goes too.
        moves.mark_latest_taken_back(action, bout)
    moves.take_back_move(action, bout)


def _reopen(action: Action, bout: Bout) -> None:
    winner, replay = bout.winner, bout.replay_steps(bout.steps)
    assert winner
    # The same words whatever he has done, since that is secret and the players may see this screen.
    cleared = f"Any rest, drink or decision that {winner} has taken since is cleared for good"
    ask_to_confirm(action, f"Reopen {bout}?", f"{cleared}, as is any change to HP or hit dice.", yes="Reopen it")
    winner.between_rounds.filter(round__gt=bout.round, taken_back_in=None).update(taken_back_in=action)
    if replay.has_ended_with_a_blow:
        moves.make_move(action, bout, replay, [KnockoutReopening()])
    elif replay.steps == bout.steps and replay.state.winner:
        moves.take_back_move(action, bout)
    else:
        # The rules have changed since, so the bout goes on from the last step that fits them.
        moves.save_outcome(action, bout, bout.replay_steps(replay.steps[:-1]) if replay.state.winner else replay)
    action.sentence = f"{action.actor} reopens {bout}."


def _require_can_play_side(action: Action, bout: Bout, side: int) -> None:
    if side == GM:
        require_organiser(action, "do that")
    else:
        require_can_play(action, bout.contenders[side])


def _replay_to_answer(action: Action, bout: Bout, side: int) -> BoutReplay:
    _require_can_play_side(action, bout, side)
    replay = bout.replay()
    require_unchanged(action, OUT_OF_DATE, question=bout.question_version(replay))
    return replay


def _replay_for_gm(action: Action, bout: Bout, to: str) -> BoutReplay:
    require_organiser(action, to)
    replay = bout.replay()
    require_unchanged(action, OUT_OF_DATE, version=bout.version)
    return replay
