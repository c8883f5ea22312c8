"""The exploration dice, and every result of the chart."""

from collections import Counter
from copy import deepcopy
from pathlib import Path

import pytest

from campaigns.rules import advances, carrying, rare_items, trading
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import Finished, resume
from campaigns.rules.exploration import chart
from campaigns.rules.exploration.chart import ANYONE, CHART, EVERYWHERE, location_for, validate_chart
from campaigns.rules.exploration.discoveries import discoveries_held
from campaigns.rules.exploration.exploration_dice import ExploringParty, explore
from campaigns.rules.exploration.locations import TEAM, roll_for_mordheim_map, search_location
from campaigns.rules.reference_search import search
from campaigns.rules.toml_files import read_toml
from tests.campaigns.rules.scripts import RULES, asks, offered, outcome, sheet
from tests.campaigns.warbands.lists import skill

CHAMPION = sheet("reikland:champion")
SKAVEN, CULT, SISTERS, HUNTERS = "skaven-eshin", "cult-of-the-possessed", "sisters-of-sigmar", "witch-hunters"
ARTEFACTS = ["Boots", "Misericordia", "Plate Mail", "Bow of Seeking", "Hood", "Eye of Numas"]


def party(*sheets, carries=(), knows=(), out=()):
    """Warriors under the keys a, b, c and so on. The first carries the items."""
    warriors = dict(zip("abcdefg", sheets, strict=False))
    carried, known = {"a": [RULES.items[slug] for slug in carries]}, [CHART.discoveries[slug] for slug in knows]
    return ExploringParty(
        RULES, sheets[0].warband, warriors, [key for key in warriors if key not in out], carried, known
    )


def team_of(warband="reikland", **options):
    """The leader, and one other hero."""
    units = RULES.warbands[warband].units.values()
    other = next(unit for unit in units if unit.hero and not unit.leader)
    return party(sheet(f"{warband}:{RULES.warbands[warband].leader.slug}"), sheet(f"{warband}:{other.slug}"), **options)


def rolled(searchers, *replies, won=False):
    """The shards, and the slug of any location."""
    effects = outcome(explore(searchers, won=won), *replies)
    return effects[0].amount, *(each.slug for each in effects if each.kind == EffectKind.LOCATION)


def searching(dice, team=None, found=()):
    return search_location(team or team_of(), location_for(map(int, dice)), lambda: found)


def summary(finds):
    """The team's gold, shards, items, offers and discoveries, and under "a miss" and so on, what befell a hero."""
    total = Counter()
    for key, effects in finds.items():
        for each in effects:
            if key != TEAM:
                total[f"{key} {each.kind} {each.slug}".strip()] += each.amount or 1
            elif each.kind in (EffectKind.GOLD, EffectKind.SHARDS):
                total[each.kind] += each.amount
            elif each.kind in (EffectKind.FREE_HIRE, EffectKind.FOUND):
                total[f"free {each.slug}"] += 1
            elif each.kind not in (EffectKind.LOCATION, EffectKind.STORY):
                total[each.slug] += 1
    return dict(total)


