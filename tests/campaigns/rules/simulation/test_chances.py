"""The shares of wins: against exact chances, between equals, and for a better team."""

import pytest

from campaigns.rules.arena import GATES
from campaigns.rules.simulation.estimates import estimate
from campaigns.rules.simulation.matchup import Matchup
from tests.campaigns.rules.simulation.exact_duels import Duellist, chance_to_win
from tests.campaigns.rules.simulation.teams import BOOK, ORDINARY, man, margin, teams

PLAIN = Duellist()
DUELS = [
    (Duellist(WS=4), PLAIN),
    (Duellist(S=4), Duellist(T=4, M=5)),
    (Duellist(M=5), PLAIN),
    (Duellist(I=5), Duellist("axe")),
    (Duellist(A=2), Duellist("sword")),
    (Duellist(W=2), Duellist(A=2, WS=4)),
    (Duellist("sword", WS=4), Duellist("dagger")),
    (Duellist("spear", I=4), Duellist(M=5)),
    (Duellist("double-handed-weapon"), Duellist("sword", "light-armour")),
    (Duellist("halberd"), Duellist("axe", "gromril-armour")),
    (Duellist(helmet=True), Duellist("dagger", S=4)),
    (Duellist("sword", "gromril-armour", True, M=3, WS=7, T=4), Duellist("halberd", S=5, W=3, A=2, I=2)),
]


def quick_and_long(quick, long):
    return pytest.mark.parametrize("fights", [quick, pytest.param(long, marks=pytest.mark.long)])


def chances(rosters, fights, **fixed):
    return list(estimate(Matchup(BOOK, teams(*rosters), scenario=ORDINARY, **fixed), fights, seed=1).chances.values())


def armed(duellist):
    weapon, armour, helmet, *figures = duellist
    gear = filter(None, [weapon, armour, "helmet" * helmet])
    return [man(*gear, **dict(zip(Duellist._fields[3:], figures, strict=True)))]


@quick_and_long(1500, 40_000)
@pytest.mark.parametrize("duel", DUELS)
def test_a_duel_agrees_with_its_exact_chance(duel, fights):
    assert chances(map(armed, duel), fights)[0] == pytest.approx(chance_to_win(*duel), abs=margin(fights))


@quick_and_long(600, 10_000)
@pytest.mark.parametrize("gates", [("north", "south"), ("east", "west"), ("north", "east"), ("west", "north")])
def test_equal_teams_split_evenly_from_any_gates(gates, fights):
    assert chances([[man()] * 5] * 2, fights, gates=gates) == pytest.approx([0.5, 0.5], abs=margin(fights))


@pytest.mark.long
def test_full_teams_split_evenly_from_a_side_gate_and_an_end_gate():
    assert chances([[man()] * 10] * 2, 10_000, gates=("north", "east")) == pytest.approx([0.5, 0.5], abs=margin(10_000))


@quick_and_long(500, 10_000)
@pytest.mark.parametrize("count", [2, 3, 5, 8])
def test_equal_teams_split_evenly_from_every_seat(count, fights):
    assert chances([[man()] * 2] * count, fights) == pytest.approx([1 / count] * count, abs=margin(fights))


@quick_and_long(1200, 10_000)
def test_four_equal_teams_split_evenly_from_every_gate(fights):
    # A share near a quarter varies less than one near a half.
    assert chances([[man()] * 3] * 4, fights, gates=GATES) == pytest.approx([1 / 4] * 4, abs=0.75 * margin(fights))


@quick_and_long(600, 4000)
@pytest.mark.parametrize("gates", [("north", "east", "south"), ("west", "north", "east")])
def test_three_equal_teams_split_nearly_evenly_from_any_gates(gates, fights):
    assert chances([[man()] * 3] * 3, fights, gates=gates) == pytest.approx([1 / 3] * 3, abs=margin(fights) + 0.02)


@pytest.mark.long
@pytest.mark.parametrize("gates", [GATES, GATES * 2])
def test_full_teams_split_evenly_with_every_gate_in_use(gates):
    even = [1 / len(gates)] * len(gates)
    assert chances([[man()] * 10] * len(gates), 4000, gates=gates) == pytest.approx(even, abs=0.75 * margin(4000))


BETTER = {"M": 5, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 2, "I": 4, "A": 2, "Ld": 8}
IMPROVEMENTS = {
    **{stat: man(**{stat: figure}) for stat, figure in BETTER.items()},
    "much faster": man(M=8),
    **{item: man("club", item) for item in ("javelins", "throwing-knives", "net", "dagger")},
}


@pytest.mark.parametrize(
    ("size", "improved", "fights"),
    [
        (4, 1, 300),
        *(pytest.param(*each, 6000, marks=pytest.mark.long) for each in [(1, 1), (4, 1), (4, 4), (10, 1), (10, 6)]),
    ],
)
@pytest.mark.parametrize("improvement", IMPROVEMENTS)
def test_an_improvement_never_lowers_a_chance(improvement, size, improved, fights):
    better = [IMPROVEMENTS[improvement]] * improved + [man()] * (size - improved)
    assert chances([better, [man()] * size], fights)[0] > 0.5 - margin(fights)


@quick_and_long(300, 6000)
@pytest.mark.parametrize("size", [1, 4, 9])
@pytest.mark.parametrize("recruit", [man(), man("dagger", M=3, WS=2)], ids=["equal", "slow and weak"])
def test_one_more_warrior_never_lowers_a_chance(recruit, size, fights):
    assert chances([[*[man()] * size, recruit], [man()] * size], fights)[0] > 0.5 - margin(fights)


@pytest.mark.parametrize("speeds", [(4, 4), (4, 5), (3, 9), (1, 1)])
def test_nobody_stands_off_for_a_draw(speeds):
    rosters = [[man("club", "throwing-knives", M=speed), man(M=speed + 1)] for speed in speeds]
    assert sum(chances(rosters, 200)) == pytest.approx(1)
