"""What the errata and the FAQ settle about blows, throws and climbs."""

from fractions import Fraction as F

import pytest

from campaigns.rules.combat.melee.attack import available_parries
from campaigns.rules.fight_events import Stance
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules.combatants import attack, blow, feat, figures, foe, man, throw
from tests.campaigns.rules.scripts import asks, outcome

CULT, NOBLE = "cult-of-the-possessed", "dwarf-treasure-hunters:dwarf-noble"
IMMUNE = [{"unit": "undead:vampire"}, {"unit": "dwarf-treasure-hunters:troll-slayer"}, {"skills": ["grizzled-veteran"]}]


def parries(defender):
    return available_parries(defender, defender.items_in_hand())


@pytest.mark.parametrize(
    ("unit", "hammer", "water"),
    [("magister", "2+", "Always"), ("mutant", "2+", "Always"), ("darksoul", "2+", "Always"), ("brethren", "3+", "No")],
)
def test_who_counts_as_possessed_against_holy_weapons(unit, hammer, water):
    cultist = foe(unit=f"{CULT}:{unit}")
    assert figures(attack(man("sigmarite-warhammer"), cultist))["To wound"] == hammer
    assert figures(throw(man("blessed-water"), cultist, 6))["To wound"] == water


def test_a_magister_is_not_possessed_for_the_sign_of_sigmar():
    brief = attack(man("sword", unit=f"{CULT}:magister", A=2), foe(skills=["sign-of-sigmar"]), "opening")
    assert figures(brief)["Attacks"] == "2"


@pytest.mark.parametrize("immune", IMMUNE)
def test_immunity_to_psychology_cancels_frenzy(immune):
    assert figures(attack(man("sword", scars=["frenzy"], A=2, **immune), foe()))["Attacks"] == "2"
    assert figures(attack(man("sword", "bear-claw-necklace", A=2, **immune), foe()))["Attacks"] == "2"


@pytest.mark.parametrize("immune", IMMUNE)
def test_immunity_to_psychology_cancels_hatred(immune):
    hater = man("sword", scars=["hatred"], A=1, **immune)
    brief = attack(hater, foe(unit="orc-mob:orc-boy"), "opening", ticked=["hatred"])
    assert hater.optional_rules == []
    assert blow(outcome(brief.script(), 1)) == (0, Stance.STANDING)


def test_a_dwarf_who_is_no_slayer_still_hates_orcs():
    brief = attack(man("sword", unit=NOBLE), foe(unit="orc-mob:orc-boy"), "opening")
    assert asks(brief.script(), 1).prompt == "Sword, to hit, re-roll: 3+"


@pytest.mark.parametrize("immune", IMMUNE)
def test_immunity_to_psychology_cancels_fear(immune):
    assert figures(attack(man("sword", WS=4, **immune), foe(), "afraid"))["To hit"] == "3+"


@pytest.mark.parametrize(
    ("gear", "skill", "grip", "toughness", "critical"),
    [
        (["fighting-claws"], "art-of-silent-death", "Fighting claws", 3, "5+"),
        (["fighting-claws"], "art-of-silent-death", "Fighting claws", 5, "6"),
        (["sword"], "art-of-silent-death", "Sword", 3, "6"),
        ([], "art-of-silent-death", "Bare paws", 4, "5+"),
        ([], "art-of-silent-death", "Bare paws", 5, "6"),
        ([], "art-of-silent-death", "Bare paws", 6, "No"),
        ([], "body-slam", "Body Slam", 5, "5+"),
        ([], "body-slam", "Body Slam", 6, "6"),
    ],
)
def test_a_widened_critical_at_strength_four(gear, skill, grip, toughness, critical):
    brief = attack(man(*gear, skills=[skill], S=4), foe(T=toughness), "charging", grip=grip)
    assert figures(brief)["Critical"] == critical


def test_the_five_that_bare_paws_need_to_wound_is_a_plain_wound():
    brief = attack(man(skills=["art-of-silent-death"], S=4), foe(T=5, W=3), grip="Bare paws")
    assert blow(outcome(brief.script(), 4, 1, 5)) == (1, Stance.STANDING)


@pytest.mark.parametrize(
    ("gear", "skills", "second_tries"),
    [
        (["dwarf-axe", "dwarf-axe"], [], [False, False]),
        (["dwarf-axe", "gromril-dwarf-axe"], [], [False, False]),
        (["dwarf-axe", "dwarf-axe"], ["master-of-blades"], [True, True]),
        (["dwarf-axe", "sword"], [], [True, False]),
    ],
)
def test_two_dwarf_axes_parry_twice_and_only_a_master_of_blades_rolls_again(gear, skills, second_tries):
    slayer = foe(*gear, unit="dwarf-treasure-hunters:troll-slayer", skills=skills)
    assert [each.twice for each in parries(slayer)] == second_tries


