"""Odds from the chart, or from a fair bookmaker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from campaigns.rules.schema import HouseRules, OddsBand

HOUSES_SHARE, LONGEST_ODDS = Fraction(1, 10), 25
# As returned ÷ staked, shortest first: any two single figures, and then whole numbers.
SIMPLE_ODDS = sorted(
    {Fraction(returned, staked) for returned in range(1, 10) for staked in range(1, returned + 1)}
    | {Fraction(returned) for returned in range(10, LONGEST_ODDS + 1)}
)


@dataclass(frozen=True)
class Odds:
    """Written with the stake first: at 1-5, each 1 gc that is staked returns 5."""

    staked: int
    returned: int

    def __str__(self) -> str:
        return f"{self.staked}-{self.returned}"


@dataclass(frozen=True)
class TeamOdds:
    odds: Odds
    # The High Man has the top rating. `gap` is his lead over the next, or how far any other team is behind him.
    high_man: bool
    gap: int


def odds_from_chart(chart: Sequence[OddsBand], ratings: Sequence[int]) -> list[TeamOdds]:
    """The odds for each rating, in the order given. A shared top rating makes several High Men."""
    top, runner_up = sorted(ratings, reverse=True)[:2]
    prices = []
    for rating in ratings:
        high_man = rating == top
        gap = top - (runner_up if high_man else rating)
        band = max((band for band in chart if band.from_gap <= gap), key=lambda band: band.from_gap)
        prices.append(TeamOdds(Odds(*(band.high_man if high_man else band.low_man)), high_man, gap))
    return prices


def fair_odds_from_wins(wins: Sequence[int]) -> list[Odds]:
    """The odds for each team, from how many fights it won. A draw refunds every stake, so draws are left out."""
    wins = wins if any(wins) else [1] * len(wins)
    prices = []
    for won in wins:
        most = (1 - HOUSES_SHARE) * sum(wins) / won if won else LONGEST_ODDS
        simple = max((each for each in SIMPLE_ODDS if each <= most), default=SIMPLE_ODDS[0])
        prices.append(Odds(simple.denominator, simple.numerator))
    return prices


def odds_under_house_rules(house: HouseRules, ratings: Sequence[int], wins: Sequence[int]) -> list[TeamOdds]:
    """Only a fair bookmaker reads `wins`. The High Man has the top rating under either."""
    charted = odds_from_chart(house.odds, ratings)
    if not house.fair_odds:
        return charted
    return [replace(each, odds=odds) for each, odds in zip(charted, fair_odds_from_wins(wins), strict=True)]
