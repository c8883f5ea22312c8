"""Whatever a campaign does to its prices, buying something and selling it again never makes gold."""

from random import Random

import pytest

from campaigns.models import Gear
from campaigns.rules import founding, trading
from campaigns.rules.career import Effect, EffectKind, new_sheet
from campaigns.rules.edits import edited_rules
from campaigns.rules.founding import Recruit
from campaigns.services import gear, hiring
from campaigns.services.roster_editor import RosterEditor
from tests.campaigns.warbands.lists import RULES, found, play_to_purchases, task
from tests.factories import group, hero, king
from tests.table import card, fresh, gold, roster, warrior

# Between them: styles, braces, gromril at a list's own rate, a list's own prices, and the heirloom.
WARBANDS = ("pit-fighters", "dwarf-treasure-hunters", "kislevites")


def random_edits(chance):
    def price():
        return chance.choice([chance.randint(0, 5), chance.randint(0, 40), chance.randint(0, 400)])

    def repriced(equipment):
        own = {"name": "Own", "price": price(), "items": chance.choices(equipment.items, k=chance.randint(1, 3))}
        return equipment.as_data() | {
            "prices": equipment.prices | {slug: price() for slug in chance.sample(equipment.items, 3)},
            "materials": {"gromril": chance.randint(1, 5)},
            "styles": {slug: style.as_data() for slug, style in equipment.styles.items()} | {"own": own},
        }

    return {
        "goods": {
            slug: item.as_data() | {"price": price()} for slug, item in RULES.goods.items() if chance.random() < 0.5
        },
        "warbands": {
            slug: {"equipment": {each.slug: repriced(each) for each in RULES.warbands[slug].equipment.values()}}
            for slug in WARBANDS
        },
    }


def purchases(rules, warband, unit):
    """Each way for this unit to come by gear off its lists, as what it pays and what it then owns."""
    sheet = new_sheet(rules, warband, unit, "Udo")
    prices = trading.prices_on_his_lists(sheet)
    recruits = [Recruit("Udo", style) for style in trading.styles_for(sheet)]
    recruits += [Recruit("Udo", items=(slug,)) for slug in prices]
    recruits += [Recruit("Udo", heirloom=slug) for slug in prices if unit.leader and warband.heirloom]
    for recruit in recruits:
        outfitted = founding.equip_recruit(rules, warband, unit, recruit)
        yield recruit, outfitted.cost - outfitted.fee, outfitted.pieces
    heir = sheet.with_effects([Effect(EffectKind.LEADER)])
    for style in trading.styles_for(heir).values():
        yield style, style.price, trading.style_items(heir, style)


@pytest.mark.parametrize("seed", range(20))
def test_nothing_on_any_list_sells_for_more_than_it_cost(seed):
    rules = edited_rules(random_edits(Random(seed)))
    profits = [
        (sum(piece.listed // 2 for piece in pieces if not piece.item.unsellable) - cost, unit.slug, str(what))
        for slug in WARBANDS
        for unit in rules.warbands[slug].units.values()
        for what, cost, pieces in purchases(rules, rules.warbands[slug], unit)
    ]
    assert max(profits)[0] <= 0, max(profits)


@pytest.mark.parametrize("seed", range(4))
def test_no_visit_to_the_armoury_leaves_a_team_richer(table, seed):
    chance = Random(seed)
    nets = table.team("Nets", king("King"), group("Netters", "Udo", "Veit", unit="pursuer"), gold=10**6)
    captain = hero("Boris", "druzhina-captain", heirloom="sword")
    bears = table.team(
        "Bears", captain, group("Lads", "Ivan", "Oleg", unit="warrior"), warband="kislevites", gold=10**6
    )
    gear.sell(table.by(bears), team=bears, gear=card("Boris").copies_of("sword")[0])

    def profit(team, buy, **what):
        before, action = gold(team), buy(table.by(team), team=team, **what)
        if buy is hiring.hire:
            before -= 25
        if chance.random() < 0.2:
            table.edit_rules(random_edits(chance))
        while piece := Gear.objects.filter(bought_in=action, lost_in=None, is_free=False).first():
            gear.sell(table.by(team), team=team, gear=piece)
        return gold(team) - before

    def any_style(name):
        return chance.choice(list(trading.styles_for(card(name).sheet)))

    def any_item(team):
        offers = RosterEditor(fresh(team), roster(team).rules).market.values()
        return chance.choice([each.item.slug for each in offers if not (each.needs_dice or each.item.unsellable)])

    for _ in ("off the lists", "at the trading post"):
        table.edit_rules(random_edits(chance))
        for name in ("King", "Udo", "Udo"):
            assert profit(nets, gear.buy_style, warrior=warrior(name), style=any_style(name)) <= 0
        assert profit(nets, hiring.hire, unit="pursuer", style=any_style("Udo")) <= 0
        assert profit(bears, gear.buy, warrior=warrior("Boris"), item="sword") <= 0
        for team in (nets, bears) * 3:
            assert profit(team, gear.buy, item=any_item(team)) <= 0
        table.play(nets, bears)


def test_a_price_that_was_rolled_before_the_item_went_up_makes_no_gold(table, blue):
    team = found(table, "orc-mob", group("G", "A", "B", unit="goblin-warrior"), gold=95)
    ours = play_to_purchases(table, team, blue)
    table.answer(ours, (1, 2, 3), task=task(ours, "Roll for an item's price"))
    table.edit_rules({"goods": {"mad-cap-mushrooms": RULES.goods["mad-cap-mushrooms"].as_data() | {"price": 200}}})
    gear.buy(table.by(team), team=team, item="mad-cap-mushrooms")
    gear.sell(table.by(team), team=team, gear=roster(team).stash[0])
    assert gold(team) == 100 - 36 + 18
