"""Times the generation of a deadly arena, from nothing, in each shape at the usual and the largest size."""

import random
import sys
from statistics import median
from timeit import repeat

from campaigns.rules import arena, obstacles

RUNS, TARGET_MS = 50, 50


def milliseconds(shape: str, length: int, width: int) -> list[float]:
    chance = random.Random(0)

    def generate() -> None:
        bare = arena.build_arena(shape=shape, length=length, width=width, gate_width=3)
        obstacles.scatter_obstacles(bare, "deadly", lambda sides: chance.randint(1, sides))

    return [1000 * seconds for seconds in repeat(generate, number=1, repeat=RUNS)]


if __name__ == "__main__":
    medians = []
    for size in ((30, 20), (arena.LONGEST, arena.LONGEST)):
        for shape in arena.SHAPES:
            times = milliseconds(shape, *size)
            medians.append(median(times))
            print(f"{shape:<10} {size[0]} long: median {medians[-1]:5.1f} ms, slowest {max(times):5.1f} ms")
    sys.exit(f"Over the target of {TARGET_MS} ms." if max(medians) > TARGET_MS else 0)
