"""The one source of chance in the rules. It always has a seed, so they stay pure."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
# Gives a number from 0 up to 1. Of Random's methods, only this one is the same in every version of Python.
Chance = Callable[[], float]


def seeded_chance(seed: int | str) -> Chance:
    return Random(seed).random


def random_face(chance: Chance, sides: int = 6) -> int:
    return int(chance() * sides) + 1


def random_choice(chance: Chance, things: Sequence[T]) -> T:
    return things[int(chance() * len(things))]


def shuffled(chance: Chance, things: Iterable[T]) -> list[T]:
    return sorted(things, key=lambda _: chance())
