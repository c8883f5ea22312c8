"""The special rules of the Battle Monks, Caravans, both Chaos Dwarf lists, the Court, Cavalcade, Reavers and Ogres."""

from fractions import Fraction as F

import pytest

from campaigns.rules import advances, carrying, founding, magic, roster_limits, succession, trading
from campaigns.rules.career import LEADS, Effect, EffectKind, base_rating
from campaigns.rules.combat.melee.strike_order import EngagedFighter, order_of_blows
from campaigns.rules.fight_events import Stance
from campaigns.rules.founding import Recruit
from campaigns.rules.injuries import CasualtyCause, roll_serious_injury
from tests.campaigns.rules.combatants import attack, figures, foe, man
from tests.campaigns.rules.scripts import RULES, asks, outcome, sheet

MONKS, CARAVAN, BLACK, SONS = "battle-monks-of-cathay", "merchant-caravans", "black-dwarfs", "sons-of-hashut"
COURT, CAVALCADE = "court-of-the-profane-pleasures-whipmaster", "cursed-cavalcade"
REAVERS, OGRES = "lustrian-reavers-conqueror", "maneaters"

EMISSARY, DRAGON_MONK, MONK = f"{MONKS}:emissary", f"{MONKS}:dragon-monk", f"{MONKS}:warrior-monk"
MERCHANT, APPRENTICE = f"{CARAVAN}:caravan-merchant", f"{CARAVAN}:merchants-apprentice"
SORCERER, GAOLER, HOBGOBLIN = f"{BLACK}:black-dwarf-sorcerer", f"{BLACK}:gaoler", f"{SONS}:hobgoblin"
ARISTOCRAT, CONQUEROR = f"{CAVALCADE}:aristocrat", f"{REAVERS}:conqueror"
CAPTAIN, GUIDE = f"{OGRES}:maneater-captain", f"{OGRES}:ogre-guide"
DOWN = Stance.KNOCKED_DOWN


def recruit(unit, **order):
    his = sheet(unit)
    return founding.equip_recruit(RULES, his.warband, his.unit, Recruit("Udo", **order))


@pytest.mark.parametrize(
    ("unit", "item", "allowed"),
    [
        (EMISSARY, "cathayan-longsword", True),
        (f"{MONKS}:soldier", "cathayan-longsword", False),
        (f"{MONKS}:officer", "light-armour", False),
        (f"{MONKS}:officer", "cathayan-silk-cloak", False),
        (DRAGON_MONK, "toughened-leathers", False),
        (DRAGON_MONK, "dark-venom", False),
        (f"{CARAVAN}:sell-sword", "caravan-pike", True),
        (f"{CARAVAN}:marksman", "caravan-pike", False),
        (GAOLER, "steel-whip", True),
        (SORCERER, "man-catcher", False),
        (GAOLER, "mechanical-suit", False),
        (f"{BLACK}:bull-centaur", "pistol", False),
        (f"{SONS}:bull-centaur", "pistol", True),
        (f"{COURT}:danseuse", "light-armour", False),
        (f"{COURT}:cultist", "hedonist-whip", False),
        (f"{COURT}:devout", "slaaneshi-man-catcher", False),
        (ARISTOCRAT, "sun-king-mask", True),
        (f"{CAVALCADE}:cavalcade-companion", "quilted-silk-armour", False),
        (f"{CAVALCADE}:scholar-wizard", "plague-doctor-mask", True),
        (f"{CAVALCADE}:cursed-piper", "double-handed-weapon", False),
        (f"{REAVERS}:saurus-slayer", "skull-mask", True),
        (CONQUEROR, "skull-mask", False),
        (GUIDE, "luck-gnoblar", False),
        (f"{OGRES}:ogre-youngblood", "cathayan-longsword", False),
    ],
)
def test_who_may_carry_what(unit, item, allowed):
    assert carrying.may_use(sheet(unit), RULES.items[item]) == allowed


