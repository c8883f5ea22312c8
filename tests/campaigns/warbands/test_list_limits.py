"""The limits, bans, prices and search bonuses that lists set for themselves, as pure rules."""

from dataclasses import replace

import pytest

from campaigns.rules import (
    advances,
    carrying,
    founding,
    magic,
    rare_items,
    ready_made_teams,
    roster_limits,
    succession,
    trading,
    upkeep,
)
from campaigns.rules.auto_play import decisions
from campaigns.rules.auto_play.shopping import ArmedSquad, NewHire, Shopper
from campaigns.rules.career import LEADS, Effect, EffectKind
from campaigns.rules.descriptions import describe
from campaigns.rules.edits import edited_rules
from campaigns.rules.founding import Recruit
from campaigns.rules.rare_items import RareItemSearch
from tests.campaigns.rules.scripts import RULES, asks, offered, outcome, sheet
from tests.campaigns.warbands.lists import skill
from tests.factories import group, hero, plan

NORSE, KURGAN, HUNG = (f"marauders-of-chaos-{tribe}" for tribe in ("norse", "kurgan", "hung"))
REAVERS, CAVALCADE = "lustrian-reavers-conqueror", "cursed-cavalcade"
NULN, OUTLAWS = "gunnery-school-of-nuln", "outlaws-of-stirwood-forest"
BLOOD = Effect(EffectKind.GIFT, slug="black-orc-blood")


def items(slugs):
    return [RULES.items[slug] for slug in slugs.split()]


def team(warband, units):
    return [sheet(f"{warband}:{unit}") for unit in units.split()]


def market(him):
    return trading.offers_for_team(RULES, him.warband, [him], has_fought=True)


def can_learn(him, slug):
    return RULES.skills[slug] in advances.learnable_skills(him)


@pytest.mark.parametrize(
    ("warband", "units", "gear", "one_more", "limit"),
    [
        (NORSE, "seer-of-tchar", "", "bloodfather", "1 Seer"),
        (NORSE, "", "barbed-whip", "gromril-barbed-whip", "1 barbed whip"),
        (CAVALCADE, "scholar-wizard", "", "twisted-scholar", "1 Twisted Scholar of any kind"),
        (CAVALCADE, "", "blunderbuss", "blunderbuss", "1 blunderbuss"),
        (CAVALCADE, "", "crossbow crossbow crossbow", "crossbow", "3 crossbows"),
        (CAVALCADE, "", "faceless-mask fish-head-mask", "faceless-mask", "1 Faceless mask"),
        (REAVERS, "shadow-wizard", "", "jungle-shadow", "1 Jungle Shadow of either kind"),
        (
            REAVERS,
            "reaver-beastmaster barbary-monkey",
            "hunting-hawk",
            "estalian-warhound",
            "2 war beasts, counting a hawk",
        ),
        (REAVERS, "", "jungle-trap " * 5, "jungle-trap", "5 spare traps"),
        (
            OUTLAWS,
            "champion champion petty-thief petty-thief",
            "",
            "stirwood-cleric",
            "4 Champions, Petty Thieves and Clerics together",
        ),
        ("pirates", "", "swivel-gun", "swivel-gun", "1 swivel gun"),
        ("skaven-pestilens", "", "pestilens-banner", "pestilens-banner", "1 Clan Pestilens banner"),
        ("tomb-guardians", "", "skeleton-chariot", "skeleton-chariot", "1 skeleton chariot"),
    ],
)
def test_a_limit_on_the_whole_team(warband, units, gear, one_more, limit):
    ours = RULES.warbands[warband]
    more = (f"{units} {one_more}", gear) if one_more in ours.units else (units, f"{gear} {one_more}")
    assert roster_limits.roster_problems(RULES, ours, team(warband, units), items(gear)) == []
    assert roster_limits.roster_problems(RULES, ours, team(warband, more[0]), items(more[1])) == [
        f"The team can have at most {limit}."
    ]


