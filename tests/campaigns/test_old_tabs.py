"""Buying, hiring, staking and editing from a page that has fallen behind."""

from dataclasses import asdict

import pytest
from django.urls import reverse

from campaigns.models import Draft, Phase, Team
from campaigns.rules.arena import Arena
from campaigns.services import gear, hiring, teams
from pitfighter.matches.services import arenas, captives, proposals
from tests.campaigns.rules.scripts import RULES
from tests.database import rolled_back
from tests.factories import group, hero, king, plan, trio
from tests.table import carried, fresh, gold, warrior

PIT = {"number": None, "kind": "fire", "square": (10, 8), "across": 2, "down": 2, "inches": 3}


def set_fee(table, slug, cost):
    unit = RULES.warbands["pit-fighters"].units[slug].as_data() | {"cost": cost}
    table.edit_rules({"warbands": {"pit-fighters": {"units": {slug: unit}}}})


def armoury(team, name=None):
    return reverse("armoury", args=[team.slug]) + (f"?for={warrior(name).slug}" if name else "")


def test_a_price_that_has_changed_is_shown_before_it_is_charged(table, red, visit):
    form = (phone := visit(red)).form(armoury(red), "buy", item="sword")
    table.edit_rules({"goods": {"sword": RULES.goods["sword"].as_data() | {"price": 18}}})
    refused = form.send()
    assert gold(red) == 350
    assert "That now comes to 18 gc." in refused.text
    phone.form(refused, "buy", item="sword").send()
    assert gold(red) == 332


def test_a_form_that_says_no_price_buys_nothing(red, visit):
    assert visit(red).send(armoury(red), "buy", item="sword").status_code == 422
    assert gold(red) == 350


@pytest.mark.parametrize(("verb", "subject"), [("hire", {"unit": "pit-fighter"}), ("reinforce", {})])
def test_a_fee_that_has_changed_is_shown_before_it_is_charged(table, red, visit, verb, subject):
    form = (phone := visit(red)).form(reverse("hire", args=[red.slug]), verb, **subject)
    set_fee(table, "pit-fighter", 41)
    refused = form.send(name="Kept")
    assert gold(red) == 350
    assert phone.form(refused, verb, **subject)["name"] == "Kept"
    phone.form(refused, verb, **subject).send()
    assert gold(red) == 309


def test_gear_is_not_bought_or_sold_for_more_of_a_group_than_was_shown(table, visit):
    squads = hero("Captain", "mercenary-captain"), group("Lads", "Lad 1", "Lad 2", unit="warrior", items=["axe"])
    team = table.team("Reik", *squads, warband="reikland")
    page, phone = armoury(team, "Lad 1"), visit(team)
    forms = phone.form(page, "buy", item="sword"), phone.form(page, "sell")
    hiring.reinforce(table.by(team), team=team, group=warrior("Lad 1").group)
    before = gold(team)
    assert [form.send().status_code for form in forms] == [422, 422]
    assert gold(team) == before


@pytest.mark.parametrize("verb", ["sell", "move"])
def test_gear_that_has_been_handed_over_is_not_taken_from_its_new_holder(table, red, visit, verb):
    gear.buy(table.by(red), team=red, item="sword")
    form = visit(red).form(armoury(red), verb)
    gear.move_gear(table.as_organiser(), team=red, gear=red.gear.get(item="sword"), warrior=warrior("Red Vet"))
    assert "is now with Red Vet" in form.send().text
    assert "sword" in carried("Red Vet")


def test_a_swap_that_is_sent_from_two_phones_is_not_swapped_back(table, visit):
    team = table.team("Dogs", king("K", "undead"), hero("V", style="orc"), hero("S", "troll-slayer"))
    address, theirs = armoury(team, "K"), carried("V")
    first, second = (visit(who).form(address, "swap") for who in (team, table.organiser))
    first.send(other=warrior("V").slug)
    assert "What K carries has changed" in second.send(other=warrior("V").slug).text
    assert carried("K") == theirs


def test_a_team_is_not_founded_at_a_total_that_was_not_shown(table, visit):
    seat = table.player("Anna")
    Draft.objects.create(owner=seat, author=seat, plan=asdict(plan("New", *trio("New"))))
    form = (phone := visit(seat)).form(reverse("found", args=[table.campaign.slug]), "found")
    set_fee(table, "pit-king", 100)
    refused = form.send(found="yes")
    assert not Team.objects.exists()
    phone.form(refused, "found").send(found="yes")
    assert gold(Team.objects.get()) == 500 - 170


def test_removing_a_warrior_twice_from_a_plan_removes_only_him(table, visit):
    seat = table.player("Anna")
    Draft.objects.create(owner=seat, author=seat, plan=asdict(plan("New", *trio("New"))))
    page = (phone := visit(seat)).get(reverse("found", args=[table.campaign.slug]))
    drop = f"drop {page.context['plan'].squads[0].recruits[0].key}"
    for _ in range(2):
        page = phone.form(page, "found").send(edit=drop)
    assert [squad.unit for squad in page.context["plan"].squads] == ["pit-veteran", "pit-fighter"]


def test_shards_are_not_sold_at_a_price_that_has_fallen(table, red, blue, visit):
    ours, _ = table.settle(table.street_battle(red, blue), red)
    # Three dice that total 5 find the Shop and one shard, which three warriors sell for 45 gc and four for 40.
    table.answer(ours, 2, 2, 1, 2)
    form = (phone := visit(red)).form(ours, "answer")
    hiring.hire(table.by(red), team=red, unit="pursuer")
    before = gold(red)
    assert "Sell 1 for 40 gc" in phone.reads(form.send(choice="1"))
    assert gold(red) == before


