"""The special rules that bear on founding, hiring and gear."""

import pytest

from campaigns.rules import carrying, founding, trading
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring, teams
from pitfighter.matches.services import finishing, line_ups
from tests.campaigns.rules import scripts
from tests.campaigns.warbands.lists import RULES, found, lose, play_to_purchases, skill
from tests.factories import group, hero, plan
from tests.table import card, carried, fresh, gold, roster, sheet, warrior


def hire(table, team, unit, **order):
    return hiring.hire(table.by(team), team=team, unit=unit, **order)


def buy(table, team, item, name=None):
    return gear.buy(table.by(team), team=team, item=item, warrior=name and warrior(name))


def verdict(warband, *squads):
    return founding.review_plan(
        RULES, plan("Ours", hero("Boss", RULES.warbands[warband].leader.slug), *squads, warband=warband)
    )


def test_marienburg_starts_richer(table):
    assert gold(found(table, "marienburg")) == 600 - 60 - 50


@pytest.mark.parametrize(
    ("unit", "item", "price"),
    [
        ("cult-of-the-possessed:magister", "bow", 15),
        ("carnival-of-chaos:brute", "flail", 10),
        ("reikland:champion", "duelling-pistol-brace", 50),
        ("dwarf-treasure-hunters:clansman", "gromril-armour", 75),
        ("dwarf-treasure-hunters:dwarf-noble", "gromril-axe", 15),
        ("sisters-of-sigmar:augur", "holy-tome", 120),
        ("averlanders:bergjaeger", "hunting-arrows", 35),
        ("middenheim:champion", "wolfcloak", 10),
        ("sisters-of-sigmar:novice", "holy-tome", None),
        ("averlanders:halfling-scout", "long-bow", None),
        ("middenheim:warrior", "wolfcloak", None),
        ("sisters-of-sigmar:augur", "helmet", None),
        ("kislevites:esaul", "light-armour", None),
        ("ostlanders:priest-of-taal", "heavy-armour", None),
        ("dwarf-treasure-hunters:troll-slayer", "pistol", None),
        ("cult-of-the-possessed:possessed", "dagger", None),
    ],
)
def test_each_list_has_its_own_prices_and_exceptions(unit, item, price):
    assert trading.prices_on_his_lists(scripts.sheet(unit)).get(item) == price


@pytest.mark.parametrize(
    "unit", ["witch-hunters:flagellant", "carnival-of-chaos:brute", "ostlanders:ogre", "undead:ghoul"]
)
def test_some_lists_have_no_free_dagger(unit):
    assert trading.free_items(scripts.sheet(unit)) == []


@pytest.mark.parametrize(
    ("unit", "items", "problem"),
    [
        ("sisters-of-sigmar:novice", ["sigmarite-warhammer"] * 2, "only one sigmarite warhammer"),
        ("sisters-of-sigmar:sister-superior", ["sigmarite-warhammer"] * 2, None),
        ("skaven-eshin:black-skaven", ["fighting-claws", "sword"], "3 close-combat weapons"),
        ("reikland:champion", ["bow", "crossbow", "pistol"], "3 kinds of missile weapon"),
        ("reikland:champion", ["bow", "pistol-brace", "gromril-armour", "ithilmar-sword", "lucky-charm"], None),
        ("reikland:marksman", ["gromril-armour"], "cannot use the gromril armour"),
        ("reikland:warrior", ["lucky-charm"], "cannot use the lucky charm"),
        ("reikland:champion", ["elf-bow"], "cannot use the elf bow"),
        ("reikland:champion", ["barding"], "needs the warhorse"),
        ("undead:dreg", ["garlic"], "cannot use the garlic"),
        ("orc-mob:goblin-warrior", ["ball-and-chain"], "needs the mad cap mushrooms"),
        ("orc-mob:goblin-warrior", ["ball-and-chain", "mad-cap-mushrooms", "shield"], "nothing else beside"),
    ],
)
def test_carrying_limits(unit, items, problem):
    problems = carrying.carrying_problems(scripts.sheet(unit), [RULES.items[slug] for slug in items])
    assert problem in problems[0] if problem else problems == []


def test_a_tail_holds_a_third_weapon():
    swords = [RULES.items["sword"]] * 3
    assert carrying.carrying_problems(scripts.sheet("skaven-eshin:black-skaven", skill("tail-fighting")), swords) == []