@pytest.mark.parametrize(
    ("totals", "found"),
    [((1, 5), 1), ((6, 11), 2), ((12, 17), 3), ((18, 24), 4), ((25, 30), 5), ((31, 35), 6), ((36,), 7)],
)
def test_both_edges_of_each_shard_band(totals, found):
    for total in totals:
        dice = [*[6] * (total // 6), *[total % 6] * bool(total % 6)]
        assert rolled(party(*[CHAMPION] * len(dice)), *dice)[0] == found


@pytest.mark.parametrize(
    ("dice", "name"),
    [("33555", "Market Hall"), ("11166", "Tavern"), ("1133", "Corpse"), ("222444", "Fletcher"), ("123456", None)],
)
def test_the_most_numerous_multiple_counts_and_then_the_highest(dice, name):
    assert getattr(location_for(map(int, dice)), "name", None) == name


def test_the_player_picks_six_of_seven_dice():
    six = party(*[CHAMPION] * 6)
    assert rolled(six, 1, 1, 1, 1, 1, 1, 6, "6", won=True) == (2, "the-pit")
    assert rolled(six, 1, 1, 1, 1, 1, 1, 6, "1", won=True) == (2, "moneylenders-house")


def test_the_rulebooks_example_of_a_re_roll_and_an_elf_ranger():
    sellswords = party(*[CHAMPION] * 3, sheet("reikland:elf-ranger"), knows=["catacombs"])
    assert rolled(sellswords, 5, 5, 1, 3, "1:0", 4, "4:5", won=True) == (4, "market-hall")


@pytest.mark.parametrize(
    ("searchers", "replies", "shards"),
    [
        (party(sheet("dwarf-treasure-hunters:dwarf-noble")), [5], 2),
        (party(sheet(f"{SISTERS}:augur")), [1, 6, "6"], 2),
        (party(sheet("reikland:champion", skill("wyrdstone-hunter"))), [1, "1:0", 6], 2),
        (party(CHAMPION, carries=["rabbits-foot"]), [1, "1:0", 6], 2),
        (party(CHAMPION, carries=["master-map"]), [1, "1:0", 6], 2),
        (party(CHAMPION, CHAMPION, carries=["master-map"], out="a"), [1], 1),
        (party(CHAMPION, carries=["all-seeing-eye-of-numas"]), [2, 4], 2),
        (party(CHAMPION, knows=["directions"]), [5, 4, "4"], 1),
        (party(*[CHAMPION] * 4, knows=["accurate-map"]), [1, 1, 1, 1, "1:0", 6, "1:0", 5, "1:0", 6], 4),
        (party(*[CHAMPION] * 2, knows=["accurate-map"]), [1, 2, "keep"], 1),
    ],
)
def test_what_helps_with_the_dice(searchers, replies, shards):
    assert rolled(searchers, *replies)[0] == shards


def test_no_die_is_re_rolled_twice():
    script = explore(party(CHAMPION, CHAMPION, knows=["accurate-map"]), won=False)
    assert offered(asks(script, 1, 2, "1:0", 3)) == ["2:0", "keep"]


def test_exploring_uses_up_only_what_was_for_one_exploration():
    known = ["vague-map", "catacombs", "tunnels"]
    career = [Effect(EffectKind.DISCOVERY, slug=slug, amount=1) for slug in (*known, "catacombs")]
    career += outcome(explore(party(CHAMPION, knows=known), won=False), 1, "keep", "keep")
    assert [each.slug for each in discoveries_held(career)] == ["catacombs", "tunnels"]


def test_dice_that_were_stored_before_locations_were_rolled_still_fit():
    searchers = party(sheet(f"{SISTERS}:augur", skill("wyrdstone-hunter")))
    stored = [("explore", [1]), ("explore-twice", [2]), ("keep-die", "2"), ("winners-die", [3])]
    result, used = resume(explore(searchers, won=True), [*stored, ("change-die", "2:0"), ("new-die", [6])])
    assert isinstance(result, Finished)
    assert used == 6


# A Mercenary Captain has Ld 8, and his Champion T 3. A D3 is a D6, halved.
RESULTS = [
    ("11", ["b", 3], {"shards": 1}),
    ("11", ["b", 4], {"b miss": 1}),
    ("22", [1], {"gold": 1, "lucky-charm": 1}),
    *(("22", [face], {"gold": face}) for face in range(2, 7)),
    *(("33", [face, 5], {"gold": 5}) for face in (1, 2)),
    *(("33", [face], {item: 1}) for face, item in enumerate(["dagger", "axe", "sword", "light-armour"], 3)),
    ("44", [], {"directions": 1}),
    ("55", [2], {"mordheim-map": 1}),
    *(("55", [face, (2, 5)], {"gold": 7}) for face in (3, 4)),
    ("55", [5], {"jewelled-sword": 1, "jewelled-dagger": 1}),
    ("66", [4], {"gold": 4}),
    ("111", [(4, 4), (1, 2, 3, 4)], {"gold": 10}),
    ("111", [(4, 5), 3], {"gold": 3}),
    *(
        ("222", [face], {item: 1})
        for face, item in [(1, "sword"), (2, "double-handed-weapon"), (3, "flail"), (5, "lance")]
    ),
    *(("222", [4, face], {"halberd": count}) for face, count in enumerate([1, 1, 2, 2, 3, 3], 1)),
    ("222", [6, (6, 6)], {"gold": 12}),
    ("333", [(1, 2)], {"gold": 3, "free human": 1}),
    *(("444", [face, 6], {item: 3}) for face, item in [(2, "short-bow"), (3, "bow"), (4, "long-bow"), (6, "crossbow")]),
    ("444", [5], {"hunting-arrows": 1}),
    ("555", [(3, 3)], {"gold": 6}),
    ("666", [], {"free hired-sword": 1}),
    *(
        ("1111", [face], {item: 1})
        for face, item in enumerate(["blunderbuss", "pistol-brace", "duelling-pistol-brace"], 1)
    ),
    ("1111", [4, 3], {"handgun": 2}),
    ("1111", [5, 3], {"superior-blackpowder": 2}),
    ("1111", [6], {"hochland-long-rifle": 1}),
    ("2222", [(1, 2, 3)], {"gold": 6}),
    ("3333", [(4, 5, 6)], {"gold": 15}),
    ("4444", [1, "shields", 6], {"shield": 3}),
    ("4444", [2, "bucklers", 6], {"buckler": 3}),
    *(("4444", [face, 4], {item: 2}) for face, item in enumerate(["helmet", "light-armour", "heavy-armour"], 3)),
    ("4444", [6], {"ithilmar-armour": 1}),
    ("5555", ["loot", 4], {"gold": 40, "grave-robbers": 1}),
    ("5555", ["leave"], {}),
    ("6666", [], {"tunnels": 1}),
    ("11111", [6], {"gold": 60}),
    ("22222", [(1, 1, 2)], {"gold": 4, "b skill-list academic": 1}),
    ("33333", [5], {"jewelled-necklace": 1}),
    ("44444", [3, 4], {"gold": 35}),
    ("44444", [4, 4], {"freetraders-symbol": 1}),
    ("55555", [3, (4, 4)], {"shards": 2, "free wardog": 1}),
    ("55555", [6, (4, 5)], {"shards": 3}),
    ("66666", [], {"catacombs": 1}),
    ("111111", ["nobody"], {}),
    ("111111", ["a", 1], {"a gone killed": 1}),
    ("111111", ["a", 2, 6], {"shards": 7}),
    ("222222", [(1, 2, 3, 4, 5), 3, 4, 4, 3, 4, 4, 4], {"gold": 75}),
    (
        "222222",
        [(1, 1, 1, 1, 1), 4, 6, 5, 5, 4, 3, 5, 5, 5, 4],
        {"gold": 25 + 20, "shards": 3}
        | dict.fromkeys(["holy-relic", "heavy-armour", "elven-cloak", "holy-tome", "bow-of-seeking"], 1),
    ),
    ("333333", [1, 6], {"double-handed-weapon": 3}),
    ("333333", [2, 6], {"heavy-armour": 3}),
    *(
        ("333333", [face], {f"gromril-{item}": 1})
        for face, item in enumerate(["axe", "hammer", "double-handed-weapon", "armour"], 3)
    ),
    ("444444", [(1, 2, 3), 5, 3, 4, 3, 4, 2, 1, 3, 1], {"gold": 30, "dagger": 5}),
    (
        "444444",
        [(6, 6, 6), 1, 4, 6, 5, 4, 5, 6, 3, 6, 2, 6, 4, 6, 2, 6],
        {"gold": 90, "dagger": 1, "heavy-armour": 1, "mordheim-map": 1}
        | dict.fromkeys(["light-armour", "halberd", "sword", "shield", "bow", "helmet"], 3),
    ),
    ("555555", ["sell"], {"gold": 100}),
    ("555555", ["read", "a"], {"a maximum WS": 1}),
    ("666666", [2, 3], {"gold": 30}),
    *(("666666", [face, 5], {"crimson-shade": 5}) for face in (3, 4)),
    ("666666", [5, 2], {"misericordia": 1}),
]


@pytest.mark.parametrize(("dice", "replies", "expected"), RESULTS)
def test_each_result_for_a_warband_with_no_branch(dice, replies, expected):
    assert summary(outcome(searching(dice), *replies)) == expected


def test_those_results_cover_the_chart():
    assert len({dice for dice, *_ in RESULTS}) == len(CHART.locations) == 30


@pytest.mark.parametrize(
    ("dice", "warbands", "replies", "expected"),
    [
        ("44", [SKAVEN], [(3, 4)], {"gold": 7}),
        ("44", [CULT, "carnival-of-chaos"], [], {"a bonus-xp": 1}),
        ("44", ["undead"], [], {"free zombie": 1}),
        ("111", ["undead", HUNTERS, SISTERS], [(1, 2, 3, 4)], {"gold": 10}),
        ("333", [SKAVEN], [(3, 4, 5)], {"gold": 12}),
        ("333", [CULT, "carnival-of-chaos"], [5, "a", "b", "b"], {"a bonus-xp": 1, "b bonus-xp": 2}),
        ("333", ["undead"], [5], {"free zombie": 3}),
        ("333", ["orc-mob"], [(3, 4)], {"gold": 7}),
        ("666", ["carnival-of-chaos"], [], {}),
        ("2222", [HUNTERS, SISTERS], [(1, 2, 3)], {"gold": 6, "weapon-blessing": 1}),
        ("5555", [HUNTERS, SISTERS], [4, *"aaab"], {"a bonus-xp": 3, "b bonus-xp": 1}),
    ],
)
def test_each_result_that_depends_on_the_warband(dice, warbands, replies, expected):
    for warband in warbands:
        assert summary(outcome(searching(dice, team_of(warband)), *replies)) == expected


def test_a_list_can_take_a_different_branch_at_one_location():
    picky = RULES.warbands["reikland"].model_copy(update={"explores_as": {EVERYWHERE: "skaven", "straggler": ANYONE}})
    straggler, prisoners = CHART.locations["straggler"], CHART.locations["prisoners"]
    assert chart.rewards_for(straggler, picky) == straggler.gives
    assert chart.rewards_for(prisoners, picky) == chart.rewards_for(prisoners, RULES.warbands[SKAVEN])


def test_every_shipped_list_names_real_locations_and_branches():
    branches = {
        slug: {ANYONE}.union(*(branch.tags for branch in each.branches)) for slug, each in CHART.locations.items()
    }
    branches[EVERYWHERE] = set().union(*branches.values())
    for warband in RULES.warbands.values():
        assert [tag for place, tag in warband.explores_as.items() if tag not in branches[place]] == [], warband.slug


def test_a_six_fails_at_the_well_whatever_his_toughness():
    tough = party(sheet("reikland:champion", T=6))
    assert summary(outcome(searching("11", tough), 6)) == {"a miss": 1}


def test_only_a_hero_who_searched_is_sent_in():
    assert offered(asks(searching("111111", team_of(out="a")))) == ["b", "nobody"]


@pytest.mark.parametrize(
    ("dice", "replies", "prices"),
    [
        ("55", [6], [10, 2]),
        ("33333", [2, 3], [15]),
        ("33333", [3], [20]),
        ("33333", [4], [20]),
        ("33333", [5], [50]),
        ("33333", [6, 3], [45]),
    ],
)
def test_what_valuables_sell_for(dice, replies, prices):
    gains = [each for each in outcome(searching(dice), *replies)[TEAM] if each.kind == EffectKind.GAINS]
    assert [trading.resale_price(each.amount) for each in gains] == prices


def test_jewels_make_a_search_one_easier_however_many_he_wears():
    offer, jewels = (
        trading.price_list_offer(RULES.items["gromril-armour"]),
        [RULES.items["ruby"], RULES.items["amethyst"]],
    )
    assert rare_items.score_to_find(CHAMPION, offer, jewels) == 10


def test_the_manual_opens_combat_skills_and_takes_a_humans_ws_to_seven():
    augur = sheet(f"{SISTERS}:augur")
    reader = augur.with_effects(outcome(searching("555555", party(augur)), "read")["a"])
    assert "combat" in {each.list for each in advances.learnable_skills(reader)} - set(augur.skill_lists)
    assert reader.maximums["WS"] == 7
    assert reader.profile == augur.profile
    assert summary(outcome(searching("555555", party(reader)), "read")) == {}


@pytest.mark.parametrize(("face", "name"), list(enumerate(ARTEFACTS, 1)))
def test_each_artefact_is_for_a_hero_to_carry_and_for_nobody_to_buy(face, name):
    (slug,) = summary(outcome(searching("666666"), 6, face))
    assert name in RULES.items[slug].name
    assert carrying.may_use(CHAMPION, RULES.items[slug])
    assert not carrying.may_use(sheet("reikland:warrior"), RULES.items[slug])
    assert slug not in trading.offers_for_team(RULES, CHAMPION.warband, [CHAMPION], has_fought=True)


def test_an_artefact_that_has_been_found_is_rolled_again_until_none_is_left():
    assert summary(outcome(searching("666666", found=["misericordia"]), 6, 2, 2, 4)) == {"bow-of-seeking": 1}
    assert summary(outcome(searching("666666", found=CHART.artefacts), 6)) == {}


@pytest.mark.parametrize(
    ("face", "gives"),
    list(enumerate(["fake-map", "vague-map", "vague-map", "catacomb-map", "accurate-map", "master-map"], 1)),
)
def test_what_a_map_turns_out_to_be(face, gives):
    assert [each.slug for each in outcome(roll_for_mordheim_map(team_of()), face)[TEAM]] == ["mordheim-map", gives]


@pytest.mark.parametrize(
    ("reward", "fault"),
    [
        ({"item": "spoon"}, "no item called 'spoon'"),
        ({"discovery": "gossip"}, "no discovery called 'gossip'"),
        ({"gold": "lots"}, "neither a number nor dice"),
        ({"table": [{"rolls": [1, 5], "gives": []}]}, "a D6 roll of 6 has 0 rows"),
    ],
)
def test_a_faulty_chart_is_refused(reward, fault):
    data = deepcopy(read_toml(Path(chart.__file__).with_name("chart.toml")))
    data["locations"]["shop"]["gives"] = [{"test": "Ld", "passed": [reward]}]
    with pytest.raises(ValueError, match=fault):
        validate_chart(data)


def test_the_reference_finds_locations_and_artefacts():
    assert search(RULES, "Dwarf Smithy")[0].path == "exploration/#dwarf-smithy"
    assert search(RULES, "Bow of Seeking")[0].path == "exploration/#artefacts"
