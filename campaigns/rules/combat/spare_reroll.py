"""The re-roll of any one die, as from a rabbit's foot, or its success. It is offered after each bad die until taken."""

from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.rolls import roll_and_reroll_prompts
from campaigns.rules.dice import Option, Roll, Script, choose, row_for
from campaigns.rules.fight_events import FightEvent

R = TypeVar("R")
# The dice that are his, by the start of the question's name.
STRIKING = ("to-hit", "throw", "to-wound", "critical", "wound-count", "injury", "net", "hug")
SAVING = ("parry", "dodge", "lucky-charm", "armour-save", "ward", "helmet", "break-hug", "critical-save", "injury-save")
TESTING = ("initiative",)
# These have more results than a success and a failure, and any but the best may be worth another try.
GRADED = ("critical", "wound-count", "injury", "hug")


def with_spare_reroll(who: Combatant, dice: Collection[str], script: Script[R]) -> Script[tuple[R, list[FightEvent]]]:
    """What the script returns, and the events that use up whatever he took."""
    rules = who.rules_without_foe() if who.ticked else None
    spares = [*rules.giving("reroll", "any")[:1], *rules.giving("passes", "any")[:1]] if rules else []
    spent: list[FightEvent] = []
    if not spares:
        return (yield from script), spent
    try:
        question = next(script)
        while True:
            reply = yield question
            for spare in (each for each in spares if who.spend(each) not in spent):
                if isinstance(question, Roll) and _is_his_and_bad(question, reply, dice):
                    offer = _offer_success if spare.rule.passes else _offer_reroll
                    prompt = f"{row_for(question.chart, reply).name}. Does {who.name} use {spare.name}?"
                    if face := (yield from offer(question, prompt)):
                        reply = face
                        spent.append(who.spend(spare))
            question = script.send(reply)
    except StopIteration as stop:
        return stop.value, spent


def _offer_reroll(question: Roll, prompt: str) -> Script[int | None]:
    options = [Option("keep", "Keep it"), Option("again", "Roll it again", "The second roll stands")]
    if question.has_reroll or (yield from choose(f"spare-reroll:{question.name}", prompt, options)) == "keep":
        return None
    name, prompt = roll_and_reroll_prompts(question.name, question.prompt, reroll=True)[1]
    face: int = yield replace(question, name=name, prompt=prompt, has_reroll=True)
    return face


def _offer_success(question: Roll, prompt: str) -> Script[int | None]:
    """The die becomes the least that succeeds."""
    options = [Option("keep", "Keep it"), Option("succeed", "Make it a success")]
    if _kind(question) in GRADED or (yield from choose(f"spare-success:{question.name}", prompt, options)) == "keep":
        return None
    return question.chart[0 if _kind(question) in TESTING else 1].rolls[0]


def _kind(question: Roll) -> str:
    return question.name.partition(":")[0].removesuffix("-again")


def _is_his_and_bad(question: Roll, face: int, dice: Collection[str]) -> bool:
    if (kind := _kind(question)) not in dice:
        return False
    row = question.chart_line_index(face)
    # A test is passed on the first row of its chart. On any other chart, the first row is the worst.
    if kind in TESTING:
        return row != 0
    return row != len(question.chart) - 1 if kind in GRADED else row == 0


def with_own_spare_reroll(warrior: Combatant, script: Script[list[FightEvent]]) -> Script[list[FightEvent]]:
    """For a script in which every test and save is his, such as a fall."""
    events, spent = yield from with_spare_reroll(warrior, (*TESTING, *SAVING), script)
    return events + spent
