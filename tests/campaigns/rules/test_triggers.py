"""The shipped rules that have dice of their own. A plain man hits another on 4+, and wounds him on 4+."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from campaigns.rules.combat.melee.attack_breakdown import attack_ruling
from campaigns.rules.combat.melee.charge import Charge, movement_in_words
from campaigns.rules.combat.psychology.leadership import LeadershipTest
from campaigns.rules.combat.triggers.special_rule_use import SpecialRuleUse, usable_special_rules
from campaigns.rules.combat.turn_dice import END, FALLEN, START, TurnDice
from campaigns.rules.combat.vocabulary.unapplied import unapplied_rules
from campaigns.rules.edits import edited_rules
from campaigns.rules.fight_events import FightEvent, Stance
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules.combatants import (
    as_now,
    attack,
    attack_on,
    begin_turn,
    feat,
    fight_of,
    figures,
    foe,
    man,
    throw,
    told,
)
from tests.campaigns.rules.scripts import RULES


def due(moment, who):
    return TurnDice(moment, who.state.side, [as_now(who)])


def use(who, *victims):
    return SpecialRuleUse(who, usable_special_rules(who)[0], victims).ruling()


def test_black_blood_splashes_everyone_in_contact_even_as_he_falls():
    fight = fight_of(udo := man("sword"), mutant := foe(gifts=["blackblood"]), kurt := man(name="Kurt"))
    told(attack_ruling(replace(attack_on(udo, mutant), touching=[kurt])), fight, 4, 4, 5, 6, 1, 4, 3)
    assert [each.state.stance for each in (mutant, kurt, udo)] == [Stance.OUT, Stance.KNOCKED_DOWN, Stance.STUNNED]


def test_spines_strike_first_at_strength_one_and_once_a_turn():
    fight = fight_of(udo := man("sword"), mutant := foe(gifts=["spines"]))
    assert "Udo is unhurt" in told(attack(udo, mutant), fight, 5, 1)
    assert attack(udo, mutant).first_roll.name == "to-hit:Sword"
    begin_turn(fight, udo)
    assert told(attack(udo, mutant), fight, 6, 1).endswith("Udo is knocked down, and cannot attack.")


@pytest.mark.parametrize(("his_die", "wounds"), [(3, 1), (4, 0)])
def test_a_bear_hug_wounds_with_no_save_unless_it_is_beaten(his_die, wounds):
    bear, udo = foe(unit="kislevites:trained-bear"), man("gromril-armour", W=2)
    told(attack(bear, udo, ticked=["bear-hug"]), [bear, udo], 4, 4, 1, his_die)
    assert udo.state.wounds_lost == wounds


def test_the_chance_of_a_hug():
    bear = foe(unit="kislevites:trained-bear")
    one_hit, hug = F(1, 2) * F(5, 6), F(1, 4) * F(30, 36)
    assert attack(bear, man(), ticked=["bear-hug"]).chances()["A wound"] == one_hit + hug


@pytest.mark.parametrize(
    ("who", "attacks"),
    [
        (man("halberd", "dagger", skills=["tail-fighting"]), "2"),
        (man("halberd", "axe", skills=["tail-fighting"]), "1"),
        (man("axe", "axe", "mace", gifts=["extra-arm"]), "3"),
        (man(unit="cult-of-the-possessed:possessed", gifts=["extra-arm"]), "3"),
    ],
)
def test_a_further_hand(who, attacks):
    assert figures(attack(who, foe()))["Attacks"] == attacks


def test_a_tail_can_hold_a_shield():
    assert figures(attack(foe("sword"), man("halberd", "shield", skills=["tail-fighting"])))["Armour save"] == "6"


@pytest.mark.parametrize(("face", "lost"), [(3, set()), (4, {"axe0"})])
def test_a_sword_breaker_snaps_the_weapon_that_it_parries(face, lost):
    udo, other = man("axe"), foe("sword-breaker")
    told(attack(udo, other, parry=True), [udo, other], 4, 5, face)
    assert udo.state.spent == lost


def set_alight():
    fight = fight_of(udo := man("brazier-iron"), other := foe("sword", W=2))
    told(attack(udo, other), fight, 4, 1, 5)
    begin_turn(fight, other)
    return fight, other


def test_a_four_puts_a_fire_out():
    fight, burning = set_alight()
    told(due(START, burning).ruling(), fight, 4)
    assert burning.state.effects == {}


def test_one_who_burns_on_takes_a_strength_four_hit_and_cannot_attack():
    fight, burning = set_alight()
    assert "Foe is wounded" in told(due(START, burning).ruling(), fight, 3, 3)
    with pytest.raises(Refusal, match="cannot attack"):
        attack(as_now(burning), man())


def test_bolas_hold_him_until_he_rolls_a_four():
    fight = fight_of(udo := man("bolas"), other := foe())
    told(throw(udo, other, 8), fight, 4)
    assert (as_now(other).stat("WS"), movement_in_words(as_now(other))) == (1, "Cannot move")
    for held in (lambda: Charge(as_now(other), udo).ruling(), lambda: feat("up", "wall", 2, as_now(other))):
        with pytest.raises(Refusal, match="Bolas"):
            held()
    told(due(START, other).ruling(), fight, 4)
    assert as_now(other).stat("WS") == 3


def test_bolas_hit_their_thrower_on_a_one():
    udo, other = man("bolas"), foe()
    assert told(throw(udo, other, 8), [udo, other], 1, 4, 3).endswith("Udo is stunned.")


@pytest.mark.parametrize(("share", "chance"), [(None, 1 - F(3, 4) ** 3), (1, F(1, 4))])
def test_a_knife_fighter_throws_three(share, chance):
    ruling = throw(man("throwing-knives", skills=["knife-fighter"]), foe(), 3, share=share)
    assert ruling.chances()["A wound"] == chance


def test_a_stream_of_corruption():
    udo, other = man(gifts=["stream-of-corruption"], S=5), foe("gromril-armour")
    shown = figures(throw(udo, other, 3))
    assert [shown[label] for label in ("Range", "To hit", "To wound", "Armour save")] == ["6″", "4+", "4+", "No"]
    assert told(throw(udo, other, 3), [udo, other], 3).endswith("misses Foe.")


@pytest.mark.parametrize(
    ("unit", "dice", "infected"),
    [("reikland:warrior", [6, 1], True), ("reikland:warrior", [5], False), ("undead:zombie", [6, 1], False)],
)
def test_a_six_to_wound_gives_the_living_the_rot(unit, dice, infected):
    udo, other = man("sword", gifts=["nurgles-rot"]), foe(unit=unit, W=3)
    told(attack(udo, other), [udo, other], 4, *dice)
    assert other.state.infected == infected


def test_force_of_will_is_one_harder_each_turn():
    fight = fight_of(udo := man(skills=["force-of-will"]))
    fight.play(FightEvent("blow", "Udo", stance=Stance.OUT))
    told(due(FALLEN, udo).ruling(), fight, 3)
    stances = []
    for face in (2, 2):
        begin_turn(fight, udo)
        told(due(START, udo).ruling(), fight, face)
        stances.append(udo.state.stance)
    assert stances == [Stance.STANDING, Stance.OUT]
    assert due(FALLEN, udo).due == []


def test_black_hunger_stays_ticked_and_is_paid_for_as_the_turn_ends():
    fight = fight_of(udo := man("sword", "gromril-armour", skills=["black-hunger"]), other := foe())
    assert due(END, udo).due == []
    told(attack(udo, other, ticked=["black-hunger"]), fight, 1, 1)
    assert movement_in_words(udo) == "Charges 8+D3″"
    assert told(due(END, udo).ruling(), fight, 2, 3, 4, 1).endswith("Udo is knocked down.")
    assert due(END, udo).due == []


@pytest.mark.parametrize(("face", "initiative"), [(2, 4), (3, 5), (6, 6)])
def test_crimson_shade_is_taken_once_for_the_whole_fight(face, initiative):
    fight = fight_of(udo := man("crimson-shade"))
    told(use(udo), fight, face)
    begin_turn(fight, udo)
    assert [as_now(udo).stat(stat) for stat in ("I", "S", "M")] == [initiative, 4, 5]
    assert due(START, udo).due == []


def test_healing_herbs_restore_every_wound_once():
    udo = man("healing-herbs", W=3)
    udo.state.wounds_lost = 2
    told(use(udo), [udo])
    assert (udo.state.wounds, usable_special_rules(udo)) == (3, [])


@pytest.mark.parametrize(("face", "attacks"), [(3, "3"), (4, "6")])
def test_bloodgreed_flares_on_a_four_even_after_he_has_been_down(face, attacks):
    minotaur = man("axe", unit="beastmen-raiders:minotaur")
    minotaur.state.has_been_down = True
    told(use(minotaur), [minotaur], face)
    assert figures(attack(as_now(minotaur), foe()))["Attacks"] == attacks


def test_a_foe_who_fails_against_a_taunt_must_charge():
    udo, other = man(skills=["taunt"]), foe()
    told(use(udo, other), [udo, other], [4, 4])
    assert movement_in_words(as_now(other)) == "Must charge 8″"


def test_a_trap_is_a_strength_four_hit_on_a_three():
    udo, other = man(unit="averlanders:bergjaeger"), foe()
    assert told(use(udo, other), [udo, other], 3, 3, 1).endswith("Udo knocks Foe down.")


@pytest.mark.parametrize(("skills", "score"), [([], "3+"), (["master-trapper"], "2+")])
def test_a_trip_wire_is_sprung_more_easily_for_a_master_trapper(skills, score):
    assert use(man("trip-wire", skills=skills), foe()).first_roll.prompt.endswith(score)


def test_a_foe_who_fails_against_a_parrot_misses_on_a_four():
    udo, pirate = man("sword"), foe("parrot")
    assert "weathers" in told(attack(udo, pirate, "opening"), [udo, pirate], [4, 4], 4)


@pytest.mark.parametrize(("dice", "rule"), [([1, [1, 1]], "stupidity"), ([5], "hatred"), ([6], "frenzy")])
def test_a_jesters_mask_is_rolled_once(dice, rule):
    fight = fight_of(udo := man("evil-jester-mask"))
    told(due(START, udo).ruling(), fight, *dice)
    assert as_now(udo).rules_without_foe().any("has", rule)
    assert udo.triggered_rules(START) == []


def test_a_rabbits_foot_is_offered_after_each_bad_die_until_it_is_taken():
    udo, other = man("sword", "rabbits-foot", A=2), foe()
    lucky = attack(udo, other, ticked=["rabbits-foot"])
    assert told(lucky, [udo, other], 1, "keep", 2, "again", 4, 4, 1) == "Udo knocks Foe down."
    assert udo.optional_rules == []


def test_luck_rerolls_a_save_and_is_kept_if_it_is_not_needed():
    udo, other = man("sword"), foe("light-armour", skills=["luck"])
    told(attack(udo, other, ticked=["luck"]), [udo, other], 1)
    assert "weathers" in told(attack(udo, other, ticked=["luck"]), [udo, other], 4, 4, 5, "again", 6)


def test_a_rabbits_foot_rerolls_a_leadership_test():
    assert LeadershipTest.of("other", man("rabbits-foot").with_ticks(["rabbits-foot"])).chance == 1 - F(15, 36) ** 2


@pytest.mark.parametrize(
    ("ruling", "label", "figure"),
    [
        (attack(man("misericordia"), foe()), "Out of action", "4+"),
        (attack(man("sword", "weapon-blessing"), foe(unit="undead:vampire")), "To wound", "2+"),
        (attack(man("sword", "executioners-hood"), foe()), "Attacks", "2"),
        (attack(man("sword", "executioners-hood"), foe()), "To wound", "3+"),
        (attack(man("sword"), foe("all-seeing-eye-of-numas")), "All-seeing Eye of Numas", "6"),
        (attack(man(unit="witch-hunters:warhound"), foe("all-seeing-eye-of-numas")), "Attacks", "2"),
        (feat("up", "wall", 8, man("boots-and-rope-of-pieter")), "Initiative test", "None"),
    ],
)
def test_the_artefacts(ruling, label, figure):
    assert figures(ruling)[label] == figure


def test_an_entry_with_no_combat_rules_joins_the_unapplied():
    own = edited_rules({"skills": {"fly_own": {"name": "Fly", "list": "speed", "note": "He flies."}}})
    before, after = unapplied_rules(RULES), unapplied_rules(own)
    assert (after.count - before.count, after.total - before.total) == (1, 1)
    assert [each.text for each in after.by_heading["Skills"] if each.name == "Fly"] == ["He flies."]


def test_at_most_one_combat_rule_in_twenty_is_left_to_the_players():
    left = unapplied_rules(RULES)
    assert 20 * left.count <= left.total
