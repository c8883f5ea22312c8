"""A bout is its two entries and a list of steps. Playing the steps through gives its state and its next question."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from campaigns.rules.dice import Choice, Roll, reply_fits, reply_value
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import signed
from pitfighter.tournaments.rules import attacks, lulls, rolls
from pitfighter.tournaments.rules.bout_state import GM, KNOCKED_OUT, BoutEntry, BoutFighter, BoutState
from pitfighter.tournaments.rules.constants import PinnedConstants
from pitfighter.tournaments.rules.rolls import BoutScript, QuestionsBySide
from pitfighter.tournaments.rules.steps import (
    AMOUNTS,
    ENDINGS,
    SWITCHES,
    Adjustment,
    AdjustmentKind,
    BoutReply,
    BoutStep,
    KnockoutReopening,
    Loss,
)

GM_ADJUSTS = "The GM adjusts"


class TakenStep(NamedTuple):
    step: BoutStep
    # What the step's side was being asked, and whether the other side had already answered.
    question: Roll | Choice | None
    is_second: bool


def _rounds(state: BoutState) -> BoutScript[None]:
    for fighter in state.fighters:
        if fighter.drunk:
            yield from lulls.gain_temporary_hp(state, fighter, "Drink")
    while True:
        state.round += 1
        state.is_lull, state.damage_dealt = state.round == 1 or not state.damage_dealt, False
        state.under_way = state.round == 1
        choices = yield from rolls.ask_all(lambda: lulls.lull_questions(state))
        lull = lulls.Lull(state, choices) if choices else None
        state.under_way |= bool(lull)
        order = yield from _initiative(state)
        state.under_way = True
        for fighter in order:
            yield from _turn(state, fighter, lull)
            if state.winner:
                return


def _initiative(state: BoutState) -> BoutScript[list[BoutFighter]]:
    def roll_for(fighter: BoutFighter) -> rolls.BonusRoll:
        bonus = fighter.build.modifier("dex")
        return rolls.BonusRoll(fighter, "initiative", "initiative", bonus, lambda: (False, fighter.drunk))

    while True:
        bonus_rolls = [roll_for(each) for each in state.fighters]
        yield from rolls.roll_together(state, *bonus_rolls)
        second, first = sorted(bonus_rolls, key=lambda each: each.total)
        if first.total != second.total:
            state.say(f"{first.fighter} goes first.")
            return [first.fighter, second.fighter]
        state.say("A tie: both roll again.")


def _turn(state: BoutState, fighter: BoutFighter, lull: lulls.Lull | None) -> BoutScript[None]:
    attacks.stand_up(state, fighter)
    if state.foe_of(fighter).grappled:
        yield from attacks.hold_drag_or_release(state, fighter)
    if not state.winner:
        yield from lull.take_turn(fighter) if lull else attacks.choose_and_attack(state, fighter)


@dataclass
class _RunningScript:
    script: BoutScript[None]
    asked: QuestionsBySide = field(default_factory=dict)
    replies: dict[int, Any] = field(default_factory=dict)


class BoutReplay:
    def __init__(
        self, number: int, entries: Sequence[BoutEntry], constants: PinnedConstants, stored: Sequence[BoutStep] = ()
    ) -> None:
        """Replays the `stored` steps, up to the first that no longer fits."""
        self.state = BoutState.at_start(number, entries, constants)
        # The bout, and on top of it any second strike that the GM has let in.
        self._scripts = [_RunningScript(_rounds(self.state))]
        # Counts the questions put. A pair put to both sides counts once, so neither's form goes out of date.
        self.times_asked = -1
        self.history: list[TakenStep] = []
        self._advance(None)
        with suppress(Refusal):
            for step in takewhile(self._fits, stored):
                self.apply_step(step)

    def _fits(self, step: BoutStep) -> bool:
        if not isinstance(step, BoutReply):
            return True
        return step.side in self.questions and reply_fits(self.questions[step.side], step.question, step.value)

    def _advance(self, replies: dict[int, Any] | None) -> None:
        """With None, the same questions are put again, and a reply that still fits its question is kept."""
        self.times_asked += 1
        while not self.state.winner:
            running = self._scripts[-1]
            try:
                asked = running.script.send(replies)
            except StopIteration:
                self._scripts.pop()
                replies = None
                continue
            earlier = {} if replies else running.replies
            kept = [side for side in earlier if _is_same_question(running.asked[side], asked.get(side))]
            running.replies = {side: earlier[side] for side in kept}
            running.asked = asked
            return

    @property
    def questions(self) -> QuestionsBySide:
        """The open questions, by side."""
        if self.state.winner:
            return {}
        running = self._scripts[-1]
        return {side: question for side, question in running.asked.items() if side not in running.replies}

    @property
    def secret_choices(self) -> dict[int, str]:
        return self._scripts[-1].replies if self.is_choosing_in_secret else {}

    @property
    def rolls_awaiting_foe(self) -> dict[int, tuple[Roll, Sequence[int]]]:
        """The dice of whoever is waiting for the other to roll as well."""
        if self.state.winner:
            return {}
        asked, replies = self._scripts[-1].asked, self._scripts[-1].replies
        return {side: (roll, faces) for side, faces in replies.items() if isinstance(roll := asked[side], Roll)}

    @property
    def steps(self) -> list[BoutStep]:
        return [each.step for each in self.history]

    @property
    def is_choosing_in_secret(self) -> bool:
        return any(question.name == lulls.CHOICE for question in self.questions.values())

    @property
    def has_ended_with_a_blow(self) -> bool:
        last = self.history[-1].step if self.state.ending == KNOCKED_OUT else None
        return isinstance(last, BoutReply) and last.side != GM

    def apply_step(self, step: BoutStep) -> None:
        if (question := self.questions.get(step.side)) and isinstance(step, BoutReply):
            step = step.model_copy(update={"question": question.name})
        taken = TakenStep(step, question, bool(self.rolls_awaiting_foe))
        if isinstance(step, KnockoutReopening):
            self._reopen()
        elif self.state.winner:
            raise Refusal(f"The bout is over: {self.state.winner} won.")
        elif isinstance(step, BoutReply):
            self._reply(step)
        elif isinstance(step, Loss):
            self._lose(step)
        else:
            self._adjust(step)
        self.history.append(taken)

    def _reopen(self) -> None:
        if not self.has_ended_with_a_blow:
            raise Refusal("No blow has just knocked anyone out.")
        self.state.winner, self.state.ending = None, ""
        self.state.say("The GM reopens the bout.")
        self._advance(None)

    def _reply(self, reply: BoutReply) -> None:
        if isinstance(reply.value, str) and reply.value in lulls.ACTIONS and not self.is_choosing_in_secret:
            why = "both have already chosen" if self.state.is_lull else "somebody took damage in the last round"
            raise Refusal(f"{lulls.ACTIONS[reply.value]} can be chosen only as a lull begins, and {why}.")
        if (question := self.questions.get(reply.side)) is None:
            raise Refusal("That fighter has answered already, or has not been asked.")
        if self.is_choosing_in_secret:
            fighter = self.state.fighters[reply.side]
            if reason := lulls.why_barred(fighter, str(reply.value)):
                raise Refusal(reason)
        reply_value(question, reply.value)
        self._scripts[-1].replies[reply.side] = reply.value
        if not self.questions:
            self._advance(self._scripts[-1].replies)

    def _lose(self, loss: Loss) -> None:
        loser = self.state.fighters[loss.side]
        winner = self.state.foe_of(loser)
        if loss.winners_hp is not None:
            if not 1 <= loss.winners_hp <= winner.build.full_hp:
                # Keep an NPC's maximum HP out of the message, since the players may see the GM's screen.
                most = "its maximum" if winner.is_npc else winner.build.full_hp
                raise Refusal(f"{winner} can have 1 to {most} HP left.", field="hp")
            winner.hp = loss.winners_hp
        if loss.roll_off:
            self.state.say(f"The roll-off: {', '.join(map(str, loss.roll_off))}.")
        self.state.declare_loser(loser, ENDINGS[loss.how])

    def _adjust(self, change: Adjustment) -> None:
        fighter, what, amount = self.state.fighters[change.side], change.what, change.amount
        was_up = bool(fighter.hp)
        if change.build:
            fighter.hp = max(int(was_up), fighter.hp + change.build.full_hp - fighter.build.full_hp)
            fighter.build, done = change.build, "new figures"
        elif what == AdjustmentKind.STRIKE_AGAIN:
            self._scripts.append(_RunningScript(attacks.strike(self.state, fighter)))
            done = "a second strike"
        elif what in SWITCHES:
            _set_switch(fighter, what, on=amount > 0)
            done = f"{SWITCHES[what]}, {'on' if amount > 0 else 'off'}"
        elif what in AMOUNTS and amount:
            self._change_amount(fighter, what, amount)
            done = f"{AMOUNTS[what]} {signed(amount)}"
        else:
            raise Refusal("Enter an amount to add, or a negative one to take away.", field="amount")
        self.state.say_about(fighter, f"{GM_ADJUSTS} {fighter}", f": {done} ({change.note})")
        if was_up and not fighter.hp:
            self.state.declare_loser(fighter, KNOCKED_OUT)
        self._advance(None)

    def _change_amount(self, fighter: BoutFighter, what: str, amount: int) -> None:
        match what:
            case AdjustmentKind.DAMAGE:
                # 0.1.0 stored negative amounts too, and dealt them as damage.
                self.state.deal_damage(fighter, abs(amount))
            case AdjustmentKind.HP:
                fighter.hp = max(0, min(fighter.build.full_hp, fighter.hp + amount))
            case AdjustmentKind.TEMPORARY_HP:
                fighter.temporary_hp = max(0, fighter.temporary_hp + amount)
            case AdjustmentKind.NEXT_ROLL:
                fighter.next_roll += amount
            case AdjustmentKind.HIT_DICE:
                fighter.spent = fighter.build.hit_dice_spent_after_regaining(fighter.spent, amount)
            case AdjustmentKind.D4S:
                fighter.d4s = max(0, fighter.d4s + amount)


def _set_switch(fighter: BoutFighter, what: str, *, on: bool) -> None:
    match what:
        case AdjustmentKind.ALWAYS_TWICE:
            fighter.always_twice = on
        case AdjustmentKind.PRONE:
            fighter.prone = on
        case AdjustmentKind.GRAPPLED:
            fighter.grappled = on
        case AdjustmentKind.ADVANTAGE:
            fighter.advantage = on
        case AdjustmentKind.DISADVANTAGE:
            fighter.disadvantage = on
        case AdjustmentKind.DRUNK:
            fighter.drunk = on


def _is_same_question(old: Roll | Choice, new: Roll | Choice | None) -> bool:
    return new is not None and (old.name, getattr(old, "dice", None)) == (new.name, getattr(new, "dice", None))
