"""Recorded fights of every list, arena and scenario, followed step by step as a replay would."""

import json
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from campaigns.rules.arena import SHAPES, build_arena
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.fight_sides import GREAT_BEAST, MONSTERS, FighterState, FightSide
from campaigns.rules.obstacles import DANGERS, scatter_obstacles
from campaigns.rules.scenarios import RolledScenario
from campaigns.rules.simulation.estimates import estimate
from campaigns.rules.simulation.matchup import Matchup
from campaigns.rules.simulation.single_fight import record_fight, tracker_events
from tests.campaigns.rules.simulation.teams import BOOK, ORDINARY, RULES, given, man, teams, veterans, with_beast

LISTS = list(RULES.warbands)


def any_matchup(seed, rosters):
    chance, scenario = Random(seed), RULES.charts.scenarios[seed % len(RULES.charts.scenarios)]
    length, width = chance.randint(12, 34), chance.randint(12, 24)
    bare = build_arena(shape=SHAPES[seed % len(SHAPES)], length=length, width=width, gate_width=chance.choice([2, 3]))
    arena = scatter_obstacles(bare, chance.choice(list(DANGERS)), partial(chance.randint, 1))
    return Matchup(BOOK, teams(*rosters), arena, RolledScenario(scenario, 1 if scenario.champions_only else 10))


def opening_tracker(matchup, record):
    warriors = [each.combatant for team in matchup.teams for each in team.warriors]
    given = {
        who.state.slug: replace(who.state, tags=who.state.tags.union(*(each.rule.rout for each in who.combat_rules)))
        for who in warriors
    }

    def state(side, fighter):
        own = given.get(fighter["slug"]) or FighterState(
            "", "", "", 0, 0, frozenset(RULES.monsters[fighter["monster"]].traits)
        )
        stance = Stance.STANDING if fighter["square"] else Stance.WAITING
        details = fighter["wounds"], own.leadership, own.tags, stance, own.hired
        return FighterState(fighter["slug"], fighter["name"], side["slug"], *details)

    return FightState(FightSide(s["slug"], s["name"], [state(s, e) for e in s["fighters"]]) for s in record["sides"])


def follow(matchup, record):
    """Checks each step against the arena and the tracker, and returns the tracker as the fight ends."""
    arena, tracker = matchup.arena, opening_tracker(matchup, record)
    clear = arena.floor.difference(*(each.squares for each in arena.obstacles))
    squares = {e["slug"]: tuple(e["square"]) for side in record["sides"] for e in side["fighters"] if e["square"]}
    assert set(squares.values()) <= clear
    for step in record["steps"]:
        who, kind = step["who"], step["kind"]
        assert step["words"]
        assert tracker.is_over == (kind == "end" and record["winner"] is not None)
        if kind in ("move", "charge", "flee", "throw", "strike", "climb"):
            assert tracker.fighters[who].stance == Stance.STANDING
        assert all(
            each.stance in (Stance.STANDING, Stance.OUT)
            for each in tracker.fighters.values()
            if GREAT_BEAST in each.tags
        )
        if step.get("thing") == "rout":
            assert tracker.current_side.rout_test_on.slug == who
        for x, y in step.get("path", ()):
            from_x, from_y = squares[who]
            assert max(abs(x - from_x), abs(y - from_y)) == 1
            assert {(x, y), (x, from_y), (from_x, y)} <= clear
            squares[who] = x, y
        if kind in ("enter", "fall", "climb"):
            squares[who] = tuple(step["square"])
        if kind in ("charge", "strike"):
            assert max(abs(a - b) for a, b in zip(squares[who], squares[step["target"]], strict=True)) == 1
        for event in step["events"]:
            tracker.play(FightEvent(**event))
        if "wounds_left" in step:
            victim = tracker.fighters[step.get("target", who)]
            assert (step["wounds_left"], step["stance"]) == (victim.wounds, victim.stance)
        left = {each.slug for side in tracker.sides.values() for each in side.remaining_fighters}
        squares = {slug: square for slug, square in squares.items() if slug in left}
        assert len(set(squares.values())) == len(squares)
    return tracker


