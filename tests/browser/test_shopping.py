from django.urls import reverse

from tests.browser.page_checks import check_page
from tests.factories import group, hero, king
from tests.photos import add_photo
from tests.table import carried, warrior


def test_from_the_purchases_step_through_the_shop_and_back(phone, table, blue):
    team = table.team("Eels", king("King", items=["sword"]), hero("Vet"), group("Lads", "Udo", "Ivo"))
    add_photo(team.owner, warrior("Udo"))
    ours, _ = table.settle(table.start_fight(team, blue), team)
    table.roll_to_purchases(ours)
    table.set_gold(team, 100)
    owner = phone(team.owner)
    owner.open(ours)

    owner.tap("Rare items")
    owner.tap("Other gear")
    check_page(owner, "rare-items")
    owner.tap("Search for Lucky charm")
    owner.type_dice(3, 3)
    owner.page.get_by_label("Give it to").select_option(label="Vet")
    check_page(owner, "rare-item-found")
    owner.tap("Buy Lucky charm")
    owner.sees("90 gc", "#gold")
    assert "lucky-charm" in carried("Vet")

    owner.tap("Hire")
    owner.tap("Look for a veteran")
    owner.type_dice(3, 4)
    check_page(owner, "veterans")
    owner.tap("Hire for 39 gc")
    owner.sees("51 gc", "#gold")

    owner.tap("Sell")
    check_page(owner, "sell")
    owner.tap("Sell Sword")
    owner.sees("56 gc", "#gold")
    owner.tap("Done shopping")
    owner.sees("You have 56 gc")
    check_page(owner, "roster-folded", reverse("team", args=[team.slug]))
