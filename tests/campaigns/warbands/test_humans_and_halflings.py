"""The special rules of the grade 1b lists from the Empire, the Moot, Tilea and Araby."""

import pytest

from campaigns.rules import advances, carrying, roster_limits, trading, used_up_gear
from campaigns.rules.career import Effect, EffectKind, Fate, matches_to_miss
from campaigns.rules.combat.climbs_and_falls import InitiativeTest
from campaigns.rules.combat.melee.attack import available_parries
from campaigns.rules.combat.modifiers import NO_MODIFIERS
from campaigns.rules.combat.psychology.leadership import LeadershipTest
from campaigns.rules.exploration.exploration_dice import ExploringParty
from campaigns.rules.fight_events import Stance
from campaigns.rules.fight_sides import FightSide
from tests.campaigns.rules.combatants import attack, attack_on, feat, figures, foe, man, throw
from tests.campaigns.rules.scripts import RULES, outcome, sheet
from tests.campaigns.warbands.lists import skill

ARABS, NULN, BANDITS, HUNTERS = "arabian-tomb-raiders", "gunnery-school-of-nuln", "hochland-bandits", "horned-hunters"
RIDERS, MOOT, OUTLAWS = "imperial-outriders", "mootlanders", "outlaws-of-stirwood-forest"
PROMOTED, EXPERT = Effect(EffectKind.PROMOTED), skill("weapons-expert")
CREW, CHEF, HALFLING = "pirates:crew", f"{MOOT}:master-chef", f"{MOOT}:halfling-warrior"
ZOMBIE, SKAVEN = "undead:zombie", "skaven-eshin:verminkin"


@pytest.mark.parametrize(
    ("unit", "effects", "item", "allowed"),
    [
        (f"{NULN}:senior-student", [EXPERT], "crossbow", False),
        (f"{NULN}:senior-student", [EXPERT], "throwing-knives", False),
        (f"{NULN}:senior-student", [EXPERT], "blunderbuss", True),
        (f"{NULN}:instructor", [], "hand-held-mortar", True),
        (f"{NULN}:instructor", [], "heavy-armour", True),
        (f"{BANDITS}:duelist", [], "flail", True),
        (f"{BANDITS}:duelist", [], "crossbow", True),
        (f"{BANDITS}:footpad", [], "flail", False),
        (f"{HUNTERS}:initiate", [], "light-armour", False),
        (f"{HUNTERS}:zealot", [], "toughened-leathers", False),
        (f"{HUNTERS}:drunken-gang", [], "toughened-leathers", True),
        (f"{RIDERS}:hussar", [], "warhorse", True),
        (f"{RIDERS}:chasseur", [], "warhorse", False),
        (f"{RIDERS}:chasseur", [], "handgun", True),
        (f"{RIDERS}:knight", [], "handgun", False),
        (f"{RIDERS}:groom", [], "throwing-knives", True),
        (f"{RIDERS}:hussar", [], "throwing-knives", False),
        (f"{MOOT}:moot-elder", [], "pistol", True),
        (f"{MOOT}:halfling-thief", [], "pistol", False),
        (CHEF, [], "sword", False),
        (f"{OUTLAWS}:champion", [EXPERT], "crossbow", False),
        (f"{OUTLAWS}:champion", [EXPERT], "elf-bow", True),
        (f"{OUTLAWS}:outlaw", [], "light-armour", False),
        (f"{OUTLAWS}:outlaw", [PROMOTED], "light-armour", True),
        (f"{OUTLAWS}:marksman", [], "light-armour", True),
        (f"{OUTLAWS}:marksman", [], "forest-cloak", False),
        (CREW, [], "cat-o-nine-tails", False),
        (CREW, [], "peg-leg", True),
        ("pirates:cabin-boy", [], "cat-o-nine-tails", True),
        ("pirates:cabin-boy", [], "parrot", False),
        ("pirates:ships-mate", [], "parrot", True),
    ],
)
def test_who_may_carry_what(unit, effects, item, allowed):
    assert carrying.may_use(sheet(unit, *effects), RULES.items[item]) is allowed


