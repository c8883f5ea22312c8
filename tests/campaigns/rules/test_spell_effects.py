"""The spells with more to them than a hit or a bonus, against their printed figures."""

from dataclasses import replace

import pytest

from campaigns.rules.career import EffectKind
from campaigns.rules.combat.magic.cast_breakdown import cast_ruling
from campaigns.rules.combat.magic.casting import Cast
from campaigns.rules.combat.magic.lasting_spells import lasting_spells
from campaigns.rules.combat.melee.charge import Charge, movement_in_words
from campaigns.rules.combat.turn_dice import START, TurnDice
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import CombatRule
from tests.campaigns.rules.bouts import CAST, Bout
from tests.campaigns.rules.combatants import attack, figures, throw

FIRES, DREAD = "lesser-magic:fires-of-uzhul", "lesser-magic:dread-of-aramar"
DOOMBOLT, SHADOWBIND = "dark-elf-magic:doombolt", "shadow-magic:shadowbind"
TEMPTATION, EAGLE = "shornaal-rituals:shornaals-temptation", "tchar-rituals:wrath-of-the-great-eagle"
PASS, FAIL = (3, 4), (4, 4)
KNIVES = ["throwing-knives"]


def after(spell, *picks, dice=(), **more):
    bout = Bout(spell, **more)
    bout.cast(*picks, dice=dice)
    return bout


def roll_to_end(bout, *dice):
    spell = next(each for each in lasting_spells([bout["Mage"], bout["Foe"]]) if each.has_test)
    bout.roll(spell.ruling_to_test(), *dice)


@pytest.mark.parametrize(("is_near", "nerves"), [("yes", set()), ("no", {"fleeing"})])
def test_a_target_near_his_leader_tests_on_his_ld_of_eight(is_near, nerves):
    bout = Bout(DREAD)
    mage, leader = bout["Mage"], replace(bout["Other"], profile=bout["Other"].profile | {"Ld": 8}, labels={"leader"})
    target = bout["Foe"].with_team([leader])
    bout.roll(cast_ruling(Cast(mage, mage.spells[0], [[target]])), CAST, is_near, (4, 4))
    assert bout["Foe"].state.nerves == nerves


def test_one_who_has_tried_a_spell_cannot_throw():
    bout = Bout(FIRES, gear=KNIVES)
    bout.roll(bout.ruling("Foe"), (1, 1))
    with pytest.raises(Refusal, match="cannot throw as well"):
        throw(bout["Mage"], bout["Foe"], 3)


def test_one_who_has_thrown_cannot_cast():
    bout = Bout(FIRES, gear=KNIVES)
    bout.roll(throw(bout["Mage"], bout["Foe"], 3), 6, 1)
    with pytest.raises(Refusal, match="cannot cast as well"):
        bout.ruling("Foe")


def test_riding_the_wind_is_twelve_inches_and_a_die_and_leaves_him_his_throw():
    bout = Bout("elemental-magic:riding-the-wind", gear=KNIVES)
    assert bout.cast(dice=[5]).endswith("Mage moves up to 17″.")
    assert throw(bout["Mage"], bout["Foe"], 3).first_roll


def test_a_rule_that_casting_sets_off():
    bout, backlash = Bout("sigmar:hammer-of-sigmar"), CombatRule(on="cast", hits=1, set={"strength": 3})
    mage = replace(bout["Mage"], combat_rules=[FighterRule.of("backlash", "Backlash", backlash)])
    assert bout.roll(cast_ruling(Cast(mage, mage.spells[0])), CAST, 4, 3).endswith("Mage is stunned.")


def test_a_spell_for_before_the_fight_is_refused_in_it():
    with pytest.raises(Refusal, match="only before the first turn"):
        Bout("tchar-rituals:tchars-blessing").ruling()


def test_a_journeyman_tries_each_rune_once():
    bout = Bout("rune-lore:rune-of-iron", "rune-lore:rune-of-fury")
    bout["Mage"].state.has_begun = False
    bout.roll(bout.ruling("Pal"), (1, 2))
    with pytest.raises(Refusal, match="his one try"):
        bout.ruling("Pal")
    assert cast_ruling(Cast(bout["Mage"], bout["Mage"].spells[1], [[bout["Pal"]]])).first_roll