def test_what_is_in_the_stash_breaks_no_limit():
    assert roster_limits.roster_problems(RULES, RULES.warbands["pirates"], [], (), items("swivel-gun swivel-gun")) == []


def test_one_young_un_has_black_orc_blood():
    blooded = sheet("black-orcs:young-un", BLOOD)
    assert [bool(roster_limits.roster_problems(RULES, blooded.warband, [blooded] * n)) for n in (1, 2)] == [False, True]


@pytest.mark.parametrize(
    ("him", "fine", "one_more"),
    [
        (sheet(f"{OUTLAWS}:champion"), "bow", "long-bow"),
        (sheet("pirates:crew"), "hook-hand", "boat-hook"),
        (sheet("pirates:ships-mate"), "jolly-roger sword", "double-handed-weapon"),
        (sheet("forest-goblins:goblin-brave"), "spider-poison", "spider-poison"),
        (sheet(f"{CAVALCADE}:aristocrat"), "sun-king-mask", "faceless-mask"),
        (sheet("maneaters:ogre-bull"), "luck-gnoblar sword-gnoblar", "lookout-gnoblar"),
        (sheet("maneaters:ogre-bull"), "luck-gnoblar", "luck-gnoblar"),
        (sheet("skaven-pestilens:plague-monk", skill("censer-bearer")), "censer", "club"),
        (sheet("black-dwarfs:gaoler", skill("chaos-engineer")), "", "chaos-armour"),
        (sheet(f"{NORSE}:champion", skill("weapons-training")), "", "great-axe"),
        (sheet(f"{NORSE}:marauder", skill("chosen-of-chaos")), "great-axe heavy-armour", "throwing-axes"),
        (sheet("witch-hunters:witch-hunter"), "gromril-sword", "obsidian-sword"),
        (sheet(f"{CAVALCADE}:aristocrat"), "noble-banner", "banner"),
    ],
)
def test_a_limit_or_a_ban_on_one_warrior(him, fine, one_more):
    assert carrying.carrying_problems(him, items(fine)) == []
    assert carrying.carrying_problems(him, items(f"{fine} {one_more}")) != []


def test_a_lizardman_has_one_marking():
    marked = hero("Boss", "skink-priest", gifts=("poison-glands", "skink-mark-of-the-old-ones"))
    assert (
        "Boss can have at most 1 Sacred Marking."
        in founding.review_plan(RULES, plan("", marked, warband="lizardmen")).breaches
    )


@pytest.mark.parametrize(
    ("warband", "needs"),
    [
        ("sons-of-hashut", "4 Hobgoblins"),
        ("amazons-lustria", "1 Amazon Warrior"),
        ("amazons-mordheim", "1 Amazon Warrior"),
    ],
)
def test_a_team_is_not_founded_under_its_minimum(warband, needs):
    alone = plan("Ours", hero("Boss", RULES.warbands[warband].leader.slug), warband=warband)
    assert f"The team needs at least {needs}." in founding.review_plan(RULES, alone).breaches


@pytest.mark.parametrize(
    ("warband", "units", "first"),
    [
        ("sons-of-hashut", "apprentice-sorcerer" + " hobgoblin" * 3, "hobgoblin"),
        ("sons-of-hashut", "apprentice-sorcerer" + " hobgoblin" * 4, None),
        ("black-orcs", "black-orc-boss orc-shoota orc-shoota orc-boy", "orc-boy"),
        ("black-orcs", "black-orc-boss orc-shoota orc-boy", None),
        ("amazons-mordheim", "amazon-scout", None),
        ("battle-monks-of-cathay", "officer soldier", "emissary"),
        ("merchant-caravans", "magician sell-sword", "merchants-apprentice"),
        ("merchant-caravans", "caravan-merchant sell-sword", None),
    ],
)
def test_who_must_be_hired_before_anyone_else(warband, units, first):
    wanted = succession.compulsory_hire(RULES.warbands[warband], team(warband, units))
    assert (wanted and wanted[0].slug) == first


