import random

import pytest

from campaigns.rules import carrying, founding, random_names, trading
from campaigns.rules.career import Effect, EffectKind
from tests.campaigns.rules.scripts import RULES, WARBAND, sheet
from tests.factories import group, hero, king, plan

LEGAL = (king("Osric"), group("Lads", "Udo", "Veit"))


def review(*squads):
    return founding.review_plan(RULES, plan("Ash Dogs", *squads))


@pytest.mark.parametrize(
    ("unit", "cost", "most", "xp", "profile"),
    [
        ("pit-king", 80, 1, 20, "443441428"),
        ("troll-slayer", 50, 1, 8, "343341219"),
        ("pit-veteran", 35, 2, 8, "443431417"),
        ("pit-fighter", 35, None, 0, "443331317"),
        ("pursuer", 25, 7, 0, "433331317"),
        ("ogre", 165, 1, 0, "632443327"),
    ],
)
def test_the_list(unit, cost, most, xp, profile):
    new = sheet(unit)
    assert new.unit.cost == cost
    assert new.unit.most == most
    assert new.xp == xp
    assert "".join(map(str, new.profile.values())) == profile
    assert [skill.name for skill in new.skills] == ["Pit Fighter"]


@pytest.mark.parametrize(
    ("unit", "style", "price", "items"),
    [
        ("pit-fighter", "orc", 20, "axe shield helmet"),
        ("pit-fighter", "undead", 35, "spiked-gauntlet sword helmet"),
        ("pit-fighter", "empire", 45, "double-handed-weapon light-armour helmet"),
        ("pit-fighter", "chaos", 50, "flail shield light-armour helmet"),
        ("pursuer", "skink-trident-net", 25, "trident net helmet"),
        ("pursuer", "skink-trident-buckler", 25, "trident buckler helmet"),
        ("pursuer", "skink-javelins-net", 25, "javelins net helmet"),
        ("pursuer", "skink-javelins-buckler", 25, "javelins buckler helmet"),
        ("pursuer", "witch-elf-swords", 30, "sword sword helmet"),
        ("pursuer", "witch-elf-spear-net", 30, "spear net helmet"),
    ],
)
def test_each_style(unit, style, price, items):
    recruit = founding.equip_recruit(RULES, WARBAND, WARBAND.units[unit], founding.Recruit("Udo", style))
    assert recruit.problems == []
    assert sum(piece.paid for piece in recruit.pieces) == price
    assert [piece.item.slug for piece in recruit.pieces] == [*items.split(), "dagger"]


def test_a_groups_gear_is_charged_once_for_each_of_them():
    assert review(group("Lads", "Udo", "Veit", "Jost", style="orc")).cost == 165


def test_made_up_names_do_not_run_out_or_repeat():
    names = []
    for _ in range(100):
        names.append(
            random_names.warrior_name(RULES, WARBAND, WARBAND.units["pursuer"], names, random.Random(1).choice)
        )
    assert len(set(names)) == 100


@pytest.mark.parametrize(
    ("squads", "problem"),
    [
        ((group("Lads", "A", "B", "C"),), "The team needs one Pit King to lead it."),
        ((king("Osric"), hero("Wenzel")), "The team needs at least 3 warriors, and has 2."),
        ((*LEGAL, king("Twin")), "The team can have at most 1 Pit King."),
        ((*LEGAL, hero("A"), hero("B"), hero("C")), "The team can have at most 2 Pit Veterans."),
        (
            (*LEGAL, group("X", *"ABCD", unit="pursuer"), group("Y", *"EFGH", unit="pursuer")),
            "The team can have at most 7 Pursuers.",
        ),
        ((king("Osric"), group("Mob", *"ABCDEF")), "A group has 1 to 5 warriors."),
        ((*LEGAL, hero("")), "Every Pit Veteran needs a name."),
        ((*LEGAL, hero("A", style="skink-trident-net")), "A cannot fight in that style."),
        ((*LEGAL, hero("A", "troll-slayer", items=["helmet"])), "A has gear that is not on the list."),
        ((*LEGAL, hero("A", items=["gromril-axe"])), "A has gear that is not on the list."),
        (
            (*LEGAL, hero("A", style="undead", items=["axe"])),
            "A has 3 close-combat weapons, and the limit is 2.",
        ),
        ((*LEGAL, hero("A", style="orc", items=["helmet"])), "A has 2 helmets, and the limit is 1."),
        (
            (king("K", "chaos"), group("L", *"ABCDE", style="chaos")),
            "The team costs 555 gc, which is 55 gc more than you have.",
        ),
    ],
)
def test_each_thing_that_makes_a_team_illegal(squads, problem):
    verdict = review(*squads)
    assert [*verdict.problems, *verdict.breaches][-1:] == [problem]


def test_fifteen_is_the_most():
    squads = [group(name, *"ABCDE") for name in "XYZ"]
    assert "The team can have at most 15 warriors." in review(king("Osric"), *squads).breaches


def test_leaving_under_five_gold_is_legal_but_warns():
    # 130 + 4 x 85 + 25 = 495, and a second dagger makes it 497.
    squads = (group("L", *"ABCD", style="chaos"), group("P", "E", unit="pursuer"))
    assert review(king("K", "chaos"), *squads).warnings == []
    tight = review(king("K", "chaos", ["dagger"]), *squads)
    assert tight.gold_left == 3
    assert tight.problems == []
    assert len(tight.warnings) == 1


def test_gromril_is_three_times_the_price_until_the_first_match_and_then_four_and_rare():
    prices = [
        trading.offers_for_team(RULES, WARBAND, [sheet("troll-slayer")], has_fought=fought)["gromril-axe"]
        for fought in (False, True)
    ]
    assert [(offer.price, offer.rarity) for offer in prices] == [(15, 0), (20, 11)]


def test_weapons_training_opens_other_weapons_but_not_armour_or_missiles():
    trained = sheet("pursuer", Effect(EffectKind.SKILL, slug="weapons-training"))
    assert [carrying.may_use(trained, RULES.items[item]) for item in ("flail", "light-armour")] == [True, False]
    assert not carrying.may_use(sheet("pursuer"), RULES.items["flail"])


def test_a_new_leader_gains_the_leaders_list_but_a_slayer_never_wears_armour():
    heir = sheet("troll-slayer", Effect(EffectKind.LEADER))
    assert [carrying.may_use(heir, RULES.items[item]) for item in ("double-handed-weapon", "helmet")] == [True, False]


def test_team_mates_do_not_share_a_byname():
    first = random_names.warrior_name(RULES, WARBAND, WARBAND.leader, [], min)
    second = random_names.warrior_name(RULES, WARBAND, WARBAND.leader, [first], min)
    assert first.partition(" ")[2] != second.partition(" ")[2]
