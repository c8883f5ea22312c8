"""Charges, fear, hatred, stupidity, animosity and being all alone. A plain man has M4 I3 Ld7."""

from dataclasses import replace

import pytest

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.combat.combatant_builders import warrior_combatant
from campaigns.rules.combat.melee.charge import Charge, movement_in_words
from campaigns.rules.combat.psychology.all_alone import may_be_all_alone, roll_for_all_alone
from campaigns.rules.combat.psychology.leadership import LeadershipTest
from campaigns.rules.combat.score_breakdown import RefereeRuling
from campaigns.rules.combat.turn_dice import IN_COMBAT, START, TurnDice
from campaigns.rules.fight_events import Nerves, Stance
from campaigns.rules.fight_sides import FighterState
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules.combatants import BOOK, PLAIN, as_now, attack, begin_turn, fight_of, figures, foe, man, told
from tests.campaigns.rules.scripts import sheet

PASS, FAIL = [1, 1], [6, 6]
GHOUL, ORC = "undead:ghoul", "orc-mob:orc-boy"


def turn_start(who, *ticked):
    return TurnDice(START, who.state.side, [who.with_ticks(ticked)])


def begun(who, *dice, ticked=()):
    fight = fight_of(who)
    return told(turn_start(who, *ticked).ruling(), fight, *dice)


@pytest.mark.parametrize(
    ("who", "words"),
    [
        ({}, "Charges 8″"),
        ({"skills": ["sprint"]}, "Charges 12″"),
        ({"skills": ["waaagh"]}, "Charges 8+D3″"),
        ({"skills": ["leap"]}, "Charges 8+D6″"),
        ({"scars": ["lame"]}, "Charges 8″, never runs"),
        ({"scars": ["frenzy"]}, "Must charge 8″"),
        ({"unit": "undead:dire-wolf"}, "Charges 18″, never runs"),
        ({"unit": "orc-mob:cave-squig"}, "Charges 2D6″, never runs"),
    ],
)
def test_his_card_says_how_far_he_charges(who, words):
    assert movement_in_words(man(**who)) == words


@pytest.mark.parametrize(
    ("charger", "target", "inches", "dice", "arrives"),
    [
        ({}, foe(), 8, [], True),
        ({}, foe(), 9, [], False),
        ({"skills": ["waaagh"]}, foe(), 10, [2], True),
        ({"skills": ["waaagh"]}, foe(), None, [1, "no"], False),
        ({}, foe("caltrops").with_ticks(["caltrops"]), 6, [3], False),
        ({}, foe("flash-powder").with_ticks(["flash-powder"]), 1, [3], True),
        ({}, foe("flash-powder").with_ticks(["flash-powder"]), 1, [4], False),
        ({}, foe(unit="pursuer", I=4).with_ticks(["evade"]), 1, [4], False),
        ({}, foe(unit="pursuer", I=4).with_ticks(["evade"]), 1, [5], True),
        ({"unit": "undead:vampire"}, foe("garlic"), 1, [FAIL], False),
        ({}, foe("garlic"), 1, [], True),
        ({}, foe(unit=GHOUL), 1, [FAIL], False),
        ({}, foe(unit=GHOUL), 1, [PASS], True),
        ({"unit": GHOUL}, foe(unit=GHOUL), 1, [], True),
        ({"scars": ["frenzy"]}, foe(unit=GHOUL), 1, [], True),
    ],
)
def test_whether_a_charge_arrives(charger, target, inches, dice, arrives):
    begin_turn(fight := fight_of(udo := man(**charger), target), udo)
    told(Charge(udo, target, inches).ruling(), fight, *dice)
    assert udo.state.charging == arrives


def test_a_charger_who_fails_for_fear_strikes_no_blow_and_cannot_try_again():
    udo, ghoul = man("sword"), foe(unit=GHOUL)
    assert told(attack(udo, ghoul, "charging"), [udo, ghoul], FAIL).endswith("stays put, as a failed charge.")
    with pytest.raises(Refusal, match="stays put"):
        attack(udo, ghoul, "charging")


def test_whoever_fails_when_charged_strikes_back_on_sixes_with_no_second_test():
    begin_turn(fight := fight_of(ghoul := foe(unit=GHOUL), udo := man("sword")), ghoul)
    told(attack(ghoul, udo, "charging"), fight, FAIL, 1, 1)
    assert udo.state.attack_circumstances == ["charged", "afraid"]
    assert attack(udo, ghoul, "charged").first_roll.prompt == "Sword, to hit: 6"


@pytest.mark.parametrize(("test", "dice", "is_hit"), [(PASS, [5, 1], True), (FAIL, [5], False)])
def test_one_who_strikes_before_a_fearsome_charger_tests_first(test, dice, is_hit):
    udo, ghoul = man("spear"), foe(unit=GHOUL)
    told(attack(udo, ghoul, "charged"), [udo, ghoul], test, *dice)
    assert (Nerves.AFRAID not in udo.state.nerves) == is_hit


def test_a_test_that_was_rolled_at_the_table_is_not_asked_for():
    assert attack(man("sword"), foe(unit=GHOUL), "charging", "tested").first_roll.name == "to-hit:Sword"


def hates(who, other):
    return "re-rolled" in next(
        e.why for _, lines in attack(who, other, "opening").sections for e in lines if e.label == "To hit"
    )


