"""Triggered rules, the beasts' own, and the ticks that a simulated fight answers for itself."""

from dataclasses import replace
from itertools import pairwise, takewhile

import pytest

from campaigns.rules.combat.vocabulary.coverage import combat_entries
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.simulation.chance import seeded_chance
from campaigns.rules.simulation.estimates import estimate
from campaigns.rules.simulation.fighters.ticks import (
    ALWAYS_CHOSEN,
    ENEMIES,
    FOES,
    IN_REACH,
    NEAR,
    UNENGAGED,
    profile_with_ticks,
    tick_answerer,
)
from campaigns.rules.simulation.matchup import Matchup
from campaigns.rules.simulation.play.fight_setup import FightSetup
from campaigns.rules.simulation.single_fight import record_fight
from tests.campaigns.rules.simulation.teams import (
    BOOK,
    ORDINARY,
    RULES,
    given,
    man,
    margin,
    teams,
    veterans,
    with_beast,
)

# Nothing of S5 or less can wound him.
TOUGH = man(T=9, Ld=10)


def ordinary(ours, theirs, *keys):
    a, b = teams(ours, theirs)
    return Matchup(BOOK, [given(a, *keys), b], scenario=ORDINARY)


def steps_of(matchup, fights=1):
    return [step for seed in range(fights) for step in record_fight(matchup, seed)["steps"]]


def count(steps, **wanted):
    return sum(wanted.items() <= step.items() for step in steps)


def events(steps, kind):
    return [each for step in steps for each in step["events"] if each["kind"] == kind]


def about(share, tries):
    assert tries > 50
    return pytest.approx(share * tries, abs=margin(tries) * tries)


@pytest.mark.parametrize("slug", RULES.charts.monsters)
def test_nothing_of_a_beasts_is_left_out(slug):
    assert estimate(with_beast(slug, [man()], [man()]), 1, 0).not_applied == []


def test_fire_hits_half_of_those_under_it():
    steps = steps_of(with_beast("young-dragon", *[[man(W=99, S=1, Ld=10)] * 3] * 2), 4)
    # S3 then wounds T3 on a 4+.
    assert count(steps, kind="hit", who="beast") == about(1 / 4, count(steps, thing="Fiery breath"))


def test_the_chimera_breathes_only_out_of_close_combat():
    steps = steps_of(with_beast("young-chimera", [man(T=9, S=1, Ld=10)], [man(T=9, S=1, Ld=10)]), 3)
    is_engaged = False
    for step in steps:
        is_engaged = step["kind"] != "end" and (is_engaged or (step["kind"] == "strike" and step["who"] == "beast"))
        assert not (is_engaged and step.get("thing") == "Chimera's breath")


def test_a_butt_knocks_down_one_whom_it_cannot_wound():
    steps = steps_of(with_beast("young-chimera", *[[man(T=9, S=1, I=1, Ld=10)]] * 2))
    assert count(steps, kind="hit", who="beast", wounds=0, stance="knocked down")


@pytest.mark.parametrize(("initiative", "is_caught"), [(1, True), (6, False)])
def test_the_tail_catches_only_the_slow(initiative, is_caught):
    steps = steps_of(with_beast("young-wyvern", *[[man(W=99, S=1, I=initiative, Ld=10)]] * 2))
    assert bool(count(steps, kind="hit", who="beast")) == is_caught


def test_a_brazier_sets_a_foe_alight_until_he_puts_it_out():
    steps = steps_of(ordinary([man("brazier-iron", T=9)], [TOUGH]), 3)
    changes = [e["kind"] for step in steps for e in step["events"] if e["thing"] == "general:alight"]
    assert set(changes) == {"effect-starts", "effect-ends"}


def test_a_sword_breaker_snaps_a_weapon_once():
    steps = steps_of(ordinary([man("sword-breaker", T=9)], [man("axe", T=9, A=3)]))
    assert [(each["who"], each["thing"]) for each in events(steps, "breaks")] == [("b-1", "b-1-1")]


def test_bolas_hold_their_victim_until_he_is_free():
    steps = steps_of(ordinary([man("club", "bolas", BS=6, S=9)], [man()]), 20)
    is_held = False
    for step in steps:
        is_held = (is_held and step["kind"] != "end") != (step["kind"] == "rule")
        assert not (is_held and step["who"] == "b-1" and step["kind"] in ("move", "charge"))
    assert count(steps, kind="rule")


def test_a_squabbler_loses_one_turn_in_six():
    matchup = ordinary([man(M=1, S=9)] * 10, [man(M=1)], "traits:squabbling")
    fights = (record_fight(matchup, seed)["steps"] for seed in range(6))
    steps = [step for each in fights for step in takewhile(lambda step: step["kind"] != "charge", each)]
    assert count(steps, kind="rule", thing="Squabbling") == about(1 / 6, 10 * count(steps, kind="turn", who="a"))


def test_animosity_can_end_in_blows_between_team_mates():
    steps = steps_of(ordinary([man(M=1, T=9)] * 10, [man(M=1, T=9)], "traits:animosity"), 2)
    assert any(step["kind"] == "strike" and step["who"][0] == step["target"][0] == "a" for step in steps)


def test_blackblood_splashes_whoever_wounds_him():
    assert count(steps_of(ordinary([man(W=30, S=1)], [man(W=30, T=5)], "gifts:blackblood")), kind="hit", who="a-1")


def test_force_of_will_keeps_him_up_on_his_toughness_or_less():
    steps = steps_of(ordinary([man(S=1, T=2)], [man(S=6, T=9, A=3)], "skills:force-of-will"), 60)
    saved = sum(step["kind"] == "strike" and bool(events([step], "fights-on")) for step in steps)
    assert saved == about(2 / 6, 60)


