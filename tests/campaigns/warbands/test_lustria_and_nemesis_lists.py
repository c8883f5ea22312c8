"""The special rules of the Amazons, Black Orcs, Dark Elves, Dwarf Rangers, Forest Goblins, Lizardmen, Shadow Warriors
and Clan Pestilens."""

import pytest

from campaigns.rules import advances, carrying, magic, roster_limits, succession, trading, upkeep
from campaigns.rules.career import Effect, EffectKind, base_rating
from tests.campaigns.rules.combatants import attack, figures, foe, man, throw
from tests.campaigns.rules.scripts import RULES, sheet

EAGLE, TOTEM = "amazons-lustria:eagle-warrior", "amazons-mordheim:totem-warrior"
BOSS, YOUNG_UN, NUTTA = "black-orcs:black-orc-boss", "black-orcs:young-un", "black-orcs:orc-nutta"
HIGH_BORN, CORSAIR, RUNESMITH = "dark-elves:high-born", "dark-elves:corsair", "dwarf-rangers:runesmith"
PRIEST, SKINK = "lizardmen:skink-priest", "lizardmen:skink-brave"
SAURUS, SAURUS_HERO = "lizardmen:saurus-brave", "lizardmen:saurus-totem-warrior"
MASTER, WEAVER = "shadow-warriors:shadow-master", "shadow-warriors:shadow-weaver"
CHIEFTAIN, PLAGUE_PRIEST = "forest-goblins:goblin-chieftain", "skaven-pestilens:plague-priest"
SHOOTER = Effect(EffectKind.SKILL, slug="weapons-expert")
PROMOTED = Effect(EffectKind.PROMOTED, slug="combat shooting")


@pytest.mark.parametrize(
    ("warband", "unit", "most", "beside"),
    [
        ("amazons-lustria", "jaguar-warrior", 3, []),
        ("amazons-mordheim", "amazon-scout", 3, []),
        ("black-orcs", "orc-nutta", 4, []),
        ("black-orcs", "orc-shoota", 2, ["orc-boy", "orc-boy", "orc-nutta"]),
        ("dark-elves", "cold-one-beasthound", 0, ["high-born"]),
        ("dark-elves", "cold-one-beasthound", 2, ["dark-elf-beastmaster"]),
        ("dwarf-rangers", "longbeard", 5, []),
        ("forest-goblins", "goblin-brave", 4, []),
        ("lizardmen", "saurus-brave", 1, ["skink-brave", "skink-priest"]),
        ("lizardmen", "saurus-brave", 4, ["skink-brave"] * 5),
        ("shadow-warriors", "shadow-walker", 3, []),
        ("skaven-pestilens", "plague-monk", 2, []),
    ],
)
def test_how_many_a_team_can_have(warband, unit, most, beside):
    def is_legal(count):
        sheets = [sheet(f"{warband}:{each}") for each in [unit] * count + beside]
        return not roster_limits.roster_problems(RULES, RULES.warbands[warband], sheets)

    assert (is_legal(most), is_legal(most + 1)) == (True, False)


@pytest.mark.parametrize(
    ("item", "can", "cannot"),
    [
        ("starsword", sheet(EAGLE), sheet("amazons-lustria:amazon-warrior")),
        ("conch-shell-horn", sheet("amazons-lustria:piranha-warrior"), sheet(EAGLE)),
        ("double-handed-weapon", sheet(NUTTA), sheet(YOUNG_UN)),
        ("crossbow", sheet("black-orcs:orc-shoota"), sheet("black-orcs:orc-boy")),
        ("light-armour", sheet("black-orcs:orc-boy"), sheet(NUTTA)),
        ("bow", sheet("black-orcs:orc-boy"), sheet(NUTTA)),
        ("repeater-crossbow", sheet(HIGH_BORN), sheet("dark-elves:fellblade")),
        ("handgun", sheet(MASTER, SHOOTER), sheet(HIGH_BORN, SHOOTER)),
        ("pistol-brace", sheet(MASTER, SHOOTER), sheet(HIGH_BORN, SHOOTER)),
        ("beastlash", sheet("dark-elves:dark-elf-beastmaster"), sheet(HIGH_BORN)),
        ("dark-elf-sword", sheet(HIGH_BORN), sheet(CORSAIR)),
        ("sea-dragon-cloak", sheet(CORSAIR), sheet("dark-elves:shade")),
        ("helmet", sheet(RUNESMITH), sheet("dwarf-rangers:troll-slayer")),
        ("tome-of-magic", sheet(WEAVER), sheet(RUNESMITH)),
        ("magic-gubbinz", sheet("forest-goblins:forest-goblin-shaman"), sheet(CHIEFTAIN)),
        ("sword", sheet(PRIEST), sheet(SKINK)),
        ("helmet", sheet(PRIEST), sheet("lizardmen:skink-great-crest")),
        ("javelins", sheet(SKINK, PROMOTED, SHOOTER), sheet(SAURUS, PROMOTED, SHOOTER)),
        ("bolas", sheet(SKINK, PROMOTED, SHOOTER), sheet(SAURUS, PROMOTED, SHOOTER)),
        ("dark-venom", sheet(SAURUS_HERO), sheet(PRIEST)),
        ("skink-dark-venom", sheet(PRIEST), sheet(SKINK)),
        ("reptile-venom", sheet(SKINK), sheet(PRIEST)),
        ("black-lotus", sheet(HIGH_BORN), sheet(MASTER)),
        ("elven-runestones", sheet(WEAVER), sheet(MASTER)),
        ("ithilmar-armour", sheet(MASTER), sheet("shadow-warriors:shadow-warrior")),
        ("rabbits-foot", sheet("skaven-eshin:assassin-adept"), sheet(PLAGUE_PRIEST)),
        ("liber-bubonicus", sheet(PLAGUE_PRIEST), sheet("skaven-pestilens:plague-monk")),
    ],
)
def test_who_may_carry_it(item, can, cannot):
    assert [carrying.may_use(each, RULES.items[item]) for each in (can, cannot)] == [True, False]