@pytest.mark.parametrize(
    ("unit", "item", "at_founding", "later"),
    [
        (SORCERER, "mechanical-suit", 175, 225),
        (SORCERER, "engine-of-chaos", 125, 195),
        (f"{SONS}:chaos-dwarf-champion", "blackshard-axe", 30, 60),
        (f"{CARAVAN}:knight-vanguard", "warhorse", 40, 80),
        (EMISSARY, "horse", 30, 40),
    ],
)
def test_some_gear_is_cheaper_for_a_new_team(unit, item, at_founding, later):
    his = sheet(unit)
    prices = [trading.offers_for_team(RULES, his.warband, [his], has_fought=each)[item].price for each in (False, True)]
    assert prices == [at_founding, later]


def test_black_dwarfs_can_look_for_obsidian():
    offers = trading.offers_for_team(RULES, RULES.warbands[BLACK], [sheet(GAOLER)], has_fought=True)
    assert offers["obsidian-axe"].price_text == "20 gc, rare 12"


def test_a_mechanical_suit_does_not_stop_spells():
    assert not magic.stops_his_spells(sheet(SORCERER), RULES.items["mechanical-suit"])


def test_a_merchant_must_have_his_wagon():
    assert recruit(MERCHANT).problems == ["Udo must take at least one of the Wagons."]


@pytest.mark.parametrize(
    ("unit", "gifts", "cost"),
    [
        (MERCHANT, ("trade-wagon",), 50 + 180),
        (f"{CAVALCADE}:fighting-ape", ("cymbals",), 95 + 15),
        (f"{COURT}:devout", ("court-tentacle",), 65 + 35),
        (CONQUEROR, (), 150),
    ],
)
def test_what_a_recruit_costs(unit, gifts, cost):
    assert recruit(unit, gifts=gifts).cost == cost


@pytest.mark.parametrize(
    ("unit", "gear"),
    [
        (CONQUEROR, "bec de corbin, masterwork heavy armour, helmet, dagger"),
        (f"{REAVERS}:jungle-shadow", "dagger ×2, javelins, light armour"),
        (f"{REAVERS}:shadow-wizard", "dagger ×2, javelins"),
        (f"{COURT}:wretch", ""),
        (CAPTAIN, ""),
    ],
)
def test_what_a_recruit_comes_with(unit, gear):
    assert recruit(unit).gear_text == gear


@pytest.mark.parametrize(
    ("warband", "units", "legal"),
    [
        (OGRES, ["sabretusk"], False),
        (OGRES, ["ogre-guide", "sabretusk", "sabretusk"], True),
        (REAVERS, ["estalian-warhound"], False),
        (REAVERS, ["barbary-monkey"], False),
        (REAVERS, ["reaver-beastmaster", "estalian-warhound", "barbary-monkey"], True),
    ],
)
def test_who_can_be_hired_beside_whom(warband, units, legal):
    sheets = [sheet(f"{warband}:{unit}") for unit in units]
    assert (roster_limits.roster_problems(RULES, RULES.warbands[warband], sheets) == []) == legal


@pytest.mark.parametrize(
    ("warband", "sword", "hires"),
    [
        (MONKS, "ogre-bodyguard", False),
        (CARAVAN, "freelancer", True),
        (BLACK, "warlock", True),
        (BLACK, "hired-halfling", False),
        (SONS, "elf-ranger", False),
        (COURT, "hired-halfling", False),
        (CAVALCADE, "warlock", False),
        (REAVERS, "hired-slayer", True),
        (REAVERS, "warlock", False),
        (OGRES, "hired-halfling", True),
        (OGRES, "hired-pit-fighter", False),
    ],
)
def test_who_hires_whom(warband, sword, hires):
    assert RULES.warbands[warband].may_hire(RULES.hired_swords[sword]) == hires


