from fractions import Fraction as F

import pytest

from campaigns.rules.combat.combatant_builders import monster_combatant
from campaigns.rules.combat.vocabulary.coverage import Coverage, coverage_of
from campaigns.rules.fight_events import Stance
from campaigns.rules.fight_sides import FighterState
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules.combatants import BOOK, attack, blow, by_brute_force, figures, foe, man
from tests.campaigns.rules.scripts import RULES, outcome

DOWN, STUNNED, OUT, UP = Stance.KNOCKED_DOWN, Stance.STUNNED, Stance.OUT, Stance.STANDING
DWARF, ZOMBIE, TROLL = "dwarf-treasure-hunters:clansman", "undead:zombie", "orc-mob:troll"
DAEMON = "carnival-of-chaos:nurgling"


def rolled(brief, *dice):
    return blow(outcome(brief.script(), *dice))


# With 4s to hit and to wound, a plain wound is 1/6 and a critical 1/12. One injury roll takes him out 1/3 of the time,
# two rolls 5/9, and two at +2, 8/9.
CRITICAL_KILLS = (F(5, 9) + F(5, 9) + F(8, 9)) / 3


@pytest.mark.parametrize(
    ("brief", "wound", "out"),
    [
        (attack(man("sword"), foe()), F(1, 4), F(1, 6) / 3 + CRITICAL_KILLS / 12),
        # A dagger gives him a 6+ save, which only the mildest critical allows.
        (
            attack(man("dagger"), foe()),
            F(1, 6) * F(5, 6) + F(1, 12) * (F(5, 6) + 2) / 3,
            F(1, 6) * F(5, 6) / 3 + F(1, 12) * (F(5, 6) * F(5, 9) + F(5, 9) + F(8, 9)) / 3,
        ),
        # A 6 is needed, so there is no critical.
        (attack(man("sword"), foe(T=5)), F(1, 12), F(1, 36)),
        (attack(man("sword"), foe(T=7)), 0, 0),
        (attack(man("sword", WS=4), foe(T=5)), F(1, 9), F(1, 27)),
        # Heavy armour and a shield save on 4+, and on 5+ against an axe.
        (attack(man("axe"), foe("sword", "shield", "heavy-armour", T=5)), F(1, 18), F(1, 54)),
        (attack(man("sword"), foe(stance=DOWN)), F(1, 2), F(1, 2)),
        (attack(man("sword"), foe(stance=STUNNED)), 0, 1),
        # A hit of 4 is parried 2 times in 6, a 5 once, and a 6 never: 15/36 get through.
        (attack(man("sword"), foe("sword", T=5), parry=True), F(15, 36) / 6, F(15, 36) / 18),
        (attack(man("sword"), foe("sword", "buckler", T=5), parry=True), F(77, 216) / 6, F(77, 216) / 18),
        (attack(man("sword", "sword"), foe(T=5)), 1 - F(11, 12) ** 2, 1 - F(35, 36) ** 2),
        (attack(man("sword"), foe(T=5, W=2)), F(1, 12), 0),
        (attack(man("sword"), foe(unit=DWARF, T=5, WS=3)), F(1, 12), F(1, 72)),
        (attack(man("sword"), foe(T=5, skills=["step-aside"])), F(1, 18), F(1, 54)),
        (attack(man("sword", skills=["strike-to-injure"]), foe(T=5)), F(1, 12), F(1, 24)),
        (attack(man("sword"), foe("lucky-charm", T=5)), F(1, 24), F(1, 72)),
        # At 6s to hit, a rapier's follow-ups sum to x = (1/6 + 5x/6) / 6. Its victim then saves on a 6.
        (attack(man("rapier"), foe(T=5), to_hit=-2), F(1, 31) * F(5, 6), F(1, 31) * F(5, 18)),
    ],
)
def test_chances_worked_out_from_the_sheets(brief, wound, out):
    assert brief.chances() == {"A wound": wound, "Out of action": out}


@pytest.mark.parametrize(
    "brief",
    [
        attack(man("mace"), foe("light-armour")),
        attack(man("sword", "axe", S=2), foe("sword", "trident", S=2, T=4), parry=True),
        attack(man("weeping-blades"), foe("sword", T=6, W=2), parry=True),
        attack(man("sword", A=2), foe("lucky-charm", T=5, stance=DOWN)),
        attack(man("sword", skills=["expert-swordsman", "web-of-steel"]), foe(W=2), "charging"),
        attack(man("ball-and-chain", S=1), foe(T=5, W=2, skills=["step-aside"])),
    ],
)
def test_the_chances_equal_an_enumeration_of_the_dice(brief):
    assert tuple(brief.chances().values()) == by_brute_force(brief)


