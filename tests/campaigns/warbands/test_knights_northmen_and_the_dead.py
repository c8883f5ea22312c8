"""The special rules of the two Bretonnian lists, the Norse, the Marauders, the Tomb Guardians, the Restless Dead and
the Night Goblins."""

import pytest

from campaigns.rules import (
    advances,
    carrying,
    magic,
    rare_items,
    roster_limits,
    succession,
    trading,
    upkeep,
)
from campaigns.rules.career import base_rating
from campaigns.rules.combat.hits.wounding import blow_scores, fall_hit, weapon_hit
from campaigns.rules.combat.melee.attack import available_parries
from campaigns.rules.combat.melee.strike_order import EngagedFighter, order_of_blows
from campaigns.rules.combat.modifiers import NO_MODIFIERS
from campaigns.rules.combat.rolls import Reroll
from campaigns.rules.combat.vocabulary.combat_book import EntryRules
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules import scripts
from tests.campaigns.rules.combatants import attack_on, foe, man
from tests.campaigns.rules.scripts import RULES, sheet
from tests.campaigns.warbands.lists import skill

KNIGHTS, CHAPEL, NORSE = "bretonnian-knights", "bretonnian-chapel-guard", "norse-explorers"
REAVERS, KURGAN, HUNG = (f"marauders-of-chaos-{tribe}" for tribe in ("norse", "kurgan", "hung"))
TOMB, RESTLESS, GOBLINS = "tomb-guardians", "restless-dead", "night-goblins"


def roster_problems(warband, **counts):
    ours = RULES.warbands[warband]
    units = [ours.leader.slug, *(unit.replace("_", "-") for unit, count in counts.items() for _ in range(count))]
    return roster_limits.roster_problems(RULES, ours, [sheet(f"{warband}:{unit}") for unit in units])


def learnable(unit, *effects):
    return {each.slug for each in advances.learnable_skills(sheet(unit, *effects))}


@pytest.mark.parametrize(
    ("warband", "others", "unit", "most"),
    [
        (KNIGHTS, {}, "squire", 1),
        (KNIGHTS, {"knight_errant": 2}, "squire", 3),
        (KNIGHTS, {}, "man_at_arms", 8),
        (CHAPEL, {}, "knight_errant", 3),
        (CHAPEL, {}, "bowman", 7),
        (NORSE, {}, "wolf", 0),
        (NORSE, {"wulfen": 1}, "wolf", 5),
        (REAVERS, {}, "warhound_of_chaos", 5),
        (KURGAN, {}, "warhound_of_chaos", 14),
        (HUNG, {}, "marauder", 11),
        (REAVERS, {"seer_of_tchar": 1}, "gor", 0),
        (REAVERS, {"seer_undivided": 1}, "gor", 3),
        (TOMB, {}, "tomb_guard", 2),
        (RESTLESS, {}, "scarecrow", 1),
        (RESTLESS, {"necromancer": 1}, "scarecrow", 2),
        (GOBLINS, {"night_goblin": 2, "boss": 2}, "cave_squig", 2),
        (GOBLINS, {}, "snotling", 5),
    ],
)
def test_the_most_of_a_unit_that_a_team_can_have(warband, others, unit, most):
    assert roster_problems(warband, **others, **{unit: most}) == []
    assert roster_problems(warband, **others, **{unit: most + 1}) != []


@pytest.mark.parametrize(
    ("unit", "item", "price"),
    [
        (f"{KNIGHTS}:knight-errant", "lance", 20),
        (f"{KNIGHTS}:knight-errant", "bretonnian-barding", 30),
        (f"{CHAPEL}:knight-errant", "lance", 20),
        (f"{CHAPEL}:questing-knight", "lance", None),
        (f"{CHAPEL}:knight-errant", "helmet", None),
        (f"{CHAPEL}:battle-pilgrim", "holy-relic", 25),
        (f"{CHAPEL}:squire", "holy-relic", None),
        (f"{CHAPEL}:damsel", "light-armour", None),
        (f"{NORSE}:hunter", "javelins", 5),
        (f"{NORSE}:berserker", "shield", None),
        (f"{KURGAN}:marauder", "bow", 10),
        (f"{REAVERS}:marauder", "bow", None),
        (f"{HUNG}:champion", "warhorse", 40),
        (f"{TOMB}:tomb-lord", "nehekharan-javelins", 10),
        (f"{TOMB}:tomb-guard", "nehekharan-javelins", None),
        (f"{TOMB}:liche-priest", "serpent-staff", 30),
        (f"{TOMB}:acolyte", "serpent-staff", None),
        (f"{RESTLESS}:liche", "heavy-armour", 50),
        (f"{RESTLESS}:liche", "dagger", None),
        (f"{GOBLINS}:fanatic", "mad-cap-mushrooms", 25),
    ],
)
def test_list_prices_and_exceptions(unit, item, price):
    assert trading.prices_on_his_lists(sheet(unit)).get(item) == price


