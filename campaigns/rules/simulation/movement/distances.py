"""Walking distances from a square to every other.

A set of squares is one integer here, with a bit for each square's number, so a shift steps all of them at once.
"""

import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence

UNREACHABLE = 60_000
# What a step adds to the square's number, and how far it is.
Stride = tuple[int, int]


class DistanceFinder:
    def __init__(self, size: int, steps: Mapping[Stride, Iterable[int]]) -> None:
        """`steps` has the squares from which each forward step can be taken. Any step can also be taken back."""
        self._size, self._every_square = size, (1 << size) - 1
        self._steps = [(step, length, _as_bits(squares)) for (step, length), squares in steps.items()]
        self._longest_step = max(length for _, length in steps)
        self._ones = int.from_bytes(b"\0\1" * size)

    def distances(self, *starts: int) -> Sequence[int]:
        """From the nearest of these, by each square's number."""
        rings = self._rings(_as_bits(starts))
        # All the distances are written side by side in one integer, a binary digit of each at a time.
        packed = UNREACHABLE * self._widened(self._every_square - sum(rings))
        for digit in range(len(rings).bit_length()):
            squares = sum([ring for distance, ring in enumerate(rings) if distance >> digit & 1])
            packed += self._widened(squares) << digit
        distances = array("H", packed.to_bytes(2 * self._size, "little"))
        if sys.byteorder == "big":
            distances.byteswap()
        return distances

    def _rings(self, starts: int) -> list[int]:
        """The squares at each distance."""
        longest, unseen = self._longest_step, self._every_square - starts
        rings = [0] * longest + [starts]
        while any(rings[-longest:]):
            reached = 0
            for step, length, can_step in self._steps:
                ring = rings[-length]
                reached |= (ring & can_step) << step | (ring >> step) & can_step
            reached &= unseen
            unseen ^= reached
            rings.append(reached)
        return rings[longest:]

    def _widened(self, squares: int) -> int:
        """With 16 bits for each square. In UTF-16 a digit takes that many, and the last of them is its value."""
        return int.from_bytes(f"{squares:b}".encode("utf-16-be")) & self._ones


def _as_bits(squares: Iterable[int]) -> int:
    return sum(1 << number for number in set(squares))
