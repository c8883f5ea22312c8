"""Rolling one of the referee's dice scripts many times, without running it each time.

A table is the tree of a script's rolls. A branch is worked out when a die first lands on it, so only what happens is
paid for. Every roll takes one random number either way, so a seed gives the same fight however much is already known.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any, Generic, TypeVar

from campaigns.rules.dice import Dice, Roll, Script
from campaigns.rules.simulation.chance import Chance

T = TypeVar("T")
_UNKNOWN = object()


class DiceTable(Generic[T]):
    """If the script returns another table, the rolling goes on in that one."""

    __slots__ = ("_first", "_script")

    def __init__(self, script: Callable[[], Script["T | DiceTable[T]"]]) -> None:
        self._script = script
        self._first: Any = _UNKNOWN

    def draw(self, chance: Chance) -> T:
        step = self._first
        if step is _UNKNOWN:
            step = self.start()
        while type(step) is _PendingRoll:
            throw = int(chance() * step.throws)
            following = step.outcomes[throw]
            step = step.work_out(throw) if following is _UNKNOWN else following
        return step  # type: ignore[no-any-return]

    def start(self) -> Any:
        """Its first roll, or its outcome if it has no dice."""
        if self._first is _UNKNOWN:
            self._first = _run_on(self._script(), self._script, ())
        return self._first


class _PendingRoll:
    """`earlier` has the totals that lead to it."""

    __slots__ = ("earlier", "outcomes", "paused", "rows", "script", "throws")

    def __init__(
        self, paused: Script[Any], script: Callable[[], Script[Any]], earlier: Sequence[int], roll: Roll
    ) -> None:
        self.script, self.earlier = script, earlier
        # The run that came upon this roll goes on down its first branch. Each other branch needs a new run.
        self.paused: Script[Any] | None = paused
        self.rows = _rows(roll.dice, tuple([row.rolls for row in roll.chart]))
        self.throws = len(self.rows)
        self.outcomes: list[Any] = [_UNKNOWN] * self.throws

    def work_out(self, throw: int) -> Any:
        """What follows this throw, and every other on its row of the chart."""
        total, alike = self.rows[throw]
        following = _run_on(self._take_paused_run(), self.script, (*self.earlier, total))
        for place in alike:
            self.outcomes[place] = following
        return following

    def _take_paused_run(self) -> Script[Any]:
        run, self.paused = self.paused, None
        if run is None:
            run = self.script()
            next(run)
            for total in self.earlier:
                run.send(total)
        return run


def _run_on(run: Script[Any], script: Callable[[], Script[Any]], totals: Sequence[int]) -> Any:
    """To its next roll or its outcome. It has had all of these totals but the last."""
    try:
        question = run.send(totals[-1]) if totals else next(run)
    except StopIteration as stop:
        return stop.value.start() if isinstance(stop.value, DiceTable) else stop.value
    assert isinstance(question, Roll)
    return _PendingRoll(run, script, totals, question)


@cache
def _rows(dice: Dice, chart: tuple[tuple[int, int], ...]) -> list[tuple[int, list[int]]]:
    """Each throw's total, and the places of all the throws that are on its row."""
    totals = [dice.total(faces) for faces in product(dice.faces, repeat=dice.count)]
    rows = [next(((low, high) for low, high in chart if low <= each <= high), (each, each)) for each in totals]
    places: dict[tuple[int, int], list[int]] = {}
    for place, row in enumerate(rows):
        places.setdefault(row, []).append(place)
    return [(total, places[row]) for total, row in zip(totals, rows, strict=True)]
