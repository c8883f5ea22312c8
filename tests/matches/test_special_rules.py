"""The lists' post-match rules through the services: each way that one is wired in, once."""

import pytest
from django.urls import reverse

from campaigns.models import Step, TaskKind
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.team_file import TeamFile
from campaigns.services import careers, gear, hiring
from pitfighter.corrections.services import adjust
from pitfighter.matches.procedures.captivity.captor_team import captor_team
from pitfighter.matches.services import finishing
from pitfighter.transfers.team_export import team_file_json
from tests.campaigns.warbands.lists import found, lose, play_to_purchases, skill, task
from tests.factories import group, hero
from tests.snapshots import snapshotted
from tests.table import carried, fresh, gold, roster, sequence, sheet, warrior

KURGAN = "marauders-of-chaos-kurgan"


@snapshotted
def give(table, team, item):
    adjust.give_item(table.as_organiser(), team=team, item=item, reason="Setting the scene")


def stash(team):
    return sorted(each.item for each in roster(team).stash)


def on_offer(entrant, kind):
    return [each.title for each in sequence(entrant).optional_tasks() if each.kind == kind]


def venture(table, entrant, title, *replies):
    table.answer(entrant, "go-ahead", task=task(entrant, title))
    table.answer(entrant, *replies)


@pytest.fixture
def bandits(table):
    team = found(table, "hochland-bandits", hero("Huck", "huckster"), gold=100)
    table.add_to_career("Huck", skill("banditry"))
    return team


def test_a_venture_is_started_on_the_page_in_place_of_a_search_and_can_be_undone(table, bandits, blue, visit):
    ours, phone = play_to_purchases(table, bandits, blue), visit(bandits)
    before, form = gold(bandits), phone.form(ours, "answer", task=task(ours, "Banditry"))
    con = phone.form(ours, "answer", task=task(ours, "Slick Operator"))
    form.send(choice="go-ahead")
    table.answer(ours, 2, 4)
    assert gold(bandits) == before + 5
    assert (on_offer(ours, TaskKind.VENTURE), on_offer(ours, TaskKind.SEARCH)) == ([], ["Rare item: Boss"])
    robbery = table.last_action
    assert "out of date" in phone.reads(con.send(choice="go-ahead"))
    table.undo(robbery)
    assert gold(bandits) == before


def test_a_hero_who_has_begun_a_search_can_only_run_his_con(table, bandits, blue):
    ours = play_to_purchases(table, bandits, blue)
    table.answer(ours, "lucky-charm", task=task(ours, "Rare item: Huck"))
    assert on_offer(ours, TaskKind.VENTURE) == ["Slick Operator: Huck"]


def test_a_robbery_that_went_wrong_must_be_rolled_out_and_keeps_the_books(table, bandits, blue):
    ours = play_to_purchases(table, bandits, blue)
    venture(table, ours, "Banditry", 1)
    with pytest.raises(Refusal, match="until this is done: Banditry"):
        finishing.finish_post_match(table.by(ours), entrant=ours)
    table.answer(ours, (1, 1))
    assert warrior("Huck").is_dead


def test_bandits_get_half_of_a_sold_items_dice(table, bandits, blue):
    give(table, bandits, "dark-venom")
    ours = play_to_purchases(table, bandits, blue)
    before = gold(bandits)
    gear.sell(table.by(bandits), team=bandits, gear=roster(bandits).stash[0])
    table.answer(ours, (4, 5))
    assert gold(bandits) == before + 15 + 4


def test_a_merchant_gambles_and_then_trades_and_searches_wholesale(table, blue, visit):
    team = found(table, "merchant-caravans", hero("Boss", "caravan-merchant", gifts=("trade-wagon",)), gold=100)
    table.add_to_career("Boss", skill("wholesale"), skill("dubious-income"))
    give(table, team, "lucky-charm")
    ours = lose(table, team, blue)
    before = gold(team)
    table.answer(ours, "yes", (1, 1))
    assert gold(team) == before + 21
    give(table, team, "rabbits-foot")
    venture(table, ours, "Wholesale", 3)
    venture(table, ours, "Trade", 5, "sell")
    assert (gold(team), stash(team)) == (before + 21 + 15, ["rabbits-foot"])
    for _ in range(2):
        visit(team).form(reverse("rare_items", args=[team.slug]), "answer", task=task(ours, "Rare item")).send(
            choice="lucky-charm"
        )
        table.answer(ours, (1, 1))
    assert on_offer(ours, TaskKind.SEARCH) == []