def test_the_rot_is_caught_by_the_living_alone():
    foes = [man(W=30, S=1), man(unit="undead:zombie", W=30, S=1)]
    steps = steps_of(ordinary([man(A=3, T=9)] * 2, foes, "gifts:nurgles-rot"), 2)
    assert {each["who"] for each in events(steps, "infected")} == {"b-1"}


def test_a_hug_wounds_one_whom_no_blow_could():
    steps = steps_of(ordinary([man(A=2, T=9)], [man(T=9, W=30)], "traits:bear-hug"))
    assert count(steps, kind="strike", wounds=1)


def test_a_knife_fighter_throws_three_knives():
    steps = steps_of(ordinary([man("club", "throwing-knives", M=1, S=9)], [man(M=1, W=3)], "skills:knife-fighter"))
    kinds = "".join("t" if step["kind"] == "throw" else " " for step in steps)
    assert set(kinds.split()) == {"ttt"}


def test_a_rabbits_foot_is_used_once():
    spent = events(steps_of(ordinary([man("club", "rabbits-foot", T=9)], [TOUGH])), "spends")
    assert [each["thing"] for each in spent] == ["rabbits-foot"]


@pytest.mark.parametrize(
    ("ours", "theirs", "traits", "line"),
    [
        (man(M=1, I=5, S=9), man(M=6), ["traits:evade"], "Udo uses Evade against Gruk."),
        (man(M=1, I=5, S=9), man(M=6), ["traits:evade"], "Thanks to Evade, Gruk cannot charge."),
        (man("club", "crimson-shade", S=9), man(), [], "Thanks to Crimson shade, Udo gains 3 Initiative."),
        (man("club", "bolas", BS=6, S=9), man(), [], "Thanks to Bolas, Gruk loses 2 Weapon Skill and cannot move."),
        (man("club", "bolas", BS=6, S=9), man(), [], "Gruk shakes off the bolas."),
        (man("brazier-iron", T=9), man(W=9, Ld=10), [], "Gruk is burning."),
        (man("brazier-iron", T=9), TOUGH, [], "Gruk is no longer on fire."),
        (man(W=30, S=1), man(W=30, T=2), ["gifts:blackblood"], "Gruk is caught by Udo's blackblood."),
    ],
)
def test_a_special_rule_is_told_as_commentary(ours, theirs, traits, line):
    udo, gruk = ([(replace(sheet, name=name), gear)] for (sheet, gear), name in ((ours, "Udo"), (theirs, "Gruk")))
    matchup = ordinary(udo, gruk, *traits)
    assert any(step["words"] == line for seed in range(40) for step in record_fight(matchup, seed)["steps"])


def test_an_evaded_charge_fails():
    steps = steps_of(ordinary([man(M=1, I=5, S=9)], [man(M=6)], "traits:evade"), 5)
    after = [then["kind"] for step, then in pairwise(steps) if step["kind"] == "rule"]
    assert after
    assert "charge" not in after


@pytest.mark.parametrize(
    ("unit", "is_afraid"), [("reikland:warrior", True), ("dwarf-treasure-hunters:clansman", False)]
)
def test_a_nasty_reputation_frightens_only_humans(unit, is_afraid):
    steps = steps_of(ordinary([man()], [man(unit=unit)], "traits:nasty-reputation"))
    assert bool(count(steps, kind="test")) == is_afraid


@pytest.mark.parametrize(("inches", "is_ticked"), [(12, True), (13, False)])
def test_a_banner_reaches_twelve_inches(inches, is_ticked):
    fight = FightSetup(ordinary([man("club", "banner"), man()], [man()])).set_up(seeded_chance(0))
    bearer, mate = next(side.line_up for side in fight.sides if side.slug == "a")
    bearer.square, mate.square = fight.ground.square_number((5, 10)), fight.ground.square_number((5 + inches, 10))
    assert ("banner" in profile_with_ticks(fight, mate).combatant.ticked) == is_ticked


@pytest.mark.parametrize(("warband", "is_ticked"), [("norse-explorers", True), ("reikland", False)])
def test_an_enmity_is_for_one_list(warband, is_ticked):
    fight = FightSetup(ordinary([man()], veterans(warband, 160), "traits:norse-enmity")).set_up(seeded_chance(0))
    (amazon,) = next(side.line_up for side in fight.sides if side.slug == "a")
    assert ("norse-enmity" in profile_with_ticks(fight, amazon).combatant.ticked) == is_ticked


def test_every_tick_that_is_answered_is_asked_by_some_rule():
    asked = {rule.tick for _, entry in combat_entries(RULES) for rule in entry.combat or ()}
    assert {*ALWAYS_CHOSEN, *UNENGAGED, *NEAR, *ENEMIES, *FOES, *IN_REACH} <= asked


# A simulated fight knows their ticks by their labels, so rewording one in the data would leave its rule out.
TICKED_BY_THE_APP = """banner bear-hug booming-voice boss-pole chimeras-breath convincing-manner evade flash-powder
    grudge-of-remas healing-herbs impetuous-knight inspired-cooking isolationist jolly-roger norse-enmity overseer
    pestilens-banner rat-ogre red-toof slave-to-darkness songster standard-of-nagarythe tamed"""


def test_no_shipped_tick_is_worded_so_that_the_app_stops_answering_it():
    rules = (FighterRule.of(e.slug, e.name, rule) for _, e in combat_entries(RULES) for rule in e.combat or ())
    answered = {each.slug for each in rules if tick_answerer(each) or each.rule.tick in ALWAYS_CHOSEN}
    assert answered == set(TICKED_BY_THE_APP.split())
