"""Hired swords and Dramatis Personae, through the services and the pages."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Gear, Role
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import careers, gear, hiring
from pitfighter.matches.services import finishing
from tests.background import exported, imported
from tests.campaigns.warbands.lists import found, lose, play_to_purchases, skill, task
from tests.factories import hero
from tests.snapshots import snapshotted
from tests.table import Table, card, carried, fresh, gold, roster, sequence, warrior


@snapshotted
def hire(table, team, unit, **order):
    return hiring.hire(table.by(team), team=team, unit=unit, **order)


@snapshotted
def give(team, *effects):
    careers.record(team.warriors.first().hired_in, team, effects)


def shards(count):
    return Effect(EffectKind.SHARDS, amount=count)


def search(table, entrant, unit, face=1, who="Boss"):
    table.answer(entrant, warrior(who).slug, "enough", face, task=f"seek:{unit}")


def open_tasks(entrant):
    return [each.title for each in sequence(entrant).optional_tasks()]


def page_of(team, unit):
    return f"{reverse('hire', args=[team.slug])}?sword={unit}"


@pytest.fixture
def team(table):
    return found(table, "reikland", hero("Champ", "champion"), gold=400)


@pytest.fixture
def ours(table, team, blue):
    return play_to_purchases(table, team, blue)


def test_a_character_is_hired_only_once_found_and_only_then(table, team, ours):
    with pytest.raises(Refusal, match="must first find Johann"):
        hire(table, team, "johann")
    search(table, ours, "johann")
    assert "Looking for Johann the Knife" not in open_tasks(ours)
    finishing.finish_post_match(table.by(team), entrant=ours)
    with pytest.raises(Refusal, match="must first find Johann"):
        hire(table, team, "johann")


def test_nobody_who_must_be_found_joins_at_founding(table, team):
    units = table.campaign.rules.hireable_units(roster(team).warband)
    assert units.keys() & {"johann", "hired-witch", "old-prospector", "ulli", "bard"} == {"bard"}


def test_a_hero_looks_for_a_character_or_a_rare_item_and_not_both(table, ours):
    search(table, ours, "johann", 6)
    assert "Rare item: Boss" not in open_tasks(ours)
    assert [each.label for each in sequence(ours).next_question("seek:aenur").question.options] == ["Champ"]
    table.answer(ours, "lucky-charm", task=task(ours, "Rare item: Champ"))
    assert "Looking for Aenur, the Sword of Twilight" not in open_tasks(ours)


def test_a_hero_who_was_taken_out_does_not_search(table, team, blue):
    table.answer(entrant := lose(table, team, blue, "Champ"), (4, 4))
    assert [each.label for each in sequence(entrant).next_question("seek:aenur").question.options] == ["Boss"]


def test_taking_back_a_search_takes_back_the_find_and_frees_the_hero(table, team, ours):
    search(table, ours, "johann")
    for _ in range(3):
        table.take_back(ours)
    assert "Rare item: Boss" in open_tasks(ours)
    with pytest.raises(Refusal, match="must first find"):
        hire(table, team, "johann")


def test_a_search_and_a_hire_on_one_page(table, team, ours, visit):
    phone, page, before = visit(team), page_of(team, "marquand"), (gold(team), roster(team).rating)
    for choice in (warrior("Boss").slug, "enough"):
        phone.form(page, "answer").send(choice=choice)
    phone.form(page, "answer").send(die1=3)
    assert phone.form(page, "hire").send().url == reverse("hire", args=[team.slug])
    assert [each.warrior.name for each in roster(team).hired_swords] == ["Marquand Volker", "Ulli Leitpold"]
    assert (gold(team), roster(team).rating) == (before[0] - 30, before[1] + 60)


def test_undoing_a_hire_gives_back_the_shard_and_the_find(table, team, ours):
    search(table, ours, "nicodemus")
    with pytest.raises(Refusal, match="The fee is 1 shard of wyrdstone, and the team has none"):
        hire(table, team, "nicodemus")
    give(team, shards(1))
    hired = hire(table, team, "nicodemus")
    assert roster(team).shard_count == 0
    table.undo(hired)
    assert roster(team).shard_count == 1
    hire(table, team, "nicodemus")


def test_johann_takes_crimson_shade_for_his_fee(table, team, ours, visit):
    search(table, ours, "johann")
    with pytest.raises(Refusal, match="The stash holds nothing"):
        hire(table, team, "johann", in_kind=True)
    give(team, Effect(EffectKind.GAINS, slug="crimson-shade"))
    before = gold(team)
    visit(team).form(page_of(team, "johann"), "hire", shown_price=0).send()
    assert (gold(team), roster(team).stash, len(roster(team).hired_swords)) == (before, [], 1)
    table.undo(table.last_action)
    assert [each.item for each in roster(team).stash] == ["crimson-shade"]


def test_a_wanderer_leaves_after_one_match_and_skips_the_next(table, team, blue, ours):
    search(table, ours, "aenur")
    hire(table, team, "aenur")
    table.finish(ours)
    table.roll_to_purchases(second := lose(table, team, blue))
    assert roster(team).hired_swords == []
    assert "Looking for Aenur, the Sword of Twilight" not in open_tasks(second)
    table.finish(second)
    table.roll_to_purchases(third := lose(table, team, blue))
    assert "Looking for Aenur, the Sword of Twilight" in open_tasks(third)


def test_the_elf_mage_is_not_hired_twice_running(table, team, blue):
    hire(table, team, "elf-mage")
    table.roll_harmlessly(team)
    table.finish(lose(table, team, blue))
    with pytest.raises(Refusal, match="must first fight a match without Elf Mage"):
        hire(table, team, "elf-mage")


@pytest.mark.parametrize(("unit", "fallen"), [("nicodemus", []), ("johann", ["Johann the Knife"])])
def test_nicodemus_unpaid_and_a_dead_character_never_return(table, team, blue, ours, unit, fallen):
    give(team, shards(1))
    search(table, ours, unit)
    hire(table, team, unit)
    table.finish(ours)
    table.answer(second := lose(table, team, blue, *fallen), *[(1, 1)] * len(fallen))
    table.roll_to_purchases(second)
    assert f"seek:{unit}" not in [each.key for each in sequence(second).optional_tasks()]
    with pytest.raises(Refusal, match=r"never returns|was lost"):
        hire(table, team, unit)


def test_bertha_stays_away_from_an_even_match(table, blue):
    sisters = found(table, "sisters-of-sigmar")
    search(table, entrant := play_to_purchases(table, sisters, blue), "bertha")
    hire(table, sisters, "bertha")
    table.finish(entrant)
    assert table.start_fight(sisters, blue).fighters.get(name="Bertha Bestraufrung").role == Role.BENCHED


def test_a_bounty_hunter_takes_his_mark_alive_and_is_paid(table, team, blue):
    hire(table, team, "bounty-hunter", name="Hunter")
    match = table.close_book(table.open_book(team, blue))
    table.answer(match, match.fighters.get(name="Blue King").slug)
    entrant, theirs = table.settle(table.pick_line_ups(match), team, out={"Blue King": "Hunter"})
    table.answer(theirs, 1, "captured")
    table.answer(entrant, 1)
    before = gold(team), card("Hunter").sheet.xp
    table.answer(entrant, 2)
    assert warrior("Blue King").captor == team
    assert (gold(team), card("Hunter").sheet.xp) == (before[0] + 80 // 2, before[1] + 2)


def test_the_foes_tags_reach_the_upkeep(table, blue):
    team = found(table, "reikland", hero("Hunter", "hired-witch-hunter"), gold=100)
    dead = table.team("Dead", hero("Count", "vampire"), *(hero(f"Dreg {n}", "dreg") for n in "12"), warband="undead")
    entrant, _ = table.settle(table.start_fight(team, dead), dead, out={"Count": "Boss"})
    table.answer(entrant, 1)
    while sequence(entrant).step != "purchases":
        table.answer(entrant, (4, 4) if sequence(entrant).next_question().question.dice.count == 2 else 1)
    assert sequence(entrant).next_question().question.prompt == "Hunter is owed 5 gc"


def test_snakes_come_with_their_charmer_and_go_with_him(table, blue):
    team = found(table, "reikland", hero("Charmer", "snake-charmer"), gold=100)
    assert [each.rating for each in roster(team).hired_swords] == [5, 5, 5, 5]
    table.answer(entrant := lose(table, team, blue), "pay")
    assert gold(team) == 100 - 5 + 10 - 25
    with pytest.raises(Refusal, match="cannot hire that"):
        hire(table, team, "charmers-snake")
    table.answer(entrant, 1, task=task(entrant, "Catch a snake"))
    hire(table, team, "charmers-snake")
    assert len(roster(team).hired_swords) == 5
    hiring.dismiss(table.by(team), warrior=warrior("Charmer"))
    assert roster(team).hired_swords == []


def test_a_merchant_haggles_pawns_and_gains_a_bodyguard(table, team, blue):
    hire(table, team, "arabian-merchant", name="Ali")
    give(team, Effect(EffectKind.GAINS, slug="heavy-armour", amount=50))
    table.answer(entrant := lose(table, team, blue), "pay")
    assert {"Haggle: Ali", "Market: Ali"} <= set(open_tasks(entrant))
    before, sale = gold(team), gear.sell(table.by(team), team=team, gear=roster(team).stash[0])
    table.answer(entrant, (3, 4))
    assert gold(team) == before + 25 + 7
    with pytest.raises(Refusal, match="Later actions depend"):
        table.undo(sale)
    table.add_to_career("Ali", skill("merchants-guardian"))
    hire(table, team, "merchants-bodyguard")
    with pytest.raises(Refusal, match="cannot hire that"):
        hire(table, team, "merchants-bodyguard")


def test_a_pawnbroker_gets_no_more_for_what_has_just_been_bought(table, red, blue):
    table.set_gold(red, 200)
    hire(table, red, "arabian-merchant")
    table.roll_to_purchases(entrant := lose(table, red, blue))
    hire(table, red, "pursuer", style="skink-trident-net")
    gear.sell(table.by(red), team=red, gear=red.gear.filter(item="trident").last())
    assert sequence(entrant).next_question() is None


def test_what_a_thief_stole_goes_back_when_the_match_is_voided(table, team, blue):
    hire(table, team, "araby-thief", name="Fingers")
    table.roll_to_purchases(entrant := lose(table, team, blue))
    table.answer(entrant, "sword", 2, task=task(entrant, "Steal: Fingers"))
    table.void(entrant.match)
    assert roster(team).stash == []


def test_dismissing_the_elf_mage_before_he_leaves_does_not_bring_him_back_sooner(table, team, blue):
    hire(table, team, "bard")
    hire(table, team, "elf-mage", name="Mage")
    table.roll_harmlessly(team)
    entrant = lose(table, team, blue)
    assert sequence(entrant).next_question().question.name == "upkeep"
    hiring.dismiss(table.by(team), warrior=warrior("Mage"))
    with pytest.raises(Refusal, match="must first fight a match without Elf Mage"):
        hire(table, team, "elf-mage")


def test_a_character_who_has_been_found_can_still_be_hired_after_an_export(table, team, ours):
    search(table, ours, "johann")
    copy = imported(exported(table.campaign))
    there = copy.teams.get(name=team.name)
    hiring.hire(Table(campaign=copy).as_organiser(), team=there, unit="johann")
    assert [each.warrior.name for each in roster(there).hired_swords] == ["Johann the Knife"]


def test_a_runesmith_haggles_only_over_what_he_can_make_and_a_thief_steals(table, team, blue):
    hire(table, team, "runesmith-journeyman", name="Smith")
    hire(table, team, "araby-thief", name="Fingers")
    table.roll_harmlessly(team)
    table.roll_to_purchases(entrant := lose(table, team, blue))
    wares = {each.value for each in sequence(entrant).next_question(task(entrant, "Haggle: Smith")).question.options}
    assert wares & {"sword", "spear"} == {"sword"}
    table.answer(entrant, "sword", 2, task=task(entrant, "Steal: Fingers"))
    assert [each.item for each in roster(team).stash] == ["sword"]


def test_a_cutpurse_adds_a_shard_and_shards_pay_upkeep_before_they_are_sold(table, team, blue):
    give(team, shards(2))
    hire(table, team, "hired-halfling-thief", name="Nib")
    hire(table, team, "old-prospector", name="Coot")
    entrant, _ = table.settle(table.street_battle(team, blue), blue)
    table.answer(entrant, 1, 2, "keep")
    assert roster(team).shard_count == 2
    table.answer(entrant, 2, "pay")
    assert sequence(entrant).next_question().question.prompt == "You hold 1 shard"


def test_an_unpaid_gaoler_sits_out_and_is_still_owed(table, blue):
    team = found(table, "witch-hunters", hero("Priest", "warrior-priest"), hero("Gaoler", "gaoler"))
    table.answer(entrant := lose(table, team, blue), "owe")
    table.finish(entrant)
    second = lose(table, team, blue)
    assert not second.fighters.filter(name="Gaoler").exists()
    assert "upkeep" in [each.kind for each in sequence(second).hired_sword_tasks.upkeep_tasks(in_shards=False)]


def test_the_assassin_keeps_the_weapons_that_are_bought_for_him(table, team, visit):
    hire(table, team, "imperial-assassin", name="Sly")
    table.finish(lose(table, team, table.team("Foes")))
    with pytest.raises(Refusal, match="cannot use the helmet"):
        gear.buy(table.by(team), team=team, item="helmet", warrior=warrior("Sly"))
    gear.buy(table.by(team), team=team, item="axe", warrior=warrior("Sly"))
    assert "axe" in carried("Sly")
    assert visit(team).get(f"{reverse('armoury', args=[team.slug])}?for={warrior('Sly').slug}").status_code == 200
    with pytest.raises(Refusal, match="never sold"):
        gear.sell(table.by(team), team=team, gear=Gear.objects.get(warrior=warrior("Sly"), item="axe"))


def test_the_overseer_takes_over_from_a_dead_goblin(table, blue):
    team = found(table, "forest-goblins", hero("Grim", "black-orc-overseer"))
    table.answer(lose(table, team, blue, "Boss"), (1, 1))
    assert roster(team).leader.warrior.name == "Grim"


def test_a_priest_of_a_grade_that_is_not_allowed_cannot_be_hired(table, team):
    table.set_house_rules(grades=["core", "1a"])
    with pytest.raises(Refusal, match="do not allow warriors of grade 1b"):
        hire(table, fresh(team), "priest-of-morr")


def test_the_hire_page_lists_them_with_no_form_until_one_is_opened(team, ours, visit):
    phone, page = visit(team), reverse("hire", args=[team.slug])
    assert "bard" not in [form["unit"] for form in phone.forms(page) if "unit" in form.entries]
    assert 'href="?sword=bard"' not in phone.get(page).text
    assert 'href="?list=hired-swords"' in phone.get(page).text
    assert 'href="?sword=bard"' in phone.get(f"{page}?list=hired-swords").text
    with CaptureQueriesContext(connection) as queries:
        phone.form(page_of(team, "johann"), "answer")
    assert len(queries) <= 15


def test_one_who_has_been_found_is_on_the_hire_page_itself(table, team, ours, visit):
    search(table, ours, "johann")
    assert 'href="?sword=johann"' in visit(team).get(reverse("hire", args=[team.slug])).text


def test_each_has_a_page_in_the_reference(client, table):
    for slug in ("arabian-merchant", "marquand", "hired-witch", "snake-charmer"):
        assert "Works for" in client.get(f"/rules/hired-swords/?sword={slug}").text
