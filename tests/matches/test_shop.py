import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from tests.campaigns.warbands.lists import found, play_to_purchases, skill, task
from tests.factories import group, hero, king
from tests.table import carried, fresh, gold, roster, sequence, warrior


def shop(team, route="rare_items", query=""):
    return reverse(route, args=[team.slug]) + query


@pytest.fixture
def ours(table, red, blue):
    ours, _ = table.settle(table.start_fight(red, blue), red)
    table.roll_to_purchases(ours)
    table.set_gold(red, 100)
    return ours


def search(phone, page, item, *faces):
    phone.form(page, "answer").send(choice=item)
    phone.form(page, "answer").send(die1=faces[0], die2=faces[1])


def test_a_rare_item_is_picked_rolled_for_and_bought_on_one_page(ours, red, visit):
    search(phone := visit(red), shop(red), "lucky-charm", 3, 3)
    phone.form(shop(red), "buy", item="lucky-charm").send(warrior=warrior("Red Vet"))
    assert "lucky-charm" in carried("Red Vet")
    assert gold(red) == 90


def test_a_failed_search_offers_nothing_and_the_next_hero_steps_up(ours, red, visit):
    search(phone := visit(red), shop(red), "lucky-charm", 3, 2)
    assert "buy" not in [form["do"] for form in phone.forms(shop(red))]
    assert "What does Red Vet look for?" in phone.reads(shop(red))


def test_the_hero_who_is_picked_searches_with_his_own_bonus(table, ours, red, visit):
    table.add_to_career("Red Vet", skill("streetwise"))
    assert "Search for Lucky charmneeds 6+" in visit(red).reads(shop(red))
    assert "Search for Lucky charmneeds 4+" in visit(red).reads(shop(red, query=f"?for={warrior('Red Vet').slug}"))


def test_a_second_phone_cannot_change_what_a_hero_looks_for(ours, red, visit):
    first, second = (visit(red).form(shop(red), "answer") for _ in range(2))
    first.send(choice="lucky-charm")
    assert "out of date" in second.send(choice="banner").text


def test_an_old_tab_cannot_search_once_the_team_has_finished(table, ours, red, visit):
    form = visit(red).form(shop(red), "answer")
    table.finish(ours)
    assert "these dice are rolled after a match" in form.send(choice="lucky-charm").text


def test_a_find_that_the_team_cannot_afford_says_by_how_much(table, ours, red, visit):
    search(phone := visit(red), shop(red), "lucky-charm", 3, 3)
    table.set_gold(red, 4)
    assert "6 gc short" in phone.reads(shop(red))


def test_a_veteran_is_rolled_for_and_hired_on_one_page(ours, red, visit):
    phone, page = visit(red), shop(red, "hire", "?task=veterans")
    phone.form(page, "answer").send(die1=3, die2=4)
    phone.form(page, "reinforce").send()
    # The Lads have 2 XP, for fighting and winning: 35 + 2 x 2 gc.
    assert gold(red) == 100 - 39
    assert fresh(ours).veteran_xp == 5


def test_each_page_shows_only_its_own_dice(table, ours, red, visit):
    table.answer(ours, "lucky-charm", task=task(ours, "Rare item"))
    assert "Can Red King find" in visit(red).reads(shop(red))
    assert "Can Red King find" not in visit(red).reads(shop(red, "hire"))


def test_a_price_is_rolled_in_the_shop_and_holds_for_any_number(table, blue, visit):
    team = found(table, "orc-mob", group("G", "A", "B", unit="goblin-warrior"), gold=95)
    ours, phone = play_to_purchases(table, team, blue), visit(team)
    key = task(ours, "Roll for an item's price")
    assert f'href="?task={key}"' in phone.get(shop(team)).text
    phone.form(shop(team, query=f"?task={key}"), "answer").send(die1=1, die2=2, die3=3)
    for _ in range(2):
        phone.form(shop(team), "buy", item="mad-cap-mushrooms").send()
    assert gold(team) == 100 - 2 * 36


def test_upkeep_comes_before_any_search(table, blue, visit):
    team = table.team("Eels", king("King"), hero("Ogre", "ogre-bodyguard"), group("Lads", "A", "B"))
    ours, _ = table.settle(table.start_fight(team, blue), team)
    while fresh(ours).step != "purchases":
        pending = sequence(ours).next_question()
        table.answer(ours, [4] * pending.question.dice.count if pending.is_roll else pending.question.options[0].value)
    assert "Upkeep: OgreSettle this first" in visit(team).reads(shop(team))
    assert visit(team).forms(shop(team)) == []


def test_what_cannot_enter_the_pit_is_folded_away(table, visit):
    team = found(table, "reikland")
    page = BeautifulSoup(visit(team).get(shop(team, "armoury")).text, "html.parser")
    is_open = {item: page.find(id=f"item-{item}").find_parent("details").has_attr("open") for item in ("sword", "bow")}
    assert is_open == {"sword": True, "bow": False}


def test_a_group_sells_as_one_from_the_list_of_all_that_can_be_sold(table, visit):
    team = found(table, "reikland", group("Lads", "A", "B", unit="warrior", items=["sword"]), gold=0)
    (form,) = visit(team).forms(shop(team, "sell"))
    form.send()
    assert gold(team) == 10
    assert roster(team).tradable_gear == []


@pytest.mark.parametrize("route", ["armoury", "rare_items", "hire", "sell"])
def test_a_locked_roster_is_offered_nothing(table, red, blue, visit, route):
    table.open_book(red, blue)
    assert visit(red).forms(shop(red, route)) == []


def shop_buttons(phone, entrant):
    return [link.text for link in BeautifulSoup(phone.get(entrant).text, "html.parser").select("[aria-label=Shop] a")]


def test_the_purchases_step_leads_to_every_part_of_the_shop_that_has_something(table, blue, visit):
    armed = table.team("Armed", king("K", "orc"), group("Lads", "A", "B"))
    ours, _ = table.settle(table.start_fight(armed, blue), armed)
    table.roll_to_purchases(ours)
    assert shop_buttons(visit(armed), ours) == ["Buy gear", "Rare items", "Hire", "Sell"]


def test_the_purchases_step_leaves_out_the_parts_that_have_nothing(table, ours, red, visit):
    for _ in ("Red King", "Red Vet"):
        search(visit(red), shop(red), "lucky-charm", 1, 1)
    table.set_gold(red, 1)
    assert shop_buttons(visit(red), ours) == ["Buy gear"]