@pytest.mark.parametrize(
    ("weapon", "prompt"), [("hammer", "Foe's hammer, to parry: 5+"), ("sword", "Foe's sword, to parry: 4+")]
)
def test_a_master_of_blades_wins_a_tie_only_with_a_weapon_that_has_parry(weapon, prompt):
    brief = attack(man("sword"), foe(weapon, unit=NOBLE, skills=["master-of-blades"]), parry=True)
    assert asks(brief.script(), 4).prompt == prompt


@pytest.mark.parametrize(
    ("unit", "skills", "blows"),
    [
        ("pit-veteran", [], ["Morning star ×2"]),
        ("pit-veteran", ["arms-master"], ["Morning star ×2", "Spiked gauntlet ×1"]),
        ("hired-pit-fighter", [], ["Morning star ×2", "Spiked gauntlet ×1"]),
    ],
)
def test_who_can_use_a_spiked_gauntlet_beside_a_morning_star(unit, skills, blows):
    brief = attack(man("morning-star", "spiked-gauntlet", unit=unit, skills=skills), foe())
    assert [heading for heading, _ in brief.sections[1:-1]] == blows


def test_the_hired_pit_fighter_pairs_nothing_else_with_his_morning_star():
    grips = man("morning-star", "hammer", unit="hired-pit-fighter").ways_to_fill_hands
    assert [str(each) for each in grips] == ["Morning star", "Hammer"]


def test_jump_up_is_no_help_against_a_bull_rush():
    brief = attack(man(skills=["bull-rush"]), foe(skills=["jump-up"]), "charging", grip="Bull Rush")
    assert blow(outcome(brief.script(), 3)) == (0, Stance.KNOCKED_DOWN)
    assert "Knocked down" not in figures(brief)


def test_a_lucky_charm_works_on_a_net():
    brief = throw(man("net"), foe("lucky-charm"), 8)
    assert figures(brief)["Lucky charm"] == "4+"
    assert brief.chances() == {"Netted": F(1, 8)}


@pytest.mark.parametrize(("dice", "netted"), [((4, 4), False), ((4, 3, 3), False), ((4, 3, 4), True)])
def test_a_net_that_hits_uses_up_the_charm(dice, netted):
    events = outcome(throw(man("net"), foe("lucky-charm"), 8).script(), *dice)
    on_him = {(each.kind, each.thing) for each in events if each.who == "Foe"}
    assert on_him == {("spends", "lucky-charm"), *[("hampered", "net")] * netted}


def test_a_net_that_is_dodged_leaves_the_charm_for_later():
    events = outcome(throw(man("net"), foe("lucky-charm", skills=["dodge"]), 8).script(), 4, 5)
    assert [each for each in events if each.who == "Foe"] == []


@pytest.mark.parametrize("unit", ["witch-hunters:warhound", "kislevites:trained-bear"])
def test_an_ordinary_animal_never_attacks_a_hero_with_animal_friendship(unit):
    with pytest.raises(Refusal, match="Udo will not attack Foe, who has Animal Friendship"):
        attack(man(unit=unit), foe(skills=["animal-friendship"]))


@pytest.mark.parametrize("unit", ["undead:dire-wolf", "orc-mob:cave-squig", "reikland:warrior"])
def test_anything_else_attacks_him(unit):
    assert figures(attack(man(unit=unit), foe(skills=["animal-friendship"])))["Attacks"] == "1"


@pytest.mark.parametrize(
    ("climber", "most"),
    [
        (man("heavy-armour", "shield"), 3),
        (man("heavy-armour", "shield", skills=["scale-sheer-surfaces"]), 6),
        (man("heavy-armour", "buckler"), 4),
        (man("ithilmar-armour", "shield"), 4),
        (man("gromril-armour", "shield"), 4),
        (man("heavy-armour", "shield", unit=NOBLE), 3),
    ],
)
def test_heavy_armour_with_a_shield_costs_an_inch_of_climbing(climber, most):
    with pytest.raises(Refusal, match=f"can climb {most}″ at most"):
        feat("up", "wall", most + 1, climber)
    assert "climbs up" in feat("up", "wall", most, climber).title


@pytest.mark.parametrize("unit", ["orc-mob:cave-squig", "skaven-eshin:giant-rat", "undead:dire-wolf"])
@pytest.mark.parametrize("obstacle", ["wall", "plain"])
def test_animals_cannot_climb(unit, obstacle):
    with pytest.raises(Refusal, match="is an animal, and cannot climb"):
        feat("up", obstacle, 1, man(unit=unit))


def test_a_netted_warrior_can_fall_but_cannot_climb():
    netted = man()
    netted.state.hampered = {"net": "Netted"}
    with pytest.raises(Refusal, match="is netted, and cannot climb or jump"):
        feat("up", "wall", 2, netted)
    assert figures(feat("fall", "wall", 2, netted))["Hits"] == "D3"
