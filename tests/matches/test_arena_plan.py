import pytest

from campaigns.rules.arena import Arena, Obstacle
from pitfighter.matches.arena_plan import arena_plan_context


@pytest.mark.parametrize(
    ("kind", "fall"),
    [
        ("wall", "A fall is D3 hits, S equal to the height, with no save."),
        ("plain", "One hit, S equal to the depth."),
        ("spiked", "One hit, S twice the depth, 10 at most."),
        ("fire", "One S4 hit, with no save."),
        ("snakes", "D6 S3 hits. Each wounds outright on a 6."),
    ],
)
def test_the_legend_says_what_a_fall_does(kind, fall):
    arena = Arena(obstacles=(Obstacle(1, kind, 10, 10, 1, 2, 3),))
    assert [words for _, _, words in arena_plan_context(arena, [])["legend"]] == [fall]
