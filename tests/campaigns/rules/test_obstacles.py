from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.rules import arena, obstacles
from campaigns.rules.arena import Arena, Obstacle
from campaigns.rules.refusal import Refusal

SIZES = st.integers(12, 60)
ARENAS = st.builds(
    arena.build_arena,
    shape=st.sampled_from(arena.SHAPES),
    length=SIZES,
    width=SIZES,
    gate_width=st.sampled_from([2, 3]),
)
YARD = Arena("rectangle", 30, 20, 2)


def scattered(bare, danger, seed):
    chance = Random(seed)
    return obstacles.scatter_obstacles(bare, danger, lambda sides: chance.randint(1, sides))


def assert_sound(built):
    starts = [set(gate.starting_squares) for gate in built.gates]
    areas = [*starts, *(each.squares for each in built.obstacles)]
    assert all(area <= built.floor for area in areas)
    assert all(one.isdisjoint(other) for one, other in combinations(areas, 2))
    clear = built.floor.difference(*(each.squares for each in built.obstacles))
    reached = edge = {min(starts[0])}
    while edge:
        edge = {near for x, y in edge for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))} & clear - reached
        reached = reached | edge
    assert all(start <= reached and len(start) >= 4 for start in starts)


@pytest.mark.parametrize("shape", arena.SHAPES)
def test_every_size_has_four_separate_starting_areas(shape):
    for length in range(12, 61):
        for width in (12, 13, 59, 60):
            for each in {(length, width), (width, length)}:
                built = arena.build_arena(shape=shape, length=each[0], width=each[1], gate_width=2 + length % 2)
                starts = [square for gate in built.gates for square in gate.starting_squares]
                assert len(set(starts)) == len(starts) >= 16


@given(ARENAS, st.sampled_from(list(obstacles.DANGERS)), st.integers())
def test_a_generated_arena_overlaps_nothing_and_can_be_walked(bare, danger, seed):
    built = scattered(bare, danger, seed)
    assert_sound(built)
    assert all(min(each.across, each.down) == 1 for each in built.obstacles if each.kind == "wall")


@given(ARENAS, st.integers())
def test_no_run_of_edits_can_spoil_an_arena(built, seed):
    chance = Random(seed)
    for _ in range(15):
        size = chance.sample([1, chance.randint(1, 30)], 2)
        wall = Obstacle(chance.randint(1, 9), "wall", chance.randrange(built.length), chance.randrange(12), *size, 2)
        try:
            built = obstacles.place_obstacle(built, wall)
        except Refusal:
            continue
    assert_sound(built)


def test_more_danger_covers_more_sand_with_worse_things():
    built = [scattered(Arena(), danger, 1).obstacles for danger in ("bare", "tame", "bloody", "deadly")]
    covered = [sum(len(each.squares) for each in found) for found in built]
    assert 0 == covered[0] < covered[1] < covered[2] < covered[3]
    assert {each.kind for each in built[1]} == {"wall", "plain"}
    assert {each.kind for each in built[3]} == {"wall", "spiked", "fire", "snakes"}


def test_teams_start_within_two_squares_of_their_gate():
    north = YARD.gates[0]
    assert north.passage == (14, -1, 2, 1)
    assert set(north.starting_squares) == {(x, y) for x in range(12, 18) for y in (0, 1)}


@pytest.mark.parametrize(
    ("obstacle", "cause"),
    [
        (Obstacle(2, "fire", 29, 3, 2, 2, 3), "not fit inside"),
        (Obstacle(2, "fire", 9, 9, 2, 2, 3), "overlap what is at I9 to J10"),
        (Obstacle(2, "fire", 17, 1, 2, 2, 3), "starting squares of the north gate"),
        (Obstacle(2, "wall", 20, 5, 2, 2, 3), "one square thick"),
        (Obstacle(2, "wall", 22, 0, 1, 20, 3), "no way on foot from the north gate to the east"),
    ],
)
def test_a_bad_place_is_refused_with_its_cause(obstacle, cause):
    with pytest.raises(Refusal, match=cause):
        obstacles.place_obstacle(replace(YARD, obstacles=(Obstacle(1, "plain", 8, 8, 2, 2, 3),)), obstacle)


def test_squares_are_named_by_column_and_row():
    assert [arena.square_name(each) for each in ((0, 0), (25, 9), (26, 19), (59, 59))] == ["A1", "Z10", "AA20", "BH60"]
    assert arena.parse_square(" aa 20 ") == (26, 19)
    with pytest.raises(Refusal, match="such as F7"):
        arena.parse_square("7F")