@pytest.mark.parametrize(
    ("unit", "item", "allowed"),
    [
        (f"{CHAPEL}:knight-errant", "net", False),
        (f"{CHAPEL}:knight-errant", "dark-venom", False),
        (f"{CHAPEL}:questing-knight", "crimson-shade", False),
        (f"{CHAPEL}:questing-knight", "blessed-water", True),
        (f"{NORSE}:wulfen", "toughened-leathers", False),
        (f"{NORSE}:jarl", "wolfcloak", True),
        (f"{REAVERS}:condemned", "lucky-charm", False),
        (f"{TOMB}:acolyte", "garlic", False),
        (f"{RESTLESS}:liche", "net", False),
        (f"{RESTLESS}:liche", "misericordia", True),
    ],
)
def test_who_may_carry_what(unit, item, allowed):
    assert carrying.may_use(sheet(unit), RULES.items[item]) == allowed


@pytest.mark.parametrize(
    ("unit", "learns"),
    [
        (f"{NORSE}:wolf", False),
        (f"{REAVERS}:spawn-of-chaos", False),
        (f"{TOMB}:skeleton-warrior", False),
        (f"{TOMB}:tomb-guard", True),
        (f"{RESTLESS}:skeleton", False),
        (f"{RESTLESS}:wight", True),
        (f"{GOBLINS}:fanatic", False),
    ],
)
def test_who_gains_advances(unit, learns):
    assert bool(sheet(unit, xp=2).advances_due) == learns


def after_rolling_for_a_hero(unit, *replies):
    """The next question, once a lone henchman has rolled The Lad's Got Talent."""
    return scripts.asks(advances.group_advance(sheet(unit), {"udo": "Udo"}, heroes=1), (6, 6), *replies)


@pytest.mark.parametrize("unit", [f"{CHAPEL}:battle-pilgrim", f"{CHAPEL}:bowman", f"{REAVERS}:gor"])
def test_some_never_become_heroes(unit):
    assert "becomes a hero. Roll again" in after_rolling_for_a_hero(unit).prompt


@pytest.mark.parametrize(
    ("unit", "lists"),
    [
        (f"{KNIGHTS}:man-at-arms", {"combat", "strength", "speed"}),
        (f"{CHAPEL}:squire", {"combat", "academic", "strength", "speed"}),
    ],
)
def test_a_promoted_commoner_learns_no_knights_skills(unit, lists):
    question = after_rolling_for_a_hero(unit, *["keep"] * (unit == f"{CHAPEL}:squire"))
    assert {slug for pair in scripts.offered(question) for slug in pair.split()} == lists


def test_a_chapel_knight_is_renowned_for_one_virtue():
    def virtues(*effects):
        return [slug for slug in learnable(f"{CHAPEL}:knight-errant", *effects) if slug.startswith("renowned-")]

    assert len(virtues()) == 5
    assert [virtues(skill(slug)) for slug in virtues()] == [[]] * 5


@pytest.mark.parametrize(
    ("slug", "his", "not_his"),
    [
        ("questing-vow", f"{CHAPEL}:questing-knight", f"{CHAPEL}:knight-errant"),
        ("norse-battle-tongue", f"{NORSE}:jarl", f"{NORSE}:berserker"),
        ("heart-of-the-warrior", f"{HUNG}:marauder-chieftain", f"{HUNG}:champion"),
        ("mighty-blow", f"{HUNG}:bloodfather", f"{HUNG}:seer-of-tchar"),
        ("drive-chariot", f"{TOMB}:acolyte", f"{RESTLESS}:necromancer"),
        ("night-goblin-sneaky-git", f"{GOBLINS}:big-boss", f"{GOBLINS}:boss"),
    ],
)
def test_skills_for_some_alone(slug, his, not_his):
    assert slug in learnable(his) - learnable(not_his)


def test_a_wulfen_never_leads():
    assert not succession.may_lead(sheet(f"{NORSE}:wulfen"))


