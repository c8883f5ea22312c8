"""The scenario roll, and who may fight in each."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.rules.arena import GATES, gate_labels
from campaigns.rules.dice import (
    D6,
    TWO_D6,
    Dice,
    Option,
    PlainChartRow,
    Script,
    choose,
    draw_lots,
    roll,
    roll_at_most,
    roll_on_chart,
)
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.fight_sides import FightSide
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import CoreRules, Monster, Scenario
from campaigns.rules.words import profile_text

ROLL_FOR_IT = "roll"
# The scenario with no rules of its own.
ONE_ON_ONE = shipped_slug("scenarios", "one-on-one")


@dataclass(frozen=True)
class RolledScenario:
    scenario: Scenario
    # The most that each team may field.
    limit: int


def roll_scenario(rules: CoreRules) -> Script[RolledScenario]:
    scenario = yield from roll_on_chart("scenario", "What kind of fight is it?", TWO_D6, rules.charts.scenarios)
    most = rules.house.fighters
    if scenario.limit_bonus is not None:
        limits = {face: min(face + scenario.limit_bonus, most) for face in D6.faces}
        chart = [PlainChartRow((face, face), f"{limit} a side") for face, limit in limits.items()]
        return RolledScenario(scenario, limits[(yield from roll("line-up-limit", "How many may fight?", D6, chart))])
    return RolledScenario(scenario, 1 if scenario.champions_only else most)


def monster_count(scenario: Scenario, teams: int) -> int:
    return teams // scenario.teams_per_monster if scenario.teams_per_monster else 0


def pick_monsters(rules: CoreRules, count: int) -> Script[list[Monster]]:
    options = [Option(each.slug, each.name, profile_text(each.profile)) for each in rules.monsters.values()]
    chart = rules.charts.monsters
    rows = [PlainChartRow((face, face), rules.monsters[slug].name) for face, slug in enumerate(chart, 1)]
    if chart:
        options.insert(0, Option(ROLL_FOR_IT, "Roll for it", f"One of {len(chart)} young beasts"))
    monsters = []
    for number in range(1, count + 1):
        which = "the monster" if count == 1 else f"monster {number} of {count}"
        slug = yield from choose("monster", f"Agree on {which}", options)
        if chart and slug == ROLL_FOR_IT:
            slug = chart[(yield from roll("beast", f"Which beast is {which}?", Dice(sides=len(chart)), rows)) - 1]
        monsters.append(rules.monsters[slug])
    return monsters


def eligible_warriors(scenario: Scenario, xp: Mapping[str, int]) -> list[str]:
    """Those of a team's fit warriors, given with their XP, from whom its owner picks."""
    most = max(xp.values(), default=0)
    return [key for key in xp if xp[key] == most or not scenario.champions_only]


def roll_revolving_doors(scenario: Scenario, side: FightSide) -> Script[list[FightEvent]]:
    doors = roll_at_most("doors", "Do the doors open?", scenario.enter_on - 1, "The doors stay shut", "Somebody enters")
    if not side.waiting_fighters or (yield from doors):
        return [FightEvent(EventKind.DOORS, side.slug, words=f"The doors stay shut on {side.name}.")]
    # Numbered, so that two of one name are still two lots.
    names = [f"{fighter.name} ({place})" for place, fighter in enumerate(side.waiting_fighters, 1)]
    fighter = side.waiting_fighters[(yield from draw_lots("who-enters", "Who enters?", names))]
    gate = GATES[(yield from draw_lots("entry-gate", "By which gate?", gate_labels(GATES)))]
    return [FightEvent(EventKind.DOORS, side.slug), FightEvent(EventKind.ENTERS, fighter.slug, gate)]
