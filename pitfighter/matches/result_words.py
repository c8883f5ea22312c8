"""A result in words, for its report and for a digest."""

from collections.abc import Sequence

from campaigns.models import Entrant, Match, Outcome
from campaigns.rules.words import listed
from wagers.models import price_on


def result_headline(match: Match, winner: Entrant | None) -> str:
    if winner is None:
        return "Honours even"
    if match.is_street:
        return f"{winner} hold the streets"
    price = price_on(winner, match)
    return f"{winner} win at {price.odds}, paying {price.multiplier_text}"


def who_beat_whom(entrants: Sequence[Entrant], verb: str = "saw off") -> str:
    """Such as "Red saw off Blue". A team that had nobody to field has lost, even if the others drew."""
    won, drew, lost = (listed(str(each) for each in entrants if each.outcome == outcome) for outcome in Outcome)
    return f"{won} {verb} {lost}" if won else f"{drew} fought to a draw"
