"""The odds chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.rules.schema import OddsBand


@dataclass(frozen=True)
class Odds:
    """Written F-S: a stake of `first` comes back as `second`."""

    first: int
    second: int

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"


@dataclass(frozen=True)
class TeamOdds:
    odds: Odds
    # The High Man has the top rating. `gap` is his lead over the next, or how far any other team is behind him.
    high_man: bool
    gap: int


def odds_for_ratings(chart: Sequence[OddsBand], ratings: Sequence[int]) -> list[TeamOdds]:
    """The odds for each rating, in the order given. A shared top rating makes several High Men."""
    top, runner_up = sorted(ratings, reverse=True)[:2]
    prices = []
    for rating in ratings:
        high_man = rating == top
        gap = top - (runner_up if high_man else rating)
        band = max((band for band in chart if band.from_gap <= gap), key=lambda band: band.from_gap)
        prices.append(TeamOdds(Odds(*(band.high_man if high_man else band.low_man)), high_man, gap))
    return prices