@pytest.mark.parametrize(
    ("unit", "item", "at_first", "later"),
    [
        (EAGLE, "amulet-of-the-moon", "50 gc", "50 gc, rare 11"),
        (TOTEM, "amulet-of-the-moon", "50 gc", "50 gc, rare 12"),
        ("amazons-mordheim:amazon-scout", "javelins", "5 gc", "5 gc"),
        (HIGH_BORN, "dark-elf-sword", "25 gc", "30 gc, rare 9"),
        (HIGH_BORN, "dark-venom", "15 gc", "30 + 2D6 gc, rare 8"),
        (RUNESMITH, "gromril-axe", "15 gc", "20 gc, rare 11"),
        (CHIEFTAIN, "spear", "5 gc", "5 gc"),
        (CHIEFTAIN, "blowpipe", "25 gc", "25 gc"),
        (SAURUS, "light-armour", "50 gc", "50 gc"),
        (PRIEST, "skink-dark-venom", "20 gc", "20 gc"),
        (MASTER, "ithilmar-sword", "20 gc", "30 gc, rare 9"),
        (MASTER, "ithilmar-armour", "60 gc", "90 gc, rare 11"),
    ],
)
def test_a_price_before_and_after_the_first_match(unit, item, at_first, later):
    him = sheet(unit)
    markets = [trading.offers_for_team(RULES, him.warband, [him], has_fought=each) for each in (False, True)]
    assert [each[item].price_text for each in markets] == [at_first, later]


@pytest.mark.parametrize(
    ("skill", "can", "cannot"),
    [
        ("savage-fury", sheet(EAGLE), sheet(TOTEM)),
        ("da-cunnin-plan", sheet(BOSS), sheet(YOUNG_UN)),
        ("well-ard", sheet("orc-mob:orc-boss"), sheet(BOSS)),
        ("proven-warrior", sheet(YOUNG_UN, Effect(EffectKind.GIFT, slug="black-orc-blood"), xp=25), sheet(YOUNG_UN)),
        ("dark-elf-powerful-build", sheet(HIGH_BORN), sheet("dark-elves:dark-elf-sorceress")),
        ("arcane-lore", sheet(HIGH_BORN), sheet(RUNESMITH)),
        ("sorcery", sheet(WEAVER), sheet(RUNESMITH)),
        ("toughened-hide", sheet(SAURUS_HERO), sheet(PRIEST)),
        ("great-hunter", sheet("lizardmen:skink-great-crest"), sheet(SAURUS_HERO)),
        ("master-of-runes", sheet(WEAVER), sheet(MASTER)),
        ("shadow-powerful-build", sheet(MASTER), sheet(WEAVER)),
    ],
)
def test_who_may_learn_it(skill, can, cannot):
    assert [RULES.skills[skill] in advances.learnable_skills(each) for each in (can, cannot)] == [True, False]


@pytest.mark.parametrize(
    ("unit", "rating"),
    [
        ("black-orcs:troll", 20),
        ("dark-elves:cold-one-beasthound", 5),
        ("forest-goblins:gigantic-spider", 20),
        ("lizardmen:kroxigor", 20),
        ("skaven-pestilens:giant-rat", 5),
        ("skaven-pestilens:rat-ogre", 20),
    ],
)
def test_a_beast_has_its_rating_and_never_advances(unit, rating):
    beast = sheet(unit, xp=14)
    assert (base_rating(RULES, beast.unit), beast.advances_due) == (rating, [])


def test_the_black_orcs_troll_costs_20_gc_a_match():
    assert upkeep.upkeep_due(sheet("black-orcs:troll").unit, []) == 20


def test_a_promoted_nutta_never_leads():
    assert [succession.may_lead(sheet(each, PROMOTED)) for each in ("black-orcs:orc-boy", NUTTA)] == [True, False]


