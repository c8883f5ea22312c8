"""Particular rules in a simulated fight, and the list of those that it leaves out."""

from dataclasses import replace
from functools import partial
from itertools import permutations, product
from random import Random

import pytest

from campaigns.rules.arena import Arena
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.obstacles import scatter_obstacles
from campaigns.rules.scenarios import RolledScenario
from campaigns.rules.simulation.chance import seeded_chance
from campaigns.rules.simulation.estimates import estimate
from campaigns.rules.simulation.fighters.turn_flags import CHARGED, CHARGING, MOMENTS
from campaigns.rules.simulation.matchup import Matchup
from campaigns.rules.simulation.play.fight_setup import FightSetup
from campaigns.rules.simulation.single_fight import record_fight
from tests.campaigns.rules.simulation.teams import BOOK, ORDINARY, RULES, man, margin, teams, veterans


def ordinary(*rosters, **more):
    return Matchup(BOOK, teams(*rosters), **{"scenario": ORDINARY, **more})


def fights(matchup, count=30):
    return [record_fight(matchup, seed)["steps"] for seed in range(count)]


def steps_of(matchup, kind, count=30):
    return [step for steps in fights(matchup, count) for step in steps if step["kind"] == kind]


def test_an_old_wound_benches_him_one_time_in_six():
    result = estimate(ordinary([man(scars=["old-battle-wound"])], [man()]), 2000, 0)
    assert result.tallies["a-1"].fights / 2000 == pytest.approx(5 / 6, abs=margin(2000))


def test_a_team_with_nobody_loses():
    assert estimate(ordinary([], [man()]), 5, 0).chances == {"a": 0, "b": 1}


def test_only_the_ten_strongest_fight():
    tallies = estimate(ordinary([man(S=2)] * 30 + [man()] * 10, [man()]), 3, 0).tallies
    assert [tallies[f"a-{number}"].fights for number in range(1, 41)] == [0] * 30 + [3] * 10


def test_a_champion_is_whoever_has_the_most_xp():
    scenario = RolledScenario(RULES.scenario("champions"), 1)
    tallies = estimate(ordinary([man(S=5), man(xp=3)], [man()], scenario=scenario), 3, 0).tallies
    assert (tallies["a-1"].fights, tallies["a-2"].fights) == (0, 3)


def test_two_who_cannot_hurt_each_other_draw_after_thirty_turns_each():
    (steps,) = fights(ordinary([man(T=9)], [man(T=9)]), 1)
    assert (sum(step["kind"] == "turn" for step in steps), steps[-1]["who"]) == (60, "")


def test_fear_stops_a_charge_as_often_as_ld_7_fails():
    tests = steps_of(ordinary([man(M=6, T=9)] * 10, [man(skills=["fearsome"], T=9)] * 10), "test", 12)
    passed = [step["passed"] for step in tests if step["thing"] == "fear-charging"]
    assert sum(passed) / len(passed) == pytest.approx(21 / 36, abs=margin(len(passed)))


def test_frenzy_and_a_poison_each_help():
    for better in (man(scars=["frenzy"]), man("club", "dark-venom")):
        assert estimate(ordinary([better], [man()]), 2000, 0).chances["a"] > 0.5 + margin(2000)


def test_a_lucky_charm_is_tried_only_once():
    spent = [
        sum(event["kind"] == "spends" for step in steps for event in step["events"])
        for steps in fights(ordinary([man("club", "lucky-charm", T=5)], [man(T=5, A=2)]))
    ]
    assert max(spent) == 1


def test_a_javelin_is_thrown_again_only_once_it_is_fetched():
    again = 0
    for steps in fights(ordinary([man("club", "javelins", M=5, I=5, S=6)], [man(M=1)], [man(M=1)])):
        kinds = [
            step["kind"] for step in steps if step["kind"] == "throw" or (step["kind"] == "pick-up" and step["passed"])
        ]
        assert kinds == (["throw", "pick-up"] * len(kinds))[: len(kinds)]
        again += "pick-up" in kinds
    assert again


def test_one_who_is_all_alone_can_flee():
    assert steps_of(ordinary([man(Ld=2, T=9)], [man(T=9)] * 3), "flee", 3)


def test_the_fallen_go_over_the_edge_and_climb_out():
    arena = scatter_obstacles(Arena(), "deadly", partial(Random(0).randint, 1))
    kinds = {step["kind"] for steps in fights(ordinary(*[[man()] * 10] * 2, arena=arena)) for step in steps}
    assert kinds >= {"fall", "climb"}


def test_what_is_left_out_is_listed_with_whoever_has_it():
    sheet, gear = man("club", "war-horn", "helmet")
    sheet = replace(sheet, name="Odd").with_effects([Effect(EffectKind.TRAIT, "Juggling")])
    listed = estimate(ordinary([(sheet, gear), man()], [man()]), 1, 0).not_applied
    assert {each.name: each.fighters for each in listed} == {"Juggling": ["Odd"], "War horn": ["Odd"]}