def check(matchup, seed):
    record = record_fight(matchup, seed)
    assert json.loads(json.dumps(record)) == record
    tracker, unrecorded = follow(matchup, record), estimate(matchup, 1, seed)
    assert max(side.turns for side in tracker.sides.values()) <= 30
    winner = tracker.teams_left[0].slug if tracker.is_over else None
    assert record["winner"] == winner
    assert unrecorded.chances == {team.slug: team.slug == winner for team in matchup.teams}

    dealt = Counter()
    for (striker, _), wounds in tracker.wounds.items():
        dealt[striker] += wounds
    for slug, tally in unrecorded.tallies.items():
        assert tally.wounds_dealt == dealt[slug]
        assert tally.takedowns == sum((e.out_by, e.stance) == (slug, Stance.OUT) for e in tracker.fighters.values())
        assert tally.taken_out == (slug in tracker.fighters and tracker.fighters[slug].stance == Stance.OUT)
    return record


@pytest.mark.parametrize("seed", range(0, len(LISTS), 2))
def test_every_list_fights_a_lawful_fight(seed):
    check(any_matchup(seed // 2, [veterans(each, 160) for each in (LISTS * 2)[seed : seed + 2]]), seed)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(2, 300))])
def test_any_number_of_teams_fight_a_lawful_fight(seed):
    lists = Random(seed).sample(LISTS, 2 + seed % 7)
    check(any_matchup(seed, [veterans(each, 400, seed % 2) for each in lists]), seed)


def test_eight_full_teams_fit_into_the_smallest_arena():
    arena = build_arena(shape="circle", length=12, width=12, gate_width=2)
    scenario = RolledScenario(RULES.scenario("monster-slayers"), 10)
    record = check(Matchup(BOOK, teams(*[veterans("skaven-eshin", 160)] * 8), arena, scenario), 0)
    assert (record["sides"][0]["slug"], len(record["sides"][0]["fighters"])) == (MONSTERS, 4)


def test_a_fight_keeps_to_the_gates_and_order_that_it_is_given():
    matchup = Matchup(BOOK, teams(*[veterans("undead", 160)] * 2), gates=["west", "north"], order=["b", "a"])
    record = record_fight(matchup, 1)
    assert [(side["slug"], side["gate"]) for side in record["sides"][-2:]] == [("b", "north"), ("a", "west")]
    turns = [each.who for each in tracker_events(record) if each.kind == EventKind.TURN and each.who != MONSTERS]
    assert turns[:4] == ["b", "a", "b", "a"]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 10))])
@pytest.mark.parametrize("lore", RULES.lores.values(), ids=RULES.lores)
def test_the_casters_of_every_lore_fight_a_lawful_fight(lore, seed):
    casters = [man(spells=[key], W=2) for key in lore.spells_by_key]
    check(Matchup(BOOK, teams(casters, [man(W=2)] * 6), scenario=ORDINARY), seed)


TRIGGERED = [
    f"{table}:{slug}"
    for table in ("items", "skills", "traits", "gifts", "conditions")
    for slug in getattr(RULES, table)
    if any(e.on or {"fights-on", "animosity"} & {*e.rule.has} for e in BOOK.rules_of(f"{table}:{slug}").applied)
]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 100))])
def test_any_mix_of_triggered_rules_makes_a_lawful_fight(seed):
    chance, roster = Random(seed), [man("sword", "club", "throwing-knives", W=2), *[man("sword-breaker", "bolas")] * 3]
    matchup = any_matchup(seed, [roster] * (2 + seed % 2))
    check(replace(matchup, teams=[given(team, *chance.sample(TRIGGERED, 5)) for team in matchup.teams]), seed)


def against(slug, seeds):
    matchup = with_beast(slug, *[[man(S=5, A=2, Ld=10)] * 6] * 2)
    return [step for seed in range(seeds) for step in check(matchup, seed)["steps"]]


@pytest.mark.parametrize("seeds", [1, pytest.param(30, marks=pytest.mark.long)])
@pytest.mark.parametrize("slug", RULES.monsters)
def test_every_monster_fights_a_lawful_fight(slug, seeds):
    assert against(slug, seeds)[0]["who"] == MONSTERS


def test_the_hydra_breathes_fire_regrows_and_never_lies_down():
    kinds = {step["kind"] for step in against("young-hydra", 6) if step["who"] == "beast"}
    assert kinds & {"special", "heal", "recover"} == {"special", "heal"}