def test_a_kroxigor_comes_with_its_halberd():
    assert [piece.item.slug for piece in trading.free_items(sheet("lizardmen:kroxigor"))] == ["halberd"]


@pytest.mark.parametrize(("unit", "stopped"), [(RUNESMITH, False), (PRIEST, False), (WEAVER, True)])
def test_whether_a_helmet_stops_his_magic(unit, stopped):
    assert magic.stops_his_spells(sheet(unit), RULES.items["helmet"]) == stopped


@pytest.mark.parametrize(
    ("warband", "sword", "hires"),
    [
        ("amazons-lustria", "ogre-bodyguard", False),
        ("amazons-mordheim", "ogre-bodyguard", False),
        ("shadow-warriors", "freelancer", True),
        ("skaven-pestilens", "ogre-bodyguard", False),
    ],
)
def test_whom_it_hires(warband, sword, hires):
    assert RULES.warbands[warband].may_hire(RULES.hired_swords[sword]) == hires


@pytest.mark.parametrize(
    ("warband", "field", "value"),
    [
        ("amazons-lustria", "captives", ("sell", "sacrifice")),
        ("amazons-mordheim", "captives", ("sell", "sacrifice")),
        ("dwarf-rangers", "extra_shards", 1),
        ("dwarf-rangers", "never_hires", ("elf",)),
    ],
)
def test_it_shares_an_older_lists_rule(warband, field, value):
    assert getattr(RULES.warbands[warband], field) == value


@pytest.mark.parametrize(
    ("brief", "label", "figure"),
    [
        (attack(man("starsword"), foe()), "To wound", "3+"),
        (attack(man("sword", unit=TOTEM), foe()), "Attacks", "2"),
        (attack(man("sword", skills=["savage-fury"]), foe(), "charging"), "Attacks", "2"),
        (attack(man("sword"), foe("sword", "heavy-armour", unit=BOSS)), "Armour save", "4+"),
        (attack(man("axe", unit=NUTTA), foe()), "Attacks", "2"),
        (attack(man("choppa"), foe(), "charging"), "To wound", "3+"),
        (attack(man("beastlash"), foe()), "To wound", "5+"),
        (attack(man("sword"), foe("sea-dragon-cloak", "light-armour")), "Armour save", "5+"),
        (throw(man("javelins"), foe("sea-dragon-cloak"), 4), "Armour save", "4+"),
        (attack(man("sword"), foe(unit=SKINK)), "Armour save", "6"),
        (attack(man("sword"), foe("sword", "shield", "light-armour", unit=SAURUS)), "Armour save", "3+"),
        (attack(man("sword", S=7), foe(unit=SAURUS)), "Armour save", "6"),
        (attack(man("sword"), foe(unit="lizardmen:kroxigor")), "Armour save", "4+"),
        (attack(man("sword", unit=SAURUS), foe()), "Attacks", "2"),
        (attack(man("sword"), foe(skills=["bellowing-battle-roar"]), "charging"), "To hit", "5+"),
        (throw(man("javelins", "reptile-venom").with_ticks(["reptile-venom"]), foe(), 4), "To wound", "3+"),
        (
            throw(man("javelins", "reptile-venom").with_ticks(["reptile-venom"]), foe("light-armour"), 4),
            "Armour save",
            "6",
        ),
        (attack(man("standard-of-nagarythe"), foe(), grip="Standard"), "To hit", "5+"),
        (attack(man("censer"), foe(), "charging"), "To wound", "2+"),
    ],
)
def test_a_score(brief, label, figure):
    assert figures(brief)[label] == figure


def wounds(attacker, defender, *moments):
    return attack(attacker, defender, *moments).chances()["A wound"]


# A sword at 4+ to hit and 6+ to wound gets through 1 time in 12.
@pytest.mark.parametrize(
    ("defender", "one_in"),
    [
        (foe("enchanted-skins", T=5), 72 / 5),
        (foe("starblade", T=5), 24),
        (foe(skills=["fey-quickness"], T=5), 72 / 5),
        (foe(skills=["fey-quickness", "step-aside"], T=5), 24),
    ],
)
def test_a_special_save(defender, one_in):
    assert 1 / wounds(man("sword"), defender) == pytest.approx(one_in)


@pytest.mark.parametrize(
    ("unit", "enemy"),
    [(EAGLE, SKINK), (CORSAIR, MASTER), (MASTER, CORSAIR), (RUNESMITH, BOSS), (RUNESMITH, CHIEFTAIN)],
)
def test_misses_against_an_old_enemy_are_rolled_again_in_the_opening_round(unit, enemy):
    him, them = man("sword", unit=unit, WS=3, S=3), foe(unit=enemy, WS=3, T=5)
    assert 2 * wounds(him, them, "charging") == 3 * wounds(him, them)


def test_bolas_carry_16_inches_and_never_wound():
    assert throw(man("bolas"), foe(), 16).chances().get("A wound", 0) == 0
