from collections import Counter
from fractions import Fraction

import pytest

from campaigns.rules import arena, scenarios
from campaigns.rules.dice import Finished, replay
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules.scripts import PAIRS, RULES, outcome


@pytest.mark.parametrize("dice", PAIRS)
def test_each_scenario_roll(dice):
    if sum(dice) == 12:
        terms = [outcome(scenarios.roll_scenario(RULES), dice, face) for face in range(1, 7)]
        assert [(each.scenario.name, each.limit) for each in terms] == [("Even the Odds", n) for n in range(3, 9)]
    else:
        terms = outcome(scenarios.roll_scenario(RULES), dice)
        special = {2: ("Battle of the Champions", 1), 3: ("Monster Slayers", 10), 11: ("Revolving Doors", 10)}
        assert (terms.scenario.name, terms.limit) == special.get(sum(dice), ("One-on-one fight", 10))


def test_there_is_a_monster_for_every_two_teams():
    slayers = RULES.scenario("monster-slayers")
    assert [scenarios.monster_count(slayers, teams) for teams in range(2, 9)] == [1, 1, 2, 2, 3, 3, 4]


def every_draw(teams, replies=(), chance=Fraction(1)):
    step = replay(arena.draw_gates("ABCDEFGH"[:teams]), replies)
    if isinstance(step, Finished):
        yield step.outcome, chance
    else:
        for face in step.dice.faces:
            yield from every_draw(teams, [*replies, [face]], chance / step.dice.sides)


@pytest.mark.parametrize("teams", range(2, 7))
def test_gates_are_shared_as_evenly_as_possible_and_no_team_is_favoured(teams):
    gates, sharing = Counter(), Counter()
    for draw, chance in every_draw(teams):
        crowds = [draw.count(gate) for gate in arena.GATES]
        assert max(crowds) - min(crowds) <= 1
        for team, gate in enumerate(draw):
            gates[team, gate] += chance
            sharing[team] += chance * (draw.count(gate) > 1)
    assert set(gates.values()) == {Fraction(1, 4)}
    assert len(set(sharing.values())) == 1


@pytest.mark.parametrize(("teams", "crowds"), [(7, [1, 2, 2, 2]), (8, [2, 2, 2, 2])])
def test_the_largest_matches_share_gates_in_pairs(teams, crowds):
    draw, _ = next(every_draw(teams))
    assert sorted(Counter(draw).values()) == crowds


@pytest.mark.parametrize("shape", arena.SHAPES)
def test_each_shape_fills_its_size(shape):
    built = arena.build_arena(shape=shape, length=30, width=20, gate_width=3)
    xs, ys = zip(*built.outline, strict=True)
    assert [round(n) for n in (min(xs), min(ys), max(xs), max(ys))] == [
        0,
        0,
        30,
        30 if shape in ("circle", "square") else 20,
    ]


@pytest.mark.parametrize("wrong", [{"length": 11}, {"width": 61}, {"gate_width": 4}, {"shape": "star"}])
def test_an_impossible_arena_names_its_field(wrong):
    with pytest.raises(Refusal) as refusal:
        arena.build_arena(**{"shape": "oval", "length": 30, "width": 20, "gate_width": 2} | wrong)
    assert [refusal.value.field] == list(wrong)