@pytest.mark.parametrize(
    ("brief", "label", "figure"),
    [
        (attack(man("sword", unit="pit-fighter"), foe(WS=4)), "To hit", "3+"),
        (attack(man("sword", "spiked-gauntlet", unit="pit-fighter"), foe()), "Attacks", "3"),
        (attack(man(A=3), foe()), "Attacks", "1"),
        (attack(man(), foe()), "To wound", "5+"),
        (attack(man(unit=ZOMBIE), foe()), "To wound", "4+"),
        (attack(man("flail"), foe()), "To wound", "4+"),
        (attack(man("flail"), foe(), "opening"), "To wound", "2+"),
        (attack(man("flail", skills=["bulging-biceps"]), foe()), "To wound", "2+"),
        (attack(man("halberd", skills=["mighty-blow"]), foe("gromril-armour")), "Armour save", "6"),
        (attack(man("halberd"), foe("heavy-armour", skills=["resilient"])), "To wound", "4+"),
        (attack(man("halberd"), foe("heavy-armour", skills=["resilient"])), "Armour save", "6"),
        (attack(man("dagger", S=4), foe()), "Armour save", "No"),
        (attack(man("gromril-axe"), foe("gromril-armour")), "Armour save", "6"),
        (attack(man("sword"), foe("flail", "shield", "light-armour")), "Armour save", "6"),
        (attack(man("sword"), foe("axe", "shield", "toughened-leathers")), "Armour save", "6"),
        (attack(man("sigmarite-warhammer"), foe(unit=ZOMBIE)), "To wound", "2+"),
        (attack(man("sword", skills=["monster-slayer"]), foe(T=8)), "To wound", "4+"),
        (attack(man("sword", "dagger", scars=["frenzy"], A=2), foe()), "Attacks", "5"),
        (attack(man("sword", "dagger", scars=["one-arm"]), foe()), "Attacks", "1"),
        (attack(man("steel-whip", "steel-whip"), foe(), "charging"), "Attacks", "3"),
        (attack(man("fighting-claws", skills=["art-of-silent-death"]), foe()), "Attacks", "3"),
        (attack(man("sword", skills=["combat-master"]), foe(), "outnumbered"), "Attacks", "2"),
        (attack(man("sword", skills=["combat-master"]), foe()), "Attacks", "1"),
        (
            attack(man("sword", skills=["ferocious-charge"]), foe(), "charging", ticked=["ferocious-charge"]),
            "To hit",
            "5+",
        ),
        (attack(man("sword", WS=5), foe(), "afraid"), "To hit", "6"),
        (attack(man("sword"), foe(unit=DAEMON, WS=3)), "To hit", "5+"),
        (attack(man("sword"), foe(unit=DAEMON)), "Armour save", "5+"),
        (attack(man(unit=DAEMON), foe(unit=DAEMON)), "Armour save", "No"),
        (attack(man(unit=ZOMBIE), foe(skills=["foul-odour"])), "To hit", "4+"),
        (attack(man("sword", "dark-venom"), foe(), ticked=["dark-venom"]), "To wound", "3+"),
        (attack(man("sword", "dark-venom"), foe(unit=ZOMBIE), ticked=["dark-venom"]), "To wound", "4+"),
        (attack(man("sword", "dark-venom"), foe()), "To wound", "4+"),
        (attack(man("sword"), foe(gifts=["tentacle"])), "Attacks", "1"),
        (attack(man("sword", A=2), foe(gifts=["tentacle"])), "Attacks", "1"),
        (attack(man(unit=TROLL), foe("gromril-armour"), grip="Vomit"), "To hit", "Always"),
        (attack(man("halberd", S=5), foe("sword"), parry=True), "Can be parried", "No"),
    ],
)
def test_the_score_that_is_needed(brief, label, figure):
    assert figures(brief)[label] == figure


