"""The rules of hired swords and Dramatis Personae that change gold, XP, hiring or survival."""

import pytest

from campaigns.rules import advances, magic, roster_limits, trading
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.exploration.chart import CHART
from campaigns.rules.exploration.exploration_dice import ExploringParty, explore
from campaigns.rules.hired_swords import bounties, errands, finding, high_matriarch
from campaigns.rules.hired_swords.charts import SWORD_FIGURES, MatchParticipation, charts_of, roll_for_finds
from campaigns.rules.hired_swords.employment import Employment, OpponentTags
from campaigns.rules.injuries import CasualtyCause, EnemyTeam, roll_serious_injury
from tests.campaigns.rules.scripts import RULES, WARBAND, asks, offered, outcome, sheet

FOE = EnemyTeam("blue", "Blue", "Pit Fighters", "Blue King")


def facts(effects):
    return [(each.kind, each.slug, each.amount) for each in effects]


def engaged(unit, *mates, fought=True, **more):
    him = sheet(unit)
    return Employment(him, [him, *map(sheet, mates)], MatchParticipation(fought), **more)


def settled(employment, *replies):
    result = outcome(employment.settle(OpponentTags()), *replies)
    return facts([*result.for_him, *result.for_team])


def problems(*units):
    sheets = [sheet(each) for each in units]
    return roster_limits.unit_problems(RULES, sheets, sheets[-1].unit)


LEAVES = [(EffectKind.GONE, "left", 0)]
WAIVES = [(EffectKind.STORY, "", 0)]


@pytest.mark.parametrize(
    ("unit", "mates", "opposition", "gold"),
    [
        ("dwarf-pathfinder", ["elf-mage"], OpponentTags(), 20),
        ("hired-treasure-hunter", ["elf-mage"], OpponentTags(), 60),
        ("runesmith-journeyman", ["aenur"], OpponentTags(), 30),
        ("beast-hunter", [], OpponentTags({"human"}), 15),
        ("beast-hunter", [], OpponentTags({"beastmen"}), 0),
        ("hired-shadow-warrior", [], OpponentTags({"dark-elf"}), 0),
        ("hired-witch-hunter", [], OpponentTags({"undead"}), 15),
        ("hired-witch-hunter", [], OpponentTags({"undead"}, {"undead"}), 5),
        ("hired-witch-hunter", [], OpponentTags({"chaos"}, {"chaos"}), 5),
        ("hired-witch-hunter", [], OpponentTags({"skaven"}, {"skaven"}), 15),
        ("snake-charmer", ["charmers-snake"] * 4, OpponentTags(), 30),
    ],
)
def test_upkeep_depends_on_team_mates_and_foes(unit, mates, opposition, gold):
    assert engaged(unit, *mates).gold_due(opposition) == gold


@pytest.mark.parametrize(
    ("employment", "replies", "effects"),
    [
        (engaged("skryre-rat-ogre", shards=2), ["pay"], [(EffectKind.SHARDS, "", -1)]),
        (engaged("skryre-rat-ogre", shards=2), ["leave"], LEAVES),
        (engaged("nicodemus"), [], LEAVES),
        (engaged("aenur"), [], LEAVES),
        (engaged("elf-mage", fought=False), [], LEAVES),
        (engaged("bertha"), [], LEAVES),
        (engaged("ulli", "marquand"), [], LEAVES),
        (engaged("witch-hunters:hired-witch-hunter"), [], LEAVES),
        (engaged("reikland:hired-witch-hunter"), ["pay"], [(EffectKind.GOLD, "upkeep", -15)]),
        (engaged("charmers-snake"), [], LEAVES),
        (engaged("old-prospector", shards=1), [1], LEAVES),
        (engaged("old-prospector", shards=1), [2, "pay"], [(EffectKind.SHARDS, "", -1)]),
        (engaged("old-prospector", fought=False), [2], []),
        (engaged("hired-halfling-thief", fought=False), [5, "pay"], [(EffectKind.GOLD, "upkeep", -15)]),
        (engaged("hired-halfling-thief"), [6], WAIVES),
        (
            engaged("hired-halfling-thief", shards=3, stash=[RULES.items["axe"]]),
            [1],
            [*LEAVES, (EffectKind.USED, "axe", 0), (EffectKind.SHARDS, "", -3)],
        ),
        (engaged("marianna"), [3], LEAVES),
        (engaged("marianna"), [4, "pay"], [(EffectKind.GOLD, "upkeep", -75)]),
        (engaged("marianna"), [6, "won", "yes"], WAIVES),
        (engaged("marianna"), [6, "won", "no", "lost"], LEAVES),
        (engaged("gaoler", "witch-hunters:warrior-priest"), ["owe"], [(EffectKind.MISS, "unpaid", 1)]),
        (engaged("gaoler", fought=False, in_arrears=True), ["pay"], [(EffectKind.GOLD, "upkeep", -15)]),
    ],
)
def test_settling_up(employment, replies, effects):
    assert settled(employment, *replies) == effects


