"""Both games set aside a stored answer that does not fit, with those after it, and ask its question again."""

import pytest

from campaigns.rules.dice import Dice, resume, roll
from pitfighter.tournaments.rules.bout import BoutReplay
from pitfighter.tournaments.rules.bout_state import BoutEntry
from pitfighter.tournaments.rules.constants import CONSTANTS
from pitfighter.tournaments.rules.steps import BoutReply
from tests.tournaments.characters import ADA, BO

GOOD = ("initiative", [7])
# The first answer, and how many of the two are kept.
CASES = {
    "fits": (("initiative", [12]), 2),
    "another question": (("to-hit", [12]), 0),
    "no question": (("", [12]), 0),
    "no such face": (("initiative", [21]), 0),
    "too many dice": (("initiative", [3, 4]), 0),
    "no dice": (("initiative", []), 0),
    "a choice": (("initiative", "12"), 0),
}
each_case = pytest.mark.parametrize(("first", "kept"), CASES.values(), ids=CASES)


@each_case
def test_in_a_mordheim_script(first, kept):
    def script():
        for _ in range(2):
            yield from roll("initiative", "Initiative", Dice(sides=20))

    _, used = resume(script(), [first, GOOD])
    assert used == kept


@each_case
def test_in_a_5th_edition_bout(first, kept):
    entries = [BoutEntry(name=name, build=build, hp=build.full_hp) for name, build in (("Ada", ADA), ("Bo", BO))]
    lull = [BoutReply(side=side, question="lull", value="rush") for side in (0, 1)]
    rolls = [BoutReply(side=side, question=name, value=value) for side, (name, value) in enumerate([first, GOOD])]
    assert BoutReplay(1, entries, CONSTANTS, lull + rolls).steps == lull + rolls[:kept]
