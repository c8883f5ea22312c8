"""What the app decides for a house team, for every list."""

from functools import partial
from random import Random
from typing import NamedTuple

import pytest

from campaigns.rules import advances, founding, injuries, trading
from campaigns.rules.auto_play.decisions import MOST_ANSWERS, answer_automatically, ranked_replies, strongest_line_up
from campaigns.rules.auto_play.experienced_teams import plan_experienced_team, plan_from_random_list
from campaigns.rules.auto_play.shopping import ArmedSquad, ItemPurchase, NewHire, Shopper
from campaigns.rules.career import EffectKind, base_rating, new_sheet, starting_xp_effect
from campaigns.rules.dice import Choice, NumberQuestion, Option, choose, replay
from campaigns.rules.founding import TeamPlan
from campaigns.rules.rulebook import shipped_rules

every_list = pytest.mark.parametrize("warband", shipped_rules().warbands)


def dice(seed=0):
    return partial(Random(seed).randint, 1)


def veterans(rules, warband, rating):
    """The plan's review, and each squad's sheet and size."""
    made = plan_experienced_team(rules, TeamPlan("", "ash", "key", warband=warband), rating, (), dice())
    review, squads = founding.review_plan(rules, made.plan), []
    for (_, recruits), career in zip(review.squads, made.careers, strict=True):
        sheet = recruits[0].sheet
        shared = [] if sheet.unit.is_individual else [starting_xp_effect(sheet.unit.starting_xp)]
        squads.append((sheet.with_effects([*shared, *career]), len(recruits)))
    return review, squads


def question(name, *values):
    return Choice(name, "", [Option(value, value) for value in values])


def squad(rules, warband, unit, *items):
    sheet = new_sheet(rules, warband := rules.warbands[warband], warband.units[unit], unit)
    return ArmedSquad(unit, sheet, [rules.items[slug] for slug in items], trading.prices_on_his_lists(sheet))


@every_list
def test_a_veteran_team_is_legal_and_rated_as_asked(rules, warband):
    review, squads = veterans(rules, warband, 300)
    assert review.breaches == []
    # It has its own purse, and whether its list is allowed is for the campaign to say.
    assert [each for each in review.problems if "The team costs" not in each and "do not allow" not in each] == []
    assert 295 <= sum((base_rating(rules, sheet.unit) + sheet.xp) * size for sheet, size in squads) <= 300
    assert [sheet.name for sheet, _ in squads if sheet.advances_due] == []
    raised = [(sheet, each.slug) for sheet, _ in squads for each in sheet.effects_of(EffectKind.STAT)]
    assert [sheet.name for sheet, stat in raised if sheet.profile[stat] > sheet.maximums[stat]] == []


def test_a_low_rating_cuts_the_team_down_to_its_lists_smallest(rules):
    review, _ = veterans(rules, "undead", 1)
    assert review.size == 3


@pytest.mark.parametrize("warband", ["ostlanders", "battle-monks-of-cathay", "witch-hunters"])
def test_a_low_rating_is_met_by_hiring_henchmen_in_place_of_seasoned_heroes(rules, warband):
    # A leader is 25 points and nine henchmen are 45, which leaves no room for another hero's starting XP.
    review, _ = veterans(rules, warband, 71)
    assert (review.size, review.rating) == (10, 70)
    assert review.cost > 450


@every_list
def test_a_team_under_its_lists_usual_rating_is_legal_and_within_it(rules, warband):
    review, _ = veterans(rules, warband, 60)
    assert review.breaches == []
    assert review.rating <= 60


@pytest.mark.parametrize(
    ("rating", "lists", "picked"),
    [
        (71, ["maneaters", "reikland", "undead"], "reikland"),
        (400, ["maneaters", "reikland"], "maneaters"),
        # Neither suits, and three ogres cost more than three men.
        (1, ["reikland", "maneaters"], "maneaters"),
    ],
)
def test_a_random_list_is_passed_over_if_it_is_short_handed_at_the_rating(rules, rating, lists, picked):
    throws = dice()
    # A die of three sides or fewer gives a 1, so the lists are drawn in their order.
    made = plan_from_random_list(
        rules, TeamPlan("", "ash", "key"), lists, rating, (), lambda sides: throws(sides) if sides > 3 else 1
    )
    assert made.plan.warband == picked