def test_goblins_and_squigs_keep_their_ratios():
    assert verdict("orc-mob", group("G", "A", "B", unit="goblin-warrior")).breaches == []
    assert verdict("orc-mob", group("G", *"ABC", unit="goblin-warrior")).breaches == [
        "The team can have 2 Goblin Warriors for each Orc."
    ]
    squigs = group("G", "A", unit="goblin-warrior"), group("S", "B", "C", unit="cave-squig")
    assert verdict("orc-mob", *squigs).breaches == ["The team can have 1 Cave Squig for each Goblin."]


def test_a_ratio_broken_by_death_stops_only_that_units_hiring(table, blue):
    team = found(table, "orc-mob", group("G", *"ABCDE", unit="goblin-warrior"))
    ours = lose(table, team, blue, "Extra 1")
    table.answer(ours, 1)
    table.finish(ours)
    with pytest.raises(Refusal, match="for each Orc"):
        hire(table, team, "goblin-warrior")
    hire(table, team, "orc-boy")


def test_nurglings_swarm_and_the_cart_makes_room():
    swarm = group("N", *(f"N{n}" for n in range(15)), unit="nurgling")
    assert verdict("carnival-of-chaos", swarm).breaches == ["The team can have at most 15 warriors."]
    with_cart = verdict("carnival-of-chaos", swarm, group("C", "Cart", unit="plague-cart"))
    assert (with_cart.problems, with_cart.breaches, with_cart.rating) == ([], [], 25 + 75 + 5)


def test_mutations_cost_double_after_the_first_and_sit_on_top_of_the_maximum(table):
    team = found(table, "cult-of-the-possessed")
    before = gold(team)
    with pytest.raises(Refusal, match="must take at least one"):
        hire(table, team, "mutant")
    hire(table, team, "mutant", name="Hoof", gifts=["daemon-soul", "cloven-hoofs"])
    assert before - gold(team) == 25 + 40 + 2 * 20
    assert sheet("Hoof").profile["M"] == 5
    assert sheet("Hoof").maximums["M"] == 5
    with pytest.raises(Refusal, match="each gift on the list once"):
        hire(table, team, "possessed", gifts=["cloud-of-flies"])


def test_the_cheapest_mutant_and_tainted_one():
    assert verdict("cult-of-the-possessed", hero("M", "mutant", gifts=("daemon-soul",))).cost == 70 + 45
    assert verdict("carnival-of-chaos", hero("T", "tainted-one", gifts=("cloud-of-flies",))).cost == 70 + 50


def test_the_mutant_skill_buys_one_mutation(table):
    team = found(table, "beastmen-raiders", gold=100)

    def mutate():
        gear.buy_gift(table.by(team), team=team, warrior=warrior("Boss"), gift="spines")

    with pytest.raises(Refusal):
        mutate()
    table.add_to_career("Boss", skill("mutant"))
    mutate()
    with pytest.raises(Refusal):
        mutate()
    assert gold(team) == 65


def test_a_group_buys_sells_and_moves_gear_as_one(table):
    team = found(table, "reikland", group("Swords", *"ABC", unit="swordsman"), gold=100)
    buy(table, team, "sword", "B")
    assert gold(team) == 70
    assert [carried(name) for name in "ABC"] == [["dagger", "sword"]] * 3
    gear.move_gear(table.by(team), team=team, gear=card("A").copies_of("sword")[0], warrior=warrior("Boss"))
    assert carried("Boss") == ["dagger", "sword"]
    assert carried("C") == ["dagger"]
    assert len(roster(team).stash) == 2
    with pytest.raises(Refusal, match="takes 3, and you have 2"):
        gear.move_gear(table.by(team), team=team, gear=roster(team).stash[0], warrior=warrior("A"))
    buy(table, team, "axe", "A")
    gear.sell(table.by(team), team=team, gear=card("C").copies_of("axe")[0])
    assert gold(team) == 70 - 15 + 3 * 2
    assert carried("A") == ["dagger"]


def test_a_recruit_is_armed_like_his_group_from_the_stash_first(table):
    team = found(table, "reikland", group("Swords", "A", "B", unit="swordsman", items=["sword", "shield"]), gold=100)
    buy(table, team, "shield")
    hiring.reinforce(table.by(team), team=team, group=warrior("A").group, name="C")
    assert gold(team) == 100 - 5 - 35 - 10
    assert carried("C") == ["dagger", "shield", "sword"]
    assert roster(team).stash == []


def test_a_recruit_cannot_buy_his_groups_rare_gear(table, blue):
    team = found(table, "reikland", group("Guns", "A", unit="marksman", items=["pistol"]))
    table.answer(play_to_purchases(table, team, blue), (6, 6), task="veterans")
    with pytest.raises(Refusal, match="pistol is rare"):
        hiring.reinforce(table.by(team), team=team, group=warrior("A").group)