@pytest.mark.parametrize(
    "employment",
    [engaged("marianna", fought=False), engaged("johann", fought=False), engaged("charmers-snake", "snake-charmer")],
)
def test_there_is_nothing_to_settle(employment):
    assert not employment.must_be_settled


def test_a_gaoler_waits_for_his_pay_only_beside_a_priest():
    assert offered(asks(engaged("gaoler").settle(OpponentTags()))) == ["pay", "leave"]


@pytest.mark.parametrize(
    ("units", "problem"),
    [
        (["highwayman", "roadwarden"], "The Highwayman will not serve beside the Roadwarden."),
        (["warlock", "hired-witch-hunter"], "The Witch Hunter will not serve beside the Warlock."),
        (["hired-witch-hunter", "norse-shaman"], "The Witch Hunter will not serve beside the Norse Shaman."),
        (
            ["dark-elf-assassin", "hired-shadow-warrior"],
            "The Shadow Warrior will not serve beside the Dark Elf Assassin.",
        ),
        (
            ["middenheim:champion", "middenheim:champion", "middenheim:wolf-priest-of-ulric"],
            "The Wolf Priest of Ulric takes the place of one Champion.",
        ),
        (
            ["reikland:priest-of-morr", *["reikland:champion"] * 2, *["reikland:youngblood"] * 2],
            "The Priest of Morr takes the place of one Champion or Youngblood.",
        ),
        (["middenheim:wolf-companion"], "The team can have 1 Wolf Companion for each Wolf Priest Of Ulric."),
    ],
)
def test_who_cannot_serve_together(units, problem):
    assert problem in problems(*units)


@pytest.mark.parametrize("unit", ["warlock", "hired-witch"])
def test_no_wizard_serves_beside_the_mark_of_arkhar(unit):
    sheets = [sheet("pit-king", Effect(EffectKind.GIFT, slug="mark-of-arkhar")), sheet(unit)]
    assert "will not serve beside" in roster_limits.unit_problems(RULES, sheets, sheets[1].unit)[0]


@pytest.mark.parametrize(
    "units",
    [
        ["hired-warrior-priest", "reikland:priest-of-morr", "ostlanders:priest-of-taal", "hired-witch-hunter"],
        [
            "middenheim:champion",
            "middenheim:youngblood",
            "middenheim:priest-of-morr",
            "middenheim:wolf-priest-of-ulric",
        ],
    ],
)
def test_who_can(units):
    assert problems(*units) == []


@pytest.mark.parametrize(("initiative", "face", "found"), [(4, 3, True), (4, 4, False), (9, 5, True), (9, 6, False)])
def test_a_hero_finds_a_character_by_rolling_under_his_initiative(initiative, face, found):
    script = finding.search_for_dramatis_persona(RULES, RULES.hired_swords["johann"], {"a": sheet(I=initiative)})
    assert facts(outcome(script, "a", "enough", face)) == [(EffectKind.FOR_HIRE, "johann", 0)] * found


