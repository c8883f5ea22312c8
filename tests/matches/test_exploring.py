"""Exploration through the services: each kind of reward once, and taking it back."""

import pytest
from django.urls import reverse

from campaigns.models import CareerEntry, Step, TaskKind
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.exploration.discoveries import discoveries_held
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import import team_file
from campaigns.rules.roster_import.team_file import TeamFile
from campaigns.services import gear, hiring
from pitfighter.corrections.services import adjust
from pitfighter.matches.procedures.exploring import artefacts_found
from pitfighter.matches.services import finishing
from tests.campaigns.warbands.lists import found, task
from tests.factories import hero
from tests.table import carried, fresh, gold, roster, sequence, sheet, warrior


def win_in_the_street(table, team, opponent):
    ours, theirs = table.settle(table.street_battle(team, opponent), team)
    table.answer(theirs, 1, 2)
    table.finish(theirs)
    return ours


def stash(team):
    return [each.item for each in roster(team).stash]


def discoveries(team):
    return [each.slug for each in roster(team).discoveries]


@pytest.fixture
def ours(table, red, blue):
    """Red has won, and has three dice to roll."""
    return win_in_the_street(table, red, blue)


@pytest.fixture
def crowd(table):
    """Five heroes, who with a win roll six dice."""
    units = ["champion", "champion", "youngblood", "youngblood"]
    return found(table, "reikland", *(hero(f"Hero {place}", unit) for place, unit in enumerate(units)), gold=100)


def test_gold_and_gear_are_found_taken_back_and_undone(table, ours, red, visit):
    table.answer(ours, 2, 2, 5)
    assert "Two 2s: Shop" in visit(red).reads(ours)
    table.answer(ours, 1)
    assert (gold(red), stash(red)) == (351, ["lucky-charm"])
    table.take_back(ours)
    assert (gold(red), stash(red)) == (350, [])
    table.answer(ours, 6)
    table.undo(table.last_action)
    assert gold(red) == 350
    table.answer(ours, 3)
    assert gold(red) == 353


def test_the_app_rolls_a_location(table, ours, red):
    for _ in ("the dice", "the Smithy"):
        table.roll(ours, throw=lambda sides: 2)
    assert stash(red) == ["double-handed-weapon"]


def test_a_location_that_is_undone_after_the_team_has_finished_is_lost(table, ours, red):
    table.answer(ours, 6, 6, 1, 4)
    searched = table.last_action
    table.finish(ours)
    before = gold(red)
    table.undo(searched)
    assert gold(red) == before - 4
    assert sequence(ours).next_question() is None


def test_an_exploration_from_before_locations_were_rolled_finds_none(table, ours):
    table.answer(ours, 6, 6, 1)
    CareerEntry.objects.filter(kind=EffectKind.LOCATION).delete()
    assert sequence(ours).tasks() == []


def test_sickness_goes_with_a_void_match_and_comes_back_with_it(table, ours, red):
    table.answer(ours, 1, 1, 2, warrior("Red Vet").slug, 6)
    table.finish(ours)
    table.void(ours.match)
    assert sheet("Red Vet").matches_to_miss == 0
    table.amend(ours.match, red)
    assert sheet("Red Vet").matches_to_miss == 1


def test_a_leader_lost_in_the_pit_is_succeeded_unless_that_is_taken_back(table, crowd, blue):
    table.add_to_career("Hero 0", xp=1)
    ours = win_in_the_street(table, crowd, blue)
    table.answer(ours, *[1] * 6, warrior("Boss").slug, 1)
    assert warrior("Boss").is_dead
    assert roster(crowd).leader.warrior.name == "Hero 0"
    table.take_back(ours)
    assert roster(crowd).leader.warrior.name == "Boss"
    table.answer(ours, 2, 6)
    assert roster(crowd).shard_count == 2 + 7


