"""A move that a rule makes. The referee says how far and which way, and the players move the miniature."""

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.rolls import roll_die
from campaigns.rules.combat.vocabulary.rule_text import WORDS
from campaigns.rules.dice import TWO_D6, Script, roll
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.schema.combat import CombatRule

# The ways that anything can go at random, in the order of the D8 that picks one: a step east, and a step south.
SCATTER = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}


def roll_for_direction(name: str, prompt: str) -> Script[str]:
    ways = dict(enumerate(SCATTER, 1))
    return ways[(yield from roll_die(name, prompt, lambda face: ways[face].capitalize(), len(ways)))]


def roll_to_move(rule: CombatRule, who: Combatant) -> Script[FightEvent]:
    if rule.moves == "2D6":
        inches = yield from roll("move", "How many inches?", TWO_D6)
    else:
        inches = rule.moves if isinstance(rule.moves, int) else who.stat("M")
    if rule.way == "random":
        way = " " + (yield from roll_for_direction("way", "Which way?"))
    else:
        way = f", {WORDS['way'][rule.way]}" if rule.way else ""
    kind = EventKind.PARTS if rule.way == "away" else EventKind.REMARK
    return FightEvent(kind, who.state.slug, words=f"{who.name} moves {inches}″{way}.")