@pytest.mark.parametrize(
    ("warband", "units", "first"),
    [
        ("sons-of-hashut", "apprentice-sorcerer", "hobgoblin"),
        ("battle-monks-of-cathay", "officer", "emissary"),
        ("merchant-caravans", "magician", "merchants-apprentice"),
    ],
)
def test_a_house_team_hires_him_first(warband, units, first):
    squads = [ArmedSquad("key", each, [], {}) for each in team(warband, units)]
    wanted = next(Shopper(RULES, RULES.warbands[warband], squads).shopping_list(500))
    assert wanted == replace(wanted, unit=first)
    assert isinstance(wanted, NewHire)


def test_a_snotling_mob_is_one_warrior_and_starts_with_five():
    pair = plan("Ours", group("Mob", "Ik", "Ak", unit="snotling"), warband="night-goblins")
    assert roster_limits.head_count(team("night-goblins", "big-boss" + " snotling" * 5)) == 2
    assert "A new mob of Snotlings has 5." in founding.review_plan(RULES, pair).problems


def test_a_summoner_makes_room_for_one_more():
    liche = sheet("restless-dead:liche", skill("summoner"))
    assert roster_limits.size_limit(RULES, liche.warband, [liche]) == 13


def test_a_troll_on_short_upkeep_counts_twice_until_it_is_paid_in_full():
    troll = sheet("black-orcs:troll")
    assert "short" not in offered(asks(upkeep.settle_upkeep(troll, "it", 20, {})))
    hungry = troll.with_effects(outcome(upkeep.settle_upkeep(troll, "it", 20, {}, is_short=True), "short")["it"])
    fed = hungry.with_effects(outcome(upkeep.settle_upkeep(hungry, "it", 20, {}), "pay")["it"])
    assert hungry.total_amount(EffectKind.GOLD) == -5
    assert [roster_limits.head_count([each]) for each in (troll, hungry, fed)] == [1, 2, 1]


@pytest.mark.parametrize(
    ("unit", "slug", "first"),
    [
        ("skaven-pestilens:plague-monk", "censer-bearer", "pestilens-black-hunger"),
        ("skaven-pestilens:plague-monk", "contagious", "rotten-body"),
        ("skaven-pestilens:plague-monk", "ignore-pain", "resilient"),
        (f"{NORSE}:champion", "sweeping-blow", "strongman"),
        ("dark-elves:fellblade", "mighty-blow", "dark-elf-powerful-build"),
        ("shadow-warriors:shadow-walker", "mighty-blow", "shadow-powerful-build"),
        ("black-orcs:young-un", "mighty-blow", "proven-warrior"),
        ("black-orcs:young-un", "dodge", "proven-warrior"),
    ],
)
def test_a_skill_that_another_opens(unit, slug, first):
    assert [can_learn(each, slug) for each in (sheet(unit), sheet(unit, skill(first)))] == [False, True]


@pytest.mark.parametrize(
    ("unit", "slug", "most"),
    [
        ("dark-elves:fellblade", "dark-elf-powerful-build", 2),
        ("shadow-warriors:shadow-walker", "shadow-powerful-build", 2),
        (f"horned-hunters:{RULES.warbands['horned-hunters'].leader.slug}", "pathfinder", 1),
    ],
)
def test_a_skill_that_only_so_many_can_have(unit, slug, most):
    among = [replace(sheet(unit), team_mates=[sheet(unit, skill(slug))] * count) for count in (most - 1, most)]
    assert [can_learn(each, slug) for each in among] == [True, False]


def test_a_young_un_is_proven_at_25_xp_and_is_then_a_black_orc():
    proven = sheet("black-orcs:young-un", BLOOD, skill("proven-warrior"))
    assert [can_learn(sheet("black-orcs:young-un", BLOOD, xp=xp), "proven-warrior") for xp in (24, 25)] == [False, True]
    assert proven.maximums["S"] == 5
    assert carrying.may_use(proven, RULES.items["heavy-armour"])
    assert succession.is_first_in_line(proven)