def test_fresh_venom_lasts_for_one_match(table, blue):
    team = found(table, "dark-elves", gold=100)
    table.add_to_career("Boss", skill("master-of-poisons"))
    ours = play_to_purchases(table, team, blue)
    venture(table, ours, "Master of Poisons", 6)
    gear.move_gear(table.by(team), team=team, gear=roster(team).stash[0], warrior=warrior("Boss"))
    table.finish(ours)
    assert (stash(team), "fresh-venom" in carried("Boss")) == (["fresh-venom"], True)
    table.play(team, blue)
    assert (stash(team), "fresh-venom" in carried("Boss")) == ([], False)


def test_a_blessing_changes_one_die_and_no_more(table, red, blue):
    table.add_to_career("Red King", Effect(EffectKind.SPELL, slug="elemental-magic:blessing-of-the-elements"))
    ours, _ = table.settle(table.start_fight(red, blue), blue, out={"Red Lad": "Blue King"})
    table.answer(ours, (3, 3), 4, "5", 1)
    assert (fresh(ours).winnings_die, warrior("Red Lad").is_dead) == (5, True)


def test_a_treasure_map_takes_the_place_of_exploring(table, blue):
    team = found(table, "pirates", gold=100)
    give(table, team, "treasure-map")
    ours, _ = table.settle(table.street_battle(team, blue), team)
    table.answer(ours, "follow", 1, 4)
    assert (gold(team), stash(team), roster(team).shard_count) == (120, [], 0)
    assert fresh(ours).step != Step.WINNINGS


def test_a_beaten_chieftain_becomes_a_spawn_until_the_match_is_voided(table, blue, visit):
    team = found(table, KURGAN, hero("Champ", "champion"), gold=100)
    ours = lose(table, team, blue, "Champ")
    table.answer(ours, (4, 4), (5, 6))
    assert "The gods notice Boss" in visit(team).reads(ours)
    assert roster(team).leader.warrior.name == "Champ"
    assert sheet("Boss the Changed").unit.slug == "spawn-of-chaos"
    table.void(ours.match)
    assert [card.warrior.name for card in roster(team).cards if card.sheet.is_leader] == ["Boss"]
    assert not roster(team).has_warrior_tagged("spawn-of-chaos")


def test_a_chieftain_is_a_spawn_only_while_the_result_has_him_beaten(table, blue):
    team = found(table, KURGAN, hero("Champ", "champion"), gold=100)
    table.answer(ours := lose(table, team, blue, "Champ"), (4, 4), (5, 6))
    table.finish(ours)
    table.amend(ours.match, team, out={"Champ": "Blue King"})
    assert (roster(team).leader.warrior.name, roster(team).has_warrior_tagged("spawn-of-chaos")) == ("Boss", False)
    table.amend(ours.match, blue, out={"Champ": "Blue King"})
    assert (roster(team).leader.warrior.name, roster(team).has_warrior_tagged("spawn-of-chaos")) == ("Champ", True)


def test_a_mark_goes_with_the_win_that_brought_it(table, blue):
    team = found(table, KURGAN, gold=100)
    ours, _ = table.settle(table.start_fight(team, blue), team)
    table.answer(ours, 1, (6, 6), "mark-of-onogal")
    table.amend(ours.match, blue)
    assert (sheet("Boss").gifts, sheet("Boss").profile["T"]) == ([], 4)


def test_a_mate_follows_a_dead_captain_before_a_hero_with_better_leadership(table, blue):
    team = found(table, "pirates", hero("Mate", "ships-mate"), hero("Boy", "cabin-boy"))
    table.add_to_career("Boy", Effect(EffectKind.STAT, slug="Ld", amount=2))
    table.answer(lose(table, team, blue, "Boss"), (1, 1))
    assert roster(team).leader.warrior.name == "Mate"


