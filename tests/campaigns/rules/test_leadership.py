from fractions import Fraction

import pytest

from campaigns.rules.combat.psychology.leadership import BORROWS, FIGHTER_TESTS, LeadershipTest
from campaigns.rules.dice import Finished, replay
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import FightEvent, Stance
from campaigns.rules.fight_sides import FightSide
from tests.campaigns.rules.combatants import man

FEAR = {"fear-charged", "fear-charging"}
SEVEN, EIGHT = [3, 4], [4, 4]


def captain(*gear, **more):
    """Ld 8. A plain man has Ld 7."""
    return man(*gear, unit="reikland:mercenary-captain", name="Captain", **more)


def ld_test(slug, who, *mates, ticked=()):
    team = [who, *mates]
    return LeadershipTest(slug, who, FightSide("reds", "Reds", [each.state for each in team]), team, ticked)


def rolled(test, *throws):
    """The commentary, once the fight has been told of it."""
    step = replay(test.ruling().script(), throws)
    assert isinstance(step, Finished)
    fight = FightState([test.side])
    return " ".join(filter(None, map(fight.play, step.outcome)))


@pytest.mark.parametrize(
    ("throw", "words"),
    [
        (SEVEN, "Udo tests for fear: 7 against Ld 7. Udo fights as usual."),
        (EIGHT, "Udo tests for fear: 8 against Ld 7. Udo hits only on 6s this round."),
    ],
)
def test_two_dice_pass_on_his_leadership_or_less(throw, words):
    assert rolled(ld_test("fear-charged", man()), throw) == words


@pytest.mark.parametrize(("leadership", "throw", "verdict"), [(12, [6, 6], "passes"), (1, [1, 1], "fails")])
def test_a_leadership_off_either_end_of_the_dice(leadership, throw, verdict):
    assert rolled(ld_test("other", man(Ld=leadership)), throw).endswith(f"Udo {verdict}.")


@pytest.mark.parametrize(("ticked", "needed"), [([], 7), ([BORROWS], 8)])
def test_he_uses_the_leaders_only_when_he_is_near(ticked, needed):
    assert ld_test("other", man(), captain(), ticked=ticked).needed == needed


@pytest.mark.parametrize("stance", [Stance.KNOCKED_DOWN, Stance.STUNNED, Stance.OUT, Stance.WAITING])
def test_a_leader_who_is_not_standing_lends_nothing(stance):
    assert ld_test("other", man(), captain(stance=stance), ticked=[BORROWS]).needed == 7


def test_a_fleeing_leader_lends_nothing_until_he_rallies():
    leader = captain()
    rolled(ld_test("all-alone", leader), [6, 6])
    assert ld_test("other", man(), leader, ticked=[BORROWS]).needed == 7
    rolled(ld_test("rally", leader), EIGHT)
    assert ld_test("other", man(), leader, ticked=[BORROWS]).needed == 8


def test_battle_tongue_reaches_six_inches_farther():
    assert ld_test("other", man(), captain(skills=["battle-tongue"])).extra_leader_range == 6


def test_a_bear_borrows_from_its_tamer_and_never_the_leader():
    bear, tamer = man(unit="kislevites:trained-bear"), man(unit="kislevites:bear-tamer", name="Tamer")
    assert ld_test("stupidity", bear, captain()).leadership_lender is None
    assert ld_test("stupidity", bear, captain(), tamer).leadership_lender is tamer


