"""A record as the replay shows it."""

import pytest

from campaigns.rules.fight_sides import MONSTERS
from campaigns.rules.replay.cues import animation_cues, effect_and_shout
from campaigns.rules.replay.moments import moments_of
from campaigns.rules.replay.pacing import showing_seconds
from campaigns.rules.replay.tokens import initials, sides_of
from campaigns.rules.simulation.matchup import Matchup
from campaigns.rules.simulation.play.commentary import LINES
from campaigns.rules.simulation.single_fight import record_fight
from tests.campaigns.rules.simulation.teams import BOOK, ORDINARY, man, teams


def side(slug, **squares):
    fighters = [{"slug": name, "name": name, "wounds": 1, "square": square} for name, square in squares.items()]
    return {"slug": slug, "name": slug, "fighters": fighters}


def step(kind, who, *events, **more):
    return {"kind": kind, "who": who, "words": f"{who}: {kind}.", "events": list(events), **more}


def record(*steps):
    return {"sides": [side("Reds", Al=[0, 0], Bo=[0, 1], Cy=None), side("Blues", Di=[5, 0])], "steps": list(steps)}


def after(*steps):
    return list(moments_of(record(*steps)))[-1]


@pytest.fixture(scope="module")
def ten_a_side():
    return record_fight(Matchup(BOOK, teams(*[[man()] * 10] * 2), scenario=ORDINARY), 1)


def test_a_teams_moves_are_shown_together_each_from_the_square_that_he_leaves():
    moment = after(step("move", "Al", path=[[1, 0], [2, 0]]), step("move", "Bo", path=[[1, 1]]))
    assert moment.paths == {"Al": [[0, 0], [1, 0], [2, 0]], "Bo": [[0, 1], [1, 1]]}
    assert moment.words == "Al and Bo advance."


def test_a_blow_changes_its_victim_and_not_its_striker():
    tokens = after(step("strike", "Al", target="Di", wounds=1, wounds_left=0, stance="stunned")).tokens
    assert (tokens["Di"].stance, tokens["Al"].stance) == ("stunned", "standing")


def test_one_who_waits_outside_is_in_the_arena_once_he_enters():
    assert not after().tokens["Cy"].is_in_arena
    assert after(step("enter", "Cy", square=[3, 3])).tokens["Cy"] == ([3, 3], "standing", 1, False)


@pytest.mark.parametrize("gets_out", [True, False])
def test_one_who_falls_is_in_the_pit_until_he_climbs_out(gets_out):
    steps = step("fall", "Al", square=[1, 0]), step("climb", "Al", square=[1, 0], passed=gets_out)
    assert after(*steps).tokens["Al"].in_pit is not gets_out


def test_a_thrown_weapon_lies_there_until_it_is_picked_up():
    thrown = step("throw", "Al", {"kind": "throws", "thing": "spear"}, target="Di", square=[6, 1])
    assert list(after(thrown, step("pick-up", "Al", passed=False)).weapons.values()) == [[6, 1]]
    assert after(thrown, step("pick-up", "Al", {"kind": "picks-up", "thing": "spear"})).weapons == {}


def test_a_side_that_yields_leaves_the_arena():
    assert [slug for slug, each in after(step("yield", "Reds")).tokens.items() if each.is_in_arena] == ["Di"]


def test_a_step_of_an_unknown_kind_is_only_its_words():
    fight = record(step("dance", "Al"))
    *_, cue = animation_cues(list(moments_of(fight)), sides_of(fight, {}))
    assert (cue["words"], cue["effect"], cue["shout"], cue["changes"]) == ("Al: dance.", "", "", {})


@pytest.mark.parametrize(
    ("outcome", "shout"),
    [
        ({}, "Miss"),
        ({"parried": 1}, "Parried"),
        ({"hits": 1, "parried": 1}, "No harm"),
        ({"hits": 1, "stance": "stunned"}, "No harm"),
        ({"hits": 1, "wounds": 1, "stance": "standing"}, "Wounded!"),
        ({"hits": 1, "wounds": 1, "stance": "knocked down"}, "Down!"),
        ({"stance": "out of action"}, "Out!"),
    ],
)
def test_a_blow_is_called_by_what_it_did(outcome, shout):
    assert effect_and_shout(step("strike", "Al", **outcome))[1] == shout


def test_no_two_of_eight_teams_and_the_monsters_look_alike_without_colour():
    sides = sides_of({"sides": [side(slug) for slug in (MONSTERS, *"abcdefgh")]}, {})
    assert len({(each.outline, each.tone) for each in sides}) == 9


def test_initials_tell_team_mates_apart():
    assert initials(["Klaas the Ox", "Skit", "Skab", "Rat 2", "!"]) == ["KO", "S1", "S2", "R2", "!"]


def test_the_showing_ends_as_its_last_moment_does(ten_a_side):
    *_, last = moments_of(ten_a_side)
    assert last.starts + last.seconds == pytest.approx(showing_seconds(ten_a_side))


def test_ten_against_ten_takes_a_few_minutes_at_most(ten_a_side):
    assert 30 < showing_seconds(ten_a_side) < 300


def test_a_long_fight_is_hurried_but_can_still_be_read():
    assert after(*[step("strike", "Al", target="Di")] * 2000).seconds == 0.6


def test_the_commentary_uses_every_form_of_a_line_before_it_repeats_one(ten_a_side):
    charges = [each["words"] for each in ten_a_side["steps"] if each["kind"] == "charge"]
    assert len(set(charges[: len(LINES["charges"])])) == len(LINES["charges"])


def test_first_blood_is_called_once(ten_a_side):
    assert sum("First blood" in each["words"] for each in ten_a_side["steps"]) == 1