def test_an_heirloom_is_half_price_and_costs_half_as_much_again_to_replace(table, blue):
    team = found(table, "kislevites", hero("Boss", "druzhina-captain", heirloom="duelling-pistol"))
    assert gold(team) == 500 - 60 - 12 - 50
    ours = lose(table, team, blue, "Boss")
    table.answer(ours, (3, 6))
    before = gold(team)
    assert card("Boss").lost_heirloom
    buy(table, team, "duelling-pistol", "Boss")
    assert before - gold(team) == 37
    assert card("Boss").lost_heirloom is None


def test_a_bear_needs_its_tamer_to_be_hired_and_to_fight(table, blue):
    team = found(table, "kislevites")
    with pytest.raises(Refusal, match="for each Bear Tamer"):
        hire(table, team, "trained-bear")
    hire(table, team, "bear-tamer", name="Tamer")
    hire(table, team, "trained-bear", name="Den")
    match = table.start_fight(team, blue)
    with pytest.raises(Refusal, match="only beside its keeper"):
        line_ups.pick_line_up(
            table.by(team),
            entrant=table.entrant(match, team),
            fighters=list(match.fighters.filter(title="Trained Bear")),
        )
    ours, theirs = table.settle(match, blue, out={"Tamer": None})
    table.answer(ours, 1, (1, 1))
    table.finish(ours, theirs)
    assert "Trained Bear" not in [each.sheet.unit.name for each in roster(team).fit_cards]
    assert roster(team).rating == 26 + 2 * 20 + 20


def test_a_cookbook_makes_room_and_losing_it_means_shrinking_before_the_next_match(table, blue):
    team = found(table, "averlanders", gold=2000)
    table.edit_rules({"warbands": {"averlanders": {"most": 3}}})
    ours = play_to_purchases(table, team, blue)
    table.answer(ours, "halfling-cookbook", (6, 6), (1, 1, 1), task=f"search:{warrior('Boss').slug}")
    buy(table, team, "halfling-cookbook")
    hire(table, team, "marksman", name="Spare")
    gear.sell(table.by(team), team=team, gear=roster(team).stash[0])
    with pytest.raises(Refusal, match="Dismiss somebody"):
        finishing.finish_post_match(table.by(team), entrant=ours)
    teams.allow_roster(table.as_organiser(), team=team)
    finishing.finish_post_match(table.by(team), entrant=ours)


def test_a_wardog_joins_the_roster_and_takes_a_place_unless_a_hero_is_its_friend(table, blue):
    team = found(table, "ostlanders", gold=200)
    table.answer(play_to_purchases(table, team, blue), "wardog", (5, 5), (2, 3), task=f"search:{warrior('Boss').slug}")
    before = gold(team), roster(team).rating
    buy(table, team, "wardog")
    assert gold(team) == before[0] - 30
    assert roster(team).rating == before[1] + 5
    assert roster(team).size == 4
    assert roster(team).size_limit == 15
    table.add_to_career("Boss", skill("animal-friendship"))
    assert roster(team).size_limit == 16


def test_a_player_can_ask_for_a_roster_past_the_limits_and_it_says_which(table, visit):
    anna = table.player("Anna")
    squads = hero("Boss", "mercenary-captain"), *(hero(name, "champion") for name in "ABC")
    team = teams.found_team(table.by(anna), owner=anna, plan=plan("Ours", *squads, warband="reikland"), allow=True).team
    assert not team.is_active
    teams.approve_team(table.as_organiser(), team=team, on=True)
    assert "The team can have at most 2 Champions. Allowed by an organiser" in visit(anna).reads(team)


def test_only_an_organiser_hires_or_arms_past_a_limit(table, red):
    hire(table, red, "pit-veteran")
    for act in (
        lambda by: hiring.hire(by, team=red, unit="pit-veteran", allow=True),
        lambda by: gear.buy(by, team=red, item="helmet", warrior=warrior("Red Vet"), allow=True),
    ):
        if gold(red) < 300:
            buy(table, red, "helmet", "Red Vet")
        with pytest.raises(Refusal, match="Only an organiser"):
            act(table.by(red))
        act(table.as_organiser())
    assert (
        fresh(red).allowances
        == roster(red).breaches
        == ["The team can have at most 2 Pit Veterans.", "Red Vet has 2 helmets, and the limit is 1."]
    )
