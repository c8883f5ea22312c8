"""The app fighting a bout between two NPCs."""

from collections.abc import Iterator
from fractions import Fraction

from campaigns.rules.dice import Choice, DieRoller, Roll
from pitfighter.tournaments.rules import lulls
from pitfighter.tournaments.rules.bout import BoutReplay
from pitfighter.tournaments.rules.constants import CONSTANTS
from pitfighter.tournaments.rules.steps import BoutReply, BoutStep, Loss


def npc_bout_steps(replay: BoutReplay, roll_die: DieRoller) -> Iterator[BoutStep]:
    """The steps to the end of a bout between two NPCs. The caller takes each before asking for the next."""
    state = replay.state
    while not state.winner and state.round <= CONSTANTS.longest_npc_bout:
        side, question = next(iter(replay.questions.items()))
        yield BoutReply.model_validate({"side": side, "value": _plain_answer(question, roll_die)})
    if not state.winner:
        shares = [Fraction(each.hp, each.build.full_hp) for each in state.fighters]
        faces: list[int] = []
        while shares[0] == shares[1]:
            faces += [roll_die(20), roll_die(20)]
            shares = [Fraction(face) for face in faces[-2:]]
        yield Loss(side=0 if shares[0] < shares[1] else 1, how="roll-off" if faces else "judged", roll_off=faces)


def _plain_answer(question: Roll | Choice, roll_die: DieRoller) -> list[int] | str:
    if isinstance(question, Roll):
        return question.dice.throw(roll_die)
    return lulls.RUSH if question.name == lulls.CHOICE else question.options[0].value