def test_a_rule_that_is_left_out_asks_nobody_to_tick_it():
    [horn] = estimate(ordinary([man("club", "war-horn")], [man()]), 1, 0).not_applied
    assert horn.text.startswith("Where “The war horn was blown this turn” applies, ")


def line_up_sizes(roster):
    """How many of the team take the field, for each set-up of many."""
    setup, chance = FightSetup(ordinary(roster, [man()], order=["a", "b"])), seeded_chance(0)
    return {len(setup.set_up(chance).sides[0].line_up) for _ in range(100)}


@pytest.mark.parametrize(
    ("unit", "skill", "others", "sizes"),
    [
        ("restless-dead:liche", "deathspeaker", 0, {2, 3, 4}),
        ("restless-dead:liche", "deathspeaker", 7, {9, 10}),
        # Nobody if he fails his test, or else D3 + 1.
        ("battle-monks-of-cathay:emissary", "warmonger", 0, {1, 3, 4, 5}),
    ],
)
def test_extra_fighters_are_rolled_for_each_fight_and_fill_the_line_up(unit, skill, others, sizes):
    assert line_up_sizes([man(unit=unit, skills=[skill]), *[man()] * others]) == sizes


def test_extra_fighters_strike_blows():
    matchup = ordinary([man(unit="restless-dead:liche", skills=["deathspeaker"])], [man()] * 3)
    assert estimate(matchup, 50, 0).tallies["a-1-deathspeaker-1"].wounds_dealt > 0


def test_a_liche_fights_the_undead_without_his_wraith_touch():
    liche = man(unit="restless-dead:liche", skills=["wraith-touch"])[0], []
    result = estimate(ordinary([liche], [man(unit="undead:zombie")]), 20, 0)
    assert result.tallies["a-1"].wounds_dealt > 0
    assert "Attacks" not in [each.name for each in result.not_applied]


def spell_key(name):
    return next(key for lore in RULES.lores.values() for key, each in lore.spells_by_key.items() if each.name == name)


def test_a_spell_of_difficulty_7_is_cast_as_often_as_2d6_make_it():
    matchup = ordinary([man(spells=[spell_key("Fires of U'Zhul")], T=9)], [man(T=9)])
    passed = [step["passed"] for step in steps_of(matchup, "cast", 20)]
    assert sum(passed) / len(passed) == pytest.approx(21 / 36, abs=margin(len(passed)))


@pytest.mark.parametrize("name", ["Fires of U'Zhul", "Hammer of Sigmar"])
def test_a_spell_that_harms_or_lasts_helps_its_caster(name):
    assert estimate(ordinary([man(spells=[spell_key(name)])], [man()]), 2000, 0).chances["a"] > 0.5 + margin(2000)


def test_a_spell_that_is_never_cast_is_listed():
    listed = estimate(ordinary([man(spells=[spell_key("Children of the Horned Rat")])], [man()]), 1, 0).not_applied
    assert [each.name for each in listed] == ["Children of the Horned Rat"]


def test_flight_carries_him_into_a_charge_from_beyond_his_own_reach():
    fliers = [man(spells=[spell_key("Flight of Zimmeran")], M=1, T=9), man(M=6, T=9), man(M=6, T=9)]
    charges = steps_of(ordinary(fliers, [man(T=9)] * 2), "charge", 10)
    assert 2 < max(len(step["path"]) for step in charges if step["who"] == "a-1") <= 12


def test_only_a_zombie_is_raised():
    necromancer = man(spells=[spell_key("Re-Animation")], T=9)
    matchup = ordinary([necromancer, *[man(unit="undead:zombie"), man()] * 2], [man(S=4)] * 4)
    assert {step["who"] for step in steps_of(matchup, "enter", 40)} == {"a-2", "a-4"}


def test_a_stolen_life_leaves_him_with_more_wounds_than_he_had():
    heals = steps_of(ordinary([man(spells=[spell_key("Lifestealer")], T=9)], [man(W=3, T=9)]), "heal", 1)
    assert [step["wounds_left"] for step in heals[:2]] == [2, 3]


def test_a_line_can_hit_several_foes_at_once():
    matchup = ordinary([man(spells=[spell_key("Spirit of Hashut")], M=1, T=9)], [man(M=1, T=9)] * 10)
    kinds = " ".join(step["kind"] for steps in fights(matchup, 2) for step in steps)
    assert "cast hit hit" in kinds


@pytest.mark.parametrize("step", [16, pytest.param(1, marks=pytest.mark.long)])
def test_blows_are_shared_between_rounds_only_where_the_referee_gives_the_same(step):
    for warband in list(RULES.warbands)[::step]:
        ours, theirs = FightSetup(ordinary(veterans(warband, 160), [man("sword", "light-armour")])).rosters
        for one in {each.fresh for each in ours}:
            for (attacker, foe), moment in product(permutations([one, theirs[0].fresh]), (CHARGING, CHARGED)):
                if tables := attacker.blows(foe, moment, False):
                    asked = replace(tables._attack, moments=[MOMENTS[moment]])
                    assert asked.sequence() == tables._attack.sequence()
