"""The bracket so far. It holds only what every player knows, so the TV and the public link can show it.

Each round is drawn afresh, so the bracket is put together backwards: a bout is fed by its fighters' previous ones.
"""

from collections import Counter
from dataclasses import dataclass

from pitfighter.tournaments.models import Bout
from pitfighter.tournaments.state import ContenderState, TournamentState

# How many bouts fit down a TV.
MOST_ON_TV = 16


@dataclass(frozen=True)
class BracketFighter:
    name: str
    has_won: bool
    has_lost: bool
    is_champion: bool
    # The pot that he left with after this bout, if he did.
    quit_with: int | None


@dataclass(frozen=True)
class BracketBout:
    slug: str
    title: str
    # A bye has only one.
    fighters: list[BracketFighter]
    is_live: bool
    feeders: list["BracketBout"]


@dataclass(frozen=True)
class Bracket:
    rounds: list[str]
    # The bouts that have led to no other: the latest round's, and then those whose winners quit.
    last_bouts: list[BracketBout]
    # The number of bouts in its first round.
    height: int
    quit_unfought: list[str]


def build_bracket(state: TournamentState, *, for_tv: bool = False) -> Bracket | None:
    """A TV's starts at the first round that fits it."""
    if not state.bouts:
        return None
    sizes = Counter(bout.round for bout in state.bouts)
    first = min((n for n, size in sizes.items() if size <= MOST_ON_TV or not for_tv), default=max(sizes))
    titles = {n: "Final" if size == 1 else f"Round {n}" for n, size in sorted(sizes.items()) if n >= first}
    fighters = {each.contender: each for each in state.contender_states}
    # By the contender who came through it.
    latest: dict[object, BracketBout] = {}
    for bout in (bout for bout in state.bouts if bout.round >= first):
        feeders = [latest.pop(each) for each in bout.contenders if each in latest]
        rows = [_fighter(fighters[each], bout, state.champion) for each in bout.contenders]
        latest[bout.winner or bout] = BracketBout(bout.slug, titles[bout.round], rows, not bout.winner, feeders)
    latest_first = list(reversed(titles.values()))
    return Bracket(
        rounds=list(titles.values()),
        last_bouts=sorted(latest.values(), key=lambda bout: latest_first.index(bout.title)),
        height=sizes[first],
        quit_unfought=[each.contender.name for each in state.contender_states if each.round_quit_before == 1],
    )


def _fighter(fighter: ContenderState, bout: Bout, champion: ContenderState | None) -> BracketFighter:
    is_his_last = bout == fighter.bouts[-1]
    return BracketFighter(
        name=fighter.contender.name,
        has_won=bout.winner == fighter.contender and bout.second is not None,
        has_lost=bout.loser == fighter.contender,
        is_champion=is_his_last and fighter is champion,
        quit_with=fighter.pot if is_his_last and fighter.round_quit_before else None,
    )