@pytest.mark.parametrize(
    ("attacker", "defender", "dice", "result"),
    [
        (man("sword"), foe(), (4, 4, 2), (1, DOWN)),
        (man("mace"), foe(), (4, 4, 2), (1, STUNNED)),
        (man("mace"), foe(unit=DWARF), (4, 5, 2), (1, DOWN)),
        (man("sword"), foe(unit=DWARF), (4, 5, 5), (1, STUNNED)),
        (man("sword"), foe("helmet"), (4, 4, 3, 4), (1, DOWN)),
        (man("sword"), foe("helmet"), (4, 4, 3, 3), (1, STUNNED)),
        (man("sword"), foe("helmet", skills=["thick-skull"]), (4, 4, 3, 2), (1, DOWN)),
        (man("sword"), foe(unit=ZOMBIE), (3, 4, 4), (1, DOWN)),
        (man("sword"), foe(skills=["jump-up"]), (4, 4, 1), (1, UP)),
        (man("sword"), foe("helmet", skills=["jump-up"]), (4, 4, 3, 6), (1, DOWN)),
        (man("sword", skills=["eadbasher"]), foe(), (4, 4, 1), (1, STUNNED)),
        # Only the first 6 is critical, and the worst injury roll counts.
        (man("sword", "sword"), foe(), (4, 4, 6, 3, 1, 3, 6, 1), (3, STUNNED)),
        (man("sword"), foe("light-armour"), (4, 6, 1, 6), (0, UP)),
        (man("sword"), foe("light-armour"), (4, 6, 5, 3), (2, OUT)),
        (man("sword"), foe(unit=TROLL), (4, 5, 4), (0, UP)),
        (man("weeping-blades"), foe(T=7), (6, 1, 5), (1, OUT)),
    ],
)
def test_the_dice_of_an_attack(attacker, defender, dice, result):
    assert rolled(attack(attacker, defender), *dice) == result


def test_any_weapon_parries_once_and_one_not_made_for_it_is_then_out_of_position():
    events = outcome(attack(man("sword", "sword"), foe("sword", "axe"), parry=True).script(), 4, 5, 6, 5)
    assert blow(events) == (0, UP)
    assert [(each.kind, each.thing) for each in events if each.kind in ("parries", "hampered")] == [
        ("parries", "sword0"),
        ("parries", "axe1"),
        ("hampered", "axe1"),
    ]


def test_a_six_to_hit_leaves_nothing_to_parry():
    events = outcome(attack(man("sword", "sword"), foe("sword", "axe"), parry=True).script(), 4, 6, 1, 1)
    assert [each for each in events if each.kind == "parries"] == []


def test_a_weapon_that_is_out_of_position_does_not_attack():
    both, only = man("axe", "dagger"), man("axe")
    both.state.hampered = only.state.hampered = {"axe0": "Axe out of position"}
    assert [heading for heading, _ in attack(both, foe()).sections] == ["Udo", "Dagger ×1", "Foe"]
    with pytest.raises(Refusal, match="axe is out of position"):
        attack(only, foe())


def test_what_can_be_held_together():
    def grips(*gear, **more):
        return {str(grip) for grip in man(*gear, **more).ways_to_fill_hands}

    assert grips("spear", "dagger", "buckler") == {"Spear and buckler", "Dagger and buckler", "Spear", "Dagger"}
    assert grips("flail", "shield", "bow") == {"Flail"}
    assert "Morning star and buckler" in grips("morning-star", "buckler", skills=["arms-master"])
    assert "Morning star and buckler" not in grips("morning-star", "buckler")


def test_a_rule_that_is_not_applied_is_named_beside_the_numbers():
    brief = attack(man("executioners-hood", "rabbits-foot"), foe("faceless-mask", skills=["haggle"]))
    assert [name for name, _ in brief.notes] == ["Udo: Executioner's Hood", "Foe: Faceless mask"]


def test_a_campaigns_own_monster_has_its_reminder_shown():
    eel = RULES.monsters["ogre"].model_copy(update={"name": "Eel", "note": "Shocks on a 6."})
    assert monster_combatant(FighterState("e", "Eel", "m", 3, 7), eel, BOOK).notes == [("Eel: Eel", "Shocks on a 6.")]


def test_every_weapon_and_armour_that_a_shipped_list_can_bring_is_known():
    arms = [item for item in RULES.items.values() if item.category != "misc"]
    assert [item.name for item in arms if coverage_of(item) == Coverage.UNAPPLIED] == []


def test_frenzy_ends_with_being_downed():
    minotaur = man("axe", unit="beastmen-raiders:minotaur", scars=["frenzy"], A=3)
    assert figures(attack(minotaur, foe()))["Attacks"] == "6"
    minotaur.state.has_been_down = True
    assert figures(attack(minotaur, foe()))["Attacks"] == "3"


def test_a_centigor_tramples_with_his_halberd_out_of_position():
    centigor = man("halberd", unit="beastmen-raiders:centigor")
    centigor.state.hampered = {"halberd0": "Halberd out of position"}
    assert attack(centigor, foe()).sections[1][0] == "Hoofs ×1"


def test_weeping_blades_take_no_other_poison():
    assert figures(attack(man("weeping-blades", "dark-venom"), foe(), ticked=["dark-venom"]))["To wound"] == "4+"