def test_the_chosen_of_chaos_has_a_warriors_maximums():
    assert sheet(f"{NORSE}:champion", skill("chosen-of-chaos")).maximums["WS"] == 8


def test_a_rotten_body_is_proof_against_the_rot():
    assert "rot-proof" in sheet("skaven-pestilens:plague-monk", skill("rotten-body")).tags


def test_a_marauder_buys_a_mutation_each_time_that_he_learns_mutant():
    marked = sheet(
        f"{NORSE}:marauder-chieftain", Effect(EffectKind.GIFT, slug="mark-of-arkhar"), skill("marauder-mutant")
    )
    mutated = marked.with_effects([Effect(EffectKind.GIFT, slug="great-claw")])
    again = mutated.with_effects([skill("marauder-mutant")])
    assert can_learn(mutated, "marauder-mutant")
    assert ["tentacle" in trading.gifts_he_may_pick(each) for each in (marked, mutated, again)] == [True, False, True]


def test_onogals_own_can_take_a_blessing_but_not_nurgles_mark():
    gifts = trading.gifts_he_may_pick(sheet(f"{NORSE}:seer-of-onogal", skill("marauder-mutant")))
    assert {gift.table for gift in gifts.values()} == {"mutations", "blessings"}
    assert "mark-of-nurgle" not in gifts


def test_whoever_takes_over_gains_what_goes_with_the_lead():
    promoted = Effect(EffectKind.PROMOTED, slug="combat speed")
    assert can_learn(sheet("merchant-caravans:sell-sword", promoted, LEADS), "wholesale")
    assert "oi-behave" in sheet("black-orcs:black-orc", LEADS).traits


@pytest.mark.parametrize(
    ("unit", "item", "terms"),
    [
        (f"{NULN}:underclassman", "pistol", "10 gc, rare 6"),
        (f"{NULN}:underclassman", "pistol-brace", "20 gc, rare 6"),
        (f"{NULN}:underclassman", "hochland-long-rifle", "100 gc, rare 9"),
        (f"{NULN}:underclassman", "duelling-pistol-brace", "35 gc, rare 8"),
        (f"{NULN}:underclassman", "double-barrelled-duelling-pistol-brace", "65 gc, rare 10"),
        (f"{HUNG}:champion", "warhorse", "40 gc, rare 11"),
        (f"{NORSE}:champion", "warhorse", "80 gc, rare 11"),
        ("lizardmen:skink-priest", "light-armour", "50 gc"),
        ("maneaters:ogre-bull", "hand-held-mortar", "80 + 2D6 gc, rare 12"),
        ("black-dwarfs:gaoler", "chaos-armour", "185 gc, rare 13"),
        ("black-dwarfs:black-dwarf-sorcerer", "mechanical-suit", "225 gc, rare 14"),
        ("beastmen-raiders:bestigor", "obsidian-axe", "20 gc, rare 12"),
        ("reikland:champion", "obsidian-axe", None),
        ("shadow-warriors:shadow-master", "standard-of-nagarythe", None),
        ("undead:necromancer", "familiar", "20 + D6 gc, rare 8"),
        ("witch-hunters:warrior-priest", "familiar", None),
    ],
)
def test_what_the_trading_post_asks(unit, item, terms):
    offer = market(sheet(unit)).get(item)
    assert (offer and offer.price_text) == terms


@pytest.mark.parametrize(
    ("unit", "item", "price"),
    [
        (f"{NULN}:underclassman", "duelling-pistol-brace", 35),
        (f"{REAVERS}:conqueror", "wardog", 20),
        ("maneaters:ogre-bull", "gnoblar-fighter", 15),
    ],
)
def test_what_it_costs_before_the_first_match(unit, item, price):
    him = sheet(unit)
    assert trading.offers_for_team(RULES, him.warband, [him], has_fought=False)[item].price == price


RARE_GOODS = "lucky-charm holy-relic elf-bow handgun pistol"


