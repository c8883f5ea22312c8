"""A fighting style follows what a campaign does to its parts."""

import pytest
from django.urls import reverse

from campaigns.models import Gear, Ruleset
from campaigns.rules import founding, ready_made_teams, trading
from campaigns.rules.career import Effect, EffectKind, new_sheet
from campaigns.rules.edits import edited_rules
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring
from tests.campaigns.warbands.lists import RULES
from tests.factories import group, king, plan
from tests.table import fresh, gold, warrior

PIT = RULES.warbands["pit-fighters"]
# Two swords and a helmet, printed at 30 gc, which is also what they cost singly.
WITCH_ELF = "witch-elf-swords"


def goods(**changes):
    return {"goods": {slug: RULES.goods[slug].as_data() | change for slug, change in changes.items()}}


def on_list(slug, **changes):
    return {"warbands": {"pit-fighters": {"equipment": {slug: PIT.equipment[slug].as_data() | changes}}}}


def offered(rules, unit="pursuer", warband="pit-fighters", effects=()):
    warband = rules.warbands[warband]
    sheet = new_sheet(rules, warband, warband.units[unit], "Udo").with_effects(effects)
    return {slug: style.price for slug, style in trading.styles_for(sheet).items()}


def stored_by_the_first_release(table, edits):
    table.campaign.edits = Ruleset.for_data(edits)
    table.campaign.save(update_fields=["edits"])


@pytest.fixture
def nets(table):
    """80 + 2 x 25 gc, leaving 370."""
    return table.team("Nets", king("King"), group("Netters", "Udo", "Veit", unit="pursuer"))


@pytest.mark.parametrize(
    ("edits", "style", "price"),
    [
        (goods(sword={"price": 30}), WITCH_ELF, 30 + 2 * 20),
        (goods(sword={"price": 4}), WITCH_ELF, 30 - 2 * 6),
        (goods(sword={"price": 30}), "witch-elf-spear-net", 30),
        (goods(trident={"price": 20}, helmet={"price": 8}), "skink-trident-net", 25 + 5 - 2),
        (on_list("pursuer", prices={"sword": 12}), WITCH_ELF, 30 + 2 * 2),
        (on_list("fighter", prices={"sword": 12}), WITCH_ELF, 30),
    ],
)
def test_its_price_moves_by_what_its_parts_have(edits, style, price):
    assert offered(edited_rules(edits))[style] == price


def test_it_never_costs_less_than_its_parts_sell_for():
    # 25 - 13 - 4 - 7 would be 1 gc, for parts that sell at 1 + 0 + 1.
    rules = edited_rules(goods(trident={"price": 2}, net={"price": 1}, helmet={"price": 3}))
    assert offered(rules)["skink-trident-net"] == 2


def test_nor_less_than_they_sell_for_by_the_list_of_the_leader_whom_he_succeeds():
    rules = edited_rules(on_list("fighter", prices={"sword": 100}))
    assert offered(rules, effects=[Effect(EffectKind.LEADER)])[WITCH_ELF] == 50 + 50 + 5


def test_it_is_off_sale_while_any_part_is():
    assert list(offered(edited_rules(goods(flail={"for_sale": False})), "pit-king")) == ["orc", "undead", "empire"]


def test_it_is_not_offered_to_somebody_who_could_not_carry_it_all():
    rules = edited_rules(on_list("fighter", styles={"hydra": {"name": "Hydra", "price": 30, "items": ["sword"] * 3}}))
    assert offered(rules, "pit-king") == {}


def test_founding_hiring_and_the_armoury_charge_the_same(table):
    table.edit_rules(goods(sword={"price": 30}))
    team = table.team("Nets", king("King"), group("Netters", "Udo", "Veit", unit="pursuer", style=WITCH_ELF))
    assert gold(team) == 500 - 80 - 2 * (25 + 70)
    hiring.hire(table.by(team), team=team, unit="pursuer", style=WITCH_ELF)
    assert gold(team) == 230 - 25 - 70
    gear.buy_style(table.by(team), team=team, warrior=warrior("Udo"), style=WITCH_ELF)
    assert gold(team) == 135 - 70


def test_none_of_them_sells_a_style_that_is_off_sale(table, nets):
    table.edit_rules(goods(sword={"for_sale": False}))
    for attempt in (
        lambda: table.team("Late", king("K", "undead"), group("Lads", "A", "B")),
        lambda: hiring.hire(table.by(nets), team=nets, unit="pursuer", style=WITCH_ELF),
        lambda: gear.buy_style(table.by(nets), team=nets, warrior=warrior("Udo"), style=WITCH_ELF),
    ):
        with pytest.raises(Refusal, match="cannot fight in that style"):
            attempt()


def test_a_ready_made_team_takes_no_part_that_is_off_sale():
    rules = edited_rules(goods(helmet={"for_sale": False}))
    team = founding.review_plan(rules, ready_made_teams.ready_made_plan(rules, plan(""), [], min))
    carried = {piece.item.slug for _, recruits in team.squads for each in recruits for piece in each.pieces}
    assert team.problems == []
    assert "sword" in carried
    assert "helmet" not in carried


def test_the_reference_and_its_search_show_todays_styles(table, nets, visit):
    table.edit_rules(goods(sword={"price": 30}, flail={"for_sale": False}))
    base, player = reverse("campaign_rules", args=[table.campaign.slug]), visit(nets)
    page = player.reads(f"{base}warbands/pit-fighters/")
    assert "Witch Elf style2 swords, helmet70 gc" in page
    assert "Chaos style" not in page
    assert "Flail (not for sale)" in page
    assert "70 gc: 2 swords, helmet" in player.reads(f"{base}?q=witch+elf")
    assert "FlailNot for sale" in player.reads(f"{base}?q=flail")


def test_no_part_of_a_bargain_is_recorded_at_a_negative_price(table, red):
    table.edit_rules(
        on_list("fighter", styles={"tin": {"name": "Tin", "price": 15, "items": ["light-armour", "helmet"]}})
    )
    action = gear.buy_style(table.by(red), team=red, warrior=warrior("Red Vet"), style="tin")
    assert sorted(Gear.objects.filter(bought_in=action).values_list("paid", flat=True)) == [0, 15]


def test_a_style_from_a_file_costs_what_the_file_says_and_moves_from_there(table):
    table.edit_rules(goods(sword={"price": 30}))
    table.edit_rules(
        on_list("pursuer", styles={"duel": {"name": "Duellist", "price": 33, "items": ["sword", "buckler"]}})
    )
    assert offered(table.campaign.rules) == {"duel": 33}
    table.edit_rules(goods(sword={"price": 25}))
    assert offered(table.campaign.rules) == {"duel": 28}


def test_a_copy_of_the_printed_styles_that_the_first_release_stored_moves_like_them(table):
    stored_by_the_first_release(table, goods(sword={"price": 30}) | {"warbands": {"copy": PIT.as_data()}})
    assert offered(fresh(table.campaign).rules, warband="copy")[WITCH_ELF] == 70
    table.edit_rules(goods(sword={"price": 20}))
    assert offered(table.campaign.rules, warband="copy")[WITCH_ELF] == 50


def test_a_campaigns_own_style_that_the_first_release_stored_keeps_its_price_until_a_part_changes(table):
    styles = {"duel": {"name": "Duellist", "price": 11, "items": ["sword", "buckler"]}}
    stored_by_the_first_release(table, on_list("pursuer", prices={"sword": 8}, styles=styles))
    assert offered(fresh(table.campaign).rules) == {"duel": 11}
    table.edit_rules(goods(buckler={"price": 9}))
    assert offered(table.campaign.rules) == {"duel": 15}