def test_directions_are_kept_for_the_next_exploration_alone(table, ours, red, blue, visit):
    table.answer(ours, 4, 4, 1)
    table.finish(ours)
    assert "A straggler's directions" in visit(red).reads(red)
    again = win_in_the_street(table, red, blue)
    table.answer(again, 1, 2, 3, 6, "1")
    assert discoveries(red) == []
    table.take_back(again)
    assert discoveries(red) == ["directions"]


def test_a_location_with_no_dice_is_undone_for_good(table, ours, red):
    table.answer(ours, 4, 4, 1)
    table.undo(table.last_action)
    assert discoveries(red) == []


def test_tunnels_wait_for_a_street_battle_and_a_grudge_for_the_pious(table, red, blue):
    for slug in ("tunnels", "grave-robbers"):
        red.career.create(action=table.last_action, kind=EffectKind.DISCOVERY, slug=slug, amount=1)
    table.play(red, found(table, "witch-hunters"))
    assert discoveries(red) == ["tunnels"]
    red.career.create(action=table.last_action, kind=EffectKind.DISCOVERY, slug="grave-robbers", amount=1)
    table.finish(win_in_the_street(table, red, blue))
    assert discoveries(red) == ["grave-robbers"]


def test_a_hired_sword_joins_for_no_fee_once(table, ours, red, visit):
    table.answer(ours, 6, 6, 6)
    searched = table.last_action
    table.roll_to_purchases(ours)
    assert "1 warrior would join for no fee" in (phone := visit(red)).question(phone.form(ours, "finish").send())
    before = gold(red)
    assert "Hire for 0 gc" in phone.reads(reverse("hire", args=[red.slug]) + "?sword=warlock")
    hired = hiring.hire(table.by(red), team=red, unit="warlock")
    assert gold(red) == before
    assert "no fee" not in phone.reads(reverse("hire", args=[red.slug]) + "?sword=ogre-bodyguard")
    with pytest.raises(Refusal, match="Later actions depend on that"):
        table.undo(searched)
    table.undo(hired)
    assert "no fee" in phone.reads(reverse("hire", args=[red.slug]) + "?sword=warlock")


def test_a_prisoner_joins_an_experienced_group_for_the_price_of_its_gear(table, blue):
    men = found(table, "reikland", hero("Otto", "champion"))
    gear.buy(table.by(men), team=men, item="axe", warrior=warrior("Extra 1"))
    table.answer(ours := win_in_the_street(table, men, blue), 3, 3, 3, (1, 1))
    table.roll_to_purchases(ours)
    table.answer(ours, (3, 3), task=task(ours, "Veterans"))
    before = gold(men)
    joined = hiring.reinforce(table.by(men), team=men, group=warrior("Extra 1").group, name="Freed")
    assert gold(men) == before - 5
    assert sheet("Freed").xp == 14 + 1
    table.undo(joined)
    assert fresh(ours).veteran_xp == 6


def test_only_the_zombies_that_were_found_are_free(table, blue):
    undead = found(table, "undead", hero("Igor", "dreg"))
    table.answer(ours := win_in_the_street(table, undead, blue), 3, 3, 3, 4)
    table.roll_to_purchases(ours)
    before = gold(undead)
    hiring.hire(table.by(undead), team=undead, unit="zombie", count=3)
    assert gold(undead) == before - 15


def test_even_skaven_keep_a_wardog_that_they_found(table, blue, visit):
    units = ["black-skaven", "black-skaven", "night-runner"]
    rats = found(table, "skaven-eshin", *(hero(f"Rat {place}", unit) for place, unit in enumerate(units)))
    table.answer(ours := win_in_the_street(table, rats, blue), *[5] * 5, 1, (1, 1))
    table.roll_to_purchases(ours)
    before = gold(rats)
    visit(rats).form(reverse("rare_items", args=[rats.slug]), "buy").send()
    assert "wardog" in [each.unit.slug for each in roster(rats).sheets]
    assert gold(rats) == before


def test_the_possessed_leader_gains_xp(table, blue):
    cult = found(table, "cult-of-the-possessed")
    table.answer(win_in_the_street(table, cult, blue), 4, 4)
    # 1 each for the straggler, for surviving and for leading the win.
    assert sheet("Boss").xp == 20 + 3