@pytest.mark.parametrize(
    ("unit", "spells"), [(f"{RESTLESS}:liche", 2), (f"{HUNG}:seer-of-tchar", 2), (f"{HUNG}:bloodfather", 0)]
)
def test_first_spells(unit, spells):
    assert magic.count_first_spells_due(sheet(unit)) == spells


@pytest.mark.parametrize(("unit", "stopped"), [("liche", False), ("necromancer", True)])
def test_only_the_liche_casts_in_armour(unit, stopped):
    assert magic.stops_his_spells(sheet(f"{RESTLESS}:{unit}"), RULES.items["heavy-armour"]) == stopped


@pytest.mark.parametrize(("warband", "score"), [(REAVERS, 8), (HUNG, 9)])
def test_the_norse_tribe_finds_a_barbed_whip_more_easily(warband, score):
    assert (
        rare_items.score_to_find(sheet(f"{warband}:champion"), trading.price_list_offer(RULES.items["barbed-whip"]))
        == score
    )


@pytest.mark.parametrize(
    ("warband", "sword", "works"),
    [
        (KURGAN, "ogre-bodyguard", True),
        (KURGAN, "hired-halfling", False),
        (TOMB, "hired-pit-fighter", False),
        (RESTLESS, "bone-goliath", True),
        (TOMB, "bone-goliath", False),
    ],
)
def test_who_works_for_whom(warband, sword, works):
    assert RULES.warbands[warband].may_hire(RULES.hired_swords[sword]) == works


@pytest.mark.parametrize(
    ("unit", "rating"), [(f"{HUNG}:spawn-of-chaos", 20), (f"{GOBLINS}:troll", 20), (f"{RESTLESS}:bone-goliath", 50)]
)
def test_the_rating_of_a_large_creature(unit, rating):
    assert base_rating(RULES, sheet(unit).unit) == rating


def test_a_troll_costs_its_keep():
    assert upkeep.upkeep_due(sheet(f"{GOBLINS}:troll").unit, []) == 15


# Unless a case says otherwise, each side has WS3 S3 T3 A1: it hits and wounds on 4+, and has no save.
@pytest.mark.parametrize(
    ("attacker", "defender", "score", "expected"),
    [
        (man("broadsword"), foe(), "wound", 3),
        (man("shortsword"), foe(), "save", 6),
        (man("club"), foe("kite-shield"), "save", 5),
        (man("club"), foe("kite-shield", "heavy-armour"), "save", 3),
        (man("axe", S=6), foe("heavy-armour", skills=["untiring"]), "save", 5),
        (man("axe", S=6), foe("light-armour", "shield", skills=["untiring"]), "save", 5),
        (man("axe", S=6), foe("light-armour", skills=["untiring"]), "save", 6),
        (man("club", skills=["virtue-of-valour"]), foe(S=4), "hit_reroll", Reroll.FAILURE),
        (man("club", skills=["virtue-of-valour"]), foe(), "hit_reroll", Reroll.NOTHING),
        (man("club", skills=["norse-crushing-blow"]), foe("sword"), "parryable", False),
        # S4 and the axe make S6, which takes 3 off the save, and its edge 1 more: a 2+ becomes a 6.
        (man("great-axe", S=4), foe("gromril-armour", "kite-shield"), "save", 6),
        (man(unit=f"{TOMB}:tomb-scorpion"), foe(), "lotus", True),
        (man(unit=f"{TOMB}:tomb-scorpion"), foe(unit=f"{TOMB}:acolyte"), "lotus", False),
        (man("club", unit=f"{RESTLESS}:grave-guard"), foe(unit=f"{TOMB}:acolyte"), "lotus", True),
        (man("club", unit=f"{RESTLESS}:wight"), foe(), "lotus", False),
        (man(unit=f"{RESTLESS}:liche"), foe(), "wound", 5),
        (man(unit=f"{RESTLESS}:liche"), foe(), "save", 7),
        (man("club"), foe(unit=f"{RESTLESS}:scarecrow"), "wound", 4),
        (man("poison-daggers"), foe(), "lotus", True),
        (man(unit=f"{GOBLINS}:snotling"), foe(), "save", 6),
        (man("axe"), foe(unit=f"{GOBLINS}:snotling"), "stunned_on", 2),
        (man("axe"), foe(unit=f"{GOBLINS}:snotling"), "out_on", 4),
    ],
)
def test_the_scores_of_a_blow(attacker, defender, score, expected):
    assert getattr(attack_on(attacker, defender).blows[0], score) == expected