def test_a_foe_taken_out_brings_a_mark_which_bars_another_gods_seer(table, blue):
    team = found(table, KURGAN, gold=100)
    ours, _ = table.settle(table.start_fight(team, blue), team, out={"Blue Lad": "Boss"})
    table.answer(ours, 1, (5, 6), "mark-of-onogal")
    table.roll_to_purchases(ours)
    assert sheet("Boss").profile["T"] == 5
    with pytest.raises(Refusal, match="all of one god"):
        hiring.hire(table.by(team), team=team, unit="bloodfather")


def test_a_condemned_who_reaches_ninety_turns(table, blue):
    team = found(table, KURGAN, hero("Doomed", "condemned"), gold=100)
    table.add_to_career("Doomed", xp=81)
    table.answer(lose(table, team, blue), (1, 1), (1, 1), "resilient")
    assert warrior("Doomed").fate == "left"


@pytest.fixture
def reavers(table):
    shadow = hero("Shade", "jungle-shadow", "usual", ["helmet"])
    prospects = group("Lads", "Lad", unit="prospect", items=["spear"])
    return table.team(
        "Ours", hero("Boss", "saurus-slayer", "usual"), shadow, prospects, warband="lustrian-reavers-saurus-slayer"
    )


def promote_the_prospect(table, reavers, blue):
    table.answer(ours := lose(table, reavers, blue, "Shade"), (1, 1), "combat speed", (3, 4), "WS")
    table.finish(ours)
    return ours.match


@pytest.mark.parametrize("correction", ["void", "amend"])
def test_a_prospect_steps_down_when_a_correction_spares_his_hero(table, reavers, blue, correction):
    before = carried("Shade"), carried("Lad")
    match = promote_the_prospect(table, reavers, blue)
    table.void(match) if correction == "void" else table.amend(match, blue)
    assert (carried("Shade"), carried("Lad")) == before
    assert (sheet("Lad").unit.name, sheet("Lad").xp, stash(reavers)) == ("Prospect", correction == "amend", [])


def test_a_prospect_is_promoted_again_when_a_void_match_counts_again(table, reavers, blue):
    match = promote_the_prospect(table, reavers, blue)
    promoted = sheet("Lad").unit.name, sheet("Lad").xp, carried("Lad"), stash(reavers)
    table.void(match)
    table.amend(match, blue, out={"Shade": "Blue King"})
    assert (sheet("Lad").unit.name, sheet("Lad").xp, carried("Lad"), stash(reavers)) == promoted


def test_a_promoted_prospect_is_honoured_in_his_new_role_until_he_steps_down(table, reavers, blue, visit):
    match = promote_the_prospect(table, reavers, blue)
    honours = visit(reavers).reads(reverse("honours", args=[table.campaign.slug]) + "?for=survived")
    assert (honours.count("Jungle Shadow, of Ours"), honours.count("Prospect, of Ours")) == (1, 0)
    table.void(match)
    assert warrior("Lad").unit_name == "Prospect"


def test_a_prospect_does_not_inherit_what_has_been_looted(table, reavers):
    bandits = table.team(
        "Theirs",
        hero("Prince", "bandit-prince"),
        group("Crows", "Crow", "Rook", unit="looter"),
        warband="hochland-bandits",
    )
    table.answer(ours := lose(table, reavers, bandits, "Shade"), (1, 1))
    table.roll(bandits, task=task(bandits, "Loot Shade"), throw=lambda sides: sides)
    table.answer(ours, "combat speed", (3, 4), "WS")
    assert (stash(bandits), "helmet" in carried("Lad")) == (["helmet"], False)


def test_a_prospect_who_has_fought_as_a_hero_stays_one(table, reavers, blue):
    match = promote_the_prospect(table, reavers, blue)
    table.finish(lose(table, reavers, blue))
    assert "Lad has done too much since to step down" in str(table.void(match).preview.consequences)
    assert sheet("Lad").unit.name == "Jungle Shadow"


def test_a_prospect_takes_over_a_dead_heros_role_and_gear(table, reavers, blue):
    team = reavers
    ours = lose(table, team, blue, "Shade")
    table.answer(ours, (1, 1))
    death, had = table.last_action, carried("Shade")
    table.answer(ours, "combat speed", (3, 4), "WS")
    assert (sheet("Lad").unit.name, sheet("Lad").profile["WS"]) == ("Jungle Shadow", 4)
    assert (carried("Lad"), stash(team)) == (had, ["spear"])
    with pytest.raises(Refusal, match="Later actions depend"):
        table.undo(death)
    table.take_back(ours)
    assert (sheet("Lad").unit.name, carried("Lad"), stash(team)) == ("Prospect", ["dagger", "spear"], [])