@pytest.mark.parametrize(
    ("search", "item", "rarity"),
    [
        (RareItemSearch(sheet("arabian-tomb-raiders:sheikh")), "holy-relic", 8),
        (
            RareItemSearch(sheet("arabian-tomb-raiders:sheikh"), team("arabian-tomb-raiders", "bedouin bedouin")),
            "holy-relic",
            7,
        ),
        (RareItemSearch(sheet(f"{KURGAN}:champion")), "holy-relic", 9),
        (RareItemSearch(sheet(f"{KURGAN}:champion")), "great-axe", 8),
        (RareItemSearch(sheet("maneaters:maneater-captain")), "holy-relic", 9),
        (RareItemSearch(sheet("maneaters:maneater-captain")), "luck-gnoblar", 9),
        (RareItemSearch(sheet("merchant-caravans:caravan-merchant"), stash=items(RARE_GOODS)), "holy-relic", 7),
        (
            RareItemSearch(sheet("merchant-caravans:caravan-merchant"), stash=items("pistol sword " * 5)),
            "holy-relic",
            8,
        ),
        (RareItemSearch(sheet("merchant-caravans:magician"), stash=items(RARE_GOODS)), "holy-relic", 8),
        (RareItemSearch(sheet("black-dwarfs:gaoler", skill("chaos-engineer"))), "obsidian-axe", 9),
        (RareItemSearch(sheet("black-dwarfs:gaoler", skill("chaos-engineer"))), "gromril-axe", 11),
        (RareItemSearch(sheet("black-dwarfs:gaoler"), felled=2), "chaos-armour", 11),
    ],
)
def test_how_rare_it_is_for_him(search, item, rarity):
    assert search.offers(market(search.sheet))[item].rarity == rarity


def test_chaos_armour_is_1_gc_cheaper_for_each_xp_and_stops_no_spell():
    sorcerer = sheet("black-dwarfs:black-dwarf-sorcerer", xp=10)
    assert RareItemSearch(sorcerer).offers(market(sorcerer))["chaos-armour"].price == 185 - 30
    assert not magic.stops_his_spells(sorcerer, RULES.items["chaos-armour"])


def test_two_sixes_do_not_find_what_is_rare_13():
    gaoler = sheet("black-dwarfs:gaoler")
    assert outcome(rare_items.search_for_rare_item(gaoler, market(gaoler), lambda: 23), "chaos-armour", (6, 6)) == []


def test_a_grave_guard_never_searches():
    guard = sheet("restless-dead:grave-guard")
    assert RareItemSearch(guard).offers(market(guard)) == {}


@pytest.mark.parametrize(("dice", "finds"), [((1, 2, 4), True), ((2, 2, 3), False)])
def test_a_liches_necromancer_searches_on_his_best_two_dice(dice, finds):
    gofer = sheet("restless-dead:necromancer")
    assert (
        bool(outcome(rare_items.search_for_rare_item(gofer, market(gofer), lambda: 23), "lucky-charm", *dice)) == finds
    )


@pytest.mark.parametrize(("dice", "gains"), [((4, 4), ["familiar"]), ((3, 4), [])])
def test_a_familiar_is_paid_for_whether_or_not_it_comes(dice, gains):
    weaver = sheet("shadow-warriors:shadow-weaver")
    fee, *rest = outcome(rare_items.search_for_rare_item(weaver, market(weaver), lambda: 23), "familiar", 3, dice)
    assert fee.amount == -23
    assert [each.slug for each in rest] == gains


def test_a_ritual_that_the_team_cannot_pay_for_ends_with_its_price():
    weaver = sheet("shadow-warriors:shadow-weaver")
    (story,) = outcome(rare_items.search_for_rare_item(weaver, market(weaver), lambda: 22), "familiar", 3)
    assert story.text == "No ritual for a familiar: the team cannot pay 23 gc"


def test_only_a_wizard_searches_for_a_familiar():
    offers = market(sheet("shadow-warriors:shadow-weaver"))
    assert "familiar" not in RareItemSearch(sheet("shadow-warriors:shadow-master")).offers(offers)


