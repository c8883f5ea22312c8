"""The drawing of a round."""

from collections.abc import Mapping
from typing import TypeVar

from campaigns.rules.dice import DieRoller

T = TypeVar("T")


def shuffled(things: list[T], roll_die: DieRoller) -> list[T]:
    left = list(things)
    return [left.pop(roll_die(len(left)) - 1) for _ in things]


def draw_pairings(byes_had: Mapping[T, int], roll_die: DieRoller) -> list[tuple[T, T | None]]:
    """An odd one out is paired with None, and is one of those who have had the fewest byes."""
    order = shuffled(list(byes_had), roll_die)
    resting = [min(order, key=lambda each: byes_had[each])] if len(order) % 2 else []
    order = [each for each in order if each not in resting]
    return [*zip(order[::2], order[1::2], strict=True), *((each, None) for each in resting)]
