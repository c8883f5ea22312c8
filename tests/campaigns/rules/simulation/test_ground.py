"""Walking distances, in half inches."""

import pytest

from campaigns.rules.arena import WALL, Arena, Obstacle
from campaigns.rules.simulation.movement.distances import UNREACHABLE
from campaigns.rules.simulation.movement.ground import Ground


def walk(start, goal, *obstacles, length=30, width=20):
    ground = Ground(Arena("rectangle", length, width, obstacles=obstacles))
    return ground.distances(ground.square_number(start))[ground.square_number(goal)]


@pytest.mark.parametrize(
    ("goal", "distance"), [((5, 5), 0), ((8, 5), 6), ((5, 1), 8), ((3, 7), 6), ((0, 0), 15), ((29, 19), 62)]
)
def test_a_step_is_two_and_three_across_a_corner(goal, distance):
    assert walk((5, 5), goal) == distance


def test_no_step_leads_from_one_side_of_the_arena_to_the_other():
    assert walk((29, 5), (0, 6)) == 59


@pytest.mark.parametrize("kind", [WALL, "spiked"])
def test_nobody_cuts_the_corner_of_an_obstacle(kind):
    assert walk((5, 5), (7, 5), Obstacle(1, kind, 6, 5, 1, 1, 2)) == 8


def test_a_square_that_is_walled_off_cannot_be_reached():
    assert walk((5, 5), (20, 5), Obstacle(1, WALL, 10, 0, 1, 20, 2)) == UNREACHABLE


def test_a_long_way_round_in_the_largest_arena():
    walls = Obstacle(1, WALL, 1, 0, 1, 59, 2), Obstacle(2, WALL, 3, 1, 1, 59, 2)
    assert walk((0, 0), (4, 59), *walls, length=60, width=60) == 2 * (3 * 59 + 4)