@pytest.mark.parametrize(("die", "is_infected"), [(3, False), (4, True)])
def test_the_rot_is_caught_on_a_failed_toughness_test(die, is_infected):
    assert after("nurgle:nurgles-rot", "Foe", dice=[die])["Foe"].state.infected == is_infected


@pytest.mark.parametrize(
    ("dice", "last_words"),
    [
        ([1], "Foe is unhurt."),
        ([2, 1, "nobody"], "Mage knocks Foe down."),
        ([2, 1, "Other", 3], "It passes Other by."),
        ([2, 1, "Other", 4, 2], "Other is unhurt."),
        ([2, 1, "Other", 4, 3, 1, "Pal", 4, 3], "Mage knocks Other down. Pal is unhurt."),
    ],
)
def test_a_doombolt_leaps_on_a_four_while_it_wounds_and_is_weaker_each_time(dice, last_words):
    assert Bout(DOOMBOLT).cast("Foe", dice=dice).endswith(last_words)


@pytest.mark.parametrize(
    ("dice", "last_words"),
    [([5, "no"], "Foe is driven back 5″."), ([5, "yes", 3, "Other", 4, 3], "Foe is unhurt. Mage stuns Other.")],
)
def test_a_shove_into_a_fighter_hits_both(dice, last_words):
    assert Bout("waaagh:oi-gerroff").cast("Foe", dice=dice).endswith(last_words)


def test_nobody_charges_one_who_has_fooled_them():
    bout = after("waaagh:fooled-ya", dice=["no"])
    with pytest.raises(Refusal, match="Fooled Ya"):
        Charge(bout["Foe"], bout["Mage"]).ruling()


def test_tanglefoot_halves_a_charge():
    assert movement_in_words(after("taal:tanglefoot", "Foe")["Foe"]) == "Charges 4″, moves at half rate"


def test_the_blind_have_half_their_weapon_skill_and_wander():
    bout = after("charms-and-hexes:dust-of-the-blind", "Foe", foe="reikland:champion")
    bout.turn("them")
    assert bout["Foe"].stat("WS") == 2
    assert bout.roll(TurnDice(START, "them", [bout["Foe"]]).ruling(), 3) == "Foe wanders 4″ east."


def test_the_statue_of_light_leaves_a_weapon_skill_of_one_and_ends_if_the_mage_charges():
    bout = after("djedhi:statue-of-light", "Foe", foe="undead:zombie")
    assert bout["Foe"].stat("WS") == 1
    bout.fight.play(FightEvent(EventKind.CHARGES, "Mage", "Other"))
    assert bout.spells_on("Foe") == []


def test_warriors_bane_leaves_him_his_fists():
    bout = after("charms-and-hexes:warriors-bane", "Foe", foe_gear=["sword", "axe"])
    assert [each.items[0].slug for each in bout["Foe"].ways_to_fill_hands] == ["fists"]


@pytest.mark.parametrize(("caster", "is_saved"), [("undead:necromancer", True), ("reikland:warrior", False)])
def test_morr_protects_only_from_the_tainted(caster, is_saved):
    priest, mage = after("funerary-rites:morrs-protection")["Mage"], Bout(FIRES, mage=caster)["Mage"]
    priest.state.slug, priest.state.side = "Priest", "them"
    assert ("Morr's Protection" in figures(cast_ruling(Cast(mage, mage.spells[0], [[priest]])))) == is_saved


@pytest.mark.parametrize(
    ("foe", "last_words"), [("undead:zombie", "Mage takes Foe out."), ("undead:ghoul", "Foe is driven back 4″.")]
)
def test_the_hand_of_morr(foe, last_words):
    assert Bout("funerary-rites:hand-of-morr", foe=foe).cast("Foe").endswith(last_words)