def test_a_knighted_squire_stashes_his_bow(table, blue):
    team = found(table, "bretonnian-chapel-guard", group("Lads", "Lad", unit="squire", items=["bow", "sword"]))
    table.add_to_career("Lad", xp=1)
    table.answer(lose(table, team, blue), (6, 6), "knight", "combat speed chapel-guard")
    assert (sheet("Lad").unit.name, carried("Lad"), stash(team)) == ("Knight Errant", ["dagger", "sword"], ["bow"])


def test_a_goliath_costs_the_liche_wounds_and_the_team_its_searches(table, blue):
    team = found(table, "restless-dead", gold=500)
    table.finish(play_to_purchases(table, team, blue))
    with pytest.raises(Refusal, match="built straight after a match"):
        hiring.hire(table.by(team), team=team, unit="bone-goliath")
    ours = play_to_purchases(table, team, blue)
    hiring.hire(table.by(team), team=team, unit="bone-goliath")
    assert on_offer(ours, TaskKind.SEARCH) == []
    assert roster(team).rolls_due_in_words
    table.answer(team, 3)
    assert sheet("Boss").profile["W"] == 2
    assert roster(team).rolls_due_in_words == []


def test_ogres_sell_wyrdstone_as_twice_their_number_less_their_meals(table, blue):
    team = table.team(
        "Ours",
        hero("Boss", "maneater-captain"),
        hero("Cub", "ogre-youngblood"),
        hero("Calf", "ogre-youngblood"),
        hero("Runt", "ogre-youngblood"),
        warband="maneaters",
    )
    careers.record(table.last_action, team, [Effect(EffectKind.MEAL, amount=2)])
    for name in ("Boss", "Cub", "Calf", "Runt"):
        table.add_to_career(name, xp=180)
    prices = []
    for _ in range(2):
        ours, theirs = table.settle(
            table.street_battle(team, blue), blue, out=dict.fromkeys(["Cub", "Calf", "Runt"], "Blue King")
        )
        table.answer(theirs, 1, 2, 3)
        table.answer(ours, 1, (4, 4), (4, 4), (4, 4))
        prices.append(sequence(ours).next_question().question.options[0].label)
        table.finish(ours, theirs)
    assert prices == ["Sell 1 for 40 gc", "Sell 1 for 35 gc"]


def test_a_treasure_maps_manners_help_to_press_recruits(table):
    team = found(table, "pirates")
    careers.record(table.last_action, team, [Effect(EffectKind.DISCOVERY, slug="fine-manners", amount=1)])
    assert captor_team(roster(team)).leadership_for_pressing == sheet("Boss").profile["Ld"] + 1


def test_a_changed_unit_travels_in_a_team_file(table):
    team = found(table, KURGAN, hero("Doomed", "condemned"))
    table.add_to_career("Doomed", Effect(EffectKind.FIXED, "S is 5 for good", "S", 5))
    saved = next(
        each for each in TeamFile.model_validate_json(team_file_json(roster(team))).squads if each.name == "Doomed"
    )
    assert (saved.unit.profile["S"], "S" in saved.unit.written) == (5, False)


def test_ventures_keep_the_page_within_its_queries(table, bandits, blue, visit, django_assert_max_num_queries):
    ours, phone = play_to_purchases(table, bandits, blue), visit(bandits)
    phone.get(ours)
    with django_assert_max_num_queries(15):
        phone.get(ours)


def test_undoing_a_scarce_recruit_gives_back_all_the_veterans_xp_that_he_took(table, blue):
    squads = group("Lads", "Lad", unit="chaos-dwarf-warrior"), group("Hobs", *"ABCD", unit="hobgoblin")
    team = found(table, "sons-of-hashut", *squads, gold=200)
    table.add_to_career("Lad", xp=2)
    table.answer(ours := play_to_purchases(table, team, blue), (6, 6), task="veterans")
    table.undo(hiring.reinforce(table.by(team), team=team, group=warrior("Lad").group))
    assert fresh(ours).veteran_xp == 12
