"""Many fights, and who won them."""

from collections import Counter
from dataclasses import dataclass

from campaigns.rules.simulation.chance import seeded_chance
from campaigns.rules.simulation.fighters.participants import FighterTally
from campaigns.rules.simulation.left_out import LeftOutRule, rules_left_out
from campaigns.rules.simulation.matchup import Matchup
from campaigns.rules.simulation.play.fight_setup import FightSetup
from campaigns.rules.simulation.play.turns import play_turns


@dataclass(frozen=True)
class Estimate:
    fights: int
    # Each team's share of wins, by its slug, in the matchup's order. With the share of draws, they add up to 1.
    chances: dict[str, float]
    draws: float
    # By each warrior's slug.
    tallies: dict[str, FighterTally]
    not_applied: list[LeftOutRule]


def estimate(matchup: Matchup, fights: int, seed: int | str) -> Estimate:
    setup, chance, winners = FightSetup(matchup), seeded_chance(seed), Counter[str | None]()
    for _ in range(fights):
        fight = setup.set_up(chance)
        play_turns(fight)
        winners[fight.winner] += 1
    warriors = [each for roster in setup.rosters for each in roster]
    return Estimate(
        fights,
        {team.slug: winners[team.slug] / fights for team in matchup.teams},
        winners[None] / fights,
        {each.slug: each.tally for each in warriors},
        rules_left_out([*warriors, *setup.monsters]),
    )