@pytest.mark.parametrize(
    ("who", "hated", "other"),
    [
        (man(skills=["righteous-fury"]), "undead:dreg", PLAIN),
        (man(unit="kislevites:cossack"), "skaven-eshin:verminkin", ORC),
        (man("hammer-of-witches"), "sisters-of-sigmar:novice", "undead:dreg"),
    ],
)
def test_hatred_goes_by_the_foes_warband(who, hated, other):
    assert [hates(who, foe(unit=unit)) for unit in (hated, other)] == [True, False]


def built(*effects, name="Udo", team=""):
    his = replace(sheet("reikland:champion", *effects), name=name)
    return warrior_combatant(FighterState(name, name, name, 1, 7, his.tags), his, {}, BOOK, team=team)


@pytest.mark.parametrize(("spell", "is_hated"), [("necromancy:lifestealer", True), ("sigmar:soulfire", False)])
def test_a_witch_hunter_hates_a_wizard_and_not_a_priest(spell, is_hated):
    caster = built(Effect(EffectKind.SPELL, slug=spell), name="Foe")
    assert hates(man(unit="witch-hunters:witch-hunter"), caster) == is_hated


@pytest.mark.parametrize(
    ("grudge", "is_hated"),
    [
        ("Falk", True),
        ("Hagen", False),
        ("all of Sump Rats", True),
        ("all of Ash Dogs", False),
        (f"every team of {sheet(PLAIN).warband.name}", True),
        ("every team of Pit Fighters", False),
    ],
)
def test_bitter_enmity_needs_no_tick(grudge, is_hated):
    hater = built(Effect(EffectKind.CONDITION, f"Hates {grudge}", "hatred"))
    assert hates(hater, built(name="Falk", team="Sump Rats")) == is_hated


@pytest.mark.parametrize(("face", "words"), [(3, "wanders straight ahead at half rate."), (4, "stands still.")])
def test_a_stupid_troll_wanders_or_stands_and_makes_no_attack(face, words):
    troll = man(unit="orc-mob:troll")
    assert begun(troll, [2, 3], face).endswith(words)
    with pytest.raises(Refusal, match="makes no attacks"):
        attack(troll, foe())


def test_stupidity_is_asked_for_once_a_turn():
    begun(troll := man(unit="orc-mob:troll"), [2, 2])
    assert turn_start(troll).due == []


@pytest.mark.parametrize("scars", [[], ["stupidity", "frenzy"]])
def test_nothing_is_due_for_the_sane_or_the_frenzied(scars):
    assert turn_start(man(scars=scars)).due == []


@pytest.mark.parametrize(
    ("unit", "tick"), [("skaven-eshin:rat-ogre", "rat-ogre"), ("kislevites:trained-bear", "tamed")]
)
def test_a_handler_who_is_near_spares_the_test(unit, tick):
    assert begun(man(unit=unit), ticked=[tick]).startswith("No roll is needed")


@pytest.mark.parametrize(
    ("dice", "ticked", "nerves"),
    [
        ([], [IN_COMBAT], set()),
        ([2], [], set()),
        ([1, 1], [], {Nerves.BRAWLING}),
        ([1, 2], [], {Nerves.SQUABBLING}),
        ([1, 5], [], {Nerves.SQUABBLING}),
        ([1, 6], [], {Nerves.RUSHING}),
    ],
)
def test_animosity(dice, ticked, nerves):
    begun(orc := man(unit=ORC), *dice, ticked=ticked)
    assert orc.state.nerves == nerves


def test_one_who_is_squabbling_cannot_charge():
    begun(orc := man(unit=ORC), 1, 3)
    with pytest.raises(Refusal, match="squabbling"):
        Charge(orc, foe()).ruling()


@pytest.mark.parametrize(("dice", "attacks"), [([5], "2"), ([6], "3"), ([1, PASS], "2")])
def test_a_centigor_is_frenzied_on_a_six_and_tests_on_a_one(dice, attacks):
    begun(centigor := man("axe", unit="beastmen-raiders:centigor"), *dice)
    assert figures(attack(as_now(centigor), foe()))["Attacks"] == attacks


@pytest.mark.parametrize(("dice", "words"), [([1, 1, [3, 4]], "Udo runs 7″."), ([4, 1, 4], "Kurt takes Udo out.")])
def test_one_who_breaks_takes_a_hit_from_each_foe_and_runs(dice, words):
    udo, *foes = fighters = man(), foe("sword"), man("sword", name="Kurt")
    breaking = RefereeRuling("", lambda: roll_for_all_alone(LeadershipTest.of("all-alone", udo), foes))
    assert told(breaking, fighters, FAIL, *dice).endswith(words)


def test_he_may_be_all_alone_while_two_who_fought_him_are_standing():
    udo, *foes = fighters = man(), foe("sword"), man("sword", name="Kurt")
    begin_turn(fight := fight_of(*fighters), udo)
    for each in foes:
        told(attack(each, udo), fight, 1)
    assert may_be_all_alone(udo, fight)
    foes[0].state.stance = Stance.STUNNED
    assert not may_be_all_alone(udo, fight)


def test_he_has_one_critical_hit_a_turn_over_two_calls():
    fight = fight_of(udo := man("sword"), other := foe(W=9))
    told(attack(udo, other), fight, 4, 6, 1)
    assert told(attack(udo, other), fight, 4, 6) == "Udo wounds Foe."
    begin_turn(fight, udo)
    assert told(attack(udo, other), fight, 4, 6, 1) == "Udo wounds Foe, with 2 wounds."
