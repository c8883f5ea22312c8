"""What a winning wager pays."""

from dataclasses import dataclass

from wagers.odds import Odds


def payout(stake: int, odds: Odds, *, stake_on_top: bool = False) -> int:
    """All that a winning wager brings back."""
    return stake * odds.returned // odds.staked + stake * stake_on_top


def break_even_percent(stake: int, pays: int) -> int:
    """How often a wager must win, rounded up, to get back what it loses the rest of the time."""
    return -(-100 * stake // pays)


@dataclass(frozen=True)
class Price:
    """Odds as players are shown them, which is always with what they pay."""

    odds: Odds
    stake_on_top: bool = False

    def __str__(self) -> str:
        return f"{self.odds} (pays {self.multiplier_text})"

    @property
    def multiplier_text(self) -> str:
        """How many times the stake it pays, rounded down as payouts are."""
        return f"×{self.payout(100) / 100:g}"

    def payout(self, stake: int) -> int:
        return payout(stake, self.odds, stake_on_top=self.stake_on_top)
