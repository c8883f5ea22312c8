"""The six young beasts of Monster Slayers. A plain man has WS3 S3 T3 W1 I3."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from campaigns.rules.combat.melee.attack_breakdown import attack_ruling
from campaigns.rules.combat.triggers.special_rule_use import SpecialRuleUse, usable_special_rules
from campaigns.rules.combat.turn_dice import END, TurnDice
from campaigns.rules.fight_events import FightEvent, Stance
from campaigns.rules.fight_sides import MONSTERS
from campaigns.rules.refusal import Refusal
from campaigns.rules.scenarios import pick_monsters
from tests.campaigns.rules.combatants import (
    attack,
    attack_on,
    beast,
    begin_turn,
    fight_of,
    figures,
    foe,
    man,
    throw,
    told,
)
from tests.campaigns.rules.scripts import RULES, asks, offered, outcome

PRINTED = {
    "hydra": ("6 3 0 4 4 5 3 5 8", "6"),
    "dragon": ("6 4 0 5 5 5 6 4 7", "5+"),
    "wyvern": ("6 4 0 4 5 3 4 2 5", "6"),
    "griffon": ("6 4 0 5 4 4 4 3 8", "No"),
    "hippogriff": ("8 4 0 5 4 4 4 2 8", "No"),
    "chimera": ("6 3 0 5 5 4 4 4 8", "No"),
}


def young(name, wounds_lost=0):
    found = beast(f"young-{name}")
    found.state.wounds_lost = wounds_lost
    return found


def breath(who, *victims):
    return SpecialRuleUse(who, usable_special_rules(who)[0], victims).ruling()


def regrowth(hydra):
    return TurnDice(END, "Udo's", [hydra])


@pytest.mark.parametrize(("face", "name"), list(enumerate(PRINTED, 1)))
def test_the_d6_gives_each_beast_with_its_profile(face, name):
    (rolled,) = outcome(pick_monsters(RULES, 1), "roll", face)
    assert (rolled.slug, " ".join(map(str, rolled.profile.values()))) == (f"young-{name}", PRINTED[name][0])


def test_a_match_from_before_the_chart_offers_no_roll():
    old = RULES.core.model_copy(update={"charts": RULES.charts.model_copy(update={"monsters": ()})})
    assert "roll" not in offered(asks(pick_monsters(old, 1)))


@pytest.mark.parametrize("name", PRINTED)
def test_nothing_modifies_its_save(name):
    assert figures(attack(man("gromril-axe", S=6), young(name)))["Armour save"] == PRINTED[name][1]


def test_the_referee_says_that_its_save_is_fixed():
    reasons = [line.why for _, lines in attack(man("axe"), young("hydra")).sections for line in lines]
    assert "Young Hydra: a fixed save, with no modifiers" in reasons


@pytest.mark.parametrize("name", PRINTED)
def test_it_causes_fear(name):
    assert attack(man("sword"), young(name), "charging").chances()["Udo passes fear"] == F(21, 36)


def test_it_is_a_large_target():
    assert figures(throw(man("throwing-knives"), young("griffon"), 3))["To hit"] == "3+"


def test_it_goes_first():
    assert [each.slug for each in fight_of(man(), young("dragon"), foe()).sides_up_next] == [MONSTERS]


def test_each_knock_down_or_stun_costs_an_attack_until_its_turn():
    fight = fight_of(udo := man(), griffon := young("griffon"))
    for stance in (Stance.KNOCKED_DOWN, Stance.STUNNED):
        fight.play(FightEvent("blow", griffon.state.slug, by="Udo", stance=stance))
    assert griffon.state.stance == Stance.STANDING
    begin_turn(fight, udo)
    assert figures(attack(griffon, udo))["Attacks"] == "1"
    begin_turn(fight, griffon)
    assert figures(attack(griffon, udo))["Attacks"] == "3"


def test_fire_hits_each_victim_on_his_own_four_at_strength_three():
    fighters = young("dragon"), man("light-armour"), foe(), man(name="Kurt")
    words = told(breath(*fighters), fighters, 4, 4, 6, 3, 5, 4, 5)
    assert [each.state.stance for each in fighters[1:]] == [Stance.STANDING, Stance.STANDING, Stance.OUT], words


def test_a_troll_does_not_regenerate_a_burn():
    assert "Regeneration" not in figures(breath(young("chimera"), foe(unit="orc-mob:troll")))


@pytest.mark.parametrize(
    ("lost", "attacks", "to_wound"), [(0, "5", "4+"), (1, "4", "4+"), (3, "2", "5+"), (4, "1", "6")]
)
def test_a_hydra_weakens_with_each_head(lost, attacks, to_wound):
    assert figures(attack(young("hydra", lost), foe()))["Attacks"] == attacks
    assert figures(breath(young("hydra", lost), foe()))["To wound"] == to_wound


def test_a_hydra_with_no_heads_has_no_attacks():
    with pytest.raises(Refusal, match="no attacks left"):
        attack(young("hydra", 5), foe())


def test_a_hydra_rolls_once_for_each_wound_of_the_round():
    fight = fight_of(man(), hydra := young("hydra", 1))
    fight.play(FightEvent("blow", "young-hydra", by="Udo", wounds=2))
    told(regrowth(hydra).ruling(), fight, 4, 3)
    assert hydra.state.wounds == 3
    assert regrowth(hydra).due == []


def test_a_wound_from_a_throw_does_not_regrow():
    udo, hydra = man("throwing-knives"), young("hydra")
    told(throw(udo, hydra, 3), [udo, hydra], 3, 5, 1)
    assert (hydra.state.wounds, regrowth(hydra).due) == (4, [])


@pytest.mark.parametrize(("dice", "left"), [([4], (1, Stance.STANDING)), ([3, 5], (0, Stance.OUT))])
def test_its_last_wound_regrows_before_the_injury_roll_and_still_earns_xp(dice, left):
    fight = fight_of(udo := man("sword"), hydra := young("hydra", 4))
    told(attack(udo, hydra), fight, 4, 5, 1, *dice)
    assert (hydra.state.wounds, hydra.state.stance) == left
    assert fight.wounds == {("Udo", "young-hydra"): 1}


def test_one_die_of_the_tail_catches_everyone_who_is_slower():
    fight = fight_of(wyvern := young("wyvern"), quick := foe(I=4), slow := man(I=3))
    sweep = attack_ruling(replace(attack_on(wyvern, quick), touching=[slow]))
    assert "Young Wyvern takes Udo out" in told(sweep, fight, 4, 3, 5, 1, 1)
    assert "Foe weathers" in told(attack(wyvern, quick), fight, 1, 1)


def test_one_attack_is_a_bite_at_minus_three():
    ruling = attack(young("griffon"), foe("gromril-armour", "axe", "shield"))
    saves = {name: line.value for name, lines in ruling.sections for line in lines if line.label == "Armour save"}
    assert saves == {"Piercing bite ×1": "6", "Tooth and claw ×2": "5+"}


@pytest.mark.parametrize(("test", "stance"), [(3, Stance.STANDING), (4, Stance.KNOCKED_DOWN)])
def test_a_butt_that_does_not_wound_calls_for_an_initiative_test(test, stance):
    chimera, udo = young("chimera"), man()
    told(attack(chimera, udo), [chimera, udo], 1, 4, 1, 1, 1, test)
    assert udo.state.stance == stance
