"""How a team closes with the enemy."""

from dataclasses import replace
from itertools import takewhile

import pytest

from campaigns.rules.arena import GATES
from campaigns.rules.simulation.chance import seeded_chance
from campaigns.rules.simulation.estimates import estimate
from campaigns.rules.simulation.matchup import Matchup
from campaigns.rules.simulation.movement.charges import pick_charge
from campaigns.rules.simulation.movement.holding_back import puts_off_the_charge
from campaigns.rules.simulation.play.fight_setup import FightSetup
from campaigns.rules.simulation.single_fight import record_fight
from tests.campaigns.rules.simulation.teams import BOOK, ORDINARY, RULES, man, teams, with_beast

SEEDS = range(20)
FIREBALL = next(
    key for lore in RULES.lores.values() for key, each in lore.spells_by_key.items() if each.name == "Fires of U'Zhul"
)


def charges_by_turn(record):
    turns = []
    for step in record["steps"]:
        if step["kind"] == "turn":
            turns.append([])
        elif step["kind"] == "charge":
            turns[-1].append(step)
    return turns


def first_would_charge(monster, roster):
    """As the fight starts, with the monster in the middle."""
    fight = FightSetup(replace(with_beast(monster, roster, [man()]), gates=("west", "east"))).set_up(seeded_chance(0))
    team = next(side for side in fight.sides if side.slug == "a")
    return bool(pick_charge(fight, team.line_up[0], team.line_up[0].profile.charge))


def test_the_slower_team_meets_the_charge_abreast():
    gates = "west", "east"
    matchup = Matchup(BOOK, teams([man()] * 10, [man(M=6)] * 10), scenario=ORDINARY, gates=gates, order=["a", "b"])
    first_charges = [next(filter(None, charges_by_turn(record_fight(matchup, seed)))) for seed in SEEDS]
    charged = [len({step["target"] for step in charges}) for charges in first_charges]
    assert sum(charged) / len(charged) > 5


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_the_foremost_do_not_make_the_first_charge_alone(order):
    matchup = Matchup(BOOK, teams(*[[man()] * 10] * 2), scenario=ORDINARY, gates=("north", "east"), order=list(order))
    first_charges = [next(filter(None, charges_by_turn(record_fight(matchup, seed)))) for seed in SEEDS]
    assert min(map(len, first_charges)) > 5


def charges_between_gates(gates, seed):
    """The charger's gate and his foe's, for each charge in order."""
    record = record_fight(Matchup(BOOK, teams(*[[man()] * 3] * len(gates)), scenario=ORDINARY, gates=gates), seed)
    gate_of = {each["slug"]: side["gate"] for side in record["sides"] for each in side["fighters"]}
    return [{gate_of[step["who"]], gate_of[step["target"]]} for step in record["steps"] if step["kind"] == "charge"]


def test_of_four_teams_the_first_to_meet_are_any_two_neighbours():
    first_met = {frozenset(charges_between_gates(GATES, seed)[0]) for seed in SEEDS}
    assert first_met == {frozenset((side, end)) for side in ("north", "south") for end in ("east", "west")}


def test_of_three_teams_any_two_may_be_the_first_to_meet():
    assert len({frozenset(charges_between_gates(("west", "north", "east"), seed)[0]) for seed in SEEDS}) == 3


@pytest.mark.parametrize("seed", range(5))
def test_the_team_that_is_left_over_stays_at_its_gate_until_the_first_charge(seed):
    steps = record_fight(Matchup(BOOK, teams(*[[man()] * 3] * 3), scenario=ORDINARY), seed)["steps"]
    before = takewhile(lambda step: step["kind"] != "charge", steps)
    assert len({step["who"].partition("-")[0] for step in before if step["kind"] == "move"}) == 2


def test_a_team_puts_off_its_first_charge_only_once():
    fight = FightSetup(Matchup(BOOK, teams([man()] * 2, [man()]), scenario=ORDINARY)).set_up(seeded_chance(0))
    pair, (foe,) = (side.line_up for side in sorted(fight.sides, key=lambda side: side.slug))
    for fighter, x in zip([*pair, foe], (20, 4, 24), strict=True):
        fight.move(fighter, fight.ground.square_number((x, 10)))
    assert [puts_off_the_charge(fight, pair[0].side, pair) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("spells", "charges"), [([], True), ([FIREBALL], False)])
def test_a_caster_with_a_spell_to_hurl_does_not_charge_a_hydra(spells, charges):
    assert first_would_charge("young-hydra", [man(spells=spells, M=9)] * 2) == charges


@pytest.mark.parametrize(("speeds", "charges"), [((9, 1, 1, 1), False), ((9, 9, 1, 1), True), ((9,), True)])
def test_a_monster_is_charged_only_when_half_of_the_team_can(speeds, charges):
    assert first_would_charge("ogre", [man(M=speed) for speed in speeds]) == charges


def test_casters_alone_do_not_stand_off_from_a_monster():
    assert estimate(with_beast("troll", *[[man(spells=[FIREBALL])] * 3] * 2), 50, 0).draws == 0