@pytest.mark.parametrize(
    ("unit", "first_advances"),
    [
        (f"{MONKS}:raging-peasant", []),
        (f"{CAVALCADE}:captured-thrall", []),
        (f"{OGRES}:sabretusk", []),
        (f"{OGRES}:half-grown", [4, 10]),
        (f"{OGRES}:ogre-youngblood", [4, 8]),
    ],
)
def test_who_learns_slowly_or_never(unit, first_advances):
    assert sheet(unit).advance_thresholds[:2] == first_advances


@pytest.mark.parametrize(
    "unit", [f"{CARAVAN}:blackguard", f"{BLACK}:informer", HOBGOBLIN, f"{COURT}:wretch", f"{REAVERS}:prospect"]
)
def test_who_rolls_again_instead_of_becoming_a_hero(unit):
    question = asks(advances.group_advance(sheet(unit), {"udo": "Udo"}, heroes=1), [5, 5])
    assert question.prompt.endswith("becomes a hero. Roll again.")


@pytest.mark.parametrize(
    ("unit", "leads"),
    [(f"{CARAVAN}:knight-vanguard", False), (f"{CARAVAN}:magician", False), (APPRENTICE, True), (GUIDE, False)],
)
def test_who_can_take_over(unit, leads):
    assert succession.may_lead(sheet(unit)) == leads


@pytest.mark.parametrize(
    ("his", "skill", "can"),
    [
        (sheet(EMISSARY), "warmonger", True),
        (sheet(EMISSARY), "energy-focus", False),
        (sheet(DRAGON_MONK), "warmonger", False),
        (sheet(APPRENTICE), "wholesale", False),
        (sheet(APPRENTICE, LEADS), "wholesale", True),
        (sheet(SORCERER), "tyrant", True),
        (sheet(GAOLER), "tyrant", False),
        (sheet(GAOLER), "unlimited-hatred", False),
        (sheet(f"{SONS}:apprentice-sorcerer"), "tyrant", False),
        (sheet(GUIDE), "maneater", False),
    ],
)
def test_who_can_learn_what(his, skill, can):
    assert (RULES.skills[skill] in advances.learnable_skills(his)) == can


@pytest.mark.parametrize(
    ("unit", "rating"),
    [(f"{SONS}:bull-centaur", 20), (f"{CAVALCADE}:great-bear", 20), (CAPTAIN, 20), (f"{OGRES}:half-grown", 5)],
)
def test_only_the_large_are_rated_twenty(unit, rating):
    assert base_rating(RULES, sheet(unit).unit) == rating


@pytest.mark.parametrize(("die", "lost"), [(3, True), (4, False)])
def test_a_hobgoblin_is_lost_on_a_three(die, lost):
    effects = outcome(roll_serious_injury(sheet(HOBGOBLIN), CasualtyCause(())), die)
    assert any(effect.kind == EffectKind.GONE for effect in effects) == lost


def test_an_extra_tough_chaos_dwarf_can_roll_his_injury_again():
    his = sheet(GAOLER, Effect(EffectKind.SKILL, slug="chaos-dwarf-extra-tough"))
    assert asks(roll_serious_injury(his, CasualtyCause(())), [1, 1]).prompt == "Extra Tough: does Udo roll again?"


