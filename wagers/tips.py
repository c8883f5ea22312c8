"""A tip: how a match's simulated fights went, and what that says of a price."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from wagers.payouts import Price

TRIAL_STAKE = 10


@dataclass(frozen=True)
class TeamTip:
    """As it is shown beside one team's odds."""

    percent: int
    # What TRIAL_STAKE brings back on average, to the nearest gc.
    worth: int
    to_watch: str
    stake: int = TRIAL_STAKE


@dataclass(frozen=True)
class Tip:
    fights: int
    # Its wins in those simulated fights, and its best fighter in them, both by the team's slug.
    wins: dict[str, int]
    to_watch: dict[str, str]
    # Of the rosters and rules that it was worked out for.
    digest: str = ""

    @property
    def draws(self) -> int:
        return self.fights - sum(self.wins.values())

    @property
    def draw_percent(self) -> int:
        return self.percents_by_team[""]

    def for_team(self, team: str, price: Price) -> TeamTip:
        returned = self.wins[team] * price.payout(TRIAL_STAKE) + self.draws * TRIAL_STAKE
        return TeamTip(
            self.percents_by_team[team], (2 * returned + self.fights) // (2 * self.fights), self.to_watch[team]
        )

    @property
    def percents_by_team(self) -> dict[str, int]:
        """By the team's slug, with the draws under ""."""
        counts = dict(sorted(self.wins.items())) | {"": self.draws}
        return dict(zip(counts, percents_adding_to_100(list(counts.values())), strict=True))


def percents_adding_to_100(counts: Sequence[int]) -> list[int]:
    """Shares that add up to 100. Those that rounding down cost the most get the points that are left over."""
    shares = [divmod(100 * count, sum(counts)) for count in counts]
    spare = 100 - sum(percent for percent, _ in shares)
    rounded_up = sorted(range(len(counts)), key=lambda place: -shares[place][1])[:spare]
    return [percent + (place in rounded_up) for place, (percent, _) in enumerate(shares)]


def wins_differ_only_by_chance(before: int, after: int, fights: int) -> bool:
    """Whether two counts of wins, each from this many fights, are within two standard errors of each other."""
    return abs(after - before) <= 2 * sqrt(sum(wins * (fights - wins) / fights for wins in (before, after)))


class TippedEntrant(NamedTuple):
    simulated_wins: int
    high_man: bool
    won_real_match: bool


@dataclass
class FavouritesRecord:
    """How often the favourite won the real match."""

    won: int = 0
    lost: int = 0
    # Matches in which two or more teams shared the top place.
    level: int = 0

    @property
    def percent(self) -> int | None:
        """Of the matches that had one favourite, how many it won."""
        return percents_adding_to_100([self.won, self.lost])[0] if self.won or self.lost else None

    def add_match(self, favourites: Sequence[TippedEntrant]) -> None:
        if len(favourites) != 1:
            self.level += 1
        elif favourites[0].won_real_match:
            self.won += 1
        else:
            self.lost += 1


@dataclass(frozen=True)
class TipsterRecord:
    tipster: FavouritesRecord
    high_man: FavouritesRecord
    matches: int
    draws: int


def tipster_record(matches: Iterable[Sequence[TippedEntrant]]) -> TipsterRecord:
    """Both are judged on the same matches. A draw counts for neither and against neither, as with a wager."""
    tipster, high_man, played = FavouritesRecord(), FavouritesRecord(), list(matches)
    decided = [match for match in played if any(each.won_real_match for each in match)]
    for match in decided:
        best = max(each.simulated_wins for each in match)
        tipster.add_match([each for each in match if each.simulated_wins == best])
        high_man.add_match([each for each in match if each.high_man])
    return TipsterRecord(tipster, high_man, len(played), len(played) - len(decided))