def test_any_number_search_and_he_is_found_once():
    script = finding.search_for_dramatis_persona(RULES, RULES.hired_swords["johann"], dict.fromkeys("abc", sheet(I=4)))
    assert len(outcome(script, "a", "b", "c", "enough", 6, 1)) == 1


@pytest.mark.parametrize(("face", "offers"), [(3, 0), (4, 1)])
def test_the_witch_agrees_on_a_four(face, offers):
    assert len(outcome(finding.ask_to_join(RULES, RULES.hired_swords["hired-witch"]), face)) == offers


@pytest.mark.parametrize(
    ("unit", "roll", "kind"),
    [
        ("johann", (2, 2), EffectKind.STAT),
        ("johann", (6, 6), EffectKind.STORY),
        ("johann", (6, 1), EffectKind.CAPTURED),
        ("aenur", (6, 1), EffectKind.STORY),
        ("human-scout", 3, EffectKind.GONE),
        ("nomad-scout", 3, EffectKind.STORY),
    ],
)
def test_injuries(unit, roll, kind):
    assert [each.kind for each in outcome(roll_serious_injury(sheet(unit), CasualtyCause([FOE], FOE)), roll)] == [kind]


@pytest.mark.parametrize("unit", ["nicodemus", "bertha"])
def test_one_who_knows_a_whole_lore_rolls_for_none_of_it(unit):
    assert (len(sheet(unit).spells), magic.count_first_spells_due(sheet(unit))) == (6, 0)


def test_single_skills_from_other_lists():
    skills = {each.slug for each in advances.learnable_skills(sheet("imperial-assassin"))}
    assert skills & {"unstoppable-charge", "mighty-blow", "backstabber"} == {"unstoppable-charge", "backstabber"}


@pytest.mark.parametrize(
    ("gap", "replies", "comes"),
    [(49, [], False), (50, [5], False), (50, [6], True), (100, [5], True), (199, [3], False), (200, [3], True)],
)
def test_bertha_comes_only_to_the_outmatched(gap, replies, comes):
    assert outcome(high_matriarch.roll_for_aid("Bertha", gap), *replies) is comes


def test_a_bounty_brings_no_xp_without_a_win():
    assert facts(outcome(bounties.collect_bounty("Udo", 35, won=False))) == [(EffectKind.GOLD, "captive", 17)]


@pytest.mark.parametrize(
    ("chart", "replies", "effects"),
    [
        ("treasure-maps", [1, 2, "lost", 2], [(EffectKind.GONE, "dead", 0)]),
        ("treasure-maps", [2], []),
        ("treasure-maps", [3], [(EffectKind.SHARDS, "", 1)]),
        ("treasure-maps", [4], [(EffectKind.GAINS, "bugmans-ale", 0)]),
        ("treasure-maps", [5], [(EffectKind.DISCOVERY, "real-map", 1)]),
        ("treasure-maps", [6], [(EffectKind.DISCOVERY, "jackpot", 1)]),
        ("unscrupulous", [1], [(EffectKind.SHARDS, "", -1)]),
        ("unscrupulous", [2], []),
        ("wily-thief", [], [(EffectKind.SHARDS, "", 1)]),
        ("stone-cutter", ["no"], []),
        ("stone-cutter", ["try", 2, (3, 4)], [(EffectKind.GOLD, "wyrdstone", -7)]),
        ("stone-cutter", ["try", 6, (3, 4, 5)], [(EffectKind.GOLD, "wyrdstone", 12)]),
    ],
)
def test_what_he_adds_to_exploring(chart, replies, effects):
    result = outcome(roll_for_finds(sheet("bard"), SWORD_FIGURES.charts[chart]), *replies)
    assert facts([*result.for_him, *result.for_team]) == effects


@pytest.mark.parametrize(
    ("unit", "charts"), [("highwayman", ["unscrupulous"]), ("hired-treasure-hunter", ["treasure-maps"]), ("bard", [])]
)
def test_who_has_which_chart(unit, charts):
    assert [each.slug for each in charts_of(sheet(unit))] == charts