@pytest.mark.parametrize(
    ("brief", "label", "figure"),
    [
        (attack(man(unit=MONK), foe(), grip="Open hands"), "Attacks", "2"),
        (attack(man(unit=MONK), foe(), grip="Open hands"), "To wound", "4+"),
        (attack(man("quarter-staff", unit=MONK), foe()), "Attacks", "2"),
        (attack(man("quarter-staff"), foe()), "Attacks", "1"),
        (attack(man("chain-sticks"), foe(), "charging"), "Attacks", "3"),
        (attack(man("chain-sticks"), foe()), "Attacks", "2"),
        (
            attack(man(unit=DRAGON_MONK, skills=["energy-focus"]), foe(), grip="Open hands", ticked=["energy-focus"]),
            "To wound",
            "3+",
        ),
        (attack(man("dragon-sword"), foe()), "To wound", "3+"),
        (attack(man("cathayan-longsword"), foe()), "To hit", "3+"),
        (attack(man("obsidian-sword"), foe()), "To wound", "3+"),
        (attack(man("blackshard-axe"), foe()), "To wound", "3+"),
        (attack(man("hobgoblin-daggers"), foe()), "Attacks", "2"),
        (attack(man("sword", unit=f"{COURT}:devout"), foe()), "Attacks", "1"),
        (attack(man("sword", unit=f"{COURT}:devout"), foe(), ticked=["fluctuating-form"]), "Attacks", "2"),
        (attack(man("sword"), foe(unit=f"{COURT}:whipmaster"), ticked=["agony-and-ecstasy"]), "To wound", "6"),
        (attack(man("sword", A=2), foe("boar-spear"), "charging"), "Attacks", "1"),
        (attack(man("sword", skills=["noblesse-oblige"]), foe(stance=DOWN)), "Attacks", "2"),
        (attack(man(unit=f"{CAVALCADE}:wild-beast"), foe(), "charging"), "Attacks", "3"),
        (attack(man("lizardman-sword"), foe()), "To wound", "3+"),
        (attack(man("sword", "hunting-hawk"), foe(), grip="Hawk"), "To wound", "3+"),
        (attack(man("sword", "sword-gnoblar"), foe()), "Attacks", "2"),
        (attack(man("axe", unit=f"{OGRES}:ogre-bull"), foe(), "charging", grip="Bull Charge"), "To hit", "3+"),
        (attack(man("morning-star", "axe", skills=["master-of-arms"]), foe()), "Attacks", "2"),
    ],
)
def test_a_rule_gives_its_printed_score(brief, label, figure):
    assert figures(brief)[label] == figure


# Against T5 a 6 wounds, so there is no critical: a plain attack wounds 1 time in 12.
@pytest.mark.parametrize(
    ("brief", "wound", "out"),
    [
        (attack(man("sword"), foe(unit=f"{MONKS}:raging-peasant", WS=3, T=5)), F(1, 12), F(1, 12)),
        (attack(man("sword"), foe(unit=CONQUEROR, T=5, W=1)), F(1, 12), 0),
        (attack(man("slaaneshi-man-catcher", S=2), foe(T=5)), F(1, 12), 0),
        (attack(man("sword"), foe("masterwork-armour", T=5)), F(1, 24), F(1, 72)),
        (attack(man("sword"), foe("light-armour", "quilted-silk-armour", T=5)), F(1, 18), F(1, 54)),
        (attack(man("sword"), foe(unit=f"{REAVERS}:barbary-monkey", T=5)), F(1, 18), F(1, 54)),
        (attack(man("sword"), foe(unit=f"{COURT}:danseuse", T=5), ticked=["strange-allure"]), F(1, 24), F(1, 72)),
        (attack(man("cavalcade-misericordia"), foe("heavy-armour", T=5, stance=DOWN)), F(1, 6), F(1, 6)),
        (attack(man("reaver-misericordia"), foe(T=5, stance=DOWN)), F(11, 36) * F(5, 6), F(11, 36) * F(5, 6)),
    ],
)
def test_a_rule_gives_the_chances_that_follow_from_it(brief, wound, out):
    assert brief.chances() == {"A wound": wound, "Out of action": out}


@pytest.mark.parametrize(
    ("weapon", "initiative"), [("quarter-staff", 4), ("cathayan-longsword", 4), ("blackshard-sword", 2)]
)
def test_a_weapon_changes_his_initiative(weapon, initiative):
    udo = man(weapon)
    assert order_of_blows([EngagedFighter(udo, udo.items_in_hand())])[0][0].initiative == initiative