@pytest.mark.parametrize(
    ("unit", "item", "price"),
    [
        (f"{ARABS}:sheikh", "light-armour", 50),
        (f"{NULN}:marksman", "hochland-long-rifle", 100),
        (f"{NULN}:pistolier", "pistol-brace", 20),
        (f"{BANDITS}:duelist", "pistol", 20),
        (f"{BANDITS}:duelist", "buckler", 10),
        (f"{HUNTERS}:zealot", "spear", 5),
        (f"{RIDERS}:knight", "warhorse", 40),
        (f"{OUTLAWS}:marksman", "hunting-arrows", 30),
        ("tileans-remas:marksman", "duelling-pistol", 25),
    ],
)
def test_a_list_has_prices_of_its_own(unit, item, price):
    assert trading.prices_on_his_lists(sheet(unit))[item] == price


@pytest.mark.parametrize(
    ("unit", "item", "rarity"),
    [
        (f"{NULN}:instructor", "handgun", 6),
        (f"{NULN}:instructor", "hand-held-mortar", 10),
        (f"{NULN}:instructor", "superior-blackpowder", 11),
        ("pirates:gunner", "handgun", 8),
        ("tileans-remas:captain", "rapier", 5),
    ],
)
def test_how_rare_an_item_is_for_a_list(unit, item, rarity):
    buyer = sheet(unit)
    assert trading.offers_for_team(RULES, buyer.warband, [buyer], has_fought=True)[item].rarity == rarity


@pytest.mark.parametrize(
    ("unit", "most"),
    [
        (f"{ARABS}:champion", 2),
        (f"{ARABS}:bedouin", 2),
        (f"{ARABS}:slave", 5),
        (f"{NULN}:pistolier", 5),
        (f"{BANDITS}:blackheart", 2),
        (f"{BANDITS}:looter", 4),
        (f"{HUNTERS}:initiate", 3),
        (f"{RIDERS}:groom", 2),
        (f"{MOOT}:halfling-thief", 3),
        (f"{OUTLAWS}:marksman", 7),
        ("pirates:boatswain", 5),
        ("tileans-trantio:duellist", 5),
    ],
)
def test_a_unit_has_its_limit(unit, most):
    one = sheet(unit)
    assert [bool(roster_limits.unit_problems(RULES, [one] * count, one.unit)) for count in (most, most + 1)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("crew", "is_too_many"), [(1, True), (2, False)])
def test_swabbies_never_outnumber_the_crew(crew, is_too_many):
    swabbie = sheet("pirates:swabbie")
    problems = roster_limits.unit_problems(RULES, [swabbie, swabbie, *[sheet(CREW)] * crew], swabbie.unit)
    assert ("The team can have 1 Swabbie for each Crew." in problems) is is_too_many


@pytest.mark.parametrize("unit", [f"{BANDITS}:gutterscum", f"{HUNTERS}:warhound", "pirates:swabbie"])
def test_some_never_advance(unit):
    assert sheet(unit, xp=14).advances_due == []


def test_a_slave_with_talent_is_put_to_death():
    advance = outcome(advances.group_advance(sheet(f"{ARABS}:slave"), {"1": "Udo"}, heroes=1), (5, 5))
    assert [effect.slug for effect in advance.promoted_effects] == [Fate.KILLED]


@pytest.mark.parametrize(("slug", "allowed"), [("sorcery", False), ("arcane-lore", False), ("haggle", True)])
def test_a_cleric_studies_no_sorcery(slug, allowed):
    assert (RULES.skills[slug] in advances.learnable_skills(sheet(f"{OUTLAWS}:stirwood-cleric"))) is allowed


@pytest.mark.parametrize(("die", "missed"), [(1, 1), (2, 0)])
def test_bad_hardtack_costs_a_match(die, missed):
    mate, hardtack = sheet("pirates:ships-mate"), RULES.items["hardtack-biscuits"]
    script = used_up_gear.use_up_item(mate, hardtack, at_hand=True, compulsory=False)
    assert matches_to_miss(outcome(script, "used", die)) == missed


@pytest.mark.parametrize(
    ("warband", "sword", "hires"),
    [
        (RIDERS, "freelancer", True),
        (RIDERS, "ogre-bodyguard", False),
        (BANDITS, "elf-ranger", True),
        ("pirates", "hired-slayer", True),
        (MOOT, "freelancer", False),
    ],
)
def test_who_works_for_whom(warband, sword, hires):
    assert RULES.warbands[warband].may_hire(RULES.hired_swords[sword]) is hires