@every_list
def test_a_lone_leader_with_gold_hires_somebody(rules, warband):
    leader = squad(rules, warband, rules.warbands[warband].leader.slug)
    wanted = Shopper(rules, rules.warbands[warband], [leader]).shopping_list(300)
    assert any(isinstance(each, NewHire) for each in wanted)


def test_the_unarmed_are_armed_first_and_the_wager_is_kept(rules):
    shopper = Shopper(rules, rules.warbands["undead"], [squad(rules, "undead", "vampire")])
    assert isinstance(next(shopper.shopping_list(500)), ItemPurchase)
    # A mace or a club is 3 gc, and the wager 5.
    assert list(shopper.shopping_list(7)) == []
    assert {each.cost for each in shopper.shopping_list(8)} == {3}


def test_the_undead_save_up_for_a_new_vampire(rules):
    squads = [squad(rules, "undead", unit, "sword") for unit in ("necromancer", "dreg", "dreg")]
    shopper = Shopper(rules, rules.warbands["undead"], squads)
    assert list(shopper.shopping_list(100)) == []
    assert [each.unit for each in shopper.shopping_list(200)] == ["vampire"]


def test_a_wizard_is_bought_no_armour(rules):
    squads = [squad(rules, "undead", unit, "sword") for unit in ("vampire", "necromancer")]
    wanted = Shopper(rules, rules.warbands["undead"], squads).shopping_list(500)
    assert {each.key for each in wanted if isinstance(each, ItemPurchase)} == {"vampire"}


@pytest.mark.parametrize(
    ("asked", "best"),
    [
        (question("stat", "BS", "WS"), "WS"),
        (question("stat", "S", "A"), "A"),
        (question("stat", "BS", advances.ROLL_AGAIN), advances.ROLL_AGAIN),
        (question("skill", "eagle-eyes", "haggle", "mighty-blow"), "mighty-blow"),
        (question("skill", "eagle-eyes", "body-slam"), "body-slam"),
        (question("skill-lists", "combat shooting", "combat strength", "academic speed"), "combat strength"),
        (question("upkeep", "leave", "pay"), "pay"),
        (question("never-heard-of-it", "gamble", "keep"), "keep"),
        (question("never-heard-of-it", "left", "right"), "left"),
        (NumberQuestion("never-heard-of-it", "", 9), "1"),
    ],
)
def test_the_best_reply(rules, asked, best):
    assert ranked_replies(rules, asked, dice())[0] == best


@pytest.mark.parametrize(("rolled", "best"), [([1, 1], "again"), ([2, 2], "again"), ([4, 4], "keep"), ([6, 6], "keep")])
def test_only_a_bad_injury_is_rolled_again(rules, rolled, best):
    tough = next(skill for skill in rules.skills.values() if skill.rerolls_injury)
    sheet = squad(rules, "undead", "dreg").sheet
    sheet = new_sheet(rules, sheet.warband, sheet.unit.model_copy(update={"skills": (tough.slug,)}), "Dreg")
    asked = replay(injuries.roll_serious_injury(sheet, injuries.CasualtyCause([])), [rolled])
    assert ranked_replies(rules, asked, dice())[0] == best


def test_a_script_that_goes_round_in_circles_still_ends(rules):
    def script():
        times = 0
        while (yield from choose("new", "", [Option("again", ""), Option("stop", "")])) == "again":
            times += 1
        return times

    assert answer_automatically(rules, script(), dice()) >= MOST_ANSWERS


class Candidate(NamedTuple):
    name: str
    strength: int
    tags: tuple = ()
    keeper: str = ""
    xp: int = 0

    @property
    def profile(self):
        return {"WS": 3, "S": self.strength, "T": 3, "W": 1, "A": 1}


@pytest.mark.parametrize(
    ("limit", "picked"), [(1, ["Ogre"]), (3, ["Boss", "Ogre", "Lad"]), (5, ["Boss", "Ogre", "Lad", "Tamer", "Bear"])]
)
def test_the_leader_and_the_strongest_fight_and_a_beast_only_with_its_keeper(limit, picked):
    candidates = [
        Candidate("Tamer", 2, ("tamer",)),
        Candidate("Bear", 6, keeper="tamer"),
        Candidate("Lad", 4),
        Candidate("Ogre", 5),
        Candidate("Boss", 3, ("leader",)),
    ]
    assert [each.name for each in strongest_line_up(candidates, limit)] == picked
