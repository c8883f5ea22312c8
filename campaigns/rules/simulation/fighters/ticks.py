"""The ticks that a simulated fight answers for itself, by their labels. Any other is left out.

The labels are those of the data. A test fails if a shipped one is reworded so that it is no longer answered.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.fight_events import Stance
from campaigns.rules.simulation.movement.ground import INCH

if TYPE_CHECKING:
    from campaigns.rules.simulation.fighters.profiles import CombatProfile
    from campaigns.rules.simulation.state import SimulatedFight, SimulatedFighter

TickAnswer = Callable[["SimulatedFight", "SimulatedFighter"], bool]
ALWAYS_CHOSEN = ("Hugs, if two attacks hit", "Tries to evade the charge", "Throws his flash powder")
UNENGAGED = ("It is not in close combat", "He is not in close combat")
# The tag of the team-mate who must be near. A rule that is shared needs its bearer instead.
NEAR = {
    "A friendly hero is within 6″": "hero",
    "A Skaven hero is within 6″": "hero",
    "Its Tamer is within 6″": "bear-tamer",
}
# A tag that somebody on another side must have.
ENEMIES = {"The enemy are Dark Elves": "dark-elf", "The team is fighting Norse": "norse-explorers"}
# And one that a foe whom he is fighting must have.
FOES = {"Her foe is Norse": "norse-explorers"}
IN_REACH = ("A foe is in charge range", "He is unengaged, with a standing foe in reach")
INCHES = re.compile(r" is within (\d+)″")


def tick_answerer(held: FighterRule) -> TickAnswer | None:
    """For a tick whose answer changes as the fight goes on."""
    words = str(held.rule.tick)
    if words in UNENGAGED:
        return partial(_is_unengaged, held.rule.inflicts == "healed")
    if words in ENEMIES:
        return partial(_is_facing, ENEMIES[words])
    if words in FOES:
        return partial(_is_fighting, FOES[words])
    if words in IN_REACH:
        return _could_charge
    inches = INCHES.search(words)
    if inches and held.rule.to == "team":
        return partial(_is_near_bearer, held.slug, int(inches[1]))
    return partial(_is_near, NEAR[words], int(inches[1])) if inches and words in NEAR else None


def profile_with_ticks(fight: "SimulatedFight", fighter: "SimulatedFighter") -> "CombatProfile":
    """His profile for one roll, with whatever is so just now ticked."""
    profile = fighter.profile
    if not profile.tick_answers:
        return profile
    return profile.with_ticks(
        frozenset([slug for slug, is_so in profile.tick_answers.items() if is_so(fight, fighter)])
    )


def _is_unengaged(to_heal: bool, _: "SimulatedFight", fighter: "SimulatedFighter") -> bool:
    return not fighter.foes and (fighter.wounds < fighter.most_wounds or not to_heal)


def _is_facing(tag: str, fight: "SimulatedFight", fighter: "SimulatedFighter") -> bool:
    return any(tag in each.profile.tags for side in fight.sides if side is not fighter.side for each in side.line_up)


def _is_fighting(tag: str, _: "SimulatedFight", fighter: "SimulatedFighter") -> bool:
    return any(tag in each.profile.tags for each in fighter.foes)


def _could_charge(fight: "SimulatedFight", fighter: "SimulatedFighter") -> bool:
    distances, reach = fight.ground.distances(fighter.square), fighter.profile.charge + INCH
    standing = (each for each in fighter.side.enemies if each.stance is Stance.STANDING)
    return not fighter.foes and any(distances[each.square] <= reach for each in standing)


def _is_near(tag: str, inches: int, fight: "SimulatedFight", fighter: "SimulatedFighter") -> bool:
    mates = (each for each in fighter.side.fighters if each is not fighter and tag in each.profile.tags)
    return any(fight.ground.inches_between(each.square, fighter.square) <= inches for each in mates)


def _is_near_bearer(slug: str, inches: int, fight: "SimulatedFight", fighter: "SimulatedFighter") -> bool:
    for each in fighter.side.sharers:
        is_bearer = slug in each.participant.fresh.tick_answers and each.stance not in (Stance.WAITING, Stance.OUT)
        if is_bearer and fight.ground.inches_between(each.square, fighter.square) <= inches:
            return True
    return False