@pytest.mark.parametrize(("unit", "needed"), [("chaos-dwarf-warrior", 5), ("hobgoblin", 3)])
def test_veteran_chaos_dwarfs_are_scarce(unit, needed):
    assert trading.veteran_xp_needed(sheet(f"sons-of-hashut:{unit}", xp=3)) == needed


@pytest.mark.parametrize(
    ("unit", "at_founding", "later"),
    [
        ("bretonnian-chapel-guard:knight-errant", *[{"warhorse": 40, "light-armour": 10, "heavy-armour": 25}] * 2),
        ("bretonnian-chapel-guard:damsel", {}, {}),
        (
            f"{CAVALCADE}:cursed-piper",
            {f"{mask}-mask": 0 for mask in ("silver-death", "fish-head", "faceless", "evil-jester")},
            {},
        ),
    ],
)
def test_a_recruits_boon(unit, at_founding, later):
    assert [trading.boon_prices(sheet(unit), founding=each) for each in (True, False)] == [at_founding, later]


def test_a_knight_can_wear_better_armour_than_his_boon():
    him = sheet("bretonnian-chapel-guard:knight-errant")
    knight = founding.equip_recruit(
        RULES, him.warband, him.unit, Recruit("Guy", items=("heavy-armour",), heirloom="light-armour")
    )
    assert knight.cost == 35 + 50 + 10
    assert knight.breaches == []


def test_a_ready_made_reaver_buys_nothing_that_he_came_with():
    rich = edited_rules({"house": {"starting_gold": 2000}})
    review = founding.review_plan(rich, ready_made_teams.ready_made_plan(rich, plan("", warband=REAVERS), [], min))
    assert [piece.item.slug for piece in review.squads[0][1][0].pieces if not piece.free] == []


class Candidate:
    def __init__(self, unit):
        him = sheet(unit)
        self.name, self.profile, self.xp, self.tags, self.keeper = (
            him.unit.slug,
            him.profile,
            0,
            him.tags,
            him.unit.keeper,
        )


@pytest.mark.parametrize(
    ("warband", "units", "picked"),
    [
        ("restless-dead", "liche scarecrow scarecrow", 2),
        ("restless-dead", "liche necromancer scarecrow scarecrow", 4),
        ("maneaters", "maneater-captain sabretusk", 1),
        ("maneaters", "ogre-guide sabretusk sabretusk", 3),
        ("dark-elves", "high-born cold-one-beasthound", 1),
    ],
)
def test_a_beast_fights_only_with_a_keeper(warband, units, picked):
    assert len(decisions.strongest_line_up([Candidate(f"{warband}:{unit}") for unit in units.split()], 10)) == picked


@pytest.mark.parametrize("warband", RULES.warbands.values(), ids=RULES.warbands)
def test_its_terms_name_only_what_exists(warband):
    named = {slug for limit in warband.limits.values() for slug in limit.of} | warband.bans.keys()
    named.update(slug for ban in warband.bans.values() for slug in (*ban.never, *ban.but, *ban.unless))
    named.update(
        slug for each in warband.search_bonuses.values() for slug in (each.having, each.beside, *each.items, *each.but)
    )
    named.update(warband.hiring.once, warband.hiring.scarce, warband.hiring.replacements_only, warband.succession.first)
    named.update(warband.trading.never_search, warband.trading.search_on_three)
    kinds = {None, "leader", "melee", "missile", "two-handed"}
    assert named - kinds.union(TAGS, RULES.goods, RULES.skills, RULES.gift_tables, RULES.materials) == set()


TAGS = RULES.tags


@pytest.mark.parametrize(
    ("warband", "line"),
    [
        ("sons-of-hashut", "It starts with at least 4 Hobgoblins, and with fewer hires nothing else."),
        ("maneaters", "One warrior can have at most 2 claimed Gnoblars, all different."),
        (KURGAN, "Shunned: −1 to find a rare item, other than a Great axe or Barbed whip."),
    ],
)
def test_the_reference_says_so(warband, line):
    assert line in describe.warband_rules_in_words(RULES, RULES.warbands[warband])