def test_re_animation_mends_a_grave_guard_instead():
    bout = Bout("liche-necromancy:re-animation", pal="restless-dead:grave-guard", wounds=3)
    bout.fell("Pal", Stance.STANDING, 2)
    bout.cast("Pal")
    assert bout["Pal"].state.wounds == 2


def test_a_snow_squall_ends_with_his_last_opponent():
    bout = after("prayers-of-ulric:snow-squall")
    for foe in ("Foe", "Other"):
        bout.fight.play(FightEvent(EventKind.CHARGES, foe, "Mage"))
    bout.fell("Foe", Stance.OUT)
    assert bout.spells_on("Mage") == ["Snow Squall"]
    bout.fell("Other", Stance.OUT)
    assert bout.spells_on("Mage") == []


def test_a_wolf_fights_with_his_jaws():
    assert str(after("prayers-of-ulric:call-of-ulric", gear=["sword"])["Mage"].items_in_hand()) == "Wolf's jaws"


def test_swiftstride_moves_one_who_fell_short():
    assert Bout("ladys-prayers:swiftstride").cast("Pal", dice=["yes", 3]).endswith("Pal moves up to 3″.")


def test_one_who_fails_against_the_ladys_scorn_throws_at_nobody():
    bout = after("ladys-prayers:ladys-scorn", foe_gear=KNIVES)
    bout.roll(throw(bout["Foe"], bout["Mage"], 3), FAIL)
    with pytest.raises(Refusal, match="Lady's Scorn"):
        throw(bout["Foe"], bout["Pal"], 3)


@pytest.mark.parametrize(("dice", "charges"), [(PASS, True), (FAIL, False)])
def test_the_word_of_pain_is_a_test_to_charge(dice, charges):
    bout = after("dark-elf-magic:word-of-pain", "Foe")
    bout.roll(Charge(bout["Foe"], bout["Mage"]).ruling(), dice)
    assert bout["Foe"].state.charging == charges


def test_stolen_souls_give_one_extra_wound_at_most():
    bout = after("dark-elf-magic:soul-stealer", "Foe", dice=[6], wounds=3)
    bout.turn("them", "us")
    bout.cast("Foe", dice=[6])
    assert (bout["Foe"].state.wounds, bout["Mage"].state.wounds) == (1, 2)


@pytest.mark.parametrize("lost", [0, 1])
def test_a_liche_only_regains_a_wound(lost):
    bout = Bout("liche-necromancy:lifestealer", wounds=2)
    bout["Mage"].state.most_wounds, bout["Mage"].state.wounds_lost = 4, lost
    bout.cast("Foe")
    assert bout["Mage"].state.wounds == 4


@pytest.mark.parametrize(
    ("dice", "wounds", "spells"), [([3], 2, []), ([4, PASS], 1, []), ([4, FAIL], 1, ["Living Horror"])]
)
def test_living_horror_wounds_if_three_and_a_die_reach_his_ld(dice, wounds, spells):
    bout = after("liche-necromancy:living-horror", "Foe", dice=dice, wounds=2)
    assert (bout["Foe"].state.wounds, bout.spells_on("Foe")) == (wounds, spells)


@pytest.mark.parametrize(
    ("xp", "foe_xp", "dice", "last_words"),
    [
        (9, 5, [3, 3], "Mage stuns Foe."),
        (9, 5, [2], "Foe is unhurt."),
        (5, 9, [3, 3], "Mage is stunned."),
        (5, 5, [], "Foe is unhurt."),
    ],
)
def test_the_great_eagle_hits_the_greener_at_the_gap_in_xp(xp, foe_xp, dice, last_words):
    assert Bout(EAGLE, xp=xp, foe_xp=foe_xp).cast("Foe", dice=dice).endswith(last_words)


@pytest.mark.parametrize(("xp", "picks", "raised"), [(9, [], (3, 3)), (10, ["0"], (4, 3)), (29, ["0", "1"], (4, 4))])
def test_tchar_rewards_each_ten_xp(xp, picks, raised):
    mage = after("tchar-rituals:tchars-reward", dice=picks, xp=xp)["Mage"]
    assert (mage.stat("T"), mage.stat("S")) == raised


