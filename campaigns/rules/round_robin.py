"""Who meets whom on which night, so that every pair meets once."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def pairings(teams: Sequence[T]) -> Iterator[tuple[T, T]]:
    """Every pair, round by round, by the circle method. With an odd number, each team sits out one round."""
    circle: list[T | None] = [*teams, None] if len(teams) % 2 else [*teams]
    for _ in range(len(circle) - 1):
        for one, other in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            if one is not None and other is not None:
                yield one, other
        circle.insert(1, circle.pop())


def schedule(
    teams: Sequence[T], skip: Collection[frozenset[T]], busy: Mapping[int, Collection[T]]
) -> Iterator[tuple[int, T, T]]:
    """Gives each pair the first night, counted from 0, on which both are free. That fits late joiners in too."""
    booked = {(night, team) for night, playing in busy.items() for team in playing}
    for one, other in pairings(teams):
        if frozenset((one, other)) not in skip:
            night = next(each for each in count() if booked.isdisjoint([(each, one), (each, other)]))
            booked.update([(night, one), (night, other)])
            yield night, one, other