@pytest.mark.parametrize(
    ("traits", "exempt"),
    [
        ({}, set()),
        ({"skills": ["fearsome"]}, FEAR),
        ({"scars": ["hardened"]}, FEAR),
        ({"scars": ["scars"]}, FEAR),
        ({"gifts": ["hideous"]}, FEAR),
        ({"unit": "undead:ghoul"}, FEAR),
        ({"skills": ["ere-we-go"]}, {"fear-charging"}),
        ({"skills": ["combat-master"]}, {"all-alone"}),
        ({"skills": ["absolute-faith"]}, {"all-alone"}),
        ({"skills": ["fearless"]}, {*FEAR, "all-alone"}),
        ({"scars": ["frenzy"]}, {*FEAR, "all-alone", "stupidity"}),
        ({"unit": "undead:zombie"}, {*FEAR, "all-alone", "stupidity"}),
        ({"unit": "witch-hunters:flagellant"}, set(FIGHTER_TESTS)),
    ],
)
def test_who_takes_no_test(traits, exempt):
    who = man(**traits)
    assert {slug for slug in (*FIGHTER_TESTS, "rout") if ld_test(slug, who).exemption} == exempt


def test_frenzy_is_no_help_once_he_has_been_down():
    who = man(scars=["frenzy"])
    who.state.has_been_down = True
    assert ld_test("fear-charged", who).exemption is None


@pytest.mark.parametrize(
    ("slug", "item", "ticked", "chance"),
    [
        ("fear-charged", "bugmans-ale", False, Fraction(21, 36)),
        ("fear-charged", "bugmans-ale", True, 1),
        ("other", "vodka", True, Fraction(26, 36)),
        ("rout", "war-horn", True, Fraction(26, 36)),
        ("all-alone", "banner", True, 1 - Fraction(15, 36) ** 2),
        ("fear-charged", "banner", True, Fraction(21, 36)),
    ],
)
def test_what_a_team_mate_carries_counts_when_it_is_ticked(slug, item, ticked, chance):
    assert ld_test(slug, man(), man(item, name="Mate"), ticked=[item] * ticked).chance == chance


def test_vodka_stops_at_ten():
    assert ld_test("other", man("vodka", Ld=10), ticked=["vodka"]).needed == 10


def test_a_relic_passes_only_the_first_test():
    who = man("holy-relic")
    assert rolled(ld_test("other", who)) == "No roll is needed for Udo (Holy relic). Udo passes."
    assert ld_test("other", who).free_pass is None


def test_a_relic_is_kept_through_a_test_that_he_need_not_take():
    who = man("holy-relic", scars=["hardened"])
    rolled(ld_test("fear-charged", who))
    assert ld_test("other", who).chance == 1


def test_a_failed_rout_test_yields():
    assert rolled(ld_test("rout", captain()), [4, 5]) == "Rout test: 9 against Ld 8. Reds yield."


def test_a_reroll_is_final_however_many_rules_give_one():
    leader = captain("cathayan-silk-clothes", skills=["blood-oath"])
    assert rolled(ld_test("rout", leader), [6, 6], [5, 5]).endswith("Reds yield.")


@pytest.mark.parametrize(("throws", "is_kept"), [([EIGHT], True), ([[6, 6], EIGHT], False)])
def test_silk_rerolls_only_the_first_rout_test_that_is_failed(throws, is_kept):
    leader = captain("cathayan-silk-clothes")
    rolled(ld_test("rout", leader), *throws)
    assert bool(ld_test("rout", leader).reroll) == is_kept


@pytest.mark.parametrize(("stance", "rerolls"), [(Stance.STUNNED, True), (Stance.OUT, False)])
def test_the_bosss_plan_works_until_he_is_out_of_action(stance, rerolls):
    boss = man(unit="orc-mob:orc-boss", skills=["da-cunnin-plan"], name="Boss", stance=stance)
    assert bool(ld_test("rout", man(), boss).reroll) == rerolls


@pytest.mark.parametrize(
    ("slug", "next_turn", "nerves"),
    [("fear-charged", "blues", set()), ("stupidity", "blues", {"stupid"}), ("stupidity", "reds", set())],
)
def test_fear_lasts_the_round_and_stupidity_until_his_next_turn(slug, next_turn, nerves):
    rolled(test := ld_test(slug, man()), [6, 6])
    FightState([test.side, FightSide("blues", "Blues", [])]).play(FightEvent("turn", next_turn))
    assert test.who.state.nerves == nerves
