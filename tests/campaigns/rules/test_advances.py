import pytest

from campaigns.rules.advances import group_advance, hero_advance, learnable_skills
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import Roll
from campaigns.rules.succession import roll_for_successor
from tests.campaigns.rules.scripts import PAIRS, after, asks, offered, outcome, sheet

HUMAN_MAXIMUM = {"M": 4, "WS": 6, "BS": 6, "S": 4, "T": 4, "W": 3, "I": 6, "A": 4, "Ld": 9}
TWO = {"udo": "Udo", "veit": "Veit"}


def raised(*stats):
    return [Effect(EffectKind.STAT, slug=stat, amount=1) for stat in stats]


def gains(who, *replies):
    return outcome(hero_advance(who), *replies).slug


def group_gains(who, *replies, heroes=3):
    return [effect.slug for effect in outcome(group_advance(who, TWO, heroes), *replies).effects]


@pytest.mark.parametrize("dice", PAIRS)
def test_each_roll_on_the_hero_table(dice):
    who = sheet(S=3)
    by_die = {6: ["S", "A"], 8: ["I", "Ld"], 9: ["W", "T"]}
    if sum(dice) in by_die:
        low, high = by_die[sum(dice)]
        assert [gains(who, dice, face) for face in range(1, 7)] == [low] * 3 + [high] * 3
    elif sum(dice) == 7:
        assert offered(asks(hero_advance(who), dice)) == ["WS", "BS"]
    else:
        assert outcome(hero_advance(who), dice, "dodge") == Effect(EffectKind.SKILL, "Advance: Dodge", "dodge")


@pytest.mark.parametrize("dice", PAIRS)
def test_each_roll_on_the_henchman_table(dice):
    who = sheet("pursuer")
    plain = {2: "I", 3: "I", 4: "I", 5: "S", 8: "A", 9: "Ld"}
    if sum(dice) in plain:
        assert group_gains(who, dice) == [plain[sum(dice)]]
    else:
        assert offered(asks(group_advance(who, TWO, 3), dice)) == (["WS", "BS"] if sum(dice) < 10 else ["udo", "veit"])


def test_with_one_characteristic_at_its_maximum_he_takes_the_other():
    assert gains(sheet("pit-king"), (3, 3)) == "A"
    assert gains(sheet("pit-king"), (4, 5)) == "W"


def test_with_both_at_their_maximum_he_picks_any_other():
    assert offered(asks(hero_advance(sheet("pit-king", A=4)), (3, 3))) == ["WS", "BS", "W", "I", "Ld"]


def test_the_pit_fighter_bonus_does_not_count_towards_a_maximum():
    who = sheet(WS=5, BS=6)
    assert who.arena_bonus == {"WS": 1, "A": 1}
    assert gains(who, (3, 4)) == "WS"


def test_a_dwarf_and_an_ogre_have_their_own_maximums():
    assert list(sheet("troll-slayer").maximums.values()) == [3, 7, 6, 4, 5, 3, 5, 4, 10]
    assert list(sheet("ogre").maximums.values()) == [6, 6, 5, 5, 5, 5, 6, 5, 9]
    assert sheet().maximums == HUMAN_MAXIMUM


def test_skills_come_from_his_own_lists_and_only_once():
    slayer = {
        skill.slug for skill in learnable_skills(sheet("troll-slayer", Effect(EffectKind.SKILL, slug="berserker")))
    }
    assert {"monster-slayer", "body-slam", "mighty-blow", "step-aside"} <= slayer
    assert not {"berserker", "ferocious-charge", "pit-fighter", "dodge"} & slayer
    # Combat 6, Strength 6 less Pit Fighter, Speed 7 and Special 5.
    assert len(learnable_skills(sheet())) == 23


def test_a_hero_rolls_again_for_what_he_cannot_take_and_stops_when_nothing_is_left():
    every_skill = [Effect(EffectKind.SKILL, slug=skill.slug) for skill in learnable_skills(sheet())]
    assert gains(sheet("pit-veteran", *every_skill), (1, 1), (3, 3)) == "A"
    assert gains(sheet(**HUMAN_MAXIMUM), (3, 3), (6, 6), "leap") == "leap"
    assert outcome(hero_advance(sheet("pit-veteran", *every_skill, **HUMAN_MAXIMUM))).kind == EffectKind.STORY