@pytest.mark.parametrize(
    ("attacker", "defender", "moment", "rerolls"),
    [
        (man("club", unit=f"{CHAPEL}:battle-pilgrim"), foe(), "opening", True),
        (man("club", "holy-relic", unit=f"{CHAPEL}:battle-pilgrim"), foe(), "opening", False),
        (man("axe", skills=["berserk-charge"]), foe(), "charging", True),
        (man("sword", skills=["berserk-charge"]), foe(), "charging", False),
        (man("club", unit=f"{GOBLINS}:boss"), foe(unit="dwarf-treasure-hunters:clansman"), "opening", True),
        (man("club", unit=f"{GOBLINS}:fanatic"), foe(unit="dwarf-treasure-hunters:clansman"), "opening", False),
    ],
)
def test_who_rerolls_his_misses(attacker, defender, moment, rerolls):
    assert (attack_on(attacker, defender, moment).blows[0].hit_reroll == Reroll.FAILURE) == rerolls


@pytest.mark.parametrize(
    ("attacker", "attacks"),
    [
        (man("axe", "kite-shield", skills=["shield-bash"]), 2),
        (man("double-handed-weapon", "shield", skills=["shield-bash"]), 1),
        (man("club", "holy-relic", unit=f"{CHAPEL}:battle-pilgrim"), 2),
        (man("axe", unit=f"{NORSE}:berserker"), 2),
        (man("poison-daggers", unit=f"{GOBLINS}:fanatic"), 3),
        (man("bone-fists", unit=f"{RESTLESS}:bone-goliath"), 3),
    ],
)
def test_the_number_of_attacks(attacker, attacks):
    assert len(attack_on(attacker, foe()).attacks) == attacks


def test_a_serpent_staff_bites_at_ws_4_and_s_4():
    (bite,) = attack_on(man("serpent-staff", unit=f"{TOMB}:liche-priest"), foe(), grip="Serpent's bite").blows
    assert (bite.hit, bite.wound) == (3, 3)


def test_a_wraith_touch_wounds_only_the_living_outright():
    liche = man(unit=f"{RESTLESS}:liche", skills=["wraith-touch"])
    assert attack_on(liche, foe(T=6), grip="Wraith Touch").blows[0].wound == 1
    with pytest.raises(Refusal, match="cannot use Wraith Touch"):
        attack_on(liche, foe(unit="undead:zombie"), grip="Wraith Touch").check()


@pytest.mark.parametrize(("skills", "parries"), [([], 1), (["shield-master"], 2)])
def test_a_shield_master_parries_with_his_shield(skills, parries):
    him = man("sword", "shield", skills=skills)
    assert len(available_parries(him, him.items_in_hand())) == parries


def test_a_fanatic_strikes_first_with_a_double_handed_weapon():
    fanatic, elf = man("double-handed-weapon", unit=f"{GOBLINS}:fanatic"), foe("sword", I=9)
    order = order_of_blows([EngagedFighter(each, each.items_in_hand()) for each in (elf, fanatic)])
    assert [turn.name for (turn,) in order] == ["Udo", "Foe"]


@pytest.mark.parametrize(
    ("target", "score", "expected"),
    [
        (foe(unit=f"{RESTLESS}:scarecrow"), "wound", 6),
        (foe(unit=f"{GOBLINS}:snotling"), "dodge", 6),
        (foe(unit=f"{KNIGHTS}:knight-errant").with_ticks(["ladys-blessing"]), "dodge", 4),
    ],
)
def test_the_scores_of_a_throw(target, score, expected):
    thrower = man("throwing-axes")
    assert getattr(blow_scores(weapon_hit(thrower, target, thrower.items, [], "throw")), score) == expected


@pytest.mark.parametrize(("weapon", "inches"), [("throwing-knives", 12), ("net", 8)])
def test_ded_shooty_adds_nothing_to_a_net(weapon, inches):
    goblin = man(weapon, skills=["ded-shooty"])
    rules = weapon_hit(goblin, foe(), goblin.items, [], "throw").attack
    assert rules.modified_figure(goblin.items[0].weapon.range, "range") == inches


@pytest.mark.parametrize(("pit", "wounds"), [("fire", 2), ("plain", 1)])
def test_fire_wounds_a_tomb_lord_twice(pit, wounds):
    rules = EntryRules.of(RULES.combat.falls[pit]).applied
    assert blow_scores(fall_hit("The fall", rules, 4, man(unit=f"{TOMB}:tomb-lord"), NO_MODIFIERS)).wounds == wounds