def test_a_ruby_sells_for_what_was_rolled(table, crowd, blue):
    table.answer(ours := win_in_the_street(table, crowd, blue), *[3] * 5, 1, 6, 3)
    table.roll_to_purchases(ours)
    before = gold(crowd)
    gear.sell(table.by(crowd), team=crowd, gear=roster(crowd).stash[0])
    assert gold(crowd) == before + 45


def test_five_dice_are_typed_and_an_artefact_is_found_once(table, crowd, blue, visit):
    table.answer(ours := win_in_the_street(table, crowd, blue), *[2] * 6)
    visit(crowd).form(ours, "answer").send(**{f"die{place}": place for place in range(1, 6)})
    table.answer(ours, *[1] * 6, 5, 2)
    assert gold(crowd) == 100 + 75
    assert artefacts_found(blue) == {"misericordia"}
    table.take_back(ours)
    assert artefacts_found(blue) == set()
    table.answer(ours, 5)
    adjust.take_item(table.as_organiser(), gear=roster(crowd).stash[0], reason="Dropped down a well")
    table.void(ours.match)
    assert artefacts_found(blue) == {"executioners-hood"}


def test_a_book_is_on_its_readers_card(table, crowd, blue, visit):
    table.answer(win_in_the_street(table, crowd, blue), *[5] * 6, "read", warrior("Boss").slug)
    assert "WS can reach 7" in visit(crowd).reads(warrior("Boss"))


def test_a_map_is_read_before_exploring_or_as_soon_as_it_is_owned(table, red, blue):
    table.add_to_career("Red Vet", Effect(EffectKind.GAINS, slug="mordheim-map", amount=20))
    table.answer(ours := win_in_the_street(table, red, blue), 6)
    assert "master-map" in carried("Red Vet")
    table.answer(ours, 5, 5, 1, "keep", 1)
    while fresh(ours).step != Step.PURCHASES or sequence(ours).next_question().task.kind != TaskKind.MAP:
        pending = sequence(ours).next_question()
        table.answer(ours, (3, 4) if pending.is_roll else pending.question.options[0].value)
    table.answer(ours, 5)
    finishing.finish_post_match(table.by(red), entrant=ours)
    assert (stash(red), discoveries(red)) == ([], ["accurate-map"])


def test_the_freetraders_symbol_lets_its_carrier_haggle(table, ours):
    table.add_to_career("Red Vet", Effect(EffectKind.GAINS, slug="freetraders-symbol"))
    table.answer(ours, 1, 2, 3)
    table.roll_to_purchases(ours)
    assert "Haggle: Red Vet" in [each.title for each in sequence(ours).optional_tasks()]


def test_the_reference_words_the_chart(visit, db):
    page = visit().reads(f"{reverse('rules')}exploration/")
    assert "Light armour × D3, on a 4+." in page
    assert "Skaven: 2D6 gc." in page


def test_a_discovery_and_a_book_travel_in_the_teams_file(table, crowd, blue, visit):
    table.answer(ours := win_in_the_street(table, crowd, blue), *[5] * 6, "read", warrior("Boss").slug)
    table.finish(ours)
    crowd.career.create(action=table.last_action, kind=EffectKind.DISCOVERY, slug="catacombs", amount=1)
    file = TeamFile.model_validate_json(visit(crowd).get(reverse("export_team", args=[crowd.slug])).content)
    arrived = team_file.read_team_file(table.campaign.rules, file)
    assert [each.slug for each in discoveries_held(arrived.career)] == ["catacombs"]
    assert arrived.living_groups[0][1].maximums["WS"] == 7


def test_an_artefacts_page_keeps_to_the_query_budget(table, crowd, blue, visit, django_assert_max_num_queries):
    table.answer(ours := win_in_the_street(table, crowd, blue), *[6] * 6, 6)
    phone, address = visit(crowd), ours.get_absolute_url()
    with django_assert_max_num_queries(15):
        assert "Which artefact?" in phone.reads(address)
