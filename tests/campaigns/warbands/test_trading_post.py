import pytest

from campaigns.rules import rare_items, trading
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import careers, gear
from tests.campaigns.rules import scripts
from tests.campaigns.rules.scripts import outcome
from tests.campaigns.warbands.lists import RULES, found, play_to_purchases, skill, task
from tests.factories import group
from tests.table import carried, gold, roster, sequence, warrior


def market(*units):
    sheets = [scripts.sheet(unit) for unit in units]
    return trading.offers_for_team(RULES, sheets[0].warband, sheets, has_fought=True)


def buy(table, team, item, name=None):
    gear.buy(table.by(team), team=team, item=item, warrior=name and warrior(name))


@pytest.mark.parametrize(
    ("units", "item", "terms"),
    [
        (["reikland:champion"], "gromril-sword", "40 gc, rare 11"),
        (["reikland:champion"], "ithilmar-sword", "30 gc, rare 9"),
        (["dwarf-treasure-hunters:clansman"], "gromril-armour", "150 gc, rare 11"),
        (["reikland:champion"], "elven-cloak", "100 + D6×10 gc, rare 12"),
        (["reikland:champion"], "black-lotus", "10 + D6 gc, rare 9"),
        (["skaven-eshin:verminkin"], "black-lotus", "10 + D6 gc, rare 7"),
        (["orc-mob:orc-boy"], "mad-cap-mushrooms", "30 + 3D6 gc, rare 9"),
        (["orc-mob:orc-boy", "orc-mob:goblin-warrior"], "mad-cap-mushrooms", "30 + 3D6 gc"),
        (["sisters-of-sigmar:novice"], "holy-relic", "15 + 3D6 gc, rare 6"),
        (["witch-hunters:warrior-priest"], "blessed-water", "10 + 3D6 gc"),
        (["witch-hunters:zealot"], "holy-tome", None),
        (["witch-hunters:zealot"], "dark-venom", None),
        (["reikland:champion"], "weeping-blades", None),
        (["middenheim:champion"], "rapier", None),
        (["skaven-eshin:verminkin"], "wardog", None),
    ],
)
def test_what_is_for_sale_to_whom(units, item, terms):
    assert getattr(market(*units).get(item), "price_text", None) == terms


@pytest.mark.parametrize(
    ("unit", "skills", "needs"),
    [
        ("reikland:champion", [], 11),
        ("marienburg:champion", [], 10),
        ("reikland:champion", ["streetwise"], 9),
        ("marienburg:champion", ["streetwise"], 8),
    ],
)
def test_marienburg_and_streetwise_make_a_search_easier(unit, skills, needs):
    hero = scripts.sheet(unit, *map(skill, skills))
    found_on = [
        bool(outcome(rare_items.search_for_rare_item(hero, market(unit), lambda: 0), "gromril-armour", (5, total - 5)))
        for total in (needs - 1, needs)
    ]
    assert found_on == [False, True]


def test_a_variable_price_is_rolled_once_and_the_item_sells_for_half_its_fixed_part(table, blue):
    team = found(table, "reikland", gold=295)
    ours = play_to_purchases(table, team, blue)
    table.answer(ours, "elven-cloak", (6, 6), 4, task=task(ours, "Rare item"))
    buy(table, team, "elven-cloak", "Boss")
    assert gold(team) == 300 - 140
    gear.sell(table.by(team), team=team, gear=roster(team).tradable_gear[0])
    assert gold(team) == 160 + 50


def test_a_find_lapses_when_the_team_finishes(table, blue):
    team = found(table, "reikland")
    ours = play_to_purchases(table, team, blue)
    table.answer(ours, "lucky-charm", (3, 3), task=task(ours, "Rare item"))
    table.finish(ours)
    with pytest.raises(Refusal, match="is rare"):
        buy(table, team, "lucky-charm")


def test_a_common_item_with_a_variable_price_is_priced_once_for_any_number(table, blue):
    team = found(table, "orc-mob", group("G", "A", "B", unit="goblin-warrior"), gold=95)
    ours = play_to_purchases(table, team, blue)
    with pytest.raises(Refusal, match="is rolled after a match"):
        buy(table, team, "mad-cap-mushrooms", "A")
    table.answer(ours, (1, 2, 3), task=task(ours, "Roll for an item's price"))
    buy(table, team, "mad-cap-mushrooms", "A")
    assert gold(team) == 100 - 2 * 36
    assert carried("B") == ["dagger", "mad-cap-mushrooms"]


@pytest.mark.parametrize(("item", "first", "second"), [("heavy-armour", 43, 50), ("axe", 1, 5)])
def test_haggling_comes_off_one_item_once_and_never_below_one(table, blue, item, first, second):
    team = found(table, "reikland", gold=195)
    table.add_to_career("Boss", skill("haggle"))
    ours = play_to_purchases(table, team, blue)
    table.answer(ours, item, (3, 4), task=task(ours, "Haggle"))
    assert not any(each.title.startswith("Haggle") for each in sequence(ours).optional_tasks())
    buy(table, team, item)
    buy(table, team, item)
    assert gold(team) == 200 - first - second


@pytest.mark.parametrize(("face", "cloaked"), [(4, True), (5, False)])
def test_a_wolfcloak_is_paid_for_first_and_then_hunted(table, blue, face, cloaked):
    team = found(table, "middenheim", gold=95)
    ours = play_to_purchases(table, team, blue)
    with pytest.raises(Refusal, match="not for sale"):
        buy(table, team, "wolfcloak", "Boss")
    table.answer(ours, face, task=task(ours, "Wolfcloak"))
    assert gold(team) == 90
    assert ("wolfcloak" in carried("Boss")) == cloaked
    table.take_back(ours)
    assert gold(team) == 100
    assert carried("Boss") == ["dagger"]


def test_before_its_first_match_a_team_buys_only_from_its_own_warriors_lists(table, red):
    for item in ("rope-hook", "gromril-sword"):
        with pytest.raises(Refusal, match="not for sale"):
            buy(table, red, item)


def test_toughened_leathers_cannot_be_sold(table, red):
    careers.record(warrior("Red Vet").hired_in, red, [Effect(EffectKind.GAINS, slug="toughened-leathers", amount=5)])
    with pytest.raises(Refusal, match="Nobody will buy"):
        gear.sell(table.by(red), team=red, gear=roster(red).stash[0])


def test_the_shop_searches_and_marks_what_is_barred_from_the_pit(table, visit):
    team = found(table, "reikland")
    page = visit(team).reads(f"{team.get_absolute_url()}armoury/?q=BOW")
    assert page.index("Not allowed in the pit") < page.index("Crossbow")
    assert "Halberd" not in page