@pytest.mark.parametrize(
    ("part", "earns"),
    [
        (MatchParticipation(felled=True), True),
        (MatchParticipation(), False),
        (MatchParticipation(out=True, felled=True), False),
    ],
)
def test_a_wily_thief_must_fell_a_foe_and_stay_standing(part, earns):
    assert part.qualifies_for(SWORD_FIGURES.charts["wily-thief"]) is earns


def test_a_jackpot_adds_a_die_of_any_face():
    party = ExploringParty(RULES, WARBAND, {"a": sheet()}, ["a"], discoveries=[CHART.discoveries["jackpot"]])
    assert outcome(explore(party, won=False), 5, "6")[0].text == "2 shards, from dice totalling 11"


@pytest.mark.parametrize(
    ("unit", "ability"),
    [
        ("dwarf-pathfinder", "discard"),
        ("kislev-ranger", "shift"),
        ("tomb-robber", "shift"),
        ("lustrian-pathfinder", "reroll"),
        ("old-prospector", "reroll"),
    ],
)
def test_who_helps_with_the_exploration_dice(unit, ability):
    assert len(ExploringParty(RULES, WARBAND, {"a": sheet(unit)}, ["a"]).abilities_of_kind(ability)) == 1


@pytest.mark.parametrize(
    ("replies", "effects"),
    [
        (["black-market", 1], []),
        (
            ["black-market", 2, 2, "black-lotus:2"],
            [(EffectKind.GOLD, "fee", -20), *[(EffectKind.GAINS, "black-lotus", 10)] * 2],
        ),
        (["foreign-wares", 5, "none"], []),
        (["fence", 3, "gromril-sword:1", 2], [(EffectKind.GOLD, "fee", -20), (EffectKind.GAINS, "gromril-sword", 20)]),
        (["fence", 3, "gromril-sword:1", 1], [(EffectKind.GOLD, "fee", -20), (EffectKind.STORY, "", 0)]),
    ],
)
def test_the_merchants_markets(replies, effects):
    merchant = sheet("arabian-merchant")
    assert facts(outcome(errands.visit_market(merchant, charts_of(merchant, "market")), *replies).for_team) == effects


@pytest.mark.parametrize(("listed", "replies", "gold"), [(50, [(3, 4)], 7), (10, [(3, 4)], 5), (3, [], 2)])
def test_a_pawnbroker_never_gets_more_than_the_full_price(listed, replies, gold):
    assert outcome(errands.roll_pawn_bonus(sheet("arabian-merchant"), "Thing", listed), *replies)[0].amount == gold


@pytest.mark.parametrize(
    ("replies", "effects"),
    [
        (["sword", 2], [(EffectKind.GAINS, "sword", 10)]),
        (["sword", 1, 5], []),
        (["lucky-charm", (3, 4)], [(EffectKind.GAINS, "lucky-charm", 10)]),
        (["lucky-charm", (3, 3), 6], [(EffectKind.GONE, "killed", 0)]),
    ],
)
def test_stealing(replies, effects):
    offers = {slug: trading.price_list_offer(RULES.items[slug]) for slug in ("sword", "lucky-charm")}
    result = outcome(errands.steal(sheet("araby-thief"), offers), *replies)
    assert facts([*result.for_him, *result.for_team]) == effects


@pytest.mark.parametrize(
    ("replies", "effects"),
    [
        ([3], [(EffectKind.FOR_HIRE, "charmers-snake", 0)]),
        ([4, 2], []),
        ([4, 1, 3], []),
        ([4, 1, 4, 2], [(EffectKind.GONE, "dead", 0)]),
    ],
)
def test_catching_a_snake(replies, effects):
    result = outcome(errands.catch_snake(sheet("snake-charmer"), RULES.hired_swords["charmers-snake"]), *replies)
    assert facts([*result.for_him, *result.for_team]) == effects