def test_an_attack_on_the_seer_ends_the_torment():
    bout = after("shornaal-rituals:endless-torment", "Foe")
    bout.roll(attack(bout["Other"], bout["Mage"]), 1)
    assert bout.spells_on("Foe") + bout.spells_on("Mage") == []


@pytest.mark.parametrize(("spell", "dice"), [("chaos-rituals:lure-of-chaos", [4, 3]), (TEMPTATION, [FAIL])])
def test_a_victim_fights_for_the_caster_until_he_passes_a_test(spell, dice):
    bout = after(spell, "Foe", dice=dice)
    assert bout["Foe"].controlling_side == "us"
    roll_to_end(bout, PASS)
    assert (bout["Foe"].controlling_side, bout.spells_on("Mage")) == ("them", [])


@pytest.mark.parametrize(("dice", "side"), [(PASS, "us"), (FAIL, "them")])
def test_a_tempter_who_is_hit_tests_to_keep_his_victim(dice, side):
    bout = after(TEMPTATION, "Foe", dice=[FAIL])
    bout.roll(attack(bout["Other"], bout["Mage"]), 4, 1, dice)
    assert bout["Foe"].controlling_side == side


def test_a_thousand_voices_leave_a_ld_of_two():
    assert after("shornaal-rituals:a-thousand-voices", "Foe", dice=[6], foe="undead:ghoul")["Foe"].stat("Ld") == 2


def test_one_bound_by_shadows_is_finished_off():
    bout = after(SHADOWBIND, "Foe")
    assert bout.roll(attack(bout["Pal"], bout["Foe"])) == "Pal finishes Foe off."


@pytest.mark.parametrize(("die", "left"), [(2, []), (3, ["Shadowbind"])])
def test_shadows_are_broken_by_his_strength_on_a_die_and_one(die, left):
    bout = after(SHADOWBIND, "Foe")
    roll_to_end(bout, die)
    assert bout.spells_on("Foe") == left


def test_shadows_let_go_when_the_weaver_is_wounded():
    bout = after(SHADOWBIND, "Foe")
    bout.fell("Mage", Stance.STANDING)
    assert bout.spells_on("Foe") == []


def test_the_cloak_of_darkness_hides_him_until_he_attacks():
    bout = after("shadow-magic:cloak-of-darkness")
    with pytest.raises(Refusal, match="Cloak of Darkness"):
        attack(bout["Foe"], bout["Mage"])
    bout.roll(attack(bout["Mage"], bout["Foe"]), 1)
    assert bout.spells_on("Mage") == []


def test_scarabs_keep_him_from_charging_in_his_next_turn():
    bout = after("mortuary-cult:scarab-song", "Foe", dice=[(1, 1), 1, 1, "yes"])
    bout.turn("them")
    assert movement_in_words(bout["Foe"]) == "Cannot charge, never runs"


def test_soteks_blessing_is_on_one_at_a_time_and_until_he_is_stunned():
    bout = after("lizardmen-magic:soteks-blessing", "Mage", dice=[1])
    bout.turn("them", "us")
    bout.cast("Pal", dice=[3])
    assert (bout.spells_on("Mage"), bout.spells_on("Pal")) == ([], ["Sotek's Blessing"])
    bout.fell("Pal", Stance.STUNNED)
    assert bout.spells_on("Pal") == []


@pytest.mark.parametrize(("spell", "left"), [("rune-lore:rune-of-fury", ["Rune of Fury"]), ("taal:bears-paw", [])])
def test_nothing_dispels_a_journeymans_rune(spell, left):
    bout = Bout(spell)
    bout["Mage"].state.has_begun = False
    bout.cast("Pal")
    bout.fight.play(FightEvent(EventKind.DISPELS, "Foe"))
    assert bout.spells_on("Pal") == left


def test_a_save_against_spells_counts_against_a_norse_rune():
    bout = Bout("norse-runes:elveks-cold-spear", foe_has=[(EffectKind.SKILL, "fey")])
    assert figures(bout.ruling("Foe"))["Fey"] == "4+"