def test_an_old_slip_does_not_replace_a_wager_made_on_another_phone(table, red, blue, visit):
    form = visit(red).form(match := table.open_book(red, blue), "wager")
    table.place_wager(match, red, 50)
    assert "to 50 gc on Red" in form.send(stake=5).text
    assert gold(red) == 300


def test_the_book_is_not_closed_with_a_stake_for_somebody_who_was_not_named(table, red, blue, green, visit):
    match = table.open_book(red, blue, green)
    table.place_wager(match, red, 5)
    form = visit(red).form(match, "close_book")
    table.place_wager(match, green, 5)
    assert "now stakes 5 gc for Blue." in form.send().text
    assert fresh(match).phase == Phase.BOOK


def test_odds_are_not_posted_on_an_arena_that_has_changed(table, red, blue, visit):
    table.answer(match := table.propose(red, blue), 1, 2)
    form = visit(red).form(match, "post_odds")
    arenas.place_obstacle(table.by(blue), match=match, **PIT)
    assert "arena has been changed" in form.send().text
    assert fresh(match).phase == Phase.ARENA


def test_a_match_is_not_accepted_in_an_arena_that_has_changed(table, red, blue, visit):
    match = proposals.propose_match(table.by(red), teams=[red, blue], arena=Arena()).match
    form = visit(blue).form(match, "accept")
    arenas.place_obstacle(table.by(red), match=match, **PIT)
    assert "arena has been changed" in form.send().text
    assert not table.entrant(match, blue).accepted


def test_an_obstacle_that_took_over_a_number_is_not_removed_in_anothers_place(table, red, blue, visit):
    arenas.place_obstacle(table.by(blue), match=(match := table.propose(red, blue)), **PIT)
    form = visit(red).form(reverse("arena", args=[match.slug]) + "?edit=1", "remove")
    arenas.remove_obstacle(table.by(blue), match=match, number=1)
    arenas.place_obstacle(table.by(blue), match=match, **PIT | {"kind": "snakes"})
    form.send()
    assert [each.kind for each in fresh(match).arena.obstacles] == ["snakes"]


def test_a_match_is_not_abandoned_from_a_page_that_has_not_seen_its_result(table, red, blue, visit):
    form = visit(table.organiser).form(match := table.start_fight(red, blue), "abandon")
    table.record(match, red)
    form.send()
    assert fresh(match).phase == Phase.RESULT


def test_an_offer_for_a_captive_does_not_replace_one_that_was_not_seen(table, red, blue, visit):
    _, theirs = table.settle(table.start_fight(red, blue), red, out={"Blue Vet": "Red King"})
    table.answer(theirs, 3, (6, 1))
    form = visit(red).form(reverse("between_matches", args=[red.slug]), "offer_terms")
    captives.offer_terms(table.by(blue), team=blue, warrior=warrior("Blue Vet"), gold=40)
    assert "Blue have just offered other terms: 40 gc" in form.send(gold=10).text
    assert warrior("Blue Vet").bargains.get().gold == 40


def test_a_new_colour_does_not_bring_back_an_old_name(table, red, visit):
    form = visit(red).form(reverse("manage", args=[red.slug]), "edit")
    teams.edit_team(table.as_organiser(), team=red, name="Scarlet", colour="crimson", emblem="skull")
    assert "the team became Scarlet" in form.send(colour="ash").text
    assert fresh(red).name == "Scarlet"


def test_renaming_a_henchman_does_not_bring_back_his_groups_old_name(table, red, visit):
    form = visit(red).form(lad := warrior("Red Lad"), "rename")
    hiring.rename_warrior(table.as_organiser(), warrior=lad, name="Red Lad", group_name="The Eels")
    form.send(name="Udo")
    assert fresh(lad).group.name == "The Eels"


def test_the_shop_offers_nothing_that_it_would_refuse(table, visit):
    team = table.team("Poor", king("King", items=["sword", "axe"]), hero("Vet"), group("Lads", "Lad"), gold=12)
    gear.buy(table.by(team), team=team, item="axe")
    phone = visit(team)
    offered = 0
    for page in (armoury(team), armoury(team, "King"), armoury(team, "Vet"), reverse("hire", args=[team.slug])):
        for form in phone.forms(page):
            with rolled_back():
                assert form.send().status_code == 302, form.entries
            offered += 1
    assert offered > 10


@pytest.mark.parametrize(
    ("purse", "stake", "says"),
    [
        (20, 20, "A win pays 100 gc"),
        (20, 21, "The most that you can stake is 20 gc."),
        (80, 51, "The most that you can stake is 50 gc."),
        (20, 0, "The least that you can stake is 1 gc."),
    ],
)
def test_the_slip_quotes_only_a_stake_that_it_would_take(table, red, blue, green, visit, purse, stake, says):
    table.set_gold(green, purse)
    match = table.open_book(red, blue)
    typed = {"stake": stake, "backs": table.entrant(match, red).slug, "purse": green.slug}
    assert says in visit(green).reads(visit(green).get(match, typed, headers={"HX-Target": "payout"}))


def test_a_spectator_whose_last_gold_is_owed_to_their_own_match_gets_no_slip(table, red, blue, green, visit):
    table.set_gold(green, 5)
    table.propose(green, table.team("Grey"))
    page = visit(green).reads(table.open_book(red, blue))
    assert "Green have no gold to spare for a wager." in page
    assert "Place the wager" not in page