def test_a_group_raises_each_characteristic_once():
    assert group_gains(sheet("pursuer", *raised("I")), (1, 1), (4, 4)) == ["A"]
    assert group_gains(sheet("pursuer", *raised("BS")), (3, 3)) == ["WS"]
    assert group_gains(sheet("pursuer", S=4), (2, 3), (4, 5)) == ["Ld"]


def test_a_group_that_has_raised_ws_may_take_bs_or_roll_again():
    who = sheet("pursuer", *raised("WS"))
    assert group_gains(who, (3, 3), "BS") == ["BS"]
    assert group_gains(who, (3, 3), "roll-again", (1, 2)) == ["I"]


def test_a_group_with_nothing_to_gain_is_not_asked_to_roll_for_ever():
    who = sheet("pursuer", *raised("I", "S", "WS", "BS", "A", "Ld"))
    assert outcome(group_advance(who, TWO, 6)).effects[0].kind == EffectKind.STORY


def test_six_heroes_leave_no_room_for_talent():
    assert group_gains(sheet("pursuer"), (6, 6), (4, 4), heroes=6) == ["A"]


def test_the_lad_keeps_his_gains_and_rolls_as_a_hero_and_the_rest_roll_again():
    lads = sheet("pursuer", *raised("I"), xp=5)
    advance = outcome(group_advance(lads, TWO, 5), (5, 5), "veit", "combat pit", (4, 4), 1, (6, 6), (2, 3))
    veit = after(sheet("pursuer"), advance.promoted_effects)
    assert advance.promoted == "veit"
    assert veit.is_hero
    assert veit.xp == 5
    assert veit.skill_lists == ["combat", "pit"]
    assert veit.profile["I"] == 5
    assert veit.advances_due == []
    assert after(veit, [Effect(EffectKind.MATCH_XP, amount=1)]).advances_due == [6]
    assert [effect.slug for effect in advance.effects] == ["S"]


def test_a_lad_picks_two_of_the_four_lists():
    assert len(offered(asks(group_advance(sheet("pursuer"), {"udo": "Udo"}, 3), (6, 6)))) == 6


def test_a_promoted_ogre_has_his_own_lists_and_still_learns_slowly():
    advance = outcome(group_advance(sheet("ogre", xp=4), {"tiny": "Tiny"}, 3), (6, 6), (3, 4), "WS")
    tiny = after(sheet("ogre"), advance.promoted_effects)
    assert tiny.skill_lists == ["combat", "strength", "pit"]
    assert tiny.advance_thresholds[:3] == [4, 8, 12]
    assert advance.effects == []


@pytest.mark.parametrize(("start", "now", "advances"), [(8, 10, 0), (8, 11, 1), (1, 6, 3), (20, 20, 0), (89, 200, 1)])
def test_advances_follow_thresholds_and_starting_xp_brings_none(start, now, advances):
    who = sheet("pit-veteran", Effect(EffectKind.STARTING_XP, amount=start - 8), xp=now - start)
    assert len(who.advances_due) == advances


def test_the_thresholds():
    assert sheet().advance_thresholds == [
        2,
        4,
        6,
        8,
        11,
        14,
        17,
        20,
        24,
        28,
        32,
        36,
        41,
        46,
        51,
        57,
        63,
        69,
        76,
        83,
        90,
    ]
    assert sheet("pursuer", xp=99).advances_due == [2, 5, 9, 14]
    assert sheet("ogre", xp=99).advances_due == [4, 10, 18, 28]


def test_a_threshold_is_earned_once():
    assert sheet("pursuer", Effect(EffectKind.ADVANCE, amount=2), xp=5).advances_due == [5]


def test_the_lead_goes_by_leadership_then_xp_then_a_roll_off():
    assert outcome(roll_for_successor({"old": sheet(xp=30), "dwarf": sheet("troll-slayer")})) == "dwarf"
    assert outcome(roll_for_successor({"new": sheet(), "old": sheet(xp=1)})) == "old"
    twins = {"one": sheet(), "two": sheet()}
    assert isinstance(asks(roll_for_successor(twins), 3, 3), Roll)
    assert outcome(roll_for_successor(twins), 3, 3, 2, 5) == "two"
