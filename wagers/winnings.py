"""The winnings calculator: what a wager pays, and what the crowd pays."""

from dataclasses import dataclass

from campaigns.rules.schema import Figures, Scenario
from wagers.odds import Odds


def payout(stake: int, odds: Odds, *, stake_on_top: bool = False) -> int:
    """All that a winning wager brings back."""
    return stake * odds.second // odds.first + stake * stake_on_top


@dataclass(frozen=True)
class MatchWinnings:
    die: int
    bonuses: tuple[tuple[str, int], ...]
    gold_per_pip: int

    @property
    def gold(self) -> int:
        return (self.die + sum(bonus for _, bonus in self.bonuses)) * self.gold_per_pip

    @property
    def arithmetic(self) -> str:
        pips = " + ".join([f"{self.die} rolled", *(f"{bonus} {reason}" for reason, bonus in self.bonuses)])
        return f"({pips}) × {self.gold_per_pip}" if self.bonuses else f"{pips} × {self.gold_per_pip}"


def match_winnings(figures: Figures, scenario: Scenario, *, die: int, won: bool) -> MatchWinnings:
    bonuses = (("for the win", figures.winners_bonus * won), (f"for the {scenario.name}", scenario.winnings_bonus))
    return MatchWinnings(die, tuple(bonus for bonus in bonuses if bonus[1]), figures.gold_per_pip)