@pytest.mark.parametrize(
    ("unit", "lists"),
    [
        ("ostermarkers-reikland:champion", "combat shooting strength"),
        ("ostermarkers-middenheim:youngblood", "combat strength speed"),
        ("ostermarkers-marienburg:champion", "combat shooting speed"),
        ("tileans-miragliano:youngblood", "shooting strength speed"),
        ("tileans-remas:champion", "combat academic strength"),
        ("tileans-trantio:youngblood", "combat shooting strength"),
    ],
)
def test_the_choice_at_founding_settles_the_skill_lists(unit, lists):
    assert list(sheet(unit).skill_lists) == lists.split()


def test_the_heroes_of_remas_have_one_more_leadership():
    units = ("captain", "champion", "youngblood", "warrior")
    assert [sheet(f"tileans-remas:{unit}").profile["Ld"] for unit in units] == [9, 8, 7, 7]


def chef_with_ladle(*armour):
    return attack(man("ladle", unit=CHEF), foe("axe", *armour))


@pytest.mark.parametrize(
    ("ruling", "label", "figure"),
    [
        (attack(man("katar"), foe("heavy-armour")), "Armour save", "6"),
        (attack(man("main-gauche"), foe()), "Armour save", "6"),
        (chef_with_ladle("gromril-armour"), "Armour save", "No"),
        (chef_with_ladle("shield"), "Armour save", "6"),
        (chef_with_ladle("shield", "light-armour"), "Armour save", "6"),
        (chef_with_ladle("shield", "heavy-armour"), "Armour save", "6"),
        (chef_with_ladle("shield", "gromril-armour"), "Armour save", "6"),
        (attack(man("boat-hook"), foe()), "To wound", "5+"),
        (attack(man("cat-o-nine-tails"), foe(), "charging"), "Attacks", "2"),
        (attack(man("cat-o-nine-tails"), foe("sword"), parry=True), "Can be parried", "No"),
        (attack(man("sword"), foe("hardtack-biscuits"), ticked=["hardtack-biscuits"]), "To wound", "5+"),
        (attack(man("tilean-pike", A=2), foe()), "Attacks", "1"),
        (throw(man("throwing-knives"), foe(unit=f"{MOOT}:halfling-thief"), 3), "To hit", "5+"),
        (throw(man("throwing-knives", unit="tileans-miragliano:marksman"), foe(), 3), "To hit", "3+"),
        (
            throw(man("throwing-knives", skills=["araby-hit-and-run"]).with_ticks(["araby-hit-and-run"]), foe(), 3),
            "To hit",
            "6",
        ),
    ],
)
def test_the_referees_scores(ruling, label, figure):
    assert figures(ruling)[label] == figure


@pytest.mark.parametrize(
    ("unit", "enemy", "hates"),
    [
        (f"{ARABS}:champion", ZOMBIE, True),
        (f"{ARABS}:champion", "undead:ghoul", False),
        (f"{ARABS}:nomad-warrior", ZOMBIE, False),
        (f"{HUNTERS}:initiate", f"{BANDITS}:thug", True),
        (f"{HUNTERS}:horned-hunter", f"{OUTLAWS}:outlaw", True),
        (f"{HUNTERS}:initiate", CREW, False),
        ("tileans-miragliano:warrior", SKAVEN, True),
        ("tileans-trantio:warrior", SKAVEN, False),
    ],
)
def test_who_hates_whom(unit, enemy, hates):
    blows = attack_on(man("sword", unit=unit), foe(unit=enemy), "charging")
    assert bool(blows.hatred_rules(blows.first_hit)) is hates


def test_a_mootlander_is_stunned_on_a_2():
    assert attack_on(man("sword"), foe(unit=HALFLING)).blows[0].stunned_on == 2


def test_a_cooking_pot_saves_a_stunning_on_a_5():
    assert attack_on(man("sword"), foe("cooking-pot-helmet")).first_hit.defence.save("stun") == 5


