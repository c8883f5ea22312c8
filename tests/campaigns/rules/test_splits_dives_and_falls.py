from dataclasses import replace
from fractions import Fraction as F

import pytest

from campaigns.rules.combat.melee.split_attack import SplitAttack
from campaigns.rules.combat.score_breakdown import chance_text
from campaigns.rules.fight_events import Stance
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules.combatants import attack, attack_on, by_brute_force, feat, figures, foe, man, split
from tests.campaigns.rules.scripts import asks, outcome

TWO_SWORDS, BOB = man("sword", "sword"), man(name="Bob")


def blows(events):
    return [(each.who, each.wounds, each.stance) for each in events if each.kind == "blow"]


def test_each_share_of_a_split_is_rolled_against_its_own_foe():
    # Bob's T5 needs a 6, so the 5 that would have wounded Foe does nothing.
    events = outcome(split(TWO_SWORDS, foe(), man(name="Bob", T=5)).script(), 4, 4, 3, 4, 5)
    assert blows(events) == [("Foe", 1, Stance.STUNNED)]


def test_a_split_has_one_critical_between_its_foes():
    events = outcome(split(TWO_SWORDS, foe(W=3), man(name="Bob", W=3)).script(), 4, 6, 3, 4, 6)
    assert blows(events) == [("Foe", 2, Stance.STANDING), ("Bob", 1, Stance.STANDING)]


def test_the_second_foes_chances_allow_for_a_critical_on_the_first():
    # One attack is a plain wound 1/6 of the time and a critical 1/12. Once that is used, every wound is plain.
    fresh = F(1, 6) / 3 + F(1, 12) * (F(5, 9) + F(5, 9) + F(8, 9)) / 3
    assert split(TWO_SWORDS, foe(), BOB).chances() == {
        "Foe is wounded": F(1, 4),
        "Foe is taken out": fresh,
        "Bob is wounded": F(1, 4),
        "Bob is taken out": F(11, 12) * fresh + F(1, 12) * F(1, 4) / 3,
    }


def test_a_die_against_one_foe_is_not_a_die_against_the_other():
    brief = split(TWO_SWORDS, foe(), BOB)
    assert [asks(brief.script(), *dice).name for dice in ([], [1])] == ["to-hit:Sword@1", "to-hit:Sword@2"]


def test_nobody_attacks_the_fallen_while_fighting_one_who_stands():
    with pytest.raises(Refusal, match="cannot attack Foe, who is down, while fighting Bob"):
        split(TWO_SWORDS, foe(stance=Stance.KNOCKED_DOWN), BOB)


def test_a_split_finishes_two_who_are_stunned_with_no_roll():
    brief = split(TWO_SWORDS, foe(stance=Stance.STUNNED), man(name="Bob", stance=Stance.STUNNED))
    assert blows(outcome(brief.script())) == [("Foe", 0, Stance.OUT), ("Bob", 0, Stance.OUT)]


@pytest.mark.parametrize(("label", "figure"), [("To hit", "3+"), ("To wound", "3+"), ("Armour save", "6")])
def test_a_diving_charge_adds_one_to_hit_and_to_strength(label, figure):
    assert figures(attack(man("sword"), foe("heavy-armour"), "diving"))[label] == figure


@pytest.mark.parametrize(
    ("brief", "chance"),
    [
        (feat("dive", "wall", 5, man()), F(1, 4)),
        (feat("dive", "wall", 5, man(skills=["acrobat"])), F(3, 4)),
        (feat("drop", "wall", 5, man(skills=["acrobat"])), F(1, 2)),
        (feat("up", "wall", 3, man(I=7)), F(5, 6)),
    ],
)
def test_the_chance_of_making_a_jump_or_a_climb(brief, chance):
    assert brief.chances()["Makes it"] == chance


@pytest.mark.parametrize(
    ("brief", "wound", "out"),
    [
        (feat("fall", "plain", 3, man()), F(1, 2), F(1, 6)),
        (feat("fall", "fire", 3, man("gromril-armour")), F(2, 3), F(2, 9)),
        (feat("over", "spiked", 2, man()), F(1, 2) * F(2, 3), F(1, 2) * F(2, 9)),
        (
            feat("fall", "wall", 3, man()),
            sum(1 - F(1, 2) ** hits for hits in (1, 2, 3)) / 3,
            sum(1 - F(5, 6) ** hits for hits in (1, 2, 3)) / 3,
        ),
        # A bite wounds on a 6, or else on a 4+.
        (
            feat("fall", "snakes", 3, man()),
            sum(1 - F(5, 12) ** bites for bites in range(1, 7)) / 6,
            sum(1 - F(29, 36) ** bites for bites in range(1, 7)) / 6,
        ),
    ],
)
def test_the_chances_of_a_fall(brief, wound, out):
    assert (brief.chances()["A wound"], brief.chances()["Out of action"]) == (wound, out)


def test_a_falls_chances_equal_an_enumeration_of_its_dice():
    brief = feat("edge", "plain", 4, man("light-armour", skills=["acrobat"]))
    assert (brief.chances()["A wound"], brief.chances()["Out of action"]) == by_brute_force(brief)


def test_a_hit_says_what_would_parry_it():
    assert asks(attack(man("sword"), foe("sword"), parry=True).script()).chart_lines == [
        ("1–3", "A miss"),
        ("4", "A hit, unless parried on 5+"),
        ("5", "A hit, unless parried on a 6"),
        ("6", "A hit, too good to parry"),
    ]


@pytest.mark.parametrize(
    ("chance", "words"),
    [(F(52799, 59049), "89%"), (F(1, 1000), "Under 1%"), (F(999, 1000), "Over 99%"), (F(0), "0%"), (F(1), "100%")],
)
def test_a_chance_reads_as_certain_only_if_it_is(chance, words):
    assert chance_text(chance) == words


@pytest.mark.parametrize("first", [True, False])
def test_a_tentacle_costs_one_attack_whichever_foe_of_a_split_has_it(first):
    mutant, attacker = man(name="Bob", gifts=["tentacle"]), man("sword", A=3)
    if first:
        brief = split(attacker, mutant, foe())
    else:
        parts = [attack_on(attacker, foe()), attack_on(attacker, mutant)]
        sword = parts[0].attacks[0]
        brief = SplitAttack([replace(parts[0], share=[sword]), replace(parts[1], share=[sword, sword])]).ruling()
    assert (figures(brief)["Attacks"], brief.chances()["Bob is wounded"]) == ("2", F(1, 4))


@pytest.mark.parametrize(("moments", "chance"), [(["opening"], None), ([], F(2, 3) * F(2, 3))])
def test_the_sign_of_sigmar_takes_a_vampires_only_attack_on_a_second_foe_in_the_first_round(moments, chance):
    vampire, sister = man("sword", unit="undead:vampire"), man(name="Bob", skills=["sign-of-sigmar"])
    parts = [attack_on(vampire, each, *moments) for each in (foe(), sister)]
    brief = SplitAttack([replace(part, share=part.attacks[:1]) for part in parts]).ruling()
    assert brief.chances().get("Bob is wounded") == chance


def test_a_foe_whose_tentacle_takes_the_only_attack_on_him_is_not_finished_off():
    stunned = [foe(stance=Stance.STUNNED), man(name="Bob", gifts=["tentacle"], stance=Stance.STUNNED)]
    parts = [attack_on(TWO_SWORDS, each) for each in stunned]
    brief = SplitAttack([replace(part, share=part.attacks[:1]) for part in parts]).ruling()
    assert blows(outcome(brief.script())) == [("Foe", 0, Stance.OUT)]
