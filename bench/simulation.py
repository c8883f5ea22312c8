"""Times simulated fights of ten against ten, by the CPU time of this one process."""

import resource
import sys
from functools import partial
from itertools import chain
from random import Random
from time import process_time

from campaigns.rules.arena import Arena, build_arena
from campaigns.rules.obstacles import scatter_obstacles
from campaigns.rules.simulation.estimates import estimate
from campaigns.rules.simulation.matchup import Matchup
from tests.campaigns.rules.simulation.teams import BOOK, ORDINARY, teams, veterans

TIP, TARGET_SECONDS = 2000, 5
FIGHTS, MORE_FIGHTS, TARGET_RATE = 10_000, 15_000, 1000
PAIRS = [("pit-fighters", "reikland"), ("skaven-eshin", "undead"), ("orc-mob", "witch-hunters")]


def ten(warband):
    """Veterans, with more of the last henchman if there are too few."""
    roster = veterans(warband)
    return [*roster, *roster[-1:] * (10 - len(roster))]


def seconds(matchup, fights):
    start = process_time()
    estimate(matchup, fights, seed=fights)
    return process_time() - start


def megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    chance = Random(0)
    arena = scatter_obstacles(Arena(), "deadly", lambda sides: chance.randint(1, sides))
    tip = seconds(Matchup(BOOK, teams(*map(ten, PAIRS[0])), arena), TIP)
    print(f"A tip of {TIP:,} fights, from cold, with every scenario, in a deadly arena: {tip:.1f} s")
    rates = []
    for pair in PAIRS:
        matchup = Matchup(BOOK, teams(*map(ten, pair)), scenario=ORDINARY)
        rates.append(FIGHTS / seconds(matchup, FIGHTS))
        print(f"{' against '.join(pair)}: {rates[-1]:,.0f} fights a second, over {FIGHTS:,}")
    before = megabytes()
    seconds(matchup, MORE_FIGHTS)
    print(f"Memory: {before:.0f} MB, and {megabytes():.0f} MB after {MORE_FIGHTS:,} more")
    # Last, since they would raise the peak of memory. They find some dice tables built already.
    eight = [ten(warband) for warband in (*chain(*PAIRS), "kislevites", "beastmen-raiders")]
    for count in (4, 8):
        print(f"That tip for {count} teams: {seconds(Matchup(BOOK, teams(*eight[:count]), arena), TIP):.1f} s")
    largest = scatter_obstacles(
        build_arena(shape="square", length=60, width=60, gate_width=3), "deadly", partial(chance.randint, 1)
    )
    print(f"That tip for two, 60 by 60: {seconds(Matchup(BOOK, teams(*eight[:2]), largest), TIP):.1f} s")
    is_slow = tip > TARGET_SECONDS or min(rates) < TARGET_RATE
    sys.exit(f"The targets are {TARGET_SECONDS} s, and {TARGET_RATE:,} fights a second." if is_slow else 0)
