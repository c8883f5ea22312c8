"""A spell that is cast after a fight, and changes one of the dice that follow."""

from collections.abc import Sequence
from typing import Any, TypeVar

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import D6, D66, Option, PlainChartRow, Roll, Script, choose, roll, roll_to_reach, row_for
from campaigns.rules.magic import stops_his_spells
from campaigns.rules.post_match.lookup import rule_of_kind
from campaigns.rules.schema import Item, Spell

T = TypeVar("T")
CHANGE_DIE, KEEP, AGAIN = "blessed-die", "keep", "again"


def castable_blessing(sheet: WarriorSheet, carried: Sequence[Item]) -> Spell | None:
    rule = rule_of_kind(sheet, "blessing") if sheet.spells else None
    if rule is None or any(stops_his_spells(sheet, item) for item in carried):
        return None
    return next(spell for spell in sheet.spells.values() if spell.slug in rule.of)


def cast_blessing(sheet: WarriorSheet, spell: Spell) -> Script[list[Effect]]:
    """An effect if it works, and none if it fails."""
    always = [rule for skill in sheet.skills for rule in skill.combat or () if rule.model_fields_set == {"add"}]
    score = spell.difficulty - sum(rule.add.get("cast", 0) for rule in always)
    works = yield from roll_to_reach("cast", f"{sheet.name} casts {spell.name}", score, "It fails", "It works")
    text = f"{spell.name}: one die of the winnings, exploring or injuries can change"
    return [Effect(EffectKind.STORY, text)] if works else []


def with_blessing_offered(script: Script[T]) -> Script[T]:
    """The script, with an offer after each D6 and D66 to change a die, until one has been changed."""
    reply: Any = None
    is_spent = False
    while True:
        try:
            question = script.send(reply)
        except StopIteration as stop:
            outcome: T = stop.value
            return outcome
        reply = yield question
        if not is_spent and isinstance(question, Roll) and question.dice in (D6, D66):
            changed = yield from _change_a_die(question, reply)
            if changed is not None:
                is_spent, reply = True, changed


def _change_a_die(question: Roll, total: int) -> Script[int | None]:
    def reading(total: int) -> str:
        return f"{total}: {row_for(question.chart, total).name}" if question.chart else str(total)

    # By its place value, each die's name.
    dice = {10: "the tens die", 1: "the units die"} if question.dice == D66 else {1: "it"}
    near = [total + by * place for place in dice for by in (1, -1) if total + by * place in question.dice.totals]
    options = [
        Option(KEEP, f"Keep {reading(total)}", "The blessing is saved for a later die"),
        *(Option(str(each), f"Make it {reading(each)}") for each in near),
        *(Option(f"{AGAIN}:{place}", f"Roll {name} again") for place, name in dice.items()),
    ]
    choice = yield from choose(CHANGE_DIE, "Use the blessing on this roll?", options)
    if not choice.startswith(AGAIN):
        return None if choice == KEEP else int(choice)
    place = int(choice.partition(":")[2])
    totals = {face: total + (face - total // place % 10) * place for face in D6.faces}
    chart = [PlainChartRow((face, face), reading(each)) for face, each in totals.items()] if question.chart else []
    return totals[(yield from roll("new-die", "The new die", D6, chart))]