@pytest.mark.parametrize(("unit", "inspired"), [(HALFLING, True), ("reikland:warrior", False)])
def test_the_chef_inspires_halflings(unit, inspired):
    fighter = man("sword", unit=unit).with_team([man(unit=CHEF, name="Chef")])
    assert attack_on(fighter, foe(), ticked=["inspired-cooking"]).first_hit.attack.any("reroll", "hit") is inspired


def test_a_peg_leg_saves_on_a_6():
    assert attack_on(man("sword"), foe("peg-leg")).blows[0].wards == (("Peg leg", 6),)


def test_a_peg_leg_slows_him():
    assert man("peg-leg").stat("M") == 3


def test_sea_legs_halve_the_harm_of_a_pit():
    landsman, sailor = (feat("fall", "plain", 3, man(skills=skills)) for skills in ([], ["sea-legs"]))
    assert sailor.chances()["A wound"] == landsman.chances()["A wound"] / 2


@pytest.mark.parametrize(
    ("defender", "quality", "value"),
    [
        (man("rapier", unit=f"{BANDITS}:duelist"), "bonus", 1),
        (man("sword", skills=["cutlass-master"]).with_ticks(["cutlass-master"]), "bonus", 1),
        (man("sword", skills=["cutlass-master"]), "bonus", 0),
        (man("main-gauche"), "awkward", False),
        (man("sword", unit="tileans-remas:duellist"), "twice", True),
        (man("axe", unit="tileans-remas:duellist"), "awkward", False),
    ],
)
def test_parries(defender, quality, value):
    assert getattr(available_parries(defender, defender.items_in_hand())[0], quality) == value


@pytest.mark.parametrize(
    ("warrior", "kind", "rerolls"),
    [
        (man(unit="pirates:boatswain"), "up", True),
        (man(unit="pirates:boatswain"), "dive", True),
        (man(unit="pirates:boatswain").with_ticks(["expert-rigger"]), "over", True),
        (man(unit="pirates:boatswain"), "edge", False),
        (man(skills=["sea-legs"], stance=Stance.STUNNED), "edge", True),
        (man(skills=["sea-legs"]), "over", False),
        (man("blessed-stag-hide").with_ticks(["blessed-stag-hide"]), "over", True),
    ],
)
def test_who_rerolls_an_initiative_test(warrior, kind, rerolls):
    assert InitiativeTest.for_warrior(warrior, NO_MODIFIERS, kind).rerolls is rerolls


def leadership_test(slug, unit, ticked):
    team = [man(unit=unit), man("jolly-roger", unit="pirates:pirate-captain", skills=["booming-voice"], name="Captain")]
    return LeadershipTest(slug, team[0], FightSide("reds", "Reds", [each.state for each in team]), team, ticked)


@pytest.mark.parametrize(
    ("slug", "unit", "ticked", "rerolls"),
    [
        ("rout", "ostermarkers-reikland:mercenary-captain", [], True),
        ("all-alone", "ostermarkers-marienburg:swordsman", [], True),
        ("fear-charged", "ostermarkers-reikland:warrior", [], False),
        ("rout", "tileans-remas:captain", ["grudge-of-remas"], True),
        ("rout", "tileans-remas:captain", [], False),
        ("rally", CREW, ["booming-voice"], True),
    ],
)
def test_who_rerolls_a_leadership_test(slug, unit, ticked, rerolls):
    assert bool(leadership_test(slug, unit, ticked).reroll) is rerolls


@pytest.mark.parametrize(
    ("slug", "unit", "is_spared"),
    [
        ("fear-charged", f"{BANDITS}:blackheart", True),
        ("all-alone", f"{HUNTERS}:drunken-gang", True),
        ("all-alone", CREW, True),
        ("all-alone", "pirates:swabbie", False),
    ],
)
def test_who_is_spared_a_leadership_test(slug, unit, is_spared):
    assert bool(leadership_test(slug, unit, ["jolly-roger"]).free_pass) is is_spared


@pytest.mark.parametrize(
    ("warrior", "kind"),
    [(sheet(f"{BANDITS}:poacher"), "reroll"), (sheet(f"{HUNTERS}:initiate", skill("pathfinder")), "extra")],
)
def test_who_helps_to_explore(warrior, kind):
    party = ExploringParty(RULES, warrior.warband, {"1": warrior}, ["1"])
    assert len(party.abilities_of_kind(kind)) == 1
